//! The real window, under Xvfb, played with real key presses.

mod desktop;
mod dialogs;
mod drivers;
mod endings;

use self::desktop::Desktop;
use crate::support::{Folder, assert_refused, json_of, text_of, without_gpu};

const PLAY_SKIRMISH: &str = "play --skirmish 1 --seed 1 --record flight.rec --json";
/// X's number for the key that is W on a QWERTY keyboard and Z on a French one.
const FORWARD_KEYCODE: &str = "25";

struct PlayerTotals {
    shots: u64,
    distance_m: f64,
}

/// Waits for the game to exit, and asserts that its recording replays as it was played.
fn finish_flight(desktop: &mut Desktop, folder: &Folder) -> PlayerTotals {
    let played = json_of(&desktop.wait_for_exit());
    let replayed = folder.json("replay flight.rec");
    assert_eq!(replayed["verified"], true);
    assert_eq!(replayed["state_hash"], played["state_hash"]);
    let player = &replayed["player"];
    PlayerTotals {
        shots: player["shots"].as_u64().expect("it is a number"),
        distance_m: player["distance_m"].as_f64().expect("it is a number"),
    }
}

#[test]
fn keys_fly_and_fire_on_any_layout_even_after_tab_and_the_recording_replays() {
    let folder = Folder::new();
    let mut desktop = Desktop::new();
    desktop.run_tool("setxkbmap fr");
    desktop.play(&mut folder.command(PLAY_SKIRMISH));
    desktop.xdotool(&format!("key Tab keydown {FORWARD_KEYCODE} keydown space sleep 1.5"));
    desktop.wait_for_frames(5);
    desktop.signal("TERM");
    let PlayerTotals { shots, distance_m } = finish_flight(&mut desktop, &folder);
    assert!(shots >= 4 && distance_m > 10.0, "{shots} shots, {distance_m} m");
}

#[test]
fn the_mouse_fires_and_the_close_button_finishes_the_recording() {
    let folder = Folder::new();
    let mut desktop = Desktop::new();
    desktop.play(&mut folder.command(PLAY_SKIRMISH));
    desktop.xdotool("mousemove 900 200 click 3");
    desktop.wait_for_frames(5);
    desktop.click_close().unwrap();
    let PlayerTotals { shots, distance_m } = finish_flight(&mut desktop, &folder);
    assert!(shots >= 1 && distance_m < 10.0, "{shots} shots, {distance_m} m");
}

#[test]
fn losing_the_focus_pauses_and_ctrl_c_finishes_the_recording() {
    let folder = Folder::new();
    let mut desktop = Desktop::new();
    desktop.play(&mut folder.command(PLAY_SKIRMISH));
    let root = desktop.xdotool("search --maxdepth 0 --name .*");
    desktop.xdotool(&format!("windowfocus {root}"));
    desktop.wait_for_still_picture();
    desktop.xdotool("windowfocus --sync WINDOW key Escape");
    desktop.wait_for_frames(5);
    desktop.signal("INT");
    assert_eq!(finish_flight(&mut desktop, &folder).shots, 0);
}

#[test]
fn the_title_leads_to_a_fight_that_survives_odd_windows_and_quits_from_its_menu() {
    let folder = Folder::new();
    let mut desktop = Desktop::new();
    desktop.play(folder.command("").env("WINIT_X11_SCALE_FACTOR", "1.25"));
    desktop
        .xdotool("windowsize WINDOW 1279 719 key Down key Return key Down key Return key Return");
    desktop.wait_for_frames(3);
    desktop.xdotool("key Escape");
    let paused = desktop.wait_for_still_picture();
    for change in ["windowsize WINDOW 1 1", "windowsize WINDOW 333 701", "windowunmap WINDOW"] {
        desktop.xdotool(change);
        desktop.wait_until("the window changes", |desktop| desktop.screenshot() != paused);
        desktop.xdotool("windowmap WINDOW windowsize WINDOW 1279 719");
        desktop.wait_until("the same picture is back", |desktop| desktop.screenshot() == paused);
    }
    desktop.xdotool("windowfocus --sync WINDOW key Up key Return");
    text_of(&desktop.wait_for_exit());
}

#[test]
fn a_run_is_saved_on_a_signal_and_continued_where_it_stood() {
    let folder = Folder::new();
    let mut desktop = Desktop::new();
    let mut fly = |command: &str| {
        desktop.play(&mut folder.command(command));
        desktop.wait_for_frames(3);
        desktop.signal("TERM");
        json_of(&desktop.wait_for_exit())["ticks"].as_u64().expect("it is a number")
    };
    let first = fly("play --seed 1 --json");
    assert!(first > 0 && fly("play --continue --json") > first);
}

#[test]
fn watching_a_scenario_changes_nothing_and_closes_by_itself() {
    let folder = Folder::new();
    let mut desktop = Desktop::new();
    desktop.start(&mut folder.command("sim three-foes --seconds 1 --watch --json"));
    assert_eq!(json_of(&desktop.wait_for_exit()), folder.json("sim three-foes --seconds 1"));
}

#[test]
fn with_no_gpu_the_game_says_what_to_install() {
    let folder = Folder::new();
    let mut desktop = Desktop::new();
    desktop.start(without_gpu(&mut folder.command("play")));
    assert_refused(&desktop.wait_for_exit(), "apt install libvulkan1 mesa-vulkan-drivers");
}

#[test]
fn the_window_fits_a_scaled_screen_and_holds_the_pointer_only_while_it_aims() {
    let folder = Folder::new();
    let mut desktop = Desktop::new();
    desktop.play(folder.command(PLAY_SKIRMISH).env("WINIT_X11_SCALE_FACTOR", "1.5"));
    assert!(desktop.xdotool("getwindowgeometry WINDOW").ends_with("1025x576"));
    let can_leave = |desktop: &mut Desktop| {
        desktop.xdotool("mousemove 1270 710 getmouselocation").starts_with("x:1270 y:710")
    };
    desktop.xdotool("mousemove 300 200 click 1");
    desktop.wait_until("the pointer is confined", |desktop| !can_leave(desktop));
    desktop.xdotool("key Escape");
    desktop.wait_until("the pause sets it free", can_leave);
}

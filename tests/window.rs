//! The real window, under Xvfb, played with real key presses.

mod desktop;
mod dialogs;
mod drivers;
mod endings;

use self::desktop::Desktop;
use crate::support::{Folder, assert_refused, json_of, text_of, without_gpu};

const PLAY: &str = "play --skirmish 1 --seed 1 --record flight.rec --json";
/// X's number for the key that is W on a QWERTY keyboard and Z on a French one.
const FORWARD: &str = "25";

/// The shots fired and the metres flown, once the recording is seen to replay as it was played.
fn finish_flight(desktop: &mut Desktop, folder: &Folder) -> (u64, f64) {
    let (played, replayed) = (json_of(&desktop.finish()), folder.json("replay flight.rec"));
    assert_eq!(replayed["verified"], true);
    assert_eq!(replayed["state_hash"], played["state_hash"]);
    let player = &replayed["player"];
    player["shots"].as_u64().zip(player["distance_m"].as_f64()).expect("both are numbers")
}

#[test]
fn keys_fly_and_fire_on_any_layout_even_after_tab_and_the_recording_replays() {
    let (folder, mut desktop) = (Folder::new(), Desktop::new());
    desktop.tool("setxkbmap fr");
    desktop.play(&mut folder.command(PLAY));
    desktop.xdotool(&format!("key Tab keydown {FORWARD} keydown space sleep 1.5"));
    desktop.wait_for_frames(5);
    desktop.signal("TERM");
    let (shots, distance_m) = finish_flight(&mut desktop, &folder);
    assert!(shots >= 4 && distance_m > 10.0, "{shots} shots, {distance_m} m");
}

#[test]
fn the_mouse_fires_and_the_close_button_finishes_the_recording() {
    let (folder, mut desktop) = (Folder::new(), Desktop::new());
    desktop.play(&mut folder.command(PLAY));
    desktop.xdotool("mousemove 900 200 click 3");
    desktop.wait_for_frames(5);
    desktop.click_close().unwrap();
    let (shots, distance_m) = finish_flight(&mut desktop, &folder);
    assert!(shots >= 1 && distance_m < 10.0, "{shots} shots, {distance_m} m");
}

#[test]
fn losing_the_focus_pauses_and_ctrl_c_finishes_the_recording() {
    let (folder, mut desktop) = (Folder::new(), Desktop::new());
    desktop.play(&mut folder.command(PLAY));
    let root = desktop.xdotool("search --maxdepth 0 --name .*");
    desktop.xdotool(&format!("windowfocus {root}"));
    desktop.wait_for_stillness();
    desktop.xdotool("windowfocus --sync WINDOW key Escape");
    desktop.wait_for_frames(5);
    desktop.signal("INT");
    assert_eq!(finish_flight(&mut desktop, &folder).0, 0);
}

#[test]
fn the_title_leads_to_a_fight_that_survives_odd_windows_and_quits_from_its_menu() {
    let (folder, mut desktop) = (Folder::new(), Desktop::new());
    desktop.play(folder.command("").env("WINIT_X11_SCALE_FACTOR", "1.25"));
    desktop.xdotool("windowsize WINDOW 1279 719 key Down key Return key Return");
    desktop.wait_for_frames(3);
    desktop.xdotool("key Escape");
    let paused = desktop.wait_for_stillness();
    for away in ["windowsize WINDOW 1 1", "windowsize WINDOW 333 701", "windowunmap WINDOW"] {
        desktop.xdotool(away);
        desktop.wait_until("the window changes", |desktop| desktop.picture() != paused);
        desktop.xdotool("windowmap WINDOW windowsize WINDOW 1279 719");
        desktop.wait_until("the same picture is back", |desktop| desktop.picture() == paused);
    }
    desktop.xdotool("windowfocus --sync WINDOW key Up key Return");
    text_of(&desktop.finish());
}

#[test]
fn a_run_is_saved_on_a_signal_and_continued_where_it_stood() {
    let (folder, mut desktop) = (Folder::new(), Desktop::new());
    let mut fly = |command: &str| {
        desktop.play(&mut folder.command(command));
        desktop.wait_for_frames(3);
        desktop.signal("TERM");
        json_of(&desktop.finish())["ticks"].as_u64().expect("it is a number")
    };
    let first = fly("play --seed 1 --json");
    assert!(first > 0 && fly("play --continue --json") > first);
}

#[test]
fn watching_a_scenario_changes_nothing_and_closes_by_itself() {
    let (folder, mut desktop) = (Folder::new(), Desktop::new());
    desktop.start(&mut folder.command("sim three-foes --seconds 1 --watch --json"));
    assert_eq!(json_of(&desktop.finish()), folder.json("sim three-foes --seconds 1"));
}

#[test]
fn with_no_gpu_the_game_says_what_to_install() {
    let (folder, mut desktop) = (Folder::new(), Desktop::new());
    desktop.start(without_gpu(&mut folder.command("play")));
    assert_refused(&desktop.finish(), "apt install libvulkan1 mesa-vulkan-drivers");
}

#[test]
fn the_window_fits_a_scaled_screen_and_holds_the_pointer_only_while_it_aims() {
    let folder = Folder::new();
    let mut desktop = Desktop::new();
    desktop.play(folder.command(PLAY).env("WINIT_X11_SCALE_FACTOR", "1.5"));
    assert!(desktop.xdotool("getwindowgeometry WINDOW").ends_with("1025x576"));
    let can_leave = |desktop: &mut Desktop| {
        desktop.xdotool("mousemove 1270 710 getmouselocation").starts_with("x:1270 y:710")
    };
    desktop.xdotool("mousemove 300 200 click 1");
    desktop.wait_until("the pointer is confined", |desktop| !can_leave(desktop));
    desktop.xdotool("key Escape");
    desktop.wait_until("the pause sets it free", can_leave);
}

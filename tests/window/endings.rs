//! However the window goes, the run is saved.

#![expect(clippy::disallowed_methods, reason = "the saves are real files")]

use std::fs;

use hullsong_game::{Game, Save};

use super::desktop::Desktop;
use crate::support::{Folder, content, json_of};

/// The tick at which the only run in `folder` was last saved.
pub(super) fn saved_ticks(folder: &Folder) -> Option<u64> {
    let mut paths =
        fs::read_dir(folder.path("home/runs")).ok()?.flatten().map(|entry| entry.path());
    let path = paths.find(|path| path.extension().is_some_and(|extension| extension == "save"))?;
    let save = Save::from_bytes(&fs::read(path).ok()?).expect("it is whole");
    Some(Game::load(content(), save).expect("it loads").view().ticks())
}

fn saved_ticks_after(ending: impl FnOnce(&mut Desktop)) -> Option<u64> {
    let folder = Folder::new();
    let mut desktop = Desktop::new();
    desktop.play(&mut folder.command("play --seed 1"));
    ending(&mut desktop);
    desktop.wait_for_exit();
    assert!(!folder.path("home/reports").exists());
    saved_ticks(&folder)
}

#[test]
fn a_logout_a_broken_connection_and_a_hangup_each_save_the_run() {
    assert!(saved_ticks_after(Desktop::log_out) > Some(0));
    assert!(saved_ticks_after(|desktop| drop(desktop.xdotool("windowkill WINDOW"))) > Some(0));
    assert!(saved_ticks_after(|desktop| desktop.signal("HUP")) > Some(0));
}

#[test]
fn losing_the_focus_saves_the_run() {
    let folder = Folder::new();
    let mut desktop = Desktop::new();
    desktop.play(&mut folder.command("play --seed 1 --json"));
    let root = desktop.xdotool("search --maxdepth 0 --name .*");
    desktop.xdotool(&format!("windowfocus {root}"));
    desktop.wait_for_still_picture();
    let saved = saved_ticks(&folder);
    desktop.signal("TERM");
    assert_eq!(saved, json_of(&desktop.wait_for_exit())["ticks"].as_u64());
}

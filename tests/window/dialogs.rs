//! The desktop's dialogs and its clipboard. With no portal to answer, rfd runs zenity, so a script of
//! that name plays the part of the dialog.

use std::{env, fs, os::unix::fs::PermissionsExt, process::Command};

use super::desktop::Desktop;
use crate::support::{Folder, assert_refused, without_gpu};

const SHIP: &str = "format = 1\nname = 'Gift'\nparts = [{ kind = 'core', at = [0, 0] }]";

/// `hullsong` with a shell `script` in place of zenity.
fn with_zenity(folder: &Folder, args: &str, script: &str) -> Command {
    folder.write("bin/zenity", format!("#!/bin/sh\n{script}\n"));
    let executable = fs::Permissions::from_mode(0o755);
    fs::set_permissions(folder.path("bin/zenity"), executable).expect("it was just written");
    let path = format!("{}:{}", folder.path("bin").display(), env::var("PATH").unwrap_or_default());
    let mut command = folder.command(args);
    command.env("PATH", path);
    command
}

/// Exports the workshop's ship again and again, until the export is of the ship called Gift.
fn wait_for_imported_ship(desktop: &mut Desktop, folder: &Folder) {
    desktop.wait_until("the ship is in the workshop", |desktop| {
        desktop.xdotool(&format!("key Escape {} Return sleep 0.5", "Down ".repeat(9)));
        folder.path("home/pictures/Gift.png").exists()
    });
}

#[test]
fn the_open_dialog_brings_a_ship_and_frames_go_on_while_it_is_up() {
    let folder = Folder::new();
    let mut desktop = Desktop::new();
    folder.write("gift.toml", SHIP);
    let dialog = "touch asked; while [ -e asked ]; do sleep 0.1; done; echo \"$PWD/gift.toml\"";
    desktop.play(&mut with_zenity(&folder, "edit", dialog));
    desktop.xdotool(&format!("key Escape {} Return Return", "Down ".repeat(8)));
    desktop.wait_until("the dialog is up", |_| folder.path("asked").exists());
    desktop.wait_for_frames(3);
    fs::remove_file(folder.path("asked")).unwrap();
    desktop.wait_for_frames(3);
    wait_for_imported_ship(&mut desktop, &folder);
}

#[test]
fn ctrl_v_brings_a_ship_files_text_or_the_file_itself() {
    for kind in ["UTF8_STRING", "text/uri-list"] {
        let folder = Folder::new();
        let mut desktop = Desktop::new();
        folder.write("gift.toml", SHIP);
        folder.write("uri", format!("file://{}\r\n", folder.path("gift.toml").display()));
        desktop.copy(kind, &folder.path(if kind == "UTF8_STRING" { "gift.toml" } else { "uri" }));
        desktop.play(&mut folder.command("edit"));
        desktop.xdotool("key ctrl+v");
        desktop.wait_for_frames(3);
        wait_for_imported_ship(&mut desktop, &folder);
    }
}

#[test]
fn started_as_from_an_icon_the_game_shows_a_fatal_error_in_a_message_box() {
    let folder = Folder::new();
    let mut desktop = Desktop::new();
    desktop.start(without_gpu(&mut with_zenity(&folder, "", "echo \"$@\" >shown")));
    assert_refused(&desktop.wait_for_exit(), "no GPU was found");
    assert!(String::from_utf8_lossy(&folder.read("shown")).contains("no GPU was found"));
}

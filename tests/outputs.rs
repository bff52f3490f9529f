//! What a command may replace, and what it leaves when it is interrupted.

use hullsong_game::{Difficulty, Game, OpenRefit};
use hullsong_ship::Design;

use crate::support::{Folder, assert_refused, content, drawn, layout_of, stock, text_of};

/// Each ends with the flag that takes the path.
const WRITERS: [&str; 7] = [
    "sim three-foes --seconds 0.1 --record",
    "sim three-foes --seconds 0.1 --trace",
    "sim three-foes --seconds 0.1 --screenshot",
    "atlas galaxy --picture",
    "ship export fly-1 --out",
    "autoplay --minutes 0 --save",
    "tournament fly-1 hawk-1 --match 1 --record",
];

#[test]
fn a_command_replaces_its_own_kind_of_output_and_anything_else_only_by_force() {
    let folder = Folder::new();
    let design = drawn(&["L", "C"]);
    let outputs = WRITERS.map(|writer| {
        folder.write("out.png", &design);
        assert_refused(&folder.run(&format!("{writer} out.png")), "Add --force");
        assert_eq!(folder.read("out.png"), design.as_bytes(), "{writer}");
        text_of(&folder.run(&format!("{writer} out.png --force")));
        text_of(&folder.run(&format!("{writer} out.png")));
        folder.read("out.png")
    });
    for (writer, other) in
        WRITERS[..6].iter().flat_map(|writer| (0..6).map(move |other| (writer, other)))
    {
        if *writer != WRITERS[other] {
            folder.write("out.png", &outputs[other]);
            assert_refused(&folder.run(&format!("{writer} out.png")), "out.png");
            assert_eq!(folder.read("out.png"), outputs[other], "{writer}");
        }
    }
}

#[test]
fn not_even_force_replaces_an_input_or_puts_anything_but_a_save_over_a_run() {
    let folder = Folder::new();
    folder.json("autoplay --minutes 0 --save my-run");
    folder.write("ship.toml", drawn(&["C"]));
    assert_refused(&folder.run("sim three-foes --trace my-run --force"), "a saved run");
    assert_refused(
        &folder.run("play --ship ship.toml --record ship.toml --force"),
        "already reads",
    );
}

#[test]
fn a_run_that_a_save_replaces_is_kept_as_its_backup_and_in_the_games_folder_in_the_bin_too() {
    let folder = Folder::new();
    folder.write("home/runs/.keep", "");
    for name in ["mine", "home/runs/mine"] {
        folder.json(&format!("autoplay --seed 1 --minutes 0 --save {name}.save"));
        let first = folder.read(&format!("{name}.save"));
        folder.json(&format!("autoplay --seed 2 --minutes 0 --save {name}.save"));
        assert_eq!(folder.read(&format!("{name}.backup")), first);
    }
    assert_eq!(folder.read("home/bin/mine.save"), folder.read("home/runs/mine.backup"));

    folder.write("mine.backup", "my notes");
    assert_refused(
        &folder.run("autoplay --minutes 0 --save mine.save"),
        "mine.backup is left as it is",
    );
}

#[test]
fn a_refit_that_was_open_goes_to_the_library_when_the_bot_saves_over_it() {
    let folder = Folder::new();
    let draft = Design::clone(stock("hawk-2").design()).named("Half done");
    let mut save = Game::run(content(), "1", Difficulty::Normal).save();
    save.refit = Some(OpenRefit { draft: draft.clone(), ghost: None });
    folder.write("run.save", save.to_bytes().unwrap());

    folder.json("autoplay --load run.save --minutes 0");
    assert!(!folder.path("home/designs").exists(), "the save still has the refit");
    folder.json("autoplay --load run.save --save run.save --minutes 0");
    let kept = String::from_utf8(folder.read("home/designs/Half done (draft 1).toml")).unwrap();
    assert_eq!(layout_of(&kept).design().parts().len(), draft.parts().len());
}

#[test]
#[cfg(unix)]
fn an_output_is_written_through_a_link_whose_target_is_not_there_yet() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("real.rec", folder.path("link.rec")).unwrap();
    folder.json("sim three-foes --seconds 0.1 --record link.rec");
    assert!(folder.path("link.rec").is_symlink());
    assert_eq!(folder.json("replay real.rec")["verified"], true);
}

#[test]
#[cfg(target_os = "linux")]
#[expect(clippy::disallowed_methods, reason = "it watches a real process")]
fn a_signal_stops_a_headless_command_which_writes_its_files_and_succeeds() {
    const HANDLES_SIGTERM: u64 = 1 << 14;
    let folder = Folder::new();
    folder.write("long.toml", "format = 1\nseed = 1\nseconds = 86400\n[[ships]]\nname = 'player'\ndesign = 'starter'\nteam = 0\npilot = 'fly'\nat = [0, 0]");
    for (words, signal) in [
        ("autoplay --save run.save --record out.rec --json", "-INT"),
        ("autoplay --save run.save --record out.rec --json", "-TERM"),
        ("sim long.toml --record out.rec --trace trace.jsonl --json", "-TERM"),
    ] {
        let child = folder.command(words).spawn().unwrap();
        let is_listening = || {
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:\t")).unwrap();
            u64::from_str_radix(caught, 16).unwrap() & HANDLES_SIGTERM != 0
        };
        let pause = || std::thread::sleep(std::time::Duration::from_millis(50));
        assert!((0..1200).any(|_| (is_listening(), pause()).0), "it never handles a signal");
        std::process::Command::new("kill")
            .args([signal, &child.id().to_string()])
            .status()
            .unwrap();
        let report = crate::support::json_of(&child.wait_with_output().unwrap());
        let replayed = folder.json("replay out.rec");
        assert!(replayed["verified"] == true && replayed["state_hash"] == report["state_hash"]);
        if words.contains("--save") {
            let loaded = folder.json("autoplay --load run.save --minutes 0");
            assert_eq!(loaded["state_hash"], report["state_hash"]);
        } else {
            assert_eq!(
                report["ticks"],
                folder.read("trace.jsonl").split(|&byte| byte == b'\n').count() - 1
            );
        }
    }
}

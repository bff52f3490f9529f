//! What a command may replace, and what it leaves when it is interrupted.

use hullsong_game::{Difficulty, Game, OpenRefit};
use hullsong_ship::Design;

use crate::support::{Folder, ascii_ship, assert_refused, content, layout_of, stock, text_of};

/// A command for each kind of output, without its path. The first and the last both write a recording.
const WRITING_COMMANDS: [&str; 7] = [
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
    let design = ascii_ship(&["L", "C"]);
    let outputs = WRITING_COMMANDS.map(|command| {
        folder.write("out.png", &design);
        assert_refused(&folder.run(&format!("{command} out.png")), "Add --force");
        assert_eq!(folder.read("out.png"), design.as_bytes(), "{command}");
        text_of(&folder.run(&format!("{command} out.png --force")));
        text_of(&folder.run(&format!("{command} out.png")));
        folder.read("out.png")
    });
    let distinct_kinds = &WRITING_COMMANDS[..WRITING_COMMANDS.len() - 1];
    for command in distinct_kinds {
        for (_, output) in
            distinct_kinds.iter().zip(&outputs).filter(|(other, _)| *other != command)
        {
            folder.write("out.png", output);
            assert_refused(&folder.run(&format!("{command} out.png")), "out.png");
            assert_eq!(folder.read("out.png"), *output, "{command}");
        }
    }
}

#[test]
fn not_even_force_replaces_an_input_or_puts_anything_but_a_save_over_a_run() {
    let folder = Folder::new();
    folder.json("autoplay --minutes 0 --save my-run");
    folder.write("ship.toml", ascii_ship(&["C"]));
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
    let draft = Design::clone(stock("hawk-2").design()).with_name("Half done");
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
    /// SIGTERM's bit in the mask of caught signals that `/proc` shows.
    const SIGTERM_BIT: u64 = 1 << 14;
    const DAY_LONG_SCENARIO: &str = "format = 1
        seed = 1
        seconds = 86400
        ships = [{ name = 'player', design = 'starter', team = 0, pilot = 'fly', at = [0, 0] }]";

    let folder = Folder::new();
    folder.write("long.toml", DAY_LONG_SCENARIO);
    for (args, signal) in [
        ("autoplay --save run.save --record out.rec --json", "-INT"),
        ("autoplay --save run.save --record out.rec --json", "-TERM"),
        ("sim long.toml --record out.rec --trace trace.jsonl --json", "-TERM"),
    ] {
        let child = folder.command(args).spawn().unwrap();
        let handles_sigterm = || {
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:\t")).unwrap();
            u64::from_str_radix(caught, 16).unwrap() & SIGTERM_BIT != 0
        };
        let is_ready = (0..1200).any(|_| {
            let is_ready = handles_sigterm();
            // The pause also lets a process that is ready play some ticks before the signal.
            std::thread::sleep(std::time::Duration::from_millis(50));
            is_ready
        });
        assert!(is_ready, "it never handles a signal");
        std::process::Command::new("kill")
            .args([signal, &child.id().to_string()])
            .status()
            .unwrap();
        let report = crate::support::json_of(&child.wait_with_output().unwrap());
        let replayed = folder.json("replay out.rec");
        assert!(replayed["verified"] == true && replayed["state_hash"] == report["state_hash"]);
        if args.contains("--save") {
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

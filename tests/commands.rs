//! The headless commands, run as a script would run them.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{Folder, ascii_ship, assert_refused, text_of, without_gpu};

const DUEL: &str = "format = 1
seed = 1
seconds = 8

[[ships]]
name = 'player'
design = 'starter'
team = 0
pilot = 'ace'
at = [0, 0]

[[ships]]
name = 'foe'
design = 'vulture-1'
team = 1
pilot = 'vulture'
at = [0, 70]
invulnerable = true
";

fn folder_with_duel() -> Folder {
    let folder = Folder::new();
    folder.write("duel.toml", DUEL);
    folder
}

#[track_caller]
fn assert_has_keys(object: &Value, keys: &str) {
    for key in keys.split_whitespace() {
        assert!(!object[key].is_null(), "no `{key}` in {object}");
    }
}

#[test]
fn sim_gives_the_same_hash_twice_and_through_reloads_but_not_for_another_seed() {
    let folder = folder_with_duel();
    let report = folder.json("sim duel.toml --seconds 3");
    assert_eq!(report["ticks"], 180);
    assert_has_keys(&report["ships"][1], "name alive parts shots pixels_earned");
    assert_eq!(folder.json("sim duel.toml --seconds 3"), report);
    assert_eq!(folder.json("sim duel.toml --seconds 3 --reload-every 1"), report);
    assert_ne!(
        folder.json("sim duel.toml --seconds 3 --seed 2")["state_hash"],
        report["state_hash"]
    );
    let hash = report["state_hash"].as_str().unwrap();
    assert!(text_of(&folder.run("sim duel.toml --seconds 3")).contains(hash));
}

#[test]
fn a_trace_has_a_line_for_each_tick_and_ends_as_the_report_does() {
    let folder = folder_with_duel();
    let report = folder.json("sim duel.toml --trace trace.jsonl");
    let trace = String::from_utf8(folder.read("trace.jsonl")).unwrap();
    assert_eq!(report["ticks"], trace.lines().count());
    let last: Value = serde_json::from_str(trace.lines().last().unwrap()).unwrap();
    assert!((last["t"].as_f64().unwrap() - 8.0).abs() < 0.02 && last["ps"] == 8.0);
    let player = &last["ships"][0];
    assert_has_keys(player, "name pos vel angle radius parts shots");
    assert_has_keys(&player["controls"], "move turn fire");
    assert!(player["shots"] == report["ships"][0]["shots"] && player["shots"] != 0);
}

#[test]
fn a_recording_replays_and_a_damaged_one_is_refused() {
    let folder = folder_with_duel();
    let recorded = folder.json("sim duel.toml --record duel.rec");
    std::fs::remove_file(folder.path("duel.toml")).unwrap();
    let replayed = folder.json("replay duel.rec");
    assert_eq!(replayed["verified"], true);
    assert_eq!(replayed["state_hash"], recorded["state_hash"]);
    assert_eq!(replayed["player"]["shots"], recorded["ships"][0]["shots"]);

    let bytes = folder.read("duel.rec");
    folder.write("cut.rec", &bytes[..bytes.len() / 2]);
    assert_refused(&folder.run("replay cut.rec"), "cut.rec: ");
}

#[test]
fn a_screenshot_is_a_png_of_the_fight() {
    let folder = folder_with_duel();
    folder.json("sim duel.toml --seconds 4 --screenshot fight.png");
    let bytes = std::io::Cursor::new(folder.read("fight.png"));
    let mut reader = png::Decoder::new(bytes).read_info().unwrap();
    let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut rgba).unwrap();
    assert_eq!((frame.width, frame.height), (1280, 720));
    let count = |matches: fn(&&[u8]) -> bool| rgba.chunks(4).filter(matches).count();
    assert!(count(|pixel| pixel[2] > 200 && pixel[0] < 130) > 200, "the starter is cyan");
    assert!(count(|pixel| pixel[0] > 200 && pixel[1] < 130) > 200, "the Vulture is red");
}

#[test]
fn ship_paths_are_relative_to_the_scenario_and_errors_name_both_files() {
    let folder = Folder::new();
    folder.write("fights/duel.toml", DUEL.replace("starter", "ships/flèche.toml"));
    folder.write("fights/ships/flèche.toml", ascii_ship(&["L", "C", "^"]));
    assert_eq!(folder.json("sim fights/duel.toml --seconds 0.1")["ships"][0]["parts"], 3);
    folder.write("fights/ships/flèche.toml", ascii_ship(&["L", " ", "C"]));
    let output = folder.run("sim fights/duel.toml");
    assert_refused(&output, "duel.toml:7: ");
    assert_refused(&output, "flèche.toml:5: ");
}

#[test]
fn bad_arguments_are_refused_and_overwrite_nothing() {
    let folder = folder_with_duel();
    folder.write("old.rec", "precious");
    for (args, cause) in [
        ("sim nowhere.toml --record old.rec", "nowhere.toml"),
        ("sim duel.toml --trace duel.toml", "already reads or writes"),
        ("sim duel.toml --record old.rec --force --trace no/such/folder", "no/such/folder"),
        ("sim duel.toml --seconds nan", "--seconds"),
        ("sim duel.toml --reload-every 0", "--reload-every"),
        ("replay duel.toml", "duel.toml"),
        ("ship check fly-99", "fly-99"),
        ("play --skirmish 0 --record old.rec", "tiers 1 to"),
        ("play --record old.rec --force", "no display"),
    ] {
        assert_refused(&folder.run(args), cause);
    }
    assert_eq!(folder.read("duel.toml"), DUEL.as_bytes());
    assert_eq!(folder.read("old.rec"), b"precious");
}

#[test]
fn a_ships_value_is_the_price_of_its_parts_in_the_catalogue() {
    let folder = Folder::new();
    let catalogue = folder.json("parts");
    let parts = catalogue["parts"].as_array().unwrap();
    let kinds: BTreeSet<_> = parts.iter().map(|part| part["kind"].as_str().unwrap()).collect();
    for basic in "core hull armour thruster laser cannon fuel-tank magazine battery".split(' ') {
        assert!(kinds.contains(basic), "{basic}");
    }
    let price =
        |kind| parts.iter().find(|part| part["kind"] == kind).unwrap()["price"].as_u64().unwrap();
    folder.write("stub.toml", ascii_ship(&["K", "C"]));
    let report = folder.json("ship check stub.toml");
    assert_has_keys(&report, "name mass_kg");
    assert_eq!(report["parts"], 2);
    assert_eq!(report["value"], price("core") + price("cannon"));
    assert!(report["advice"].to_string().contains("ammo"), "{report}");
}

#[test]
fn a_name_cannot_send_codes_to_the_terminal() {
    let folder = Folder::new();
    folder.write("ship.toml", ascii_ship(&["C"]).replace("'Drawn'", r#""a\u001b[2Jb""#));
    let output = folder.run("ship check ship.toml");
    assert!(!output.stdout.contains(&0x1b) && !output.stderr.contains(&0x1b));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = Folder::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = folder.command("parts").stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn with_no_gpu_only_drawing_fails_and_doctor_says_what_to_install() {
    let folder = folder_with_duel();
    let run = |args| without_gpu(&mut folder.command(args)).output().unwrap();
    assert!(run("sim duel.toml --seconds 1").status.success());
    assert_refused(&run("sim duel.toml --screenshot fight.png"), "mesa-vulkan-drivers");
    assert!(text_of(&run("doctor")).contains("mesa-vulkan-drivers"));

    let checks = folder.json("doctor")["checks"].as_array().unwrap().clone();
    let is_ok = |name| checks.iter().find(|check| check["name"] == name).unwrap()["ok"] == true;
    assert_eq!(["gpu", "display", "sound", "folder"].map(is_ok), [true, false, false, true]);
}

#[test]
#[cfg(unix)]
fn bash_completes_commands_and_their_flags() {
    let folder = Folder::new();
    folder.write("completions", text_of(&folder.run("completions bash")));
    let completions_of = |line: &str| {
        let script = format!(
            "source completions; COMP_WORDS=({line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _hullsong hullsong \"${{COMP_WORDS[-1]}}\" \"${{COMP_WORDS[-2]}}\"; echo \
             ${{COMPREPLY[@]}}"
        );
        let mut bash = std::process::Command::new("bash");
        text_of(&bash.args(["-c", &script]).current_dir(folder.path("")).output().unwrap())
            .to_owned()
    };
    assert_eq!(completions_of("hullsong tour"), "tournament\n");
    assert_eq!(completions_of("hullsong play --sk"), "--skirmish\n");
    assert_refused(&folder.run("completions dos"), "zsh");
}

#[test]
fn a_recording_or_a_trace_never_takes_the_place_of_a_saved_run() {
    let folder = Folder::new();
    folder.write("a.save", "a run");
    for flag in ["--record", "--trace"] {
        assert_refused(&folder.run(&format!("sim three-foes {flag} a.save")), "a saved run");
    }
    assert_eq!(folder.read("a.save"), b"a run");
}

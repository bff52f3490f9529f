//! The library of designs, pictures that carry them, and mods.

use std::io::Cursor;

use hullsong_content::{Content, Source};
use hullsong_editor::{DesignLibrary, Draft, Edit, Editor, Overwrite, Pattern, SaveError};
use hullsong_runtime::{DataDir, FileLibrary};
use hullsong_ship::{Defect, Design, Layout};

use crate::support::{Folder, assert_refused, content, stock, text_of};

const BOOSTER_MOD: &str = r#"kind = "booster"
price = 50
mass_kg = 400
health = 40

[machines]
rocket = { thrust_n = 500000, fuel_per_s = 0.3, heat_mw = 5 }
"#;

const BOOSTED_SHIP: &str = r#"format = 1
name = "Boosted"
parts = [{ kind = "core", at = [0, 0] }, { kind = "booster", at = [0, -1] }]
"#;

const BURN_SCENARIO: &str = r#"format = 1
seed = 1
seconds = 0.5

[[ships]]
name = "player"
design = "boosted.toml"
team = 0
pilot = "script"
at = [0, 0]
controls = [{ seconds = 1, move = [0, 1] }]
"#;

fn library_in(folder: &Folder) -> FileLibrary {
    FileLibrary::new(DataDir::at(folder.path("home"), content()))
}

/// The design of a stock `ship` under another `name`.
fn named(name: &str, ship: &str) -> Design {
    let layout = stock(ship);
    Design::new(name, layout.design().parts().into(), layout.design().wires().into())
}

fn designs_in(library: &impl DesignLibrary) -> Vec<Design> {
    library.designs().into_iter().flatten().map(|layout| Design::clone(layout.design())).collect()
}

#[test]
fn a_rocket_from_the_mods_folder_flies_and_a_broken_mod_is_named_and_skipped() {
    let folder = Folder::new();
    folder.write("boosted.toml", BOOSTED_SHIP);
    folder.write("burn.toml", BURN_SCENARIO);
    assert_refused(&folder.run("sim burn.toml"), "unknown part `booster`");

    folder.write("home/mods/mine/booster.toml", BOOSTER_MOD);
    folder.write(
        "home/mods/broken.toml",
        BOOSTER_MOD.replace("booster", "dud").replace("health", "helth"),
    );
    let output = folder.run("sim burn.toml --trace trace.jsonl");
    let trace = String::from_utf8(folder.read("trace.jsonl")).unwrap();
    let last: serde_json::Value = serde_json::from_str(trace.lines().last().unwrap()).unwrap();
    let distance_m = last["ships"][0]["pos"][1].as_f64().unwrap();
    assert!(distance_m > 10.0, "{distance_m} m, where a core alone crawls 0.2");
    let warning = String::from_utf8_lossy(&output.stderr);
    assert!(warning.contains("broken.toml:4: unknown key `helth`"), "{warning}");
    let parts = folder.run("parts");
    assert!(text_of(&parts).contains("booster") && !text_of(&parts).contains("dud"));
}

#[test]
fn an_exported_picture_carries_its_design_and_one_that_was_encoded_again_says_that_it_does_not() {
    let folder = Folder::new();
    text_of(&folder.run("ship export example-escort --out ship.png"));
    let library = library_in(&folder);
    assert_eq!(
        library.import(&folder.path("ship.png")).unwrap().design(),
        stock("example-escort").design()
    );
    assert_refused(&folder.run("ship export starter --out ship.png"), "--force");

    let picture = folder.read("ship.png");
    let mut reader = png::Decoder::new(Cursor::new(&picture)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert!(
        pixels.chunks(4).filter(|pixel| pixel[0] > 150 && pixel[1] > 150).count() > 5000,
        "a yellow ship"
    );
    let mut reencoded = Vec::new();
    let mut encoder = png::Encoder::new(&mut reencoded, frame.width, frame.height);
    encoder.set_color(frame.color_type);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();

    let jpeg = b"\xff\xd8\xff\xe0\0\x10JFIF\0".as_slice();
    for (name, bytes) in [
        ("again.png", &*reencoded),
        ("cut.png", &picture[..40]),
        ("photo.png", jpeg),
        ("photo.JPG", jpeg),
    ] {
        folder.write(name, bytes);
        assert_refused(
            &folder.run(&format!("ship check {name}")),
            "no design in this picture. Chat programs",
        );
    }
}

#[test]
fn no_name_becomes_a_path_outside_the_designs_folder() {
    let folder = Folder::new();
    let library = library_in(&folder);
    let absolute = folder.path("escape").display().to_string();
    let long = "🚀".repeat(300);
    let names = [
        "../escape",
        "..",
        ".",
        "",
        " ",
        "a/b",
        "a\\..\\..\\b",
        "a_b",
        "CON",
        "C:x",
        "a\0b",
        "a\nb",
        &absolute,
        &long,
    ];
    for name in names {
        let place = library.save(&named(name, "fly-1"), Overwrite::Only(None)).unwrap();
        assert_eq!(
            std::path::Path::new(&place).parent(),
            Some(&*folder.path("home/designs")),
            "{name}"
        );
    }
    let kept = designs_in(&library);
    assert!(
        kept.len() == names.len()
            && names.iter().all(|&name| kept.iter().any(|design| design.name() == name))
    );
}

#[test]
fn a_design_replaces_only_itself_unless_the_player_agrees() {
    let folder = Folder::new();
    let library = library_in(&folder);
    folder.write("home/designs/Dart.toml", "not a ship");
    let [first, second, third] = ["fly-1", "fly-2", "fly-3"].map(|ship| named("Dart", ship));
    library.save(&first, Overwrite::Only(None)).unwrap();
    assert_eq!(library.save(&second, Overwrite::Only(None)), Err(SaveError::NameTaken));
    library.save(&second, Overwrite::Only(Some(&first))).unwrap();
    assert_eq!(
        library.save(&third, Overwrite::Only(Some(&first))),
        Err(SaveError::NameTaken),
        "it has changed since"
    );
    assert_eq!(designs_in(&library), std::slice::from_ref(&second));
    library.save(&third, Overwrite::Any).unwrap();
    assert_eq!(designs_in(&library), std::slice::from_ref(&third));
    assert_eq!(folder.read("home/designs/Dart.toml"), b"not a ship");

    library.remove(&third).unwrap();
    assert_eq!(designs_in(&library), []);
    let binned = ["Dart 2", "Dart 2 2", "Dart 2 3"].map(|name| {
        Design::clone(
            library.import(&folder.path(&format!("home/bin/{name}.toml"))).unwrap().design(),
        )
    });
    assert_eq!(binned, [first, second, third], "no version is destroyed");
}

#[test]
#[cfg(unix)]
fn a_linked_design_is_written_through_the_link_and_keeps_its_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new();
    let link = folder.path("home/designs/Dart.toml");
    let target = folder.path("ships/dart.toml");
    folder.write("ships/dart.toml", hullsong_content::ship_file_text(&named("Dart", "fly-1")));
    folder.write("home/designs/.keep", "");
    std::fs::set_permissions(&target, std::fs::Permissions::from_mode(0o600)).unwrap();
    symlink(&target, &link).unwrap();
    let library = library_in(&folder);
    library.save(&named("Dart", "fly-2"), Overwrite::Any).unwrap();
    assert_eq!(**library.import(&target).unwrap().design(), named("Dart", "fly-2"));
    assert!(link.is_symlink() && target.metadata().unwrap().permissions().mode() & 0o777 == 0o600);
}

#[test]
fn a_part_that_has_outgrown_its_place_is_whole_again_once_there_is_room() {
    let grown = BOOSTER_MOD.replace("health = 40", "health = 40\nsize = [2, 2]");
    let content = Content::with_mods(vec![Source::new("booster.toml", grown.as_bytes())]).unwrap();
    let source = Source::new("boosted.toml", BOOSTED_SHIP.as_bytes()).unwrap();
    assert!(content.read_ship(&source).unwrap_err().to_string().contains("overlaps the core"));
    let layout = content.read_draft(&source).unwrap();
    assert!(layout.defects() == [(1, Defect::NoRoom)] && !layout.can_fly());

    let mut editor = Editor::new(Draft::of(&layout));
    let booster = editor.draft().part_at([0, -1].into()).unwrap();
    let pattern = Pattern::from_draft(editor.draft(), &[booster], [0, -1].into());
    editor
        .apply(editor.plan(&Edit::Move { pattern, at: [0, -2].into(), mirror: None }).unwrap())
        .unwrap();
    assert_eq!(editor.draft().part_at([1, -1].into()), Some(booster));
    assert!(Layout::new(editor.draft().design(), content.catalogue()).is_ok());
    editor.undo();
    assert_eq!(editor.draft().design().parts(), layout.design().parts());
}

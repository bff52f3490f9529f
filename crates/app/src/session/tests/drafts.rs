//! No draft is lost to a second copy of the game, or to a mod that is missing or has changed.

use std::fs;

use hullsong_content::Source;
use hullsong_editor::DesignLibrary;

use super::*;

const MODDED_SHIP: &str = r#"format = 1
name = "Modded"
parts = [
  { kind = "core", at = [0, 0] },
  { kind = "ion-drive", at = [0, -1], id = "drive", settings = { gimbal = 0.5 } },
]
wires = [{ from = "core.button1", to = "drive.on" }]
"#;

const DRIVE: &str = "kind = 'ion-drive'\nprice = 60\nmass_kg = 200\nhealth = 40\n";
const ROCKET: &str =
    "machines.rocket = { thrust_n = 120000, fuel_per_s = 0.02, gimbal_deg = 10 }\n";

fn content_with(part: Option<String>) -> Content {
    let mods = part.iter().map(|text| Source::new("ion.toml", text.as_bytes()));
    let content = Content::with_mods(mods.collect()).expect("it loads");
    assert_eq!(content.skipped_mods(), []);
    content
}

/// Opens the workshop, and places hulls off the nose.
fn build_hulls(player: &mut Player, count: usize) {
    player.pick("Workshop", KEYS);
    for _ in 0..count {
        player.taps(&[KeyCode::Enter.into(), KeyCode::ArrowUp.into()]);
    }
    player.session.save_all().expect("the draft is written");
}

#[test]
fn two_copies_of_the_game_each_keep_their_own_draft() {
    let mut first = Player::at_title();
    let starter = first.session.content.skirmish().player.parts().len();
    let (mut second, mut idle) =
        (Player::living_in(first.home.clone()), Player::living_in(first.home.clone()));
    build_hulls(&mut first, 1);
    build_hulls(&mut second, 2);
    build_hulls(&mut idle, 0);
    drop((second, idle));

    let next = first.relaunch();
    let library = next.session.storage.library();
    assert_eq!(library.recover_draft().unwrap().unwrap().parts().len(), starter + 1);
    let second_draft = library.designs().remove(0).unwrap();
    assert!(
        second_draft.design().name().ends_with("(draft 1)")
            && second_draft.parts().len() == starter + 2
    );
}

#[test]
fn a_draft_whose_mod_is_missing_or_changed_opens_marked_and_keeps_every_part_wire_and_setting() {
    let with_mod = content_with(Some(format!("{DRIVE}{ROCKET}")));
    let cases = [
        (None, "needs a mod: add the one"),
        (Some(format!("{DRIVE}size = [2, 2]\n{ROCKET}")), "is too large for its place"),
        (Some(DRIVE.into()), "has a wire or a setting that it cannot take"),
    ];
    for (part, cause) in cases {
        let home = Arc::new(TempDir::new().unwrap());
        let draft = home.path().join("draft.toml");
        fs::write(&draft, MODDED_SHIP).unwrap();
        let mut player = Player::with_content(home, content_with(part));
        player.pick("Workshop", KEYS);
        assert!(player.mentions(&format!("ion-drive {cause}")), "{:?}", player.texts());
        player.assert_text_is_clear();
        player.tap(KeyCode::KeyT);
        assert!(player.reads("It cannot fly yet"));

        player.tap(KeyCode::Enter);
        player.session.save_all().unwrap();
        let source = Source::new("draft.toml", &fs::read(&draft).unwrap()).unwrap();
        let layout = with_mod.read_ship(&source).unwrap();
        assert_eq!((layout.parts().len(), layout.links().len()), (3, 1), "{cause}");
        assert_eq!(layout.design().parts()[2].settings.len(), 1);

        player.taps(&[KeyCode::ArrowDown, KeyCode::ArrowDown, KeyCode::Delete].map(Control::Key));
        player.tap(KeyCode::KeyT);
        assert_eq!(player.session.interface.stage(), Stage::Trial, "erasing the part mends it");
    }
}

#[test]
fn an_edit_made_just_before_the_menu_opens_survives_a_kill() {
    let mut player = Player::at_title();
    let starter = player.session.content.skirmish().player.parts().len();
    player.pick("Workshop", KEYS);
    player.taps(&[KeyCode::Enter.into(), KeyCode::Escape.into()]);
    player.wait(1.0);
    player.wait_for_the_disk();
    let file = fs::read(player.home.path().join("draft.toml")).unwrap();
    let draft = player.session.content.read_ship(&Source::new("draft.toml", &file).unwrap());
    assert_eq!(draft.unwrap().parts().len(), starter + 1);
}

//! The Mods page.

use super::*;

#[test]
fn a_pad_adds_the_example_and_turns_it_off_and_an_unsaved_draft_outlasts_both() {
    let mut player = Player::at_title();
    player.pick("Workshop", PAD);
    player.taps(&[PadButton::South.into(), PadButton::Start.into()]);
    player.pick("Title menu", PAD);
    player.pick("Mods", PAD);
    player.pick("Add the example mod", PAD);
    let has_gun =
        |player: &Player| player.session.content.catalogue().find("harpoon-cannon").is_some();
    assert!(player.sees("Reaver") && player.sees("On") && has_gun(&player));
    player.assert_text_is_clear();

    player.pick("Reaver", PAD);
    assert!(player.sees("Off") && !has_gun(&player));
    player.tap(PadButton::East);
    player.pick("Workshop", PAD);
    assert!(player.sees("This is the draft that you left unsaved."));
}

#[test]
fn a_mod_that_is_added_while_the_game_runs_is_listed_with_its_error() {
    let mut player = Player::at_title();
    player.click("Mods");
    std::fs::create_dir(player.home.path().join("mods")).unwrap();
    std::fs::write(player.home.path().join("mods/typo.toml"), "kind = 'laser'\nprise = 1").unwrap();
    player.click("Read the mods again");
    player.select("typo", KeyCode::ArrowDown.into());
    assert!(player.sees("Skipped") && player.mentions("typo.toml:2: unknown key “prise”"));
}

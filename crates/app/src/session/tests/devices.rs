//! What the window and its devices ask of a session, and tell it.

use hullsong_ui::PadFamily;

use super::*;

#[test]
fn prompts_name_a_pads_buttons_as_its_maker_prints_them() {
    let mut player = Player::in_flight(1);
    for (family, lasers, pause) in [
        (PadFamily::PlayStation, "R2", "Options"),
        (PadFamily::Nintendo, "ZR", "+"),
        (PadFamily::Xbox, "RT", "Start"),
    ] {
        player.feed([InputEvent::PadChosen(family)]);
        player.tap(PadButton::North);
        assert!(player.sees(lasers) && player.sees(pause), "{family:?}");
        player.assert_text_is_clear();
    }
    let font = egui::FontId::proportional(12.0);
    assert!(player.egui.fonts_mut(|fonts| fonts.has_glyphs(&font, "×○□△−")));
}

#[test]
fn the_cannons_prompt_is_not_shift_which_brings_up_sticky_keys() {
    let mut player = Player::in_flight(1);
    assert!(player.sees("Enter") && !player.sees("Left Shift"));
    player.wait(0.5);
    assert_eq!(player.shots(), 0, "the Enter that left the menu must not fire");
    player.tap(KeyCode::Enter);
    player.wait(0.1);
    assert!(player.heard.contains(&Sound::Cannon));
}

#[test]
fn engines_fall_silent_while_another_window_has_the_focus_even_in_a_fight_that_goes_on() {
    let mut player = Player::watching_a_match();
    let loudest = |player: &mut Player| {
        let volumes = (0..120).map(|_| player.session.advance(FRAME, 1.0).unwrap().engines);
        volumes.map(|engines| engines.own.max(engines.others)).fold(0.0, f32::max)
    };
    assert!(loudest(&mut player) > 0.0);
    player.feed([InputEvent::Focus(false)]);
    let ticks = player.ticks();
    assert_eq!(loudest(&mut player), 0.0);
    assert!(player.ticks() > ticks);
}

#[test]
fn the_pointer_is_wanted_in_the_window_only_while_it_aims() {
    let mut player = Player::in_flight(1);
    player.point_at(Pos2::new(100.0, 100.0));
    assert!(!player.session.interface.aims_by_pointer());
    player.point_at(Pos2::new(900.0, 100.0));
    assert!(player.session.interface.aims_by_pointer());
    player.feed([InputEvent::GpuLost]);
    assert!(player.sees("PAUSED") && !player.session.interface.aims_by_pointer());
}

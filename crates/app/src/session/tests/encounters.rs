//! The radio, the cargo, the logbook and the lander, by pad alone.

use hullsong_ui::PadButton::*;

use super::*;

impl Player {
    pub(super) fn in_encounter(id: &str) -> Self {
        let mut player = Self::at_title();
        player.switch_to(Game::encounter(player.session.content.clone(), "1", id).unwrap());
        player.session.interface.show_flight(None, player.session.active.world());
        player.wait(0.5);
        player
    }

    /// Presses each button, and checks that the text of each screen on the way is clear.
    #[track_caller]
    fn press_through(&mut self, buttons: &[PadButton]) {
        for &button in buttons {
            self.tap(button);
            self.wait(0.5);
            self.assert_text_is_clear();
        }
    }
}

#[test]
fn a_people_is_hailed_and_traded_with_and_the_logbook_keeps_them() {
    let mut player = Player::in_encounter("friendly");
    assert!(player.reads("“A new face!") && player.sees("Radio"));
    player.press_through(&[South, South]);
    assert!(player.reads("TRADE WITH THE"));
    player.press_through(&[South, East, Up, Up, South, Down, Down]);
    let run = player.run();
    assert!(run.cargo().items().count() == 1 && run.player().pixels().count() < 400);
    player.press_through(&[South]);
    assert!(player.sees("CARGO"));
    player.press_through(&[South]);
    assert!(player.sees("Throw it out"));
    player.press_through(&[East, East, Down, South, South]);
    assert!(player.sees("PEOPLES") && player.reads("Welcome · ships at"));
    player.tap(South);
    player.type_text("kind");
    player.tap(KeyCode::Enter);
    player.frame(FRAME);
    assert!(player.sees("“kind”"));
}

#[test]
fn the_lander_is_sent_driven_and_brought_back() {
    let mut player = Player::in_encounter("debt");
    player.press_through(&[South, Down, South]);
    assert!(player.sees("Send the lander"));
    player.press_through(&[South]);
    player.feed([InputEvent::Tilted(Stick::Left, Vec2::X)]);
    player.wait(1.0);
    assert!(
        player.sees("Lift off")
            && player.run().planets().landing().unwrap().lander.position.x > 8.0
    );
    player.tap(South);
    player.wait(0.1);
    assert!(player.run().planets().landing().is_none());
}

#[test]
fn pressing_on_after_a_kind_word_threatens_nobody() {
    let mut player = Player::in_encounter("friendly");
    player.press_through(&[South, Down, South, South, South]);
    let run = player.run();
    assert!(run.peoples().relation(0).unwrap().standing > 0 && player.reads("TRADE WITH THE"));
}

#[test]
fn a_reply_is_shown_once() {
    let mut player = Player::in_encounter("friendly");
    player.press_through(&[South, Down, South]);
    assert_eq!(player.texts().iter().filter(|(text, _)| text.contains("tell the best")).count(), 1);
}

#[test]
fn a_threat_counts_down_and_its_way_out_goes_once_it_is_over() {
    let mut player = Player::in_encounter("merger");
    player.wait(10.0);
    assert!(player.reads("TWO CORES MERGING  ·  50\u{a0}s") && player.reads("Be well outside"));
    player.wait(52.0);
    assert!(player.reads("TWO CORES") && !player.reads("Be well outside"));
}

#[test]
fn a_choice_shows_its_stakes_and_a_locked_one_what_it_needs() {
    let mut player = Player::in_encounter("double");
    player.press_through(&[South]);
    assert!(player.reads("Lose your best item"));
    assert!(player.reads("A fight"));
    player.press_through(&[Right, Right, South]);
    assert!(player.mentions("Needs the motif “foes”") && player.sees("LOCKED"));
    assert!(player.reads("You cannot do that yet."));
}

//! Singing by each device and by voice, the songbook, and the research screen.

use hullsong_ship::{How, What};
use hullsong_sound::PitchTracker;

use super::*;

/// The pitches of a root note, and then of foes-weapons-hush.
const SONG: [f32; 4] = [150.0, 178.4, 300.0, 178.4];
const MICROPHONE_ON: &str = "format = 1\nhints = false\nmicrophone = true";

impl Player {
    #[track_caller]
    fn assert_microphone_is_open(&mut self, is_open: bool) {
        self.wait(0.1);
        assert_eq!(self.session.wants_microphone(), is_open);
        assert_eq!(self.sees("MICROPHONE ON"), is_open);
    }

    fn last_song(&self) -> Option<String> {
        self.session.view().player()?.voice().last_song().map(|song| song.to_string())
    }

    /// Hums each pitch for a third of a second, with a gap after it.
    fn hum(&mut self, pitches_hz: &[f32]) {
        let mut ear = PitchTracker::new(16_000).expect("it is a usual rate");
        let note = |&hz: &f32| {
            (0..8000).map(move |sample| {
                f32::from(sample < 5300) * 0.2 * (sample as f32 * hz / 16_000.0).fract()
            })
        };
        for hum in pitches_hz.iter().flat_map(note).filter_map(|sample| ear.push(sample)) {
            self.feed([InputEvent::Heard(hum)]);
            self.frame(Duration::from_millis(2));
        }
    }

    fn open_the_voice_page(&mut self) {
        self.tap(KeyCode::Escape);
        ["Options", "Sound", "Sing by voice"].into_iter().for_each(|label| self.click(label));
    }
}

#[test]
fn keys_the_d_pad_and_the_bumper_with_face_buttons_all_sing_and_repeat() {
    use {KeyCode::*, PadButton::*};
    let devices: [(Option<PadButton>, [Control; 3], Control); 3] = [
        (None, [Digit1, Digit3, Digit4].map(Control::Key), KeyQ.into()),
        (None, [Down, Up, Right].map(Control::Pad), LeftBumper.into()),
        (Some(LeftBumper), [South, North, East].map(Control::Pad), LeftBumper.into()),
    ];
    for (held, notes, again) in devices {
        let mut player = Player::in_flight(1);
        player.feed(held.map(|button| InputEvent::Pressed(button.into())));
        player.wait(1.0);
        assert_eq!(player.ticks() < 30, held.is_some(), "the bumper slows time");
        for note in notes {
            player.tap(note);
            player.wait(0.1);
            player.assert_text_is_clear();
        }
        player.feed(held.map(|button| InputEvent::Released(button.into())));
        assert_eq!(player.last_song().as_deref(), Some("me-hull-mend"));
        assert!(
            player.session.view().player().unwrap().ship().has_song_effect(What::Hull, How::Mend)
        );
        player.tap(again);
        player.wait(0.1);
        assert!(
            player.sees("The last song has not died away.") && player.heard.contains(&Sound::Song)
        );
    }
}

#[test]
fn humming_casts_only_once_the_microphone_is_on() {
    let mut player = Player::in_flight(1);
    player.hum(&SONG);
    player.wait(0.5);
    assert!(!player.session.wants_microphone() && player.last_song().is_none());
    player.open_the_voice_page();
    assert!(!player.session.wants_microphone() && player.sees("The microphone is off."));
    player.tap(KeyCode::Enter);
    player.hum(&SONG[..1]);
    assert!(player.reads("The root is 150 Hz"));
    player.assert_text_is_clear();
    (0..4).for_each(|_| player.tap(KeyCode::Escape));
    player.hum(&SONG);
    player.wait(0.6);
    assert_eq!(player.last_song().as_deref(), Some("foes-weapons-hush"));
}

#[test]
fn the_microphone_is_open_only_in_flight_or_at_the_meter_and_the_screen_shows_it() {
    let mut player = Player::with_settings(MICROPHONE_ON);
    player.assert_microphone_is_open(false);
    player.session.begin_run(RunSetup::new("1", Difficulty::Normal));
    player.assert_microphone_is_open(true);
    player.assert_text_is_clear();
    for screen in [KeyCode::Escape, KeyCode::KeyN, KeyCode::KeyM] {
        player.tap(screen);
        player.assert_microphone_is_open(false);
        player.tap(KeyCode::Escape);
        player.assert_microphone_is_open(true);
    }
    player.feed([InputEvent::Focus(false)]);
    player.assert_microphone_is_open(false);
    player.feed([InputEvent::Focus(true)]);
    player.assert_microphone_is_open(false);
    player.tap(KeyCode::Escape);
    player.open_the_voice_page();
    for has_focus in [true, false, true] {
        player.feed([InputEvent::Focus(has_focus)]);
        player.assert_microphone_is_open(has_focus);
    }
    player.tap(KeyCode::Escape);
    player.assert_microphone_is_open(false);
    (0..3).for_each(|_| player.tap(KeyCode::Escape));
    player.assert_microphone_is_open(true);
    player.tap(KeyCode::Tab);
    player.assert_microphone_is_open(false);
}

#[test]
fn a_lost_microphone_is_told_once_stays_turned_on_and_sings_when_it_is_back() {
    let mut player = Player::in_flight(1);
    player.open_the_voice_page();
    player.tap(KeyCode::Enter);
    (0..4).for_each(|_| player.tap(KeyCode::Escape));
    player.heard.clear();
    for _ in 0..3 {
        player.feed([InputEvent::MicrophoneLost]);
        player.wait(0.1);
    }
    assert!(player.reads("No microphone answers") && player.sees("NO MICROPHONE"));
    assert_eq!(player.heard.iter().filter(|&&sound| sound == Sound::Refuse).count(), 1);
    assert!(player.session.wants_microphone());
    player.wait_for_the_disk();
    assert!(Player::living_in(player.home.clone()).session.options().microphone());
    player.hum(&SONG);
    player.wait(0.6);
    assert_eq!(player.last_song().as_deref(), Some("foes-weapons-hush"));
    player.assert_microphone_is_open(true);
}

#[test]
fn the_songbook_hints_at_what_is_locked_and_tells_what_a_song_does() {
    let mut player = Player::on_a_run();
    player.tap(KeyCode::KeyN);
    player.assert_text_is_clear();
    assert!(
        player.sees("Mine ten hulks.")
            && player.reads("On your ship and its drones: guns fire by themselves")
    );
    player.taps(&[PadButton::Down, PadButton::Left, PadButton::Down].map(Control::Pad));
    assert!(player.sees("2  1  2     foes-weapons-hush"));
}

#[test]
fn keys_a_pad_and_the_mouse_each_spread_research_and_a_fork_shows_its_cost() {
    use {KeyCode::*, PadButton::*};
    let spread = |player: &Player| Vec::from_iter(player.run().research().report().allocation());
    let devices = [
        [Escape, ArrowDown, Enter, KeyE, ArrowRight].map(Control::Key),
        [Start, Down, South, RightBumper, Right].map(Control::Pad),
    ];
    for [pause, down, choose, more, right] in devices {
        let mut player = Player::with_settings("format = 1\nhints = false");
        player.session.begin_run(RunSetup::new("1", Difficulty::Normal));
        player.taps(&[pause, down, choose, choose, down, more]);
        assert_eq!(spread(&player), [("dense-cells".into(), 3), ("lean-burn".into(), 1)]);
        player.click("Rifling");
        assert_eq!(spread(&player), [("rifling".into(), 4)]);
        player.taps(&[right, right]);
        assert!(player.sees("LEARNING THIS LOCKS OUT") && player.reads("And 1 more"));
        player.assert_text_is_clear();
        player.taps(&[choose]);
        assert!(player.sees("That cannot be researched now.") && spread(&player).len() == 1);
    }
}

#[test]
fn the_wheel_moves_research_points_and_a_small_screen_scrolls_to_the_selection() {
    let mut player = Player::on_a_run();
    player.tap(KeyCode::KeyG);
    let rifling = player.find("Rifling").center();
    player.point_at(Pos2::ZERO);
    player.point_at(rifling);
    player.turn_wheel(1.0);
    assert_eq!(
        Vec::from_iter(player.run().research().report().allocation()),
        [("rifling".into(), 1)]
    );

    player.screen_size /= 2.0;
    assert!(!player.sees("SONG"));
    player.taps(&[KeyCode::ArrowDown.into(); 12]);
    assert!(player.sees("SONG") && !player.sees("ENERGY"), "{:?}", player.texts());
}

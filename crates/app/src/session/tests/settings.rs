//! Options and rebinding: what they do, and that they last.

use std::fs;

use super::*;

impl Player {
    pub(super) fn with_settings(text: impl AsRef<[u8]>) -> Self {
        let home = TempDir::new().unwrap();
        fs::write(home.path().join("settings.toml"), text).unwrap();
        Self::living_in(Arc::new(home))
    }

    fn start_a_skirmish(&mut self) {
        ["Skirmish", "Fight"].into_iter().for_each(|it| self.click(it));
        self.session
            .put_on(Game::skirmish(self.session.content.clone(), 1, Seed::from_text("1")).unwrap());
    }

    fn flying_with(line: &str) -> Self {
        let mut player = Self::with_settings(format!("format = 1\n{line}"));
        player.start_a_skirmish();
        player
    }

    fn shots_from(&mut self, control: impl Into<Control>) -> u64 {
        let before = self.shots();
        self.tap(control);
        self.wait(0.5);
        self.shots() - before
    }
}

#[test]
fn every_option_is_changed_in_the_menus_and_is_there_at_the_next_launch() {
    let mut player = Player::at_title();
    let mut before = player.session.options().clone();
    player.pick("Options", PAD);
    for (page, rows) in [("Play", 7), ("Picture", 8), ("Sound", 3)] {
        player.pick(page, PAD);
        for _ in 0..rows {
            player.taps(&[PadButton::Left, PadButton::Down].map(Control::Pad));
            assert_ne!(*player.session.options(), before);
            before = player.session.options().clone();
        }
        player.tap(PadButton::East);
    }
    assert_eq!(*Player::living_in(player.home).session.options(), before);
}

#[test]
fn an_action_takes_a_new_key_and_a_new_button_and_prompts_follow() {
    let mut player = Player::at_title();
    ["Controls", "Flight", "Lasers"].into_iter().for_each(|it| player.pick(it, KEYS));
    player.tap(KeyCode::KeyR);
    assert!(player.sees("“Next target” had R, and now has Space."));
    player.taps(&[KeyCode::Enter.into(), PadButton::LeftBumper.into()]);

    player = Player::living_in(player.home);
    player.start_a_skirmish();
    assert_eq!(
        [KeyCode::Space.into(), Control::Pad(PadButton::RightTrigger)]
            .map(|it| player.shots_from(it)),
        [0, 0]
    );
    player.tap(KeyCode::ArrowLeft);
    assert!(player.shots_from(KeyCode::KeyR) > 0 && player.sees("R") && !player.sees("Space"));
    assert!(
        player.shots_from(PadButton::LeftBumper) > 0 && player.shots_from(MouseButton::Left) > 0
    );
    player.hold(PadButton::RightTrigger);
    player.tap(PadButton::West);
    player.wait(0.2);
    assert_eq!(
        player.session.view().player().unwrap().voice().phrase().len(),
        1,
        "the chords moved too"
    );

    player.tap(KeyCode::Escape);
    ["Controls", "Reset all controls"].into_iter().for_each(|it| player.pick(it, KEYS));
    assert_eq!(*player.session.options(), Options::default());
}

#[test]
fn a_rebinding_is_given_up_by_waiting_or_by_escape_and_takes_a_shortcut() {
    let mut player = Player::at_title();
    ["Controls", "Workshop", "Mirror"].into_iter().for_each(|it| player.pick(it, PAD));
    player.wait(5.1);
    player.taps(&[KeyCode::Enter, KeyCode::Escape].map(Control::Key));
    assert!(player.sees("Mirror") && *player.session.options() == Options::default());
    player.tap(KeyCode::Enter);
    player.hold(KeyCode::ControlLeft);
    player.tap(KeyCode::KeyM);
    assert!(player.sees("Ctrl M"));
}

#[test]
fn the_game_speed_dead_zone_sticks_and_aim_assist_change_the_flight() {
    let mut player = Player::flying_with("game_speed = 50");
    player.wait(2.0);
    assert!(player.ticks().abs_diff(60) <= 1);

    for (line, stick, moves) in [
        ("", Stick::Left, true),
        ("left_dead_zone = 50", Stick::Left, false),
        ("swap_sticks = true", Stick::Right, true),
        ("swap_sticks = true", Stick::Left, false),
    ] {
        player = Player::flying_with(line);
        player.feed([Signal::Tilted(stick, 0.45 * Vec2::Y)]);
        player.wait(1.0);
        assert_eq!(player.motion().velocity.length() > 1.0, moves, "{line}");
    }

    for (line, tracks) in [("", true), ("aim_assist = false", false)] {
        player = Player::flying_with(line);
        player.wait(6.0);
        let foe = player
            .session
            .view()
            .in_sight()
            .find(|it| it.is_fighter() && it.motion() != &player.motion());
        let way = (foe.unwrap().motion().position - player.motion().position).normalize();
        player.feed([Signal::Tilted(Stick::Right, Vec2::from_angle(0.1).rotate(way))]);
        player.frame(FRAME);
        let aim = player.session.view().player().unwrap().controls().aim;
        assert_eq!(aim != hullsong_ship::Controls::default().aim, tracks, "{line}");
    }
}

#[test]
fn a_damaged_settings_file_is_kept_aside_and_named_and_the_game_starts() {
    let files: [(&[u8], &str); 6] = [
        (b"", "settings.toml:1: “format” is missing"),
        (b"format = 1\nvolume = 5\xff", "settings.toml:2: this is not UTF-8"),
        (
            b"format = 1\ntext_scale = 900",
            "settings.toml:2: “text_scale”: it must be a whole number from 75 to 125",
        ),
        (b"format = 1\n\nvolum = 50", "settings.toml:3: unknown key “volum”"),
        (b"format = 2", "format 2 is newer"),
        (b"format = 1\n[controls]\nchoose = []", "“Choose” needs a key"),
    ];
    for (file, cause) in files {
        let mut player = Player::with_settings(file);
        let aside = player.home.path().join("bin/settings.toml");
        let texts = player.look(Vec::new()).0;
        assert!(
            texts.iter().any(|(it, _)| it.contains(cause) && it.contains(aside.to_str().unwrap())),
            "{texts:?}"
        );
        assert_eq!(fs::read(aside).unwrap(), file);
        player.assert_text_is_clear();
        player.tap(KeyCode::Enter);
        assert!(player.sees("New run") && *player.session.options() == Options::default());
    }
}

#[test]
fn the_frozen_settings_of_format_1_open_whole_however_they_were_saved() {
    let frozen = include_str!("settings-1.toml");
    for text in [
        frozen.into(),
        format!("\u{feff}{}", frozen.replace('\n', "\r\n").replace("= 70", "= 70.0")),
    ] {
        let mut player = Player::with_settings(text);
        let written = player.session.options().to_file().unwrap();
        assert_eq!(frozen.lines().find(|line| !written.lines().any(|it| it == *line)), None);
        assert!(
            player.session.options().look().text_scale == 1.1
                && player.session.options().volumes().master == 0.7
        );
        player.start_a_skirmish();
        assert!(player.shots_from(MouseButton::Middle) > 0);
    }
}

#[test]
fn the_settings_that_the_first_release_wrote_keep_their_volume_and_their_rebinding() {
    let released = include_str!("../../../../../tests/frozen/format-1/settings.toml");
    let mut player = Player::with_settings(released);
    assert_eq!(player.session.options().volumes().master, 0.7);
    player.start_a_skirmish();
    player.hold(KeyCode::KeyU);
    player.wait(1.0);
    assert!(player.motion().velocity.length() > 1.0);
}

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
        ["Arena", "Skirmish", "Fight"].into_iter().for_each(|label| self.click(label));
        self.switch_to(
            Game::skirmish(self.session.content.clone(), 1, Seed::from_text("1")).unwrap(),
        );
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
    assert_eq!(*player.relaunch_after_a_kill().session.options(), before);
}

#[test]
fn an_action_takes_a_new_key_and_a_new_button_and_prompts_follow() {
    let mut player = Player::at_title();
    ["Controls", "Flight", "Lasers"].into_iter().for_each(|label| player.pick(label, KEYS));
    player.tap(KeyCode::KeyR);
    assert!(player.sees("“Next target” had R, and now has Space."));
    player.taps(&[KeyCode::Enter.into(), PadButton::LeftBumper.into()]);

    player = player.relaunch_after_a_kill();
    player.start_a_skirmish();
    assert_eq!(
        [KeyCode::Space.into(), Control::Pad(PadButton::RightTrigger)]
            .map(|control| player.shots_from(control)),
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
    ["Controls", "Reset all controls"].into_iter().for_each(|label| player.pick(label, KEYS));
    assert_eq!(*player.session.options(), Options::default());
}

#[test]
fn a_rebinding_is_given_up_by_waiting_or_by_escape_and_takes_a_shortcut() {
    let mut player = Player::at_title();
    ["Controls", "Workshop", "Mirror"].into_iter().for_each(|label| player.pick(label, PAD));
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
        player.feed([InputEvent::Tilted(stick, 0.45 * Vec2::Y)]);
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
            .find(|ship| ship.is_piloted() && ship.motion() != &player.motion());
        let direction = (foe.unwrap().motion().position - player.motion().position).normalize();
        player.feed([InputEvent::Tilted(Stick::Right, Vec2::from_angle(0.1).rotate(direction))]);
        player.frame(FRAME);
        let aim = player.session.view().player().unwrap().controls().aim;
        assert_eq!(aim != hullsong_ship::Controls::default().aim, tracks, "{line}");
    }
}

#[test]
fn one_bad_setting_is_named_and_costs_only_itself() {
    let frozen = include_str!("settings-1.toml");
    let without = |key: &str| {
        let lines = frozen.lines().filter(|line| !line.starts_with(&format!("{key} =")));
        Player::with_settings(Vec::from_iter(lines).join("\n")).session.options().clone()
    };
    let cases: [(&str, &[u8], &str); 10] = [
        ("text_scale", b"900", ":9: “text_scale”: it must be a whole number from 75 to"),
        ("volume", b"5\xff", ":2: "),
        ("volume", b"nan", ":2: “volume”: nan is not a finite number"),
        ("volume", b"", ":2: "),
        ("quality", b"low", ":8: “quality”"),
        ("palette", b"\"red-green", ":10: "),
        ("learnt", b"[\"fly\", \"mine\"", ":22: "),
        ("shake", b"\"no\"", ":11: “shake”"),
        ("forward", b"[{ key = 'U' }]", ":25: "),
        ("cargo", b"[{ pad = 'Start' }]", "“Pause” needs a key"),
    ];
    for (key, value, cause) in cases {
        let line_of = |line: &str| match line.starts_with(&format!("{key} =")) {
            true => [format!("{key} = ").as_bytes(), value, b"\n"].concat(),
            false => format!("{line}\n").into_bytes(),
        };
        let file = Vec::from_iter(frozen.lines().flat_map(line_of));
        let mut player = Player::with_settings(&file);
        let texts = player.texts();
        assert!(texts.iter().any(|(text, _)| text.contains(cause)), "{key}: {texts:?}");
        assert_eq!(*player.session.options(), without(key), "{key}");
        player.assert_text_is_clear();

        player = player.relaunch();
        assert!(player.sees("New run"), "{key} is named only once");
        assert_eq!(*player.session.options(), without(key), "{key}");
        assert_eq!(fs::read(player.home.path().join("bin/settings.toml")).unwrap(), file);
    }
}

#[test]
fn unknown_and_repeated_keys_are_named_and_a_missing_format_is_no_fault() {
    let mut player =
        Player::with_settings("volum = 50\nmusic = 20\nmusic = 30\nshaek = true\nvolume = 70");
    let volumes = player.session.options().volumes();
    assert_eq!((volumes.music, volumes.master), (0.2, 0.7));
    let texts = player.texts();
    assert!(
        texts.iter().any(|(text, _)| text.contains("settings.toml:3: “music”: duplicate key")),
        "{texts:?}"
    );
    player.assert_text_is_clear();
}

#[test]
fn settings_of_a_newer_format_are_kept_in_the_bin_and_the_game_starts() {
    let mut player = Player::with_settings("format = 2");
    let aside = player.home.path().join("bin/settings.toml");
    let names_both =
        |text: &str| text.contains("format 2 is newer") && text.contains(aside.to_str().unwrap());
    assert!(player.texts().iter().any(|(text, _)| names_both(text)));
    assert_eq!(fs::read(&aside).unwrap(), b"format = 2");
    player.tap(KeyCode::Enter);
    assert!(player.sees("New run") && *player.session.options() == Options::default());
}

#[test]
fn two_copies_of_the_game_keep_each_others_changes_and_the_players_comments() {
    let mut first = Player::with_settings("# Mine\nformat = 1\nvolume = 70 # quiet\n");
    let mut second = Player::living_in(first.home.clone());
    ["Options", "Sound", "Volume"].into_iter().for_each(|row| first.pick(row, KEYS));
    first.wait_for_the_disk();
    ["Controls", "Flight", "Lasers"].into_iter().for_each(|row| second.pick(row, KEYS));
    second.tap(KeyCode::KeyU);

    let mut third = second.relaunch();
    let file = fs::read_to_string(third.home.path().join("settings.toml")).unwrap();
    assert!(file.starts_with("# Mine\nformat = 1\nvolume = 80 # quiet\n"), "{file}");
    third.start_a_skirmish();
    assert!(third.shots_from(KeyCode::KeyU) > 0);
}

#[test]
#[cfg(unix)]
fn linked_settings_are_written_through_the_link_and_keep_their_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let home = TempDir::new().unwrap();
    let (link, target) = (home.path().join("settings.toml"), home.path().join("dotfiles/hullsong"));
    fs::create_dir(home.path().join("dotfiles")).unwrap();
    fs::write(&target, "format = 1\nvolume = 70\n").unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("dotfiles/hullsong", &link).unwrap();
    let mut player = Player::living_in(Arc::new(home));
    ["Options", "Sound", "Volume"].into_iter().for_each(|row| player.pick(row, KEYS));
    player.wait_for_the_disk();
    assert!(link.is_symlink() && fs::read_to_string(&target).unwrap().contains("volume = 80"));
    assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);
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
        assert_eq!(frozen.lines().find(|line| !written.lines().any(|kept| kept == *line)), None);
        assert!(
            player.session.options().display().text_scale == 1.1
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

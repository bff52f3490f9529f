//! Matches with the keyboard and three pads, their reports and files, and breeding.

use std::fs;

use PadButton::{Down, East, Left, North, Right, RightTrigger, South, Start, Up, West};
use hullsong_game::{ArenaMatch, MatchPhase, Playback, PlayerId, Verification};
use hullsong_pilot::Motion;

use super::*;

const PADS: [usize; 3] = [0, 1, 2];

impl Player {
    pub(super) fn in_the_lobby() -> Self {
        let mut player = Self::at_title();
        ["Arena", "Match", "Join and fight"].into_iter().for_each(|label| player.pick(label, KEYS));
        player
    }

    /// Reports a pad's `event` as the window does: as its own, and then as one of the pad in use.
    fn on_pad(&mut self, pad: usize, event: PadEvent) {
        let merged = match event {
            PadEvent::Pressed(button, _) => InputEvent::Pressed(button.into()),
            PadEvent::Released(button) => InputEvent::Released(button.into()),
            PadEvent::Tilted(stick, tilt) => InputEvent::Tilted(stick, tilt),
            PadEvent::Lost => InputEvent::PadLost,
        };
        self.feed([InputEvent::OnPad(PadId(pad), event), merged]);
    }

    pub(super) fn tap_on(&mut self, pad: usize, button: PadButton) {
        self.on_pad(pad, PadEvent::Pressed(button, PadFamily::Xbox));
        self.on_pad(pad, PadEvent::Released(button));
        self.wait(0.1);
    }

    /// The keyboard becomes player 1, and the pads players 2 to 4.
    pub(super) fn join_with_four(&mut self) {
        self.tap(KeyCode::Enter);
        PADS.into_iter().for_each(|pad| self.tap_on(pad, South));
    }

    pub(super) fn get_everyone_ready(&mut self) {
        self.join_with_four();
        self.wait(1.2);
    }

    fn in_a_match_of_four() -> Self {
        let mut player = Self::in_the_lobby();
        player.join_with_four();
        player.get_everyone_ready();
        player.wait(3.1);
        player
    }

    fn arena_match(&self) -> &ArenaMatch {
        self.session.view().arena_match().expect("it is a match")
    }

    fn motion_of(&self, player: u8) -> Option<Motion> {
        let ship = self.arena_match().ship_of(PlayerId(player))?;
        self.session.view().arena().vessel(ship).map(|vessel| *vessel.motion())
    }

    /// Each pad flies at the nearest ship of another team, and fires.
    pub(super) fn brawl_for(&mut self, seconds: f32) {
        for _ in 0..(seconds * 10.0) as u32 {
            for pad in PADS {
                let Some(own) = self.motion_of(pad as u8 + 1) else { continue };
                let view = self.session.view();
                let team = self.arena_match().contenders()[pad + 1].team;
                let foes = view
                    .arena()
                    .vessels()
                    .iter()
                    .filter(|ship| ship.has_core() && ship.team() != team);
                let offsets = foes.map(|foe| foe.motion().position - own.position);
                let offset =
                    offsets.min_by_key(|offset| offset.length() as u32).unwrap_or_default();
                let push = offset.normalize_or_zero() * f32::from(offset.length() > 35.0);
                self.on_pad(pad, PadEvent::Tilted(Stick::Left, push));
                self.on_pad(pad, PadEvent::Tilted(Stick::Right, offset.normalize_or_zero()));
                for trigger in [RightTrigger, PadButton::LeftTrigger] {
                    self.on_pad(pad, PadEvent::Pressed(trigger, PadFamily::Xbox));
                }
            }
            self.wait(0.1);
        }
    }

    pub(super) fn brawl_to_the_end(&mut self) {
        while !matches!(self.arena_match().phase(), MatchPhase::Decided(_)) {
            self.brawl_for(0.5);
        }
        self.wait(4.5);
        assert_eq!(self.session.interface.screen_name(), "Fight report");
    }

    fn only_file_in(&self, folder: &str, extension: &str) -> std::path::PathBuf {
        let paths = fs::read_dir(self.home.path().join(folder)).expect("it was made").flatten();
        let mut paths = paths
            .map(|entry| entry.path())
            .filter(|path| path.extension() == Some(extension.as_ref()));
        paths.next().expect("there is such a file")
    }
}

#[test]
fn four_people_join_and_each_picks_a_ship_and_a_team_of_their_own() {
    let mut player = Player::in_the_lobby();
    player.join_with_four();
    player.tap_on(7, South);
    assert!(player.sees("Four people have joined already."));
    player.tap(KeyCode::ArrowRight);
    [(0, Right), (0, Right), (0, Up), (2, Down), (2, Down), (2, Down)]
        .into_iter()
        .for_each(|(pad, button)| player.tap_on(pad, button));
    player.tap_on(1, East);
    assert!(player.sees("PLAYER 3") && player.sees("PLAYER 4, PAD"));
    player.tap_on(1, South);
    player.get_everyone_ready();
    let picks = player.arena_match().contenders().iter().map(|one| (one.design.name(), one.team.0));
    assert_eq!(
        Vec::from_iter(picks),
        [("Lantern", 0), ("Swift", 0), ("Kestrel", 1), ("Kestrel", 2)]
    );
}

#[test]
fn a_pad_that_is_reported_twice_joins_once_and_one_team_cannot_start() {
    let mut player = Player::in_the_lobby();
    for _ in 0..2 {
        [0, 1]
            .into_iter()
            .for_each(|pad| player.on_pad(pad, PadEvent::Pressed(South, PadFamily::Xbox)));
        player.wait(2.0);
    }
    assert!(
        player.sees("READY") && player.sees("PLAYER 2") && player.reads("A match needs two teams.")
    );
}

#[test]
fn each_controller_flies_fires_and_sings_for_its_own_ship_only() {
    let mut player = Player::in_a_match_of_four();
    let before = [0, 1, 2, 3].map(|id| player.motion_of(id).unwrap().position);
    player.on_pad(0, PadEvent::Tilted(Stick::Left, Vec2::X));
    player.hold(KeyCode::KeyW);
    player.on_pad(1, PadEvent::Pressed(RightTrigger, PadFamily::Xbox));
    [Down, Down, Down].into_iter().for_each(|note| player.tap_on(2, note));
    player.wait(0.4);
    let moved = [0, 1, 2, 3]
        .map(|id| player.motion_of(id).unwrap().position.distance(before[usize::from(id)]) > 2.0);
    assert_eq!(moved, [true, true, false, false]);
    let arena = player.session.view().arena();
    let ships = Vec::from_iter(player.arena_match().contenders().iter().map(|one| one.ship));
    let has_sung =
        ships.iter().map(|&ship| arena.vessel(ship).unwrap().voice().last_song().is_some());
    assert_eq!(Vec::from_iter(has_sung), [false, false, false, true]);
    let has_fired = ships[..3].iter().map(|&ship| arena.stats(ship).unwrap().shots() > 0);
    assert_eq!(Vec::from_iter(has_fired), [false, false, true]);
}

#[test]
fn people_who_fly_apart_stay_on_the_screen_with_their_numbers_and_their_stores() {
    let mut player = Player::in_a_match_of_four();
    player.hold(KeyCode::KeyS);
    for (pad, way) in PADS.into_iter().zip([Vec2::NEG_Y, Vec2::X, Vec2::ONE]) {
        player.on_pad(pad, PadEvent::Tilted(Stick::Left, way));
    }
    for _ in 0..40 {
        player.wait(0.25);
        let camera = player.session.scene().camera;
        let texts = player.texts();
        for id in 0..4 {
            let at = camera.to_screen(player.motion_of(id).unwrap().position, player.screen_size);
            assert!(
                at.cmpgt(Vec2::ZERO).all() && at.cmplt(player.screen_size).all(),
                "{id} at {at}"
            );
            let is_tag = |(text, rect): &(String, Rect)| {
                *text == (id + 1).to_string()
                    && rect.center().distance(Pos2::new(at.x, at.y)) < 110.0
            };
            assert!(texts.iter().any(is_tag), "{id} at {at}: {texts:?}");
        }
        assert_eq!(texts.iter().filter(|(text, _)| text == "FUEL").count(), 4);
    }
    assert!(player.session.scene().camera.height_m < 40.0 * player.session.view().arena().ps());
}

#[test]
fn the_match_waits_for_a_pad_that_is_unplugged_and_any_free_pad_takes_its_seat() {
    let mut player = Player::in_a_match_of_four();
    for (lost, back) in [(1, 1), (1, 9)] {
        player.on_pad(lost, PadEvent::Lost);
        player.wait(0.1);
        let ticks = player.ticks();
        player.tap_on(0, South);
        player.tap(KeyCode::Enter);
        assert!(player.sees("THE PAD OF PLAYER 3 IS UNPLUGGED") && player.ticks() == ticks);
        player.tap_on(back, South);
        let before = player.motion_of(2).unwrap().velocity;
        player.on_pad(back, PadEvent::Tilted(Stick::Left, Vec2::Y));
        player.wait(0.8);
        let after = player.motion_of(2).unwrap().velocity;
        assert!(after.y > before.y + 2.0, "pad {back}: from {before} to {after}");
        player.on_pad(back, PadEvent::Tilted(Stick::Left, Vec2::ZERO));
        player.wait(2.0);
    }
    player.tap_on(2, Start);
    assert!(player.sees("PAUSED"));
    player.tap_on(2, Start);
    assert_eq!(player.session.interface.screen_name(), "Match");
}

#[test]
fn a_match_ends_in_a_report_replays_exactly_and_leads_to_a_rematch() {
    let mut player = Player::in_a_match_of_four();
    player.brawl_to_the_end();
    let MatchPhase::Decided(Some(winner)) = player.arena_match().phase() else { panic!("a draw") };
    let team = ["Blue", "Orange", "Green", "Pink"][winner.0 as usize];
    assert!(
        player.sees(&format!("{} WINS", team.to_uppercase()))
            && player.mentions(&format!("{team} 1"))
    );
    assert!(
        player.reads("Player 1: Kestrel") && player.sees("LOST FIRST") && player.reads("after ")
    );
    player.tap_on(0, Left);
    assert!(player.reads("Player 4: Kestrel") && player.sees("Laser"));
    let hash = player.game().state_hash();

    player.tap_on(0, West);
    let file = fs::read(player.only_file_in("replays", "rec")).unwrap();
    let mut playback = Playback::open(player.session.content.clone(), &file).unwrap();
    while !playback.is_over() {
        playback.step();
    }
    assert_eq!(
        (playback.verification(), playback.game().state_hash()),
        (Verification::Verified, hash)
    );

    player.tap_on(0, North);
    player.wait(1.0);
    assert!(player.session.interface.stage() == Stage::Watch && player.ticks() < 100);
    player.tap_on(0, East);
    assert!(player.sees("LOST FIRST") && player.game().state_hash() == hash);

    player.tap_on(0, South);
    assert!(
        player.arena_match().phase() == MatchPhase::Countdown
            && player.mentions(&format!("{team} 1"))
    );
    assert!((0..4).all(|id| player.motion_of(id).is_some()));
    player.tap(KeyCode::Escape);
    player.pick("Change ships", KEYS);
    player.wait(2.0);
    assert!(player.sees("PLAYER 4, PAD") && !player.sees("READY"));
}

#[test]
fn together_against_waves_four_beat_a_wave_and_the_match_ends_when_all_are_lost() {
    let mut player = Player::at_title();
    let labels = ["Arena", "Match", "Goal", "Join and fight"];
    labels.into_iter().for_each(|label| player.pick(label, KEYS));
    player.join_with_four();
    player.get_everyone_ready();
    let is_alive = |player: &Player| [0, 1, 2, 3].map(|id| player.motion_of(id).is_some());
    while player.arena_match().waves_cleared() == Some(0) {
        player.brawl_for(0.5);
    }
    assert!(player.sees("WAVE CLEARED") && player.reads("Every ship is rebuilt. Wave 2 comes in"));

    player.feed([InputEvent::Focus(false), InputEvent::Focus(true)]);
    player.tap(KeyCode::Escape);
    while !player.arena_match().is_over() {
        player.wait(1.0);
    }
    player.wait(0.1);
    assert!(player.mentions("BEATEN") && is_alive(&player) == [false; 4]);
}

#[test]
fn a_set_up_of_pilots_in_a_star_system_is_watched_and_saves_as_a_scenario_that_opens() {
    let mut player = Player::at_title();
    ["Arena", "Match", "Budget class", "Place"]
        .into_iter()
        .for_each(|label| player.pick(label, PAD));
    for _ in 0..3 {
        player.pick("Add a pilot", PAD);
        player.taps(&[Right.into(), East.into()]);
    }
    player.pick("Save as a scenario", PAD);
    player.tap(Start);
    player.wait(0.1);
    let path = player.only_file_in("scenarios", "toml");
    let read = |path: &Path| hullsong_runtime::files::read_source(path);
    let open = &mut |ship: &str| read(&path.with_file_name("").join(ship));
    let scenario = player.session.content.read_scenario(&read(&path).unwrap(), open).unwrap();
    let teams = scenario.ships.iter().map(|ship| ship.team.0);
    assert_eq!(Vec::from_iter(teams), [1, 0, 2]);
    assert!(
        scenario.ships.iter().all(|ship| (1_501..=2_500).contains(&ship.layout.value().count()))
    );

    player.pick("Watch the pilots", PAD);
    assert_eq!(player.session.view().live_system().map(|system| system.square()), scenario.system);
    assert!(scenario.system.is_some());
    player.wait(30.0);
    assert!(player.session.view().arena().all_stats().all(|(_, stats)| stats.shots() > 0));
}

#[test]
fn a_scenario_keeps_the_ships_of_people_who_have_left_the_lobby() {
    let mut player = Player::in_a_match_of_four();
    player.brawl_to_the_end();
    player.tap(MouseButton::Right);
    player.only_file_in("replays", "rec");
    player.tap(KeyCode::Escape);
    PADS.into_iter().for_each(|pad| player.tap_on(pad, East));
    player.taps(&[KeyCode::Escape.into(); 2]);
    player.pick("Save as a scenario", KEYS);
    player.tap(Start);
    player.wait(0.1);
    let text = fs::read_to_string(player.only_file_in("scenarios", "toml")).unwrap();
    assert_eq!(text.matches("[[ships]]").count(), 4);
}

#[test]
fn a_skirmish_that_is_lost_has_a_report_and_a_replay() {
    let mut player = Player::at_title();
    ["Arena", "Skirmish", "Fight"].into_iter().for_each(|label| player.pick(label, KEYS));
    player.wait_for_defeat();
    player.pick("Fight report", KEYS);
    assert!(player.mentions("You were destroyed 1 time") && player.reads("after "));
    player.tap(KeyCode::Tab);
    assert!(player.session.view().player().is_some());
    player.taps(&[KeyCode::Escape.into(); 2]);
    assert!(player.sees("Another go") && player.session.view().player().is_none());
}

#[test]
fn a_saved_replay_is_watched_from_the_menu_after_a_relaunch_and_a_damaged_one_is_named() {
    let mut player = Player::at_title();
    ["Arena", "Skirmish", "Fight"].into_iter().for_each(|label| player.pick(label, KEYS));
    player.wait_for_defeat();
    player.pick("Fight report", KEYS);
    player.tap(KeyCode::Delete);
    let path = player.only_file_in("replays", "rec");
    fs::write(path.with_file_name("torn.rec"), &fs::read(&path).unwrap()[..200]).unwrap();

    let mut player = player.relaunch();
    ["Arena", "Replays", "torn"].into_iter().for_each(|label| player.pick(label, PAD));
    assert!(player.mentions("torn.rec") && player.session.interface.screen_name() == "Replays");
    player.pick(path.file_stem().unwrap().to_str().unwrap(), PAD);
    player.wait(1.0);
    assert!(
        player.session.interface.stage() == Stage::Watch
            && player.session.view().skirmish().is_some()
    );
    player.tap(East);
    assert_eq!(player.session.interface.screen_name(), "Title menu");
}

#[test]
fn breeding_shows_a_generation_whose_champion_can_be_saved() {
    let mut player = Player::at_title();
    ["Arena", "Breeding", "Begin"].into_iter().for_each(|label| player.pick(label, PAD));
    assert!(player.sees("Generation 1 of 6 is fighting…"));
    while !player.sees("Generation 1") {
        std::thread::sleep(Duration::from_millis(200));
        player.frame(FRAME);
    }
    player.assert_text_is_clear();
    player.taps(&[South.into(), Start.into()]);
    let designs = hullsong_editor::DesignLibrary::designs(&*player.session.storage.library());
    assert!(matches!(&designs[..], [Ok(ship)] if ship.can_fly() && ship.value().count() <= 1_500));
    player.tap(East);
    assert!(player.session.breeding_runner.is_none() && player.sees("The last generations"));
}

#[test]
fn a_stick_in_the_lobby_changes_only_its_own_seat() {
    let mut player = Player::in_the_lobby();
    player.join_with_four();
    for share in [0.3, 0.8, 0.9, 1.0, 0.0] {
        player.on_pad(0, PadEvent::Tilted(Stick::Left, Vec2::X * share));
        player.wait(0.6);
    }
    player.get_everyone_ready();
    let picks = player.arena_match().contenders().iter().map(|one| one.design.name());
    assert_eq!(Vec::from_iter(picks), ["Kestrel", "Lantern", "Kestrel", "Kestrel"]);
}

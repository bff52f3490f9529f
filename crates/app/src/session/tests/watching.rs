//! Tournaments from the menu, the viewer and the performance overlay.

use super::*;

impl Player {
    pub(super) fn wait_for_the_standings(&mut self, line: &str) {
        let results = self.session.match_runner.take().expect("it has begun");
        for (index, result) in results {
            self.session.interface.record_result(index, result);
        }
        assert!(self.reads(line));
    }

    fn finish_seeking(&mut self) {
        while self.session.active.continue_seeking() {}
        self.frame(Duration::ZERO);
    }

    pub(super) fn watching_a_match() -> Self {
        let mut player = Self::at_title();
        player.click("Arena");
        player.click("Tournament");
        player.click("Begin");
        player.wait_for_the_standings("12 of 12 played");
        [KeyCode::Enter; 2].into_iter().for_each(|key| player.tap(key));
        assert_eq!(player.session.interface.stage(), Stage::Watch);
        player
    }
}

#[test]
fn a_tournament_of_the_librarys_designs_is_played_and_watched_by_pad_alone() {
    use PadButton::*;
    let mut player = Player::at_title();
    let designs = player.home.path().join("designs");
    let own = player.session.content.stock_ship("vulture-4");
    let own = hullsong_ship::Design::clone(own.unwrap().design()).with_name("Home-made");
    std::fs::create_dir_all(&designs).unwrap();
    std::fs::write(designs.join("own.toml"), hullsong_content::ship_file_text(&own)).unwrap();
    std::fs::write(designs.join("torn.toml"), "format = 1\nname =").unwrap();

    [Down, South, Down, Down, South, Down, Left, Down, Left]
        .into_iter()
        .for_each(|button| player.tap(button));
    assert!(player.reads("5 ships") && player.reads("Hawk: "));
    player.assert_text_is_clear();
    player.tap(Down);
    assert!(player.mentions("torn.toml:2"));
    [Down, South, North].into_iter().for_each(|button| player.tap(button));
    player.wait_for_the_standings("6 of 6 played");
    player.assert_text_is_clear();
    let tournament = player.session.interface.tournament().unwrap().clone();
    assert_eq!(tournament.entries()[0].1, hullsong_ship::DesignPilot::Hawk);

    player.tap(South);
    player.assert_text_is_clear();
    [South, Up, Up, Up, Up].into_iter().for_each(|button| player.tap(button));
    while !player.sees("The end") {
        player.wait(1.0);
    }
    let winner = tournament.standings()[0].entry;
    let watched = tournament.matches().iter().find(|game| game.sides.contains(&winner)).unwrap();
    assert_eq!(player.ticks(), watched.result.unwrap().ticks);
    assert!(!player.session.is_finished());
    player.tap(East);
    player.hold(South);
    assert!(!player.session.is_finished(), "the match that ended does not close the next one");
    player.frame(FRAME);
    [East; 5].into_iter().for_each(|button| player.tap(button));
    assert!(player.sees("HULLSONG"));
}

#[test]
fn the_viewer_pauses_changes_speed_and_seeks() {
    let mut player = Player::watching_a_match();
    let ticks_in_a_second = |player: &mut Player, key| {
        player.tap(key);
        let before = player.ticks();
        player.wait(1.0);
        player.ticks() - before
    };
    let speeds = [KeyCode::ArrowDown, KeyCode::Space, KeyCode::Space, KeyCode::ArrowUp];
    assert_eq!(speeds.map(|key| ticks_in_a_second(&mut player, key)), [30, 0, 30, 60]);

    player.tap(KeyCode::Space);
    let tick = player.ticks();
    let hash = player.game().state_hash();
    for (key, wanted) in [(KeyCode::ArrowLeft, tick - 1), (KeyCode::ArrowRight, tick)] {
        player.tap(key);
        player.finish_seeking();
        assert_eq!(player.ticks(), wanted);
    }
    assert_eq!(player.game().state_hash(), hash);

    let length = player.session.active.timeline().unwrap().length;
    let clock = player.find("Paused, × 1").center();
    player.point_at(egui::pos2(640.0, clock.y));
    player.tap(MouseButton::Left);
    player.finish_seeking();
    assert!(player.ticks().abs_diff(length / 2) <= 1, "{} of {length}", player.ticks());
    player.tap(KeyCode::Home);
    assert_eq!(player.ticks(), 0);
}

#[test]
fn a_spectator_takes_the_camera_and_gives_it_back() {
    let mut player = Player::watching_a_match();
    player.click("Pause");
    let before = player.session.active.scene_builder.camera();
    [KeyCode::KeyD, KeyCode::Equal].into_iter().for_each(|key| player.hold(key));
    player.wait(1.0);
    player.feed([KeyCode::KeyD, KeyCode::Equal].map(|key| InputEvent::Released(key.into())));
    let taken = player.session.active.scene_builder.camera();
    assert!(
        taken.centre.x > before.centre.x + 0.3 * before.height_m
            && taken.height_m < before.height_m / 2.0
    );
    player.tap(KeyCode::ArrowRight);
    player.wait(2.0);
    assert_eq!(player.session.active.scene_builder.camera(), taken);
    player.tap(KeyCode::KeyF);
    player.wait(6.0);
    assert!(
        player.session.active.scene_builder.camera().centre.distance(before.centre)
            < 0.05 * before.height_m
    );
}

#[test]
fn the_armada_is_on_the_arenas_menu_and_the_overlay_tells_its_load() {
    let mut player = Player::at_title();
    player.click("Arena");
    player.click("Watch the armada");
    player.tap(KeyCode::F3);
    assert!(player.sees("100 of 100 ships") && player.sees("42200") && player.sees("    Physics"));
    player.assert_text_is_clear();
    [KeyCode::F3, KeyCode::Escape].into_iter().for_each(|key| player.tap(key));
    assert!(player.sees("HULLSONG") && !player.sees("Draw calls"));
}

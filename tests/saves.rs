//! The same fight twice, through saves, through recordings and at any frame rate.

use std::io::Read;
use std::time::Duration;

use glam::Vec2;
use hullsong_arena::{Event as ArenaEvent, Weapon};
use hullsong_content::Seed;
use hullsong_game::{
    Command, Event, FixedTimestep, Game, Playback, PlayerCommand, PlayerId, Recorder, Save,
    StateHash,
};
use hullsong_ship::{TICK_S, ticks};

use crate::support::{ScenarioBuilder, ascii_ship, content, enemy, player, pointing_at};

/// A fight that has shots, a ram, a kill and wreckage within its ten seconds.
fn brawl(seed: u32) -> Game {
    let ships = [
        player("starter", "ace"),
        enemy("fly-1", "fly", [7.0, 2.0]),
        enemy("hawk-1", "hawk", [-5.0, 3.0]),
        enemy(&ascii_ship(&["hhhhhChhhhh"]), "idle", [0.0, -2.0]).with("velocity", "[0, 30]"),
        enemy("fly-1", "idle", [3.0, 5.0]).with("velocity", "[-150, 0]"),
        enemy("hulk-1", "idle", [0.0, 5.0]),
    ];
    ScenarioBuilder::new(seed, 10.0, ships).game()
}

fn save_through_bytes(game: &Game) -> Save {
    Save::from_bytes(&game.save().to_bytes().expect("it packs")).expect("it unpacks")
}

fn load(save: Save) -> Game {
    Game::load(content(), save).expect("it loads")
}

fn final_hash(mut game: Game) -> StateHash {
    while !game.is_over() {
        game.step(&[]);
    }
    game.state_hash()
}

fn skirmish() -> Game {
    Game::skirmish(content(), 1, Seed::default()).expect("there is a tier 1")
}

/// The commands at `tick` of a player who weaves and fires, and restarts once.
fn commands(tick: u64) -> Vec<PlayerCommand> {
    let heading = Vec2::from_angle(tick as f32 * TICK_S);
    let helm = Command::Helm(pointing_at(heading * 40.0, heading.perp(), tick % 90 < 60));
    let helm = tick.is_multiple_of(7).then_some(helm);
    let restart = (tick == 100).then_some(Command::Restart);
    helm.into_iter().chain(restart).map(|command| command.by(PlayerId::FIRST)).collect()
}

#[test]
fn the_same_scenario_gives_the_same_hash_and_another_seed_another() {
    assert_eq!(final_hash(brawl(1)), final_hash(brawl(1)));
    assert_ne!(final_hash(brawl(1)), final_hash(brawl(2)));
}

#[test]
fn saving_and_loading_on_every_tick_changes_nothing() {
    let mut original = brawl(1);
    let mut reloaded = brawl(1);
    let mut broken_pieces = 0;
    while !original.is_over() {
        let events = original.step(&[]);
        broken_pieces += events
            .iter()
            .filter(|event| matches!(event, Event::Arena(ArenaEvent::BrokeOff { .. })))
            .count();
        reloaded = load(save_through_bytes(&reloaded));
        reloaded.step(&[]);
        assert_eq!(
            reloaded.state_hash(),
            original.state_hash(),
            "tick {}",
            original.view().ticks()
        );
    }
    assert!(broken_pieces > 0);
}

#[test]
fn a_skirmish_resumes_exactly_from_a_save() {
    let mut original = skirmish();
    let mut reloaded = skirmish();
    for tick in 0..900 {
        if tick % 37 == 0 {
            reloaded = load(save_through_bytes(&reloaded));
        }
        original.step(&commands(tick));
        reloaded.step(&commands(tick));
    }
    assert_eq!(reloaded.state_hash(), original.state_hash());
}

/// A game at the tick in which the player rams a much larger ship.
fn at_impact() -> Game {
    let rammer =
        player("starter", "script").with_script("{ seconds = 99, move = [0, 1], turn = 0.02 }");
    let mut game =
        ScenarioBuilder::new(1, 30.0, [rammer, enemy("vulture-3", "idle", [0.1, 2.0])]).game();
    let is_ram =
        |event: &Event| matches!(event, Event::Arena(ArenaEvent::Hit { weapon: Weapon::Ram, .. }));
    assert!((0..ticks(3.0)).any(|_| game.step(&[]).iter().any(is_ram)));
    game
}

#[test]
fn after_a_save_during_an_impact_600_more_ticks_match() {
    let mut original = at_impact();
    let mut reloaded = load(save_through_bytes(&original));
    for _ in 0..600 {
        original.step(&[]);
        reloaded.step(&[]);
    }
    assert!(!original.is_over());
    assert_eq!(reloaded.state_hash(), original.state_hash());
}

#[test]
fn a_save_loads_without_its_physics_and_goes_on_much_the_same() {
    let mut original = at_impact();
    let mut without_physics = load(save_through_bytes(&original).without_physics());
    assert_eq!(without_physics.state_hash(), original.state_hash());
    for _ in 0..30 {
        original.step(&[]);
        without_physics.step(&[]);
    }
    let position = |game: &Game| game.view().player().unwrap().motion().position;
    let drift_m = position(&original).distance(position(&without_physics));
    assert!(drift_m < 1.0, "{drift_m} m apart");
}

/// A recording file of a skirmish, and the hash of its last tick.
fn record_skirmish() -> (Vec<u8>, StateHash) {
    let mut game = skirmish();
    let mut recorder = Recorder::new(&game);
    for tick in 0..625 {
        game.step(&commands(tick));
        recorder.record_step(&commands(tick), &game);
    }
    (recorder.recording(&game).to_bytes().expect("it packs"), game.state_hash())
}

#[test]
fn a_recording_plays_back_verified() {
    let (bytes, hash) = record_skirmish();
    let mut playback = Playback::open(content(), &bytes).unwrap();
    while !playback.is_over() {
        playback.step();
    }
    assert_eq!((playback.diverged_at(), playback.game().state_hash()), (None, hash));
    let totals = playback.game().view().player_totals();
    assert!(totals.shots > 0 && totals.distance_m > 50.0);
}

#[test]
fn a_tampered_or_truncated_file_is_refused() {
    let (recording, _) = record_skirmish();
    let save = at_impact().save().to_bytes().unwrap();
    assert!(Save::from_bytes(&recording).unwrap_err().to_string().contains("it is a recording"));
    let opens =
        |bytes: &[u8]| Playback::open(content(), bytes).is_ok() || Save::from_bytes(bytes).is_ok();
    // A few bits of a gzip stream are padding, or pick one of two copies of the same bytes.
    let unpacked = |bytes: &[u8]| {
        let mut plain = Vec::new();
        flate2::read::GzDecoder::new(bytes).read_to_end(&mut plain).map(|_| plain).ok()
    };
    for whole in [recording, save] {
        assert!(opens(&whole));
        for at in (12..whole.len()).step_by(whole.len() / 25).chain([whole.len() - 1]) {
            let mut tampered = whole.clone();
            tampered[at] ^= 0x10;
            let is_harmless = unpacked(&tampered) == unpacked(&whole);
            assert!(is_harmless || !opens(&tampered), "at byte {at}");
            assert!(!opens(&whole[..at]), "cut at byte {at}");
        }
    }
    assert!(!opens(b""));
}

#[test]
fn the_same_commands_give_the_same_state_at_30_60_and_144_frames_a_second() {
    let hashes = [30, 60, 144].map(|fps: u32| {
        let mut game = skirmish();
        let mut timestep = FixedTimestep::default();
        let clock = |frame: u32| Duration::from_secs(frame.into()) / fps;
        for frame in 0..10 * fps {
            for _ in 0..timestep.ticks_for(clock(frame + 1) - clock(frame)) {
                game.step(&commands(game.view().ticks()));
            }
        }
        assert_eq!(game.view().ticks(), 600);
        game.state_hash()
    });
    assert_eq!(hashes, [hashes[0]; 3]);
}

#[test]
fn an_eight_hour_gap_runs_a_few_ticks_and_a_pause_runs_none() {
    let mut timestep = FixedTimestep::default();
    assert!(timestep.ticks_for(Duration::from_secs(8 * 3600)) <= 15);
    assert_eq!(timestep.ticks_for(Duration::from_millis(17)), 1);
    assert!((0..1000).all(|_| timestep.ticks_for(Duration::ZERO) == 0));
}

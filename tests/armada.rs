//! Huge fights, and seeking to and fro in a replay.

use hullsong_game::{Game, Playback, Recorder, SeekableReplay};
use hullsong_pilot::PilotKind;

use crate::support::{Folder, ScenarioBuilder, assert_refused, content, enemy, json_of, player};

#[test]
fn the_armada_has_the_same_hash_on_any_number_of_threads_and_through_a_save() {
    let folder = Folder::new();
    let [one, three] = [("1", ""), ("3", " --reload-every 50")].map(|(threads, extra_flags)| {
        let mut command = folder.command(&format!("sim armada --seconds 1.5 --json{extra_flags}"));
        json_of(&command.env("RAYON_NUM_THREADS", threads).output().unwrap())
    });
    assert_eq!(one["state_hash"], three["state_hash"]);
    let parts = one["ships"].as_array().unwrap().iter().map(|ship| ship["parts"].as_u64().unwrap());
    assert_eq!(parts.len(), 200);
    assert!((40_000..48_000).contains(&parts.sum::<u64>()));
}

#[test]
fn a_script_hands_over_to_the_pilot_that_follows_it() {
    let waits = player("starter", "script").with_script("{ seconds = 1 }").with("then", "'ace'");
    let mut game =
        ScenarioBuilder::new(1, 4.0, [waits, enemy("hulk-3", "idle", [0.0, 5.0])]).game();
    let mut after = |ticks| {
        for _ in 0..ticks {
            game.step(&[]);
        }
        (game.view().player().unwrap().pilot().kind(), game.view().player_totals().shots > 0)
    };
    assert_eq!(
        [after(60), after(120)],
        [(Some(PilotKind::Script), false), (Some(PilotKind::Ace), true)]
    );

    let folder = Folder::new();
    let ship =
        "{ name = 'a', design = 'starter', team = 0, pilot = 'fly', at = [0, 0], then = 'ace' }";
    folder.write("it.toml", format!("format = 1\nseconds = 1\nships = [{ship}]"));
    assert_refused(&folder.run("sim it.toml"), "it.toml:3");
}

#[test]
fn a_replay_has_the_same_state_at_a_tick_however_it_was_reached() {
    let mut game = Game::scenario(content(), &content().read_stock_scenario("tier-10").unwrap());
    let mut recorder = Recorder::new(&game);
    let mut hashes = vec![game.state_hash()];
    for _ in 0..400 {
        game.step(&[]);
        recorder.record_step(&[], &game);
        hashes.push(game.state_hash());
    }
    let mut replay = SeekableReplay::new(
        Playback::open(content(), &recorder.recording(&game).to_bytes().unwrap()).unwrap(),
    );
    // Each seek may take only `max_steps`, which shows that it starts from the nearest snapshot.
    for (tick, max_steps) in
        [(250, 250), (249, 9), (0, 0), (9999, 160), (130, 10), (131, 1), (360, 0)]
    {
        replay.seek(tick).unwrap();
        for _ in 0..max_steps {
            if replay.is_seeking() {
                replay.step(&mut |_| {});
            }
        }
        assert_eq!(replay.playback().game().state_hash(), hashes[tick.min(400) as usize], "{tick}");
    }
    assert_eq!(replay.playback().diverged_at(), None);
}

//! Huge fights, and winding a reel to and fro.

use hullsong_game::{Game, Playback, Recorder, Reel};
use hullsong_pilot::PilotKind;

use crate::support::{Folder, Setup, assert_refused, content, enemy, json_of, player};

#[test]
fn the_armada_has_the_same_hash_on_any_number_of_threads_and_through_a_save() {
    let folder = Folder::new();
    let [one, three] = [("1", ""), ("3", " --reload-every 50")].map(|(threads, more)| {
        let mut command = folder.command(&format!("sim armada --seconds 1.5 --json{more}"));
        json_of(&command.env("RAYON_NUM_THREADS", threads).output().unwrap())
    });
    assert_eq!(one["state_hash"], three["state_hash"]);
    let parts = one["ships"].as_array().unwrap().iter().map(|it| it["parts"].as_u64().unwrap());
    assert_eq!(parts.len(), 200);
    assert!((40_000..48_000).contains(&parts.sum::<u64>()));
}

#[test]
fn a_script_hands_over_to_the_pilot_that_follows_it() {
    let waits = player("starter", "script").doing("{ seconds = 1 }").with("then", "'ace'");
    let mut game = Setup::new(1, 4.0, [waits, enemy("hulk-3", "idle", [0.0, 5.0])]).game();
    let mut after = |ticks| {
        (0..ticks).for_each(|_| drop(game.step(&[])));
        (game.view().player().unwrap().pilot().kind(), game.view().player_totals().0 > 0)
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
fn a_reel_is_the_same_at_a_tick_however_it_got_there() {
    let mut game = Game::scenario(content(), &content().stage("tier-10").unwrap());
    let (mut recorder, mut hashes) = (Recorder::new(&game), vec![game.state_hash()]);
    for _ in 0..400 {
        game.step(&[]);
        recorder.note(&[], &game);
        hashes.push(game.state_hash());
    }
    let mut reel = Reel::new(
        Playback::open(content(), &recorder.recording(&game).to_bytes().unwrap()).unwrap(),
    );
    // With the most steps that each may take: none replays from the start what it has a bookmark for.
    for (tick, most_steps) in
        [(250, 250), (249, 9), (0, 0), (9999, 160), (130, 10), (131, 1), (360, 0)]
    {
        reel.seek(tick).unwrap();
        (0..most_steps).for_each(|_| {
            if reel.is_winding() {
                reel.step(&mut |_| {});
            }
        });
        assert_eq!(reel.playback().game().state_hash(), hashes[tick.min(400) as usize], "{tick}");
    }
    assert_eq!(reel.playback().diverged_at(), None);
}

//! Skirmish: waves, rebuilding, defeat and another go.

use glam::Vec2;
use hullsong_arena::Vessel;
use hullsong_content::Seed;
use hullsong_game::{Command, Event, Game, PlayerId, SkirmishPhase, SkirmishProgress};
use hullsong_ship::ticks;

use crate::support::{PS, content, veteran};

fn start(tier: u32, seed: u32) -> Game {
    Game::skirmish(content(), tier, Seed::from_text(&seed.to_string())).expect("the tier exists")
}

fn progress(game: &Game) -> SkirmishProgress {
    game.view().skirmish().expect("it is a skirmish")
}

fn is_whole(vessel: &Vessel) -> bool {
    let ship = vessel.ship();
    let stores = vessel.ship().stores();
    (0..ship.layout().parts().len()).all(|part| ship.health_fraction(part) == 1.0)
        && stores.held() == stores.capacity()
}

#[test]
fn waves_come_from_beyond_weapon_range_and_the_ship_is_rebuilt_between_them() {
    for seed in 1..=3 {
        let mut game = start(1, seed);
        let mut history = String::new();
        let mut was_worn = false;
        for _ in 0..ticks(200.0) {
            let events = game.step(&[Command::Helm(veteran(game.view())).by(PlayerId::FIRST)]);
            let arena = game.view().arena();
            let player = game.view().player().unwrap();
            for event in events {
                match event {
                    Event::Arrived(id) => {
                        let at = arena.vessel(id).unwrap().motion().position;
                        assert!(at.distance(player.motion().position) > 14.0 * PS);
                    }
                    Event::WaveBegan => history += "began ",
                    Event::WaveCleared => {
                        history += "cleared ";
                        was_worn = !is_whole(player);
                    }
                    Event::Rebuilt(_) => {
                        history += "rebuilt ";
                        assert!(was_worn && is_whole(player));
                    }
                    _ => {}
                }
            }
            if progress(&game).wave == 4 && progress(&game).phase == SkirmishPhase::Fight {
                break;
            }
        }
        assert_eq!(history, "began cleared rebuilt ".repeat(3) + "began ");
        assert!(game.view().player_stats().unwrap().pixels().count() > 150);
        let hulks =
            game.view().arena().vessels().iter().filter(|vessel| vessel.ship().layout().is_hulk());
        assert_eq!(hulks.count(), 3);
    }
}

#[test]
fn death_is_defeat_and_restart_begins_a_new_attempt() {
    let mut game = start(3, 1);
    let defeated = (0..ticks(180.0)).any(|_| {
        game.step(&[]);
        progress(&game).phase == SkirmishPhase::Defeat
    });
    assert!(defeated && game.view().player().is_none());
    for _ in 0..ticks(10.0) {
        assert!(!game.step(&[]).iter().any(|event| matches!(event, Event::WaveBegan)));
    }
    assert!(progress(&game).phase == SkirmishPhase::Defeat && !game.is_over());

    assert!(
        game.step(&[Command::Restart.by(PlayerId::FIRST)])
            .iter()
            .any(|event| matches!(event, Event::Restarted))
    );
    let SkirmishProgress { wave, tier, phase, .. } = progress(&game);
    assert_eq!((wave, tier, phase), (1, 3, SkirmishPhase::Lull));
    let player = game.view().player().unwrap();
    assert!(is_whole(player) && player.motion().position == Vec2::ZERO);
    assert_eq!(game.view().arena().vessels().len(), 4, "the player and three hulks");
}

#[test]
fn a_tier_that_does_not_exist_is_refused() {
    for tier in [0, 11, u32::MAX] {
        let error = Game::skirmish(content(), tier, Seed::default()).err().unwrap();
        assert!(error.to_string().contains("tiers 1 to 10"));
    }
}

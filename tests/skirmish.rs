//! Skirmish: waves, rebuilding, defeat and another go.

use glam::Vec2;
use hullsong_arena::Vessel;
use hullsong_content::Seed;
use hullsong_game::{Command, Event, Game, Phase, Progress};
use hullsong_ship::ticks;

use crate::support::{PS, content, veteran};

fn start(tier: u32, seed: u32) -> Game {
    Game::skirmish(content(), tier, Seed::from_text(&seed.to_string())).expect("the tier exists")
}

fn progress(game: &Game) -> Progress {
    game.view().skirmish().expect("it is a skirmish")
}

fn is_whole(vessel: &Vessel) -> bool {
    let (ship, stores) = (vessel.ship(), vessel.ship().stores());
    (0..ship.layout().parts().len()).all(|part| ship.condition(part) == 1.0)
        && stores.held() == stores.capacity()
}

#[test]
fn waves_come_from_beyond_weapon_range_and_the_ship_is_rebuilt_between_them() {
    for seed in 1..=3 {
        let mut game = start(1, seed);
        let (mut story, mut worn) = (String::new(), false);
        for _ in 0..ticks(200.0) {
            let events = game.step(&[Command::Helm(veteran(game.view()))]);
            let (arena, player) = (game.view().arena(), game.view().player().unwrap());
            for event in events {
                match event {
                    Event::Arrived(id) => {
                        let at = arena.vessel(id).unwrap().motion().position;
                        assert!(at.distance(player.motion().position) > 14.0 * PS);
                    }
                    Event::WaveBegan => story += "began ",
                    Event::WaveCleared => {
                        story += "cleared ";
                        worn = !is_whole(player);
                    }
                    Event::Rebuilt(_) => {
                        story += "rebuilt ";
                        assert!(worn && is_whole(player));
                    }
                    _ => {}
                }
            }
            if progress(&game).wave == 4 && progress(&game).phase == Phase::Fight {
                break;
            }
        }
        assert_eq!(story, "began cleared rebuilt ".repeat(3) + "began ");
        assert!(game.view().player_tally().unwrap().pixels().count() > 150);
        let hulks = game.view().arena().vessels().iter().filter(|it| it.ship().layout().is_hulk());
        assert_eq!(hulks.count(), 3);
    }
}

#[test]
fn death_is_defeat_and_restart_gives_another_go() {
    let mut game = start(3, 1);
    let defeated = (0..ticks(180.0)).any(|_| {
        game.step(&[]);
        progress(&game).phase == Phase::Defeat
    });
    assert!(defeated && game.view().player().is_none());
    for _ in 0..ticks(10.0) {
        assert!(!game.step(&[]).iter().any(|it| matches!(it, Event::WaveBegan)));
    }
    assert!(progress(&game).phase == Phase::Defeat && !game.is_over());

    assert!(game.step(&[Command::Restart]).iter().any(|it| matches!(it, Event::Restarted)));
    let Progress { wave, tier, phase, .. } = progress(&game);
    assert_eq!((wave, tier, phase), (1, 3, Phase::Lull));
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

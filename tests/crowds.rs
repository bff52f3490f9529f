//! Ships that lie inside one another.

use glam::Vec2;
use hullsong_arena::Arena;
use hullsong_content::Seed;
use hullsong_game::galaxy_of;
use hullsong_pilot::Pilot;
use hullsong_ship::{Ship, TICK_S};

use crate::support::{ScenarioBuilder, ShipEntry, TestRange, content, manual_helm, test_ship};

fn crowd(design: &str, positions: impl Iterator<Item = Vec2>) -> ScenarioBuilder {
    let entry = |(at, team): (Vec2, i32)| ShipEntry::new("ship", design, team % 2, "idle", at);
    ScenarioBuilder::new(1, 1.0, Vec::from_iter(positions.zip(0..).map(entry)))
}

fn positions(arena: &Arena) -> Vec<Vec2> {
    arena.vessels().iter().map(|vessel| vessel.motion().position).collect()
}

#[test]
fn hundreds_at_one_spot_or_nearly_so_are_moved_just_apart() {
    for (design, apart_m) in [("hawk-1", 0.0), ("hawk-1", 0.01), ("hawk-1", 1.5), ("hulk-1", 0.0)] {
        let grid =
            (0..500).map(|index| Vec2::new((index % 25) as f32, (index / 25) as f32) * apart_m);
        let mut game = crowd(design, grid).game();
        game.step(&[]);
        let arena = game.view().arena();
        assert!(arena.touching_pairs() < 100, "{design}, {apart_m} m apart");
        let positions = positions(arena);
        assert_eq!(positions.len(), 500);
        for (index, at) in positions.iter().enumerate() {
            assert!(at.length() < 300.0, "{at}");
            assert!(positions[..index].iter().all(|other| other.distance(*at) > 3.0));
        }
    }
}

#[test]
fn of_ships_that_overlap_a_little_only_the_later_one_moves() {
    let start = [Vec2::ZERO, Vec2::new(3.0, 0.0), Vec2::new(40.0, 0.0)];
    let mut game = crowd("starter", start.into_iter()).game();
    game.step(&[]);
    let now = positions(game.view().arena());
    assert_eq!([now[0], now[2]], [start[0], start[2]]);
    assert!((9.0..40.0).contains(&now[1].length()), "{}", now[1]);
}

#[test]
fn the_armadas_close_ranks_stay_as_they_are() {
    let scenario = content().read_stock_scenario("armada").unwrap();
    let mut game = hullsong_game::Game::scenario(content(), &scenario);
    game.step(&[]);
    let now = positions(game.view().arena());
    assert!(
        scenario.ships.iter().zip(now).all(|(ship, at)| ship.motion.position.distance(at) < 2.0)
    );
}

#[test]
fn none_is_moved_into_a_planet() {
    let home = galaxy_of(Seed::from_text("1")).home();
    let mut game = crowd("hawk-1", std::iter::repeat_n(Vec2::ZERO, 200)).in_system(home).game();
    game.step(&[]);
    let arena = game.view().arena();
    let bodies = &arena.environment().space.bodies;
    assert!(!bodies.is_empty());
    for at in positions(arena) {
        assert!(bodies.iter().all(|body| body.position.distance(at) > body.danger_radius_m()));
    }
}

#[test]
fn ships_that_come_into_a_fight_under_way_are_moved_apart_too() {
    let mut range = TestRange::new();
    let hawk = content().stock_ship("hawk-1").unwrap().clone();
    for _ in 0..50 {
        range.add(hawk.clone(), 0, [0.0, 0.0]);
        range.run(0.02);
    }
    assert_eq!(range.arena.touching_pairs(), 0);
    assert_eq!(positions(&range.arena)[0], Vec2::ZERO);
}

/// Whether a small ship at `at`, beside a hulk at the origin, can fly away once it is refitted as a large one.
fn gets_away_after_a_refit(at: Vec2) -> bool {
    let stock = |name| content().stock_ship(name).expect("it is stock").clone();
    let mut range = TestRange::new();
    range.add(stock("hulk-4"), -1, [0.0, 0.0]);
    let ship = range.add(test_ship("laser"), 0, at.into());
    range.run(0.1).arena.refit(ship, Ship::new(stock("flagship-ram")));
    [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].into_iter().any(|way| {
        range.arena.take_helm(ship, manual_helm(false, way));
        range.run(4.0).vessel(ship).motion().position.length() > 40.0
    })
}

#[test]
fn a_ship_that_is_refitted_into_a_hulk_can_fly_away() {
    for step in 0..48 {
        let at = Vec2::from_angle(step as f32) * (9.0 + 0.2 * step as f32);
        assert!(gets_away_after_a_refit(at), "{at}");
    }
}

#[test]
fn a_ship_that_rams_a_hulk_and_leans_on_it_is_never_moved_by_a_jump() {
    let stock = |name| content().stock_ship(name).unwrap().clone();
    for step in 0..24 {
        let mut range = TestRange::new();
        range.add(stock("hulk-4"), -1, [0.0, 0.0]);
        let ship =
            range.add_with(stock("flagship-ram"), 0, [0.5 * step as f32 - 6.0, -35.0], |spawn| {
                spawn.motion.velocity = Vec2::Y * 3.0 * step as f32;
                spawn.pilot = Pilot::player(manual_helm(false, Vec2::Y));
            });
        for _ in 0..240 {
            let before = range.vessel(ship).motion().position;
            let moved_m = range.run(TICK_S).vessel(ship).motion().position.distance(before);
            assert!(moved_m < 3.0, "{moved_m} m in a tick, at step {step}");
        }
    }
}

//! Ships that start on top of one another.

use glam::Vec2;
use hullsong_arena::Arena;
use hullsong_content::Seed;
use hullsong_game::galaxy_of;

use crate::support::{ScenarioBuilder, ShipEntry, TestRange, content};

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

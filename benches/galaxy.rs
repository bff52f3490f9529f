//! What it costs to look a system up, to find a route, to start a run and to pan the map.

#[path = "support/clock.rs"]
mod clock;
#[path = "support/memory.rs"]
mod memory;

use std::{hint::black_box, sync::Arc};

use glam::DVec2;
use hullsong_content::{Content, Seed};
use hullsong_galaxy::{Area, CENTRE, Galaxy, Square};
use hullsong_game::{Difficulty, Game, Outlook, galaxy_of};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use self::clock::time;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // `cargo test` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let (content, galaxy) = (Arc::new(Content::stock()?), galaxy_of(Seed::default()));
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut anywhere = || {
        CENTRE.middle()
            + DVec2::new(rng.random_range(-1.0..1.0), rng.random_range(-1.0..1.0)) * 50_000.0
    };
    let near = |at: DVec2| galaxy.systems_in(Area::between(at, at + 500.0)).next();
    let systems: Vec<_> =
        std::iter::repeat_with(&mut anywhere).filter_map(near).take(2000).collect();
    let describe = |at: Square| {
        drop(black_box((
            galaxy.name(at),
            galaxy.bridges(at),
            galaxy.system(at),
            Outlook::untouched(&galaxy, at, &content),
        )))
    };

    clock::heading();
    // A galaxy has no cache, so every system is cold.
    time("A system anywhere, with its planets and bridges", 2000, |round| describe(systems[round]));
    time("One on the road, where the capitals are", 2000, |round| {
        describe(galaxy.road()[round % galaxy.road().len()])
    });
    time("Plus, and then Minus", 2000, |round| {
        black_box(galaxy.minus(galaxy.plus(systems[round])));
    });
    time("The wormholes of a system", 2000, |round| {
        drop(black_box(galaxy.wormholes(systems[round])))
    });
    time("A route across the galaxy", 1000, |round| {
        drop(black_box(galaxy.route(systems[round], systems[round + 1000])))
    });
    time("A new run", 100, |round| {
        drop(black_box(Game::run(content.clone(), &round.to_string(), Difficulty::Normal)))
    });
    time("The stars of a new view of the map, at any zoom", 3000, |round| {
        pan(&galaxy, anywhere(), round)
    });
    memory::peak_mb().into_iter().for_each(|it| println!("Peak memory: {it:.0} MB"));
    Ok(())
}

/// Asks as the map does when its view has left what it has.
fn pan(galaxy: &Galaxy, at: DVec2, round: usize) {
    let half = DVec2::new(16.0, 9.0) * f64::from(1 << (round % 14));
    let below_rank = 1.6 * galaxy.rank_showing(1700.0, Area::between(at - half, at + half));
    black_box(galaxy.glimpses(
        Area::between(at - 1.2 * half, at + 1.2 * half),
        below_rank,
        half.y / 360.0,
    ));
}

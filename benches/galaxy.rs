//! Times looking up a system, finding a route, starting a run and panning the map.

#[path = "support/memory.rs"]
mod memory;
#[path = "support/microbench.rs"]
mod microbench;

use std::sync::Arc;

use glam::DVec2;
use hullsong_content::{Content, Seed};
use hullsong_galaxy::{Area, CENTRE, Galaxy, Square, StarSample};
use hullsong_game::{Difficulty, Game, first_blueprints, galaxy_of};
use hullsong_starsystem::{Population, new_shop, roster};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use self::microbench::measure;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // `cargo test` also runs benchmarks, but without this flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let content = Arc::new(Content::stock()?);
    let galaxy = galaxy_of(Seed::default());
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut random_point = || {
        let offset = DVec2::new(rng.random_range(-1.0..1.0), rng.random_range(-1.0..1.0));
        CENTRE.middle() + offset * 50_000.0
    };
    let system_near = |point: DVec2| galaxy.systems_in(Area::between(point, point + 500.0)).next();
    let systems: Vec<_> =
        std::iter::repeat_with(&mut random_point).filter_map(system_near).take(2000).collect();
    let look_up = |system: Square| {
        let population = Population::of(&roster(&galaxy, system));
        let shop =
            new_shop(system, &galaxy, &first_blueprints(&content), &content.run().player, &content);
        (galaxy.name(system), galaxy.bridges(system), galaxy.system(system), population, shop)
    };

    microbench::print_heading();
    // A galaxy has no cache, so every look-up is cold.
    measure("A system anywhere, with its planets and bridges", 2000, |round| {
        look_up(systems[round])
    });
    let route = galaxy.route_to_centre();
    measure("One on the route to the centre", 2000, |round| look_up(route[round % route.len()]));
    measure("Plus, and then Minus", 2000, |round| galaxy.minus(galaxy.plus(systems[round])));
    measure("The wormholes of a system", 2000, |round| galaxy.wormholes(systems[round]));
    measure("A route across the galaxy", 1000, |round| {
        galaxy.route(systems[round], systems[round + 1000])
    });
    measure("A new run", 100, |round| {
        Game::run(content.clone(), &round.to_string(), Difficulty::Normal)
    });
    measure("The stars of a new view of the map, at any zoom", 3000, |round| {
        sample_map_view(&galaxy, random_point(), round % 14)
    });
    if let Some(peak_mb) = memory::peak_mb() {
        println!("Peak memory: {peak_mb:.0} MB");
    }
    Ok(())
}

/// Samples stars as the map does when it has been panned beyond those that it has.
fn sample_map_view(galaxy: &Galaxy, centre: DVec2, zoom_level: usize) -> Vec<StarSample> {
    let half_size = DVec2::new(16.0, 9.0) * f64::from(1 << zoom_level);
    let view = Area::between(centre - half_size, centre + half_size);
    let with_margin = Area::between(centre - 1.2 * half_size, centre + 1.2 * half_size);
    galaxy.sample_stars(with_margin, 1.6 * galaxy.rank_cutoff(1700.0, view), half_size.y / 360.0)
}

//! Generated star systems, checked against astronomy.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};

use glam::UVec2;
use hullsong_content::Seed;
use hullsong_galaxy::{
    Area, BodyKind, CENTRE, Galaxy, Orbit, PlanetKind, Square, Star, StarClass, StarSystem,
    SystemCondition,
};
use hullsong_game::galaxy_of;

use crate::support::{Folder, assert_refused};

pub(crate) static GALAXY: LazyLock<Galaxy> = LazyLock::new(|| galaxy_of(Seed::from_text("1")));
pub(crate) static SYSTEMS: LazyLock<Vec<(Square, StarSystem)>> = LazyLock::new(|| {
    let squares =
        GALAXY.systems_in(Area::new(CENTRE.coords() + 9000, UVec2::splat(4000))).take(100_000);
    squares.map(|square| (square, GALAXY.system(square))).collect()
});

/// The first system of seed 1 that `is_wanted`.
pub(crate) fn find_system(is_wanted: impl Fn(&StarSystem) -> bool) -> Square {
    let (square, _) = SYSTEMS.iter().find(|(_, system)| is_wanted(system)).expect("there is one");
    *square
}

pub(crate) fn class_of(system: &StarSystem) -> StarClass {
    let (_, star) = system.stars().next().expect("a system has a star");
    star.class
}

/// The errors that are allowed: relative for the radius and the temperature, and absolute for the
/// logarithm of the luminosity.
struct Tolerance {
    radius: f64,
    log_luminosity: f64,
    temperature: f64,
}

/// Each row has a mass, and the radius, log₁₀ of the luminosity and temperature that belong to it.
fn assert_matches_table(
    rows: &[[f64; 4]],
    Tolerance { radius, log_luminosity, temperature }: Tolerance,
) {
    for &[mass_sun, radius_sun, log_sun, kelvin] in rows {
        let star = Star::main_sequence(mass_sun);
        assert!((star.radius_sun / radius_sun - 1.0).abs() < radius, "{star:?}");
        assert!((libm::log10(star.luminosity_sun) - log_sun).abs() < log_luminosity, "{star:?}");
        assert!((star.temperature_k / kelvin - 1.0).abs() < temperature, "{star:?}");
    }
}

/// The published values are those of Pecaut & Mamajek (2013).
#[test]
fn the_main_sequence_matches_the_published_stars_and_those_between_them() {
    let rows = [
        [43.0, 11.45, 5.540, 41_400.0],
        [17.7, 7.16, 4.652, 31_400.0],
        [4.7, 3.36, 2.772, 15_700.0],
        [2.33, 2.193, 1.584, 9700.0],
        [1.60, 1.728, 0.864, 7220.0],
        [1.00, 1.012, 0.010, 5770.0],
        [0.86, 0.813, -0.324, 5290.0],
        [0.70, 0.701, -0.780, 4440.0],
        [0.585, 0.588, -1.164, 3850.0],
        [0.155, 0.196, -2.520, 3060.0],
    ];
    assert_matches_table(
        &rows,
        Tolerance { radius: 1e-9, log_luminosity: 1e-9, temperature: 1e-9 },
    );
    // B2V, A5V, F5V, K2V, M2V and M4V.
    let between = [
        [7.3, 4.06, 3.43, 20_600.0],
        [1.88, 1.785, 1.09, 8100.0],
        [1.33, 1.473, 0.56, 6550.0],
        [0.82, 0.783, -0.43, 5100.0],
        [0.44, 0.446, -1.54, 3560.0],
        [0.23, 0.274, -2.14, 3210.0],
    ];
    assert_matches_table(
        &between,
        Tolerance { radius: 0.15, log_luminosity: 0.2, temperature: 0.08 },
    );
    assert_eq!(
        [1.0, 0.86, 2.33, 0.585].map(|mass| Star::main_sequence(mass).spectral_type()),
        ["G2", "K0", "A0", "M0"]
    );
}

#[test]
fn a_star_swells_into_a_giant_and_leaves_a_white_dwarf() {
    let [young, giant, dwarf] = [5.0, 11.5, 13.0].map(|age_gyr| Star::aged(1.0, age_gyr));
    assert_eq!(
        [young.class, giant.class, dwarf.class],
        [StarClass::MainSequence, StarClass::Giant, StarClass::WhiteDwarf]
    );
    assert!(
        giant.radius_sun > 10.0
            && giant.temperature_k < young.temperature_k
            && dwarf.radius_sun < 0.02
    );
}

#[test]
fn in_100_000_systems_pairs_are_stable_and_no_orbits_cross() {
    let mut counts = BTreeSet::new();
    assert_eq!(SYSTEMS.len(), 100_000);
    for (at, system) in &*SYSTEMS {
        counts.insert(system.stars().count());
        let bodies = system.bodies();
        let pair_of = |index: usize| {
            if let BodyKind::Pair(orbit) = bodies[index].kind { Some(orbit) } else { None }
        };
        for (index, body) in bodies.iter().enumerate() {
            let satellites = system.children(index).filter(|&child| {
                matches!(bodies[child].kind, BodyKind::Planet(_) | BodyKind::Belt)
            });
            let orbits: Vec<Orbit> = pair_of(index)
                .into_iter()
                .chain(satellites.map(|child| bodies[child].orbit))
                .collect();
            assert!(
                orbits.windows(2).all(|two| two[0].farthest_au() < two[1].nearest_au()),
                "{at}"
            );
            if let (Some(pair), Some(planet)) = (pair_of(index), orbits.get(1)) {
                assert!(pair.farthest_au() < 0.25 * planet.nearest_au(), "{at}");
            }
            let outer =
                body.parent.and_then(pair_of).filter(|_| !matches!(body.kind, BodyKind::Planet(_)));
            assert!(
                outer
                    .zip(orbits.last())
                    .is_none_or(|(outer, last)| last.farthest_au() < 0.25 * outer.nearest_au()),
                "{at}"
            );
        }
    }
    assert_eq!(Vec::from_iter(counts), [1, 2, 3, 4, 5, 6]);
}

#[test]
fn in_100_000_systems_giants_lie_beyond_the_frost_line_and_moons_within_hill_spheres() {
    let mut kinds = BTreeSet::new();
    let mut moons = 0;
    for (at, system) in &*SYSTEMS {
        for (index, planet) in system.planets() {
            let own = system.bodies()[index];
            let host = system.bodies()[own.parent.unwrap()];
            assert_eq!(
                planet.kind.is_giant(),
                own.orbit.au > 2.7 * host.luminosity_sun.sqrt(),
                "{at}"
            );
            let hill_au = own.orbit.nearest_au() * libm::cbrt(own.mass_sun / (3.0 * host.mass_sun));
            assert!(
                system
                    .children(index)
                    .all(|moon| system.bodies()[moon].orbit.farthest_au() < hill_au),
                "{at}"
            );
            moons += system.children(index).count();
            kinds.insert((planet.kind, planet.rings));
        }
    }
    assert!(kinds.len() == 10 && moons > 50_000 && !kinds.contains(&(PlanetKind::Icy, false)));
    assert!(
        SYSTEMS
            .iter()
            .flat_map(|(_, system)| system.bodies())
            .any(|body| body.kind == BodyKind::Belt)
    );
}

#[test]
fn in_100_000_systems_each_rarity_is_half_as_common_and_every_class_turns_up() {
    let mut rarities = BTreeMap::new();
    let mut classes = BTreeSet::new();
    for class in SYSTEMS.iter().map(|(_, system)| class_of(system)) {
        *rarities.entry(class.rarity()).or_insert(0.0f64) += 1.0;
        classes.insert(class);
    }
    // No class has rarity 1 or a rarity above 6, so those draws fall back to 0 and to 6.
    for (rarity, share) in
        [(0, 0.75), (2, 0.125), (3, 0.0625), (4, 0.03125), (5, 0.015_625), (6, 0.015_625)]
    {
        let wanted = share * 100_000.0;
        assert!((rarities[&rarity] - wanted).abs() < 4.0 * f64::sqrt(wanted), "{rarities:?}");
    }
    assert_eq!(classes, StarClass::all().collect());
    assert!(
        SystemCondition::ALL
            .iter()
            .all(|&wanted| SYSTEMS.iter().any(|(_, system)| system.condition() == Some(wanted)))
    );
    let ordinary = SYSTEMS
        .iter()
        .flat_map(|(_, system)| system.stars())
        .filter(|(_, star)| star.class == StarClass::MainSequence);
    let (light, heavy): (Vec<_>, Vec<_>) = ordinary.partition(|(_, star)| star.mass_sun < 0.5);
    assert!(
        (0.72..0.9).contains(&(light.len() as f64 / (light.len() + heavy.len()) as f64)),
        "most stars are red dwarfs"
    );
}

#[test]
fn each_of_100_000_systems_is_within_the_limits_of_a_save() {
    for (at, system) in &*SYSTEMS {
        let stored = serde_json::to_value(system).unwrap();
        assert_eq!(serde_json::from_value(stored).ok().as_ref(), Some(system), "{at}");
    }
}

#[test]
fn the_atlas_lists_a_systems_stars_and_planets_and_a_scenario_must_name_a_real_system() {
    let folder = Folder::new();
    let at =
        find_system(|system| system.stars().count() == 2 && system.planets().count() == 3).coords();
    let system = folder.json(&format!("atlas system --seed 1 {} {}", at.x, at.y));
    let lengths = ["stars", "planets"].map(|key| system[key].as_array().unwrap().len());
    assert!(
        lengths == [2, 3]
            && system["planets"][2]["orbit_au"].is_f64()
            && system["planets"][0]["kind"].is_string()
    );
    assert!(
        ["mass_sun", "radius_sun", "luminosity_sun", "temperature_k"]
            .iter()
            .all(|key| system["stars"][1][key].is_f64())
    );
    assert_eq!(folder.json("atlas system --seed 1 65536 65536")["stars"][0]["class"], "black-hole");
    for (system, cause) in [
        ("[0, 0]", "a.toml:3: the galaxy of this seed has no"),
        ("[1, 2, 3]", "a.toml:3"),
        ("[0, 131072]", "a.toml:3: `system`"),
    ] {
        let ships =
            "[[ships]]\nname = 'a'\ndesign = 'starter'\nteam = 0\npilot = 'idle'\nat = [0, 0]";
        folder.write("a.toml", format!("format = 1\nseconds = 1\nsystem = {system}\n{ships}"));
        assert_refused(&folder.run("sim a.toml"), cause);
    }
}

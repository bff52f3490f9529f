//! The galaxy's stars, bridges, tiers and route to the centre, over many seeds and places.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};

use glam::{DVec2, UVec2};
use hullsong_content::Seed;
use hullsong_economy::Ware;
use hullsong_galaxy::{Area, BridgeKind, CENTRE, Galaxy, GalaxyType, SIDE_LY, Square};
use hullsong_game::first_blueprints;
use hullsong_starsystem::{Population, new_shop, roster};

use crate::support::content;

/// Three galaxies of each type.
static GALAXIES: LazyLock<Vec<Galaxy>> = LazyLock::new(|| {
    use GalaxyType::*;
    let of_type = |kind| (0..).filter(move |&seed| Galaxy::type_of(seed) == kind).take(3);
    [Spiral, BarredSpiral, Elliptical, Irregular, Lenticular]
        .into_iter()
        .flat_map(of_type)
        .map(Galaxy::new)
        .collect()
});

/// The tile with this `side` that contains `square`.
fn tile(square: Square, side: u32) -> Area {
    Area::new(square.coords() / side * side, UVec2::splat(side))
}

fn at_radius(radius_ly: f64, turn: f64) -> Square {
    let angle = turn * std::f64::consts::TAU;
    let point = CENTRE.middle() + DVec2::new(libm::cos(angle), libm::sin(angle)) * radius_ly;
    Square::new(point.x as u32, point.y as u32).expect("it is on the grid")
}

/// Whole groups: home's region, a district on the far rim, a region in the arms and the core's sector.
fn samples(galaxy: &Galaxy) -> [Vec<Square>; 4] {
    let places = [
        (galaxy.home(), 256),
        (at_radius(50_700.0, 0.3), 1024),
        (at_radius(26_000.0, 0.6), 256),
        (CENTRE, 64),
    ];
    places.map(|(square, side)| galaxy.systems_in(tile(square, side)).take(2500).collect())
}

/// The side of the group that bridges of this `kind` stay within.
fn group_side(kind: BridgeKind) -> u32 {
    BridgeKind::ALL.get(kind as usize + 1).map_or(SIDE_LY, |longer| longer.member_side_ly())
}

/// The `systems` that can be reached from the first of them over `links`.
fn reachable(systems: &[Square], links: impl Fn(Square) -> Vec<Square>) -> BTreeSet<Square> {
    let mut found = BTreeSet::from([systems[0]]);
    let mut stack = vec![systems[0]];
    while let Some(square) = stack.pop() {
        stack.extend(
            links(square).into_iter().filter(|next| systems.contains(next) && found.insert(*next)),
        );
    }
    found
}

#[test]
fn each_type_of_galaxy_has_its_share_of_seeds() {
    let share = |wanted: &[GalaxyType]| {
        (0..20_000).filter(|&seed| wanted.contains(&Galaxy::type_of(seed))).count() / 200
    };
    assert!((76..=78).contains(&share(&[GalaxyType::Spiral, GalaxyType::BarredSpiral])));
    assert!((19..=21).contains(&share(&[GalaxyType::Elliptical])));
}

#[test]
fn stars_are_as_many_and_as_dense_as_they_should_be_with_a_black_hole_at_the_centre() {
    for galaxy in &*GALAXIES {
        let ring = (0..400).map(|step| {
            galaxy.count_in(tile(at_radius(26_000.0, f64::from(step) / 400.0), 128), u32::MAX)
        });
        let density = f64::from(ring.sum::<u32>()) / (400.0 * 128.0 * 128.0);
        assert!((0.0235..0.0255).contains(&density), "{galaxy:?}: {density}");
        assert!(
            galaxy.has_system(CENTRE)
                && galaxy.count_in(tile(at_radius(56_000.0, 0.1), 1024), 0) == 0
        );
        if galaxy.kind() <= GalaxyType::BarredSpiral {
            assert!((150_000_000..=230_000_000).contains(&galaxy.system_count()), "{galaxy:?}");
        }
        let area = Area::new(CENTRE.coords() - 37, UVec2::new(91, 50));
        let listed: BTreeSet<_> = galaxy.systems_in(area).collect();
        assert_eq!(listed.len() as u32, galaxy.count_in(area, u32::MAX));
    }
}

#[test]
fn every_system_has_a_bridge_and_each_bridge_has_a_return_bridge() {
    for galaxy in GALAXIES.iter().step_by(2) {
        let systems = samples(galaxy).into_iter().flat_map(|group| group.into_iter().step_by(9));
        for square in systems.chain(galaxy.route_to_centre().iter().copied()) {
            let bridges = galaxy.bridges(square);
            assert!(!bridges.is_empty(), "{galaxy:?} {square}");
            for bridge in bridges {
                assert_eq!(bridge.kind, BridgeKind::between(square, bridge.to));
                assert!(
                    galaxy
                        .bridges(bridge.to)
                        .iter()
                        .any(|back| (back.to, back.kind) == (square, bridge.kind)),
                    "{galaxy:?} {square}"
                );
            }
        }
    }
}

#[test]
fn every_member_has_a_bridge_within_the_smallest_group_where_it_is_not_alone() {
    let mut lone_systems = 0;
    for galaxy in GALAXIES.iter().step_by(3) {
        for systems in samples(galaxy).into_iter().filter(|group| group.len() < 2500) {
            let kinds: BTreeMap<_, Vec<_>> = systems
                .iter()
                .map(|&square| {
                    (square, galaxy.bridges(square).iter().map(|bridge| bridge.kind).collect())
                })
                .collect();
            let stars = |square, side| galaxy.count_in(tile(square, side), u32::MAX);
            for &square in systems.iter().step_by(5) {
                for member in &BridgeKind::ALL[..3] {
                    let side = member.member_side_ly();
                    let has_company = |kind: &&BridgeKind| {
                        stars(square, group_side(**kind)) > stars(square, side)
                    };
                    let wanted =
                        BridgeKind::ALL[*member as usize..].iter().find(has_company).unwrap();
                    let own = galaxy.systems_in(tile(square, side));
                    assert!(
                        own.into_iter().any(|system| kinds[&system].contains(wanted)),
                        "{galaxy:?} {square} {wanted:?}"
                    );
                    lone_systems += usize::from(side == 1 && *wanted > BridgeKind::Cluster);
                }
            }
        }
    }
    assert!(lone_systems > 5, "the far rim has systems alone in their sector: {lone_systems}");
}

#[test]
fn a_cluster_is_connected_and_its_bridges_stay_under_15_light_years_where_they_can() {
    let mut forced = 0;
    for galaxy in GALAXIES.iter().step_by(2) {
        let mut clusters = BTreeMap::<_, Vec<_>>::new();
        let systems = samples(galaxy).into_iter().filter(|group| group.len() < 2500).flatten();
        for system in systems {
            clusters.entry((system.coords() / 16).to_array()).or_default().push(system);
        }
        for systems in clusters.values().filter(|group| group.len() > 1).step_by(2) {
            let bridged = |from| {
                galaxy
                    .bridges(from)
                    .into_iter()
                    .filter(|bridge| bridge.kind == BridgeKind::System)
                    .map(|bridge| bridge.to)
                    .collect::<Vec<_>>()
            };
            assert_eq!(reachable(systems, bridged).len(), systems.len());
            let near = |from: Square| {
                systems.iter().copied().filter(|to| to.distance_ly(from) < 15.0).collect()
            };
            let is_forced = reachable(systems, near).len() < systems.len();
            let has_long = systems
                .iter()
                .any(|&from| bridged(from).iter().any(|to| to.distance_ly(from) >= 15.0));
            assert_eq!(has_long, is_forced, "{galaxy:?} {systems:?}");
            forced += usize::from(is_forced);
        }
    }
    assert!(forced > 0);
}

#[test]
fn there_is_a_route_between_any_two_systems_and_none_is_shorter() {
    let galaxy = &GALAXIES[0];
    let ends: Vec<_> = samples(galaxy)
        .iter()
        .flat_map(|group| [group.first(), group.last()])
        .flatten()
        .copied()
        .collect();
    for (&from, &to) in ends.iter().zip(ends.iter().rev()) {
        let route = galaxy.route(from, to).unwrap();
        assert_eq!((route[0], route[route.len() - 1]), (from, to));
        assert!(
            route
                .windows(2)
                .all(|hop| galaxy.bridges(hop[0]).iter().any(|bridge| bridge.to == hop[1]))
        );
    }
    // A breadth-first search from home finds the same distances.
    let mut seen = BTreeSet::from([galaxy.home()]);
    let mut frontier = vec![galaxy.home()];
    for jumps in 1..=10 {
        frontier = frontier
            .iter()
            .flat_map(|&square| galaxy.bridges(square))
            .map(|bridge| bridge.to)
            .filter(|&square| seen.insert(square))
            .collect();
        for &square in &frontier {
            assert_eq!(galaxy.route(galaxy.home(), square).unwrap().len(), jumps + 1);
        }
    }
    assert!(seen.len() > 100, "{}", seen.len());
}

#[test]
fn in_every_type_the_route_to_the_centre_has_25_to_50_systems_and_passes_the_ten_tiers_in_order() {
    for galaxy in &*GALAXIES {
        let route = galaxy.route(galaxy.home(), CENTRE).unwrap();
        let tiers: Vec<_> = route.iter().map(|&square| galaxy.tier(square)).collect();
        let lengths: Vec<_> =
            tiers.chunk_by(|a, b| a == b).map(|stretch| (stretch[0], stretch.len())).collect();
        assert!((25..=50).contains(&route.len()), "{galaxy:?}");
        assert!(
            lengths.iter().map(|&(tier, _)| tier).eq(1..=10)
                && lengths.iter().all(|(_, length)| (2..=6).contains(length)),
            "{lengths:?}"
        );
        assert!(galaxy.has_shop(galaxy.home()) && galaxy.home().distance_ly(CENTRE) > 37_000.0);

        let has_warden = |square| Population::of(&roster(galaxy, square)).wardens == 1;
        let is_last = |index: usize| tiers.get(index + 1) != Some(&tiers[index]);
        assert!(
            route.iter().enumerate().all(|(index, &square)| has_warden(square) == is_last(index))
        );
    }
}

#[test]
fn enemies_hulks_and_shops_follow_their_tables() {
    let content = content();
    let owned = first_blueprints(&content);
    // The numbers of enemies seen in each band of tiers.
    let mut counts = BTreeMap::<_, BTreeSet<_>>::new();
    // For each tier, the summed prices of upgrades and of blueprints, scaled to the same number of slots.
    let mut prices = BTreeMap::<_, [u64; 2]>::new();
    let mut systems = 0;
    let mut shops = 0;
    for galaxy in &*GALAXIES {
        for square in galaxy
            .route_to_centre()
            .iter()
            .flat_map(|&stop| galaxy.systems_in(tile(stop, 64)).take(40))
        {
            let population = Population::of(&roster(galaxy, square));
            let shop = new_shop(square, galaxy, &owned, &content.run().player, &content);
            let tier = galaxy.tier(square);
            assert_eq!(population.hulks, 3);
            counts
                .entry([4, 8].partition_point(|&band_start| band_start <= tier))
                .or_default()
                .insert(population.enemies);
            systems += 1;
            shops += u32::from(shop.is_some());
            let Some(shop) = shop else { continue };
            let shows = |wares: &[Ware], kind| wares.iter().any(|ware| ware.kind == kind);
            let core_grade = ["core-2", "core-3", "core-4"][(tier as usize - 1).min(8) / 3];
            assert!(shows(shop.upgrades(), core_grade));
            assert_eq!(shows(shop.blueprints(), "grand-core"), tier >= 5);
            assert!(!(2..5).contains(&tier) || shows(shop.blueprints(), "large-core"));
            for (index, (wares, slots)) in
                [(shop.upgrades(), 2), (shop.blueprints(), 3)].into_iter().enumerate()
            {
                assert_eq!(
                    wares.iter().map(|ware| &ware.kind).collect::<BTreeSet<_>>().len(),
                    slots
                );
                for ware in wares {
                    let part = content.catalogue().get(&ware.kind).unwrap();
                    assert!(ware.tier <= tier && (part.grade() > 1) == (index == 0), "{ware:?}");
                    prices.entry(tier).or_default()[index] += ware.price.count() * 6 / slots as u64;
                }
            }
        }
    }
    assert!(counts.into_values().eq([1..=4, 3..=7, 8..=10].map(BTreeSet::from_iter)));
    assert!(
        (0.113..0.137).contains(&(f64::from(shops) / f64::from(systems))),
        "{shops} of {systems}"
    );
    assert!(prices.values().all(|[upgrades, blueprints]| blueprints > upgrades), "{prices:?}");
}

#[test]
fn the_map_shows_a_fair_sample_of_real_stars_which_only_grows_as_it_zooms_in() {
    let galaxy = &GALAXIES[0];
    let area = Area::new(CENTRE.coords() + 9000, UVec2::splat(3000));
    let stars = |count| -> BTreeSet<_> {
        let samples = galaxy.sample_stars(area, galaxy.rank_cutoff(count, area), 0.0);
        samples
            .iter()
            .filter_map(|star| Square::new(star.position.x as u32, star.position.y as u32))
            .collect()
    };
    let [few, more] = [300.0, 900.0].map(stars);
    assert!(
        (240..360).contains(&few.len()) && (800..1000).contains(&more.len()),
        "{} {}",
        few.len(),
        more.len()
    );
    assert!(few.is_subset(&more) && few.iter().all(|&square| galaxy.has_system(square)));
}

/// Saves name systems by their squares, so none of this may ever change. The systems are asked for
/// in both orders, since nothing may depend on what was generated first.
#[test]
fn a_seed_always_makes_the_same_galaxy() {
    let digest = |galaxy: &Galaxy, backward: bool| {
        let mut systems: Vec<_> = samples(galaxy)
            .into_iter()
            .flat_map(|group| group.into_iter().take(60))
            .chain(galaxy.route_to_centre().iter().copied())
            .collect();
        if backward {
            systems.reverse();
        }
        let facts = |square: Square| {
            let bridges: Vec<_> =
                galaxy.bridges(square).iter().map(|bridge| bridge.to.to_string()).collect();
            format!(
                "{square} {} {} {} {bridges:?}",
                galaxy.name(square),
                galaxy.tier(square),
                galaxy.has_shop(square)
            )
        };
        let lines: BTreeSet<_> = systems.into_iter().map(facts).collect();
        Seed::from_text(&format!("{} {lines:?}", galaxy.system_count())).derive("digest")
    };
    let digests: Vec<_> = GALAXIES.iter().step_by(3).map(|galaxy| digest(galaxy, false)).collect();
    assert_eq!(
        digests,
        [
            2604478312982406503,
            16496909951703661794,
            4786676806289878309,
            16892814061160221498,
            6144754756563900672
        ]
    );
    assert_eq!(digest(&GALAXIES[0], true), digests[0]);
    assert_eq!(
        hullsong_game::galaxy_of(Seed::from_text("1")).home(),
        Square::new(22_562, 58_501).unwrap()
    );
}

//! The curve, the stargates and the wormholes of a galaxy.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, I64Vec2, UVec2};
use hullsong_galaxy::{
    Address, Answer, Area, CENTRE, GateKey, SIDE_LY, Square, StarClass, hilbert_index,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use spade::{DelaunayTriangulation, Point2, Triangulation};

use crate::{
    stars::{GALAXY, SYSTEMS},
    support::{Folder, assert_refused},
};

fn square(x: u32, y: u32) -> Square {
    Square::new(x, y).expect("it is on the grid")
}

#[test]
fn the_curve_and_the_gate_key_give_the_published_figures() {
    let rows = [
        (1, 0, [0, 0]),
        (1, 1, [0, 1]),
        (1, 2, [1, 1]),
        (1, 3, [1, 0]),
        (8, 100, [4, 14]),
        (12, 13_486_074, [3423, 1763]),
        (17, (1 << 34) - 1, [SIDE_LY - 1, 0]),
    ];
    rows.into_iter()
        .for_each(|(order, index, at)| assert_eq!(hilbert_index(at.into(), order), index));
    let key = GateKey::new(262_151, 131_111);
    assert_eq!(key.modulus(), 34_370_879_761);
    for (at, address) in [(square(0, 0), "135326150431"), (square(118_299, 66_901), "010640767260")]
    {
        assert_eq!(key.address(at).to_string(), address);
        assert_eq!(key.square(address.parse().unwrap()), Ok(at));
    }
}

#[test]
fn minus_undoes_plus_everywhere_across_empty_space_and_round_the_ends() {
    let (mut rng, index) = (ChaCha8Rng::seed_from_u64(1), |it: Square| hilbert_index(it.at(), 17));
    for _ in 0..500 {
        let anywhere = square(rng.random_range(0..SIDE_LY), rng.random_range(0..SIDE_LY));
        let (next, last) = (GALAXY.plus(anywhere), GALAXY.minus(anywhere));
        assert!(GALAXY.has_system(next) && GALAXY.has_system(last));
        assert_eq!(GALAXY.minus(GALAXY.plus(next)), next);
        assert_eq!(GALAXY.plus(last), if GALAXY.has_system(anywhere) { anywhere } else { next });
    }
    let (first, last) = (GALAXY.plus(square(0, 0)), GALAXY.minus(square(0, 0)));
    assert!(
        GALAXY.plus(last) == first && GALAXY.minus(first) == last && index(first) < index(last)
    );
    let mut tile: Vec<_> =
        GALAXY.systems_in(Area::new(CENTRE.at() + 8192, UVec2::splat(128))).collect();
    tile.sort_by_key(|&it| index(it));
    assert!(tile.len() > 100 && tile.windows(2).all(|it| GALAXY.plus(it[0]) == it[1]));
}

#[test]
fn most_systems_have_a_gate_whose_address_dials_back_to_it() {
    let (mut gates, mut locked, mut young) = (0, 0, [0, 0]);
    for (at, system) in SYSTEMS.iter().take(20_000) {
        let gate = GALAXY.stargate(*at);
        assert!(gate.is_some() || system.stars().all(|it| it.1.class != StarClass::WhiteDwarf));
        young[usize::from(gate.is_some())] += i32::from(system.age_gyr() < 0.2);
        let Some(gate) = gate else { continue };
        assert_eq!(
            GALAXY.dial(None, gate.address),
            (if gate.is_locked { Answer::Locked } else { Answer::Open }, Some(*at))
        );
        assert_eq!(GALAXY.dial(Some(*at), gate.address).0, Answer::Own);
        (gates, locked) = (gates + 1, locked + i32::from(gate.is_locked));
    }
    assert!(
        (11_400..12_800).contains(&gates) && (3 * locked - gates).abs() < 500,
        "{gates} {locked}"
    );
    assert!(young[1] > 0 && 10 * young[1] < young[0], "{young:?}");
    assert!((37_007_443_251..1 << 36).contains(&GALAXY.gate_key().modulus()));
}

#[test]
fn about_one_address_in_a_thousand_opens() {
    let (mut rng, mut answers) = (ChaCha8Rng::seed_from_u64(1), BTreeMap::new());
    for _ in 0..200_000 {
        *answers.entry(GALAXY.dial(None, Address::of_digits(rng.random())).0).or_insert(0) += 1;
    }
    println!("{answers:?}");
    assert!(answers.len() == 5 && (500..=1500).contains(&(200_000 / answers[&Answer::Open])));
}

#[test]
fn the_atlas_dials_an_address_however_it_is_spaced_and_says_why_one_is_none() {
    let (folder, home) = (Folder::new(), GALAXY.home());
    let system = folder.json(&format!("atlas system --seed 1 {home}"));
    let address = system["gate"].as_str().unwrap();
    assert!(
        system["plus"].is_array() && system["minus"].is_array() && system["wormholes"].is_array()
    );
    for typed in [
        address.into(),
        format!("{} {} {}", &address[..4], &address[4..8], &address[8..]),
        format!("{}-{}", &address[..6], &address[6..]),
    ] {
        let dialled = folder.json(&format!("atlas dial --seed 1 --from {home} {typed}"));
        assert!(dialled["answer"] == "own" && dialled["at"] == system["at"], "{typed}");
    }
    assert_eq!(folder.json("atlas dial --seed 1 777777777777")["answer"], "too-large");
    assert_eq!(folder.json("atlas galaxy --seed 1")["gate_modulus"], GALAXY.gate_key().modulus());
    for (typed, cause) in [
        ("123456701238", "no 8"),
        ("9", "no 9"),
        ("1234", "this has 4"),
        ("12345670123o", "no 'o'"),
    ] {
        assert_refused(&folder.run(&format!("atlas dial {typed}")), cause);
    }
}

/// Whether `d` is on the circle through the other three, in whole numbers.
fn is_on_the_circle([a, b, c, d]: [Point2<f64>; 4]) -> bool {
    let [a, b, c] = [a, b, c].map(|it| I64Vec2::new((it.x - d.x) as i64, (it.y - d.y) as i64));
    a.length_squared() * b.perp_dot(c)
        + b.length_squared() * c.perp_dot(a)
        + c.length_squared() * a.perp_dot(b)
        == 0
}

#[test]
fn every_short_edge_that_all_triangulations_share_is_a_wormhole_and_few_are_one_way() {
    let (mut all, mut one_way) = (0, 0);
    for (middle, side) in [
        (GALAXY.home(), 700),
        (square(CENTRE.at().x + 26_000, CENTRE.at().y), 300),
        (square(CENTRE.at().x + 3000, CENTRE.at().y), 40),
    ] {
        let stars =
            |side: u32| GALAXY.systems_in(Area::new(middle.at() - side / 2, UVec2::splat(side)));
        let points = stars(2 * side).map(|it| Point2::new(it.middle().x, it.middle().y)).collect();
        let web = DelaunayTriangulation::<Point2<f64>>::bulk_load(points).unwrap();
        let wormholes: BTreeMap<_, _> = stars(side).map(|it| (it, GALAXY.wormholes(it))).collect();
        let mut shared = BTreeSet::new();
        for edge in web.directed_edges() {
            let [from, to] = edge.positions();
            let beside = edge.opposite_position().zip(edge.rev().opposite_position());
            if beside.is_some_and(|(left, right)| !is_on_the_circle([from, to, left, right])) {
                shared.insert([from, to].map(|it| Square::holding(DVec2::new(it.x, it.y))));
            }
        }
        for [from, to] in shared.into_iter().filter(|it| it[0].distance_ly(it[1]) <= 20.0) {
            assert!(wormholes.get(&from).is_none_or(|it| it.contains(&to)), "{from} to {to}");
        }
        for (from, to) in wormholes.iter().flat_map(|it| it.1.iter().map(move |to| (it.0, to))) {
            assert!(from.distance_ly(*to) <= 20.0);
            (all, one_way) = (
                all + 1,
                one_way + i32::from(wormholes.get(to).is_some_and(|it| !it.contains(from))),
            );
        }
    }
    println!("{one_way} of {all} are one-way");
    assert!(all > 5000 && one_way > 0 && 50 * one_way < all);
}

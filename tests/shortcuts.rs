//! The galaxy's shortcuts: the Hilbert curve that orders its systems, its stargates and its
//! wormholes.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, I64Vec2, UVec2};
use hullsong_galaxy::{
    Address, Area, CENTRE, DialResponse, GateKey, SIDE_LY, Square, StarClass, hilbert_index,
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
    for (order, index, at) in rows {
        assert_eq!(hilbert_index(at.into(), order), index);
    }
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
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let index = |square: Square| hilbert_index(square.coords(), 17);
    for _ in 0..500 {
        let anywhere = square(rng.random_range(0..SIDE_LY), rng.random_range(0..SIDE_LY));
        let next = GALAXY.plus(anywhere);
        let last = GALAXY.minus(anywhere);
        assert!(GALAXY.has_system(next) && GALAXY.has_system(last));
        assert_eq!(GALAXY.minus(GALAXY.plus(next)), next);
        assert_eq!(GALAXY.plus(last), if GALAXY.has_system(anywhere) { anywhere } else { next });
    }
    let first = GALAXY.plus(square(0, 0));
    let last = GALAXY.minus(square(0, 0));
    assert!(
        GALAXY.plus(last) == first && GALAXY.minus(first) == last && index(first) < index(last)
    );
    let mut tile: Vec<_> =
        GALAXY.systems_in(Area::new(CENTRE.coords() + 8192, UVec2::splat(128))).collect();
    tile.sort_by_key(|&square| index(square));
    assert!(tile.len() > 100 && tile.windows(2).all(|pair| GALAXY.plus(pair[0]) == pair[1]));
}

#[test]
fn most_systems_have_a_gate_whose_address_dials_back_to_it() {
    let mut gates = 0;
    let mut locked = 0;
    let mut young_with_gate = 0;
    let mut young_without_gate = 0;
    for (at, system) in SYSTEMS.iter().take(20_000) {
        let gate = GALAXY.stargate(*at);
        assert!(
            gate.is_some() || system.stars().all(|(_, star)| star.class != StarClass::WhiteDwarf)
        );
        let is_young = system.age_gyr() < 0.2;
        young_with_gate += i32::from(is_young && gate.is_some());
        young_without_gate += i32::from(is_young && gate.is_none());
        let Some(gate) = gate else { continue };
        assert_eq!(
            GALAXY.dial(None, gate.address),
            (if gate.is_locked { DialResponse::Locked } else { DialResponse::Open }, Some(*at))
        );
        assert_eq!(GALAXY.dial(Some(*at), gate.address).0, DialResponse::Own);
        gates += 1;
        locked += i32::from(gate.is_locked);
    }
    assert!(
        (11_400..12_800).contains(&gates) && (3 * locked - gates).abs() < 500,
        "{gates} {locked}"
    );
    assert!(
        young_with_gate > 0 && 10 * young_with_gate < young_without_gate,
        "{young_with_gate} {young_without_gate}"
    );
    assert!((37_007_443_251..1 << 36).contains(&GALAXY.gate_key().modulus()));
}

#[test]
fn about_one_address_in_a_thousand_opens() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut answers = BTreeMap::new();
    for _ in 0..200_000 {
        *answers.entry(GALAXY.dial(None, Address::from_digits(rng.random())).0).or_insert(0) += 1;
    }
    println!("{answers:?}");
    assert!(answers.len() == 5 && (500..=1500).contains(&(200_000 / answers[&DialResponse::Open])));
}

#[test]
fn the_atlas_dials_an_address_however_it_is_spaced_and_says_why_one_is_none() {
    let folder = Folder::new();
    let home = GALAXY.home();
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

/// Whether `d` is on the circle through the other three points, computed exactly in integers.
fn is_on_the_circle([a, b, c, d]: [Point2<f64>; 4]) -> bool {
    let [a, b, c] =
        [a, b, c].map(|point| I64Vec2::new((point.x - d.x) as i64, (point.y - d.y) as i64));
    a.length_squared() * b.perp_dot(c)
        + b.length_squared() * c.perp_dot(a)
        + c.length_squared() * a.perp_dot(b)
        == 0
}

#[test]
fn every_short_edge_that_all_triangulations_share_is_a_wormhole_and_few_are_one_way() {
    let mut all = 0;
    let mut one_way = 0;
    for (middle, side) in [
        (GALAXY.home(), 700),
        (square(CENTRE.coords().x + 26_000, CENTRE.coords().y), 300),
        (square(CENTRE.coords().x + 3000, CENTRE.coords().y), 40),
    ] {
        let stars = |side: u32| {
            GALAXY.systems_in(Area::new(middle.coords() - side / 2, UVec2::splat(side)))
        };
        let points = stars(2 * side)
            .map(|square| Point2::new(square.middle().x, square.middle().y))
            .collect();
        let triangulation = DelaunayTriangulation::<Point2<f64>>::bulk_load(points).unwrap();
        let wormholes: BTreeMap<_, _> =
            stars(side).map(|square| (square, GALAXY.wormholes(square))).collect();
        let mut shared = BTreeSet::new();
        for edge in triangulation.directed_edges() {
            let [from, to] = edge.positions();
            let beside = edge.opposite_position().zip(edge.rev().opposite_position());
            if beside.is_some_and(|(left, right)| !is_on_the_circle([from, to, left, right])) {
                shared.insert(
                    [from, to].map(|point| Square::containing(DVec2::new(point.x, point.y))),
                );
            }
        }
        for [from, to] in shared.into_iter().filter(|pair| pair[0].distance_ly(pair[1]) <= 20.0) {
            assert!(wormholes.get(&from).is_none_or(|exits| exits.contains(&to)), "{from} to {to}");
        }
        for (from, exits) in &wormholes {
            for to in exits {
                assert!(from.distance_ly(*to) <= 20.0);
                all += 1;
                one_way += i32::from(wormholes.get(to).is_some_and(|back| !back.contains(from)));
            }
        }
    }
    println!("{one_way} of {all} are one-way");
    assert!(all > 5000 && one_way > 0 && 50 * one_way < all);
}

//! The satellite tree's integer coordinates, from the rim of the galaxy down to a ship.

use glam::{DVec2, I64Vec2, Vec2};
use hullsong_orbit::{ActiveArea, Precision, SatelliteId, SatelliteTree};
use proptest::prelude::*;

use crate::support::fixed_cases;

const ROOT: SatelliteId = SatelliteTree::<()>::ROOT;

/// Adds a system some 60,000 light-years out and a marker in it, and returns both.
fn add_distant_system(tree: &mut SatelliteTree<()>) -> [SatelliteId; 2] {
    let system = tree
        .add(ROOT, I64Vec2::splat(2_200_000_000_000_000_000), Precision::SYSTEM, None)
        .expect("it fits");
    [system, tree.add(system, I64Vec2::new(7, -3), Precision::SYSTEM, None).expect("it fits")]
}

proptest! {
    #![proptest_config(fixed_cases(64))]

    #[test]
    fn offsets_are_exact_on_the_rim_and_a_change_of_parent_moves_less_than_a_unit(
        x in -1e9..1e9,
        y in -1e9..1e9,
    ) {
        let mut tree = SatelliteTree::new(Precision::GALAXY);
        let wanted = DVec2::new(x, y);
        let [system, marker] = add_distant_system(&mut tree);
        let ship = tree.add_beside(marker, wanted, ()).unwrap();
        let miss = |tree: &SatelliteTree<()>| {
            (tree.offset_m(marker, ship).unwrap() - wanted).abs().max_element()
        };
        prop_assert!(miss(&tree) < 1.0 / 65_536.0);
        tree.change_parent(ship, ROOT).unwrap();
        prop_assert!(miss(&tree) <= 128.001);
        let before = tree.offset_m(marker, ship);
        tree.change_parent(ship, system).unwrap();
        prop_assert_eq!(tree.offset_m(marker, ship), before);
    }
}

#[test]
fn what_cannot_be_done_to_the_tree_changes_nothing() {
    let mut tree = SatelliteTree::new(Precision::GALAXY);
    let [system, marker] = add_distant_system(&mut tree);
    let other = tree.add(ROOT, I64Vec2::ZERO, Precision::SYSTEM, Some(())).unwrap();
    let before = tree.offset_m(other, marker);
    assert_eq!(tree.change_parent(system, marker), None, "it would hang from itself");
    assert_eq!(tree.change_parent(marker, other), None, "64 bits of these units do not reach");
    assert_eq!(tree.remove(system), None, "it has a child");
    assert_eq!(tree.offset_m(other, marker), before);
}

#[test]
fn the_origin_follows_a_ship_and_nothing_moves() {
    let mut tree = SatelliteTree::new(Precision::GALAXY);
    let [_, marker] = add_distant_system(&mut tree);
    let area = ActiveArea::new(marker);
    let buoy = area.insert(&mut tree, Vec2::new(5000.25, -10.5), ()).unwrap();
    assert_eq!(area.follow(&mut tree, Vec2::new(900.0, 0.0)), None);
    let shift = area.follow(&mut tree, Vec2::new(4900.0, 30.0)).unwrap();
    assert!(shift.distance(Vec2::new(4900.0, 30.0)) < 1024.0);
    assert_eq!(area.locate(&tree, buoy), Some(Vec2::new(5000.25, -10.5) - shift));
}

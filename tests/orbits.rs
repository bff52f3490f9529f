//! The five trajectories, and the hand-over from one to another.

use std::f64::consts::TAU;

use glam::{DVec2, I64Vec2};
use hullsong_orbit::{
    Attractor, KeplerOrbit, Precision, SatelliteId, SatelliteTree, Trajectory, UniformRotation,
    solve_kepler,
};
use proptest::prelude::*;

use crate::support::fixed_cases;

const TICKS_PER_YEAR: u64 = 60 * 31_557_600;
/// The gravitational parameter that gives 9 m/s² at 30 m, in m³ per tick².
const PULL: f64 = 2.25;

fn planet() -> Attractor {
    Attractor {
        pull: PULL,
        radius_m: 30.0,
        air_m: 38.0,
        reach_m: 1e6,
        spin: UniformRotation::new(0.0, 0, 0.001),
    }
}

fn add_child(tree: &mut SatelliteTree<()>, parent: SatelliteId, at: DVec2) -> SatelliteId {
    tree.add(parent, Precision::SYSTEM.units(at), Precision::SYSTEM, None).expect("it fits")
}

/// A planet on the rim of the galaxy, and a stone that has been released beside it.
fn planet_and_stone(offset: DVec2, velocity: DVec2) -> (SatelliteTree<()>, [SatelliteId; 2]) {
    let mut tree = SatelliteTree::new(Precision::GALAXY);
    let rim = tree
        .add(SatelliteTree::<()>::ROOT, I64Vec2::splat(2e18 as i64), Precision::SYSTEM, None)
        .expect("it fits");
    let [world, stone] = [DVec2::ZERO, offset].map(|position| add_child(&mut tree, rim, position));
    tree.set_attractor(world, planet());
    tree.release(stone, velocity, 1.0).expect("it is there");
    (tree, [world, stone])
}

#[test]
fn keplers_equation_gives_the_published_anomalies() {
    for (e, mean_deg, true_deg) in
        [(0.05, 10.0, 11.06), (0.14, 65.0, 80.50), (0.35, 65.0, 105.71), (0.75, 125.0, 167.57)]
    {
        let orbit = KeplerOrbit::ellipse(
            1.0,
            e,
            0.0,
            UniformRotation::new(f64::to_radians(mean_deg), 0, 0.0),
        );
        assert!(
            (orbit.state_at(0).offset_m.to_angle().to_degrees() - true_deg).abs() <= 0.005,
            "e = {e}"
        );
    }
    assert!(
        (solve_kepler(0.4, 235.4f64.to_radians()).to_degrees() - 220.512_074_767_522).abs() < 1e-11
    );
    assert!((solve_kepler(2.4, 235.4f64.to_radians()) - 1.601_376_144).abs() < 1e-9);
}

#[test]
fn an_orbit_is_as_exact_after_a_thousand_years_as_at_the_start() {
    // A period of 2^16 ticks, some 18 minutes, is exact in fixed point, so every turn must repeat exactly.
    let period = 1 << 16;
    let turns = 1000 * TICKS_PER_YEAR / period;
    let (mut tree, [world, stone]) = planet_and_stone(DVec2::X * 100.0, DVec2::Y * 0.15);
    tree.set_trajectory(
        stone,
        Trajectory::Kepler(KeplerOrbit::ellipse(
            3000.0,
            0.6,
            1.0,
            UniformRotation::new(2.0, 0, TAU / period as f64),
        )),
    );
    for tick in [0, 1, 777, 40_000] {
        let [now, then] = [0, turns].map(|turns| {
            tree.skip_to(turns * period + tick);
            tree.offset_m(world, stone).unwrap()
        });
        assert_eq!(now, then);
        assert!((1200.0..=4800.0).contains(&now.length()));
    }
}

proptest! {
    #![proptest_config(fixed_cases(200))]

    #[test]
    fn a_released_body_keeps_its_position_and_velocity(
        bearing in 0.0..TAU,
        range_m in 30.5..400.0,
        heading in 0.0..TAU,
        speed in 0.0..0.9,
    ) {
        let offset = DVec2::from_angle(bearing) * range_m;
        let velocity = DVec2::from_angle(heading) * speed;
        let (mut tree, [world, stone]) = planet_and_stone(offset, velocity);
        prop_assert!(tree.offset_m(world, stone).unwrap().distance(offset) < 0.001);
        tree.step();
        // Gravity, drag or the ground's grip account for the rest.
        prop_assert!(tree.offset_m(world, stone).unwrap().distance(offset + velocity) < 0.021);
    }

    #[test]
    fn an_ellipse_or_a_hyperbola_agrees_with_numerical_integration(
        heading in -0.5..0.5,
        speed in 0.13..0.5f64,
        sense in prop::sample::select(&[1.0f64, -1.0]),
    ) {
        let velocity = DVec2::from_angle(heading).perp() * speed * sense;
        let (mut tree, [world, stone]) = planet_and_stone(DVec2::X * 150.0, velocity);
        prop_assert!(matches!(tree.trajectory(stone), Some(Trajectory::Kepler(_))));
        let twin = add_child(&mut tree, world, DVec2::X * 150.0);
        tree.set_trajectory(twin, Trajectory::NBody(velocity));
        for _ in 0..900 {
            tree.step();
        }
        prop_assert!(tree.offset_m(stone, twin).unwrap().length() < 0.02);
    }
}

#[test]
fn an_n_body_orbit_keeps_its_energy_over_a_hundred_turns() {
    let offset = DVec2::X * 60.0;
    let velocity = DVec2::Y * 0.21;
    let (mut tree, [world, stone]) = planet_and_stone(offset, velocity);
    tree.set_trajectory(stone, Trajectory::NBody(velocity));
    let energy = |at: DVec2, velocity: DVec2| velocity.length_squared() / 2.0 - PULL / at.length();
    let mut swept = 0.0;
    let mut last = offset;
    let mut worst = 0.0f64;
    while swept < 100.0 * TAU {
        tree.step();
        let at = tree.offset_m(world, stone).unwrap();
        swept += std::mem::replace(&mut last, at).angle_to(at);
        worst = worst
            .max((energy(at, tree.velocity(world, stone)) / energy(offset, velocity) - 1.0).abs());
    }
    println!("energy strays by {:.5}%", 100.0 * worst);
    assert!(worst < 1e-4, "{worst}");
}

#[test]
fn between_two_masses_a_body_is_pulled_by_both() {
    let (mut tree, [world, stone]) = planet_and_stone(DVec2::X * 100.0, DVec2::Y * 0.1);
    let other = add_child(&mut tree, world, DVec2::X * 200.0);
    tree.set_attractor(other, planet());
    tree.release(stone, DVec2::Y * 0.1, 1.0);
    assert!(matches!(tree.trajectory(stone), Some(Trajectory::NBody(_))));
    for _ in 0..300 {
        tree.step();
    }
    let at = tree.offset_m(world, stone).unwrap();
    assert!((at.x - 100.0).abs() < 0.01 && (20.0..29.9).contains(&at.y), "{at}");
}

#[test]
fn a_body_falls_through_the_air_lands_and_turns_with_its_planet() {
    let (mut tree, [world, stone]) = planet_and_stone(DVec2::X * 37.0, DVec2::Y * 0.05);
    assert!(matches!(tree.trajectory(stone), Some(Trajectory::Ballistic(_))));
    for _ in 0..300 {
        tree.step();
    }
    assert!(matches!(tree.trajectory(stone), Some(Trajectory::Landed(..))));
    let before = tree.offset_m(world, stone).unwrap();
    tree.skip_to(tree.tick() + 1000);
    let after = tree.offset_m(world, stone).unwrap();
    assert!((after.length() - 30.0).abs() < 0.2 && (before.angle_to(after) - 1.0).abs() < 1e-5);
}

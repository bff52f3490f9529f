//! The pilots in ships that were not built for them, and against players of other sizes.

use glam::Vec2;

use super::TIMING_S;
use crate::support::{PS, ScenarioBuilder, ShipEntry, ascii_ship, assert_near, mean, player};

/// Checks each pilot's stand-off and rhythm of fire in `design`, starting 12 PS from a resting
/// player. `OWN` in the design's name stands for the pilot's name.
fn assert_all_attack(design: &str, player_design: &str, ps: f32, label: &str) {
    for (pilot, stand_off_ps, period_s) in
        [("fly", 8.0, Some(15.0)), ("hawk", 6.0, Some(2.0)), ("vulture", 3.0, None)]
    {
        for seed in 1..=2 {
            let design = design.replace("OWN", pilot);
            let at = Vec2::from_angle(seed as f32 * 2.5) * 12.0 * ps;
            let ships = [
                player(player_design, "idle").invulnerable(),
                ShipEntry::new("enemy", &design, 1, pilot, at),
            ];
            let trace = ScenarioBuilder::new(seed, 90.0, ships).run();
            let player = &trace.ships[0];
            let ship = &trace.ships[1];
            let name = format!("{pilot} in {label}, seed {seed}");
            let range_ps = mean(ship.ranges_ps(player, 20.0..90.0)) * PS / ps;
            assert_near(range_ps, stand_off_ps, 0.15 * stand_off_ps, &name);

            let starts: Vec<_> = ship.bursts().into_iter().map(|burst| burst.start).collect();
            assert!(ship.last().shots > ship.at(70.0).shots, "{name} has stopped firing");
            for pair in starts.windows(2).filter(|pair| pair[0] > 10.0) {
                let period_s = period_s.unwrap_or_else(|| panic!("{name} paused: {starts:?}"));
                assert_near(pair[1] - pair[0], period_s, TIMING_S, &name);
            }
        }
    }
}

#[test]
fn stand_offs_scale_with_the_players_ship() {
    let rod = ascii_ship(&[&format!("{0}C{0}", "h".repeat(7))]);
    let slab = ascii_ship(
        &[&["hhhhhhhhhhhhhhh"; 7][..], &["hhhhhhhChhhhhhh"], &["hhhhhhhhhhhhhhh"; 7]].concat(),
    );
    for (player, ps) in [(&ascii_ship(&["C"]), 8.0), (&rod, 8.0), (&slab, 15.0)] {
        assert_all_attack("OWN-1", player, ps, &format!("tier 1 at a PS of {ps} m"));
    }
}

#[test]
fn any_pilot_flies_any_stock_ship() {
    for design in ["fly-1", "hawk-1", "vulture-1", "vulture-3"] {
        assert_all_attack(design, "starter", PS, design);
    }
}

#[test]
fn pilots_make_do_with_home_made_ships() {
    let shapes: [&[&str]; 5] = [
        &["vLv", ">C<", ">B<", "^F^"],
        &[" vL ", ">BC<", " F^ "],
        &["AAvK ", "AAMC<", ">hhFh", ">^ ^<"],
        &[" L ", "BCF", "^ ^"],
        &["L", "C", "F", "^"],
    ];
    for shape in shapes {
        assert_all_attack(&ascii_ship(shape), "pathfinder", PS, &format!("{shape:?}"));
    }
}

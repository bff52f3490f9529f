//! Ordinary enemies: that they are a threat, and how they fight on when they are crippled.

use glam::Vec2;
use hullsong_arena::Event;
use hullsong_pilot::{ESCAPE_RANGE_PS, Pilot, PilotKind, ShipId};
use hullsong_ship::{Machines, Ship};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::support::{ScenarioBuilder, TestRange, ascii_ship, enemy, layout_of, player, stock};

#[test]
fn a_lone_fly_kills_a_motionless_hawk_of_its_tier_within_90_s() {
    let duels = Vec::from_iter((1..=10).flat_map(|tier| (100..120).map(move |seed| (tier, seed))));
    let survivors = duels.into_par_iter().filter(|&(tier, seed)| {
        let fly = enemy(&format!("fly-{tier}"), "fly", Vec2::from_angle(seed as f32) * 10.0);
        let mut game =
            ScenarioBuilder::new(seed, 90.0, [player(&format!("hawk-{tier}"), "idle"), fly]).game();
        while !game.is_over() {
            game.step(&[]);
        }
        game.view().player().is_some()
    });
    assert_eq!(Vec::from_par_iter(survivors), []);
}

/// A range with an invulnerable starter, and an enemy that has lost the parts with some machine.
fn against_crippled(
    design: &str,
    kind: PilotKind,
    is_lost: fn(&Machines) -> bool,
) -> (TestRange, [ShipId; 2]) {
    let mut range = TestRange::new();
    let own = range.add_with(stock("starter"), 0, [0.0, 0.0], |spawn| {
        (spawn.invulnerable, spawn.moored) = (true, true)
    });
    let foe = range.add_with(stock(design), 1, [0.0, 60.0], |spawn| {
        spawn.pilot = Pilot::new(kind, &[], &mut ChaCha8Rng::seed_from_u64(1));
        lose_parts(&mut spawn.ship, is_lost);
    });
    range.arena.provoke(foe, own);
    (range, [own, foe])
}

fn lose_parts(ship: &mut Ship, is_lost: fn(&Machines) -> bool) {
    let lost =
        ship.live_parts().filter(|(_, part)| is_lost(part.machines()) && !part.machines().core);
    for part in Vec::from_iter(lost.map(|(index, _)| index)) {
        ship.destroy_part(part);
    }
}

#[test]
fn with_no_guns_a_fly_and_a_hawk_flee_and_a_vulture_rams() {
    for (design, kind) in [("fly-4", PilotKind::Fly), ("hawk-4", PilotKind::Hawk)] {
        let (mut range, [_, foe]) =
            against_crippled(design, kind, |machines| machines.gun.is_some());
        let range_ps = range.run(20.0).vessel(foe).motion().position.length() / range.arena.ps();
        assert!(range_ps > ESCAPE_RANGE_PS, "{design} is {range_ps} PS off");
    }
    let (mut range, [own, foe]) =
        against_crippled("vulture-4", PilotKind::Vulture, |machines| machines.gun.is_some());
    let is_ram = |event: &Event| matches!(*event, Event::Hit { ship, by, weapon: hullsong_arena::Weapon::Ram, .. } if [ship, by] == [own, foe] || [ship, by] == [foe, own]);
    assert!(range.run(15.0).count_events(is_ram) > 0);
}

#[test]
fn with_no_thrusters_a_fly_turns_and_fires_without_waiting_for_its_round() {
    let (mut range, [own, foe]) =
        against_crippled("fly-4", PilotKind::Fly, |machines| machines.rocket.is_some());
    let hits = range
        .run(20.0)
        .count_events(|event| matches!(*event, Event::Hit { ship, .. } if ship == own));
    let drift_ps = range.vessel(foe).motion().position.distance(Vec2::Y * 60.0) / range.arena.ps();
    assert!(hits >= 10 && drift_ps < 2.0, "{hits} hits, and {drift_ps} PS from where it was");
}

#[test]
fn every_burst_of_a_fly_comes_1_5_s_after_its_charge_begins() {
    let (mut range, [_, foe]) = against_crippled("fly-5", PilotKind::Fly, |_| false);
    let (mut charged_at_s, mut bursts) = (f32::NEG_INFINITY, 0);
    for time_s in (0..600u16).map(|step| 0.1 * f32::from(step)) {
        for event in range.run(0.1).events.drain(..) {
            match event {
                Event::ChargeBegan { .. } => (charged_at_s, bursts) = (time_s, bursts + 1),
                Event::BeamFired { ship, .. } if ship == foe => {
                    assert!((1.35..3.2).contains(&(time_s - charged_at_s)), "at {time_s} s");
                }
                _ => {}
            }
        }
    }
    assert!(bursts == 4 && range.shots(foe) >= 40, "{bursts} bursts of {} shots", range.shots(foe));
}

#[test]
fn a_ship_that_is_destroyed_before_its_first_tick_is_cleared_away() {
    let mut range = TestRange::new();
    let ship = range.add(layout_of(&ascii_ship(&["C"])), 1, [0.0, 0.0]);
    range.arena.destroy(ship);
    assert!(range.run(0.1).arena.vessels().is_empty());
}

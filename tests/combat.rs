//! Shots, heat, blasts, rams, breakage and pay.

use std::sync::Arc;

use glam::Vec2;
use hullsong_arena::{Arena, Environment, Event, ShipSpawn, Weapon};
use hullsong_economy::Resource;
use hullsong_pilot::{Motion, Pilot, ShipId, Team};
use hullsong_ship::{Ship, Shot, TICK_S, ticks};
use proptest::prelude::*;

use crate::support::{
    PS, ScenarioBuilder, ShipEntry, ascii_ship, assert_near, content, enemy, fixed_cases, player,
};

fn gunner(design: &str) -> ShipEntry {
    player(design, "script").with_script("{ seconds = 999, fire = true }")
}

/// An arena with one coasting `ship`.
fn adrift(ship: Ship, motion: Motion) -> Arena {
    let mut arena = Arena::new(content().rules(), PS, 1);
    arena.spawn(ShipSpawn::new("adrift", ship, Team(0), Pilot::default(), motion));
    arena
}

fn run(arena: &mut Arena, seconds: f32) -> Vec<Event> {
    (0..ticks(seconds)).flat_map(|_| arena.step(&Environment::default())).collect()
}

/// A copy of the first ship of `arena`, with its first part of this `kind` just destroyed.
fn with_part_destroyed(arena: &Arena, kind: &str) -> Ship {
    let mut ship = arena.vessels()[0].ship().clone();
    let part = ship.live_parts().position(|(_, part)| part.prototype().base_kind() == kind);
    ship.damage_part(part.expect("it has such a part"), f32::MAX);
    ship
}

proptest! {
    #![proptest_config(fixed_cases(200))]

    #[test]
    fn mass_and_momentum_are_conserved_when_a_ship_splits(
        design in prop::sample::select(&["starter", "fly-3", "hawk-3", "vulture-2"]),
        (cut_axis, cut_at) in (0..2_usize, 1.0_f32..6.0),
        velocity in prop::array::uniform2(-80.0_f32..80.0),
        (angle, spin) in (-3.0_f32..3.0, -3.0_f32..3.0),
    ) {
        let layout = Arc::clone(content().stock_ship(design).unwrap());
        let at_rest = Motion::at_rest(Vec2::ZERO, angle);
        let motion = Motion { velocity: velocity.into(), spin, ..at_rest };
        let mut ship = Ship::new(layout.clone());
        let centre = ship.mass().centre;
        let mut kg = 0.0;
        let mut momentum = Vec2::ZERO;
        let mut angular = 0.0;
        // The split comes at the end of the tick, once the whole has moved on.
        let moved = motion.after(TICK_S);
        for (index, part) in layout.parts().iter().enumerate() {
            if (part.centre()[cut_axis] - cut_at).abs() <= 0.5 {
                ship.damage_part(index, f32::MAX);
                continue;
            }
            let mass = part.prototype().mass_kg;
            let lever = moved.to_arena(part.centre() - centre);
            let own = moved.velocity_at(moved.position + lever) * mass;
            kg += mass;
            momentum += own;
            angular += lever.perp_dot(own) + mass * part.extent().length_squared() / 12.0 * spin;
        }
        let mut arena = adrift(ship, motion);
        arena.step(&Environment::default());
        for body in arena.vessels() {
            let mass = body.ship().mass();
            let motion = body.motion();
            let lever = motion.position - moved.position;
            kg -= mass.kg;
            momentum -= motion.velocity * mass.kg;
            angular -= lever.perp_dot(motion.velocity * mass.kg) + mass.inertia_kg_m2 * motion.spin;
        }
        // One lost wedge at walking pace would give ten times this error.
        prop_assert!(kg.abs() < 0.01 && momentum.length() < 10.0, "{kg} kg, {momentum} N s");
        prop_assert!(angular.abs() < 100.0, "{angular} N m s");
    }
}

#[test]
fn what_loses_its_connection_to_the_core_breaks_off_with_its_share_of_the_stores() {
    let whole = ScenarioBuilder::new(1, 1.0, [player(&ascii_ship(&["CAhhBB"]), "idle")]).arena();
    let mut arena = adrift(with_part_destroyed(&whole, "armour"), Motion::at_rest(Vec2::ZERO, 0.0));
    run(&mut arena, 1.0);
    let [ship, piece] = arena.vessels() else { panic!("there should be two bodies") };
    assert!(ship.has_core() && !piece.has_core());
    assert_eq!((ship.ship().live_parts().count(), piece.ship().live_parts().count()), (1, 4));
    let [before, kept, taken] = [&whole.vessels()[0], ship, piece]
        .map(|body| body.ship().stores().held()[Resource::Electricity]);
    assert!(taken > kept && taken + kept == before);
    run(&mut arena, 10.0);
    assert_eq!(arena.vessels().len(), 1, "wreckage crumbles");
}

#[test]
fn a_shell_kicks_the_shooter_shoves_the_target_and_blasts_a_hole() {
    let wall = ascii_ship(&["hhChh", "hhhhh", "hhhhh", "hhhhh"]);
    let shooter = player(&ascii_ship(&["K", "C", "M"]), "script")
        .with_script("{ seconds = 0.02, fire = true }");
    let trace = ScenarioBuilder::new(1, 1.0, [shooter, enemy(&wall, "idle", [0.0, 4.0])]).run();
    let shooter = &trace.ships[0];
    let wall = &trace.ships[1];
    assert!(shooter.at(0.02).motion.velocity.y < -2.0);
    assert!(wall.last().motion.velocity.y > 1.0 && wall.last().parts < wall.at(0.0).parts);
}

#[test]
fn an_invulnerable_ship_is_neither_hurt_nor_pushed() {
    let target = enemy("fly-1", "idle", [0.0, 4.0]).invulnerable();
    let trace = ScenarioBuilder::new(1, 8.0, [gunner("starter"), target]).run();
    let first = trace.ships[1].at(0.0);
    let last = trace.ships[1].last();
    assert!(
        trace.events.iter().any(|event| matches!(event, Event::Hit { weapon: Weapon::Shell, .. }))
    );
    assert!(first.motion == last.motion && first.parts == last.parts);
}

#[test]
fn a_lasers_heat_spreads_to_neighbours_melts_parts_and_fades() {
    let plate = ascii_ship(&["hhChh", "hhhhh", "AAAAA"]);
    let shooter =
        player(&ascii_ship(&["L", "C", "B"]), "script").with_script("{ seconds = 1, fire = true }");
    let mut arena =
        ScenarioBuilder::new(1, 1.0, [shooter, enemy(&plate, "idle", [0.0, 4.0])]).arena();
    run(&mut arena, 1.0);
    let mut ship = arena.vessels()[1].ship().clone();
    let [edge, beside, struck] = [0, 1, 2].map(|part| ship.heat(part));
    assert!(struck > beside && beside > edge && beside > 0.01, "{struck}, {beside}, {edge}");
    assert!(ship.health_fraction(1) == 1.0 && ship.health_fraction(2) < 1.0);
    run(&mut arena, 15.0);
    assert!(arena.vessels()[1].ship().heat(2) < 0.01);

    ship.add_heat(0, 1000.0, &content().rules().ships());
    let mut arena = adrift(ship, Motion::at_rest(Vec2::ZERO, 0.0));
    run(&mut arena, 2.0);
    assert!(!arena.vessels()[0].ship().has_part(0), "heat alone melts a part");
}

#[test]
fn tanks_magazines_and_batteries_explode_and_hull_does_not() {
    for (sign, kind, explodes) in [
        ("F", "fuel-tank", true),
        ("M", "magazine", true),
        ("B", "battery", true),
        ("h", "hull", false),
    ] {
        let design = ascii_ship(&[&format!("CAAAA{sign}")]);
        let whole = ScenarioBuilder::new(1, 1.0, [player(&design, "idle")]).arena();
        let mut arena = adrift(with_part_destroyed(&whole, kind), Motion::at_rest(Vec2::ZERO, 0.0));
        let events = run(&mut arena, 0.5);
        assert_eq!(events.iter().any(|event| matches!(event, Event::Exploded { .. })), explodes);
        assert_eq!(arena.vessels()[0].ship().health_fraction(4) < 1.0, explodes, "{kind}");
    }
}

#[test]
fn ramming_hurts_both_sides_and_a_nudge_hurts_neither() {
    for (speed, hurts) in [(3, false), (36, true), (150, true)] {
        let rammer = player("starter", "idle").with("velocity", format!("[0, {speed}]"));
        let mut arena =
            ScenarioBuilder::new(1, 1.0, [rammer, enemy("vulture-1", "idle", [0.0, 1.5])]).arena();
        run(&mut arena, 3.0);
        for (id, _) in arena.all_stats() {
            let whole = arena.vessel(id).is_some_and(|vessel| {
                let ship = vessel.ship();
                (0..ship.layout().parts().len()).all(|part| ship.health_fraction(part) == 1.0)
            });
            assert_eq!(whole, !hurts, "at {speed} m/s");
        }
    }
}

#[test]
fn a_ship_dies_with_its_core_however_whole_the_rest() {
    let whole = ScenarioBuilder::new(1, 1.0, [player("vulture-3", "idle")]).arena();
    let mut arena =
        adrift(with_part_destroyed(&whole, "large-core"), Motion::at_rest(Vec2::ZERO, 0.0));
    let events = run(&mut arena, 3.0);
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Killed { .. })).count(), 1);
    assert!(arena.vessel(ShipId::default()).is_none());
    assert!(
        !events.iter().any(|event| matches!(event, Event::BountySent { .. })),
        "nobody killed it"
    );
}

#[test]
fn a_kill_pays_a_tenth_of_the_value_rounded_down() {
    for design in ["fly-1", "hawk-2", "hulk-1"] {
        let hunter = player("starter", "ace").invulnerable();
        let trace =
            ScenarioBuilder::new(1, 120.0, [hunter, enemy(design, "idle", [0.0, 4.0])]).run();
        let value = content().stock_ship(design).unwrap().value().count();
        assert_eq!(trace.ships[0].stats.pixels().count(), value / 10, "{design}");
        assert_eq!(trace.ships[0].stats.kills(), 1);
    }
}

#[test]
fn a_kill_pays_a_tenth_of_what_the_ship_held_as_its_core_died() {
    // The shooter first makes room in its stores.
    let shooter = ascii_ship(&[" L ", "BCB", "MFM", "^ ^"]);
    let prey = ascii_ship(&["BMF", " A ", " A ", " C "]);
    let mut arena = ScenarioBuilder::new(1, 1.0, [player(&shooter, "idle")]).arena();
    let mut ship = arena.vessels()[0].ship().clone();
    let mut controls = hullsong_ship::Controls::default();
    (controls.movement, controls.triggers) = (Vec2::Y, [true; 2]);
    for _ in 0..ticks(100.0) {
        ship.run(&controls, &Default::default(), &content().rules().ships(), &mut Vec::new());
        ship.spread_heat(&content().rules().ships());
    }
    ship.pay(hullsong_economy::Supplies::of(Resource::Ammo, ship.stores().held()[Resource::Ammo]));
    let shooter = gunner(&shooter);
    arena = ScenarioBuilder::new(1, 1.0, [shooter, enemy(&prey, "idle", [0.0, 5.0])]).arena();
    arena.refit(ShipId::default(), ship);
    let held = |arena: &Arena, index: usize| arena.vessels()[index].ship().stores().held();
    let mut loot = held(&arena, 1);
    for _ in 0..ticks(30.0) {
        if arena
            .step(&Environment::default())
            .iter()
            .any(|event| matches!(event, Event::Killed { .. }))
        {
            break;
        }
        loot = held(&arena, 1);
    }
    let before = held(&arena, 0);
    arena.pay_all_bounties();
    for resource in Resource::ALL {
        let paid = (held(&arena, 0)[resource] - before[resource]).units();
        assert!(paid > 0.0, "{resource:?}");
        assert_near(paid, loot[resource].units() / 10.0, 0.000_5, resource.name());
    }
}

#[test]
fn the_fastest_shell_hits_the_thinnest_moving_part() {
    let gun = ascii_ship(&["K", "C", "M"]);
    let rod = ascii_ship(&["hhhhhhChhhhhh"]);
    for step in 0..12 {
        let shooter = gunner(&gun).with("velocity", "[0, 400]").invulnerable();
        let rod =
            enemy(&rod, "idle", [0.0, 20.0 + step as f32 * 0.15]).with("velocity", "[0, -400]");
        let trace = ScenarioBuilder::new(1, 0.22, [shooter, rod]).run();
        let struck = |event: &Event| matches!(event, Event::Hit { weapon: Weapon::Shell, .. });
        assert!(trace.events.iter().any(struck), "from {step}");
    }
}

#[test]
fn the_fastest_gun_of_all_hits_a_thin_rod_that_sweeps_across_its_line() {
    let content = content();
    let shells = content.catalogue().iter().filter_map(|part| match part.machines.gun?.shot {
        Shot::Shell(shell) => Some((&part.kind, shell.speed_m_s)),
        Shot::Beam(_) => None,
    });
    let (kind, speed_m_s) = shells.max_by(|(_, a), (_, b)| a.total_cmp(b)).unwrap();
    let gun = ascii_ship(&["*", "C", "M", "B"]).replace('*', kind);
    // About how far the muzzle is ahead of the centre of mass.
    let muzzle_m = 2.0;
    // The first rod is hit broadside on, and is one cell thick. The second is one cell wide.
    let rods = [
        (ascii_ship(&["hhhhhhChhhhhh"]), [0.0, -400.0]),
        (
            ascii_ship(&["h", "h", "h", "h", "h", "h", "C", "h", "h", "h", "h", "h", "h"]),
            [400.0, 0.0],
        ),
    ];
    for (rod, velocity) in rods.map(|(rod, velocity)| (rod, Vec2::from(velocity))) {
        // The moments of impact are spread over a whole tick.
        for meets_s in (0..12).map(|step| (6.0 + step as f32 / 12.0) * TICK_S) {
            let impact = Vec2::Y * (muzzle_m + speed_m_s * meets_s);
            let rod = ShipEntry::new("rod", &rod, 1, "idle", impact - velocity * meets_s);
            let ships = [gunner(&gun).invulnerable(), rod.with("velocity", velocity)];
            let trace = ScenarioBuilder::new(1, meets_s + 2.0 * TICK_S, ships).run();
            let struck = |event: &Event| matches!(event, Event::Hit { weapon: Weapon::Shell, .. });
            assert!(trace.events.iter().any(struck), "{kind} at {velocity} after {meets_s} s");
        }
    }
}

#[test]
fn a_core_that_is_destroyed_between_two_ticks_does_not_grow_back_to_hide_its_death() {
    let mut ship =
        hullsong_ship::Ship::new(content().stock_ship("flagship-singer").unwrap().clone());
    let core = ship.layout().core().unwrap();
    ship.destroy_part(core);
    ship.run_repairs(|_| false);
    assert!(!ship.has_part(core));
}

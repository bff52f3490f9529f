//! What sets each weapon, each defence and each other part apart from the rest.

use std::collections::BTreeSet;

use glam::Vec2;
use hullsong_arena::Event;
use hullsong_economy::Resource;
use hullsong_encounter::Effect;
use hullsong_pilot::{Aim, Pilot, PilotKind, ShipId};
use hullsong_ship::{Availability, PartGroup, Shot, VeilKind};
use rand::SeedableRng;

use crate::support::{
    TestRange, armoured_target, ascii_ship, assert_near, content, layout_of, manual_helm, part_of,
    stock, test_ship,
};

/// Fires one shot from a gun of this `kind` at an armoured target dead ahead.
fn one_shot(kind: &str) -> (TestRange, ShipId) {
    let mut range = TestRange::new();
    let gunner = range.add_gunner(kind, [0.0, 0.0]);
    let target = range.add(armoured_target(), 1, [0.0, 45.0]);
    range.run(0.05).arena.take_helm(gunner, manual_helm(false, Vec2::ZERO));
    range.run(if kind == "mine-layer" { 3.0 } else { 0.55 });
    assert_eq!(range.shots(gunner), 1, "{kind}");
    (range, target)
}

/// The effect of one shot on the target's parts.
struct PartsHit {
    /// The number of parts that are damaged or destroyed.
    damaged: usize,
    destroyed: usize,
}

fn parts_hit(kind: &str) -> PartsHit {
    let (range, target) = one_shot(kind);
    let ship = range.ship(target);
    PartsHit {
        damaged: ship.damaged_parts().len(),
        destroyed: ship.layout().parts().len() - ship.live_parts().count(),
    }
}

fn damage_of(kind: &str) -> f32 {
    let (range, target) = one_shot(kind);
    range.health_lost(target)
}

#[test]
fn every_gun_does_damage_uses_its_stores_and_has_a_style_of_its_own() {
    let content = content();
    let mut styles = BTreeSet::new();
    let guns = content.catalogue().iter().filter(|part| {
        part.grade() == 1
            && part.group == PartGroup::Weapons
            && part.availability != Availability::Never
    });
    for (part, gun) in guns.filter_map(|part| Some((part, part.machines.gun?))) {
        let kind = &part.kind;
        let (range, target) = one_shot(kind);
        let stores = range.ship(ShipId::default()).stores();
        assert!(range.health_lost(target) > 0.0 && stores.held() != stores.capacity(), "{kind}");
        let style = format!("{:?} {}", gun.style, matches!(gun.shot, Shot::Beam(_)));
        assert!(styles.insert(style), "{kind}");
    }
    assert_eq!(styles.len(), 24);
}

#[test]
fn lasers_burn_one_part_and_shells_blast_several() {
    assert!(
        parts_hit("laser").damaged == 1
            && parts_hit("heavy-laser").damaged == 1
            && damage_of("heavy-laser") > 3.0 * damage_of("laser")
    );
    assert!(
        parts_hit("cannon").damaged >= 4
            && parts_hit("antimatter-gun").damaged > 3 * parts_hit("cannon").damaged
    );
    assert!(parts_hit("mass-driver").destroyed == 1 && parts_hit("cannon").destroyed == 0);
    let [flak, cannon] = ["flak", "cannon"].map(|kind| {
        let mut range = TestRange::new();
        let gunner = range.add_gunner(kind, [0.0, 0.0]);
        range.run(4.0).shots(gunner)
    });
    assert!(flak > 2 * cannon);
}

#[test]
fn a_turret_a_missile_and_a_mine_hit_what_a_cannon_cannot() {
    let health_lost = |kind, aim: [f32; 2]| {
        let mut range = TestRange::new();
        let gunner = range.add_gunner(kind, [0.0, 0.0]);
        let target = range.add(armoured_target(), 1, [22.0, 66.0]);
        let mut helm = manual_helm(true, Vec2::ZERO);
        helm.aim = Aim::Point(aim.into());
        range.arena.take_helm(gunner, helm);
        range.run(4.0).health_lost(target)
    };
    assert!(
        health_lost("cannon", [0.0, 66.0]) == 0.0
            && health_lost("missile-rack", [0.0, 66.0]) > 0.0
            && health_lost("mine-layer", [0.0, 66.0]) > 0.0
    );
    assert!(
        health_lost("cannon", [22.0, 50.0]) == 0.0 && health_lost("turret", [22.0, 66.0]) > 0.0
    );
}

#[test]
fn plasma_heats_a_patch_of_hull() {
    let [plasma, cannon] = ["plasma-gun", "cannon"].map(|kind| {
        let (range, target) = one_shot(kind);
        let ship = range.ship(target);
        ship.live_parts().filter(|&(part, _)| ship.heat(part) > 0.1).count()
    });
    assert!(plasma >= 4 && cannon == 0, "{plasma} {cannon}");
}

#[test]
fn a_gravity_lance_drags_its_target_in() {
    let (range, target) = one_shot("gravity-lance");
    assert!(range.vessel(target).motion().velocity.y < -1.0);
}

#[test]
fn a_stasis_slug_bores_a_line_and_a_bubble_takes_a_disc_however_tough() {
    let PartsHit { damaged, destroyed } = parts_hit("stasis-cannon");
    assert!(destroyed >= 2 && damaged == destroyed + 1, "{damaged} {destroyed}");
    let mut range = TestRange::new();
    range.add_gunner("stretch-bubbler", [0.0, 0.0]);
    let tough = range
        .add_with(armoured_target(), 1, [0.0, 45.0], |spawn| spawn.ship.set_damage_factor(1e-6));
    let gone = range.run(0.6).ship(tough).damaged_parts().len();
    let plain = parts_hit("stretch-bubbler");
    assert!(gone >= 4 && plain.damaged == gone && plain.destroyed == gone);
}

#[test]
fn a_neutron_beam_passes_armour_to_the_core() {
    let (range, target) = one_shot("neutron-gun");
    assert_eq!(range.ship(target).damaged_parts(), [part_of(range.ship(target), "core")]);
}

/// Puts a ship with this `defence`, and with its spare buttons held, before a gun of that `kind`.
/// Returns the range after `seconds`, the defender and the gunner.
fn under_fire(defence: &str, kind: &str, seconds: f32) -> (TestRange, ShipId, ShipId) {
    let mut range = TestRange::new();
    let mut helm = manual_helm(false, Vec2::ZERO);
    (helm.buttons, helm.aim) = ([true; 4], Aim::Turn(0.0));
    let gunner = range.add_gunner(kind, [0.0, 0.0]);
    let own = range.add_with(test_ship(defence), 1, [0.0, 50.0], |spawn| {
        spawn.motion.rotation = Vec2::NEG_X;
        spawn.moored = true;
        spawn.pilot = Pilot::player(helm);
        spawn.ship.pay(hullsong_economy::Supplies::from_fn(|resource| {
            spawn.ship.stores().held()[resource].share(7, 10)
        }));
    });
    range.run(seconds);
    (range, own, gunner)
}

#[test]
fn a_shield_pays_for_a_hit_and_an_absorbing_one_gains_up_to_its_cap() {
    let [
        (bare_damage, bare_charge),
        (plain_damage, plain_charge),
        (absorbing_damage, absorbing_charge),
    ] = ["hull", "shield", "absorbing-shield"].map(|defence| {
        let (range, own, _) = under_fire(defence, "cannon", 3.0);
        (range.health_lost(own), range.held(own, Resource::Electricity))
    });
    assert!(bare_damage > 50.0 && plain_damage == 0.0 && absorbing_damage == 0.0);
    assert!(
        plain_charge < bare_charge && absorbing_charge > bare_charge + 0.08,
        "{bare_charge} {plain_charge} {absorbing_charge}"
    );
    let (range, own, _) = under_fire("absorbing-shield-4", "cannon", 30.0);
    assert_near(range.ship(own).stores().level(Resource::Electricity), 0.5, 0.001, "the charge");
}

#[test]
fn a_mirror_hurts_the_laser_that_hits_it() {
    let (range, _, gunner) = under_fire("mirror", "laser", 1.0);
    assert!(range.health_lost(gunner) > 10.0);
}

#[test]
fn point_defence_stops_missiles_but_no_shell_and_no_beam() {
    let damaged_and_intercepted = ["missile-rack", "cannon", "laser"].map(|kind| {
        let (range, own, _) = under_fire("point-defence", kind, 4.0);
        (
            range.health_lost(own) > 0.0,
            range.count_events(|event| matches!(event, Event::Intercepted { .. })) > 0,
        )
    });
    assert_eq!(damaged_and_intercepted, [(false, true), (true, false), (true, false)]);
}

#[test]
fn a_phase_switch_lets_shots_through_for_a_moment_and_then_rests() {
    let (mut range, own, _) = under_fire("phase-switch", "laser", 1.4);
    assert_eq!(range.health_lost(own), 0.0);
    assert!(
        range.run(1.0).health_lost(own) > 20.0
            && range.count_events(|event| matches!(event, Event::VeilRaised { .. })) == 1
    );
}

#[test]
fn a_cloak_hides_a_ship_until_it_fires_but_not_from_a_radar() {
    for (equipment, is_found) in [("hull", false), ("radar", true)] {
        let mut range = TestRange::new();
        let mut helm = manual_helm(false, Vec2::ZERO);
        helm.buttons[1] = true;
        let own = range.add_with(
            layout_of(&ascii_ship(&["L", "C", "B", "*"]).replace('*', "cloak")),
            0,
            [0.0, 0.0],
            |spawn| spawn.pilot = Pilot::player(helm),
        );
        let pilot =
            Pilot::new(PilotKind::Vulture, &[], &mut rand_chacha::ChaCha8Rng::seed_from_u64(1));
        let hunter = range.add_with(test_ship(equipment), 1, [110.0, 0.0], |spawn| {
            (spawn.pilot, spawn.moored) = (pilot, true)
        });
        assert_eq!(range.run(1.0).vessel(hunter).pilot().target().is_some(), is_found);
        range.arena.take_helm(own, manual_helm(true, Vec2::ZERO));
        assert!(
            !range.run(0.1).ship(own).is_veiled(VeilKind::Cloak)
                && range.vessel(hunter).pilot().target() == Some(own)
        );
    }
}

#[test]
fn a_radar_lets_a_sensor_see_farther() {
    let found = ["hull", "radar"].map(|equipment| {
        let mut range = TestRange::new();
        let own = range.add(
            layout_of(
                &ascii_ship(&["*", "C", "h"])
                    .replace("hull", "enemy-sensor")
                    .replace('*', equipment),
            ),
            0,
            [0.0, 0.0],
        );
        range.add(armoured_target(), 1, [0.0, 250.0]);
        range.run(0.1).ship(own).output(0, "found")
    });
    assert_eq!(found, [false, true].map(|is_on| Some(hullsong_ship::SignalValue::Switch(is_on))));
}

#[test]
fn a_heat_sink_and_a_radiator_keep_a_laser_cooler() {
    let [bare, sunk, radiated] = ["hull", "heat-sink", "radiator"].map(|kind| {
        let mut range = TestRange::new();
        let layout = layout_of(
            &ascii_ship(&["L*", "CB"]).replace('*', kind).replace("'laser'", "'heavy-laser'"),
        );
        let own = range.add_with(layout, 0, [0.0, 0.0], |spawn| {
            (spawn.unlimited, spawn.pilot) = (true, Pilot::player(manual_helm(true, Vec2::ZERO)))
        });
        let ship = range.run(10.0).ship(own);
        ship.heat(part_of(ship, "heavy-laser"))
    });
    assert!(sunk < 0.6 * bare && radiated < 0.6 * bare, "{bare} {sunk} {radiated}");
}

#[test]
fn free_sources_stop_at_a_quarter_and_no_converter_beats_the_shop() {
    for (kind, resource) in [("solar-panel", Resource::Electricity), ("star-scoop", Resource::Fuel)]
    {
        let [bare, fitted] = ["hull", kind].map(|kind| {
            let mut range = TestRange::new();
            let own = range.add_with(test_ship(kind), 0, [0.0, 0.0], |spawn| {
                _ = spawn.ship.pay(spawn.ship.stores().held())
            });
            [5.0, 300.0].map(|seconds| range.run(seconds).ship(own).stores().level(resource))
        });
        assert!(fitted[0] > 1.9 * bare[0] && fitted[1] == 0.25, "{kind}: {bare:?} {fitted:?}");
    }
    let mut range = TestRange::new();
    let spent = hullsong_economy::Supplies::of(
        Resource::Ammo,
        hullsong_economy::Amount::from_thousandths(8000),
    );
    let own =
        range.add_with(test_ship("ammo-press"), 0, [0.0, 0.0], |spawn| _ = spawn.ship.pay(spent));
    let made = range.run(20.0).held(own, Resource::Ammo);
    let burnt = 80.0 - range.held(own, Resource::Fuel);
    assert!(made > 2.0 && made * 2.5 <= burnt / 2.0, "{made} ammo for {burnt} fuel");
}

#[test]
fn a_cargo_bay_holds_more_and_does_not_explode() {
    let mut range = TestRange::new();
    let own = range.add(test_ship("cargo-bay"), 0, [0.0, 0.0]);
    assert_eq!(range.held(own, Resource::Fuel), 200.0);
    range.add_with(test_ship("cargo-bay"), 0, [50.0, 0.0], |spawn| {
        spawn.ship.damage_part(part_of(&spawn.ship, "cargo-bay"), 1e9)
    });
    assert_eq!(range.run(0.5).count_events(|event| matches!(event, Event::Exploded { .. })), 0);
}

#[test]
fn a_wheel_and_a_gimballed_thruster_each_turn_a_ship_that_could_hardly_turn() {
    let [(plain_spin, _), (wheel_spin, wheel_fuel), (gimballed_spin, _)] =
        ["thruster", "reaction-wheel", "gimballed-thruster"].map(|kind| {
            let mut range = TestRange::new();
            let mut helm = manual_helm(false, Vec2::ZERO);
            helm.aim = Aim::Turn(1.0);
            let layout = layout_of(
                &ascii_ship(&["A", "A", "A", "A", "C", "F", "A", "A", "*"]).replace('*', kind),
            );
            let own =
                range.add_with(layout, 0, [0.0, 0.0], |spawn| spawn.pilot = Pilot::player(helm));
            (range.run(0.3).vessel(own).motion().spin, range.held(own, Resource::Fuel))
        });
    assert!(
        wheel_spin > 5.0 * plain_spin && gimballed_spin > 2.0 * plain_spin,
        "{plain_spin} {wheel_spin} {gimballed_spin}"
    );
    assert_eq!(wheel_fuel, 80.0);
}

#[test]
fn each_part_has_a_look_a_tooltip_a_way_to_get_it_and_a_stock_ship() {
    let content = content();
    let mut looks = BTreeSet::new();
    let flown: BTreeSet<_> = content
        .stock_ship_names()
        .flat_map(|name| {
            stock(name)
                .parts()
                .iter()
                .map(|part| part.prototype().base_kind().to_owned())
                .collect::<Vec<_>>()
        })
        .collect();
    for part in content.catalogue().iter().filter(|part| part.grade() == 1 && !part.is_hulk_core())
    {
        let kind = &part.kind;
        let plan = content.run();
        assert!(
            looks.insert(format!(
                "{:?}",
                (part.plate, &part.model, &part.drawing, part.outline, part.size)
            )) && part.description.len() > 15,
            "{kind}"
        );
        if part.artifact {
            let mut effects = content.encounter_catalogue().items().flat_map(|item| &item.effects);
            assert!(
                effects.any(|effect| matches!(effect, Effect::Blueprint(given) if given == kind)),
                "{kind}"
            );
            continue;
        }
        let has_blueprint = plan.starting_parts.iter().any(|part| part.kind == *kind)
            || plan.blueprints.iter().any(|part| part.kind == *kind);
        assert_eq!(has_blueprint, part.availability == Availability::Blueprint, "{kind}");
        assert!(
            flown.contains(kind)
                || part.crumbles
                || matches!(part.group, PartGroup::Logic | PartGroup::Sensors),
            "{kind} is on no stock ship"
        );
    }
    assert!(looks.len() >= 45);
}

#[test]
fn a_part_lists_each_of_its_machines_by_its_key_in_part_files() {
    let content = content();
    let names = |kind| content.catalogue().get(kind).unwrap().machines.names();
    assert_eq!(names("cargo-bay"), ["store", "hold_kg"]);
    assert_eq!(names("core"), ["core", "control", "gun", "store", "trickle", "explosive"]);
    assert_eq!(names("hull"), [""; 0]);
}

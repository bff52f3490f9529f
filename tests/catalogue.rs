//! What sets each weapon, each defence and each other part apart from the rest.

use std::collections::BTreeSet;

use glam::Vec2;
use hullsong_arena::Event;
use hullsong_economy::Resource;
use hullsong_encounter::Effect;
use hullsong_pilot::{Aim, Pilot, PilotKind, ShipId};
use hullsong_ship::{Group, Shot, Veiling};
use rand::SeedableRng;

use crate::support::{
    Range, assert_near, content, drawn, hands, layout_of, part_of, rig, stock, wall,
};

/// One shot at a wall dead ahead.
fn one_shot(kind: &str) -> (Range, ShipId) {
    let mut range = Range::new();
    let (gunner, target) = (range.add_gunner(kind, [0.0, 0.0]), range.add(wall(), 1, [0.0, 45.0]));
    range.run(0.05).arena.take_helm(gunner, hands(false, Vec2::ZERO));
    range.run(if kind == "mine-layer" { 3.0 } else { 0.55 });
    assert_eq!(range.shots(gunner), 1, "{kind}");
    (range, target)
}

/// How many parts of the wall were hurt, and how many destroyed.
fn marks(kind: &str) -> (usize, usize) {
    let (range, target) = one_shot(kind);
    let ship = range.ship(target);
    (ship.hurt_parts().len(), ship.layout().parts().len() - ship.living().count())
}

fn harm_of(kind: &str) -> f32 {
    let (range, target) = one_shot(kind);
    range.harm(target)
}

#[test]
fn every_gun_does_harm_uses_its_stores_and_has_a_style_of_its_own() {
    let (content, mut styles) = (content(), BTreeSet::new());
    let guns =
        content.catalogue().iter().filter(|it| it.grade() == 1 && it.group == Group::Weapons);
    for (kind, gun) in guns.filter_map(|it| Some((&it.kind, it.machines.gun?))) {
        let (range, target) = one_shot(kind);
        let stores = range.ship(ShipId::default()).stores();
        assert!(range.harm(target) > 0.0 && stores.held() != stores.capacity(), "{kind}");
        // The lunging cannon is a cannon, and is meant to sound like one.
        let style = format!("{:?} {}", gun.style, matches!(gun.shot, Shot::Beam(_)));
        assert!(gun.lunge_kns > 0.0 || styles.insert(style), "{kind}");
    }
    assert_eq!(styles.len(), 14);
}

#[test]
fn lasers_burn_one_part_and_shells_blast_several() {
    assert!(
        marks("laser").0 == 1
            && marks("heavy-laser").0 == 1
            && harm_of("heavy-laser") > 3.0 * harm_of("laser")
    );
    assert!(marks("cannon").0 >= 4 && marks("antimatter-gun").0 > 3 * marks("cannon").0);
    assert!(marks("mass-driver").1 == 1 && marks("cannon").1 == 0);
    let [flak, cannon] = ["flak", "cannon"].map(|kind| {
        let mut range = Range::new();
        let gunner = range.add_gunner(kind, [0.0, 0.0]);
        range.run(4.0).shots(gunner)
    });
    assert!(flak > 2 * cannon);
}

#[test]
fn a_turret_a_missile_and_a_mine_hit_what_a_cannon_cannot() {
    let harm = |kind, aim: [f32; 2]| {
        let mut range = Range::new();
        let (gunner, target) =
            (range.add_gunner(kind, [0.0, 0.0]), range.add(wall(), 1, [22.0, 66.0]));
        let mut helm = hands(true, Vec2::ZERO);
        helm.aim = Aim::Point(aim.into());
        range.arena.take_helm(gunner, helm);
        range.run(4.0).harm(target)
    };
    assert!(
        harm("cannon", [0.0, 66.0]) == 0.0
            && harm("missile-rack", [0.0, 66.0]) > 0.0
            && harm("mine-layer", [0.0, 66.0]) > 0.0
    );
    assert!(harm("cannon", [22.0, 50.0]) == 0.0 && harm("turret", [22.0, 66.0]) > 0.0);
}

#[test]
fn plasma_heats_a_patch_of_hull() {
    let [plasma, cannon] = ["plasma-gun", "cannon"].map(|kind| {
        let (range, target) = one_shot(kind);
        range.ship(target).living().filter(|it| range.ship(target).heat(it.0) > 0.1).count()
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
    let (hurt, destroyed) = marks("stasis-cannon");
    assert!(destroyed >= 2 && hurt == destroyed + 1, "{hurt} {destroyed}");
    let mut range = Range::new();
    range.add_gunner("stretch-bubbler", [0.0, 0.0]);
    let tough = range.add_with(wall(), 1, [0.0, 45.0], |it| it.ship.set_fragility(1e-6));
    let gone = range.run(0.6).ship(tough).hurt_parts().len();
    assert!(gone >= 4 && marks("stretch-bubbler") == (gone, gone));
}

#[test]
fn a_neutron_beam_passes_armour_to_the_core() {
    let (range, target) = one_shot("neutron-gun");
    assert_eq!(range.ship(target).hurt_parts(), [part_of(range.ship(target), "core")]);
}

/// A rig with this `defence` faces a gun of that `kind`, and holds its spare buttons.
fn under_fire(defence: &str, kind: &str, seconds: f32) -> (Range, ShipId, ShipId) {
    let (mut range, mut helm) = (Range::new(), hands(false, Vec2::ZERO));
    (helm.buttons, helm.aim) = ([true; 4], Aim::Turn(0.0));
    let gunner = range.add_gunner(kind, [0.0, 0.0]);
    let own = range.add_with(rig(defence), 1, [0.0, 50.0], |it| {
        (it.motion.rotation, it.moored, it.pilot) = (Vec2::NEG_X, true, Pilot::player(helm));
        it.ship.pay(hullsong_economy::Supplies::from_fn(|each| {
            it.ship.stores().held()[each].share(7, 10)
        }));
    });
    range.run(seconds);
    (range, own, gunner)
}

#[test]
fn a_shield_pays_for_a_hit_and_an_absorbing_one_gains_up_to_its_cap() {
    let [bare, plain, absorbing] = ["hull", "shield", "absorbing-shield"].map(|defence| {
        let (range, own, _) = under_fire(defence, "cannon", 3.0);
        (range.harm(own), range.held(own, Resource::Electricity))
    });
    assert!(bare.0 > 50.0 && plain.0 == 0.0 && absorbing.0 == 0.0);
    assert!(plain.1 < bare.1 && absorbing.1 > bare.1 + 0.08, "{bare:?} {plain:?} {absorbing:?}");
    let (range, own, _) = under_fire("absorbing-shield-4", "cannon", 30.0);
    assert_near(range.ship(own).stores().level(Resource::Electricity), 0.5, 0.001, "the charge");
}

#[test]
fn a_mirror_hurts_the_laser_that_hits_it() {
    let (range, _, gunner) = under_fire("mirror", "laser", 1.0);
    assert!(range.harm(gunner) > 10.0);
}

#[test]
fn point_defence_stops_missiles_but_no_stasis_slug_and_no_beam() {
    let is_hurt = ["missile-rack", "stasis-cannon", "laser"].map(|kind| {
        let (range, own, _) = under_fire("point-defence", kind, 4.0);
        (range.harm(own) > 0.0, range.count(|it| matches!(it, Event::Intercepted { .. })) > 0)
    });
    assert_eq!(is_hurt, [(false, true), (true, false), (true, false)]);
}

#[test]
fn a_phase_switch_lets_shots_through_for_a_moment_and_then_rests() {
    let (mut range, own, _) = under_fire("phase-switch", "laser", 1.4);
    assert_eq!(range.harm(own), 0.0);
    assert!(
        range.run(1.0).harm(own) > 20.0
            && range.count(|it| matches!(it, Event::Veiled { .. })) == 1
    );
}

#[test]
fn a_cloak_hides_a_ship_until_it_fires_but_not_from_a_radar() {
    for (eyes, is_found) in [("hull", false), ("radar", true)] {
        let (mut range, mut helm) = (Range::new(), hands(false, Vec2::ZERO));
        helm.buttons[1] = true;
        let own = range.add_with(
            layout_of(&drawn(&["L", "C", "B", "*"]).replace('*', "cloak")),
            0,
            [0.0, 0.0],
            |it| it.pilot = Pilot::player(helm),
        );
        let pilot =
            Pilot::new(PilotKind::Vulture, &[], &mut rand_chacha::ChaCha8Rng::seed_from_u64(1));
        let hunter =
            range.add_with(rig(eyes), 1, [110.0, 0.0], |it| (it.pilot, it.moored) = (pilot, true));
        assert_eq!(range.run(1.0).vessel(hunter).pilot().target().is_some(), is_found);
        range.arena.take_helm(own, hands(true, Vec2::ZERO));
        assert!(
            !range.run(0.1).ship(own).is_veiled(Veiling::Cloak)
                && range.vessel(hunter).pilot().target() == Some(own)
        );
    }
}

#[test]
fn a_radar_lets_a_sensor_see_farther() {
    let found = ["hull", "radar"].map(|eyes| {
        let mut range = Range::new();
        let own = range.add(
            layout_of(&drawn(&["*", "C", "h"]).replace("hull", "enemy-sensor").replace('*', eyes)),
            0,
            [0.0, 0.0],
        );
        range.add(wall(), 1, [0.0, 250.0]);
        range.run(0.1).ship(own).output(0, "found")
    });
    assert_eq!(found, [false, true].map(|it| Some(hullsong_ship::Reading::Switch(it))));
}

#[test]
fn a_heat_sink_and_a_radiator_keep_a_laser_cooler() {
    let [bare, sunk, radiated] = ["hull", "heat-sink", "radiator"].map(|kind| {
        let mut range = Range::new();
        let layout =
            layout_of(&drawn(&["L*", "CB"]).replace('*', kind).replace("'laser'", "'heavy-laser'"));
        let own = range.add_with(layout, 0, [0.0, 0.0], |it| {
            (it.unlimited, it.pilot) = (true, Pilot::player(hands(true, Vec2::ZERO)))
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
            let mut range = Range::new();
            let own = range
                .add_with(rig(kind), 0, [0.0, 0.0], |it| _ = it.ship.pay(it.ship.stores().held()));
            [5.0, 300.0].map(|seconds| range.run(seconds).ship(own).stores().level(resource))
        });
        assert!(fitted[0] > 1.9 * bare[0] && fitted[1] == 0.25, "{kind}: {bare:?} {fitted:?}");
    }
    let mut range = Range::new();
    let spent = hullsong_economy::Supplies::of(
        Resource::Ammo,
        hullsong_economy::Amount::from_thousandths(8000),
    );
    let own = range.add_with(rig("ammo-press"), 0, [0.0, 0.0], |it| _ = it.ship.pay(spent));
    let (made, burnt) =
        (range.run(20.0).held(own, Resource::Ammo), 80.0 - range.held(own, Resource::Fuel));
    assert!(made > 2.0 && made * 2.5 <= burnt / 2.0, "{made} ammo for {burnt} fuel");
}

#[test]
fn a_cargo_bay_holds_more_and_does_not_explode() {
    let mut range = Range::new();
    let own = range.add(rig("cargo-bay"), 0, [0.0, 0.0]);
    assert_eq!(range.held(own, Resource::Fuel), 200.0);
    range.add_with(rig("cargo-bay"), 0, [50.0, 0.0], |it| {
        it.ship.hurt(part_of(&it.ship, "cargo-bay"), 1e9)
    });
    assert_eq!(range.run(0.5).count(|it| matches!(it, Event::Exploded { .. })), 0);
}

#[test]
fn a_wheel_and_a_gimballed_thruster_each_turn_a_ship_that_could_hardly_turn() {
    let [plain, wheel, gimballed] =
        ["thruster", "reaction-wheel", "gimballed-thruster"].map(|kind| {
            let (mut range, mut helm) = (Range::new(), hands(false, Vec2::ZERO));
            helm.aim = Aim::Turn(1.0);
            let layout = layout_of(
                &drawn(&["A", "A", "A", "A", "C", "F", "A", "A", "*"]).replace('*', kind),
            );
            let own = range.add_with(layout, 0, [0.0, 0.0], |it| it.pilot = Pilot::player(helm));
            (range.run(0.3).vessel(own).motion().spin, range.held(own, Resource::Fuel))
        });
    assert!(
        wheel.0 > 5.0 * plain.0 && gimballed.0 > 2.0 * plain.0 && wheel.1 == 80.0,
        "{plain:?} {wheel:?} {gimballed:?}"
    );
}

#[test]
fn each_part_has_a_look_a_tooltip_a_way_to_get_it_and_a_stock_ship() {
    let (content, mut looks) = (content(), BTreeSet::new());
    let flown: BTreeSet<_> = content
        .stock_ship_names()
        .flat_map(|it| {
            stock(it)
                .parts()
                .iter()
                .map(|it| it.prototype().plain_kind().to_owned())
                .collect::<Vec<_>>()
        })
        .collect();
    for part in content.catalogue().iter().filter(|it| it.grade() == 1 && !it.makes_a_hulk()) {
        let (kind, plan) = (&part.kind, content.run());
        assert!(
            looks.insert(format!("{:?}", (part.glyph, &part.drawing, part.outline, part.size)))
                && part.description.len() > 15,
            "{kind}"
        );
        if part.artifact {
            let mut effects = content.compendium().items().flat_map(|it| &it.effects);
            assert!(effects.any(|it| matches!(it, Effect::Blueprint(it) if it == kind)), "{kind}");
            continue;
        }
        assert!(
            plan.starting_parts.iter().any(|it| it.kind == *kind)
                || plan.blueprints.iter().any(|it| it.kind == *kind),
            "{kind}"
        );
        assert!(
            flown.contains(kind) || matches!(part.group, Group::Logic | Group::Sensors),
            "{kind} is on no stock ship"
        );
    }
    assert!(looks.len() >= 45);
}

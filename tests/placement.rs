//! The rules that make it matter where a part is: lanes, neighbours, core load and counters.

use std::sync::Arc;

use glam::Vec2;
use hullsong_arena::Event;
use hullsong_content::{Content, Source};
use hullsong_editor::{DesignStats, advice};
use hullsong_pilot::{Aim, Pilot, PilotKind, ShipId};
use hullsong_ship::{Facing, Layout, Ship, TICK_S};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::support::{
    ScenarioBuilder, TestRange, armoured_target, ascii_ship, assert_near, content, enemy,
    layout_of, manual_helm, mean, part_of, player, stock,
};

fn drawn(rows: &[&str], kind: &str) -> Arc<Layout> {
    layout_of(&ascii_ship(rows).replace('*', kind))
}

fn stats(rows: &[&str]) -> DesignStats {
    DesignStats::of(drawn(rows, ""))
}

/// A moored `ship` that holds its triggers and aims at a point.
fn firing(ship: Ship, aim: [f32; 2]) -> (TestRange, ShipId) {
    let mut range = TestRange::new();
    let helm =
        hullsong_pilot::Helm { aim: Aim::Point(aim.into()), ..manual_helm(true, Vec2::ZERO) };
    let id = range.add_with(ship.layout().clone(), 0, [0.0, 0.0], |spawn| {
        spawn.ship = ship;
        spawn.moored = true;
        spawn.pilot = Pilot::player(helm);
    });
    (range, id)
}

fn ammo_used(ship: Ship, aim: [f32; 2]) -> f32 {
    let (mut range, id) = firing(ship, aim);
    let ammo = |range: &TestRange| range.held(id, hullsong_economy::Resource::Ammo);
    let before = ammo(range.run(1.0));
    before - ammo(range.run(3.0))
}

#[test]
fn a_gun_behind_its_own_hull_holds_fire_until_the_hull_is_shot_off() {
    let mut ship = Ship::new(drawn(&["Ah", " h", "Kh", "CM"], ""));
    assert_eq!(ammo_used(ship.clone(), [0.0, 500.0]), 0.0);
    assert_eq!(ship.blocked_parts(), [part_of(&ship, "cannon")]);

    let (mut range, id) = firing(ship.clone(), [0.0, 500.0]);
    ship.damage_part(part_of(&ship, "armour"), f32::MAX);
    range.arena.replace_ship(id, ship);
    range.run(0.1);
    assert!(range.ship(id).blocked_parts().is_empty());
    assert!(ammo_used(range.ship(id).clone(), [0.0, 500.0]) > 0.0);
}

#[test]
fn a_gun_beside_a_wall_fires_only_away_from_it_and_a_turret_fires_over_it() {
    let beside_wall = Ship::new(drawn(&["h ", "h ", "h ", "h ", "h ", "hK", "CM"], ""));
    let gun = part_of(&beside_wall, "cannon");
    let is_clear =
        |x: f32| beside_wall.lanes().obstacle_to_fire(gun, Vec2::new(x, 1.0).normalize()).is_none();
    assert_eq!([-0.2, 0.0, 0.2].map(is_clear), [false, true, true]);

    let buried = Ship::new(drawn(&["AAA", "A*A", "BCB"], "turret"));
    let (mut range, _) = firing(buried, [0.0, 500.0]);
    let target = range.add(armoured_target(), 1, [0.0, 40.0]);
    assert!(range.run(1.0).health_lost(target) > 20.0);
}

#[test]
fn a_thruster_needs_three_clear_cells_or_gives_a_quarter_of_its_thrust() {
    let thrust_with_a_gap_of = |cells: usize| {
        let rows = [&["hCh", "h^h"][..], &vec!["h h"; cells], &["hhh"]].concat();
        let ship = Ship::new(drawn(&rows, ""));
        ship.handling().toward(Vec2::Y).y * ship.mass().kg
    };
    let [none, two, three] = [0, 2, 3].map(thrust_with_a_gap_of);
    assert_near(none / three, 0.25, 0.01, "with no gap");
    assert_near(two / three, 0.25, 0.01, "with a gap of two");
}

#[test]
fn a_radiator_sheds_heat_through_its_open_sides_and_armour_holds_heat_in() {
    let heat_left = |rows: &[&str], kind| {
        let mut ship = Ship::new(drawn(rows, kind));
        let rules = content().rules().ships();
        let gun = part_of(&ship, "laser");
        ship.add_heat(gun, 200.0, &rules);
        (0..180).for_each(|_| ship.spread_heat(&rules));
        ship.heat(gun)
    };
    let buried = heat_left(&[" hh", "L*h", "Chh"], "radiator");
    let open = heat_left(&["   ", "L* ", "C  "], "radiator");
    assert!(open < 0.7 * buried, "{open} {buried}");
    let [in_hull, in_armour] =
        ["hull", "armour"].map(|kind| heat_left(&["*L*", "***", " C "], kind));
    assert!(in_armour > 1.05 * in_hull, "{in_armour} {in_hull}");
}

#[test]
fn a_store_boosts_the_part_that_it_feeds_while_it_lives_and_two_are_the_most_that_count() {
    let damage = |rows| stats(rows).damage_per_s();
    let alone = damage(&[" L ", " h ", "BCB"]);
    assert_near(damage(&["BL ", " h ", "BCB"]) / alone, 1.15, 0.001, "one battery");
    assert_near(damage(&["BLB", " B ", "BCB"]) / alone, 1.15 * 1.15, 0.001, "three batteries");
    assert_near(damage(&["ML ", " h ", "BCB"]) / alone, 1.0, 0.001, "a magazine");
    let shells = damage(&["MK ", " h ", "MCM"]) / damage(&[" K ", " h ", "MCM"]);
    assert_near(shells, 1.15, 0.001, "a magazine beside a cannon");
    let thrust = |rows| stats(rows).acceleration_m_s2(Facing::Up);
    assert_near(
        thrust(&["C", "h", "F", "^"]) / thrust(&["C", "F", "h", "^"]),
        1.15,
        0.01,
        "a tank",
    );

    let mut range = TestRange::new();
    let id = range.add_with(drawn(&["BL", " h", " C"], ""), 0, [0.0, 0.0], |spawn| {
        spawn.ship.damage_part(part_of(&spawn.ship, "battery"), f32::MAX);
    });
    let ship = range.run(0.5).ship(id);
    let laser = part_of(ship, "laser");
    assert!(ship.lanes().boosters_of(laser).is_empty() && ship.health_fraction(laser) < 1.0);
}

#[test]
fn guns_beyond_the_cores_capacity_add_nothing_and_a_better_core_carries_them() {
    let row_of = |guns: usize, core: &str| {
        let rows = ["L".repeat(guns), "h".repeat(guns), "*B".into()];
        DesignStats::of(drawn(&rows.each_ref().map(String::as_str), core))
    };
    let [full, double, better] = [row_of(12, "core"), row_of(24, "core"), row_of(19, "core-4")];
    let loadout = double.ship().loadout();
    assert_eq!((loadout.load(), loadout.capacity(), loadout.efficiency()), (48, 24, 0.5));
    assert_near(double.damage_per_s() / full.damage_per_s(), 1.0, 0.001, "twice the guns");
    assert_near(better.damage_per_s() / full.damage_per_s(), 19.0 / 12.0, 0.001, "a better core");
}

#[test]
fn advice_names_each_blocked_part_and_an_overloaded_core() {
    let stats = stats(&["A           ", "LLLLLLLLLLLL", "^hBCFhhhhhhh", "hh          "]);
    let design = stats.ship().layout().design();
    let text = Vec::from_iter(advice(&stats).iter().flat_map(|advice| advice.sentences(design)))
        .join("\n");
    for wanted in [
        "The laser at [0, 2] cannot fire ahead",
        "The thruster at [0, 1] gives 25% of its thrust",
        "The core at [3, 1] carries a load of 25 and is built for 24, so everything runs at 96%",
    ] {
        assert!(text.contains(wanted), "{text}");
    }
    assert_eq!(text.matches("cannot fire").count(), 1);
}

/// The ship of these `rows` after a gun of this `kind` has fired at its nose for two seconds.
fn after_fire(rows: &[&str], defence: &str, gun: &str) -> (Ship, f32) {
    let mut range = TestRange::new();
    range.add_gunner(gun, [0.0, 0.0]);
    let target = range.add_with(drawn(rows, defence), 1, [0.0, 50.0], |spawn| {
        spawn.motion.rotation = Vec2::NEG_X;
        spawn.moored = true;
    });
    range.run(2.0);
    (range.ship(target).clone(), range.health_lost(target))
}

#[test]
fn shields_share_their_heat_and_missiles_pass_an_arc_but_not_a_dome() {
    let heat = |rows| {
        let (ship, lost) = after_fire(rows, "shield", "cannon");
        assert_eq!(lost, 0.0);
        ship.heat(part_of(&ship, "shield"))
    };
    let [one, two] = [heat(&["*A ", "BCB"]), heat(&["*A*", "BCB"])];
    assert!(two > 0.9 * one && one > 0.0, "{one} {two}");
    let lost_to_missiles = |defence| after_fire(&["*AA", "BCB"], defence, "missile-rack").1;
    assert!(lost_to_missiles("shield") > 0.0);
    assert_eq!(after_fire(&["*  ", "BCB"], "shield-dome", "missile-rack").1, 0.0);
}

#[test]
fn armour_resists_shells_and_melts_under_beams() {
    let share_of_hull = |gun| {
        let lost = |kind| after_fire(&["***", "***", " C "], kind, gun).1;
        lost("armour-4") / lost("heat-sink")
    };
    let [shells, beams] = ["flak", "turret"].map(share_of_hull);
    assert!(shells < 0.8 && beams > 1.1, "{shells} {beams}");
}

#[test]
fn a_ship_ten_times_as_heavy_turns_at_most_half_as_fast() {
    let [light, heavy] = ["starter", "flagship-brawler"].map(|name| DesignStats::of(stock(name)));
    assert!(heavy.mass_kg() > 9.0 * light.mass_kg());
    assert!(heavy.turn_deg_s() < 0.5 * light.turn_deg_s(), "{}", heavy.turn_deg_s());
}

#[test]
fn a_mods_part_with_no_load_gets_one_from_its_price_unless_it_is_plating() {
    let part = |kind: &str, machines: &str| {
        let text = format!(
            "format = 1\nkind = '{kind}'\nname = 'Part'\ngroup = 'flight'\nprice = 140\nmass_kg = \
             99\nhealth = 99\n{machines}"
        );
        Source::new(format!("{kind}.toml"), text.as_bytes())
    };
    let mods = vec![part("wheel", "machines.wheel = { torque_nm = 1000 }"), part("slab", "")];
    let content = Content::with_mods(mods).unwrap();
    assert_eq!(["wheel", "slab"].map(|kind| content.catalogue().get(kind).unwrap().load()), [4, 0]);
}

#[test]
fn a_long_tail_draws_no_fire_away_from_a_ship() {
    let share_that_hits = |tail: usize| {
        let rows =
            [&["AAAAAAA"; 3][..], &["AAACAAA"], &["AAAAAAA"; 3], &vec!["   h"; tail]].concat();
        let ships = [
            player("duellist-laser", "ace").invulnerable(),
            enemy(&ascii_ship(&rows), "idle", [5.0, 0.0]),
        ];
        let trace = ScenarioBuilder::new(1, 4.0, ships).run();
        trace.events.iter().filter(|event| matches!(event, Event::Hit { .. })).count() as f32
            / trace.ships[0].last().shots as f32
    };
    let [compact, tailed] = [0, 20].map(share_that_hits);
    assert!(tailed > 0.8 * compact, "{compact} {tailed}");
}

#[test]
fn a_pilot_hits_nearer_the_core_of_a_ship_at_rest_than_of_one_that_moves() {
    let mean_miss_m = |speed_m_s: f32| {
        let velocity = Vec2::Y * speed_m_s;
        let mut range = TestRange::new();
        range.add_with(stock("duellist-laser"), 0, [-40.0, 0.0], |spawn| {
            spawn.pilot = Pilot::new(PilotKind::Ace, &[], &mut ChaCha8Rng::seed_from_u64(1));
            spawn.motion.velocity = velocity;
        });
        let rows = [&["AAAAAAAAAAA"; 5][..], &["AAAAACAAAAA"], &["AAAAAAAAAAA"; 5]].concat();
        let target = range.add_with(drawn(&rows, ""), 1, [0.0, 0.0], |spawn| {
            spawn.motion.velocity = velocity;
            spawn.invulnerable = true;
        });
        let misses = (0..600).flat_map(|_| {
            range.events.clear();
            let core = range.run(TICK_S).vessel(target).motion().position;
            let miss_m = |event: &Event| match *event {
                Event::Hit { at, direction, .. } => Some(direction.perp_dot(core - at).abs()),
                _ => None,
            };
            Vec::from_iter(range.events.iter().filter_map(miss_m))
        });
        mean(misses)
    };
    let [resting, moving] = [0.0, 36.0].map(mean_miss_m);
    assert!(resting < 0.6 * moving, "{resting} {moving}");
}

#[test]
fn the_ace_shoots_a_fort_of_turrets_from_beyond_its_reach() {
    let rows = ["AAAAAAA", "AAAAAAA", "AA***AA", "AABCBAA", "AA***AA", "AAAAAAA", "AAAAAAA"];
    let fort = ascii_ship(&rows).replace('*', "turret");
    let ships = [player("duellist-cannon", "ace"), enemy(&fort, "ace", [20.0, 0.0])];
    let trace = ScenarioBuilder::new(1, 60.0, ships).run();
    let attacker = &trace.ships[0];
    assert!(!trace.ships[1].is_alive() && attacker.last().parts == attacker.at(0.0).parts);
}

#[test]
fn a_ram_of_a_higher_grade_bites_deeper() {
    let parts_destroyed = |kind| {
        let mut range = TestRange::new();
        range.add_with(drawn(&["*  ", "AAA", "ACA", "AAA"], kind), 0, [0.0, -20.0], |spawn| {
            spawn.motion.velocity = Vec2::Y * 90.0;
        });
        let rows = [&["hhhhhhChhhhhh"][..], &["hhhhhhhhhhhhh"; 12]].concat();
        let target = range.add(drawn(&rows, ""), 1, [0.0, 0.0]);
        let ship = range.run(0.25).ship(target);
        ship.layout().parts().len() - ship.live_parts().count()
    };
    let [plain, best] = ["ram-prow", "ram-prow-4"].map(parts_destroyed);
    assert!(plain > 0 && best as f32 > 1.5 * plain as f32, "{plain} {best}");
}

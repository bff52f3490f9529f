//! The stock technologies: their graph, their files, and what each does to a ship. What they do to
//! a run is measured among the game crate's own tests.

use std::sync::Arc;

use glam::Vec2;
use hullsong_content::{Bonus, Content, Source, technology_serial};
use hullsong_economy::{Resource, Supplies};
use hullsong_ship::{
    Assist, Availability, Controls, FiredShot, Layout, Prototype, Ship, Shot, Surroundings, Thrust,
    ticks,
};

use crate::support::{Folder, ascii_ship, assert_refused, content, layout_of, part_of};

/// What a ship did while it ran outside any arena.
#[derive(Default)]
struct Activity {
    shots: Vec<FiredShot>,
    thrust: Thrust,
    veils: f32,
    interceptions: f32,
}

/// Runs a ship's machines for `seconds`, with flight assist off and the controls that `adjust`
/// sets.
fn run_ship(ship: &mut Ship, seconds: f32, adjust: impl Fn(&mut Controls)) -> Activity {
    let mut controls = Controls { assist: Assist::Off, ..Controls::default() };
    let mut activity = Activity::default();
    let rules = content().rules().ships();
    adjust(&mut controls);
    for _ in 0..ticks(seconds) {
        activity.thrust =
            ship.run(&controls, &Surroundings::default(), &rules, &mut activity.shots);
        activity.veils += f32::from(ship.run_defences().is_some());
        ship.run_point_defences(|_, _| {
            activity.interceptions += 1.0;
            true
        });
        ship.run_repairs(|_| false);
    }
    activity
}

/// The price of `supplies` in Pixels.
fn worth(supplies: Supplies) -> f32 {
    supplies[Resource::Fuel].units() / 2.0
        + supplies[Resource::Ammo].units() * 2.5
        + supplies[Resource::Electricity].units() * 10.0
}

/// The output of the `part` at this `index`, in the unit of its purpose: damage, thrust and so on.
fn output(mut ship: Ship, index: usize, part: &Prototype) -> Option<f32> {
    let machines = &part.machines;
    let rules = content().rules().ships();
    if machines.gun.is_some() {
        return match run_ship(&mut ship, 0.1, |controls| controls.triggers = [true; 2])
            .shots
            .first()?
            .gun
            .shot
        {
            Shot::Beam(beam) => Some(beam.damage),
            Shot::Shell(shell) => Some(shell.damage + shell.blast.damage),
        };
    } else if machines.rocket.is_some() {
        return Some(
            run_ship(&mut ship, 0.1, |controls| controls.movement = Vec2::Y).thrust.force.y,
        );
    } else if machines.wheel.is_some() {
        return Some(run_ship(&mut ship, 0.1, |controls| controls.turn = 1.0).thrust.torque);
    } else if machines.shield.is_some() {
        ship.absorb_hit(index, glam::Vec2::Y, 10.0, &rules);
        return Some(1.0 / ship.heat(index));
    } else if machines.repair.is_some() {
        let armour = part_of(&ship, "armour-4");
        ship.damage_part(armour, 470.0);
        run_ship(&mut ship, 2.0, |_| {});
        return Some(ship.damage_to_destroy(armour) - 10.0);
    }
    let made =
        [Resource::Electricity, Resource::Ammo, Resource::Fuel].into_iter().find(|&resource| {
            match resource {
                Resource::Electricity => machines.generator.is_some() || part.kind == "solar-panel",
                Resource::Ammo => machines.press.is_some(),
                Resource::Fuel => machines.trickle.is_some(),
            }
        })?;
    ship.pay(Supplies::of(made, ship.stores().held()[made]));
    run_ship(&mut ship, 4.0, |_| {});
    Some(ship.stores().held()[made].units())
}

/// A measurement of `part` that rises with the stat called `factor`, if the part has that stat.
fn measure(factor: &str, mut ship: Ship, part: &Prototype) -> Option<f32> {
    let index = part_of(&ship, &part.kind);
    let rules = content().rules().ships();
    let fired_shell = |ship: &mut Ship| {
        let activity = run_ship(ship, 0.1, |controls| controls.triggers = [true; 2]);
        match activity.shots.first()?.gun.shot {
            Shot::Shell(shell) => Some(shell),
            Shot::Beam(_) => None,
        }
    };
    match factor {
        "toughness" => {
            let mut hits = 0.0;
            while ship.has_part(index) {
                ship.damage_part(index, 0.5);
                hits += 1.0;
            }
            Some(hits)
        }
        "power" => output(ship, index, part),
        "capacity" => {
            ship.add_supplies(ship.stores().capacity());
            Some(worth(ship.stores().held()))
        }
        "consumption" => {
            let before = worth(ship.stores().held());
            run_ship(&mut ship, 5.0, |controls| controls.movement = Vec2::Y);
            Some(before - worth(ship.stores().held()))
        }
        "shell speed" => fired_shell(&mut ship).map(|shell| shell.speed_m_s),
        "blast radius" => {
            let own_explosive = ship.layout().parts()[index].machines().explosive;
            let explosive = fired_shell(&mut ship).map(|shell| shell.blast).or(own_explosive);
            explosive.map(|explosive| explosive.radius_m)
        }
        "mass" => Some(1.0 / ship.handling().best_m_s2()),
        "swivel" => {
            run_ship(&mut ship, 3.0, |controls| controls.aim = Vec2::new(-50.0, -50.0));
            Some(ship.swivel_rad(index)).filter(|swivel_rad| (0.01..1.5).contains(swivel_rad))
        }
        "rate" => {
            let actions_in_a_tick = |_| {
                ship.add_supplies(ship.stores().capacity());
                let activity = run_ship(&mut ship, 1.0 / 60.0, |controls| {
                    controls.triggers = [part.machines.gun.is_some(); 2];
                    controls.buttons = [true; 4];
                });
                for _ in 0..20 {
                    ship.spread_heat(&rules);
                }
                activity.shots.len() as f32 + activity.veils + activity.interceptions
            };
            Some((0..ticks(60.0)).map(actions_in_a_tick).sum())
        }
        "cooling" => {
            ship.add_heat(index, 5.0, &rules);
            let before = ship.heat(index);
            for _ in 0..10 {
                ship.spread_heat(&rules);
            }
            Some(1.0 - ship.heat(index) / before).filter(|_| before * part.melts_at_k < 60.0)
        }
        _ => panic!("there is no way to measure {factor}"),
    }
}

#[test]
fn each_change_that_a_technology_makes_to_a_part_can_be_measured() {
    let content = content();
    for technology in content.technologies().technologies() {
        assert!(!technology.provides.is_empty(), "{}", technology.id);
        let tweaks = technology
            .provides
            .iter()
            .filter_map(|bonus| if let Bonus::Parts(tweak) = bonus { Some(tweak) } else { None });
        for (tweak, (factor, by)) in
            tweaks.flat_map(|tweak| tweak.modifier.factors().map(move |change| (tweak, change)))
        {
            let parts = content.catalogue().iter().filter(|part| {
                part.grade() == 1
                    && tweak.applies_to(part)
                    && !part.is_hulk_core()
                    && part.availability != Availability::Never
            });
            let ratios = parts.filter_map(|part| {
                let plain = Ship::new(ship_with(part));
                let tweaked = plain.with_tweaks(vec![tweak.clone()], content.catalogue()).unwrap();
                let after = measure(factor, tweaked, part)?;
                let before = measure(factor, plain, part).filter(|&before| before > 0.0)?;
                Some((&part.kind, after / before))
            });
            let ratios: Vec<_> = ratios.collect();
            // Some measurements include the rest of the ship, and so show less than the whole
            // change.
            let shows = |(_, ratio): &(_, f32)| (0.1..1.6).contains(&((ratio - 1.0) / (by - 1.0)));
            assert!(
                !ratios.is_empty() && ratios.iter().all(shows),
                "{} {factor} by {by}: {ratios:?}",
                technology.id
            );
        }
    }
}

/// A column of stores with `part` on its nose.
fn ship_with(part: &Prototype) -> Arc<Layout> {
    if part.machines.core {
        let column = ascii_ship(&["*", "A", "M", "B", "F"]).replace("'armour'", "'armour-4'");
        return layout_of(&column.replace('*', &part.kind));
    }
    let nose = &part.kind;
    let column = ascii_ship(&["*", "A", "C", "M", "B", "F"]).replace("'armour'", "'armour-4'");
    // A wide part needs more columns, or the ship would be lopsided.
    let cells = (1..part.size[0]).flat_map(|x| (0..5).map(move |y| [x, y]));
    let beside = cells.map(|at| format!("{{ kind = 'armour', at = {at:?} }},"));
    layout_of(
        &column
            .replace('*', nose)
            .replace("parts = [", &format!("parts = [{}", beside.collect::<String>())),
    )
}

#[test]
fn the_graph_has_six_fields_and_its_forks_and_the_command_lists_it() {
    let report = Folder::new().json("research");
    let all = report["technologies"].as_array().unwrap();
    let distinct = |key: &str| {
        all.iter()
            .map(|technology| technology[key].to_string())
            .collect::<std::collections::BTreeSet<_>>()
            .len()
    };
    assert!(
        all.len() >= 36
            && distinct("field") == 6
            && ["id", "name", "serial"].map(distinct) == [all.len(); 3]
    );
    assert!(
        all.iter().filter(|technology| technology["conflicts"] != serde_json::json!([])).count()
            >= 8
    );
    assert!(all.iter().all(|technology| technology["prerequisites"].is_array()
        && technology["provides"][0].is_string()));
}

fn technology_mod(keys: &str) -> String {
    format!("[[technologies]]\nid = 'extra'\nname = 'Extra'\nfield = 'song'\npoints = 1\n{keys}")
}

fn with_mod(keys: &str) -> Content {
    Content::with_mods(vec![Source::new("extra.toml", technology_mod(keys).as_bytes())])
        .expect("it loads")
}

#[test]
fn a_serial_changes_when_its_technology_does() {
    let serials = [
        "provides = [{ tolls = 0.5 }]",
        "provides = [ {tolls=0.5} ] # the same",
        "provides = [{ tolls = 0.6 }]",
    ]
    .map(|keys| technology_serial(with_mod(keys).technologies().get("extra").unwrap()));
    assert!(serials[0] == serials[1] && serials[0] != serials[2]);
}

#[test]
fn a_cycle_an_unknown_id_and_what_can_never_be_reached_are_refused_with_their_line() {
    let cases = [
        ("prerequisites = ['extra']", "extra.toml:6: `extra` is in a cycle"),
        ("prerequisites = ['riffling']", "extra.toml:6: unknown technology `riffling`"),
        ("prerequisites = ['anthem', 'staccato']", "extra.toml:2: `extra` can never be reached"),
        (
            "provides = [{ parts = { of = ['lazer'], called = 'x', by = {} } }]",
            "extra.toml:6: no part or machine is called `lazer`",
        ),
    ];
    for (keys, cause) in cases {
        let content = with_mod(keys);
        assert!(
            content.skipped_mods()[0].to_string().starts_with(cause),
            "{}",
            content.skipped_mods()[0]
        );
        assert!(content.technologies().get("extra").is_none());
    }
}

#[test]
fn a_save_that_has_learnt_a_mods_technology_needs_that_mod() {
    let folder = Folder::new();
    folder.write("home/mods/extra.toml", technology_mod("provides = [{ tolls = 0.5 }]"));
    folder.json("autoplay --minutes 1 --research one-point --save run.save");
    folder.write("home/mods/extra.toml", "");
    assert_refused(&folder.run("autoplay --load run.save"), "needs the technology `extra`");
}

//! The stock technologies: their graph, their files, and what each does to a ship. What they do to a
//! run is measured among the game crate's own tests.

use std::sync::Arc;

use glam::Vec2;
use hullsong_content::{Boon, Content, Source, serial_of};
use hullsong_economy::{Resource, Supplies};
use hullsong_ship::{
    Assist, Controls, Discharge, Layout, Prototype, Ship, Shot, Surroundings, Thrust, ticks,
};

use crate::support::{Folder, assert_refused, content, drawn, layout_of, part_of};

/// What a ship did on the bench.
#[derive(Default)]
struct Work {
    shots: Vec<Discharge>,
    thrust: Thrust,
    veils: f32,
    interceptions: f32,
}

fn work(ship: &mut Ship, seconds: f32, adjust: impl Fn(&mut Controls)) -> Work {
    let (mut controls, mut work, rules) =
        (Controls::default(), Work::default(), content().rules().ships());
    controls.assist = Assist::Off;
    adjust(&mut controls);
    for _ in 0..ticks(seconds) {
        work.thrust = ship.run(&controls, &Surroundings::default(), &rules, &mut work.shots);
        work.veils += f32::from(ship.run_guards().is_some());
        ship.defend(|_, _| (work.interceptions += 1.0, true).1);
        ship.run_repairs(|_| false);
    }
    work
}

fn worth(supplies: Supplies) -> f32 {
    supplies[Resource::Fuel].units() / 2.0
        + supplies[Resource::Ammo].units() * 2.5
        + supplies[Resource::Electricity].units() * 10.0
}

/// What the `part` at this `index` gives, in whatever it is for.
fn output(mut ship: Ship, index: usize, part: &Prototype) -> Option<f32> {
    let (machines, rules) = (&part.machines, content().rules().ships());
    if machines.gun.is_some() {
        return match work(&mut ship, 0.1, |it| it.triggers = [true; 2]).shots.first()?.gun.shot {
            Shot::Beam(beam) => Some(beam.damage),
            Shot::Shell(shell) => Some(shell.damage + shell.blast.damage),
            _ => None,
        };
    } else if machines.rocket.is_some() {
        return Some(work(&mut ship, 0.1, |it| it.movement = Vec2::Y).thrust.force.y);
    } else if machines.wheel.is_some() {
        return Some(work(&mut ship, 0.1, |it| it.turn = 1.0).thrust.torque);
    } else if machines.shield.is_some() {
        ship.absorb(index, 10.0, &rules);
        return Some(1.0 / ship.heat(index));
    } else if machines.repair.is_some() {
        let armour = part_of(&ship, "armour-4");
        ship.hurt(armour, 470.0);
        work(&mut ship, 2.0, |_| {});
        return Some(ship.resistance(armour) - 10.0);
    }
    let made =
        [Resource::Electricity, Resource::Ammo, Resource::Fuel].into_iter().find(
            |&it| match it {
                Resource::Electricity => machines.generator.is_some() || part.kind == "solar-panel",
                Resource::Ammo => machines.press.is_some(),
                Resource::Fuel => machines.trickle.is_some(),
            },
        )?;
    ship.pay(Supplies::of(made, ship.stores().held()[made]));
    work(&mut ship, 4.0, |_| {});
    Some(ship.stores().held()[made].units())
}

/// A reading that goes up with a factor, if the part has anything to do with it.
fn gauge(factor: &str, mut ship: Ship, part: &Prototype) -> Option<f32> {
    let (index, rules) = (part_of(&ship, &part.kind), content().rules().ships());
    let shell = |ship: &mut Ship| match work(ship, 0.1, |it| it.triggers = [true; 2])
        .shots
        .first()?
        .gun
        .shot
    {
        Shot::Shell(shell) => Some(shell),
        _ => None,
    };
    match factor {
        "toughness" => {
            (1..).find(|_| (ship.hurt(index, 0.5), !ship.has(index)).1).map(|hits| hits as f32)
        }
        "power" => output(ship, index, part),
        "capacity" => Some((ship.take_on(ship.stores().capacity()), worth(ship.stores().held())).1),
        "consumption" => Some(
            worth(ship.stores().held())
                - (work(&mut ship, 5.0, |it| it.movement = Vec2::Y), worth(ship.stores().held())).1,
        ),
        "shell speed" => shell(&mut ship).map(|it| it.speed_m_s),
        "blast radius" => {
            shell(&mut ship)
                .map(|it| it.blast.radius_m)
                .or(ship.layout().parts()[index].machines().explosive.map(|it| it.radius_m))
        }
        "mass" => Some(1.0 / ship.handling().best_m_s2()),
        "swivel" => {
            (
                work(&mut ship, 1.0, |it| it.aim = Vec2::new(-50.0, -50.0)),
                Some(ship.swivel_rad(index)).filter(|it| (0.01..1.5).contains(it)),
            )
                .1
        }
        "rate" => {
            let tick = |_| {
                ship.take_on(ship.stores().capacity());
                let done = work(&mut ship, 1.0 / 60.0, |it| {
                    (it.triggers, it.buttons) = ([part.machines.gun.is_some(); 2], [true; 4])
                });
                (0..20).for_each(|_| ship.spread_heat(&rules));
                done.shots.len() as f32 + done.veils + done.interceptions
            };
            Some((0..ticks(60.0)).map(tick).sum())
        }
        "cooling" => {
            ship.add_heat(index, 5.0, &rules);
            let before = ship.heat(index);
            (0..10).for_each(|_| ship.spread_heat(&rules));
            Some(1.0 - ship.heat(index) / before).filter(|_| before * part.melts_at_k < 60.0)
        }
        _ => panic!("there is no gauge for {factor}"),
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
            .filter_map(|it| if let Boon::Parts(it) = it { Some(it) } else { None });
        for (tweak, (factor, by)) in
            tweaks.flat_map(|tweak| tweak.by.factors().map(move |it| (tweak, it)))
        {
            let parts = content
                .catalogue()
                .iter()
                .filter(|it| it.grade() == 1 && tweak.touches(it) && !it.makes_a_hulk());
            let ratios = parts.filter_map(|part| {
                let plain = Ship::new(bench(part));
                let tuned = plain.tuned(vec![tweak.clone()], content.catalogue()).unwrap();
                Some((
                    &part.kind,
                    gauge(factor, tuned, part)?
                        / gauge(factor, plain, part).filter(|&it| it > 0.0)?,
                ))
            });
            let ratios: Vec<_> = ratios.collect();
            // Some gauges take in the rest of the ship too, and so show less than the whole change.
            let shows = |(_, ratio): &(_, f32)| (0.1..1.6).contains(&((ratio - 1.0) / (by - 1.0)));
            assert!(
                !ratios.is_empty() && ratios.iter().all(shows),
                "{} {factor} by {by}: {ratios:?}",
                technology.id
            );
        }
    }
}

/// A column of stores with the `part` on its nose.
fn bench(part: &Prototype) -> Arc<Layout> {
    let nose = if part.machines.core { "hull" } else { &part.kind };
    let column = drawn(&["*", "A", "C", "M", "B", "F"]).replace("'armour'", "'armour-4'");
    // A part two cells wide needs a second column, or the ship would be lopsided.
    let beside = (0..5)
        .filter(|_| part.size[0] > 1)
        .map(|y| format!("{{ kind = 'armour', at = [1, {y}] }},"));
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
        all.iter().map(|it| it[key].to_string()).collect::<std::collections::BTreeSet<_>>().len()
    };
    assert!(
        all.len() >= 36
            && distinct("field") == 6
            && ["id", "name", "serial"].map(distinct) == [all.len(); 3]
    );
    assert!(all.iter().filter(|it| it["conflicts"] != serde_json::json!([])).count() >= 8);
    assert!(all.iter().all(|it| it["prerequisites"].is_array() && it["provides"][0].is_string()));
}

fn mod_of(keys: &str) -> String {
    format!("[[technologies]]\nid = 'extra'\nname = 'Extra'\nfield = 'song'\npoints = 1\n{keys}")
}

fn with_mod(keys: &str) -> Content {
    Content::with_mods(vec![Source::new("extra.toml", mod_of(keys).as_bytes())]).expect("it loads")
}

#[test]
fn a_serial_changes_when_its_technology_does() {
    let serials = [
        "provides = [{ tolls = 0.5 }]",
        "provides = [ {tolls=0.5} ] # the same",
        "provides = [{ tolls = 0.6 }]",
    ]
    .map(|keys| serial_of(with_mod(keys).technologies().get("extra").unwrap()));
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
    folder.write("home/mods/extra.toml", mod_of("provides = [{ tolls = 0.5 }]"));
    folder.json("autoplay --minutes 1 --research one-point --save run.save");
    folder.write("home/mods/extra.toml", "");
    assert_refused(&folder.run("autoplay --load run.save"), "needs the technology `extra`");
}

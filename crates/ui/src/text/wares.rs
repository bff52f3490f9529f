//! What is on sale: information, better parts and cargo.

use hullsong_economy::{Resource, Supplies};
use hullsong_encounter::{Item, People};
use hullsong_game::{CargoItem, Information, RunView};
use hullsong_ship::{Prototype, Shot};

use super::join_facts;

pub(crate) const INFORMATION_ON_SALE: [Information; 3] =
    [Information::Wormholes, Information::Address, Information::AddressList];

/// The name of a piece of information, and a line on what it holds.
pub(crate) fn information_text(information: Information) -> (&'static str, &'static str) {
    match information {
        Information::Wormholes => {
            ("Wormhole chart", "Of this system, and of those that they lead to")
        }
        Information::Address => ("A gate's address", "A tier or two ahead"),
        Information::AddressList => ("A trader's list", "Four such addresses"),
    }
}

/// An item's name and description. A mystery item goes by another name until it is tried.
pub(crate) fn item_text<'a>(item: &'a Item, run: RunView) -> (&'a str, &'a str) {
    match &item.mystery {
        Some(name) if !run.cargo().is_identified(item) => {
            (name, "Nobody knows what it does, until it is tried.")
        }
        _ => (&item.name, &item.text),
    }
}

/// The name of an item in the hold, with its count if there are several.
pub(crate) fn cargo_name(held: &CargoItem, item: &Item, run: RunView) -> String {
    let (name, _) = item_text(item, run);
    if held.count > 1 { format!("{name} × {}", held.count) } else { name.into() }
}

/// What a people likes and dislikes to buy.
pub(crate) fn tastes(people: &People) -> String {
    format!("They prize {}, and scorn {}.", people.prized.title(), people.scorned.title())
}

/// How much better a `new` grade of a part is than an `old` one: “+25% damage  ·  +10% health”.
pub(crate) fn upgrade_gains(old: &Prototype, new: &Prototype) -> String {
    let gains =
        key_stats(old).into_iter().zip(key_stats(new)).filter_map(|((name, old), (_, new))| {
            let ratio = new? / old.filter(|&old| old > 0.0)?;
            Some(format!("+{:.0}% {name}", 100.0 * (ratio - 1.0)))
        });
    join_facts(gains)
}

/// The figures by which two grades of a part are compared. More is better in each.
fn key_stats(part: &Prototype) -> [(&'static str, Option<f32>); 5] {
    let total = |supplies: Supplies| Resource::ALL.iter().map(|&kind| supplies[kind].units()).sum();
    let machines = &part.machines;
    let damage = machines.gun.filter(|gun| !gun.last_resort).map(|gun| match gun.shot {
        Shot::Beam(beam) => beam.damage,
        Shot::Shell(shell) => shell.damage,
    });
    let damage = damage.or(machines.ram.map(|ram| ram.deals));
    let output = (machines.generator.map(|generator| generator.electricity_per_s.units()))
        .or(machines.repair.map(|repair| repair.health_per_s))
        .or(machines.press.map(|press| press.ammo_per_s.units()))
        .or(machines.wheel.map(|wheel| wheel.torque_nm))
        .or(machines.point_defence.map(|defence| 1.0 / defence.cooldown_s))
        .or(machines.shield.map(|shield| 1.0 / shield.heat_mj_per_damage))
        .or(machines.trickle.map(total));
    [
        ("damage", damage),
        ("thrust", machines.rocket.map(|rocket| rocket.thrust_n)),
        ("output", output),
        ("capacity", machines.store.map(total)),
        ("health", Some(part.health)),
    ]
}

//! What a card says about a kind of part: its figures, what it likes beside it, and what beats it.

use egui::Color32;
use hullsong_economy::{Resource, Supplies};
use hullsong_ship::{Availability, BoostTarget, Catalogue, Gun, Prototype, Shot, VeilKind};

use super::rounded;
use crate::theme;

/// One figure of a part.
pub(crate) struct PartFigure {
    pub(crate) label: &'static str,
    pub(crate) text: String,
    /// The length of its bar, from 0 to 1, beside the best part of the same grade.
    pub(crate) level: f32,
    pub(crate) colour: Color32,
}

#[derive(Clone, Copy)]
enum Unit {
    Plain(&'static str),
    /// Shown in metres, for the ship that is being built.
    Ps,
}

type Reader = fn(&Prototype) -> Option<f32>;

/// Every figure that a part may have, in the order of a card.
const FIGURES: [(&str, Unit, Color32, Reader); 23] = {
    use Resource::{Ammo, Electricity, Fuel};
    use Unit::{Plain, Ps};
    use theme::{ACCENT, DANGER, DIM, GOLD, VIOLET};
    [
        ("Damage", Plain(" /s"), ACCENT, |part| Some(main_gun(part)?.damage_per_s())),
        ("Blast", Plain(""), ACCENT, |part| match main_gun(part)?.shot {
            Shot::Shell(shell) => Some(shell.blast.damage),
            Shot::Beam(_) => None,
        }),
        ("Range", Ps, ACCENT, |part| {
            let defence = part.machines.point_defence.map(|defence| defence.reach_ps);
            let radar = part.machines.radar.map(|radar| radar.range_ps);
            main_gun(part).map(|gun| gun.reach_ps).or(defence).or(radar)
        }),
        ("Arc", Plain("°"), ACCENT, |part| {
            main_gun(part)
                .map(|gun| 2.0 * gun.swivel_deg)
                .or(part.machines.shield.map(|shield| shield.arc_deg))
        }),
        ("Thrust", Plain(" kN"), ACCENT, |part| Some(part.machines.rocket?.thrust_n / 1e3)),
        ("Torque", Plain(" kN m"), ACCENT, |part| Some(part.machines.wheel?.torque_nm / 1e3)),
        ("Repairs", Plain(" /s"), ACCENT, |part| Some(part.machines.repair?.health_per_s)),
        ("Lasts", Plain(" s"), ACCENT, |part| Some(part.machines.veil?.lasts_s)),
        ("Cooling", Plain(" ×"), ACCENT, |part| {
            (part.thermal.radiation > 0.0)
                .then_some(part.thermal.cooling * (1.0 + part.thermal.radiation))
        }),
        ("Fuel", Plain(""), GOLD, |part| stored(part, Fuel)),
        ("Ammo", Plain(""), GOLD, |part| stored(part, Ammo)),
        ("Charge", Plain(""), GOLD, |part| stored(part, Electricity)),
        ("Cargo", Plain(" t"), GOLD, |part| Some(part.machines.hold_kg / 1e3)),
        ("Makes", Plain(" /min"), GOLD, |part| {
            let machines = &part.machines;
            let made = machines.generator.map(|generator| generator.electricity_per_s);
            let made =
                made.or(machines.press.map(|press| press.ammo_per_s)).map(|amount| amount.units());
            Some(60.0 * made.or(machines.trickle.filter(|_| !machines.core).map(total))?)
        }),
        ("Fuel use", Plain(" /min"), GOLD, |part| used_per_minute(part, Fuel)),
        ("Ammo use", Plain(" /min"), GOLD, |part| used_per_minute(part, Ammo)),
        ("Charge use", Plain(" /min"), GOLD, |part| used_per_minute(part, Electricity)),
        ("Heat", Plain(" MW"), DANGER, |part| {
            let fired = main_gun(part).map(|gun| gun.heat_mj / gun.sustained_cooldown_s());
            fired.or(part.machines.rocket.map(|rocket| rocket.heat_mw))
        }),
        ("Explodes", Plain(""), DANGER, |part| {
            Some(part.machines.explosive.filter(|_| !part.machines.core)?.damage)
        }),
        ("Carries load", Plain(""), VIOLET, |part| Some(part.load_capacity)),
        ("Core load", Plain(""), VIOLET, |part| Some(part.load() as f32)),
        ("Health", Plain(""), ACCENT, |part| Some(part.health)),
        ("Mass", Plain(" t"), DIM, |part| Some(part.mass_kg / 1e3)),
    ]
};

fn main_gun(part: &Prototype) -> Option<Gun> {
    part.machines.gun.filter(|gun| !gun.last_resort)
}

fn stored(part: &Prototype, resource: Resource) -> Option<f32> {
    Some(part.machines.store?[resource].units())
}

fn used_per_minute(part: &Prototype, resource: Resource) -> Option<f32> {
    let fired = main_gun(part).map(|gun| gun.cost[resource].units() / gun.sustained_cooldown_s());
    let rocket = part.machines.rocket.filter(|_| resource == Resource::Fuel);
    Some(60.0 * fired.or(rocket.map(|rocket| rocket.fuel_per_s.units()))?)
}

fn total(supplies: Supplies) -> f32 {
    Resource::ALL.into_iter().map(|resource| supplies[resource].units()).sum()
}

/// The figures that a `part` has, on a ship whose PS is `ps_m` long.
pub(crate) fn part_figures(part: &Prototype, catalogue: &Catalogue, ps_m: f32) -> Vec<PartFigure> {
    let peers = catalogue
        .iter()
        .filter(|peer| peer.grade() == part.grade() && peer.availability != Availability::Never);
    let figures = FIGURES.into_iter().filter_map(|(label, unit, colour, read)| {
        let value = read(part).filter(|&value| value > 0.0)?;
        let best = peers.clone().filter_map(|peer| read(peer)).fold(value, f32::max);
        let text = match unit {
            Unit::Ps => format!("{} m", rounded(value * ps_m)),
            Unit::Plain(unit) if value < 9.95 && value.fract() != 0.0 => {
                format!("{value:.*}{unit}", if value < 0.95 { 2 } else { 1 })
            }
            Unit::Plain(unit) => format!("{}{unit}", rounded(value)),
        };
        // The root keeps the bar of a small part from vanishing beside that of the largest.
        Some(PartFigure { label, text, level: (value / best).sqrt(), colour })
    });
    figures.collect()
}

/// What a `part` should have beside it.
pub(crate) fn part_likes(part: &Prototype, catalogue: &Catalogue) -> Option<String> {
    let plain = catalogue
        .iter()
        .filter(|other| other.grade() == 1 && other.availability != Availability::Never);
    let boosters = Vec::from_iter(plain.filter_map(|other| {
        let boost = other.boost.filter(|boost| boost.target.includes(&part.machines))?;
        let (stat, factor) = boost.modifier.factors().next()?;
        Some(format!("{} ({:+.0}% {stat})", other.name.to_lowercase(), 100.0 * (factor - 1.0)))
    }));
    let likes = match part.boost.map(|boost| boost.target) {
        _ if !boosters.is_empty() => {
            return Some(format!("Likes beside it: {}.", boosters.join(", ")));
        }
        Some(BoostTarget::Beam) => "beam guns, which it boosts",
        Some(BoostTarget::Shell) => "shell guns, which it boosts",
        Some(BoostTarget::Rocket) => "thrusters, which it boosts",
        None if part.thermal.radiation > 0.0 => "a hot gun, and open space",
        None if part.thermal.capacity > 1.0 => "hot guns and shields",
        None if part.machines.shield.is_some() => "heat sinks and radiators",
        None if part.machines.core => "armour, and nothing that explodes",
        None => return None,
    };
    Some(format!("Likes beside it: {likes}."))
}

/// What beats a `part`.
pub(crate) fn part_weakness(part: &Prototype) -> Option<String> {
    let machines = &part.machines;
    let gun = main_gun(part);
    let shell =
        gun.and_then(|gun| if let Shot::Shell(shell) = gun.shot { Some(shell) } else { None });
    let needs_leading = gun.is_some_and(|gun| gun.needs_leading());
    let counters = [
        (gun.is_some() && shell.is_none(), "shields, mirrors"),
        (shell.is_some_and(|shell| !shell.bubble), "armour"),
        (
            shell.is_some_and(|shell| shell.homing_deg_s > 0.0 || shell.mine_lifetime_s > 0.0),
            "point defence",
        ),
        (
            needs_leading
                || machines.ram.is_some()
                || gun.is_some_and(|gun| gun.slew_deg_s > 0.0 && !gun.turret),
            "quick ships",
        ),
        (machines.shield.is_some() || machines.mirror.is_some(), "shells"),
        (machines.shield.is_some_and(|shield| !shield.is_dome()), "missiles"),
        (machines.point_defence.is_some() || part.takes.beam > part.takes.shell, "beams"),
        (machines.veil.is_some_and(|veil| veil.kind == VeilKind::Cloak), "radar"),
        (machines.drone.is_some(), "turrets and flak"),
        (machines.rocket.is_some(), "shots from behind, parts in its exhaust"),
        (
            machines.explosive.is_some() && machines.store.is_some() && !machines.core,
            "blasts, which set it off",
        ),
    ];
    let counters = Vec::from_iter(
        counters.into_iter().filter_map(|(applies, counter)| applies.then_some(counter)),
    );
    (!counters.is_empty()).then(|| format!("Weak against: {}.", counters.join(", ")))
}

/// A part in one line: its name, what it is for, and its load.
pub(crate) fn describe_part(part: &Prototype) -> String {
    let load = match (part.load(), part.machines.control) {
        (_, Some(_)) if part.machines.core => {
            format!(" It carries a load of {:.0}.", part.load_capacity)
        }
        (0, _) => String::new(),
        (load, _) => format!(" Load {load}."),
    };
    format!("{}: {}{load}", part.name, part.description)
}

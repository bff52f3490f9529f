//! Warnings about a design, each of which names the part and the cause.

mod circuits;
mod placement;

use std::collections::BTreeSet;

use glam::IVec2;
use hullsong_economy::{Amount, Resource};
use hullsong_ship::{Defect, Design, Facing, Layout, Part};

use crate::{DesignStats, stats::burnt_per_s};

/// A ship that accelerates less than this in some direction gets a warning.
const MIN_ACCELERATION_M_S2: f32 = 3.0;

/// One thing that is wrong with a design.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    /// The indices of the parts concerned. Advice on the whole ship has none.
    parts: Vec<usize>,
    /// What follows a part's name in a sentence, or a whole sentence if there are no parts.
    text: String,
    is_fault: bool,
}

impl Advice {
    fn on_ship(text: impl Into<String>) -> Self {
        Self { parts: Vec::new(), text: text.into(), is_fault: false }
    }

    fn on_parts(parts: Vec<usize>, text: impl Into<String>) -> Option<Self> {
        (!parts.is_empty()).then(|| Self { parts, ..Self::on_ship(text) })
    }

    /// The indices of the parts that the advice is about.
    pub fn parts(&self) -> &[usize] {
        &self.parts
    }

    /// Whether the design cannot fly until this is fixed.
    pub fn is_fault(&self) -> bool {
        self.is_fault
    }

    /// One sentence for each part of `design` that the advice is about, or one for the whole ship.
    pub fn sentences(&self, design: &Design) -> impl Iterator<Item = String> {
        let on_part = |&part: &usize| format!("The {} {}", design.parts()[part], self.text);
        self.parts.iter().map(on_part).chain(self.parts.is_empty().then(|| self.text.clone()))
    }

    /// The sentence on its `nth` part with no coordinates, for a screen that can point to the part.
    pub fn sentence_on(&self, nth: usize, layout: &Layout) -> String {
        match self.parts.get(nth).map(|&part| layout.parts()[part].prototype()) {
            Some(part) => format!("The {} {}", in_a_sentence(&part.name), self.text),
            None => self.text.clone(),
        }
    }

    /// The sentence on its first part, and how many more there are.
    pub fn summary(&self, layout: &Layout) -> String {
        let first = self.sentence_on(0, layout);
        match self.parts.len() {
            0 | 1 => first,
            count => format!("{first} The same goes for {} more.", count - 1),
        }
    }
}

/// A part's `name` without its first capital, unless it starts with initials.
fn in_a_sentence(name: &str) -> String {
    let mut letters = name.chars();
    match letters.next().filter(|_| !letters.as_str().starts_with(char::is_uppercase)) {
        Some(first) => first.to_lowercase().chain(letters).collect(),
        None => name.into(),
    }
}

/// All advice on a design, with the faults first. A hulk gets only its faults.
pub fn advice(stats: &DesignStats) -> Vec<Advice> {
    let layout = stats.ship().layout();
    let fault = match layout.core() {
        None => Some(Advice::on_ship("There is no core: place one.")),
        Some(_) => Advice::on_parts(layout.loose_without(&[]), "is loose: join it to the ship."),
    };
    let faults = defects(layout).chain(fault);
    let mut advice = Vec::from_iter(faults.map(|fault| Advice { is_fault: true, ..fault }));
    if !layout.is_piloted() {
        return advice;
    }
    advice.extend(placement::advice(stats));
    advice.extend(Resource::ALL.into_iter().filter_map(|resource| missing_store(stats, resource)));
    advice.extend(circuits::advice(layout));
    if layout.parts().iter().any(|part| part.machines().rocket.is_some()) {
        advice.extend(Facing::ALL.into_iter().filter_map(|toward| weak_thrust(stats, toward)));
    } else {
        advice.push(Advice::on_ship("No thrusters: add some that push it each of the four ways."));
    }
    let is_weapon = |part: &Part| {
        part.machines().detonator || part.machines().gun.is_some_and(|gun| !gun.last_resort)
    };
    if !layout.parts().iter().any(is_weapon) {
        let text = "Unarmed: it has only the core's weak beam. Add a laser or a cannon.";
        advice.push(Advice::on_ship(text));
    }
    advice
}

fn defects(layout: &Layout) -> impl Iterator<Item = Advice> {
    let unknown = match layout.design().mods() {
        [] => "needs a mod: add the one that has it, or erase it.".into(),
        mods => {
            format!("needs a mod: add the one that has it ({}), or erase it.", mods.join(" or "))
        }
    };
    [Defect::UnknownKind, Defect::NoRoom, Defect::LostPort].into_iter().filter_map(move |defect| {
        let text = match defect {
            Defect::UnknownKind => &unknown,
            Defect::NoRoom => "is too large for its place: move it, or make room for it.",
            Defect::LostPort => {
                "has a wire or a setting that it cannot take: erase it, and place it again."
            }
        };
        let found = layout.defects().iter().filter(|(_, found)| *found == defect);
        let parts = BTreeSet::from_iter(found.map(|&(part, _)| part));
        Advice::on_parts(Vec::from_iter(parts), text)
    })
}

fn parts_where(layout: &Layout, predicate: impl Fn(usize, &Part) -> bool) -> Vec<usize> {
    (0..layout.parts().len()).filter(|&index| predicate(index, &layout.parts()[index])).collect()
}

fn stores(part: &Part, resource: Resource) -> bool {
    part.machines().store.is_some_and(|store| store[resource] > Amount::ZERO)
}

/// Whether any machine of a part spends `resource`, all the time or only now and then.
fn needs(part: &Part, resource: Resource) -> bool {
    let machines = part.machines();
    let costs = [
        machines.gun.map(|gun| gun.cost),
        machines.point_defence.map(|defence| defence.cost),
        machines.veil.map(|veil| veil.cost),
    ];
    let has_special_use = match resource {
        Resource::Fuel => machines.press.is_some_and(|press| press.fuel_per_ammo > 0),
        Resource::Ammo => false,
        Resource::Electricity => {
            machines.choir
                || machines.shield.is_some_and(|shield| shield.electricity_per_damage > 0.0)
                || machines.repair.is_some_and(|repair| repair.electricity_per_health > 0.0)
        }
    };
    has_special_use
        || burnt_per_s(part, resource) > 0.0
        || costs.into_iter().flatten().any(|cost| cost[resource] > Amount::ZERO)
}

fn store_name(resource: Resource) -> &'static str {
    match resource {
        Resource::Fuel => "fuel tank",
        Resource::Ammo => "magazine",
        Resource::Electricity => "battery",
    }
}

/// Warns of each part that uses `resource`, if no part but the core stores any.
fn missing_store(stats: &DesignStats, resource: Resource) -> Option<Advice> {
    let layout = stats.ship().layout();
    if layout.parts().iter().any(|part| !part.machines().core && stores(part, resource)) {
        return None;
    }
    let in_core = stats.capacity()[resource] > Amount::ZERO;
    let trouble = if in_core { "will soon run out of" } else { "has no" };
    let text = format!("{trouble} {}: add a {}.", resource.name(), store_name(resource));
    Advice::on_parts(parts_where(layout, |_, part| needs(part, resource)), text)
}

/// Warns if the ship accelerates poorly in the direction `toward`, and says why.
fn weak_thrust(stats: &DesignStats, toward: Facing) -> Option<Advice> {
    let manoeuvre = match toward {
        Facing::Up => "speed up",
        Facing::Down => "brake",
        Facing::Left => "move to port",
        Facing::Right => "move to starboard",
    };
    let ship = stats.ship();
    let direction = toward.turn(IVec2::Y).as_vec2();
    // The acceleration if the ship were allowed to spin.
    let unbalanced_m_s2 = ship.handling().toward(direction).dot(direction.abs());
    let has_thruster = ship
        .live_parts()
        .any(|(_, part)| part.machines().rocket.is_some() && part.forward() == direction);
    let cause = if !has_thruster {
        "no thruster pushes that way"
    } else if unbalanced_m_s2 < MIN_ACCELERATION_M_S2 {
        "too few thrusters push that way for this mass"
    } else if stats.acceleration_m_s2(toward) < 0.5 * unbalanced_m_s2 {
        "the thrusters that push that way are off to one side, and are throttled back to fly straight"
    } else {
        return None;
    };
    Some(Advice::on_ship(format!("Slow to {manoeuvre}: {cause}.")))
}

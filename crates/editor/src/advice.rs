//! What is likely to disappoint, with the part and the cause.

mod circuits;

use std::collections::BTreeSet;

use glam::IVec2;
use hullsong_economy::{Amount, Resource};
use hullsong_ship::{Defect, Design, Facing, Layout, Part};

use crate::{Figures, figures::use_per_s};

/// Below this, a ship might as well have no thruster for a direction.
const FEEBLE_M_S2: f32 = 3.0;

/// One thing that is wrong with a design.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    /// With none, it is about the ship as a whole.
    parts: Vec<usize>,
    /// The rest of a sentence about each of the parts, or else a whole one.
    words: String,
    is_fault: bool,
}

impl Advice {
    fn on_ship(words: impl Into<String>) -> Self {
        Self { parts: Vec::new(), words: words.into(), is_fault: false }
    }

    fn on_parts(parts: Vec<usize>, words: impl Into<String>) -> Option<Self> {
        (!parts.is_empty()).then(|| Self { parts, ..Self::on_ship(words) })
    }

    /// The indices of the parts that it is about.
    pub fn parts(&self) -> &[usize] {
        &self.parts
    }

    /// Whether the design cannot fly until this is mended.
    pub fn is_fault(&self) -> bool {
        self.is_fault
    }

    /// A sentence for each part of the `design` that it is about, or one for the ship.
    pub fn sentences(&self, design: &Design) -> impl Iterator<Item = String> {
        let on_part = |&part: &usize| format!("The {} {}", design.parts()[part], self.words);
        self.parts.iter().map(on_part).chain(self.parts.is_empty().then(|| self.words.clone()))
    }

    /// The first of those sentences, and how many more there are.
    pub fn in_brief(&self, design: &Design) -> String {
        let first = self.sentences(design).next().unwrap_or_default();
        match self.parts.len() {
            0 | 1 => first,
            count => format!("{first} The same goes for {} more.", count - 1),
        }
    }
}

/// Advice on a design, with any fault first. A hulk needs no other.
pub fn advice(figures: &Figures) -> Vec<Advice> {
    let layout = figures.ship().layout();
    let fault = match layout.core() {
        None => Some(Advice::on_ship("There is no core: place one.")),
        Some(_) => Advice::on_parts(layout.loose_without(&[]), "is loose: join it to the ship."),
    };
    let faults = defects(layout).chain(fault);
    let mut advice = Vec::from_iter(faults.map(|fault| Advice { is_fault: true, ..fault }));
    if !layout.is_piloted() {
        return advice;
    }
    advice.extend(Resource::ALL.into_iter().filter_map(|it| starved(figures, it)));
    advice.extend(circuits::advice(layout));
    advice.extend(Facing::ALL.into_iter().filter_map(|toward| sluggish(figures, toward)));
    let is_weapon = |part: &Part| {
        part.machines().detonator || part.machines().gun.is_some_and(|gun| !gun.last_resort)
    };
    if !layout.parts().iter().any(is_weapon) {
        let words = "Unarmed: it has only the core's weak beam. Add a laser or a cannon.";
        advice.push(Advice::on_ship(words));
    }
    advice
}

fn defects(layout: &Layout) -> impl Iterator<Item = Advice> {
    [Defect::UnknownKind, Defect::NoRoom, Defect::LostPort].into_iter().filter_map(|defect| {
        let words = match defect {
            Defect::UnknownKind => "is unknown: add the mod that has it, or erase it.",
            Defect::NoRoom => "is too large for its place: move it, or make room for it.",
            Defect::LostPort => {
                "has a wire or a setting that it cannot take: erase it, and place it again."
            }
        };
        let found = layout.defects().iter().filter(|(_, found)| *found == defect);
        let parts = BTreeSet::from_iter(found.map(|&(part, _)| part));
        Advice::on_parts(Vec::from_iter(parts), words)
    })
}

fn parts_that(layout: &Layout, is_meant: impl Fn(usize, &Part) -> bool) -> Vec<usize> {
    (0..layout.parts().len()).filter(|&index| is_meant(index, &layout.parts()[index])).collect()
}

fn stores(part: &Part, resource: Resource) -> bool {
    part.machines().store.is_some_and(|store| store[resource] > Amount::ZERO)
}

/// Whether any machine of a part spends `resource`, all the time or only now and then.
fn needs(part: &Part, resource: Resource) -> bool {
    let machines = part.machines();
    let costs = [machines.point_defence.map(|it| it.cost), machines.veil.map(|it| it.cost)];
    let is_fed_by_it = match resource {
        Resource::Fuel => machines.press.is_some_and(|it| it.fuel_per_ammo > 0),
        Resource::Ammo => false,
        Resource::Electricity => {
            machines.choir
                || machines.shield.is_some_and(|it| it.electricity_per_damage > 0.0)
                || machines.repair.is_some_and(|it| it.electricity_per_health > 0.0)
        }
    };
    is_fed_by_it
        || use_per_s(part, resource) > 0.0
        || costs.into_iter().flatten().any(|cost| cost[resource] > Amount::ZERO)
}

fn store_for(resource: Resource) -> &'static str {
    match resource {
        Resource::Fuel => "fuel tank",
        Resource::Ammo => "magazine",
        Resource::Electricity => "battery",
    }
}

/// Names each part that uses `resource`, if no part but the core stores any.
fn starved(figures: &Figures, resource: Resource) -> Option<Advice> {
    let layout = figures.ship().layout();
    if layout.parts().iter().any(|part| !part.machines().core && stores(part, resource)) {
        return None;
    }
    let in_core = figures.capacity()[resource] > Amount::ZERO;
    let trouble = if in_core { "will soon run out of" } else { "has no" };
    let words = format!("{trouble} {}: add a {}.", resource.name(), store_for(resource));
    Advice::on_parts(parts_that(layout, |_, part| needs(part, resource)), words)
}

fn sluggish(figures: &Figures, toward: Facing) -> Option<Advice> {
    let task = match toward {
        Facing::Up => "speed up",
        Facing::Down => "brake",
        Facing::Left => "move to port",
        Facing::Right => "move to starboard",
    };
    let (ship, facing) = (figures.ship(), toward.name());
    let direction = toward.turn(IVec2::Y).as_vec2();
    let unchecked_m_s2 = ship.handling().toward(direction).dot(direction.abs());
    let has_thruster = ship
        .living()
        .any(|(_, part)| part.machines().rocket.is_some() && part.forward() == direction);
    let cause = if !has_thruster {
        format!("no thruster faces {facing}")
    } else if unchecked_m_s2 < FEEBLE_M_S2 {
        format!("the flight computer has too few thrusters facing {facing} for this mass")
    } else if figures.acceleration_m_s2(toward) < 0.5 * unchecked_m_s2 {
        format!(
            "the thrusters facing {facing} are off to one side, and are throttled back to fly \
             straight"
        )
    } else {
        return None;
    };
    Some(Advice::on_ship(format!("Slow to {task}: {cause}.")))
}

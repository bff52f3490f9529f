//! What is likely to disappoint, with the part and the cause.

use glam::IVec2;
use hullsong_economy::{Amount, Resource};
use hullsong_ship::Facing;

use crate::{Figures, figures::use_per_s};

/// Below this, a ship might as well have no thruster for a direction.
const FEEBLE_M_S2: f32 = 3.0;

/// Advice on a design, one sentence an entry. A hulk needs none.
pub fn advice(figures: &Figures) -> Vec<String> {
    let ship = figures.ship();
    if ship.layout().is_hulk() {
        return Vec::new();
    }
    let mut advice: Vec<_> =
        Resource::ALL.into_iter().flat_map(|it| starved(figures, it)).collect();
    advice.extend(Facing::ALL.into_iter().filter_map(|toward| sluggish(figures, toward)));
    if ship.living().all(|(_, part)| part.machines().gun.is_none_or(|gun| gun.last_resort)) {
        advice.push("Unarmed: it has only the core's weak beam. Add a laser or a cannon.".into());
    }
    advice
}

/// Names each part that uses `resource`, if no part but the core stores any.
fn starved(figures: &Figures, resource: Resource) -> Vec<String> {
    let ship = figures.ship();
    let has_store = ship.living().any(|(_, part)| {
        !part.machines().core && part.machines().store.is_some_and(|it| it[resource] > Amount::ZERO)
    });
    let store = match resource {
        Resource::Fuel => "fuel tank",
        Resource::Ammo => "magazine",
        Resource::Electricity => "battery",
    };
    let in_core = figures.capacity()[resource] > Amount::ZERO;
    let trouble = if in_core { "will soon run out of" } else { "has no" };
    (ship.living().filter(|(_, part)| !has_store && use_per_s(part, resource) > 0.0))
        .map(|(index, _)| &ship.layout().design().parts()[index])
        .map(|part| format!("The {part} {trouble} {}: add a {store}.", resource.name()))
        .collect()
}

fn sluggish(figures: &Figures, toward: Facing) -> Option<String> {
    let (task, facing) = match toward {
        Facing::Up => ("speed up", "up"),
        Facing::Down => ("brake", "down"),
        Facing::Left => ("move to port", "left"),
        Facing::Right => ("move to starboard", "right"),
    };
    let (ship, direction) = (figures.ship(), toward.turn(IVec2::Y).as_vec2());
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
            "the thrusters facing {facing} are off to one side, and are throttled back to fly straight"
        )
    } else {
        return None;
    };
    Some(format!("Slow to {task}: {cause}."))
}

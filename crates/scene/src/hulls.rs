//! Draws a ship's hull with its damage, heat, turret angles and glow.

use glam::{Vec2, Vec3};
use hullsong_arena::Vessel;
use hullsong_render::{Glow, OpenSides, PartState, Scene, linear_rgb};
use hullsong_ship::{Design, Part, Ship, VeilKind};

use crate::{Pose, hull_cache::HullCache, songs};

/// Wreckage fades out over this long before it crumbles.
const WRECK_FADE_S: f32 = 1.5;

/// How brightly a part is lit and how solid it looks, each from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lighting {
    pub(crate) power: f32,
    pub(crate) opacity: f32,
}

impl Lighting {
    pub(crate) const FULL: Self = Self { power: 1.0, opacity: 1.0 };

    fn of(vessel: &Vessel, time_s: f32) -> Self {
        let ship = vessel.ship();
        if let Some(remaining_s) = vessel.crumbles_in_s() {
            Self { power: 0.1, opacity: (remaining_s / WRECK_FADE_S).min(1.0) }
        } else if ship.layout().is_hulk() {
            Self { power: 0.6, ..Self::FULL }
        } else if ship.is_veiled(VeilKind::Cloak) {
            Self { power: 0.2, opacity: 0.3 }
        } else if ship.is_veiled(VeilKind::Phase) {
            Self { opacity: 0.35 + 0.1 * (40.0 * time_s).sin(), ..Self::FULL }
        } else {
            Self::FULL
        }
    }
}

/// A design's colour, as linear light.
pub(crate) fn paint(design: &Design) -> Vec3 {
    linear_rgb(design.colour().rgb())
}

/// Draws a vessel. `flashes` gives the index and the brightness of each part that flashes.
pub(crate) fn draw(
    vessel: &Vessel,
    pose: Pose,
    flashes: impl Iterator<Item = (usize, f32)>,
    cache: &mut HullCache,
    scene: &mut Scene,
) {
    let ship = vessel.ship();
    let lighting = Lighting::of(vessel, scene.time_s);
    if vessel.crumbles_in_s().is_none() {
        draw_aura(ship, pose, lighting.power, scene);
    }
    let hull = cache.hull(vessel.id(), ship, |states| {
        update_part_states(ship, states, |_| Some(lighting), scene.time_s);
        for (part, flash) in flashes {
            if let Some(state) = states.get_mut(part)
                && *state != PartState::HIDDEN
            {
                *state = state.with_flash(flash);
            }
        }
    });
    scene.hulls.push(pose.place(hull));
}

/// Draws the faint light round a ship, and the glow of its core.
pub(crate) fn draw_aura(ship: &Ship, pose: Pose, power: f32, scene: &mut Scene) {
    let layout = ship.layout();
    let paint = paint(layout.design());
    let radius_m = ship.mass().radius_m * 2.3;
    scene.glows_behind.push(Glow::halo(pose.position(), radius_m, paint * 0.1 * power));
    if let Some(core) = layout.core() {
        let colour = (paint + 0.4) * 0.5 * power * (0.4 + 0.6 * ship.health_fraction(core));
        scene.glows_in_front.push(Glow::halo(pose.part_centre(&layout.parts()[core]), 1.9, colour));
    }
}

/// The part states that follow from which parts are left: lost parts are hidden, and the others are
/// intact, with a bright edge where they face space.
pub(crate) fn base_part_states(ship: &Ship) -> Vec<PartState> {
    let state = |(index, part)| {
        if ship.has_part(index) {
            PartState::INTACT.with_open_sides(open_sides(ship, part))
        } else {
            PartState::HIDDEN
        }
    };
    ship.layout().parts().iter().enumerate().map(state).collect()
}

/// Adds each part's damage, heat, aim and tint to the [`base_part_states`]. A part is hidden if
/// `lighting_of` gives nothing for its index.
pub(crate) fn update_part_states(
    ship: &Ship,
    states: &mut [PartState],
    lighting_of: impl Fn(usize) -> Option<Lighting>,
    time_s: f32,
) {
    for (part, swivel_rad) in ship.swivels_rad() {
        states[part] = states[part].with_swivel(swivel_rad);
    }
    for (index, (state, part)) in states.iter_mut().zip(ship.layout().parts()).enumerate() {
        let Some(lighting) = lighting_of(index).filter(|_| ship.has_part(index)) else {
            *state = PartState::HIDDEN;
            continue;
        };
        *state = state
            .with_damage(1.0 - ship.health_fraction(index))
            .with_heat(ship.heat(index))
            .with_power(lighting.power)
            .with_opacity(lighting.opacity);
        if let Some(tint) = songs::part_tint(ship, part, time_s) {
            *state = state.with_tint(tint);
        }
    }
}

fn open_sides(ship: &Ship, part: &Part) -> OpenSides {
    let is_open = |offset: Vec2| {
        // The shift by one cell makes the conversion round down for the cells just outside the
        // grid.
        let cell = (part.centre() + offset + 1.0).as_ivec2() - 1;
        ship.layout().grid().part_at(cell).is_none_or(|neighbour| !ship.has_part(neighbour))
    };
    let to_neighbour = (Vec2::from(part.prototype().size.map(f32::from)) + 1.0) / 2.0;
    let to_front = part.forward() * to_neighbour.y;
    let to_port = part.forward().perp() * to_neighbour.x;
    OpenSides {
        front: is_open(to_front),
        rear: is_open(-to_front),
        port: is_open(to_port),
        starboard: is_open(-to_port),
    }
}

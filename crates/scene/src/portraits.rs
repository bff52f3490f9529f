//! Portraits of parts and ships, for icons, thumbnails and the HUD's panels.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use hullsong_render::{CellState, Hull, Portrait, Relief};
use hullsong_ship::{Colour, Decal, Layout, Livery, Prototype, Ship};

use crate::{
    reliefs::{Finish, decal_relief, part_relief},
    ship_model::ShipModel,
};

/// The room round a ship for barrels that stick out.
const SHIP_MARGIN_M: f32 = 1.4;
/// Where a part has been lost, a portrait has its ghost in this colour.
const LOST_PART_RED: Vec3 = Vec3::new(1.6, 0.1, 0.1);
const LOST_PART_OPACITY: f32 = 0.34;

/// A part by itself, facing up.
pub fn part_portrait(prototype: &Prototype, colour: Colour) -> Portrait {
    portrait_of(part_relief(prototype, Finish::new(colour, colour)))
}

/// A `decal` by itself, as it looks on a ship in this `livery`.
pub fn decal_portrait(decal: Decal, livery: Livery) -> Portrait {
    portrait_of(decal_relief(decal, livery))
}

pub(crate) fn portrait_of(relief: Relief) -> Portrait {
    let [low, high] = relief.bounds();
    let hulls = vec![Hull::uniform(Arc::new(relief), CellState::INTACT)];
    Portrait { hulls, centre: low.midpoint(high), size_m: high - low + 0.1 }
}

/// A design as it is built, nose up. Its frame is the layout's.
pub fn design_portrait(layout: &Arc<Layout>) -> Portrait {
    let ship = Ship::new(layout.clone());
    let model = ShipModel::new(layout);
    framed(layout, vec![model.hull(&ship, &model.part_states(&ship))])
}

/// A ship as it is now, nose up, over the ghosts of the parts that it has lost.
pub(crate) fn ship_portrait(ship: &Ship, model: &ShipModel) -> Portrait {
    let states = model.part_states(ship);
    let ghost_of = |&state: &CellState| {
        if state == CellState::DESTROYED {
            CellState::INTACT.with_lights(0.0).with_tint(LOST_PART_RED)
        } else {
            CellState::HIDDEN
        }
    };
    let ghost = model.hull(ship, &Vec::from_iter(states.iter().map(ghost_of)));
    framed(
        ship.layout(),
        vec![Hull { opacity: LOST_PART_OPACITY, ..ghost }, model.hull(ship, &states)],
    )
}

fn framed(layout: &Layout, hulls: Vec<Hull>) -> Portrait {
    let size = layout.grid().size().as_vec2();
    Portrait { hulls, centre: size / 2.0, size_m: size + Vec2::splat(2.0 * SHIP_MARGIN_M) }
}

//! A ship's reliefs, and the hull that shows them in the ship's present state.

use std::{collections::BTreeMap, sync::Arc};

use glam::{IVec2, Vec2};
use hullsong_economy::Resource;
use hullsong_render::{CellGrid, CellState, Fitting, Hull, Mounting, Relief};
use hullsong_ship::{Layer, Layout, Part, Placement, Ship, cells_between};

use crate::reliefs::{Finish, hull_relief, layer_relief};

/// How far a barrel recoils, for each cell of its part's width.
const RECOIL_M: f32 = 0.2;
/// A gun that reloads faster than this does not recoil.
const MIN_RECOIL_RELOAD_S: f32 = 0.2;
/// The lights of a thruster that is not burning.
const IDLE_THRUSTER_LIGHTS: f32 = 0.2;

/// Everything about a ship's look that damage does not change.
#[derive(Clone, Debug)]
pub(crate) struct ShipModel {
    /// The layout that `relief` shows. For a piece of wreckage, this is the ship that it came from.
    whole: Arc<Layout>,
    relief: Arc<Relief>,
    /// Each moving layer, from the lowest to the highest, with the index of its part.
    moving: Vec<(Layer, usize, Arc<Relief>)>,
    /// The parts that leave a clean edge when they are gone, because they are launched.
    docked: Vec<usize>,
}

impl ShipModel {
    pub(crate) fn new(layout: &Arc<Layout>) -> Self {
        Self::of_some_parts(layout, |_| true)
    }

    /// A model of only the parts whose indices pass `is_included`.
    pub(crate) fn of_some_parts(layout: &Arc<Layout>, is_included: impl Fn(usize) -> bool) -> Self {
        Self {
            whole: layout.clone(),
            relief: Arc::new(hull_relief(layout, &is_included)),
            moving: moving_layers(layout, is_included),
            docked: layout.docked_parts().into_iter().collect(),
        }
    }

    /// The model of a `piece` that has broken off this one. It shares the relief, and so needs no baking.
    pub(crate) fn for_piece(&self, piece: &Layout) -> Option<Self> {
        let placements = self.whole.design().parts();
        let is_from_here = |(part, placement): (&Part, &Placement)| {
            let cell = self.whole.point_from_piece(piece, part.centre()).floor().as_ivec2();
            self.whole.grid().part_at(cell).is_some_and(|index| placements[index] == *placement)
        };
        let (design, whole) = (piece.design(), self.whole.design());
        let is_piece = (design.name(), design.colour()) == (whole.name(), whole.colour())
            && piece.parts().iter().zip(design.parts()).all(is_from_here);
        is_piece.then(|| Self {
            moving: moving_layers(piece, |_| true),
            docked: Vec::new(),
            ..self.clone()
        })
    }

    /// The state of each of a `ship`'s parts, with its damage, its heat and its lights.
    pub(crate) fn part_states(&self, ship: &Ship) -> Vec<CellState> {
        let state_of = |(index, part): (usize, &Part)| {
            if !ship.has_part(index) {
                return if self.docked.contains(&index) {
                    CellState::HIDDEN
                } else {
                    CellState::DESTROYED
                };
            }
            let health = ship.health_fraction(index);
            let lights = if part.machines().rocket.is_some() {
                IDLE_THRUSTER_LIGHTS
            } else if part.prototype().thermal.radiation > 0.0 {
                (30.0 * ship.heat(index)).floor() / 10.0
            } else {
                0.3 + 0.7 * health
            };
            CellState::INTACT
                .with_damage(0.85 * (1.0 - health))
                .with_heat(ship.heat(index))
                .with_lights(lights)
        };
        let mut states = Vec::from_iter(ship.layout().parts().iter().enumerate().map(state_of));
        for (thruster, throttle, _) in ship.burning_rockets() {
            let index = index_of(thruster, ship.layout());
            states[index] =
                states[index].with_lights(IDLE_THRUSTER_LIGHTS + (4.0 * throttle).ceil() / 4.0);
        }
        states
    }

    /// The hull of a `ship` whose parts are in these `states`, with the ship's own frame as the world's.
    pub(crate) fn hull(&self, ship: &Ship, states: &[CellState]) -> Hull {
        let offset = ship.layout().origin() - self.whole.origin();
        let fittings = (self.moving.iter().filter(|&&(_, part, _)| states[part].is_present()))
            .filter_map(|(layer, part, relief)| fitting(ship, *part, *layer, relief, offset));
        let hull = Hull::new(self.relief.clone(), self.cell_grid(ship.layout(), states, offset));
        Hull { fittings: fittings.collect(), origin: -offset.as_vec2(), ..hull }
    }

    /// The cells of a `layout` that lies at this `offset` in the relief, and a border of one more.
    fn cell_grid(&self, layout: &Layout, states: &[CellState], offset: IVec2) -> CellGrid {
        let state_of_part_at = |cell: IVec2| match layout.grid().part_at(cell) {
            Some(part) => Some(states[part]),
            None => self.whole.grid().part_at(cell + offset).map(|_| CellState::DESTROYED),
        };
        // An empty cell is gone if all that was beside it is, so that no sliver is left of an edge.
        let state_of_space = |cell: IVec2| {
            let sides = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
            let beside = sides.into_iter().filter_map(|side| state_of_part_at(cell + side));
            beside.max_by_key(|state| state.is_present()).unwrap_or(CellState::INTACT)
        };
        let size = layout.grid().size();
        let cells = cells_between(IVec2::NEG_ONE, size);
        let states =
            cells.map(|cell| state_of_part_at(cell).unwrap_or_else(|| state_of_space(cell)));
        CellGrid {
            low: offset - 1,
            size: (size + 2).as_uvec2(),
            states: Vec::from_iter(states).into(),
        }
    }
}

fn index_of(part: &Part, layout: &Layout) -> usize {
    layout.grid().part_at(part.centre().as_ivec2()).unwrap_or_default()
}

fn moving_layers(
    layout: &Layout,
    is_included: impl Fn(usize) -> bool,
) -> Vec<(Layer, usize, Arc<Relief>)> {
    let mut reliefs = BTreeMap::new();
    let mut moving = Vec::new();
    for layer in [Layer::Gauge, Layer::Barrel, Layer::Turret] {
        for (index, part) in layout.parts().iter().enumerate() {
            let prototype = part.prototype();
            if prototype.model.has_layer(layer) && is_included(index) {
                let relief = reliefs
                    .entry((layer, &prototype.kind, layout.colour_of(index).rgb()))
                    .or_insert_with(|| {
                        Arc::new(layer_relief(prototype, layer, Finish::of_part(layout, index)))
                    });
                moving.push((layer, index, relief.clone()));
            }
        }
    }
    moving
}

/// One moving layer of the part at an `index`, as it stands now. A full store needs no cover.
fn fitting(
    ship: &Ship,
    index: usize,
    layer: Layer,
    relief: &Arc<Relief>,
    offset: IVec2,
) -> Option<Fitting> {
    let part = &ship.layout().parts()[index];
    let [width_m, length_m] = part.prototype().size.map(f32::from);
    let (forward, recoil_m, mounting) = match layer {
        Layer::Fixed => return None,
        Layer::Gauge => {
            let level = store_level(ship, part).filter(|&level| level < 0.9)?;
            (part.forward(), 0.0, Mounting::CoverAheadOf(0.9 * length_m * (level - 0.5)))
        }
        Layer::Barrel => {
            (aim(ship, index), RECOIL_M * width_m * recoil(ship, index), Mounting::Raised)
        }
        Layer::Turret => (aim(ship, index), 0.0, Mounting::Raised),
    };
    let centre = part.centre() + offset.as_vec2();
    Some(Fitting {
        relief: relief.clone(),
        origin: centre - forward * recoil_m,
        forward,
        cell: centre.as_ivec2(),
        mounting,
    })
}

/// The direction of a part's gun or of its rocket's thrust, in the ship's frame.
pub(crate) fn aim(ship: &Ship, index: usize) -> Vec2 {
    let part = &ship.layout().parts()[index];
    if part.machines().rocket.is_some() {
        let mut burning = ship.burning_rockets().filter(|&(other, ..)| std::ptr::eq(other, part));
        return burning.next().map_or(part.forward(), |(.., direction)| direction);
    }
    Vec2::from_angle(ship.swivel_rad(index)).rotate(part.forward())
}

/// How far back a gun's barrel is, from 0 to 1. It returns in the first half of the reload.
fn recoil(ship: &Ship, index: usize) -> f32 {
    let gun = ship.layout().parts()[index].machines().gun;
    let is_slow = gun.is_some_and(|gun| gun.cooldown_s >= MIN_RECOIL_RELOAD_S);
    (2.0 * ship.reload_left(index) - 1.0).max(0.0).powi(2) * f32::from(is_slow)
}

/// How full the ship's store is of what a `part` holds or fires.
fn store_level(ship: &Ship, part: &Part) -> Option<f32> {
    let machines = part.machines();
    let supplies = machines.store.or(machines.gun.map(|gun| gun.cost))?;
    let resource = Resource::ALL.into_iter().max_by_key(|&resource| supplies[resource])?;
    Some(ship.stores().level(resource))
}

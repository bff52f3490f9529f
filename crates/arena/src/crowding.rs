//! Ships that lie inside one another are moved apart. The physics engine keeps a contact for each pair
//! of overlapping shapes, so a pile of ships would take memory by the square of its size. Nor can it
//! push two hulls apart once they interlock.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2};
use hullsong_pilot::CelestialBody;
use hullsong_ship::Part;

use crate::{Vessel, physics::Physics};

const TILE_M: f32 = 32.0;
/// The gap left between a moved ship and any other.
const GAP_M: f32 = 4.0;
/// A ship with this many parts inside another is caught. A hard bump sinks in fewer, for a moment.
const MIN_CAUGHT_PARTS: usize = 2;
/// The turn from one point of a sunflower spiral to the next, which covers the plane evenly.
const GOLDEN_ANGLE_RAD: f64 = 2.399_963_229_728_653;

/// The ships whose positions are settled, as indices into the vessels, under each tile that they
/// touch.
#[derive(Default)]
struct Placed(BTreeMap<[i32; 2], Vec<usize>>);

impl Placed {
    fn tiles(centre: Vec2, radius_m: f32) -> impl Iterator<Item = [i32; 2]> {
        let [low, high] = [centre - radius_m, centre + radius_m]
            .map(|corner| (corner / TILE_M).floor().as_ivec2());
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| [x, y]))
    }

    fn insert(&mut self, index: usize, vessel: &Vessel) {
        for tile in Self::tiles(vessel.motion().position, vessel.ship.mass().radius_m) {
            self.0.entry(tile).or_default().push(index);
        }
    }

    /// The placed ships whose bounding circles meet this circle. A ship may come more than once.
    fn touching<'a>(
        &'a self,
        vessels: &'a [Vessel],
        centre: Vec2,
        radius_m: f32,
    ) -> impl Iterator<Item = &'a Vessel> {
        let listed = Self::tiles(centre, radius_m).filter_map(|tile| self.0.get(&tile)).flatten();
        listed.map(|&index| &vessels[index]).filter(move |other| {
            other.motion().position.distance(centre) < radius_m + other.ship.mass().radius_m
        })
    }
}

/// A search outward for a clear place. Ships of about the same size and position share one spiral,
/// so that no place is tried twice.
struct Spiral {
    centre: Vec2,
    step_m: f32,
    steps: u32,
}

impl Spiral {
    fn advance(&mut self) -> Vec2 {
        self.steps += 1;
        let way = glam::DVec2::from_angle(GOLDEN_ANGLE_RAD * f64::from(self.steps)).as_vec2();
        self.centre + way * self.step_m * (self.steps as f32).sqrt()
    }
}

/// Moves each ship that has spawned since the last tick, and overlaps an earlier one, to the
/// nearest clear place.
pub(crate) fn separate_newcomers(
    vessels: &mut [Vessel],
    physics: &Physics,
    bodies: &[CelestialBody],
) {
    let known = vessels.partition_point(|vessel| physics.has_simulated(vessel.id()));
    if !vessels[known..].iter().any(Vessel::has_core) {
        return;
    }
    let mut placed = Placed::default();
    let mut displaced = Vec::new();
    for (index, vessel) in vessels.iter().enumerate().filter(|(_, vessel)| vessel.has_core()) {
        let centre = vessel.motion().position;
        let radius_m = vessel.ship.mass().radius_m;
        let reaches_into = |one, other| parts_inside(one, other).next().is_some();
        let overlaps = |other| reaches_into(vessel, other) || reaches_into(other, vessel);
        if index >= known && placed.touching(vessels, centre, radius_m).any(overlaps) {
            displaced.push(index);
        } else {
            placed.insert(index, vessel);
        }
    }
    move_to_clear_places(vessels, displaced, placed, bodies);
}

/// If one of a `pair` of vessels is moored and the other is caught inside it, moves the other to the nearest
/// clear place. A repair or a refit can add parts where a hulk or a rock is.
pub(crate) fn free_if_caught(vessels: &mut [Vessel], pair: [usize; 2], bodies: &[CelestialBody]) {
    let [ship, moored] = if vessels[pair[0]].is_moored() { [pair[1], pair[0]] } else { pair };
    let is_caught = vessels[moored].is_moored()
        && vessels[ship].has_core()
        && parts_inside(&vessels[ship], &vessels[moored]).count() >= MIN_CAUGHT_PARTS;
    if !is_caught {
        return;
    }
    let mut placed = Placed::default();
    for (index, other) in vessels.iter().enumerate() {
        if index != ship && (other.has_core() || other.is_moored()) {
            placed.insert(index, other);
        }
    }
    move_to_clear_places(vessels, vec![ship], placed, bodies);
    vessels[ship].status.revision += 1;
}

fn move_to_clear_places(
    vessels: &mut [Vessel],
    displaced: Vec<usize>,
    mut placed: Placed,
    bodies: &[CelestialBody],
) {
    let mut spirals = BTreeMap::new();
    for index in displaced {
        let centre = vessels[index].motion().position;
        let room_m = vessels[index].ship.mass().radius_m + GAP_M;
        let size = (room_m as u32).next_power_of_two();
        let district: IVec2 = (centre / (4 * size) as f32).floor().as_ivec2();
        let spiral = spirals.entry((size, district.to_array())).or_insert(Spiral {
            centre,
            step_m: 0.4 * size as f32,
            steps: 0,
        });
        let is_clear = |at: Vec2| {
            bodies.iter().all(|body| body.position.distance(at) > body.danger_radius_m() + room_m)
                && placed.touching(vessels, at, room_m).next().is_none()
        };
        let mut at = spiral.advance();
        while !is_clear(at) {
            at = spiral.advance();
        }
        vessels[index].status.motion.position = at;
        placed.insert(index, &vessels[index]);
    }
}

/// The parts of `vessel` whose centroid lies inside a part of `other`.
fn parts_inside<'a>(vessel: &'a Vessel, other: &'a Vessel) -> impl Iterator<Item = &'a Part> {
    let layout = other.ship.layout();
    vessel.ship.live_parts().map(|(_, own)| own).filter(move |own| {
        let point = other.to_ship(vessel.to_arena(centroid(own)));
        let hit = layout.grid().part_at(point.floor().as_ivec2());
        hit.filter(|&index| other.ship.has_part(index)).is_some_and(|index| {
            let part = &layout.parts()[index];
            // A wedge fills only the half of its cell that its centroid lies in.
            (point - part.centre()).dot(centroid(part) - part.centre()) >= 0.0
        })
    })
}

fn centroid(part: &Part) -> Vec2 {
    part.wedge_corners().map_or(part.centre(), |corners| corners.into_iter().sum::<Vec2>() / 3.0)
}

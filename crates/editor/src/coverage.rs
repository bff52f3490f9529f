//! A design's firepower and armour in each direction.

use std::f32::consts::TAU;

use glam::Vec2;
use hullsong_ship::{Layout, MountedGun, Ship};

/// The number of directions that are measured, evenly round the ship.
const BEARINGS: usize = 72;
/// The step along a line from the core, in cells. It is too short to pass over a part.
const STEP_M: f32 = 0.4;
/// A line is measured this far to each side of the core's centre, which may lie on the edge of a cell.
const SIDESTEP_M: f32 = 0.2;

/// What a ship has toward one direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bearing {
    /// The direction, as a unit vector.
    pub direction: Vec2,
    /// The damage in a second of the guns that can fire that way.
    pub damage_per_s: f32,
    /// The health of the parts that a shot from there must destroy before it reaches the core.
    pub cover: f32,
    /// How far the last of those parts reaches from the core's centre.
    pub depth_m: f32,
}

/// A ship's [`Bearing`]s, clockwise from the nose.
#[derive(Clone, Debug)]
pub struct Coverage(Vec<Bearing>);

impl Coverage {
    pub(crate) fn of(ship: &Ship) -> Self {
        let guns = Vec::from_iter(
            ship.loadout().guns().iter().filter(|mounted| !mounted.gun.last_resort).map(
                |mounted| {
                    let forward = ship.layout().parts()[mounted.part].forward();
                    // Rounding must not shut out a gun that points exactly along a bearing.
                    let min_cosine = Vec2::from_angle(mounted.gun.swivel_deg.to_radians()).x - 1e-4;
                    (mounted, forward, min_cosine)
                },
            ),
        );
        let bearings = (0..BEARINGS).map(|index| {
            let direction = Vec2::from_angle(-TAU * index as f32 / BEARINGS as f32).perp();
            let bears =
                |&&(MountedGun { part, .. }, forward, min_cosine): &&(&MountedGun, Vec2, f32)| {
                    forward.dot(direction) >= min_cosine
                        && ship.lanes().obstacle_to_fire(*part, direction).is_none()
                };
            let damage_per_s = guns
                .iter()
                .filter(bears)
                .fold(0.0, |sum, (mounted, ..)| sum + mounted.gun.damage_per_s());
            let [one, other] =
                [SIDESTEP_M, -SIDESTEP_M].map(|aside| cover_along(ship.layout(), direction, aside));
            let (cover, depth_m) = if one.0 <= other.0 { one } else { other };
            Bearing { direction, damage_per_s, cover, depth_m }
        });
        Self(bearings.collect())
    }

    /// Every bearing.
    pub fn bearings(&self) -> &[Bearing] {
        &self.0
    }

    /// The bearing from which the core is easiest to reach.
    pub fn weakest(&self) -> Option<&Bearing> {
        self.0.iter().min_by(|one, other| one.cover.total_cmp(&other.cover))
    }
}

/// The health of the parts on a line from the core, and how far they reach.
fn cover_along(layout: &Layout, direction: Vec2, aside_m: f32) -> (f32, f32) {
    let Some(core) = layout.core() else { return (0.0, 0.0) };
    let start = layout.parts()[core].centre() + direction.perp() * aside_m;
    let size = layout.grid().size().as_vec2();
    let (mut cover, mut depth_m, mut last) = (0.0, 0.0, core);
    for distance_m in (0..).map(|step| step as f32 * STEP_M) {
        let point = start + direction * distance_m;
        if point.clamp(Vec2::ZERO, size) != point {
            break;
        }
        if let Some(part) = layout.grid().part_at(point.as_ivec2()) {
            depth_m = distance_m;
            if std::mem::replace(&mut last, part) != part {
                cover += layout.parts()[part].prototype().health;
            }
        }
    }
    (cover, depth_m)
}

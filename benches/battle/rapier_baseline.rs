//! The baselines: the same hulls and shots in rapier alone, with one of its ray casts for each shot.
//! Each body is steered after the game's, and loses the same parts.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use hullsong_pilot::{ShipId, Team};
use hullsong_ship::{Part, TICK_S};
use rapier2d::prelude::*;

use crate::{
    timings::Timings,
    workload::{Body, ShotPath, TickWorkload},
};

/// As in the game, a collider is a little smaller than its cell.
const HALF_CELL_M: f32 = 0.47;

type Shapes = Vec<(Pose, SharedShape)>;

/// How a hull is given to rapier.
#[derive(Clone, Copy)]
pub(crate) enum Hulls {
    /// A collider for each part, which is the plain way.
    ColliderPerPart,
    /// One compound for each ship, of its parts merged into large rectangles.
    MergedCompound,
}

struct Baseline {
    hulls: Hulls,
    world: PhysicsWorld,
    handles: BTreeMap<ShipId, Handles>,
}

struct Handles {
    body: RigidBodyHandle,
    /// The collider of each part by the part's index, or else the one compound.
    colliders: Vec<ColliderHandle>,
}

/// Replays a recorded fight. Rapier's step and its ray casts are timed, and so is building a damaged
/// ship's compound anew. Choosing its rectangles is not.
pub(crate) fn replay(ticks: &[TickWorkload], hulls: Hulls) -> Timings {
    let mut baseline = Baseline { hulls, world: PhysicsWorld::new(), handles: BTreeMap::new() };
    baseline.world.integration_parameters.dt = TICK_S;
    // As in the game, which sweeps bodies only when some are fixed.
    baseline.world.integration_parameters.max_ccd_substeps = 0;
    baseline.world.gravity = Vec2::ZERO;
    let mut timings = Timings::default();
    for tick in ticks {
        for (_, gone) in baseline.handles.extract_if(.., |id, _| !tick.bodies.contains_key(id)) {
            baseline.world.remove_body(gone.body);
        }
        let mut reshaped = Vec::new();
        for (&id, recorded) in &tick.bodies {
            reshaped.extend(baseline.follow(id, recorded));
        }
        timings.time(|| {
            for (collider, shapes) in reshaped {
                baseline.world.colliders[collider].set_shape(SharedShape::compound(shapes));
            }
            baseline.world.step();
            tick.shots.iter().filter(|shot| baseline.hits_enemy(shot)).count()
        });
    }
    timings
}

impl Baseline {
    /// Sets a body's velocities so that the next step takes it to its `recorded` pose.
    /// Returns the new shapes of its compound, if it has one and has lost a part.
    fn follow(&mut self, id: ShipId, recorded: &Body) -> Option<(ColliderHandle, Shapes)> {
        let Self { hulls, world, handles } = self;
        let handles = handles.entry(id).or_insert_with(|| insert_body(world, recorded, *hulls));
        let mut reshaped = None;
        match hulls {
            Hulls::ColliderPerPart => {
                for &part in &recorded.lost_parts {
                    world.remove_collider(handles.colliders[part]);
                }
            }
            Hulls::MergedCompound if recorded.lost_parts.is_empty() => {}
            Hulls::MergedCompound => {
                reshaped = Some((handles.colliders[0], merged_shapes(recorded)))
            }
        }
        let body = &mut world.bodies[handles.body];
        let motion = recorded.motion;
        let centre = motion.position + motion.to_arena(body.local_center_of_mass());
        let turn = Vec2::new(body.rotation().re, body.rotation().im).perp_dot(motion.rotation);
        body.set_linvel((centre - body.center_of_mass()) / TICK_S, false);
        body.set_angvel(turn / TICK_S, false);
        reshaped
    }

    fn hits_enemy(&self, shot: &ShotPath) -> bool {
        let is_enemy = |_, collider: &Collider| collider.user_data != team_tag(shot.team);
        let filter = QueryFilter::default().predicate(&is_enemy);
        self.world.cast_ray(&Ray::new(shot.from, shot.displacement), 1.0, true, filter).is_some()
    }
}

fn insert_body(world: &mut PhysicsWorld, recorded: &Body, hulls: Hulls) -> Handles {
    let builder = RigidBodyBuilder::dynamic()
        .translation(recorded.motion.position)
        .rotation(recorded.motion.angle())
        .can_sleep(false);
    let body = world.insert_body(builder);
    let parts = recorded.layout.parts().iter();
    let colliders = match hulls {
        Hulls::ColliderPerPart => Vec::from_iter(parts.map(|part| {
            ColliderBuilder::new(shape_of(part))
                .translation(part.centre())
                .mass(part.prototype().mass_kg)
        })),
        Hulls::MergedCompound => {
            let mass_kg = parts.map(|part| part.prototype().mass_kg).sum();
            vec![ColliderBuilder::compound(merged_shapes(recorded)).mass(mass_kg)]
        }
    };
    let colliders = colliders.into_iter().map(|collider| {
        let collider = collider.friction(0.2).restitution(0.25).user_data(team_tag(recorded.team));
        world.insert_collider(collider, Some(body))
    });
    Handles { body, colliders: colliders.collect() }
}

/// The shape of a `part`, about its centre.
fn shape_of(part: &Part) -> SharedShape {
    match part.wedge_corners() {
        Some(corners) => {
            let [a, b, c] = corners.map(|corner| (corner - part.centre()) * 2.0 * HALF_CELL_M);
            SharedShape::triangle(a, b, c)
        }
        None => {
            let half = (part.extent() - 1.0) / 2.0 + HALF_CELL_M;
            SharedShape::cuboid(half.x, half.y)
        }
    }
}

/// A body's wedges, and its other parts as rectangles that each grow along a row and then across rows.
fn merged_shapes(recorded: &Body) -> Shapes {
    let mut shapes = Shapes::new();
    let mut cells = BTreeSet::new();
    for part in recorded.live_parts.iter().map(|&part| &recorded.layout.parts()[part]) {
        if part.is_wedge() {
            shapes.push((Pose::from_translation(part.centre()), shape_of(part)));
        } else {
            let first = (part.centre() - part.extent() / 2.0 + 0.5).round().as_ivec2();
            let size = part.extent().as_ivec2();
            cells.extend(
                (0..size.y).flat_map(|y| (0..size.x).map(move |x| (first.y + y, first.x + x))),
            );
        }
    }
    while let Some(&(y, x)) = cells.first() {
        let width = (x..).take_while(|&x| cells.contains(&(y, x))).count() as i32;
        let row = |y| (x..x + width).map(move |x| (y, x));
        let height = (y..).take_while(|&y| row(y).all(|cell| cells.contains(&cell))).count() as i32;
        (y..y + height).flat_map(row).for_each(|cell| _ = cells.remove(&cell));
        let span = Vec2::new(width as f32 - 1.0, height as f32 - 1.0) / 2.0;
        let centre = Vec2::new(x as f32, y as f32) + span;
        shapes.push((
            Pose::from_translation(centre),
            SharedShape::cuboid(span.x + HALF_CELL_M, span.y + HALF_CELL_M),
        ));
    }
    shapes
}

fn team_tag(team: Team) -> u128 {
    team.0.unsigned_abs().into()
}

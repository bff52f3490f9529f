//! Ships that pass between the arena and the satellite tree.

use hullsong_arena::ShipSpawn;
use hullsong_content::Seed;
use hullsong_orbit::Trajectory;
use hullsong_pilot::{Helm, Motion};
use hullsong_ship::{Ship, ticks};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::{PLAYER_TEAM, SystemMemory, roster};

/// The starter at home, among the system's residents.
struct Visit {
    system: CurrentSystem,
    arena: Arena,
    player: ShipId,
    content: Content,
}

impl Visit {
    fn new() -> Self {
        let content = Content::stock().unwrap();
        let galaxy = Galaxy::new(Seed::from_text("1").derive("galaxy"));
        let home = galaxy.home();
        let ship = Ship::new(content.run().player.clone());
        let mut arena = Arena::new(content.rules(), ship.layout().length_m(), 0);
        let mut layout = SpawnLayout::new(&galaxy, home, arena.ps());
        let mut system =
            CurrentSystem::new(&galaxy, home, galaxy.system(home), &layout, 0, &content);
        let memory = SystemMemory { residents: roster(&galaxy, home), shop: None };
        system.add_portals_and_shop(&mut layout, &memory, &content);
        system.add_residents(
            &mut layout,
            &memory,
            (None, None),
            &content,
            &mut ChaCha8Rng::seed_from_u64(1),
        );
        let pilot = Pilot::player(Helm::default());
        let motion = Motion::at_rest(Vec2::ZERO, 0.0);
        let player = arena.spawn(ShipSpawn::new("player", ship, PLAYER_TEAM, pilot, motion));
        let mut visit = Self { system, arena, player, content };
        visit.move_player(Vec2::ZERO);
        visit
    }

    fn move_player(&mut self, to: Vec2) {
        self.arena.teleport(self.player, to);
        self.system.update_active_areas(&mut self.arena, self.player, &self.content);
    }

    fn wait(&mut self, seconds: f32) {
        for _ in 0..ticks(seconds) {
            self.system.step_orbits();
            self.arena.step(&self.system.environment(&self.arena, &self.content));
            self.system.count_tick(false);
            if self.system.is_area_update_due() {
                self.system.update_active_areas(&mut self.arena, self.player, &self.content);
            }
        }
    }

    fn first_resident(&self, is_enemy: bool) -> (ShipId, ShipTag) {
        let is_wanted = |resident: Resident| resident.is_enemy() == is_enemy;
        self.system.active_ships().find(|(_, tag)| tag.resident().is_some_and(is_wanted)).unwrap()
    }

    fn position_of(&self, ship: ShipId) -> Vec2 {
        self.arena.vessel(ship).unwrap().motion().position
    }

    fn dormant(&self, tag: ShipTag) -> (Vec2, Trajectory) {
        let CurrentSystem { tree, live, .. } = &self.system;
        let has_tag = |body: &Body| body.as_ship().is_some_and(|ship| ship.tag == tag);
        let (id, _) = tree.bodies().find(|(_, body)| has_tag(body)).unwrap();
        (live.active_area().locate(tree, id).unwrap(), *tree.trajectory(id).unwrap())
    }
}

#[test]
fn a_ship_jumps_less_than_a_centimetre_as_it_leaves_and_joins_the_physics() {
    // The hulk is far off and adrift, in orbit, falling, and on the ground.
    let starts = [(9.0, 4.0), (3.0, 7.0), (1.22, 3.0), (1.1, 0.9)];
    let trajectories = starts.map(|(radii, speed_m_s)| {
        let mut visit = Visit::new();
        let host = *visit.system.live.body(visit.system.live.host()).unwrap();
        let start = host.position - Vec2::X * host.radius_m * radii;
        let (hulk, tag) = visit.first_resident(false);
        // A hulk that spawns at rest is moored, so it is spawned again in motion.
        let mut spawn = visit.arena.despawn(hulk).unwrap();
        spawn.motion.position = start;
        spawn.motion.velocity = Vec2::NEG_Y * speed_m_s;
        visit.system.active_ships.remove(&hulk);
        visit.system.active_ships.insert(visit.arena.spawn(spawn), tag);
        visit.move_player(Vec2::splat(900.0));
        let (position, trajectory) = visit.dormant(tag);
        assert!(position.distance(start) < 0.01);

        visit.wait(5.0);
        let (position, _) = visit.dormant(tag);
        assert!(position.distance(start) > 1.0, "a dormant hulk moves on: {trajectory:?}");
        visit.move_player(position + Vec2::splat(200.0));
        assert!(visit.position_of(visit.system.active_id(tag).unwrap()).distance(position) < 0.01);
        trajectory
    });
    use Trajectory::{Ballistic, Kepler, Landed, NBody};
    assert!(
        matches!(trajectories, [NBody(_), Kepler(_), Ballistic(_), Landed(..)]),
        "{trajectories:?}"
    );
}

#[test]
fn a_duel_on_the_rim_of_the_galaxy_plays_as_one_at_its_origin() {
    let [on_rim, at_origin] = [false, true].map(|is_moved| {
        let mut visit = Visit::new();
        let CurrentSystem { tree, live, .. } = &mut visit.system;
        let root = SatelliteTree::<Body>::ROOT;
        let mut top = live.active_area().origin();
        while let Some(parent) = tree.parent(top).filter(|&parent| parent != root) {
            top = parent;
        }
        let offset_m = tree.offset_m(root, top).unwrap();
        assert!(offset_m.length() > 1e20);
        tree.shift(top, -offset_m * f64::from(is_moved)).unwrap();

        let (enemy, _) = visit.first_resident(true);
        visit.move_player(visit.position_of(enemy) - Vec2::Y * 50.0);
        visit.arena.take_helm(visit.player, Helm { triggers: [true; 2], ..Helm::default() });
        visit.wait(20.0);
        let is_harmed = |id| {
            visit.arena.vessel(id).is_none_or(|vessel| !vessel.ship().damaged_parts().is_empty())
        };
        assert!(is_harmed(visit.player) || is_harmed(enemy));
        rmp_serde::to_vec(&visit.arena.record()).unwrap()
    });
    assert!(on_rim == at_origin);
}

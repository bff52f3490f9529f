//! The commands by which the rules of the game change an arena between ticks.

use std::collections::BTreeSet;

use glam::Vec2;
use hullsong_economy::Supplies;
use hullsong_pilot::{AutopilotTarget, Helm, Pilot, ShipId, Team};
use hullsong_ship::{Explosive, MIN_PS_M, Ship, SongEffect, ticks};

use crate::{
    Arena, Environment, HeldRule, ShipSpawn, ShipStats, Vessel,
    blasts::Blast,
    environment, launched,
    vessel::{DamageSource, Status},
};

impl Arena {
    /// Adds a ship to the arena, and returns its new id.
    pub fn spawn(&mut self, spawn: ShipSpawn) -> ShipId {
        let ShipSpawn { name, ship, team, pilot, motion, invulnerable, unlimited, moored, voice } =
            spawn;
        let id = self.new_id();
        let moored = (moored || ship.layout().is_hulk()) && motion.velocity == Vec2::ZERO;
        let status = Status {
            pilot,
            invulnerable,
            unlimited,
            moored,
            voice,
            ..Status::new(id, team, motion)
        };
        let vessel = Vessel { ship, status };
        self.state.stats.insert(id, ShipStats::new(name, &vessel));
        self.vessels.push(vessel);
        id
    }

    /// Removes a ship from the arena, and returns it as it is, ready to spawn in another.
    pub fn despawn(&mut self, id: ShipId) -> Option<ShipSpawn> {
        let index = self.index_of(id)?;
        let name = self.state.stats.remove(&id)?.name().into();
        let Vessel { ship, status } = self.vessels.remove(index);
        let Status { team, pilot, motion, invulnerable, unlimited, moored, voice, .. } = status;
        Some(ShipSpawn { name, ship, team, pilot, motion, invulnerable, unlimited, moored, voice })
    }

    /// Swaps a ship for a rebuilt one, which keeps its id, its pilot and its motion. Whatever
    /// the old one launched is scrapped.
    pub fn refit(&mut self, id: ShipId, ship: Ship) {
        launched::launched_by(id, &mut self.vessels).for_each(launched::scrap);
        if let Some(vessel) = self.vessel_mut(id) {
            vessel.ship = ship;
            vessel.status.revision += 1;
        }
    }

    /// Swaps a ship for one with the same parts and other stats, which stay where they are.
    pub fn replace_ship(&mut self, id: ShipId, ship: Ship) {
        if let Some(vessel) = self.vessel_mut(id) {
            let centre = std::mem::replace(&mut vessel.ship, ship).mass().centre;
            vessel.keep_parts_in_place(centre);
        }
    }

    /// Sets a ship's velocity.
    pub fn set_velocity(&mut self, id: ShipId, velocity: Vec2) {
        if let Some(vessel) = self.vessel_mut(id) {
            vessel.status.motion.velocity = velocity;
        }
    }

    /// Moves a ship to the point `to`, and stops it there.
    pub fn teleport(&mut self, id: ShipId, to: Vec2) {
        if let Some(Vessel { status, .. }) = self.vessel_mut(id) {
            status.motion.position = to;
            status.motion.velocity = Vec2::ZERO;
            status.revision += 1;
        }
    }

    /// Fully repairs `parts`, each of which must be joined to the ship or to an earlier one. Any
    /// piece that it launched with one of those parts is scrapped.
    pub fn repair(&mut self, id: ShipId, parts: &[usize]) {
        let Some(Vessel { ship, .. }) = self.vessel(id) else { return };
        let placements = ship.layout().design().parts();
        let lost = parts.iter().filter(|&&part| !ship.has_part(part));
        let rebuilt: BTreeSet<_> = lost.map(|&part| placements[part].at).collect();
        for piece in launched::launched_by(id, &mut self.vessels) {
            if launched::has_any_cell(piece, &rebuilt) {
                launched::scrap(piece);
            }
        }
        if let Some(vessel) = self.vessel_mut(id) {
            let centre = vessel.ship.mass().centre;
            vessel.ship.repair_parts(parts);
            vessel.keep_parts_in_place(centre);
        }
    }

    /// Keeps a piece of wreckage from crumbling for at least `seconds`.
    pub fn preserve_wreck(&mut self, id: ShipId, seconds: f32) {
        let left = self.vessel_mut(id).and_then(|wreck| wreck.status.crumbles_in_ticks.as_mut());
        if let Some(left) = left {
            *left = ticks(seconds).max(*left);
        }
    }

    /// Takes a `part` out of a piece of wreckage, with no explosion and no event. Returns the new pieces
    /// that it held on.
    pub fn extract_part(&mut self, id: ShipId, part: usize) -> Vec<ShipId> {
        let Some(index) = self.index_of(id) else { return Vec::new() };
        let vessel_count = self.vessels.len();
        self.vessels[index].ship.destroy_part(part);
        let (event_count, blast_count) = (self.events.len(), self.state.blasts.len());
        self.break_up(index);
        self.state.blasts.truncate(blast_count);
        self.events.truncate(event_count);
        let pieces = self.vessels[vessel_count..].iter().map(Vessel::id).collect();
        self.vessels.retain(|vessel| vessel.ship.mass().kg > 0.0);
        pieces
    }

    /// Turns the drones that a ship launched into wreckage.
    pub fn shut_down_drones_of(&mut self, mother: ShipId) {
        for drone in launched::launched_by(mother, &mut self.vessels) {
            drone.ship.shut_down();
        }
    }

    /// Takes `cost` from a ship's stores if they hold all of it, and returns whether they did.
    pub fn take_supplies(&mut self, id: ShipId, cost: Supplies) -> bool {
        self.vessel_mut(id).is_some_and(|vessel| vessel.ship.pay(cost))
    }

    /// Adds as much of `supplies` to a ship's stores as fits.
    pub fn add_supplies(&mut self, id: ShipId, supplies: Supplies) {
        if let Some(vessel) = self.vessel_mut(id) {
            vessel.ship.add_supplies(supplies);
        }
    }

    /// Gives a ship these `rules` of perks, in place of any that it has.
    pub fn set_perks(&mut self, id: ShipId, rules: Vec<HeldRule>) {
        self.state.perks.rules.remove(&id);
        self.state.perks.rules.extend((!rules.is_empty()).then_some((id, rules)));
    }

    /// Sets the factor on all damage to a ship.
    pub fn set_damage_factor(&mut self, id: ShipId, factor: f32) {
        if let Some(vessel) = self.vessel_mut(id) {
            vessel.ship.set_damage_factor(factor);
        }
    }

    /// Sets off an explosion at a point. Nobody is paid for what it kills.
    pub fn explode_at(&mut self, at: Vec2, explosive: Explosive) {
        self.state.blasts.push(Blast::new(at, Vec2::ZERO, explosive, None));
    }

    /// Puts a song's effect on a ship, without any singer or ring.
    pub fn apply_song_effect(&mut self, id: ShipId, effect: SongEffect) {
        if let Some(vessel) = self.vessel_mut(id) {
            vessel.ship.apply_song_effect(effect);
        }
    }

    /// Heats a ship's guns and plating for one tick, toward `heat` times their melting point.
    pub fn heat_by_flare(&mut self, id: ShipId, heat: f32) {
        let rules = self.rules.ships;
        if let Some(vessel) = self.vessel_mut(id).filter(|vessel| !vessel.is_immune()) {
            environment::heat_exposed_parts(&mut vessel.ship, heat, &rules);
        }
    }

    /// Destroys a ship's core, and credits the kill to `killer`.
    pub fn destroy_by(&mut self, id: ShipId, killer: ShipId) {
        if let Some(vessel) = self.vessel_mut(id) {
            vessel.status.attacker = Some(DamageSource { ship: killer, by_drone: false });
        }
        self.destroy(id);
    }

    /// Destroys a ship's core. The kill is credited to whoever last damaged the ship.
    pub fn destroy(&mut self, id: ShipId) {
        let core = self.vessel(id).and_then(|vessel| vessel.ship.layout().core());
        self.destroy_parts(id, core.as_slice());
    }

    /// Destroys some `parts` of a ship, whatever protects them. This counts as nobody's damage.
    pub fn destroy_parts(&mut self, id: ShipId, parts: &[usize]) {
        if let Some(Vessel { ship, .. }) = self.vessel_mut(id) {
            parts.iter().for_each(|&part| ship.destroy_part(part));
            ship.take_damage_tally();
        }
    }

    /// Puts a ship on `team` under another `pilot`, and ends any invulnerability.
    pub fn change_team(&mut self, id: ShipId, team: Team, pilot: Pilot) {
        if let Some(Vessel { status, .. }) = self.vessel_mut(id) {
            status.team = team;
            status.pilot = pilot;
            status.invulnerable = false;
        }
        if let Some(stats) = self.state.stats.get_mut(&id) {
            stats.team = team;
        }
    }

    /// Hands a ship over to the player, or updates the player's input.
    pub fn take_helm(&mut self, id: ShipId, helm: Helm) {
        if let Some(vessel) = self.vessel_mut(id) {
            vessel.status.pilot.take_helm(helm);
        }
    }

    /// Turns a player's autopilot on or off.
    pub fn set_autopilot_target(&mut self, id: ShipId, target: Option<AutopilotTarget>) {
        if let Some(vessel) = self.vessel_mut(id) {
            vessel.status.pilot.set_autopilot_target(target);
        }
    }

    /// Makes the pilot of `hunter` attack `target`, at any range.
    pub fn provoke(&mut self, hunter: ShipId, target: ShipId) {
        if let Some(vessel) = self.vessel_mut(hunter) {
            vessel.status.pilot.provoke(target, true);
        }
    }

    /// Sets the arena's environment, as each step also does.
    pub fn set_environment(&mut self, environment: &Environment) {
        self.state.environment.clone_from(environment);
    }

    /// Sets the length of a PS, which is the unit of stand-offs and weapon ranges.
    pub fn set_ps(&mut self, ps_m: f32) {
        self.state.ps = ps_m.max(MIN_PS_M);
    }

    /// Moves the arena's origin to what is now the point `to`, so that coordinates stay small.
    pub fn move_origin(&mut self, to: Vec2) {
        for Vessel { status, .. } in &mut self.vessels {
            status.motion.position -= to;
            status.pilot.move_origin(to);
            status.revision += 1;
        }
        let state = &mut self.state;
        state.environment.move_origin(to);
        let points = (state.shells.iter_mut().map(|shell| &mut shell.position))
            .chain(state.blasts.iter_mut().map(|blast| &mut blast.at))
            .chain(state.rings.iter_mut().map(|ring| &mut ring.centre))
            .chain(state.stats.values_mut().map(|stats| &mut stats.final_motion.position));
        for point in points {
            *point -= to;
        }
    }

    pub(crate) fn vessel_mut(&mut self, id: ShipId) -> Option<&mut Vessel> {
        self.index_of(id).map(|index| &mut self.vessels[index])
    }
}

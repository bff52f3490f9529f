//! What the rules round a fight may do to it between ticks.

use glam::Vec2;
use hullsong_economy::Supplies;
use hullsong_pilot::{Berth, Helm, Pilot, ShipId, Team};
use hullsong_ship::{Explosive, Ship, Spell};

use crate::{
    Arena, Arrival, Tally, Vessel,
    arena::LEAST_PS_M,
    blasts::Blast,
    vessel::{Culprit, Status},
};

impl Arena {
    /// Brings a ship in.
    pub fn enter(&mut self, arrival: Arrival) -> ShipId {
        let Arrival { name, ship, team, pilot, motion, invulnerable, unlimited, moored, voice } =
            arrival;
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
        self.state.tallies.insert(id, Tally::new(name, &vessel));
        self.vessels.push(vessel);
        id
    }

    /// Takes a ship out, as it is, to enter another arena.
    pub fn leave(&mut self, id: ShipId) -> Option<Arrival> {
        let index = self.index_of(id)?;
        let name = self.state.tallies.remove(&id)?.name().into();
        let Vessel { ship, status } = self.vessels.remove(index);
        let Status { team, pilot, motion, invulnerable, unlimited, moored, voice, .. } = status;
        Some(Arrival { name, ship, team, pilot, motion, invulnerable, unlimited, moored, voice })
    }

    /// Swaps a ship for a rebuilt one, which keeps its id, its pilot and its motion. Whatever
    /// the old one launched is scrapped.
    pub fn refit(&mut self, id: ShipId, ship: Ship) {
        self.scrap_launched(id, |_| true);
        if let Some(vessel) = self.vessel_mut(id) {
            vessel.ship = ship;
            vessel.status.revision += 1;
        }
    }

    /// Swaps a ship for the same one with other figures.
    pub fn retune(&mut self, id: ShipId, ship: Ship) {
        if let Some(vessel) = self.vessel_mut(id) {
            let centre = std::mem::replace(&mut vessel.ship, ship).mass().centre;
            vessel.note_growth(centre);
        }
    }

    /// Gives a ship this velocity.
    pub fn set_velocity(&mut self, id: ShipId, velocity: Vec2) {
        self.vessel_mut(id).into_iter().for_each(|it| it.status.motion.velocity = velocity);
    }

    /// Sets a ship down at rest somewhere else.
    pub fn carry(&mut self, id: ShipId, to: Vec2) {
        if let Some(Vessel { status, .. }) = self.vessel_mut(id) {
            (status.motion.position, status.motion.velocity) = (to, Vec2::ZERO);
            status.revision += 1;
        }
    }

    /// Makes the first few of a ship's [`Ship::hurt_parts`] whole. Whatever it launched that has
    /// any of them is scrapped.
    pub fn repair(&mut self, id: ShipId, parts: &[usize]) {
        self.scrap_launched_with(id, parts);
        if let Some(vessel) = self.vessel_mut(id) {
            let centre = vessel.ship.mass().centre;
            vessel.ship.restore_parts(parts);
            vessel.note_growth(centre);
        }
    }

    /// Takes all of `cost` from a ship's stores or none of it, and says which.
    pub fn charge(&mut self, id: ShipId, cost: Supplies) -> bool {
        self.vessel_mut(id).is_some_and(|vessel| vessel.ship.pay(cost))
    }

    /// Puts as much of `supplies` aboard as fits.
    pub fn supply(&mut self, id: ShipId, supplies: Supplies) {
        self.vessel_mut(id).into_iter().for_each(|vessel| vessel.ship.take_on(supplies));
    }

    /// Sets the factor on all harm to a ship.
    pub fn set_fragility(&mut self, id: ShipId, fragility: f32) {
        self.vessel_mut(id).into_iter().for_each(|vessel| vessel.ship.set_fragility(fragility));
    }

    /// Sets off an explosion at a point.
    pub fn set_off(&mut self, at: Vec2, explosive: Explosive) {
        self.state.blasts.push(Blast::new(at, Vec2::ZERO, explosive, None));
    }

    /// Puts a ship under a spell.
    pub fn cast_on(&mut self, id: ShipId, spell: Spell) {
        self.vessel_mut(id).into_iter().for_each(|it| it.ship.enchant(spell));
    }

    /// One tick of a flare on a ship, toward this share of the melting point.
    pub fn flare_on(&mut self, id: ShipId, heat: f32) {
        let rules = self.rules.ships;
        self.vessel_mut(id)
            .filter(|it| !it.is_proof())
            .into_iter()
            .for_each(|it| it.sear(heat, &rules));
    }

    /// Destroys a ship's core, as if `by` had.
    pub fn scuttle(&mut self, id: ShipId, by: ShipId) {
        let culprit = Culprit { ship: by, by_drone: false };
        self.vessel_mut(id).into_iter().for_each(|it| it.status.attacker = Some(culprit));
        self.engulf(id);
    }

    /// Destroys its core, as a star does. Whoever last hurt it is paid.
    pub fn engulf(&mut self, id: ShipId) {
        if let Some(Vessel { ship, .. }) = self.vessel_mut(id) {
            ship.layout().core().into_iter().for_each(|core| ship.hurt(core, f32::INFINITY));
        }
    }

    /// Puts a ship on a `team` under another `pilot`, and lets it be hurt.
    pub fn enlist(&mut self, id: ShipId, team: Team, pilot: Pilot) {
        if let Some(Vessel { status, .. }) = self.vessel_mut(id) {
            (status.team, status.pilot, status.invulnerable) = (team, pilot, false);
        }
        self.state.tallies.get_mut(&id).into_iter().for_each(|tally| tally.team = team);
    }

    /// Puts the player at the helm of a ship.
    pub fn take_helm(&mut self, id: ShipId, helm: Helm) {
        self.vessel_mut(id).into_iter().for_each(|vessel| vessel.status.pilot.take_helm(helm));
    }

    /// Turns a player's autopilot on or off.
    pub fn set_berth(&mut self, id: ShipId, berth: Option<Berth>) {
        self.vessel_mut(id).into_iter().for_each(|vessel| vessel.status.pilot.set_berth(berth));
    }

    /// Sets the pilot of `hunter` on `prey`, at any range.
    pub fn set_on(&mut self, hunter: ShipId, prey: ShipId) {
        self.vessel_mut(hunter).into_iter().for_each(|it| it.status.pilot.provoke(prey, true));
    }

    /// The player's ship is now this long.
    pub fn set_ps(&mut self, player_length_m: f32) {
        self.state.ps = player_length_m.max(LEAST_PS_M);
    }

    /// Moves the origin to what is now the point `to`.
    pub fn move_origin(&mut self, to: Vec2) {
        for Vessel { status, .. } in &mut self.vessels {
            status.motion.position -= to;
            status.pilot.move_origin(to);
            status.revision += 1;
        }
        let state = &mut self.state;
        state.environment.move_origin(to);
        let points = (state.shells.iter_mut().map(|it| &mut it.position))
            .chain(state.blasts.iter_mut().map(|it| &mut it.at))
            .chain(state.rings.iter_mut().map(|it| &mut it.centre))
            .chain(state.tallies.values_mut().map(|it| &mut it.resting_place.position));
        points.for_each(|point| *point -= to);
    }

    pub(crate) fn vessel_mut(&mut self, id: ShipId) -> Option<&mut Vessel> {
        self.index_of(id).map(|index| &mut self.vessels[index])
    }
}

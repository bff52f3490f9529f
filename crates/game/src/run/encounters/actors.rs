//! The ships and marks that encounters put in space, and the effects that act on them.

use std::sync::Arc;

use glam::Vec2;
use hullsong_encounter::{
    Actor, ActorShip, EncounterState, MarkSpec, Narrator, ShipSpec, Side, SpawnAnchor, SpawnDesign,
    SpawnPoint,
};
use hullsong_galaxy::TIERS;
use hullsong_pilot::{Pilot, PilotKind, ScriptStep, ShipId, Team};
use hullsong_ship::{Design, DesignPilot, Explosive, Layout, Placement, Ship, TICK_S};
use hullsong_starsystem::{CurrentSystem, ENEMY_TEAM, PLAYER_TEAM, SITE_RADIUS_PS, ShipTag};
use rand_chacha::ChaCha8Rng;

use crate::{Event, run::Context};

// These caps keep a mod's script from overloading the arena.
const MAX_ACTORS: usize = 40;
const MAX_OFFSET_PS: f32 = 200.0;
const MAX_CHASE_PS_S: f32 = 40.0;
/// The search for room gives up after this many steps, because far enough out a step rounds to nothing.
const MAX_SEARCH_STEPS: usize = 2000;
/// A blast gains this fraction of its damage with each tier, as armour gets tougher.
const BLAST_GROWTH_PER_TIER: f32 = 0.15;

/// Spawns and directs the actors of one encounter.
pub(in crate::run) struct ActorSpawner<'a, 'c> {
    pub(in crate::run) state: &'a mut EncounterState,
    pub(in crate::run) system: &'a mut CurrentSystem,
    pub(in crate::run) context: &'a mut Context<'c>,
    pub(in crate::run) narrator: Narrator<'a>,
    pub(in crate::run) player: ShipId,
    pub(in crate::run) player_design: &'a Design,
    pub(in crate::run) last_ship_number: &'a mut u32,
    pub(in crate::run) rng: &'a mut ChaCha8Rng,
}

impl ActorSpawner<'_, '_> {
    fn ps(&self) -> f32 {
        self.context.arena.ps()
    }

    fn player_position(&self) -> Vec2 {
        self.context.arena.vessel(self.player).map_or(Vec2::ZERO, |own| own.motion().position)
    }

    fn quote(&self, text: &hullsong_encounter::ScriptText) -> hullsong_encounter::Message {
        self.state.quote(text, (!self.system.is_between_stars()).then_some(self.system.square()))
    }

    /// Converts a script's offset to the arena's metres. A script counts in player ships: outward
    /// from the system's host, and then back from its portals.
    fn to_metres(&self, [outward_ps, backward_ps]: [f32; 2]) -> Vec2 {
        let live = self.system.live();
        let origin = self.state.origin;
        let host = live.body(live.host());
        let outward = host.map_or(Vec2::X, |host| (origin - host.position).normalize_or(Vec2::X));
        let to_portals: Vec2 = self.system.portals().map(|(_, position)| position - origin).sum();
        let backward = outward.perp() * -outward.perp_dot(to_portals).signum();
        (outward * outward_ps + backward * backward_ps).clamp_length_max(MAX_OFFSET_PS) * self.ps()
    }

    fn position_of(&self, point: &SpawnPoint) -> Vec2 {
        let own = self.player_position();
        let anchor = match &point.anchor {
            SpawnAnchor::Origin => self.state.origin,
            SpawnAnchor::Player => own,
            SpawnAnchor::Shade => self.nearest_shadow(own).unwrap_or(own),
            SpawnAnchor::Actor(id) => self
                .state
                .actors_with_id(id)
                .next()
                .map_or(self.state.origin, |actor| actor.position),
        };
        anchor + self.to_metres(point.offset)
    }

    /// The first position from `point` onward where something of this radius touches nothing.
    fn free_position(&self, point: &SpawnPoint, radius_m: f32) -> Vec2 {
        let ps = self.ps();
        let globes =
            self.system.live().globes().map(|globe| (globe.position, globe.danger_radius_m()));
        let ships = self.system.ship_obstacles(self.context.arena, self.player);
        let sites = self.system.sites().map(|(_, site)| (site.at, SITE_RADIUS_PS * ps));
        let taken: Vec<_> = globes
            .chain(ships.map(|ship| (ship.centre, ship.radius_m)))
            .chain(sites)
            .chain([(self.player_position(), ps)])
            .collect();
        let step = self.to_metres([0.3, 0.6]);
        let mut position = self.position_of(point);
        for _ in 0..MAX_SEARCH_STEPS {
            let touches = |&(centre, other_m): &(Vec2, f32)| {
                centre.distance(position) < other_m + radius_m + ps
            };
            if !taken.iter().any(touches) {
                break;
            }
            position += step;
        }
        position
    }

    /// A point in the shadow of the planet that is nearest to `position`.
    fn nearest_shadow(&self, position: Vec2) -> Option<Vec2> {
        let live = self.system.live();
        let star = live.first_star()?.position;
        let planets =
            live.globes().filter(|globe| !globe.burns && !live.system().is_moon(globe.id));
        let planet = planets.min_by_key(|planet| planet.position.distance(position).to_bits())?;
        let away = (planet.position - star).normalize_or_zero();
        Some(planet.position + away * (planet.radius_m + 3.0 * self.ps()))
    }

    /// The ship that a `spec` asks for, in the colours of the encounter's people.
    fn layout_for(&self, spec: &ShipSpec) -> Option<Layout> {
        let content = self.context.content;
        let people = self.state.people.and_then(|index| self.narrator.peoples.get(index));
        let of_family = |family, tier: u32| {
            content
                .family_ship(family, tier.saturating_add_signed(spec.tiers.into()).clamp(1, TIERS))
        };
        let design: &Design = match &spec.design {
            SpawnDesign::Own => self.player_design,
            SpawnDesign::Theirs => match people {
                Some(people) => of_family(people.family, people.level)?.design(),
                None => of_family(hullsong_content::ShipFamily::Hawk, self.system.tier())?.design(),
            },
            &SpawnDesign::Family(family) => of_family(family, self.system.tier())?.design(),
            SpawnDesign::Stock(name) => content.stock_ship(name)?.design(),
        };
        let repaint = |original: &Placement| {
            let mut part = original.clone();
            part.colour = people.map(|people| people.trim).filter(|_| part.at[0].abs() % 3 == 2);
            if spec.wrecked
                && content.catalogue().get(&part.kind).is_ok_and(|kind| kind.machines.core)
            {
                part.kind = "hulk-core".into();
            }
            part
        };
        let wires = if spec.wrecked { Vec::new() } else { design.wires().into() };
        let name = self.narrator.words(&self.quote(&spec.name));
        let spawned = Design::new(name, design.parts().iter().map(repaint).collect(), wires)
            .with_livery(design.livery())
            .with_colour(
                spec.colour.or(people.map(|people| people.paint)).unwrap_or(design.colour()),
            )
            .with_pilot(spec.pilot.unwrap_or(design.pilot()));
        Layout::new(spawned, content.catalogue()).ok()
    }

    /// Spawns a mark, in place of any mark with its id.
    pub(in crate::run) fn spawn_mark(&mut self, spec: &MarkSpec) {
        let radius_m = spec.radius.min(MAX_OFFSET_PS) * self.ps();
        // A mark that is anchored to something must lie exactly there.
        let position = match spec.place.anchor {
            SpawnAnchor::Origin => self.free_position(&spec.place, radius_m),
            SpawnAnchor::Player | SpawnAnchor::Shade | SpawnAnchor::Actor(_) => {
                self.position_of(&spec.place)
            }
        };
        let mark = Actor {
            id: spec.id.clone(),
            name: self.quote(&spec.name),
            look: Some(spec.look),
            colour: spec.colour,
            position,
            velocity: self.to_metres(spec.drift),
            radius_m,
            ..Actor::default()
        };
        self.state.actors.retain(|actor| actor.id != spec.id || actor.look.is_none());
        if self.state.actors.len() < MAX_ACTORS {
            self.state.actors.push(mark);
        }
    }

    pub(in crate::run) fn spawn_ships(&mut self, spec: &ShipSpec) {
        let Some(layout) = self.layout_for(spec).map(Arc::new) else { return };
        let count = spec.count.map_or(1, |count| usize::from(count.get()));
        for _ in 0..count.min(MAX_ACTORS.saturating_sub(self.state.actors.len())) {
            self.spawn_ship(spec, &layout);
        }
    }

    fn spawn_ship(&mut self, spec: &ShipSpec, layout: &Arc<Layout>) {
        let content = self.context.content;
        let ship = self.system.live().apply_effects(Ship::new(layout.clone()), content);
        let radius_m = ship.mass().radius_m;
        let position = self.free_position(&spec.place, radius_m);
        *self.last_ship_number += 1;
        let actor_ship =
            ActorShip { number: *self.last_ship_number, pilot: layout.design().pilot() };
        let tag = ShipTag::Actor(actor_ship.number);

        // Until it takes a side, the ship cruises the way that it drifts, or else faces the player.
        let drift_ps = self.to_metres(spec.drift) / self.ps();
        let cruise =
            ScriptStep::new(3600.0, Vec2::Y * drift_ps.length().min(1.0), 0.0, false, [false; 4]);
        let pilot = Pilot::new(PilotKind::Script, &[cruise], self.rng);
        let facing = drift_ps.try_normalize().unwrap_or(self.player_position() - position);
        self.system.add_ship(
            tag,
            &ship,
            Team::NEUTRAL,
            pilot,
            position,
            (-facing.perp()).to_angle(),
        );
        self.system.wake_ship_at(position, self.context.arena, content);
        self.context.events.extend(self.system.active_id(tag).map(Event::Arrived));
        if spec.side != Side::Neutral {
            self.set_side_of_ship(actor_ship, spec.side);
        }
        self.state.actors.push(Actor {
            id: spec.id.clone(),
            name: self.quote(&spec.name),
            ship: Some(actor_ship),
            colour: layout.design().livery().accent(),
            position,
            radius_m,
            ..Actor::default()
        });
    }

    /// Puts the ships with this `id` on a `side`.
    pub(in crate::run) fn set_side(&mut self, id: &str, side: Side) {
        let ships: Vec<_> = self.state.actors_with_id(id).filter_map(|actor| actor.ship).collect();
        for ship in ships {
            self.set_side_of_ship(ship, side);
        }
    }

    fn set_side_of_ship(&mut self, ship: ActorShip, side: Side) {
        let (team, pilot) = match side {
            Side::Hostile => (ENEMY_TEAM, ship.pilot),
            Side::Ally => (PLAYER_TEAM, ship.pilot),
            Side::Neutral => (Team::NEUTRAL, DesignPilot::Wires),
        };
        let tag = ShipTag::Actor(ship.number);
        self.system.set_crew(
            tag,
            team,
            &Pilot::new(pilot.into(), &[], self.rng),
            self.context.arena,
        );
        if let Some(id) = self.system.active_id(tag).filter(|_| side == Side::Hostile) {
            self.context.arena.provoke(id, self.player);
        }
    }

    /// Removes the actors with this `id`.
    pub(in crate::run) fn remove(&mut self, id: &str) {
        for ship in
            self.state.actors.extract_if(.., |actor| actor.id == id).filter_map(|actor| actor.ship)
        {
            self.system.remove_ship(ShipTag::Actor(ship.number), self.context.arena);
        }
    }

    /// Makes the marks with this `id` chase the player, or stops them if the speed is zero.
    pub(in crate::run) fn chase(&mut self, id: &str, speed_ps_s: f32) {
        let speed_m_s = speed_ps_s.clamp(-MAX_CHASE_PS_S, MAX_CHASE_PS_S) * self.ps();
        for actor in self.state.actors.iter_mut().filter(|actor| actor.id == id) {
            actor.chase_speed_m_s = speed_m_s;
            actor.velocity *= f32::from(speed_ps_s != 0.0);
        }
    }

    /// Sets off an explosion at each actor with this `id`, which may be the player's.
    pub(in crate::run) fn blast(&mut self, id: &str, radius_ps: f32, damage: f32) {
        let damage =
            damage.clamp(0.0, 1e6) * (1.0 + BLAST_GROWTH_PER_TIER * self.system.tier() as f32);
        let explosive = Explosive::new((radius_ps * self.ps()).clamp(1.0, 100.0), damage);
        let on_player = self.player_flank().filter(|_| id == Actor::PLAYER_ID);
        for position in self.state.actors_with_id(id).map(|actor| actor.position).chain(on_player) {
            self.context.arena.explode_at(position, explosive);
        }
    }

    /// The side of the player's ship that faces the nearest actor, or else its nose. A blast there
    /// meets the armour before the core.
    fn player_flank(&self) -> Option<Vec2> {
        let own = self.context.arena.vessel(self.player)?;
        let position = own.motion().position;
        let offsets = self.state.actors.iter().map(|actor| actor.position - position);
        let nearest = offsets.min_by_key(|offset| offset.length().to_bits());
        let side = nearest.and_then(Vec2::try_normalize).unwrap_or(own.motion().rotation.perp());
        Some(position + side * 0.7 * own.ship().mass().radius_m)
    }

    /// Pulls the player's ship toward the actor with this `id`, for one tick.
    pub(in crate::run) fn pull(&mut self, id: &str, pull_ps_s2: f32) {
        let own = self.context.arena.vessel(self.player);
        let Some((own, actor)) = own.zip(self.state.actors_with_id(id).next()) else { return };
        let toward = (actor.position - own.motion().position).normalize_or_zero();
        // As with any gravity in the game, the ship can always climb out.
        let pull = (toward * pull_ps_s2 * self.ps())
            .clamp_length_max(0.6 * own.ship().handling().best_m_s2());
        let velocity = own.motion().velocity + pull * TICK_S;
        self.context.arena.set_velocity(self.player, velocity);
    }
}

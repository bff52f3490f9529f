//! A fight between a Warden and a simulated player, who may answer its trick or ignore it.

use std::sync::Arc;

use glam::Vec2;
use hullsong_arena::{Arena, Environment, Event, ShipSpawn, Vessel, nearest_weak_point};
use hullsong_pilot::{AiGoal, Aim, Helm, Motion, Movement, Pilot, ShipId, Team};
use hullsong_ship::{Layout, Ship, TICK_S, ticks};

use crate::support::{content, stock};

/// A player who has not won by then has lost.
const TIME_LIMIT_S: f32 = 200.0;

/// How the player moves.
#[derive(Clone, Copy, Debug)]
pub(super) enum Flying {
    /// Circles toward the stern and leaves every danger zone, as the ace does.
    Dodging,
    /// Holds still, once the Warden is within range.
    Still,
    /// Keeps before the Warden's nose.
    Ahead,
    /// Keeps close to the Warden's hull, whatever it announces.
    Close,
}

/// What the player shoots at.
#[derive(Clone, Copy, Debug)]
pub(super) enum Aiming {
    /// The nearest signature part, and then the core.
    WeakPoint,
    Core,
    /// The nearest part of this kind on any enemy, while there is one.
    Kind(&'static str),
}

pub(super) struct Duel {
    pub(super) arena: Arena,
    pub(super) warden: ShipId,
    pub(super) player: ShipId,
    pub(super) seconds: f32,
}

impl Duel {
    pub(super) fn new(tier: u32, ship: Arc<Layout>, seed: u64) -> Self {
        let ps = ship.ps_m();
        let mut arena = Arena::new(content().rules(), ps, seed);
        let layout = stock(&format!("warden-{tier}"));
        let at = Vec2::from_angle(seed as f32) * (layout.length_m() / 2.0 + 9.0 * ps);
        let pilot = content().warden_pilot(&layout);
        let warden = ShipSpawn::new(
            "warden",
            Ship::new(layout),
            Team(1),
            pilot,
            Motion::at_rest(Vec2::ZERO, 0.0),
        );
        let motion = Motion::at_rest(at, Vec2::Y.angle_to(-at));
        let player = ShipSpawn::new(
            "player",
            Ship::new(ship),
            Team(0),
            Pilot::player(Helm::default()),
            motion,
        );
        let (warden, player) = (arena.spawn(warden), arena.spawn(player));
        arena.provoke(warden, player);
        Self { arena, warden, player, seconds: 0.0 }
    }

    /// Plays one tick, unless the fight is over.
    pub(super) fn step(&mut self, flying: Flying, aiming: Aiming) -> Option<Vec<Event>> {
        let (warden, own) = self.arena.vessel(self.warden).zip(self.arena.vessel(self.player))?;
        let aim = self.aim(aiming, warden, own);
        let is_in_range = aim.length() < 10.0 * self.arena.ps();
        let fires = is_in_range && own.motion().nose().dot(aim.normalize_or_zero()) > 0.96;
        let mut helm = self.movement(flying, warden, own);
        (helm.aim, helm.triggers) = (Aim::Point(aim), [fires; 2]);
        self.arena.take_helm(self.player, helm);
        self.seconds += TICK_S;
        Some(self.arena.step(&Environment::default()))
    }

    /// Plays the fight out, and returns whether the player won.
    pub(super) fn play(&mut self, flying: Flying, aiming: Aiming) -> bool {
        (0..ticks(TIME_LIMIT_S)).map_while(|_| self.step(flying, aiming)).count();
        self.arena.vessel(self.warden).is_none() && self.arena.vessel(self.player).is_some()
    }

    fn aim(&self, aiming: Aiming, warden: &Vessel, own: &Vessel) -> Vec2 {
        let from = own.motion().position;
        let layout = warden.ship().layout();
        let core = warden.to_arena(layout.parts()[layout.core().expect("it has one")].centre());
        let weak_point = (nearest_weak_point(warden, from).unwrap_or(core), warden);
        let (point, target) = match aiming {
            Aiming::WeakPoint => weak_point,
            Aiming::Core => (core, warden),
            Aiming::Kind(kind) => {
                let enemies = self
                    .arena
                    .vessels()
                    .iter()
                    .filter(|ship| ship.is_active() && ship.team() != own.team());
                let parts = enemies.flat_map(|ship| {
                    let parts = ship
                        .ship()
                        .live_parts()
                        .filter(move |(_, part)| part.prototype().base_kind() == kind);
                    parts.map(move |(_, part)| (ship.to_arena(part.centre()), ship))
                });
                parts.min_by_key(|(at, _)| at.distance(from).to_bits()).unwrap_or((core, warden))
            }
        };
        let velocity = target.motion().velocity - own.motion().velocity;
        let shell = own.ship().usable_guns().find(|gun| gun.needs_leading());
        shell.map_or(point - from, |gun| gun.shot.lead(point - from, velocity))
    }

    fn movement(&self, flying: Flying, warden: &Vessel, own: &Vessel) -> Helm {
        let ps = self.arena.ps();
        let (outward, range_m) =
            (own.motion().position - warden.motion().position).normalize_and_length();
        let hull_m = warden.ship().mass().radius_m;
        let offset = match flying {
            Flying::Dodging => {
                let goal = AiGoal::Attack { target: self.warden, clockwise: false };
                let controls = self.arena.ace_controls(self.player, goal).unwrap_or_default();
                let movement = Movement::Ship(controls.movement);
                return Helm {
                    movement,
                    buttons: controls.buttons,
                    flight_assist: false,
                    ..Helm::default()
                };
            }
            Flying::Still => outward * range_m.min(hull_m + 7.0 * ps),
            Flying::Ahead => warden.motion().nose() * (hull_m + 4.0 * ps),
            Flying::Close => outward * (hull_m + 2.5 * ps),
        };
        let movement = ((offset - outward * range_m) / (3.0 * ps)).clamp_length_max(1.0);
        Helm { movement: Movement::Arena(movement), ..Helm::default() }
    }
}

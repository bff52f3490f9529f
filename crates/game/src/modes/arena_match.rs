//! A match in the arena: people and pilots in one ring, team against team or together against waves.

mod setup;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, f32::consts::TAU, sync::Arc};

use glam::Vec2;
use hullsong_arena::{Arena, Environment, Vessel};
use hullsong_content::{Content, ScenarioShip, Seed};
use hullsong_economy::checked;
use hullsong_pilot::{Crippling, Helm, Motion, Pilot, PilotKind, ShipId, Team};
use hullsong_ship::{Design, Layout, TICK_S, TICKS_PER_SECOND, ticks};
use hullsong_starsystem::LiveSystem;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

pub use self::setup::{Crew, Entrant, MAX_TEAMS, MatchGoal, MatchSetup};
use self::setup::{WAVE_TEAM, wave_ships};
use super::{
    fight_system::FightSystem,
    scenario::{ship_of, spawn_of},
};
use crate::{Command, Event, MATCH_S, PlayerId};

/// The ring keeps everyone on one screen.
const RING_RADIUS_PS: f32 = 11.0;
/// Pilots circle their targets, and so may fly this many times as far out as people. A crippled ship may
/// not, or nobody could reach it.
const PILOT_RING_FACTOR: f32 = 1.6;
/// A ship outside the ring drifts back in at least this fast, in PS a second.
const RING_PUSH_PS_S: f32 = 0.6;
const COUNTDOWN_S: f32 = 3.0;
const BETWEEN_WAVES_S: f32 = 5.0;
/// Ships are rebuilt this long after a wave, once its last kill has finished bursting.
const REBUILDS_AFTER_S: f32 = 1.8;
/// The match goes on for this long after it is decided, so that the last kill is seen.
const AFTERMATH_S: f32 = 3.0;

/// What a match is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MatchPhase {
    /// Nobody can move or fire yet.
    Countdown,
    /// The ships are fighting.
    Fight,
    /// A wave is beaten, and the next has not come.
    Lull,
    /// The match is decided. In a draw or against waves, no team has won.
    Decided(Option<Team>),
}

/// One ship of a match, through all its rebuilds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Contender {
    /// Its latest ship in the arena, dead or alive.
    pub ship: ShipId,
    /// Who flies it.
    pub crew: Crew,
    /// Its team.
    pub team: Team,
    /// Its design.
    pub design: Arc<Design>,
    start: Motion,
    /// The controls as its person holds them.
    helm: Helm,
}

/// The state of a match.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ArenaMatch {
    contenders: Vec<Contender>,
    /// The index of Skirmish's wave that comes first, in a match against waves.
    first_wave: Option<usize>,
    #[serde(deserialize_with = "checked::counter")]
    waves_cleared: usize,
    phase: MatchPhase,
    phase_ticks: u32,
    ring_centre: Vec2,
    #[serde(deserialize_with = "checked::quantity")]
    ring_radius_m: f32,
    system: Option<Box<FightSystem>>,
    rng: ChaCha8Rng,
}

/// Reading a match.
impl ArenaMatch {
    /// The ships, in the order of the set-up's entrants.
    pub fn contenders(&self) -> &[Contender] {
        &self.contenders
    }

    /// The ship that a `player` flies, dead or alive.
    pub fn ship_of(&self, player: PlayerId) -> Option<ShipId> {
        self.contenders.iter().find(|one| one.crew == Crew::Person(player)).map(|one| one.ship)
    }

    /// What the match is doing.
    pub fn phase(&self) -> MatchPhase {
        self.phase
    }

    /// The seconds since the phase began.
    pub fn phase_s(&self) -> f32 {
        self.phase_ticks as f32 * TICK_S
    }

    /// The seconds until the phase ends, unless something ends it sooner.
    pub fn left_s(&self) -> f32 {
        (self.phase_length_s() - self.phase_s()).max(0.0)
    }

    fn phase_length_s(&self) -> f32 {
        match self.phase {
            MatchPhase::Countdown => COUNTDOWN_S,
            MatchPhase::Fight => MATCH_S,
            MatchPhase::Lull => BETWEEN_WAVES_S,
            MatchPhase::Decided(_) => AFTERMATH_S,
        }
    }

    fn is_phase_over(&self) -> bool {
        self.phase_ticks >= ticks(self.phase_length_s())
    }

    /// How many waves have been beaten, in a match against waves.
    pub fn waves_cleared(&self) -> Option<usize> {
        self.first_wave.map(|_| self.waves_cleared)
    }

    /// The middle of the ring, which people cannot fly out of.
    pub fn ring_centre(&self) -> Vec2 {
        self.ring_centre
    }

    /// The radius of the ring.
    pub fn ring_radius_m(&self) -> f32 {
        self.ring_radius_m
    }

    pub(crate) fn system(&self) -> Option<&LiveSystem> {
        self.system.as_ref().map(|system| system.live())
    }

    /// Whether the match is decided, and its aftermath has been seen.
    pub fn is_over(&self) -> bool {
        matches!(self.phase, MatchPhase::Decided(_)) && self.is_phase_over()
    }
}

/// Playing a match.
impl ArenaMatch {
    pub(crate) fn start(setup: &MatchSetup, round: u32, content: &Content) -> (Self, Arena) {
        let seed = Seed::from_text(&setup.seed);
        let mut rng = ChaCha8Rng::seed_from_u64(seed.derive(&format!("round {round}")));
        let mut arena = Arena::new(content.rules(), setup.ps_m(), rng.random());
        let ships = setup.starting_ships();
        let reach_m = |ship: &ScenarioShip| {
            ship.motion.position.distance(setup.centre()) + ship.layout.length_m()
        };
        let system = setup.system.map(|square| FightSystem::new(seed, square, &arena, content));
        let mut this = Self {
            contenders: Vec::new(),
            first_wave: match setup.goal {
                MatchGoal::Versus => None,
                MatchGoal::Waves(tier) => Some(content.skirmish().first_wave_of(tier).unwrap_or(0)),
            },
            waves_cleared: 0,
            phase: MatchPhase::Countdown,
            phase_ticks: 0,
            ring_centre: setup.centre(),
            ring_radius_m: ships.iter().map(reach_m).fold(RING_RADIUS_PS * arena.ps(), f32::max),
            system: system.map(Box::new),
            rng,
        };
        for (listed, entrant) in ships.into_iter().zip(&setup.entrants) {
            let waiting = ScenarioShip { pilot: PilotKind::Idle, ..listed };
            let ship = this.spawn(&waiting, &mut arena, content);
            this.contenders.push(Contender {
                ship,
                crew: entrant.crew,
                team: waiting.team,
                design: waiting.layout.design().clone(),
                start: waiting.motion,
                helm: Helm::default(),
            });
        }
        (this, arena)
    }

    fn spawn(&mut self, listed: &ScenarioShip, arena: &mut Arena, content: &Content) -> ShipId {
        let effects = self.system().map_or(Vec::new(), |system| system.tweaks(content));
        arena.spawn(spawn_of(listed, ship_of(listed, effects, content), content, &mut self.rng))
    }

    pub(crate) fn apply_command(&mut self, player: PlayerId, command: &Command, arena: &mut Arena) {
        let mut contenders = self.contenders.iter_mut();
        let Some(own) = contenders.find(|one| one.crew == Crew::Person(player)) else { return };
        let has_begun = self.phase != MatchPhase::Countdown;
        match *command {
            Command::Helm(helm) => {
                own.helm = helm.bounded();
                if has_begun {
                    arena.take_helm(own.ship, helm);
                }
            }
            Command::Note(note) if has_begun => arena.play_note(own.ship, note),
            Command::Sing(song) if has_begun => arena.begin_song(own.ship, song),
            Command::Note(_) | Command::Sing(_) | Command::Restart | Command::Order(_) => {}
        }
    }

    pub(crate) fn step_orbits(&mut self, arena: &Arena, content: &Content) -> Environment {
        self.system.as_mut().map(|system| system.step(arena, content)).unwrap_or_default()
    }

    pub(crate) fn step(&mut self, arena: &mut Arena, content: &Content, events: &mut Vec<Event>) {
        self.phase_ticks = self.phase_ticks.saturating_add(1);
        self.hold_in_ring(arena);
        match self.phase {
            MatchPhase::Countdown if self.is_phase_over() => {
                self.hand_over_ships(arena, content);
                self.begin_fight(arena, content, events);
            }
            MatchPhase::Lull if self.is_phase_over() => self.begin_fight(arena, content, events),
            MatchPhase::Lull if self.phase_ticks == ticks(REBUILDS_AFTER_S) => {
                self.rebuild_ships(arena, content, events);
            }
            MatchPhase::Fight => self.step_fight(arena, events),
            MatchPhase::Countdown | MatchPhase::Lull | MatchPhase::Decided(_) => {}
        }
    }

    fn enter_phase(&mut self, phase: MatchPhase) {
        self.phase = phase;
        self.phase_ticks = 0;
    }

    /// Puts each contender's crew at its helm.
    fn hand_over_ships(&mut self, arena: &mut Arena, content: &Content) {
        for contender in &self.contenders {
            let Some(vessel) = arena.vessel(contender.ship) else { continue };
            let pilot = match contender.crew {
                Crew::Person(_) => Pilot::player(contender.helm),
                Crew::Pilot(pilot) => match PilotKind::from(pilot) {
                    PilotKind::Warden => content.warden_pilot(vessel.ship().layout()),
                    kind => Pilot::new(kind, &[], &mut self.rng),
                },
            };
            arena.change_team(contender.ship, contender.team, pilot);
        }
    }

    fn begin_fight(&mut self, arena: &mut Arena, content: &Content, events: &mut Vec<Event>) {
        if let Some(first) = self.first_wave {
            let index = first.saturating_add(self.waves_cleared);
            let around = (self.ring_centre, self.rng.random_range(0.0..TAU));
            for enemy in wave_ships(index, self.contenders.len(), around, arena.ps(), content) {
                events.push(Event::Arrived(self.spawn(&enemy, arena, content)));
            }
        }
        self.enter_phase(MatchPhase::Fight);
        events.push(Event::WaveBegan);
        provoke_idle_pilots(arena);
    }

    fn step_fight(&mut self, arena: &mut Arena, events: &mut Vec<Event>) {
        if self.phase_ticks.is_multiple_of(TICKS_PER_SECOND) {
            provoke_idle_pilots(arena);
        }
        let strengths = team_strengths(arena);
        if self.first_wave.is_some() {
            if strengths.keys().all(|&team| team == WAVE_TEAM) || self.is_phase_over() {
                self.enter_phase(MatchPhase::Decided(None));
            } else if !strengths.contains_key(&WAVE_TEAM) {
                self.waves_cleared += 1;
                self.enter_phase(MatchPhase::Lull);
                events.push(Event::WaveCleared);
            }
        } else if strengths.len() <= 1 || self.is_phase_over() {
            let entered = |team| self.contenders.iter().filter(|one| one.team == team).count();
            let shares =
                strengths.iter().map(|(&team, sum)| (team, sum / entered(team).max(1) as f32));
            let best = shares.clone().map(|(_, share)| share).fold(0.0, f32::max);
            let mut leaders = shares.filter(|&(_, share)| share == best).map(|(team, _)| team);
            let winner = leaders.next().filter(|_| leaders.next().is_none());
            self.enter_phase(MatchPhase::Decided(winner));
            events.push(Event::WaveCleared);
        }
    }

    /// Makes every contender whole, and brings back those that died.
    fn rebuild_ships(&mut self, arena: &mut Arena, content: &Content, events: &mut Vec<Event>) {
        for index in 0..self.contenders.len() {
            let Contender { ship, team, design, start, .. } = self.contenders[index].clone();
            let Ok(layout) = Layout::new(Design::clone(&design), content.catalogue()) else {
                continue;
            };
            let mut listed = ScenarioShip::new(Arc::new(layout), team, PilotKind::Idle, start);
            if arena.vessel(ship).is_some() {
                let effects = self.system().map_or(Vec::new(), |system| system.tweaks(content));
                arena.refit(ship, ship_of(&listed, effects, content));
            } else {
                let offset = start.position - self.ring_centre;
                let (bearing, range_m) = (offset.to_angle(), offset.length());
                listed.motion.position =
                    super::clear_spot(arena, self.ring_centre, bearing, range_m, &listed.layout);
                self.contenders[index].ship = self.spawn(&listed, arena, content);
            }
            events.push(Event::Rebuilt(self.contenders[index].ship));
        }
        self.hand_over_ships(arena, content);
    }

    /// Takes the outward speed off each ship that is outside the ring, and nudges it back in.
    fn hold_in_ring(&self, arena: &mut Arena) {
        let turned =
            arena.vessels().iter().filter(|vessel| vessel.has_core()).filter_map(|vessel| {
                let is_flown = |one: &Contender| {
                    one.ship == vessel.id() && matches!(one.crew, Crew::Person(_))
                };
                let factor = if self.contenders.iter().any(is_flown)
                    || Crippling::of(vessel.ship()).is_some()
                {
                    1.0
                } else {
                    PILOT_RING_FACTOR
                };
                let Motion { position, velocity, .. } = *vessel.motion();
                let (outward, range_m) = (position - self.ring_centre).normalize_and_length();
                let excess = velocity.dot(outward) + RING_PUSH_PS_S * arena.ps();
                (range_m > factor * self.ring_radius_m && excess > 0.0)
                    .then(|| (vessel.id(), velocity - outward * excess))
            });
        for (id, velocity) in Vec::from_iter(turned) {
            arena.set_velocity(id, velocity);
        }
    }
}

/// For each team that still has a core, the sum of the share of its parts that each ship has left.
fn team_strengths(arena: &Arena) -> BTreeMap<Team, f32> {
    let mut strengths = BTreeMap::new();
    for vessel in arena.vessels().iter().filter(|vessel| vessel.has_core()) {
        let ship = vessel.ship();
        *strengths.entry(vessel.team()).or_default() +=
            ship.live_parts().count() as f32 / ship.layout().parts().len() as f32;
    }
    strengths
}

/// Sets each pilot that has no target on the nearest enemy, however far off that is.
fn provoke_idle_pilots(arena: &mut Arena) {
    let ships = || arena.vessels().iter().filter(|vessel| vessel.has_core());
    let nearest_enemy = |hunter: &Vessel| {
        let enemies = ships().filter(|other| other.team().opposes(hunter.team()));
        let range =
            |other: &&Vessel| other.motion().position.distance(hunter.motion().position).to_bits();
        Some((hunter.id(), enemies.min_by_key(range)?.id()))
    };
    let idle = ships().filter(|ship| ship.pilot().target().is_none());
    for (hunter, target) in Vec::from_iter(idle.filter_map(nearest_enemy)) {
        arena.provoke(hunter, target);
    }
}

//! The rules of Skirmish: waves until the player dies, and a rebuilt ship after each.
//! A test flight is a Skirmish that repeats one wave, and starts at once.

use std::{f32::consts::TAU, ops::Range, sync::Arc};

use glam::Vec2;
use hullsong_arena::{Arena, ShipSpawn, Vessel};
use hullsong_content::{Content, Seed, Wave, pilot_of};
use hullsong_pilot::{Helm, Motion, Pilot, PilotKind, ShipId};
use hullsong_ship::{Design, Layout, Ship, TICK_S, ticks};
use hullsong_starsystem::{ENEMY_TEAM, PLAYER_TEAM};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::clear_spot;
use crate::{Command, Event, Totals};

const HULKS: usize = 3;
/// The first hulks are in sight, as something to try the guns on.
const FIRST_HULKS_PS: Range<f32> = 3.8..5.5;
const LATER_HULKS_PS: Range<f32> = 13.0..16.0;
/// A hulk left this far behind makes way for a new one, and a cripple no longer holds up its wave.
const FORGOTTEN_PS: f32 = 30.0;
/// The rebuild waits until the last kill has finished bursting.
const REBUILDS_AFTER_S: f32 = 1.8;
const BETWEEN_TEST_WAVES_S: f32 = 3.0;

/// Skirmish was asked for at a tier that it does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Skirmish has tiers 1 to {last}, and no tier {asked}")]
pub struct NoSuchTier {
    asked: u32,
    last: u32,
}

/// What a skirmish is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SkirmishPhase {
    /// The player is waiting for the next wave.
    Lull,
    /// The player is fighting a wave.
    Fight,
    /// The player is dead.
    Defeat,
}

/// How far a skirmish has got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SkirmishProgress {
    /// The wave being fought or waited for, from 1.
    pub wave: usize,
    /// The wave's tier.
    pub tier: u32,
    /// What the Skirmish is doing.
    pub phase: SkirmishPhase,
    /// The seconds since the phase began.
    pub phase_s: f32,
    /// In a lull, the seconds until the next wave.
    pub wave_in_s: f32,
    /// Whether the Skirmish is a test flight.
    pub is_test_flight: bool,
}

/// A ship to try a design against.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opponent {
    /// Its design.
    pub design: Arc<Design>,
    /// Who flies it.
    pub pilot: PilotKind,
}

/// The waves that the player meets.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Opponents {
    /// Skirmish's waves, from this index on.
    Waves(usize),
    /// The wave of the content's test flight at this index, over and over.
    TestFlight(usize),
}

impl Opponents {
    pub(crate) fn from_tier(tier: u32, content: &Content) -> Result<Self, NoSuchTier> {
        let config = content.skirmish();
        let first_wave = config.first_wave_of(tier).map(Self::Waves);
        first_wave.ok_or(NoSuchTier { asked: tier, last: config.last_tier() })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Skirmish {
    player: ShipId,
    /// What the player did before the last restart.
    earlier_totals: Totals,
    helm: Helm,
    rng: ChaCha8Rng,
    design: Arc<Design>,
    opponents: Opponents,
    /// The ships that come with every wave.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    chosen: Vec<Opponent>,
    #[serde(deserialize_with = "hullsong_economy::checked::counter")]
    waves_cleared: usize,
    phase: SkirmishPhase,
    phase_ticks: u32,
}

impl Skirmish {
    pub(crate) fn start(
        content: &Content,
        ship: &Layout,
        opponents: Opponents,
        chosen: Vec<Opponent>,
        seed: Seed,
    ) -> (Self, Arena) {
        let mut skirmish = Self {
            player: ShipId::default(),
            earlier_totals: Totals::default(),
            helm: Helm::default(),
            rng: ChaCha8Rng::seed_from_u64(seed.derive("skirmish")),
            design: ship.design().clone(),
            opponents,
            chosen,
            waves_cleared: 0,
            phase: SkirmishPhase::Lull,
            phase_ticks: 0,
        };
        let arena = skirmish.new_arena(content);
        (skirmish, arena)
    }

    /// The player's ship. The starter stands in for a design that cannot fly.
    fn layout(&self, content: &Content) -> Arc<Layout> {
        let layout = Layout::new(Design::clone(&self.design), content.catalogue());
        layout.map_or_else(|_| content.skirmish().player.clone(), Arc::new)
    }

    fn new_arena(&mut self, content: &Content) -> Arena {
        let layout = self.layout(content);
        let mut arena = Arena::new(content.rules(), layout.ps_m(), self.rng.random());
        let pilot = Pilot::player(self.helm);
        let motion = Motion::at_rest(Vec2::ZERO, 0.0);
        self.player =
            arena.spawn(ShipSpawn::new("player", Ship::new(layout), PLAYER_TEAM, pilot, motion));
        self.waves_cleared = 0;
        self.enter_phase(SkirmishPhase::Lull);
        self.top_up_hulks(&mut arena, &self.wave(content).hulk, Vec2::ZERO, FIRST_HULKS_PS);
        arena
    }

    pub(crate) fn apply_command(
        &mut self,
        command: &Command,
        arena: &mut Arena,
        content: &Content,
        events: &mut Vec<Event>,
    ) {
        match *command {
            Command::Helm(helm) => {
                self.helm = helm.bounded();
                arena.take_helm(self.player, helm);
            }
            Command::Restart => {
                self.earlier_totals = self.earlier_totals.plus(arena.stats(self.player));
                *arena = self.new_arena(content);
                events.push(Event::Restarted);
            }
            Command::Note(note) => arena.play_note(self.player, note),
            Command::Sing(song) => arena.begin_song(self.player, song),
            Command::Order(_) => {}
        }
    }

    pub(crate) fn player_ship(&self) -> ShipId {
        self.player
    }

    pub(crate) fn earlier_totals(&self) -> Totals {
        self.earlier_totals
    }

    pub(crate) fn step(&mut self, arena: &mut Arena, content: &Content, events: &mut Vec<Event>) {
        self.phase_ticks = self.phase_ticks.saturating_add(1);
        self.remove_drifters(arena);
        let is_hulk_wave = self.has_only_hulks(content);
        let holds_up = |vessel: &Vessel| {
            is_enemy(vessel) || (is_hulk_wave && vessel.ship().layout().is_hulk())
        };
        match (self.phase, arena.vessel(self.player).map(|player| player.motion().position)) {
            (SkirmishPhase::Defeat, _) => {}
            (_, None) => self.enter_phase(SkirmishPhase::Defeat),
            (SkirmishPhase::Fight, _) if arena.vessels().iter().any(holds_up) => {}
            (SkirmishPhase::Fight, _) => {
                self.waves_cleared += 1;
                self.enter_phase(SkirmishPhase::Lull);
                events.push(Event::WaveCleared);
            }
            (SkirmishPhase::Lull, Some(player_at))
                if self.phase_ticks >= ticks(self.lull_s(content)) =>
            {
                self.send_wave(arena, content, player_at, events);
            }
            (SkirmishPhase::Lull, _)
                if self.waves_cleared > 0 && self.phase_ticks == ticks(REBUILDS_AFTER_S) =>
            {
                arena.refit(self.player, Ship::new(self.layout(content)));
                events.push(Event::Rebuilt(self.player));
            }
            (SkirmishPhase::Lull, _) => {}
        }
    }

    /// Removes enemies that have lost their thrusters and drifted off, which the player might never
    /// catch.
    fn remove_drifters(&self, arena: &mut Arena) {
        let Some(player) = arena.vessel(self.player) else { return };
        let is_gone = |enemy: &&Vessel| {
            let to_player = player.motion().position - enemy.motion().position;
            to_player.length() > FORGOTTEN_PS * arena.ps()
                && enemy.motion().velocity.dot(to_player.normalize()) < arena.ps()
        };
        let enemies = arena.vessels().iter().filter(|vessel| is_enemy(vessel));
        for id in enemies.filter(is_gone).map(Vessel::id).collect::<Vec<_>>() {
            arena.despawn(id);
        }
    }

    fn send_wave(
        &mut self,
        arena: &mut Arena,
        content: &Content,
        player_at: Vec2,
        events: &mut Vec<Event>,
    ) {
        let wave = self.wave(content);
        let hulks_ps = if self.has_only_hulks(content) { FIRST_HULKS_PS } else { LATER_HULKS_PS };
        self.top_up_hulks(arena, &wave.hulk, player_at, hulks_ps);
        let mut bearing = self.rng.random_range(0.0..TAU);
        for (kind, layout) in &self.next_enemies(content) {
            bearing += self.rng.random_range(0.5..1.2);
            let range_m = content.skirmish().arrival_ps * arena.ps();
            let at = clear_spot(arena, player_at, bearing, range_m, layout);
            let motion = Motion::at_rest(at, bearing + TAU / 4.0);
            let pilot = if *kind == PilotKind::Warden {
                content.warden_pilot(layout)
            } else {
                Pilot::new(*kind, &[], &mut self.rng)
            };
            let id = arena.spawn(enemy(layout, pilot, motion));
            arena.provoke(id, self.player);
            events.push(Event::Arrived(id));
        }
        self.enter_phase(SkirmishPhase::Fight);
        events.push(Event::WaveBegan);
    }

    fn has_only_hulks(&self, content: &Content) -> bool {
        self.wave(content).enemies.is_empty() && self.chosen.is_empty()
    }

    /// The pilot and the design of each enemy of the coming wave.
    fn next_enemies(&self, content: &Content) -> Vec<(PilotKind, Arc<Layout>)> {
        let wave = self.wave(content);
        // The rolls come from a copy, so that a mod's enemies change nothing else about a wave.
        let mut rng = self.rng.clone();
        let of_wave = wave.enemies.iter().filter_map(|&family| {
            Some((pilot_of(family), content.enemy_ship(family, wave.tier, rng.random())?.clone()))
        });
        let chosen = self.chosen.iter().filter_map(|Opponent { design, pilot }| {
            Some((*pilot, Arc::new(Layout::new(Design::clone(design), content.catalogue()).ok()?)))
        });
        of_wave.chain(chosen).collect()
    }

    fn top_up_hulks(
        &mut self,
        arena: &mut Arena,
        hulk: &Arc<Layout>,
        around: Vec2,
        range_ps: Range<f32>,
    ) {
        let hulks = arena.vessels().iter().filter(|vessel| vessel.ship().layout().is_hulk());
        let (kept, forgotten): (Vec<_>, Vec<_>) = hulks
            .map(|hulk| (hulk.id(), hulk.motion().position.distance(around) / arena.ps()))
            .partition(|&(_, range_ps)| range_ps < FORGOTTEN_PS);
        for (id, _) in forgotten {
            arena.despawn(id);
        }
        let first_bearing = self.rng.random_range(0.0..TAU);
        for index in kept.len()..HULKS {
            let bearing = first_bearing + index as f32 * TAU / HULKS as f32;
            let range_m = self.rng.random_range(range_ps.clone()) * arena.ps();
            let at = clear_spot(arena, around, bearing, range_m, hulk);
            let motion = Motion::at_rest(at, self.rng.random_range(0.0..TAU));
            arena.spawn(enemy(hulk, Pilot::default(), motion));
        }
    }

    fn enter_phase(&mut self, phase: SkirmishPhase) {
        self.phase = phase;
        self.phase_ticks = 0;
    }

    fn wave<'a>(&self, content: &'a Content) -> &'a Wave {
        match self.opponents {
            Opponents::Waves(first) => {
                content.skirmish().wave(first.saturating_add(self.waves_cleared))
            }
            Opponents::TestFlight(index) => content.skirmish().test_flight(index),
        }
    }

    fn lull_s(&self, content: &Content) -> f32 {
        match (self.opponents, self.waves_cleared) {
            (Opponents::Waves(_), 0) => content.skirmish().first_wave_s,
            (Opponents::Waves(_), _) => content.skirmish().between_waves_s,
            (Opponents::TestFlight(_), 0) => 0.0,
            (Opponents::TestFlight(_), _) => BETWEEN_TEST_WAVES_S,
        }
    }

    pub(crate) fn progress(&self, content: &Content) -> SkirmishProgress {
        let phase = self.phase;
        let phase_s = self.phase_ticks as f32 * TICK_S;
        let wave_in_s =
            if phase == SkirmishPhase::Lull { self.lull_s(content) - phase_s } else { 0.0 };
        SkirmishProgress {
            wave: self.waves_cleared + 1,
            tier: self.wave(content).tier,
            phase,
            phase_s,
            wave_in_s,
            is_test_flight: matches!(self.opponents, Opponents::TestFlight(_)),
        }
    }
}

fn is_enemy(vessel: &Vessel) -> bool {
    vessel.team() == ENEMY_TEAM && vessel.is_piloted()
}

fn enemy(layout: &Arc<Layout>, pilot: Pilot, motion: Motion) -> ShipSpawn {
    ShipSpawn::new(layout.design().name(), Ship::new(layout.clone()), ENEMY_TEAM, pilot, motion)
}

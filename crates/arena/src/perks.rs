//! Perks: rules that one ship brings into a fight.
//!
//! The other passes record what happens to a ship that has perks, and [`run`] then tries its rules. An
//! effect never sets off a rule in the same tick. Each shell and song that a perk makes is one generation
//! on from its cause, and the second generation sets off nothing, so every chain ends.

mod conditions;
mod effects;
mod rule;

use std::collections::BTreeMap;

use glam::Vec2;
use hullsong_economy::Pixels;
use hullsong_pilot::{ShipId, Team};
use hullsong_ship::{How, Song, TICK_S, ticks};
use serde::{Deserialize, Serialize};

pub use self::rule::{
    MotifName, PerkCondition, PerkEffect, PerkRule, PerkTrigger, Power, Reach, SongName, Volley,
};
use crate::{Arena, Event, FlyingShell, Vessel};

/// The highest rank of a perk.
pub const MAX_PERK_RANK: u8 = 3;
/// What each rank above the first adds to a perk's damage, and to how often it can act.
const GAIN_PER_RANK: f32 = 0.4;
/// Shells and songs of a later generation than this set off no rule.
const LAST_GENERATION: u8 = 1;
/// A ship is in a fight while an enemy is this near.
const FIGHT_RANGE_PS: f32 = 12.0;

/// The factor on the damage and the rate of a perk of this `rank`.
pub fn perk_strength(rank: u8) -> f32 {
    1.0 + GAIN_PER_RANK * f32::from(rank.clamp(1, MAX_PERK_RANK) - 1)
}

impl Power {
    /// The damage for a ship of this `value`, with a perk of this `rank`.
    pub fn damage(self, value: Pixels, rank: u8) -> f32 {
        (self.0 / 100.0 * value.count() as f32 * perk_strength(rank)).min(1e9)
    }
}

/// A rule that a ship has, with its clocks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HeldRule {
    perk: String,
    rank: u8,
    rule: PerkRule,
    /// The triggers that have met the conditions since the rule last acted.
    count: u8,
    ticks_since_acting: Option<u32>,
}

impl HeldRule {
    /// A `rule` of the perk with this id, which is ready to act.
    pub fn new(perk: &str, rank: u8, rule: PerkRule) -> Self {
        Self { perk: perk.into(), rank, rule, count: 0, ticks_since_acting: None }
    }

    /// The id of the rule's perk.
    pub fn perk(&self) -> &str {
        &self.perk
    }

    /// The seconds since the rule last acted, if it has.
    pub fn since_acting_s(&self) -> Option<f32> {
        self.ticks_since_acting.map(|ticks| ticks as f32 * TICK_S)
    }

    fn is_rested(&self) -> bool {
        let rest_ticks = ticks(self.rule.rests_s / perk_strength(self.rank));
        self.ticks_since_acting.is_none_or(|since| since >= rest_ticks)
    }
}

/// Something that has happened to a ship that has perks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Occurrence {
    pub(crate) trigger: PerkTrigger,
    pub(crate) spot: Vec2,
    /// The room round the spot that a shot must start outside.
    pub(crate) clearance_m: f32,
    pub(crate) other: Option<ShipId>,
    /// What songs were doing to the other ship. A ship that is killed cannot be asked later.
    pub(crate) other_songs: [Option<How>; 4],
    pub(crate) own_part: Option<usize>,
    pub(crate) other_part: Option<usize>,
    pub(crate) shell: Option<FlyingShell>,
    pub(crate) song: Option<Song>,
    /// How many perks lie between this and something that the ship did itself.
    pub(crate) generation: u8,
}

impl Occurrence {
    pub(crate) fn at(trigger: PerkTrigger, spot: Vec2) -> Self {
        Self {
            trigger,
            spot,
            clearance_m: 0.0,
            other: None,
            other_songs: [None; 4],
            own_part: None,
            other_part: None,
            shell: None,
            song: None,
            generation: 0,
        }
    }

    /// An occurrence in the middle of an `other` vessel.
    pub(crate) fn on(trigger: PerkTrigger, other: &Vessel) -> Self {
        Self {
            clearance_m: other.ship.mass().radius_m,
            other: Some(other.id()),
            other_songs: std::array::from_fn(|index| {
                Some(other.ship.song_effects().get(index)?.how())
            }),
            ..Self::at(trigger, other.motion().position)
        }
    }

    /// An occurrence that a `shell` brings about, where it is.
    pub(crate) fn of_shell(trigger: PerkTrigger, shell: &FlyingShell) -> Self {
        Self {
            own_part: shell.gun_of_shooter(),
            shell: Some(*shell),
            generation: shell.generation,
            ..Self::at(trigger, shell.position)
        }
    }
}

/// The rules of every ship that has any, and what has happened to those ships in this tick.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Perks {
    pub(crate) rules: BTreeMap<ShipId, Vec<HeldRule>>,
    #[serde(skip)]
    occurrences: Vec<(ShipId, Occurrence)>,
}

impl Perks {
    pub(crate) fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    /// Whether a `ship` has a rule with this `trigger` that is ready to act.
    pub(crate) fn awaits(&self, ship: ShipId, trigger: PerkTrigger) -> bool {
        let mut rules = self.rules.get(&ship).into_iter().flatten();
        rules.any(|held| held.rule.on == trigger && held.is_rested())
    }

    /// Records something that happens to a `ship`, if one of its rules could act on it.
    pub(crate) fn record(&mut self, ship: ShipId, occurrence: Occurrence) {
        if occurrence.generation <= LAST_GENERATION && self.awaits(ship, occurrence.trigger) {
            self.occurrences.push((ship, occurrence));
        }
    }
}

/// Whether hitting or destroying a `vessel` counts for a perk. Asteroids, shops and wreckage do not.
pub(crate) fn is_fair_game(vessel: &Vessel) -> bool {
    vessel.has_core() && vessel.team() != Team::NEUTRAL
}

/// The enemies of `own` whose edges are within `reach_m` of a `spot`, as indices, from the nearest.
fn enemies_near(arena: &Arena, own: &Vessel, spot: Vec2, reach_m: f32) -> Vec<usize> {
    let gap_m = |index: usize| {
        let other = &arena.vessels[index];
        (other.motion().position.distance(spot) - other.ship.mass().radius_m).max(0.0)
    };
    let is_enemy = |other: &Vessel| {
        other.is_piloted() && other.team().opposes(own.team()) && own.sees(other, arena.ps())
    };
    let mut near = Vec::from_iter(
        (0..arena.vessels.len())
            .filter(|&index| is_enemy(&arena.vessels[index]) && gap_m(index) <= reach_m),
    );
    near.sort_by_key(|&index| gap_m(index).to_bits());
    near
}

/// In one tick, what perks destroy sets off other perks at most this many times over.
const MAX_ROUNDS: usize = 4;

/// Tries every ship's rules on what has happened to it in this tick.
pub(crate) fn run(arena: &mut Arena) {
    for ship in Vec::from_iter(arena.state.perks.rules.keys().copied()) {
        let fight =
            arena.vessel(ship).filter(|_| arena.state.perks.awaits(ship, PerkTrigger::Fight));
        let fight = fight.and_then(|own| {
            let spot = own.motion().position;
            let &nearest = enemies_near(arena, own, spot, FIGHT_RANGE_PS * arena.ps()).first()?;
            let other = Some(arena.vessels[nearest].id());
            Some((ship, Occurrence { other, ..Occurrence::at(PerkTrigger::Fight, spot) }))
        });
        arena.state.perks.occurrences.extend(fight);
    }
    // Lightning destroys parts at once, which can set off more rules. A tick must end with nothing
    // pending, since a save keeps neither occurrences nor a ship's shape from before its losses.
    for _ in 0..MAX_ROUNDS {
        if arena.state.perks.occurrences.is_empty() {
            break;
        }
        for (ship, occurrence) in std::mem::take(&mut arena.state.perks.occurrences) {
            let mut rules = arena.state.perks.rules.remove(&ship).unwrap_or_default();
            for held in &mut rules {
                try_rule(arena, ship, held, &occurrence);
            }
            arena.state.perks.rules.insert(ship, rules);
        }
        arena.raise_alarms();
        arena.remove_destroyed_parts();
    }
    arena.state.perks.occurrences.clear();
    for held in arena.state.perks.rules.values_mut().flatten() {
        held.ticks_since_acting = held.ticks_since_acting.map(|ticks| ticks.saturating_add(1));
    }
}

fn try_rule(arena: &mut Arena, ship: ShipId, held: &mut HeldRule, occurrence: &Occurrence) {
    let is_due = held.rule.on == occurrence.trigger && held.is_rested();
    let Some(own) = arena.index_of(ship).filter(|_| is_due) else { return };
    let holds = |condition| conditions::holds(condition, arena, &arena.vessels[own], occurrence);
    if !held.rule.when.iter().all(holds) {
        return;
    }
    held.count = held.count.saturating_add(1);
    if held.count < held.rule.every.get() {
        return;
    }
    (held.count, held.ticks_since_acting) = (0, Some(0));
    arena.events.push(Event::PerkActed { ship, trigger: occurrence.trigger, at: occurrence.spot });
    let mut caster = effects::Caster { arena, own, rank: held.rank, occurrence };
    for effect in &held.rule.effects {
        caster.apply(effect);
    }
}

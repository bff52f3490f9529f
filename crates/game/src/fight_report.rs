//! What dealt the damage in a fight, and what took it.

use std::{collections::BTreeMap, sync::Arc};

use hullsong_arena::{DamageCause, Event as ArenaEvent, Vessel};
use hullsong_pilot::ShipId;
use hullsong_ship::{Layout, TICK_S};
use serde::{Deserialize, Serialize};

use crate::{Event, Game, View};

/// What a report lists damage under.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum DamageSource {
    /// Every gun of this kind.
    Gun(String),
    /// The shots of a gun that is no longer known.
    Shots,
    /// Drones and fighters.
    Drones,
    /// Beams that a mirror threw back.
    Mirrors,
    /// Collisions.
    Ramming,
    /// Parts and wrecks that blew up.
    Explosions,
    /// Melting.
    Heat,
    /// What perks made.
    Perks,
}

/// A report lists this many of the first parts that were lost.
const MAX_LOSSES: usize = 4;

/// A part that was destroyed or cut off.
#[derive(Clone, Copy, Debug)]
pub struct Loss {
    /// Its index in the report's layout.
    pub part: usize,
    /// The time since the fight's first damage.
    pub after_s: f32,
}

/// The account of one ship's fight. It is built from events, and is no part of the game's state.
#[derive(Clone, Debug, Default)]
pub struct FightReport {
    /// The ship as it was built, once it has been seen.
    pub layout: Option<Arc<Layout>>,
    /// How many ships and hulks of each name it destroyed.
    pub kills: BTreeMap<String, u32>,
    /// How often it was destroyed.
    pub deaths: u32,
    /// The health that it took from others.
    pub dealt: BTreeMap<DamageSource, f32>,
    /// The health that it lost.
    pub taken: BTreeMap<DamageSource, f32>,
    /// The health that it took from the ships of each name.
    pub dealt_to: BTreeMap<String, f32>,
    /// The health that it lost to the ships of each name.
    pub taken_from: BTreeMap<String, f32>,
    /// The health that each of its parts lost.
    pub taken_by_part: Vec<f32>,
    /// The first parts other than plating that it lost, in order.
    pub first_losses: Vec<Loss>,
    /// The share of its health that each part had when it was last looked at.
    health: Vec<f32>,
    /// The name of each ship that it has traded damage with, which outlasts that ship.
    names: BTreeMap<ShipId, String>,
    /// The ticks at which any damage was first and last done.
    span: Option<[u64; 2]>,
}

impl FightReport {
    /// Plays a `game` that needs no commands to its end, and returns the name and the report of each
    /// ship that it began with.
    pub fn of_each_ship(mut game: Game) -> Vec<(String, Self)> {
        let ships = game.view().arena().all_stats();
        let mut reports =
            Vec::from_iter(ships.map(|(id, stats)| (id, stats.name().to_owned(), Self::default())));
        while !game.is_over() {
            for event in game.step(&[]) {
                for (id, _, report) in &mut reports {
                    report.observe(&event, *id, game.view());
                }
            }
        }
        reports.into_iter().map(|(_, name, report)| (name, report)).collect()
    }

    /// Lists a `ship` under this `name`, and not under that of its design.
    pub fn set_name(&mut self, ship: ShipId, name: String) {
        self.names.insert(ship, name);
    }

    /// Takes in an `event` for the ship `own`. The `view` is of the game just after its tick.
    pub fn observe(&mut self, event: &Event, own: ShipId, view: View) {
        match *event {
            Event::Arena(ArenaEvent::Damaged { ship, by, cause, amount }) => {
                let (tally, by_name, other) = match (ship == own, by == Some(own)) {
                    (true, _) => {
                        (&mut self.taken, &mut self.taken_from, by.filter(|&by| by != own))
                    }
                    (false, true) => (&mut self.dealt, &mut self.dealt_to, Some(ship)),
                    (false, false) => return,
                };
                if let Some(other) = other {
                    let seen = view.arena().vessel(other).map(|vessel| {
                        if vessel.has_core() {
                            vessel.ship().layout().design().name()
                        } else {
                            "Wreckage"
                        }
                    });
                    let name =
                        self.names.entry(other).or_insert_with(|| seen.unwrap_or("Others").into());
                    *by_name.entry(name.clone()).or_default() += amount;
                }
                let attacker = by.and_then(|by| view.arena().vessel(by));
                *tally.entry(DamageSource::of(cause, attacker)).or_default() += amount;
                self.span.get_or_insert([view.ticks(); 2])[1] = view.ticks();
                if let Some(vessel) = view.arena().vessel(own) {
                    self.count_lost_health(vessel);
                }
            }
            Event::Arena(ArenaEvent::Killed { ship, cause, .. }) => {
                self.deaths += u32::from(ship == own);
                if let Some(name) = self.names.get(&ship).filter(|_| cause.by == Some(own)) {
                    *self.kills.entry(name.clone()).or_default() += 1;
                }
                if let Some(layout) = self.layout.as_ref().filter(|_| ship == own)
                    && let Some(core) = layout.core()
                {
                    self.taken_by_part[core] += std::mem::take(&mut self.health[core])
                        * layout.parts()[core].prototype().health;
                    self.count_loss(core);
                }
            }
            Event::Restarted => self.health.fill(1.0),
            Event::Rebuilt(ship) if ship == own => self.health.fill(1.0),
            _ => {}
        }
    }

    fn count_lost_health(&mut self, vessel: &Vessel) {
        let ship = vessel.ship();
        let layout = self.layout.get_or_insert_with(|| ship.layout().clone()).clone();
        let parts = layout.parts();
        self.health.resize(parts.len(), 1.0);
        self.taken_by_part.resize(parts.len(), 0.0);
        if ship.layout().parts().len() != parts.len() {
            return;
        }
        // A drone that has been launched is gone from the ship, and has not been harmed.
        let docked = ship.layout().docked_parts();
        for (index, part) in parts.iter().enumerate().filter(|(index, _)| !docked.contains(index)) {
            let now = ship.health_fraction(index);
            let lost = std::mem::replace(&mut self.health[index], now) - now;
            self.taken_by_part[index] += lost.max(0.0) * part.prototype().health;
            if lost > 0.0 && !ship.has_part(index) && !part.prototype().is_plating() {
                self.count_loss(index);
            }
        }
    }

    fn count_loss(&mut self, part: usize) {
        let is_new = self.first_losses.iter().all(|loss| loss.part != part);
        if is_new && self.first_losses.len() < MAX_LOSSES {
            self.first_losses.push(Loss { part, after_s: self.seconds().unwrap_or(0.0) });
        }
    }

    /// The time from the first damage to the last, or `None` if there was none.
    pub fn seconds(&self) -> Option<f32> {
        self.span.map(|[first, last]| (last - first) as f32 * TICK_S)
    }
}

impl DamageSource {
    pub(crate) fn of(cause: DamageCause, attacker: Option<&Vessel>) -> Self {
        match cause {
            DamageCause::Gun(part) => {
                let gun = attacker
                    .zip(part)
                    .and_then(|(vessel, part)| vessel.ship().layout().parts().get(part));
                gun.map_or(Self::Shots, |gun| Self::Gun(gun.prototype().kind.clone()))
            }
            DamageCause::Drone => Self::Drones,
            DamageCause::Reflection => Self::Mirrors,
            DamageCause::Ram => Self::Ramming,
            DamageCause::Explosion => Self::Explosions,
            DamageCause::Heat => Self::Heat,
            DamageCause::Perk => Self::Perks,
        }
    }
}

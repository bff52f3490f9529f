//! How long a run's fights last.

use hullsong_arena::Event as ArenaEvent;
use hullsong_game::{Event, View, WAVE_WARNING_S};
use hullsong_pilot::{PilotKind, ShipId};
use hullsong_ship::TICK_S;
use serde::Serialize;

/// A fight is over once no enemy has been attacking for this long, which outlasts the wait for a wave.
const LULL_S: f32 = WAVE_WARNING_S + 1.0;

/// One fight that the player won or broke off. `autoplay --json` prints these fields by name.
#[derive(Clone, Debug, Serialize)]
pub struct Fight {
    /// The tier of the system.
    pub tier: u32,
    /// Whether a Warden was in the system.
    pub warden: bool,
    /// The time from the first shot to the last kill.
    pub seconds: f32,
    /// The enemies that were destroyed.
    pub kills: u32,
}

/// Follows a run tick by tick, and lists the fights in which an enemy was destroyed.
#[derive(Clone, Debug, Default)]
pub struct FightLog {
    fights: Vec<Fight>,
    current: Option<OpenFight>,
    /// The enemies of the last tick, since one that has just died is no longer in the arena.
    enemies: Vec<(ShipId, Option<PilotKind>)>,
}

#[derive(Clone, Copy, Debug)]
struct OpenFight {
    first_shot_tick: u64,
    last_threat_tick: u64,
    is_listed: bool,
}

impl FightLog {
    /// The fights so far, oldest first.
    pub fn fights(&self) -> &[Fight] {
        &self.fights
    }

    /// Takes in the `events` of the tick that led to this `view`.
    pub fn observe(&mut self, events: &[Event], view: View) {
        let Some(run) = view.run() else { return };
        let now = view.ticks();
        let seconds_since = |tick: u64| (now - tick) as f32 * TICK_S;
        let is_threatened = run.player().is_alerted();
        for event in events {
            match *event {
                Event::Arena(ArenaEvent::BeamFired { .. } | ArenaEvent::ShellFired { .. })
                    if is_threatened =>
                {
                    self.current.get_or_insert(OpenFight {
                        first_shot_tick: now,
                        last_threat_tick: now,
                        is_listed: false,
                    });
                }
                Event::Arena(ArenaEvent::Killed { ship, .. }) => {
                    let was_enemy = self.enemies.iter().any(|&(id, _)| id == ship);
                    let Some(open) = self.current.as_mut().filter(|_| was_enemy) else { continue };
                    let is_warden =
                        self.enemies.iter().any(|&(_, pilot)| pilot == Some(PilotKind::Warden));
                    if !std::mem::replace(&mut open.is_listed, true) {
                        self.fights.push(Fight {
                            tier: run.system().tier(),
                            warden: false,
                            seconds: 0.0,
                            kills: 0,
                        });
                    }
                    if let Some(fight) = self.fights.last_mut() {
                        fight.warden |= is_warden;
                        fight.seconds = seconds_since(open.first_shot_tick);
                        fight.kills += 1;
                    }
                }
                Event::Restarted => self.current = None,
                _ => {}
            }
        }
        self.enemies.clear();
        self.enemies
            .extend(run.system().enemies_near().map(|enemy| (enemy.id(), enemy.pilot().kind())));
        self.current.take_if(|open| {
            if is_threatened {
                open.last_threat_tick = now;
            }
            seconds_since(open.last_threat_tick) > LULL_S
        });
    }
}

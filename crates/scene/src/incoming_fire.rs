//! Where the player has just been fired at from.

use std::collections::BTreeMap;

use glam::Vec2;
use hullsong_arena::Event as ArenaEvent;
use hullsong_game::View;
use hullsong_pilot::ShipId;

/// A shot is remembered for this long, which is about the flight of a shell at full range.
const MEMORY_S: f32 = 1.5;

/// The last shot that one ship fired at the player.
#[derive(Clone, Copy, Debug)]
pub struct IncomingShot {
    /// The ship that fired.
    pub shooter: ShipId,
    /// Where it fired from.
    pub from: Vec2,
    /// 1 as it fires, and 0 when the shot is forgotten.
    pub freshness: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct IncomingFire(BTreeMap<ShipId, IncomingShot>);

impl IncomingFire {
    /// Notes a shot from a ship that is after the player, and any other that hits the player.
    pub(crate) fn observe(&mut self, event: &ArenaEvent, view: View) {
        let Some(player) = view.player_id() else { return };
        let shooter = match *event {
            ArenaEvent::ShellFired { ship, .. } | ArenaEvent::BeamFired { ship, .. } => {
                view.arena().vessel(ship).filter(|ship| ship.pilot().target() == Some(player))
            }
            ArenaEvent::Hit { ship, by, .. } if ship == player && by != player => {
                view.arena().vessel(by).filter(|ship| ship.is_active())
            }
            _ => None,
        };
        if let Some(shooter) = shooter {
            let (shooter, from) = (shooter.id(), shooter.motion().position);
            self.0.insert(shooter, IncomingShot { shooter, from, freshness: 1.0 });
        }
    }

    pub(crate) fn advance(&mut self, seconds: f32) {
        self.0.retain(|_, shot| {
            shot.freshness -= seconds / MEMORY_S;
            shot.freshness > 0.0
        });
    }

    pub(crate) fn shots(&self) -> impl Iterator<Item = IncomingShot> {
        self.0.values().copied()
    }
}

//! The enemies that wait their turn, so that at most four fight at once.

use hullsong_economy::checked;
use hullsong_ship::ticks;
use serde::{Deserialize, Serialize};

use crate::{Mission, Resident};

/// No more of a system's enemies than this are in it at once.
pub const MAX_FIGHTING: usize = 4;
/// The time from the warning of a wave to its arrival.
pub const WAVE_WARNING_S: f32 = 3.0;
/// The next wave is called once no more enemies than this are left.
const CALLED_AT_ENEMIES_LEFT: usize = 1;

/// A system's enemies that have not arrived yet.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Reserves {
    waiting: Vec<Resident>,
    /// The wave that has been called.
    incoming: Vec<Resident>,
    #[serde(deserialize_with = "checked::counter")]
    arrives_in_ticks: u32,
}

impl Reserves {
    /// Holds back all of a system's enemies but the first four. A Warden fights alone, or with the
    /// hunters that have followed the player. Any other Wardens are the first of the reserves.
    /// A duel starts with one elite, and a derelict field with no enemy.
    pub(crate) fn hold_back(residents: &[Resident], mission: Option<Mission>) -> Self {
        let mut enemies: Vec<_> = residents.iter().copied().filter(|one| one.is_enemy()).collect();
        if let Some(mission @ (Mission::Duel | Mission::Derelicts)) = mission {
            let elite = enemies.iter().copied().find(|enemy| enemy.is_elite());
            enemies.retain(|&enemy| mission == Mission::Derelicts || Some(enemy) != elite);
            return Self { waiting: enemies, ..Self::default() };
        }
        let warden = enemies
            .iter()
            .copied()
            .filter(|enemy| enemy.is_warden())
            .max_by_key(|warden| warden.tier);
        let is_urgent = |enemy: &Resident| enemy.is_hunter || Some(*enemy) == warden;
        enemies.sort_by_key(|enemy| (Some(*enemy) != warden, !enemy.is_hunter, !enemy.is_warden()));
        let urgent = enemies.iter().filter(|enemy| is_urgent(enemy)).count();
        let present = if warden.is_some() { urgent } else { enemies.len() }.min(MAX_FIGHTING);
        Self { waiting: enemies.split_off(present), ..Self::default() }
    }

    /// The enemies that have not arrived, whether or not they have been called.
    pub fn residents(&self) -> impl Iterator<Item = Resident> {
        self.incoming.iter().chain(&self.waiting).copied()
    }

    /// Calls a wave if few of the enemies are left `fighting`, and none is a Warden. Returns its size.
    pub fn call_wave(&mut self, fighting: &[Resident]) -> usize {
        let is_due =
            fighting.len() <= CALLED_AT_ENEMIES_LEFT && !fighting.iter().any(|one| one.is_warden());
        if is_due { self.call(MAX_FIGHTING, fighting) } else { 0 }
    }

    /// Calls one escort for a Warden, if there is room beside those `fighting`. Returns how many come.
    pub fn call_escort(&mut self, fighting: &[Resident]) -> usize {
        self.call(1, fighting)
    }

    fn call(&mut self, wanted: usize, fighting: &[Resident]) -> usize {
        if !self.incoming.is_empty() {
            return 0;
        }
        let count = wanted.min(MAX_FIGHTING.saturating_sub(fighting.len())).min(self.waiting.len());
        self.incoming = self.waiting.drain(..count).collect();
        self.arrives_in_ticks = ticks(WAVE_WARNING_S) * u32::from(count > 0);
        count
    }

    /// Counts one tick, and returns the enemies that arrive in it.
    pub fn step(&mut self) -> Vec<Resident> {
        self.arrives_in_ticks = self.arrives_in_ticks.saturating_sub(1);
        if self.arrives_in_ticks == 0 { std::mem::take(&mut self.incoming) } else { Vec::new() }
    }
}

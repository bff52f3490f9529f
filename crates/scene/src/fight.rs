//! Whether the player is in a fight, during which the backdrop dims and the HUD says less.

use hullsong_arena::Vessel;
use hullsong_game::View;

use crate::{ActiveWarden, targeting::distance_m};

/// An enemy that is after someone makes a fight within this range of the player.
const RANGE_PS: f32 = 16.0;
/// A fight lasts this long after its last enemy is gone, so that a short lull does not end it.
const LINGER_S: f32 = 2.0;
const FADE_S: f32 = 0.8;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fight {
    left_s: f32,
    /// How long the fight has lasted, while there is one.
    pub(crate) age_s: Option<f32>,
    /// Rises smoothly to 1 as a fight begins, and falls to 0 after it.
    pub(crate) intensity: f32,
}

impl Fight {
    pub(crate) fn update(&mut self, seconds: f32, view: View) {
        self.left_s = if is_enemy_near(view) { LINGER_S } else { self.left_s - seconds };
        let is_on = self.left_s > 0.0;
        self.age_s = is_on.then(|| self.age_s.unwrap_or(0.0) + seconds);
        let change = if is_on { seconds } else { -seconds } / FADE_S;
        self.intensity = (self.intensity + change).clamp(0.0, 1.0);
    }
}

fn is_enemy_near(view: View) -> bool {
    let Some(player) = view.player() else { return view.arena_match().is_some() };
    let is_attacking = |ship: &&Vessel| {
        ship.is_piloted() && ship.team().opposes(player.team()) && ship.pilot().target().is_some()
    };
    let range_m = RANGE_PS * view.arena().ps();
    ActiveWarden::find(view).is_some()
        || view.in_sight().filter(is_attacking).any(|enemy| distance_m(player, enemy) < range_m)
}

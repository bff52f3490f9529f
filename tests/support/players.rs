//! Simulated human players.

use glam::Vec2;
use hullsong_game::View;
use hullsong_pilot::{Aim, Helm, Movement};

use super::{PS, Trace};

/// A beginner who holds both triggers, sees the enemy where it was a moment ago, and moves only
/// to go after one that has drifted out of range.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Beginner {
    /// Trails the enemy with the cursor.
    Mouse,
    /// Turns with two keys until the nose is roughly on it, and leaves the rest to aim assist.
    Keys,
}

impl Beginner {
    const LAG_TICKS: usize = 15;

    /// The input for the first ship of `trace`, which fights the second.
    pub(crate) fn helm(self, trace: &Trace) -> Helm {
        let own = &trace.ships[0].samples;
        let foe = &trace.ships[1].samples;
        let now = own.len() - 1;
        let then = own.len().saturating_sub(Self::LAG_TICKS);
        // The hand wavers by about half a small ship.
        let waver = Vec2::from_angle(own[now].time_s * 2.3) * 0.3 * PS;
        let offset = foe[then].motion.position - own[now].motion.position + waver;
        let in_range = offset.length() < 11.0 * PS;
        let drifting_off = !in_range && own[now].time_s > 5.0;
        let mut helm = pointing_at(offset, offset.normalize() * f32::from(drifting_off), in_range);
        if let Self::Keys = self {
            let off_rad = own[now].motion.nose().angle_to(offset);
            helm.aim = Aim::Turn(if off_rad.abs() > 0.35 { off_rad.signum() } else { 0.0 });
        }
        helm
    }
}

/// Input with the cursor at `offset` from the ship, and the stick at `movement` along the screen's axes.
pub(crate) fn pointing_at(offset: Vec2, movement: Vec2, fire: bool) -> Helm {
    Helm {
        aim: Aim::Point(offset),
        movement: Movement::Arena(movement),
        triggers: [fire; 2],
        ..Helm::default()
    }
}

/// A practised player: strafes close round the nearest enemy, with aim assist.
pub(crate) fn veteran(view: View) -> Helm {
    let Some(own) = view.player() else { return Helm::default() };
    let foes = view
        .arena()
        .vessels()
        .iter()
        .filter(|vessel| vessel.is_piloted() && vessel.id() != own.id());
    let offsets = foes.map(|foe| foe.motion().position - own.motion().position);
    let Some(offset) = offsets.min_by(|a, b| a.length().total_cmp(&b.length())) else {
        return Helm::default();
    };
    Helm { aim: Aim::Direction(offset), ..circling(offset, 2.5, 0.7) }
}

/// Input that circles the target at `offset` and fires at it. `side` is the sideways push of the stick.
pub(crate) fn circling(offset: Vec2, range_ps: f32, side: f32) -> Helm {
    let inward = offset.normalize_or_zero();
    let gap_ps = offset.length() / PS - range_ps;
    let movement = inward * (gap_ps * 0.4).clamp(-1.0, 1.0) + inward.perp() * side;
    pointing_at(offset, movement.clamp_length_max(1.0), offset.length() < 11.0 * PS)
}

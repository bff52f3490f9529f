//! The bot's helm. It moves as the ace pilot would, and aims as a player does with a mouse.

use glam::Vec2;
use hullsong_arena::{Vessel, nearest_weak_point};
use hullsong_game::{Command, View};
use hullsong_pilot::{AiGoal, Aim, Helm, MAX_AIM_RADIUS_PS, Movement};
use hullsong_ship::{Shot, TICK_S, ticks};

use crate::REACTION_TICKS;

/// The bot may reverse its orbit round a target this often, so that shells which lead it miss.
const ORBIT_REVERSAL_S: f32 = 5.5;
/// The bot flies straight to a target that is farther off than this.
const APPROACH_PS: f32 = 22.0;
/// How far the aim wanders from the target's core, as a share of the target's radius.
const AIM_ERROR: f32 = 0.22;
/// The bot fires only while the cosine of the angle from its nose to its aim is above this.
const MIN_ALIGNMENT: f32 = 0.96;
/// The bot brakes at this share of a slingshot's pass, which would throw it to another star.
const MAX_SLINGSHOT_PROGRESS: f32 = 0.3;

pub(crate) fn fly_to(point: Vec2, view: View, own: &Vessel) -> Command {
    let mut helm = move_toward(AiGoal::Reach(point), view, own);
    let offset = point - own.motion().position;
    if offset.length() > view.arena().ps() {
        helm.aim = Aim::Point(offset);
    }
    Command::Helm(helm)
}

pub(crate) fn attack(target: &Vessel, view: View, own: &Vessel) -> Command {
    // Circling from far off would only swing the ship to and fro behind whatever is in the way.
    if target.motion().position.distance(own.motion().position) > APPROACH_PS * view.arena().ps() {
        return fly_to(target.motion().position, view, own);
    }
    // The parity of the period's bits reverses the orbit in a pattern that never repeats.
    let period = view.ticks() / u64::from(ticks(ORBIT_REVERSAL_S));
    let clockwise = period.count_ones().is_multiple_of(2);
    let helm = move_toward(AiGoal::Attack { target: target.id(), clockwise }, view, own);

    let weak_point = nearest_weak_point(target, own.motion().position);
    let offset = weak_point.unwrap_or_else(|| core_position(target)) - own.motion().position;
    let velocity = target.motion().velocity - own.motion().velocity;
    let radius_m = target.ship().mass().aim_radius_m.min(MAX_AIM_RADIUS_PS * view.arena().ps());
    let time_s = (view.ticks() % 6000) as f32 * TICK_S;
    let error =
        Vec2::new(libm::sinf(1.3 * time_s), libm::sinf(0.83 * time_s)) * AIM_ERROR * radius_m;
    // Beams are aimed at where the target will be halfway to the bot's next reaction.
    let beam_aim = offset + error + velocity * REACTION_TICKS as f32 * TICK_S / 2.0;

    let guns = || own.ship().usable_guns();
    let has_beam = guns().any(|gun| matches!(gun.shot, Shot::Beam(_)));
    let shell_gun = guns().find(|gun| matches!(gun.shot, Shot::Shell(_)) && !gun.is_guided());
    let shell_aim = shell_gun.map_or(beam_aim, |gun| gun.shot.lead(beam_aim, velocity));
    // With both kinds of gun, shells are fired only when one aim can serve both.
    let can_share_aim = (shell_aim - beam_aim).reject_from(beam_aim).length() < radius_m;
    let fires_shells = can_share_aim || !has_beam;
    let aim = if fires_shells {
        beam_aim.lerp(shell_aim, if has_beam { 0.5 } else { 1.0 })
    } else {
        beam_aim
    };

    let is_aligned = own.motion().nose().dot(aim.normalize_or_zero()) > MIN_ALIGNMENT;
    let gap_ps = (offset.length() - own.ship().mass().radius_m) / view.arena().ps();
    let is_in_range = |trigger| guns().any(|gun| gun.trigger == trigger && gap_ps < gun.reach_ps);
    let triggers = [
        is_aligned && is_in_range(1) && !faces_mirror(target, own, aim),
        is_aligned && is_in_range(2) && fires_shells,
    ];
    Command::Helm(Helm { aim: Aim::Point(aim), triggers, ..helm })
}

/// Whether a beam along `aim` would meet the face of a mirror.
fn faces_mirror(target: &Vessel, own: &Vessel, aim: Vec2) -> bool {
    let from = own.motion().position;
    let [from, to] = [from, from + 2.0 * aim].map(|point| target.to_ship(point));
    let hit = target
        .ship()
        .first_part_along(from, to)
        .map(|hit| &target.ship().layout().parts()[hit.part]);
    hit.and_then(|part| part.mirror_against(to - from))
        .is_some_and(|mirror| mirror.returns > mirror.absorbs)
}

/// The position of a vessel's core, or of its centre of mass if it has no core.
fn core_position(vessel: &Vessel) -> Vec2 {
    let layout = vessel.ship().layout();
    match layout.core() {
        Some(core) => vessel.to_arena(layout.parts()[core].centre()),
        None => vessel.motion().position,
    }
}

/// A helm with the movement and the spare buttons that the ace pilot would use for `goal`.
fn move_toward(goal: AiGoal, view: View, own: &Vessel) -> Helm {
    let slingshot = view.run().and_then(|run| run.travel().slingshot());
    if slingshot.is_some_and(|slingshot| slingshot.fraction() > MAX_SLINGSHOT_PROGRESS) {
        // With the stick let go, flight assist brakes.
        return Helm::default();
    }
    let controls = view.arena().ace_controls(own.id(), goal).unwrap_or_default();
    let movement = Movement::Arena(own.motion().to_arena(controls.movement));
    Helm { movement, buttons: controls.buttons, flight_assist: false, ..Helm::default() }
}

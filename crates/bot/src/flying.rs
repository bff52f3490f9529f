//! The bot's hands: it flies as the ace would, with a mouse.

use glam::Vec2;
use hullsong_arena::Vessel;
use hullsong_game::{Command, View};
use hullsong_pilot::{Aim, Errand, Helm, Movement};
use hullsong_ship::{Shot, TICK_S, ticks};

use crate::REACTS_EVERY_TICKS;

/// It changes its way round a target this often, so that shells which lead it miss.
const REVERSES_S: f32 = 5.5;
/// How far its aim strays from the core, as a share of the target's radius.
const WANDER: f32 = 0.22;
/// It fires shells only if their lead is this near the target, as a share of its radius.
const SHELLS_WITHIN: f32 = 1.0;
/// It brakes at this share of a close pass of a black hole, which would throw it to another star.
const BRAKES_AT_PASS: f32 = 0.3;

pub(crate) fn fly_to(point: Vec2, view: View, own: &Vessel) -> Command {
    let (mut helm, way) =
        (helm_for(Errand::Reach(point), view, own), point - own.motion().position);
    if way.length() > view.arena().ps() {
        helm.aim = Aim::Point(way);
    }
    Command::Helm(helm)
}

pub(crate) fn attack(target: &Vessel, view: View, own: &Vessel) -> Command {
    let clockwise = (view.ticks() / u64::from(ticks(REVERSES_S))).count_ones().is_multiple_of(2);
    let mut helm = helm_for(Errand::Attack { target: target.id(), clockwise }, view, own);
    let (layout, radius_m) = (target.ship().layout(), target.ship().mass().radius_m);
    let core = layout
        .core()
        .map_or(target.motion().position, |it| target.to_arena(layout.parts()[it].centre()));
    let (offset, velocity) =
        (core - own.motion().position, target.motion().velocity - own.motion().velocity);

    let time_s = (view.ticks() % 6000) as f32 * TICK_S;
    let wander = Vec2::new(libm::sinf(1.3 * time_s), libm::sinf(0.83 * time_s)) * WANDER * radius_m;
    // Where the target will be halfway to the next time that the hand moves.
    let point = offset + wander + velocity * REACTS_EVERY_TICKS as f32 * TICK_S / 2.0;
    let has_beam = own.ship().usable_guns().any(|gun| matches!(gun.shot, Shot::Beam(_)));
    let shell = own.ship().usable_guns().find(|gun| matches!(gun.shot, Shot::Shell(_)));
    let led = shell.map_or(point, |gun| gun.shot.lead(point, velocity));
    let shells_would_hit = (led - point).reject_from(point).length() < SHELLS_WITHIN * radius_m;
    let aim = if shells_would_hit || !has_beam {
        point.lerp(led, if has_beam { 0.5 } else { 1.0 })
    } else {
        point
    };
    helm.aim = Aim::Point(aim);
    let bears = own.motion().nose().dot(aim.normalize_or_zero()) > 0.96;
    let reaches = |trigger| {
        own.ship()
            .usable_guns()
            .any(|it| it.trigger == trigger && offset.length() < it.reach_ps * view.arena().ps())
    };
    helm.triggers = [bears && reaches(1), bears && reaches(2) && (shells_would_hit || !has_beam)];
    Command::Helm(helm)
}

fn helm_for(errand: Errand, view: View, own: &Vessel) -> Helm {
    let mut helm = Helm::default();
    let slingshot = view.run().and_then(|run| run.slingshot());
    if slingshot.is_some_and(|(_, _, share)| share > BRAKES_AT_PASS) {
        // With the stick let go, flight assist brakes.
        return helm;
    }
    let controls = view.arena().ask_the_ace(own.id(), errand).unwrap_or_default();
    helm.movement = Movement::Arena(own.motion().to_arena(controls.movement));
    helm.flight_assist = false;
    helm
}

//! The bot's helm. It moves as the ace pilot would, and aims as a player does with a mouse.

use glam::Vec2;
use hullsong_arena::{Vessel, nearest_weak_point};
use hullsong_economy::{Pixels, Resource};
use hullsong_game::{Command, View};
use hullsong_pilot::{AiGoal, Aim, Helm, MAX_AIM_RADIUS_PS, Movement, Stage};
use hullsong_ship::{Exposure, Gun, TICK_S, ticks};

use crate::{REACTION_TICKS, targeting::is_warden};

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
/// The bot fires at a closed Warden only from a store that is fuller than this.
const SPARE_LEVEL: f32 = 0.9;
/// The range that the bot keeps once it cannot sidestep both ways.
const LIMPING_RANGE_PS: f32 = 5.0;
/// A ship that must turn to brake begins to this long before it would reach a star.
const STAR_LOOK_AHEAD_S: f32 = 4.0;
/// The bot looks this far to the side before it sidesteps a burst.
const SIDESTEP_PS: f32 = 2.5;
/// How long each try at working loose lasts.
const WRIGGLE_S: f32 = 3.0;
/// The bot breaks through an asteroid that is in its way and this near.
const ROCK_AHEAD_PS: f32 = 4.0;
/// It does so on its way to a target only if that is farther off than this.
const FIGHTS_ROUND_ROCKS_PS: f32 = 9.0;

/// The helm that rams a way to a `point`, if an asteroid is just ahead. Steering round
/// each rock would never pass a wall of them.
fn break_through_rock(point: Vec2, view: View, own: &Vessel) -> Option<Command> {
    let system = view.run()?.system();
    let ps = view.arena().ps();
    let (way, range_m) = (point - own.motion().position).normalize_and_length();
    let is_in_the_way = |rock: &Vessel| {
        let offset = rock.motion().position - own.motion().position;
        (0.0..range_m.min(ROCK_AHEAD_PS * ps)).contains(&offset.dot(way))
            && offset.perp_dot(way).abs() < rock.ship().mass().radius_m + own.ship().mass().radius_m
            && system.is_asteroid(rock.id())
    };
    let ahead = own.motion().position + way * ROCK_AHEAD_PS * ps;
    let mut bodies = view.arena().environment().space.bodies.iter();
    let is_safe = bodies.all(|body| body.position.distance(ahead) > body.danger_radius_m() + ps);
    let helm =
        Helm { movement: Movement::Arena(way), aim: Aim::Point(way * range_m), ..Helm::default() };
    (is_safe && view.arena().vessels().iter().any(is_in_the_way)).then_some(Command::Helm(helm))
}

pub(crate) fn fly_to(point: Vec2, view: View, own: &Vessel) -> Command {
    if let Some(helm) = break_through_rock(point, view, own) {
        return helm;
    }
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
    let at = target.motion().position;
    if at.distance(own.motion().position) > FIGHTS_ROUND_ROCKS_PS * view.arena().ps()
        && let Some(helm) = break_through_rock(at, view, own)
    {
        return helm;
    }
    // The parity of the period's bits reverses the orbit in a pattern that never repeats.
    let period = view.ticks() / u64::from(ticks(ORBIT_REVERSAL_S));
    let clockwise = period.count_ones().is_multiple_of(2);
    let mut helm = move_toward(AiGoal::Attack { target: target.id(), clockwise }, view, own);
    if own.ship().handling().must_turn() && target.is_piloted() && !is_warden(target) {
        helm = Helm { buttons: helm.buttons, ..limp_round(target, view, own) };
    }
    if let Some(across) = across_burst(view, own) {
        helm = Helm { buttons: helm.buttons, movement: Movement::Arena(across), ..Helm::default() };
    }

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
    let shell_gun = guns().find(|gun| gun.needs_leading());
    let shell_aim = shell_gun.map_or(beam_aim, |gun| gun.shot.lead(beam_aim, velocity));
    // One pointer aims every gun, so it goes where the dearer kind of gun needs it.
    let value_of = |is_led: bool| -> Pixels {
        let parts = own.ship().live_parts().map(|(_, part)| part.prototype());
        let has_gun = |gun: Gun| !gun.last_resort && gun.needs_leading() == is_led;
        parts.filter(|part| part.machines.gun.is_some_and(has_gun)).map(|part| part.price).sum()
    };
    let favours_shells = value_of(true) > value_of(false) || faces_mirror(target, own, beam_aim);
    let aim = if favours_shells { shell_aim } else { beam_aim };
    let can_share_aim = (shell_aim - beam_aim).reject_from(beam_aim).length() < radius_m;
    let fires_shells = favours_shells || can_share_aim;
    let fires_beams = !favours_shells || can_share_aim;

    let is_aligned = own.motion().nose().dot(aim.normalize_or_zero()) > MIN_ALIGNMENT;
    let gap_ps = (offset.length() - own.ship().mass().radius_m) / view.arena().ps();
    let is_in_range = |trigger| guns().any(|gun| gun.trigger == trigger && gap_ps < gun.reach_ps);
    let is_worth_spending =
        |resource| !is_closed(target) || own.ship().stores().level(resource) > SPARE_LEVEL;
    let triggers = [
        is_in_range(1)
            && is_worth_spending(Resource::Electricity)
            && fires_beams
            && !faces_mirror(target, own, aim),
        is_in_range(2) && is_worth_spending(Resource::Ammo) && fires_shells,
    ];
    let triggers = triggers.map(|is_wanted| is_wanted && is_aligned);
    Command::Helm(Helm { aim: Aim::Point(aim), triggers, ..helm })
}

/// The direction across the line of fire of a Fly whose guns glow or fire, if that way is clear.
fn across_burst(view: View, own: &Vessel) -> Option<Vec2> {
    let is_threat = |other: &&Vessel| {
        let pilot = other.pilot();
        let is_due = pilot.is_bursting() || pilot.burst_charge().is_some();
        is_due && pilot.target() == Some(own.id()) && other.ship().has_weapons()
    };
    let motion = own.motion();
    let fly = view.in_sight().find(is_threat)?;
    let side = (fly.motion().position - motion.position).normalize_or_zero().perp();
    let across = side * side.dot(motion.velocity).signum();
    let ahead = motion.position + across * SIDESTEP_PS * view.arena().ps();
    let clearance_m = 2.0 * own.ship().mass().radius_m;
    let bodies = view.arena().environment().space.bodies.iter();
    let solids = view.in_sight().filter(|other| other.id() != own.id() && other.has_core());
    let mut obstacles = (bodies.map(|body| (body.position, body.danger_radius_m())))
        .chain(solids.map(|other| (other.motion().position, other.ship().mass().radius_m)));
    obstacles.all(|(at, radius_m)| at.distance(ahead) > radius_m + clearance_m).then_some(across)
}

/// The helm that turns a ship away from a star and burns, if it is in the star's fire, or has lost the
/// thrusters to stop short of that any other way.
pub(crate) fn flee_star(view: View, own: &Vessel) -> Option<Command> {
    let motion = own.motion();
    let look_ahead_s = if own.ship().handling().must_turn() { STAR_LOOK_AHEAD_S } else { 0.0 };
    let mut stars = view.arena().environment().space.bodies.iter().filter(|body| body.burns);
    let star = stars.find(|star| {
        let (offset, velocity) = (star.position - motion.position, motion.velocity - star.velocity);
        let nearest_s = offset.dot(velocity) / velocity.length_squared().max(0.01);
        offset.distance(velocity * nearest_s.clamp(0.0, look_ahead_s)) < star.danger_radius_m()
    })?;
    let outward = (motion.position - star.position).normalize_or(Vec2::Y);
    let (movement, aim) = (Movement::Arena(outward), Aim::Direction(outward));
    Some(Command::Helm(Helm { movement, aim, aim_assist: false, ..Helm::default() }))
}

/// The helm of a ship that has lost the thrusters of one side: it circles the only way that it can.
fn limp_round(target: &Vessel, view: View, own: &Vessel) -> Helm {
    let handling = own.ship().handling();
    let side =
        if handling.toward(Vec2::X).x >= handling.toward(Vec2::NEG_X).x { 1.0 } else { -1.0 };
    let range_ps = target.motion().position.distance(own.motion().position) / view.arena().ps();
    let forward = ((range_ps - LIMPING_RANGE_PS) / 2.0).clamp(-1.0, 1.0);
    Helm { movement: Movement::Ship(Vec2::new(side, forward).normalize()), ..Helm::default() }
}

/// Whether `target` is a Warden that takes little or no damage just now, as its brackets show.
fn is_closed(target: &Vessel) -> bool {
    target.pilot().as_warden().is_some_and(|warden| match warden.exposure() {
        Exposure::Immune => true,
        Exposure::Usual => target.ship().is_sealed() && warden.stage() != Stage::Asleep,
        Exposure::Open => false,
    })
}

/// A helm that works the ship loose, if it may be caught on something: it pushes and turns a new way
/// each time, and fires all the while.
pub(crate) fn wriggle(view: View, own: &Vessel) -> Option<Command> {
    let is_in_the_way = |other: &Vessel| {
        let reach_m = own.ship().mass().radius_m + other.ship().mass().radius_m + view.arena().ps();
        other.is_moored() && other.motion().position.distance(own.motion().position) < reach_m
    };
    let period = view.ticks() / u64::from(ticks(WRIGGLE_S));
    let direction = Vec2::from_angle((period % 1000) as f32);
    let helm = Helm {
        movement: Movement::Arena(direction),
        aim: Aim::Direction(direction.perp()),
        triggers: [true; 2],
        ..Helm::default()
    };
    (period.is_multiple_of(3) && view.arena().vessels().iter().any(is_in_the_way))
        .then_some(Command::Helm(helm))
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

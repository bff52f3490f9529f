//! What the camera should hold in view, and the view that holds it.

use glam::Vec2;
use hullsong_arena::Vessel;
use hullsong_game::{RunView, View};
use hullsong_pilot::ShipId;

use crate::{
    Pose,
    geometry::Circle,
    star_system,
    targeting::{HULK_RANGE_PS, distance_m},
};

/// The limits of the view's height, in player ships.
const MIN_HEIGHT_PS: f32 = 7.5;
const MAX_HEIGHT_PS: f32 = 23.0;
/// The least height while the player is exploring, so that more of the system shows.
const MIN_EXPLORING_HEIGHT_PS: f32 = 11.0;
/// How far the view leads toward the player's aim.
const LEAD_PS: f32 = 0.5;
/// The share of the view that framed things may fill. The rest is left to the HUD.
const USABLE_SHARE: Vec2 = Vec2::new(0.8, 0.65);
/// The farthest that the player gets from the middle, as a share of the view.
const MAX_OFF_CENTRE: f32 = 0.26;
/// Any piloted ship within this range is framed.
const FIGHT_RANGE_PS: f32 = 7.0;
/// The player's target, and an encounter's props, are framed within this range.
const TARGET_RANGE_PS: f32 = 13.5;
/// The margin round a framed hulk, which keeps it from lying under a hint.
const HULK_MARGIN_PS: f32 = 2.5;

pub(crate) struct Framing {
    /// The point that the camera follows.
    pub(crate) subject: Vec2,
    /// Without a player to keep near the middle, the view may grow to hold any fleet.
    pub(crate) has_player: bool,
    /// The unit vector of the player's aim, or zero.
    aim: Vec2,
    /// Everything to hold in view besides the subject.
    others: Vec<Circle>,
    /// The length of one player ship, in metres.
    ps: f32,
    min_height_ps: f32,
}

impl Framing {
    pub(crate) fn new(view: View, target: Option<ShipId>, lag_s: f32) -> Self {
        match view.player() {
            Some(player) => Self::around_player(view, player, target, lag_s),
            None => Self::for_spectator(view, lag_s),
        }
    }

    /// Frames the player's wreck, or else the bulk of all the ships.
    fn for_spectator(view: View, lag_s: f32) -> Self {
        let (subject, others) = match view.player_stats() {
            Some(stats) => (stats.final_motion().position, Vec::new()),
            None => {
                let ships = view.in_sight().filter(|vessel| vessel.has_core());
                let mut ships: Vec<_> = ships.map(|ship| bounding_circle(ship, lag_s)).collect();
                let mean =
                    ships.iter().map(|ship| ship.centre).sum::<Vec2>() / ships.len().max(1) as f32;
                // The farthest fifth are left out, so that a straggler does not shrink a whole
                // fleet.
                ships.sort_by_key(|ship| ship.centre.distance(mean).to_bits());
                ships.truncate(ships.len() - ships.len() / 5);
                (mean, ships)
            }
        };
        let ps = view.arena().ps();
        Self {
            subject,
            has_player: false,
            aim: Vec2::ZERO,
            others,
            ps,
            min_height_ps: MIN_HEIGHT_PS,
        }
    }

    /// Frames the player with the fight, or in peace with whatever is worth seeing nearby.
    fn around_player(view: View, player: &Vessel, target: Option<ShipId>, lag_s: f32) -> Self {
        let ps = view.arena().ps();
        let pose = Pose::of(player, lag_s);
        let subject = pose.position();
        let is_in_fight = |ship: &&Vessel| {
            let range_ps = if Some(ship.id()) == target { TARGET_RANGE_PS } else { FIGHT_RANGE_PS };
            ship.has_core() && ship.is_piloted() && distance_m(player, ship) < range_ps * ps
        };
        let fight = view.in_sight().filter(is_in_fight);
        let mut others: Vec<_> = fight.map(|ship| bounding_circle(ship, lag_s)).collect();
        // The player's own ship is always one of those in the fight.
        let is_alone = others.len() <= 1;
        let is_untargeted =
            view.arena().vessels().iter().all(|ship| ship.pilot().target() != Some(player.id()));

        if is_untargeted && let Some(system) = view.live_system() {
            others.extend(star_system::framed_bodies(system, subject, ps));
        }
        let mut min_height_ps = MIN_HEIGHT_PS;
        if let Some(run) = view.run() {
            if is_untargeted {
                others.extend(nearby_encounter_props(run, subject, ps));
            }
            if is_alone {
                others.extend(nearby_hulks(run, player, ps, lag_s));
            }
            if let Some(radius_ps) = look_ahead_ps(run, view) {
                others.push(Circle { centre: subject, radius_m: radius_ps * ps });
            }
            if !run.player().is_alerted() {
                min_height_ps = MIN_EXPLORING_HEIGHT_PS;
            }
        }
        Self { subject, has_player: true, aim: pose.nose(), others, ps, min_height_ps }
    }

    /// The best view's offset from the subject, and its height in metres.
    pub(crate) fn offset_and_height(&self, aspect: f32) -> (Vec2, f32) {
        let mut high = Vec2::splat(0.8 * self.ps);
        let mut low = -high;
        for other in &self.others {
            low = low.min(other.centre - self.subject - other.radius_m);
            high = high.max(other.centre - self.subject + other.radius_m);
        }
        let middle = low.midpoint(high);
        let view_shape = Vec2::new(aspect, 1.0);
        let needed_m = ((high - low) / view_shape / USABLE_SHARE).max_element();
        let height_m = needed_m.max(self.min_height_ps * self.ps);
        if !self.has_player {
            return (middle, height_m);
        }
        let height_m = height_m.min(MAX_HEIGHT_PS * self.ps);
        // The lead toward the aim gets whatever slack is left once everything is in view.
        let slack = ((view_shape * height_m * USABLE_SHARE - (high - low)) / 2.0).max(Vec2::ZERO);
        let lead = self.aim * LEAD_PS * self.ps;
        let offset = (middle * 0.6 + lead).clamp(middle - slack, middle + slack);
        let limit = view_shape * height_m * MAX_OFF_CENTRE;
        (offset.clamp(-limit, limit), height_m)
    }
}

fn bounding_circle(vessel: &Vessel, lag_s: f32) -> Circle {
    Circle { centre: Pose::of(vessel, lag_s).position(), radius_m: vessel.ship().mass().radius_m }
}

fn nearby_encounter_props(run: RunView, subject: Vec2, ps: f32) -> impl Iterator<Item = Circle> {
    run.encounters()
        .active()
        .flat_map(|encounter| &encounter.state.actors)
        .map(|actor| Circle { centre: actor.position, radius_m: actor.radius_m })
        .filter(move |prop| prop.centre.distance(subject) - prop.radius_m < TARGET_RANGE_PS * ps)
}

fn nearby_hulks(
    run: RunView,
    player: &Vessel,
    ps: f32,
    lag_s: f32,
) -> impl Iterator<Item = Circle> {
    run.system()
        .hulks_near()
        .filter(move |hulk| distance_m(player, hulk) < HULK_RANGE_PS * ps)
        .map(move |hulk| bounding_circle(hulk, lag_s))
        .map(move |hulk| Circle { radius_m: hulk.radius_m + HULK_MARGIN_PS * ps, ..hulk })
}

/// How far round the player the view must reach when the ship covers ground quickly: in a transit
/// that the player steers, or in faster time.
fn look_ahead_ps(run: RunView, view: View) -> Option<f32> {
    match run.travel().transit() {
        Some(transit) => transit.progress().is_none().then_some(FIGHT_RANGE_PS),
        None => (view.time_scale() > 1).then_some(TARGET_RANGE_PS),
    }
}

//! What the camera should hold in view, and the view that holds it.

use glam::Vec2;
use hullsong_arena::Vessel;
use hullsong_game::{RunView, View};
use hullsong_pilot::ShipId;

use crate::{
    ActiveWarden, HudCover, Pose,
    geometry::Circle,
    star_system,
    targeting::{HULK_RANGE_PS, distance_m},
};

/// The limits of the view's height in a fight, in PS.
const FIGHT_HEIGHTS_PS: [f32; 2] = [6.0, 13.0];
/// The limits against a Warden. They are close, so that the zoom does not swing with each attack.
const WARDEN_HEIGHTS_PS: [f32; 2] = [13.0, 22.0];
/// The limits outside a run's fights, and for a spectator, who has no upper one.
const WIDE_HEIGHTS_PS: [f32; 2] = [7.5, 23.0];
/// The limits while the player is exploring, so that more of the system shows.
const EXPLORING_HEIGHTS_PS: [f32; 2] = [10.0, 23.0];
/// The share of the view that framed things may fill, in a fight and in peace.
const FIGHT_USABLE_SHARE: Vec2 = Vec2::new(0.88, 0.84);
const PEACE_USABLE_SHARE: Vec2 = Vec2::new(0.8, 0.65);
/// The share of the view that a match's ships may fill, which leaves room for each player's panel.
const MATCH_USABLE_SHARE: Vec2 = Vec2::new(0.86, 0.7);
/// The view of a match holds where each ship will be after this long, since the camera lags.
const MATCH_LOOK_AHEAD_S: f32 = 0.6;
/// The same for the player's target. It is shorter, which keeps ships large.
const TARGET_LOOK_AHEAD_S: f32 = 0.25;
/// The gap that is kept between a ship and the HUD, as a share of the view's height.
const HUD_GAP: f32 = 0.045;
/// In choosing a view, a metre of a ship under a panel weighs as much as moving this many.
const OVERLAP_WEIGHT: f32 = 8.0;
/// While everything is in view, the camera heads for a point only this share of the way to the middle
/// of it all. So it creeps, and does not slide a target from under the pointer.
const CENTRING_SHARE: f32 = 0.15;
/// A fresh kill is framed within this range.
const KILL_RANGE_PS: f32 = 9.5;
/// A wreck of a larger radius than this gets as wide a view as a Warden.
const LARGE_WRECK_PS: f32 = 1.6;
/// The view reaches this far round the player in a transit that is steered.
const TRANSIT_RANGE_PS: f32 = 7.0;
/// The player's target, and an encounter's props, are framed within this range.
const TARGET_RANGE_PS: f32 = 13.5;
/// A Warden that is awake is framed within this range.
const WARDEN_RANGE_PS: f32 = 26.0;
/// The margin round a framed hulk, which keeps it from lying under a hint.
const HULK_MARGIN_PS: f32 = 2.5;

/// What is left of a ship that has just died.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wreck {
    pub(crate) circle: Circle,
    pub(crate) is_warden: bool,
}

pub(crate) struct Framing {
    /// The point that the camera follows.
    pub(crate) subject: Vec2,
    /// Without a player to keep near the middle, the view may grow to hold any fleet.
    pub(crate) has_player: bool,
    /// Everything to hold in view. With a player, the player's ship comes first.
    others: Vec<Circle>,
    /// In a fight, only ships are framed, and they are kept clear of the panels.
    is_fighting: bool,
    /// The length of one player ship, in metres.
    ps: f32,
    heights_ps: [f32; 2],
    usable_share: Vec2,
}

impl Framing {
    /// Frames the player with the `target` and any fresh `kill`.
    pub(crate) fn new(view: View, target: Option<ShipId>, kill: Option<Wreck>, lag_s: f32) -> Self {
        match (view.player(), view.arena_match()) {
            (Some(player), _) => Self::around_player(view, player, target, kill, lag_s),
            (None, Some(_)) => Self::for_match(view, lag_s),
            (None, None) => Self::for_spectator(view, lag_s),
        }
    }

    /// Frames every ship of a match, with room for where each is heading.
    fn for_match(view: View, lag_s: f32) -> Self {
        let ships = view.in_sight().filter(|vessel| vessel.has_core());
        let circles = ships.flat_map(|ship| {
            let now = bounding_circle(ship, lag_s);
            [
                now,
                Circle { centre: now.centre + ship.motion().velocity * MATCH_LOOK_AHEAD_S, ..now },
            ]
        });
        let others = Vec::from_iter(circles);
        let sum: Vec2 = others.iter().map(|ship| ship.centre).sum();
        Self {
            subject: sum / others.len().max(1) as f32,
            has_player: false,
            is_fighting: false,
            others,
            ps: view.arena().ps(),
            heights_ps: WIDE_HEIGHTS_PS,
            usable_share: MATCH_USABLE_SHARE,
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
            is_fighting: false,
            others,
            ps,
            heights_ps: WIDE_HEIGHTS_PS,
            usable_share: PEACE_USABLE_SHARE,
        }
    }

    /// Frames the player with the fight, or in peace with whatever is worth seeing nearby.
    fn around_player(
        view: View,
        player: &Vessel,
        target: Option<ShipId>,
        kill: Option<Wreck>,
        lag_s: f32,
    ) -> Self {
        let ps = view.arena().ps();
        let own = bounding_circle(player, lag_s);
        let subject = own.centre;
        let is_near = |circle: &Circle| {
            circle.centre.distance(subject) - circle.radius_m < TARGET_RANGE_PS * ps
        };
        // A dying Warden has the view to itself.
        let dying_warden = kill.filter(|wreck| wreck.is_warden).map(|wreck| wreck.circle);
        let target = target.filter(|_| dying_warden.is_none());
        let target = target.and_then(|id| view.arena().vessel(id)).filter(|ship| ship.is_piloted());
        let kill = (kill.map(|wreck| wreck.circle))
            .filter(|wreck| wreck.centre.distance(subject) - wreck.radius_m < KILL_RANGE_PS * ps);
        let warden = dying_warden
            .or_else(|| {
                ActiveWarden::find(view).map(|warden| bounding_circle(warden.vessel, lag_s))
            })
            .filter(|ship| ship.centre.distance(subject) < WARDEN_RANGE_PS * ps);
        let target_now_and_soon = target.into_iter().flat_map(|ship| {
            let now = bounding_circle(ship, lag_s);
            let drift = (ship.motion().velocity - player.motion().velocity) * TARGET_LOOK_AHEAD_S;
            [now, Circle { centre: now.centre + drift, ..now }]
        });
        let foes = kill.into_iter().chain(target_now_and_soon);
        let foes = Vec::from_iter(foes.filter(is_near).chain(warden));
        let is_targeted =
            view.arena().vessels().iter().any(|ship| ship.pilot().target() == Some(player.id()));
        let is_fighting = !foes.is_empty() || is_targeted;

        let mut others = Vec::from_iter([own].into_iter().chain(foes));
        if !is_fighting && let Some(system) = view.live_system() {
            others.extend(star_system::framed_bodies(system, subject, ps));
        }
        let look_ahead_ps = view.run().and_then(|run| look_ahead_ps(run, view));
        others.extend(look_ahead_ps.map(|radius_ps| Circle { radius_m: radius_ps * ps, ..own }));
        if let Some(run) = view.run().filter(|_| !is_fighting) {
            others.extend(nearby_encounter_props(run, subject, ps));
            others.extend(nearby_hulks(run, player, ps, lag_s));
        }
        let is_wide = look_ahead_ps.is_some()
            || kill.is_some_and(|wreck| wreck.radius_m > LARGE_WRECK_PS * ps);
        let (heights_ps, usable_share) = match is_fighting {
            true if warden.is_some() => (WARDEN_HEIGHTS_PS, FIGHT_USABLE_SHARE),
            true if is_wide => (WIDE_HEIGHTS_PS, FIGHT_USABLE_SHARE),
            true => (FIGHT_HEIGHTS_PS, FIGHT_USABLE_SHARE),
            false if view.run().is_some() => (EXPLORING_HEIGHTS_PS, PEACE_USABLE_SHARE),
            false => (WIDE_HEIGHTS_PS, PEACE_USABLE_SHARE),
        };
        Self { subject, has_player: true, is_fighting, others, ps, heights_ps, usable_share }
    }

    /// The best view's offset from the subject, and its height in metres. The view is `zoom` times as
    /// high as it would be by itself, and moves as little as it can from the `current` offset.
    pub(crate) fn offset_and_height(
        &self,
        aspect: f32,
        zoom: f32,
        current: Option<Vec2>,
        hud: &HudCover,
    ) -> (Vec2, f32) {
        let mut high = Vec2::splat(0.8 * self.ps);
        let mut low = -high;
        for other in &self.others {
            low = low.min(other.centre - self.subject - other.radius_m);
            high = high.max(other.centre - self.subject + other.radius_m);
        }
        let view_shape = Vec2::new(aspect, 1.0);
        let room_low = -self.usable_share / 2.0;
        let room_high = (-room_low).with_y((0.5 - hud.top - HUD_GAP).clamp(0.1, -room_low.y));
        let needed_m = ((high - low) / view_shape / (room_high - room_low)).max_element();
        let [min_m, max_m] = self.heights_ps.map(|height_ps| height_ps * self.ps);
        let Some(own) = self.others.first().filter(|_| self.has_player) else {
            return (low.midpoint(high), needed_m.max(min_m));
        };
        let height_m = needed_m.clamp(min_m, max_m) * zoom;
        let size_m = view_shape * height_m;
        // The offsets at which everything between two corners is in the room, or else the nearest to that.
        let offsets_holding = |low: Vec2, high: Vec2| {
            let (least, most) = (high - room_high * size_m, low - room_low * size_m);
            (least.min(least.midpoint(most)), most.max(least.midpoint(most)))
        };
        let (least, most) = offsets_holding(low, high);
        let (own_least, own_most) =
            offsets_holding(Vec2::splat(-own.radius_m), Vec2::splat(own.radius_m));
        let limited = |offset: Vec2| offset.max(least).min(most).max(own_least).min(own_most);
        let middle = least.midpoint(most);
        let offset = limited(current.unwrap_or(middle).lerp(middle, CENTRING_SHARE));
        (
            if self.is_fighting {
                self.clear_of_panels(offset, size_m, hud, limited)
            } else {
                offset
            },
            height_m,
        )
    }

    /// The offset near this one that leaves least of the framed things under the HUD's panels, among
    /// those that `limited` allows.
    fn clear_of_panels(
        &self,
        offset: Vec2,
        size_m: Vec2,
        hud: &HudCover,
        limited: impl Fn(Vec2) -> Vec2,
    ) -> Vec2 {
        let ways_out = |offset: Vec2| {
            self.others.iter().flat_map(move |thing| {
                let radius_m = thing.radius_m + HUD_GAP * size_m.y;
                hud.ways_out(thing.centre - self.subject - offset, radius_m, size_m)
            })
        };
        let moves = |from: Vec2| {
            let moves = ways_out(from).flat_map(|way| [way.with_x(0.0), way.with_y(0.0)]);
            moves.chain([Vec2::ZERO]).map(move |way| from - way).map(&limited)
        };
        let cost = |moved: &Vec2| {
            let overlap_m: f32 = ways_out(*moved).map(|way| way.abs().min_element()).sum();
            (moved.distance(offset) + OVERLAP_WEIGHT * overlap_m).to_bits()
        };
        moves(offset).flat_map(moves).min_by_key(cost).unwrap_or(offset)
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
        Some(transit) => transit.progress().is_none().then_some(TRANSIT_RANGE_PS),
        None => (view.time_scale() > 1).then_some(TARGET_RANGE_PS),
    }
}

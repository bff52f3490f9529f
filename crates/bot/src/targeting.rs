//! Which ship the bot attacks.

use hullsong_arena::Vessel;
use hullsong_economy::Resource;
use hullsong_game::{Mission, RunView, View};
use hullsong_pilot::{PilotKind, SIGHT_RANGE_PS};

use crate::{Bot, decisions::MAX_STAY_S, navigation, shopping};

/// The bot does not go after a crippled ship that drifts away faster than this, and soon gives up
/// one that it is beside.
const MAX_CHASE_SPEED_PS_S: f32 = 1.2;

/// Mining a hulk within this range of a Warden would wake it.
const GUARDED_RANGE_PS: f32 = 21.0;

pub(crate) fn is_warden(vessel: &Vessel) -> bool {
    vessel.pilot().kind() == Some(PilotKind::Warden)
}

/// Short of ammo or outmatched, the bot leaves a Warden asleep, and mines hulks or goes elsewhere.
fn is_ready_for_warden(bot: Bot, run: RunView, own: &Vessel) -> bool {
    !shopping::is_short_of_ammo(own)
        && (!bot.takes_detours || navigation::retreat(run, own).is_none())
}

/// The enemy that is easiest to engage, or failing that a hulk to mine.
pub(crate) fn choose_target<'a>(
    bot: Bot,
    view: View<'a>,
    run: RunView<'a>,
    own: &Vessel,
) -> Option<&'a Vessel> {
    let ps = view.arena().ps();
    let offset = |other: &Vessel| other.motion().position - own.motion().position;
    let has_time = run.system().since_arrival_s() < MAX_STAY_S;
    let is_worth_attacking = |enemy: &&Vessel| {
        let is_near = offset(enemy).length() < SIGHT_RANGE_PS * ps;
        let speed_away_m_s = enemy.motion().velocity.dot(offset(enemy).normalize_or_zero());
        let is_crippled = enemy.ship().handling().must_turn() || !enemy.ship().has_weapons();
        let is_drifting_off = speed_away_m_s > MAX_CHASE_SPEED_PS_S * ps && is_crippled;
        match (is_warden(enemy), is_drifting_off) {
            (true, _) => {
                run.player().is_alerted() || !has_time || is_ready_for_warden(bot, run, own)
            }
            (false, true) => is_near && has_time,
            (false, false) => is_near || has_time,
        }
    };
    // A ship that is dead ahead or damaged counts as nearer, so the bot keeps to one target without
    // remembering it. A Warden counts as farther, so its escorts go first.
    let cost = |other: &&Vessel| {
        let off_axis = 1.0 - own.motion().nose().dot(offset(other).normalize_or_zero());
        let ship = other.ship();
        let share_intact = ship.live_parts().count() as f32 / ship.layout().parts().len() as f32;
        let warden_factor = if is_warden(other) { 1.6 } else { 1.0 };
        let distance_m = offset(other).length() + 3.0 * ps;
        (distance_m * (1.0 + off_axis) * (0.5 + share_intact) * warden_factor).to_bits()
    };
    let is_guarded = |hulk: &Vessel| {
        run.system()
            .warden_positions()
            .any(|warden| warden.distance(hulk.motion().position) < GUARDED_RANGE_PS * ps)
    };
    // Hulks also drop fuel and ammo.
    let needs_supplies =
        shopping::is_short_of_ammo(own) || own.ship().stores().level(Resource::Fuel) < 0.5;
    let wants_hulks = has_time
        && (!shopping::is_rich(run, own)
            || needs_supplies
            || run.missions().active() == Some(Mission::Derelicts));
    let is_in_the_way = |hulk: &Vessel| offset(hulk).length() < own.ship().mass().radius_m;
    run.system()
        .enemies_near()
        .filter(|enemy| own.sees(enemy, ps))
        .filter(is_worth_attacking)
        .min_by_key(cost)
        .or_else(|| {
            run.system()
                .hulks_near()
                .filter(|hulk| wants_hulks && !is_guarded(hulk) || is_in_the_way(hulk))
                .min_by_key(cost)
        })
}

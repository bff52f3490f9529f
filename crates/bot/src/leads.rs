//! When the bot follows a lead, and how it steers on one.

use hullsong_arena::Vessel;
use hullsong_game::{Command, Lead, Order, RunView};
use hullsong_pilot::{Aim, Helm, Movement};

use crate::{Bot, navigation, shopping};

/// In AboveSpace the bot climbs until it would reach the star in this time.
const ABOVE_SPACE_ARRIVAL_S: f64 = 3.0;

/// The order that sets out on a lead that the ship can win, or that comes back from one.
pub(crate) fn order(bot: Bot, run: RunView, own: &Vessel) -> Option<Order> {
    if run.leads().reached_here().is_some() {
        return Some(Order::ReturnFromLead);
    }
    let lead = run.leads().offered().filter(|_| bot.takes_detours)?;
    let is_ready = navigation::can_win(lead.to, own.ship().layout().value(), run)
        && !shopping::is_out_of_ammo(own)
        && !shopping::is_out_of_energy(own);
    is_ready.then_some(Order::FollowLead)
}

/// The helm that makes for the star of a `lead`.
pub(crate) fn steer(lead: Lead, run: RunView) -> Command {
    let offset_ly = lead.to.middle() - run.navigator().position_ly();
    let direction = offset_ly.normalize_or_zero().as_vec2();
    let height = run.travel().transit().and_then(|transit| transit.height());
    let climbs = height
        .is_some_and(|(height, _)| libm::exp2(height) * ABOVE_SPACE_ARRIVAL_S < offset_ly.length());
    Command::Helm(Helm {
        movement: Movement::Arena(direction),
        aim: Aim::Point(direction * 100.0),
        triggers: [climbs, false],
        ..Helm::default()
    })
}

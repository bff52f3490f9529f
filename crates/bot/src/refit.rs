//! When the bot rebuilds or repairs its ship.

use std::sync::Arc;

use hullsong_arena::Vessel;
use hullsong_economy::Pixels;
use hullsong_game::{Order, RunView};
use hullsong_ship::{Design, Layout};

use crate::{
    Bot,
    decisions::PLANNING_INTERVAL_S,
    navigation,
    ship_designer::{ShipDesigner, fires_shells, value_of_guns},
    shopping,
    targeting::is_warden,
    wishlist::Wishlist,
};

/// A ship that cannot accelerate this hard in any direction counts as crippled.
const MIN_ACCELERATION_M_S2: f32 = 4.0;
/// The bot never rebuilds its ship as one that is worth less than this share of it.
const MIN_VALUE_KEPT: f32 = 0.6;
/// The bot leaves damage alone if the ship is worth this many times the fee for mending it.
const TRIFLING_FEE_RATIO: u64 = 500;

/// The bot keeps this much for ammo when it has none.
const AMMO_SAVINGS: Pixels = Pixels::new(200);

/// Whether the ship has lost too many thrusters or guns to fight.
pub(crate) fn is_crippled(own: &Vessel) -> bool {
    let handling = own.ship().handling();
    let mut guns = own.ship().live_parts().filter_map(|(_, part)| part.machines().gun);
    let is_armed = guns.any(|gun| !gun.last_resort) || regrows_drones(own);
    handling.must_turn() || handling.best_m_s2() < MIN_ACCELERATION_M_S2 || !is_armed
}

fn regrows_drones(own: &Vessel) -> bool {
    let mut bays = own.ship().live_parts().filter_map(|(_, part)| part.machines().repair);
    bays.any(|bay| bay.regrows) && !own.ship().layout().docked_parts().is_empty()
}

/// The order to rebuild the ship, if that is due.
///
/// The bot normally rebuilds as it leaves a system, and keeps some savings. It spends everything
/// on a free refit, when it arrives outmatched, or is crippled and cannot pay for a full repair. It builds a smaller
/// ship when it must sell parts to buy fuel, and trades its beams for shells to fight mirrors.
pub(crate) fn refit_order(
    bot: Bot,
    run: RunView,
    own: &Vessel,
    is_ready_to_leave: bool,
) -> Option<Order> {
    let pricing = run.player().refit_pricing()?;
    let needs_shells = run.system().enemies_near().any(has_great_mirrors);
    let role = bot.role(run);
    let designer = ShipDesigner { ship: own.ship(), pricing: &pricing, role, needs_shells, run };
    let no_savings = Pixels::default();
    let can_pay_for_repair = || run.check(&Order::Repair).ok() == Some(run.player().repair_fee());
    let has_just_arrived = run.system().since_arrival_s() < 2.0 * PLANNING_INTERVAL_S;
    let min_value = own.ship().layout().value().count() as f32 * MIN_VALUE_KEPT;
    let keeps_value = |layout: &Layout| layout.value().count() as f32 >= min_value;
    let layout = if pricing.is_free() {
        designer.largest_affordable(no_savings)
    } else if is_crippled(own) && !can_pay_for_repair() {
        designer.largest_affordable(no_savings).filter(keeps_value)
    } else if let Some(fuel_price) = shopping::unaffordable_fuel_price(run, own) {
        designer.largest_affordable(fuel_price).filter(keeps_value)
    } else if needs_shells && !is_armed_with_shells(own.ship().layout()) {
        designer.largest_affordable(no_savings).filter(is_armed_with_shells)
    } else if has_just_arrived
        && !navigation::can_win(run.system().square(), own.ship().layout().value(), run)
    {
        designer.improvement(if shopping::is_out_of_ammo(own) { AMMO_SAVINGS } else { no_savings })
    } else if is_ready_to_leave {
        designer.improvement(shopping::savings(Wishlist::new(bot, run, own), run))
    } else {
        None
    };
    Some(Order::Refit(Arc::new(Design::clone(layout?.design()))))
}

/// Whether a ship is a Warden whose signature parts throw beams back, as its advice says.
fn has_great_mirrors(ship: &Vessel) -> bool {
    let layout = ship.ship().layout();
    layout.signature_parts().iter().any(|&part| layout.parts()[part].machines().mirror.is_some())
}

/// Whether most of the value of a layout's guns is in those that fire shells.
fn is_armed_with_shells(layout: &Layout) -> bool {
    let parts = layout.parts().iter().map(|part| part.prototype());
    let shells: Pixels = parts.filter(|part| fires_shells(part)).map(|gun| gun.price).sum();
    shells * 2 > value_of_guns(layout)
}

/// The order to repair the ship, if that is allowed and wise.
pub(crate) fn repair_order(run: RunView, own: &Vessel) -> Option<Order> {
    // A Warden is repaired whenever the player is, so a repair would undo the damage dealt to it.
    let is_warden_damaged = run
        .system()
        .enemies_near()
        .any(|enemy| is_warden(enemy) && !enemy.ship().damaged_parts().is_empty());
    let lacks_only_drones = regrows_drones(own) && {
        let docked = own.ship().layout().docked_parts();
        own.ship().damaged_parts().iter().all(|part| docked.contains(part))
    };
    // Radiation does a little damage all the time, and mending it would leave no turn for other orders.
    let is_trifling = run.player().repair_fee() * TRIFLING_FEE_RATIO < own.ship().layout().value();
    let is_wise = !lacks_only_drones && (!(is_warden_damaged || is_trifling) || is_crippled(own));
    Some(Order::Repair).filter(|order| is_wise && run.check(order).is_ok())
}

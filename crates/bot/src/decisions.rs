//! The bot's priorities: leave a threatening encounter, get back to the portals, fight, salvage, shop, jump.

use hullsong_arena::Vessel;
use hullsong_economy::Resource;
use hullsong_game::{Command, Departure, Destination, Order, RunView, View, Way};
use hullsong_pilot::Helm;
use hullsong_ship::{Machines, ticks};

use crate::{
    Bot, encounters, flying, leads, missions, navigation, perks, refit, research, salvage,
    shopping, singing, targeting, wishlist::Wishlist,
};

/// The bot weighs orders only this often, since designing a ship is slow.
pub(crate) const PLANNING_INTERVAL_S: f32 = 1.0;
/// After this long in a system, the bot ignores whatever is not in its way.
pub(crate) const MAX_STAY_S: f32 = 240.0;
/// After this long in a system, the bot gives up a crippled ship that it cannot repair.
const STRANDED_S: f32 = 300.0;
/// After this long in a system, the bot gives up any ship, such as one that is wedged between hulks.
const HOPELESS_S: f32 = 900.0;
/// The bot waits this long after its death before it spends a life.
const RESPAWN_DELAY_S: f32 = 2.0;
/// A Warden that is farther than this from every portal has strayed, and must be chased.
const WARDEN_STRAY_PS: f32 = 40.0;
/// A ship that is slower than this counts as lying still.
const STILL_PS_S: f32 = 0.3;

/// The order that brings a dead player back, once it is time.
pub(crate) fn respawn(run: RunView) -> Option<Order> {
    latest_return(run).filter(|_| run.player().lost_s() > Some(RESPAWN_DELAY_S))
}

/// The order that returns to the latest checkpoint that the player can pay for.
fn latest_return(run: RunView) -> Option<Order> {
    let mut latest_first =
        (0..run.lives().checkpoints().len()).rev().map(Order::ReturnToCheckpoint);
    latest_first.find(|order| run.check(order).is_ok())
}

/// All that the bot knows while its ship is alive.
#[derive(Clone, Copy)]
pub(crate) struct Situation<'a> {
    pub(crate) bot: Bot,
    pub(crate) view: View<'a>,
    pub(crate) run: RunView<'a>,
    pub(crate) own: &'a Vessel,
}

impl Situation<'_> {
    pub(crate) fn commands(self) -> Vec<Command> {
        let Self { bot, view, run, own } = self;
        if let Some(lead) = run.leads().under_way() {
            return vec![leads::steer(lead, run)];
        }
        if self.is_planning_tick()
            && let Some(order) = encounters::cautious_choice(run)
        {
            return vec![Command::Order(order)];
        }
        if self.is_planning_tick()
            && self.is_stranded()
            && let Some(order) = latest_return(run)
        {
            return vec![Command::Order(order)];
        }
        if let Some(helm) = flying::flee_star(view, own) {
            return vec![helm];
        }
        if run.system().is_far_from_portals()
            && let Some(commands) = self.commands_when_far_out()
        {
            return commands;
        }
        let target = targeting::choose_target(bot, view, run, own);
        let is_fighting =
            target.is_some_and(|target| target.is_piloted()) && run.player().is_alerted();
        let loose_part = salvage::nearest_loose_part(view, run, own)
            .filter(|_| !is_fighting && !shopping::is_rich(run, own));
        let marker = missions::marker(run, own, target.is_some_and(Vessel::is_piloted));
        let (helm, travel_order) = match (marker.or(loose_part), target) {
            (Some(at), _) => (flying::fly_to(at, view, own), None),
            (None, Some(target)) => (flying::attack(target, view, own), None),
            (None, None) => self.move_on(),
        };
        let is_overdue = run.system().since_arrival_s() > MAX_STAY_S
            && !target.is_some_and(targeting::is_warden);
        let helm = is_overdue.then(|| flying::wriggle(view, own)).flatten().unwrap_or(helm);
        let travel_order = travel_order.filter(|order| self.is_planning_tick() && self.may(order));
        let is_idle = target.is_none() && marker.is_none();
        let pace = self.pace_order(is_idle && loose_part.is_none());
        let order = self.upkeep_order(is_idle).or(pace).or(travel_order);
        let note = target.and_then(|target| singing::next_note(target, view, own));
        [helm].into_iter().chain(note).chain(order.map(Command::Order)).collect()
    }

    fn is_planning_tick(self) -> bool {
        self.view.ticks().is_multiple_of(ticks(PLANNING_INTERVAL_S).into())
    }

    /// Whether the ship has been unable to fight, repair or leave for so long that a life is better spent.
    fn is_stranded(self) -> bool {
        let is_crippled = refit::is_crippled(self.own) && !self.may(&Order::Repair);
        let is_helpless = is_crippled || self.run.player().is_helpless();
        self.run.system().since_arrival_s() > if is_helpless { STRANDED_S } else { HOPELESS_S }
    }

    fn may(self, order: &Order) -> bool {
        self.run.check(order).is_ok()
    }

    /// The commands for a ship that is far from the portals, or `None` if it should act as usual.
    fn commands_when_far_out(self) -> Option<Vec<Command>> {
        if refit::is_crippled(self.own)
            && let Some(order) = self.upkeep_order(false)
        {
            return Some(vec![Command::Order(order)]);
        }
        let is_pinned_in_fight = self.run.player().is_alerted() && !self.may(&Order::DropOut);
        if self.must_chase_warden() || is_pinned_in_fight {
            return None;
        }
        self.return_to_portals()
    }

    /// Whether the way on is shut by a Warden that has strayed far from the portals.
    fn must_chase_warden(self) -> bool {
        let Self { bot, view, run, own } = self;
        let range_m = WARDEN_STRAY_PS * view.arena().ps();
        let system = run.system();
        let has_strayed =
            |warden| system.portals().all(|(_, portal)| portal.distance(warden) > range_m);
        system.warden_positions().any(has_strayed)
            && navigation::choose_bridge(bot, run, own).is_none()
    }

    /// The commands that leave any transit, fly to the nearest star, and then take the autopilot to
    /// a portal. Returns `None` if the autopilot cannot help, so that the bot flies the ship
    /// itself.
    fn return_to_portals(self) -> Option<Vec<Command>> {
        let run = self.run;
        let first_portal = run.system().portals().next();
        let to_portal =
            first_portal.map(|(kind, _)| Order::Autopilot(Some(Destination::Portal(kind))));
        if to_portal.as_ref().is_some_and(|order| !self.may(order)) {
            return None;
        }
        let order = if !self.is_planning_tick() || run.autopilot().destination().is_some() {
            None
        } else if let Some(transit) = run.travel().transit() {
            (transit.way() != Way::Sublight).then_some(Order::DropOut)
        } else if run.system().is_between_stars() {
            let nearest = run.galaxy().nearest_system(run.navigator().position_ly());
            Some(Order::Depart(Departure::Sublight(nearest)))
        } else {
            Some(to_portal?)
        };
        // In AboveSpace, the second trigger descends.
        let is_in_above_space =
            run.travel().transit().is_some_and(|transit| transit.height().is_some());
        let helm = Helm { triggers: [false, is_in_above_space], ..Helm::default() };
        let order = order.filter(|order| self.may(order)).map(Command::Order);
        Some([Command::Helm(helm)].into_iter().chain(order).collect())
    }

    /// An order that needs no flying: to take a spoil or a perk, research, sell salvage, refit, repair or
    /// raise a perk, in that order.
    fn upkeep_order(self, is_system_cleared: bool) -> Option<Order> {
        let Self { bot, run, own, .. } = self;
        if !self.is_planning_tick() || run.check_refit().is_err() {
            return None;
        }
        if let Some(kind) = Wishlist::new(bot, run, own).favourite(run.spoils()) {
            return Some(Order::TakeSpoil(kind.clone()));
        }
        if let Some(order) = perks::choice(bot, run, own.ship().layout()) {
            return Some(order);
        }
        if let Some(order) = research::allocate(run, own.ship()) {
            return Some(order);
        }
        if let Some(order) = salvage::sale(run, own) {
            return Some(order);
        }
        if !bot.may_refit {
            return refit::repair_order(run, own);
        }
        let is_ready_to_leave =
            is_system_cleared && shopping::next_purchase(bot, run, own).is_none();
        refit::refit_order(bot, run, own, is_ready_to_leave)
            .or_else(|| refit::repair_order(run, own))
            .or_else(|| is_ready_to_leave.then(|| perks::raise(bot, run, own.ship().layout()))?)
    }

    /// Flies to an encounter's free reward, or to the shop while there is anything to buy, or else
    /// to a portal. Returns the helm, and the order to give on arrival.
    fn move_on(self) -> (Command, Option<Order>) {
        let Self { bot, view, run, own } = self;
        let system = run.system();
        let position = own.motion().position;
        let fly_to = |point| flying::fly_to(point, view, own);
        if system.since_arrival_s() < MAX_STAY_S
            && let Some(reward) = encounters::best_free_reward(run.encounters())
        {
            return (fly_to(reward.position), Some(reward.order));
        }
        if let Some((shop, range_m)) = system.dock()
            && let Some(purchase) = shopping::next_purchase(bot, run, own)
        {
            let within_range = shop + (position - shop).normalize_or_zero() * range_m * 0.8;
            let order = if system.has_docked() { purchase } else { Order::Dock };
            return (fly_to(within_range), Some(order));
        }
        let opening = run.travel().portal_opening().map(|(bridge, _)| bridge);
        if opening.is_none()
            && let Some(order) = leads::order(bot, run, own).filter(|order| self.may(order))
        {
            return (fly_to(position), Some(order).filter(|_| !self.should_wait_to_charge()));
        }
        let Some(bridge) = opening.or_else(|| navigation::choose_bridge(bot, run, own)) else {
            // Only a Warden shuts the way on.
            let warden = system.warden_positions().next().filter(|_| !self.should_wait_to_charge());
            return (fly_to(warden.unwrap_or(position)), None);
        };
        let portals = system.portals().filter(|&(kind, _)| system.can_open(kind, bridge));
        let portal = portals.map(|(_, at)| at).min_by_key(|at| at.distance(position).to_bits());
        let should_jump = opening.is_none() && !self.should_wait_to_charge();
        (fly_to(portal.unwrap_or(position)), should_jump.then_some(Order::Jump(bridge.to)))
    }

    /// The order that speeds time up while the ship `is_idle` and lies still to charge, or slows it again.
    fn pace_order(self, is_idle: bool) -> Option<Order> {
        let is_still = self.own.motion().velocity.length() < STILL_PS_S * self.view.arena().ps();
        let is_waiting = is_idle && is_still && self.should_wait_to_charge();
        let order = Order::FastForward(is_waiting);
        (is_waiting != self.run.autopilot().is_fast_forward() && self.may(&order)).then_some(order)
    }

    /// Whether generators or presses should fill their stores before the jump into the next fight.
    fn should_wait_to_charge(self) -> bool {
        let ship = self.own.ship();
        let is_low = |resource| ship.stores().level(resource) < 0.5;
        let is_filling = |machines: &Machines| {
            (machines.generator.is_some() && is_low(Resource::Electricity))
                || (machines.press.is_some() && is_low(Resource::Ammo))
        };
        self.run.system().since_arrival_s() < MAX_STAY_S
            && !self.run.player().is_alerted()
            && ship.live_parts().any(|(_, part)| is_filling(part.machines()))
            && ship.stores().level(Resource::Fuel) > 0.3
    }
}

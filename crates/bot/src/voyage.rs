//! What the bot does next: fight, mine, shop, refit, or move on.

use std::sync::Arc;

use hullsong_arena::Vessel;
use hullsong_economy::{Pixels, Resource};
use hullsong_game::{Command, Departure, Destination, Order, RunView, View, Way};
use hullsong_pilot::{Helm, PilotKind, SPOTS_PS};
use hullsong_ship::{Design, ticks};

use crate::{Bot, flying, meeting, navigation, shipwright, shopping, singing, studying};

/// It lets its wreck burn this long before it returns.
const MOURNING_S: f32 = 2.0;
/// It thinks about building this often.
const PONDERS_S: f32 = 1.0;
/// After this long in a system it leaves whatever is not in its way.
const PATIENCE_S: f32 = 240.0;
/// A Warden that is farther than this from every portal has left the field.
const STRAYED_PS: f32 = 40.0;
const CRAWLING_M_S2: f32 = 4.0;
/// It does not chase a cripple that drifts away faster than this.
const CHASES_PS_S: f32 = 1.5;

impl Bot {
    pub(crate) fn play(self, view: View, run: RunView) -> Vec<Command> {
        let Some(own) = view.player() else {
            let back = (0..run.anchors().len())
                .rev()
                .map(Order::TriggerMatter)
                .find(|it| run.check(it).is_ok());
            return Vec::from_iter(
                back.filter(|_| run.lost_s() > Some(MOURNING_S)).map(Command::Order),
            );
        };
        let is_pondering = view.ticks().is_multiple_of(ticks(PONDERS_S).into());
        if let Some(order) = meeting::caution(run).filter(|_| is_pondering) {
            return vec![Command::Order(order)];
        }
        if run.is_far_out()
            && is_crippled(own)
            && let Some(order) = self.chore(run, own, false, is_pondering)
        {
            return vec![Command::Order(order)];
        }
        if run.is_far_out()
            && !self.must_chase_a_warden(view, run, own)
            && (!run.is_alerted() || run.check(&Order::DropOut).is_ok())
            && let Some(commands) = find_the_way_back(run, is_pondering)
        {
            return commands;
        }
        let quarry = quarry(view, run, own);
        let order = self.chore(run, own, quarry.is_none(), is_pondering);
        let (helm, travel) = match quarry {
            Some(target) => (flying::attack(target, view, own), None),
            None => self.move_on(view, run, own),
        };
        let travel = travel.filter(|it| is_pondering && run.check(it).is_ok());
        let note = quarry.and_then(|target| singing::next_note(target, view, own));
        [helm].into_iter().chain(note).chain(order.or(travel).map(Command::Order)).collect()
    }

    /// One that keeps the way shut, and has strayed far from the portals.
    fn must_chase_a_warden(self, view: View, run: RunView, own: &Vessel) -> bool {
        let range_m = STRAYED_PS * view.arena().ps();
        run.wardens().any(|at| run.portals().all(|it| it.1.distance(at) > range_m))
            && self.way_out(run, own).is_none()
    }

    /// Whatever is worth doing on the spot.
    fn chore(
        self,
        run: RunView,
        own: &Vessel,
        is_done_here: bool,
        is_pondering: bool,
    ) -> Option<Order> {
        if !is_pondering || run.may_refit().is_err() {
            return None;
        }
        if let Some(kind) = shopping::favourite(run.spoils()) {
            return Some(Order::TakeSpoil(kind.clone()));
        }
        if let Some(order) = studying::spread(run, own.ship()) {
            return Some(order);
        }
        let refit = self
            .refits
            .then(|| better_ship(run, own, is_done_here && !self.has_shopping_to_do(run, own)));
        // A Warden repairs when the player does, so a fight with one is finished as the ship is.
        let is_duelling =
            run.enemies_near().any(|it| is_warden(it) && !it.ship().hurt_parts().is_empty());
        let repair = || {
            Some(Order::Repair)
                .filter(|it| run.check(it).is_ok() && (!is_duelling || is_crippled(own)))
        };
        refit.flatten().map(|design| Order::Refit(Arc::new(design))).or_else(repair)
    }

    fn has_shopping_to_do(self, run: RunView, own: &Vessel) -> bool {
        self.purchase(run, own).is_some()
    }

    /// To any windfall, to the shop while there is anything to buy there, and then to the portal.
    fn move_on(self, view: View, run: RunView, own: &Vessel) -> (Command, Option<Order>) {
        if let Some((at, order)) = meeting::windfall(run).filter(|_| run.stay_s() < PATIENCE_S) {
            return (flying::fly_to(at, view, own), Some(order));
        }
        if let Some(((at, range_m), purchase)) = run.dock().zip(self.purchase(run, own)) {
            let berth = at + (own.motion().position - at).normalize_or_zero() * range_m * 0.8;
            return (
                flying::fly_to(berth, view, own),
                Some(if run.has_docked() { purchase } else { Order::Dock }),
            );
        }
        let Some(bridge) = run.opening().map(|it| it.0).or_else(|| self.way_out(run, own)) else {
            let warden = run.wardens().next().unwrap_or(own.motion().position);
            return (flying::fly_to(warden, view, own), None);
        };
        let portal =
            run.portals().find(|it| it.0 == bridge.kind).map_or(own.motion().position, |it| it.1);
        let (stores, has_time) =
            (own.ship().stores(), run.stay_s() < PATIENCE_S && !run.is_alerted());
        let has_generator = own.ship().living().any(|(_, it)| it.machines().generator.is_some());
        let is_charging = has_time
            && has_generator
            && stores.level(Resource::Electricity) < 0.5
            && stores.level(Resource::Fuel) > 0.3;
        (
            flying::fly_to(portal, view, own),
            (run.opening().is_none() && !is_charging).then_some(Order::Jump(bridge.to)),
        )
    }
}

/// Out of any passage, to the nearest star, and by autopilot to the portals.
fn find_the_way_back(run: RunView, is_pondering: bool) -> Option<Vec<Command>> {
    let portal =
        run.portals().next().map(|(kind, _)| Order::Autopilot(Some(Destination::Portal(kind))));
    if portal.as_ref().is_some_and(|order| run.check(order).is_err()) {
        // The autopilot will not take this ship, so it flies by hand.
        return None;
    }
    let order = match run.passage().map(|it| it.way()) {
        _ if !is_pondering || run.destination().is_some() => None,
        Some(Way::Sublight) => None,
        Some(_) => Some(Order::DropOut),
        None if run.is_between_stars() => {
            Some(Order::Depart(Departure::Sublight(run.galaxy().nearest(run.position_ly()))))
        }
        None => Some(portal?),
    };
    let mut helm = Helm::default();
    // In AboveSpace, the second trigger comes down.
    helm.triggers[1] = run.passage().is_some_and(|it| it.height().is_some());
    Some(
        [Command::Helm(helm)]
            .into_iter()
            .chain(order.filter(|it| run.check(it).is_ok()).map(Command::Order))
            .collect(),
    )
}

/// It builds when it is done with a system, and with all that it has when it arrives outmatched or
/// is crippled beyond what repairs can mend.
fn better_ship(run: RunView, own: &Vessel, is_done_here: bool) -> Option<Design> {
    let (terms, catalogue, nothing) = (run.terms()?, run.content().catalogue(), Pixels::default());
    if is_crippled(own) && run.check(&Order::Repair).ok() != Some(run.repair_fee()) {
        return shipwright::largest(own.ship(), &terms, nothing, catalogue)
            .map(|it| Design::clone(it.design()));
    }
    if let Some(savings) = shopping::fuel_money_lacking(run, own) {
        let smaller = shipwright::largest(own.ship(), &terms, savings, catalogue);
        return smaller.map(|layout| Design::clone(layout.design()));
    }
    let is_outmatched = run.stay_s() < 2.0 * PONDERS_S
        && !navigation::is_match_for(run.at(), own.ship().layout().value(), run);
    let savings = if is_outmatched { nothing } else { shopping::savings(run) };
    (is_done_here || is_outmatched)
        .then(|| shipwright::better_than(own.ship(), &terms, savings, catalogue))?
}

fn is_warden(vessel: &Vessel) -> bool {
    vessel.pilot().kind() == Some(PilotKind::Warden)
}

fn is_crippled(own: &Vessel) -> bool {
    let (ship, handling) = (own.ship(), own.ship().handling());
    let is_armed =
        ship.living().any(|(_, part)| part.machines().gun.is_some_and(|gun| !gun.last_resort));
    handling.is_clumsy() || handling.best_m_s2() < CRAWLING_M_S2 || !is_armed
}

/// The enemy that is most in its face, or failing that the nearest hulk.
fn quarry<'a>(view: View<'a>, run: RunView<'a>, own: &Vessel) -> Option<&'a Vessel> {
    let ps = view.arena().ps();
    let offset = |other: &Vessel| other.motion().position - own.motion().position;
    let is_patient = run.stay_s() < PATIENCE_S;
    let is_worth_it = |it: &&Vessel| {
        let is_near = offset(it).length() < SPOTS_PS * ps;
        let is_leaving =
            it.motion().velocity.dot(offset(it).normalize_or_zero()) > CHASES_PS_S * ps;
        is_warden(it)
            || is_near
            || (is_patient && !(is_leaving && it.ship().handling().is_clumsy()))
    };
    // What it faces and what is hurt count as nearer, so it sticks to a target without remembering it.
    let reluctance = |it: &&Vessel| {
        let aside = 1.0 - own.motion().nose().dot(offset(it).normalize_or_zero());
        let left = it.ship().living().count() as f32 / it.ship().layout().parts().len() as f32;
        let bulk = if is_warden(it) { 1.6 } else { 1.0 };
        ((offset(it).length() + 3.0 * ps) * (1.0 + aside) * (0.5 + left) * bulk).to_bits()
    };
    let hulks = run.hulks_near().filter(|_| is_patient);
    run.enemies_near()
        .filter(|it| own.sees(it, ps))
        .filter(is_worth_it)
        .min_by_key(reluctance)
        .or_else(|| hulks.min_by_key(reluctance))
}

//! Carries out the player's commands.

use hullsong_economy::{Amount, Pixels, Resource, Supplies};
use hullsong_encounter::{Lander, Message};
use hullsong_starsystem::Entrance;
use hullsong_travel::{Flight, Way};
use rand::RngExt;

use super::{arrival, departure, rewards, scripts, steering};
use crate::{
    Command, Difficulty, Event,
    run::{
        Context, Deal, Landing, LogSubject, Order, Refusal, Run, RunEvent, player::RefitPlan,
        progress::Perks,
    },
};

const MAX_NOTE_CHARS: usize = 240;
const FERRY_S: f64 = 4.0;
/// The jumps that a map bought from a people scouts.
const MAP_JUMPS: u8 = 2;

pub(crate) fn apply_command(run: &mut Run, context: &mut Context, command: &Command) {
    match command {
        &Command::Helm(helm) => {
            run.player.set_helm(helm);
            steering::apply_helm(run, context);
            if helm.is_moving() {
                steering::disengage_autopilot(run, context);
            }
        }
        &Command::Note(note) => context.arena.play_note(run.player.ship_id(), note),
        &Command::Sing(song) => context.arena.begin_song(run.player.ship_id(), song),
        Command::Order(order) => {
            if let Err(refusal) = apply_order(run, context, order) {
                context.emit(RunEvent::Refused(refusal));
            }
        }
        Command::Restart => {}
    }
}

pub(in crate::run) fn apply_order(
    run: &mut Run,
    context: &mut Context,
    order: &Order,
) -> Result<(), Refusal> {
    let view = run.view(context);
    let price = view.check(order)?;
    let spend_price = |run: &mut Run| run.player.purse_mut().spend(price);
    let here = run.system.square();
    match order {
        &Order::Jump(to) => {
            let bridge = view.system().bridge_to(to)?;
            run.travel.start_portal(bridge);
            context.emit(RunEvent::PortalOpening);
        }
        Order::Dock => {
            if !run.system.has_docked() {
                run.system.mark_docked();
                run.stats.count_menu_time();
            }
            rewards::restock_shop(run, context);
            arrival::bring_portal_near(run, context);
        }
        Order::Buy(kind) => {
            spend_price(run)?;
            rewards::learn_blueprint(run, context, kind);
        }
        Order::BuyAndFit(kind) => {
            let fitting = view.player().fitting(kind).ok_or(Refusal::NotOnOffer)?;
            apply_order(run, context, &Order::Buy(kind.clone()))?;
            apply_order(run, context, &Order::Refit(fitting.design))?;
        }
        &Order::BuyResource(resource, amount) => {
            spend_price(run)?;
            load_resource(run, context, resource, amount);
        }
        &Order::BuyInformation(information) => {
            spend_price(run)?;
            rewards::learn_information(run, context, information);
        }
        Order::Refit(design) => {
            let plan = view.player().plan_refit(design)?;
            refit(run, context, &plan)?;
        }
        Order::Repair => {
            let plan = view.player().plan_repair()?;
            spend_price(run)?;
            context.arena.repair(run.player.ship_id(), &plan.parts);
            let still_damaged = run.view(context).player().ship()?.damaged_parts().len();
            context.emit(RunEvent::Repaired(price, still_damaged));
            on_ship_rebuilt(run, context, true);
        }
        Order::SellSalvage(kind) => {
            let pay = view.salvage().sale_pay(kind)?;
            run.player.salvage_mut().remove(kind);
            rewards::pay(run, context, pay);
        }
        Order::KeepGhost(design) => run.player.set_ghost(design.clone()),
        Order::TakeSpoil(kind) => {
            run.wardens.close_spoils();
            rewards::learn_blueprint(run, context, kind);
        }
        Order::TakePerk(id) => {
            run.perks.take(id);
            run.stats.count_discovery();
            rewards::apply_perk(run, context, id);
        }
        Order::RedrawPerks => {
            spend_price(run)?;
            rewards::deal_perks(run, context, Perks::redraw);
        }
        Order::RaisePerk(id) => {
            spend_price(run)?;
            run.perks.raise(id);
            rewards::apply_perk(run, context, id);
        }
        Order::SetCheckpoint => {
            rewards::set_checkpoint(run, context, true);
            context.emit(RunEvent::CheckpointSet);
        }
        &Order::FreeCheckpoint(index) => {
            run.lives.free(index);
            rewards::set_checkpoint(run, context, false);
        }
        &Order::ReturnToCheckpoint(index) => arrival::return_to_checkpoint(run, context, index)?,
        Order::GiveUp => {
            run.stats.end();
            context.emit(RunEvent::GaveUp);
        }
        &Order::SetCourse(to) => {
            let course = view.navigator().route_to(to);
            run.exploration.set_course(course);
        }
        Order::SetMapNote(system, note) => run.exploration.set_note(*system, trimmed(note)),
        &Order::MarkExplored(system, is_explored) => {
            run.exploration.mark_explored(system, is_explored)
        }
        Order::Research(allocation) => {
            let ship = run.player.view(context.arena, context.content).ship().ok();
            run.researcher.allocate(allocation, ship, context.content)?;
        }
        &Order::SetDifficulty(difficulty) => {
            let has_no_checkpoint = view.lives().checkpoints().is_empty();
            run.player.set_difficulty(difficulty, context.arena, context.content);
            if difficulty != Difficulty::Normal {
                run.chronicle.leave_daily();
            }
            if has_no_checkpoint {
                rewards::set_checkpoint(run, context, false);
            }
        }
        &Order::Autopilot(Some(destination)) => {
            steering::engage_autopilot(run, context, destination)?
        }
        Order::Autopilot(None) => steering::disengage_autopilot(run, context),
        &Order::FastForward(is_on) => run.autopilot.set_fast_forward(is_on),
        &Order::Depart(departure) => departure::depart(run, context, departure)?,
        Order::DropOut => {
            let exit = view.navigator().plan_drop_out()?;
            departure::end_transit(run, context, exit);
        }
        Order::FollowLead => {
            let lead = view.leads().check_follow()?;
            departure::follow_lead(run, context, lead);
        }
        Order::ReturnFromLead => {
            let lead = view.leads().check_way_back()?;
            departure::return_from_lead(run, context, lead);
        }
        Order::ScanForWormholes => {
            context.arena.take_supplies(run.player.ship_id(), view.travel().check_scan()?);
            let ends = run.system.wormholes().iter().map(|&to| [here, to]).collect();
            let found = rewards::find_wormholes(run, context, ends);
            context.emit(RunEvent::WormholesFound(found));
        }
        &Order::PlantArtifact(artifact) => {
            run.travel.knowledge_mut().plant(artifact, here);
            context.emit(RunEvent::ArtifactPlanted(artifact));
        }
        // A choice's price is taken by its own effects.
        Order::Choose(id, index) => scripts::choose(run, context, id, *index),
        &Order::Deal(deal) => make_deal(run, context, deal, price)?,
        &Order::UseItem(serial) => scripts::use_item(run, context, serial),
        &Order::Jettison(serial) => rewards::lose_item(run, context, |held| held.serial == serial),
        &Order::SetKeepsake(serial) => run.cargo.set_keepsake(serial),
        Order::Land => land(run, context, price)?,
        Order::LiftOff => lift_off(run, context),
        Order::ReportWorld => {
            let pixels = view.planets().report_pay()?;
            let (body, _) = view.planets().landing_site()?;
            rewards::pay(run, context, pixels);
            run.planets.mark_reported(here, body);
        }
        &Order::SetStandingOrder(order) => run.finds.set_standing_order(order),
        Order::SetLogNote(index, note) => run.logbook.set_note(*index, trimmed(note)),
    }
    Ok(())
}

fn trimmed(note: &str) -> String {
    note.trim().chars().take(MAX_NOTE_CHARS).collect()
}

fn load_resource(run: &Run, context: &mut Context, resource: Resource, amount: Amount) {
    context.arena.add_supplies(run.player.ship_id(), Supplies::of(resource, amount));
    context.emit(RunEvent::ResourceBought(resource, amount));
}

fn refit(run: &mut Run, context: &mut Context, plan: &RefitPlan) -> Result<(), Refusal> {
    let RefitPlan { layout, bill } = plan;
    let old = run.view(context).player().ship()?;
    let was_damaged = !old.damaged_parts().is_empty();
    let mut ship = run.equipped(old.rebuilt_as(layout.clone()), context.content);
    // Research can give the new ship room for supplies that did not fit before it was equipped.
    let [had, has] = [old, &ship].map(|ship| ship.stores().held());
    ship.add_supplies(Supplies::from_fn(|resource| had[resource] - has[resource]));
    run.player.purse_mut().deposit(bill.refund);
    run.player.purse_mut().spend(bill.parts + bill.repairs)?;
    run.lives.count_refund(bill.refund);
    run.stats.count_refit(layout);
    run.player.refit(ship, context.arena);
    context.emit(RunEvent::Refitted);
    on_ship_rebuilt(run, context, was_damaged);
    Ok(())
}

/// Moves the automatic checkpoint here. If the ship `was_repaired`, so are the system's Wardens, so
/// that one cannot be worn down by retreating.
fn on_ship_rebuilt(run: &mut Run, context: &mut Context, was_repaired: bool) {
    context.events.push(Event::Rebuilt(run.player.ship_id()));
    rewards::set_checkpoint(run, context, false);
    if was_repaired {
        for warden in run.system.repair_wardens(context.arena, context.content) {
            context.events.extend([Event::Rebuilt(warden), Event::Run(RunEvent::WardenRepaired)]);
        }
    }
}

fn make_deal(
    run: &mut Run,
    context: &mut Context,
    deal: Deal,
    price: Pixels,
) -> Result<(), Refusal> {
    run.player.purse_mut().spend(price)?;
    let here = run.system.square();
    let view = run.view(context);
    let trade = view.trade();
    let partner = trade.partner().map(|(index, people, _)| (index, people.capital));
    let partner_index = partner.map(|(index, _)| index).ok_or(Refusal::NobodyAnswers);
    match deal {
        Deal::Sell(serial) => {
            let offer = trade.offer_for(serial)?;
            rewards::pay(run, context, offer);
            rewards::lose_item(run, context, |held| held.serial == serial);
        }
        Deal::Give(serial) => {
            let gain = trade.standing_for_gift(serial)?;
            let people = partner_index?;
            rewards::lose_item(run, context, |held| held.serial == serial);
            rewards::change_standing(run, context, people, gain);
            context.emit(RunEvent::GiftAccepted { people, is_pleased: gain > 0 });
        }
        Deal::Buy(ware) => {
            let catalogue = context.content.encounter_catalogue();
            let item = trade.ware(ware).and_then(|item| catalogue.item(&item.id));
            let (item, (_, capital)) = item.zip(partner).ok_or(Refusal::NotOnOffer)?;
            let luck = run.seed.event_rng(ware as u64, capital).random();
            rewards::gain_item(run, context, item, luck);
        }
        Deal::Fill(resource) => {
            let amount = trade.room_for(resource);
            load_resource(run, context, resource, amount);
        }
        Deal::Ask(information) => rewards::learn_information(run, context, information),
        Deal::Map => rewards::scout(run, context, MAP_JUMPS),
        Deal::Ferry => {
            let to = trade.ferry_destination().ok_or(Refusal::NoFerryRoute)?;
            let flight = Flight::timed(FERRY_S, here, to, Entrance::Field);
            departure::start_transit(run, context, Way::Ferry, flight);
        }
        Deal::Jumpgate => {
            departure::start_transit(run, context, Way::Hyperspace, Flight::Hyperspace)
        }
        Deal::Scan => {
            let people = partner_index?;
            let theirs = view.peoples().technologies_of(people);
            let ids: Vec<_> = theirs.into_iter().map(|technology| technology.id.clone()).collect();
            for id in &ids {
                run.researcher.reveal(id);
            }
            run.relations.mark_scanned(people);
            context.emit(RunEvent::PeopleScanned { people, technologies: ids.len() });
        }
    }
    if let Some((people, _)) = partner {
        if let Some(memory) = deal.memory(here) {
            run.relations.remember(people, memory);
        }
        // Only a people's first sale to the player raises its opinion.
        if price > Pixels::default() && run.relations.remember(people, "traded".into()) {
            rewards::change_standing(run, context, people, 1);
        }
    }
    Ok(())
}

fn land(run: &mut Run, context: &mut Context, price: Pixels) -> Result<(), Refusal> {
    let planets = run.view(context).planets();
    let (body, surface) = planets.landing_site()?;
    let sensor_level = planets.sensor_level();
    run.player.purse_mut().spend(price)?;
    let system = run.system.square();
    let world = LogSubject::World { system, body, habitability: surface.habitability };
    rewards::log(run, context, world, Message::default());
    run.planets.land(
        system,
        Landing { body, lander: Lander::new(surface, sensor_level, run.rng.random()) },
    );
    run.autopilot.disengage();
    run.autopilot.set_fast_forward(false);
    steering::apply_helm(run, context);
    context.emit(RunEvent::Landed);
    Ok(())
}

pub(super) fn lift_off(run: &mut Run, context: &mut Context) {
    let Some(landing) = run.planets.lift_off(run.system.square()) else { return };
    for (sort, mut rng) in landing.loot(run.system.square(), &run.seed) {
        rewards::gain_loot(run, context, sort, &mut rng);
    }
    steering::apply_helm(run, context);
    context.emit(RunEvent::LiftedOff { is_lost: landing.is_lost() });
}

//! What the player gains: Pixels, blueprints, perks, motifs, technologies, knowledge and items. Kills,
//! shops and encounters all give through these functions.

use hullsong_economy::Pixels;
use hullsong_encounter::{Item, ItemSort, Message, Narrator};
use hullsong_galaxy::Square;
use hullsong_ship::Ship;
use hullsong_travel::Information;
use rand::{Rng, RngExt};
use rand_chacha::ChaCha8Rng;

use crate::run::{
    CargoItem, Context, Feat, LogSubject, PerkSource, Prize, Run, RunEvent,
    progress::{Dealer, Perks, prize_gun, prize_upgrade},
};

/// What finding a wormhole with no way back pays, times the tier.
const ONE_WAY_WORMHOLE_PIXELS: u64 = 250;
const BOUNTIES_FOR_NO_PRIZE: f32 = 3.0;

pub(in crate::run) fn earn(run: &mut Run, pixels: Pixels) {
    run.player.purse_mut().deposit(pixels);
    run.stats.count_earnings(pixels);
}

/// Pays the player for something other than a kill, and says so.
pub(super) fn pay(run: &mut Run, context: &mut Context, pixels: Pixels) {
    earn(run, pixels);
    context.emit(RunEvent::PixelsGained(pixels));
}

pub(in crate::run) fn learn_blueprint(run: &mut Run, context: &mut Context, kind: &str) {
    if run.player.learn_blueprint(kind, context.content) {
        run.stats.count_discovery();
    }
    restock_shop(run, context);
    context.emit(RunEvent::BlueprintLearnt(kind.into()));
}

/// Replaces the wares of the current system's shop that the player has come to own.
pub(super) fn restock_shop(run: &mut Run, context: &Context) {
    let own = context.arena.vessel(run.player.ship_id());
    let ship = own.map_or(&context.content.run().player, |own| own.ship().layout());
    run.exploration.restock_shop(&run.system, (run.player.blueprints(), ship), context.content);
}

pub(super) fn achieve(run: &mut Run, context: &mut Context, feat: Feat) {
    if let Some(rank) = run.songbook.achieve(feat, run.system.tier()) {
        run.stats.count_discovery();
        update_repertoire(run, context);
        context.emit(RunEvent::FeatAchieved(feat, rank));
    }
}

pub(super) fn update_repertoire(run: &Run, context: &mut Context) {
    context.arena.set_repertoire(run.player.ship_id(), run.view(context).repertoire());
}

/// Applies research, cargo and perks to the player's ship anew, after one has changed.
fn re_equip(run: &Run, context: &mut Context) {
    if let Ok(ship) = run.view(context).player().ship().cloned() {
        context.arena.replace_ship(run.player.ship_id(), run.equipped(ship, context.content));
    }
}

/// Gives a `prize`. One of which nothing is left to give is paid in Pixels.
pub(super) fn give_prize(run: &mut Run, context: &mut Context, prize: Prize) {
    if try_to_give(run, context, prize).is_none() {
        let pixels = run.view(context).system().bounties(BOUNTIES_FOR_NO_PRIZE);
        pay(run, context, pixels);
    }
}

fn try_to_give(run: &mut Run, context: &mut Context, prize: Prize) -> Option<()> {
    let content = context.content;
    let tier = run.system.tier();
    let rng = &mut run.seed.galaxy().rng("prize", run.system.square());
    match prize {
        Prize::Pixels(pixels) => pay(run, context, pixels),
        Prize::Lives(matter) => {
            run.lives.add_matter(matter);
            context.emit(RunEvent::MatterGained(matter));
        }
        Prize::Perk(source) => earn_perk(run, context, source),
        Prize::Blueprint => run
            .wardens
            .offer_blueprints(tier, run.player.blueprints(), content, rng)
            .then_some(())?,
        Prize::Technology => {
            let id = &run.researcher.pick_technology_to_teach(|_| true, content, rng)?.id;
            run.researcher.grant(id, content);
            apply_technology(run, context, id);
            context.emit(RunEvent::Researched(vec![id.clone()]));
        }
        Prize::Gun => {
            let kind = prize_gun(tier, content, rng)?;
            run.player.salvage_mut().add(&kind);
            context.emit(RunEvent::PartGained(kind));
        }
        Prize::Upgrade => {
            let ship = run.view(context).player().ship().ok()?.layout();
            let kind = prize_upgrade(ship, run.player.blueprints(), tier, content)?;
            learn_blueprint(run, context, kind);
        }
    }
    Some(())
}

/// Offers perks for a feat, if it earns them.
pub(in crate::run) fn earn_perk(run: &mut Run, context: &mut Context, source: PerkSource) {
    if run.perks.earn(source, run.system.tier()) {
        deal_perks(run, context, Perks::deal);
        context.emit(RunEvent::PerkEarned);
    }
}

/// Lets `deal` draw cards for the player's design and songs.
pub(super) fn deal_perks(
    run: &mut Run,
    context: &Context,
    deal: fn(&mut Perks, Dealer, &mut ChaCha8Rng),
) {
    let view = run.view(context);
    let songs = &view.repertoire();
    let ship = view.player().ship().map_or(&context.content.run().player, Ship::layout).clone();
    let content = context.content;
    let dealer =
        Dealer { ship: &ship, songs, challenge: run.chronicle.challenge(content), content };
    deal(&mut run.perks, dealer, &mut run.rng);
}

/// Puts a perk that has just been taken or raised to use, and deals the next choice.
pub(in crate::run) fn apply_perk(run: &mut Run, context: &mut Context, id: &str) {
    re_equip(run, context);
    update_perks(run, context);
    deal_perks(run, context, Perks::deal);
    let rank = run
        .view(context)
        .perks()
        .held()
        .find(|(perk, _)| perk.id == id)
        .map_or(1, |(_, rank)| rank);
    context.emit(RunEvent::PerkGained(id.into(), rank));
}

pub(super) fn update_perks(run: &Run, context: &mut Context) {
    context.arena.set_perks(run.player.ship_id(), run.view(context).perks().rules());
}

/// Puts a technology that has just been learnt to use.
pub(in crate::run) fn apply_technology(run: &mut Run, context: &mut Context, id: &str) {
    run.lives.add_matter(run.researcher.collect_benefits(id, context.content));
    run.stats.count_discovery();
    learn_researched_blueprints(run, context);
    re_equip(run, context);
    update_repertoire(run, context);
    update_map(run, context);
}

/// Teaches every part that the learnt technologies unlock. A mod or an update can add to those.
pub(super) fn learn_researched_blueprints(run: &mut Run, context: &Context) {
    for kind in run.researcher.bonuses(context.content).blueprints() {
        run.player.learn_blueprint(kind, context.content);
    }
}

/// Puts the systems round the ship on the map, and plots the course anew.
pub(super) fn update_map(run: &mut Run, context: &Context) {
    let has_far_sight = run.researcher.bonuses(context.content).totals().has_far_sight;
    run.exploration.look_around(run.system.square(), has_far_sight, run.seed.galaxy());
    let destination = run.exploration.manual_destination(&run.system);
    let route = destination.map(|to| run.view(context).navigator().route_to(to));
    run.exploration.replot_course(route, &run.system, run.seed.galaxy());
}

pub(super) fn scout(run: &mut Run, context: &mut Context, jumps: u8) {
    let new_systems = run.exploration.scout(run.system.square(), jumps, run.seed.galaxy());
    context.emit(RunEvent::Scouted(new_systems));
}

/// Learns the wormholes with these `ends`, and returns how many of them are new.
pub(super) fn find_wormholes(
    run: &mut Run,
    context: &mut Context,
    ends: Vec<[Square; 2]>,
) -> usize {
    let mut found = 0;
    for [from, to] in ends {
        run.exploration.mark_seen(to);
        if !run.travel.knowledge_mut().learn_wormhole(from, to) {
            continue;
        }
        found += 1;
        if !run.seed.galaxy().wormholes(to).contains(&from) {
            let pay = Pixels::new(ONE_WAY_WORMHOLE_PIXELS * u64::from(run.system.tier()));
            earn(run, pay);
            run.stats.count_discovery();
            context.emit(RunEvent::OneWayWormholeFound(pay));
        }
    }
    found
}

pub(super) fn learn_information(run: &mut Run, context: &mut Context, information: Information) {
    let galaxy = run.seed.galaxy().clone();
    let here = run.system.square();
    for system in run.travel.knowledge_mut().buy(information, here, &galaxy) {
        run.exploration.mark_seen(system);
        context.emit(RunEvent::AddressLearnt(system));
    }
    if information == Information::Wormholes {
        let systems = [here].into_iter().chain(galaxy.wormholes(here));
        let ends =
            systems.flat_map(|from| galaxy.wormholes(from).into_iter().map(move |to| [from, to]));
        let found = find_wormholes(run, context, ends.collect());
        context.emit(RunEvent::WormholesFound(found));
    }
}

/// Gives the player a new artifact to travel by, while any is left.
pub(in crate::run) fn find_artifact(run: &mut Run, context: &mut Context) {
    let knowledge = run.travel.knowledge_mut();
    let Some(artifact) = knowledge.find_artifact(run.system.square(), run.seed.galaxy()) else {
        return;
    };
    if let Some(system) = knowledge.key_destination() {
        run.exploration.mark_seen(system);
    }
    run.stats.count_discovery();
    context.emit(RunEvent::ArtifactFound(artifact));
}

pub(super) fn log(run: &mut Run, context: &Context, subject: LogSubject, message: Message) {
    let catalogue = context.content.encounter_catalogue();
    let narrator = Narrator { catalogue, galaxy: run.seed.galaxy(), peoples: run.seed.peoples() };
    run.stats.add_score(run.logbook.record(subject, message, run.system.square(), narrator));
}

/// Puts an `item` in the hold, at its worth in the current tier. `luck` seeds its effects.
pub(in crate::run) fn gain_item(run: &mut Run, context: &mut Context, item: &Item, luck: u64) {
    let worth = run.view(context).system().bounties(item.worth);
    run.cargo.add(item, worth, luck, run.lives.last_checkpointed_item());
    if let Some(encounter) = &item.wakes {
        run.encounters.queue(encounter);
    }
    if run.cargo.is_identified(item) {
        log(run, context, LogSubject::Item(item.id.clone()), Message::default());
    }
    context.emit(RunEvent::ItemGained(item.id.clone()));
    re_equip(run, context);
}

/// Puts a random item of a `sort` in the hold.
pub(super) fn gain_loot(run: &mut Run, context: &mut Context, sort: ItemSort, rng: &mut impl Rng) {
    if let Some(item) = run.cargo.pick_loot(sort, context.content, rng) {
        gain_item(run, context, item, rng.random());
    }
}

/// Takes the first item that passes the `filter` out of the hold.
pub(super) fn lose_item(run: &mut Run, context: &mut Context, filter: impl Fn(&CargoItem) -> bool) {
    if run.cargo.remove(filter) {
        re_equip(run, context);
    }
}

pub(super) fn change_standing(run: &mut Run, context: &mut Context, people: usize, change: i32) {
    if run.relations.change_standing(people, change) {
        context.emit(RunEvent::StandingChanged(people));
    }
}

/// Sets a checkpoint in the current system, if the ship is in one and there is matter to spare.
pub(super) fn set_checkpoint(run: &mut Run, context: &Context, is_manual: bool) {
    if !run.system.is_between_stars() {
        let player = run.player.view(context.arena, context.content);
        run.lives.set_checkpoint(player, run.system.square(), run.cargo.last_serial(), is_manual);
    }
}

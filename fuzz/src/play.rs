//! Exercises a game that has loaded, with all that a player and a screen might do next.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    hint::black_box,
    sync::Arc,
};

use hullsong_bot::Bot;
use hullsong_content::Content;
use hullsong_economy::Resource;
use hullsong_game::{
    Command, Deal, Departure, Destination, Game, Information, Order, PlayerCommand, PlayerId,
    RunView, Save, View,
};
use hullsong_pilot::{Helm, Movement};

const TICKS: u32 = 32;
const ORDERS_EVERY_TICKS: u32 = 8;

/// Plays some ticks, with commands that follow from the `input`.
pub fn step_randomly(game: &mut Game, input: &[u8]) {
    let mut hasher = DefaultHasher::new();
    input.hash(&mut hasher);
    let mut rng = fastrand::Rng::with_seed(hasher.finish());
    query(game.view());
    for tick in 1..=TICKS {
        let is_due = tick % ORDERS_EVERY_TICKS == 0;
        game.step(&commands(game.view(), is_due, &mut rng));
    }
    query(game.view());
}

/// Plays a game that did not come from a save, and checks that the state it reaches saves and loads.
pub fn step_and_reload(mut game: Game, content: &Arc<Content>, input: &[u8]) {
    step_randomly(&mut game, input);
    let save = Save::from_bytes(&game.save().to_bytes().expect("it packs"));
    let loaded =
        save.and_then(|save| Game::load(content.clone(), save)).expect("its own save loads");
    assert_eq!(loaded.state_hash(), game.state_hash());
}

/// The commands for one tick. In a run they are the bot's, with a random valid order if one `is_due`.
/// In other modes they hold every trigger, and press every button when due.
pub fn commands(view: View, is_due: bool, rng: &mut fastrand::Rng) -> Vec<PlayerCommand> {
    let Some(run) = view.run() else {
        let helm = Helm {
            triggers: [true; 2],
            buttons: [is_due; 4],
            movement: Movement::Ship([rng.f32() - 0.5, 1.0].into()),
            ..Helm::default()
        };
        return vec![Command::Helm(helm).by(PlayerId::FIRST)];
    };
    let mut commands = Bot::without_refits().decide(view);
    if is_due {
        let possible = Vec::from_iter(orders(run).filter(|order| run.check(order).is_ok()));
        commands
            .extend(rng.choice(possible).map(|order| Command::Order(order).by(PlayerId::FIRST)));
    }
    commands
}

fn orders(run: RunView) -> impl Iterator<Item = Order> {
    use Order::*;
    let near = run.system().bridges().first().map_or(run.system().square(), |bridge| bridge.to);
    let plain = [
        Dock,
        Repair,
        SetCheckpoint,
        ReturnToCheckpoint(0),
        DropOut,
        ScanForWormholes,
        Land,
        LiftOff,
        ReportWorld,
        GiveUp,
    ];
    let more =
        [Jump(near), BuyInformation(Information::Address), Refit(run.stats().best_ship().clone())];
    let destinations = [Destination::Body(1), Destination::Rim].map(|to| Autopilot(Some(to)));
    let departures =
        [Departure::Sublight(near), Departure::Ftl, Departure::PanicTeleport].map(Depart);
    let deals = {
        use self::Deal::*;
        [Buy(0), Give(1), Sell(1), Fill(Resource::Fuel), Map, Ferry, Scan]
    };
    let encounters = run.encounters();
    let choices = encounters.active().flat_map(move |active| {
        encounters.choices(active).map(move |(index, _)| Choose(active.state.id.clone(), index))
    });
    let uses = run.cargo().items().map(|(item, _)| UseItem(item.serial));
    let fixed = plain.into_iter().chain(more).chain(destinations).chain(departures);
    fixed.chain(deals.map(Order::Deal)).chain(choices).chain(uses)
}

/// Calls the queries that the screens call.
pub fn query(view: View) {
    black_box((
        view.scenery(),
        view.time_scale(),
        view.forecast(),
        view.skirmish(),
        view.player_totals(),
    ));
    for vessel in view.in_sight() {
        let ship = vessel.ship();
        black_box((ship.damaged_parts(), ship.handling(), ship.reload_left(0)));
        black_box(
            ship.live_parts()
                .map(|(part, _)| ship.heat(part) + ship.health_fraction(part))
                .sum::<f32>(),
        );
    }
    if let Some(run) = view.run() {
        query_run(run);
    }
}

fn query_run(run: RunView) {
    black_box((run.player().repair_fee(), run.repertoire(), run.cargo().load_kg()));
    black_box((run.research().report(), run.research().turns_left_in_tier()));
    black_box((run.system().dock(), run.map().population(run.system().square())));
    black_box((run.peoples().known().count(), run.trade().wares(), run.location_name()));
    black_box((run.navigator().timetable(), run.navigator().drop_out_system()));

    let travel = run.travel();
    black_box((travel.portal_opening(), travel.next_site(), travel.address_book().count()));
    black_box((travel.slingshot(), travel.catapult_aim()));
    black_box(travel.dialling().map(|dialling| dialling.lamps()));
    black_box(travel.transit().map(|transit| transit.progress()));

    black_box(run.planets().landing().map(|landing| landing.lander.visible_features().count()));
    let live = run.system().live();
    for body in 0..live.system().bodies().len() {
        black_box((live.orbit_point(body, 0.3), live.system().designation(body)));
        black_box(run.planets().surface(body));
    }

    let encounters = run.encounters();
    black_box(encounters.markers().count());
    for active in encounters.active() {
        black_box((encounters.title_of(active), encounters.is_in_reach(active)));
        black_box((active.left_s(), active.way_out(), run.narrator().words(&active.state.message)));
    }
    for entry in run.logbook().entries() {
        black_box((run.logbook().title_of(entry), run.narrator().words(&entry.message)));
    }
}

//! What is done with a game that has loaded: all that a player and a screen might do next.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    hint::black_box,
    sync::Arc,
};

use hullsong_bot::Bot;
use hullsong_content::Content;
use hullsong_economy::Resource;
use hullsong_game::{
    Command, Deal, Departure, Destination, Game, Information, Order, RunView, Save, View,
};

const TICKS: u32 = 32;
const ORDERS_EVERY_TICKS: u32 = 8;

/// Plays some ticks, with commands that follow from the `input`.
pub fn on(game: &mut Game, input: &[u8]) {
    let mut hasher = DefaultHasher::new();
    input.hash(&mut hasher);
    let mut rng = fastrand::Rng::with_seed(hasher.finish());
    look_at(game.view());
    for tick in 1..=TICKS {
        let is_due = tick % ORDERS_EVERY_TICKS == 0;
        game.step(&commands(game.view(), is_due, &mut rng));
    }
    look_at(game.view());
}

/// The same for a game that no save has led to. Whatever it has come to must load again.
pub fn and_save(mut game: Game, content: &Arc<Content>, input: &[u8]) {
    on(&mut game, input);
    let save = Save::from_bytes(&game.save().to_bytes().expect("it packs"));
    let loaded = save.and_then(|it| Game::load(content.clone(), it)).expect("its own save loads");
    assert_eq!(loaded.state_hash(), game.state_hash());
}

/// The bot's in a run, with any possible order if one `is_due`. Elsewhere, every trigger and button.
pub fn commands(view: View, is_due: bool, rng: &mut fastrand::Rng) -> Vec<Command> {
    let Some(run) = view.run() else {
        let mut helm = hullsong_pilot::Helm::default();
        (helm.triggers, helm.buttons) = ([true; 2], [is_due; 4]);
        helm.movement = hullsong_pilot::Movement::Ship([rng.f32() - 0.5, 1.0].into());
        return vec![Command::Helm(helm)];
    };
    let mut commands = Bot::without_refits().decide(view);
    if is_due {
        let possible = Vec::from_iter(orders(run).filter(|it| run.check(it).is_ok()));
        commands.extend(rng.choice(possible).map(Command::Order));
    }
    commands
}

fn orders(run: RunView) -> impl Iterator<Item = Order> {
    use Order::*;
    let near = run.bridges().first().map_or(run.at(), |it| it.to);
    let plain = [Dock, Repair, SetMatter, TriggerMatter(0), DropOut, Scan, Land, LiftOff, Report];
    let more = [Jump(near), Ask(Information::Address), Refit(run.record().best_ship().clone())];
    let destinations = [Destination::Member(1), Destination::Rim].map(|it| Autopilot(Some(it)));
    let departures = [Departure::Sublight(near), Departure::Ftl, Departure::Panic].map(Depart);
    let deals = {
        use self::Deal::*;
        [Buy(0), Give(1), Sell(1), Fill(Resource::Fuel), Map, Ferry, Scan]
    };
    let choices = run.happenstances().flat_map(move |it| {
        run.choices(it).map(move |(index, _)| Choose(it.story.id.clone(), index))
    });
    let given = plain.into_iter().chain(more).chain(destinations).chain(departures);
    given.chain(deals.map(Order::Deal)).chain(choices).chain(run.cargo().map(|it| Use(it.0.number)))
}

/// Asks what the screens ask.
pub fn look_at(view: View) {
    black_box((
        view.scenery(),
        view.pace(),
        view.forecast(),
        view.skirmish(),
        view.player_totals(),
    ));
    for vessel in view.in_sight() {
        let ship = vessel.ship();
        black_box((ship.hurt_parts(), ship.handling(), ship.swivels_rad().count()));
        black_box(
            ship.living().map(|(part, _)| ship.heat(part) + ship.condition(part)).sum::<f32>(),
        );
    }
    let Some(run) = view.run() else { return };
    black_box((
        run.repair_fee(),
        run.research_report(),
        run.repertoire(),
        run.turns_left_in_tier(),
    ));
    black_box((run.dock(), run.opening(), run.outlook(run.at()), run.next_site(), run.load_kg()));
    black_box((run.book().count(), run.timetable(), run.slingshot(), run.aim_of_the_catapult()));
    black_box((run.dialling().map(|it| it.lamps()), run.passage().map(|it| it.progress())));
    black_box((run.known_peoples().count(), run.wares(), run.markers().count(), run.landfall()));
    black_box(run.landing().map(|it| it.lander.in_sight().count()));
    for member in 0..run.sky().system().members().len() {
        black_box((run.sky().orbit_point(member, 0.3), run.sky().system().designation(member)));
        black_box(run.surface(member));
    }
    for it in run.happenstances() {
        black_box((run.title_of(it), it.left_s(), it.way_out(), run.is_in_reach(it)));
    }
}

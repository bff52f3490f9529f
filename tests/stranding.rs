//! No way to travel strands a ship: with empty stores, the bot gets back to a bridge.

use std::sync::Arc;

use glam::Vec2;
use hullsong_bot::Bot;
use hullsong_content::{Content, Source};
use hullsong_economy::Resource;
use hullsong_game::{Command, Departure, Destination, Difficulty, Game, Order, PlayerId, Site};
use hullsong_ship::{Design, Facing, Placement};

use crate::support::{pointing_at, run_of};

const DRIVES: [&str; 3] = ["ftl", "jump", "stretch"];

fn order(game: &mut Game, order: Order) {
    run_of(game).check(&order).unwrap_or_else(|refusal| panic!("{order:?}: {refusal}"));
    game.step(&[Command::Order(order).by(PlayerId::FIRST)]);
}

fn wait_until(game: &mut Game, is_done: impl Fn(&Game) -> bool) {
    let is_done = (0..200_000).any(|_| {
        game.step(&[]);
        is_done(game)
    });
    assert!(is_done);
}

/// A run in which the starter has drives in place of its tanks and batteries. A mod makes the
/// drives available from the start.
fn with_drives_and_no_stores() -> Game {
    let part = |drive| {
        let text = format!(
            "format = 1\nkind = 'free-{drive}'\nname = 'Drive'\ngroup = 'logic'\nprice = \
             1\nmass_kg = 99\nhealth = 99\n[machines]\ndrive = '{drive}'"
        );
        Source::new(format!("{drive}.toml"), text.as_bytes())
    };
    let content = Content::with_mods(DRIVES.map(part).into()).expect("it loads");
    assert!(content.skipped_mods().is_empty(), "{:?}", content.skipped_mods());
    let mut parts = content.run().player.design().parts().to_vec();
    let mut drives = DRIVES.iter().cycle();
    for part in
        parts.iter_mut().filter(|part| ["fuel-tank", "battery"].contains(&part.kind.as_str()))
    {
        *part = Placement::new(
            format!("free-{}", drives.next().expect("it cycles")),
            part.at,
            Facing::Up,
        );
    }
    let mut game = Game::run(Arc::new(content), "1", Difficulty::Normal);
    let design = |parts| Order::Refit(Arc::new(Design::new("Dry", parts, Vec::new())));
    let battery = Placement::new("battery", [0, -4], Facing::Up);
    order(&mut game, design(parts.into_iter().chain([battery]).collect()));
    game
}

fn held(game: &Game, resource: Resource) -> f32 {
    game.view().player().expect("it lives").ship().stores().held()[resource].units()
}

/// Holds the stick and the first trigger until the stores are dry, hands over to the bot, and
/// asserts that it soon gets back to a bridge.
fn assert_recovers_from_running_dry(mut game: Game, what: &str) {
    for tick in 0..20_000 {
        let is_under_way = run_of(&game).travel().transit().is_some();
        let direction = Vec2::from_angle(tick as f32 / 9.0);
        let mut helm = if is_under_way {
            pointing_at(Vec2::NEG_X, Vec2::NEG_X, true)
        } else {
            pointing_at(direction, direction, true)
        };
        helm.triggers[1] = false;
        game.step(&[Command::Helm(helm).by(PlayerId::FIRST)]);
        if held(&game, Resource::Fuel) < 0.2 && held(&game, Resource::Electricity) < 0.1 {
            break;
        }
    }
    let since = run_of(&game).stats().minutes();
    let is_far = run_of(&game).system().portal_in_reach().is_none();
    assert!(held(&game, Resource::Fuel) < 0.2 && is_far, "{what}");
    let is_back = (0..200_000).any(|_| {
        game.step(&Bot::default().decide(game.view()));
        let run = run_of(&game);
        let own = game.view().player().map_or(Vec2::MAX, |player| player.motion().position);
        run.system()
            .portals()
            .any(|(_, position)| position.distance(own) < 50.0 * game.view().arena().ps())
    });
    let minutes = run_of(&game).stats().minutes() - since;
    println!("{what}: back in {minutes:.1} minutes");
    assert!(
        is_back
            && minutes < 4.0
            && !run_of(&game).system().bridges().is_empty()
            && run_of(&game).stats().deaths() == 0,
        "{what}"
    );
}

#[test]
fn the_bot_recovers_from_any_flight_that_runs_dry() {
    for departure in [Departure::Ftl, Departure::Hyperspace, Departure::AboveSpace] {
        let mut game = with_drives_and_no_stores();
        if departure == Departure::Hyperspace {
            // The stores are emptied first, since doing that in hyperspace takes long enough to be
            // shot.
            order(&mut game, Order::Autopilot(Some(Destination::Rim)));
            wait_until(&mut game, |game| run_of(game).autopilot().destination().is_none());
            let has_spare_charge = |game: &Game| held(game, Resource::Electricity) > 0.85;
            while held(&game, Resource::Fuel) > 0.15 || has_spare_charge(&game) {
                let direction = Vec2::from_angle(game.view().ticks() as f32 / 9.0);
                game.step(&[Command::Helm(pointing_at(
                    direction,
                    direction,
                    has_spare_charge(&game),
                ))
                .by(PlayerId::FIRST)]);
            }
        }
        order(&mut game, Order::Depart(departure));
        assert_recovers_from_running_dry(game, &format!("{departure:?}"));
    }
}

#[test]
fn the_bot_recovers_from_between_the_stars_and_from_the_rim_of_a_system() {
    let mut game = with_drives_and_no_stores();
    let far = run_of(&game)
        .galaxy()
        .systems_by_distance(run_of(&game).navigator().position_ly())
        .nth(1)
        .unwrap();
    order(&mut game, Order::Depart(Departure::Sublight(far)));
    wait_until(&mut game, |game| {
        run_of(game).travel().transit().unwrap().progress().unwrap().0 > 0.4
    });
    order(&mut game, Order::DropOut);
    assert_recovers_from_running_dry(game, "adrift");
    for place in [Destination::Rim, Destination::Site(Site::Stargate)] {
        let mut game = with_drives_and_no_stores();
        order(&mut game, Order::Autopilot(Some(place)));
        wait_until(&mut game, |game| run_of(game).autopilot().destination().is_none());
        assert_recovers_from_running_dry(game, &format!("{place:?}"));
    }
}

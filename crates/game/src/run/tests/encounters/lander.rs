//! Surveys and the lander in a run.

use hullsong_encounter::{FeatureKind, ItemSort, Surface, WeatherKind};

use super::*;

/// A run in orbit round the first unsettled world near home that passes the `filter`.
fn in_orbit(filter: fn(&Surface) -> bool) -> TestRun {
    let mut test = staged("living-mist");
    loop {
        let planets = test.run().planets();
        let unsettled = planets.orbited().filter(|&body| planets.colonists(body).is_none());
        if unsettled.and_then(|body| planets.surface(body)).is_some_and(|found| filter(&found)) {
            test.kill_enemies();
            return test;
        }
        wander(&mut test);
    }
}

fn drive_to(test: &mut TestRun, goal: Vec2) {
    for _ in 0..900 {
        let offset = goal - test.run().planets().landing().unwrap().lander.position;
        if offset.length() < 2.0 {
            return;
        }
        test.hold(Helm { movement: Movement::Arena(offset.normalize()), ..Helm::default() });
    }
}

#[test]
fn a_lander_gathers_a_deposit_once_and_a_habitable_world_pays_once() {
    let mut test = in_orbit(|surface| surface.habitability >= Surface::MIN_HABITABILITY);
    let body = test.run().planets().orbited().unwrap();
    let before = test.run().planets().surface(body).unwrap();
    let parked_at = test.motion().position;
    assert!(test.order(Order::ReportWorld).is_err());
    test.order(Order::Land).unwrap();
    let deposits = before.features.iter().filter(|feature| feature.kind == FeatureKind::Deposit);
    let nearest = deposits.min_by_key(|deposit| deposit.position.length().to_bits()).unwrap();
    drive_to(&mut test, nearest.position);
    let mut test = test.reloaded();
    assert!(test.motion().position.distance(parked_at) < 5.0 && test.order(Order::Repair).is_err());
    test.order(Order::LiftOff).unwrap();
    assert!(test.run().cargo().items().any(|(_, item)| item.sort == ItemSort::Material));
    let after = test.run().planets().surface(body).unwrap();
    assert_eq!(after.count(FeatureKind::Deposit), before.count(FeatureKind::Deposit) - 1);
    let pay = test.run().system().bounties(7.0 * before.habitability);
    assert_eq!(test.order(Order::ReportWorld), Ok(pay.count() as i64));
    assert!(test.order(Order::ReportWorld).is_err());
}

#[test]
fn an_attack_calls_the_lander_back_and_a_lost_one_must_be_paid_for() {
    let mut test = in_orbit(|surface| {
        WeatherKind::ALL.iter().map(|&kind| surface.weather[kind]).sum::<u8>() > 2
    });
    test.order(Order::Land).unwrap();
    while test.run().planets().landing().is_some() {
        test.wait(1.0);
    }
    assert!(test.order(Order::Land).unwrap() < 0);
    test.edit(|run, context| {
        scripts::begin_encounter(run, context, "double", None);
        scripts::choose(run, context, "double", 1);
    });
    test.wait(0.5);
    let planets = test.run().planets();
    assert!(planets.landing().is_none() && planets.lander_price() == Pixels::default());
}

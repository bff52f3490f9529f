//! Time-freezing matter, difficulty, and the promise that nothing makes Pixels.

use proptest::prelude::*;

use super::{
    autopilot::{drained, is_rear, stripped},
    *,
};

fn die(test: &mut TestRun) {
    test.damage("core", 1e9);
    assert!(test.run().player().lost_s().is_some());
}

fn core_health(test: &TestRun) -> f32 {
    test.ship().health_fraction(test.ship().layout().core().unwrap())
}

/// The Pixels that the player would have if the whole ship were sold.
fn wealth(test: &TestRun) -> f64 {
    test.run().player().pixels().count() as f64 + 0.9 * test.ship().layout().value().count() as f64
}

#[test]
fn three_units_bring_the_ship_back_to_its_last_arrival_and_then_the_run_ends() {
    let mut test = TestRun::new();
    test.kill_enemies();
    test.jump().unwrap();
    let on_arrival = (test.square(), test.ship().stores().held());
    test.kill_enemies();
    let pixels = test.run().player().pixels();
    for left in [2.0, 1.0, 0.0] {
        die(&mut test);
        assert_eq!(test.order(Order::ReturnToCheckpoint(0)), Ok(0));
        assert_eq!((test.square(), test.ship().stores().held()), on_arrival);
        assert_eq!((test.run().player().pixels(), test.enemy_count()), (pixels, 0));
        assert_eq!(test.run().lives().matter().unwrap().units(), left);
    }
    die(&mut test);
    assert_eq!(test.run().stats().outcome(), Some(Outcome::Died));
    assert_eq!(test.order(Order::ReturnToCheckpoint(0)), Err(Refusal::RunIsOver));
}

#[test]
fn a_checkpoint_set_by_hand_stays_and_refunds_since_are_charged_back_or_left_off() {
    for is_spent in [false, true] {
        let mut test = TestRun::at_the_shop(0);
        let home = test.square();
        let parts = test.ship().layout().parts().len();
        test.order(Order::SetCheckpoint).unwrap();
        assert_eq!(test.refit_without("laser"), Ok(108));
        test.jump().unwrap();
        if is_spent {
            test.set_pixels(0);
        }
        let checkpoints = test.run().lives().checkpoints().iter();
        let summaries = checkpoints.map(|set| (set.system() == home, set.is_manual()));
        assert!(summaries.eq([(true, true), (false, false)]));
        assert_eq!(test.order(Order::ReturnToCheckpoint(0)), Ok(if is_spent { 0 } else { -108 }));
        assert_eq!((test.square(), test.ship().layout().parts().len() < parts), (home, is_spent));
    }
}

#[test]
fn difficulty_changes_at_any_time_and_the_easiest_never_runs_out() {
    let mut test = TestRun::new();
    let health = Difficulty::ALL.iter().rev().map(|&difficulty| {
        test.order(Order::SetDifficulty(difficulty)).unwrap();
        test.damage("core", 10.0);
        let health = core_health(&test);
        test.order(Order::Repair).unwrap();
        health
    });
    assert!(health.is_sorted_by(|harder, easier| harder < easier));
    for _ in 0..8 {
        die(&mut test);
        test.order(Order::ReturnToCheckpoint(0)).unwrap();
    }
}

/// A run among enemies, one jump from a cleared home, with a checkpoint that holds this `ship`.
fn among_enemies(ship: Ship, difficulty: Difficulty) -> TestRun {
    let mut test = TestRun::without_encounters();
    test.kill_enemies();
    test.order(Order::SetDifficulty(difficulty)).unwrap();
    test.arrive_in(ship, test.run().map().next_bridge().unwrap().to);
    assert!(test.enemy_count() > 0);
    test
}

fn unfit_ships() -> [Ship; 4] {
    let sound = stock_ship("starter");
    let mut dying = sound.clone();
    dying.damage_part(sound.layout().core().unwrap(), 125.0);
    let unarmed = drained(drained(sound.clone(), Resource::Ammo), Resource::Electricity);
    [dying, unarmed, drained(sound, Resource::Fuel), stripped("starter", |_| false)]
}

/// Dies, returns to where the preview says, and survives a minute with no controls held.
fn return_and_idle(test: &mut TestRun) {
    die(test);
    let preview = test.run().return_destination(0);
    test.order(Order::ReturnToCheckpoint(0)).unwrap();
    assert_eq!(Some(test.square()), preview);
    let health = core_health(test);
    test.wait(60.0);
    assert!(!test.run().player().is_alerted() && core_health(test) == health);
    assert_eq!(test.ship().live_parts().count(), test.ship().layout().parts().len());
}

#[test]
fn a_ship_that_was_recorded_unfit_to_fight_returns_as_it_was_to_a_system_with_no_enemy() {
    for &difficulty in Difficulty::ALL {
        for ship in unfit_ships() {
            let mut test = among_enemies(ship.clone(), difficulty);
            return_and_idle(&mut test);
            assert_eq!(test.square(), test.galaxy().home());
            assert_eq!(test.held(Resource::Ammo), ship.stores().held()[Resource::Ammo]);
        }
    }
}

#[test]
fn an_unfit_ship_returns_to_the_rim_if_no_system_is_safe() {
    for ship in unfit_ships() {
        let mut test = TestRun::without_encounters();
        test.arrive_in(ship, test.square());
        return_and_idle(&mut test);
        assert!(test.run().system().is_far_from_portals());
    }
}

#[test]
fn a_sound_ship_gets_one_more_try_before_it_is_sent_back() {
    let mut test = among_enemies(stock_ship("starter"), Difficulty::Normal);
    let hostile = test.square();
    die(&mut test);
    test.order(Order::ReturnToCheckpoint(0)).unwrap();
    assert_eq!(test.square(), hostile);
    return_and_idle(&mut test);
    assert_eq!(test.square(), test.galaxy().home());
}

#[test]
fn a_ship_that_flight_assist_cannot_hold_up_does_not_return_into_a_star() {
    for class in [StarClass::NeutronStar, StarClass::WhiteDwarf, StarClass::BlackHole] {
        for kept in [is_rear, |thruster: &Placement| thruster.at == [3, -3]] {
            let mut test = TestRun::beside(class);
            test.arrive_in(stripped("starter", kept), test.square());
            return_and_idle(&mut test);
        }
    }
}

/// Tries one of nine `actions`, with one of seven `variants`.
fn try_action(test: &mut TestRun, action: u8, variant: usize) -> Result<i64, Refusal> {
    let kinds = ["laser", "cannon", "hull", "armour-wedge", "generator", "battery", "thruster"];
    let order = match action {
        0 => return test.refit_adding(&kinds[variant..(variant + 2).min(7)]),
        1 | 2 => return test.refit_without(kinds[variant]),
        3 => {
            test.damage(kinds[variant], 1e9);
            Order::Repair
        }
        4 => Order::Buy(test.run().system().shop().unwrap().upgrades()[variant % 2].kind.clone()),
        5 => Order::BuyResource(Resource::ALL[variant % 3], Amount::from_thousandths(700)),
        6 => Order::SetCheckpoint,
        7 if variant == 0 => Order::FreeCheckpoint(0),
        _ => Order::ReturnToCheckpoint(variant % test.run().lives().checkpoints().len()),
    };
    test.order(order)
}

proptest! {
    #![proptest_config(fixed_cases(48))]

    #[test]
    fn no_sequence_of_buying_building_removing_repairing_and_returning_makes_pixels(
        pixels in 0..900_u64,
        actions in prop::collection::vec((0..9_u8, 0..7_usize), 1..40),
    ) {
        let mut test = TestRun::at_the_shop(pixels);
        let start = wealth(&test);
        let dock = test.motion().position;
        test.order(Order::SetDifficulty(Difficulty::Easy)).unwrap();
        for (action, variant) in actions {
            test.put_at(dock);
            _ = try_action(&mut test, action, variant);
            prop_assert!(wealth(&test) <= start + 1e-6, "{} from {start}", wealth(&test));
        }
    }
}

#[test]
fn giving_up_needs_a_lost_ship_and_ends_the_run_for_good() {
    let mut test = TestRun::new();
    assert_eq!(test.order(Order::GiveUp), Err(Refusal::ShipNotLost));
    die(&mut test);
    assert_eq!(test.run().stats().outcome(), None);
    test.order(Order::GiveUp).unwrap();
    test.order(Order::SetDifficulty(Difficulty::Easy)).unwrap();
    assert_eq!(test.order(Order::ReturnToCheckpoint(0)), Err(Refusal::RunIsOver));
    assert_eq!(test.run().stats().outcome(), Some(Outcome::Died));
}

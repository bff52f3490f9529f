//! Time-freezing matter, difficulty, and the promise that nothing makes Pixels.

use hullsong_galaxy::StarClass;
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use super::{
    autopilot::{drained, is_rear, stripped},
    *,
};

impl Trip {
    fn die(&mut self) {
        self.hurt("core", 1e9);
        assert!(self.run().lost_s().is_some());
    }

    /// What the player would have if all the ship were sold.
    fn wealth(&self) -> f64 {
        self.run().pixels().count() as f64 + 0.9 * self.ship().layout().value().count() as f64
    }
}

#[test]
fn three_units_bring_the_ship_back_to_its_last_arrival_and_then_the_run_ends() {
    let mut trip = Trip::new();
    trip.clear();
    trip.jump().unwrap();
    let (at, stores) = (trip.run().at(), trip.ship().stores().held());
    trip.clear();
    let pixels = trip.run().pixels();
    for left in [2.0, 1.0, 0.0] {
        trip.die();
        assert_eq!(trip.order(Order::TriggerMatter(0)), Ok(0));
        assert_eq!(
            (trip.run().at(), trip.run().pixels(), trip.run().matter().unwrap().units()),
            (at, pixels, left)
        );
        assert!(trip.ship().stores().held() == stores && trip.run().enemies_near().count() == 0);
    }
    trip.die();
    assert_eq!(
        (trip.run().record().outcome(), trip.order(Order::TriggerMatter(0))),
        (Some(Outcome::Died), Err(Refusal::NoMatter))
    );
}

#[test]
fn a_unit_set_by_hand_stays_and_refunds_since_are_charged_back_or_left_off() {
    for is_spent in [false, true] {
        let mut trip = Trip::at_the_shop(0);
        let (home, parts) = (trip.run().at(), trip.ship().layout().parts().len());
        trip.order(Order::SetMatter).unwrap();
        assert_eq!(trip.order(trip.without("laser")), Ok(108));
        trip.jump().unwrap();
        if is_spent {
            trip.turn(|turn| turn.run.purse = Pixels::default());
        }
        assert_eq!(
            trip.run()
                .anchors()
                .iter()
                .map(|it| (it.at() == home, it.is_by_hand()))
                .collect::<Vec<_>>(),
            [(true, true), (false, false)]
        );
        assert_eq!(trip.order(Order::TriggerMatter(0)), Ok(if is_spent { 0 } else { -108 }));
        assert_eq!((trip.run().at(), trip.ship().layout().parts().len() < parts), (home, is_spent));
    }
}

#[test]
fn difficulty_changes_at_any_time_and_the_easiest_never_runs_out() {
    let mut trip = Trip::new();
    let harm = Difficulty::ALL.iter().rev().map(|&difficulty| {
        trip.order(Order::SetDifficulty(difficulty)).unwrap();
        trip.hurt("core", 10.0);
        let harm = 1.0 - trip.ship().condition(trip.ship().layout().core().unwrap());
        trip.order(Order::Repair).unwrap();
        harm
    });
    assert!(harm.is_sorted_by(|harder, easier| harder > easier));
    for _ in 0..8 {
        trip.die();
        trip.order(Order::TriggerMatter(0)).unwrap();
    }
}

/// One jump from a cleared home, among enemies, with a unit that holds this `ship`.
fn among_enemies(ship: Ship, difficulty: Difficulty) -> (Trip, Square) {
    let mut trip = Trip::undisturbed();
    trip.clear();
    trip.order(Order::SetDifficulty(difficulty)).unwrap();
    let next = trip.run().next_bridge().unwrap().to;
    trip.turn(|turn| turn.arrive(next, ship, Vec::new()));
    assert!(trip.run().enemies_near().count() > 0);
    (trip, next)
}

fn unfit_ships() -> [Ship; 4] {
    let sound = stripped("starter", |_| true);
    let mut dying = sound.clone();
    dying.hurt(sound.layout().core().unwrap(), 125.0);
    let unarmed = drained(drained(sound.clone(), Resource::Ammo), Resource::Electricity);
    [dying, unarmed, drained(sound, Resource::Fuel), stripped("starter", |_| false)]
}

impl Trip {
    /// Dies and returns, where the Lives page says, and lets a minute pass with hands off.
    fn return_and_idle(&mut self) {
        self.die();
        let place = self.run().place_of_return(0);
        self.order(Order::TriggerMatter(0)).unwrap();
        assert_eq!(Some(self.run().at()), place);
        let core = self.ship().layout().core().unwrap();
        let condition = self.ship().condition(core);
        self.wait(60.0);
        assert!(!self.run().is_alerted() && self.ship().condition(core) == condition);
        assert_eq!(self.ship().living().count(), self.ship().layout().parts().len());
    }
}

#[test]
fn a_ship_that_was_recorded_unfit_to_fight_returns_as_it_was_to_a_system_with_no_enemy() {
    for &difficulty in Difficulty::ALL {
        for ship in unfit_ships() {
            let (mut trip, _) = among_enemies(ship.clone(), difficulty);
            trip.return_and_idle();
            assert_eq!(trip.run().at(), trip.run().galaxy().home());
            assert_eq!(
                trip.ship().stores().held()[Resource::Ammo],
                ship.stores().held()[Resource::Ammo]
            );
        }
    }
}

#[test]
fn with_no_such_system_it_returns_to_the_rim() {
    for ship in unfit_ships() {
        let mut trip = Trip::undisturbed();
        trip.turn(|turn| turn.arrive(turn.run.here.at, ship, Vec::new()));
        trip.return_and_idle();
        assert!(trip.run().is_far_out());
    }
}

#[test]
fn a_sound_ship_gets_one_more_try_before_it_is_sent_back() {
    let (mut trip, next) = among_enemies(stripped("starter", |_| true), Difficulty::Normal);
    trip.die();
    trip.order(Order::TriggerMatter(0)).unwrap();
    assert_eq!(trip.run().at(), next);
    trip.return_and_idle();
    assert_eq!(trip.run().at(), trip.run().galaxy().home());
}

#[test]
fn a_ship_that_flight_assist_cannot_hold_up_does_not_return_into_a_star() {
    for class in [StarClass::NeutronStar, StarClass::WhiteDwarf, StarClass::BlackHole] {
        for ship in [stripped("starter", is_rear), stripped("starter", |one| one.at == [3, -4])] {
            let mut trip = Trip::beside(class);
            trip.turn(|turn| turn.arrive(turn.run.here.at, ship, Vec::new()));
            trip.return_and_idle();
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_sequence_of_buying_building_removing_repairing_and_rewinding_makes_pixels(
        pixels in 0..900_u64,
        deeds in prop::collection::vec((0..9, 0..7_usize), 1..40),
    ) {
        const KINDS: [&str; 7] = ["laser", "cannon", "hull", "armour-wedge", "generator", "battery", "thruster"];
        let mut trip = Trip::at_the_shop(pixels);
        let (start, berth) = (trip.wealth(), trip.0.view().player().unwrap().motion().position);
        trip.order(Order::SetDifficulty(Difficulty::Easy)).unwrap();
        for (deed, which) in deeds {
            trip.put_at(berth);
            let order = match deed {
                0 => trip.adding(&KINDS[which..(which + 2).min(7)]),
                1 | 2 => trip.without(KINDS[which]),
                3 => {
                    trip.hurt(KINDS[which], 1e9);
                    Order::Repair
                }
                4 => Order::Buy(trip.run().shop().unwrap().upgrades()[which % 2].kind.clone()),
                5 => Order::Load(Resource::ALL[which % 3], Amount::from_thousandths(700)),
                6 => Order::SetMatter,
                7 if which == 0 => Order::FreeMatter(0),
                _ => Order::TriggerMatter(which % trip.run().anchors().len()),
            };
            trip.order(order).ok();
            prop_assert!(trip.wealth() <= start + 1e-6, "{} from {start}", trip.wealth());
        }
    }
}

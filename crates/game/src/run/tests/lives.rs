//! Time-freezing matter, difficulty, and the promise that nothing makes Pixels.

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use super::*;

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

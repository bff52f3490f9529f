//! Items, artifacts and trade.

use hullsong_economy::Resource;
use hullsong_encounter::Sort;
use hullsong_ship::Veiling;
use proptest::prelude::*;

use super::*;
use crate::{Command, Information, Refusal};

fn at_peace() -> Trip {
    Trip::at_the_shop(5000)
}

#[test]
fn cargo_has_mass_and_what_has_no_room_counts_three_times() {
    let mut trip = at_peace();
    let (empty_kg, nimble) = (trip.ship().mass().kg, trip.ship().handling().best_m_s2());
    let crates = [trip.give("void-calf"), trip.give("supply-crate")];
    assert_eq!(trip.ship().mass().kg - empty_kg, 1500.0 + 3.0 * 200.0);
    assert!(trip.ship().handling().best_m_s2() < 0.95 * nimble);
    trip.turn(|turn| turn.learn("cargo-bay"));
    trip.order(trip.adding(&["cargo-bay"])).unwrap();
    assert_eq!(trip.ship().mass().kg - empty_kg, 1100.0 + 1700.0);
    crates.into_iter().for_each(|it| assert_eq!(trip.order(Order::Jettison(it)), Ok(0)));
    assert_eq!(trip.ship().mass().kg - empty_kg, 1100.0);
}

#[test]
fn an_item_can_be_a_mystery_need_another_break_evolve_or_be_trapped() {
    let mut trip = at_peace();
    let name = |trip: &Trip| {
        trip.run().words_for(CONTENT.compendium().item("booby-trap").unwrap()).0.to_owned()
    };
    let (trap, unknown) = (trip.give("booby-trap"), name(&trip));
    trip.order(Order::Use(trap)).unwrap();
    trip.wait(0.5);
    assert!(
        !trip.ship().hurt_parts().is_empty()
            && unknown != "Booby trap"
            && name(&trip) == "Booby trap"
    );

    let kit = trip.give("patch-kit");
    assert_eq!([(); 2].map(|()| trip.order(Order::Use(kit))), [Ok(0), Err(Refusal::Resting(30))]);
    trip.wait(30.0);
    trip.order(Order::Use(kit)).unwrap();
    assert!(trip.ship().hurt_parts().is_empty() && !trip.has("patch-kit"));

    let [strongbox, bank] = ["strongbox", "data-bank"].map(|it| trip.give(it));
    assert!(trip.order(Order::Use(strongbox)).is_err() && trip.order(Order::Use(bank)).is_err());
    trip.give("skeleton-key");
    assert!(trip.order(Order::Use(strongbox)).is_ok() && !trip.has("strongbox"));

    trip.give("warm-egg");
    (0..2).for_each(|_| trip.wander());
    assert!(trip.has("hull-weaver") && !trip.has("warm-egg"));
}

/// A ship with the unjinxed part of this kind on its nose.
fn fitted_with(kind: &str) -> Trip {
    let mut trip = at_peace();
    assert!(
        trip.order(trip.adding(&[kind])).is_err()
            && CONTENT.run().blueprints.iter().all(|it| it.kind != kind)
    );
    let number = trip.give(kind);
    trip.reload();
    trip.order(Order::Use(number)).unwrap();
    trip.order(trip.adding(&[kind])).unwrap();
    trip.wait(0.5);
    trip
}

#[test]
fn each_unjinxed_part_does_what_its_kind_should_not() {
    let mut helm = hullsong_pilot::Helm::default();
    (helm.buttons[1], helm.flight_assist) = (true, false);
    let mut shy = fitted_with("shy-hull");
    shy.step(&[Command::Helm(helm)]);
    assert!(shy.ship().is_veiled(Veiling::Cloak));

    let warded = fitted_with("warding-radar");
    assert!(
        warded.ship().radar_ps() > 0.0
            && glam::Vec2::AXES.iter().all(|&it| warded.ship().shield_toward(-it).is_some())
    );

    let mut lunging = fitted_with("lunging-cannon");
    helm.triggers[1] = true;
    lunging.step(&[Command::Helm(helm)]);
    let motion = *lunging.0.view().player().unwrap().motion();
    assert!(motion.velocity.dot(motion.nose()) > 7.0, "{motion:?}");

    assert!(fitted_with("restless-reactor").run().is_equipped_for(Departure::Panic));

    let charges = [fitted_with("giving-engine"), at_peace()].map(|mut trip| {
        let held = trip.ship().stores().held();
        trip.turn(|turn| turn.arena.charge(turn.run.player, held));
        trip.wait(10.0);
        trip.ship().stores().held()[Resource::Electricity].units()
    });
    assert!(charges[0] > 1.5 * charges[1], "{charges:?}");
}

#[test]
fn each_other_artifact_does_what_it_says() {
    let used = |id| {
        let mut trip = Trip::new();
        let (held, number) = (trip.ship().stores().held(), trip.give(id));
        trip.turn(|turn| turn.arena.charge(turn.run.player, held));
        trip.reload();
        trip.order(Order::Use(number)).unwrap();
        trip.wait(0.1);
        trip
    };
    let borrowed = used("borrowing-battery");
    assert!(
        borrowed.ship().stores().level(Resource::Electricity) > 0.9
            && borrowed.run().happenstance("debt").is_some()
    );
    assert!(used("homing-missile").run().happenstance("scouting").is_some());
    assert_eq!(used("time-dilator").run().enemies_near().next().unwrap().ship().spells().len(), 3);
    let far = |trip: Trip| trip.run().outlook(trip.run().course()[6]).is_some();
    assert!(far(used("far-mirror")) && !far(Trip::new()));

    let mut trip = at_peace();
    let (run, disruptor) = (trip.run().galaxy().clone(), trip.give("space-disruptor"));
    let doomed =
        run.bridges(run.home()).into_iter().map(|it| it.to).find(|&it| trip.run().is_plain(it));
    trip.order(Order::SetCourse(run.home())).unwrap();
    assert!(trip.order(Order::Use(disruptor)).is_err());
    let doomed = doomed.unwrap_or(trip.run().peoples()[0].capital);
    trip.turn(|turn| turn.run.chart.course = vec![run.home(), doomed]);
    trip.order(Order::Use(disruptor)).unwrap();
    trip.warp(doomed);
    trip.wait(1.0);
    assert_eq!((trip.run().sky().globes().count(), trip.0.view().arena().vessels().len()), (0, 1));
    assert!(trip.run().portals().count() > 0 && !trip.has("space-disruptor"));
}

#[test]
fn a_return_by_matter_takes_one_later_item_along_and_nothing_that_was_sold() {
    let mut trip = at_peace();
    let [sold, _] = ["star-ash", "trophy"].map(|it| trip.give(it));
    trip.order(Order::SetMatter).unwrap();
    let [keepsake, _] = ["bent-strut", "rangefinder"].map(|it| trip.give(it));
    assert!(trip.order(Order::Deal(Deal::Sell(sold))).unwrap() > 0);
    trip.order(Order::Treasure(keepsake)).unwrap();
    trip.order(Order::TriggerMatter(0)).unwrap();
    assert!(trip.run().cargo().map(|it| it.0.id.as_str()).eq(["trophy", "bent-strut"]));
}

#[test]
fn a_people_pays_by_what_it_cares_for_and_sells_knowledge_and_passage() {
    let mut trip = Trip::meeting("friendly");
    let cares = trip.run().peoples()[0].cares;
    let shares = cares.map(|sort| {
        let item = CONTENT
            .compendium()
            .items()
            .filter(|it| it.sort == sort && it.wakes.is_none())
            .max_by(|a, b| a.worth.total_cmp(&b.worth))
            .unwrap();
        let number = trip.give(&item.id);
        trip.order(Order::Deal(Deal::Sell(number))).unwrap() as f32
            / trip.run().bounties(item.worth).count() as f32
    });
    assert!(shares[0] > 2.5 * shares[1], "{shares:?}");

    let known = |trip: &Trip| {
        CONTENT
            .technologies()
            .technologies()
            .iter()
            .filter(|it| trip.run().research().knows(it))
            .count()
    };
    let (before, ash) = (known(&trip), trip.give("star-ash"));
    assert_eq!(trip.order(Order::Deal(Deal::Scan)), Ok(0));
    assert!(
        known(&trip) >= before
            && trip.run().learning_of(0).iter().all(|it| trip.run().research().knows(it))
    );
    trip.order(Order::Deal(Deal::Give(ash))).unwrap();
    assert!(trip.run().relation(0).unwrap().standing > 0);
    assert!(
        trip.order(Order::Deal(Deal::Ask(Information::AddressList))).unwrap() < 0
            && trip.run().book().count() >= 4
    );
    assert_eq!([(); 2].map(|()| trip.order(Order::Deal(Deal::Map)).is_ok()), [true, false]);

    let to = trip.run().ferry_to().unwrap();
    assert!(trip.order(Order::Deal(Deal::Ferry)).unwrap() < 0);
    trip.wait(5.0);
    assert_eq!((trip.run().at(), trip.run().is_between_stars()), (to, false));

    let mut trip = Trip::new();
    trip.warp(trip.run().peoples()[0].capital);
    trip.wait(0.5);
    assert!(
        trip.order(Order::Deal(Deal::Jumpgate)).unwrap() < 0
            && trip.run().hyperspace_left_s().is_some()
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_round_of_trades_makes_pixels(standing in -2..=5, steps in prop::collection::vec((0..5, 0..9_usize), 40)) {
        let mut trip = Trip::meeting("friendly");
        trip.turn(|turn| turn.run.meetings.relations.values_mut().for_each(|it| it.standing = standing));
        let before = trip.run().pixels();
        for (kind, index) in steps {
            // Whoever is buying may care for anything.
            let mut peoples = trip.run().peoples().to_vec();
            peoples[0].cares[0] = Sort::COMMON[index % 6];
            trip.turn(|turn| turn.run.peoples = std::sync::Arc::<[People]>::from(peoples).into());
            let held = trip.run().cargo().nth(index % 3).map_or(0, |it| it.0.number);
            _ = trip.order(Order::Deal([Deal::Buy(index % 3), Deal::Sell(held), Deal::Sell(held), Deal::Fill(Resource::Fuel), Deal::Scan][kind as usize]));
            prop_assert!(trip.run().pixels() <= before);
        }
    }
}

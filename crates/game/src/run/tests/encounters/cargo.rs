//! Items, artifacts and trade with a people.

use hullsong_encounter::ItemSort;
use hullsong_ship::VeilKind;
use proptest::prelude::*;

use super::*;

fn deal(test: &mut TestRun, deal: Deal) -> Result<i64, Refusal> {
    test.order(Order::Deal(deal))
}

#[test]
fn cargo_has_mass_and_what_has_no_room_counts_three_times() {
    let mut test = TestRun::at_the_shop(5000);
    let empty = test.ship().clone();
    let added_kg = |test: &TestRun| test.ship().mass().kg - empty.mass().kg;
    let serials = ["void-calf", "supply-crate"].map(|id| give(&mut test, id));
    assert_eq!(added_kg(&test), 1500.0 + 3.0 * 200.0);
    assert!(test.ship().handling().best_m_s2() < 0.95 * empty.handling().best_m_s2());
    test.learn_blueprint("cargo-bay");
    test.refit_adding(&["cargo-bay"]).unwrap();
    assert_eq!(added_kg(&test), 1100.0 + 1700.0);
    assert_eq!(serials.map(|serial| test.order(Order::Jettison(serial))), [Ok(0), Ok(0)]);
    assert_eq!(added_kg(&test), 1100.0);
}

#[test]
fn an_item_can_be_a_mystery_need_another_break_evolve_or_be_trapped() {
    let mut test = TestRun::at_the_shop(5000);
    let mystery = CONTENT.encounter_catalogue().item("booby-trap").unwrap();
    let trap = give(&mut test, &mystery.id);
    assert!(!test.run().cargo().is_identified(mystery));
    test.order(Order::UseItem(trap)).unwrap();
    test.wait(0.5);
    assert!(!test.is_unharmed() && test.run().cargo().is_identified(mystery));

    let use_kit = Order::UseItem(give(&mut test, "patch-kit"));
    assert_eq!(test.order(use_kit.clone()), Ok(0));
    assert_eq!(test.order(use_kit.clone()), Err(Refusal::ItemCoolingDown(30)));
    test.wait(30.0);
    test.order(use_kit).unwrap();
    assert!(test.is_unharmed() && !has_item(&test, "patch-kit"));

    let [strongbox, data_bank] = ["strongbox", "data-bank"].map(|id| give(&mut test, id));
    assert!(test.order(Order::UseItem(strongbox)).is_err());
    assert!(test.order(Order::UseItem(data_bank)).is_err());
    give(&mut test, "skeleton-key");
    assert!(test.order(Order::UseItem(strongbox)).is_ok() && !has_item(&test, "strongbox"));

    give(&mut test, "warm-egg");
    wander(&mut test);
    wander(&mut test);
    assert!(has_item(&test, "hull-weaver") && !has_item(&test, "warm-egg"));
}

/// A run in a ship with one `kind` of part on its nose, which only an artifact can teach.
fn fitted_with(kind: &str) -> TestRun {
    let mut test = TestRun::at_the_shop(5000);
    assert!(test.refit_adding(&[kind]).is_err());
    assert!(CONTENT.run().blueprints.iter().all(|ware| ware.kind != kind));
    let serial = give(&mut test, kind);
    let mut test = test.reloaded();
    test.order(Order::UseItem(serial)).unwrap();
    test.refit_adding(&[kind]).unwrap();
    test.wait(0.5);
    test
}

#[test]
fn each_part_from_an_artifact_does_what_its_kind_should_not() {
    let buttons = [false, true, false, false];
    let helm = Helm { buttons, flight_assist: false, ..Helm::default() };
    let mut shy = fitted_with("shy-hull");
    shy.hold(helm);
    assert!(shy.ship().is_veiled(VeilKind::Cloak));

    let warded = fitted_with("warding-radar");
    assert!(warded.ship().radar_ps() > 0.0);
    assert!(Vec2::AXES.iter().all(|&axis| warded.ship().shield_toward(-axis, false).is_some()));

    let mut lunging = fitted_with("lunging-cannon");
    lunging.hold(Helm { triggers: [false, true], ..helm });
    assert!(lunging.motion().velocity.dot(lunging.motion().nose()) > 7.0);

    let restless = fitted_with("restless-reactor");
    assert!(restless.run().navigator().is_equipped_for(Departure::PanicTeleport));

    let [giving, plain] =
        [fitted_with("giving-engine"), TestRun::at_the_shop(0)].map(|mut test| {
            test.drain_stores();
            test.wait(10.0);
            test.held(Resource::Electricity).units()
        });
    assert!(giving > 1.5 * plain, "{giving} {plain}");
}

#[test]
fn each_other_artifact_does_what_it_says() {
    let after_using = |id| {
        let mut test = TestRun::new();
        let serial = give(&mut test, id);
        test.drain_stores();
        let mut test = test.reloaded();
        test.order(Order::UseItem(serial)).unwrap();
        test.wait(0.1);
        test
    };
    let borrowed = after_using("borrowing-battery");
    assert!(borrowed.ship().stores().level(Resource::Electricity) > 0.9);
    assert!(state_of(&borrowed, "debt").is_some());
    assert!(state_of(&after_using("homing-missile"), "scouting").is_some());
    assert_eq!(after_using("time-dilator").first_enemy().ship().song_effects().len(), 3);
    let sees_far = |map: MapView| map.population(map.course()[6]).is_some();
    assert!(sees_far(after_using("far-mirror").run().map()));
    assert!(!sees_far(TestRun::new().run().map()));
}

#[test]
fn the_space_disruptor_erases_the_next_system_of_the_course() {
    let mut test = TestRun::at_the_shop(5000);
    let home = test.square();
    let disrupt = Order::UseItem(give(&mut test, "space-disruptor"));
    test.order(Order::SetCourse(home)).unwrap();
    assert_eq!(test.order(disrupt.clone()), Err(Refusal::NothingToErase));
    let doomed = test.run().peoples().all()[0].capital;
    test.edit(|run, _| run.exploration.set_course(vec![home, doomed]));
    test.order(disrupt).unwrap();
    test.warp(doomed);
    test.wait(1.0);
    let system = test.run().system();
    assert_eq!((system.live().globes().count(), test.0.arena.vessels().len()), (0, 1));
    assert!(system.portals().count() > 0 && !has_item(&test, "space-disruptor"));
}

#[test]
fn a_return_to_a_checkpoint_takes_one_later_item_along_and_nothing_that_was_sold() {
    let mut test = TestRun::at_the_shop(5000);
    let [sold, _] = ["star-ash", "trophy"].map(|id| give(&mut test, id));
    test.order(Order::SetCheckpoint).unwrap();
    let [keepsake, _] = ["bent-strut", "rangefinder"].map(|id| give(&mut test, id));
    assert!(deal(&mut test, Deal::Sell(sold)).unwrap() > 0);
    test.order(Order::SetKeepsake(keepsake)).unwrap();
    test.order(Order::ReturnToCheckpoint(0)).unwrap();
    assert!(test.run().cargo().items().map(|(held, _)| &held.id).eq(["trophy", "bent-strut"]));
}

#[test]
fn a_people_pays_by_what_it_prizes_and_sells_knowledge_and_passage() {
    let mut test = staged("friendly");
    let People { prized, scorned, capital, .. } = test.run().peoples().all()[0];
    let [for_prized, for_scorned] = [prized, scorned].map(|sort| {
        let items = CONTENT.encounter_catalogue().items();
        let of_sort = items.filter(|item| item.sort == sort && item.wakes.is_none());
        let dearest = of_sort.max_by(|a, b| a.worth.total_cmp(&b.worth)).unwrap();
        let serial = give(&mut test, &dearest.id);
        let paid = deal(&mut test, Deal::Sell(serial)).unwrap();
        paid as f32 / test.run().system().bounties(dearest.worth).count() as f32
    });
    assert!(for_prized > 2.5 * for_scorned, "{for_prized} {for_scorned}");

    assert_eq!(deal(&mut test, Deal::Scan), Ok(0));
    let theirs = test.run().peoples().technologies_of(0);
    assert!(theirs.iter().all(|technology| test.run().research().state().knows(technology)));
    let gift = give(&mut test, "star-ash");
    deal(&mut test, Deal::Give(gift)).unwrap();
    assert!(test.run().peoples().relation(0).unwrap().standing > 0);
    assert!(deal(&mut test, Deal::Ask(Information::AddressList)).unwrap() < 0);
    assert!(test.run().travel().address_book().count() >= 4);
    assert_eq!([(); 2].map(|()| deal(&mut test, Deal::Map).is_ok()), [true, false]);

    let to = test.run().trade().ferry_destination().unwrap();
    assert!(deal(&mut test, Deal::Ferry).unwrap() < 0);
    test.wait(5.0);
    assert_eq!(test.run().location(), Location::System(to));

    let mut test = TestRun::new();
    test.warp(capital);
    test.wait(0.5);
    assert!(deal(&mut test, Deal::Jumpgate).unwrap() < 0);
    assert!(test.run().travel().transit().unwrap().hyperspace_left_s().is_some());
}

proptest! {
    #![proptest_config(fixed_cases(12))]

    #[test]
    fn no_round_of_trades_makes_pixels(
        standing in -2..=5,
        steps in prop::collection::vec((0..5_usize, 0..9_usize), 40),
    ) {
        let mut test = staged("friendly");
        set_standing(&mut test, standing);
        let before = test.run().player().pixels();
        for (action, variant) in steps {
            // The next buyer may prize anything.
            let mut peoples = test.run().peoples().all().to_vec();
            peoples[0].prized = ItemSort::COMMON[variant % 6];
            test.edit(|run, _| run.seed.replace_peoples(peoples));
            let held = test.run().cargo().items().nth(variant % 3);
            let sell = Deal::Sell(held.map_or(0, |(held, _)| held.serial));
            let buy = Deal::Buy(variant % 3);
            let deals = [buy, sell, sell, Deal::Fill(Resource::Fuel), Deal::Scan];
            _ = deal(&mut test, deals[action]);
            prop_assert!(test.run().player().pixels() <= before);
        }
    }
}

//! Shops and refits, at their exact prices.

use hullsong_editor::RefitError;

use super::*;

fn on_sale(test: &TestRun) -> Vec<String> {
    let shop = test.run().system().shop().unwrap();
    shop.upgrades().iter().chain(shop.blueprints()).map(|ware| ware.kind.clone()).collect()
}

fn owns(test: &TestRun, kind: &str) -> bool {
    test.run().player().blueprints().has(kind)
}

#[test]
fn resources_cost_what_they_should_with_the_total_rounded_up() {
    let mut test = TestRun::at_the_shop(1000);
    test.drain_stores();
    let buy = |resource, amount| Order::BuyResource(resource, Amount::from_thousandths(amount));
    for (resource, thousandths, pixels) in [
        (Resource::Fuel, 2000, 1),
        (Resource::Fuel, 101_000, 51),
        (Resource::Ammo, 2000, 5),
        (Resource::Ammo, 3000, 8),
        (Resource::Electricity, 1000, 10),
        (Resource::Electricity, 1, 1),
    ] {
        let expected = test.held(resource) + Amount::from_thousandths(thousandths);
        assert_eq!(test.order(buy(resource, thousandths)), Ok(-pixels));
        assert_eq!(test.held(resource), expected);
    }
    assert_eq!(test.order(buy(Resource::Ammo, 99_000)), Err(Refusal::NoRoom));
    test.put_at(Vec2::ZERO);
    assert_eq!(test.order(buy(Resource::Fuel, 1)), Err(Refusal::NotAtAShop));
}

#[test]
fn a_bought_slot_refills_at_once_and_leaving_changes_nothing() {
    let mut test = TestRun::at_the_shop(5000);
    let home = test.square();
    let first = on_sale(&test);
    assert!(matches!(
        test.refit_adding(&[&first[0]]),
        Err(Refusal::Refit(RefitError::NoBlueprint(_)) | Refusal::InvalidDesign(_))
    ));
    let price = test.run().system().shop().unwrap().upgrades()[0].price.count() as i64;
    assert_eq!(test.order(Order::Buy(first[0].clone())), Ok(-price));
    let second = on_sale(&test);
    assert!(!second.contains(&first[0]) && second[1..] == first[1..] && owns(&test, &first[0]));

    // Owned wares stay on show only once nothing else is left.
    while let Some(kind) = on_sale(&test)[2..].iter().find(|kind| !owns(&test, kind)) {
        test.order(Order::Buy(kind.clone())).unwrap();
    }
    let last = on_sale(&test);
    let mut wares = CONTENT.run().blueprints.iter();
    assert!(last.len() == 5 && wares.all(|ware| owns(&test, &ware.kind) == (ware.tier == 1)));
    assert_eq!(test.order(Order::Buy(last[4].clone())), Err(Refusal::Owned));
    test.jump().unwrap();
    test.warp(home);
    assert_eq!(on_sale(&test), last);
}

#[test]
fn a_shop_that_is_shot_warns_then_closes_for_good_and_shoots_back() {
    let mut test = TestRun::at_the_shop(100);
    let fire = Helm { aim: Aim::Point(Vec2::Y * 40.0), triggers: [true, false], ..Helm::default() };
    assert_eq!([test.hold(fire), test.wait(2.0)].concat(), [RunEvent::ShopWarned(1)]);
    assert!(test.run().system().shop().is_some() && test.is_unharmed());
    assert_eq!(test.wait(3.5), [RunEvent::ShopWarned(0), RunEvent::ShopClosed]);
    test.hold(Helm::default());
    test.wait(1.0);
    assert!(!test.is_unharmed() && test.order(Order::Dock).is_err());
    test.warp(test.square());
    assert_eq!(test.run().map().has_shop(test.square()), Some(false));
}

#[test]
fn parts_cost_their_price_a_repair_a_tenth_and_a_removal_pays_back_the_rest() {
    let mut test = TestRun::at_the_shop(200);
    let fuel = test.held(Resource::Fuel);
    assert_eq!(test.refit_adding(&["fuel-tank", "generator"]), Ok(-105));
    assert_eq!(test.held(Resource::Fuel), fuel, "a new tank is empty");
    assert_eq!(test.refit_adding(&["laser"; 2]), Err(RefitError::Short(Pixels::new(25)).into()));
    assert_eq!(test.refit_without("laser"), Ok(108));

    test.damage("generator", 1e9);
    test.damage("thruster", 1.0);
    assert_eq!(test.order(Order::Repair), Ok(-12));
    assert_eq!(test.order(Order::Repair), Err(Refusal::NothingToRepair));

    test.set_pixels(100_000);
    assert_eq!(test.refit_adding(&["hull"; 45]), Err(RefitError::TooLarge.into()));
}

#[test]
fn one_press_repairs_as_far_as_the_pixels_reach() {
    let mut test = TestRun::at_the_shop(10);
    test.damage("laser", 1e9);
    test.damage("laser", 1e9);
    assert_eq!((test.order(Order::Repair), test.ship().damaged_parts().len()), (Ok(-6), 1));
    assert_eq!(test.order(Order::Repair), Err(Refusal::Short(Pixels::new(2))));
}

#[test]
fn a_ghost_is_built_as_far_as_blueprints_and_pixels_go() {
    for (pixels, ghost) in [(0, "example-sentry"), (100, "vulture-2"), (100_000, "vulture-2")] {
        let mut test = TestRun::at_the_shop(pixels);
        test.learn_blueprint("long-thruster");
        let ghost = CONTENT.stock_ship(ghost).unwrap();
        let pricing = test.run().player().refit_pricing().unwrap();
        let design = pricing.build_affordable(ghost, CONTENT.catalogue()).unwrap();
        test.order(Order::Refit(Arc::new(design))).unwrap();
        let built = test.ship().layout().parts().len();
        assert!(built > 40 && (built == ghost.parts().len()) == (pixels > 100), "{built}");
    }
}

#[test]
fn an_upgrade_is_bought_and_fitted_for_the_price_shown_or_not_at_all() {
    let mut test = TestRun::at_the_shop(100_000);
    let can_fit = |kind: &String| test.run().player().fitting(kind).is_some();
    let kind = on_sale(&test).into_iter().find(can_fit).unwrap();
    let parts = test.run().player().fitting(&kind).unwrap().parts;
    let order = Order::BuyAndFit(kind.clone());
    let price = test.run().check(&order).unwrap().count();
    test.set_pixels(price - 1);
    assert_eq!(test.order(order.clone()), Err(Refusal::Short(Pixels::new(1))));
    assert!(!owns(&test, &kind));
    test.set_pixels(price);
    assert_eq!(test.order(order), Ok(-(price as i64)));
    let fitted = test.ship().live_parts().filter(|(_, part)| part.prototype().kind == kind);
    assert!(owns(&test, &kind) && fitted.count() == parts);
}

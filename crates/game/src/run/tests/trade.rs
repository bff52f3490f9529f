//! Shops and refits, at their exact prices.

use hullsong_editor::Objection;

use super::*;

fn stock(trip: &Trip) -> Vec<String> {
    let shop = trip.run().shop().expect("it is open");
    shop.upgrades().iter().chain(shop.blueprints()).map(|it| it.kind.clone()).collect()
}

#[test]
fn resources_cost_what_they_should_with_the_total_rounded_up() {
    let mut trip = Trip::at_the_shop(1000);
    trip.alter(|it| _ = it.ship.pay(it.ship.stores().held()));
    let deals = [
        (Resource::Fuel, 2000, 1),
        (Resource::Fuel, 101_000, 51),
        (Resource::Ammo, 2000, 5),
        (Resource::Ammo, 3000, 8),
        (Resource::Electricity, 1000, 10),
        (Resource::Electricity, 1, 1),
    ];
    for (resource, thousandths, pixels) in deals {
        let (amount, before) =
            (Amount::from_thousandths(thousandths), trip.ship().stores().held()[resource]);
        assert_eq!(trip.order(Order::Load(resource, amount)), Ok(-pixels));
        assert_eq!(trip.ship().stores().held()[resource], before + amount);
    }
    assert_eq!(
        trip.order(Order::Load(Resource::Ammo, Amount::from_thousandths(99_000))),
        Err(Refusal::NoRoom)
    );
    trip.put_at(Vec2::ZERO);
    assert_eq!(
        trip.order(Order::Load(Resource::Fuel, Amount::from_thousandths(1))),
        Err(Refusal::NotAtAShop)
    );
}

#[test]
fn a_bought_slot_refills_at_once_and_leaving_changes_nothing() {
    let mut trip = Trip::at_the_shop(5000);
    let (home, first) = (trip.run().at(), stock(&trip));
    assert!(matches!(
        trip.order(trip.adding(&[&first[0]])),
        Err(Refusal::Unbuildable(Objection::NoBlueprint(_)) | Refusal::Unsound(_))
    ));
    let price = trip.run().shop().unwrap().upgrades()[0].price.count() as i64;
    assert_eq!(trip.order(Order::Buy(first[0].clone())), Ok(-price));
    let second = stock(&trip);
    assert!(
        !second.contains(&first[0])
            && second[1..] == first[1..]
            && trip.run().blueprints().has(&first[0])
    );

    // Owned wares stay on show only once nothing else is left.
    while let Some(kind) = stock(&trip)[2..].iter().find(|it| !trip.run().blueprints().has(it)) {
        trip.order(Order::Buy(kind.clone())).unwrap();
    }
    let last = stock(&trip);
    assert!(
        last.len() == 5
            && CONTENT
                .run()
                .blueprints
                .iter()
                .all(|it| trip.run().blueprints().has(&it.kind) == (it.tier == 1))
    );
    assert_eq!(trip.order(Order::Buy(last[4].clone())), Err(Refusal::Owned));
    trip.jump().unwrap();
    trip.warp(home);
    assert_eq!(stock(&trip), last);
}

#[test]
fn a_shop_that_is_shot_warns_then_closes_for_good_and_shoots_back() {
    let mut trip = Trip::at_the_shop(100);
    let (home, mut helm) = (trip.run().at(), Helm::default());
    (helm.aim, helm.triggers) = (Aim::Point(Vec2::Y * 40.0), [true, false]);
    assert_eq!([trip.step(&[Command::Helm(helm)]), trip.wait(2.0)].concat(), [News::ShopWarned(1)]);
    assert!(trip.run().shop().is_some() && trip.ship().hurt_parts().is_empty());
    assert_eq!(trip.wait(3.5), [News::ShopWarned(0), News::ShopClosed]);
    trip.step(&[Command::Helm(Helm::default())]);
    trip.wait(1.0);
    assert!(!trip.ship().hurt_parts().is_empty() && trip.order(Order::Dock).is_err());
    trip.warp(home);
    assert_eq!(trip.run().has_shop(home), Some(false));
}

#[test]
fn parts_cost_their_price_a_repair_a_tenth_and_a_removal_pays_back_the_rest() {
    let mut trip = Trip::at_the_shop(200);
    let fuel = trip.ship().stores().held()[Resource::Fuel];
    assert_eq!(trip.order(trip.adding(&["fuel-tank", "generator"])), Ok(-105));
    assert_eq!(trip.ship().stores().held()[Resource::Fuel], fuel, "a new tank is empty");
    assert_eq!(
        trip.order(trip.adding(&["laser", "laser"])),
        Err(Refusal::Unbuildable(Objection::Short(Pixels::new(25))))
    );
    assert_eq!(trip.order(trip.without("laser")), Ok(108));

    trip.hurt("generator", 1e9);
    trip.hurt("thruster", 1.0);
    assert_eq!(trip.order(Order::Repair), Ok(-12));
    assert_eq!(trip.order(Order::Repair), Err(Refusal::Whole));

    trip.turn(|turn| turn.run.purse = Pixels::new(100_000));
    assert_eq!(
        trip.order(trip.adding(&["hull"; 45])),
        Err(Refusal::Unbuildable(Objection::TooLarge))
    );
}

#[test]
fn one_press_repairs_as_far_as_the_pixels_reach() {
    let mut trip = Trip::at_the_shop(10);
    ["laser", "laser"].into_iter().for_each(|it| trip.hurt(it, 1e9));
    assert_eq!((trip.order(Order::Repair), trip.ship().hurt_parts().len()), (Ok(-6), 1));
    assert_eq!(trip.order(Order::Repair), Err(Refusal::Short(Pixels::new(2))));
}

#[test]
fn a_ghost_is_built_as_far_as_blueprints_and_pixels_go() {
    for (pixels, ghost) in [(0, "example-sentry"), (100, "vulture-7"), (100_000, "vulture-7")] {
        let (mut trip, ghost) = (Trip::at_the_shop(pixels), CONTENT.stock_ship(ghost).unwrap());
        let design = trip.run().terms().unwrap().realise(ghost, CONTENT.catalogue()).unwrap();
        trip.order(Order::Refit(Arc::new(design))).unwrap();
        let (built, all) = (trip.ship().layout().parts().len(), ghost.parts().len());
        assert!(built > 40 && (built == all) == (pixels > 100), "{built} of {all}");
    }
}

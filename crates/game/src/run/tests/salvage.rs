//! Cutting a part loose, taking it aboard, and placing or selling it.

use proptest::prelude::*;

use super::*;

/// A kind of part that a new run has no blueprint for.
const PRIZE: &str = "sting";

/// Cuts the gun off the Fly at home.
fn cut_loose(test: &mut TestRun) {
    let fly = test.first_enemy();
    let layout = fly.ship().layout().clone();
    let gun = layout.parts().iter().position(|part| part.prototype().kind == PRIZE).unwrap();
    test.shoot_off(fly.id(), |part| part.joints().contains(&gun));
}

fn spares(test: &TestRun, kind: &str) -> u32 {
    test.run().salvage().spares().find(|(part, _)| part.kind == kind).map_or(0, |(_, count)| count)
}

/// A run at home that has the Fly's gun in its hold, and no enemy left.
fn with_a_spare() -> TestRun {
    let mut test = TestRun::new();
    cut_loose(&mut test);
    let at = test
        .run()
        .salvage()
        .loose_parts()
        .find(|part| part.prototype.kind == PRIZE)
        .unwrap()
        .position;
    test.put_at(at + Vec2::X * 20.0);
    test.wait(0.2);
    test.kill_enemies();
    test
}

#[test]
fn a_gun_that_is_cut_loose_is_marked_and_waits_and_flying_near_takes_it_aboard() {
    let mut test = TestRun::new();
    assert_eq!(test.run().salvage().loose_parts().count(), 0);
    cut_loose(&mut test);
    test.kill_enemies();
    test.wait(20.0);
    let mut test = test.reloaded();
    let at = test
        .run()
        .salvage()
        .loose_parts()
        .find(|part| part.prototype.kind == PRIZE)
        .unwrap()
        .position;
    assert_eq!(spares(&test, PRIZE), 0);
    test.put_at(at + Vec2::X * 20.0);
    assert!(
        test.wait(0.2)
            .iter()
            .any(|event| matches!(event, RunEvent::Salvaged(kind, _) if kind == PRIZE))
    );
    assert_eq!(spares(&test, PRIZE), 1);
}

#[test]
fn a_spare_is_free_to_place_once_with_no_blueprint_and_goes_back_to_the_hold() {
    assert!(TestRun::at_the_shop(900).refit_adding(&[PRIZE]).is_err());
    let mut test = with_a_spare();
    test.set_pixels(900);
    assert!(test.refit_adding(&[PRIZE, PRIZE]).is_err());
    assert_eq!((test.refit_adding(&[PRIZE]), spares(&test, PRIZE)), (Ok(0), 0));
    assert_eq!((test.refit_without(PRIZE), spares(&test, PRIZE)), (Ok(0), 1));
}

#[test]
fn selling_a_spare_pays_a_tenth_of_its_price_once() {
    let mut test = with_a_spare();
    let price = CONTENT.catalogue().get(PRIZE).unwrap().price.count() as i64;
    assert_eq!(test.order(Order::SellSalvage(PRIZE.into())), Ok(price / 10));
    assert_eq!(test.order(Order::SellSalvage(PRIZE.into())), Err(Refusal::NotOnOffer));
}

#[test]
fn most_of_what_is_still_joined_to_a_dying_core_burns() {
    let mut test = TestRun::without_encounters();
    let (mut built, mut survived) = (0, 0);
    for square in test.systems_of_tier_3(12) {
        test.warp(square);
        let parts =
            test.run().system().enemies_near().flat_map(|enemy| enemy.ship().layout().parts());
        built += parts.filter(|part| part.prototype().is_salvageable()).count();
        test.kill_enemies();
        survived += test.run().salvage().loose_parts().count();
    }
    assert!(survived > 0 && survived * 10 < built, "{survived} of {built}");
}

/// The Pixels that the player would have if the ship and the hold were sold.
fn wealth(test: &mut TestRun) -> f64 {
    let stock = test.edit(|run, _| run.player.salvage().clone());
    let price = |kind| CONTENT.catalogue().get(kind).unwrap().price.count() as f64;
    let bought = stock.bought_parts(test.ship().layout()).into_iter();
    let salvaged = stock
        .kinds()
        .map(|kind| 0.1 * price(kind) * f64::from(stock.spare(kind) + stock.fitted(kind)));
    test.run().player().pixels().count() as f64
        + bought.map(|(kind, count)| 0.9 * price(kind) * f64::from(count)).sum::<f64>()
        + salvaged.sum::<f64>()
}

proptest! {
    #![proptest_config(fixed_cases(64))]

    #[test]
    fn no_sequence_of_salvaging_selling_repairing_and_returning_makes_pixels(
        pixels in 0..600_u64,
        actions in prop::collection::vec((0..8_u8, 0..3_usize), 1..40),
    ) {
        let mut test = TestRun::at_the_shop(pixels);
        test.order(Order::SetDifficulty(Difficulty::Easy)).unwrap();
        let mut earned = wealth(&mut test);
        for (action, variant) in actions {
            let kind = [PRIZE, "laser", "generator"][variant];
            _ = match action {
                0 => {
                    test.edit(|run, _| run.player.salvage_mut().add(kind));
                    earned += 0.1 * CONTENT.catalogue().get(kind).unwrap().price.count() as f64;
                    continue;
                }
                1 | 2 => test.refit_adding(&[kind]),
                3 => test.refit_without(kind),
                4 => test.order(Order::SellSalvage(kind.into())),
                5 => {
                    test.damage(kind, 1e9);
                    test.order(Order::Repair)
                }
                6 => test.order(Order::SetCheckpoint),
                _ => test.order(Order::ReturnToCheckpoint(variant % test.run().lives().checkpoints().len())),
            };
            let now = wealth(&mut test);
            prop_assert!(now <= earned + 1e-6, "{now} from {earned}");
        }
    }
}

#[test]
fn an_enemy_that_is_whole_again_after_a_return_does_not_give_the_same_part_twice() {
    let mut test = TestRun::new();
    for _ in 0..2 {
        let is_loose = |test: &TestRun| {
            test.run()
                .salvage()
                .loose_parts()
                .find(|part| part.prototype.kind == PRIZE)
                .map(|part| part.position)
        };
        cut_loose(&mut test);
        if let Some(at) = is_loose(&test) {
            test.put_at(at + Vec2::X * 20.0);
        }
        test.wait(0.2);
        assert_eq!(spares(&test, PRIZE), 1);
        test.order(Order::ReturnToCheckpoint(0)).unwrap();
    }
}

//! How perks are earned, offered, taken and raised in a run.

use hullsong_content::PerkFamily;
use hullsong_starsystem::{Mission, roster};

use super::*;

fn offer(test: &TestRun) -> Vec<String> {
    test.run().perks().offer().map(|perk| perk.id.clone()).collect()
}

fn earn(test: &mut TestRun) {
    test.edit(|run, context| rewards::earn_perk(run, context, PerkSource::Warden));
}

fn grant(test: &mut TestRun, id: &str) {
    test.edit(|run, context| {
        run.perks.take(id);
        rewards::apply_perk(run, context, id);
    });
}

fn perks_in_arena(test: &TestRun) -> BTreeSet<String> {
    test.0.arena.perks_of(test.vessel().id()).iter().map(|rule| rule.perk().to_owned()).collect()
}

#[test]
fn a_warden_offers_three_perks_and_the_one_taken_outlasts_a_save_a_jump_and_a_death() {
    let mut test = TestRun::new();
    assert_eq!(test.order(Order::TakePerk("thorns".into())), Err(Refusal::NotOnOffer));
    let (gate, _) = test.galaxy().tier_gates().next().unwrap();
    test.warp(gate);
    assert!(test.kill_enemies().contains(&RunEvent::PerkEarned));
    let mut test = test.reloaded();
    let [first, second, _] = offer(&test).try_into().unwrap();
    assert_eq!(test.order(Order::TakePerk(first.clone())), Ok(0));
    assert_eq!(test.order(Order::TakePerk(second)), Err(Refusal::NotOnOffer));
    let held = BTreeSet::from([first]);
    assert_eq!(perks_in_arena(&test.reloaded()), held);
    test.jump().unwrap();
    assert_eq!(perks_in_arena(&test), held);
    test.kill(vec![test.vessel().id()]);
    test.order(Order::ReturnToCheckpoint(0)).unwrap();
    assert_eq!(perks_in_arena(&test), held);
}

#[test]
fn only_the_first_duel_of_a_tier_offers_perks() {
    let mut test = TestRun::new();
    let galaxy = test.galaxy();
    let has_duel = |&square: &Square| {
        Mission::of(&galaxy, square, &roster(&galaxy, square)) == Some(Mission::Duel)
    };
    let systems = test.systems_of_tier_3(400).into_iter().filter(has_duel).take(2);
    let earned = Vec::from_iter(systems.map(|square| {
        test.warp(square);
        test.kill_enemies().contains(&RunEvent::PerkEarned)
    }));
    assert_eq!(earned, [true, false]);
}

#[test]
fn two_cards_suit_the_ship_and_none_is_held_already_or_needs_an_unknown_motif() {
    let mut test = TestRun::new();
    let mut taken = BTreeSet::new();
    for _ in 0..12 {
        earn(&mut test);
        let cards = Vec::from_iter(test.run().perks().offer());
        let families: BTreeSet<PerkFamily> = cards.iter().map(|perk| perk.family).collect();
        assert_eq!(families.len(), 3);
        assert!(cards[..2].iter().all(|perk| perk.suits(test.ship().layout())));
        assert!(cards.iter().all(|perk| perk.needs.is_empty() && !taken.contains(&perk.id)));
        let id = cards[0].id.clone();
        test.order(Order::TakePerk(id.clone())).unwrap();
        taken.insert(id);
    }
}

#[test]
fn choices_wait_their_turn_and_other_cards_cost_double_each_time() {
    let mut test = TestRun::new();
    test.set_pixels(350);
    assert_eq!(test.order(Order::RedrawPerks), Err(Refusal::NotOnOffer));
    earn(&mut test);
    let first = offer(&test);
    earn(&mut test);
    assert_eq!(offer(&test), first);
    assert_eq!(test.order(Order::RedrawPerks), Ok(-100));
    assert!(offer(&test).iter().all(|id| !first.contains(id)));
    assert_eq!(test.order(Order::RedrawPerks), Ok(-200));
    assert_eq!(test.order(Order::RedrawPerks), Err(Refusal::Short(Pixels::new(350))));
    for cards_left in [3, 0] {
        test.order(Order::TakePerk(offer(&test).remove(0))).unwrap();
        assert_eq!(offer(&test).len(), cards_left);
    }
}

#[test]
fn a_perk_is_raised_twice_for_pixels_unless_a_rank_would_do_nothing() {
    let mut test = TestRun::at_the_shop(20_000);
    grant(&mut test, "thorns");
    grant(&mut test, "boomerang");
    let raises = ["thorns", "thorns", "thorns", "boomerang", "fork"]
        .map(|id| test.order(Order::RaisePerk(id.into())));
    assert_eq!(
        raises,
        [
            Ok(-2500),
            Ok(-9000),
            Err(Refusal::TopRank),
            Err(Refusal::TopRank),
            Err(Refusal::NotOnOffer)
        ]
    );
}

#[test]
fn the_drawback_of_a_risk_applies_at_once_and_in_later_systems() {
    let mut test = TestRun::at_the_shop(0);
    let fuel = |test: &TestRun| test.ship().stores().capacity()[Resource::Fuel];
    let before = fuel(&test);
    grant(&mut test, "fumes");
    let after = fuel(&test);
    test.jump().unwrap();
    assert!(after < before && fuel(&test) == after);
}

#[test]
fn a_run_that_holds_the_perk_of_a_missing_mod_names_it() {
    let mut test = TestRun::new();
    test.edit(|run, _| run.perks.take("from-a-mod"));
    let error = Game::load(CONTENT.clone(), test.0.save()).err().unwrap();
    assert!(error.to_string().contains("the perk `from-a-mod`"), "{error}");
}

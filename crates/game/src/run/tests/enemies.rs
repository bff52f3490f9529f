//! Waves, escorts, elites, asteroids, escapes, and the way out for a crippled player.

use hullsong_starsystem::{MAX_FIGHTING, roster};

use super::*;

/// An invulnerable ship in a system of tier 8, which has at least eight enemies.
fn in_a_crowded_system(is_gate: bool) -> TestRun {
    let mut test = TestRun::without_encounters();
    let galaxy = test.galaxy();
    let mut route = galaxy.route_to_centre().iter().copied();
    test.warp(
        route
            .find(|&square| galaxy.tier(square) == 8 && galaxy.is_tier_gate(square) == is_gate)
            .unwrap(),
    );
    test.edit_arena(|arena, player| arena.set_damage_factor(player, 0.0));
    test
}

fn is_gun(part: &Part) -> bool {
    part.machines().gun.is_some() && !part.machines().core
}

#[test]
fn four_enemies_fight_at_once_and_the_rest_come_in_announced_waves() {
    let mut test = in_a_crowded_system(false);
    let total = roster(&test.galaxy(), test.square()).iter().filter(|one| one.is_enemy()).count();
    assert_eq!((test.enemy_count(), test.run().system().reserve_count()), (4, total - 4));
    let (mut kills, mut announced) = (0, 0);
    while test.enemy_count() > 0 {
        let mut events = test.kill(vec![test.first_enemy().id()]);
        assert!(
            test.enemy_count() <= MAX_FIGHTING.min(4 + announced - kills - 1),
            "none comes unannounced"
        );
        events.extend(test.wait(WAVE_WARNING_S));
        announced += events
            .iter()
            .map(|event| if let RunEvent::WaveCalled(count) = event { *count } else { 0 })
            .sum::<usize>();
        kills += 1;
        assert!(test.enemy_count() <= MAX_FIGHTING);
    }
    assert_eq!((kills, announced), (total, total - 4));
}

#[test]
fn a_warden_fights_alone_and_calls_one_escort_when_it_loses_a_signature_part() {
    let mut test = in_a_crowded_system(true);
    let warden = test.first_enemy().id();
    test.edit_arena(|arena, player| arena.provoke(warden, player));
    test.put_at(test.first_enemy().motion().position + Vec2::X * 100.0);
    test.wait(6.0);
    assert_eq!(test.enemy_count(), 1);
    let layout = test.first_enemy().ship().layout().clone();
    let lost = layout.parts()[layout.signature_parts()[0]].centre();
    test.shoot_off(warden, |part| part.centre() == lost);
    test.wait(WAVE_WARNING_S + 1.0);
    assert_eq!(test.enemy_count(), 2);
}

#[test]
fn from_tier_3_some_enemies_are_elites_that_are_worth_more_than_their_stock_ship() {
    let mut test = TestRun::without_encounters();
    let mut elites = 0;
    for square in test.systems_of_tier_3(30) {
        test.warp(square);
        let system = test.run().system();
        for elite in system.enemies_near().filter(|enemy| system.is_elite(enemy.id())) {
            let stock = format!("{}-3", elite.pilot().kind().unwrap().name());
            let has_special =
                |part: &Part| CONTENT.run().elite_parts.concat().contains(&part.prototype().kind);
            assert!(elite.ship().layout().parts().iter().any(has_special));
            assert!(elite.ship().layout().value() > stock_ship(&stock).layout().value());
            elites += 1;
        }
    }
    assert!((3..20).contains(&elites), "{elites}");
}

#[test]
fn asteroids_lie_among_the_enemies_and_can_be_cut_apart_for_no_pay() {
    let mut test = TestRun::without_encounters();
    test.warp(test.systems_of_tier_3(1)[0]);
    test.kill_enemies();
    let is_asteroid = |ship: &&Vessel| test.run().system().is_asteroid(ship.id());
    let asteroids =
        Vec::from_iter(test.0.view().arena().vessels().iter().filter(is_asteroid).map(Vessel::id));
    assert!((1..=4).contains(&asteroids.len()), "{asteroids:?}");
    let pixels = test.run().player().pixels();
    test.shoot_off(asteroids[0], |part| part.machines().core);
    assert!(test.0.view().arena().vessel(asteroids[0]).is_none());
    test.wait(3.0);
    assert_eq!(test.run().player().pixels(), pixels);
}

#[test]
fn a_disarmed_fly_gets_away_and_pays_nothing() {
    let mut test = TestRun::new();
    let (fly, pixels) = (test.first_enemy().id(), test.run().player().pixels());
    test.edit_arena(|arena, player| arena.provoke(fly, player));
    test.shoot_off(fly, is_gun);
    assert!(test.wait(20.0).contains(&RunEvent::EnemyEscaped));
    assert_eq!((test.enemy_count(), test.run().player().pixels()), (0, pixels));
}

#[test]
fn a_player_with_no_guns_or_no_thrusters_is_helpless_at_once_and_a_life_is_the_way_out() {
    for is_lost in [is_gun, |part: &Part| part.machines().rocket.is_some()] {
        let mut test = TestRun::new();
        let (fly, own) = (test.first_enemy().id(), test.vessel().id());
        test.edit_arena(|arena, player| arena.provoke(fly, player));
        test.put_at(test.first_enemy().motion().position + Vec2::X * 80.0);
        test.step(&[]);
        assert!(!test.run().player().is_helpless());
        test.shoot_off(own, is_lost);
        assert!(test.run().player().is_helpless());
        test.order(Order::ReturnToCheckpoint(0)).unwrap();
        assert!(test.is_unharmed());
    }
}

//! The ways to travel that a drive or a technology opens. Each trip is saved and resumed on the way.

use glam::DVec2;
use hullsong_content::ShipFamily;
use hullsong_starsystem::Resident;
use hullsong_travel::Way;

use super::*;

fn flown_ly(test: &TestRun) -> DVec2 {
    test.run().navigator().position_ly() - test.galaxy().home().middle()
}

fn is_near_a_multiple_of_50(distance_ly: f64) -> bool {
    (distance_ly + 2.0) % 50.0 <= 4.0
}

#[test]
fn a_drive_must_be_aboard_and_paid_for_and_no_enemy_alerted() {
    assert_eq!(TestRun::new().depart(Departure::Ftl), Err(TravelError::NotEquipped.into()));
    let mut test = TestRun::with_every_drive();
    test.drain_stores();
    let refused = test.depart(Departure::Hyperspace);
    assert!(matches!(refused, Err(Refusal::Lacks(Resource::Electricity, _))));

    let mut test = TestRun::with_every_drive();
    let from = test.run().map().next_bridge().unwrap().to;
    test.warp(from);
    test.put_at(test.first_enemy().motion().position - Vec2::Y * 60.0);
    test.wait(0.5);
    assert_eq!(test.depart(Departure::Ftl), Err(Refusal::Alerted));
    test.depart(Departure::PanicTeleport).unwrap();
    test.finish_transit();
    assert!(is_near_a_multiple_of_50(test.square().distance_ly(from)) && test.square() != from);
}

#[test]
fn the_teleporter_reaches_only_stars_near_a_multiple_of_50_light_years() {
    let mut test = TestRun::with_every_drive();
    let mut reachable = test.systems_near_home();
    reachable.retain(|&star| {
        let distance_ly = test.square().distance_ly(star);
        let reaches = test.run().check(&Order::Depart(Departure::Teleport(star))).is_ok();
        assert_eq!(reaches, distance_ly > 40.0 && is_near_a_multiple_of_50(distance_ly), "{star}");
        reaches
    });
    let before = test.held(Resource::Electricity).units();
    test.depart(Departure::Teleport(reachable[0])).unwrap();
    assert!(test.finish_transit() < 0.5 && test.square() == reachable[0]);
    assert!(test.held(Resource::Electricity).units() < before - 0.5);
}

#[test]
fn plus_and_minus_undo_each_other_work_only_away_from_stars_and_allow_no_controls() {
    let mut test = TestRun::with_every_drive();
    let galaxy = test.galaxy();
    let home = galaxy.home();
    assert!(test.depart(Departure::Plus).is_err());
    test.learn_technology("plus-minus");
    let star = *test.run().system().live().globes().find(|globe| globe.burns).unwrap();
    test.put_at(star.position + 3.0 * star.radius_m);
    assert_eq!(test.depart(Departure::Plus), Err(TravelError::TooNearStar.into()));
    test.fly_to(Destination::Rim);
    test.depart(Departure::Plus).unwrap();
    test.steer(Vec2::X, Vec2::Y, [true; 2]);
    test.wait(1.0);
    assert!(test.motion().velocity.length() < 0.5 && test.order(Order::DropOut).is_err());
    test.steer(Vec2::ZERO, Vec2::Y, [false; 2]);
    test.finish_transit();
    assert_eq!(test.square(), galaxy.plus(home));
    let rim = test.run().autopilot().target_of(Destination::Rim).unwrap();
    assert!(rim.at.distance(test.motion().position) < 1.0);
    test.depart(Departure::Minus).unwrap();
    test.finish_transit();
    assert_eq!(test.square(), home);
    test.depart(Departure::PlusAndMinus).unwrap();
    test.finish_transit();
    let ends = [galaxy.plus(galaxy.plus(home)), galaxy.minus(galaxy.minus(home))];
    assert!(ends.contains(&test.square()));
}

#[test]
fn ftl_flight_is_steered_burns_fuel_and_meets_rocks_and_a_capsule_is_faster_and_frailer() {
    let [drive, capsule] = [Departure::Ftl, Departure::Capsule].map(|departure| {
        let mut test = TestRun::with_every_drive();
        test.depart(departure).unwrap();
        let fuel = test.held(Resource::Fuel);
        test.steer(Vec2::ZERO, Vec2::X, [false; 2]);
        test.wait(4.0);
        test.resume_transit();
        assert!(!test.run().travel().transit().unwrap().rocks().is_empty());
        let flown = flown_ly(&test);
        assert!(flown.x > 5.0 * flown.y.abs() && test.held(Resource::Fuel) < fuel);
        test.damage("armour", 10.0);
        let damaged = test.ship().damaged_parts().into_iter();
        let harm: f32 = damaged.map(|part| 1.0 - test.ship().health_fraction(part)).sum();
        test.drain_stores();
        test.wait(0.1);
        assert!(!test.is_in_transit(), "the ship drops out with no fuel");
        DVec2::new(flown.x, harm.into())
    });
    assert!((capsule / drive).abs_diff_eq(DVec2::splat(3.0), 0.1), "{drive} {capsule}");
}

#[test]
fn a_chronocapsule_cannot_be_hurt_or_left_early() {
    let mut test = TestRun::with_every_drive();
    let to = test.systems_near_home()[0];
    assert!(test.depart(Departure::Chronocapsule(CENTRE)).is_err());
    test.depart(Departure::Chronocapsule(to)).unwrap();
    assert!(test.order(Order::DropOut).is_err());
    let vulture = Resident::new(ShipFamily::Vulture, 3, 1);
    test.edit(|Run { system, player, rng, .. }, Context { arena, .. }| {
        system.spawn_attacker(vulture, Vec2::Y * 50.0, arena, player.ship_id(), &CONTENT, rng);
    });
    test.wait(5.0);
    assert!(test.0.arena.all_stats().any(|(_, stats)| stats.shots() > 0));
    test.finish_transit();
    assert!(test.square() == to && test.is_unharmed());
}

#[test]
fn in_hyperspace_a_path_curls_the_more_the_faster_it_is_flown_and_enemies_come() {
    let [slow, fast] = [20.0, 80.0].map(|speed_m_s| {
        let mut test = TestRun::with_every_drive();
        test.depart(Departure::Hyperspace).unwrap();
        test.edit_arena(|arena, player| arena.set_velocity(player, Vec2::X * speed_m_s));
        test.wait(0.5);
        test.motion().velocity.to_angle()
    });
    assert!(slow > 0.0 && fast > 2.0 * slow, "{slow} {fast}");
    let mut test = TestRun::with_every_drive();
    test.depart(Departure::Hyperspace).unwrap();
    test.steer(Vec2::Y, Vec2::Y, [false; 2]);
    assert!(test.wait(14.5).contains(&RunEvent::Ambushed) && test.enemy_count() == 1);
    test.resume_transit();
    assert!(flown_ly(&test).length() > 20.0 && test.0.arena.environment().space.sight_factor < 1.0);
    test.order(Order::DropOut).unwrap();
    assert!(!test.is_in_transit());
}

#[test]
fn above_space_is_faster_dearer_and_less_sure_the_higher_one_climbs() {
    let [low, high] = [1.5, 5.0].map(|climb_s| {
        let mut test = TestRun::with_every_drive();
        test.depart(Departure::AboveSpace).unwrap();
        test.steer(Vec2::ZERO, Vec2::X, [true, false]);
        test.wait(climb_s);
        test.steer(Vec2::X, Vec2::X, [false; 2]);
        assert!(test.order(Order::DropOut).is_err());
        let most_fuel = Supplies::of(Resource::Fuel, test.held(Resource::Fuel).share(4, 5));
        test.edit_arena(|arena, player| arena.take_supplies(player, most_fuel));
        let before = test.held(Resource::Electricity).units();
        test.wait(5.0);
        let cost = before - test.held(Resource::Electricity).units();
        let flown_ly = flown_ly(&test).x;
        let (_, uncertainty_ly) = test.run().travel().transit().unwrap().height().unwrap();
        test.steer(Vec2::ZERO, Vec2::X, [false, true]);
        test.finish_transit();
        assert_eq!(test.0.view().player_totals().shots, 0, "the triggers fire nothing");
        [flown_ly, cost.into(), uncertainty_ly / flown_ly]
    });
    for (index, factor) in [10.0, 2.0, 2.0].into_iter().enumerate() {
        assert!(high[index] + 1e-5 >= factor * low[index], "{low:?} {high:?}");
    }
}

#[test]
fn at_sublight_a_light_year_takes_a_minute_and_nobody_is_adrift_for_longer() {
    let mut test = TestRun::new();
    test.kill_enemies();
    let galaxy = test.galaxy();
    let mut by_distance = galaxy.systems_by_distance(galaxy.home().middle());
    let to = by_distance.find(|star| star.distance_ly(galaxy.home()) > 7.0).unwrap();
    test.depart(Departure::Sublight(to)).unwrap();
    test.wait(8.0 * 60.0 * 3.0);
    assert!(test.0.view().time_scale() == 8 && (2.7..3.5).contains(&flown_ly(&test).length()));
    test.order(Order::DropOut).unwrap();
    assert_eq!(test.order(Order::SetCheckpoint), Err(Refusal::CheckpointNeedsSystem));
    let nearest = galaxy.nearest_system(test.run().navigator().position_ly());
    test.depart(Departure::Sublight(nearest)).unwrap();
    assert!(test.finish_transit() <= 60.0 && test.run().location() == Location::System(nearest));
}

#[test]
fn no_flight_ends_more_than_20_light_years_from_a_star() {
    let mut test = TestRun::with_every_drive();
    test.depart(Departure::AboveSpace).unwrap();
    let outward = (test.square().middle() - CENTRE.middle()).normalize().as_vec2();
    test.steer(outward, outward, [true, false]);
    for _ in 0..60 {
        test.fill_stores();
        test.wait(1.0);
    }
    let nearest = test.galaxy().nearest_system(test.run().navigator().position_ly());
    assert!(nearest.distance_ly(test.square()) > 100.0);
    test.steer(Vec2::ZERO, Vec2::X, [false, true]);
    test.finish_transit();
    assert_eq!(test.run().location(), Location::BetweenStars);
}

#[test]
fn every_way_that_needs_no_site_is_offered_and_the_lists_keep_their_order() {
    use Departure::*;
    let mut test = TestRun::with_every_drive();
    test.learn_technology("plus-minus");
    test.warp_to_first(|galaxy, square| !galaxy.wormholes(square).is_empty());
    test.edit(rewards::find_artifact);
    let navigator = test.run().navigator();
    let mut offered = Vec::from_iter(navigator.departures_from_here().iter().map(|one| one.way()));
    offered.dedup();
    let drives = [Way::Teleporter, Way::Ftl, Way::Hyperspace, Way::AboveSpace];
    let rest = [Way::PlusMinus, Way::Artifact, Way::Wormhole, Way::Sublight];
    assert_eq!(offered, [drives, rest].concat());
    offered.extend([Way::Stargate, Way::Catapult, Way::Wanderer, Way::BlackHole, Way::Ferry]);
    offered.sort();
    assert_eq!(offered, Way::ALL, "a way is offered nowhere");

    let to = test.galaxy().plus(test.square());
    let expected = [Plus, Teleport(to), Chronocapsule(to), Capsule, Ftl, Hyperspace, AboveSpace];
    assert!(navigator.departures_to(to).starts_with(&expected));
}

//! Getting about a system, and what its star does.

use hullsong_galaxy::BodyKind;

use super::*;

fn offset_to_nearest_enemy(test: &TestRun) -> Option<Vec2> {
    let enemies = test.run().system().enemies_near();
    let offsets = enemies.map(|enemy| enemy.motion().position - test.motion().position);
    offsets.min_by_key(|offset| offset.length().to_bits())
}

#[test]
fn a_ship_arrives_clear_of_every_globe_and_within_15_s_of_the_first_enemy() {
    let mut test = TestRun::new();
    let route = test.galaxy().route_to_centre().to_vec();
    let mut longest_ticks = 0;
    for square in test.systems_near_home().into_iter().take(60).chain(route) {
        test.arrive_in(stock_ship("starter"), square);
        let system = test.run().system();
        let vessels = test.0.arena.vessels().iter();
        let ships = vessels.map(|vessel| (vessel.motion().position, vessel.ship().mass().radius_m));
        let portals = system.portals().map(|(_, position)| (position, system.portal_radius_m()));
        for (point, radius_m) in ships.chain(portals) {
            for globe in system.live().globes() {
                let gap_m = globe.position.distance(point) - radius_m;
                assert!(gap_m > globe.danger_radius_m(), "{square}");
            }
        }
        // The ship flies straight, and sidesteps for a second whenever something stops it.
        test.make_invulnerable();
        let range_m = 10.0 * test.0.arena.ps();
        let mut ticks = 0;
        let mut sidestep_until = 0;
        while let Some(offset) = offset_to_nearest_enemy(&test).filter(|to| to.length() > range_m) {
            if ticks > sidestep_until + 60 && test.motion().velocity.length() < 3.0 {
                sidestep_until = ticks + 60;
            }
            let heading = if ticks < sidestep_until { offset.perp() } else { offset };
            test.steer(heading.normalize(), offset / 100.0, [false; 2]);
            ticks += 1;
            assert!(ticks < 900, "{square}: {:?} {offset}", test.motion());
        }
        longest_ticks = longest_ticks.max(ticks);
    }
    println!("the first enemy is at most {:.1} s away", longest_ticks as f32 * TICK_S);
    assert!(longest_ticks >= 6);
}

#[test]
fn the_autopilot_makes_any_trip_in_20_s_of_real_time_and_unharmed() {
    let mut test = TestRun::without_encounters();
    let galaxy = test.galaxy();
    let has_weather = |class| matches!(class, StarClass::FlareStar | StarClass::Magnetar);
    let mut systems = test.systems_near_home();
    systems.retain(|&at| !galaxy.system(at).stars().any(|(_, star)| has_weather(star.class)));
    let largest = systems.iter().copied().max_by_key(|&at| galaxy.system(at).bodies().len());
    let mut longest_s = 0.0f32;
    for square in systems.into_iter().take(12).chain(largest) {
        test.arrive_in(stock_ship("starter"), square);
        test.kill_enemies();
        let bodies = galaxy.system(square).bodies().to_vec();
        let solid = (0..bodies.len()).filter(|&at| !matches!(bodies[at].kind, BodyKind::Pair(_)));
        let portal =
            test.run().system().portals().next().map(|(kind, _)| Destination::Portal(kind));
        for destination in solid.map(Destination::Body).rev().step_by(2).chain(portal) {
            let real_s = test.fly_to(destination);
            assert!(real_s <= 20.0, "{square}: {destination:?} in {real_s} s");
            longest_s = longest_s.max(real_s);
        }
        assert!(test.run().system().portal_in_reach().is_some());
    }
    println!("the longest trip takes {longest_s:.1} s");
}

#[test]
fn fast_forward_counts_as_real_time_and_stops_near_an_enemy() {
    let mut test = TestRun::new();
    let enemy = test.first_enemy().motion().position;
    test.put_at(-enemy);
    test.order(Order::FastForward(true)).unwrap();
    test.wait(2.0);
    assert_eq!(test.0.view().time_scale(), 8);
    assert!((test.run().stats().minutes() * 60.0 - 0.25).abs() < 0.02);
    test.put_at(enemy + Vec2::X * 60.0);
    assert!(test.wait(0.1).contains(&RunEvent::FastForwardStopped(Refusal::EnemyNear)));
    assert_eq!(test.0.view().time_scale(), 1);
    assert_eq!(test.order(Order::FastForward(true)), Err(Refusal::EnemyNear));
}

#[test]
fn a_touch_of_the_stick_takes_the_ship_back_from_the_autopilot() {
    let mut test = TestRun::new();
    let to_nowhere = Order::Autopilot(Some(Destination::Body(99)));
    assert_eq!(test.order(to_nowhere), Err(Refusal::NoDestination));
    test.order(Order::Autopilot(Some(Destination::Shop))).unwrap();
    test.hold(Helm::default());
    assert!(test.run().autopilot().destination().is_some());
    test.hold(Helm { movement: Movement::Ship(Vec2::X), ..Helm::default() });
    assert_eq!((test.run().autopilot().destination(), test.0.view().time_scale()), (None, 1));
}

#[test]
fn a_flare_gives_warning_scars_a_ship_in_the_open_and_teaches_one_in_shelter_a_motif() {
    for is_sheltered in [false, true] {
        let mut test = TestRun::beside(StarClass::FlareStar);
        assert!(test.wait(16.0).contains(&RunEvent::FlareComing));
        test.wait(9.0);
        let live = test.run().system().live();
        let (host, star) = live.body(live.host()).zip(live.first_star()).unwrap();
        let away = (host.position - star.position).normalize() * (host.radius_m + 12.0);
        test.put_at(host.position + if is_sheltered { away } else { -away });
        assert!(test.wait(7.0).contains(&RunEvent::Flaring));
        assert_eq!(test.run().tier_of_feat(Feat::Shelter).is_some(), is_sheltered);
        assert_eq!(test.is_unharmed(), is_sheltered);
        assert_eq!(test.ship().live_parts().count(), test.ship().layout().parts().len());
    }
}

#[test]
fn the_autopilot_parks_in_the_shade_and_does_not_rush_a_flares_warning() {
    let mut test = TestRun::beside(StarClass::FlareStar);
    test.wait(15.5);
    let warning_s = |test: &TestRun| test.0.view().forecast().unwrap().flare_in_s.unwrap();
    let before_s = warning_s(&test);
    let real_s = test.fly_to(Destination::Body(test.run().system().live().host()));
    assert!(test.run().system().is_sheltered());
    assert!((before_s - real_s - warning_s(&test)).abs() < 0.1);
}

#[test]
fn with_flight_assist_off_a_ship_still_waits_where_it_arrives_until_it_is_flown() {
    let mut test = TestRun::beside(StarClass::NeutronStar);
    test.hold(Helm { flight_assist: false, ..Helm::default() });
    test.wait(10.0);
    assert!(test.motion().position.length() < 1.0);
}

#[test]
fn a_star_that_should_not_exist_gives_matter_once() {
    let mut test = TestRun::beside(StarClass::IronStar);
    test.warp(test.square());
    assert_eq!(test.run().lives().matter(), Some(Amount::from_thousandths(3500)));
}

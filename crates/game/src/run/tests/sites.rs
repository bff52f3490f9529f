//! The ways to travel that are found in the galaxy. Each trip is saved and resumed on the way.

use hullsong_galaxy::{Address, DialResponse};
use hullsong_travel::{AddressEntry, Artifact, Navigator, Slingshot, Timetable};

use super::*;

fn enter(test: &mut TestRun, site: Site) {
    test.put_at(test.run().autopilot().target_of(Destination::Site(site)).unwrap().at);
    test.wait(0.6);
    assert_eq!(site_in_reach(test), Some(site));
}

fn site_in_reach(test: &TestRun) -> Option<Site> {
    test.run().travel().site_in_reach()
}

/// Every site of the current system and its position, whether or not the player has found it.
fn all_sites(test: &TestRun) -> Vec<(Site, Vec2)> {
    test.run().system().current.sites().map(|(site, place)| (site, place.at)).collect()
}

/// A run with no enemy left, at the `site` of the first system near home that `has_site`.
fn at_site(site: Site, has_site: fn(&Galaxy, Square) -> bool) -> TestRun {
    let mut test = TestRun::new();
    test.warp_to_first(has_site);
    enter(&mut test, site);
    test
}

fn among_wormholes() -> TestRun {
    let mut test = TestRun::with_every_drive();
    test.warp_to_first(|galaxy, square| galaxy.wormholes(square).len() > 2);
    test
}

/// Returns the stargate's response, and the ticks that it took to come.
fn dial(test: &mut TestRun, address: Address) -> (DialResponse, u32) {
    test.depart(Departure::Dial(address)).unwrap();
    let response =
        |event| if let RunEvent::GateResponded(said) = event { Some(said) } else { None };
    let found =
        (0..600).find_map(|tick| Some((test.step(&[]).into_iter().find_map(response)?, tick)));
    test.wait(1.6);
    found.unwrap()
}

fn find_stargate(test: &TestRun, is_locked: bool) -> (Square, Address) {
    let galaxy = test.galaxy();
    let systems = test.systems_near_home().into_iter();
    let mut gates = systems.filter_map(|square| Some((square, galaxy.stargate(square)?)));
    let (square, gate) = gates.find(|(_, gate)| gate.is_locked == is_locked).unwrap();
    (square, gate.address)
}

#[test]
fn a_wormhole_stands_hidden_on_the_rim_toward_its_star_and_is_free() {
    let mut test = among_wormholes();
    let from = test.square();
    let live = test.run().system().live();
    let centre = live.body(0).unwrap().position;
    let wormhole = |(site, at)| if let Site::Wormhole(to) = site { Some((to, at)) } else { None };
    let wormholes: Vec<_> = all_sites(&test).into_iter().filter_map(wormhole).collect();
    let (to, position) = wormholes[0];
    let rim_m = position.distance(centre);
    for (to, position) in wormholes {
        assert!((position - centre).angle_to((to.middle() - from.middle()).as_vec2()).abs() < 1e-3);
        assert!((position.distance(centre) - rim_m).abs() < 0.1);
    }
    assert!(live.globes().all(|globe| globe.position.distance(centre) < rim_m));
    assert!(test.run().navigator().wormholes_here().all(|found| found.is_none()));
    assert!(test.order(Order::ScanForWormholes).is_err());
    test.put_at(position + Vec2::X * 100.0);
    assert!(test.wait(0.6).contains(&RunEvent::WormholesFound(1)));
    assert!(test.fly_to(Destination::Site(Site::Wormhole(to))) < 20.0);
    test.wait(20.0);
    assert_eq!(test.depart(Departure::Wormhole(to)), Ok(0), "the ship keeps pace with it");
    test.finish_transit();
    test.wait(0.6);
    assert!(test.square() == to && site_in_reach(&test) == Some(Site::Wormhole(from)));
}

#[test]
fn a_shops_chart_reveals_the_wormholes_round_it_and_a_route_takes_one() {
    let unbridged_wormhole = |galaxy: &Galaxy, from| {
        let bridges = galaxy.bridges(from);
        galaxy.wormholes(from).into_iter().find(|&to| bridges.iter().all(|bridge| bridge.to != to))
    };
    let mut test = TestRun::new();
    test.warp_to_first(|galaxy, at| {
        galaxy.has_shop(at) && unbridged_wormhole(galaxy, at).is_some()
    });
    let to = unbridged_wormhole(&test.galaxy(), test.square()).unwrap();
    test.set_pixels(1000);
    test.put_at(test.run().autopilot().target_of(Destination::Shop).unwrap().at);
    assert!(test.run().navigator().route_to(to).len() > 2);
    test.order(Order::BuyInformation(Information::Wormholes)).unwrap();
    let navigator = test.run().navigator();
    assert!(navigator.wormholes_here().all(|found| found.is_some()));
    assert!(navigator.knowledge.wormholes().any(|[from, _]| from == to));
    assert_eq!(navigator.route_to(to), [test.square(), to]);
}

#[test]
fn a_catcher_reveals_nothing_a_scan_reveals_all_and_a_one_way_wormhole_pays() {
    let mut test = among_wormholes();
    let from = test.square();
    let galaxy = test.galaxy();
    test.depart(Departure::CatchWormhole(1)).unwrap();
    test.finish_transit();
    assert_eq!(test.square(), galaxy.wormholes(from)[1]);
    assert_eq!(test.run().travel().knowledge().wormholes().count(), 0);
    test.learn_technology("wormhole-sounding");
    let is_one_way = |&at: &Square| {
        galaxy.wormholes(at).into_iter().any(|to| !galaxy.wormholes(to).contains(&at))
    };
    test.warp(galaxy.systems_by_distance(from.middle()).find(is_one_way).unwrap());
    assert!(test.order(Order::ScanForWormholes).unwrap() >= 250);
    assert!(test.run().navigator().wormholes_here().all(|found| found.is_some()));
    assert_eq!(test.order(Order::ScanForWormholes), Ok(0), "a wormhole pays only once");
}

#[test]
fn a_stargate_gives_six_responses_each_in_its_own_time_and_a_visit_unlocks_one() {
    let mut test = TestRun::with_every_drive();
    let home = test.square();
    let key = test.galaxy().gate_key();
    let (locked_system, locked) = find_stargate(&test, true);
    let (open_system, open) = find_stargate(&test, false);
    assert!(test.depart(Departure::Dial(open)).is_err());
    assert!(test.fly_to(Destination::Site(Site::Stargate)) < 20.0);
    let cases = [
        (key.address(home), DialResponse::Own),
        (Address::from_digits([7; 12]), DialResponse::TooLarge),
        (Address::from_digits([0; 12]), DialResponse::Malformed),
        (key.address(Square::new(0, 0).unwrap()), DialResponse::NoGate),
        (locked, DialResponse::Locked),
        (open, DialResponse::Open),
    ];
    let delays = BTreeSet::from(cases.map(|(address, expected)| {
        let (response, delay) = dial(&mut test, address);
        assert_eq!(response, expected);
        delay
    }));
    assert!(delays.len() == 6 && delays.contains(&0));
    test.finish_transit();
    assert!(test.square() == open_system && site_in_reach(&test) == Some(Site::Stargate));
    assert!(test.run().tier_of_feat(Feat::Stargate).is_some());
    assert!(test.run().travel().knowledge().knows_address(open_system));
    test.warp(locked_system);
    test.warp(home);
    enter(&mut test, Site::Stargate);
    assert!(matches!(dial(&mut test, locked), (DialResponse::Open, _)));
}

#[test]
fn a_ship_keeps_pace_with_a_stargate_even_where_a_wormhole_is_near() {
    let mut test = TestRun::without_encounters();
    assert!(test.systems_near_home().into_iter().any(|square| {
        test.warp(square);
        let gate = test.run().system().current.site_position(Site::Stargate);
        let is_near = |at: Vec2| gate.is_some_and(|gate| gate.distance(at) < 205.0);
        all_sites(&test).into_iter().any(|(site, at)| site != Site::Stargate && is_near(at))
    }));
    enter(&mut test, Site::Stargate);
    test.wait(60.0);
    assert_eq!(site_in_reach(&test), Some(Site::Stargate));
}

#[test]
fn hunters_follow_through_a_stargate_unless_the_beam_is_narrow() {
    for is_narrow in [false, true] {
        let mut test = TestRun::new();
        test.edit(|run, _| run.memory_mut().residents[0].is_hunter = true);
        if is_narrow {
            test.learn_technology("narrow-beam");
        }
        enter(&mut test, Site::Stargate);
        let (_, address) = find_stargate(&test, false);
        dial(&mut test, address);
        test.finish_transit();
        assert_eq!(test.enemy_count(), 0);
        assert_eq!(test.wait(7.0).contains(&RunEvent::Hunted), !is_narrow);
        assert_eq!(test.run().player().is_alerted(), !is_narrow);
    }
}

#[test]
fn addresses_are_bought_and_only_a_course_set_by_hand_uses_them() {
    let mut test = TestRun::at_the_shop(1000);
    let galaxy = test.galaxy();
    assert_eq!(test.order(Order::BuyInformation(Information::AddressList)), Ok(-170));
    assert_eq!(test.order(Order::BuyInformation(Information::AddressList)), Err(Refusal::Owned));
    let travel = test.run().travel();
    assert!(travel.address_book().count() == 5 && travel.next_site().is_none());
    for entry in travel.address_book().filter(|entry| entry.system != galaxy.home()) {
        let dialled = galaxy.dial(None, entry.address().unwrap());
        assert_eq!(dialled, (DialResponse::Open, Some(entry.system)));
    }
    test.order(Order::SetCourse(CENTRE)).unwrap();
    assert_eq!(test.run().travel().next_site(), Some(Site::Stargate));
    assert!(test.run().map().course().len() < galaxy.route_to_centre().len());
}

#[test]
fn addresses_are_overheard_and_pieced_together() {
    let mut test = TestRun::new();
    let mut events = Vec::new();
    let mut with_sum = None;
    for square in test.systems_near_home().into_iter().take(25) {
        test.warp(square);
        test.make_invulnerable();
        events.extend(test.kill_enemies());
        events.extend(test.kill(test.run().system().hulks_near().map(Vessel::id).collect()));
        events.extend(test.wait(17.0));
        with_sum =
            with_sum.or(test.run().travel().address_book().find(|entry| entry.sum.is_some()));
    }
    assert!(events.iter().any(|event| matches!(event, RunEvent::AddressOverheard(_))));
    let AddressEntry { system, digits, sum } = with_sum.unwrap();
    let missing = sum.unwrap() - digits.into_iter().flatten().map(u32::from).sum::<u32>();
    let address = Address::from_digits(digits.map(|digit| digit.unwrap_or(missing as u8)));
    assert_eq!(test.galaxy().dial(None, address), (DialResponse::Open, Some(system)));
}

#[test]
fn a_jump_ahead_meets_that_tiers_enemies_and_the_last_warden_still_stands() {
    let mut test = TestRun::with_every_drive();
    let galaxy = test.galaxy();
    let near_centre = galaxy.systems_by_distance(CENTRE.middle()).skip(1);
    let gate = near_centre.filter_map(|at| galaxy.stargate(at)).find(|gate| !gate.is_locked);
    enter(&mut test, Site::Stargate);
    dial(&mut test, gate.unwrap().address);
    test.finish_transit();
    let run = test.run();
    assert!(run.system().tier() == 10 && run.stats().outcome().is_none());
    assert!(run.map().population(test.square()).unwrap().enemies >= 8);
    test.warp(CENTRE);
    let system = test.run().system();
    assert_eq!(test.run().map().population(CENTRE).unwrap().wardens, 10);
    assert_eq!((system.warden_positions().count(), system.reserve_count()), (1, 9));
    assert_eq!(CONTENT.warden_tier_of(test.first_enemy().ship().layout()), Some(10));
}

#[test]
fn a_jumpgate_charges_for_the_way_in_and_only_another_lets_a_ship_with_no_drive_out() {
    let mut test = at_site(Site::Jumpgate, Galaxy::has_jumpgate);
    let from = test.square();
    assert_eq!(test.depart(Departure::Jumpgate), Ok(-40 * i64::from(test.galaxy().tier(from))));
    test.order(Order::DropOut).unwrap();
    assert!(test.square() == from && site_in_reach(&test) == Some(Site::Jumpgate));
    test.depart(Departure::Jumpgate).unwrap();
    test.make_invulnerable();
    test.steer(Vec2::X, Vec2::X, [false; 2]);
    test.wait(4.0);
    assert!(test.order(Order::DropOut).is_err());
    assert!((140.0..150.0).contains(&test.finish_transit()));
}

#[test]
fn a_catapult_takes_a_direction_and_stars_bend_the_path_until_one_catches_the_ship() {
    let ends = [Vec2::X, Vec2::NEG_Y].map(|aim| {
        let mut test = at_site(Site::Catapult, Galaxy::has_catapult);
        let from = test.square();
        let bend_rad = |test: &TestRun| {
            Some(test.run().travel().transit()?.velocity().as_vec2().angle_to(aim).abs())
        };
        test.depart(Departure::Catapult).unwrap();
        test.steer(Vec2::ZERO, aim, [false; 2]);
        assert!(test.wait(6.2).contains(&RunEvent::Thrown) && test.order(Order::DropOut).is_err());
        assert!(bend_rad(&test).unwrap() < 0.02);
        test.resume_transit();
        let mut most_rad = 0.0f32;
        while let Some(rad) = bend_rad(&test) {
            most_rad = most_rad.max(rad);
            test.step(&[]);
        }
        assert!(most_rad > 0.1 && !test.run().system().is_between_stars() && test.square() != from);
        test.square()
    });
    assert_ne!(ends[0], ends[1]);
}

#[test]
fn a_close_pass_of_a_black_hole_throws_a_ship_only_at_the_right_speed() {
    for (stick, is_thrown) in [(0.4, false), (1.0, true)] {
        let mut test = TestRun::beside(StarClass::BlackHole);
        let from = test.square();
        let Slingshot { centre, radius_m, .. } = test.run().travel().slingshot().unwrap();
        for _ in 0..900 {
            let (inward, range_m) = (centre - test.motion().position).normalize_and_length();
            let correction = ((range_m - 0.75 * radius_m) / 20.0).clamp(-1.0, 1.0);
            let heading = (inward.perp() + inward * correction).normalize();
            if !test.is_in_transit() {
                test.steer(heading * stick, heading, [false; 2]);
            }
        }
        assert_eq!(test.is_in_transit(), is_thrown);
        if is_thrown {
            test.finish_transit();
            assert!((1.0..60.0).contains(&test.square().distance_ly(from)));
        }
    }
}

#[test]
fn each_artifact_leads_where_it_should() {
    let mut test = TestRun::with_every_drive();
    let home = test.square();
    assert!(test.order(Order::PlantArtifact(Artifact::Beacon)).is_err());
    for _ in 0..5 {
        test.edit(rewards::find_artifact);
    }
    assert_eq!(test.run().travel().knowledge().artifacts().len(), 4);
    let go_by = |test: &mut TestRun, artifact| {
        test.fill_stores();
        test.depart(Departure::Artifact(artifact)).unwrap();
        test.finish_transit();
        test.square()
    };
    test.order(Order::PlantArtifact(Artifact::Beacon)).unwrap();
    test.order(Order::PlantArtifact(Artifact::Twins)).unwrap();
    let random = go_by(&mut test, Artifact::RandomDrive);
    assert!(random != home && go_by(&mut test, Artifact::Beacon) == home);
    assert_eq!(go_by(&mut test, Artifact::RandomDrive), random);
    assert!(go_by(&mut test, Artifact::Key) != home && test.run().system().shop().is_some());
    assert_eq!(test.run().navigator().artifact_destination(Artifact::Key), None);
    let other = test.systems_near_home()[0];
    test.warp(other);
    test.order(Order::PlantArtifact(Artifact::Twins)).unwrap();
    assert_eq!(test.run().navigator().route_to(home), [other, home]);
    enter(&mut test, Site::Twin);
    assert_eq!([(); 2].map(|()| go_by(&mut test, Artifact::Twins)), [home, other]);
}

#[test]
fn the_wandering_region_moves_on_a_cycle_with_whatever_is_in_it() {
    let mut test = TestRun::new();
    let Timetable { stop, next, .. } = test.run().navigator().timetable();
    let artifacts_and_hulks = |run: RunView| {
        (run.travel().knowledge().artifacts().len(), run.system().hulks_near().count())
    };
    assert!(test.run().travel().sites().all(|(site, _)| site != Site::Wanderer));
    test.warp(stop);
    enter(&mut test, Site::Wanderer);
    test.depart(Departure::Wanderer).unwrap();
    assert_eq!(artifacts_and_hulks(test.run()), (1, 4));
    test.kill(test.run().system().hulks_near().take(1).map(Vessel::id).collect());
    test.wait(205.0);
    test.resume_transit();
    assert!(test.order(Order::DropOut).is_err());
    test.wait(25.0);
    test.order(Order::DropOut).unwrap();
    assert!(test.square() == next && test.run().system().tier() == 2);
    test.depart(Departure::Wanderer).unwrap();
    assert_eq!(artifacts_and_hulks(test.run()), (1, 3));
    let now = test.run().navigator();
    assert_eq!(Navigator { tick: now.tick + 8 * 225 * 60, ..now }.timetable().stop, stop);
}

//! The ways that are found in the galaxy. Each trip is saved and resumed on the way.

use hullsong_galaxy::{Address, Answer, StarClass};

use super::*;

impl Trip {
    fn enter(&mut self, site: Site) {
        let berth = self.run().berth(Destination::Site(site)).expect("it is known");
        self.put_at(berth.at);
        self.wait(0.6);
        assert_eq!(self.run().site_at_hand(), Some(site));
    }

    /// Alone at the first system near home that has a site.
    fn at_a(site: Site) -> Self {
        let mut trip = Self::new();
        trip.warp(
            trip.neighbours()
                .into_iter()
                .find(|&it| trip.run().has_site(it, site))
                .expect("there is one"),
        );
        trip.clear();
        trip.enter(site);
        trip
    }

    /// Returns the answer, and how long it took to come.
    fn dial(&mut self, address: Address) -> (Answer, u32) {
        self.depart(Departure::Dial(address)).expect("the ship is at the gate");
        let answer = |news| if let News::Answered(it) = news { Some(it) } else { None };
        let answered =
            (0..600).find_map(|tick| Some((self.step(&[]).into_iter().find_map(answer)?, tick)));
        self.wait(1.6);
        answered.expect("it answers")
    }

    fn a_gate(&self, is_locked: bool) -> (Square, Address) {
        let gate = |at| {
            Some((
                at,
                self.run().galaxy().stargate(at).filter(|it| it.is_locked == is_locked)?.address,
            ))
        };
        self.neighbours().into_iter().find_map(gate).expect("there is one")
    }

    fn with_wormholes() -> Self {
        let mut trip = Self::pathfinder();
        trip.warp(
            trip.neighbours()
                .into_iter()
                .find(|&it| trip.run().galaxy().wormholes(it).len() > 2)
                .expect("there is one"),
        );
        trip.clear();
        trip
    }
}

#[test]
fn a_wormhole_stands_hidden_on_the_rim_toward_its_star_and_is_free() {
    let mut trip = Trip::with_wormholes();
    let (from, middle) = (trip.run().at(), trip.run().sky().member(0).unwrap().position);
    let mouths: Vec<_> = trip
        .run()
        .run
        .here
        .sites()
        .filter_map(|it| if let Site::Mouth(to) = it.0 { Some((to, it.1.at)) } else { None })
        .collect();
    for &(to, at) in &mouths {
        assert!((at - middle).angle_to((to.middle() - from.middle()).as_vec2()).abs() < 1e-3);
        assert!(
            (at.distance(middle) - mouths[0].1.distance(middle)).abs() < 0.1
                && trip
                    .run()
                    .sky()
                    .globes()
                    .all(|it| it.position.distance(middle) < at.distance(middle))
        );
    }
    assert!(trip.run().wormholes_here().all(|it| it.is_none()) && trip.order(Order::Scan).is_err());
    let (to, at) = mouths[0];
    trip.put_at(at + Vec2::X * 100.0);
    assert!(trip.wait(0.6).contains(&News::WormholesFound(1)));
    assert!(trip.fly_to(Destination::Site(Site::Mouth(to))) < 20.0);
    trip.wait(20.0);
    assert_eq!(trip.depart(Departure::Wormhole(to)), Ok(0), "the ship keeps pace with it");
    trip.finish();
    trip.wait(0.6);
    assert!(trip.run().at() == to && trip.run().site_at_hand() == Some(Site::Mouth(from)));
}

#[test]
fn a_shops_chart_reveals_the_wormholes_round_it_and_a_route_takes_one() {
    let mut trip = Trip::new();
    let galaxy = trip.run().galaxy().clone();
    let unbridged = |at| {
        galaxy.wormholes(at).into_iter().find(|&to| galaxy.bridges(at).iter().all(|it| it.to != to))
    };
    let mut shops = trip.neighbours().into_iter().filter(|&it| galaxy.has_shop(it));
    let (at, to) = shops.find_map(|at| Some((at, unbridged(at)?))).unwrap();
    trip.warp(at);
    trip.clear();
    trip.turn(|turn| turn.run.purse = Pixels::new(1000));
    trip.put_at(trip.run().berth(Destination::Shop).unwrap().at);
    assert!(trip.run().route_to(to).len() > 2);
    trip.order(Order::Ask(Information::Wormholes)).unwrap();
    assert!(
        trip.run().wormholes_here().all(|it| it.is_some())
            && trip.run().known_wormholes().any(|it| it[0] == to)
    );
    assert_eq!(trip.run().route_to(to), [at, to]);
}

#[test]
fn a_catcher_reveals_nothing_a_scan_reveals_all_and_a_one_way_wormhole_pays() {
    let mut trip = Trip::with_wormholes();
    let (from, galaxy) = (trip.run().at(), trip.run().galaxy().clone());
    trip.depart(Departure::Catch(1)).unwrap();
    trip.finish();
    assert!(
        trip.run().at() == galaxy.wormholes(from)[1] && trip.run().known_wormholes().count() == 0
    );
    trip.learn("wormhole-sounding");
    let is_one_way = |&at: &Square| {
        galaxy.wormholes(at).into_iter().any(|to| !galaxy.wormholes(to).contains(&at))
    };
    trip.warp(galaxy.by_distance(from.middle()).find(is_one_way).unwrap());
    assert!(
        trip.order(Order::Scan).unwrap() >= 250
            && trip.run().wormholes_here().all(|it| it.is_some())
    );
    assert_eq!(trip.order(Order::Scan), Ok(0), "it pays once");
}

#[test]
fn a_gate_gives_six_answers_each_in_its_own_time_and_a_visit_unlocks_one() {
    let mut trip = Trip::pathfinder();
    let (home, key, locked, open) =
        (trip.run().at(), trip.run().galaxy().gate_key(), trip.a_gate(true), trip.a_gate(false));
    assert!(
        trip.depart(Departure::Dial(open.1)).is_err()
            && trip.fly_to(Destination::Site(Site::Stargate)) < 20.0
    );
    let addresses = [
        key.address(home),
        Address::of_digits([7; 12]),
        Address::of_digits([0; 12]),
        key.address(Square::new(0, 0).unwrap()),
        locked.1,
        open.1,
    ];
    let (answers, delays): (Vec<_>, BTreeSet<_>) =
        addresses.map(|it| trip.dial(it)).into_iter().unzip();
    assert_eq!(
        answers,
        [
            Answer::Own,
            Answer::TooLarge,
            Answer::Malformed,
            Answer::NoGate,
            Answer::Locked,
            Answer::Open
        ]
    );
    assert!(delays.len() == 6 && delays.contains(&0));
    trip.finish();
    assert!(trip.run().at() == open.0 && trip.run().site_at_hand() == Some(Site::Stargate));
    assert!(
        trip.run().tier_of_feat(Feat::Stargate).is_some() && trip.run().knows_the_address(open.0)
    );
    [locked.0, home].into_iter().for_each(|it| trip.warp(it));
    trip.enter(Site::Stargate);
    assert_eq!(trip.dial(locked.1).0, Answer::Open);
}

#[test]
fn a_ship_keeps_pace_with_a_gate_even_where_a_wormholes_mouth_is_near() {
    let mut trip = Trip::undisturbed();
    let is_crowded = |trip: &Trip| {
        let sites: Vec<_> = trip.run().run.here.sites().collect();
        let gate = sites.iter().find(|it| it.0 == Site::Stargate);
        gate.is_some_and(|gate| {
            sites.iter().any(|it| it.0 != gate.0 && it.1.at.distance(gate.1.at) < 205.0)
        })
    };
    assert!(trip.neighbours().into_iter().any(|at| (trip.warp(at), is_crowded(&trip)).1));
    trip.enter(Site::Stargate);
    trip.wait(60.0);
    assert_eq!(trip.run().site_at_hand(), Some(Site::Stargate));
}

#[test]
fn hunters_follow_through_a_gate_unless_the_beam_is_narrow() {
    for is_narrow in [false, true] {
        let mut trip = Trip::new();
        trip.turn(|turn| turn.run.memory().residents[0].is_hunter = true);
        if is_narrow {
            trip.learn("narrow-beam");
        }
        trip.enter(Site::Stargate);
        trip.dial(trip.a_gate(false).1);
        trip.finish();
        assert_eq!(trip.run().enemies_near().count(), 0);
        assert_eq!(trip.wait(7.0).contains(&News::Hunted), !is_narrow);
        assert_eq!(trip.run().is_alerted(), !is_narrow);
    }
}

#[test]
fn addresses_are_bought_overheard_and_pieced_together_and_a_route_uses_them() {
    let mut trip = Trip::at_the_shop(1000);
    assert_eq!(trip.order(Order::Ask(Information::AddressList)), Ok(-170));
    assert_eq!(trip.order(Order::Ask(Information::AddressList)), Err(Refusal::Owned));
    let (run, home) = (trip.run(), trip.run().at());
    assert!(
        run.book().count() == 5
            && run.book().all(|it| it.at == home
                || run.galaxy().dial(None, it.address().unwrap()) == (Answer::Open, Some(it.at)))
    );
    assert!(run.next_site().is_none(), "no course takes a gamble unasked");
    trip.order(Order::SetCourse(CENTRE)).unwrap();
    assert!(
        trip.run().next_site() == Some(Site::Stargate)
            && trip.run().course().len() < trip.run().galaxy().road().len()
    );

    let (mut trip, mut was_overheard, mut worked_out) = (Trip::new(), false, None);
    for at in trip.neighbours().into_iter().take(25) {
        trip.warp(at);
        trip.kill(
            trip.run().hulks_near().chain(trip.run().enemies_near()).map(|it| it.id()).collect(),
        );
        was_overheard |= trip.wait(19.0).iter().any(|it| matches!(it, News::Overheard(_)));
        worked_out = worked_out.or(trip.run().book().find(|it| it.sum.is_some()));
    }
    let BookEntry { at, digits, sum } = worked_out.unwrap();
    let missing = sum.unwrap() - digits.iter().flatten().map(|&it| u32::from(it)).sum::<u32>();
    let address = Address::of_digits(digits.map(|it| it.unwrap_or(missing as u8)));
    assert!(was_overheard && trip.run().galaxy().dial(None, address) == (Answer::Open, Some(at)));
}

#[test]
fn a_jump_ahead_meets_that_tiers_enemies_and_the_last_warden_still_stands() {
    let mut trip = Trip::pathfinder();
    let galaxy = trip.run().galaxy().clone();
    let gate = galaxy
        .by_distance(CENTRE.middle())
        .skip(1)
        .find_map(|it| galaxy.stargate(it).filter(|it| !it.is_locked))
        .unwrap();
    trip.enter(Site::Stargate);
    trip.dial(gate.address);
    trip.finish();
    let outlook = trip.run().outlook(trip.run().at()).unwrap();
    assert!(
        trip.run().tier() == 10 && outlook.enemies >= 8 && trip.run().record().outcome().is_none()
    );
    trip.warp(CENTRE);
    assert_eq!(trip.run().wardens().count(), 10);
}

#[test]
fn a_jumpgate_charges_for_the_way_in_and_only_another_lets_a_ship_with_no_drive_out() {
    let mut trip = Trip::at_a(Site::Jumpgate);
    let (from, fee) = (trip.run().at(), 40 * i64::from(trip.run().tier()));
    assert_eq!(trip.depart(Departure::Jumpgate), Ok(-fee));
    trip.order(Order::DropOut).unwrap();
    assert!(trip.run().at() == from && trip.run().site_at_hand() == Some(Site::Jumpgate));
    trip.depart(Departure::Jumpgate).unwrap();
    trip.alter(|it| it.invulnerable = true);
    trip.steer(Vec2::X, Vec2::X, [false; 2]);
    trip.wait(4.0);
    assert!(trip.order(Order::DropOut).is_err());
    assert!((140.0..150.0).contains(&trip.finish()));
}

#[test]
fn a_catapult_takes_a_direction_and_stars_bend_the_path_until_one_catches_it() {
    let ends = [Vec2::X, Vec2::NEG_Y].map(|way| {
        let mut trip = Trip::at_a(Site::Catapult);
        let from = trip.run().at();
        trip.depart(Departure::Catapult).unwrap();
        trip.steer(Vec2::ZERO, way, [false; 2]);
        assert!(trip.wait(6.2).contains(&News::Thrown) && trip.order(Order::DropOut).is_err());
        assert!(trip.run().passage().unwrap().velocity().as_vec2().angle_to(way).abs() < 0.02);
        trip.resume();
        let mut bent_rad = 0.0f32;
        while let Some(passage) = trip.run().passage() {
            bent_rad = bent_rad.max(passage.velocity().as_vec2().angle_to(way).abs());
            trip.step(&[]);
        }
        assert!(bent_rad > 0.1 && !trip.run().is_between_stars() && trip.run().at() != from);
        trip.run().at()
    });
    assert_ne!(ends[0], ends[1]);
}

#[test]
fn a_close_pass_of_a_black_hole_throws_a_ship_only_at_the_right_speed() {
    for stick in [0.4, 1.0] {
        let mut trip = Trip::beside(StarClass::BlackHole);
        let (from, (hole, ring_m, _)) = (trip.run().at(), trip.run().slingshot().unwrap());
        for _ in 0..900 {
            let (inward, range_m) = (hole - trip.motion().position).normalize_and_length();
            let way = (inward.perp()
                + inward * ((range_m - 0.75 * ring_m) / 20.0).clamp(-1.0, 1.0))
            .normalize();
            if trip.run().passage().is_none() {
                trip.steer(way * stick, way, [false; 2]);
            }
        }
        assert_eq!(trip.run().passage().is_some(), stick == 1.0);
        if stick == 1.0 {
            trip.finish();
            assert!((1.0..60.0).contains(&trip.run().at().distance_ly(from)));
        }
    }
}

#[test]
fn each_artifact_leads_where_it_should() {
    let mut trip = Trip::pathfinder();
    let (home, other) = (trip.run().at(), trip.neighbours()[0]);
    assert!(trip.order(Order::Plant(Artifact::Beacon)).is_err());
    (0..5).for_each(|_| trip.turn(|turn| turn.find_an_artifact()));
    assert_eq!(trip.run().artifacts().count(), 4);
    let go = |trip: &mut Trip, artifact| {
        trip.turn(|turn| {
            turn.arena.supply(turn.run.player, turn.view().ship().unwrap().stores().capacity())
        });
        trip.depart(Departure::Use(artifact)).unwrap();
        trip.finish();
        trip.run().at()
    };
    [Artifact::Beacon, Artifact::Twins]
        .into_iter()
        .for_each(|it| _ = trip.order(Order::Plant(it)).unwrap());
    let random = go(&mut trip, Artifact::RandomDrive);
    assert!(
        go(&mut trip, Artifact::Beacon) == home
            && go(&mut trip, Artifact::RandomDrive) == random
            && random != home
    );
    let keyed = go(&mut trip, Artifact::Key);
    assert!(
        trip.run().shop().is_some()
            && trip.run().destination_of(Artifact::Key).is_none()
            && keyed != home
    );
    trip.warp(other);
    trip.order(Order::Plant(Artifact::Twins)).unwrap();
    assert_eq!(trip.run().route_to(home), [other, home]);
    trip.enter(Site::Twin);
    assert!(go(&mut trip, Artifact::Twins) == home && go(&mut trip, Artifact::Twins) == other);
}

#[test]
fn the_wandering_region_moves_on_a_cycle_with_whatever_is_in_it() {
    let mut trip = Trip::new();
    let Timetable { stop, next, .. } = trip.run().timetable();
    assert!(trip.run().sites().all(|it| it.0 != Site::Wanderer));
    trip.warp(stop);
    trip.enter(Site::Wanderer);
    trip.depart(Departure::Wanderer).unwrap();
    assert!(trip.run().artifacts().count() == 1 && trip.run().hulks_near().count() == 4);
    trip.kill(trip.run().hulks_near().take(1).map(|it| it.id()).collect());
    trip.wait(205.0);
    trip.resume();
    assert!(trip.order(Order::DropOut).is_err());
    trip.wait(25.0);
    trip.order(Order::DropOut).unwrap();
    assert!(trip.run().at() == next && trip.run().tier() == 2);
    trip.depart(Departure::Wanderer).unwrap();
    assert!(trip.run().artifacts().count() == 1 && trip.run().hulks_near().count() == 3);
    trip.turn(|turn| turn.run.record.ticks += 8 * 225 * 60);
    assert_eq!(trip.run().timetable().stop, stop);
}

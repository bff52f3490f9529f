//! Getting about a system, and what its star does.

use glam::UVec2;
use hullsong_galaxy::{Area, Nature, StarClass};
use hullsong_orbit::Trajectory;
use hullsong_pilot::{Motion, Movement};

use super::*;
use crate::run::here::{Body, Tag};

impl Trip {
    /// Some systems near home.
    pub(super) fn neighbours(&self) -> Vec<Square> {
        let galaxy = self.run().galaxy();
        galaxy.systems_in(Area::new(galaxy.home().at() - 200, UVec2::splat(400))).collect()
    }

    /// Alone, at the first of them whose star is of this class.
    pub(super) fn beside(class: StarClass) -> Self {
        let mut trip = Self::new();
        let is_wanted =
            |at: &Square| trip.run().galaxy().system(*at).stars().any(|it| it.1.class == class);
        trip.warp(trip.neighbours().into_iter().find(is_wanted).expect("there is one"));
        trip.clear();
        trip
    }

    pub(super) fn motion(&self) -> Motion {
        *self.0.view().player().expect("it lives").motion()
    }

    /// Returns how long it took in the player's time.
    pub(super) fn fly_to(&mut self, destination: Destination) -> f32 {
        self.order(Order::Autopilot(Some(destination))).expect("it is there");
        let mut felt_s = 0.0;
        while self.run().destination().is_some() && felt_s < 60.0 {
            felt_s += 1.0 / 60.0 / self.run().pace() as f32;
            self.step(&[]);
            assert!(
                self.ship().hurt_parts().is_empty(),
                "{destination:?} at {}: {:?}",
                self.run().at(),
                self.motion()
            );
        }
        felt_s
    }
}

#[test]
fn a_ship_arrives_clear_of_every_globe_and_within_15_s_of_the_first_enemy() {
    let (mut trip, mut longest_s) = (Trip::new(), 0.0f32);
    let fresh = trip.ship().clone();
    let road = trip.run().galaxy().road().to_vec();
    for at in trip.neighbours().into_iter().take(60).chain(road) {
        trip.turn(|turn| turn.arrive(at, fresh.clone(), Vec::new()));
        let (run, ps) = (trip.run(), trip.0.arena.ps());
        let things = trip
            .0
            .arena
            .vessels()
            .iter()
            .map(|it| (it.motion().position, it.ship().mass().radius_m));
        for (point, radius_m) in things.chain(run.portals().map(|it| (it.1, run.portal_radius_m())))
        {
            assert!(
                run.sky().globes().all(|it| it.position.distance(point) > it.danger_m() + radius_m),
                "{at}"
            );
        }
        let nearest = |trip: &Trip| {
            trip.run()
                .enemies_near()
                .map(|it| it.motion().position - trip.motion().position)
                .min_by_key(|it| it.length().to_bits())
        };
        // It flies straight, through whatever is in the way.
        trip.alter(|it| it.invulnerable = true);
        let mut ticks = 0;
        while let Some(way) = nearest(&trip).filter(|it| it.length() > 10.0 * ps && ticks < 1200) {
            let mut helm = Helm::default();
            (helm.movement, helm.aim) = (Movement::Arena(way.normalize()), Aim::Point(way));
            trip.step(&[Command::Helm(helm)]);
            ticks += 1;
        }
        assert!(ticks < 900, "{at}: {:?} {:?}", trip.motion(), nearest(&trip));
        longest_s = longest_s.max(ticks as f32 / 60.0);
    }
    println!("the first enemy is at most {longest_s:.1} s away");
    assert!((0.1..15.0).contains(&longest_s));
}

#[test]
fn the_autopilot_makes_any_trip_in_20_s_of_the_players_time_and_unharmed() {
    let (mut trip, mut longest_s) = (Trip::undisturbed(), 0.0f32);
    let (mut systems, galaxy, fresh) =
        (trip.neighbours(), trip.run().galaxy().clone(), trip.ship().clone());
    systems.retain(|&at| {
        galaxy
            .system(at)
            .stars()
            .all(|it| !matches!(it.1.class, StarClass::FlareStar | StarClass::Magnetar))
    });
    let widest = systems.iter().copied().max_by_key(|&at| galaxy.system(at).members().len());
    for at in systems.into_iter().take(12).chain(widest) {
        trip.turn(|turn| turn.arrive(at, fresh.clone(), Vec::new()));
        trip.clear();
        let members = galaxy.system(at).members().to_vec();
        let places = (0..members.len())
            .filter(|&it| !matches!(members[it].nature, Nature::Pair(_)))
            .map(Destination::Member);
        let home = trip.run().portals().next().map(|it| Destination::Portal(it.0));
        for destination in places.rev().step_by(2).chain(home) {
            let felt_s = trip.fly_to(destination);
            assert!(felt_s <= 20.0, "{at}: {destination:?} in {felt_s} s");
            longest_s = longest_s.max(felt_s);
        }
        assert!(trip.run().portal_at_hand().is_some());
    }
    println!("the longest trip takes {longest_s:.1} s");
}

#[test]
fn faster_time_counts_as_it_is_felt_and_drops_back_near_an_enemy() {
    let mut trip = Trip::new();
    let enemy = trip.run().enemies_near().next().map(|it| it.motion().position).unwrap();
    trip.put_at(-enemy);
    trip.order(Order::Hurry(true)).unwrap();
    trip.wait(2.0);
    assert!(trip.run().pace() == 8 && (trip.run().record().minutes() * 60.0 - 0.25).abs() < 0.02);
    trip.put_at(enemy + Vec2::X * 60.0);
    assert!(
        trip.wait(0.1).contains(&News::TimeSlowed(Refusal::EnemyNear)) && trip.run().pace() == 1
    );
    assert_eq!(trip.order(Order::Hurry(true)), Err(Refusal::EnemyNear));
}

#[test]
fn a_touch_of_the_stick_takes_the_ship_back_from_the_autopilot() {
    let (mut trip, mut helm) = (Trip::new(), Helm::default());
    assert_eq!(trip.order(Order::Autopilot(Some(Destination::Member(99)))), Err(Refusal::Nowhere));
    trip.order(Order::Autopilot(Some(Destination::Shop))).unwrap();
    trip.step(&[Command::Helm(helm)]);
    assert!(trip.run().destination().is_some());
    helm.movement = Movement::Ship(Vec2::X);
    trip.step(&[Command::Helm(helm)]);
    assert!(trip.run().destination().is_none() && trip.run().pace() == 1);
}

#[test]
fn a_flare_gives_warning_scars_a_ship_in_the_open_and_teaches_one_in_shelter_a_motif() {
    for is_sheltered in [false, true] {
        let mut trip = Trip::beside(StarClass::FlareStar);
        assert!(trip.wait(16.0).contains(&News::FlareComing));
        trip.wait(9.0);
        let sky = trip.run().sky();
        let [host, star] =
            [sky.host(), sky.system().stars().next().unwrap().0].map(|it| *sky.member(it).unwrap());
        let away = (host.position - star.position).normalize() * (host.radius_m + 12.0);
        trip.put_at(host.position + if is_sheltered { away } else { -away });
        assert!(trip.wait(7.0).contains(&News::Flaring));
        assert_eq!(trip.run().tier_of_feat(Feat::Shelter).is_some(), is_sheltered);
        assert_eq!(trip.ship().hurt_parts().is_empty(), is_sheltered);
        assert_eq!(
            trip.ship().living().count(),
            trip.ship().layout().parts().len(),
            "one flare loses no part"
        );
    }
}

#[test]
fn the_autopilot_parks_in_the_shade_and_does_not_rush_a_flares_warning() {
    let mut trip = Trip::beside(StarClass::FlareStar);
    trip.wait(15.5);
    let warning_s = |trip: &Trip| trip.0.view().forecast().unwrap().flare_in_s.unwrap();
    let (before_s, host) = (warning_s(&trip), trip.run().sky().host());
    let felt_s = trip.fly_to(Destination::Member(host));
    assert!(trip.run().is_sheltered() && (before_s - felt_s - warning_s(&trip)).abs() < 0.1);
}

#[test]
fn with_flight_assist_off_a_ship_still_waits_where_it_arrives_until_it_is_flown() {
    let (mut trip, mut helm) = (Trip::beside(StarClass::NeutronStar), Helm::default());
    helm.flight_assist = false;
    trip.step(&[Command::Helm(helm)]);
    trip.wait(10.0);
    assert!(trip.motion().position.length() < 1.0);
}

#[test]
fn a_star_that_should_not_exist_gives_matter_once() {
    let mut trip = Trip::beside(StarClass::IronStar);
    trip.warp(trip.run().at());
    assert_eq!(trip.run().matter(), Some(Amount::from_thousandths(3500)));
}

#[test]
fn a_ship_jumps_less_than_a_centimetre_as_it_leaves_and_joins_the_physics() {
    // Far off and adrift, in orbit, falling, and on the ground.
    let mut kinds = Vec::new();
    for (radii, speed_m_s) in [(9.0, 4.0), (3.0, 7.0), (1.22, 3.0), (1.1, 0.9)] {
        let mut trip = Trip::new();
        let (host, id) = (
            *trip.run().sky().member(trip.run().sky().host()).unwrap(),
            trip.run().hulks_near().next().unwrap().id(),
        );
        let (at, velocity) =
            (host.position - Vec2::X * host.radius_m * radii, Vec2::NEG_Y * speed_m_s);
        let tag = trip.turn(|turn| {
            let (mut arrival, tag) =
                (turn.arena.leave(id).unwrap(), turn.run.here.present.remove(&id).unwrap());
            (arrival.motion.position, arrival.motion.velocity, arrival.moored) =
                (at, velocity, false);
            turn.run.here.present.insert(turn.arena.enter(arrival), tag);
            tag
        });
        let asleep = |trip: &Trip| {
            let here = &trip.run().run.here;
            let id = here
                .tree
                .bodies()
                .find(|it| matches!(it.1, Body::Ship(it) if it.tag == tag))
                .unwrap()
                .0;
            (here.sky.area.locate(&here.tree, id).unwrap(), *here.tree.trajectory(id).unwrap())
        };
        trip.put_at(Vec2::splat(900.0));
        trip.turn(|turn| turn.tend_the_areas());
        assert!(asleep(&trip).0.distance(at) < 0.01);
        kinds.push(asleep(&trip).1);
        trip.wait(5.0);
        let there = asleep(&trip).0;
        assert!(there.distance(at) > 1.0, "it moves on");
        trip.put_at(there + Vec2::splat(200.0));
        trip.turn(|turn| turn.tend_the_areas());
        let woken = trip.run().run.here.present.iter().find(|it| *it.1 == tag).unwrap().0;
        assert!(trip.0.arena.vessel(*woken).unwrap().motion().position.distance(there) < 0.01);
    }
    assert!(
        matches!(
            kinds[..],
            [
                Trajectory::NBody(_),
                Trajectory::Kepler(_),
                Trajectory::Ballistic(_),
                Trajectory::Landed(..)
            ]
        ),
        "{kinds:?}"
    );
}

#[test]
fn a_duel_on_the_rim_of_the_galaxy_plays_as_one_at_its_origin() {
    let [rim, origin] = [false, true].map(|is_moved| {
        let mut trip = Trip::new();
        trip.turn(|turn| {
            let (tree, root) = (&mut turn.run.here.tree, hullsong_orbit::Tree::<Body>::ROOT);
            let mut top = turn.run.here.sky.area.origin();
            while let Some(parent) = tree.parent(top).filter(|&it| it != root) {
                top = parent;
            }
            let out_m = tree.offset_m(root, top).unwrap();
            assert!(out_m.length() > 1e20);
            tree.shift(top, -out_m * f64::from(is_moved)).unwrap();
        });
        let enemy = trip.run().enemies_near().next().unwrap().motion().position;
        trip.put_at(enemy - Vec2::Y * 50.0);
        let mut helm = Helm::default();
        helm.triggers = [true; 2];
        trip.step(&[Command::Helm(helm)]);
        trip.wait(20.0);
        assert!(trip.run().repair_fee().count() > 0 || trip.run().record().kills() > 0);
        rmp_serde::to_vec(&trip.0.arena.record()).unwrap()
    });
    assert!(rim == origin);
}

#[test]
fn a_drone_far_away_keeps_flying_and_keeps_what_is_near_it_awake() {
    let mut trip = Trip::at_the_shop(5000);
    let drone = CONTENT.stock_ship("warden-6").expect("it carries drones").clone();
    trip.alter(|it| (it.ship, it.motion.position) = (Ship::new(drone), it.motion.position * 0.5));
    let mut helm = Helm::default();
    (helm.triggers, helm.buttons) = ([true; 2], [true; 4]);
    trip.step(&[Command::Helm(helm)]);
    trip.wait(0.5);
    let drones =
        |trip: &Trip| trip.0.arena.vessels().iter().filter(|it| it.ship().is_drone()).count();
    assert!(drones(&trip) > 0);
    let mother = trip.run().run.player;
    trip.turn(|turn| turn.arena.carry(mother, Vec2::splat(1500.0)));
    trip.wait(1.0);
    let is_shop_awake =
        |trip: &Trip| trip.run().run.here.present.values().any(|it| *it == Tag::Station);
    assert!(drones(&trip) > 0 && is_shop_awake(&trip));
    trip.turn(|turn| turn.arena.shut_down_drones_of(mother));
    trip.wait(1.0);
    assert!(!is_shop_awake(&trip));
}

//! The ways that a drive or a technology opens. Each trip is saved and resumed on the way.

use glam::DVec2;
use hullsong_pilot::Movement;

use super::*;
use crate::Save;

impl Trip {
    /// At home with no enemy left, in a ship that has every drive.
    pub(super) fn pathfinder() -> Self {
        let mut trip = Self::new();
        trip.clear();
        let (ship, home) = (
            Ship::new(CONTENT.stock_ship("pathfinder").expect("it is stock").clone()),
            trip.run().at(),
        );
        trip.turn(|turn| turn.arrive(home, ship, Vec::new()));
        trip
    }

    pub(super) fn depart(&mut self, departure: Departure) -> Result<i64, Refusal> {
        self.order(Order::Depart(departure))
    }

    pub(super) fn steer(&mut self, movement: Vec2, aim: Vec2, triggers: [bool; 2]) {
        let mut helm = Helm::default();
        (helm.movement, helm.aim, helm.triggers) =
            (Movement::Arena(movement), Aim::Point(aim * 100.0), triggers);
        self.step(&[Command::Helm(helm)]);
    }

    /// Goes on from a save, which must play as the game itself does.
    pub(super) fn resume(&mut self) {
        assert!(self.run().passage().is_some(), "it is in the middle of a trip");
        let save =
            Save::from_bytes(&self.0.save().to_bytes().expect("it packs")).expect("it unpacks");
        let mut resumed = Self(Game::load(CONTENT.clone(), save).expect("it loads"));
        [&mut resumed, &mut *self].into_iter().for_each(|it| _ = it.wait(0.2));
        assert_eq!(resumed.0.state_hash(), self.0.state_hash());
        *self = resumed;
    }

    /// Resumes, and returns the player's time until the trip is over.
    pub(super) fn finish(&mut self) -> f32 {
        self.resume();
        let mut felt_s = 0.0;
        while self.run().passage().is_some() {
            felt_s += 1.0 / 60.0 / self.run().pace() as f32;
            self.step(&[]);
            assert!(felt_s < 1500.0);
        }
        let run = self.run();
        assert!(run.galaxy().nearest(run.position_ly()).distance_ly(run.at()) <= 20.0);
        felt_s
    }

    pub(super) fn held(&self, resource: Resource) -> f32 {
        self.ship().stores().held()[resource].units()
    }

    fn flown_ly(&self) -> DVec2 {
        self.run().position_ly() - self.run().galaxy().home().middle()
    }
}

#[test]
fn a_drive_must_be_aboard_and_paid_for_and_no_enemy_alerted() {
    let mut trip = Trip::new();
    assert!(matches!(trip.depart(Departure::Ftl), Err(Refusal::Rule(_))));
    let mut trip = Trip::pathfinder();
    trip.turn(|turn| {
        turn.arena.charge(turn.run.player, turn.view().ship().unwrap().stores().held())
    });
    assert!(matches!(
        trip.depart(Departure::Hyperspace),
        Err(Refusal::Lacks(Resource::Electricity, _))
    ));
    let mut trip = Trip::pathfinder();
    trip.warp(trip.run().next_bridge().unwrap().to);
    let enemy = trip.run().enemies_near().next().unwrap().motion().position;
    trip.put_at(enemy - Vec2::Y * 60.0);
    trip.wait(0.5);
    assert_eq!(trip.depart(Departure::Ftl), Err(Refusal::Alerted));
    let from = trip.run().at();
    trip.depart(Departure::Panic).unwrap();
    trip.finish();
    assert!((trip.run().at().distance_ly(from) + 2.0) % 50.0 <= 4.0 && trip.run().at() != from);
}

#[test]
fn the_teleporter_reaches_only_stars_near_a_multiple_of_50_light_years() {
    let mut trip = Trip::pathfinder();
    let (home, stars, before) =
        (trip.run().at(), trip.neighbours(), trip.held(Resource::Electricity));
    for &star in &stars {
        let is_near = star != home
            && home.distance_ly(star) > 40.0
            && (home.distance_ly(star) + 2.0) % 50.0 <= 4.0;
        assert_eq!(
            trip.run().check(&Order::Depart(Departure::Teleport(star))).is_ok(),
            is_near,
            "{star}"
        );
    }
    let to =
        stars.into_iter().find(|&it| trip.run().reaches(Departure::Teleport(it)).is_ok()).unwrap();
    trip.depart(Departure::Teleport(to)).unwrap();
    assert!(
        trip.finish() < 0.5
            && trip.run().at() == to
            && trip.held(Resource::Electricity) < before - 0.5
    );
}

#[test]
fn plus_and_minus_undo_each_other_work_only_away_from_stars_and_allow_no_controls() {
    let mut trip = Trip::pathfinder();
    let (home, galaxy) = (trip.run().at(), trip.run().galaxy().clone());
    assert!(trip.depart(Departure::Plus).is_err());
    trip.learn("plus-minus");
    let star = *trip.run().sky().globes().find(|it| it.burns).unwrap();
    trip.put_at(star.position + 3.0 * star.radius_m);
    assert!(
        matches!(trip.depart(Departure::Plus), Err(Refusal::Rule(rule)) if rule.contains("stars"))
    );
    trip.fly_to(Destination::Rim);
    trip.depart(Departure::Plus).unwrap();
    trip.steer(Vec2::X, Vec2::Y, [true; 2]);
    trip.wait(1.0);
    assert!(trip.motion().velocity.length() < 0.5 && trip.order(Order::DropOut).is_err());
    trip.steer(Vec2::ZERO, Vec2::Y, [false; 2]);
    trip.finish();
    assert_eq!(trip.run().at(), galaxy.plus(home));
    assert!(trip.run().berth(Destination::Rim).unwrap().at.distance(trip.motion().position) < 1.0);
    trip.depart(Departure::Minus).unwrap();
    trip.finish();
    assert_eq!(trip.run().at(), home);
    trip.depart(Departure::PlusAndMinus).unwrap();
    trip.finish();
    assert!(
        [galaxy.plus(galaxy.plus(home)), galaxy.minus(galaxy.minus(home))]
            .contains(&trip.run().at())
    );
}

#[test]
fn ftl_flight_is_steered_burns_fuel_and_meets_rocks_and_a_capsule_is_faster_and_frailer() {
    let [drive, capsule] = [Departure::Ftl, Departure::Capsule].map(|departure| {
        let mut trip = Trip::pathfinder();
        trip.depart(departure).unwrap();
        let fuel = trip.held(Resource::Fuel);
        trip.steer(Vec2::ZERO, Vec2::X, [false; 2]);
        trip.wait(4.0);
        trip.resume();
        assert!(
            !trip.run().passage().unwrap().rocks().is_empty() && trip.held(Resource::Fuel) < fuel
        );
        let flown = trip.flown_ly();
        assert!(flown.x > 5.0 * flown.y.abs());
        trip.hurt("armour", 10.0);
        let harm: f32 =
            trip.ship().hurt_parts().iter().map(|&it| 1.0 - trip.ship().condition(it)).sum();
        trip.turn(|turn| {
            turn.arena.charge(turn.run.player, turn.view().ship().unwrap().stores().held())
        });
        trip.wait(0.1);
        assert!(trip.run().passage().is_none(), "it drops out with no fuel");
        (flown.x, harm)
    });
    assert!(
        (capsule.0 / drive.0 - 3.0).abs() < 0.1 && (capsule.1 / drive.1 - 3.0).abs() < 0.1,
        "{drive:?} {capsule:?}"
    );
}

#[test]
fn a_chronocapsule_cannot_be_hurt_or_left_early() {
    let mut trip = Trip::pathfinder();
    let to = trip.neighbours()[0];
    assert!(trip.depart(Departure::Chronocapsule(CENTRE)).is_err());
    trip.depart(Departure::Chronocapsule(to)).unwrap();
    assert!(trip.order(Order::DropOut).is_err());
    trip.turn(|turn| {
        turn.send_after_the_player(
            super::roster::Resident {
                role: super::roster::Role::Vulture,
                tier: 3,
                mark: 1,
                is_hunter: false,
            },
            Vec2::Y * 50.0,
        )
    });
    trip.wait(5.0);
    assert!(trip.0.arena.tallies().any(|it| it.1.shots() > 0));
    trip.finish();
    assert!(trip.run().at() == to && trip.ship().hurt_parts().is_empty());
}

#[test]
fn in_hyperspace_a_path_curls_the_more_the_faster_it_is_flown_and_enemies_come() {
    let [slow, fast] = [20.0, 80.0].map(|speed_m_s| {
        let mut trip = Trip::pathfinder();
        trip.depart(Departure::Hyperspace).unwrap();
        trip.turn(|turn| turn.arena.set_velocity(turn.run.player, Vec2::X * speed_m_s));
        trip.wait(0.5);
        trip.motion().velocity.to_angle()
    });
    assert!(slow > 0.0 && fast > 2.0 * slow, "{slow} {fast}");
    let mut trip = Trip::pathfinder();
    trip.depart(Departure::Hyperspace).unwrap();
    trip.steer(Vec2::Y, Vec2::Y, [false; 2]);
    assert!(trip.wait(14.5).contains(&News::Prowler) && trip.run().enemies_near().count() == 1);
    trip.resume();
    assert!(trip.flown_ly().length() > 20.0 && trip.0.arena.environment().space.sight < 1.0);
    trip.order(Order::DropOut).unwrap();
    assert!(trip.run().passage().is_none());
}

#[test]
fn above_space_is_faster_dearer_and_less_sure_the_higher_one_climbs() {
    let [low, high] = [1.5, 5.0].map(|climb_s| {
        let mut trip = Trip::pathfinder();
        trip.depart(Departure::AboveSpace).unwrap();
        trip.steer(Vec2::ZERO, Vec2::X, [true, false]);
        trip.wait(climb_s);
        trip.steer(Vec2::X, Vec2::X, [false; 2]);
        assert!(trip.order(Order::DropOut).is_err());
        trip.turn(|turn| {
            turn.arena.charge(
                turn.run.player,
                Supplies::of(
                    Resource::Fuel,
                    turn.view().ship().unwrap().stores().held()[Resource::Fuel].share(4, 5),
                ),
            )
        });
        let before = trip.held(Resource::Electricity);
        trip.wait(5.0);
        let (flown_ly, cost, doubt_ly) = (
            trip.flown_ly().x,
            before - trip.held(Resource::Electricity),
            trip.run().passage().unwrap().height().unwrap().1,
        );
        trip.steer(Vec2::ZERO, Vec2::X, [false, true]);
        trip.finish();
        assert_eq!(trip.0.view().player_totals().0, 0, "the triggers fire nothing");
        (flown_ly, cost, doubt_ly / flown_ly)
    });
    assert!(
        high.0 > 10.0 * low.0 && high.1 > 2.0 * low.1 && high.2 > 2.0 * low.2,
        "{low:?} {high:?}"
    );
}

#[test]
fn at_sublight_a_light_year_takes_a_minute_and_nobody_is_adrift_for_longer() {
    let mut trip = Trip::new();
    trip.clear();
    let (home, galaxy) = (trip.run().at(), trip.run().galaxy().clone());
    let to = galaxy.by_distance(home.middle()).find(|it| it.distance_ly(home) > 7.0).unwrap();
    trip.depart(Departure::Sublight(to)).unwrap();
    trip.wait(8.0 * 60.0 * 3.0);
    assert!(trip.run().pace() == 8 && (2.7..3.5).contains(&trip.flown_ly().length()));
    trip.order(Order::DropOut).unwrap();
    assert!(trip.run().is_between_stars() && trip.order(Order::SetMatter).is_err());
    let nearest = galaxy.nearest(trip.run().position_ly());
    trip.depart(Departure::Sublight(nearest)).unwrap();
    assert!(trip.finish() <= 60.0 && trip.run().at() == nearest && !trip.run().is_between_stars());
}

#[test]
fn no_flight_ends_more_than_20_light_years_from_a_star() {
    let mut trip = Trip::pathfinder();
    trip.depart(Departure::AboveSpace).unwrap();
    // Out past the rim, on batteries that are kept full.
    let outward = (trip.run().position_ly() - CENTRE.middle()).normalize().as_vec2();
    trip.steer(outward, outward, [true, false]);
    for _ in 0..60 {
        trip.turn(|turn| {
            turn.arena.supply(turn.run.player, turn.view().ship().unwrap().stores().capacity())
        });
        trip.wait(1.0);
    }
    assert!(
        trip.run().galaxy().nearest(trip.run().position_ly()).distance_ly(trip.run().at()) > 100.0
    );
    trip.steer(Vec2::ZERO, Vec2::X, [false, true]);
    trip.finish();
    assert!(trip.run().is_between_stars());
}

//! Surveys and the lander.

use glam::Vec2;
use hullsong_encounter::{Driving, FeatureKind, Happening, Lander, PerilKind, Surface};
use hullsong_pilot::{Helm, Movement};

use super::*;
use crate::Command;

impl Trip {
    /// In orbit round the first world near home that `is_wanted`.
    fn over(is_wanted: impl Fn(&Surface) -> bool) -> Self {
        let mut trip = Self::meeting("living-mist");
        loop {
            let run = trip.run();
            let is_free = |it| {
                run.colonists(it).is_none() && run.surface(it).is_some_and(|it| is_wanted(&it))
            };
            if run.orbited().is_some_and(is_free) {
                trip.clear();
                return trip;
            }
            trip.wander();
        }
    }

    fn lander(&self) -> &Lander {
        &self.run().landing().expect("it is down").lander
    }

    fn drive_to(&mut self, at: Vec2) {
        for _ in 0..900 {
            let mut helm = Helm::default();
            helm.movement = Movement::Arena((at - self.lander().at).normalize_or_zero());
            if self.lander().at.distance(at) < 2.0 {
                return;
            }
            self.step(&[Command::Helm(helm)]);
        }
    }
}

fn world(is_wanted: impl Fn(&Surface) -> bool) -> Surface {
    let galaxy = Trip::new().run().galaxy().clone();
    let systems = galaxy.by_distance(galaxy.home().middle()).map(|it| galaxy.system(it));
    systems
        .flat_map(|it| Vec::from_iter(it.planets().filter_map(|it| Surface::of(it.1))))
        .find(is_wanted)
        .unwrap()
}

/// A lander just south of one thing of a kind, alone on a calm world.
fn beside(kind: FeatureKind, sensors: u8, gap_m: f32) -> Lander {
    let mut surface = world(|it| it.count(kind) > 0);
    surface.features = Vec::from_iter(surface.features.into_iter().find(|it| it.kind == kind));
    (surface.features[0].at, surface.weather) = (Vec2::Y * gap_m, [0; 3]);
    surface.lakes.clear();
    Lander::new(surface, sensors, 1)
}

fn drive(lander: &mut Lander, seconds: u32, way: Vec2, triggers: [bool; 2]) -> Vec<Happening> {
    let mut driving = Driving::default();
    (driving.way, driving.triggers) = (way, triggers);
    (0..60 * seconds).flat_map(|_| lander.step(driving)).collect()
}

#[test]
fn a_lander_gathers_a_deposit_once_and_a_fit_world_pays_once() {
    let mut trip = Trip::over(|it| it.fitness >= Surface::FIT);
    let (member, ship) =
        (trip.run().orbited().unwrap(), trip.0.view().player().unwrap().motion().position);
    let surface = trip.run().surface(member).unwrap();
    assert!(trip.order(Order::Report).is_err());
    trip.order(Order::Land).unwrap();
    let deposits = surface.features.iter().filter(|it| it.kind == FeatureKind::Deposit);
    trip.drive_to(deposits.min_by_key(|it| it.at.length().to_bits()).unwrap().at);
    trip.reload();
    assert!(
        trip.0.view().player().unwrap().motion().position.distance(ship) < 5.0
            && trip.order(Order::Repair).is_err()
    );
    trip.order(Order::LiftOff).unwrap();
    assert!(trip.run().cargo().any(|it| it.1.sort == hullsong_encounter::Sort::Material));
    assert_eq!(
        trip.run().surface(member).unwrap().count(FeatureKind::Deposit),
        surface.count(FeatureKind::Deposit) - 1
    );
    assert_eq!(
        trip.order(Order::Report),
        Ok(trip.run().bounties(7.0 * surface.fitness).count() as i64)
    );
    assert!(trip.order(Order::Report).is_err());
}

#[test]
fn an_attack_calls_the_lander_back_and_a_lost_one_must_be_paid_for() {
    let mut trip = Trip::over(|it| it.weather.iter().sum::<u8>() > 2);
    trip.order(Order::Land).unwrap();
    while trip.run().landing().is_some() {
        trip.wait(1.0);
    }
    assert!(trip.order(Order::Land).unwrap() < 0);
    trip.turn(|turn| {
        turn.begin("double", None);
        turn.choose("double", 1);
    });
    trip.wait(0.5);
    assert!(trip.run().landing().is_none() && trip.run().price_of_a_lander() == Pixels::default());
}

#[test]
fn each_weather_warns_and_then_hurts() {
    for (index, kind) in
        [PerilKind::Quake, PerilKind::Lightning, PerilKind::Fire].into_iter().enumerate()
    {
        let mut lander = beside(FeatureKind::Deposit, 0, 50.0);
        lander.surface.weather[index] = 3;
        while lander.perils.is_empty() {
            lander.step(Driving::default());
        }
        assert!(lander.perils[0].age_s < -0.7 && lander.hull == 1.0);
        assert!(
            drive(&mut lander, 40, Vec2::ZERO, [false; 2]).contains(&Happening::Struck(kind))
                && lander.hull < 1.0,
            "{kind:?}"
        );
    }
}

#[test]
fn creatures_must_be_stunned_mines_go_off_and_only_the_ship_opens_a_vault() {
    let after = |kind, way, triggers| {
        let mut lander = beside(kind, 0, 12.0);
        drive(&mut lander, 2, way, triggers);
        (lander.haul.len(), lander.hull < 1.0)
    };
    assert_eq!(
        [false, true].map(|it| after(FeatureKind::Critter, Vec2::Y, [it, false])),
        [(0, false), (1, false)]
    );
    assert_eq!(
        [false, true].map(|it| after(FeatureKind::Beast, Vec2::ZERO, [it, false])),
        [(0, true), (0, false)]
    );
    assert_eq!(after(FeatureKind::Mine, Vec2::Y, [false; 2]), (0, true));
    assert_eq!(after(FeatureKind::Vault, Vec2::Y, [true, false]), (0, false));
    let mut lander = beside(FeatureKind::Vault, 0, 18.0);
    drive(&mut lander, 2, Vec2::ZERO, [false, true]);
    assert!(
        drive(&mut lander, 2, Vec2::Y, [false; 2])
            .contains(&Happening::Gathered(FeatureKind::Relic))
    );
}

#[test]
fn better_sensors_find_caches_under_ground_and_then_under_water() {
    let found = |kind| {
        [0, 1, 2]
            .map(|sensors| drive(&mut beside(kind, sensors, 12.0), 2, Vec2::Y, [false; 2]).len())
    };
    assert_eq!([FeatureKind::Cache, FeatureKind::Sunken].map(found), [[0, 1, 1], [0, 0, 1]]);
}

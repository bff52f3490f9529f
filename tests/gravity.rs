//! Fights among stars and planets.

use glam::Vec2;
use hullsong_arena::ShipSpawn;
use hullsong_economy::{Resource, Supplies};
use hullsong_galaxy::{StarClass, SystemCondition};
use hullsong_game::{Game, Save};
use hullsong_pilot::{CelestialBody, Helm, Movement, Pilot, PilotKind, ShipId};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::{
    stars::{class_of, find_system},
    support::{
        PS, ScenarioBuilder, ShipEntry, TestRange, armoured_target, assert_near, content, mean,
        player, stock, test_ship,
    },
};

const RADIUS_M: f32 = 40.0;

/// A test range with one planet at its origin.
fn range_with_planet(adjust: impl FnOnce(&mut CelestialBody)) -> TestRange {
    let mut range = TestRange::new();
    let mut body = CelestialBody {
        radius_m: RADIUS_M,
        gravity_m_s2: 8.0,
        shell_gravity_factor: 1.0,
        ..CelestialBody::default()
    };
    adjust(&mut body);
    range.environment.space.bodies.push(body);
    range
}

fn moving(velocity: [f32; 2]) -> impl FnOnce(&mut ShipSpawn) {
    move |spawn| spawn.motion.velocity = velocity.into()
}

fn flown_by(kind: PilotKind) -> impl FnOnce(&mut ShipSpawn) {
    move |spawn| spawn.pilot = Pilot::new(kind, &[], &mut ChaCha8Rng::seed_from_u64(1))
}

/// Adds a player who does not touch the controls, so that flight assist holds the ship.
fn add_hovering(range: &mut TestRange, at: [f32; 2]) -> ShipId {
    range.add_with(stock("starter"), 0, at, |spawn| {
        (spawn.pilot, spawn.invulnerable) = (Pilot::player(Helm::default()), true)
    })
}

#[test]
fn a_coasting_ship_swings_round_a_planet_along_its_predicted_path() {
    let mut range = range_with_planet(|_| {});
    let ship = range.add_with(stock("starter"), 0, [62.0, -70.0], moving([0.0, 24.0]));
    let predicted = range
        .environment
        .space
        .coasting_path(range.ship(ship), range.vessel(ship).motion(), 0.1)
        .nth(59)
        .unwrap();
    let after = *range.run(6.0).vessel(ship).motion();
    assert!(after.position.distance(predicted) < 0.5, "{after:?}, not {predicted}");
    assert!(Vec2::Y.angle_to(after.velocity) > 0.4, "{after:?}");
}

#[test]
fn flight_assist_holds_a_ship_still_and_no_pull_can_trap_it() {
    let mut range = range_with_planet(|body| body.gravity_m_s2 = 7.0);
    let ship = add_hovering(&mut range, [0.0, -65.0]);
    assert!(range.run(20.0).vessel(ship).motion().position.distance(Vec2::Y * -65.0) < 0.5);
    let mut range = range_with_planet(|body| body.gravity_m_s2 = 500.0);
    let ship = add_hovering(&mut range, [0.0, 60.0]);
    range.arena.take_helm(ship, crate::support::manual_helm(false, Vec2::Y));
    assert!(range.run(5.0).vessel(ship).motion().position.y > 100.0);
}

#[test]
fn a_ship_that_settles_on_a_planet_turns_with_it_and_can_take_off() {
    let mut range = range_with_planet(|body| body.spin = 0.04);
    let ship = range.add_with(stock("starter"), 0, [0.0, 50.0], |spawn| {
        spawn.pilot = Pilot::player(Helm::default())
    });
    let push = |forward: f32| {
        let mut helm = crate::support::manual_helm(false, Vec2::Y * forward);
        helm.flight_assist = true;
        helm
    };
    range.arena.take_helm(ship, push(-0.1));
    range.run(3.0).arena.take_helm(ship, push(0.0));
    let before = *range.run(5.0).vessel(ship).motion();
    let after = *range.run(15.0).vessel(ship).motion();
    assert!(range.vessel(ship).landed_on() == Some(0) && range.health_lost(ship) == 0.0);
    assert_near(before.position.angle_to(after.position), 0.6, 0.03, "its way round");
    assert_near(before.nose().angle_to(after.nose()), 0.6, 0.05, "its own turn");
    range.arena.take_helm(ship, push(1.0));
    assert!(range.run(3.0).vessel(ship).landed_on().is_none());
}

#[test]
fn half_of_its_side_thrust_lifts_a_ship_that_lies_on_its_side_off_the_heaviest_world() {
    let mut range = range_with_planet(|body| body.gravity_m_s2 = 500.0);
    let ship = add_hovering(&mut range, [RADIUS_M + 6.0, 0.0]);
    range.arena.take_helm(ship, crate::support::manual_helm(false, Vec2::ZERO));
    assert!(range.run(3.0).vessel(ship).landed_on().is_some());
    let upward = Movement::Arena(Vec2::X / 2.0);
    range.arena.take_helm(ship, Helm { movement: upward, flight_assist: false, ..Helm::default() });
    assert!(range.run(3.0).vessel(ship).landed_on().is_none());
}

#[test]
fn no_pull_drags_down_a_ship_that_faces_along_the_horizon() {
    let mut range = range_with_planet(|body| body.gravity_m_s2 = 500.0);
    let ship = add_hovering(&mut range, [60.0, 0.0]);
    range.arena.take_helm(ship, crate::support::manual_helm(false, Vec2::X));
    assert!(range.run(5.0).vessel(ship).motion().position.x > 70.0);
}

#[test]
fn a_planet_hurts_what_strikes_it_and_a_star_burns_what_comes_near() {
    let mut range = range_with_planet(|_| {});
    let ship = range.add_with(armoured_target(), 0, [0.0, 60.0], moving([0.0, -50.0]));
    assert!(
        range.run(2.0).health_lost(ship) > 50.0
            && range.vessel(ship).motion().position.length() > RADIUS_M
    );
    let mut range = range_with_planet(|body| body.burns = true);
    let [near, far] = [[0.0, 42.0], [0.0, -54.0]]
        .map(|at| range.add_with(test_ship("hull"), 0, at, |spawn| spawn.moored = true));
    assert!(range.run(20.0).arena.vessel(near).is_none() && range.health_lost(far) == 0.0);
}

#[test]
fn shells_fall_toward_a_planet_and_no_shot_passes_through_one() {
    let mut range = range_with_planet(|_| {});
    range.add_gunner("cannon", [50.0, -40.0]);
    assert!(range.run(0.5).arena.shells()[0].velocity().x < -1.0);
    for (gun, radius_m) in [("cannon", 9.0), ("laser", 9.0), ("cannon", 0.0), ("laser", 0.0)] {
        let mut range =
            range_with_planet(|body| (body.radius_m, body.gravity_m_s2) = (radius_m, 0.0));
        range.environment.space.bodies.retain(|body| body.radius_m > 0.0);
        range.add_gunner(gun, [0.0, -25.0]);
        let target = range.add_with(armoured_target(), 1, [0.0, 25.0], |spawn| spawn.moored = true);
        assert_eq!(range.run(3.0).health_lost(target) > 0.0, radius_m == 0.0, "{gun}");
    }
}

#[test]
fn a_scoop_fills_the_tanks_only_near_a_star() {
    let mut range = range_with_planet(|body| body.burns = true);
    let [near, far] = [[0.0, 70.0], [0.0, 200.0]].map(|at| {
        range.add_with(test_ship("star-scoop"), 0, at, |spawn| {
            spawn.moored = true;
            spawn.ship.pay(Supplies::of(
                Resource::Fuel,
                spawn.ship.stores().held()[Resource::Fuel].share(1, 2),
            ));
        })
    });
    let before = range.held(far, Resource::Fuel);
    assert_near(range.run(4.0).held(near, Resource::Fuel) - before, 7.0, 0.1, "scooped");
    assert_eq!(range.held(far, Resource::Fuel), before);
}

#[test]
fn a_pilot_does_not_see_through_a_planet_but_flies_round_one_to_what_it_hunts() {
    for (pilot, design) in [
        (PilotKind::Fly, "fly-2"),
        (PilotKind::Hawk, "hawk-2"),
        (PilotKind::Vulture, "vulture-2"),
        (PilotKind::Ace, "starter"),
    ] {
        let mut range = range_with_planet(|body| body.burns = pilot == PilotKind::Hawk);
        let prey = add_hovering(&mut range, [0.0, -65.0]);
        let hunter = range.add_with(stock(design), 1, [0.0, 70.0], flown_by(pilot));
        assert_eq!(range.run(0.2).vessel(hunter).pilot().target(), None);
        range.arena.provoke(hunter, prey);
        assert!(range.run(40.0).health_lost(hunter) == 0.0 && range.shots(hunter) > 0, "{pilot:?}");
    }
}

#[test]
fn pilots_hold_their_stand_offs_under_gravity() {
    for (pilot, stand_off_ps) in
        [(PilotKind::Fly, 8.0), (PilotKind::Hawk, 6.0), (PilotKind::Vulture, 3.0)]
    {
        for (gravity_m_s2, swirl) in [(6.0, 0.0), (-6.0, 0.0), (4.0, 1.2)] {
            // The planet is so large that its pull hardly fades over the whole circle.
            let mut range = range_with_planet(|body| {
                (body.radius_m, body.gravity_m_s2, body.swirl) = (1000.0, gravity_m_s2, swirl)
            });
            let prey = add_hovering(&mut range, [0.0, 1130.0]);
            let hunter = range.add_with(
                stock(&format!("{}-2", pilot.name())),
                1,
                [90.0, 1150.0],
                flown_by(pilot),
            );
            range.run(20.0);
            let measured = mean((0..150).map(|_| {
                range.run(0.2);
                range
                    .vessel(prey)
                    .motion()
                    .position
                    .distance(range.vessel(hunter).motion().position)
                    / range.arena.ps()
            }));
            println!("{pilot:?} under {gravity_m_s2} m/s²: {measured:.2} PS");
            assert_near(measured, stand_off_ps, 0.15 * stand_off_ps, pilot.name());
        }
    }
}

fn duellists(at: Vec2) -> [ShipEntry; 2] {
    [
        ShipEntry::new("player", "starter", 0, "ace", at),
        ShipEntry::new("enemy", "hawk-2", 1, "hawk", at + Vec2::new(5.0, 8.0) * PS),
    ]
}

#[test]
fn a_fight_beside_a_planet_goes_on_from_a_save_as_it_would_have() {
    let falling = ShipEntry::new("stone", "hulk-1", 2, "idle", Vec2::new(-9.0, 14.0))
        .with("velocity", "[-3, 0]");
    let ships =
        [duellists(Vec2::ZERO).map(ShipEntry::invulnerable).as_slice(), &[falling]].concat();
    let mut game = ScenarioBuilder::new(1, 60.0, ships)
        .in_system(find_system(|system| class_of(system) == StarClass::FlareStar))
        .game();
    assert!((0..1200).any(|_| {
        game.step(&[]);
        game.view().arena().vessels().iter().any(|vessel| vessel.landed_on().is_some())
    }));
    let mut resumed =
        Game::load(content(), Save::from_bytes(&game.save().to_bytes().unwrap()).unwrap()).unwrap();
    for _ in 0..1800 {
        game.step(&[]);
        resumed.step(&[]);
    }
    assert_eq!(resumed.state_hash(), game.state_hash());
}

#[test]
fn every_rare_star_and_every_condition_changes_a_fight() {
    let rare = StarClass::all().filter(|class| class.rarity() > 0).map(|class| {
        find_system(|system| class_of(system) == class && system.condition().is_none())
    });
    let conditions = SystemCondition::ALL.iter().map(|&wanted| {
        find_system(|system| class_of(system).rarity() == 0 && system.condition() == Some(wanted))
    });
    for at in rare.chain(conditions) {
        let mut game =
            ScenarioBuilder::new(1, 60.0, duellists(Vec2::ZERO).map(ShipEntry::invulnerable))
                .in_system(at)
                .game();
        let plain_ship = stock("starter");
        let is_changed =
            (0..2400).any(|_| {
                game.step(&[]);
                let view = game.view();
                let environment = game.view().arena().environment();
                let live = view.live_system().unwrap();
                let host = live.body(live.host()).unwrap();
                let own = view.player().unwrap();
                let is_tweaked =
                    own.ship().layout().parts().iter().zip(plain_ship.parts()).any(|(a, b)| {
                        format!("{:?}", a.prototype()) != format!("{:?}", b.prototype())
                    });
                let is_in_rays = environment
                    .rays
                    .is_some_and(|rays| rays.fall_on(own.motion().position, &environment.space));
                is_tweaked
                    || is_in_rays
                    || environment.space.sight_factor < 1.0
                    || host.shell_gravity_factor != 1.0
                    || host.gravity_m_s2 > 30.0
            });
        assert!(is_changed, "{at}");
    }
}

#[test]
fn a_magnetars_beam_jams_guns_and_drains_batteries_as_it_passes() {
    let ships = [player("starter", "script").with_script("{ seconds = 99 }")];
    let mut game = ScenarioBuilder::new(1, 40.0, ships)
        .in_system(find_system(|system| class_of(system) == StarClass::Magnetar))
        .game();
    let mut hottest = 0.0f32;
    let mut lowest = 1.0f32;
    while !game.is_over() {
        game.step(&[]);
        let ship = game.view().player().expect("it lives").ship();
        hottest = hottest.max(ship.heat(crate::support::part_of(ship, "laser")));
        lowest = lowest.min(ship.stores().level(Resource::Electricity));
    }
    assert!(hottest > 0.8 && lowest < 0.85, "{hottest} {lowest}");
}

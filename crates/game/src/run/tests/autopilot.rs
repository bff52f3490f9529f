//! The autopilot at the helm of ships that were not built for it.

use hullsong_galaxy::BodyKind;
use hullsong_starsystem::roster;
use rand::{RngExt, seq::IndexedRandom};

use super::*;

const TRIPS_PER_SHIP: u64 = 6;

/// A stock ship with plain hull in place of each thruster that is not `kept`.
pub(super) fn stripped(stock: &str, kept: fn(&Placement) -> bool) -> Ship {
    let mut parts = CONTENT.stock_ship(stock).unwrap().design().parts().to_vec();
    for part in parts.iter_mut().filter(|part| part.kind.starts_with("thruster") && !kept(part)) {
        *part = Placement::new("hull", part.at, Facing::Up);
    }
    ship_of(Design::new("Odd", parts, Vec::new()))
}

/// A ship of one part behind another, from the nose back.
fn column(kinds: &[&str]) -> Ship {
    let parts = kinds.iter().zip(0..).map(|(kind, y)| Placement::new(*kind, [0, -y], Facing::Up));
    ship_of(Design::new("Odd", parts.collect(), Vec::new()))
}

pub(super) fn is_rear(thruster: &Placement) -> bool {
    thruster.facing == Facing::Up
}

pub(super) fn drained(mut ship: Ship, resource: Resource) -> Ship {
    ship.pay(Supplies::of(resource, ship.stores().held()[resource]));
    ship
}

/// Flies a trip on which the ship suffers a `mishap` after 12 s, and stays for two minutes. Returns
/// why the trip was refused or given up, and panics if the ship is harmed.
fn try_trip(test: &mut TestRun, to: Destination, mishap: fn(&mut Ship)) -> Result<(), Refusal> {
    test.order(Order::Autopilot(Some(to)))?;
    let mut ending = test.run().autopilot().destination().is_none().then_some(Ok(()));
    let mut damaged = test.ship().damaged_parts();
    let mut real_s = 0.0;
    let mut stayed_ticks = 0;
    for tick in 0.. {
        if tick == ticks(12.0) {
            let mut ship = test.ship().clone();
            mishap(&mut ship);
            test.edit_arena(|arena, player| arena.replace_ship(player, ship));
            test.step(&[]);
            damaged = test.ship().damaged_parts();
        }
        real_s += f32::from(ending.is_none()) * TICK_S / test.0.view().time_scale() as f32;
        for event in test.step(&[]) {
            match event {
                RunEvent::AutopilotArrived => ending = Some(Ok(())),
                RunEvent::Refused(refusal) => ending = Some(Err(refusal)),
                _ => {}
            }
        }
        let is_harmed = tick % 30 == 0 && test.ship().damaged_parts() != damaged;
        assert!(!is_harmed && real_s <= 60.0, "{to:?} in {} at tick {tick}", test.square());
        stayed_ticks += u32::from(ending.is_some());
        if stayed_ticks > ticks(120.0) {
            break;
        }
    }
    ending.unwrap()
}

/// Sends a `ship` from the arrival point of random systems to random places in them, and returns
/// the share of the trips that arrive. The rest must end unharmed, with a reason.
fn share_arriving(ship: &Ship, mishap: fn(&mut Ship)) -> f32 {
    let mut test = TestRun::without_encounters();
    let galaxy = test.galaxy();
    let mut systems = test.systems_near_home();
    // Weather would scar the ship however it was flown.
    systems.retain(|&square| {
        let has_no_weather = |class| CONTENT.system_effects().of_star(class).weather.is_none();
        galaxy.system(square).stars().all(|(_, star)| has_no_weather(star.class))
    });
    let arrived = (0..TRIPS_PER_SHIP).filter(|&seed| {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let square = *systems.choose(&mut rng).unwrap();
        let mut hulks = roster(&galaxy, square);
        hulks.retain(|resident| !resident.is_enemy());
        test.edit(|run, _| run.exploration.memory_mut(Place::System(square)).residents = hulks);
        test.arrive_in(ship.clone(), square);
        let run = test.run();
        let bodies = run.system().live().system().bodies().iter().enumerate();
        let solid = bodies.filter(|(_, body)| !matches!(body.kind, BodyKind::Pair(_)));
        let mut places: Vec<_> = solid.map(|(index, _)| Destination::Body(index)).collect();
        if rng.random_ratio(1, 3) {
            places = run.system().portals().map(|(kind, _)| Destination::Portal(kind)).collect();
            places.extend(run.travel().sites().map(|(site, _)| Destination::Site(site)));
            places.push(Destination::Rim);
        }
        try_trip(&mut test, *places.choose(&mut rng).unwrap(), mishap).is_ok()
    });
    arrived.count() as f32 / TRIPS_PER_SHIP as f32
}

#[test]
fn ships_with_thrusters_at_only_one_end_arrive() {
    let ships = [
        stripped("starter", is_rear),
        drained(stripped("starter", is_rear), Resource::Fuel),
        stripped("vulture-4", is_rear),
        stripped("starter", |thruster| thruster.facing == Facing::Down),
    ];
    let shares = ships.map(|ship| share_arriving(&ship, |_| {}));
    assert!(shares.iter().all(|&share| share > 0.6), "{shares:?}");
}

#[test]
fn a_sound_ship_with_dry_tanks_arrives() {
    assert!(share_arriving(&drained(stock_ship("starter"), Resource::Fuel), |_| {}) > 0.8);
}

#[test]
fn a_single_thruster_a_bare_core_and_a_lopsided_ship_arrive() {
    let ships = [
        column(&["hull", "core", "fuel-tank", "thruster"]),
        column(&["core"]),
        stripped("starter", |thruster| thruster.at[0] > -3),
    ];
    let shares = ships.map(|ship| share_arriving(&ship, |_| {}));
    assert!(shares.iter().all(|&share| share > 0.6), "{shares:?}");
}

#[test]
fn a_ship_that_loses_its_brakes_on_the_way_arrives() {
    let lose_brakes = |ship: &mut Ship| *ship = stripped("starter", is_rear);
    assert!(share_arriving(&stock_ship("starter"), lose_brakes) > 0.6);
}

#[test]
fn a_ship_that_can_only_spin_or_crawl_is_refused() {
    for kept in [|thruster: &Placement| thruster.at == [3, -3], |_: &Placement| false] {
        assert_eq!(share_arriving(&stripped("starter", kept), |_| {}), 0.0);
    }
}

#[test]
fn the_autopilot_gives_up_and_says_why_when_the_last_thruster_goes() {
    let mut test = TestRun::without_encounters();
    test.kill_enemies();
    test.order(Order::Autopilot(Some(Destination::Rim))).unwrap();
    test.wait(8.0);
    test.edit_arena(|arena, player| arena.replace_ship(player, stripped("starter", |_| false)));
    assert!(test.wait(0.1).contains(&RunEvent::Refused(Refusal::TooLittleThrust)));
    assert_eq!((test.run().autopilot().destination(), test.0.view().time_scale()), (None, 1));
}

#[test]
fn a_ship_with_rear_thrusters_is_held_beside_one_of_two_stars_until_the_stick_moves() {
    let full = stripped("starter", is_rear);
    for ship in [drained(full.clone(), Resource::Fuel), full] {
        let mut test = TestRun(Game::run(CONTENT.clone(), "a", Difficulty::Normal));
        test.kill_enemies();
        test.edit_arena(|arena, player| arena.refit(player, ship));
        assert_eq!(try_trip(&mut test, Destination::Body(1), |_| {}), Ok(()));
        test.wait(300.0);
        let star = test.run().system().live().body(1).unwrap();
        let radii = star.position.distance(test.motion().position) / star.radius_m;
        assert!(star.burns && (1.4..4.0).contains(&radii), "{radii}");
        assert!(test.is_unharmed() && test.run().autopilot().is_holding());

        test.hold(Helm { movement: Movement::Ship(Vec2::Y), ..Helm::default() });
        assert!(!test.run().autopilot().is_holding());
    }
}

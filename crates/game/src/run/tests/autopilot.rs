//! The autopilot at the helm of ships that were not built for it.

use hullsong_galaxy::{Nature, StarClass};
use hullsong_pilot::Movement;
use hullsong_ship::Layout;
use rand::{RngExt, seq::IndexedRandom};

use super::*;

/// For each kind of ship.
const TRIPS: u64 = 6;

/// A stock ship with plain hull in place of each thruster that is not `kept`.
pub(super) fn stripped(stock: &str, kept: fn(&Placement) -> bool) -> Ship {
    let mut parts = CONTENT.stock_ship(stock).unwrap().design().parts().to_vec();
    for part in parts.iter_mut().filter(|part| part.kind.starts_with("thruster") && !kept(part)) {
        *part = Placement::new("hull", part.at, Facing::Up);
    }
    built(parts)
}

fn built(parts: Vec<Placement>) -> Ship {
    let design = Design::new("Odd", parts, Vec::new());
    Ship::new(Arc::new(Layout::new(design, CONTENT.catalogue()).unwrap()))
}

/// One part behind another, from the nose back.
fn column(kinds: &[&str]) -> Ship {
    built(
        kinds.iter().zip(0..).map(|(kind, y)| Placement::new(*kind, [0, -y], Facing::Up)).collect(),
    )
}

pub(super) fn is_rear(thruster: &Placement) -> bool {
    thruster.facing == Facing::Up
}

pub(super) fn drained(mut ship: Ship, resource: Resource) -> Ship {
    ship.pay(Supplies::of(resource, ship.stores().held()[resource]));
    ship
}

#[derive(Debug, PartialEq)]
enum Ending {
    Arrived,
    Refused(Refusal),
    GaveUp(Refusal),
}

impl Trip {
    /// Flies a trip with a `mishap` after 12 s, and stays for two minutes. Any harm is an error.
    fn try_trip(
        &mut self,
        destination: Destination,
        mishap: fn(&mut Ship),
    ) -> Result<Ending, String> {
        if let Err(refusal) = self.order(Order::Autopilot(Some(destination))) {
            return Ok(Ending::Refused(refusal));
        }
        let mut ending = self.run().destination().is_none().then_some(Ending::Arrived);
        let (mut felt_s, mut stayed_ticks) = (0.0, 0);
        let mut hurt = self.ship().hurt_parts();
        for tick in 0.. {
            if tick == ticks(12.0) {
                let mut ship = self.ship().clone();
                mishap(&mut ship);
                self.turn(|turn| turn.arena.retune(turn.run.player, ship));
                self.step(&[]);
                hurt = self.ship().hurt_parts();
            }
            felt_s += f32::from(ending.is_none()) / 60.0 / self.run().pace() as f32;
            for news in self.step(&[]) {
                match news {
                    News::Berthed => ending = Some(Ending::Arrived),
                    News::Refused(refusal) => ending = Some(Ending::GaveUp(refusal)),
                    _ => {}
                }
            }
            stayed_ticks += u32::from(ending.is_some());
            if tick % 30 == 0 && self.run().ship().map(Ship::hurt_parts).as_ref() != Ok(&hurt) {
                return Err(format!("harmed at tick {tick}, after {ending:?}"));
            } else if felt_s > 60.0 {
                return Err(format!("still under way at tick {tick}"));
            } else if stayed_ticks > ticks(120.0) {
                break;
            }
        }
        Ok(ending.unwrap())
    }
}

/// Sends a `ship` from the arrival point of random systems to random places in them, and returns
/// the share of the trips that arrive. The rest must end unharmed, with a reason.
fn share_arriving(ship: &Ship, mishap: fn(&mut Ship)) -> f32 {
    let mut trip = Trip::undisturbed();
    let galaxy = trip.run().galaxy().clone();
    let mut systems = trip.neighbours();
    // Weather would scar the ship however it was flown.
    systems.retain(|&at| {
        let is_calm = |class: StarClass| CONTENT.skies().of_star(class).weather.is_none();
        galaxy.system(at).stars().all(|(_, star)| is_calm(star.class))
    });
    let (mut arrived, mut faults) = (0, Vec::new());
    for seed in 0..TRIPS {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let at = *systems.choose(&mut rng).unwrap();
        trip.turn(|turn| {
            let mut residents = crate::run::roster::roster(&galaxy, at);
            residents.retain(|resident| !resident.is_enemy());
            turn.run.chart.visited.entry(at).or_default().residents = residents;
            turn.arrive(at, ship.clone(), Vec::new());
        });
        let run = trip.run();
        let members = run.sky().system().members().iter().enumerate();
        let mut places: Vec<_> = members
            .filter(|(_, member)| !matches!(member.nature, Nature::Pair(_)))
            .map(|(index, _)| Destination::Member(index))
            .collect();
        if rng.random_ratio(1, 3) {
            places = run.portals().map(|(kind, _)| Destination::Portal(kind)).collect();
            places.extend(run.sites().map(|(site, _)| Destination::Site(site)));
            places.push(Destination::Rim);
        }
        let destination = *places.choose(&mut rng).unwrap();
        match trip.try_trip(destination, mishap) {
            Ok(Ending::Arrived) => arrived += 1,
            Ok(ending) => println!("seed {seed}, {destination:?}: {ending:?}"),
            Err(fault) => faults.push(format!("seed {seed}, {destination:?}: {fault}")),
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    arrived as f32 / TRIPS as f32
}

#[test]
fn a_ship_with_only_rear_thrusters_arrives() {
    assert!(share_arriving(&stripped("starter", is_rear), |_| {}) > 0.6);
}

#[test]
fn so_does_one_with_dry_tanks_as_well() {
    let ship = drained(stripped("starter", is_rear), Resource::Fuel);
    assert!(share_arriving(&ship, |_| {}) > 0.6);
}

#[test]
fn so_does_a_large_one() {
    assert!(share_arriving(&stripped("vulture-4", is_rear), |_| {}) > 0.6);
}

#[test]
fn so_does_one_whose_thrusters_all_face_backward() {
    let ship = stripped("starter", |thruster| thruster.facing == Facing::Down);
    assert!(share_arriving(&ship, |_| {}) > 0.6);
}

#[test]
fn so_does_a_sound_ship_with_dry_tanks() {
    let ship = drained(stripped("starter", |_| true), Resource::Fuel);
    assert!(share_arriving(&ship, |_| {}) > 0.8);
}

#[test]
fn so_does_one_with_a_single_thruster() {
    let ship = column(&["hull", "core", "fuel-tank", "thruster"]);
    assert!(share_arriving(&ship, |_| {}) > 0.6);
}

#[test]
fn so_does_a_bare_core() {
    assert!(share_arriving(&column(&["core"]), |_| {}) > 0.6);
}

#[test]
fn so_does_a_lopsided_ship() {
    let ship = stripped("starter", |thruster| thruster.at[0] < 3);
    assert!(share_arriving(&ship, |_| {}) > 0.6);
}

#[test]
fn so_does_one_that_loses_its_brakes_on_the_way() {
    let ship = stripped("starter", |_| true);
    assert!(share_arriving(&ship, |ship| *ship = stripped("starter", is_rear)) > 0.6);
}

#[test]
fn a_ship_that_can_only_spin_or_crawl_is_refused() {
    for kept in [|thruster: &Placement| thruster.at == [3, -4], |_: &Placement| false] {
        assert_eq!(share_arriving(&stripped("starter", kept), |_| {}), 0.0);
    }
}

#[test]
fn it_gives_up_and_says_why_when_the_last_thruster_goes() {
    let mut trip = Trip::undisturbed();
    trip.clear();
    trip.order(Order::Autopilot(Some(Destination::Rim))).unwrap();
    trip.wait(8.0);
    let ship = stripped("starter", |_| false);
    trip.turn(|turn| turn.arena.retune(turn.run.player, ship));
    assert!(trip.wait(0.1).contains(&News::Refused(Refusal::TooLittleThrust)));
    assert_eq!((trip.run().destination(), trip.run().pace()), (None, 1));
}

#[test]
fn it_holds_a_ship_with_rear_thrusters_beside_one_of_two_stars_until_the_stick_moves() {
    let full = stripped("starter", is_rear);
    for ship in [drained(full.clone(), Resource::Fuel), full] {
        let mut trip = Trip(Game::run(CONTENT.clone(), "a", Difficulty::Normal));
        trip.clear();
        trip.turn(|turn| turn.arena.refit(turn.run.player, ship));
        assert_eq!(trip.try_trip(Destination::Member(1), |_| {}), Ok(Ending::Arrived));
        trip.wait(300.0);
        let star = trip.run().sky().member(1).unwrap();
        let radii = star.position.distance(trip.motion().position) / star.radius_m;
        assert!(star.burns && (1.4..4.0).contains(&radii), "{radii}");
        assert!(trip.ship().hurt_parts().is_empty() && trip.run().is_held_by_the_autopilot());

        let mut helm = Helm::default();
        helm.movement = Movement::Ship(Vec2::Y);
        trip.step(&[Command::Helm(helm)]);
        assert!(!trip.run().is_held_by_the_autopilot());
    }
}

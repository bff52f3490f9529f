//! Each stock example does what it says, and stops when part of its circuit is shot away.

use glam::Vec2;
use hullsong_arena::{Environment, Event, ShipSpawn};
use hullsong_pilot::{Motion, Pilot, ShipId, Team};
use hullsong_ship::Ship;

use super::{TestFlight, index_of};
use crate::support::{ascii_ship, assert_near, layout_of, pointing_at, stock};

impl TestFlight {
    /// Spawns a sniper in the `direction` of the part with this `id`, lets it burn through to the
    /// part, and removes it.
    fn shoot_away(&mut self, id: &str, direction: Vec2) {
        let own = self.vessel(self.own);
        let part = index_of(own.ship().layout(), id);
        let centre = own.to_arena(own.ship().layout().parts()[part].centre());
        let motion = Motion::at_rest(centre + direction * 20.0, Vec2::Y.angle_to(-direction));
        let mut sniper = ShipSpawn::new(
            "sniper",
            Ship::new(layout_of(&ascii_ship(&["L", "C", "B"]))),
            Team(1),
            Pilot::default(),
            motion,
        );
        sniper.invulnerable = true;
        let sniper = self.arena.spawn(sniper);
        self.arena.take_helm(sniper, pointing_at(direction * -20.0, Vec2::ZERO, true));
        let is_gone = |_| {
            self.arena.step(&Environment::default());
            !self.vessel(self.own).ship().has_part(part)
        };
        assert!((0..600).any(is_gone), "`{id}` is still there");
        self.arena.despawn(sniper);
    }

    /// Presses the first spare button, and returns the drone that leaves.
    fn launch(&mut self) -> ShipId {
        self.helm.buttons[0] = true;
        let piece =
            |event| if let Event::BrokeOff { piece, .. } = event { Some(piece) } else { None };
        let pieces: Vec<_> = self.run(0.05).into_iter().filter_map(piece).collect();
        self.helm.buttons[0] = false;
        assert_eq!(pieces.len(), 1, "one piece separates");
        pieces[0]
    }

    fn lost_parts(&self, id: ShipId) -> usize {
        self.arena.vessel(id).map_or(usize::MAX, |vessel| {
            vessel.ship().layout().parts().len() - vessel.ship().live_parts().count()
        })
    }
}

fn shots_by(shooter: ShipId, events: &[Event]) -> usize {
    events
        .iter()
        .filter(|event| matches!(**event, Event::BeamFired { ship, .. } if ship == shooter))
        .count()
}

fn hits_on(target: ShipId, events: &[Event]) -> usize {
    events
        .iter()
        .filter(|event| matches!(**event, Event::Hit { ship, .. } if ship == target))
        .count()
}

#[test]
fn the_missile_separates_steers_and_hits_a_moving_target() {
    for (position, velocity) in
        [([70.0, 70.0], [0.0, -25.0]), ([-90.0, 20.0], [10.0, 25.0]), ([20.0, -90.0], [-20.0, 0.0])]
    {
        let mut flight = TestFlight::new(stock("example-missile"));
        let target = flight.add(stock("hawk-2"), position, velocity);
        flight.run(0.5);
        assert_eq!(flight.arena.vessels().len(), 2, "it waits for its button");
        flight.launch();
        let has_exploded =
            |_| flight.run(0.0).iter().any(|event| matches!(event, Event::Exploded { .. }));
        assert!((0..480).any(has_exploded), "from {position:?}");
        flight.run(0.1);
        assert!(flight.lost_parts(target) >= 3, "{} from {position:?}", flight.lost_parts(target));
        assert_eq!(
            flight.lost_parts(flight.own),
            6,
            "its mother loses only the missile and the decoupler"
        );
    }
}

#[test]
fn a_missile_whose_autopilot_is_shot_away_only_drifts() {
    let mut flight = TestFlight::new(stock("example-missile"));
    flight.shoot_away("pilot", Vec2::X);
    let target = flight.add(stock("hawk-2"), [70.0, 70.0], [0.0, -25.0]);
    let missile = flight.launch();
    for _ in 0..50 {
        flight.run(0.1);
        let speed =
            flight.arena.vessel(missile).map_or(0.0, |vessel| vessel.motion().velocity.length());
        assert!(speed < 20.0, "{speed} m/s is more than the decoupler's shove");
    }
    assert_eq!(flight.lost_parts(target), 0);
}

#[test]
fn the_sentry_fires_by_itself_at_what_comes_near_from_any_side() {
    for direction in [Vec2::X, Vec2::NEG_Y, Vec2::new(-0.6, 0.8)] {
        let mut flight = TestFlight::new(stock("example-sentry"));
        let target = flight.add(
            stock("vulture-2"),
            direction * 120.0 + direction.perp() * 25.0,
            direction * -20.0,
        );
        assert_eq!(shots_by(flight.own, &flight.run(2.0)), 0, "it is still 80 m off");
        let events = flight.run(3.0);
        let shots = shots_by(flight.own, &events);
        let hits = hits_on(target, &events);
        // A sensor's fix wanders, so a few shots pass the target's edge.
        assert!(shots >= 12 && hits >= shots * 5 / 6, "{hits} of {shots} from {direction}");
    }
}

#[test]
fn a_sentry_whose_proximity_sensor_is_shot_away_holds_its_fire() {
    let mut flight = TestFlight::new(stock("example-sentry"));
    flight.shoot_away("alarm", Vec2::X);
    flight.add(stock("vulture-2"), [40.0, 0.0], Vec2::ZERO);
    assert_eq!(shots_by(flight.own, &flight.run(3.0)), 0);
    let ship = flight.vessel(flight.own).ship();
    assert!(ship.has_part(index_of(ship.layout(), "turret")));
}

/// What came of holding a laser's trigger.
/// A gun holds fire above this fraction of its melting point.
const TOO_HOT_TO_FIRE: f32 = 0.85;

#[derive(Debug)]
struct LaserTrial {
    max_heat: f32,
    health_left: f32,
    /// How often the laser began to fire.
    bursts: usize,
}

/// Holds the trigger for a minute.
fn hold_the_trigger(flight: &mut TestFlight) -> LaserTrial {
    flight.helm.triggers[0] = true;
    let laser = index_of(flight.vessel(flight.own).ship().layout(), "laser");
    let mut max_heat = 0.0_f32;
    let mut was_firing = false;
    let mut bursts = 0;
    for _ in 0..240 {
        let is_laser =
            |event: &Event| matches!(*event, Event::BeamFired { last_resort: false, .. });
        let is_firing = flight.run(0.25).iter().any(is_laser);
        bursts += usize::from(is_firing && !was_firing);
        max_heat = max_heat.max(flight.vessel(flight.own).ship().heat(laser));
        was_firing = is_firing;
    }
    let health_left = flight.vessel(flight.own).ship().health_fraction(laser);
    LaserTrial { max_heat, health_left, bursts }
}

#[test]
fn the_laser_rests_before_it_overheats_and_then_fires_again() {
    let trial = hold_the_trigger(&mut TestFlight::new(stock("example-resting-laser")));
    assert!(
        (0.55..0.7).contains(&trial.max_heat) && trial.health_left == 1.0 && trial.bursts >= 3,
        "{trial:?}"
    );

    let file = hullsong_content::ship_file_text(stock("example-resting-laser").design());
    let unwired = layout_of(file.split("wires =").next().unwrap());
    let trial = hold_the_trigger(&mut TestFlight::new(unwired));
    assert!(trial.max_heat >= TOO_HOT_TO_FIRE, "with no circuit it overheats: {trial:?}");
}

#[test]
fn a_laser_whose_comparer_is_shot_away_no_longer_rests() {
    let mut flight = TestFlight::new(stock("example-resting-laser"));
    flight.shoot_away("hot", Vec2::NEG_X);
    flight.run(30.0);
    let trial = hold_the_trigger(&mut flight);
    assert!(trial.max_heat >= TOO_HOT_TO_FIRE && trial.bursts == 1, "{trial:?}");
}

#[test]
fn the_escort_keeps_by_its_mother_and_shoots_her_enemies() {
    let mut flight = TestFlight::new(stock("example-escort"));
    let drone = flight.launch();
    flight.helm.movement = hullsong_pilot::Movement::Arena(Vec2::new(0.3, 0.4));
    flight.run(6.0);
    let mut offsets = Vec::new();
    for _ in 0..20 {
        assert_eq!(shots_by(drone, &flight.run(0.5)), 0);
        offsets.push(flight.vessel(drone).motion().position - flight.motion().position);
    }
    for offset in &offsets {
        assert_near(offset.length(), 18.0, 4.0, "the drone's distance");
    }
    assert!(
        offsets.windows(2).map(|pair| pair[0].angle_to(pair[1])).sum::<f32>().abs() > 6.0,
        "it goes round"
    );

    let own = flight.motion();
    let target = flight.add(stock("vulture-2"), own.position + Vec2::X * 45.0, own.velocity);
    let events = flight.run(3.0);
    assert!(hits_on(target, &events) >= 12 && shots_by(flight.own, &events) == 0);
}

#[test]
fn an_escort_whose_autopilot_is_shot_away_is_left_behind() {
    let mut flight = TestFlight::new(stock("example-escort"));
    flight.shoot_away("pilot", Vec2::NEG_X);
    let drone = flight.launch();
    flight.helm.movement = hullsong_pilot::Movement::Arena(Vec2::new(0.3, 0.4));
    flight.run(4.0);
    assert!(flight.vessel(drone).motion().position.distance(flight.motion().position) > 80.0);
}

//! Each stock example does what it says, and stops when part of its circuit is shot away.

use glam::Vec2;
use hullsong_arena::{Arrival, Environment, Event};
use hullsong_pilot::{Motion, Pilot, ShipId, Team};
use hullsong_ship::Ship;

use super::{Range, index_of};
use crate::support::{assert_near, drawn, layout_of, pointing_at, stock};

impl Range {
    /// A sniper comes from one side, burns through to the part with this `id`, and goes.
    fn shoot_away(&mut self, id: &str, way: Vec2) {
        let own = self.vessel(self.own);
        let part = index_of(own.ship().layout(), id);
        let centre = own.to_arena(own.ship().layout().parts()[part].centre());
        let motion = Motion::at_rest(centre + way * 20.0, Vec2::Y.angle_to(-way));
        let mut sniper = Arrival::new(
            "sniper",
            Ship::new(layout_of(&drawn(&["L", "C", "B"]))),
            Team(1),
            Pilot::default(),
            motion,
        );
        sniper.invulnerable = true;
        let sniper = self.arena.enter(sniper);
        self.arena.take_helm(sniper, pointing_at(way * -20.0, Vec2::ZERO, true));
        let is_gone = |_| {
            self.arena.step(&Environment::default());
            !self.vessel(self.own).ship().has(part)
        };
        assert!((0..600).any(is_gone), "`{id}` is still there");
        self.arena.leave(sniper);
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
        self.arena
            .vessel(id)
            .map_or(usize::MAX, |it| it.ship().layout().parts().len() - it.ship().living().count())
    }
}

fn shots_by(shooter: ShipId, events: &[Event]) -> usize {
    events
        .iter()
        .filter(|it| matches!(**it, Event::BeamFired { ship, .. } if ship == shooter))
        .count()
}

fn hits_on(target: ShipId, events: &[Event]) -> usize {
    events.iter().filter(|it| matches!(**it, Event::Hit { ship, .. } if ship == target)).count()
}

#[test]
fn the_missile_separates_steers_and_hits_a_moving_target() {
    for (position, velocity) in
        [([70.0, 70.0], [0.0, -25.0]), ([-90.0, 20.0], [10.0, 25.0]), ([20.0, -90.0], [-20.0, 0.0])]
    {
        let mut range = Range::new(stock("example-missile"));
        let target = range.add(stock("hawk-2"), position, velocity);
        range.run(0.5);
        assert_eq!(range.arena.vessels().len(), 2, "it waits for its button");
        range.launch();
        let has_exploded = |_| range.run(0.0).iter().any(|it| matches!(it, Event::Exploded { .. }));
        assert!((0..480).any(has_exploded), "from {position:?}");
        range.run(0.1);
        assert!(range.lost_parts(target) >= 3, "{} from {position:?}", range.lost_parts(target));
        assert_eq!(
            range.lost_parts(range.own),
            6,
            "its mother loses only the missile and the decoupler"
        );
    }
}

#[test]
fn a_missile_whose_autopilot_is_shot_away_only_drifts() {
    let mut range = Range::new(stock("example-missile"));
    range.shoot_away("pilot", Vec2::X);
    let target = range.add(stock("hawk-2"), [70.0, 70.0], [0.0, -25.0]);
    let missile = range.launch();
    for _ in 0..50 {
        range.run(0.1);
        let speed = range.arena.vessel(missile).map_or(0.0, |it| it.motion().velocity.length());
        assert!(speed < 20.0, "{speed} m/s is more than the decoupler's shove");
    }
    assert_eq!(range.lost_parts(target), 0);
}

#[test]
fn the_sentry_fires_by_itself_at_what_comes_near_from_any_side() {
    for way in [Vec2::X, Vec2::NEG_Y, Vec2::new(-0.6, 0.8)] {
        let mut range = Range::new(stock("example-sentry"));
        let target = range.add(stock("vulture-2"), way * 120.0 + way.perp() * 25.0, way * -20.0);
        assert_eq!(shots_by(range.own, &range.run(2.0)), 0, "it is still 80 m off");
        let events = range.run(3.0);
        let (shots, hits) = (shots_by(range.own, &events), hits_on(target, &events));
        assert!(shots >= 12 && hits >= shots - 1, "{hits} of {shots} from {way}");
    }
}

#[test]
fn a_sentry_whose_proximity_sensor_is_shot_away_holds_its_fire() {
    let mut range = Range::new(stock("example-sentry"));
    range.shoot_away("alarm", Vec2::X);
    range.add(stock("vulture-2"), [40.0, 0.0], Vec2::ZERO);
    assert_eq!(shots_by(range.own, &range.run(3.0)), 0);
    let ship = range.vessel(range.own).ship();
    assert!(ship.has(index_of(ship.layout(), "turret")));
}

/// Holds the trigger for a minute. Returns the laser's greatest heat, what is left of its health,
/// and how often it began to fire.
fn hold_the_trigger(range: &mut Range) -> (f32, f32, usize) {
    range.helm.triggers[0] = true;
    let laser = index_of(range.vessel(range.own).ship().layout(), "laser");
    let (mut hottest, mut was_firing, mut bursts) = (0.0_f32, false, 0);
    for _ in 0..240 {
        let is_laser = |it: &Event| matches!(*it, Event::BeamFired { last_resort: false, .. });
        let is_firing = range.run(0.25).iter().any(is_laser);
        bursts += usize::from(is_firing && !was_firing);
        (hottest, was_firing) =
            (hottest.max(range.vessel(range.own).ship().heat(laser)), is_firing);
    }
    (hottest, range.vessel(range.own).ship().condition(laser), bursts)
}

#[test]
fn the_laser_rests_before_it_overheats_and_then_fires_again() {
    let (hottest, condition, bursts) =
        hold_the_trigger(&mut Range::new(stock("example-resting-laser")));
    assert!(
        (0.55..0.7).contains(&hottest) && condition == 1.0 && bursts >= 3,
        "{hottest} {condition} {bursts}"
    );

    let file = hullsong_content::ship_file(stock("example-resting-laser").design());
    let unwired = layout_of(file.split("wires =").next().unwrap());
    let (hottest, ..) = hold_the_trigger(&mut Range::new(unwired));
    assert!(hottest > 0.9, "with no circuit it overheats: {hottest}");
}

#[test]
fn a_laser_whose_comparer_is_shot_away_no_longer_rests() {
    let mut range = Range::new(stock("example-resting-laser"));
    range.shoot_away("hot", Vec2::NEG_X);
    range.run(30.0);
    let (hottest, _, bursts) = hold_the_trigger(&mut range);
    assert!(hottest > 0.9 && bursts == 1, "{hottest} {bursts}");
}

#[test]
fn the_escort_keeps_by_its_mother_and_shoots_her_enemies() {
    let mut range = Range::new(stock("example-escort"));
    let drone = range.launch();
    range.helm.movement = hullsong_pilot::Movement::Arena(Vec2::new(0.3, 0.4));
    range.run(6.0);
    let mut offsets = Vec::new();
    for _ in 0..20 {
        assert_eq!(shots_by(drone, &range.run(0.5)), 0);
        offsets.push(range.vessel(drone).motion().position - range.motion().position);
    }
    offsets.iter().for_each(|offset| assert_near(offset.length(), 18.0, 4.0, "its distance"));
    assert!(
        offsets.windows(2).map(|it| it[0].angle_to(it[1])).sum::<f32>().abs() > 6.0,
        "it goes round"
    );

    let own = range.motion();
    let target = range.add(stock("vulture-2"), own.position + Vec2::X * 45.0, own.velocity);
    let events = range.run(3.0);
    assert!(hits_on(target, &events) >= 12 && shots_by(range.own, &events) == 0);
}

#[test]
fn an_escort_whose_autopilot_is_shot_away_is_left_behind() {
    let mut range = Range::new(stock("example-escort"));
    range.shoot_away("pilot", Vec2::NEG_X);
    let drone = range.launch();
    range.helm.movement = hullsong_pilot::Movement::Arena(Vec2::new(0.3, 0.4));
    range.run(4.0);
    assert!(range.vessel(drone).motion().position.distance(range.motion().position) > 80.0);
}

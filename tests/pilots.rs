//! The documented behaviour of each pilot, measured from positions, controls and shots alone.

mod designs;
mod duels;
mod fly;
mod hawk;
mod shared;
mod vulture;

use glam::Vec2;

use crate::support::{
    ScenarioBuilder, ShipEntry, Trace, Track, assert_near, enemy, mean, player, pointing_at,
};

const TIMING_S: f32 = 0.25;

/// One pilot in one design. The seed also picks the ship's bearing, its heading and whether its
/// stores are unlimited.
struct Case {
    pilot: &'static str,
    design: String,
    seed: u32,
    name: String,
}

fn cases(pilot: &'static str) -> impl Iterator<Item = Case> {
    let designs = (1..=3).map(move |tier| format!("{pilot}-{tier}")).chain(["starter".into()]);
    designs.flat_map(move |design| {
        (1..=3).map(move |seed| {
            let name = format!("{pilot} in {design}, seed {seed}");
            Case { pilot, design: design.clone(), seed, name }
        })
    })
}

impl Case {
    fn at(&self, at_ps: impl Into<Vec2>) -> ShipEntry {
        let entry = enemy(&self.design, self.pilot, at_ps);
        entry.with("angle", self.seed - 1).with("unlimited", self.seed.is_multiple_of(2))
    }

    /// The case's ship at `range_ps` from the origin.
    fn at_range(&self, range_ps: f32) -> ShipEntry {
        self.at(Vec2::from_angle(self.seed as f32 * 2.1) * range_ps)
    }

    fn run(&self, seconds: f32, ships: impl Into<Vec<ShipEntry>>) -> Trace {
        ScenarioBuilder::new(self.seed, seconds, ships).run()
    }

    fn against_resting_player(&self, seconds: f32) -> Trace {
        self.run(seconds, [resting_player(), self.at_range(12.0)])
    }

    /// The player rests for `rest_s`, and then flies off at this share of its cruising speed.
    fn against_leaving_player(&self, rest_s: f32, stick: f32, seconds: f32) -> Trace {
        let steps = format!("{{ seconds = {rest_s} }}, {{ seconds = 99, move = [0, {stick}] }}");
        let leaving = player("starter", "script").invulnerable().with_script(&steps);
        self.run(seconds, [leaving, self.at([0.0, -12.0])])
    }

    /// The player rests for 10 s, and then makes straight for the pilot.
    fn against_closing_player(&self, stick: f32, seconds: f32) -> Trace {
        let ships = [resting_player(), self.at_range(12.0).invulnerable()];
        ScenarioBuilder::new(self.seed, seconds, ships).run_with_helm(|trace| {
            let time_s = trace.ships[0].last().time_s;
            let offset = trace.ships[1].offset_ps(&trace.ships[0], time_s);
            pointing_at(offset, offset.normalize() * if time_s < 10.0 { 0.0 } else { stick }, false)
        })
    }

    /// Asserts that the mean distance between two ships from 20 s on is within 15% of the
    /// stand-off.
    #[track_caller]
    fn assert_stands_off(&self, ship: &Track, from: &Track, stand_off_ps: f32) {
        let measured = mean(ship.ranges_ps(from, 20.0..ship.last().time_s));
        println!("{}: stands off {measured:.2} PS for {stand_off_ps}", self.name);
        assert_near(measured, stand_off_ps, 0.15 * stand_off_ps, &self.name);
    }
}

fn resting_player() -> ShipEntry {
    player("starter", "idle").invulnerable()
}

/// A ship of the pilots' team that flies along +y, far from the player.
fn leader(at_ps: impl Into<Vec2>, stick: f32) -> ShipEntry {
    enemy("fly-1", "script", at_ps).with_script(&format!("{{ seconds = 99, move = [0, {stick}] }}"))
}

/// The largest angle between the ship's course and the direction to `goal`, while the ship moves.
fn off_course_deg(ship: &Track, goal: &Track, span: std::ops::Range<f32>) -> f32 {
    let under_way = ship.during(span).iter().filter(|sample| sample.speed_ps_s() > 0.5);
    let off = under_way
        .map(|sample| sample.motion.velocity.angle_to(goal.offset_ps(ship, sample.time_s)).abs());
    crate::support::max_of(off).to_degrees()
}

//! Machines and wires: each on a test bench, then in flight, and then in the stock examples.

mod examples;
mod logic;
mod random_circuits;
mod sensors;
mod steering;

use std::sync::Arc;

use glam::Vec2;
use hullsong_arena::{Arena, Environment, Event, ShipSpawn, Vessel};
use hullsong_pilot::{Helm, Motion, Pilot, ShipId, Team};
use hullsong_ship::{Controls, Layout, Ship, SignalValue, Surroundings, ticks};

use crate::support::{PS, content, layout_of};

/// A core with a row of `parts` beside it. Each is written `id kind`, with any settings after
/// that, and each wire `id.port id.port`.
fn circuit(parts: &[&str], wires: &[&str]) -> Arc<Layout> {
    with_row(
        "format = 1\nname = 'Circuit'\nparts = [\n{ kind = 'core', at = [0, 0] },\n]\n",
        [1, 0],
        parts,
        wires,
    )
}

/// The ship in `file` with a row of `parts` added to starboard from the cell `[x, y]`. The parts
/// and the wires are written as for [`circuit`].
fn with_row(file: &str, [x, y]: [i32; 2], parts: &[&str], wires: &[&str]) -> Arc<Layout> {
    let mut text = file.trim_end().strip_suffix(']').expect("it ends with its parts").to_owned();
    for (x, part) in (x..).zip(parts) {
        let mut words = part.splitn(3, ' ');
        let [id, kind, settings] = [(); 3].map(|()| words.next().unwrap_or(""));
        text += &format!(
            "{{ id = '{id}', kind = '{kind}', at = [{x}, {y}], settings = {{ {settings} }} }},\n"
        );
    }
    text += "]\nwires = [\n";
    for (from, to) in wires.iter().filter_map(|wire| wire.split_once(' ')) {
        text += &format!("{{ from = '{from}', to = '{to}' }},\n");
    }
    layout_of(&(text + "]\n"))
}

fn index_of(layout: &Layout, id: &str) -> usize {
    let parts = layout.design().parts().iter();
    parts.into_iter().position(|part| part.id.as_deref() == Some(id)).expect("a part has that id")
}

/// The value of the output `id.port`, with a switch as 0 or 1 and a vector as its length.
fn read(ship: &Ship, output: &str) -> f32 {
    let (id, port) = output.split_once('.').expect("it names a port");
    match ship.output(index_of(ship.layout(), id), port).expect("it has that output") {
        SignalValue::Switch(is_on) => is_on.into(),
        SignalValue::Number(number) => number,
        SignalValue::Vector(vector) => vector.length(),
    }
}

/// A test bench: a ship whose machines run outside any arena.
struct Bench {
    ship: Ship,
    controls: Controls,
    surroundings: Surroundings,
}

impl Bench {
    fn new(parts: &[&str], wires: &[&str]) -> Self {
        Self {
            ship: Ship::new(circuit(parts, wires)),
            controls: Controls::default(),
            surroundings: Surroundings::default(),
        }
    }

    /// Runs one tick, and reads an output.
    fn tick(&mut self, output: &str) -> f32 {
        self.ship.run(
            &self.controls,
            &self.surroundings,
            &content().rules().ships(),
            &mut Vec::new(),
        );
        read(&self.ship, output)
    }

    /// The state of a switch `output` over some ticks, while the first button follows `presses`.
    /// Both have one character for each tick: `#` for on and `.` for off.
    fn pulses(&mut self, presses: &str, output: &str) -> String {
        let tick = |press| {
            self.controls.buttons[0] = press == '#';
            if self.tick(output) > 0.0 { '#' } else { '.' }
        };
        presses.chars().map(tick).collect()
    }
}

/// An arena with the player's ship at its origin, nose along +y.
struct TestFlight {
    arena: Arena,
    own: ShipId,
    helm: Helm,
}

impl TestFlight {
    fn new(layout: Arc<Layout>) -> Self {
        let mut arena = Arena::new(content().rules(), PS, 1);
        let own = arena.spawn(ShipSpawn::new(
            "own",
            Ship::new(layout),
            Team(0),
            Pilot::default(),
            Motion::at_rest(Vec2::ZERO, 0.0),
        ));
        Self { arena, own, helm: Helm::default() }
    }

    /// Adds an enemy that coasts.
    fn add(
        &mut self,
        layout: Arc<Layout>,
        position: impl Into<Vec2>,
        velocity: impl Into<Vec2>,
    ) -> ShipId {
        let motion = Motion { velocity: velocity.into(), ..Motion::at_rest(position.into(), 0.0) };
        self.arena.spawn(ShipSpawn::new(
            "target",
            Ship::new(layout),
            Team(1),
            Pilot::default(),
            motion,
        ))
    }

    fn run(&mut self, seconds: f32) -> Vec<Event> {
        self.arena.take_helm(self.own, self.helm);
        (0..ticks(seconds).max(1)).flat_map(|_| self.arena.step(&Environment::default())).collect()
    }

    fn vessel(&self, id: ShipId) -> &Vessel {
        self.arena.vessel(id).expect("it is still there")
    }

    fn motion(&self) -> Motion {
        *self.vessel(self.own).motion()
    }
}

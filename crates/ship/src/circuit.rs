//! A design's machines and wires, compiled to flat lists that read and write a [`Board`].

mod board;
mod links;
mod order;

use std::{collections::BTreeMap, iter::repeat_n, ops::Range};

use serde::{Deserialize, Serialize};

pub(crate) use self::board::{Board, Slot};
pub use self::links::{Link, MAX_WIRES, Terminal};
use crate::{
    Design, Fault, Gun, Machines, Part, Placement, Port, Rocket, Unwired,
    machines::{MOST_INPUTS, Machine},
};

/// One machine, with the slot that feeds each input. Its outputs, and then its memory, lie side by
/// side from `out`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub(crate) machine: Machine,
    pub(crate) part: usize,
    pub(crate) inputs: [Slot; MOST_INPUTS],
    pub(crate) out: Slot,
}

/// A rocket machine with its ports resolved.
#[derive(Clone, Debug)]
pub(crate) struct WiredRocket {
    pub(crate) part: usize,
    pub(crate) rocket: Rocket,
    pub(crate) on: Slot,
    pub(crate) throttle: Slot,
    pub(crate) gimbal: Slot,
    pub(crate) out: Slot,
}

impl WiredRocket {
    /// A wire to `on` or to `throttle` takes a rocket out of the flight computer.
    pub(crate) fn is_automatic(&self) -> bool {
        [self.on, self.throttle] == [Slot::ON; 2]
    }
}

/// A gun machine with its ports resolved.
#[derive(Clone, Debug)]
pub(crate) struct WiredGun {
    pub(crate) part: usize,
    pub(crate) gun: Gun,
    pub(crate) fire: Slot,
    pub(crate) aim: Slot,
    pub(crate) lead: Slot,
}

/// An input whose wire led to a part that stayed behind when this piece broke off. It reads
/// nothing, and does not go back to its default.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Parted {
    pub(crate) part: usize,
    pub(crate) port: String,
}

/// A design's machines, kind by kind, each knowing where its inputs come from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Circuit {
    pub(crate) links: Vec<Link>,
    pub(crate) parted: Vec<Parted>,
    /// Every signal at zero, and every setting in its place.
    pub(crate) blank: Board,
    /// Where each part's own slots begin, and then where the last one's end.
    first_slots: Vec<Slot>,
    /// The slot that feeds each input, part after part, and where each part's begin.
    feeds: Vec<Slot>,
    first_feeds: Vec<usize>,
    /// The machine whose `move` and `turn` the flight computer obeys: the core's or a drone core's.
    pub(crate) helm: Option<Step>,
    /// Each drone core's part, and its `free` output.
    pub(crate) drone_cores: Vec<(usize, Slot)>,
    /// Sensors, logic and the like, in the order in which they settle.
    pub(crate) steps: Vec<Step>,
    /// Decouplers and detonators.
    pub(crate) fuses: Vec<Step>,
    /// Point defences and veils.
    pub(crate) guards: Vec<Step>,
    pub(crate) choirs: Vec<Step>,
    pub(crate) rockets: Vec<WiredRocket>,
    pub(crate) guns: Vec<WiredGun>,
}

impl Circuit {
    /// Checks the design's wires and settings, and gives every other input its default. `brain` is
    /// the part that flies the body.
    pub(crate) fn compile(
        design: &Design,
        parts: &[Part],
        brain: Option<usize>,
        parted: Vec<Parted>,
    ) -> Result<Self, Fault> {
        let links = links::resolve(design, parts)?;
        let mut circuit = Self { blank: Board::new(), ..Self::default() };
        for part in parts {
            let slots = part.machines().with_ports().map(Machine::slots).sum();
            circuit.first_slots.push(circuit.blank.extend(repeat_n(0.0, slots)));
        }
        circuit.first_slots.push(circuit.blank.end());

        let source = |from: Terminal| circuit.output(from.part, &parts[from.part], from.port.name);
        let wired = links.iter().map(|link| ((link.to.part, link.to.port.name), source(link.from)));
        let cut = parted.iter().map(|it| ((it.part, it.port.as_str()), None));
        let wired: BTreeMap<_, _> = wired.chain(cut).collect();
        let pilot = brain.filter(|&part| parts[part].machines().control.is_some());

        for (index, (part, placement)) in parts.iter().zip(&design.parts).enumerate() {
            let settings = settings(placement, part.machines());
            let settings = settings.map_err(|fault| fault.within("parts", index))?;
            circuit.first_feeds.push(circuit.feeds.len());
            for port in part.machines().inputs() {
                let feed = match (wired.get(&(index, port.name)), port.unwired) {
                    (Some(source), _) => source.map(|(slot, _)| slot),
                    (None, Unwired::On | Unwired::FlightComputer) => Some(Slot::ON),
                    (None, Unwired::Pilot(name)) => pilot
                        .and_then(|core| circuit.output(core, &parts[core], name))
                        .map(|(slot, _)| slot),
                    (None, _) => (settings.get(port.name).copied().or(port.preset()))
                        .filter(|&number| number != 0.0)
                        .map(|number| circuit.blank.extend([number])),
                };
                circuit.feeds.push(feed.unwrap_or(Slot::NOTHING));
            }
            circuit.file_machines(index, part.machines(), brain == Some(index));
            if part.machines().drone.is_some() {
                circuit.drone_cores.push((index, circuit.first_slots[index]));
            }
        }
        Ok(Self { steps: order::by_dependency(&circuit.steps), links, parted, ..circuit })
    }

    /// Puts each machine of a part on the list of its kind.
    fn file_machines(&mut self, part: usize, machines: &Machines, is_brain: bool) {
        let (mut out, mut first_feed) = (self.first_slots[part], self.first_feeds[part]);
        for machine in machines.with_ports() {
            let (mut inputs, count) = ([Slot::NOTHING; MOST_INPUTS], machine.inputs().len());
            inputs[..count].copy_from_slice(&self.feeds[first_feed..][..count]);
            let step = Step { machine, part, inputs, out };
            match machine {
                Machine::Rocket => self.rockets.extend(machines.rocket.map(|rocket| {
                    let [on, throttle, gimbal, ..] = inputs;
                    WiredRocket { part, rocket, on, throttle, gimbal, out }
                })),
                Machine::Gun { .. } => self.guns.extend(machines.gun.map(|gun| {
                    let [fire, aim, lead, ..] = inputs;
                    WiredGun { part, gun, fire, aim, lead }
                })),
                Machine::Decoupler | Machine::Detonator => self.fuses.push(step),
                Machine::PointDefence | Machine::Veil(_) => self.guards.push(step),
                Machine::Choir => self.choirs.push(step),
                Machine::Control | Machine::Drone if is_brain => self.helm = Some(step),
                Machine::Control | Machine::Drone => {}
                _ => self.steps.push(step),
            }
            (out, first_feed) = (out + machine.slots() as u32, first_feed + count);
        }
    }

    /// The outputs and the memory of the part at `index`.
    pub(crate) fn slots_of(&self, index: usize) -> Range<Slot> {
        self.first_slots[index]..self.first_slots[index + 1]
    }

    /// The output of this `name` on the `part` at `index`.
    pub(crate) fn output(
        &self,
        index: usize,
        part: &Part,
        name: &str,
    ) -> Option<(Slot, &'static Port)> {
        let mut first = self.first_slots[index];
        for machine in part.machines().with_ports() {
            let mut slot = first;
            for port in machine.outputs() {
                if port.name == name {
                    return Some((slot, port));
                }
                slot = slot + board::width(port.signal) as u32;
            }
            first = first + machine.slots() as u32;
        }
        None
    }

    /// What feeds the input of this `name` on the `part` at `index`.
    pub(crate) fn input(
        &self,
        index: usize,
        part: &Part,
        name: &str,
    ) -> Option<(Slot, &'static Port)> {
        let feeds = self.feeds[self.first_feeds[index]..].iter().copied();
        feeds.zip(part.machines().inputs()).find(|(_, port)| port.name == name)
    }
}

impl Machine {
    fn slots(self) -> usize {
        self.outputs().iter().map(|port| board::width(port.signal)).sum::<usize>() + self.memory()
    }
}

/// The number that each of a part's settings stands for.
fn settings(
    placement: &Placement,
    machines: &Machines,
) -> Result<BTreeMap<&'static str, f32>, Fault> {
    let numbers = placement.settings.iter().map(|(name, setting)| {
        let port = machines.inputs().find(|port| port.name == name).ok_or_else(|| {
            let settable = machines.inputs().filter(|port| port.preset().is_some());
            let known = links::listed(settable.map(|port| port.name.into()));
            format!("the {placement} has no setting `{name}`; it has {known}")
        })?;
        Ok((port.name, port.number_for(setting)?))
    });
    numbers.collect::<Result<_, String>>().map_err(|cause| Fault::at("settings", cause))
}

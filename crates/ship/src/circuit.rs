//! A design's machines and wires, compiled to flat lists that read and write a [`Signals`] buffer.

mod links;
mod order;
mod signals;

use std::{collections::BTreeMap, iter::repeat_n, ops::Range};

use serde::{Deserialize, Serialize};

pub use self::links::{Link, MAX_WIRES, Terminal};
pub(crate) use self::signals::{Signals, Slot};
use crate::{
    DataError, Design, Gun, InputDefault, Machines, Part, Placement, Port, Rocket,
    machines::{MAX_INPUTS, Machine},
};

/// A machine with the slot that feeds each of its inputs. Its outputs, followed by its memory, lie
/// in consecutive slots from `out`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WiredMachine {
    pub(crate) machine: Machine,
    pub(crate) part: usize,
    pub(crate) inputs: [Slot; MAX_INPUTS],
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
    /// Whether the flight computer sets this rocket's throttle, which it does unless `on` or
    /// `throttle` has a wire.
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

/// An input whose wire came from a part that stayed behind when this piece broke off. It reads
/// zero instead of going back to its default.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SeveredInput {
    pub(crate) part: usize,
    pub(crate) port: String,
}

/// A design's machines, listed by kind, each with the slots that feed its inputs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Circuit {
    pub(crate) links: Vec<Link>,
    pub(crate) severed_inputs: Vec<SeveredInput>,
    /// The signals of a new ship: every output at zero, and every setting at its value.
    pub(crate) initial_signals: Signals,
    /// The first slot of each part, followed by the end of the last part's slots.
    first_slots: Vec<Slot>,
    /// The slot that feeds each input, for one part after another.
    feeds: Vec<Slot>,
    /// The index in `feeds` of each part's first input.
    first_feeds: Vec<usize>,
    /// The machine whose `move` and `turn` the flight computer obeys: the core's or a drone core's.
    pub(crate) controller: Option<WiredMachine>,
    /// Each drone core's part, and its `free` output.
    pub(crate) drone_cores: Vec<(usize, Slot)>,
    /// Sensors, logic, mixers and autopilots, each after the machines that feed it.
    pub(crate) steps: Vec<WiredMachine>,
    /// Decouplers and detonators, which use up their part.
    pub(crate) single_use: Vec<WiredMachine>,
    /// Point defences and veils.
    pub(crate) defences: Vec<WiredMachine>,
    pub(crate) choirs: Vec<WiredMachine>,
    pub(crate) rockets: Vec<WiredRocket>,
    pub(crate) guns: Vec<WiredGun>,
}

impl Circuit {
    /// Checks the design's wires and settings, and gives every other input its default.
    /// `control_part` is the index of the core or drone core that flies the body.
    pub(crate) fn compile(
        design: &Design,
        parts: &[Part],
        control_part: Option<usize>,
        severed_inputs: Vec<SeveredInput>,
    ) -> Result<Self, DataError> {
        let links = links::resolve(design, parts)?;
        let mut circuit = Self { initial_signals: Signals::new(), ..Self::default() };
        for part in parts {
            let slots = part.machines().with_ports().map(Machine::slots).sum();
            circuit.first_slots.push(circuit.initial_signals.extend(repeat_n(0.0, slots)));
        }
        circuit.first_slots.push(circuit.initial_signals.end());

        let source = |from: Terminal| circuit.output(from.part, &parts[from.part], from.port.name);
        let wired = links.iter().map(|link| ((link.to.part, link.to.port.name), source(link.from)));
        let cut = severed_inputs.iter().map(|input| ((input.part, input.port.as_str()), None));
        let wired: BTreeMap<_, _> = wired.chain(cut).collect();
        let pilot = control_part.filter(|&part| parts[part].machines().control.is_some());

        for (index, (part, placement)) in parts.iter().zip(&design.parts).enumerate() {
            let settings = settings(placement, part.machines());
            let settings = settings.map_err(|error| error.within("parts", index))?;
            circuit.first_feeds.push(circuit.feeds.len());
            for port in part.machines().inputs() {
                let feed = match (wired.get(&(index, port.name)), port.default) {
                    (Some(source), _) => source.map(|(slot, _)| slot),
                    (None, InputDefault::On | InputDefault::FlightComputer) => Some(Slot::ON),
                    (None, InputDefault::Pilot(name)) => pilot
                        .and_then(|core| circuit.output(core, &parts[core], name))
                        .map(|(slot, _)| slot),
                    (None, InputDefault::Number(_) | InputDefault::Choice(..)) => {
                        (settings.get(port.name).copied().or(port.default_number()))
                            .filter(|&number| number != 0.0)
                            .map(|number| circuit.initial_signals.extend([number]))
                    }
                    (None, InputDefault::Nothing) => None,
                };
                circuit.feeds.push(feed.unwrap_or(Slot::NOTHING));
            }
            circuit.add_machines(index, part.machines(), control_part == Some(index));
            if part.machines().drone.is_some() {
                circuit.drone_cores.push((index, circuit.first_slots[index]));
            }
        }
        Ok(Self { steps: order::by_dependency(&circuit.steps), links, severed_inputs, ..circuit })
    }

    /// Adds each machine of a part to the list of its kind.
    fn add_machines(&mut self, part: usize, machines: &Machines, is_control_part: bool) {
        let mut out = self.first_slots[part];
        let mut first_feed = self.first_feeds[part];
        for machine in machines.with_ports() {
            let count = machine.inputs().len();
            let mut inputs = [Slot::NOTHING; MAX_INPUTS];
            inputs[..count].copy_from_slice(&self.feeds[first_feed..][..count]);
            let step = WiredMachine { machine, part, inputs, out };
            match machine {
                Machine::Rocket => self.rockets.extend(machines.rocket.map(|rocket| {
                    let [on, throttle, gimbal, ..] = inputs;
                    WiredRocket { part, rocket, on, throttle, gimbal, out }
                })),
                Machine::Gun { .. } => self.guns.extend(machines.gun.map(|gun| {
                    let [fire, aim, lead, ..] = inputs;
                    WiredGun { part, gun, fire, aim, lead }
                })),
                Machine::Decoupler | Machine::Detonator => self.single_use.push(step),
                Machine::PointDefence | Machine::Veil(_) => self.defences.push(step),
                Machine::Choir => self.choirs.push(step),
                Machine::Control | Machine::Drone if is_control_part => {
                    self.controller = Some(step)
                }
                Machine::Control | Machine::Drone => {}
                Machine::Autopilot | Machine::Mixer | Machine::Sensor(_) | Machine::Logic(_) => {
                    self.steps.push(step);
                }
            }
            out = out + machine.slots() as u32;
            first_feed += count;
        }
    }

    /// The slots that hold the outputs and the memory of the part at `index`.
    pub(crate) fn slots_of(&self, index: usize) -> Range<Slot> {
        self.first_slots[index]..self.first_slots[index + 1]
    }

    /// The slot and the port of the output called `name` on the `part` at `index`.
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
                slot = slot + signals::width(port.signal) as u32;
            }
            first = first + machine.slots() as u32;
        }
        None
    }

    /// The slot that feeds the input called `name` on the `part` at `index`, and that input's port.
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
        self.outputs().iter().map(|port| signals::width(port.signal)).sum::<usize>() + self.memory()
    }
}

/// The number that each of a part's settings stands for.
fn settings(
    placement: &Placement,
    machines: &Machines,
) -> Result<BTreeMap<&'static str, f32>, DataError> {
    let numbers = placement.settings.iter().map(|(name, setting)| {
        let port = machines.inputs().find(|port| port.name == name).ok_or_else(|| {
            let settable = machines.inputs().filter(|port| port.default_number().is_some());
            let known = links::listed(settable.map(|port| port.name.into()));
            format!("the {placement} has no setting `{name}`; it has {known}")
        })?;
        Ok((port.name, port.parse_setting(setting)?))
    });
    numbers.collect::<Result<_, String>>().map_err(|cause| DataError::at("settings", cause))
}

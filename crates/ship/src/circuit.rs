//! Wires, compiled to slots on a flat board of signals.

use std::collections::BTreeMap;

use glam::Vec2;

use crate::{
    Controls, Design, Fault, Gun, Part, Rocket,
    ports::{self, Port},
};

/// The most wires that a design may have.
const MAX_WIRES: usize = 20_000;

/// Where one output's value lies on the [`Board`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot(usize);

/// Always zero: what an input reads on a ship with no control machine.
const NOTHING: Slot = Slot(0);

/// This tick's value of every output. Types were checked when the wires were compiled, so one
/// representation serves all three: a number is `x`, and a switch is on when `x` is not zero.
#[derive(Clone, Debug)]
pub(crate) struct Board(Vec<Vec2>);

impl Board {
    pub(crate) fn switch(&self, slot: Slot) -> bool {
        self.number(slot) != 0.0
    }

    pub(crate) fn number(&self, slot: Slot) -> f32 {
        self.vector(slot).x
    }

    pub(crate) fn vector(&self, slot: Slot) -> Vec2 {
        self.0[slot.0]
    }

    pub(crate) fn set_number(&mut self, slot: Slot, number: f32) {
        self.0[slot.0].x = number;
    }

    /// Runs the control machine.
    pub(crate) fn set_controls(&mut self, control: &WiredControl, controls: &Controls) {
        let finite = |vector: Vec2| if vector.is_finite() { vector } else { Vec2::ZERO };
        self.0[control.movement.0] = finite(controls.movement).clamp_length_max(1.0);
        self.0[control.turn.0] = finite(Vec2::X * controls.turn.clamp(-1.0, 1.0));
        self.0[control.aim.0] = finite(controls.aim);
        self.0[control.lead.0] = finite(controls.lead);
        let slots = control.triggers.iter().chain(&control.buttons);
        for (&slot, &down) in slots.zip(controls.triggers.iter().chain(&controls.buttons)) {
            self.set_number(slot, down.into());
        }
    }
}

/// The outputs of the core's control machine.
#[derive(Clone, Debug)]
pub(crate) struct WiredControl {
    pub(crate) movement: Slot,
    pub(crate) turn: Slot,
    aim: Slot,
    lead: Slot,
    triggers: [Slot; 2],
    buttons: [Slot; 4],
}

/// A rocket machine with its ports resolved.
#[derive(Clone, Debug)]
pub(crate) struct WiredRocket {
    pub(crate) part: usize,
    pub(crate) rocket: Rocket,
    pub(crate) throttle: Option<Slot>,
    pub(crate) on: Option<Slot>,
    pub(crate) thrust: Slot,
    pub(crate) temperature: Slot,
}

impl WiredRocket {
    /// Any wire of the builder's takes a rocket out of the flight computer.
    pub(crate) fn is_automatic(&self) -> bool {
        self.throttle.is_none() && self.on.is_none()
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

/// A design's machines, kind by kind, each knowing where its inputs come from.
#[derive(Clone, Debug)]
pub(crate) struct Circuit {
    slots: usize,
    pub(crate) control: Option<WiredControl>,
    pub(crate) rockets: Vec<WiredRocket>,
    pub(crate) guns: Vec<WiredGun>,
}

impl Circuit {
    /// Checks the design's wires and gives every other input its default one.
    pub(crate) fn compile(design: &Design, parts: &[Part]) -> Result<Self, Fault> {
        let outputs = Outputs::new(parts);
        let wired = resolve_wires(design, parts, &outputs)?;
        let control = parts.iter().position(|part| part.machines().control.is_some());
        let of_control = |port| control.map_or(NOTHING, |core| outputs.slot(core, port));
        let triggers = ["trigger1", "trigger2"].map(of_control);
        let mut circuit = Self {
            slots: outputs.count,
            control: control.map(|_| WiredControl {
                movement: of_control("move"),
                turn: of_control("turn"),
                aim: of_control("aim"),
                lead: of_control("lead"),
                triggers,
                buttons: ["button1", "button2", "button3", "button4"].map(of_control),
            }),
            rockets: Vec::new(),
            guns: Vec::new(),
        };
        for (part, machines) in parts.iter().map(Part::machines).enumerate() {
            let wire = |port| wired.get(&(part, port)).copied();
            circuit.rockets.extend(machines.rocket.map(|rocket| WiredRocket {
                part,
                rocket,
                throttle: wire("throttle"),
                on: wire("on"),
                thrust: outputs.slot(part, "thrust"),
                temperature: outputs.slot(part, "temperature"),
            }));
            circuit.guns.extend(machines.gun.map(|gun| WiredGun {
                part,
                gun,
                fire: wire("fire").unwrap_or(triggers[usize::from(gun.trigger) - 1]),
                aim: wire("aim").unwrap_or_else(|| of_control("aim")),
                lead: wire("lead").unwrap_or_else(|| of_control("lead")),
            }));
        }
        Ok(circuit)
    }

    pub(crate) fn blank_board(&self) -> Board {
        Board(vec![Vec2::ZERO; self.slots])
    }
}

/// Gives each output of each part a slot.
struct Outputs<'a> {
    parts: &'a [Part],
    first: Vec<usize>,
    count: usize,
}

impl<'a> Outputs<'a> {
    fn new(parts: &'a [Part]) -> Self {
        let mut outputs = Self { parts, first: Vec::new(), count: NOTHING.0 + 1 };
        for part in parts {
            outputs.first.push(outputs.count);
            outputs.count += ports::outputs(part.machines()).count();
        }
        outputs
    }

    fn slot(&self, part: usize, port: &str) -> Slot {
        ports::outputs(self.parts[part].machines())
            .position(|(name, _)| name == port)
            .map_or(NOTHING, |offset| Slot(self.first[part] + offset))
    }
}

/// The slot that feeds each input that the builder wired.
fn resolve_wires(
    design: &Design,
    parts: &[Part],
    outputs: &Outputs,
) -> Result<BTreeMap<(usize, &'static str), Slot>, Fault> {
    if design.wires.len() > MAX_WIRES {
        let cause = format!("{} wires are past the limit of 20,000", design.wires.len());
        return Err(Fault::at("wires", cause));
    }
    let ids = part_ids(design, parts)?;
    let mut wired = BTreeMap::new();
    for (index, wire) in design.wires.iter().enumerate() {
        let fault = |key, cause| Fault::at(key, cause).within("wires", index);
        let (source, (output, gives)) =
            find_port(&wire.from, "output", &ids, |part| ports::outputs(parts[part].machines()))
                .map_err(|cause| fault("from", cause))?;
        let (sink, (input, takes)) =
            find_port(&wire.to, "input", &ids, |part| ports::inputs(parts[part].machines()))
                .map_err(|cause| fault("to", cause))?;
        if gives != takes {
            let (from, to, gives, takes) = (&wire.from, &wire.to, gives.name(), takes.name());
            return Err(fault(
                "to",
                format!("`{from}` gives a {gives}, but `{to}` takes a {takes}"),
            ));
        }
        if wired.insert((sink, input), outputs.slot(source, output)).is_some() {
            return Err(fault(
                "to",
                format!("`{}` already has a wire; an input takes one", wire.to),
            ));
        }
    }
    Ok(wired)
}

fn part_ids<'a>(design: &'a Design, parts: &[Part]) -> Result<BTreeMap<&'a str, usize>, Fault> {
    let mut ids = BTreeMap::new();
    for (index, (placement, part)) in design.parts.iter().zip(parts).enumerate() {
        let is_core = part.machines().core;
        let Some(id) = placement.id.as_deref().or(is_core.then_some("core")) else { continue };
        let cause = if is_core != (id == "core") {
            "the core's id is `core`, and no other part's".into()
        } else if ids.insert(id, index).is_some() {
            format!("another part already has the id `{id}`")
        } else {
            continue;
        };
        return Err(Fault::at("id", cause).within("parts", index));
    }
    Ok(ids)
}

/// Looks up one end of a wire, written `id.port`.
fn find_port<P: Iterator<Item = Port> + Clone>(
    end: &str,
    side: &str,
    ids: &BTreeMap<&str, usize>,
    ports_of: impl Fn(usize) -> P,
) -> Result<(usize, Port), String> {
    let (id, name) = (end.rsplit_once('.'))
        .ok_or_else(|| format!("`{end}` must name a part and a port, like `core.button1`"))?;
    let &part = ids.get(id).ok_or_else(|| format!("no part has the id `{id}`"))?;
    let ports = ports_of(part);
    let found = ports.clone().find(|port| port.0 == name).ok_or_else(|| {
        let known: Vec<_> = ports.map(|(name, kind)| format!("{name} ({})", kind.name())).collect();
        let known = if known.is_empty() { "none".into() } else { known.join(", ") };
        format!("`{id}` has no {side} `{name}`; it has {known}")
    })?;
    Ok((part, found))
}

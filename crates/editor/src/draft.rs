//! A design being worked on. It may lack a core or have loose parts, but nothing in it overlaps and
//! every connected wire has both its ends.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem::replace,
};

use glam::IVec2;
use hullsong_economy::Pixels;
use hullsong_ship::{Colour, Design, Flier, Layout, Terminal, Wire};

use crate::Placed;

/// A design that lies more cells than this from (0, 0) is brought back, or 32-bit metres would blur it.
const FAR_OUT: i32 = 1000;

/// Names a part for as long as it is in a draft, wherever it is moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PartId(pub(crate) usize);

/// One input or output of one part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Socket {
    /// The part.
    pub part: PartId,
    /// The name of the port.
    pub port: &'static str,
}

/// All of a design but its parts and wires.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Heading {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) colour: Colour,
    pub(crate) pilot: Flier,
}

/// The smallest step from one draft to another.
#[derive(Clone, Debug)]
pub(crate) enum Change {
    /// The cells of a new part must be free.
    Part(PartId, Option<Placed>),
    /// An input, and what now feeds it.
    Wire(Socket, Option<Socket>),
    Heading(Heading),
}

/// Parts and wires that can be looked up by cell and by socket.
#[derive(Clone, Debug)]
pub struct Draft {
    pub(crate) heading: Heading,
    parts: BTreeMap<PartId, Placed>,
    /// From each input to its output.
    wires: BTreeMap<Socket, Socket>,
    /// Wires to ports that a missing or changed mod gave. Each lasts until its part is erased.
    unconnected_wires: Vec<Wire>,
    cells: BTreeMap<[i32; 2], PartId>,
    core: Option<PartId>,
    ids_used: usize,
}

impl Draft {
    /// A draft of a design that exists.
    pub fn of(layout: &Layout) -> Self {
        let design = layout.design();
        let (name, about) = (design.name().into(), design.about().into());
        let (parts, wires, cells) = Default::default();
        let heading = Heading { name, about, colour: design.colour(), pilot: design.pilot() };
        let unconnected_wires = layout.unconnected_wires().into();
        let mut draft =
            Self { heading, parts, wires, unconnected_wires, cells, core: None, ids_used: 0 };
        let shift = if layout.origin().abs().max_element() > FAR_OUT {
            -layout.origin()
        } else {
            IVec2::ZERO
        };
        for (placement, part) in design.parts().iter().zip(layout.parts()) {
            let id = draft.new_id();
            let part = Placed::of(placement, part.prototype().clone()).shifted(shift);
            draft.make(Change::Part(id, Some(part)));
        }
        let socket = |end: Terminal| Socket { part: PartId(end.part), port: end.port.name };
        draft.wires.extend(layout.links().iter().map(|link| (socket(link.to), socket(link.from))));
        draft
    }

    pub(crate) fn new_id(&mut self) -> PartId {
        self.ids_used += 1;
        PartId(self.ids_used - 1)
    }

    /// Makes a change, and returns the one that takes it back.
    pub(crate) fn make(&mut self, change: Change) -> Change {
        match change {
            Change::Part(id, new) => {
                let old = self.parts.remove(&id);
                old.iter().flat_map(Placed::cells).for_each(|cell| _ = self.cells.remove(&cell));
                self.core.take_if(|core| *core == id);
                if let Some(new) = new {
                    self.cells.extend(new.cells().map(|cell| (cell, id)));
                    self.core = self.core.or(new.is_core().then_some(id));
                    self.parts.insert(id, new);
                }
                Change::Part(id, old)
            }
            Change::Wire(to, Some(from)) => Change::Wire(to, self.wires.insert(to, from)),
            Change::Wire(to, None) => Change::Wire(to, self.wires.remove(&to)),
            Change::Heading(new) => Change::Heading(replace(&mut self.heading, new)),
        }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.heading.name
    }

    /// What its builder says of it.
    pub fn about(&self) -> &str {
        &self.heading.about
    }

    /// The colour of every part that has none of its own.
    pub fn colour(&self) -> Colour {
        self.heading.colour
    }

    /// Who flies it in a tournament.
    pub fn pilot(&self) -> Flier {
        self.heading.pilot
    }

    /// Its parts.
    pub fn parts(&self) -> impl Iterator<Item = (PartId, &Placed)> {
        self.parts.iter().map(|(&id, part)| (id, part))
    }

    /// One of them.
    pub fn part(&self, id: PartId) -> Option<&Placed> {
        self.parts.get(&id)
    }

    /// The part that covers a cell.
    pub fn part_at(&self, cell: IVec2) -> Option<PartId> {
        self.cells.get(&cell.to_array()).copied()
    }

    /// The parts that reach into the box with these opposite corners.
    pub fn parts_within(&self, [a, b]: [IVec2; 2]) -> Vec<PartId> {
        let reaches = |[low, high]: [IVec2; 2]| (low.cmple(a.max(b)) & high.cmpge(a.min(b))).all();
        self.parts().filter(|(_, part)| reaches(part.corners())).map(|(id, _)| id).collect()
    }

    /// Its core.
    pub fn core(&self) -> Option<PartId> {
        self.core
    }

    /// The lowest and the highest cell of the box round its parts.
    pub fn bounds(&self) -> Option<[IVec2; 2]> {
        self.parts.values().map(Placed::corners).reduce(|[a, b], [c, d]| [a.min(c), b.max(d)])
    }

    /// The price of all its parts.
    pub fn value(&self) -> Pixels {
        self.parts.values().map(|part| part.prototype.price).sum()
    }

    /// Its wires, each from an output to an input.
    pub fn wires(&self) -> impl ExactSizeIterator<Item = [Socket; 2]> {
        self.wires.iter().map(|(&to, &from)| [from, to])
    }

    /// The output that is wired to an input.
    pub fn source_of(&self, input: Socket) -> Option<Socket> {
        self.wires.get(&input).copied()
    }

    /// The design. Drafts that look the same give the same one, however they came about: parts run
    /// from the nose back and from port to starboard, and wires follow their inputs.
    pub fn design(&self) -> Design {
        self.design_and_ids().0
    }

    /// The design, and which part stands at each of its indices.
    pub(crate) fn design_and_ids(&self) -> (Design, Vec<PartId>) {
        let mut parts: Vec<_> = self.parts().collect();
        parts.sort_unstable_by_key(|(_, part)| (-part.low.y, part.low.x));
        let mut labels = self.labels(&parts);

        let place =
            |socket: Socket| (-self.parts[&socket.part].low.y, self.parts[&socket.part].low.x);
        let mut wires: Vec<_> = self.wires().collect();
        wires.sort_by_cached_key(|&[_, to]| (place(to), to.port));
        let end = |Socket { part, port }| {
            let label = if Some(part) == self.core { "core" } else { &labels[&part] };
            [label, port].join(".")
        };
        let wires = wires.into_iter().map(|[from, to]| Wire::new(end(from), end(to)));
        let wires = wires.chain(self.unconnected_wires()).collect();

        let placements = parts.iter().map(|(id, part)| part.to_placement(labels.remove(id)));
        let Heading { name, about, colour, pilot } = &self.heading;
        let design =
            Design::new(name, placements.collect(), wires).painted(*colour).flown_by(*pilot);
        (design.described(about), parts.into_iter().map(|(id, _)| id).collect())
    }

    fn unconnected_wires(&self) -> Vec<Wire> {
        if self.unconnected_wires.is_empty() {
            return Vec::new();
        }
        let labels = self.parts.values().filter_map(|part| part.label.as_deref());
        let ids: BTreeSet<_> = labels.chain(["core"]).collect();
        let has_both_parts = |wire: &&Wire| wire.ids().iter().all(|id| ids.contains(id));
        self.unconnected_wires.iter().filter(has_both_parts).cloned().collect()
    }

    /// The ids that files gave, and a made-up one for each other part that has a wire.
    fn labels(&self, in_order: &[(PartId, &Placed)]) -> BTreeMap<PartId, String> {
        let given = || in_order.iter().filter_map(|&(id, part)| Some((id, part.label.as_deref()?)));
        let taken: BTreeSet<_> = given().map(|(_, label)| label).collect();
        let wired: BTreeSet<_> = self.wires().flatten().map(|socket| socket.part).collect();
        let unnamed = (in_order.iter())
            .filter(|(id, part)| wired.contains(id) && part.label.is_none() && !part.is_core());
        let mut counts = BTreeMap::<&str, usize>::new();
        let made_up = unnamed.map(|&(id, part)| {
            let (kind, count) =
                (&part.prototype.kind, counts.entry(&part.prototype.kind).or_default());
            loop {
                *count += 1;
                let label = format!("{kind}-{count}");
                if !taken.contains(label.as_str()) {
                    return (id, label);
                }
            }
        });
        given().map(|(id, label)| (id, label.into())).chain(made_up).collect()
    }
}

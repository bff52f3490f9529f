//! A design being worked on. It may lack a core or have loose parts, but nothing in it overlaps and
//! every connected wire has both its ends.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem::replace,
};

use glam::IVec2;
use hullsong_economy::Pixels;
use hullsong_ship::{Colour, Design, DesignPilot, Layout, Livery, Prototype, Terminal, Wire};

use crate::PlacedPart;

/// A design that lies more cells than this from (0, 0) is moved there, because `f32` is too coarse far out.
const MAX_ORIGIN_OFFSET: i32 = 1000;

/// Identifies a part in a draft. It stays the same when the part is moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PartId(pub(crate) usize);

/// One input or output of one part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PortRef {
    /// The part that has the port.
    pub part: PartId,
    /// The name of the port.
    pub port: &'static str,
}

/// The properties of a design, apart from its parts and wires.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Metadata {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) livery: Livery,
    pub(crate) pilot: DesignPilot,
    /// The mods that the design named when it was opened.
    mods: Vec<String>,
}

/// The smallest step from one draft to another. The undo history is made of these.
#[derive(Clone, Debug)]
pub(crate) enum Change {
    /// Adds, replaces or removes a part. A new part's cells must be free.
    Part(PartId, Option<PlacedPart>),
    /// Connects an input to an output, or disconnects it.
    Wire(PortRef, Option<PortRef>),
    Metadata(Metadata),
}

/// Parts and wires that can be looked up by cell and by port.
#[derive(Clone, Debug)]
pub struct Draft {
    pub(crate) metadata: Metadata,
    parts: BTreeMap<PartId, PlacedPart>,
    /// The output that each wired input is connected to.
    wires: BTreeMap<PortRef, PortRef>,
    /// Wires to ports that are gone because a mod is missing or changed. Each is kept until one of its
    /// parts is erased.
    unconnected_wires: Vec<Wire>,
    cells: BTreeMap<[i32; 2], PartId>,
    core: Option<PartId>,
    next_id: usize,
}

impl Draft {
    /// A draft of the design of `layout`.
    pub fn of(layout: &Layout) -> Self {
        let design = layout.design();
        let mut draft = Self {
            metadata: Metadata {
                name: design.name().into(),
                about: design.about().into(),
                livery: design.livery(),
                pilot: design.pilot(),
                mods: design.mods().into(),
            },
            parts: BTreeMap::new(),
            wires: BTreeMap::new(),
            unconnected_wires: layout.unconnected_wires().into(),
            cells: BTreeMap::new(),
            core: None,
            next_id: 0,
        };
        let shift = if layout.origin().abs().max_element() > MAX_ORIGIN_OFFSET {
            -layout.origin()
        } else {
            IVec2::ZERO
        };
        for (placement, part) in design.parts().iter().zip(layout.parts()) {
            let id = draft.new_id();
            let part = PlacedPart::of(placement, part.prototype().clone()).shifted(shift);
            draft.apply_change(Change::Part(id, Some(part)));
        }
        let port_ref = |end: Terminal| PortRef { part: PartId(end.part), port: end.port.name };
        draft
            .wires
            .extend(layout.links().iter().map(|link| (port_ref(link.to), port_ref(link.from))));
        draft
    }

    pub(crate) fn new_id(&mut self) -> PartId {
        self.next_id += 1;
        PartId(self.next_id - 1)
    }

    /// Applies `change`, and returns the change that undoes it.
    pub(crate) fn apply_change(&mut self, change: Change) -> Change {
        match change {
            Change::Part(id, new) => {
                let old = self.parts.remove(&id);
                for cell in old.iter().flat_map(PlacedPart::cells) {
                    self.cells.remove(&cell);
                }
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
            Change::Metadata(new) => Change::Metadata(replace(&mut self.metadata, new)),
        }
    }

    /// The design's name.
    pub fn name(&self) -> &str {
        &self.metadata.name
    }

    /// The builder's description of the design.
    pub fn about(&self) -> &str {
        &self.metadata.about
    }

    /// The colour of every part that has none of its own.
    pub fn colour(&self) -> Colour {
        self.metadata.livery.base
    }

    /// The design's paint scheme.
    pub fn livery(&self) -> Livery {
        self.metadata.livery
    }

    /// The pilot that flies the design in a tournament.
    pub fn pilot(&self) -> DesignPilot {
        self.metadata.pilot
    }

    /// Every part, in order of id.
    pub fn parts(&self) -> impl Iterator<Item = (PartId, &PlacedPart)> {
        self.parts.iter().map(|(&id, part)| (id, part))
    }

    /// The part with this id.
    pub fn part(&self, id: PartId) -> Option<&PlacedPart> {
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

    /// The design's core, if it has one.
    pub fn core(&self) -> Option<PartId> {
        self.core
    }

    /// The lowest and the highest cell of the box round all parts.
    pub fn bounds(&self) -> Option<[IVec2; 2]> {
        PlacedPart::bounds_of(self.parts.values())
    }

    /// The price of all parts.
    pub fn value(&self) -> Pixels {
        self.parts.values().map(|part| part.prototype.price).sum()
    }

    /// Every wire, as its output and its input.
    pub fn wires(&self) -> impl ExactSizeIterator<Item = [PortRef; 2]> {
        self.wires.iter().map(|(&to, &from)| [from, to])
    }

    /// The output that is wired to an input.
    pub fn source_of(&self, input: PortRef) -> Option<PortRef> {
        self.wires.get(&input).copied()
    }

    /// The draft as a design. Drafts that look the same give the same design, whatever their history:
    /// parts are sorted from nose to tail and from port to starboard, and wires by their inputs.
    pub fn design(&self) -> Design {
        let (design, _) = self.design_and_ids();
        design
    }

    /// Some `parts` with the wires among them, as a design with this `name`. It has the core only if a wire
    /// comes from that.
    pub fn assembly(&self, parts: &[PartId], name: &str) -> Design {
        let mut kept =
            BTreeSet::from_iter(parts.iter().copied().filter(|&id| Some(id) != self.core));
        let feeds_them =
            |[from, to]: [PortRef; 2]| Some(from.part) == self.core && kept.contains(&to.part);
        let needs_core = self.wires().any(feeds_them);
        kept.extend(self.core.filter(|_| needs_core));
        let mut assembly = self.clone();
        assembly.parts.retain(|id, _| kept.contains(id));
        assembly.wires.retain(|to, from| kept.contains(&to.part) && kept.contains(&from.part));
        assembly.design().with_name(name).with_about("")
    }

    /// Whether a wire to a port that is gone calls a part by this `label`.
    pub(crate) fn has_unconnected_wire_at(&self, label: &str) -> bool {
        self.unconnected_wires.iter().any(|wire| wire.ids().contains(&label))
    }

    /// [`Self::design`], and the id of the part at each of its indices.
    pub(crate) fn design_and_ids(&self) -> (Design, Vec<PartId>) {
        let reading_order = |part: &PlacedPart| (-part.low.y, part.low.x);
        let mut parts: Vec<_> = self.parts().collect();
        parts.sort_unstable_by_key(|(_, part)| reading_order(part));
        let mut labels = self.labels(&parts);

        let mut wires: Vec<_> = self.wires().collect();
        wires.sort_by_cached_key(|&[_, to]| (reading_order(&self.parts[&to.part]), to.port));
        let end = |PortRef { part, port }| {
            let label = if Some(part) == self.core { "core" } else { &labels[&part] };
            [label, port].join(".")
        };
        let wires = wires.into_iter().map(|[from, to]| Wire::new(end(from), end(to)));
        let wires = wires.chain(self.unconnected_wires()).collect();

        let placements = parts.iter().map(|(id, part)| part.to_placement(labels.remove(id)));
        let Metadata { name, about, livery, pilot, mods } = &self.metadata;
        let mods = Prototype::mods_of(self.parts.values().map(|part| &*part.prototype), mods);
        let design =
            Design::new(name, placements.collect(), wires).with_livery(*livery).with_pilot(*pilot);
        (design.with_about(about).with_mods(mods), parts.into_iter().map(|(id, _)| id).collect())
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

    /// The `id` that each part gets in a ship file: the one that it was read with, or a generated one if
    /// it has a wire.
    fn labels(&self, in_order: &[(PartId, &PlacedPart)]) -> BTreeMap<PartId, String> {
        let given = || in_order.iter().filter_map(|&(id, part)| Some((id, part.label.as_deref()?)));
        let taken: BTreeSet<_> = given().map(|(_, label)| label).collect();
        let wired: BTreeSet<_> = self.wires().flatten().map(|port_ref| port_ref.part).collect();
        let unnamed = in_order
            .iter()
            .filter(|(id, part)| wired.contains(id) && part.label.is_none() && !part.is_core());
        let mut counts = BTreeMap::<&str, usize>::new();
        let generated = unnamed.map(|&(id, part)| {
            let kind = &part.prototype.kind;
            let count = counts.entry(kind).or_default();
            loop {
                *count += 1;
                let label = format!("{kind}-{count}");
                if !taken.contains(label.as_str()) {
                    return (id, label);
                }
            }
        });
        given().map(|(id, label)| (id, label.into())).chain(generated).collect()
    }
}

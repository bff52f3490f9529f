//! What can be done to a draft, and what would come of it.

mod placing;

use std::sync::Arc;

use glam::IVec2;
use hullsong_ship::{Colour, MAX_SIDE, MAX_WIRES, Prototype, Setting};

use crate::{
    Draft, Mirror, PartId, Pattern, Placed, Socket,
    draft::{Change, Heading},
};

/// Something that a builder does.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text covers its fields")]
pub enum Edit {
    /// Puts a copy of `pattern` down `at` a cell, and another across the `mirror`. It `replaces`
    /// what is in the way, or else leaves out the parts that have no room. A ship has one core: a
    /// core on its own moves the one that there is, and one among other parts is left out.
    Place { pattern: Pattern, at: IVec2, mirror: Option<Mirror>, replaces: bool },
    /// Moves the very parts that `pattern` was taken from, with all their wires.
    Move { pattern: Pattern, at: IVec2 },
    /// Takes parts away, with their wires.
    Erase(Vec<PartId>),
    /// Swaps parts for another grade of themselves, which keeps their wires and their paint.
    Regrade(Vec<(PartId, Arc<Prototype>)>),
    /// Gives parts a colour of their own, or takes it away.
    Paint(Vec<PartId>, Option<Colour>),
    /// Gives the whole ship one colour.
    PaintAll(Colour),
    /// Wires an output to an input, in place of any wire that the input has.
    Connect { from: Socket, to: Socket },
    /// Takes the wires out of these inputs.
    Disconnect(Vec<Socket>),
    /// Sets what an input reads while it has no wire, or puts that back to its preset.
    Set(Socket, Option<Setting>),
    /// Gives the design another name.
    Rename(String),
    /// Changes what is said about it.
    Describe(String),
    /// Names who flies it in a tournament.
    Appoint(hullsong_ship::Flier),
}

/// Why an edit cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// It would leave the draft as it is.
    #[error("that would change nothing")]
    NoChange,
    /// Nothing replaces the core.
    #[error("the core is in the way; move it or erase it first")]
    CoreInTheWay,
    /// The design would be past its size.
    #[error("a ship must fit in 128 × 128 cells")]
    TooLarge,
    /// It would have too many wires.
    #[error("a ship has at most 20,000 wires")]
    TooManyWires,
    /// A port cannot take that wire or that setting, for this reason.
    #[error("{0}")]
    Unfit(String),
    /// A part or a port that it names is not there.
    #[error("that part is no longer there")]
    Gone,
}

/// An edit that has been checked, and the draft as it would then be.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(crate) after: Draft,
    /// What takes each of its changes back, in the order in which they were made.
    pub(crate) undo: Vec<Change>,
    /// The revision of the editor that it was made for.
    pub(crate) revision: u64,
}

impl Plan {
    pub(crate) fn new(draft: &Draft, edit: &Edit, revision: u64) -> Result<Self, Refusal> {
        let mut plan = Self { after: draft.clone(), undo: Vec::new(), revision };
        plan.carry_out(edit)?;
        plan.restore_parts_that_have_room();
        plan.drop_dangling_wires();
        match plan.after.bounds() {
            Some([low, high]) if high.saturating_sub(low).max_element() >= MAX_SIDE => {
                Err(Refusal::TooLarge)
            }
            _ if plan.after.wires().len() > MAX_WIRES => Err(Refusal::TooManyWires),
            _ if plan.undo.is_empty() => Err(Refusal::NoChange),
            _ => Ok(plan),
        }
    }

    /// The draft as it would be.
    pub fn after(&self) -> &Draft {
        &self.after
    }

    /// The parts that it would add, remove or change, in order of id.
    pub fn touched(&self) -> Vec<PartId> {
        let part =
            |change: &Change| if let Change::Part(id, _) = *change { Some(id) } else { None };
        let mut parts: Vec<_> = self.undo.iter().filter_map(part).collect();
        parts.sort_unstable();
        parts.dedup();
        parts
    }

    fn carry_out(&mut self, edit: &Edit) -> Result<(), Refusal> {
        match *edit {
            Edit::Place { ref pattern, at, mirror, replaces } => {
                self.place(pattern, at, mirror, replaces)?;
            }
            Edit::Move { ref pattern, at } => self.move_parts(pattern, at)?,
            Edit::Erase(ref parts) => parts.iter().for_each(|&id| self.remove(id)),
            Edit::Regrade(ref swaps) => swaps.iter().for_each(|(id, to)| self.regrade(*id, to)),
            Edit::Paint(ref parts, colour) => parts.iter().for_each(|&id| self.paint(id, colour)),
            Edit::PaintAll(colour) => {
                let parts: Vec<_> = self.after.parts().map(|(id, _)| id).collect();
                parts.into_iter().for_each(|id| self.paint(id, None));
                self.head(|heading| heading.colour = colour);
            }
            Edit::Connect { from, to } => self.connect(from, to)?,
            Edit::Disconnect(ref inputs) => inputs.iter().for_each(|&to| self.wire(to, None)),
            Edit::Set(input, ref setting) => self.set(input, setting.as_ref())?,
            Edit::Rename(ref name) => self.head(|heading| heading.name.clone_from(name)),
            Edit::Appoint(pilot) => self.head(|heading| heading.pilot = pilot),
            Edit::Describe(ref about) => self.head(|heading| heading.about.clone_from(about)),
        }
        Ok(())
    }

    fn make(&mut self, change: Change) {
        self.undo.push(self.after.make(change));
    }

    fn remove(&mut self, id: PartId) {
        if self.after.part(id).is_some() {
            self.make(Change::Part(id, None));
        }
    }

    fn regrade(&mut self, id: PartId, to: &Arc<Prototype>) {
        let is_other_grade = |old: &Prototype| {
            (old.plain_kind(), old.size) == (to.plain_kind(), to.size) && old.kind != to.kind
        };
        if let Some(part) = self.after.part(id).filter(|part| is_other_grade(&part.prototype)) {
            self.make(Change::Part(id, Some(Placed { prototype: to.clone(), ..part.clone() })));
        }
    }

    fn paint(&mut self, id: PartId, colour: Option<Colour>) {
        let colour = colour.filter(|&colour| colour != self.after.colour());
        if let Some(part) = self.after.part(id).filter(|part| part.colour != colour) {
            self.make(Change::Part(id, Some(Placed { colour, ..part.clone() })));
        }
    }

    fn head(&mut self, change: impl FnOnce(&mut Heading)) {
        let mut heading = self.after.heading.clone();
        change(&mut heading);
        if heading != self.after.heading {
            self.make(Change::Heading(heading));
        }
    }

    fn wire(&mut self, to: Socket, from: Option<Socket>) {
        if self.after.source_of(to) != from {
            self.make(Change::Wire(to, from));
        }
    }

    fn connect(&mut self, from: Socket, to: Socket) -> Result<(), Refusal> {
        self.check_wire(from, to)?;
        self.wire(to, Some(from));
        Ok(())
    }

    fn check_wire(&self, from: Socket, to: Socket) -> Result<(), Refusal> {
        let output = self.after.part(from.part).and_then(|part| part.output(from.port));
        let input = self.after.part(to.part).and_then(|part| part.input(to.port));
        let (output, input) = output.zip(input).ok_or(Refusal::Gone)?;
        input.objection_to(output).map_or(Ok(()), |objection| Err(Refusal::Unfit(objection)))
    }

    fn drop_dangling_wires(&mut self) {
        let dangling = self.after.wires().filter(|&[from, to]| self.check_wire(from, to).is_err());
        dangling.collect::<Vec<_>>().into_iter().for_each(|[_, to]| self.wire(to, None));
    }

    fn set(&mut self, input: Socket, setting: Option<&Setting>) -> Result<(), Refusal> {
        let mut part = self.after.part(input.part).ok_or(Refusal::Gone)?.clone();
        let port = part.input(input.port).ok_or(Refusal::Gone)?;
        let number = setting.map(|it| port.number_for(it)).transpose().map_err(Refusal::Unfit)?;
        let setting = setting.filter(|_| number != port.preset());
        if part.setting(input.port) != setting {
            part.settings.remove(input.port);
            part.settings.extend(setting.map(|it| (input.port.into(), it.clone())));
            self.make(Change::Part(input.part, Some(part)));
        }
        Ok(())
    }
}

//! Which output and which input a wire between two parts joins.

use std::cmp::Reverse;

use hullsong_editor::{Draft, Edit, PartId, Socket};
use hullsong_ship::Port;

use super::{Reply, step};
use crate::{
    bindings::Action,
    workshop::{
        chores::Chore,
        wiring::{Loose, inputs_of, outputs_of},
    },
};

/// One part's outputs or the other's inputs. There is at least one.
pub(in crate::workshop) struct Column {
    pub(in crate::workshop) part: PartId,
    pub(in crate::workshop) ports: Vec<&'static Port>,
    pub(in crate::workshop) selected: usize,
}

/// Its items are the outputs, and then the inputs.
pub(in crate::workshop) struct Patch {
    /// The outputs and the inputs.
    pub(in crate::workshop) columns: [Column; 2],
    /// The index of the column that the arrows move in.
    pub(in crate::workshop) side: usize,
    /// An output is held by the mouse.
    is_dragging: bool,
}

impl Column {
    pub(in crate::workshop) fn port(&self) -> &'static Port {
        self.ports[self.selected]
    }

    pub(in crate::workshop) fn socket(&self, row: usize) -> Socket {
        Socket { part: self.part, port: self.ports[row].name }
    }
}

impl Patch {
    /// For a wire that lands on the `other` part, with the likeliest ports selected. One that was
    /// pulled from the part that takes it is turned round.
    pub(in crate::workshop) fn between(
        draft: &Draft,
        loose: Loose,
        other: PartId,
    ) -> Result<Self, String> {
        let joins =
            |from, to| !outputs_of(draft, from).is_empty() && !inputs_of(draft, to).is_empty();
        let (from, to, output, input) = match loose {
            Loose::Output(output) => (output.part, other, Some(output.port), None),
            Loose::Input(input) => (other, input.part, None, Some(input.port)),
            Loose::Part(part) if !joins(part, other) && joins(other, part) => {
                (other, part, None, None)
            }
            Loose::Part(part) => (part, other, None, None),
        };
        let column = |part, ports: Vec<_>, side| {
            let name = draft.part(part).map_or("That part", |it| &it.prototype().name);
            (!ports.is_empty())
                .then_some(Column { part, ports, selected: 0 })
                .ok_or(format!("{name} has no {side}."))
        };
        let columns = [
            column(from, outputs_of(draft, from), "output")?,
            column(to, inputs_of(draft, to), "input")?,
        ];
        let mut patch = Self { columns, side: usize::from(output.is_some()), is_dragging: false };
        patch.guess(draft, [output, input]);
        Ok(patch)
    }

    /// Selects the likeliest pair among those with the `given` names.
    fn guess(&mut self, draft: &Draft, given: [Option<&str>; 2]) {
        let [outputs, inputs] = &self.columns;
        let pairs = (0..outputs.ports.len())
            .flat_map(|from| (0..inputs.ports.len()).map(move |to| (from, to)));
        let likelihood = |&(from, to): &(usize, usize)| {
            let (output, input) = (outputs.ports[from], inputs.ports[to]);
            let is_given = given
                .iter()
                .zip([output, input])
                .all(|(name, port)| name.is_none_or(|it| it == port.name));
            let is_free = draft.source_of(inputs.socket(to)).is_none();
            // A wire that only repeats a default is seldom what is wanted.
            let is_news = Some(outputs.part) != draft.core() || output.name.starts_with("button");
            let fits = output.signal == input.signal;
            (is_given, fits, is_free, is_news, output.name == input.name, Reverse((to, from)))
        };
        let best = pairs.max_by_key(likelihood).unwrap_or_default();
        (self.columns[0].selected, self.columns[1].selected) = best;
    }

    pub(in crate::workshop) fn objection(&self) -> Option<String> {
        self.columns[1].port().objection_to(self.columns[0].port())
    }

    fn connect(&self) -> Reply {
        let [from, to] = self.columns.each_ref().map(|column| column.socket(column.selected));
        Reply::Do(Chore::Edit(Edit::Connect { from, to }))
    }

    pub(super) fn act(&mut self, action: Action, draft: &Draft) -> Reply {
        match action {
            Action::Use => return self.connect(),
            Action::MenuLess => self.side = 0,
            Action::MenuMore => self.side = 1,
            Action::MenuUp | Action::MenuDown => {
                let column = &mut self.columns[self.side];
                step(&mut column.selected, column.ports.len(), action);
                if self.side == 0 && self.objection().is_some() {
                    self.guess(draft, [Some(self.columns[0].port().name), None]);
                }
            }
            _ => return Reply::Ignored,
        }
        Reply::Moved
    }

    fn input_of(&self, item: usize) -> Option<usize> {
        item.checked_sub(self.columns[0].ports.len()).filter(|&it| it < self.columns[1].ports.len())
    }

    pub(super) fn point_at(&mut self, item: usize) {
        if let Some(input) = self.input_of(item) {
            (self.columns[1].selected, self.side) = (input, 1);
        }
    }

    pub(super) fn click(&mut self, item: usize, draft: &Draft) -> Reply {
        let output = self.columns[0].ports.get(item);
        self.is_dragging = output.is_some();
        let Some(output) = output else { return self.connect() };
        self.guess(draft, [Some(output.name), None]);
        self.side = 0;
        Reply::Moved
    }

    pub(super) fn drop_on(&mut self, item: usize) -> Reply {
        let lands = std::mem::take(&mut self.is_dragging) && self.input_of(item).is_some();
        if lands { self.connect() } else { Reply::Ignored }
    }
}

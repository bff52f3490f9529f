//! The paint view.

use hullsong_editor::Edit;
use hullsong_ship::Colour;

use super::Workshop;
use crate::bindings::Action;

pub(super) const PAINTS: [(&str, Colour); 14] = [
    ("Cyan", Colour::new([0x38, 0xd4, 0xf0])),
    ("Orange", Colour::new([0xff, 0x9a, 0x3c])),
    ("Red", Colour::new([0xff, 0x50, 0x5a])),
    ("Rose", Colour::new([0xff, 0x86, 0xb4])),
    ("Magenta", Colour::new([0xf0, 0x50, 0xe6])),
    ("Violet", Colour::new([0xb4, 0x88, 0xff])),
    ("Blue", Colour::new([0x50, 0x84, 0xff])),
    ("Teal", Colour::new([0x28, 0xb4, 0xa8])),
    ("Mint", Colour::new([0x5c, 0xe6, 0xa0])),
    ("Lime", Colour::new([0xb6, 0xf2, 0x3c])),
    ("Yellow", Colour::new([0xf0, 0xe0, 0x60])),
    ("Bronze", Colour::new([0xb8, 0x84, 0x58])),
    ("Steel", Colour::new([0x88, 0x98, 0xb0])),
    ("White", Colour::new([0xe8, 0xf0, 0xff])),
];

impl Workshop {
    pub(super) fn act_in_paint(&mut self, action: Action) -> bool {
        match action {
            Action::Use => _ = self.edit(&Edit::Paint(self.parts_at_cursor(), Some(self.paint))),
            Action::Erase => _ = self.edit(&Edit::Paint(self.parts_at_cursor(), None)),
            Action::Rotate => _ = self.edit(&Edit::PaintAll(self.paint)),
            Action::Pick => {
                let draft = self.bench.draft();
                let part = draft.part_at(self.canvas.cursor).and_then(|id| draft.part(id));
                self.paint =
                    part.map_or(self.paint, |part| part.colour().unwrap_or(draft.colour()));
                self.panel.entry = None;
            }
            _ => return false,
        }
        true
    }
}

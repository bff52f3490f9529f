//! The paint tool.

use hullsong_editor::Edit;
use hullsong_ship::Colour;

use super::{MIRROR, PICK, TAKE, Tool};
use crate::{
    input::Action,
    screens::workshop::{
        commands::{WorkshopCommand, text_dialog},
        overlay::Overlay,
        panels::{Icon, Row, ToolList},
        workspace::{Drag, Workspace},
    },
    stack::Context,
    theme,
    widgets::{Prompt, TextKind},
};

const PAINTS: [(&str, Colour); 14] = [
    ("Cyan", Colour::new([0x38, 0xd4, 0xf0])),
    ("Orange", ORANGE),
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
pub(super) const ORANGE: Colour = Colour::new([0xff, 0x9a, 0x3c]);
/// The row after the paints, which asks for any colour.
const CUSTOM_ROW: usize = PAINTS.len();

pub(crate) struct PaintTool {
    brush: Colour,
    /// Lets the selection rest on [`CUSTOM_ROW`] while the brush still has a listed paint.
    is_custom_row_selected: bool,
}

impl PaintTool {
    pub(crate) fn with_brush(brush: Colour) -> Self {
        Self { brush, is_custom_row_selected: false }
    }
}

impl Tool for PaintTool {
    fn act(&mut self, action: Action, workspace: &mut Workspace, cx: &mut Context) -> bool {
        let edit = match action {
            Action::Use => Edit::Paint(workspace.mirrored_parts_at_cursor(), Some(self.brush)),
            Action::Erase => Edit::Paint(workspace.mirrored_parts_at_cursor(), None),
            Action::Rotate => Edit::PaintAll(self.brush),
            Action::Pick => {
                if let Some(part) = workspace.placed_at_cursor() {
                    *self = Self::with_brush(part.colour().unwrap_or(workspace.draft().colour()));
                }
                return true;
            }
            _ => return false,
        };
        workspace.edit(&edit, cx);
        true
    }

    fn continue_drag(&mut self, drag: Drag, workspace: &mut Workspace, cx: &mut Context) {
        self.act(drag.action, workspace, cx);
    }

    fn list(&self, _: &Workspace) -> ToolList {
        let paints = PAINTS.map(|(name, colour)| Row::new(Icon::Paint(colour), name));
        let custom = Row::new(Icon::CustomPaint(self.brush), "Another colour…");
        let listed = PAINTS.iter().position(|&(_, colour)| colour == self.brush);
        ToolList {
            in_hand: listed.filter(|_| !self.is_custom_row_selected).or(Some(CUSTOM_ROW)),
            prompts: vec![TAKE],
            ..ToolList::new("PAINTS", paints.into_iter().chain([custom]).collect())
        }
    }

    fn select_row(&mut self, row: usize) {
        match PAINTS.get(row) {
            Some(&(_, colour)) => *self = Self::with_brush(colour),
            None => self.is_custom_row_selected = true,
        }
    }

    fn act_on_row(&mut self, action: Action, _: &mut Workspace, cx: &mut Context) -> bool {
        let asks = self.is_custom_row_selected && action == Action::Use;
        if asks {
            let about = "Red, green and blue, as six hexadecimal digits.";
            let initial = String::from(self.brush);
            cx.push(text_dialog("COLOUR", about, TextKind::Number, &initial, |text| {
                let colour = Colour::try_from(format!("#{}", text.trim_start_matches('#')));
                let colour = colour.map_err(|_| "Type six hexadecimal digits, like #38d4f0.")?;
                Ok(WorkshopCommand::SetBrush(colour))
            }));
        }
        asks
    }

    fn prompts(&self) -> Vec<Prompt> {
        use Action::{Erase, Rotate, Use};
        vec![("Paint", &[Use]), ("Strip", &[Erase]), ("Paint all", &[Rotate]), PICK, MIRROR]
    }

    fn draw_overlay(&self, overlay: Overlay) {
        overlay.mirror_line();
        if overlay.workspace.visible_cursor().is_some() {
            overlay.tint(overlay.workspace.mirrored_parts_at_cursor(), theme::paint(self.brush));
        }
    }
}

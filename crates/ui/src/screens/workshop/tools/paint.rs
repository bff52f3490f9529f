//! The paint tool: a brush for colours and decals, and the ship's own paint scheme.

mod panel;
mod picker;

use egui::Ui;
use hullsong_editor::{Draft, Edit, PartId, Shape};
use hullsong_ship::{Colour, Decal, Livery};
use hullsong_sound::Sound;

use self::{
    panel::{Cell, PaintPanel, Target},
    picker::{Channel, Picker},
};
use super::{MIRROR, PICK, SHAPE, TAKE, Tool};
use crate::{
    input::Action,
    screens::workshop::{
        commands::{WorkshopCommand, text_dialog},
        overlay::Overlay,
        workspace::{Drag, Workspace},
    },
    stack::Context,
    theme,
    widgets::{Prompt, TextKind, prompts},
};

const FIRST_BRUSH: Colour = Colour::new([0xff, 0x9a, 0x3c]);
/// What the picker starts from for a ship that has no trim of its own.
const FIRST_TRIM: Colour = Colour::new([0xe8, 0xf0, 0xff]);

pub(crate) struct PaintTool {
    brush: Colour,
    /// While there is one, the brush puts this on parts in place of its colour.
    decal: Option<Decal>,
    /// Which colour the swatches and the picker change.
    target: Target,
    picker: Picker,
    panel: PaintPanel,
    /// The document's version after the last move of a slider. Moves in a row are one step to undo.
    slid_at: Option<u64>,
}

impl Default for PaintTool {
    fn default() -> Self {
        Self {
            brush: FIRST_BRUSH,
            decal: None,
            target: Target::Brush,
            picker: Picker::default(),
            panel: PaintPanel::default(),
            slid_at: None,
        }
    }
}

impl PaintTool {
    /// The edit that paints some `parts` with the brush, or with [`Action::Erase`] strips them.
    pub(crate) fn edit_for(&self, action: Action, parts: Vec<PartId>, draft: &Draft) -> Edit {
        let is_painting = action == Action::Use;
        let has_decal =
            |&part: &PartId| draft.part(part).is_some_and(|part| part.decal().is_some());
        match self.decal {
            Some(decal) if is_painting => Edit::SetDecal(parts, Some(decal)),
            _ if !is_painting && parts.iter().any(has_decal) => Edit::SetDecal(parts, None),
            _ => Edit::Paint(parts, is_painting.then_some(self.brush)),
        }
    }

    fn colour(&self, draft: &Draft) -> Colour {
        match self.target {
            Target::Brush => self.brush,
            Target::Hull => draft.livery().base,
            Target::Trim => draft.livery().trim.unwrap_or(FIRST_TRIM),
        }
    }

    /// Gives the target a `colour`, and returns the edit that this takes.
    pub(crate) fn set_colour(&mut self, colour: Colour, draft: &Draft) -> Option<Edit> {
        match self.target {
            Target::Brush => {
                self.brush = colour;
                self.decal = None;
                None
            }
            Target::Hull => Some(Edit::SetLivery(Livery { base: colour, ..draft.livery() })),
            Target::Trim => Some(Edit::SetLivery(Livery { trim: Some(colour), ..draft.livery() })),
        }
    }

    fn slide(&mut self, channel: Channel, level: f32, workspace: &mut Workspace) {
        let document = &mut workspace.document;
        let colour = self.picker.set(channel, level);
        if let Some(edit) = self.set_colour(colour, document.draft())
            && document.apply(&edit, self.slid_at == Some(document.version())).is_ok()
        {
            self.slid_at = Some(document.version());
        }
    }

    fn choose(&mut self, cell: Cell, workspace: &mut Workspace, cx: &mut Context) {
        let draft = workspace.draft();
        let mut edit = None;
        match cell {
            Cell::Target(target) => self.target = target,
            Cell::Swatch(colour) => edit = self.set_colour(colour, draft),
            Cell::Slider(_) => {}
            Cell::Hex => ask_for_colour(self.colour(draft), cx),
            Cell::Stripes(stripes) => {
                edit = Some(Edit::SetLivery(Livery { stripes, ..draft.livery() }))
            }
            Cell::Decal(decal) => self.decal = Some(decal).filter(|_| self.decal != Some(decal)),
        }
        self.slid_at = None;
        match edit {
            Some(edit) => _ = workspace.edit(&edit, cx),
            None => cx.play(Sound::MenuMove),
        }
    }
}

fn ask_for_colour(initial: Colour, cx: &mut Context) {
    let about = "Red, green and blue, as six hexadecimal digits.";
    cx.push(text_dialog("COLOUR", about, TextKind::Number, &String::from(initial), |text| {
        let colour = Colour::try_from(text.to_owned());
        Ok(WorkshopCommand::SetColour(
            colour.map_err(|_| "Type six hexadecimal digits, like #38d4f0.")?,
        ))
    }));
}

impl Tool for PaintTool {
    fn act(&mut self, action: Action, workspace: &mut Workspace, cx: &mut Context) -> bool {
        let edit = match action {
            Action::Use | Action::Erase => {
                self.edit_for(action, workspace.targets(), workspace.draft())
            }
            Action::Rotate => Edit::PaintAll(self.brush),
            Action::Pick => {
                if let Some(part) = workspace.placed_at_cursor() {
                    self.brush = part.colour().unwrap_or(workspace.draft().colour());
                    self.decal = part.decal();
                    self.target = Target::Brush;
                }
                return true;
            }
            _ => return false,
        };
        workspace.edit(&edit, cx);
        true
    }

    fn shape(&self, action: Action, wanted: Option<Shape>, _: &Workspace) -> Option<Shape> {
        wanted.filter(|_| self.decal.is_none() || action == Action::Erase)
    }

    fn continue_drag(&mut self, drag: Drag, workspace: &mut Workspace, cx: &mut Context) {
        // Decals are several cells wide, so a row of them would be a smear.
        if self.decal.is_none() || drag.action == Action::Erase {
            self.act(drag.action, workspace, cx);
        }
    }

    fn finish_drag(&mut self, drag: Drag, workspace: &mut Workspace, cx: &mut Context) {
        if let Some(stroke) = workspace.stroke_of(drag) {
            let parts = workspace.with_twins(&stroke.parts(workspace.draft()));
            workspace.edit(&self.edit_for(drag.action, parts, workspace.draft()), cx);
        }
    }

    fn show_panel(
        &mut self,
        workspace: &mut Workspace,
        ui: &mut Ui,
        cx: &mut Context,
    ) -> Option<String> {
        self.picker.follow(self.colour(workspace.draft()));
        let state = panel::State {
            target: self.target,
            picker: self.picker,
            livery: workspace.draft().livery(),
            decal: self.decal,
            has_focus: workspace.has_panel_focus,
        };
        match self.panel.show(state, ui, cx)? {
            (Cell::Slider(channel), level) => self.slide(channel, level, workspace),
            (cell, _) => self.choose(cell, workspace, cx),
        }
        None
    }

    fn act_in_panel(
        &mut self,
        action: Action,
        workspace: &mut Workspace,
        cx: &mut Context,
    ) -> bool {
        self.picker.follow(self.colour(workspace.draft()));
        match (action, self.panel.focused()) {
            (Action::MenuLeft | Action::MenuRight, Cell::Slider(channel)) => {
                let steps = if action == Action::MenuLeft { -1.0 } else { 1.0 };
                self.slide(channel, self.picker.level(channel) + steps * channel.step(), workspace);
            }
            (Action::Use, cell) => {
                self.choose(cell, workspace, cx);
                let loads_brush = matches!(cell, Cell::Swatch(_) | Cell::Slider(_) | Cell::Hex)
                    && self.target == Target::Brush;
                workspace.has_panel_focus = !loads_brush && !matches!(cell, Cell::Decal(_));
            }
            _ if self.panel.navigate(action) => cx.play(Sound::MenuMove),
            _ => return false,
        }
        true
    }

    fn prompts(&self, workspace: &Workspace) -> Vec<Prompt> {
        use Action::{Erase, Rotate, Select, Use};
        if workspace.has_panel_focus {
            return vec![prompts::CURSOR, TAKE];
        }
        vec![
            ("Paint", &[Use]),
            ("Strip", &[Erase]),
            ("Paint all", &[Rotate]),
            PICK,
            SHAPE,
            MIRROR,
            ("Select", &[Select]),
        ]
    }

    fn draw_overlay(&self, overlay: Overlay) {
        let workspace = overlay.workspace;
        overlay.mirror_line();
        if workspace.visible_cursor().is_some() && !workspace.has_panel_focus {
            let shape = self.shape(Action::Use, workspace.shape, workspace);
            let drag = workspace
                .drag
                .unwrap_or_else(|| workspace.drag_from_cursor(Action::Use, false, shape));
            let parts = workspace
                .stroke_of(drag)
                .map(|stroke| workspace.with_twins(&stroke.parts(overlay.draft)));
            let colour =
                if self.decal.is_some() { theme::BRIGHT } else { theme::paint(self.brush) };
            overlay.tint(parts.unwrap_or_else(|| workspace.targets()), colour);
        }
    }
}

//! What screens are built from: egui's layout, scrolling and text editing, in the game's theme and
//! with the pad's navigation on top.

mod canvas;
mod chip;
mod dialog;
mod keyboard;
mod layout;
mod list;
mod message_log;
mod messages;
mod painter;
mod portrait;
pub(crate) mod prompts;
mod text_dialog;

pub use self::portrait::PaintedPortrait;
pub(crate) use self::{
    canvas::{
        Labels, arrowhead, crosshair, diamond, draw_surface, outline, pointer_selects, square,
        to_screen,
    },
    chip::Chip,
    dialog::{Aside, ChoiceDialog, Dialog},
    layout::UiExt,
    list::{List, ListView, RowState, cycle, pointer_acted, set_pointer_moved, step_index},
    message_log::MessageLog,
    messages::{Messages, Venue},
    painter::{PainterExt, panel_shape, shade},
    portrait::paint_portrait,
    prompts::{Prompt, Prompter},
    text_dialog::{TextDialog, TextKind},
};

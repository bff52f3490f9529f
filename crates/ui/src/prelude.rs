//! The names that nearly every screen uses: egui's geometry, the game's view, the screen trait and
//! its context, the widgets and the wording. It holds no screen.

pub(crate) use egui::{
    Align, Align2, Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, pos2, vec2,
};
pub(crate) use hullsong_game::{Order, RunView, View};
pub(crate) use hullsong_sound::Sound;

pub(crate) use crate::{
    Request,
    input::{Action, Press},
    page::{Card, Page, PageScreen, PageSource, Row, ScreenAction},
    stack::{Context, Route, Screen},
    text::*,
    theme::{self, TextStyle},
    widgets::*,
};

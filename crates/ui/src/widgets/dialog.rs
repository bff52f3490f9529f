//! The dialog: a titled plate over the darkened screen.

use egui::{Align, Align2, Color32, Layout, Margin, Rect, Ui, vec2};
use hullsong_render::Portrait;
use hullsong_sound::Sound;

use super::{
    List, ListView, Prompt, UiExt,
    layout::{measured, plate},
    paint_portrait, prompts,
};
use crate::{
    input::{Action, Press},
    stack::{Context, Screen},
    theme::{self, TextStyle},
};

const TITLE: TextStyle =
    TextStyle { size: 14.0, weight: 720.0, spacing: 1.6, colour: theme::BRIGHT };
const CHOICE: TextStyle = TextStyle { size: 16.5, ..theme::ITEM };
/// A dialog's plate is nearly opaque, so that no text shows through it.
const FILL: Color32 = Color32::from_rgba_premultiplied(6, 10, 22, 250);
const DEFAULT_WIDTH: f32 = 760.0;
const MIN_ASIDE_WIDTH: f32 = 200.0;
const MAX_ASIDE_WIDTH: f32 = 340.0;
/// However large the screen, a dialog's contents scroll beyond this height.
const MAX_HEIGHT: f32 = 700.0;

/// The frame of a dialog, for one frame of its screen.
pub(crate) struct Dialog<'a> {
    title: &'a str,
    subtitle: &'a str,
    corner: &'a str,
    width: f32,
    prompts: &'a [Prompt],
    aside: Option<Aside>,
    has_room_for_aside: bool,
}

/// A large picture that stands to the left of a dialog, on a screen that has room for it.
pub(crate) struct Aside {
    pub(crate) picture: Portrait,
    /// A small picture under the large one.
    pub(crate) badge: Option<Portrait>,
}

impl<'a> Dialog<'a> {
    pub(crate) fn new(title: &'a str) -> Self {
        Self {
            title,
            subtitle: "",
            corner: "",
            width: DEFAULT_WIDTH,
            prompts: &[],
            aside: None,
            has_room_for_aside: false,
        }
    }

    /// Sets the width of the contents, on a screen that has room for it.
    pub(crate) fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    pub(crate) fn subtitle(self, subtitle: &'a str) -> Self {
        Self { subtitle, ..self }
    }

    /// Puts a text in gold at the top right, such as the player's Pixels.
    pub(crate) fn corner(self, corner: &'a str) -> Self {
        Self { corner, ..self }
    }

    pub(crate) fn aside(self, aside: Option<Aside>) -> Self {
        Self { aside, ..self }
    }

    /// Makes the dialog stand where it would with an aside, even while it has none.
    pub(crate) fn with_room_for_aside(self, has_room_for_aside: bool) -> Self {
        Self { has_room_for_aside, ..self }
    }

    pub(crate) fn prompts(self, prompts: &'a [Prompt]) -> Self {
        Self { prompts, ..self }
    }

    /// Draws the dialog and the screen's footer. The `contents` must scroll if they can be taller
    /// than the available height.
    pub(crate) fn show<R>(
        mut self,
        ui: &mut Ui,
        cx: &mut Context,
        contents: impl FnOnce(&mut Ui, &mut Context) -> R,
    ) -> R {
        let screen = ui.max_rect();
        let aside_width = (screen.width() - self.width - 80.0).min(MAX_ASIDE_WIDTH);
        let fits = aside_width >= MIN_ASIDE_WIDTH && !ui.is_compact();
        let aside = self.aside.take().filter(|_| fits);
        let is_shifted = aside.is_some() || (fits && self.has_room_for_aside);
        let (shift, darkness) = if is_shifted { (aside_width / 2.0, 0.9) } else { (0.0, 0.62) };
        ui.painter().rect_filled(screen, 0, theme::NIGHT.gamma_multiply(darkness));
        if let Some(Aside { picture, badge }) = aside {
            let centre = screen.center() - vec2(self.width / 2.0 + 24.0, 40.0);
            let rect = Rect::from_center_size(centre, vec2(aside_width - 30.0, 340.0));
            paint_portrait(ui.painter(), rect, 26.0, picture);
            let under = Rect::from_center_size(centre + vec2(0.0, 215.0), vec2(76.0, 76.0));
            badge
                .into_iter()
                .for_each(|badge| _ = paint_portrait(ui.painter(), under, 26.0, badge));
        }
        cx.footer(ui, Align::Center, self.prompts);

        let room = ui.max_rect().shrink(6.0).with_min_y(screen.top() + ui.screen_margin());
        let margin = Margin::same(if ui.is_compact() { 12 } else { 24 });
        let max_size = (vec2(self.width, MAX_HEIGHT) + margin.sum()).min(room.size());
        // A message in the footer moves the dialog only if they would overlap.
        let place = |size| {
            let centred: Rect =
                Align2::CENTER_CENTER.anchor_size(screen.center() + vec2(shift, -20.0), size);
            let top = centred.top().min(room.bottom() - size.y).max(room.top());
            centred.translate(vec2(0.0, top - centred.top()))
        };
        let shown = measured(ui, "dialog", max_size, place, |ui| {
            plate(ui, FILL, margin, |ui| {
                self.show_head(ui);
                contents(ui, cx)
            })
        });
        shown.inner.inner
    }

    fn show_head(&self, ui: &mut Ui) {
        let gap = if ui.is_compact() { 4.0 } else { 10.0 };
        let size = vec2(ui.available_width().max(0.0), 22.0);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            ui.text_line(self.corner, theme::ITEM.in_colour(theme::GOLD));
            ui.cell(ui.available_width(), Align::Min, self.title, TITLE);
        });
        ui.add_space(gap);
        if !self.subtitle.is_empty() {
            ui.text(self.subtitle, theme::BODY);
            ui.add_space(gap);
        }
    }
}

type OnChoice<T> = Box<dyn FnOnce(T, &mut Context)>;

/// A dialog that asks the player to choose one of some labelled values.
pub(crate) struct ChoiceDialog<T> {
    title: String,
    text: String,
    rows: Vec<(String, T)>,
    list: List,
    can_cancel: bool,
    on_choice: Option<OnChoice<T>>,
}

impl<T> ChoiceDialog<T> {
    /// `on_choice` gets the chosen value as the dialog closes. Going back closes it with no call.
    pub(crate) fn new(
        title: impl Into<String>,
        text: impl Into<String>,
        rows: impl IntoIterator<Item = (impl Into<String>, T)>,
        on_choice: impl FnOnce(T, &mut Context) + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            text: text.into(),
            rows: rows.into_iter().map(|(label, value)| (label.into(), value)).collect(),
            list: List::default(),
            can_cancel: true,
            on_choice: Some(Box::new(on_choice)),
        }
    }

    /// Starts with the row at `index` selected.
    pub(crate) fn selecting(mut self, index: usize) -> Self {
        self.list.select(index);
        self
    }

    /// Lets only a choice close the dialog.
    pub(crate) fn mandatory(self) -> Self {
        Self { can_cancel: false, ..self }
    }
}

impl<T: 'static> Screen for ChoiceDialog<T> {
    fn name(&self) -> String {
        "Choice".into()
    }

    fn press(&mut self, press: Press, cx: &mut Context) {
        use Action::{Back, Choose, MenuDown, MenuUp};
        match cx.action(press, &[MenuUp, MenuDown, Choose, Back]) {
            Some(Choose) if self.list.reveal_if_hidden() => {}
            Some(Choose) if self.list.selected() < self.rows.len() => {
                cx.play(Sound::MenuChoose);
                cx.close();
                let (_, value) = self.rows.remove(self.list.selected());
                if let Some(on_choice) = self.on_choice.take() {
                    on_choice(value, cx);
                }
            }
            Some(Back) if self.can_cancel => {
                cx.play(Sound::MenuMove);
                cx.close();
            }
            Some(action) if self.list.navigate(action, self.rows.len()) => cx.play(Sound::MenuMove),
            _ => {}
        }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let mut prompts = vec![prompts::SELECT, prompts::CHOOSE];
        prompts.extend(self.can_cancel.then_some(prompts::BACK));
        let width = if self.text.len() > 160 { DEFAULT_WIDTH } else { 420.0 };
        let mut show_text = |ui: &mut Ui| {
            for paragraph in self.text.lines() {
                ui.text(paragraph, theme::BODY);
                ui.add_space(10.0);
            }
        };
        Dialog::new(&self.title).width(width).prompts(&prompts).show(ui, cx, |ui, cx| {
            let list = ListView::new(&mut self.list, self.rows.len()).row_height(34.0);
            list.header(&mut show_text).show(ui, cx, |ui, row| {
                let style = if row.is_selected { CHOICE.in_colour(theme::BRIGHT) } else { CHOICE };
                ui.cell(ui.available_width(), Align::Min, &self.rows[row.index].0, style);
            });
        });
    }
}

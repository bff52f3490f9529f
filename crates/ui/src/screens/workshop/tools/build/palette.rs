//! The palette: tabs, a search field, and a grid of the parts and assemblies that can be placed.

mod entries;

use egui::{Align, Align2, Frame, Id, Layout, Margin, Rect, StrokeKind, TextEdit, Ui, vec2};
use hullsong_scene::{design_portrait, part_portrait};
use hullsong_ship::Prototype;
use hullsong_sound::Sound;
use winit::keyboard::KeyCode;

pub(super) use self::entries::Entry;
use self::entries::{Assembly, Tab};
use super::Stock;
use crate::{
    input::{Action, Device, Input},
    screens::workshop::{
        commands::{WorkshopCommand, choice},
        document::Document,
        panels::link,
        tools::TAKE,
        workspace::{CursorInput, Workspace},
    },
    stack::Context,
    theme::{self, TextStyle},
    widgets::{Chip, List, ListView, PainterExt, Prompt, UiExt, cycle, paint_portrait, prompts},
};

const NAME: TextStyle = TextStyle { size: 10.5, weight: 520.0, ..theme::ROW };
const PRICE: TextStyle = TextStyle { size: 10.0, ..theme::FIGURE };
const COLUMNS: usize = 4;
const COMPACT_COLUMNS: usize = 2;
const TILE_HEIGHT: f32 = 70.0;
/// The grid leaves at least this much room for the card, and has room for this many rows if it can.
const MIN_CARD_HEIGHT: f32 = 190.0;
const MIN_ROWS: usize = 4;
const MAX_QUERY_CHARACTERS: usize = 48;

/// What the pointer did in the palette in one frame.
#[derive(Default)]
pub(super) struct PaletteResponse {
    pub(super) pointed_at: Option<Entry>,
    pub(super) taken: Option<Entry>,
}

pub(crate) struct Palette {
    tab: Tab,
    /// While this has any text, the grid shows what it finds in place of the tab.
    query: String,
    is_typing: bool,
    /// Taking what was typed waits for the next `show`, because egui may still hold keys typed before.
    is_confirmed: bool,
    /// `None` until they are first shown, and after they have changed on the disk.
    assemblies: Option<Vec<Assembly>>,
    list: List,
    /// Whether the list's selection is what the player holds. After a click on a tab it is not.
    has_selection: bool,
    columns: usize,
}

impl Default for Palette {
    fn default() -> Self {
        Self {
            tab: Tab::default(),
            query: String::new(),
            is_typing: false,
            is_confirmed: false,
            assemblies: None,
            list: List::default(),
            has_selection: false,
            columns: COLUMNS,
        }
    }
}

impl Palette {
    pub(crate) fn is_typing(&self) -> bool {
        self.is_typing
    }

    pub(crate) fn start_typing(&mut self) {
        self.search_for("");
        self.is_typing = true;
    }

    pub(crate) fn stop_typing(&mut self) {
        self.is_typing = false;
    }

    /// Answers a key while the search field has the keyboard. Egui does the typing.
    pub(crate) fn press_while_typing(&mut self, key: KeyCode, stock: &Stock, input: &Input) {
        match key {
            _ if input.is_bound(Action::ConfirmText, key.into()) => self.is_confirmed = true,
            _ if input.is_bound(Action::CancelText, key.into()) => self.open_tab(self.tab),
            KeyCode::ArrowUp => _ = self.navigate(Action::MenuLeft, stock),
            KeyCode::ArrowDown => _ = self.navigate(Action::MenuRight, stock),
            _ => {}
        }
    }

    /// Shows what a `query` finds. With none, it shows the tab again.
    pub(crate) fn search_for(&mut self, query: &str) {
        self.query = query.into();
        self.select(0);
        self.has_selection = self.is_searching();
    }

    /// Reads the saved assemblies again, and turns to them.
    pub(crate) fn show_assemblies(&mut self, document: &Document) {
        self.read_assemblies(document);
        self.open_tab(Tab::Saved);
    }

    fn read_assemblies(&mut self, document: &Document) {
        let saved = document.library.assemblies().into_iter();
        self.assemblies =
            Some(saved.filter_map(|layout| Assembly::new(layout, document.catalogue())).collect());
    }

    fn is_searching(&self) -> bool {
        !self.query.trim().is_empty()
    }

    fn entries(&self, stock: &Stock) -> Vec<Entry> {
        let assemblies = self.assemblies.as_deref().unwrap_or_default();
        if self.is_searching() {
            entries::search(&self.query, stock, assemblies)
        } else {
            self.tab.entries(stock, assemblies)
        }
    }

    fn tabs(&self, stock: &Stock) -> Vec<Tab> {
        let assemblies = self.assemblies.as_deref().unwrap_or_default();
        Tab::ALL
            .into_iter()
            .filter(|&tab| {
                [self.tab, Tab::Saved].contains(&tab) || !tab.entries(stock, assemblies).is_empty()
            })
            .collect()
    }

    pub(super) fn selected(&self, stock: &Stock) -> Option<Entry> {
        self.entries(stock).into_iter().nth(self.list.selected()).filter(|_| self.has_selection)
    }

    fn select(&mut self, index: usize) {
        self.list.select(index);
        self.has_selection = true;
    }

    fn open_tab(&mut self, tab: Tab) {
        self.tab = tab;
        self.is_typing = false;
        self.search_for("");
    }

    /// Shows the tab that has a `part`, with that part selected.
    pub(super) fn turn_to(&mut self, part: &Prototype, stock: &Stock) {
        let is_it = |entry: &Entry| matches!(entry, Entry::Part(other) if other.kind == part.kind);
        let found = [self.tab, Tab::of(part), Tab::Salvage]
            .into_iter()
            .find_map(|tab| Some((tab, tab.entries(stock, &[]).iter().position(is_it)?)));
        self.has_selection = false;
        if let Some((tab, index)) = found {
            self.open_tab(tab);
            self.select(index);
        }
    }

    /// Moves through the grid or the tabs, and returns whether the `action` is such a move. Left and right
    /// go on from one tab to the next.
    pub(super) fn navigate(&mut self, action: Action, stock: &Stock) -> bool {
        let last = self.entries(stock).len().saturating_sub(1);
        let from = self.list.selected().min(last);
        let leaves_tab = |edge| self.has_selection && from == edge && !self.is_searching();
        let (tabs, index) = match action {
            Action::Previous => (-1, 0),
            Action::Next => (1, 0),
            Action::MenuLeft if leaves_tab(0) => (-1, usize::MAX),
            Action::MenuRight if leaves_tab(last) => (1, 0),
            Action::MenuLeft | Action::MenuRight | Action::MenuUp | Action::MenuDown
                if !self.has_selection =>
            {
                (0, 0)
            }
            Action::MenuLeft => (0, from.saturating_sub(1)),
            Action::MenuRight => (0, from + 1),
            Action::MenuUp => (0, from.checked_sub(self.columns).unwrap_or(from)),
            Action::MenuDown => (0, from + self.columns),
            _ => return false,
        };
        if tabs != 0 {
            self.open_tab(cycle(&self.tabs(stock), self.tab, tabs));
        }
        self.select(index.min(self.entries(stock).len().saturating_sub(1)));
        true
    }

    pub(super) fn ask_to_remove_selected(&self, stock: &Stock, cx: &mut Context) {
        if let Some(Entry::Assembly(Assembly { layout, .. })) = self.selected(stock) {
            let text = format!("“{}” will go to the bin folder.", layout.design().name());
            let rows = [
                ("Keep it", WorkshopCommand::KeepBuilding),
                ("Remove it", WorkshopCommand::RemoveAssembly(layout)),
            ];
            cx.push(choice("REMOVE AN ASSEMBLY", &text, rows));
        }
    }

    pub(super) fn prompts(&self) -> Vec<Prompt> {
        let mut all = vec![
            prompts::CURSOR,
            ("Tab", &[Action::Previous, Action::Next]),
            TAKE,
            ("Search", &[Action::Search]),
            ("Pin to the hotbar", &[Action::Slot1, Action::Slot5]),
        ];
        all.extend((self.tab == Tab::Saved).then_some(("Remove", &[Action::Erase][..])));
        all
    }

    /// Shows the palette from the top of `ui`. The selection is marked if it `is_in_hand`.
    pub(super) fn show(
        &mut self,
        stock: &Stock,
        is_in_hand: bool,
        workspace: &Workspace,
        ui: &mut Ui,
        cx: &mut Context,
    ) -> PaletteResponse {
        if self.assemblies.is_none() {
            self.read_assemblies(&workspace.document);
        }
        self.show_tabs(stock, ui, cx);
        self.show_search(stock, ui, cx);

        let entries = self.entries(stock);
        self.columns = if ui.is_compact() { COMPACT_COLUMNS } else { COLUMNS };
        let wanted = entries.len().div_ceil(self.columns).max(MIN_ROWS) as f32 * TILE_HEIGHT;
        let height = if ui.is_compact() {
            ui.available_height()
        } else {
            wanted.min(ui.available_height() - MIN_CARD_HEIGHT)
        };
        let (_, grid) = ui.allocate_space(vec2(ui.available_width(), height.max(0.0)));
        if entries.is_empty() {
            let text = if self.is_searching() {
                "No part has that name."
            } else {
                "Select some parts, and choose “Save assembly”."
            };
            ui.in_rect(grid.shrink(8.0), |ui| ui.text(text, theme::LABEL));
        }
        let is_marked =
            self.has_selection && (is_in_hand || workspace.has_panel_focus || self.is_typing);
        let shown = ui.in_rect(grid, |ui| {
            let list = ListView::new(&mut self.list, entries.len())
                .columns(self.columns)
                .row_height(TILE_HEIGHT);
            let list =
                list.hover_selects(false).scroll_selects(false).highlight(f32::from(is_marked));
            list.show_raw(ui, |ui, tile| {
                if tile.is_selected && is_marked && workspace.has_panel_focus {
                    ui.painter().rect_stroke(
                        tile.rect.shrink(1.5),
                        4,
                        (2.0, theme::BRIGHT),
                        StrokeKind::Inside,
                    );
                }
                paint_tile(&entries[tile.index], tile.rect.shrink(4.0), stock, workspace, ui);
            })
        });

        let pointer = shown.inner;
        if let Some(index) = pointer.clicked.or(pointer.secondary_clicked) {
            self.select(index);
            self.is_typing = false;
        }
        if pointer.secondary_clicked.is_some() {
            self.ask_to_remove_selected(stock, cx);
        }
        let entry_at = |index: Option<usize>| entries.get(index?).cloned();
        let pointed_at =
            entry_at(pointer.hovered).filter(|_| workspace.cursor_input != CursorInput::Steps);
        let confirmed = self.selected(stock).filter(|_| self.is_confirmed);
        self.is_typing &= !std::mem::take(&mut self.is_confirmed);
        PaletteResponse {
            pointed_at: pointed_at.or_else(|| self.selected(stock).filter(|_| self.is_typing)),
            taken: confirmed.or(entry_at(pointer.clicked.or(pointer.secondary_clicked))),
        }
    }

    fn show_tabs(&mut self, stock: &Stock, ui: &mut Ui, cx: &mut Context) {
        const GAP: f32 = 2.0;
        let tabs = self.tabs(stock);
        let most_in_a_row = if ui.is_compact() { 4 } else { 5 };
        for row in tabs.chunks(tabs.len().div_ceil(tabs.len().div_ceil(most_in_a_row))) {
            let width = (ui.available_width() + GAP) / row.len() as f32 - GAP;
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = GAP;
                for &tab in row {
                    let is_open = tab == self.tab && !self.is_searching();
                    if Chip::new(tab.title(), is_open).width(width).show(ui).clicked() && !is_open {
                        self.open_tab(tab);
                        cx.play(Sound::MenuMove);
                    }
                }
            });
            ui.add_space(GAP);
        }
    }

    fn show_search(&mut self, stock: &Stock, ui: &mut Ui, cx: &mut Context) {
        let size = vec2(ui.available_width(), 28.0);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            if cx.input.device() != Device::KeyboardAndMouse {
                cx.prompter().caps(ui, &[Action::Panel]);
            }
            if let Some(grade) = stock.grade().filter(|_| !ui.is_compact()) {
                link(&format!("Grade {grade}"), Action::NextGrade, ui, cx);
            }
            let rim = if self.is_typing { theme::ACCENT } else { theme::RIM };
            let frame = Frame::new()
                .fill(theme::NIGHT)
                .stroke((1.0, rim))
                .corner_radius(3)
                .inner_margin(Margin::symmetric(7, 3));
            let id = Id::unique("part search");
            ui.memory_mut(|memory| {
                if self.is_typing { memory.request_focus(id) } else { memory.surrender_focus(id) }
            });
            let field = TextEdit::singleline(&mut self.query)
                .id(id)
                .return_key(None)
                .font(egui::FontId::proportional(13.0))
                .text_color(theme::BRIGHT)
                .hint_text(egui::RichText::new("Search").size(13.0).color(theme::DIM))
                .frame(frame)
                .char_limit(MAX_QUERY_CHARACTERS)
                .desired_width(f32::INFINITY);
            let response = ui.add(field);
            self.is_typing |= response.is_pointer_button_down_on() || response.clicked();
            if response.changed() {
                self.search_for(&self.query.clone());
            }
        });
    }
}

/// Paints an entry's picture, with its price in a corner and its name underneath.
fn paint_tile(entry: &Entry, rect: Rect, stock: &Stock, workspace: &Workspace, ui: &Ui) {
    let painter = ui.painter();
    let (portrait, name, (price, colour)) = match entry {
        Entry::Part(part) => {
            // The grade is shown once for the whole palette, but salvage may be of any.
            let plain = workspace
                .document
                .catalogue()
                .find(part.base_kind())
                .filter(|_| stock.name_for(part) != part.kind);
            (
                part_portrait(part, workspace.sample_colour()),
                &*plain.unwrap_or(part).name,
                stock.price_of(part, workspace.draft()),
            )
        }
        Entry::Assembly(Assembly { shown, .. }) => {
            (design_portrait(shown), entry.name(), (shown.value().to_string(), theme::GOLD))
        }
    };
    // A word that is too long for the tile is set smaller, and not broken.
    let widest = name.split([' ', '-']).map(|word| painter.layout_line(word, NAME).size().x);
    let fit = ((rect.width() - 3.0) / widest.fold(1.0, f32::max)).clamp(0.8, 1.0);
    let style = TextStyle { size: NAME.size * fit, ..NAME };
    let mut job = painter.layout_wrapped(name, style, rect.width() - 2.0, 2).job.as_ref().clone();
    job.halign = Align::Center;
    let name = painter.layout_job(job);
    let name_top = rect.bottom() - name.size().y - 1.0;
    paint_portrait(
        painter,
        rect.with_max_y(name_top).shrink2(vec2(14.0, 2.0)).translate(vec2(-5.0, 0.0)),
        27.0,
        portrait,
    );
    painter.galley(egui::pos2(rect.center().x, name_top), name, theme::BRIGHT);
    let price = painter.layout_line(&price, PRICE);
    let tag = Align2::RIGHT_TOP.anchor_size(rect.right_top() + vec2(-2.0, 1.0), price.size());
    painter.rect_filled(tag.expand2(vec2(2.0, 0.0)), 2, theme::NIGHT.gamma_multiply(0.7));
    painter.galley(tag.min, price, colour);
}

//! The layout of a menu: a title and a list at the left, over the fight.

use egui::{Align, Color32, Rect, Ui, vec2};
use hullsong_game::{SavedRun, View};

use super::{Item, Menu, Page, Rebinding, new_run, pitch_meter, settings::Setting};
use crate::{
    input::{Action, Device},
    stack::Context,
    text::{counted, grouped, join_facts},
    theme::{self, TextStyle},
    widgets::{ListView, PainterExt, Prompter, RowState, UiExt, prompts},
};

const ROW_WIDTH: f32 = 396.0;
/// The width of the table of bindings and of the pitch meter, and the most that a description takes.
const WIDE_ROW_WIDTH: f32 = 820.0;
const MAX_ROW_HEIGHT: f32 = 42.0;
/// Rows close up to this height before a menu scrolls.
const MIN_ROW_HEIGHT: f32 = 29.0;
/// The room for a setting's value and its arrows.
const VALUE_WIDTH: f32 = 196.0;
/// The gap at each end of a row, by which the title is indented too.
const INDENT: f32 = 14.0;
const MAX_MODS_SHOWN: usize = 3;
const BINDING_LABEL: TextStyle = TextStyle { size: 16.0, ..theme::ITEM };
/// The share of a row of bindings that its label takes.
const BINDING_LABEL_SHARE: f32 = 0.35;
/// The heading of each device's column of bindings, and its share of a row.
const BINDING_COLUMNS: [(&str, Device, f32); 3] = [
    ("KEYBOARD", Device::Keyboard, 0.27),
    ("MOUSE", Device::KeyboardAndMouse, 0.15),
    ("GAMEPAD", Device::Pad, 0.17),
];

impl Menu {
    pub(super) fn draw(&mut self, ui: &mut Ui, cx: &mut Context, selected: Item) {
        let screen = ui.max_rect();
        let shade = theme::NIGHT.gamma_multiply(if ui.is_compact() { 0.96 } else { 0.86 });
        ui.painter().gradient(
            screen.with_max_x(if ui.is_compact() { 1200.0 } else { 760.0 }),
            shade,
            Color32::TRANSPARENT,
        );

        let margin = if ui.is_compact() { vec2(10.0, 0.0) } else { vec2(76.0, 16.0) };
        ui.in_rect(screen.shrink2(margin), |ui| {
            let verb = if matches!(selected, Item::Setting(_)) {
                prompts::CHANGE
            } else {
                prompts::CHOOSE
            };
            let mut prompts = vec![prompts::SELECT, verb];
            prompts.extend(self.page.can_close().then_some(prompts::BACK));
            cx.footer(ui, Align::Min, &prompts);

            // A long menu starts higher.
            let rise = 236.0 + MAX_ROW_HEIGHT * self.items.len().saturating_sub(7) as f32;
            let top = (screen.center().y - rise).max(if ui.is_compact() { 8.0 } else { 30.0 });
            ui.add_space(top - margin.y);
            show_heading(ui, self.page, cx.view);
            self.draw_body(ui, cx, selected);
        });
    }

    fn draw_body(&mut self, ui: &mut Ui, cx: &mut Context, selected: Item) {
        let body = ui.available_rect_before_wrap();
        let has_mods_note = self.page == Page::Title && !cx.content.skipped_mods().is_empty();
        let has_side_panel = has_mods_note || matches!(self.page, Page::Hints | Page::NewRun);
        let row_width = match self.page {
            Page::Bindings(_) => WIDE_ROW_WIDTH,
            _ if has_side_panel => ROW_WIDTH.min(0.52 * body.width()),
            _ => ROW_WIDTH,
        };
        let width = if has_side_panel { row_width } else { WIDE_ROW_WIDTH };
        ui.in_rect(body.with_max_x(body.right().min(body.left() + width)), |ui| {
            if matches!(self.page, Page::Bindings(_)) {
                ui.panel(|ui| {
                    show_column_headings(ui);
                    self.draw_list(ui, cx, selected, row_width, MIN_ROW_HEIGHT);
                });
            } else {
                let fitting = ((ui.available_height() - 50.0) / self.items.len() as f32).floor();
                let height = if ui.is_compact() {
                    MIN_ROW_HEIGHT
                } else {
                    fitting.clamp(MIN_ROW_HEIGHT, MAX_ROW_HEIGHT)
                };
                self.draw_list(ui, cx, selected, row_width, height);
            }
        });

        let left = body.left() + row_width + if ui.is_compact() { 12.0 } else { 40.0 };
        let side = body.with_min_x(left).with_max_x(body.right().min(left + 520.0));
        if let Item::Hint(lesson) = selected {
            let prompter = cx.prompter();
            let card = lesson.card(prompter.device);
            ui.in_rect(side, |ui| ui.scroll("hint", cx.input, |ui| card.show(ui, 0.0, prompter)));
        } else if self.page == Page::NewRun {
            let show = |ui: &mut Ui| match selected {
                Item::Setting(Setting::Challenge) => new_run::show_challenge(ui, cx),
                _ => new_run::show_ship(ui, selected == Item::Daily, cx),
            };
            ui.in_rect(side, |ui| ui.panel(|ui| ui.scroll("ship", cx.input, show)));
        } else if has_mods_note {
            ui.in_rect(side, |ui| ui.scroll("mods", cx.input, |ui| show_skipped_mods(ui, cx)));
        }
    }

    fn draw_list(
        &mut self,
        ui: &mut Ui,
        cx: &mut Context,
        selected: Item,
        width: f32,
        row_height: f32,
    ) {
        let (description, colour) = match (&self.outcome, selected) {
            (Some((_, outcome)), _) => (outcome.clone(), theme::GOLD),
            (None, Item::Continue) => (describe_last_run(cx.saves), theme::DIM),
            (None, Item::Daily) => (describe_daily(cx), theme::DIM),
            (None, Item::SaveCopy | Item::Quit)
                if cx.view.run().is_some_and(|run| run.is_staged()) =>
            {
                ("A trial of an encounter does not save itself.".into(), theme::DIM)
            }
            (None, item) => (item.wording().description.into(), theme::DIM),
        };
        let prompter = cx.prompter();
        let values: Vec<_> = self.items.iter().map(|&item| value_of(item, cx)).collect();
        if self.page == Page::Voice {
            pitch_meter::show(ui, cx.singing);
        }
        let style =
            if matches!(self.page, Page::Bindings(_)) { BINDING_LABEL } else { theme::ITEM };
        let list =
            ListView::new(&mut self.list, self.items.len()).width(width).row_height(row_height);
        list.footer(&description, colour).show(ui, cx, |ui, row| {
            let style = if row.is_selected { style.in_colour(theme::BRIGHT) } else { style };
            match self.items[row.index] {
                Item::Binding(action) => {
                    let rebinding = self.rebinding.filter(|_| row.is_selected);
                    show_binding_row(ui, action, style, rebinding, prompter);
                }
                item => show_row(ui, row, item, &values[row.index], style),
            }
        });
    }
}

fn show_heading(ui: &mut Ui, page: Page, view: View) {
    let (style, subtitle) = match page {
        Page::Title if ui.is_compact() => (theme::BANNER, String::new()),
        Page::Title => (theme::LOGO, "Every part counts. Shoot theirs off.".into()),
        Page::Pause(reason) => (theme::BANNER, reason.unwrap_or_default().into()),
        Page::Defeat => (theme::BANNER.in_colour(theme::DANGER), describe_score(view)),
        _ => (theme::BANNER, String::new()),
    };
    let style = if ui.is_compact() { TextStyle { size: 22.0, ..style } } else { style };
    let gap = if ui.is_compact() { 6.0 } else { 16.0 };
    egui::Frame::new().inner_margin(vec2(INDENT, 0.0)).show(ui, |ui| {
        let title = ui.text_line(&page.wording().label.to_uppercase(), style).rect;
        let rule = Rect::from_min_size(title.left_bottom() + vec2(0.0, 1.0), vec2(56.0, 3.0));
        ui.painter().rect_filled(rule, 0, theme::ACCENT);
        ui.add_space(gap + 4.0);
        if !subtitle.is_empty() {
            ui.text(&subtitle, theme::BODY);
            ui.add_space(gap);
        }
    });
}

/// The text at the right of an item's row.
fn value_of(item: Item, cx: &Context) -> String {
    match item {
        Item::Setting(setting) => setting.value(cx),
        Item::Seed if cx.setup.seed.is_empty() => "a new one".into(),
        Item::Seed => cx.setup.seed.clone(),
        Item::Hint(lesson) if cx.options.learnt.contains(&lesson) => "✓".into(),
        _ => String::new(),
    }
}

fn show_row(ui: &mut Ui, row: &mut RowState, item: Item, value: &str, style: TextStyle) {
    let value_width = match item {
        Item::Setting(_) | Item::Seed => VALUE_WIDTH.min(0.6 * ui.available_width()),
        _ => 20.0,
    };
    let label_width = ui.available_width() - value_width - ui.spacing().item_spacing.x;
    ui.cell(label_width, Align::Min, item.wording().label, style);
    if let Item::Setting(_) = item {
        row.stepper(ui, value_width, value, style);
    } else {
        ui.cell(value_width, Align::Center, value, style);
    }
}

fn show_column_headings(ui: &mut Ui) {
    let width = ui.available_width() - 2.0 * INDENT;
    ui.horizontal(|ui| {
        ui.cell(INDENT + BINDING_LABEL_SHARE * width, Align::Min, "", theme::CAPTION);
        for (heading, _, share) in BINDING_COLUMNS {
            ui.cell(share * width, Align::Min, heading, theme::CAPTION);
        }
    });
}

/// Adds an action's label, and its first two bindings on each device.
fn show_binding_row(
    ui: &mut Ui,
    action: Action,
    style: TextStyle,
    rebinding: Option<Rebinding>,
    prompter: Prompter,
) {
    let width = ui.available_width();
    ui.cell(BINDING_LABEL_SHARE * width, Align::Min, action.label(), style);
    if let Some(rebinding) = rebinding {
        ui.cell(
            ui.available_width(),
            Align::Min,
            &rebinding.instruction(),
            theme::ROW.in_colour(theme::GOLD),
        );
        return;
    }
    for (_, device, share) in BINDING_COLUMNS {
        let (_, cell) = ui.allocate_space(vec2(share * width, 0.0));
        let bindings =
            prompter.input.keymap().bindings(action).filter(|binding| binding.device() == device);
        Prompter { device, ..prompter }.paint_bindings(
            ui.painter(),
            cell.left_center(),
            bindings.take(2),
        );
    }
}

fn show_skipped_mods(ui: &mut Ui, cx: &Context) {
    let style = theme::LABEL.in_colour(theme::ORANGE);
    let skipped = cx.content.skipped_mods();
    ui.backed(|ui| {
        for reason in skipped.iter().take(MAX_MODS_SHOWN) {
            ui.text(&format!("Skipped a mod: {reason}"), style);
            ui.add_space(4.0);
        }
        if skipped.len() > MAX_MODS_SHOWN {
            ui.text("Mods lists the rest.", style);
        }
    });
}

/// A line on the run that Continue resumes.
fn describe_last_run(saves: &[SavedRun]) -> String {
    let last = saves.iter().find(|save| save.can_continue()).and_then(SavedRun::summary);
    last.map_or(String::new(), |run| {
        let minutes = format!("{} in", counted(run.stats.minutes().round() as usize, "minute"));
        join_facts([run.location.clone(), format!("Tier {}", run.tier), minutes])
    })
}

/// The rules of the seed of the day, and the player's best score with it.
fn describe_daily(cx: &Context) -> String {
    let tries = cx.profile.runs().iter().filter(|run| run.origin.is_daily && run.seed == cx.today);
    let best = tries.map(|run| run.score).max();
    let best = best.map_or(String::new(), |score| format!(" Your best today: {}.", grouped(score)));
    format!("{}{best}", Item::Daily.wording().description)
}

fn describe_score(view: View) -> String {
    let Some((progress, stats)) = view.skirmish().zip(view.player_stats()) else {
        return String::new();
    };
    join_facts([
        format!("Wave {}, in tier {}", progress.wave, progress.tier),
        format!("{} destroyed", stats.kills()),
        format!("{} Pixels", stats.pixels()),
    ])
}

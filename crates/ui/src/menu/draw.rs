//! How a menu looks, and what the pointer does to it.

use egui::{Align, Align2, Color32, Painter, Pos2, Rect, Sense, Ui, pos2, vec2};
use hullsong_game::View;

use super::{Choices, Item, Menu, Page, controls, meter};
use crate::{
    Options,
    pen::Pen,
    prompts::{self, Prompter},
    singing::Singing,
    theme,
};

const LEFT: f32 = 92.0;
const ROW: egui::Vec2 = vec2(360.0, 42.0);
/// A setting's value and its two arrows take this much of the right of its row.
const VALUE_WIDTH: f32 = 200.0;

/// What the pointer did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pointed {
    Selected,
    Chose,
    /// It clicked the arrow that steps a setting down.
    Lowered,
}

pub(crate) fn draw(
    ui: &Ui,
    menu: &mut Menu,
    (options, choices, singing): (&Options, &Choices, &Singing),
    view: View,
    prompter: Prompter,
) -> Option<Pointed> {
    let (painter, screen) = (ui.painter(), ui.max_rect());
    let shade = theme::NIGHT.gamma_multiply(0.86);
    painter.wash(screen.split_left_right_at_x(760.0).0, shade, Color32::TRANSPARENT);

    // A long menu starts higher.
    let rows = if menu.page == Page::Controls { 10 } else { menu.items.len() };
    let mut at = pos2(LEFT, screen.center().y - 180.0 - ROW.y * rows.saturating_sub(8) as f32);
    head(painter, at, menu.page, view);
    at.y += 64.0;
    if menu.page == Page::Controls {
        at.y = controls::draw(painter, at - vec2(0.0, 34.0), prompter) + 16.0;
    } else if menu.page == Page::Voice {
        at.y = meter::draw(painter, at - vec2(0.0, 34.0), singing, options.microphone) + 16.0;
    }
    let mut pointed = None;
    for index in 0..menu.items.len() {
        let rect = Rect::from_min_size(at - vec2(16.0, 0.0), ROW);
        pointed = pointed.or(follow_pointer(ui, rect, menu, index));
        let value = match menu.items[index] {
            Item::Setting(setting) => Some(setting.value(options, choices)),
            Item::Seed if choices.seed.is_empty() => Some("a new one".into()),
            Item::Seed => Some(choices.seed.clone()),
            _ => None,
        };
        row(painter, rect, menu.items[index], index == menu.selected, value);
        at.y += ROW.y;
    }
    let last_run = choices.last_run.as_deref().filter(|_| menu.item() == Item::Continue);
    painter.write(
        at + vec2(0.0, 18.0),
        Align2::LEFT_TOP,
        last_run.unwrap_or(menu.item().words().1),
        theme::BODY,
    );
    if menu.page == Page::Title {
        skipped_mods(painter, screen, &choices.skipped_mods);
    }

    let use_it =
        if matches!(menu.item(), Item::Setting(_)) { prompts::CHANGE } else { prompts::CHOOSE };
    let all = [prompts::SELECT, use_it, prompts::BACK];
    let shown = &all[..if menu.can_close() { 3 } else { 2 }];
    prompter.row(painter, pos2(LEFT, screen.bottom() - 48.0), Align::Min, shown);
    pointed
}

fn skipped_mods(painter: &Painter, screen: Rect, lines: &[String]) {
    let (mut at, face) =
        (screen.shrink(theme::MARGIN).right_top(), theme::LABEL.in_colour(theme::ORANGE));
    for line in lines.iter().take(3) {
        at.y = painter.write_within(at, Align2::RIGHT_TOP, line, face, (640.0, 3)).bottom() + 6.0;
    }
    if lines.len() > 3 {
        painter.write(at, Align2::RIGHT_TOP, "`hullsong doctor` lists the rest.", face);
    }
}

fn head(painter: &Painter, at: Pos2, page: Page, view: View) {
    let (title, face, line) = match page {
        Page::Title => ("HULLSONG", theme::LOGO, "Every part counts. Shoot theirs off.".into()),
        Page::Pause(reason) => ("PAUSED", theme::BANNER, reason.unwrap_or_default().into()),
        Page::Defeat => ("CORE LOST", theme::BANNER.in_colour(theme::DANGER), score(view)),
        Page::NewRun => ("NEW RUN", theme::BANNER, String::new()),
        Page::Skirmish => ("SKIRMISH", theme::BANNER, String::new()),
        Page::Options => ("OPTIONS", theme::BANNER, String::new()),
        Page::Voice => ("SING BY VOICE", theme::BANNER, String::new()),
        Page::Controls => ("CONTROLS", theme::BANNER, String::new()),
    };
    painter.write(at, Align2::LEFT_BOTTOM, title, face);
    painter.rect_filled(
        Rect::from_min_size(at + vec2(0.0, 3.0), vec2(56.0, 3.0)),
        0,
        theme::ACCENT,
    );
    painter.write(at + vec2(0.0, 20.0), Align2::LEFT_TOP, &line, theme::BODY);
}

fn score(view: View) -> String {
    let (Some(progress), Some(tally)) = (view.skirmish(), view.player_tally()) else {
        return String::new();
    };
    let (wave, tier, kills, pixels) = (progress.wave, progress.tier, tally.kills(), tally.pixels());
    format!("Wave {wave}, in tier {tier}   ·   {kills} destroyed   ·   {pixels} Pixels")
}

/// A pointer that lies still selects nothing, or it would fight the keys.
fn follow_pointer(ui: &Ui, rect: Rect, menu: &mut Menu, index: usize) -> Option<Pointed> {
    let response =
        ui.interact(rect, ui.scope_id().with((menu.items[index].words().0, index)), Sense::CLICK);
    let has_moved = ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
    let lower = (rect.right() - VALUE_WIDTH)..(rect.right() - VALUE_WIDTH / 2.0);
    let pointed = match response.interact_pointer_pos().filter(|_| response.clicked()) {
        Some(at) if matches!(menu.items[index], Item::Setting(_)) && lower.contains(&at.x) => {
            Pointed::Lowered
        }
        Some(_) => Pointed::Chose,
        None if response.hovered() && has_moved && menu.selected != index => Pointed::Selected,
        None => return None,
    };
    menu.selected = index;
    Some(pointed)
}

fn row(painter: &Painter, rect: Rect, item: Item, is_selected: bool, value: Option<String>) {
    let face = if is_selected { theme::ITEM.in_colour(theme::BRIGHT) } else { theme::ITEM };
    if is_selected {
        painter.highlight(rect.shrink2(vec2(0.0, 3.0)), 1.0);
    }
    painter.write(rect.left_center() + vec2(16.0, 0.0), Align2::LEFT_CENTER, item.words().0, face);
    if let Some(value) = value {
        let (middle, reach) =
            (rect.right_center() - vec2(VALUE_WIDTH / 2.0, 0.0), VALUE_WIDTH / 2.0 - 16.0);
        let [less, more] = if item == Item::Seed { ["", ""] } else { ["‹", "›"] };
        for (offset, text) in [(-reach, less), (0.0, &value), (reach, more)] {
            let (at, room) = (middle + vec2(offset, 0.0), (2.0 * reach - 20.0, 1));
            painter.write_within(at, Align2::CENTER_CENTER, text, face, room);
        }
    }
}

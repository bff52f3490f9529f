//! How a menu looks, and what the pointer does to it.

use egui::{Align, Align2, Color32, Painter, Pos2, Rect, Sense, Ui, pos2, vec2};
use hullsong_game::View;

use super::{Choices, Item, Menu, Page, controls, meter};
use crate::{
    Options,
    lists::scrolled,
    pen::Pen,
    prompts::{self, Prompter},
    singing::Singing,
    theme,
};

const LEFT: f32 = 92.0;
const ROW: egui::Vec2 = vec2(380.0, 42.0);
/// Rows close up to this height before a menu scrolls.
const LEAST_ROW_HEIGHT: f32 = 26.0;
/// From the foot of the title to the first row, and from the last row to the foot of the screen.
const HEAD_HEIGHT: f32 = 56.0;
const FOOT_HEIGHT: f32 = 112.0;
/// A setting's value and its two arrows take this much of the right of its row.
const VALUE_WIDTH: f32 = 200.0;
const TEXT_WIDTH: f32 = 800.0;

/// What the pointer did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pointed {
    Selected,
    Chose,
    /// It clicked the arrow that steps a setting down.
    Lowered,
}

/// What a menu reads its values from.
#[derive(Clone, Copy)]
pub(crate) struct Backing<'a> {
    pub(crate) options: &'a Options,
    pub(crate) choices: &'a Choices,
    pub(crate) singing: &'a Singing,
    pub(crate) view: View<'a>,
}

pub(crate) fn draw(
    ui: &Ui,
    menu: &mut Menu,
    backing: Backing,
    prompter: Prompter,
) -> Option<Pointed> {
    let (painter, screen) = (ui.painter(), ui.max_rect());
    let shade = theme::NIGHT.gamma_multiply(0.86);
    painter.wash(screen.split_left_right_at_x(760.0).0, shade, Color32::TRANSPARENT);

    // A long menu starts higher.
    let rise = 180.0 + ROW.y * menu.items.len().saturating_sub(7) as f32;
    let mut at = pos2(LEFT, (screen.center().y - rise).max(0.15 * screen.height()));
    head(painter, at, menu.page, backing.view);
    at.y += HEAD_HEIGHT;
    if let (Page::Trouble(_), Some(text)) = (menu.page, &menu.remark) {
        let lines = painter.set_within(text, theme::BODY, TEXT_WIDTH, 10);
        let room = Rect::from_min_size(at - vec2(0.0, 16.0), lines.size());
        painter.panel(room.expand(14.0));
        painter.galley(room.min, lines, theme::BRIGHT);
        at.y = room.bottom() + 28.0;
    } else if menu.page == Page::Voice {
        at.y = meter::draw(painter, at - vec2(0.0, 34.0), backing.singing) + 16.0;
    }
    let room = Rect::from_min_max(at - vec2(16.0, 0.0), screen.max - vec2(0.0, FOOT_HEIGHT));
    let (list, pointed) = draw_rows(ui, room, menu, backing, prompter);
    describe(painter, list, menu, backing.choices, prompter);
    if menu.page == Page::Title {
        skipped_mods(painter, screen, &backing.choices.skipped_mods);
    }

    let use_it = if menu.item().has_value() { prompts::CHANGE } else { prompts::CHOOSE };
    let all = [prompts::SELECT, use_it, prompts::BACK];
    if menu.listening_s.is_none() {
        let shown = &all[..if menu.can_close() { 3 } else { 2 }];
        prompter.row(painter, pos2(LEFT, screen.bottom() - 40.0), Align::Min, shown);
    }
    pointed
}

/// Draws as many as fit in the `room`, and returns what they took of it.
fn draw_rows(
    ui: &Ui,
    room: Rect,
    menu: &mut Menu,
    backing: Backing,
    prompter: Prompter,
) -> (Rect, Option<Pointed>) {
    let (painter, count, is_table) =
        (ui.painter(), menu.items.len(), matches!(menu.page, Page::Bindings(_)));
    let height = (room.height() / count as f32).clamp(LEAST_ROW_HEIGHT, ROW.y).floor();
    let size = if is_table { controls::ROW } else { vec2(ROW.x, height) };
    let shown = ((room.height() / size.y) as usize).clamp(1, count);
    menu.top = scrolled(menu.top, menu.selected, shown).min(count - shown);
    let list = Rect::from_min_size(room.min, size * vec2(1.0, shown as f32));
    if is_table {
        painter.panel(list.expand(8.0));
        controls::draw_headings(painter, list);
    }
    let mut pointed = None;
    for (row, index) in (menu.top..menu.top + shown).enumerate() {
        let rect = Rect::from_min_size(list.min + vec2(0.0, size.y * row as f32), size);
        pointed = pointed.or(follow_pointer(ui, rect, menu, index));
        draw_row(painter, rect, (menu, index), backing, prompter);
    }
    let track = list.with_min_x(list.right() + 12.0).with_max_x(list.right() + 16.0);
    painter.scroll_bar(track, menu.top, shown, count);
    (list, pointed)
}

fn draw_row(
    painter: &Painter,
    rect: Rect,
    (menu, index): (&Menu, usize),
    backing: Backing,
    prompter: Prompter,
) {
    let (item, is_selected) = (menu.items[index], index == menu.selected);
    let mut face =
        if matches!(menu.page, Page::Bindings(_)) { controls::LABEL } else { theme::ITEM };
    if is_selected {
        face.colour = theme::BRIGHT;
        painter.highlight(rect.shrink2(vec2(0.0, 2.0)), 1.0);
    }
    painter.write(rect.left_center() + vec2(16.0, 0.0), Align2::LEFT_CENTER, item.words().0, face);
    let (value, [less, more]) = match (item, menu.listening_s) {
        (Item::Binding(_), Some(left_s)) if is_selected => {
            return controls::draw_wait(painter, rect, left_s);
        }
        (Item::Binding(action), _) => return controls::draw_cells(painter, rect, action, prompter),
        (Item::Hint(lesson), _) if backing.options.learnt.contains(&lesson) => {
            (String::new(), ["", "✓"])
        }
        (Item::Setting(setting), _) => {
            (setting.value(backing.options, backing.choices), ["‹", "›"])
        }
        (Item::RunDifficulty, _) => {
            (backing.view.run().map_or("", |run| run.difficulty().title()).into(), ["‹", "›"])
        }
        (Item::Seed, _) if backing.choices.seed.is_empty() => ("a new one".into(), [""; 2]),
        (Item::Seed, _) => (backing.choices.seed.clone(), [""; 2]),
        _ => return,
    };
    let (middle, reach) =
        (rect.right_center() - vec2(VALUE_WIDTH / 2.0, 0.0), VALUE_WIDTH / 2.0 - 16.0);
    for (offset, text) in [(-reach, less), (0.0, &value), (reach, more)] {
        let (at, room) = (middle + vec2(offset, 0.0), (2.0 * reach - 20.0, 1));
        painter.write_within(at, Align2::CENTER_CENTER, text, face, room);
    }
}

/// Tells of the selected item, under the `list` or beside it.
fn describe(painter: &Painter, list: Rect, menu: &Menu, choices: &Choices, prompter: Prompter) {
    const CARD_WIDTH: f32 = 480.0;
    let (line, colour) = match (menu.item(), &menu.remark) {
        (Item::Hint(lesson), _) => {
            let top = list.right_top() + vec2(40.0 + CARD_WIDTH / 2.0, 0.0);
            lesson.card(prompter.device).draw(painter, (top, CARD_WIDTH), 0.0, prompter);
            return;
        }
        (_, Some(remark)) if !matches!(menu.page, Page::Trouble(_)) => {
            (remark.as_str(), theme::GOLD)
        }
        (Item::Continue, _) => (choices.last_run.as_deref().unwrap_or_default(), theme::DIM),
        (item, _) => (item.words().1, theme::DIM),
    };
    let (at, face) = (list.left_bottom() + vec2(16.0, 16.0), theme::BODY.in_colour(colour));
    painter.write_within(at, Align2::LEFT_TOP, line, face, (TEXT_WIDTH, 2));
}

fn skipped_mods(painter: &Painter, screen: Rect, lines: &[String]) {
    let (mut at, face) =
        (screen.shrink(theme::MARGIN).right_top(), theme::LABEL.in_colour(theme::ORANGE));
    for line in lines.iter().take(3) {
        let room = (screen.width() - 560.0, 4);
        at.y = painter.write_within(at, Align2::RIGHT_TOP, line, face, room).bottom() + 6.0;
    }
    if lines.len() > 3 {
        painter.write(at, Align2::RIGHT_TOP, "`hullsong doctor` lists the rest.", face);
    }
}

fn head(painter: &Painter, at: Pos2, page: Page, view: View) {
    let (face, line) = match page {
        Page::Title => (theme::LOGO, "Every part counts. Shoot theirs off.".into()),
        Page::Pause(reason) => (theme::BANNER, reason.unwrap_or_default().into()),
        Page::Defeat => (theme::BANNER.in_colour(theme::DANGER), score(view)),
        Page::Trouble(_) => (theme::BANNER.in_colour(theme::ORANGE), String::new()),
        _ => (theme::BANNER, String::new()),
    };
    painter.write(at, Align2::LEFT_BOTTOM, &page.words().0.to_uppercase(), face);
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
    if menu.listening_s.is_some() {
        return None;
    }
    let response =
        ui.interact(rect, ui.scope_id().with((menu.items[index].words().0, index)), Sense::CLICK);
    let has_moved = ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
    let lower = (rect.right() - VALUE_WIDTH)..(rect.right() - VALUE_WIDTH / 2.0);
    let pointed = match response.interact_pointer_pos().filter(|_| response.clicked()) {
        Some(at) if menu.items[index].has_value() && lower.contains(&at.x) => Pointed::Lowered,
        Some(_) => Pointed::Chose,
        None if response.hovered() && has_moved && menu.selected != index => Pointed::Selected,
        None => return None,
    };
    menu.select(index);
    Some(pointed)
}

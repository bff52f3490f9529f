//! The panel at the right: the ship's figures, how the next edit would change them, and advice.

use egui::{Align2, Color32, Margin, Panel, ScrollArea, StrokeKind, Ui, vec2};
use hullsong_economy::{Pixels, Resource};
use hullsong_editor::{DesignStats, DraftAnalysis, HeatTrial, RefitPricing};
use hullsong_ship::Facing;

use super::{button, fixed, link, problems, rose};
use crate::{
    input::Action,
    screens::workshop::{
        Workshop, commands::WorkshopCommand, diagnostics::heat_colour, heat_forecast::HeatResult,
    },
    stack::Context,
    text::rounded,
    theme::{self, TextStyle},
    widgets::{Chip, PainterExt, UiExt},
};

const SMALL: TextStyle = TextStyle { size: 13.0, ..theme::BODY };
const FIGURE: TextStyle = TextStyle { size: 13.0, ..theme::FIGURE };
const CHANGE: TextStyle = TextStyle { size: 11.5, spacing: 0.0, ..theme::LABEL };

const CHANGE_WIDTH: f32 = 48.0;

#[derive(Clone, Copy)]
enum Unit {
    Pixels,
    Points,
    Tonnes,
    Acceleration,
    TurnRate,
    PerSecond,
    Seconds,
}

/// Reads one figure of a ship, if it has that figure.
type Reader = fn(&DesignStats) -> Option<f32>;

const STATS: [(&str, Unit, Reader); 11] = [
    ("Value", Unit::Pixels, |ship| Some(ship.value().count() as f32)),
    ("Damage", Unit::PerSecond, |ship| Some(ship.damage_per_s())),
    ("Health", Unit::Points, |ship| Some(ship.health())),
    ("Mass", Unit::Tonnes, |ship| Some(ship.mass_kg() / 1000.0)),
    ("Forward", Unit::Acceleration, |ship| Some(ship.acceleration_m_s2(Facing::Up))),
    ("Brake", Unit::Acceleration, |ship| Some(ship.acceleration_m_s2(Facing::Down))),
    ("Sideways", Unit::Acceleration, |ship| {
        Some(ship.acceleration_m_s2(Facing::Left).min(ship.acceleration_m_s2(Facing::Right)))
    }),
    ("Turn", Unit::TurnRate, |ship| Some(ship.turn_deg_s())),
    ("Fuel lasts", Unit::Seconds, |ship| ship.lasts_s(Resource::Fuel)),
    ("Ammo lasts", Unit::Seconds, |ship| ship.lasts_s(Resource::Ammo)),
    ("Charge lasts", Unit::Seconds, |ship| ship.lasts_s(Resource::Electricity)),
];

impl Unit {
    fn format(self, figure: f32) -> String {
        match self {
            Self::Pixels | Self::Points => rounded(figure),
            Self::Tonnes => format!("{figure:.1} t"),
            Self::Acceleration => format!("{figure:.1} m/s²"),
            Self::TurnRate => format!("{figure:.0}°/s"),
            Self::PerSecond => format!("{} /s", rounded(figure)),
            Self::Seconds => {
                let seconds = figure.round() as u64;
                format!("{}:{:02}", seconds / 60, seconds % 60)
            }
        }
    }

    /// A change with its sign, coloured by whether it is good. One that rounds to zero is not shown.
    fn format_change(self, change: f32) -> Option<(String, Color32)> {
        let (decimals, is_good) = match self {
            Self::Pixels => (0, change < 0.0),
            Self::Tonnes => (1, change < 0.0),
            Self::Acceleration => (1, change > 0.0),
            Self::Points | Self::TurnRate | Self::PerSecond | Self::Seconds => (0, change > 0.0),
        };
        let sign = if change < 0.0 { '−' } else { '+' };
        let text = match self {
            Self::Seconds => format!("{sign}{}", self.format(change.abs())),
            _ => format!("{sign}{:.decimals$}", change.abs()),
        };
        let colour = if is_good { theme::LIME } else { theme::ORANGE };
        text.contains(|digit| ('1'..='9').contains(&digit)).then_some((text, colour))
    }
}

/// Shows the panel, and returns whether some of the advice is out of sight.
pub(super) fn show(workshop: &Workshop, ui: &mut Ui, cx: &mut Context) -> bool {
    let document = &workshop.workspace.document;
    let lines_height = if workshop.refit.is_some() { 46.0 } else { 30.0 };
    let button_height = if ui.is_compact() { 28.0 } else { 36.0 };
    let finish_height = if ui.is_compact() { 0.0 } else { 28.0 };
    fixed(Panel::bottom("foot"), finish_height + lines_height + button_height).show(ui, |ui| {
        ui.add_space(3.0);
        if !ui.is_compact() {
            if Chip::new("Finish it for me", false).width(ui.available_width()).show(ui).clicked() {
                WorkshopCommand::Finish.submit(cx);
            }
            ui.add_space(4.0);
        }
        if let Some(refit) = &workshop.refit {
            if let Some(analysis) = document.analysis() {
                show_bill(&refit.pricing, analysis, ui);
            }
            show_button("Apply and fly", Action::Apply, button_height, ui, cx);
        } else {
            let label = format!("Against {}", workshop.lineup.describe());
            ui.horizontal(|ui| link(&label, Action::Opponent, ui, cx));
            show_button("Test flight", Action::TestFlight, button_height, ui, cx);
        }
    });
    // The scroll bar floats over the contents' right edge.
    let area = ScrollArea::vertical().content_margin(Margin { right: 8, ..Margin::ZERO });
    let scrolled = area.auto_shrink(false).show(ui, |ui| {
        ui.scroll_by_keys(cx.input);
        match document.analysis() {
            Some(analysis) => show_report(workshop, analysis, ui, cx),
            None => _ = ui.text("Place a core to begin.", SMALL),
        }
    });
    let has_advice = document.analysis().is_some_and(|analysis| !analysis.advice().is_empty());
    has_advice && scrolled.content_size.y > scrolled.inner_rect.height()
}

fn show_bill(pricing: &RefitPricing, analysis: &DraftAnalysis, ui: &mut Ui) {
    let bill = pricing.bill(analysis.layout());
    let left = bill.balance(pricing.purse());
    let cost = i128::from(pricing.purse().count()) - left;
    let mut show_line = |label, amount: i128, colour| {
        let amount = Pixels::new(amount.unsigned_abs().try_into().unwrap_or(u64::MAX)).to_string();
        let style = theme::FIGURE.in_colour(colour);
        ui.name_and_value((label, theme::ROW.in_colour(theme::DIM)), (&amount, style));
        ui.add_space(2.0);
    };
    let costs = if bill.repairs > Pixels::default() { "Costs, with repairs" } else { "Costs" };
    show_line(if cost < 0 { "Pays back" } else { costs }, cost, theme::BRIGHT);
    if left < 0 {
        show_line("Pixels short", left, theme::DANGER);
    } else {
        show_line("Pixels left", left, theme::GOLD);
    }
}

fn show_report(workshop: &Workshop, analysis: &DraftAnalysis, ui: &mut Ui, cx: &mut Context) {
    // A short screen drops the rose to fit the problems.
    let has_room_for_rose = ui.available_height() > 470.0;
    let now = analysis.stats();
    let planned = workshop.tools.active().planned();
    // With no edit to preview, a refit shows what it has changed so far.
    let so_far = workshop.refit.as_ref().map(|refit| [&refit.original, now]);
    let change = planned.map(|planned| [now, planned.stats()]).or(so_far);
    show_load(planned.map_or(now, DraftAnalysis::stats), ui);
    show_heat(workshop.workspace.document.heat().result(), ui);
    for (label, unit, read) in STATS {
        let change = change.and_then(|[old, new]| unit.format_change(read(new)? - read(old)?));
        let Some(figure) = read(now) else { continue };
        let colour = if let Unit::Pixels = unit { theme::GOLD } else { theme::BRIGHT };
        let (change, change_colour) = change.unwrap_or_default();
        let width = ui.available_width() - CHANGE_WIDTH;
        let line = ui.allocate_ui(vec2(width, 0.0), |ui| {
            ui.name_and_value((label, SMALL), (&unit.format(figure), FIGURE.in_colour(colour)))
        });
        let end = line.response.rect.right_center() + vec2(CHANGE_WIDTH, 0.0);
        ui.painter().draw_text(end, Align2::RIGHT_CENTER, &change, CHANGE.in_colour(change_colour));
        ui.add_space(if ui.is_compact() { 0.0 } else { 2.0 });
    }
    if has_room_for_rose {
        ui.add_space(4.0);
        rose::show(analysis, planned, ui);
    }
    problems::show(analysis, workshop.workspace.document.heat().result(), ui, cx);
}

fn show_heat(result: Option<HeatResult>, ui: &mut Ui) {
    let hottest = result.map_or(0.0, |result| result.hottest);
    let (label, figure) = match result.map(|result| result.stall_s) {
        None => (format!("Heat in {} s", HeatTrial::SECONDS), "…".into()),
        Some(None) => {
            (format!("Heat in {} s", HeatTrial::SECONDS), format!("{:.0}%", 100.0 * hottest))
        }
        Some(Some(stall_s)) => ("Guns overheat in".into(), format!("{:.0} s", stall_s.ceil())),
    };
    ui.meter((&label, SMALL), &figure, hottest, heat_colour(hottest));
}

fn show_load(ship: &DesignStats, ui: &mut Ui) {
    let loadout = ship.ship().loadout();
    let (load, capacity) = (loadout.load(), loadout.capacity());
    let colour = if load > capacity { theme::DANGER } else { theme::VIOLET };
    let power = match loadout.efficiency() {
        1.0 => String::new(),
        share => format!(", at {:.0}%", (100.0 * share).floor()),
    };
    ui.meter(
        ("Core load", SMALL),
        &format!("{load} / {capacity}{power}"),
        load as f32 / capacity.max(1) as f32,
        colour,
    );
}

/// Adds a framed button of this `height` at the bottom of `ui`.
fn show_button(label: &str, action: Action, height: f32, ui: &mut Ui, cx: &mut Context) {
    let prompter = cx.prompter();
    ui.add_space(ui.available_height() - height);
    button(action, ui, cx, |ui, is_hovered| {
        let rect = ui.allocate_space(ui.available_size()).1;
        let fill = theme::ACCENT.gamma_multiply(if is_hovered { 0.34 } else { 0.16 });
        ui.painter().rect(rect, 2, fill, (1.2, theme::ACCENT), StrokeKind::Inside);
        prompter.paint_caps(ui.painter(), rect.left_center() + vec2(9.0, 0.0), &[action]);
        let centre = rect.center() + vec2(9.0, 0.0);
        ui.painter().draw_text(centre, Align2::CENTER_CENTER, label, theme::FIGURE);
    });
}

//! The panel at the right: the ship's figures, how the next edit would change them, and advice.

use egui::{Align2, Color32, Margin, Mesh, Panel, ScrollArea, StrokeKind, Ui, vec2};
use hullsong_economy::{Pixels, Resource};
use hullsong_editor::{DesignStats, DraftAnalysis, RefitPricing};
use hullsong_ship::Facing;

use super::{button, fixed, link};
use crate::{
    input::Action,
    screens::workshop::{Workshop, commands::describe_opponent},
    stack::Context,
    theme::{self, TextStyle},
    widgets::{PainterExt, UiExt, to_screen},
};

const SMALL: TextStyle = TextStyle { size: 13.0, ..theme::BODY };

const CHANGE_WIDTH: f32 = 44.0;
const ROSE_RADIUS: f32 = 50.0;

#[derive(Clone, Copy)]
enum Unit {
    Pixels,
    Tonnes,
    Acceleration,
    TurnRate,
    PerSecond,
    Seconds,
}

/// Reads one figure of a ship, if it has that figure.
type Reader = fn(&DesignStats) -> Option<f32>;

const STATS: [(&str, Unit, Reader); 10] = [
    ("Value", Unit::Pixels, |ship| Some(ship.value().count() as f32)),
    ("Mass", Unit::Tonnes, |ship| Some(ship.mass_kg() / 1000.0)),
    ("Forward", Unit::Acceleration, |ship| Some(ship.acceleration_m_s2(Facing::Up))),
    ("Brake", Unit::Acceleration, |ship| Some(ship.acceleration_m_s2(Facing::Down))),
    ("Sideways", Unit::Acceleration, |ship| {
        Some(ship.acceleration_m_s2(Facing::Left).min(ship.acceleration_m_s2(Facing::Right)))
    }),
    ("Turn", Unit::TurnRate, |ship| Some(ship.turn_deg_s())),
    ("Damage", Unit::PerSecond, |ship| Some(ship.damage_per_s())),
    ("Fuel lasts", Unit::Seconds, |ship| ship.lasts_s(Resource::Fuel)),
    ("Ammo lasts", Unit::Seconds, |ship| ship.lasts_s(Resource::Ammo)),
    ("Charge lasts", Unit::Seconds, |ship| ship.lasts_s(Resource::Electricity)),
];

impl Unit {
    fn format(self, figure: f32) -> String {
        match self {
            Self::Pixels => Pixels::new(figure as u64).to_string(),
            Self::Tonnes => format!("{figure:.1} t"),
            Self::Acceleration => format!("{figure:.1} m/s²"),
            Self::TurnRate => format!("{figure:.0}°/s"),
            Self::PerSecond => format!("{figure:.0} /s"),
            Self::Seconds => match figure.round() as u64 {
                seconds @ ..180 => format!("{seconds} s"),
                seconds => format!("{} min", seconds.saturating_add(30) / 60),
            },
        }
    }

    /// A change with its sign, coloured by whether it is good. One that rounds to zero is not shown.
    fn format_change(self, change: f32) -> Option<(String, Color32)> {
        let (decimals, is_good) = match self {
            Self::Pixels => (0, change < 0.0),
            Self::Tonnes => (1, change < 0.0),
            Self::Acceleration => (1, change > 0.0),
            Self::TurnRate | Self::PerSecond | Self::Seconds => (0, change > 0.0),
        };
        let sign = if change < 0.0 { '−' } else { '+' };
        let text = format!("{sign}{:.decimals$}", change.abs());
        let colour = if is_good { theme::LIME } else { theme::ORANGE };
        text.contains(|digit| ('1'..='9').contains(&digit)).then_some((text, colour))
    }
}

/// Shows the panel, and returns whether some of the advice is out of sight.
pub(super) fn show(workshop: &Workshop, ui: &mut Ui, cx: &mut Context) -> bool {
    let document = &workshop.workspace.document;
    let lines_height = if workshop.refit.is_some() { 46.0 } else { 30.0 };
    let button_height = if ui.is_compact() { 28.0 } else { 36.0 };
    fixed(Panel::bottom("foot"), lines_height + button_height).show(ui, |ui| {
        ui.add_space(3.0);
        if let Some(refit) = &workshop.refit {
            if let Some(analysis) = document.analysis() {
                show_bill(&refit.pricing, analysis, ui);
            }
            show_button("Apply and fly", Action::Apply, button_height, ui, cx);
        } else {
            let flight = document.content.skirmish().test_flights().get(workshop.opponent);
            let label = format!("v. {}", flight.map(describe_opponent).unwrap_or_default());
            ui.horizontal(|ui| link(&label, Action::Opponent, ui, cx));
            show_button("Test flight", Action::TestFlight, button_height, ui, cx);
        }
    });
    // The scroll bar floats over the contents' right edge.
    let area = ScrollArea::vertical().content_margin(Margin { right: 8, ..Margin::ZERO });
    let scrolled = area.auto_shrink(false).show(ui, |ui| {
        ui.scroll_by_keys(cx.input);
        match document.analysis() {
            Some(analysis) => show_report(workshop, analysis, ui),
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

fn show_report(workshop: &Workshop, analysis: &DraftAnalysis, ui: &mut Ui) {
    // A short screen drops the thrust diagram, which the figures repeat, to fit the advice.
    let has_room_for_rose = ui.available_height() > 480.0;
    let now = analysis.stats();
    let planned = workshop.tools.active().planned().map(DraftAnalysis::stats);
    // With no edit to preview, a refit shows what it has changed so far.
    let so_far = workshop.refit.as_ref().map(|refit| [&refit.original, now]);
    let change = planned.map(|planned| [now, planned]).or(so_far);
    if !ui.is_compact() {
        ui.text("SHIP", theme::CAPTION);
        ui.add_space(5.0);
    }
    show_load(now, planned, ui);
    for (label, unit, read) in STATS {
        let change = change.and_then(|[old, new]| unit.format_change(read(new)? - read(old)?));
        let (figure, style) = match (read(now), unit) {
            (Some(value), Unit::Pixels) => {
                (unit.format(value), theme::FIGURE.in_colour(theme::GOLD))
            }
            (Some(figure), _) => (unit.format(figure), theme::FIGURE),
            (None, _) => ("unused".into(), SMALL),
        };
        let (change, colour) = change.unwrap_or_default();
        let width = ui.available_width() - CHANGE_WIDTH;
        let line = ui.allocate_ui(vec2(width, 0.0), |ui| {
            ui.name_and_value((label, SMALL), (&figure, style))
        });
        let end = line.response.rect.right_center() + vec2(CHANGE_WIDTH, 0.0);
        ui.painter().draw_text(end, Align2::RIGHT_CENTER, &change, theme::LABEL.in_colour(colour));
        ui.add_space(if ui.is_compact() { 0.0 } else { 3.0 });
    }
    if has_room_for_rose {
        ui.section("THRUST BY DIRECTION", theme::DIM);
        show_thrust_rose(now, planned, ui);
    }
    ui.section("ADVICE", theme::DIM);
    ui.spacing_mut().item_spacing.y = 5.0;
    ui.add_space(5.0);
    if analysis.advice().is_empty() {
        ui.text("The design is sound.", SMALL);
    }
    for advice in analysis.advice() {
        let colour = if advice.is_fault() { theme::DANGER } else { theme::ORANGE };
        ui.text(&advice.summary(analysis.layout().design()), SMALL.in_colour(colour));
    }
}

/// Shows the load on the core as a figure and a bar. The `planned` ship's takes its place.
fn show_load(now: &DesignStats, planned: Option<&DesignStats>, ui: &mut Ui) {
    let loadout = planned.unwrap_or(now).ship().loadout();
    let (load, capacity) = (loadout.load(), loadout.capacity());
    let colour = if load > capacity { theme::DANGER } else { theme::ACCENT };
    let power = match loadout.efficiency() {
        1.0 => String::new(),
        share => format!(", at {:.0}%", (100.0 * share).floor()),
    };
    let figure = format!("{load} / {capacity}{power}");
    ui.name_and_value(("Load", SMALL), (&figure, theme::FIGURE.in_colour(colour)));
    let bar = ui.allocate_space(vec2(ui.available_width(), 7.0)).1.shrink2(vec2(0.0, 2.0));
    ui.painter().rect_filled(bar, 1, theme::RIM);
    for (load, opacity) in [(load, 0.5), (load.min(now.ship().loadout().load()), 1.0)] {
        let share = (load as f32 / capacity.max(1) as f32).min(1.0);
        let filled = bar.with_max_x(bar.left() + share * bar.width());
        ui.painter().rect_filled(filled, 1, colour.gamma_multiply(opacity));
    }
}

/// Shows the acceleration in eight directions as a polygon, and the `planned` ship's as an outline.
fn show_thrust_rose(now: &DesignStats, planned: Option<&DesignStats>, ui: &mut Ui) {
    let centre = ui.allocate_space(vec2(ui.available_width(), 2.0 * ROSE_RADIUS + 10.0)).1.center();
    let painter = ui.painter();
    for radius in [1.0, 2.0, 3.0].map(|ring| ROSE_RADIUS * ring / 3.0) {
        painter.circle_stroke(centre, radius, (1.0, theme::RIM.gamma_multiply(0.6)));
    }
    let all = [now].into_iter().chain(planned).flat_map(DesignStats::accelerations);
    let scale = ROSE_RADIUS / all.map(glam::Vec2::length).fold(10.0, f32::max);
    let corners_of = |ship: &DesignStats| {
        ship.accelerations().map(|acceleration| centre + to_screen(acceleration) * scale)
    };
    // The polygon need not be convex, so it is filled as a fan of triangles.
    let mut fan = Mesh::default();
    for (index, corner) in (0..).zip(corners_of(now)) {
        fan.colored_vertex(corner, theme::ACCENT.gamma_multiply(0.22));
        fan.add_triangle(index, (index + 1) % 8, 8);
    }
    fan.colored_vertex(centre, theme::ACCENT.gamma_multiply(0.22));
    painter.add(fan);
    for (ship, colour) in [(planned, theme::LIME), (Some(now), theme::ACCENT)] {
        let Some(corners) = ship.map(corners_of) else { continue };
        for corner in 0..8 {
            painter.line_segment([corners[corner], corners[(corner + 1) % 8]], (1.2, colour));
        }
    }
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

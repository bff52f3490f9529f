//! The list of what is wrong with the draft, and of its weak points.

use egui::{Align, Layout, Rect, Sense, Ui};
use hullsong_editor::DraftAnalysis;
use hullsong_ship::Facing;

use super::link;
use crate::{
    input::Action,
    screens::workshop::{
        commands::WorkshopCommand, diagnostics::Diagnostic, heat_forecast::HeatResult,
        tool_commands::ToolCommand,
    },
    stack::Context,
    theme::{self, TextStyle},
    widgets::UiExt,
};

const PROBLEM: TextStyle = TextStyle { size: 12.5, ..theme::ROW };
/// Braking is called weak below this share of the forward thrust.
const WEAK_BRAKES: f32 = 0.2;

/// Lists the advice, and then the weak points. A click on one shows it on the ship.
pub(super) fn show(
    analysis: &DraftAnalysis,
    heat: Option<HeatResult>,
    ui: &mut Ui,
    cx: &mut Context,
) {
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.horizontal(|ui| {
        ui.set_height(24.0);
        ui.text_line("PROBLEMS", theme::CAPTION);
        if !analysis.advice().is_empty() {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                link("Next", Action::NextProblem, ui, cx)
            });
        }
    });
    for (index, advice) in analysis.advice().iter().enumerate() {
        let colour = if advice.is_fault() { theme::DANGER } else { theme::ORANGE };
        let text = ui.text(&advice.summary(analysis.layout()), PROBLEM.in_colour(colour));
        let label = match advice.parts().len() {
            0 => continue,
            1 => "Show".into(),
            count => format!("Show each of {count}"),
        };
        if show_link(text.rect, &label, ui) {
            WorkshopCommand::Tool(ToolCommand::ShowProblem(Some(index))).submit(cx);
        }
    }
    if !analysis.advice().is_empty() {
        return;
    }
    let weak_points = weak_points(analysis, heat);
    let verdict =
        if weak_points.is_empty() { "The design is sound." } else { "Every part works, but:" };
    ui.text(verdict, PROBLEM.in_colour(theme::DIM));
    for (text, overlay) in weak_points {
        let text = ui.text(&text, PROBLEM.in_colour(theme::GOLD));
        if let Some(overlay) = overlay.filter(|_| show_link(text.rect, "Show", ui)) {
            WorkshopCommand::Tool(ToolCommand::Toggle(overlay)).submit(cx);
        }
    }
}

/// What a builder may have meant, but should know, each with any overlay that shows it.
fn weak_points(
    analysis: &DraftAnalysis,
    heat: Option<HeatResult>,
) -> Vec<(String, Option<Diagnostic>)> {
    let overheating = heat.and_then(|heat| heat.stall_s).map(|_| {
        let text = "Guns overheat, and then fire slowly. Put heat sinks or radiators beside them.";
        (text.into(), Some(Diagnostic::Heat))
    });
    let bare = analysis.coverage().weakest().filter(|bearing| bearing.cover == 0.0).map(|bare| {
        let side = match bare.direction.to_array() {
            [x, y] if y >= x.abs() => "ahead",
            [x, y] if -y >= x.abs() => "behind",
            _ => "the side",
        };
        (format!("Nothing covers the core from {side}."), Some(Diagnostic::Armour))
    });
    let [forward, back] =
        [Facing::Up, Facing::Down].map(|way| analysis.stats().acceleration_m_s2(way));
    let brakes = (back < WEAK_BRAKES * forward).then(|| {
        (format!("It takes {:.0} times as long to stop as to speed up.", forward / back), None)
    });
    [overheating, bare, brakes].into_iter().flatten().collect()
}

/// Adds a `label` under the text that fills `above`, and returns whether either was clicked.
fn show_link(above: Rect, label: &str, ui: &mut Ui) -> bool {
    let link = ui.text_line(label, PROBLEM.in_colour(theme::ACCENT));
    ui.interact(above.union(link.rect), link.id.with("link"), Sense::CLICK).clicked()
}

//! The panels round the galaxy map: its scale, the zoom levels, the legend and the selected system.

use egui::{Response, ScrollArea};
use hullsong_economy::Amount;
use hullsong_galaxy::BridgeKind;
use hullsong_game::Leg;

use super::{
    Selection,
    camera::{Viewport, ZoomLevel},
    marks::Symbol,
};
use crate::prelude::*;

const MAX_DEPARTURES: usize = 5;
const BUTTON_HEIGHT: f32 = 34.0;

/// Shows the scale, the zoom levels and the legend. Returns the level that is clicked.
pub(super) fn show_sidebar(
    ui: &mut Ui,
    viewport: Viewport,
    run: RunView,
    cx: &Context,
) -> Option<ZoomLevel> {
    ui.set_max_width(if ui.is_compact() { 116.0 } else { 160.0 });
    let current = ZoomLevel::nearest(viewport.height_ly);
    let scale = if current == ZoomLevel::Galaxy {
        format!("{} stars", grouped(run.galaxy().system_count().into()))
    } else {
        let width_ly = viewport.ly_per_point() * f64::from(viewport.screen.width());
        format!("{} light-years across", grouped(width_ly as u64))
    };
    ui.text(current.title(), theme::HEADING);
    ui.text(&scale, theme::LABEL);

    let rows = (ZoomLevel::all().count() + 1 + Symbol::ALL.len()) as f32;
    let row_height = (ui.available_height() / (rows + 1.0)).clamp(20.0, 27.0);
    ui.add_space(((ui.available_height() - rows * row_height) / 2.0).max(6.0));
    let mut clicked = None;
    ScrollArea::vertical().id_salt("legend").show(ui, |ui| {
        ui.scroll_by_keys(cx.input);
        for level in ZoomLevel::all() {
            let ink = if level == current { theme::BRIGHT } else { theme::DIM };
            let fill = if level == current { theme::ACCENT } else { Color32::TRANSPARENT };
            let (row, at) = icon_row(ui, row_height, level.title(), theme::ROW.in_colour(ink));
            ui.painter().circle(at, 3.5, fill, (1.0, theme::ACCENT.gamma_multiply(0.6)));
            clicked = clicked.or(row.clicked().then_some(level));
        }
        ui.add_space(row_height);
        for symbol in Symbol::ALL {
            let (_, at) = icon_row(ui, row_height, symbol.title(), theme::LABEL);
            // The flag of a note stands above its system.
            let drop = if symbol == Symbol::Note { 10.0 } else { 0.0 };
            ui.painter().add(symbol.shape(at + vec2(0.0, drop)));
        }
    });
    clicked
}

/// Adds a row of text, and returns it with the place for an icon before the text.
fn icon_row(ui: &mut Ui, height: f32, text: &str, style: TextStyle) -> (Response, Pos2) {
    let (rect, response) = ui.allocate_exact_size(vec2(108.0, height), Sense::CLICK);
    ui.painter().draw_text(rect.left_center() + vec2(28.0, 0.0), Align2::LEFT_CENTER, text, style);
    (response, rect.left_center() + vec2(11.0, 0.0))
}

/// Shows the selected system at the right of `inside`, and returns the room that it takes.
pub(super) fn show_selection(
    ui: &mut Ui,
    inside: Rect,
    selection: &Selection,
    run: RunView,
    cx: &mut Context,
) -> Rect {
    let (width, padding) = if ui.is_compact() { (220.0, 10.0) } else { (290.0, 18.0) };
    let panel =
        Align2::RIGHT_CENTER.align_size_within_rect(vec2(width, 540.0).min(inside.size()), inside);
    // Clicks and drags on the panel must not reach the map under it.
    ui.interact(panel, ui.make_persistent_id("selection"), Sense::CLICK | Sense::DRAG);
    ui.painter().add(panel_shape(panel, theme::NIGHT));
    let contents = panel.shrink(padding);
    let (text, button) = contents.split_top_bottom_at_y(contents.bottom() - BUTTON_HEIGHT);
    ui.in_rect(text.with_max_y(text.bottom() - 6.0), |ui| {
        ui.scroll("selection", cx.input, |ui| describe(ui, selection, run));
    });

    let is_set = run.map().course().last() == Some(&selection.system);
    let label = if is_set { "Course is set" } else { "Set course" };
    ui.painter().tile(button, !is_set);
    let cap = button.left_center() + vec2(9.0, 0.0);
    cx.prompter().paint_caps(ui.painter(), cap, &[Action::Choose]);
    let middle = button.center() + vec2(12.0, 0.0);
    ui.painter().draw_text(middle, Align2::CENTER_CENTER, label, theme::FIGURE);
    if ui.interact(button, ui.make_persistent_id("set course"), Sense::CLICK).clicked() {
        cx.send(Action::Choose);
    }
    panel
}

fn describe(ui: &mut Ui, selection: &Selection, run: RunView) {
    let system = selection.system;
    let status = if system == run.system().square() {
        "You are here"
    } else if run.map().is_explored(system) {
        "Explored"
    } else if run.map().has_shop(system).is_some() {
        "Not explored"
    } else {
        "Too far off to know more"
    };
    let range = light_years(system.distance_ly(run.system().square()));
    let coordinates = format!("at {system}").replace(' ', "\u{a0}");
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.text(&run.galaxy().name(system), theme::HEADING);
    ui.text(&system_summary(system, run), theme::ROW);
    ui.text(&join_facts([status.into(), range, coordinates]), theme::LABEL);
    describe_route(ui, selection, run);
    for &departure in selection.departures.iter().take(MAX_DEPARTURES) {
        ui.text(&departure_summary(departure, system, run), theme::LABEL.in_colour(theme::VIOLET));
    }
    if let Some((_, note)) = run.map().notes().find(|&(at, _)| at == system) {
        ui.section("YOUR NOTE", theme::DIM);
        ui.text(note, theme::ROW.in_colour(theme::LIME));
    }
    let counts = BridgeKind::ALL.into_iter().filter_map(|kind| {
        let count = selection.bridges.iter().filter(|bridge| bridge.kind == kind).count();
        (count > 0).then(|| format!("{count}\u{a0}{}", kind.title()))
    });
    ui.section("ITS BRIDGES, BY PORTAL", theme::DIM);
    ui.text(&counts.collect::<Vec<_>>().join(",  "), theme::ROW);
}

fn describe_route(ui: &mut Ui, Selection { route, legs, .. }: &Selection, run: RunView) {
    let Some(first) = legs.first() else { return };
    let fare = legs.iter().fold(Amount::ZERO, |sum, &leg| match leg {
        Leg::Bridge(bridge) => sum + run.travel().portal_fare(bridge),
        Leg::Shortcut(_) => sum,
    });
    let cost = format!("{}, for {:.1} electricity", counted(legs.len(), "jump"), fare.units());
    let first = match *first {
        Leg::Bridge(bridge) => portal_name(bridge.kind),
        Leg::Shortcut(site) => site_name(site, run),
    };
    ui.section("THE WAY THERE", theme::DIM);
    ui.text(&cost, theme::FIGURE.in_colour(theme::GOLD));
    ui.text(&format!("First: {first}"), theme::ROW);
    if let shortcuts @ 1.. = legs.iter().filter(|leg| matches!(leg, Leg::Shortcut(_))).count() {
        let text = format!("It takes {}", counted(shortcuts, "shortcut"));
        ui.text(&text, theme::ROW.in_colour(theme::VIOLET));
    }
    if let wardens @ 1.. = run.map().guarded_gates().filter(|gate| route.contains(gate)).count() {
        let text = format!("{} on the way", counted(wardens, "Warden"));
        ui.text(&text, theme::ROW.in_colour(theme::DANGER));
    }
    ui.add_space(6.0);
}

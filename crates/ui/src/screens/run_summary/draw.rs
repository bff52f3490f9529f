//! The body of a run's summary: its fate, its ships and its route tier by tier, its figures, its perks,
//! and what it has earned.

use std::sync::Arc;

use hullsong_galaxy::TIERS;
use hullsong_game::{RunRecord, StopKind};
use hullsong_scene::design_portrait;
use hullsong_ship::Layout;

use super::RunSummary;
use crate::prelude::*;

const FATE: TextStyle = TextStyle { size: 18.0, colour: theme::BRIGHT, ..theme::BODY };
const SHIP_HEIGHT: f32 = 104.0;
const ROUTE_HEIGHT: f32 = 22.0;
const THUMBNAIL: f32 = 52.0;

pub(super) fn show(ui: &mut Ui, summary: &RunSummary, cx: &Context) {
    let record = &summary.record;
    show_with_thumbnail(ui, summary.killer.as_ref(), |ui| {
        ui.text(&fate(record, cx.content), FATE);
        ui.add_space(3.0);
        ui.text(&run_terms(record), theme::LABEL);
    });
    ui.add_space(8.0);
    show_tiers(ui, summary);
    ui.add_space(4.0);
    ui.text("Your route:  ● system   ■ shop   ◆ Warden   × a life lost", theme::LABEL);
    if ui.is_compact() {
        show_news(ui, summary, cx);
        show_figures(ui, record);
        return show_perks(ui, record, cx);
    }
    ui.spacing_mut().item_spacing.x = 30.0;
    ui.columns_const(|[figures, perks, news]| {
        show_figures(figures, record);
        // A column justifies its text, and a layout inside it does not.
        perks.vertical(|ui| show_perks(ui, record, cx));
        news.vertical(|ui| show_news(ui, summary, cx));
    });
}

fn show_with_thumbnail(ui: &mut Ui, ship: Option<&Arc<Layout>>, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 10.0;
        if let Some(ship) = ship {
            let (_, rect) = ui.allocate_space(egui::Vec2::splat(THUMBNAIL));
            paint_portrait(ui.painter(), rect, 8.0, design_portrait(ship));
        }
        ui.vertical(contents);
    });
}

/// Shows ten columns, each with the ship of that tier over the stops that were made in it.
fn show_tiers(ui: &mut Ui, summary: &RunSummary) {
    let (_, strip) =
        ui.allocate_space(vec2(ui.available_width(), SHIP_HEIGHT + ROUTE_HEIGHT + 20.0));
    let width = strip.width() / TIERS as f32;
    let painter = ui.painter();
    for tier in 1..=TIERS {
        let left = strip.left() + width * (tier - 1) as f32;
        let column =
            Rect::from_x_y_ranges(left..=left + width, strip.y_range()).shrink2(vec2(2.0, 0.0));
        let is_reached = tier <= summary.record.tier;
        painter.rect_filled(
            column,
            3,
            theme::ACCENT.gamma_multiply(if is_reached { 0.08 } else { 0.02 }),
        );
        let caption = theme::CAPTION.in_colour(if is_reached { theme::ACCENT } else { theme::RIM });
        let name = if ui.is_compact() { tier.to_string() } else { format!("TIER {tier}") };
        painter.draw_text(column.center_top() + vec2(0.0, 4.0), Align2::CENTER_TOP, &name, caption);
        let (picture, route) = column
            .with_min_y(column.top() + 20.0)
            .split_top_bottom_at_y(column.bottom() - ROUTE_HEIGHT);
        if let Some((_, ship)) = summary.ships.iter().find(|(own, _)| *own == tier) {
            paint_portrait(painter, picture.shrink(2.0), 4.5, design_portrait(ship));
        }
        let stops = summary.record.route.iter().filter(|stop| stop.tier == tier);
        draw_stops(painter, route, &Vec::from_iter(stops.map(|stop| stop.kind)));
    }
}

fn draw_stops(painter: &Painter, rect: Rect, stops: &[StopKind]) {
    let step = ((rect.width() - 8.0) / stops.len().max(1) as f32).min(14.0);
    let at = |index: usize| {
        rect.center() + vec2(step * (index as f32 - (stops.len() as f32 - 1.0) / 2.0), 0.0)
    };
    for (index, kind) in stops.iter().enumerate() {
        let at = at(index);
        match kind {
            StopKind::System => painter.circle_filled(at, 2.8, theme::DIM),
            StopKind::Shop => painter.rect_filled(Rect::from_pos(at).expand(3.2), 0, theme::GOLD),
            StopKind::Warden => painter.add(diamond(at, 4.0, (2.5, theme::VIOLET))),
            StopKind::Death => {
                let arms = [vec2(3.5, 3.5), vec2(3.5, -3.5)];
                painter.add(Shape::Vec(
                    arms.map(|arm| Shape::line_segment([at - arm, at + arm], (2.0, theme::DANGER)))
                        .into(),
                ))
            }
        };
    }
}

fn show_figures(ui: &mut Ui, record: &RunRecord) {
    ui.section("THE RUN", theme::ACCENT);
    let figures = [
        ("Tier reached", record.tier.to_string()),
        ("Minutes", format!("{:.0}", record.minutes)),
        ("Systems", record.systems.to_string()),
        ("Enemies destroyed", record.kills().to_string()),
        ("Parts salvaged", record.salvaged.to_string()),
        ("Pixels earned", record.pixels_earned.to_string()),
    ];
    for (name, value) in figures {
        ui.add_space(4.0);
        ui.name_and_value((name, theme::BODY), (&value, theme::FIGURE));
    }
}

fn show_perks(ui: &mut Ui, record: &RunRecord, cx: &Context) {
    ui.section("PERKS", theme::ACCENT);
    ui.add_space(4.0);
    let names = record
        .perks
        .iter()
        .map(|id| cx.content.perks().get(id).map_or(id, |perk| &perk.name).as_str());
    let names = Vec::from_iter(names).join(", ");
    ui.text(if names.is_empty() { "None" } else { &names }, theme::BODY.in_colour(theme::BRIGHT));
    if let Some(rival) = record.rival().filter(|_| cx.setup.has_rivals) {
        ui.section("A NEW RIVAL", theme::ORANGE);
        ui.add_space(4.0);
        let text = format!(
            "This ship waits for you in later runs, as {}. Destroy it to take its best gun.",
            rival.name()
        );
        ui.text(&text, theme::BODY);
    }
}

/// Shows the run's records and unlocks, and the nearest goal.
fn show_news(ui: &mut Ui, summary: &RunSummary, cx: &Context) {
    let (record, profile, content) = (&summary.record, cx.profile, &**cx.content);
    let gold = theme::BODY.in_colour(theme::GOLD);
    let unlocked = Vec::from_iter(profile.unlocked_by(record.id(), content));
    let mut lines = Vec::from_iter(
        profile
            .personal_bests(record)
            .into_iter()
            .map(|best| format!("{}.", personal_best_text(best))),
    );
    if let Some(level) = profile.challenge_unlocked_by(record) {
        let rule = content.challenge(level).levels().last().map_or("", |level| &level.description);
        lines.push(format!("Challenge {level} is open. {rule}"));
    }
    if !unlocked.is_empty() || !lines.is_empty() {
        ui.section("YOU HAVE EARNED", theme::GOLD);
        ui.add_space(4.0);
    }
    if let Some(first) = unlocked.first() {
        let names = Vec::from_iter(unlocked.iter().map(|starter| starter_name(starter, content)))
            .join(", ");
        show_with_thumbnail(ui, Some(content.starter_ship(first)), |ui| {
            ui.text(&format!("Unlocked: {names}"), gold);
            ui.text(
                if unlocked.len() == 1 { &first.about } else { "A run can start in any of them." },
                theme::LABEL,
            );
        });
    }
    for line in lines {
        ui.add_space(3.0);
        ui.text(&line, gold);
    }
    if let Some(goal) = profile.nearest_goal(content).filter(|_| summary.is_current) {
        ui.section("NEAREST GOAL", theme::LIME);
        ui.add_space(4.0);
        show_with_thumbnail(ui, Some(content.starter_ship(goal.starter)), |ui| {
            ui.text(
                &format!("Unlock the {}", starter_name(goal.starter, content)),
                theme::BODY.in_colour(theme::BRIGHT),
            );
            ui.text(&goal_text(goal), theme::LABEL);
            ui.add_space(4.0);
            ui.gauge(goal.share(), theme::LIME);
        });
    }
}

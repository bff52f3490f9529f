//! What is drawn over a fight.

mod banner;
mod diagram;
mod goal;
mod marks;
mod radar;
mod song;
mod status;
mod weather;

use egui::{Align2, Painter, Rect, vec2};
use glam::Vec2;
use hullsong_arena::Vessel;
use hullsong_game::View;
use hullsong_scene::Director;

pub(crate) use self::{goal::prompts as prompts_of_a_run, song::draw as draw_song};
use crate::{
    pen::Pen,
    theme,
    words::{counted, in_a_row},
};

/// From the middle of the screen to the middle of the gap between the status panel and the radar.
pub(crate) const PROMPTS_OFFSET: f32 = status::SIZE.x / 2.0 - radar::RADIUS;

/// `pointer` is where the mouse aims, as a share of the screen.
pub(crate) fn draw(
    painter: &Painter,
    screen: Rect,
    view: View,
    director: &Director,
    pointer: Option<Vec2>,
) {
    let inside = screen.shrink(theme::MARGIN);
    if let Some(player) = view.player() {
        marks::draw(painter, screen, view, director, player, pointer);
        status::draw(painter, inside.left_bottom(), player.ship());
        radar::draw(painter, inside.right_bottom(), view, director, player);
    }
    weather::draw(painter, inside.center_top(), view);
    place(painter, inside, view);
    purse(painter, inside, view);
    banner::draw(painter, inside.center_top(), view);
    view.run().into_iter().for_each(|run| goal::draw(painter, inside.center_top(), run));
}

/// The ships that are against the player, or all of them if there is no player.
fn foes(view: View<'_>) -> impl Iterator<Item = &Vessel> {
    let team = view.player_tally().map(|tally| tally.team());
    view.in_sight().filter(move |it| it.is_ship() && team.is_none_or(|own| own.opposes(it.team())))
}

fn place(painter: &Painter, inside: Rect, view: View) {
    let fighters = foes(view).filter(|foe| foe.is_fighter()).count();
    let company = format!(
        "{}, {}",
        counted(fighters, if view.player_id().is_some() { "hostile" } else { "ship" }),
        counted(foes(view).count() - fighters, "hulk"),
    );
    let (title, line) = match (view.skirmish(), view.run()) {
        (_, Some(run)) => (run.name().into(), format!("TIER {}   ·   {company}", run.tier())),
        (Some(it), _) if it.is_trial => ("Test flight".into(), company),
        (Some(it), _) => (format!("Wave {}", it.wave), format!("TIER {}   ·   {company}", it.tier)),
        (None, None) => ("Scenario".into(), company),
    };
    let title = painter.write(inside.left_top(), Align2::LEFT_TOP, &title, theme::HEADING);
    let line =
        painter.write(title.left_bottom() + vec2(0.0, 3.0), Align2::LEFT_TOP, &line, theme::LABEL);
    if let Some(run) = view.run() {
        let (sky, skies) = (run.sky(), run.content().skies());
        let (star, count) = (
            sky.system().stars().next().map(|it| skies.title_of(it.1)),
            sky.system().stars().count(),
        );
        let facts = [
            star,
            (count > 1).then(|| counted(count, "star")),
            sky.influences(run.content()).nth(1).map(|it| it.title.clone()),
        ];
        painter.write(
            line.left_bottom() + vec2(0.0, 3.0),
            Align2::LEFT_TOP,
            &in_a_row(facts.into_iter().flatten()),
            theme::LABEL,
        );
    }
}

fn purse(painter: &Painter, inside: Rect, view: View) {
    let is_for_real = view.skirmish().is_none_or(|it| !it.is_trial);
    let Some(tally) = view.player_tally().filter(|_| is_for_real) else { return };
    let (pixels, gold) = (
        view.run().map_or(tally.pixels(), |run| run.pixels()).to_string(),
        theme::HEADING.in_colour(theme::GOLD),
    );
    let figure = painter.write(inside.right_top(), Align2::RIGHT_TOP, &pixels, gold);
    let coin = Rect::from_center_size(figure.left_center() - vec2(15.0, 0.0), vec2(10.0, 10.0));
    painter.rect_filled(coin, 0, theme::GOLD);
    let mut lines = vec![("PIXELS".to_owned(), theme::LABEL)];
    if let Some(run) = view.run() {
        let matter = run.matter().map_or("∞".into(), |it| it.units().to_string());
        lines.push((format!("LIVES (TFM)  {matter}"), theme::LABEL.in_colour(theme::VIOLET)));
        let fee = Some(run.repair_fee()).filter(|it| it.count() > 0 && run.may_refit().is_ok());
        lines.extend(
            fee.map(|it| (format!("REPAIRS COST  {it}"), theme::LABEL.in_colour(theme::ORANGE))),
        );
    }
    let mut at = figure.right_bottom();
    for (line, face) in lines {
        at = painter.write(at + vec2(0.0, 3.0), Align2::RIGHT_TOP, &line, face).right_bottom();
    }
}

/// A direction of the arena, where +y is up, as one of the screen.
fn on_screen(vector: Vec2) -> egui::Vec2 {
    vec2(vector.x, -vector.y)
}

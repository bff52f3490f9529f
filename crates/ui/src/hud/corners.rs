//! The top corners of the screen: where the player is, and what the player has.

use egui::{Align2, Painter, Rect, vec2};
use hullsong_game::{RunView, View};

use super::{CORNER_WIDTH, foes};
use crate::{
    pen::Pen,
    theme,
    words::{counted, in_a_row},
};

pub(super) fn place(painter: &Painter, inside: Rect, view: View) -> Rect {
    let fighters = foes(view).filter(|foe| foe.is_fighter()).count();
    // The sensors of a run know of those that are left far behind, too.
    let known = view
        .run()
        .filter(|run| !run.is_between_stars())
        .and_then(|run| run.outlook(run.at()))
        .map(|it| (it.enemies, it.hulks));
    let (fighters, hulks) =
        known.map_or((fighters, foes(view).count() - fighters), |it| (it.0.max(fighters), it.1));
    let company = format!("{}, {}", counted(fighters, "hostile"), counted(hulks, "hulk"),);
    let (title, line) = match (view.skirmish(), view.run()) {
        (_, Some(run)) => (run.name().into(), format!("TIER {}   ·   {company}", run.tier())),
        (Some(it), _) if it.is_trial => ("Test flight".into(), company),
        (Some(it), _) => (format!("Wave {}", it.wave), format!("TIER {}   ·   {company}", it.tier)),
        (None, None) => ("Scenario".into(), company),
    };
    let title = painter.write(inside.left_top(), Align2::LEFT_TOP, &title, theme::HEADING);
    [line].into_iter().chain(view.run().map(stars).filter(|it| !it.is_empty())).fold(
        title,
        |room, line| {
            room.union(painter.write_within(
                room.left_bottom() + vec2(0.0, 3.0),
                Align2::LEFT_TOP,
                &line,
                theme::LABEL,
                (CORNER_WIDTH - 22.0, 2),
            ))
        },
    )
}

fn stars(run: RunView) -> String {
    let (system, condition) = (run.sky().system(), run.sky().influences(run.content()).nth(1));
    let (star, count) = (
        system.stars().next().map(|it| run.content().skies().title_of(it.1)),
        system.stars().count(),
    );
    let facts =
        [star, (count > 1).then(|| counted(count, "star")), condition.map(|it| it.title.clone())];
    in_a_row(facts.into_iter().flatten())
}

pub(super) fn purse(painter: &Painter, inside: Rect, view: View) -> Rect {
    let is_for_real = view.skirmish().is_none_or(|it| !it.is_trial);
    let Some(tally) = view.player_tally().filter(|_| is_for_real) else { return Rect::NOTHING };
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
        lines.push((format!("LIVES  {matter}"), theme::LABEL.in_colour(theme::VIOLET)));
        let fee = Some(run.repair_fee()).filter(|it| it.count() > 0 && run.may_refit().is_ok());
        lines.extend(
            fee.map(|it| (format!("REPAIRS COST  {it}"), theme::LABEL.in_colour(theme::ORANGE))),
        );
    }
    lines.into_iter().fold(figure.union(coin), |room, (line, face)| {
        room.union(painter.write(
            room.right_bottom() + vec2(0.0, 3.0),
            Align2::RIGHT_TOP,
            &line,
            face,
        ))
    })
}

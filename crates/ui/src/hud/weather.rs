//! The line that tells of a flare, a star's fire, the autopilot and the pace of time.

use egui::{Align2, Color32, Painter, Pos2, Rect};
use hullsong_game::View;

use crate::{pen::Pen, theme, voyage::name_of, words::in_a_row};

pub(super) fn draw(painter: &Painter, top: Pos2, view: View) -> Rect {
    let Some((text, colour)) = line(view).filter(|it| !it.0.is_empty()) else {
        return Rect::NOTHING;
    };
    painter
        .backed(|| painter.write(top, Align2::CENTER_TOP, &text, theme::FIGURE.in_colour(colour)))
}

fn line(view: View) -> Option<(String, Color32)> {
    let (own, forecast) = (view.player()?, view.forecast().unwrap_or_default());
    let (at, around) = (own.motion().position, view.arena().environment());
    if around.space.globes.iter().any(|it| it.burns && it.position.distance(at) < it.danger_m()) {
        return Some(("TOO CLOSE: the ship is burning".into(), theme::DANGER));
    }
    let run = view.run()?;
    let pace = (run.pace() > 1).then(|| format!("TIME × {}", run.pace()));
    let coming = forecast.flare_in_s.map(|it| format!("FLARE IN {}", it.ceil()));
    if let Some(flare) = coming.or(forecast.flare_left_s.map(|_| "FLARE".into())) {
        let (advice, colour) = if run.is_sheltered() {
            ("You are in shelter", theme::LIME)
        } else {
            ("Get into a planet's shadow", theme::ORANGE)
        };
        return Some((in_a_row([flare, advice.into()].into_iter().chain(pace)), colour));
    }
    let gathers =
        own.ship().living().any(|(_, it)| it.machines().trickle.is_some() && !it.machines().core);
    let facts = [
        run.destination().map(|it| format!("AUTOPILOT to {}", name_of(it, run))),
        pace,
        run.destination().filter(|_| run.pace() == 1).map(|_| "An enemy is near".into()),
        own.landed_on().filter(|_| !run.is_between_stars()).map(|it| {
            format!("LANDED on {}", name_of(hullsong_game::Destination::Member(it), run))
        }),
        (gathers && around.is_sunlit(at)).then(|| "GATHERING STARLIGHT".into()),
    ];
    Some((in_a_row(facts.into_iter().flatten()), theme::ACCENT))
}

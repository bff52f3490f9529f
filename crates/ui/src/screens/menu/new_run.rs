//! The panel beside the New run menu: the chosen ship, and the rules of the chosen challenge.

use hullsong_game::{RunSetup, StartingShip};
use hullsong_scene::design_portrait;

use crate::prelude::*;

const PICTURE_HEIGHT: f32 = 190.0;

/// Shows the ship of the next run, or that of the seed of the day if `is_daily`.
pub(super) fn show_ship(ui: &mut Ui, is_daily: bool, cx: &Context) {
    let daily = is_daily.then(|| RunSetup::of_the_day(cx.today, cx.content).ship);
    let ship = daily.as_ref().unwrap_or(&cx.setup.starter);
    let layout = ship.layout(cx.content);
    let starter = ship.starter_id().and_then(|id| cx.content.starters().get(id));
    let height = if ui.is_compact() { 60.0 } else { PICTURE_HEIGHT };
    let (_, picture) = ui.allocate_space(vec2(ui.available_width(), height));
    paint_portrait(ui.painter(), picture, 18.0, design_portrait(layout));
    let role = starter.map_or("Your design", |starter| starter.role.name());
    ui.text(&role.to_uppercase(), theme::CAPTION.in_colour(theme::ACCENT));
    ui.text(layout.design().name(), theme::HEADING);
    let mut lines = match starter {
        Some(starter) => vec![
            (starter.about.clone(), theme::BRIGHT),
            (starter_perk(starter, cx.content), theme::LIME),
            (format!("Drawback: {}", starter.drawback), theme::ORANGE),
        ],
        None => vec![("No perk, and no drawback.".into(), theme::BRIGHT)],
    };
    lines.push((format!("Starts with {} Pixels.", ship.purse(cx.content)), theme::DIM));
    for (line, colour) in lines {
        ui.add_space(6.0);
        ui.text(&line, theme::BODY.in_colour(colour));
    }
    if let Some(goal) = cx.profile.nearest_goal(cx.content).filter(|_| !is_daily) {
        ui.section(
            &format!("NEXT TO UNLOCK: {}", starter_name(goal.starter, cx.content).to_uppercase()),
            theme::GOLD,
        );
        ui.text(&goal_text(goal), theme::LABEL);
    }
}

/// Shows the rules of the chosen challenge level, the newest first.
pub(super) fn show_challenge(ui: &mut Ui, cx: &Context) {
    let levels = cx.content.challenge(cx.setup.challenge).levels();
    if levels.is_empty() {
        ui.text("No extra rule.", theme::BODY);
    }
    for (index, level) in levels.iter().enumerate().rev() {
        let is_newest = index + 1 == levels.len();
        let style = if is_newest { theme::ROW.in_colour(theme::ORANGE) } else { theme::LABEL };
        ui.text(&format!("{}. {}: {}", index + 1, level.name, level.description), style);
        ui.add_space(6.0);
    }
}

/// The ship that is some `steps` from the chosen one, among the unlocked starters.
pub(super) fn step_ship(steps: i32, cx: &Context) -> StartingShip {
    let unlocked = Vec::from_iter(
        cx.content.starters().iter().filter(|starter| cx.profile.is_unlocked(starter)),
    );
    let index =
        unlocked.iter().position(|starter| Some(&*starter.id) == cx.setup.starter.starter_id());
    let next = unlocked.get(index.map_or(0, |index| step_index(index, steps, unlocked.len())));
    next.map(|starter| StartingShip::Starter(starter.id.clone())).unwrap_or_default()
}

//! The cards that tell what each encounter has to say, and how to be rid of a threat.

use hullsong_game::ActiveEncounter;

use super::{GAP, show_lines};
use crate::prelude::*;

pub(super) const WIDTH: f32 = 300.0;
/// A stage that asks nothing of the player is shown for this long.
const QUIET_STAGE_S: f32 = 14.0;
/// In a fight, a card that tells of no threat goes after this long, all but any countdown.
const UNFOLDED_S: f32 = 5.0;

/// The encounters that have something to say now, the newest first.
pub(super) fn current(run: RunView<'_>) -> Vec<ActiveEncounter<'_>> {
    let all = run.encounters().active().rev();
    all.filter(|&encounter| encounter.stage_s() < QUIET_STAGE_S || !is_quiet(encounter)).collect()
}

/// Whether an encounter has ended, is only a people's greeting, or just follows the ship.
fn is_quiet(active: ActiveEncounter) -> bool {
    active.stage.is_ending()
        || active.state.people.is_some() && active.way_out().is_none() && active.left_s().is_none()
        || active.encounter.follows
            && active.state.goal.is_none()
            && active.stage.choices.is_empty()
}

/// Shows an encounter's card in the available width, and returns its rect.
pub(super) fn show(
    ui: &mut Ui,
    encounter: ActiveEncounter,
    run: RunView,
    is_fighting: bool,
) -> Rect {
    let colour = if encounter.way_out().is_some() { theme::ORANGE } else { theme::ACCENT };
    let title = run.encounters().title_of(encounter).to_uppercase();
    let countdown = encounter.left_s().map(|seconds| format!("{:.0}\u{a0}s", seconds.ceil()));
    let has_countdown = countdown.is_some();
    let heading = join_facts([title, countdown.unwrap_or_default()]);
    let style = theme::CAPTION.in_colour(colour);
    if is_fighting && encounter.way_out().is_none() && encounter.stage_s() > UNFOLDED_S {
        return if has_countdown { show_lines(ui, [(heading, style)]) } else { Rect::NOTHING };
    }
    let rect = ui.card(Align::Min, |ui| {
        ui.text(&heading, style);
        ui.text(&run.narrator().words(&encounter.state.message), theme::ROW);
        if let Some(way_out) = encounter.way_out() {
            ui.text(way_out, theme::LABEL.in_colour(colour));
        }
    });
    ui.painter().rect_filled(rect.with_max_x(rect.left() + 2.0), 0, colour);
    ui.add_space(GAP);
    rect
}

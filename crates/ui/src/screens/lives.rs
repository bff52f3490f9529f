//! Lives: setting a checkpoint, and returning to one.

use hullsong_game::Checkpoint;

use crate::prelude::*;

pub(crate) fn page(run: RunView) -> Page {
    let subtitle = match run.lives().matter() {
        Some(held) => {
            format!("Lives left: {}. Returning to a checkpoint spends one.", held.units())
        }
        None => "Lives never run out on Easy.".into(),
    };
    let checkpoints = run.lives().checkpoints().iter().enumerate().rev();
    let rows = checkpoints.map(|(index, checkpoint)| checkpoint_row(index, checkpoint, run));
    if run.player().lost_s().is_some() {
        let page = Page { is_final: true, ..Page::new("Your ship is destroyed", subtitle) };
        let card = |tag: &str, line: &str| Card {
            tag: tag.into(),
            colour: theme::DIM,
            lines: vec![(line.into(), theme::DIM)],
            ..Card::default()
        };
        let give_up = ScreenAction::Order(Order::GiveUp).after_asking(
            "GIVE UP?",
            "The run ends for good. You keep what it has unlocked.".into(),
            "End the run",
        );
        return page.rows(rows).rows([
            Row::new("Title menu", Request::Title)
                .card(card("Leave", "Come back to this run later. It costs no life.")),
            Row::new("Give up", give_up)
                .card(card("End", "See how the run went, and start the next.")),
        ]);
    }
    let set = Row::new("Set a checkpoint here", Order::SetCheckpoint)
        .about("It records the ship and this system, and stays until you use it or free it.");
    Page::new("Lives", subtitle).rows([set]).section("RETURN TO", rows)
}

/// The choices of a player whose ship can no longer fight.
pub(crate) fn way_out(run: RunView) -> Page {
    let lives = run.lives().matter().map_or("Lives never run out on Easy.".into(), |held| {
        format!("Lives left: {}.", held.units().floor())
    });
    let checkpoints = run.lives().checkpoints().iter().enumerate().rev();
    let rows = checkpoints.map(|(index, checkpoint)| checkpoint_row(index, checkpoint, run));
    let fight_on = Row::new("Fight on", ScreenAction::Close).about(
        "The core has a weak beam and can crawl. Once no armed enemy is after you, you can repair.",
    );
    Page::new(
        "Crippled",
        format!("Your ship can no longer fight. A life brings it back as it was at its checkpoint. {lives}"),
    )
    .rows([fight_on])
    .section("SPEND A LIFE, AND RETURN TO", rows)
}

fn checkpoint_row(index: usize, checkpoint: &Checkpoint, run: RunView) -> Row {
    let order = Order::ReturnToCheckpoint(index);
    let charge = run.check(&order).ok().filter(|charge| charge.count() > 0);
    let system = run.return_destination(index).unwrap_or(checkpoint.system());
    let is_alive = run.player().lost_s().is_none();
    let can_fight_on = is_alive && !run.player().is_helpless();
    let action =
        if can_fight_on { confirm_return(order, run) } else { ScreenAction::OrderAndClose(order) };
    let origin = if checkpoint.is_manual() { "Set by you" } else { "Automatic" };
    let card = Card {
        tag: "Return to".into(),
        colour: theme::VIOLET,
        ships: Vec::from_iter(checkpoint.layout(run.content().catalogue())),
        lines: vec![
            (format!("Tier {}", run.galaxy().tier(system)), theme::BRIGHT),
            (format!("A ship worth {} Pixels", checkpoint.value()), theme::GOLD),
            (origin.into(), theme::DIM),
        ],
    };
    let row = Row::new(run.galaxy().name(system), action)
        .card(card)
        .value(charge.map_or(String::new(), |charge| format!("−{charge}")), theme::GOLD)
        .about(format!(
            "It spends a life. You keep your Pixels, blueprints, perks and kills.{}",
            charge.map_or(String::new(), |charge| format!(
                " You sold parts for {charge} Pixels after this checkpoint. Returning costs those {charge}."
            ))
        ));
    if is_alive && checkpoint.is_manual() {
        row.on_erase("Free it", Order::FreeCheckpoint(index))
    } else {
        row
    }
}

/// Asks before a life is spent on a ship that is not lost.
fn confirm_return(order: Order, run: RunView) -> ScreenAction {
    let warning = if run.lives().matter().is_some_and(|held| held.units() < 2.0) {
        "This spends your last spare life. The next death ends the run."
    } else {
        "The ship is not lost. Returning now still spends a life."
    };
    ScreenAction::Order(order).after_asking("SPEND A LIFE?", warning.into(), "Use it, and return")
}

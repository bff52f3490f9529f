//! A big fight's whole tick, beside plain rapier with a collider for each cell.

mod fight;
mod fleets;
mod plain;
mod timing;

use std::sync::Arc;

use hullsong_content::{Content, ContentError};
use hullsong_game::Game;

fn main() -> Result<(), ContentError> {
    // `cargo test` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let content = Arc::new(Content::stock()?);
    let game = Game::scenario(content.clone(), &fleets::scenario(&content)?);
    let mut plain = plain::Plain::like(game.view().arena());
    let (game_times, loads) = fight::run(game);
    let plain_times = plain.run(&loads);

    fight::print_load(&loads[timing::WARM_UP_TICKS..]);
    plain.print_load();
    println!("\n{:<40}{:>10}{:>10}", "ms a tick", "median", "p99");
    game_times.print("Hullsong, the whole tick");
    plain_times.print("rapier, a collider a cell, physics only");
    Ok(())
}

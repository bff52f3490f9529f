//! One match of a tournament: two designs, both flown by the ace.

use std::sync::Arc;

use hullsong_content::{Content, Scenario, Seed};
use hullsong_ship::Layout;

use crate::Game;

/// A match that lasts this long is drawn.
pub const MATCH_S: f32 = 180.0;

/// Plays a match to its end, and returns the index of the winner. A draw has none.
pub fn play_match(content: &Arc<Content>, ships: [&Arc<Layout>; 2], seed: Seed) -> Option<usize> {
    let mut game = Game::scenario(content.clone(), &Scenario::duel(ships, seed, MATCH_S));
    while !game.is_over() {
        game.step(&[]);
    }
    let mut left = game.view().arena().vessels().iter().filter(|it| it.is_ship());
    let winner = left.next().filter(|_| left.next().is_none())?;
    usize::try_from(winner.team().0).ok()
}

//! Plays a tournament's matches on every core.

use std::sync::{Arc, mpsc};

use hullsong_content::Content;
use hullsong_game::{Tournament, Verdict};
use rayon::prelude::*;

/// Returns at once. Each verdict comes with the index of its match, and no more matches are begun
/// once nobody listens.
pub fn play_matches(
    tournament: Tournament,
    content: Arc<Content>,
) -> mpsc::Receiver<(usize, Verdict)> {
    let (sender, verdicts) = mpsc::channel();
    rayon::spawn(move || {
        // One at a time to whichever thread is free, since a draw takes ten times as long as a win.
        let indices = (0..tournament.matches().len()).par_bridge();
        indices.try_for_each(|index| sender.send((index, tournament.play(&content, index)?)).ok());
    });
    verdicts
}

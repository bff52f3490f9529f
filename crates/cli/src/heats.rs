//! Plays a tournament's matches on every core.

use std::sync::{Arc, mpsc};

use hullsong_content::Content;
use hullsong_game::{Tournament, Verdict};
use rayon::prelude::*;

use crate::Fault;

/// Returns at once. Each verdict comes with the index of its match, and no more matches are begun
/// once nobody listens. A match that panics does so again in whoever takes its verdict.
pub fn play_matches(tournament: Tournament, content: Arc<Content>) -> Verdicts {
    let (sender, verdicts) = mpsc::channel();
    rayon::spawn(move || {
        // One at a time to whichever thread is free, since a draw takes ten times as long as a win.
        let indices = (0..tournament.matches().len()).par_bridge();
        indices.try_for_each(|index| {
            let verdict = Fault::catch(|| tournament.play(&content, index)).transpose()?;
            sender.send(verdict.map(|it| (index, it))).ok()
        });
    });
    Verdicts(verdicts)
}

/// Those of a tournament that is being played. As an iterator, it waits for each.
pub struct Verdicts(mpsc::Receiver<Result<(usize, Verdict), Fault>>);

impl Verdicts {
    /// Those that are in by now.
    pub fn so_far(&self) -> impl Iterator<Item = (usize, Verdict)> {
        self.0.try_iter().map(|it| it.unwrap_or_else(|fault| fault.pass_on()))
    }
}

impl Iterator for Verdicts {
    type Item = (usize, Verdict);

    fn next(&mut self) -> Option<Self::Item> {
        self.0.recv().ok().map(|it| it.unwrap_or_else(|fault| fault.pass_on()))
    }
}

//! Plays a tournament's matches on every core.

use std::sync::{Arc, mpsc};

use hullsong_content::Content;
use hullsong_game::{MatchResult, Tournament};
use rayon::prelude::*;

use crate::CaughtPanic;

/// Plays a tournament in the background, and yields the index and result of each match as it ends.
///
/// Iterating waits for each match. A panic in a match continues in the thread that takes its result.
/// Dropping the runner cancels the matches that have not begun.
pub struct MatchRunner {
    results: mpsc::Receiver<Result<(usize, MatchResult), CaughtPanic>>,
}

impl MatchRunner {
    /// Starts to play the matches, and returns at once.
    pub fn start(tournament: Tournament, content: Arc<Content>) -> Self {
        let (sender, results) = mpsc::channel();
        rayon::spawn(move || {
            // `par_bridge` gives one match at a time to whichever thread is free. Equal shares would
            // leave threads idle, since a draw takes ten times as long as a win.
            let indices = (0..tournament.matches().len()).par_bridge();
            indices.try_for_each(|index| {
                let result = CaughtPanic::catch(|| tournament.play(&content, index)).transpose()?;
                sender.send(result.map(|result| (index, result))).ok()
            });
        });
        Self { results }
    }

    /// The matches that have ended since the last call. It does not wait.
    pub fn finished(&self) -> impl Iterator<Item = (usize, MatchResult)> {
        self.results.try_iter().map(resume_panic)
    }
}

impl Iterator for MatchRunner {
    type Item = (usize, MatchResult);

    fn next(&mut self) -> Option<Self::Item> {
        self.results.recv().ok().map(resume_panic)
    }
}

fn resume_panic<T>(result: Result<T, CaughtPanic>) -> T {
    result.unwrap_or_else(|panic| panic.resume())
}

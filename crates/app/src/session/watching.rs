//! Tournaments in the background, and reels.

use std::time::{Duration, Instant};

use hullsong_cli::play_matches;
use hullsong_game::{Game, Playback, Reel, Tournament};
use hullsong_ui::{Request, Timeline};

use super::Session;

/// Winding and fast watching get this much of a frame, so that the window still answers.
pub(super) const SHARE_OF_A_FRAME: Duration = Duration::from_millis(60);

impl Session<'_> {
    pub(super) fn obey_a_spectator(&mut self, request: Request) -> anyhow::Result<()> {
        match request {
            Request::Tournament(entries, rounds) => {
                let tournament = Tournament::new(entries, rounds, (self.seeds)());
                self.verdicts = Some(play_matches(tournament.clone(), self.content.clone()));
                self.interface.follow_tournament(tournament);
            }
            Request::CallOffTournament => self.verdicts = None,
            Request::WatchMatch(index) => {
                let Some(tournament) = self.interface.tournament() else { return Ok(()) };
                let Some(game) = tournament.game(&self.content, index) else { return Ok(()) };
                let ticks = tournament.matches()[index].verdict.map_or(u64::MAX, |it| it.ticks);
                self.replace_show(Box::new(Reel::new(Playback::of_scenario(game).lasting(ticks))));
            }
            Request::WatchScenario(name) => {
                let game = Game::scenario(self.content.clone(), &self.content.stage(name)?);
                self.replace_show(Box::new(Reel::new(Playback::of_scenario(game))));
            }
            Request::Seek(tick) => {
                self.show.reel().map(|reel| reel.seek(tick)).transpose()?;
                self.director.cut();
            }
            Request::Look(pan, zoom) => self.director.steer_camera(pan, zoom),
            Request::Follow => self.director.release_camera(),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn collect_verdicts(&mut self) {
        let verdicts = self.verdicts.iter().flat_map(|it| it.so_far());
        verdicts.for_each(|(index, verdict)| self.interface.settle_match(index, verdict));
    }

    /// Winds a reel on toward the tick that was sought, and says whether it has farther to go.
    pub(super) fn wind(&mut self) -> bool {
        let Some(reel) = self.show.reel().filter(|it| it.is_winding()) else { return false };
        let (start, mut last) = (Instant::now(), Vec::new());
        while reel.is_winding() && start.elapsed() < SHARE_OF_A_FRAME {
            last = reel.step(&mut |_| {});
        }
        self.director.cut();
        self.director.observe(&last, reel.playback().game().view());
        reel.is_winding()
    }

    pub(super) fn tell_the_time(&mut self) {
        self.interface.set_timeline(self.show.reel().map(|reel| Timeline::of(reel)));
    }
}

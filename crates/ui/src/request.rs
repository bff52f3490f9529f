//! What the interface tells whoever runs the game.

use std::{path::PathBuf, sync::Arc};

use glam::Vec2;
use hullsong_game::{Difficulty, Order};
use hullsong_research::RuleSet;
use hullsong_ship::{Flier, Layout, Note, Song};
use hullsong_sound::Sound;

/// What the game behind the menus is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// It is the title menu's backdrop.
    Title,
    /// The player flies it.
    Flight,
    /// The player flies it, and it is a run.
    Run,
    /// The player flies it, to try out the workshop's design.
    Trial,
    /// The player watches it.
    Watch,
    /// It waits unseen, while the player builds.
    Workshop,
    /// It waits unseen, behind the tables of a tournament.
    Tournament,
}

impl Stage {
    /// Whether the player is at the helm.
    pub fn is_flown(self) -> bool {
        matches!(self, Self::Flight | Self::Run | Self::Trial)
    }
}

/// Something that the interface wants done.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Request {
    /// Start a skirmish in this ship, at this tier.
    Skirmish(Arc<Layout>, u32),
    /// Start a test flight in this ship, against the content's trial at this index.
    Trial(Arc<Layout>, usize),
    /// Start a run from this seed, or from a new one if it is empty.
    NewRun(String, Difficulty, RuleSet),
    /// Take up the run that is saved here.
    Resume(PathBuf),
    /// Move this save to the bin.
    Discard(PathBuf),
    /// Keep a copy of the run under this name.
    SaveAs(String),
    /// Give the run an order.
    Order(Order),
    /// Put the run back on, if a test flight has taken its place.
    BackToRun,
    /// Begin another go of the present one.
    Restart,
    /// Put the title's fight on.
    Title,
    /// Play a note.
    Note(Note),
    /// Play a whole song.
    Sing(Song),
    /// Play the last song again.
    Reprise,
    /// Move the brackets to the next enemy.
    NextTarget,
    /// Begin a tournament of these designs and pilots, over so many rounds.
    Tournament(Vec<(Arc<Layout>, Flier)>, u32),
    /// Play no more of its matches.
    CallOffTournament,
    /// Put on its match at this index.
    WatchMatch(usize),
    /// Put on the stock scenario of this name.
    WatchScenario(&'static str),
    /// Wind the reel to this tick.
    Seek(u64),
    /// Move the camera by so many heights of the view, and multiply that height.
    Look(Vec2, f32),
    /// Let the camera follow the fight.
    Follow,
    /// Play a sound.
    Play(Sound),
    /// Close the window.
    Quit,
}

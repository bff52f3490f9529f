//! What the interface tells whoever runs the game.

use std::{path::PathBuf, sync::Arc};

use glam::Vec2;
use hullsong_game::{
    BreedingSetup, MatchSetup, Opponent, Order, PlayerCommand, ProfileChange, RunSetup,
};
use hullsong_ship::{DesignPilot, Layout, Note, Song};
use hullsong_sound::Sound;

/// What the player is doing, and so what the game behind the screens is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The game is the title menu's backdrop.
    Title,
    /// The player flies a skirmish or a scenario.
    Flight,
    /// The player flies a run.
    Run,
    /// Several people fly a match.
    Match,
    /// The player test-flies the workshop's design.
    Trial,
    /// The player watches a replay, a match or a scenario.
    Watch,
    /// The player builds a ship, and the game waits unseen.
    Workshop,
    /// The player sets up or follows a tournament, and the game waits unseen.
    Tournament,
}

impl Stage {
    /// Whether one player is at the helm, with every device.
    pub fn is_flown(self) -> bool {
        matches!(self, Self::Flight | Self::Run | Self::Trial)
    }
}

/// Something that the interface wants done.
#[derive(Clone, Debug)]
pub enum Request {
    /// Start a skirmish in this ship, at this tier.
    Skirmish(Arc<Layout>, u32),
    /// Start a test flight in this ship, among the hulks of this tier, against these opponents.
    Trial(Arc<Layout>, u32, Vec<Opponent>),
    /// Change the mods, and load them all again.
    Mods(ModChange),
    /// Start a run. If its seed is empty, it gets a new one.
    NewRun(RunSetup),
    /// Change the profile.
    Profile(ProfileChange),
    /// Start this round of a match.
    Match(MatchSetup, u32),
    /// Put the title menu's fight back on, and leave the menus as they are.
    LeaveMatch,
    /// Give a command as one of a match's players.
    MatchCommand(PlayerCommand),
    /// Write a match's set-up as a scenario file of this name.
    SaveScenario(String, MatchSetup),
    /// Play back the fight that is on, which waits meanwhile.
    WatchReplay,
    /// Return from [`Self::WatchReplay`] to the fight.
    EndReplay,
    /// Write the recording of the fight that is on.
    SaveReplay,
    /// Pass the files of the saved replays to [`Interface::show_replays`](crate::Interface::show_replays).
    ListReplays,
    /// Play the recording at this path.
    WatchSavedReplay(PathBuf),
    /// Start to breed ships, or with `None`, stop.
    Breed(Option<BreedingSetup>),
    /// Resume the run that is saved at this path.
    Resume(PathBuf),
    /// Move this save to the bin.
    Discard(PathBuf),
    /// Keep a copy of the run under this name.
    SaveAs(String),
    /// Give the run an order.
    Order(Order),
    /// Return to the run, if a test flight has taken its place.
    BackToRun,
    /// Restart the skirmish or the test flight.
    Restart,
    /// Save the game and go to the title menu.
    Title,
    /// Play a note.
    Note(Note),
    /// Play a whole song.
    Sing(Song),
    /// Play the last song again.
    Reprise,
    /// Move the target brackets to the next enemy.
    NextTarget,
    /// Aim at the next sort of part of the target.
    NextPart,
    /// Zoom the view of the fight out by so many steps, or in if they are negative.
    Zoom(i32),
    /// Begin a tournament of these designs and pilots, over so many rounds.
    Tournament(Vec<(Arc<Layout>, DesignPilot)>, u32),
    /// Stop playing the tournament's matches.
    CancelTournament,
    /// Replay the tournament's match at this index.
    WatchMatch(usize),
    /// Play the stock scenario of this name.
    WatchScenario(&'static str),
    /// Move the replay to this tick.
    Seek(u64),
    /// Take the camera off the fight, and move it.
    MoveCamera {
        /// How far to move it, in heights of the view.
        pan: Vec2,
        /// What to multiply the height of the view by.
        zoom: f32,
    },
    /// Let the camera follow the fight.
    FollowFight,
    /// Fetch a ship from outside the game, and pass it to [`Interface::import`](crate::Interface::import).
    Import(ImportSource),
    /// Play a sound.
    Play(Sound),
    /// Close the window.
    Quit,
}

/// What to do before the mods are loaded again.
#[derive(Clone, Debug)]
pub enum ModChange {
    /// Nothing: the player has changed their files.
    Reload,
    /// Turn the mod at this path on or off.
    SetEnabled(String, bool),
    /// Put the example mod among them.
    InstallExample,
}

/// Where the player wants a ship imported from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImportSource {
    /// The desktop's Open dialog.
    FileDialog,
    /// The desktop's clipboard.
    Clipboard,
}

/// A ship from outside the game, not yet read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Import {
    /// A file that was chosen, pasted or dropped on the window.
    File(PathBuf),
    /// Pasted text, which may be that of a ship file.
    Text(String),
    /// The source gave nothing.
    Nothing(ImportSource),
}

//! The game: [`Command`]s in, [`Event`]s out, and a [`View`] to look at.
//!
//! A run, Skirmish, a scenario, a benchmark and a replay are all a [`Game`], stepped by the same code.

mod galaxies;
mod game;
mod hashing;
mod messages;
mod pacer;
mod packing;
mod recording;
mod reel;
mod run;
mod save;
mod scenario;
mod skirmish;
mod sky;
mod tournament;
mod view;

pub use galaxies::galaxy_of;
pub use game::Game;
pub use messages::{Command, Event};
pub use pacer::Pacer;
pub use packing::{FileKind, Header, LoadError, MAX_UNPACKED_BYTES, SaveLabel};
pub use recording::{Origin, Playback, Recorder, Recording, Verification};
pub use reel::Reel;
pub use run::{
    Anchor, Artifact, BookEntry, Deal, Departure, Destination, Dialling, Difficulty, Entry, Fare,
    Feat, Happenstance, Heading, Held, Information, Landing, News, Order, Outcome, Outlook,
    Passage, Record, Refusal, Relation, RunView, SaveContents, SavedRun, Shop, Site, Timetable,
    Topic, Watch, Way,
};
pub use save::{OpenRefit, Save, StateHash};
pub use skirmish::{NoSuchTier, Phase, Progress};
pub use sky::{Forecast, Sky};
pub use tournament::{MATCH_S, Match, Standing, Tournament, Verdict};
pub use view::View;

const PLAYER_TEAM: hullsong_pilot::Team = hullsong_pilot::Team(0);
const ENEMY_TEAM: hullsong_pilot::Team = hullsong_pilot::Team(1);

//! What pages and their items are called.

use super::{Item, Page, Setting};
use crate::{bindings::Action, devices::Device};

impl Page {
    /// Its title, and one line on what is in it.
    pub(super) fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Title => ("Hullsong", ""),
            Self::NewRun => {
                ("New run", "From the rim of a galaxy to its centre, building as you go.")
            }
            Self::Skirmish => ("Skirmish", "Wave after wave, until your core is gone."),
            Self::Pause(_) => ("Paused", ""),
            Self::Defeat => ("Core lost", ""),
            Self::Options => {
                ("Options", "Speed, assists, the window, text size, colours and sound.")
            }
            Self::Sound => ("Sound", "Three volumes, and the microphone."),
            Self::Picture => ("Picture", "The window, text size, colours, shake and flashes."),
            Self::Play => ("Play", "Game speed, assists and the sticks."),
            Self::Voice => ("Sing by voice", "Hum your songs into a microphone."),
            Self::Hints => ("Hints", "Read any hint again."),
            Self::Controls => ("Controls", "See or change any key or button."),
            Self::Bindings(place) => (place.title(), ""),
            Self::Trouble(title) => (title, ""),
        }
    }
}

impl Item {
    /// Its label, and one line on what it does.
    pub(crate) fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Open(page) => page.words(),
            Self::Setting(setting) => setting.words(),
            Self::RunDifficulty => Setting::Difficulty.words(),
            Self::Binding(action) => (
                action.label(),
                "Choose it, and press a new key or button. The other devices keep theirs.",
            ),
            Self::Hint(lesson) => (lesson.card(Device::Keyboard).title, ""),
            Self::Summon(Action::Travel) => {
                ("Travel", "Your drives and artifacts, and every way across the galaxy.")
            }
            Self::Summon(Action::Research) => {
                ("Research", "Lasting gains, for each system that you clear.")
            }
            Self::Summon(_) => ("Songbook", "What each song does, and how to find its motifs."),
            Self::Continue => ("Continue", ""),
            Self::Begin => ("Begin", "A run takes an hour or two, and saves itself."),
            Self::Seed => ("Seed", "Any text. The same seed makes the same galaxy."),
            Self::Saves => ("Saved runs", ""),
            Self::Matter => ("Lives", "Time-freezing matter: set a unit here, or return to one."),
            Self::SaveAs => ("Save a copy", "The run also saves itself, twice a minute."),
            Self::Fight => ("Fight", Page::Skirmish.words().1),
            Self::Workshop => ("Workshop", "Build a ship, wire it up, and try it out."),
            Self::Tournament => {
                ("Tournament", "Have your designs fight each other, and watch any match.")
            }
            Self::Armada => ("Watch the armada", "Two fleets of a hundred ships."),
            Self::Resume => ("Resume", ""),
            Self::StartAgain => ("Start again", "Give up this go, and begin a new one."),
            Self::AnotherGo => ("Another go", ""),
            Self::Title => ("Title menu", ""),
            Self::Quit => ("Quit", "A run is saved as you leave it."),
            Self::Back => ("Back", ""),
            Self::GoOn => ("Go on", ""),
            Self::StockControls => {
                ("Reset all controls", "Every key and button goes back to how it came.")
            }
            Self::Relearn => {
                ("Teach me again", "Each hint shows in flight once more, when it is of use.")
            }
        }
    }
}

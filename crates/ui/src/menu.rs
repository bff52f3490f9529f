//! What each menu holds.

mod controls;
mod draw;
mod meter;

use std::sync::Arc;

use hullsong_game::Difficulty;
use hullsong_research::RuleSet;
use hullsong_ship::Layout;

pub(crate) use self::draw::{Pointed, draw};

use crate::{Options, Stage, options::VOLUME_STEPS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Page {
    Title,
    NewRun,
    Skirmish,
    /// With a word on why, unless the player asked for it.
    Pause(Option<&'static str>),
    Defeat,
    Options,
    Voice,
    Controls,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Continue,
    NewRun,
    Begin,
    Seed,
    Saves,
    Songbook,
    Travel,
    Research,
    Voice,
    Matter,
    SaveAs,
    Skirmish,
    Fight,
    Workshop,
    Tournament,
    Armada,
    Resume,
    StartAgain,
    AnotherGo,
    Controls,
    Options,
    Title,
    Quit,
    Back,
    Setting(Setting),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Difficulty,
    Ship,
    Tier,
    /// The one at this index of the options.
    Volume(usize),
    Microphone,
    Research,
    FlightAssist,
    Shake,
    Flashes,
    Rumble,
    Meters,
}

/// What the menus have to offer and to tell.
#[derive(Clone, Debug)]
pub(crate) struct Choices {
    /// The highest tier that Skirmish can start at.
    pub(crate) last_tier: u32,
    /// The ships that it can be flown in, which begin with the starter.
    pub(crate) hangar: Vec<Arc<Layout>>,
    /// A line for each mod that was left out.
    pub(crate) skipped_mods: Vec<String>,
    /// The seed of the next run, or nothing for a new one.
    pub(crate) seed: String,
    /// A line on the run that Continue takes up, if there is one.
    pub(crate) last_run: Option<String>,
}

impl Choices {
    pub(crate) fn ship(&self, options: &Options) -> &Arc<Layout> {
        &self.hangar[options.ship.min(self.hangar.len() - 1)]
    }
}

/// A page that is open.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Menu {
    pub(crate) page: Page,
    items: &'static [Item],
    selected: usize,
}

impl Menu {
    pub(crate) fn new(page: Page, stage: Stage, choices: &Choices) -> Self {
        use Item::*;
        let items: &[Item] = match page {
            Page::Title => &[
                Continue, NewRun, Saves, Skirmish, Workshop, Tournament, Armada, Controls, Options,
                Quit,
            ][usize::from(choices.last_run.is_none())..],
            Page::NewRun => &[
                Begin,
                Setting(self::Setting::Difficulty),
                Setting(self::Setting::Research),
                Seed,
                Back,
            ],
            Page::Skirmish => {
                &[Fight, Setting(self::Setting::Ship), Setting(self::Setting::Tier), Back]
            }
            Page::Pause(_) if stage == Stage::Run => &[
                Resume,
                Research,
                Songbook,
                Matter,
                SaveAs,
                Setting(self::Setting::Difficulty),
                Travel,
                Controls,
                Options,
                Title,
                Quit,
            ],
            Page::Pause(_) if stage == Stage::Watch => &[Resume, Options, Quit],
            Page::Pause(_) if stage == Stage::Trial => {
                &[Resume, Workshop, StartAgain, Controls, Options, Songbook]
            }
            Page::Pause(_) => {
                &[Resume, StartAgain, Controls, Options, Songbook, Workshop, Title, Quit]
            }
            Page::Defeat if stage == Stage::Trial => &[Workshop, AnotherGo],
            Page::Defeat => &[AnotherGo, Workshop, Title, Quit],
            Page::Options => &[
                Setting(self::Setting::Volume(0)),
                Setting(self::Setting::Volume(1)),
                Setting(self::Setting::Volume(2)),
                Setting(self::Setting::FlightAssist),
                Setting(self::Setting::Shake),
                Setting(self::Setting::Flashes),
                Setting(self::Setting::Rumble),
                Setting(self::Setting::Meters),
                Voice,
                Back,
            ],
            Page::Voice => &[Setting(self::Setting::Microphone), Back],
            Page::Controls => &[Back],
        };
        Self { page, items, selected: 0 }
    }

    pub(crate) fn item(&self) -> Item {
        self.items[self.selected]
    }

    /// Moves the selection, round the ends.
    pub(crate) fn step(&mut self, rows: isize) {
        self.selected =
            (self.selected as isize + rows).rem_euclid(self.items.len() as isize) as usize;
    }

    /// Whether there is something behind this page to go back to.
    pub(crate) fn can_close(&self) -> bool {
        !matches!(self.page, Page::Title | Page::Defeat)
    }
}

impl Item {
    /// Its label, and one line on what it does.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Continue => ("Continue", ""),
            Self::NewRun => {
                ("New run", "From the rim of a galaxy to its centre, building as you go.")
            }
            Self::Begin => ("Begin", "A run takes an hour or two, and saves itself."),
            Self::Seed => ("Seed", "Any text. The same seed makes the same galaxy."),
            Self::Saves => ("Saved runs", ""),
            Self::Matter => {
                ("Time-freezing matter", "Your lives: set a unit here, or return to one.")
            }
            Self::SaveAs => {
                ("Save a copy", "The run also saves itself on every jump, refit and quit.")
            }
            Self::Setting(Setting::Difficulty) => (
                "Difficulty",
                "Easy never runs out of lives, and Hard has no copies. Change it at any time.",
            ),
            Self::Fight => ("Fight", "Wave after wave, until your core is gone."),
            Self::Skirmish => ("Skirmish", "Wave after wave, until your core is gone."),
            Self::Workshop => ("Workshop", "Build a ship, wire it up, and try it out."),
            Self::Setting(Setting::Ship) => {
                ("Ship", "Skirmish can be flown in any design of your library.")
            }
            Self::Tournament => {
                ("Tournament", "Have your designs fight each other, and watch any match.")
            }
            Self::Armada => ("Watch the armada", "Two fleets of a hundred ships."),
            Self::Setting(Setting::Meters) => {
                ("Performance", "Shows what each frame and each tick costs. F3 does too.")
            }
            Self::Resume => ("Resume", ""),
            Self::StartAgain => ("Start again", "Give up this go, and begin a new one."),
            Self::AnotherGo => ("Another go", ""),
            Self::Controls => ("Controls", ""),
            Self::Options => ("Options", ""),
            Self::Title => ("Title menu", ""),
            Self::Quit => ("Quit", ""),
            Self::Back => ("Back", ""),
            Self::Setting(Setting::Tier) => ("Starting tier", "Higher tiers send larger ships."),
            Self::Setting(Setting::Volume(index)) => (["Volume", "Music", "Effects"][index], ""),
            Self::Setting(Setting::Microphone) => {
                ("Microphone", "In flight, hum a root and then the three notes of a song.")
            }
            Self::Setting(Setting::Research) => (
                "Research",
                "Points from the core and labs; one point, for one thing at a time; or 100 to share.",
            ),
            Self::Travel => {
                ("Travel", "Your drives and artifacts, and every way across the galaxy.")
            }
            Self::Songbook => ("Songbook", "What each song does, and how to find its motifs."),
            Self::Research => ("Research", "Lasting gains, for each system that you clear."),
            Self::Voice => ("Sing by voice", "Hum your songs into a microphone."),
            Self::Setting(Setting::FlightAssist) => {
                ("Flight assist", "Brakes when you let go, and caps your speed.")
            }
            Self::Setting(Setting::Shake) => ("Screen shake", ""),
            Self::Setting(Setting::Flashes) => {
                ("Flashes", "Of hits, blasts and the screen's edge.")
            }
            Self::Setting(Setting::Rumble) => ("Rumble", "For a gamepad."),
        }
    }
}

impl Setting {
    fn value(self, options: &Options, choices: &Choices) -> String {
        let switch = |is_on| if is_on { "On" } else { "Off" }.to_owned();
        match self {
            Self::Difficulty => options.difficulty.title().into(),
            Self::Ship => choices.ship(options).design().name().into(),
            Self::Tier => options.tier.to_string(),
            Self::Volume(index) => format!("{}%", 100 * options.volumes[index] / VOLUME_STEPS),
            Self::Microphone => switch(options.microphone),
            Self::Research => options.research.title().into(),
            Self::FlightAssist => switch(options.flight_assist),
            Self::Shake => switch(options.comfort.shake),
            Self::Flashes => switch(options.comfort.flashes),
            Self::Rumble => switch(options.rumble),
            Self::Meters => switch(options.meters),
        }
    }

    /// The volume stops at its ends, so that silence is never one press from full blast.
    pub(crate) fn change(self, options: &mut Options, steps: i32, choices: &Choices) {
        let (last_tier, ships) = (choices.last_tier, choices.hangar.len());
        match self {
            Self::Difficulty => {
                options.difficulty = cycled(Difficulty::ALL, options.difficulty as usize, steps)
            }
            Self::Research => {
                options.research = cycled(RuleSet::ALL, options.research as usize, steps)
            }
            Self::Microphone => options.microphone ^= true,
            Self::Ship => {
                options.ship = (options.ship + ships).saturating_add_signed(steps as isize) % ships
            }
            Self::Tier => {
                options.tier =
                    (options.tier + last_tier - 1).saturating_add_signed(steps) % last_tier + 1;
            }
            Self::Volume(index) => {
                options.volumes[index] =
                    options.volumes[index].saturating_add_signed(steps).min(VOLUME_STEPS);
            }
            Self::FlightAssist => options.flight_assist ^= true,
            Self::Shake => options.comfort.shake ^= true,
            Self::Flashes => options.comfort.flashes ^= true,
            Self::Rumble => options.rumble ^= true,
            Self::Meters => options.meters ^= true,
        }
    }
}

pub(crate) fn cycled<T: Copy>(all: &[T], from: usize, steps: i32) -> T {
    all[(from + all.len()).saturating_add_signed(steps as isize) % all.len()]
}

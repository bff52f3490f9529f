//! The pages of the menus, their items, and what each is called.

use super::settings::{SEED_HELP, Setting};
use crate::{
    Stage,
    input::{Action, Device, Scope},
    stack::Context,
    tutor::Lesson,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Page {
    Title,
    NewRun,
    Arena,
    Skirmish,
    /// The pause menu, with the reason if the game paused itself.
    Pause(Option<&'static str>),
    Defeat,
    Options,
    Sound,
    Picture,
    Play,
    Voice,
    Hints,
    Controls,
    /// The bindings of the actions whose first scope is this one.
    Bindings(Scope),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Item {
    Open(Page),
    Setting(Setting),
    Binding(Action),
    Hint(Lesson),
    Continue,
    Begin,
    Daily,
    Starters,
    Rivals,
    History,
    Codex,
    Match,
    Rematch,
    LeaveMatch,
    Breeding,
    Replays,
    Report,
    Seed,
    Saves,
    Perks,
    Lives,
    Travel,
    Research,
    Songbook,
    Messages,
    SaveCopy,
    Fight,
    Workshop,
    Tournament,
    Armada,
    Mods,
    Resume,
    StartAgain,
    AnotherGo,
    Title,
    Quit,
    Back,
    ResetControls,
    ResetHints,
}

/// What an item is called, and one line on what it does.
pub(super) struct Wording {
    pub(super) label: &'static str,
    pub(super) description: &'static str,
}

impl Page {
    /// Whether there is something behind the page to go back to.
    pub(super) fn can_close(self) -> bool {
        !matches!(self, Self::Title | Self::Defeat)
    }

    /// The items that the page offers now. There is always one at least.
    pub(super) fn items(self, cx: &Context) -> Vec<Item> {
        use Item::*;
        let mut items = self.all_items(cx.stage);
        items.retain(|item| match item {
            Continue => cx.saves.iter().any(|save| save.can_continue()),
            Saves => !cx.saves.is_empty(),
            Perks => cx.view.run().is_some_and(|run| {
                run.perks().held().next().is_some() || run.perks().source().is_some()
            }),
            History => !cx.profile.runs().is_empty(),
            Setting(self::Setting::Challenge) => cx.profile.highest_challenge() > 0,
            Daily | Starters | Rivals | Codex | Match | Rematch | LeaveMatch | Breeding
            | Replays | Report | Open(_) | Setting(_) | Binding(_) | Hint(_) | Begin | Seed
            | Travel | Research | Songbook | Lives | Messages | SaveCopy | Fight | Workshop
            | Tournament | Armada | Mods | Resume | StartAgain | AnotherGo | Title | Quit
            | Back | ResetControls | ResetHints => true,
        });
        items
    }

    #[rustfmt::skip]
    fn all_items(self, stage: Stage) -> Vec<Item> {
        use {self::Setting as S, Item::*};
        let controls = Open(Self::Controls);
        let options = Open(Self::Options);
        let settings = |settings: &[S], more: &[Item]| {
            settings.iter().copied().map(Setting).chain(more.iter().copied()).chain([Back]).collect()
        };
        match self {
            Self::Title => vec![
                Continue, Open(Self::NewRun), Saves, Open(Self::Arena), Workshop, History, Codex,
                Mods, controls, options, Quit,
            ],
            Self::Arena => vec![Match, Open(Self::Skirmish), Tournament, Breeding, Replays, Armada, Back],
            Self::NewRun => vec![
                Begin, Setting(S::Starter), Starters, Setting(S::Challenge), Setting(S::Difficulty),
                Setting(S::Research), Seed, Rivals, Daily, Back,
            ],
            Self::Skirmish => vec![Fight, Setting(S::Ship), Setting(S::Tier), Back],
            Self::Pause(_) => match stage {
                Stage::Run => vec![
                    Resume, Perks, Research, Songbook, Travel, Lives, Messages, SaveCopy,
                    Setting(S::RunDifficulty), Open(Self::Hints), controls, options, Title, Quit,
                ],
                Stage::Trial => {
                    vec![Resume, Workshop, StartAgain, controls, options, Songbook, Messages]
                }
                Stage::Flight => vec![
                    Resume, StartAgain, controls, options, Songbook, Messages, Workshop, Title, Quit,
                ],
                Stage::Match => vec![Resume, Rematch, LeaveMatch, controls, options, Title, Quit],
                Stage::Watch | Stage::Title | Stage::Workshop | Stage::Tournament => {
                    vec![Resume, options, Quit]
                }
            },
            Self::Defeat if stage == Stage::Trial => vec![Workshop, AnotherGo],
            Self::Defeat => vec![AnotherGo, Report, Workshop, Title, Quit],
            Self::Options => vec![
                Open(Self::Play), Open(Self::Picture), Open(Self::Sound), controls,
                Open(Self::Hints), Back,
            ],
            Self::Sound => settings(&[S::Volume, S::Music, S::Effects], &[Open(Self::Voice)]),
            Self::Picture => settings(&[
                S::Window, S::Vsync, S::Quality, S::TextScale, S::Palette, S::Shake, S::Flashes,
                S::Performance,
            ], &[]),
            Self::Play => settings(&[
                S::GameSpeed, S::FlightAssist, S::AimAssist, S::LeftDeadZone, S::RightDeadZone,
                S::SwapSticks, S::Rumble,
            ], &[]),
            Self::Voice => settings(&[S::Microphone], &[]),
            Self::Hints => [&Lesson::ALL.map(Hint)[..], &[Setting(S::Hints), ResetHints, Back]].concat(),
            Self::Controls => {
                let scopes = [Scope::Run, Scope::Menus, Scope::Workshop, Scope::Maps, Scope::Viewer];
                [&scopes.map(|scope| Open(Self::Bindings(scope)))[..], &[ResetControls, Back]].concat()
            }
            Self::Bindings(scope) => {
                let listed = Action::ALL.iter().filter(|action| action.scopes().first() == Some(&scope));
                listed.copied().map(Binding).chain([Back]).collect()
            }
        }
    }

    pub(super) fn wording(self) -> Wording {
        let (label, description) = match self {
            Self::Title => ("Hullsong", ""),
            Self::NewRun => {
                ("New run", "From the rim of a galaxy to its centre, building as you go.")
            }
            Self::Arena => {
                ("Arena", "Fight your friends on one screen, and test and breed your designs.")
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
            Self::Bindings(scope) => (scope.title(), ""),
        };
        Wording { label, description }
    }
}

impl Item {
    pub(super) fn wording(self) -> Wording {
        let (label, description) = match self {
            Self::Open(page) => return page.wording(),
            Self::Setting(setting) => return setting.wording(),
            Self::Binding(action) => (
                action.label(),
                "Choose it, and press a new key or button. The other devices keep theirs.",
            ),
            Self::Hint(lesson) => (lesson.card(Device::Keyboard).title, ""),
            Self::Travel => {
                ("Travel", "Your drives and artifacts, and every way across the galaxy.")
            }
            Self::Research => {
                ("Research", "New parts and lasting gains, for each system that you clear.")
            }
            Self::Songbook => ("Songbook", "What each song does, and how to find its motifs."),
            Self::Messages => ("Messages", "Read the latest messages again."),
            Self::Continue => ("Continue", ""),
            Self::Begin => ("Begin", "A run takes an hour or two, and saves itself."),
            Self::Daily => (
                "Seed of the day",
                "Today's galaxy and ship are the same for everyone. It is played on Normal, with no rivals.",
            ),
            Self::Starters => (
                "All ships",
                "See every starting ship and what unlocks it, or start in a design of your own.",
            ),
            Self::Rivals => {
                ("Rivals", "Your old ships come back to fight you, and your designs can join them.")
            }
            Self::History => ("History", "Every run that you have flown."),
            Self::Codex => ("Codex", "The ships, Wardens, perks and songs that you know."),
            Self::Match => (
                "Match",
                "Up to four people and twelve computer pilots, against each other or together against waves.",
            ),
            Self::Rematch => ("Start the round again", "This round counts for nobody."),
            Self::LeaveMatch => ("Change ships", "Leave this round, and go back to the set-up."),
            Self::Breeding => {
                ("Breeding", "Improve ships by mutation and duels, one generation after another.")
            }
            Self::Replays => ("Replays", "Watch a fight that you have saved from its report."),
            Self::Report => {
                ("Fight report", "What dealt the damage and what took it, and the replay.")
            }
            Self::Seed => ("Seed", SEED_HELP),
            Self::Saves => ("Saved runs", ""),
            Self::Lives => ("Lives", "Set a checkpoint here, or spend a life to return to one."),
            Self::Perks => ("Perks", "Read your perks, and pay to make them stronger."),
            Self::SaveCopy => ("Save a copy", "The run also saves itself, twice a minute."),
            Self::Fight => ("Fight", Page::Skirmish.wording().description),
            Self::Workshop => ("Workshop", "Build a ship, wire it up, and try it out."),
            Self::Tournament => {
                ("Tournament", "Have your designs fight each other, and watch any match.")
            }
            Self::Armada => ("Watch the armada", "Two fleets of a hundred ships."),
            Self::Mods => ("Mods", "See your mods and their errors, and turn them on and off."),
            Self::Resume => ("Resume", ""),
            Self::StartAgain => ("Start again", "Give up this go, and begin a new one."),
            Self::AnotherGo => ("Another go", ""),
            Self::Title => ("Title menu", ""),
            Self::Quit => ("Quit", "A run is saved as you leave it."),
            Self::Back => ("Back", ""),
            Self::ResetControls => {
                ("Reset all controls", "Every key and button goes back to how it came.")
            }
            Self::ResetHints => {
                ("Teach me again", "Each hint shows in flight once more, when it is of use.")
            }
        };
        Wording { label, description }
    }
}

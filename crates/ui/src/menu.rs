//! What each menu holds.

mod controls;
mod draw;
mod meter;
mod settings;
mod words;

use std::sync::Arc;

use hullsong_game::Difficulty;
use hullsong_research::RuleSet;
use hullsong_ship::Layout;

pub(crate) use self::{
    draw::{Backing, Pointed, draw},
    settings::Setting,
};
use crate::{
    Stage,
    bindings::{Action, Place},
    lists::stepped,
    tutor::{Lesson, Tutor},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Page {
    Title,
    NewRun,
    Skirmish,
    /// With a word on why, unless the player asked for it.
    Pause(Option<&'static str>),
    Defeat,
    Options,
    Sound,
    Picture,
    Play,
    Voice,
    Hints,
    Controls,
    /// Of the actions that are listed under this place.
    Bindings(Place),
    /// Something went wrong that the player must read.
    Trouble(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Open(Page),
    /// Opens what this action does in flight.
    Summon(Action),
    Continue,
    Begin,
    Seed,
    Saves,
    Matter,
    SaveAs,
    Fight,
    Workshop,
    Tournament,
    Armada,
    Resume,
    StartAgain,
    AnotherGo,
    Title,
    Quit,
    Back,
    GoOn,
    Setting(Setting),
    /// The difficulty of the run that is being played.
    RunDifficulty,
    Binding(Action),
    StockControls,
    Hint(Lesson),
    Relearn,
}

impl Item {
    /// Whether it holds a value that steps left and right.
    pub(crate) fn has_value(self) -> bool {
        matches!(self, Self::Setting(_) | Self::RunDifficulty)
    }
}

/// What the menus have to offer and to tell, and what is chosen in them for this sitting only.
#[derive(Clone, Debug, Default)]
pub(crate) struct Choices {
    /// Of the next run.
    pub(crate) research: RuleSet,
    /// Of the next run. The one that is being played is read from the game.
    pub(crate) difficulty: Difficulty,
    /// The seed of the next run, or nothing for a new one.
    pub(crate) seed: String,
    /// Where Skirmish starts, and the highest tier that it can.
    pub(crate) tier: u32,
    pub(crate) last_tier: u32,
    /// The ships that it can be flown in, which begin with the starter, and the index of the chosen
    /// one.
    pub(crate) hangar: Vec<Arc<Layout>>,
    pub(crate) ship: usize,
    /// A line for each mod that was left out.
    pub(crate) skipped_mods: Vec<String>,
    /// A line on the run that Continue takes up, if there is one.
    pub(crate) last_run: Option<String>,
    pub(crate) has_saves: bool,
}

impl Choices {
    pub(crate) fn ship(&self) -> &Arc<Layout> {
        &self.hangar[self.ship.min(self.hangar.len() - 1)]
    }
}

/// A page that is open.
#[derive(Clone, Debug)]
pub(crate) struct Menu {
    pub(crate) page: Page,
    items: Vec<Item>,
    selected: usize,
    /// The first row in sight.
    top: usize,
    /// Stands in place of the line on the selected item, until the selection moves.
    pub(crate) remark: Option<String>,
    /// How much longer it waits for the press that the selected action is to be bound to.
    pub(crate) listening_s: Option<f32>,
}

impl Menu {
    pub(crate) fn new(page: Page, stage: Stage, choices: &Choices, tutor: &Tutor) -> Self {
        let mut items = page.items(stage);
        items.retain(|item| match *item {
            Item::Continue => choices.last_run.is_some(),
            Item::Saves => choices.has_saves,
            Item::Summon(action) => tutor.offers(action),
            _ => true,
        });
        Self { page, items, selected: 0, top: 0, remark: None, listening_s: None }
    }

    pub(crate) fn item(&self) -> Item {
        self.items[self.selected]
    }

    /// The same page as `choices` now have it, with the same item selected if it is still there.
    pub(crate) fn refresh(&mut self, stage: Stage, choices: &Choices, tutor: &Tutor) {
        let selected = self.item();
        self.items = Self::new(self.page, stage, choices, tutor).items;
        self.selected = self.items.iter().position(|&item| item == selected).unwrap_or(0);
    }

    /// Moves the selection, round the ends.
    pub(crate) fn step(&mut self, rows: i32) {
        self.select(stepped(self.selected, rows, self.items.len()));
    }

    fn select(&mut self, index: usize) {
        self.selected = index;
        self.remark.take_if(|_| !matches!(self.page, Page::Trouble(_)));
    }

    /// Whether there is something behind this page to go back to.
    pub(crate) fn can_close(&self) -> bool {
        !matches!(self.page, Page::Title | Page::Defeat | Page::Trouble(_))
    }
}

impl Page {
    fn items(self, stage: Stage) -> Vec<Item> {
        use {self::Setting as S, Item::*};
        let [controls, options, songbook] =
            [Open(Self::Controls), Open(Self::Options), Summon(Action::Songbook)];
        let settings = |list: &[S], more: &[Item]| {
            list.iter().copied().map(Setting).chain(more.iter().copied()).chain([Back]).collect()
        };
        match self {
            Self::Title => {
                let [new_run, skirmish] = [Self::NewRun, Self::Skirmish].map(Open);
                vec![
                    Continue, new_run, Saves, skirmish, Workshop, Tournament, Armada, controls,
                    options, Quit,
                ]
            }
            Self::NewRun => vec![Begin, Setting(S::Difficulty), Setting(S::Research), Seed, Back],
            Self::Skirmish => vec![Fight, Setting(S::Ship), Setting(S::Tier), Back],
            Self::Pause(_) => match stage {
                Stage::Run => vec![
                    Resume,
                    Summon(Action::Research),
                    songbook,
                    Summon(Action::Travel),
                    Matter,
                    SaveAs,
                    RunDifficulty,
                    Open(Self::Hints),
                    controls,
                    options,
                    Title,
                    Quit,
                ],
                Stage::Watch => vec![Resume, options, Quit],
                Stage::Trial => vec![Resume, Workshop, StartAgain, controls, options, songbook],
                _ => vec![Resume, StartAgain, controls, options, songbook, Workshop, Title, Quit],
            },
            Self::Defeat if stage == Stage::Trial => vec![Workshop, AnotherGo],
            Self::Defeat => vec![AnotherGo, Workshop, Title, Quit],
            Self::Options => {
                let pages = [Self::Play, Self::Picture, Self::Sound, Self::Controls, Self::Hints];
                settings(&[], &pages.map(Open))
            }
            Self::Sound => settings(&[S::Volume, S::Music, S::Effects], &[Open(Self::Voice)]),
            Self::Picture => settings(
                &[
                    S::Window,
                    S::Vsync,
                    S::Quality,
                    S::TextScale,
                    S::Palette,
                    S::Shake,
                    S::Flashes,
                    S::Performance,
                ],
                &[],
            ),
            Self::Play => settings(
                &[
                    S::GameSpeed,
                    S::FlightAssist,
                    S::AimAssist,
                    S::LeftDeadZone,
                    S::RightDeadZone,
                    S::SwapSticks,
                    S::Rumble,
                ],
                &[],
            ),
            Self::Voice => settings(&[S::Microphone], &[]),
            Self::Hints => {
                Lesson::ALL.map(Hint).into_iter().chain(settings(&[S::Hints], &[Relearn])).collect()
            }
            Self::Controls => {
                use Place::*;
                let pages = [InRun, InMenus, InWorkshop, OnMaps, InViewer]
                    .map(|it| Open(Self::Bindings(it)));
                settings(&[], &[&pages[..], &[StockControls]].concat())
            }
            Self::Bindings(place) => {
                let listed = Action::ALL.iter().filter(|it| it.places().first() == Some(&place));
                listed.copied().map(Binding).chain([Back]).collect()
            }
            Self::Trouble(_) => vec![GoOn, Quit],
        }
    }
}

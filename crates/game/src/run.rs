//! A run: one ship on its way from the rim of a galaxy to its centre.
//!
//! [`Run`] is all that a save keeps of it. A [`RunView`] reads it and checks orders, and a [`Turn`]
//! changes it.

mod area;
mod arrival;
mod autopilot;
mod berths;
mod chart;
mod cruise;
mod field;
mod fitting;
mod haven;
mod here;
mod listing;
mod matter;
mod meetings;
mod news;
mod orders;
mod record;
mod roster;
mod shop;
mod songbook;
mod stargazing;
mod study;
#[cfg(test)]
mod tests;
mod travel;
mod variety;
mod view;
mod wardens;
mod ways;

use std::{
    collections::BTreeSet,
    sync::{Arc, OnceLock},
};

use hullsong_arena::{Arena, Environment, Event as Fight};
use hullsong_content::{Content, Seed};
use hullsong_economy::Pixels;
use hullsong_editor::Blueprints;
use hullsong_galaxy::{Galaxy, Square};
use hullsong_pilot::{Helm, ShipId};
use hullsong_research::Research;
use hullsong_ship::{Design, Ship};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

pub use self::{
    berths::Destination,
    chart::Outlook,
    listing::{Heading, SaveContents, SavedRun},
    matter::Anchor,
    meetings::{Deal, Entry, Happenstance, Held, Landing, Relation, Topic, Watch},
    news::News,
    orders::{Order, Refusal},
    record::{Outcome, Record},
    shop::Shop,
    songbook::Feat,
    view::RunView,
    ways::{
        Artifact, BookEntry, Departure, Dialling, Fare, Information, Passage, Site, Timetable, Way,
    },
};
use self::{
    chart::Chart,
    here::Here,
    matter::Matter,
    meetings::{Meetings, Staging},
    songbook::Songbook,
    wardens::Wardens,
    ways::Lore,
};
use crate::{Command, Event, LoadError, galaxies};

/// How hard a run is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Difficulty {
    /// The ship takes less harm, and time-freezing matter never runs out.
    Easy,
    /// As the game is balanced.
    #[default]
    Normal,
    /// The ship takes more harm, and there are no named saves.
    Hard,
}

impl Difficulty {
    /// From the easiest up.
    pub const ALL: &[Self] = &[Self::Easy, Self::Normal, Self::Hard];

    /// Its name, with a capital.
    pub fn title(self) -> &'static str {
        ["Easy", "Normal", "Hard"][self as usize]
    }

    /// Whether the player may save named copies of a run.
    pub fn allows_copies(self) -> bool {
        self != Self::Hard
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Run {
    seed: String,
    /// These and the next two follow from it.
    galaxy_seed: u64,
    event_seed: u64,
    #[serde(skip)]
    peoples: OnceLock<Arc<[hullsong_encounter::People]>>,
    #[serde(skip)]
    galaxy: OnceLock<Arc<Galaxy>>,
    /// Seeds each system's arena and pilots, so that fights differ but replay exactly.
    combat: ChaCha8Rng,
    difficulty: Difficulty,
    pub(crate) player: ShipId,
    /// Shots fired and metres flown in earlier arenas.
    pub(crate) earlier_totals: (u64, f64),
    helm: Helm,
    /// What the ship is built as, which outlives it.
    design: Arc<Design>,
    /// A design of the library that the player is building toward.
    ghost: Option<Arc<Design>>,
    purse: Pixels,
    blueprints: Blueprints,
    /// How long the ship has been dead.
    lost_ticks: Option<u32>,
    here: Here,
    passage: Option<Passage>,
    lore: Lore,
    meetings: Meetings,
    staging: Option<Staging>,
    chart: Chart,
    matter: Matter,
    wardens: Wardens,
    songbook: Songbook,
    pub(crate) research: Research,
    /// The systems whose clearing was a turn of it.
    cleared: BTreeSet<Square>,
    record: Record,
}

/// A run with all that it acts on, for one tick.
pub(crate) struct Turn<'a> {
    pub(crate) run: &'a mut Run,
    pub(crate) arena: &'a mut Arena,
    pub(crate) content: &'a Content,
    pub(crate) events: &'a mut Vec<Event>,
}

/// What a new player may place.
fn first_blueprints(content: &Content) -> Blueprints {
    let mut blueprints = Blueprints::default();
    content.run().starting_parts.iter().for_each(|it| blueprints.learn(it, content.catalogue()));
    blueprints
}

impl Run {
    pub(crate) fn start(
        content: &Content,
        (text, seed): (&str, Seed),
        difficulty: Difficulty,
    ) -> (Self, Arena) {
        let (plan, galaxy_seed) = (content.run(), galaxies::stream_of(seed));
        let galaxy = galaxies::shared(galaxy_seed);
        let mut run = Self {
            seed: text.trim().into(),
            galaxy_seed,
            event_seed: seed.stream("events"),
            peoples: OnceLock::new(),
            meetings: Meetings::default(),
            staging: None,
            galaxy: galaxy.clone().into(),
            combat: ChaCha8Rng::seed_from_u64(seed.stream("combat")),
            difficulty,
            player: ShipId::default(),
            earlier_totals: (0, 0.0),
            helm: Helm::default(),
            design: plan.player.design().clone(),
            ghost: None,
            purse: plan.pixels,
            blueprints: first_blueprints(content),
            lost_ticks: None,
            here: Here::void(&galaxy, galaxy.home(), "", 1.0, content),
            passage: None,
            lore: Lore::default(),
            chart: Chart::default(),
            matter: Matter::default(),
            wardens: Wardens::default(),
            songbook: Songbook::default(),
            research: Research::default(),
            cleared: BTreeSet::new(),
            record: Record::new(&plan.player),
        };
        let mut arena = Arena::new(content.rules(), plan.player.length_m(), 0);
        let mut turn = Turn { run: &mut run, arena: &mut arena, content, events: &mut Vec::new() };
        turn.arrive(galaxy.home(), Ship::new(plan.player.clone()), Vec::new());
        (run, arena)
    }

    pub(crate) fn step_the_sky(&mut self, arena: &Arena, content: &Content) -> Environment {
        self.here.sky.step(&mut self.here.tree);
        self.environment(arena, content)
    }

    fn environment(&self, arena: &Arena, content: &Content) -> Environment {
        let mut environment = self.here.sky.environment(arena, content);
        environment.space.moorings = self.here.moorings(arena.ps());
        self.passage.iter().for_each(|it| it.surround(&mut environment));
        environment
    }

    fn earn(&mut self, pay: Pixels) {
        self.purse += pay;
        self.record.pixels_earned += pay;
    }

    fn galaxy(&self) -> &Arc<Galaxy> {
        self.galaxy.get_or_init(|| galaxies::shared(self.galaxy_seed))
    }

    /// Whether a saved run can go on with this `content`. Every part of the player's is among the
    /// blueprints.
    pub(crate) fn check(&self, content: &Content) -> Result<(), LoadError> {
        self.here.sky.check()?;
        let missing = self.blueprints.kinds().find(|kind| content.catalogue().get(kind).is_err());
        missing.map_or(Ok(()), |kind| Err(LoadError::MissingPart(kind.into())))?;
        let missing = self.research.learnt().find(|id| content.technologies().get(id).is_none());
        missing.map_or(Ok(()), |id| Err(LoadError::MissingTechnology(id.into())))
    }
}

impl Turn<'_> {
    fn view(&self) -> RunView<'_> {
        RunView { run: self.run, arena: self.arena, content: self.content }
    }

    fn tell(&mut self, news: News) {
        self.events.push(Event::Run(news));
    }

    pub(crate) fn obey(&mut self, command: &Command) {
        match command {
            Command::Helm(helm) => {
                self.run.helm = helm.bounded();
                self.give_the_helm();
                if helm.is_moving() {
                    self.switch_off_the_autopilot();
                }
            }
            Command::Order(order) => {
                self.carry_out(order).unwrap_or_else(|refusal| self.tell(News::Refused(refusal)));
            }
            _ => {}
        }
    }

    /// What follows from a tick of the arena, in which these things happened.
    pub(crate) fn advance(&mut self, fight: &[Fight]) {
        self.run.record.tick(self.view().pace());
        self.run.here.ticks = self.run.here.ticks.saturating_add(1);
        self.run.lost_ticks = self.run.lost_ticks.map(|ticks| ticks.saturating_add(1));
        self.run.here.was_seen |= self.view().is_alerted();
        self.heed(fight);
        self.loose_the_hunters();
        self.play_the_finale();
        self.tend_the_areas();
        self.cruise();
        self.watch_the_star();
        self.open_the_portal();
        self.work_the_gate();
        self.swing_round_the_hole();
        self.drive_the_lander();
        self.take_a_staged_choice();
        self.play_the_stories();
        self.press_on();
    }

    fn heed(&mut self, fight: &[Fight]) {
        for event in fight {
            match *event {
                Fight::Killed { ship, .. } if ship == self.run.player => self.lose_the_ship(),
                Fight::Killed { ship, ending, .. } => self.strike_off(ship, ending),
                Fight::PartDestroyed { ship, .. } => self.judge_a_loss(ship),
                Fight::BountyPaid { to, pixels } if to == self.run.player => self.run.earn(pixels),
                Fight::Hit { ship, by, weapon, .. } if by == self.run.player => {
                    self.offend_the_shop(ship, weapon);
                    if weapon != hullsong_arena::Weapon::Ram {
                        self.offend_the_cast(ship);
                    }
                }
                _ => {}
            }
        }
    }
}

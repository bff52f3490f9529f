//! Encounters under way: beginning them, their rules, and the player's choices.

use glam::Vec2;
use hullsong_economy::Pixels;
use hullsong_encounter::{Choice, Effect, Encounter, Setting, Stage, Story, Thing};
use hullsong_ship::TICK_S;
use rand::RngExt;

use super::Topic;
use crate::run::{News, Refusal, RunView, Turn};

/// A mod cannot bury the run in more than these.
const MOST_STORIES: usize = 24;
/// The ship can choose within this of the edge of a thing.
const AT_HAND_PS: f32 = 3.0;

/// An encounter under way, with its script.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Happenstance<'a> {
    /// Its script.
    pub encounter: &'a Encounter,
    /// The part of that which it is at.
    pub stage: &'a Stage,
    /// How it stands.
    pub story: &'a Story,
}

impl<'a> Happenstance<'a> {
    /// The thing that the ship must be beside in order to choose.
    pub fn venue(self) -> Option<&'a Thing> {
        self.story.things(self.stage.at.as_ref()?).next()
    }

    /// How long its stage has lasted.
    pub fn stage_s(self) -> f32 {
        self.story.stage_ticks as f32 * TICK_S
    }

    /// How long it is until the stage ends by itself, if it will.
    pub fn left_s(self) -> Option<f32> {
        self.stage.lasts_s().map(|it| (it - self.stage_s()).max(0.0))
    }

    /// How to be rid of it, for as long as it is a threat that has yet to run its course.
    pub fn way_out(self) -> Option<&'a str> {
        let is_first = self.encounter.stages.first().is_some_and(|it| it.id == self.stage.id);
        let is_pressing =
            self.left_s().is_some() || self.stage.rules.iter().any(|it| it.go.is_none());
        let has_begun = is_first && !self.stage.is_an_ending();
        self.encounter
            .way_out
            .as_deref()
            .filter(|_| (has_begun || is_pressing) && !self.stage.trades)
    }
}

impl<'a> RunView<'a> {
    /// The encounters that are under way, or have ended since the ship arrived.
    pub fn happenstances(self) -> impl DoubleEndedIterator<Item = Happenstance<'a>> + use<'a> {
        self.run.meetings.stories.iter().filter_map(move |story| {
            let encounter = self.content.compendium().encounter(&story.id)?;
            Some(Happenstance { encounter, stage: encounter.stage(&story.stage)?, story })
        })
    }

    /// The one with this id.
    pub fn happenstance(self, id: &str) -> Option<Happenstance<'a>> {
        self.happenstances().find(|it| it.story.id == id)
    }

    /// What players call one.
    pub fn title_of(self, it: Happenstance) -> String {
        self.worded(&it.encounter.title, it.story)
    }

    /// Whether the ship is near enough to one to choose.
    pub fn is_in_reach(self, it: Happenstance) -> bool {
        it.stage.at.as_ref().is_none_or(|id| self.is_near(it.story, id, AT_HAND_PS))
    }

    /// The choices that it shows now, with their indices.
    pub fn choices(
        self,
        it: Happenstance<'a>,
    ) -> impl Iterator<Item = (usize, &'a Choice)> + use<'a> {
        it.stage
            .choices
            .iter()
            .enumerate()
            .filter(move |(_, choice)| self.all_hold(&choice.when, it.story))
    }

    /// A text with the names of a story's people and places filled in.
    pub fn worded(self, text: &str, story: &Story) -> String {
        let people = story.people.and_then(|it| self.peoples().get(it));
        text.replace("{people}", people.map_or("strangers", |it| &it.name))
            .replace("{care}", people.map_or("cargo", |it| it.cares[0].title()))
            .replace("{system}", self.name())
            .replace("{goal}", &story.goal.map_or("nowhere".into(), |it| self.galaxy().name(it)))
    }

    pub(in crate::run) fn check_choice(self, id: &str, index: usize) -> Result<Pixels, Refusal> {
        let it = self.ship().and(self.happenstance(id).ok_or(Refusal::NotOnOffer))?;
        let (_, choice) = self.choices(it).find(|it| it.0 == index).ok_or(Refusal::NotOnOffer)?;
        if self.is_in_reach(it) {
            self.afford(self.bounties(choice.price()))
        } else {
            Err(Refusal::Rule("the ship must fly closer"))
        }
    }
}

impl Turn<'_> {
    /// Begins an encounter, in place of any of its id that has ended.
    pub(super) fn begin(&mut self, id: &str, people: Option<usize>) {
        let Some(encounter) = self.content.compendium().encounter(id) else { return };
        let is_under_way = self.view().happenstance(id).is_some_and(|it| !it.stage.is_an_ending());
        if is_under_way || self.run.meetings.stories.len() >= MOST_STORIES {
            return;
        }
        self.run.meetings.stories.retain(|it| it.id != id);
        let mut story = Story::default();
        let salt = id
            .bytes()
            .fold(self.run.meetings.log.len() as u64 * u64::from(people.is_some()), |salt, it| {
                salt.rotate_left(7) ^ u64::from(it)
            });
        (story.id, story.people, story.origin) = (id.into(), people, self.own_position());
        story.luck = self.run.chance(salt, self.run.here.at).random();
        self.enter_stage(&mut story, encounter, &encounter.stages[0].id);
        self.run.meetings.stories.push(story);
        self.tell(News::Met { is_a_threat: encounter.way_out.is_some() });
    }

    pub(super) fn own_position(&self) -> Vec2 {
        self.arena.vessel(self.run.player).map_or(Vec2::ZERO, |it| it.motion().position)
    }

    fn enter_stage(&mut self, story: &mut Story, encounter: &Encounter, id: &str) {
        let Some(stage) = encounter.stage(id) else { return };
        let is_first = story.text.is_empty();
        story.turn_to(id);
        self.apply(&stage.effects, story);
        if !stage.text.is_empty() {
            story.text = self.view().worded(&stage.text, story);
            if !is_first {
                self.tell(News::Unfolded);
            }
        }
        if encounter.setting != Setting::People {
            self.log(Topic::Event, &encounter.title, &story.text);
        }
    }

    /// Takes a story out while it is worked on, since what it does may begin others.
    fn with_story(
        &mut self,
        id: &str,
        deed: impl FnOnce(&mut Self, &mut Story, &Encounter, &Stage),
    ) -> Option<()> {
        let (index, content) =
            (self.run.meetings.stories.iter().position(|it| it.id == id)?, self.content);
        let encounter = content.compendium().encounter(id)?;
        let stage = encounter.stage(&self.run.meetings.stories[index].stage)?;
        let mut story = self.run.meetings.stories.remove(index);
        deed(self, &mut story, encounter, stage);
        self.run.meetings.stories.insert(index, story);
        Some(())
    }

    pub(in crate::run) fn choose(&mut self, id: &str, index: usize) {
        self.with_story(id, |turn, story, encounter, stage| {
            let Some(choice) = stage.choices.get(index) else { return };
            turn.apply(&choice.effects, story);
            let before = story.text.clone();
            choice.go.iter().for_each(|it| turn.enter_stage(story, encounter, it));
            // What is said in reply stays on the radio, ahead of whatever follows from it.
            if let Some(Effect::Tell(reply)) =
                choice.effects.iter().find(|it| matches!(it, Effect::Tell(_)))
            {
                let sequel = if story.text == before { "" } else { &story.text };
                story.text =
                    format!("{} {sequel}", turn.view().worded(reply, story)).trim_end().into();
            }
        });
    }

    pub(in crate::run) fn play_the_stories(&mut self) {
        if self.view().ship().is_err() {
            return;
        }
        std::mem::take(&mut self.run.meetings.called).iter().for_each(|it| self.begin(it, None));
        self.follow_the_cast();
        for id in Vec::from_iter(self.run.meetings.stories.iter().map(|it| it.id.clone())) {
            self.with_story(&id, |turn, story, encounter, stage| {
                story.age(turn.own_position());
                // What follows the ship bides its time on the way.
                for rule in stage.rules.iter().take_while({
                    let is_under_way = turn.run.passage.is_some();
                    move |_| !is_under_way
                }) {
                    if turn.view().all_hold(&rule.when, story) {
                        turn.apply(&rule.effects, story);
                        if let Some(next) = &rule.go {
                            return turn.enter_stage(story, encounter, next);
                        }
                    }
                }
            });
        }
    }

    /// The ship is in a new arena, where only what follows it goes on.
    pub(in crate::run) fn leave_the_stories(&mut self) {
        let going_on = self
            .view()
            .happenstances()
            .filter(|it| it.encounter.follows && !it.stage.is_an_ending());
        let mut stories: Vec<_> = going_on.map(|it| it.story.clone()).collect();
        for story in &mut stories {
            (story.origin, story.things) = (self.own_position(), Vec::new());
        }
        (self.run.meetings.stories, self.run.meetings.landing) = (stories, None);
    }

    pub(in crate::run) fn move_the_stories(&mut self, origin: Vec2) {
        self.run.meetings.stories.iter_mut().for_each(|it| it.move_origin(origin));
    }
}

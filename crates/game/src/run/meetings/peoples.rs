//! The peoples, and how the player stands with each.

use std::collections::BTreeSet;

use hullsong_content::Technology;
use hullsong_encounter::People;
use hullsong_galaxy::Square;
use rand::seq::{IndexedRandom, IteratorRandom};
use serde::{Deserialize, Serialize};

use super::Topic;
use crate::run::{News, RunView, Turn};

const STANDINGS: std::ops::RangeInclusive<i32> = -5..=5;
const TECHNOLOGIES_A_LEVEL: usize = 4;

/// What a people has made of the player.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Relation {
    /// From −5 to 5.
    pub standing: i32,
    /// The player knows what they have learnt.
    pub is_scanned: bool,
    /// Where their ships are. Those cross a bridge whenever the player does.
    pub convoy: Square,
    pub(super) memories: BTreeSet<String>,
}

impl Relation {
    /// The standing in a word.
    pub fn title(&self) -> &'static str {
        match self.standing {
            ..=-3 => "Enemies",
            -2..=-1 => "Wary",
            0 => "Strangers",
            1..=2 => "Welcome",
            3.. => "Friends",
        }
    }
}

impl<'a> RunView<'a> {
    /// Every people of the galaxy.
    pub fn peoples(self) -> &'a [People] {
        self.run.peoples.get_or_init(|| People::all_of(self.galaxy()).into())
    }

    /// How the player stands with those at an index, once they have met.
    pub fn relation(self, people: usize) -> Option<&'a Relation> {
        self.run.meetings.relations.get(&people)
    }

    /// Those that have been met, or whose capital is within two jumps, with their indices.
    pub fn known_peoples(self) -> impl Iterator<Item = (usize, &'a People)> + use<'a> {
        self.peoples().iter().enumerate().filter(move |it| {
            self.relation(it.0).is_some() || self.run.chart.seen.contains(&it.1.capital)
        })
    }

    /// What they have learnt, which a scan shows.
    pub fn learning_of(self, people: usize) -> Vec<&'a Technology> {
        let (Some(people), technologies) =
            (self.peoples().get(people), self.content.technologies())
        else {
            return Vec::new();
        };
        let (mut rng, mut research) = (
            self.galaxy().stream("learning", people.capital),
            hullsong_research::Research::default(),
        );
        let next = |_| {
            let learnt = technologies
                .technologies()
                .iter()
                .filter(|it| research.can_research(it))
                .choose(&mut rng)?;
            research.give(technologies, &learnt.id).then_some(learnt)
        };
        (0..TECHNOLOGIES_A_LEVEL * people.level as usize).map_while(next).collect()
    }

    /// Whether they have a station or ships in this system.
    pub(super) fn is_present(self, people: usize) -> bool {
        let is_here = self.peoples()[people].has_station(self.at(), self.galaxy())
            || self.relation(people).is_some_and(|it| it.convoy == self.at());
        is_here && !self.run.meetings.forsaken.contains(&self.at())
    }
}

impl Turn<'_> {
    pub(super) fn meet_a_people(&mut self, index: usize) {
        let people = self.view().peoples()[index].clone();
        let stranger = Relation {
            standing: 0,
            is_scanned: false,
            convoy: self.run.here.at,
            memories: BTreeSet::new(),
        };
        self.run.meetings.relations.entry(index).or_insert(stranger);
        let line = format!(
            "{}. They prize {}, and scorn {}.",
            people.attitude.title(),
            people.cares[0].title(),
            people.cares[1].title()
        );
        self.log(Topic::People, &format!("The {}", people.name), &line);
        self.begin(people.attitude.id(), Some(index));
    }

    pub(super) fn change_standing(&mut self, people: usize, by: i32) {
        let Some(relation) = self.run.meetings.relations.get_mut(&people) else { return };
        let before = relation.title();
        relation.standing =
            relation.standing.saturating_add(by).clamp(*STANDINGS.start(), *STANDINGS.end());
        let now = relation.title();
        if let Some(people) = self.view().peoples().get(people).filter(|_| now != before) {
            let (name, now) = (&people.name, now.to_lowercase());
            self.tell(News::Told(format!("Your standing with the {name} is now: {now}.")));
        }
    }

    pub(super) fn move_the_convoys(&mut self) {
        let (view, tick) = (self.view(), self.run.record.ticks);
        let next = |(&index, relation): (&usize, &Relation)| {
            let is_theirs = |it: &Square| People::at(view.peoples(), *it) == Some(index);
            let ways: Vec<_> = view
                .galaxy()
                .bridges(relation.convoy)
                .into_iter()
                .map(|it| it.to)
                .filter(is_theirs)
                .collect();
            ways.choose(&mut self.run.chance(tick, relation.convoy))
                .copied()
                .unwrap_or(relation.convoy)
        };
        let places: Vec<_> = self.run.meetings.relations.iter().map(next).collect();
        self.run.meetings.relations.values_mut().zip(places).for_each(|(it, to)| it.convoy = to);
    }
}

//! The galaxy's peoples, and how the player stands with each.

use std::collections::{BTreeMap, BTreeSet};

use hullsong_content::Technology;
use hullsong_economy::checked;
use hullsong_encounter::People;
use hullsong_galaxy::Square;
use hullsong_research::Research;
use rand::seq::{IndexedRandom, IteratorRandom};
use serde::{Deserialize, Deserializer, Serialize};

use crate::run::{SystemView, seed::RunSeed};

const MAX_STANDING: i32 = 5;
const TECHNOLOGIES_PER_LEVEL: usize = 4;

/// How one people regards the player.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Relation {
    /// The people's opinion of the player, from −5 to 5.
    #[serde(deserialize_with = "checked_standing")]
    pub standing: i32,
    /// Whether the player has scanned the people's technologies.
    pub is_scanned: bool,
    /// The system that the people's ships are in. They cross a bridge whenever the player arrives.
    pub convoy: Square,
    /// The ids of what the people remembers, which scripts and trade both set.
    memories: BTreeSet<String>,
}

fn checked_standing<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i32, D::Error> {
    checked::within(deserializer, "a standing", (-MAX_STANDING).into()..=MAX_STANDING.into())
}

impl Relation {
    /// The standing in one word.
    pub fn title(&self) -> &'static str {
        match self.standing {
            ..=-3 => "Enemies",
            -2..=-1 => "Wary",
            0 => "Strangers",
            1..=2 => "Welcome",
            3.. => "Friends",
        }
    }

    pub(super) fn remembers(&self, memory: &str) -> bool {
        self.memories.contains(memory)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::run) struct Relations {
    /// The peoples that the player has met, by index.
    by_people: BTreeMap<usize, Relation>,
    /// The systems where a people has lost a ship, to which it does not return.
    abandoned: BTreeSet<Square>,
}

impl Relations {
    pub(in crate::run) fn view<'a>(
        &'a self,
        seed: &'a RunSeed,
        system: SystemView<'a>,
    ) -> PeoplesView<'a> {
        PeoplesView { relations: self, seed, system }
    }

    /// Starts a relation with a `people` whose ships are in `square`, unless there is one.
    pub(in crate::run) fn meet(&mut self, people: usize, square: Square) {
        let strangers =
            Relation { standing: 0, is_scanned: false, convoy: square, memories: BTreeSet::new() };
        self.by_people.entry(people).or_insert(strangers);
    }

    /// Changes the standing with a `people`, and returns whether that changes its title.
    pub(in crate::run) fn change_standing(&mut self, people: usize, change: i32) -> bool {
        self.by_people.get_mut(&people).is_some_and(|relation| {
            let old_title = relation.title();
            relation.standing =
                relation.standing.saturating_add(change).clamp(-MAX_STANDING, MAX_STANDING);
            relation.title() != old_title
        })
    }

    /// Gives a `people` a `memory`, and returns whether it is new to them.
    pub(in crate::run) fn remember(&mut self, people: usize, memory: String) -> bool {
        self.by_people.get_mut(&people).is_some_and(|relation| relation.memories.insert(memory))
    }

    pub(in crate::run) fn mark_scanned(&mut self, people: usize) {
        if let Some(relation) = self.by_people.get_mut(&people) {
            relation.is_scanned = true;
        }
    }

    pub(in crate::run) fn abandon(&mut self, square: Square) {
        self.abandoned.insert(square);
    }

    /// Moves each people's ships over one bridge within its territory, at this `tick` of the run.
    pub(in crate::run) fn move_convoys(&mut self, tick: u64, seed: &RunSeed) {
        for (&people, relation) in &mut self.by_people {
            let is_theirs =
                |system: &Square| People::owner_of(seed.peoples(), *system) == Some(people);
            let neighbours =
                seed.galaxy().bridges(relation.convoy).into_iter().map(|bridge| bridge.to);
            let choices: Vec<_> = neighbours.filter(is_theirs).collect();
            if let Some(&next) = choices.choose(&mut seed.event_rng(tick, relation.convoy)) {
                relation.convoy = next;
            }
        }
    }
}

/// A read-only view of the galaxy's peoples and the player's relations with them.
#[derive(Clone, Copy)]
pub struct PeoplesView<'a> {
    relations: &'a Relations,
    pub(super) seed: &'a RunSeed,
    pub(super) system: SystemView<'a>,
}

impl<'a> PeoplesView<'a> {
    /// Every people of the galaxy, known to the player or not.
    pub fn all(self) -> &'a [People] {
        self.seed.peoples()
    }

    /// How the `people` at an index regards the player, once they have met.
    pub fn relation(self, people: usize) -> Option<&'a Relation> {
        self.relations.by_people.get(&people)
    }

    /// The peoples that the player has met or whose capital is on the map, with their indices.
    pub fn known(self) -> impl Iterator<Item = (usize, &'a People)> + use<'a> {
        self.all().iter().enumerate().filter(move |&(index, people)| {
            self.relation(index).is_some() || self.system.map.has_seen(people.capital)
        })
    }

    /// The technologies that the `people` at an index has learnt, which a scan shows.
    pub fn technologies_of(self, people: usize) -> Vec<&'a Technology> {
        let Some(people) = self.all().get(people) else { return Vec::new() };
        let graph = self.system.content().technologies();
        let mut rng = self.seed.galaxy().rng("learning", people.capital);
        let mut research = Research::default();
        let learn_one = |_| {
            let available = graph.technologies().iter().filter(|next| research.can_research(next));
            let learnt = available.choose(&mut rng)?;
            research.grant(graph, &learnt.id).then_some(learnt)
        };
        (0..TECHNOLOGIES_PER_LEVEL * people.level as usize).map_while(learn_one).collect()
    }

    /// Whether the `people` at an index has a station or ships in the current system.
    pub(super) fn is_present(self, people: usize) -> bool {
        let square = self.system.square();
        let is_here = self.all()[people].has_station(square, self.seed.galaxy())
            || self.relation(people).is_some_and(|relation| relation.convoy == square);
        is_here && !self.relations.abandoned.contains(&square)
    }
}

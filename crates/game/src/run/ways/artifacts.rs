//! The four artifacts that travel.

use glam::DVec2;
use rand::{RngExt, seq::IteratorRandom};
use serde::{Deserialize, Serialize};

use super::{Entrance, Exit, Site};
use crate::run::{News, Refusal, RunView, Turn};

/// The random drive goes up to this far along each axis.
const RANDOM_LY: f64 = 250.0;

/// One of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the descriptions say it all")]
pub enum Artifact {
    Beacon,
    Key,
    Twins,
    RandomDrive,
}

impl Artifact {
    /// All four.
    pub const ALL: &[Self] = &[Self::Beacon, Self::Key, Self::Twins, Self::RandomDrive];

    /// Its name, with a capital.
    pub fn title(self) -> &'static str {
        ["Recall beacon", "Star key", "Twin stones", "Random drive"][self as usize]
    }

    /// What it does.
    pub fn description(self) -> &'static str {
        match self {
            Self::Beacon => "Leave it in a system, and it calls you back there from anywhere.",
            Self::Key => "It opens the way to one system, which has a shop, from anywhere.",
            Self::Twins => "Leave one in each of two systems, and they make a free bridge.",
            Self::RandomDrive => "From each place it leads to one other, often between the stars.",
        }
    }
}

impl<'a> RunView<'a> {
    /// Those that the player has.
    pub fn artifacts(self) -> impl Iterator<Item = Artifact> + use<'a> {
        self.run.lore.artifacts.iter().copied()
    }

    /// The system that one leads to from here, if the player can know that.
    pub fn destination_of(self, artifact: Artifact) -> Option<hullsong_galaxy::Square> {
        if let Ok(Exit::System(to, _)) = self.lead_of(artifact) { Some(to) } else { None }
    }

    pub(super) fn lead_of(self, artifact: Artifact) -> Result<Exit, Refusal> {
        let (lore, at) = (&self.run.lore, self.at());
        let (to, entrance) = match artifact {
            Artifact::Beacon => (lore.beacon, Entrance::Field),
            Artifact::Key => (lore.key, Entrance::Field),
            Artifact::Twins => (
                lore.twins.iter().copied().find(|&it| it != at && lore.twins.contains(&at)),
                Entrance::At(Site::Twin),
            ),
            Artifact::RandomDrive => {
                let mut rng = self.galaxy().stream("random drive", at);
                return Ok(Exit::Point(
                    at.middle()
                        + DVec2::from([(); 2].map(|()| rng.random_range(-RANDOM_LY..RANDOM_LY))),
                ));
            }
        };
        to.filter(|&it| it != at)
            .map(|it| Exit::System(it, entrance))
            .ok_or(Refusal::Rule("it leads nowhere from here"))
    }

    pub(in crate::run) fn may_plant(self, artifact: Artifact) -> Result<(), Refusal> {
        let is_here = match artifact {
            Artifact::Beacon => self.run.lore.beacon == Some(self.at()),
            Artifact::Twins => self.run.lore.twins.contains(&self.at()),
            _ => return Err(Refusal::Rule("that is not for leaving anywhere")),
        };
        Err(Refusal::Rule(match self.ship()? {
            _ if self.artifacts().all(|it| it != artifact) => "you have no such artifact",
            _ if self.is_between_stars() => "it must be left in a system",
            _ if is_here => "it is here already",
            _ => return Ok(()),
        }))
    }
}

impl Turn<'_> {
    /// A third stone takes the place of the first.
    pub(in crate::run) fn plant(&mut self, artifact: Artifact) {
        let (lore, at) = (&mut self.run.lore, self.run.here.at);
        match artifact {
            Artifact::Beacon => lore.beacon = Some(at),
            _ => lore.twins = lore.twins.last().copied().into_iter().chain([at]).collect(),
        }
        self.tell(News::Planted(artifact));
    }

    /// Gives the player one that is new, while there are any.
    pub(in crate::run) fn find_an_artifact(&mut self) {
        let (galaxy, mut rng) =
            (self.run.galaxy().clone(), self.run.galaxy().stream("artifact", self.run.here.at));
        let Some(&artifact) = Artifact::ALL
            .iter()
            .filter(|it| !self.run.lore.artifacts.contains(it))
            .choose(&mut rng)
        else {
            return;
        };
        if artifact == Artifact::Key {
            self.run.lore.key = self
                .view()
                .a_system_ahead(|it| galaxy.has_shop(it), &mut rng)
                .or(Some(galaxy.home()));
            self.run.chart.seen.extend(self.run.lore.key);
        }
        self.run.lore.artifacts.push(artifact);
        self.run.record.note_discovery();
        self.tell(News::Unearthed(artifact));
    }
}

//! Who and what a run meets, and what it keeps of that.

mod between;
mod cargo;
mod cast;
mod conditions;
mod dealing;
mod effects;
mod landing;
mod logbook;
mod peoples;
mod staging;
mod stories;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use hullsong_economy::Pixels;
use hullsong_encounter::{People, Setting, Story};
use hullsong_galaxy::{Nature, Square};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

pub use self::{
    between::Watch,
    cargo::Held,
    dealing::Deal,
    landing::Landing,
    logbook::{Entry, Topic},
    peoples::Relation,
    stories::Happenstance,
};
pub(super) use self::{cargo::Cargo, staging::Staging};
use super::{Run, RunView, Turn};

/// After this many new systems with nothing in them, the next is sure to have something.
const LONGEST_LULL: u32 = 5;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Meetings {
    stories: Vec<Story>,
    /// The ids of the encounters that begin in the next tick.
    called: Vec<String>,
    /// Of those that have been drawn in a system, which are not drawn again.
    met: BTreeSet<String>,
    lull: u32,
    ships_cast: u32,
    /// By the index of the people.
    relations: BTreeMap<usize, Relation>,
    /// The systems that a people has left, since it lost a ship there.
    forsaken: BTreeSet<Square>,
    pub(super) erased: BTreeSet<Square>,
    pub(super) cargo: Cargo,
    worlds: BTreeMap<(Square, usize), landing::Visit>,
    pub(super) landing: Option<Landing>,
    watch: Watch,
    /// The finds that are marked, each with the tick at which it was passed.
    markers: BTreeMap<Square, (String, u64)>,
    /// The squares between the stars whose finds are spent.
    spent: BTreeSet<Square>,
    log: Vec<Entry>,
}

/// What is in a system as the ship arrives.
pub(super) enum Meeting {
    People(usize),
    Event(String),
}

impl Run {
    /// The event seed's chance for one `purpose` in a square. The same each time that it is asked.
    fn chance(&self, purpose: u64, at: Square) -> ChaCha8Rng {
        let mut rng = ChaCha8Rng::seed_from_u64(
            self.event_seed ^ purpose.wrapping_mul(0x9e37_79b9_7f4a_7c15),
        );
        rng.set_stream(u64::from(at.at().x) << 32 | u64::from(at.at().y));
        rng
    }
}

impl RunView<'_> {
    /// So many bounties in Pixels. One is what a Hawk of this tier pays.
    pub fn bounties(self, count: f32) -> Pixels {
        let hawk = self.content.stock_ship(&format!("hawk-{}", self.tier()));
        Pixels::new((hawk.map_or(0, |it| it.value().count()) as f32 / 10.0 * count).round() as u64)
    }

    /// Whether a system has lost its star and its planets.
    pub(super) fn is_erased(self, square: Square) -> bool {
        self.run.meetings.erased.contains(&square)
    }

    /// Home and the Wardens' gates are left to themselves.
    fn is_plain(self, square: Square) -> bool {
        square != self.galaxy().home() && self.galaxy().gates().all(|it| it.0 != square)
    }
}

impl Turn<'_> {
    /// Decides it once the sky is made. The longer nothing has been met, the likelier something is.
    pub(super) fn draw_a_meeting(&mut self, is_new: bool) -> Option<Meeting> {
        let (view, at) = (self.view(), self.run.here.at);
        if !view.is_plain(at) || view.is_erased(at) || self.run.staging.is_some() {
            return None;
        }
        let (meetings, mut rng) = (&self.run.meetings, self.run.chance(0, at));
        let is_due = is_new && rng.random_ratio(meetings.lull.min(LONGEST_LULL), LONGEST_LULL);
        let is_unmet = |it: &usize| is_due && !meetings.relations.contains_key(it);
        let people =
            People::at(view.peoples(), at).filter(|it| view.is_present(*it) || is_unmet(it));
        let host = view.sky().system().members().get(view.sky().host());
        let is_by_a_planet = host.is_some_and(|it| matches!(it.nature, Nature::Planet(_)));
        let fits = |it: &&hullsong_encounter::Encounter| {
            let has_room = match it.setting {
                Setting::System => true,
                Setting::Planet => is_by_a_planet,
                Setting::Vanished => {
                    !view.galaxy().has_shop(at) && view.galaxy().stargate(at).is_none()
                }
                _ => false,
            };
            has_room && it.from_tier <= view.tier() && !meetings.met.contains(&it.id)
        };
        let event =
            self.content.compendium().draw(fits, &mut rng).filter(|_| is_due && people.is_none());
        let meetings = &mut self.run.meetings;
        meetings.lull =
            if people.is_some() || event.is_some() { 0 } else { meetings.lull + u32::from(is_new) };
        meetings.met.extend(event.map(|it| it.id.clone()));
        meetings.erased.extend(event.filter(|it| it.setting == Setting::Vanished).map(|_| at));
        people.map(Meeting::People).or(event.map(|it| Meeting::Event(it.id.clone())))
    }

    /// The ship has arrived, and all else is in its place.
    pub(super) fn meet(&mut self, meeting: Option<Meeting>, is_new: bool) {
        if is_new {
            self.run.meetings.stories.iter_mut().for_each(|it| it.jumps += 1);
            self.age_the_cargo();
        }
        self.move_the_convoys();
        match meeting {
            Some(Meeting::People(index)) => self.meet_a_people(index),
            Some(Meeting::Event(id)) => self.begin(&id, None),
            None => {}
        }
    }
}

//! What lies between the stars, and what the ship does on meeting it.

use glam::DVec2;
use hullsong_encounter::{Encounter, Setting};
use hullsong_galaxy::Square;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::run::{News, RunView, Turn};

/// One empty square in so many has a find of the event seed's, and one in the second of the galaxy's.
const SQUARES_TO_A_FIND: [u32; 2] = [30, 70];
/// A ship stops at a marker that it passes within this.
const MARKER_LY: f64 = 2.5;

/// The player's standing order for a find.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Watch {
    /// Stop for it.
    Stop,
    /// Stop for a threat, and mark anything else.
    #[default]
    Threats,
    /// Mark it, and fly on.
    Mark,
}

impl Watch {
    /// All three.
    pub const ALL: &[Self] = &[Self::Stop, Self::Threats, Self::Mark];

    /// What players call it.
    pub fn title(self) -> &'static str {
        ["Stop for everything", "Stop only for threats", "Leave a marker, and fly on"]
            [self as usize]
    }
}

impl<'a> RunView<'a> {
    /// The standing order.
    pub fn watch(self) -> Watch {
        self.run.meetings.watch
    }

    /// The finds that have been marked.
    pub fn markers(self) -> impl Iterator<Item = (Square, &'a Encounter)> + use<'a> {
        self.run
            .meetings
            .markers
            .iter()
            .filter_map(move |(&at, it)| Some((at, self.content.compendium().encounter(&it.0)?)))
    }

    fn find_in(self, square: Square) -> Option<&'a Encounter> {
        let draw = |setting, one_in, mut rng: ChaCha8Rng| {
            rng.random_ratio(1, one_in).then(|| {
                self.content
                    .compendium()
                    .draw(|it| it.setting == setting && it.from_tier <= self.tier(), &mut rng)
            })?
        };
        let found = draw(
            Setting::Uncharted,
            SQUARES_TO_A_FIND[1],
            self.galaxy().stream("uncharted", square),
        )
        .or_else(|| draw(Setting::Between, SQUARES_TO_A_FIND[0], self.run.chance(1, square)));
        found.filter(|_| {
            !self.run.meetings.spent.contains(&square) && !self.galaxy().has_system(square)
        })
    }
}

impl Turn<'_> {
    pub(in crate::run) fn set_the_watch(&mut self, watch: Watch) {
        self.run.meetings.watch = watch;
    }

    /// The ship has come to a `point` in a new square, on a trip that has lasted so many `ticks`.
    pub(in crate::run) fn keep_the_watch(&mut self, point: DVec2, ticks: u32) {
        let (square, now) = (self.run.here.at, self.run.record.ticks);
        let is_passed = |at: &Square, it: &mut (String, u64)| {
            at.middle().distance(point) <= MARKER_LY && it.1 + u64::from(ticks) < now
        };
        let marked = self.run.meetings.markers.extract_if(.., is_passed).next().map(|it| it.1.0);
        let found = self
            .view()
            .find_in(square)
            .filter(|_| marked.is_none())
            .map(|it| (it.id.clone(), it.title.clone(), it.way_out.is_some()));
        self.run.meetings.spent.extend(found.as_ref().map(|_| square));
        let id = match (found, self.run.meetings.watch) {
            (Some((id, ..)), Watch::Stop) | (Some((id, _, true)), Watch::Threats) => Some(id),
            (Some((id, title, _)), _) => {
                self.run.meetings.markers.insert(square, (id, now));
                return self
                    .tell(News::Told(format!("Passed and marked: {}.", title.to_lowercase())));
            }
            (None, _) => marked,
        };
        if let Some(id) = id {
            self.cast_adrift(point);
            self.begin(&id, None);
        }
    }
}

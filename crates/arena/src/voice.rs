//! A ship's voice: the notes that it has played, and whether they make a song.

use hullsong_economy::{Amount, Resource, Supplies};
use hullsong_ship::{Motif, Note, Ship, Song, TICK_S, number, ticks};
use serde::{Deserialize, Serialize};

use crate::Repertoire;

/// The figures of all songs.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SongRules {
    /// In electricity, besides the share of what the batteries hold when full.
    cost: Amount,
    #[serde(deserialize_with = "number::up_to::<1, _>")]
    cost_share: f32,
    #[serde(deserialize_with = "number::positive")]
    cooldown_s: f32,
    #[serde(deserialize_with = "number::positive")]
    lasts_s: f32,
    #[serde(deserialize_with = "number::positive")]
    reach_ps: f32,
    #[serde(deserialize_with = "number::positive")]
    pub(crate) spreads_s: f32,
    /// What each rank above the first adds to a song's length and reach.
    #[serde(deserialize_with = "number::not_negative")]
    gain_per_rank: f32,
    /// Notes farther apart than this begin a new song.
    #[serde(deserialize_with = "number::positive")]
    forgets_s: f32,
    /// Between the notes of a song that plays itself.
    #[serde(deserialize_with = "number::positive")]
    beat_s: f32,
    /// A wreck's or a hulk's burning stores blast this far, with this share of their usual damage.
    #[serde(deserialize_with = "number::positive")]
    pub(crate) bomb_ps: f32,
    #[serde(deserialize_with = "number::not_negative")]
    pub(crate) bomb_share: f32,
}

/// Why notes came to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Falter {
    #[error("you have not found the motif “{}” yet", .0.name())]
    Locked(Motif),
    #[error("the last song has not died away")]
    TooSoon,
    #[error("a song takes {:.2} electricity", .0.units())]
    NoElectricity(Amount),
}

/// What one song takes and gives, for one singer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SongFigures {
    /// In electricity.
    pub cost: Amount,
    /// From this one to the next.
    pub cooldown_s: f32,
    /// On each ship that it reaches.
    pub lasts_s: f32,
    /// How far its ring spreads.
    pub reach_ps: f32,
}

/// One ship's singing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Voice {
    pub(crate) repertoire: Repertoire,
    phrase: Vec<Note>,
    /// Since the last note.
    silent_ticks: u32,
    /// A song that is playing itself.
    under_way: Option<Song>,
    last: Option<Song>,
    /// What is left of the wait, and the whole of it.
    cooldown_ticks: [u32; 2],
}

impl Voice {
    /// What it can sing.
    pub fn repertoire(&self) -> &Repertoire {
        &self.repertoire
    }

    /// The one or two notes so far.
    pub fn phrase(&self) -> &[Note] {
        &self.phrase
    }

    /// The last song that it sang.
    pub fn last_song(&self) -> Option<Song> {
        self.last
    }

    /// How long until it can sing again.
    pub fn cooldown_s(&self) -> f32 {
        self.cooldown_ticks[0] as f32 * TICK_S
    }

    /// How much of that wait is over, from 0 to 1.
    pub fn readiness(&self) -> f32 {
        1.0 - self.cooldown_ticks[0] as f32 / self.cooldown_ticks[1].max(1) as f32
    }

    pub(crate) fn figures(&self, song: Song, ship: &Ship, rules: &SongRules) -> SongFigures {
        let Repertoire { craft, .. } = self.repertoire;
        let extra: f32 = song
            .motifs()
            .map(|it| f32::from(self.repertoire.rank(it).saturating_sub(1)))
            .iter()
            .sum();
        let (strength, full) =
            (1.0 + rules.gain_per_rank * extra, ship.stores().capacity()[Resource::Electricity]);
        let cost = (rules.cost.thousandths() as f32 + rules.cost_share * full.thousandths() as f32)
            * craft.cost;
        SongFigures {
            cost: Amount::from_thousandths(cost.ceil() as u64),
            cooldown_s: rules.cooldown_s * craft.cooldown,
            lasts_s: rules.lasts_s * strength * craft.length,
            reach_ps: rules.reach_ps * strength * craft.reach,
        }
    }

    pub(crate) fn plan(
        &self,
        song: Song,
        ship: &Ship,
        rules: &SongRules,
    ) -> Result<SongFigures, Falter> {
        let figures = self.figures(song, ship, rules);
        match song.motifs().into_iter().find(|&it| self.repertoire.rank(it) == 0) {
            Some(motif) => Err(Falter::Locked(motif)),
            None if self.cooldown_ticks[0] > 0 => Err(Falter::TooSoon),
            None if ship.stores().held()[Resource::Electricity] < figures.cost => {
                Err(Falter::NoElectricity(figures.cost))
            }
            None => Ok(figures),
        }
    }

    /// Pays for a song, and begins the wait.
    pub(crate) fn sing(
        &mut self,
        song: Song,
        ship: &mut Ship,
        rules: &SongRules,
    ) -> Result<SongFigures, Falter> {
        let figures = self.plan(song, ship, rules)?;
        ship.pay(Supplies::of(Resource::Electricity, figures.cost));
        (self.last, self.cooldown_ticks) = (Some(song), [ticks(figures.cooldown_s); 2]);
        Ok(figures)
    }

    /// Adds a note, and returns the song that it ends.
    pub(crate) fn play(&mut self, note: Note) -> Option<Song> {
        self.silent_ticks = 0;
        self.phrase.push(note);
        let song = Song(*self.phrase.first_chunk()?);
        self.phrase.clear();
        self.under_way = None;
        Some(song)
    }

    /// Whether it is in the middle of a song.
    pub(crate) fn is_busy(&self) -> bool {
        self.under_way.is_some() || !self.phrase.is_empty()
    }

    pub(crate) fn is_playing_itself(&self) -> bool {
        self.under_way.is_some()
    }

    /// Starts to play a whole song.
    pub(crate) fn begin(&mut self, song: Song) {
        self.phrase.clear();
        self.under_way = Some(song);
    }

    /// Lets a tick pass, and returns the note that a song under way has come to.
    pub(crate) fn tick(&mut self, rules: &SongRules) -> Option<Note> {
        self.cooldown_ticks[0] = self.cooldown_ticks[0].saturating_sub(1);
        self.silent_ticks = self.silent_ticks.saturating_add(1);
        if self.silent_ticks > ticks(rules.forgets_s) {
            self.phrase.clear();
        }
        let is_due = self.phrase.is_empty() || self.silent_ticks >= ticks(rules.beat_s);
        self.under_way.filter(|_| is_due)?.0.get(self.phrase.len()).copied()
    }
}

//! A ship's voice: the notes that it has played, and whether they make a song.

use hullsong_economy::{Amount, Resource, Supplies};
use hullsong_ship::{Motif, Note, Ship, Song, TICK_S, number, ticks};
use serde::{Deserialize, Serialize};

use crate::Repertoire;

/// The balance figures of songs: the `[songs]` table of `balance.toml`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SongRules {
    /// A song's base cost in electricity.
    cost: Amount,
    /// The share of the batteries' capacity that is added to the cost.
    #[serde(deserialize_with = "number::up_to::<1, _>")]
    cost_share: f32,
    #[serde(deserialize_with = "number::positive")]
    cooldown_s: f32,
    #[serde(deserialize_with = "number::positive")]
    lasts_s: f32,
    #[serde(deserialize_with = "number::positive")]
    pub(crate) reach_ps: f32,
    #[serde(deserialize_with = "number::positive")]
    pub(crate) spreads_s: f32,
    /// What each rank above the first adds to a song's length and reach.
    #[serde(deserialize_with = "number::not_negative")]
    gain_per_rank: f32,
    /// Notes farther apart than this begin a new song.
    #[serde(deserialize_with = "number::positive")]
    forgets_s: f32,
    /// The time between the notes of a song that is played automatically.
    #[serde(deserialize_with = "number::positive")]
    beat_s: f32,
    /// The blast radius of the stores of a wreck or a hulk that a song burns.
    #[serde(deserialize_with = "number::positive")]
    pub(crate) bomb_ps: f32,
    /// The factor on the damage of those stores' blast.
    #[serde(deserialize_with = "number::not_negative")]
    pub(crate) bomb_share: f32,
}

/// Why a ship cannot sing a song.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message describes it")]
pub enum SongError {
    #[error("you have not found the motif “{}” yet", .0.name())]
    Locked(Motif),
    #[error("the last song has not died away")]
    TooSoon,
    #[error("a song takes {:.2} electricity", .0.units())]
    NoElectricity(Amount),
}

/// The cost and the strength of one song, for one singer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SongStats {
    /// The song's cost in electricity.
    pub cost: Amount,
    /// The wait from this song until the next.
    pub cooldown_s: f32,
    /// How long the song's effect lasts on each ship that it reaches.
    pub lasts_s: f32,
    /// How far the song's ring spreads.
    pub reach_ps: f32,
}

/// The state of one ship's singing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Voice {
    pub(crate) repertoire: Repertoire,
    /// The notes played so far toward the next song.
    phrase: Vec<Note>,
    /// The ticks since the last note.
    silent_ticks: u32,
    /// The song that is being played automatically, note by note.
    automatic_song: Option<Song>,
    last_song: Option<Song>,
    cooldown: Cooldown,
}

/// The wait from one song until the next.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Cooldown {
    ticks_left: u32,
    total_ticks: u32,
    /// The ticks since the last song. Perks shorten the wait, so this does not follow from it.
    #[serde(default)]
    since_ticks: Option<u32>,
}

impl Voice {
    /// The motifs that the ship can sing.
    pub fn repertoire(&self) -> &Repertoire {
        &self.repertoire
    }

    /// The one or two notes played so far toward the next song.
    pub fn phrase(&self) -> &[Note] {
        &self.phrase
    }

    /// The last song that the ship sang.
    pub fn last_song(&self) -> Option<Song> {
        self.last_song
    }

    /// The time until the ship can sing again.
    pub fn cooldown_s(&self) -> f32 {
        self.cooldown.ticks_left as f32 * TICK_S
    }

    /// The share of the cooldown that has passed, from 0 to 1.
    pub fn readiness(&self) -> f32 {
        1.0 - self.cooldown.ticks_left as f32 / self.cooldown.total_ticks.max(1) as f32
    }

    /// The seconds since the last song. It is endless before the first.
    pub(crate) fn since_song_s(&self) -> f32 {
        self.cooldown.since_ticks.map_or(f32::INFINITY, |ticks| ticks as f32 * TICK_S)
    }

    /// The song that has only just been sung, for the listeners that a further `note` names.
    pub(crate) fn last_song_for(&self, note: Note, rules: &SongRules) -> Option<Song> {
        let is_fresh = !self.is_busy() && self.since_song_s() < rules.forgets_s;
        let Song([_, what, how]) = self.last_song.filter(|_| is_fresh)?;
        Some(Song([note, what, how]))
            .filter(|song| song.motifs().into_iter().all(|motif| self.repertoire.rank(motif) > 0))
    }

    pub(crate) fn shorten_cooldown(&mut self, seconds: f32) {
        self.cooldown.ticks_left = self.cooldown.ticks_left.saturating_sub(ticks(seconds));
    }

    pub(crate) fn stats(&self, song: Song, ship: &Ship, rules: &SongRules) -> SongStats {
        let Repertoire { modifier, .. } = self.repertoire;
        let extra_ranks: f32 = song
            .motifs()
            .map(|motif| f32::from(self.repertoire.rank(motif).saturating_sub(1)))
            .iter()
            .sum();
        let strength = 1.0 + rules.gain_per_rank * extra_ranks;
        let capacity = ship.stores().capacity()[Resource::Electricity];
        let cost = (rules.cost.thousandths() as f32
            + rules.cost_share * capacity.thousandths() as f32)
            * modifier.cost;
        SongStats {
            cost: Amount::from_thousandths(cost.ceil() as u64),
            cooldown_s: rules.cooldown_s * modifier.cooldown,
            lasts_s: rules.lasts_s * strength * modifier.length,
            reach_ps: rules.reach_ps * strength * modifier.reach,
        }
    }

    pub(crate) fn check(
        &self,
        song: Song,
        ship: &Ship,
        rules: &SongRules,
    ) -> Result<SongStats, SongError> {
        let stats = self.stats(song, ship, rules);
        match song.motifs().into_iter().find(|&motif| self.repertoire.rank(motif) == 0) {
            Some(motif) => Err(SongError::Locked(motif)),
            None if self.cooldown.ticks_left > 0 => Err(SongError::TooSoon),
            None if ship.stores().held()[Resource::Electricity] < stats.cost => {
                Err(SongError::NoElectricity(stats.cost))
            }
            None => Ok(stats),
        }
    }

    /// Pays for a song, and starts the cooldown.
    pub(crate) fn sing(
        &mut self,
        song: Song,
        ship: &mut Ship,
        rules: &SongRules,
    ) -> Result<SongStats, SongError> {
        let stats = self.check(song, ship, rules)?;
        ship.pay(Supplies::of(Resource::Electricity, stats.cost));
        self.last_song = Some(song);
        let total_ticks = ticks(stats.cooldown_s);
        self.cooldown = Cooldown { ticks_left: total_ticks, total_ticks, since_ticks: Some(0) };
        Ok(stats)
    }

    /// Adds a note to the phrase, and returns the song if the note completes one.
    pub(crate) fn play(&mut self, note: Note) -> Option<Song> {
        self.silent_ticks = 0;
        self.phrase.push(note);
        let song = Song(*self.phrase.first_chunk()?);
        self.phrase.clear();
        self.automatic_song = None;
        Some(song)
    }

    /// Whether the ship is in the middle of a song.
    pub(crate) fn is_busy(&self) -> bool {
        self.automatic_song.is_some() || !self.phrase.is_empty()
    }

    pub(crate) fn is_playing_automatically(&self) -> bool {
        self.automatic_song.is_some()
    }

    /// Starts to play a whole song automatically.
    pub(crate) fn begin(&mut self, song: Song) {
        self.phrase.clear();
        self.automatic_song = Some(song);
    }

    /// Counts one tick, and returns the next note of an automatic song if it is due.
    pub(crate) fn tick(&mut self, rules: &SongRules) -> Option<Note> {
        self.cooldown.ticks_left = self.cooldown.ticks_left.saturating_sub(1);
        self.cooldown.since_ticks = self.cooldown.since_ticks.map(|ticks| ticks.saturating_add(1));
        self.silent_ticks = self.silent_ticks.saturating_add(1);
        if self.silent_ticks > ticks(rules.forgets_s) {
            self.phrase.clear();
        }
        let is_due = self.phrase.is_empty() || self.silent_ticks >= ticks(rules.beat_s);
        self.automatic_song.filter(|_| is_due)?.0.get(self.phrase.len()).copied()
    }
}

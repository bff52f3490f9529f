//! The effects of songs that have reached a ship.

use serde::{Deserialize, Serialize};

use crate::{How, Modifier, Song, TICK_S, What, ticks};

/// The factor on the strength of parts under a surge.
pub(crate) const SURGE_FACTOR: f32 = 2.0;

/// The effect of one song on one ship.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SongEffect {
    what: What,
    how: How,
    ticks_left: u32,
    /// Whether the ship's own team sang the song, in which case surging engines still obey the
    /// pilot.
    is_own: bool,
}

impl SongEffect {
    /// The effect of `song`, lasting for `seconds`. `is_own` says that the ship's own team sang it.
    pub fn new(song: Song, seconds: f32, is_own: bool) -> Self {
        Self { what: song.what(), how: song.how(), ticks_left: ticks(seconds).max(1), is_own }
    }

    /// The category of parts that the effect applies to.
    pub fn what(&self) -> What {
        self.what
    }

    /// What the effect does to the parts.
    pub fn how(&self) -> How {
        self.how
    }

    /// The time until the effect ends.
    pub fn left_s(&self) -> f32 {
        self.ticks_left as f32 * TICK_S
    }
}

/// The song effects on one ship: at most one for each category of parts.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct SongEffects(Vec<SongEffect>);

impl SongEffects {
    pub(crate) fn as_slice(&self) -> &[SongEffect] {
        &self.0
    }

    /// Adds an effect, in place of any other on the same parts.
    pub(crate) fn insert(&mut self, effect: SongEffect) {
        self.0.retain(|other| other.what != effect.what);
        self.0.push(effect);
    }

    pub(crate) fn retain(&mut self, keeps: impl FnMut(&SongEffect) -> bool) {
        self.0.retain(keeps);
    }

    pub(crate) fn contains(&self, what: What, how: How) -> bool {
        self.0.iter().any(|effect| effect.what == what && effect.how == how)
    }

    /// The factor on the strength of one category of parts: zero, one or [`SURGE_FACTOR`].
    pub(crate) fn strength(&self, what: What) -> f32 {
        match self.0.iter().find(|effect| effect.what == what).map(|effect| effect.how) {
            Some(How::Surge) => SURGE_FACTOR,
            Some(How::Hush) => 0.0,
            Some(How::Burn | How::Mend) | None => 1.0,
        }
    }

    /// Whether another team's surge holds the ship's forward thrusters at full throttle.
    pub(crate) fn is_throttle_forced(&self) -> bool {
        self.0.iter().any(|effect| {
            effect.what == What::Engines && effect.how == How::Surge && !effect.is_own
        })
    }

    /// The change to the ship's guns: surging weapons hit harder, and surging stores make shots
    /// cheaper.
    pub(crate) fn gun_modifier(&self) -> Option<Modifier> {
        let power = self.strength(What::Weapons).max(1.0);
        let efficiency = self.strength(What::Stores).max(1.0);
        (power * efficiency > 1.0).then(|| Modifier {
            power,
            consumption: 1.0 / efficiency,
            ..Modifier::default()
        })
    }

    /// Takes a tick off each effect, and drops those that have ended.
    pub(crate) fn count_down(&mut self) {
        self.0.retain_mut(|effect| {
            effect.ticks_left = effect.ticks_left.saturating_sub(1);
            effect.ticks_left > 0
        });
    }
}

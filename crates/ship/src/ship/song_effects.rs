//! Songs on a ship: the cooling, burning and healing that they do each tick, and its choirs.

use serde::Deserialize;

use super::{Ship, ShipRules};
use crate::{How, Song, SongEffect, TICK_S, What, Who, number};

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SongEffectRules {
    /// The share of its melting point that a burning part is held at, for weapons, engines, hull
    /// and stores.
    burns_to: [f32; 4],
    /// The share of its melting point that a burning part of a wreck or a hulk is held at.
    #[serde(deserialize_with = "number::not_negative")]
    dead_burn_to: f32,
    /// The share of its melting point that a burning part gains in a second.
    #[serde(deserialize_with = "number::not_negative")]
    pub(super) burn_per_s: f32,
    /// The share of its health that a mending part regains in a second.
    #[serde(deserialize_with = "number::not_negative")]
    mend_per_s: f32,
}

impl SongEffectRules {
    fn burn_heat(&self, what: What) -> f32 {
        let [weapons, engines, hull, stores] = self.burns_to;
        match what {
            What::Weapons => weapons,
            What::Engines => engines,
            What::Hull => hull,
            What::Stores => stores,
        }
    }
}

fn is_harmful(effect: &SongEffect) -> bool {
    matches!(effect.how(), How::Hush | How::Burn)
}

impl Ship {
    /// Applies a song's effect to the ship, in place of any other on the same parts.
    pub fn apply_song_effect(&mut self, effect: SongEffect) {
        self.state.song_effects.insert(effect);
    }

    /// Applies a song's effect, unless another on the same parts would last longer. A hush or a burn
    /// always replaces a surge or a mend.
    pub fn prolong_song_effect(&mut self, effect: SongEffect) {
        let outlasts = |other: &SongEffect| {
            other.what() == effect.what()
                && other.left_s() > effect.left_s()
                && (is_harmful(other) || !is_harmful(&effect))
        };
        if !self.song_effects().iter().any(outlasts) {
            self.apply_song_effect(effect);
        }
    }

    /// Ends every hush and every burn that is on the ship.
    pub fn shake_off_harmful_songs(&mut self) {
        self.state.song_effects.retain(|effect| !is_harmful(effect));
    }

    /// The song effects that are on the ship.
    pub fn song_effects(&self) -> &[SongEffect] {
        self.state.song_effects.as_slice()
    }

    /// Whether a song is doing `how` to the ship's `what`.
    pub fn has_song_effect(&self, what: What, how: How) -> bool {
        self.state.song_effects.contains(what, how)
    }

    /// Runs one tick of the cooling, burning and healing that songs do.
    pub fn run_song_effects(&mut self, rules: &ShipRules) {
        let SongEffectRules { dead_burn_to, mend_per_s, .. } = rules.song_effects;
        for effect in 0..self.song_effects().len() {
            let effect = self.song_effects()[effect];
            let layout = self.layout.clone();
            let max_heat = if layout.is_piloted() || self.is_drone() {
                rules.song_effects.burn_heat(effect.what())
            } else {
                dead_burn_to
            };
            for (index, part) in layout.parts().iter().enumerate() {
                if !self.has_part(index) || part.machines().song_category() != effect.what() {
                    continue;
                }
                match effect.how() {
                    How::Surge => {}
                    How::Hush => self.state.temperature_k[index] = 0.0,
                    // The core is spared, or one song would kill every ship in reach.
                    How::Burn if part.machines().core => {}
                    How::Burn => self.heat_part_toward(index, max_heat, rules),
                    How::Mend => self.heal(index, mend_per_s * part.prototype().health * TICK_S),
                }
            }
        }
        self.state.song_effects.count_down();
    }

    /// The song of each choir whose `sing` input is on.
    pub fn choir_songs(&self) -> impl Iterator<Item = Song> + Clone {
        let signals = &self.state.signals;
        self.layout.circuit().choirs.iter().filter_map(|choir| {
            let [sing, who, what, how, ..] = choir.inputs;
            (self.has_part(choir.part) && signals.switch(sing)).then(|| {
                Song::new(
                    signals.choice(who, Who::ALL),
                    signals.choice(what, What::ALL),
                    signals.choice(how, How::ALL),
                )
            })
        })
    }
}

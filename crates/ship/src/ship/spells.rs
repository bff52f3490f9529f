//! What a song does to a ship that it has reached. Guns, engines and supply each ask here.

use serde::{Deserialize, Serialize};

use super::{Ship, ShipRules};
use crate::{How, Machines, Modifier, Song, TICK_S, What, number, ticks};

/// How much stronger a surge makes things.
pub(super) const SURGE: f32 = 2.0;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SpellRules {
    /// The share of its melting point that a burning part is held at, for each [`What`].
    burns_to: [f32; 4],
    /// The same for a wreck or a hulk.
    #[serde(deserialize_with = "number::not_negative")]
    dead_burn_to: f32,
    /// The share that it gains in a second until then.
    #[serde(deserialize_with = "number::not_negative")]
    burn_per_s: f32,
    /// The share of its health that a mending part regains.
    #[serde(deserialize_with = "number::not_negative")]
    mend_per_s: f32,
}

/// A song's hold on one ship.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spell {
    what: What,
    how: How,
    ticks_left: u32,
    /// Its own side sang it, so engines that surge still obey the pilot.
    is_own: bool,
}

impl Spell {
    /// The hold of a `song` that lasts this long.
    pub fn new(song: Song, seconds: f32, is_own: bool) -> Self {
        Self { what: song.what(), how: song.how(), ticks_left: ticks(seconds).max(1), is_own }
    }

    /// Which parts it holds.
    pub fn what(&self) -> What {
        self.what
    }

    /// What it does to them.
    pub fn how(&self) -> How {
        self.how
    }

    /// How long it has left.
    pub fn left_s(&self) -> f32 {
        self.ticks_left as f32 * TICK_S
    }
}

impl Machines {
    /// What songs take the part for.
    pub fn sung_as(&self) -> What {
        let supplies = self.store.is_some()
            || self.trickle.is_some()
            || self.generator.is_some()
            || self.press.is_some();
        let defends = self.shield.is_some() || self.repair.is_some() || self.veil.is_some();
        match self {
            Self { core: true, .. } => What::Hull,
            Self { gun: Some(_), .. }
            | Self { point_defence: Some(_), .. }
            | Self { detonator: true, .. } => What::Weapons,
            Self { rocket: Some(_), .. } | Self { wheel: Some(_), .. } => What::Engines,
            _ if supplies || defends => What::Stores,
            _ => What::Hull,
        }
    }
}

impl Ship {
    /// Puts it under a spell, in place of any other on the same parts.
    pub fn enchant(&mut self, spell: Spell) {
        self.state.spells.retain(|other| other.what != spell.what);
        self.state.spells.push(spell);
    }

    /// The spells that it is under.
    pub fn spells(&self) -> &[Spell] {
        &self.state.spells
    }

    /// Whether one of them does this.
    pub fn is_under(&self, what: What, how: How) -> bool {
        self.spells().iter().any(|it| (it.what, it.how) == (what, how))
    }

    /// The factor on the strength of some of its parts: none, whole or double.
    pub(super) fn vigour(&self, what: What) -> f32 {
        match self.spells().iter().find(|it| it.what == what).map(|it| it.how) {
            Some(How::Surge) => SURGE,
            Some(How::Hush) => 0.0,
            _ => 1.0,
        }
    }

    /// Whether its forward thrusters are held wide open.
    pub(super) fn is_flung(&self) -> bool {
        let flings = |it: &Spell| (it.what, it.how) == (What::Engines, How::Surge) && !it.is_own;
        self.spells().iter().any(flings)
    }

    /// How songs have changed its guns.
    pub(super) fn gun_modifier(&self) -> Option<Modifier> {
        let [power, thrift] = [What::Weapons, What::Stores].map(|it| self.vigour(it).max(1.0));
        (power * thrift > 1.0).then(|| Modifier {
            power,
            appetite: 1.0 / thrift,
            ..Modifier::default()
        })
    }

    /// One tick of heating the `chosen` parts toward a share of their melting point, the `top`.
    pub fn scorch(&mut self, top: f32, chosen: impl Fn(&Machines) -> bool, rules: &ShipRules) {
        for index in 0..self.layout.parts().len() {
            if self.has(index) && chosen(self.layout.parts()[index].machines()) {
                self.warm(index, top, rules);
            }
        }
    }

    fn warm(&mut self, index: usize, top: f32, rules: &ShipRules) {
        let (parts, temperature_k) = (self.layout.parts(), &mut self.state.temperature_k[index]);
        let (part, melts_at_k) = (&parts[index], |it: usize| parts[it].prototype().melts_at_k);
        let hotter_k = *temperature_k + rules.spells.burn_per_s * melts_at_k(index) * TICK_S;
        // Fine armour at its own melting point would burn away all the plain hull beside it.
        let beside = part.joints().iter().filter(|_| part.machines().sung_as() == What::Hull);
        let weakest_k = beside.map(|&it| melts_at_k(it)).fold(melts_at_k(index), f32::min);
        *temperature_k = temperature_k.max(hotter_k.min(top * weakest_k));
    }

    /// One tick of chilling, burning and mending.
    pub fn run_spells(&mut self, rules: &ShipRules) {
        let SpellRules { burns_to, dead_burn_to, mend_per_s, .. } = rules.spells;
        for spell in 0..self.state.spells.len() {
            let (Spell { what, how, .. }, layout) = (self.state.spells[spell], self.layout.clone());
            let top = if layout.is_piloted() || self.is_drone() {
                burns_to[what as usize]
            } else {
                dead_burn_to
            };
            for (index, part) in layout.parts().iter().enumerate() {
                if !self.has(index) || part.machines().sung_as() != what {
                    continue;
                }
                match how {
                    How::Surge => {}
                    How::Hush => self.state.temperature_k[index] = 0.0,
                    // Or one song would melt the core of every ship in reach.
                    How::Burn if part.machines().core => {}
                    How::Burn => self.warm(index, top, rules),
                    How::Mend => self.heal(index, mend_per_s * part.prototype().health * TICK_S),
                }
            }
        }
        self.state.spells.retain_mut(|spell| {
            spell.ticks_left = spell.ticks_left.saturating_sub(1);
            spell.ticks_left > 0
        });
    }

    /// Each choir that is being asked to sing, with its song.
    pub fn songs_wanted(&self) -> impl Iterator<Item = Song> + Clone {
        let board = &self.state.board;
        let asked = self
            .layout
            .circuit()
            .choirs
            .iter()
            .filter(|it| self.has(it.part) && board.switch(it.inputs[0]));
        asked
            .map(|it| Song([1, 2, 3].map(|input| board.choice(it.inputs[input], crate::Note::ALL))))
    }
}

//! The feats that unlock the motifs of Voidsongs, and raise their ranks.

use std::collections::BTreeMap;

use hullsong_arena::{DeathCause, MAX_MOTIF_RANK, Repertoire, Vessel};
use hullsong_economy::checked;
use hullsong_ship::{How, Motif, What, Who};
use hullsong_starsystem::Resident;
use serde::{Deserialize, Deserializer, Serialize};

use super::Bonuses;

const HULKS_PER_FEAT: u64 = 10;

/// Something that the player does to unlock a motif.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "`hint` describes each variant")]
pub enum Feat {
    Kill,
    Warden,
    Crippling,
    Stealth,
    Mining,
    Melting,
    NarrowWin,
    Shelter,
    DroneKill,
    Stargate,
}

impl Feat {
    /// The feat whose own `motif` this is.
    pub fn unlocking(motif: Motif) -> Self {
        match motif {
            Motif::Who(Who::Me) | Motif::What(What::Weapons) | Motif::How(How::Surge) => Self::Kill,
            Motif::Who(Who::Foes) => Self::Warden,
            Motif::Who(Who::Wrecks) => Self::Mining,
            Motif::Who(Who::Everyone) => Self::Stargate,
            Motif::What(What::Engines) => Self::Crippling,
            Motif::What(What::Hull) => Self::NarrowWin,
            Motif::What(What::Stores) => Self::DroneKill,
            Motif::How(How::Hush) => Self::Stealth,
            Motif::How(How::Burn) => Self::Melting,
            Motif::How(How::Mend) => Self::Shelter,
        }
    }

    /// What the player must do to achieve the feat.
    pub fn hint(self) -> &'static str {
        match self {
            Self::Kill => "Destroy an enemy.",
            Self::Warden => "Destroy a Warden.",
            Self::Crippling => "Shoot off all of an enemy's thrusters, and leave it alive.",
            Self::Stealth => "Pass through a system without alerting its enemies.",
            Self::Mining => "Mine ten hulks.",
            Self::Melting => "Melt an enemy's core with heat.",
            Self::NarrowWin => "Clear a system with half of your ship gone.",
            Self::Shelter => "Sit out a flare in a planet's shadow.",
            Self::DroneKill => "Let a drone or a missile of your own building make a kill.",
            Self::Stargate => "Go through a stargate.",
        }
    }

    /// The motifs that the feat unlocks: its own, and any that a useful song needs besides the first three.
    pub fn motifs(self) -> impl Iterator<Item = Motif> {
        let partners: &[Motif] = match self {
            Self::Warden | Self::Stargate => &[Motif::How(How::Hush)],
            Self::Stealth | Self::Melting => &[Motif::Who(Who::Foes)],
            Self::Mining => &[Motif::What(What::Stores), Motif::How(How::Burn)],
            Self::Shelter => &[Motif::What(What::Hull)],
            Self::Kill | Self::Crippling | Self::NarrowWin | Self::DroneKill => &[],
        };
        Motif::all()
            .filter(move |motif| Self::unlocking(*motif) == self || partners.contains(motif))
    }
}

/// The facts about a destroyed resident that feats depend on.
pub(in crate::run) struct Kill {
    pub(in crate::run) victim: Resident,
    pub(in crate::run) cause: DeathCause,
    pub(in crate::run) is_by_player: bool,
    /// Whether the victim was the last enemy in its system.
    pub(in crate::run) clears_system: bool,
    /// The run's total, including the victim.
    pub(in crate::run) hulks_mined: u64,
}

impl Kill {
    /// The feats that the kill achieves for the `player`.
    pub(in crate::run) fn feats(&self, player: Option<&Vessel>) -> Vec<Feat> {
        let is_half_gone = player
            .map(Vessel::ship)
            .is_some_and(|ship| 2 * ship.live_parts().count() <= ship.layout().parts().len());
        let is_own_kill = self.victim.is_enemy() && self.is_by_player;
        let feats = [
            (Feat::Kill, is_own_kill),
            (Feat::Warden, self.victim.is_warden()),
            (
                Feat::Mining,
                !self.victim.is_enemy() && self.hulks_mined.is_multiple_of(HULKS_PER_FEAT),
            ),
            (Feat::Melting, is_own_kill && self.cause.melted),
            (Feat::NarrowWin, self.clears_system && is_half_gone),
            (Feat::DroneKill, is_own_kill && self.cause.by_drone),
        ];
        feats.into_iter().filter_map(|(feat, is_achieved)| is_achieved.then_some(feat)).collect()
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Mastery {
    #[serde(deserialize_with = "checked_rank")]
    rank: u8,
    /// The highest tier in which the feat has been achieved.
    #[serde(deserialize_with = "hullsong_starsystem::checked_tier")]
    tier: u32,
}

fn checked_rank<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    checked::within(deserializer, "a rank", 0.0..=MAX_MOTIF_RANK.into())
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::run) struct Songbook(BTreeMap<Feat, Mastery>);

impl Songbook {
    pub(in crate::run) fn repertoire(&self, bonuses: Bonuses) -> Repertoire {
        let rank_of = |motif| {
            let feats = self.0.iter().filter(|(feat, _)| feat.motifs().any(|own| own == motif));
            Some((motif, feats.map(|(_, mastery)| mastery.rank).max()?))
        };
        let ranks = Motif::all().filter_map(rank_of);
        Repertoire::new(&ranks.collect(), bonuses.song_modifier())
    }

    pub(in crate::run) fn tier_of(&self, feat: Feat) -> Option<u32> {
        self.0.get(&feat).map(|mastery| mastery.tier)
    }

    /// Counts a `feat`, and returns its new rank if it has never been achieved in so high a `tier`.
    pub(in crate::run) fn achieve(&mut self, feat: Feat, tier: u32) -> Option<u8> {
        let mastery = self.0.entry(feat).or_default();
        (tier > mastery.tier && mastery.rank < MAX_MOTIF_RANK).then(|| {
            *mastery = Mastery { rank: mastery.rank + 1, tier };
            mastery.rank
        })
    }
}

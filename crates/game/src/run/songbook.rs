//! The feats that unlock motifs, and raise their ranks.

use std::collections::BTreeMap;

use hullsong_arena::{Ending, Repertoire, TOP_RANK};
use hullsong_pilot::ShipId;
use hullsong_ship::{How, Motif, What, Who};
use serde::{Deserialize, Serialize};

use super::{
    News, RunView, Turn,
    here::Tag,
    roster::{Resident, Role},
};

const HULKS_TO_A_FEAT: u64 = 10;

/// Something that unlocks a motif.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the hints say it all")]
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
    /// The one that unlocks a motif.
    pub fn behind(motif: Motif) -> Self {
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

    /// What it takes.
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

    /// Those that it unlocks.
    pub fn motifs(self) -> impl Iterator<Item = Motif> {
        Motif::all().filter(move |&it| Self::behind(it) == self)
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Mastery {
    rank: u8,
    /// The highest at which the feat has been done.
    tier: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Songbook(BTreeMap<Feat, Mastery>);

/// Songs.
impl RunView<'_> {
    /// What the player can sing.
    pub fn repertoire(self) -> Repertoire {
        let ranks = self
            .run
            .songbook
            .0
            .iter()
            .flat_map(|(feat, it)| feat.motifs().map(|motif| (motif, it.rank)));
        Repertoire::new(&ranks.collect(), self.run.songcraft(self.content))
    }

    /// The highest tier at which a feat has been done.
    pub fn tier_of_feat(self, feat: Feat) -> Option<u32> {
        self.run.songbook.0.get(&feat).map(|it| it.tier)
    }
}

impl Turn<'_> {
    pub(super) fn achieve(&mut self, feat: Feat) {
        let (mastery, tier) = (self.run.songbook.0.entry(feat).or_default(), self.run.here.tier);
        if tier > mastery.tier && mastery.rank < TOP_RANK {
            let rank = mastery.rank + 1;
            *mastery = Mastery { rank, tier };
            self.run.record.note_discovery();
            self.teach_the_songs();
            self.tell(News::Mastered(feat, rank));
        }
    }

    pub(super) fn teach_the_songs(&mut self) {
        self.arena.teach(self.run.player, self.view().repertoire());
    }

    /// The `fallen` has been struck off already.
    pub(super) fn judge_a_kill(&mut self, fallen: Resident, ending: Ending) {
        let is_cleared = !self.run.memory().residents.iter().any(|it| it.is_enemy());
        let is_half_gone =
            self.view().ship().is_ok_and(|it| 2 * it.living().count() <= it.layout().parts().len());
        let (is_own, is_enemy) = (ending.by == Some(self.run.player), fallen.is_enemy());
        let feats = [
            (Feat::Kill, is_enemy && is_own),
            (Feat::Warden, fallen.role == Role::Warden),
            (
                Feat::Mining,
                !is_enemy && self.run.record.hulks_mined().is_multiple_of(HULKS_TO_A_FEAT),
            ),
            (Feat::Melting, is_enemy && is_own && ending.melted),
            (Feat::NarrowWin, is_enemy && is_cleared && is_half_gone),
            (Feat::DroneKill, is_enemy && is_own && ending.by_drone),
        ];
        feats.into_iter().filter(|it| it.1).for_each(|it| self.achieve(it.0));
    }

    /// A `ship` has lost a part.
    pub(super) fn judge_a_loss(&mut self, ship: ShipId) {
        let is_enemy =
            matches!(self.run.here.present.get(&ship), Some(Tag::Resident(it)) if it.is_enemy());
        let victim =
            self.arena.vessel(ship).filter(|it| is_enemy && it.attacker() == Some(self.run.player));
        if victim
            .is_some_and(|it| it.ship().living().all(|(_, part)| part.machines().rocket.is_none()))
        {
            self.achieve(Feat::Crippling);
        }
    }

    /// The ship is about to jump.
    pub(super) fn judge_the_leaving(&mut self) {
        if !self.run.here.was_seen && self.view().enemies_near().next().is_some() {
            self.achieve(Feat::Stealth);
        }
    }
}

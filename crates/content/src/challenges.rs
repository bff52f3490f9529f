//! `challenges.toml`: the challenge levels, each of which adds one rule to a run.

use hullsong_arena::{HeldRule, PerkRule};
use hullsong_ship::Tweak;
use serde::Deserialize;

/// The highest challenge level.
pub const MAX_CHALLENGE: u8 = 10;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ChallengeFile {
    pub(crate) levels: [ChallengeLevel; MAX_CHALLENGE as usize],
}

/// The rule that one level adds.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChallengeLevel {
    /// The rule's name.
    pub name: String,
    /// What the rule does, in a sentence.
    pub description: String,
    rule: Rule,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
enum Rule {
    HuntersAfter(usize),
    PerkCards(usize),
    ExtraElite,
    NoWardenMatter,
    NoSpilledSupplies,
    PlayerParts(Tweak),
    EnemyPerk { of: EnemyRank, rule: PerkRule },
}

/// A sort of enemy that a challenge can give a perk to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EnemyRank {
    /// Those that are neither elites nor Wardens.
    Ordinary,
    /// Elites.
    Elites,
    /// Wardens.
    Wardens,
}

/// The rules that are in force at one challenge level. Level 0 has none.
#[derive(Clone, Copy, Debug)]
pub struct Challenge<'a>(pub(crate) &'a [ChallengeLevel]);

impl<'a> Challenge<'a> {
    /// The level, from 0 to [`MAX_CHALLENGE`].
    pub fn level(self) -> u8 {
        self.0.len() as u8
    }

    /// Each level whose rule is in force, from the first up.
    pub fn levels(self) -> &'a [ChallengeLevel] {
        self.0
    }

    fn rules(self) -> impl DoubleEndedIterator<Item = &'a Rule> {
        self.0.iter().map(|level| &level.rule)
    }

    fn has(self, wanted: &Rule) -> bool {
        self.rules().any(|rule| rule == wanted)
    }

    /// After how many systems of a tier the hunters come, if the challenge changes that.
    pub fn systems_before_hunters(self) -> Option<usize> {
        self.rules()
            .rev()
            .find_map(|rule| if let Rule::HuntersAfter(count) = rule { Some(*count) } else { None })
    }

    /// How many cards a choice of perks has, if the challenge changes that.
    pub fn perk_cards(self) -> Option<usize> {
        self.rules()
            .rev()
            .find_map(|rule| if let Rule::PerkCards(count) = rule { Some(*count) } else { None })
    }

    /// Whether one more enemy in each system is an elite.
    pub fn has_extra_elite(self) -> bool {
        self.has(&Rule::ExtraElite)
    }

    /// Whether a Warden leaves time-freezing matter.
    pub fn wardens_leave_matter(self) -> bool {
        !self.has(&Rule::NoWardenMatter)
    }

    /// Whether a Warden drops supplies as it loses a signature part.
    pub fn wardens_spill_supplies(self) -> bool {
        !self.has(&Rule::NoSpilledSupplies)
    }

    /// What the challenge does to the parts of the player's ship.
    pub fn tweaks(self) -> impl Iterator<Item = Tweak> + use<'a> {
        self.rules().filter_map(|rule| {
            if let Rule::PlayerParts(tweak) = rule { Some(tweak.clone()) } else { None }
        })
    }

    /// The perks that the challenge gives to enemies of this `rank`.
    pub fn enemy_perks(self, rank: EnemyRank) -> Vec<HeldRule> {
        let held = self.rules().filter_map(|rule| {
            let Rule::EnemyPerk { of, rule } = rule else { return None };
            (*of == rank).then(|| HeldRule::new("challenge", 1, rule.clone()))
        });
        held.collect()
    }
}

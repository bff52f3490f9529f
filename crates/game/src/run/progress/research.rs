//! Research in a run: its turns, its points, and the bonuses that come of it.

use std::collections::BTreeSet;

use hullsong_arena::SongModifier;
use hullsong_content::{Benefit, Bonus, BonusFactor, Content, Technology};
use hullsong_economy::Amount;
use hullsong_galaxy::{Galaxy, Square};
use hullsong_research::{Allocation, Research, ResearchReport, RuleSet};
use hullsong_ship::{Ship, Tweak};
use rand::{Rng, seq::IteratorRandom};
use serde::{Deserialize, Serialize};

use crate::run::Refusal;

/// Clearing a system is a turn of research, at most this many times in one tier.
const TURNS_PER_TIER: usize = 6;
/// Up to this tier, a turn for which the player has chosen nothing is saved, and not spent for them.
const LAST_TIER_THAT_SAVES_TURNS: u32 = 2;

/// The bonuses of every technology that has been learnt.
#[derive(Clone, Copy)]
pub(in crate::run) struct Bonuses<'a> {
    research: &'a Research,
    content: &'a Content,
}

/// The sum of the bonuses that are numbers or switches.
#[derive(Clone, Copy, Default)]
pub(in crate::run) struct BonusTotals {
    pub(in crate::run) portal_fare_factor: BonusFactor,
    pub(in crate::run) portal_speed_factor: BonusFactor,
    pub(in crate::run) research_factor: BonusFactor,
    pub(in crate::run) has_far_sight: bool,
    pub(in crate::run) has_wormhole_scan: bool,
    pub(in crate::run) has_plus_minus: bool,
    pub(in crate::run) prevents_gate_pursuit: bool,
}

impl<'a> Bonuses<'a> {
    fn iter(self) -> impl Iterator<Item = &'a Bonus> {
        let learnt = self.research.learnt().filter_map(|id| self.content.technologies().get(id));
        learnt.flat_map(|technology| &technology.provides)
    }

    pub(in crate::run) fn totals(self) -> BonusTotals {
        let mut totals = BonusTotals::default();
        for bonus in self.iter() {
            match bonus {
                Bonus::PortalFareFactor(factor) => totals.portal_fare_factor.stack(*factor),
                Bonus::PortalSpeedFactor(factor) => totals.portal_speed_factor.stack(*factor),
                Bonus::ResearchFactor(factor) => totals.research_factor.stack(*factor),
                Bonus::FarSight => totals.has_far_sight = true,
                Bonus::WormholeScan => totals.has_wormhole_scan = true,
                Bonus::PlusMinus => totals.has_plus_minus = true,
                Bonus::NoGatePursuit => totals.prevents_gate_pursuit = true,
                // `tweaks`, `blueprints` and `song_modifier` gather these.
                Bonus::Parts(_) | Bonus::Blueprint(_) | Bonus::Songs(_) => {}
            }
        }
        totals
    }

    pub(in crate::run) fn tweaks(self) -> impl Iterator<Item = Tweak> {
        self.iter().filter_map(|bonus| {
            if let Bonus::Parts(tweak) = bonus { Some(tweak.clone()) } else { None }
        })
    }

    /// The kinds of part that research has unlocked.
    pub(in crate::run) fn blueprints(self) -> impl Iterator<Item = &'a str> {
        self.iter().filter_map(|bonus| {
            if let Bonus::Blueprint(kind) = bonus { Some(kind.as_str()) } else { None }
        })
    }

    pub(in crate::run) fn song_modifier(self) -> SongModifier {
        self.iter()
            .filter_map(
                |bonus| if let &Bonus::Songs(modifier) = bonus { Some(modifier) } else { None },
            )
            .fold(SongModifier::default(), SongModifier::combined_with)
    }
}

/// The player's research, and the turns of it that have been taken.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::run) struct Researcher {
    research: Research,
    /// The systems whose clearing counted as a turn.
    cleared: BTreeSet<Square>,
    /// The turns that wait for the player's choice. They are taken along with the next.
    #[serde(default)]
    saved_turns: u8,
}

impl Researcher {
    pub(in crate::run) fn new(rules: RuleSet) -> Self {
        Self { research: Research::new(rules), ..Self::default() }
    }

    pub(in crate::run) fn research(&self) -> &Research {
        &self.research
    }

    pub(in crate::run) fn bonuses<'a>(&'a self, content: &'a Content) -> Bonuses<'a> {
        Bonuses { research: &self.research, content }
    }

    pub(in crate::run) fn view<'a>(
        &'a self,
        ship: Option<&'a Ship>,
        tier: u32,
        galaxy: &'a Galaxy,
        content: &'a Content,
    ) -> ResearchView<'a> {
        ResearchView { researcher: self, ship, tier, galaxy, content }
    }

    /// The research points of one turn. Each lab on the `ship` adds less than the one before.
    fn points(&self, ship: Option<&Ship>, content: &Content) -> u32 {
        let parts = ship.into_iter().flat_map(Ship::live_parts);
        let labs = parts.filter(|(_, part)| part.machines().lab).count();
        let points = content.run().research_points;
        let factor = self.bonuses(content).totals().research_factor.get();
        ((points.core + points.first_lab * (labs as f32).sqrt()) * factor).round() as u32
    }

    fn turns_left(&self, tier: u32, galaxy: &Galaxy) -> usize {
        let taken = self.cleared.iter().filter(|&&system| galaxy.tier(system) == tier);
        TURNS_PER_TIER.saturating_sub(taken.count())
    }

    pub(in crate::run) fn allocate(
        &mut self,
        allocation: &Allocation,
        ship: Option<&Ship>,
        content: &Content,
    ) -> Result<(), Refusal> {
        let points = self.points(ship, content);
        self.research.set_allocation(content.technologies(), points, allocation.clone())?;
        Ok(())
    }

    /// Takes the turn for clearing a `system`, if it gives one. Returns the technologies learnt.
    pub(in crate::run) fn take_turn(
        &mut self,
        system: Square,
        ship: Option<&Ship>,
        galaxy: &Galaxy,
        content: &Content,
    ) -> Option<Vec<String>> {
        let counts =
            self.turns_left(galaxy.tier(system), galaxy) > 0 && self.cleared.insert(system);
        let points = self.points(ship, content);
        if !counts {
            return None;
        }
        self.saved_turns = self.saved_turns.saturating_add(1);
        let mut learnt = Vec::new();
        while self.saved_turns > 0 {
            let is_unchosen =
                self.research.report(content.technologies(), points).in_progress.is_empty();
            if is_unchosen && galaxy.tier(system) <= LAST_TIER_THAT_SAVES_TURNS {
                break;
            }
            self.saved_turns -= 1;
            learnt.extend(self.research.take_turn(content.technologies(), points));
        }
        Some(learnt)
    }

    /// Picks a technology that a teacher could give, among those that the teacher `knows`. It prefers
    /// one that the player could research next, and never picks one that rules out another.
    pub(in crate::run) fn pick_technology_to_teach<'a>(
        &self,
        knows: impl Fn(&Technology) -> bool,
        content: &'a Content,
        rng: &mut impl Rng,
    ) -> Option<&'a Technology> {
        let open = content.technologies().technologies().iter().filter(|technology| {
            technology.conflicts.is_empty()
                && !self.research.has_learnt(&technology.id)
                && knows(technology)
        });
        let next = open.clone().filter(|technology| self.research.can_research(technology));
        next.choose(rng).or_else(|| open.choose(rng))
    }

    /// Learns a technology for free.
    pub(in crate::run) fn grant(&mut self, id: &str, content: &Content) {
        self.research.grant(content.technologies(), id);
    }

    /// Shows a technology on the research screen.
    pub(in crate::run) fn reveal(&mut self, id: &str) {
        self.research.reveal(id);
    }

    /// Collects the one-off benefits of a technology that has just been learnt. Returns the
    /// time-freezing matter among them.
    pub(in crate::run) fn collect_benefits(&mut self, id: &str, content: &Content) -> Amount {
        let technologies = content.technologies();
        let mut matter = Amount::ZERO;
        for benefit in technologies.get(id).into_iter().flat_map(|technology| &technology.benefits)
        {
            match *benefit {
                Benefit::Matter(amount) => matter = matter + amount,
                Benefit::DataBank => {
                    for technology in technologies.technologies() {
                        self.reveal(&technology.id);
                    }
                }
            }
        }
        matter
    }
}

/// A read-only view of the player's research.
#[derive(Clone, Copy)]
pub struct ResearchView<'a> {
    researcher: &'a Researcher,
    ship: Option<&'a Ship>,
    tier: u32,
    galaxy: &'a Galaxy,
    content: &'a Content,
}

impl<'a> ResearchView<'a> {
    /// Which technologies are revealed, and which are learnt.
    pub fn state(self) -> &'a Research {
        &self.researcher.research
    }

    /// The points of one turn, how they are allocated, and what they could be allocated to.
    pub fn report(self) -> ResearchReport {
        self.state().report(self.content.technologies(), self.points())
    }

    /// The turns that wait for the player to choose a technology.
    pub fn saved_turns(self) -> u8 {
        self.researcher.saved_turns
    }

    /// How many more cleared systems of the current tier will count as a turn.
    pub fn turns_left_in_tier(self) -> usize {
        self.researcher.turns_left(self.tier, self.galaxy)
    }

    fn points(self) -> u32 {
        self.researcher.points(self.ship, self.content)
    }

    pub(in crate::run) fn check_allocation(self, allocation: &Allocation) -> Result<(), Refusal> {
        Ok(self.state().check_allocation(self.content.technologies(), self.points(), allocation)?)
    }
}

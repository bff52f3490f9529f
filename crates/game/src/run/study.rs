//! Research in a run: its turns, its points, and what comes of it.

use hullsong_arena::Songcraft;
use hullsong_content::{Benefit, Boon, Content};
use hullsong_research::{Report, Research, Spread};
use hullsong_ship::{Ship, Tweak};

use super::{News, Refusal, Run, RunView, Turn, roster::Resident};

const TURNS_IN_A_TIER: usize = 6;

impl Run {
    pub(super) fn boons<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = &'a Boon> {
        let learnt = self.research.learnt().filter_map(|id| content.technologies().get(id));
        learnt.flat_map(|it| &it.provides)
    }

    /// The product of the factors that `of` picks among the boons.
    pub(super) fn factor(&self, content: &Content, of: fn(&Boon) -> Option<f32>) -> f32 {
        self.boons(content).filter_map(of).product::<f32>().clamp(0.01, 100.0)
    }

    pub(super) fn songcraft(&self, content: &Content) -> Songcraft {
        let crafts = self
            .boons(content)
            .filter_map(|it| if let Boon::Songs(it) = it { Some(*it) } else { None });
        crafts.fold(Songcraft::default(), Songcraft::and)
    }

    pub(super) fn sees_far(&self, content: &Content) -> bool {
        self.boons(content).any(|it| matches!(it, Boon::FarSight))
    }

    fn tweaks(&self, content: &Content) -> Vec<Tweak> {
        self.boons(content)
            .filter_map(|it| if let Boon::Parts(it) = it { Some(it.clone()) } else { None })
            .chain(self.meetings.cargo.tweaks(content))
            .collect()
    }

    /// A ship with all that has been learnt and all that it carries, as it works in this system.
    pub(super) fn equip(&self, ship: Ship, content: &Content) -> Ship {
        let tweaks = [self.tweaks(content), self.here.sky.tweaks(content)].concat();
        let mut ship = ship.tuned(tweaks, content.catalogue()).unwrap_or(ship);
        ship.load(self.meetings.cargo.burden_kg(&ship, content));
        ship
    }
}

/// Research.
impl<'a> RunView<'a> {
    /// What is known and what is learnt.
    pub fn research(self) -> &'a Research {
        &self.run.research
    }

    /// The points, and what they are and can be spread over.
    pub fn research_report(self) -> Report {
        self.run.research.report(self.content.technologies(), self.points_made())
    }

    /// How many more systems of this tier will count as a turn.
    pub fn turns_left_in_tier(self) -> usize {
        let taken = self.run.cleared.iter().filter(|&&it| self.galaxy().tier(it) == self.tier());
        TURNS_IN_A_TIER.saturating_sub(taken.count())
    }

    /// What research has done to the ship's parts.
    pub fn tweaks(self) -> Vec<Tweak> {
        self.run.tweaks(self.content)
    }

    /// Each lab adds less than the one before.
    fn points_made(self) -> u32 {
        let labs =
            self.ship().map_or(0, |ship| ship.living().filter(|(_, it)| it.machines().lab).count());
        let ([core, first_lab], insight) = (
            self.content.run().research_points,
            self.run.factor(self.content, |it| {
                if let Boon::Insight(it) = it { Some(*it) } else { None }
            }),
        );
        ((core + first_lab * (labs as f32).sqrt()) * insight).round() as u32
    }

    pub(super) fn check_spread(self, spread: &Spread) -> Result<(), Refusal> {
        Ok(self.run.research.check(self.content.technologies(), self.points_made(), spread)?)
    }
}

impl Turn<'_> {
    pub(super) fn spread_points(&mut self, spread: &Spread) -> Result<(), Refusal> {
        let made = self.view().points_made();
        self.run.research.set_spread(self.content.technologies(), made, spread.clone())?;
        Ok(())
    }

    /// Takes a turn, if the `fallen` enemy was the last in the system.
    pub(super) fn study_if_cleared(&mut self, fallen: Resident) {
        let is_cleared =
            fallen.is_enemy() && !self.run.memory().residents.iter().any(|it| it.is_enemy());
        if !is_cleared
            || self.view().is_between_stars()
            || self.view().turns_left_in_tier() == 0
            || !self.run.cleared.insert(self.run.here.at)
        {
            return;
        }
        let made = self.view().points_made();
        let learnt = self.run.research.take_turn(self.content.technologies(), made);
        learnt.iter().for_each(|id| self.reap(id));
        self.tell(News::Researched(learnt));
    }

    /// Puts a technology that has just been learnt to use.
    pub(super) fn reap(&mut self, id: &str) {
        let (run, technologies) = (&mut *self.run, self.content.technologies());
        for benefit in technologies.get(id).into_iter().flat_map(|it| &it.benefits) {
            match benefit {
                &Benefit::Matter(amount) => run.matter.gain(amount),
                Benefit::DataBank => {
                    technologies.technologies().iter().for_each(|it| run.research.reveal(&it.id))
                }
                _ => {}
            }
        }
        run.record.note_discovery();
        if let Some(ship) = self.arena.vessel(run.player).map(|it| it.ship().clone()) {
            self.arena.retune(run.player, run.equip(ship, self.content));
        }
        self.teach_the_songs();
        self.look_round();
    }
}

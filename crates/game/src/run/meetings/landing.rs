//! Surveys, the lander's trips, and colony reports.

use std::collections::BTreeSet;

use hullsong_economy::Pixels;
use hullsong_encounter::{Driving, Feature, FeatureKind, Lander, People, Sort, Surface};
use hullsong_galaxy::Nature;
use hullsong_pilot::Movement;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::Topic;
use crate::run::{News, Refusal, RunView, Turn};

/// The ship is in orbit within this of a world's ground.
const ORBIT_PS: f32 = 4.5;
/// In bounties: a new lander, and the report of a perfect world.
const LANDER: f32 = 1.0;
const PERFECT_WORLD: f32 = 7.0;

/// A trip to a surface.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Landing {
    /// The index of the world among the system's members.
    pub member: usize,
    /// The lander.
    pub lander: Lander,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Visit {
    /// The numbers of the features that are gone.
    taken: BTreeSet<u8>,
    is_reported: bool,
    /// A lander was lost, so the next must be paid for.
    has_a_wreck: bool,
}

impl<'a> RunView<'a> {
    /// The index of the planet or moon that the ship is in orbit round.
    pub fn orbited(self) -> Option<usize> {
        let own = self.arena.vessel(self.run.player)?.motion().position;
        let worlds = self
            .sky()
            .globes()
            .filter(|it| matches!(self.sky().system().members()[it.id].nature, Nature::Planet(_)));
        let heights = worlds.map(|it| (it.id, (it.position.distance(own) - it.radius_m).max(0.0)));
        heights
            .filter(|it| it.1 <= ORBIT_PS * self.arena.ps())
            .min_by_key(|it| it.1.to_bits())
            .map(|it| it.0)
    }

    fn visit(self, member: usize) -> Option<&'a Visit> {
        self.run.meetings.worlds.get(&(self.at(), member))
    }

    /// What is left on a world. A giant has no surface.
    pub fn surface(self, member: usize) -> Option<Surface> {
        let Nature::Planet(planet) = self.sky().system().members().get(member)?.nature else {
            return None;
        };
        let mut surface = Surface::of(&planet)?;
        surface
            .features
            .retain(|it| self.visit(member).is_none_or(|visit| !visit.taken.contains(&it.number)));
        Some(surface)
    }

    /// Those who have a colony on it, which is on the system's fittest world.
    pub fn colonists(self, member: usize) -> Option<&'a People> {
        let people = &self.peoples()[People::at(self.peoples(), self.at())?];
        let fitness = |it| Some((self.surface(it)?.fitness.to_bits(), it));
        let (_, fittest) = (0..self.sky().system().members().len()).filter_map(fitness).max()?;
        (fittest == member
            && self.is_plain(self.at())
            && people.has_colony(self.at(), self.galaxy()))
        .then_some(people)
    }

    /// How deep the lander sees: one level each for a radar and for the technology of deep survey.
    pub fn sensors(self) -> u8 {
        u8::from(self.ship().is_ok_and(|it| it.radar_ps() > 0.0))
            + u8::from(self.run.sees_far(self.content))
    }

    /// The trip that is under way.
    pub fn landing(self) -> Option<&'a Landing> {
        self.run.meetings.landing.as_ref()
    }

    /// What the next lander costs: nothing, unless the last was lost.
    pub fn price_of_a_lander(self) -> Pixels {
        self.bounties(
            LANDER * f32::from(self.run.meetings.worlds.values().any(|it| it.has_a_wreck)),
        )
    }

    pub(in crate::run) fn check_landing(self) -> Result<Pixels, Refusal> {
        let member = self
            .may_refit()
            .and(self.orbited().ok_or(Refusal::Rule("the ship must be in orbit")))?;
        self.surface(member).ok_or(Refusal::Rule("a giant has no ground"))?;
        self.afford(self.price_of_a_lander())
    }

    /// What a report on the world below would pay.
    pub fn pay_for_a_report(self) -> Result<Pixels, Refusal> {
        let member = self.orbited().ok_or(Refusal::Rule("the ship must be in orbit"))?;
        let fitness = self.surface(member).map_or(0.0, |it| it.fitness);
        Err(Refusal::Rule(match self.visit(member) {
            _ if fitness < Surface::FIT => "nobody could live there",
            _ if self.colonists(member).is_some() => "it is settled already",
            None => "a lander must have been down first",
            Some(it) if it.is_reported => "it has been reported",
            Some(_) => return Ok(self.bounties(PERFECT_WORLD * fitness)),
        }))
    }
}

impl Turn<'_> {
    pub(in crate::run) fn land(&mut self, price: Pixels) {
        let Some((member, surface)) =
            self.view().orbited().and_then(|it| Some((it, self.view().surface(it)?)))
        else {
            return;
        };
        let name =
            format!("{} {}", self.run.here.name, self.view().sky().system().designation(member));
        self.log(
            Topic::World,
            &name,
            &format!("Landed. It is {:.0}% fit for a colony.", 100.0 * surface.fitness),
        );
        let lander = Lander::new(surface, self.view().sensors(), self.run.combat.random());
        self.run.purse = self.run.purse - price;
        self.run.meetings.worlds.values_mut().for_each(|it| it.has_a_wreck = false);
        self.run.meetings.worlds.entry((self.run.here.at, member)).or_default();
        (self.run.meetings.landing, self.run.here.cruise) =
            (Some(Landing { member, lander }), Default::default());
        self.give_the_helm();
        self.tell(News::Landed);
    }

    pub(in crate::run) fn drive_the_lander(&mut self) {
        let Some(Landing { lander, .. }) = &mut self.run.meetings.landing else { return };
        let mut driving = Driving::default();
        if let Movement::Arena(way) | Movement::Ship(way) = self.run.helm.movement {
            (driving.way, driving.triggers) = (way, self.run.helm.triggers);
        }
        let (happenings, is_lost) = (lander.step(driving), lander.hull <= 0.0);
        happenings.into_iter().for_each(|it| self.tell(News::OnTheGround(it)));
        if is_lost {
            self.tell(News::Told("The lander is lost, with all that it had gathered.".into()));
        } else if self.view().is_alerted() || self.view().orbited().is_none() {
            self.tell(News::Told("The ship is in trouble, and calls the lander back.".into()));
        } else {
            return;
        }
        self.lift_off();
    }

    pub(in crate::run) fn lift_off(&mut self) {
        let Some(Landing { member, lander }) = self.run.meetings.landing.take() else { return };
        let (at, is_lost) = (self.run.here.at, lander.hull <= 0.0);
        let visit = self.run.meetings.worlds.entry((at, member)).or_default();
        visit.taken.extend(lander.haul.iter().map(|it| it.number));
        visit.has_a_wreck = is_lost;
        for &Feature { number, kind, .. } in lander.haul.iter().filter(|_| !is_lost) {
            let sort = match kind {
                FeatureKind::Deposit => Sort::Material,
                FeatureKind::Critter => Sort::Life,
                FeatureKind::Relic => Sort::Artifact,
                FeatureKind::Sunken => Sort::Equipment,
                _ => Sort::Container,
            };
            self.loot(sort, &mut self.run.chance((member as u64 + 1) << 8 | u64::from(number), at));
        }
        self.give_the_helm();
        self.tell(News::LiftedOff { is_lost });
    }

    pub(in crate::run) fn report_the_world(&mut self) -> Result<(), Refusal> {
        self.earn(self.view().pay_for_a_report()?);
        let world = self
            .view()
            .orbited()
            .and_then(|it| self.run.meetings.worlds.get_mut(&(self.run.here.at, it)));
        world.into_iter().for_each(|it| it.is_reported = true);
        Ok(())
    }
}

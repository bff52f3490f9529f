//! What each effect does to the run.

use glam::Vec2;
use hullsong_economy::{Pixels, Resource, Supplies};
use hullsong_encounter::{Effect, Story};
use hullsong_galaxy::Square;
use hullsong_ship::{Explosive, TICK_S};
use rand::{SeedableRng, seq::IteratorRandom};
use rand_chacha::ChaCha8Rng;

use crate::run::{Information, News, RunView, Turn};

/// A blast gains this share of its damage with each tier, as plating gets tougher.
const BLAST_A_TIER: f32 = 0.15;
const MOST_JUMPS_SCOUTED: u8 = 3;

impl RunView<'_> {
    /// The next system of the course, if it can be erased.
    pub(super) fn erasable(self) -> Option<Square> {
        self.course().get(1).copied().filter(|&it| self.is_plain(it) && !self.is_erased(it))
    }

    /// The system so many jumps along the course, or the first before it that a Warden keeps.
    pub(super) fn along_the_course(self, jumps: usize) -> Option<Square> {
        let mut course = self.course().iter().copied().take(jumps + 1);
        let last = course.clone().next_back();
        course
            .find(|&it| self.guarded_gates().any(|gate| gate == it))
            .or(last)
            .filter(|&it| it != self.at())
    }
}

impl Turn<'_> {
    pub(super) fn apply(&mut self, effects: &[Effect], story: &mut Story) {
        for (index, effect) in effects.iter().enumerate() {
            let mut rng = ChaCha8Rng::seed_from_u64(story.luck);
            rng.set_stream(index as u64);
            self.apply_one(effect, story, &mut rng);
        }
    }

    fn apply_one(&mut self, effect: &Effect, story: &mut Story, rng: &mut ChaCha8Rng) {
        use Effect::*;
        let (player, ps) = (self.run.player, self.arena.ps());
        match effect {
            Tell(text) => self.tell(News::Told(self.view().worded(text, story))),
            Pay(count) => self.earn(self.view().bounties(*count)),
            Charge(count) => self.run.purse = self.run.purse - self.view().bounties(*count),
            Fill(resource, share) => self.fill(*resource, *share),
            Matter(amount) => {
                self.run.matter.gain(*amount);
                self.tell(News::Gained(format!(
                    "{} of a unit of time-freezing matter",
                    amount.units()
                )));
            }
            Give(id) => self.stow_one(id, rng),
            Loot(sort) => self.loot(*sort, rng),
            Take(id) => self.unload(|it| it.id == *id),
            Steal => self.be_robbed(),
            Blueprint(kind) if !self.run.blueprints.has(kind) => self.learn(kind),
            Technology => self.be_taught(story.people, rng),
            Scout(jumps) => self.scout(*jumps),
            Wormholes => self.buy_information(Information::Wormholes),
            Address => self.buy_information(Information::Address),
            Goal(jumps) => {
                story.goal = self.view().along_the_course((*jumps).into()).or(self
                    .view()
                    .bridges()
                    .first()
                    .map(|it| it.to));
                self.run.chart.seen.extend(story.goal);
            }
            Erase => self.erase(),
            Ship(casting) => self.cast(casting, story),
            Mark(marking) => self.mark(marking, story),
            Remove(id) => self.dismiss(id, story),
            Turn(id, side) => self.turn(id, *side, story),
            Chase(id, speed_ps_s) => {
                story.things.iter_mut().filter(|it| it.id == *id).for_each(|it| {
                    it.chases_m_s = speed_ps_s.clamp(-40.0, 40.0) * ps;
                    it.velocity *= f32::from(*speed_ps_s != 0.0);
                })
            }
            Blast(id, radius_ps, damage) => {
                let damage =
                    damage.clamp(0.0, 1e6) * (1.0 + BLAST_A_TIER * self.run.here.tier as f32);
                let points: Vec<_> = story
                    .things(id)
                    .map(|it| it.at)
                    .chain(self.flank(story).filter(|_| id == "player"))
                    .collect();
                points.into_iter().for_each(|at| {
                    self.arena
                        .set_off(at, Explosive::new((radius_ps * ps).clamp(1.0, 100.0), damage))
                });
            }
            Pull(id, pull_ps_s2) => {
                let Some((own, thing)) = self.arena.vessel(player).zip(story.things(id).next())
                else {
                    return;
                };
                // As with any gravity, a ship can always climb out.
                let pull =
                    ((thing.at - own.motion().position).normalize_or_zero() * *pull_ps_s2 * ps)
                        .clamp_length_max(0.6 * own.ship().handling().best_m_s2());
                self.arena.set_velocity(player, own.motion().velocity + pull * TICK_S);
            }
            Scorch(heat) => self.arena.flare_on(player, heat.clamp(0.0, 3.0)),
            Spell(song, seconds) => {
                self.arena.cast_on(player, hullsong_ship::Spell::new(*song, *seconds, true))
            }
            Curse(song, seconds) => {
                let foes: Vec<_> = self.view().enemies_near().map(|it| it.id()).collect();
                foes.into_iter().for_each(|it| {
                    self.arena.cast_on(it, hullsong_ship::Spell::new(*song, *seconds, false))
                });
            }
            Mend => {
                let parts = self.view().ship().map(|it| it.hurt_parts()).unwrap_or_default();
                self.arena.repair(player, &parts);
                self.events.push(crate::Event::Rebuilt(player));
            }
            Standing(change) => {
                story.people.into_iter().for_each(|it| self.change_standing(it, *change))
            }
            Remember(what) => {
                let relation = story.people.and_then(|it| self.run.meetings.relations.get_mut(&it));
                relation.into_iter().for_each(|it| _ = it.memories.insert(what.clone()));
            }
            Call(id) if !self.run.meetings.called.contains(id) => {
                self.run.meetings.called.push(id.clone())
            }
            _ => {}
        }
    }

    pub(super) fn earn(&mut self, pay: Pixels) {
        self.run.earn(pay);
        self.tell(News::Gained(format!("{pay} Pixels")));
    }

    fn fill(&mut self, resource: Resource, share: f32) {
        let Ok(stores) = self.view().ship().map(|it| *it.stores()) else { return };
        let amount =
            stores.capacity()[resource].share((1e5 * share.abs().min(1.0)) as u64, 100_000);
        if share > 0.0 {
            self.arena.supply(self.run.player, Supplies::of(resource, amount));
        } else {
            self.arena.charge(
                self.run.player,
                Supplies::of(resource, amount.min(stores.held()[resource])),
            );
        }
    }

    /// Of those that the player could study next, or failing that any that nothing rules out.
    fn be_taught(&mut self, people: Option<usize>, rng: &mut ChaCha8Rng) {
        let (technologies, research) = (self.content.technologies(), &self.run.research);
        let theirs = people.map(|it| self.view().learning_of(it));
        let open = technologies.technologies().iter().filter(|it| {
            it.conflicts.is_empty()
                && !research.has_learnt(&it.id)
                && theirs.as_ref().is_none_or(|theirs| theirs.iter().any(|own| own.id == it.id))
        });
        match open
            .clone()
            .filter(|it| research.can_research(it))
            .choose(rng)
            .or_else(|| open.choose(rng))
        {
            Some(gift) => {
                self.run.research.give(technologies, &gift.id);
                self.reap(&gift.id);
                self.tell(News::Researched(vec![gift.id.clone()]));
            }
            None => self.tell(News::Told("There is nothing in it that you do not know.".into())),
        }
    }

    pub(super) fn scout(&mut self, jumps: u8) {
        let (galaxy, chart) = (self.run.galaxy().clone(), &mut self.run.chart);
        let mut near = vec![self.run.here.at];
        for _ in 0..jumps.min(MOST_JUMPS_SCOUTED) {
            near.extend(near.clone().into_iter().flat_map(|it| galaxy.bridges(it)).map(|it| it.to));
            near.sort();
            near.dedup();
        }
        near.extend(chart.course.iter().take(2 * usize::from(jumps) + 1));
        chart.seen.extend(&near);
        let new = near.into_iter().filter(|&it| chart.scouted.insert(it)).count();
        self.tell(News::Told(format!("The map now shows what waits in {new} more systems.")));
    }

    fn erase(&mut self) {
        let Some(square) = self.view().erasable() else { return };
        self.run.meetings.erased.insert(square);
        self.run.chart.visited.get_mut(&square).into_iter().for_each(|it| *it = Default::default());
        self.tell(News::Told(format!(
            "{} is gone. Only its portals are left.",
            self.run.galaxy().name(square)
        )));
    }

    /// The side of the ship that faces the nearest thing of a story, or else its nose. A blast
    /// there meets the plating before the core.
    fn flank(&self, story: &Story) -> Option<Vec2> {
        let own = self.arena.vessel(self.run.player)?;
        let (at, nose) = (own.motion().position, own.motion().rotation.perp());
        let nearest =
            story.things.iter().map(|it| it.at - at).min_by_key(|it| it.length().to_bits());
        Some(
            at + nearest.and_then(Vec2::try_normalize).unwrap_or(nose)
                * 0.7
                * own.ship().mass().radius_m,
        )
    }
}

//! Dialling a stargate, and who hears it.

use hullsong_content::Boon;
use hullsong_galaxy::{Address, Answer, Square};
use hullsong_ship::{TICK_S, ticks};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{Entrance, Exit, Site, Way, passage::Flight};
use crate::run::{
    News, Refusal, RunView, Turn,
    here::Tag,
    roster::{Resident, Role},
};

/// A gate shows its answer for this long.
const SHOWN_S: f32 = 1.5;
/// In one new system in so many, a passing ship dials this long after the player arrives.
const OVERHEARD: (u32, f32) = (6, 20.0);

/// A gate at work.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Dialling {
    address: Address,
    answer: Answer,
    to: Option<Square>,
    ticks: u32,
    is_the_players: bool,
}

impl Dialling {
    fn delay_s(&self) -> f32 {
        match self.answer {
            Answer::TooLarge => 0.0,
            Answer::Own => 0.7,
            Answer::Malformed => 1.6,
            Answer::NoGate => 3.2,
            Answer::Locked => 4.6,
            Answer::Open => 3.8,
        }
    }

    /// What was dialled.
    pub fn address(&self) -> Address {
        self.address
    }

    /// How many of the gate's twelve lamps are lit. They light only for an address that names a square.
    pub fn lamps(&self) -> usize {
        if self.to.is_some() && self.answer != Answer::Own {
            (self.ticks as usize / 14).min(Address::DIGITS)
        } else {
            0
        }
    }

    /// Once it has come, the answer, and how long ago it did.
    pub fn answer(&self) -> Option<(Answer, f32)> {
        Some((self.answer, self.ticks.checked_sub(ticks(self.delay_s()))? as f32 * TICK_S))
    }
}

impl RunView<'_> {
    /// What this system's gate is doing, if anything.
    pub fn dialling(self) -> Option<Dialling> {
        self.run.here.dialling
    }
}

impl Turn<'_> {
    pub(super) fn dial(&mut self, address: Address) {
        let (answer, to) = self.run.galaxy().dial(Some(self.run.here.at), address);
        let is_unlocked =
            answer == Answer::Locked && to.is_some_and(|it| self.view().has_visited(it));
        let answer = if is_unlocked { Answer::Open } else { answer };
        self.run.here.dialling =
            Some(Dialling { address, answer, to, ticks: 0, is_the_players: true });
    }

    pub(in crate::run) fn work_the_gate(&mut self) {
        self.overhear_a_ship();
        let Some(mut dialling) = self.run.here.dialling else { return };
        let lamps = dialling.lamps();
        match (dialling.answer(), dialling.to) {
            _ if !dialling.is_the_players => {}
            (Some((answer, 0.0)), _) => self.tell(News::Answered(answer)),
            (Some((Answer::Open, SHOWN_S..)), Some(to))
                if self.view().site_at_hand() == Some(Site::Stargate) =>
            {
                let exit = Exit::System(to, Entrance::At(Site::Stargate));
                return self.set_forth(Way::Stargate, Flight::waiting(3.0, self.run.here.at, exit));
            }
            (Some((Answer::Open, SHOWN_S..)), _) => self.tell(News::Refused(Refusal::Rule(
                "the gate has closed; the ship must stay inside it",
            ))),
            _ => {}
        }
        let is_over = dialling.answer().is_some_and(|it| it.1 >= SHOWN_S);
        dialling.ticks = dialling.ticks.saturating_add(1);
        if dialling.is_the_players && dialling.lamps() > lamps {
            self.tell(News::LampLit(lamps));
        }
        self.run.here.dialling = (!is_over).then_some(dialling);
    }

    fn overhear_a_ship(&mut self) {
        let (here, galaxy) = (&self.run.here, self.run.galaxy().clone());
        if here.ticks != ticks(OVERHEARD.1)
            || here.dialling.is_some()
            || here.sites().all(|it| it.0 != Site::Stargate)
        {
            return;
        }
        let mut rng = galaxy.stream("overheard", here.at);
        let is_heard = rng.random_ratio(1, OVERHEARD.0) && here.at != galaxy.home();
        if let Some(to) = is_heard
            .then(|| self.view().a_gate_ahead(&mut rng))
            .flatten()
            .filter(|&it| !self.run.lore.knows(it))
        {
            let address = galaxy.gate_key().address(to);
            self.run.here.dialling = Some(Dialling {
                address,
                answer: Answer::Open,
                to: Some(to),
                ticks: 0,
                is_the_players: false,
            });
            self.run.lore.learn_address(to);
            self.run.chart.seen.insert(to);
            self.tell(News::Overheard(to));
        }
    }

    /// Takes out of the system those that have overheard the player: its hunters, and any other who
    /// is after the player. They are hunters from now on.
    pub(super) fn pursuers(&mut self) -> Vec<Resident> {
        if self.view().knows(|it| matches!(it, Boon::NarrowBeam)) {
            return Vec::new();
        }
        let is_after_us = |id| {
            self.arena.vessel(id).is_some_and(|it| it.pilot().target() == Some(self.run.player))
        };
        let chasing: Vec<_> =
            self.run.here.present.iter().filter(|it| is_after_us(*it.0)).map(|it| *it.1).collect();
        let follows = |it: &mut Resident| {
            it.is_hunter || (it.role != Role::Warden && chasing.contains(&Tag::Resident(*it)))
        };
        self.run
            .memory()
            .residents
            .extract_if(.., follows)
            .map(|it| Resident { is_hunter: true, ..it })
            .collect()
    }
}

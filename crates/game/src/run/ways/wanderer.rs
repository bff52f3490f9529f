//! The wandering region: a pocket of space that calls at one star of each tier in turn.

use glam::{DVec2, Vec2};
use hullsong_galaxy::{Square, TIERS};
use hullsong_ship::{TICK_S, ticks};
use rand::RngExt;

use crate::run::{
    RunView, Turn,
    chart::Memory,
    roster::{Resident, Role},
};

/// It stays for the first of these, and takes the second to move on.
const STAYS_S: [f32; 2] = [200.0, 25.0];
const HULKS: usize = 4;
/// They lie on a ring of this radius.
const HULKS_PS: f32 = 8.0;

/// Where it is on its round.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Timetable {
    /// The system that it is in, or has just left.
    pub stop: Square,
    /// The one after.
    pub next: Square,
    /// Whether it is in the first.
    pub is_parked: bool,
    /// How long until it leaves, or arrives.
    pub left_s: f32,
    /// In light-years.
    pub at: DVec2,
}

impl RunView<'_> {
    /// That of the wandering region. It calls at the second system of the road in each tier but the
    /// last.
    pub fn timetable(self) -> Timetable {
        let (galaxy, period) = (self.galaxy(), u64::from(ticks(STAYS_S[0] + STAYS_S[1])));
        let (round, since_s) =
            (self.run.record.ticks / period, (self.run.record.ticks % period) as f32 * TICK_S);
        let [stop, next] = [round, round + 1].map(|round| {
            let tier = 1 + (round % u64::from(TIERS - 1)) as u32;
            galaxy
                .road()
                .iter()
                .copied()
                .filter(|&it| galaxy.tier(it) == tier)
                .nth(1)
                .unwrap_or(galaxy.home())
        });
        let moved = (since_s - STAYS_S[0]) / STAYS_S[1];
        let left_s = STAYS_S[0] - since_s + if moved < 0.0 { 0.0 } else { STAYS_S[1] };
        Timetable {
            stop,
            next,
            is_parked: moved < 0.0,
            left_s,
            at: stop.middle().lerp(next.middle(), moved.max(0.0).into()),
        }
    }
}

impl Turn<'_> {
    /// The first to come finds an artifact, and hulks from the tier after the one that it is in.
    pub(super) fn board_the_wanderer(&mut self) {
        let (mut rng, tier) = (
            self.run.galaxy().stream("pocket", self.run.galaxy().home()),
            (self.run.here.tier + 1).min(TIERS),
        );
        if self.run.lore.pocket.is_none() {
            self.find_an_artifact();
        }
        let hulk = |_| Resident { role: Role::Hulk, tier, mark: rng.random(), is_hunter: false };
        let pocket = self.run.lore.pocket.get_or_insert_with(|| Memory {
            residents: (0..HULKS).map(hulk).collect(),
            shop: None,
        });
        for (place, resident) in pocket.residents.clone().into_iter().enumerate() {
            let angle = 0.6 + std::f32::consts::TAU * place as f32 / HULKS as f32;
            self.lodge(resident, Vec2::from_angle(angle) * HULKS_PS * self.arena.ps(), angle);
        }
        self.tend_the_areas();
    }
}

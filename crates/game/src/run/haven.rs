//! Where a return by time-freezing matter puts the ship. The ship comes back just as it was
//! recorded, so it is the place that keeps it from meeting the same death again.

use glam::Vec2;
use hullsong_economy::{Amount, Resource};
use hullsong_galaxy::Square;
use hullsong_ship::Ship;

use super::{News, RunView, Turn, autopilot::Hold};
use crate::PLAYER_TEAM;

/// A ship is fit to fight with this share of its core's health and of all its parts',
const FIT_CONDITION: f32 = 0.6;
/// this share of its fuel and of what some gun fires,
const FIT_STORES: f32 = 0.15;
/// and this much thrust.
const FIT_THRUST_M_S2: f32 = 4.0;

/// Why a ship should not return among enemies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Handicap {
    Damaged,
    Dry,
    /// It has returned there before, and was lost again.
    Outmatched,
}

impl Handicap {
    fn of(ship: &Ship) -> Option<Self> {
        let parts = ship.layout().parts().len();
        let condition = (0..parts).map(|part| ship.condition(part)).sum::<f32>() / parts as f32;
        let core_condition = ship.layout().core().map_or(0.0, |core| ship.condition(core));
        let guns = ship.living().filter_map(|(_, part)| part.machines().gun);
        let mut guns = guns.filter(|gun| !gun.last_resort).peekable();
        if condition.min(core_condition) < FIT_CONDITION
            || ship.propulsion().main.length() < FIT_THRUST_M_S2
            || guns.peek().is_none()
        {
            return Some(Self::Damaged);
        }
        let is_stocked = |resource| ship.stores().level(resource) >= FIT_STORES;
        let can_fire = guns.any(|gun| {
            let mut needs = Resource::ALL.into_iter().filter(|&need| gun.cost[need] > Amount::ZERO);
            needs.all(is_stocked)
        });
        (!can_fire || !is_stocked(Resource::Fuel)).then_some(Self::Dry)
    }

    fn advice(self) -> &'static str {
        match self {
            Self::Damaged => "It is in no state to fight: repair or refit it first.",
            Self::Dry => "Its stores are too low for a fight: fill them at a shop first.",
            Self::Outmatched => "They have beaten it twice: refit it, or go another way.",
        }
    }
}

impl RunView<'_> {
    /// What would doom a `ship` that returned among the enemies of the system `at`.
    pub(super) fn handicap(self, ship: &Ship, at: Square) -> Option<Handicap> {
        // Anyone can win the first fight, and a newcomer should not be sent away from it.
        let was_beaten_there = self.lost_s().is_some()
            && self.run.matter.last_return == Some(at)
            && at != self.galaxy().home();
        Handicap::of(ship).or(was_beaten_there.then_some(Handicap::Outmatched))
    }

    fn is_hostile(self, at: Square) -> bool {
        let shop = self.run.chart.visited.get(&at).and_then(|memory| memory.shop.as_ref());
        shop.is_some_and(|shop| !shop.is_open())
            || self.run.residents_at(at, &[]).iter().any(|resident| resident.is_enemy())
    }

    /// The visited system with no enemy that is nearest to `at`, which may be that one.
    pub(super) fn haven_near(self, at: Square) -> Option<Square> {
        let calm = self.visited().filter(|&other| !self.is_hostile(other));
        calm.min_by_key(|other| other.distance_ly(at).to_bits())
    }
}

impl Turn<'_> {
    /// The ship has just returned by a unit that was set in the system `set_at`.
    pub(super) fn keep_the_return_safe(&mut self, set_at: Square, handicap: Option<Handicap>) {
        let view = self.view();
        let is_threatened = view.is_hostile(view.at())
            || (self.arena.vessels().iter())
                .any(|other| other.is_fighter() && other.team().opposes(PLAYER_TEAM));
        if let Some(handicap) = handicap {
            let advice = handicap.advice();
            if is_threatened {
                self.carry_to_the_rim();
                let text = "The ship is back at the rim of the system, out of the enemy's sight.";
                return self.tell(News::Told(format!("{text} {advice}")));
            }
            if view.at() != set_at {
                let [here, there] = [view.at(), set_at].map(|at| view.galaxy().name(at));
                let text = format!("The ship is back at {here}, away from the enemies at {there}.");
                self.tell(News::Told(format!("{text} {advice}")));
            }
        }
        if !self.view().hovers_unaided() {
            self.run.here.cruise.hold = Some(Hold::InPlace);
            if !self.view().survives_a_rehearsal() {
                self.carry_to_the_rim();
                let text = "The ship is back at the rim of the system. Any nearer, it would fall.";
                self.tell(News::Told(text.into()));
            }
        }
    }

    /// To the side that is farthest from the field, where nothing pulls and no enemy is awake.
    fn carry_to_the_rim(&mut self) {
        let sky = &self.run.here.sky;
        let way = sky.member(0).map_or(Vec2::Y, |middle| middle.position.normalize_or(Vec2::Y));
        self.arena.carry(self.run.player, sky.on_the_rim(way));
        self.switch_off_the_autopilot();
        self.tend_the_areas();
    }
}

//! An encounter under way.

use glam::Vec2;
use hullsong_galaxy::Square;
use hullsong_ship::{Colour, Flier, TICK_S};
use serde::{Deserialize, Serialize};

use crate::Look;

/// Which stage it is at, and what it has put in space.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Story {
    /// The id of its encounter.
    pub id: String,
    /// And of the stage.
    pub stage: String,
    /// What the player was last told.
    pub text: String,
    /// Since it began.
    pub ticks: u32,
    /// Since the stage did.
    pub stage_ticks: u32,
    /// Since then too.
    pub jumps: u32,
    /// Fixed as it begins, so that no reload changes what comes of a choice.
    pub luck: u64,
    /// The index of its people.
    pub people: Option<usize>,
    /// The system that it has named.
    pub goal: Option<Square>,
    /// Where it began in this system.
    pub origin: Vec2,
    /// Its ships and marks, while they last.
    pub things: Vec<Thing>,
}

/// One ship or mark.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Thing {
    /// What rules call it.
    pub id: String,
    /// What players do.
    pub name: String,
    /// For a mark, how it is drawn.
    pub look: Option<Look>,
    /// For a ship, the number that the game knows it by, and who flies it in a fight.
    pub ship: Option<(u32, Flier)>,
    /// Its light or its paint.
    pub colour: Colour,
    /// In the arena.
    pub at: Vec2,
    /// In m/s.
    pub velocity: Vec2,
    /// Its size.
    pub radius_m: f32,
    /// How fast it makes for the player, if it does.
    pub chases_m_s: f32,
    /// The player has shot it in this stage.
    pub was_shot: bool,
    /// How long it has been there.
    pub age_s: f32,
}

impl Story {
    /// The things with this id.
    pub fn things<'a>(&'a self, id: &'a str) -> impl Iterator<Item = &'a Thing> {
        self.things.iter().filter(move |it| it.id == id)
    }

    /// Lets one tick pass, with the player at a point.
    pub fn age(&mut self, player: Vec2) {
        (self.ticks, self.stage_ticks) =
            (self.ticks.saturating_add(1), self.stage_ticks.saturating_add(1));
        for thing in self.things.iter_mut().filter(|it| it.look.is_some()) {
            if thing.chases_m_s != 0.0 {
                // It turns slowly enough to be sidestepped.
                let wanted = (player - thing.at).normalize_or_zero() * thing.chases_m_s;
                thing.velocity = thing.velocity.lerp(wanted, 1.2 * TICK_S);
            }
            thing.at += thing.velocity * TICK_S;
            thing.age_s += TICK_S;
        }
    }

    /// Goes on to the stage with this id.
    pub fn turn_to(&mut self, stage: &str) {
        (self.stage, self.stage_ticks, self.jumps) = (stage.into(), 0, 0);
        self.things.iter_mut().for_each(|it| it.was_shot = false);
    }

    /// The arena's origin has moved to what was this point.
    pub fn move_origin(&mut self, to: Vec2) {
        self.origin -= to;
        self.things.iter_mut().for_each(|it| it.at -= to);
    }
}

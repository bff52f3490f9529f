//! What comes of a rare star: a flare to sit out, or a find.

use hullsong_economy::Amount;
use hullsong_ship::TICK_S;

use super::{Feat, News, Turn};

/// The time-freezing matter beside a star that should not exist.
const FIND: Amount = Amount::from_thousandths(500);

impl Turn<'_> {
    pub(super) fn make_the_find(&mut self) {
        let has_a_young_gate =
            self.run.galaxy().stargate(self.run.here.at).is_some_and(|it| it.is_a_find);
        if has_a_young_gate || self.run.here.sky.influences(self.content).any(|it| it.is_a_find) {
            self.run.matter.gain(FIND);
            self.run.record.note_discovery();
            self.tell(News::Found(FIND));
            self.find_an_artifact();
        }
    }

    pub(super) fn watch_the_star(&mut self) {
        // On autopilot the weather keeps to the player's time, so that a warning can be read.
        let is_held = self.view().destination().is_some()
            && !self.run.here.ticks.is_multiple_of(self.view().pace());
        let sky = &mut self.run.here.sky;
        if std::mem::replace(&mut sky.is_weather_held, is_held) {
            return;
        }
        let both = sky.forecast_in(-TICK_S, self.content).zip(sky.forecast(self.content));
        let Some((before, now)) = both else { return };
        if before.flare_in_s.is_none() && now.flare_in_s.is_some() {
            self.tell(News::FlareComing);
        } else if before.flare_left_s.is_none() && now.flare_left_s.is_some() {
            self.tell(News::Flaring);
        } else if before.flare_left_s.is_some()
            && now.flare_left_s.is_none()
            && self.view().is_sheltered()
        {
            self.achieve(Feat::Shelter);
        }
    }
}

impl super::RunView<'_> {
    /// Whether a planet stands between the ship and the system's first star.
    pub fn is_sheltered(self) -> bool {
        let star = self.sky().system().stars().next().and_then(|it| self.sky().member(it.0));
        let both = self.arena.vessel(self.run.player).zip(star);
        both.is_some_and(|(own, star)| {
            self.arena.environment().space.shades(own.motion().position, star.position)
        })
    }
}

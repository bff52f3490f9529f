//! A fight with a director watching it, as in the window.

use hullsong_game::Game;
use hullsong_render::Scene;
use hullsong_scene::{Comfort, Director, Feedback};
use hullsong_ship::{TICK_S, ticks};

use super::Setup;

pub(crate) struct Screening {
    pub(crate) game: Game,
    pub(crate) director: Director,
}

impl Screening {
    pub(crate) fn of(setup: &Setup) -> Self {
        Self { game: setup.game(), director: Director::default() }
    }

    /// Returns what there was to hear in that time.
    pub(crate) fn run(&mut self, seconds: f32) -> Feedback {
        for _ in 0..ticks(seconds) {
            self.director.age(TICK_S);
            let events = self.game.step(&[]);
            self.director.observe(&events, self.game.view());
            self.director.aim_camera(TICK_S, 1.0, 16.0 / 9.0, self.game.view());
        }
        self.director.take_feedback()
    }

    pub(crate) fn scene(&self, comfort: Comfort) -> Scene {
        self.director.scene(self.game.view(), comfort)
    }
}

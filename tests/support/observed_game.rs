//! A game together with the scene that is built from it, as in the window.

use hullsong_game::Game;
use hullsong_render::Scene;
use hullsong_scene::{ComfortOptions, Feedback, SceneBuilder};
use hullsong_ship::{TICK_S, ticks};

use super::ScenarioBuilder;

pub(crate) struct ObservedGame {
    pub(crate) game: Game,
    pub(crate) scene_builder: SceneBuilder,
}

impl ObservedGame {
    pub(crate) fn of(scenario: &ScenarioBuilder) -> Self {
        Self { game: scenario.game(), scene_builder: SceneBuilder::default() }
    }

    /// Plays for `seconds`, and returns the sounds of that time.
    pub(crate) fn run(&mut self, seconds: f32) -> Feedback {
        for _ in 0..ticks(seconds) {
            self.scene_builder.advance(TICK_S);
            let events = self.game.step(&[]);
            self.scene_builder.observe(&events, self.game.view());
            self.scene_builder.update_camera(TICK_S, 1.0, 16.0 / 9.0, self.game.view());
        }
        self.scene_builder.take_feedback()
    }

    pub(crate) fn scene(&self, comfort: ComfortOptions) -> Scene {
        self.scene_builder.build(self.game.view(), comfort)
    }
}

//! Joins singing to the rest of the interface.

use hullsong_arena::Event;
use hullsong_game::View;
use hullsong_sound::{Hum, Sound};

use super::{Interface, Request, Stage};
use crate::{bindings::Action, menu::Page, singing::Singing, words::sentence};

/// How fast the game runs while the pad's notes are on its face buttons.
const SLOWED: f32 = 0.3;

impl Interface {
    /// How fast the game should run, as a share of real time.
    pub fn pace(&self) -> f32 {
        let speed = self.options.game_speed.share();
        match self.stage {
            Stage::Watch => self.viewer.speed(),
            _ if self.is_at_the_helm() && self.input.is_held(Action::NoteLayer) => {
                SLOWED.min(speed)
            }
            stage if stage.is_flown() => speed,
            _ => 1.0,
        }
    }

    /// Whether the player is flying, with nothing open over the fight.
    pub(super) fn is_at_the_helm(&self) -> bool {
        self.stage.is_flown() && self.menus.is_empty() && !self.voyage.is_open()
    }

    pub(super) fn hear(&mut self, hum: Hum) {
        let is_trying = self.menus.last().is_some_and(|it| it.page == Page::Voice);
        if !self.options.microphone || !(is_trying || self.is_at_the_helm()) {
            return self.singing.listener = Default::default();
        }
        let song = self.singing.hear(hum);
        self.requests.extend(
            song.map(|it| if is_trying { Request::Play(Sound::Song) } else { Request::Sing(it) }),
        );
    }

    pub(super) fn lose_the_microphone(&mut self) {
        (self.options.microphone, self.singing) = (false, Singing::default());
        self.voyage.complain(
            "No microphone answers, so it is now off. The keys and the pad still sing.".into(),
        );
    }

    /// Tells of a song that failed, and of one that an enemy sang.
    pub(super) fn observe_songs(&mut self, event: &Event, view: View) {
        match *event {
            Event::Played { ship, .. } if Some(ship) == view.player_id() => {
                self.singing.expect_an_echo();
                if view.player().is_some_and(|it| !it.voice().repertoire().has_a_song()) {
                    self.voyage
                        .tell("You know no song yet. Your first kill will teach you one.".into());
                }
            }
            Event::Faltered { ship, falter } if Some(ship) == view.player_id() => {
                self.voyage.complain(sentence(&falter.to_string()));
            }
            Event::Sang { ship, song, .. }
                if Some(ship) != view.player_id() && self.stage.is_flown() =>
            {
                let singer =
                    view.arena().vessel(ship).map_or("", |it| it.ship().layout().design().name());
                self.voyage.tell(format!("{singer} sings {song}."));
            }
            _ => {}
        }
    }
}

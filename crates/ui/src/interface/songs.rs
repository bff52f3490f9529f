//! Joins singing to the rest of the interface.

use hullsong_arena::Event;
use hullsong_game::View;
use hullsong_sound::{Hum, Sound};

use super::{Interface, Request, Stage};
use crate::{bindings::Action, menu::Page, singing::MicrophoneState, words::sentence};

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

    /// Whether the microphone should be open: only while a song could be sung or its meter is shown.
    pub fn wants_microphone(&self, view: View) -> bool {
        let is_landing = view.run().is_some_and(|run| run.landing().is_some());
        let can_sing = self.is_at_the_helm() && view.player().is_some() && !is_landing;
        self.options.microphone
            && self.has_focus == Some(true)
            && (can_sing || self.is_showing_the_meter())
    }

    fn is_showing_the_meter(&self) -> bool {
        self.menus.last().is_some_and(|menu| menu.page == Page::Voice)
    }

    pub(super) fn hear(&mut self, hum: Hum) {
        let Some(song) = self.singing.hear(hum) else { return };
        if self.is_showing_the_meter() {
            self.requests.push(Request::Play(Sound::Song));
        } else if self.is_at_the_helm() {
            self.requests.push(Request::Sing(song));
        }
    }

    /// The option stays on, so that singing goes on when the microphone is back.
    pub(super) fn lose_the_microphone(&mut self) {
        if self.singing.microphone() == MicrophoneState::Open && !self.is_showing_the_meter() {
            self.voyage.complain("No microphone answers. The keys and the pad still sing.".into());
        }
        self.singing.lose_microphone();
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

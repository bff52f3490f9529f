//! From keys, buttons and humming to notes and songs.

use hullsong_ship::{Note, Song};
use hullsong_sound::{Hum, Listener};

use crate::{Request, bindings::Action, devices::Device};

pub(crate) const NOTES: [Action; 4] = [Action::Note1, Action::Note2, Action::Note3, Action::Note4];
/// Held for longer than this, it was not tapped.
const TAP_S: f32 = 0.3;
const ECHO_S: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MicrophoneState {
    Closed,
    Open,
    /// It is wanted, and none answers.
    Missing,
}

#[derive(Debug, Default)]
pub(crate) struct Singing {
    /// Whether the microphone is wanted now.
    is_listening: bool,
    /// This outlasts a pause, so that the player is told of one loss once.
    is_microphone_missing: bool,
    /// How long the button of the notes' layer has been down, while it may still be a tap.
    tap_s: Option<f32>,
    /// How much longer a note of the game's own rings, which the microphone may pick up.
    echo_s: f32,
    pub(crate) listener: Listener,
    /// The latest from the microphone.
    pub(crate) hum: Hum,
    pub(crate) last_hummed: Option<Song>,
}

impl Singing {
    /// What a press in flight asks for, if it is about songs.
    pub(crate) fn press(&mut self, action: Action, device: Device) -> Option<Request> {
        let note = NOTES.iter().position(|&it| it == action);
        self.tap_s.take_if(|_| note.is_some());
        if action == Action::NoteLayer && device == Device::Pad {
            self.tap_s = Some(0.0);
        }
        note.map(|it| Request::Note(Note::ALL[it]))
            .or((action == Action::Reprise).then_some(Request::Reprise))
    }

    /// The button that puts the notes on the face buttons has come up.
    pub(crate) fn let_go(&mut self) -> Option<Request> {
        self.tap_s.take().map(|_| Request::Reprise)
    }

    pub(crate) fn expect_an_echo(&mut self) {
        self.echo_s = ECHO_S;
    }

    pub(crate) fn age(&mut self, seconds: f32) {
        self.echo_s = (self.echo_s - seconds).max(0.0);
        self.tap_s = self.tap_s.map(|it| it + seconds).filter(|&it| it < TAP_S);
    }

    pub(crate) fn microphone(&self) -> MicrophoneState {
        match (self.is_listening, self.is_microphone_missing) {
            (false, _) => MicrophoneState::Closed,
            (true, false) => MicrophoneState::Open,
            (true, true) => MicrophoneState::Missing,
        }
    }

    pub(crate) fn set_listening(&mut self, is_listening: bool) {
        self.is_listening = is_listening;
        if !is_listening {
            self.forget_humming();
        }
    }

    pub(crate) fn lose_microphone(&mut self) {
        self.is_microphone_missing = true;
        self.forget_humming();
    }

    fn forget_humming(&mut self) {
        self.listener = Listener::default();
        self.hum = Hum::default();
    }

    /// Returns the song that this ends.
    pub(crate) fn hear(&mut self, hum: Hum) -> Option<Song> {
        self.is_microphone_missing = false;
        if !self.is_listening {
            return None;
        }
        self.hum = hum;
        self.listener.wait_until(hum.at_s);
        let song = self.listener.hear(hum.tone.filter(|_| self.echo_s == 0.0)?)?;
        self.last_hummed = Some(song);
        Some(song)
    }
}

/// What a song does, in a sentence or two.
pub(crate) fn effect_of(song: Song) -> String {
    use hullsong_ship::{How::*, What::*, Who::*};
    let whom = match song.who() {
        Me => "On your ship and its drones",
        Foes => "On every enemy that the ring reaches",
        Wrecks => "On wrecks and hulks",
        Everyone => "On all that the ring reaches, you too",
    };
    let deed = match (song.who(), song.what(), song.how()) {
        (Wrecks, Weapons, Surge) => "the guns of wrecks wake, and fire for you",
        (Wrecks, Stores, Burn) => "tanks and magazines become bombs, with a blast four ships wide",
        (Me, Engines, Surge) => "thrust and top speed are doubled",
        (_, Weapons, Surge) => "guns fire by themselves, and hit twice as hard",
        (_, Weapons, Hush) => "guns fall silent and go cold",
        (_, Weapons, Burn) => "guns grow too hot to fire",
        (_, Weapons, Mend) => "guns heal, and take on a little ammo",
        (_, Engines, Surge) => {
            "the main thrusters open wide at double thrust, and fling the ship away"
        }
        (_, Engines, Hush) => "thrusters stop and go cold, and the ship drifts",
        (_, Engines, Burn) => "thrusters heat until they begin to melt",
        (_, Engines, Mend) => "thrusters heal, and take on a little fuel",
        (_, Hull, Surge) => "the core and the plating take half the harm",
        (_, Hull, Hush) => "the ship is held still, and its hull goes cold",
        (_, Hull, Burn) => "the plating begins to melt, and any laser finishes it",
        (_, Hull, Mend) => "the core and the plating heal",
        (_, Stores, Surge) => {
            "generators, shields and repairs work twice as hard, and shots cost half"
        }
        (_, Stores, Hush) => {
            "generators, shields, veils and repairs stop, and nothing stored can explode"
        }
        (_, Stores, Burn) => {
            "tanks, magazines and batteries begin to melt, and any that is hurt bursts"
        }
        (_, Stores, Mend) => "stores heal, and take on a little of everything",
    };
    format!("{whom}: {deed}.")
}

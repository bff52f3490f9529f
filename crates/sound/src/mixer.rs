//! Voices, their limits, and the loops of the engines and the music.

use std::{sync::Arc, time::Duration};

use kira::{
    AudioManager, AudioManagerSettings, Decibels, Tween,
    backend::Backend,
    clock::{ClockHandle, ClockSpeed, ClockTime},
    effect::reverb::ReverbBuilder,
    sound::{PlaybackState, static_sound::StaticSoundHandle},
    track::MainTrackBuilder,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Bank, Cue, Engines, Sound, limiter::Limiter};

/// The same sound twice within this time would only be louder, and is played once.
const TOGETHER_S: f64 = 0.03;

/// The music rises to danger in the first of these, and settles in the second.
const SWELL_MS: [u64; 2] = [1200, 5000];
/// It takes no notice of a smaller change.
const DANGER_STEP: f32 = 0.04;

/// How loud things are, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Volumes {
    /// Everything.
    pub master: f32,
    /// The music.
    pub music: f32,
    /// All the rest.
    pub effects: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 1.0, music: 1.0, effects: 1.0 }
    }
}

/// Plays cues on one backend.
pub struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    bank: Arc<Bank>,
    /// The oldest first.
    voices: Vec<(Cue, StaticSoundHandle)>,
    /// The player's, and everyone else's.
    engines: [Option<StaticSoundHandle>; 2],
    /// Each part of the music, once it has begun.
    music: Vec<StaticSoundHandle>,
    /// Starts them together, and must outlive that.
    clock: Option<ClockHandle>,
    /// Ticks in seconds for as long as the device asks for sound.
    heartbeat: Option<ClockHandle>,
    /// What the music is playing for.
    danger: f32,
    volumes: Volumes,
    rng: ChaCha8Rng,
}

impl<B: Backend<Settings: Default>> Mixer<B> {
    /// Opens the backend.
    pub fn new(bank: Arc<Bank>) -> Result<Self, B::Error> {
        let main_track_builder = MainTrackBuilder::new()
            .with_effect(ReverbBuilder::new().feedback(0.8).damping(0.5).mix(0.04))
            .with_built_effect(Box::new(Limiter::new()));
        let mut manager =
            AudioManager::new(AudioManagerSettings { main_track_builder, ..Default::default() })?;
        let silent = bank.engine.volume(Decibels::SILENCE);
        let engines = [0.0, 1.5].map(|start_s| manager.play(silent.start_position(start_s)).ok());
        let mut heartbeat = manager.add_clock(ClockSpeed::TicksPerSecond(1.0)).ok();
        if let Some(clock) = &mut heartbeat {
            clock.start();
        }
        Ok(Self {
            manager,
            bank,
            voices: Vec::new(),
            engines,
            music: Vec::new(),
            clock: None,
            heartbeat,
            danger: 0.0,
            volumes: Volumes::default(),
            rng: ChaCha8Rng::seed_from_u64(0),
        })
    }

    /// Starts a sound. If it has all its voices in use, the oldest makes way.
    pub fn play(&mut self, cue: Cue) {
        let Some((recipe, data)) = self.bank.sounds.get(&cue.sound) else { return };
        self.voices.retain(|(_, voice)| voice.state() != PlaybackState::Stopped);
        let same =
            || self.voices.iter().enumerate().filter(|(_, voice)| voice.0.sound == cue.sound);
        if same().any(|(_, (other, voice))| voice.position() < TOGETHER_S && other.gain >= cue.gain)
        {
            return;
        }
        if let Some((oldest, _)) = same().next().filter(|_| same().count() >= recipe.voices) {
            // An alarm that started over on every hit would never get to its second note.
            if cue.sound == Sound::Alarm {
                return;
            }
            self.voices.remove(oldest).1.stop(glide(20));
        }
        let semitones = cue.semitones + recipe.strays_semitones * self.rng.random_range(-1.0..1.0);
        let gain = cue.gain * self.volumes.effects.powi(2) * self.rng.random_range(0.85..1.0);
        let varied = data.playback_rate(rate(semitones)).volume(decibels(gain)).panning(cue.pan);
        self.voices.extend(self.manager.play(varied).ok().map(|voice| (cue, voice)));
    }

    /// Makes the engines' roar follow their throttles.
    pub fn set_engines(&mut self, engines: Engines) {
        let levels = [(engines.own, 0.0, 0.0), (engines.others * 0.7, engines.others_pan, 3.0)];
        for (voice, (level, pan, semitones)) in self.engines.iter_mut().flatten().zip(levels) {
            voice.set_volume(decibels(level * self.volumes.effects.powi(2)), glide(70));
            voice.set_playback_rate(rate(semitones - 4.0 + 7.0 * level), glide(120));
            voice.set_panning(pan, glide(120));
        }
    }

    /// Plays the music that suits some `danger`, from 0 to 1.
    pub fn set_danger(&mut self, danger: f32) {
        if self.music.is_empty() {
            // The parts wait a moment, so that all of them start on the same sample.
            let Ok(mut clock) = self.manager.add_clock(ClockSpeed::TicksPerSecond(10.0)) else {
                return;
            };
            let silent = self
                .bank
                .music
                .iter()
                .map(|it| it.1.volume(Decibels::SILENCE).start_time(clock.time() + 1));
            self.music = silent.filter_map(|it| self.manager.play(it).ok()).collect();
            clock.start();
            self.clock = Some(clock);
        } else if (danger - self.danger).abs() < DANGER_STEP {
            return;
        }
        let swell_ms = SWELL_MS[usize::from(danger < self.danger)];
        self.danger = danger;
        self.balance_the_music(swell_ms);
    }

    fn balance_the_music(&mut self, milliseconds: u64) {
        for (voice, (stem, _)) in self.music.iter_mut().zip(&self.bank.music) {
            voice.set_volume(
                decibels(stem.gain(self.danger) * self.volumes.music.powi(2)),
                glide(milliseconds),
            );
        }
    }

    /// Sets how loud things are.
    pub fn set_volumes(&mut self, volumes: Volumes) {
        if std::mem::replace(&mut self.volumes, volumes) != volumes {
            self.manager.main_track().set_volume(decibels(volumes.master.powi(2)), glide(30));
            self.balance_the_music(30);
        }
    }

    /// How much sound the device has taken.
    pub(crate) fn progress(&self) -> Option<ClockTime> {
        self.heartbeat.as_ref().map(ClockHandle::time)
    }

    /// The backend.
    pub fn backend(&mut self) -> &mut B {
        self.manager.backend_mut()
    }
}

fn decibels(gain: f32) -> Decibels {
    Decibels((20.0 * gain.log10()).max(Decibels::SILENCE.0))
}

fn rate(semitones: f32) -> f64 {
    f64::from(semitones / 12.0).exp2()
}

fn glide(milliseconds: u64) -> Tween {
    Tween { duration: Duration::from_millis(milliseconds), ..Tween::default() }
}

//! Plays cues within each sound's limit of voices, and runs the loops of the engines and the music.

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

use crate::{
    Cue, EngineLevels, Sound, SoundBank, WardenMusic, limiter::Limiter, patches::WhenFull,
    stem_player::StemPlayer,
};

/// The same sound twice within this time would only be louder, so it is played once.
const DUPLICATE_WINDOW_S: f64 = 0.03;
/// The music follows rising danger quickly, and falling danger slowly.
const MUSIC_RISE_MS: u64 = 1200;
const MUSIC_FALL_MS: u64 = 5000;
/// The music ignores a smaller change of danger than this.
const MIN_DANGER_CHANGE: f32 = 0.04;

/// The player's volume settings, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    /// The volume of the whole mix.
    pub master: f32,
    /// The volume of the music.
    pub music: f32,
    /// The volume of the sound effects and the engines.
    pub effects: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 1.0, music: 1.0, effects: 1.0 }
    }
}

/// A cue that is playing.
struct Voice {
    sound: Sound,
    gain: f32,
    handle: StaticSoundHandle,
}

/// Mixes sound effects, engines and music on one kira backend.
pub struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    bank: Arc<SoundBank>,
    /// The sound effects that are playing, the oldest first.
    voices: Vec<Voice>,
    own_engine: Option<StaticSoundHandle>,
    other_engines: Option<StaticSoundHandle>,
    /// The usual music, once it has started.
    music: Option<StemPlayer>,
    /// A Warden's music, which silences the usual music while it plays.
    theme: Option<(WardenMusic, StemPlayer)>,
    /// A clock that runs for as long as the device asks for samples.
    heartbeat: Option<ClockHandle>,
    /// The danger that the stems' volumes are set for.
    danger: f32,
    volumes: Volumes,
    rng: ChaCha8Rng,
}

impl<B: Backend<Settings: Default>> Mixer<B> {
    /// Opens the backend. The mixer starts silent.
    pub fn new(bank: Arc<SoundBank>) -> Result<Self, B::Error> {
        let main_track_builder = MainTrackBuilder::new()
            .with_effect(ReverbBuilder::new().feedback(0.8).damping(0.5).mix(0.04))
            .with_built_effect(Box::new(Limiter::new()));
        let mut manager =
            AudioManager::new(AudioManagerSettings { main_track_builder, ..Default::default() })?;
        let engine = bank.engine.volume(Decibels::SILENCE);
        let own_engine = manager.play(engine.start_position(0.0)).ok();
        // The second loop starts halfway round, so that the two do not sound as one.
        let other_engines = manager.play(engine.start_position(1.5)).ok();
        let mut heartbeat = manager.add_clock(ClockSpeed::TicksPerSecond(1.0)).ok();
        if let Some(clock) = &mut heartbeat {
            clock.start();
        }
        Ok(Self {
            manager,
            bank,
            voices: Vec::new(),
            own_engine,
            other_engines,
            music: None,
            theme: None,
            heartbeat,
            danger: 0.0,
            volumes: Volumes::default(),
            rng: ChaCha8Rng::seed_from_u64(0),
        })
    }

    /// Starts a sound, with a little random variation. If the sound has all its voices in use, the
    /// oldest usually makes way.
    pub fn play(&mut self, cue: Cue) {
        let Some((patch, data)) = self.bank.sounds.get(&cue.sound) else { return };
        self.voices.retain(|voice| voice.handle.state() != PlaybackState::Stopped);
        let is_same = |voice: &Voice| voice.sound == cue.sound;
        let is_duplicate = |voice: &Voice| {
            is_same(voice) && voice.handle.position() < DUPLICATE_WINDOW_S && voice.gain >= cue.gain
        };
        if self.voices.iter().any(is_duplicate) {
            return;
        }
        if self.voices.iter().filter(|voice| is_same(voice)).count() >= patch.max_voices
            && let Some(oldest) = self.voices.iter().position(is_same)
        {
            match patch.when_full {
                WhenFull::StopOldest => self.voices.remove(oldest).handle.stop(tween_ms(20)),
                WhenFull::SkipNew => return,
            }
        }
        let semitones = cue.semitones + patch.jitter_semitones * self.rng.random_range(-1.0..1.0);
        let gain = cue.gain * self.volumes.effects.powi(2) * self.rng.random_range(0.85..1.0);
        let varied =
            data.playback_rate(playback_rate(semitones)).volume(decibels(gain)).panning(cue.pan);
        if let Ok(handle) = self.manager.play(varied) {
            self.voices.push(Voice { sound: cue.sound, gain: cue.gain, handle });
        }
    }

    /// Sets the loudness and the pitch of the engines' roar.
    pub fn set_engines(&mut self, levels: EngineLevels) {
        let gain = self.volumes.effects.powi(2);
        let adjust = |engine: &mut StaticSoundHandle, level: f32, pan: f32, semitones: f32| {
            engine.set_volume(decibels(level * gain), tween_ms(70));
            engine.set_playback_rate(playback_rate(semitones - 4.0 + 7.0 * level), tween_ms(120));
            engine.set_panning(pan, tween_ms(120));
        };
        if let Some(engine) = &mut self.own_engine {
            adjust(engine, levels.own, 0.0, 0.0);
        }
        if let Some(engine) = &mut self.other_engines {
            adjust(engine, levels.others * 0.7, levels.others_pan, 3.0);
        }
    }

    /// Fades the music to suit a `danger` from 0 to 1. The first call starts the music.
    pub fn set_danger(&mut self, danger: f32) {
        if self.music.is_none() {
            self.music = StemPlayer::start(&self.bank.music, &mut self.manager);
        } else if (danger - self.danger).abs() < MIN_DANGER_CHANGE {
            return;
        }
        let fade_ms = if danger < self.danger { MUSIC_FALL_MS } else { MUSIC_RISE_MS };
        self.danger = danger;
        self.fade_stems(fade_ms);
    }

    /// Plays a Warden's music, or with `None`, goes back to the usual music.
    pub fn set_warden_music(&mut self, wanted: Option<WardenMusic>) {
        if self.theme.as_ref().map(|(playing, _)| *playing) == wanted {
            return;
        }
        let is_over = |(playing, _): &mut (WardenMusic, _)| {
            wanted.is_none_or(|wanted| wanted.tier != playing.tier)
        };
        if let Some((_, player)) = self.theme.take_if(is_over) {
            player.stop(MUSIC_RISE_MS);
        }
        self.theme = wanted.and_then(|wanted| {
            let start = || StemPlayer::start(self.bank.theme(wanted.tier), &mut self.manager);
            Some((wanted, self.theme.take().map(|(_, player)| player).or_else(start)?))
        });
        self.fade_stems(if wanted.is_some() { MUSIC_RISE_MS } else { MUSIC_FALL_MS });
    }

    fn fade_stems(&mut self, milliseconds: u64) {
        let gain = self.volumes.music.powi(2);
        if let Some(music) = &mut self.music {
            music.fade(self.danger, if self.theme.is_some() { 0.0 } else { gain }, milliseconds);
        }
        if let Some((playing, theme)) = &mut self.theme {
            theme.fade(playing.intensity, gain, milliseconds);
        }
    }

    /// Applies the player's volume settings.
    pub fn set_volumes(&mut self, volumes: Volumes) {
        if std::mem::replace(&mut self.volumes, volumes) != volumes {
            self.manager.main_track().set_volume(decibels(volumes.master.powi(2)), tween_ms(30));
            self.fade_stems(30);
        }
    }

    /// How much sound the device has taken since the mixer was opened.
    pub(crate) fn time_played(&self) -> Option<ClockTime> {
        self.heartbeat.as_ref().map(ClockHandle::time)
    }

    /// The kira backend that the mixer plays on.
    pub fn backend(&mut self) -> &mut B {
        self.manager.backend_mut()
    }
}

pub(crate) fn decibels(gain: f32) -> Decibels {
    Decibels((20.0 * gain.log10()).max(Decibels::SILENCE.0))
}

fn playback_rate(semitones: f32) -> f64 {
    f64::from(semitones / 12.0).exp2()
}

pub(crate) fn tween_ms(milliseconds: u64) -> Tween {
    Tween { duration: Duration::from_millis(milliseconds), ..Tween::default() }
}

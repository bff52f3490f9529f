//! The patch of each sound: the layers that it is synthesised from, and how it is played.

mod damage;
mod large_guns;
mod signals;
mod travel;
mod warnings;
mod weapons;

use crate::{
    Sound,
    layer::{Layer, Waveform, layer, semitones_to_hz},
};

/// What happens to a cue when its sound has all its voices in use.
#[derive(Clone, Copy)]
pub(crate) enum WhenFull {
    StopOldest,
    SkipNew,
}

pub(crate) struct Patch {
    pub(crate) layers: Vec<Layer>,
    /// The level of the loudest sample.
    pub(crate) peak: f32,
    /// How many copies of the sound can play at once.
    pub(crate) max_voices: usize,
    pub(crate) when_full: WhenFull,
    /// The most that the pitch is changed at random each time that the sound plays.
    pub(crate) jitter_semitones: f32,
}

impl Patch {
    /// A noise whose pitch varies widely, so that it does not tire the ear when it repeats.
    fn effect(peak: f32, max_voices: usize, layers: impl IntoIterator<Item = Layer>) -> Self {
        Self { jitter_semitones: 1.5, ..Self::tonal(peak, max_voices, layers) }
    }

    /// A sound whose pitch barely varies, so that it stays in tune with the music.
    fn tonal(peak: f32, max_voices: usize, layers: impl IntoIterator<Item = Layer>) -> Self {
        Self {
            layers: layers.into_iter().collect(),
            peak,
            max_voices,
            when_full: WhenFull::StopOldest,
            jitter_semitones: 0.06,
        }
    }

    pub(crate) fn of(sound: Sound) -> Self {
        match sound {
            Sound::Laser => weapons::laser(),
            Sound::Cannon => weapons::cannon(),
            Sound::HeavyLaser => weapons::heavy_laser(),
            Sound::Turret => weapons::turret(),
            Sound::GravityLance => weapons::gravity_lance(),
            Sound::NeutronGun => weapons::neutron_gun(),
            Sound::Flak => weapons::flak(),
            Sound::MassDriver => weapons::mass_driver(),
            Sound::Missile => weapons::missile(),
            Sound::Mine => weapons::mine(),
            Sound::Plasma => weapons::plasma(),
            Sound::Antimatter => weapons::antimatter(),
            Sound::Stasis => weapons::stasis(),
            Sound::StretchBubble => weapons::stretch_bubble(),
            Sound::LungingCannon => weapons::lunging_cannon(),
            Sound::Railgun => large_guns::railgun(),
            Sound::SiegeCannon => large_guns::siege_cannon(),
            Sound::BeamLance => large_guns::beam_lance(),
            Sound::FlakBattery => large_guns::flak_battery(),
            Sound::TwinTurret => large_guns::twin_turret(),
            Sound::Sting => weapons::sting(),
            Sound::GreatSting => large_guns::great_sting(),
            Sound::BeamTurret => large_guns::beam_turret(),
            Sound::MissilePod => large_guns::missile_pod(),
            Sound::ShieldFlare => weapons::shield_flare(),
            Sound::Reflect => weapons::reflect(),
            Sound::Intercept => weapons::intercept(),
            Sound::Cloak => weapons::cloak(),
            Sound::Phase => weapons::phase(),
            Sound::BeamOnArmour => damage::beam_on_armour(),
            Sound::BeamOnMachine => damage::beam_on_machine(),
            Sound::ShellOnArmour => damage::shell_on_armour(),
            Sound::ShellOnMachine => damage::shell_on_machine(),
            Sound::Ram => damage::ram(),
            Sound::PartBreak => damage::part_break(),
            Sound::Explosion => damage::explosion(),
            Sound::Kill => damage::kill(),
            Sound::HullGroan => damage::hull_groan(),
            Sound::DeathBlast => damage::death_blast(),
            Sound::FinalBlast => damage::final_blast(),
            Sound::FlyCharge => warnings::fly_charge(),
            Sound::WardenWakes => warnings::warden_wakes(),
            Sound::WindUp => warnings::wind_up(),
            Sound::Vent => warnings::vent(),
            Sound::WardenStaggers => warnings::warden_staggers(),
            Sound::Salvage => signals::salvage(),
            Sound::Decouple => damage::decouple(),
            Sound::Pixel => signals::pixel(),
            Sound::EnemiesArrive => signals::enemies_arrive(),
            Sound::EnemiesCleared => signals::enemies_cleared(),
            Sound::Rebuilt => signals::rebuilt(),
            Sound::Alarm => signals::alarm(),
            Sound::StellarFlare => signals::stellar_flare(),
            Sound::Purchase => signals::purchase(),
            Sound::Discovery => signals::discovery(),
            Sound::Victory => signals::victory(),
            Sound::Note => signals::note(),
            Sound::Song => signals::song(),
            Sound::MenuMove => signals::menu_move(),
            Sound::MenuChoose => signals::menu_choose(),
            Sound::Place => signals::place(),
            Sound::Erase => signals::erase(),
            Sound::Connect => signals::connect(),
            Sound::Refuse => signals::refuse(),
            Sound::Portal => travel::portal(),
            Sound::Jump => travel::jump(),
            Sound::Wormhole => travel::wormhole(),
            Sound::StargateLamp => travel::stargate_lamp(),
            Sound::Stargate => travel::stargate(),
            Sound::QuasiSpace => travel::quasi_space(),
            Sound::Teleport => travel::teleport(),
            Sound::Ftl => travel::ftl(),
            Sound::Catapult => travel::catapult(),
            Sound::Hyperspace => travel::hyperspace(),
            Sound::AboveSpace => travel::above_space(),
            Sound::Slingshot => travel::slingshot(),
            Sound::Artifact => travel::artifact(),
            Sound::WanderingRegion => travel::wandering_region(),
            Sound::Sublight => travel::sublight(),
        }
    }
}

/// Layers that play `notes` one after another. Notes are in semitones above the A at 220 Hz.
fn melody(waveform: Waveform, notes: &[f32], interval_s: f32, decay_s: f32) -> Vec<Layer> {
    let note = |(index, &semitones): (usize, &f32)| {
        layer(waveform, semitones_to_hz(semitones), decay_s, 1.0)
            .delay(index as f32 * interval_s)
            .attack(0.008)
    };
    notes.iter().enumerate().map(note).collect()
}

/// Layers that ring like struck metal, whose partials are not in tune with each other.
fn clang(hz: f32, decay_s: f32, gain: f32) -> [Layer; 3] {
    [1.0, 1.59, 2.71].map(|ratio| layer(Waveform::Sine, hz * ratio, decay_s / ratio, gain / ratio))
}

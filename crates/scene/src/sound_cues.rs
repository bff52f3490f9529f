//! The sound that each event makes.

use glam::Vec2;
use hullsong_arena::{Event as ArenaEvent, Weapon};
use hullsong_encounter::{HazardKind, LanderEvent};
use hullsong_galaxy::DialResponse;
use hullsong_game::{Event, MissionResult, RunEvent, View, Way};
use hullsong_pilot::Stage;
use hullsong_render::Camera;
use hullsong_ship::{ShotStyle, VeilKind};
use hullsong_sound::{Cue, Sound};

use crate::{deaths, feedback::Spatial};

/// A quieter cue is not worth one of the mixer's voices.
const MIN_GAIN: f32 = 0.04;
/// Other ships' guns, and damage to the player, are pitched down so that both are known by ear.
const LOWERED_SEMITONES: f32 = -5.0;

pub(crate) fn cue(event: &Event, view: View, camera: Camera) -> Option<Cue> {
    match event {
        Event::Arena(event) => arena_cue(event, view, camera),
        Event::Run(event) => run_cue(event),
        Event::WaveBegan => Some(Sound::EnemiesArrive.into()),
        Event::WaveCleared => Some(Sound::EnemiesCleared.into()),
        Event::Rebuilt(_) => Some(Sound::Rebuilt.into()),
        Event::Arrived(_) | Event::Restarted => None,
    }
}

/// The cue of an event in the arena, panned and faded by where the event happens.
fn arena_cue(event: &ArenaEvent, view: View, camera: Camera) -> Option<Cue> {
    let is_player = |ship| Some(ship) == view.player_id();
    let gun_pitch = |shooter| if is_player(shooter) { 0.0 } else { LOWERED_SEMITONES };
    let damage_pitch = |victim| if is_player(victim) { LOWERED_SEMITONES } else { 0.0 };
    let song_pitch = |singer| if is_player(singer) { 0.0 } else { -12.0 };
    let (sound, source, semitones) = match *event {
        ArenaEvent::ShellFired { ship, at, style, .. } => {
            (gun_sound(style).unwrap_or(Sound::Cannon), at, gun_pitch(ship) / 2.0)
        }
        ArenaEvent::BeamFired { at, last_resort: true, .. } => (Sound::Laser, at, 7.0),
        ArenaEvent::BeamFired { ship, at, style, .. } => {
            (gun_sound(style).unwrap_or(Sound::Laser), at, gun_pitch(ship))
        }
        ArenaEvent::Hit { ship, part, weapon, at, .. } => {
            let victim = view.arena().vessel(ship);
            let part = victim.and_then(|victim| victim.ship().layout().parts().get(part));
            let is_machine = part.is_some_and(|part| !part.prototype().is_plating());
            (hit_sound(weapon, is_machine), at, damage_pitch(ship))
        }
        ArenaEvent::PartDestroyed { ship, at, .. } => (Sound::PartBreak, at, damage_pitch(ship)),
        ArenaEvent::Shielded { at, .. } => (Sound::ShieldFlare, at, 0.0),
        ArenaEvent::Reflected { from, .. } => (Sound::Reflect, from, 0.0),
        ArenaEvent::ShellBurst { at, style: ShotStyle::Antimatter, .. } => {
            (Sound::Explosion, at, -4.0)
        }
        ArenaEvent::ShellBurst { at, style: ShotStyle::Siege, .. } => (Sound::Explosion, at, 2.0),
        ArenaEvent::ShellBurst { at, style: ShotStyle::Railgun, .. } => (Sound::Ram, at, 7.0),
        ArenaEvent::ShellBurst { at, style: ShotStyle::Bubble, .. } => {
            (Sound::StretchBubble, at, -9.0)
        }
        ArenaEvent::Intercepted { at, .. } => (Sound::Intercept, at, 0.0),
        ArenaEvent::VeilRaised { kind: VeilKind::Cloak, at, .. } => (Sound::Cloak, at, 0.0),
        ArenaEvent::VeilRaised { kind: VeilKind::Phase, at, .. } => (Sound::Phase, at, 0.0),
        ArenaEvent::NotePlayed { ship, note, at } => {
            (Sound::Note, at, note.semitones() + song_pitch(ship))
        }
        ArenaEvent::SongSung { ship, at, .. } => (Sound::Song, at, song_pitch(ship)),
        ArenaEvent::ChargeBegan { at, .. } => (Sound::FlyCharge, at, 0.0),
        // A Warden must be heard from any distance.
        ArenaEvent::WardenStageBegan { stage, at, .. } => {
            return Some(Cue { pan: Spatial::at(at, camera).pan, ..stage_sound(stage)?.into() });
        }
        ArenaEvent::Arced { to, .. } => (Sound::Reflect, to, 7.0),
        ArenaEvent::PerkWave { at, is_hot: false, .. } => (Sound::Explosion, at, -7.0),
        ArenaEvent::PerkWave { at, is_hot: true, .. } => (Sound::ShieldFlare, at, -12.0),
        ArenaEvent::Decoupled { at, .. } => (Sound::Decouple, at, 0.0),
        ArenaEvent::Exploded { at, .. } => (Sound::Explosion, at, 0.0),
        ArenaEvent::Killed { ship, at, radius_m, .. } if deaths::is_staged(radius_m) => {
            (Sound::HullGroan, at, damage_pitch(ship))
        }
        ArenaEvent::Killed { ship, at, .. } => (Sound::Kill, at, damage_pitch(ship)),
        ArenaEvent::ShellBurst { .. }
        | ArenaEvent::SongFailed { .. }
        | ArenaEvent::SongApplied { .. }
        | ArenaEvent::PerkActed { .. }
        | ArenaEvent::Damaged { .. }
        | ArenaEvent::PartRegrown { .. }
        | ArenaEvent::BrokeOff { .. }
        | ArenaEvent::BountySent { .. }
        | ArenaEvent::BountyPaid { .. } => return None,
    };
    placed(sound, source, semitones, camera)
}

/// The cue of a `sound` at a point of the arena, unless it is too far off to hear.
pub(crate) fn placed(sound: Sound, source: Vec2, semitones: f32, camera: Camera) -> Option<Cue> {
    let Spatial { pan, gain } = Spatial::at(source, camera);
    (gain > MIN_GAIN).then_some(Cue { sound, pan, gain, semitones })
}

fn stage_sound(stage: Stage) -> Option<Sound> {
    match stage {
        Stage::Entrance => Some(Sound::WardenWakes),
        Stage::WindingUp => Some(Sound::WindUp),
        Stage::Venting => Some(Sound::Vent),
        Stage::Staggered => Some(Sound::WardenStaggers),
        Stage::Asleep | Stage::Resting | Stage::Attacking => None,
    }
}

/// The sound of firing a shot, or `None` for the sound of a plain laser or cannon.
fn gun_sound(style: ShotStyle) -> Option<Sound> {
    Some(match style {
        ShotStyle::Plain => return None,
        ShotStyle::Heavy => Sound::HeavyLaser,
        ShotStyle::Turret => Sound::Turret,
        ShotStyle::Lance => Sound::GravityLance,
        ShotStyle::Neutron => Sound::NeutronGun,
        ShotStyle::Flak => Sound::Flak,
        ShotStyle::Driver => Sound::MassDriver,
        ShotStyle::Missile => Sound::Missile,
        ShotStyle::Mine => Sound::Mine,
        ShotStyle::Plasma => Sound::Plasma,
        ShotStyle::Antimatter => Sound::Antimatter,
        ShotStyle::Stasis => Sound::Stasis,
        ShotStyle::Bubble => Sound::StretchBubble,
        ShotStyle::Lunging => Sound::LungingCannon,
        ShotStyle::Railgun => Sound::Railgun,
        ShotStyle::Siege => Sound::SiegeCannon,
        ShotStyle::BeamLance => Sound::BeamLance,
        ShotStyle::FlakBattery => Sound::FlakBattery,
        ShotStyle::TwinTurret => Sound::TwinTurret,
        ShotStyle::Sting => Sound::Sting,
        ShotStyle::GreatSting => Sound::GreatSting,
        ShotStyle::BeamTurret => Sound::BeamTurret,
        ShotStyle::MissilePod => Sound::MissilePod,
    })
}

fn hit_sound(weapon: Weapon, is_on_machine: bool) -> Sound {
    match (weapon, is_on_machine) {
        (Weapon::Beam, false) => Sound::BeamOnArmour,
        (Weapon::Beam, true) => Sound::BeamOnMachine,
        (Weapon::Shell, false) => Sound::ShellOnArmour,
        (Weapon::Shell, true) => Sound::ShellOnMachine,
        (Weapon::Ram, _) => Sound::Ram,
    }
}

fn run_cue(event: &RunEvent) -> Option<Cue> {
    let sound = match event {
        RunEvent::LampLit(lamp) => return Some(pitched(Sound::StargateLamp, *lamp as f32)),
        RunEvent::GateResponded(response) => return Some(dial_cue(*response)),
        RunEvent::Departed(way) => departure_sound(*way),
        RunEvent::Lander(event) => lander_sound(event),
        RunEvent::PortalOpening => Sound::Portal,
        RunEvent::PortalMoved(_) => return Some(pitched(Sound::Portal, 7.0)),
        RunEvent::MissionEnded(_, MissionResult::Lost) | RunEvent::LeadMissed(_) => Sound::Refuse,
        RunEvent::Jumped | RunEvent::ReturnedToCheckpoint(..) | RunEvent::Adrift => Sound::Jump,
        RunEvent::BlueprintLearnt(_)
        | RunEvent::ResourceBought(..)
        | RunEvent::CheckpointSet
        | RunEvent::PixelsGained(_)
        | RunEvent::MatterGained(_)
        | RunEvent::ItemGained(_) => Sound::Purchase,
        RunEvent::ShopWarned(_)
        | RunEvent::FlareComing
        | RunEvent::EncounterBegan { is_a_threat: true } => Sound::Alarm,
        RunEvent::Thrown | RunEvent::Landed | RunEvent::LiftedOff { is_lost: false } => {
            Sound::Catapult
        }
        RunEvent::LiftedOff { is_lost: true } => Sound::Kill,
        RunEvent::Ambushed | RunEvent::ShopClosed | RunEvent::Hunted | RunEvent::WaveCalled(_) => {
            Sound::EnemiesArrive
        }
        RunEvent::Salvaged(..) | RunEvent::MarkerReached(_) | RunEvent::PartGained(_) => {
            Sound::Salvage
        }
        RunEvent::WardenDestroyed(_)
        | RunEvent::MissionEnded(_, MissionResult::Won(_))
        | RunEvent::LeadClaimed(_) => Sound::EnemiesCleared,
        RunEvent::Researched(technologies) if technologies.is_empty() => return None,
        RunEvent::Researched(_)
        | RunEvent::ArtifactFound(_)
        | RunEvent::OneWayWormholeFound(_)
        | RunEvent::FeatAchieved(..)
        | RunEvent::PerkEarned
        | RunEvent::PerkGained(..)
        | RunEvent::AnomalyFound(_)
        | RunEvent::EncounterBegan { is_a_threat: false } => Sound::Discovery,
        RunEvent::WormholesFound(_)
        | RunEvent::AddressLearnt(_)
        | RunEvent::AddressOverheard(_)
        | RunEvent::ArtifactPlanted(_) => Sound::Connect,
        RunEvent::Flaring => Sound::StellarFlare,
        RunEvent::AutopilotArrived => Sound::Rebuilt,
        RunEvent::FastForwardStopped(_) => Sound::Refuse,
        RunEvent::Won => Sound::Victory,
        RunEvent::EncounterAdvanced => Sound::StargateLamp,
        RunEvent::Refused(_)
        | RunEvent::Refitted
        | RunEvent::MissionBegan(_)
        | RunEvent::EnemyEscaped
        | RunEvent::SuppliesSpilled(_)
        | RunEvent::Repaired(..)
        | RunEvent::WardenRepaired
        | RunEvent::ReturnDiverted(..)
        | RunEvent::ReturnedOutOfSight(_)
        | RunEvent::ReturnedClearOfGravity
        | RunEvent::FindMarked(_)
        | RunEvent::Message(_)
        | RunEvent::NothingToLearn
        | RunEvent::Scouted(_)
        | RunEvent::SystemErased(_)
        | RunEvent::ItemStolen(_)
        | RunEvent::ItemIdentified(_)
        | RunEvent::ItemBroke(_)
        | RunEvent::ItemTransformed(_)
        | RunEvent::StandingChanged(_)
        | RunEvent::GiftAccepted { .. }
        | RunEvent::PeopleScanned { .. }
        | RunEvent::LanderRecalled
        | RunEvent::GaveUp
        | RunEvent::OriginMoved(_) => return None,
    };
    Some(sound.into())
}

fn pitched(sound: Sound, semitones: f32) -> Cue {
    Cue { semitones, ..sound.into() }
}

/// Each response of a stargate sounds different, so that a player can tell them apart by ear.
fn dial_cue(response: DialResponse) -> Cue {
    match response {
        DialResponse::Own => pitched(Sound::StargateLamp, -12.0),
        DialResponse::TooLarge => pitched(Sound::Refuse, 7.0),
        DialResponse::Malformed => pitched(Sound::Refuse, -5.0),
        DialResponse::NoGate => pitched(Sound::Slingshot, 5.0),
        DialResponse::Locked => pitched(Sound::QuasiSpace, 14.0),
        DialResponse::Open => Sound::Stargate.into(),
    }
}

fn departure_sound(way: Way) -> Sound {
    match way {
        Way::Wormhole => Sound::Wormhole,
        Way::Stargate => Sound::Stargate,
        Way::PlusMinus => Sound::QuasiSpace,
        Way::Teleporter => Sound::Teleport,
        Way::Ftl => Sound::Ftl,
        Way::Hyperspace => Sound::Hyperspace,
        Way::AboveSpace => Sound::AboveSpace,
        Way::BlackHole => Sound::Slingshot,
        Way::Artifact => Sound::Artifact,
        Way::Wanderer => Sound::WanderingRegion,
        Way::Sublight => Sound::Sublight,
        Way::Catapult | Way::Ferry => Sound::Portal,
    }
}

fn lander_sound(event: &LanderEvent) -> Sound {
    match event {
        LanderEvent::Gathered(_) => Sound::Pixel,
        LanderEvent::StunnerFired => Sound::Turret,
        LanderEvent::HazardStruck(HazardKind::Quake) => Sound::Ram,
        LanderEvent::HazardStruck(HazardKind::Lightning) => Sound::MassDriver,
        LanderEvent::HazardStruck(HazardKind::Fire) => Sound::Plasma,
        LanderEvent::HazardStruck(HazardKind::Mine | HazardKind::Strike) => Sound::Explosion,
        LanderEvent::Damaged => Sound::ShellOnArmour,
    }
}

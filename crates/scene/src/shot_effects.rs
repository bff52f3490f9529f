//! What each style of shot does where it leaves its gun, and where it hits.

use glam::{Vec2, Vec3};
use hullsong_render::{
    ParticleBurst,
    ParticleKind::{Ember, Fire, Smoke, Spark},
};
use hullsong_ship::ShotStyle::{self, *};

use crate::{
    effects::FlareShape::{Flash, Implosion, Ring, Streak},
    emitter::{Emitter, FIRE_ORANGE, SOOT, sparks},
    shields::SHIELD_BLUE,
    shot_styles::{PLASMA_GREEN, RAIL_BLUE, VOID_VIOLET},
};

const GUN_SMOKE: Vec3 = Vec3::splat(0.12);

/// The flash of a gun that fires a shell in this `direction`.
pub(crate) fn muzzle_blast(emitter: Emitter, direction: Vec2, style: ShotStyle) {
    let smoke = |radius_m| ParticleBurst::new(Smoke, radius_m, 0.9, GUN_SMOKE);
    let powder = |size: f32| {
        let fire = ParticleBurst::new(Fire, 0.5 * size, 0.2, FIRE_ORANGE * 2.0);
        (2.0 * size, fire, direction * 42.0 * size.sqrt())
    };
    let energy = |size: f32, colour: Vec3| {
        (2.0 * size, ParticleBurst::new(Spark, 0.1, 0.25, colour * 4.0), direction * 60.0 * size)
    };
    let ((flash_m, burst, throw), colour) = match style {
        Plain | Lunging | Heavy | Turret | Lance | Neutron | BeamLance | BeamTurret | Sting
        | GreatSting => (powder(1.0), FIRE_ORANGE),
        Flak | Missile | Mine => (powder(0.6), FIRE_ORANGE),
        FlakBattery | MissilePod => (powder(1.1), FIRE_ORANGE),
        TwinTurret => (powder(1.5), FIRE_ORANGE),
        Siege => (powder(2.4), FIRE_ORANGE),
        Driver | Stasis => (energy(1.0, SHIELD_BLUE), SHIELD_BLUE),
        Railgun => (energy(2.2, RAIL_BLUE), RAIL_BLUE),
        Plasma => (energy(1.0, PLASMA_GREEN), PLASMA_GREEN),
        Antimatter | Bubble => (energy(1.2, VOID_VIOLET), VOID_VIOLET),
    };
    let emitter = emitter.flare(Flash, flash_m, 0.12, (colour + 0.3) * 3.5);
    let emitter = emitter.throw(1, burst, throw, 7.0);
    if style == Siege {
        emitter.flare(Ring, 5.0, 0.25, FIRE_ORANGE * 0.6).throw(1, smoke(1.6), throw * 0.3, 6.0);
    } else if style == Railgun {
        emitter.flare(Ring, 4.0, 0.2, RAIL_BLUE);
    } else if matches!(style, MissilePod | Lunging) {
        emitter.throw(1, smoke(1.0), -throw * 0.3, 4.0);
    }
}

/// The hit of a beam of this `colour` that travels in this `direction`. Its flash has this share of
/// its full `brightness`.
pub(crate) fn beam_hit(
    emitter: Emitter,
    direction: Vec2,
    colour: Vec3,
    brightness: f32,
    style: ShotStyle,
) {
    let white_hot = (colour + 0.5) * 1.3 * brightness;
    let splash = -direction * 14.0;
    match style {
        Turret => {
            emitter.flare(Flash, 1.0, 0.1, white_hot).throw(1, sparks(0.06, 0.2), splash, 18.0)
        }
        Heavy => emitter
            .flare(Flash, 2.6, 0.25, white_hot)
            .throw(2, sparks(0.1, 0.5), splash, 30.0)
            .scatter(1, ParticleBurst::new(Fire, 0.6, 0.3, FIRE_ORANGE * 1.5), 6.0),
        BeamTurret => emitter
            .flare(Flash, 1.8, 0.16, white_hot)
            .flare(Ring, 2.6, 0.15, colour)
            .throw(1, sparks(0.08, 0.3), splash, 30.0),
        // Molten metal sprays back out of the cut.
        BeamLance => emitter
            .flare(Flash, 3.4, 0.3, white_hot)
            .throw(1, sparks(0.12, 0.6), splash * 2.0, 34.0)
            .throw(1, ParticleBurst::new(Ember, 0.24, 1.0, FIRE_ORANGE * 4.0), splash, 9.0),
        Sting => emitter.flare(Streak, 5.0, 0.14, white_hot).scatter(2, sparks(0.07, 0.25), 45.0),
        GreatSting => emitter
            .flare(Streak, 9.0, 0.2, white_hot)
            .flare(Flash, 2.2, 0.12, white_hot)
            .scatter(3, sparks(0.1, 0.35), 60.0),
        Lance => emitter.flare(Implosion, 3.2, 0.22, colour * 1.6),
        // The beam passes plating, so its sparks fly on and not back.
        Neutron => emitter.flare(Flash, 1.3, 0.2, white_hot).throw(
            1,
            ParticleBurst::new(Ember, 0.18, 0.45, colour * 3.0),
            -splash,
            6.0,
        ),
        Plain | Flak | Driver | Missile | Mine | Plasma | Antimatter | Stasis | Bubble
        | Lunging | Railgun | Siege | FlakBattery | TwinTurret | MissilePod => {
            emitter.flare(Flash, 1.5, 0.16, white_hot).throw(1, sparks(0.08, 0.4), splash, 24.0)
        }
    };
}

/// The effects that a shell with a blast of this radius adds to the flash of its hit.
pub(crate) fn shell_burst(emitter: Emitter, radius_m: f32, style: ShotStyle) {
    let shock = (FIRE_ORANGE + 0.2) * 0.7;
    let puff = ParticleBurst::new(Smoke, 0.5 * radius_m, 0.5, SOOT * 3.0);
    match style {
        Plasma => {
            let fire = ParticleBurst::new(Fire, 0.5 * radius_m, 0.6, PLASMA_GREEN * 1.5);
            emitter.scatter(3, fire, 5.0 * radius_m)
        }
        Antimatter => emitter
            .fireball(radius_m)
            .flare(Streak, 6.0 * radius_m, 0.4, Vec3::splat(2.0))
            .flare(Ring, 4.0 * radius_m, 0.6, Vec3::ONE),
        Bubble => emitter.flare(Implosion, 4.0 * radius_m, 0.4, VOID_VIOLET * 3.0),
        Missile => emitter.fireball(0.6 * radius_m),
        Mine => emitter.fireball(0.6 * radius_m).flare(Implosion, 3.0 * radius_m, 0.25, shock),
        MissilePod => emitter.fireball(0.8 * radius_m).scatter(1, puff, 7.0),
        Flak => emitter.scatter(1, puff, 4.0).flare(Ring, 0.9 * radius_m, 0.15, shock * 2.0),
        FlakBattery => emitter.scatter(1, puff, 8.0).scatter(1, sparks(0.12, 0.2), 60.0),
        Driver => {
            emitter.flare(Streak, 9.0, 0.2, Vec3::ONE * 1.5).scatter(2, sparks(0.08, 0.3), 80.0)
        }
        Railgun => emitter
            .flare(Flash, 5.0, 0.2, (RAIL_BLUE + 0.4) * 2.5)
            .flare(Streak, 22.0, 0.35, RAIL_BLUE * 3.0)
            .scatter(4, ParticleBurst::new(Spark, 0.12, 0.45, (RAIL_BLUE + 0.3) * 4.0), 110.0),
        Stasis => {
            let shards = ParticleBurst::new(Ember, 0.16, 0.9, SHIELD_BLUE * 4.0);
            emitter.flare(Implosion, 3.0, 0.25, Vec3::ONE).scatter(2, shards, 9.0)
        }
        Siege => emitter.fireball(0.8 * radius_m).flare(Ring, 3.0 * radius_m, 0.4, shock).scatter(
            2,
            ParticleBurst::new(Ember, 0.22, 1.3, FIRE_ORANGE * 3.0),
            20.0,
        ),
        TwinTurret => {
            emitter.flare(Ring, 1.4 * radius_m, 0.2, shock).flare(Ring, 2.4 * radius_m, 0.3, shock)
        }
        Lunging => emitter.flare(Ring, 1.6 * radius_m, 0.22, shock).flare(Streak, 6.0, 0.2, shock),
        Plain | Heavy | Turret | Lance | Neutron | BeamLance | BeamTurret | Sting | GreatSting => {
            emitter.flare(Ring, 1.6 * radius_m, 0.22, shock)
        }
    };
}

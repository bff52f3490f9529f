//! The lights by which an enemy shows what it is about to do: a Fly's charge, and a Warden's seal,
//! wind-up and venting.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use hullsong_arena::Vessel;
use hullsong_pilot::{Stage, Warden};
use hullsong_render::{Glow, ParticleBurst, ParticleKind::Smoke, Scene};
use hullsong_ship::{Exposure, Part};

use crate::{
    Pose,
    effects::Effects,
    emitter::{Emitter, FIRE_ORANGE},
    shot_styles::VOID_VIOLET,
};

const CHARGE_RED: Vec3 = Vec3::new(1.0, 0.2, 0.16);
const STEAM: Vec3 = Vec3::new(0.5, 0.46, 0.42);
/// A venting part lets out one puff of steam in this many ticks.
const TICKS_PER_PUFF: u64 = 9;
/// The number of sparks that are drawn into a part while it charges.
const INFALLING_SPARKS: u8 = 7;

pub(crate) fn draw(vessel: &Vessel, pose: Pose, scene: &mut Scene) {
    if let Some(charge) = vessel.pilot().burst_charge() {
        let guns = vessel
            .ship()
            .live_parts()
            .filter(|(_, part)| part.machines().gun.is_some_and(|gun| !gun.last_resort));
        for (_, gun) in guns {
            draw_charge(muzzle(gun, pose), 2.6, charge, scene);
        }
    }
    if vessel.ship().is_sealed() {
        draw_seal(vessel, pose, scene);
    }
    if let Some(warden) = vessel.pilot().as_warden().filter(|_| vessel.has_core()) {
        draw_stage(vessel, warden, pose, scene);
    }
}

fn muzzle(part: &Part, pose: Pose) -> Vec2 {
    pose.part_centre(part) + pose.part_forward(part) * f32::from(part.prototype().size[1]) / 2.0
}

/// A ball of light that swells as its `charge` goes from 0 to 1, and draws sparks in.
fn draw_charge(at: Vec2, radius_m: f32, charge: f32, scene: &mut Scene) {
    let glows = &mut scene.glows_in_front;
    glows.push(Glow::halo(
        at,
        radius_m * (0.4 + charge),
        CHARGE_RED * (0.6 + 3.0 * charge * charge),
    ));
    glows.push(Glow::ring(at, radius_m * (2.4 - 1.8 * charge), 0.3 * radius_m, CHARGE_RED * 0.9));
    for spark in (0..INFALLING_SPARKS).map(|spark| f32::from(spark) / f32::from(INFALLING_SPARKS)) {
        let distance_m = 2.6 * radius_m * (1.0 - (2.0 * scene.time_s + 3.0 * spark).fract());
        let outward = Vec2::from_angle(TAU * spark);
        let [head, tail] = [0.7, 1.0].map(|share| at + outward * distance_m * share);
        glows.push(Glow::streak(head, tail, 0.06 * radius_m, (CHARGE_RED + 0.3) * 2.0 * charge));
    }
}

/// A shell round the core, and a thread to it from each signature part that holds it.
fn draw_seal(vessel: &Vessel, pose: Pose, scene: &mut Scene) {
    let parts = vessel.ship().layout().parts();
    let Some(core) = vessel.ship().layout().core().map(|core| &parts[core]) else { return };
    let (centre, radius_m) = (pose.part_centre(core), 0.8 * core.extent().max_element());
    scene.glows_in_front.push(Glow::ring(centre, radius_m, 0.5 * radius_m, VOID_VIOLET * 1.6));
    for part in vessel.ship().live_signature_parts() {
        let from = pose.part_centre(&parts[part]);
        let to = centre + (from - centre).normalize_or_zero() * radius_m;
        scene.glows_in_front.push(Glow::streak(from, to, 0.3, VOID_VIOLET * 0.7));
        scene.glows_in_front.push(Glow::halo(
            from.lerp(to, (0.7 * scene.time_s).fract()),
            1.0,
            VOID_VIOLET * 3.0,
        ));
    }
}

fn draw_stage(vessel: &Vessel, warden: &Warden, pose: Pose, scene: &mut Scene) {
    let ship = vessel.ship();
    let parts = ship.layout().parts();
    let signature_parts = ship.live_signature_parts().map(|part| &parts[part]);
    match warden.stage() {
        Stage::WindingUp => {
            let makers = warden
                .current_attack()
                .map(|(_, attack)| Vec::from_iter(attack.parts(ship).map(|part| &parts[part])));
            // An attack that no gun makes, such as a charge, lights the signature parts.
            for part in makers
                .filter(|makers| !makers.is_empty())
                .unwrap_or_else(|| signature_parts.collect())
            {
                draw_charge(
                    pose.part_centre(part),
                    1.0 + 0.4 * part.extent().max_element(),
                    warden.progress(),
                    scene,
                );
            }
        }
        Stage::Venting => {
            let glow = FIRE_ORANGE
                * (1.1 + 0.3 * (9.0 * scene.time_s).sin())
                * (4.0 * (1.0 - warden.progress())).min(1.0);
            let halos = signature_parts
                .map(|part| Glow::halo(pose.part_centre(part), part.extent().max_element(), glow));
            scene.glows_in_front.extend(halos);
        }
        Stage::Entrance => {
            // The signature parts light one after another.
            let count = ship.layout().signature_parts().len() as f32;
            for (part, turn) in signature_parts.zip(0u8..) {
                let age = warden.progress() * (count + 1.0) - f32::from(turn) - 0.5;
                let brightness = if age < 0.0 { 0.0 } else { 4.0 * (-2.0 * age).exp() };
                let radius_m = 1.3 * part.extent().max_element();
                scene.glows_in_front.push(Glow::halo(
                    pose.part_centre(part),
                    radius_m,
                    (VOID_VIOLET + 0.2) * brightness,
                ));
            }
        }
        Stage::Asleep | Stage::Resting | Stage::Attacking | Stage::Staggered => {}
    }
    if warden.is_furious() {
        let glow = CHARGE_RED * (0.35 + 0.15 * (7.0 * scene.time_s).sin());
        scene.glows_behind.push(Glow::halo(pose.position(), 1.8 * ship.mass().radius_m, glow));
    }
    if warden.exposure() == Exposure::Immune {
        let radius_m = 1.05 * ship.mass().radius_m;
        let brightness = 0.7 * (5.0 * (1.0 - warden.progress())).min(1.0);
        scene.glows_in_front.push(Glow::ring(
            pose.position(),
            radius_m,
            0.25 * radius_m,
            VOID_VIOLET * brightness,
        ));
    }
}

/// Lets steam out of a venting Warden's signature parts, at the game's tick of this number.
pub(crate) fn emit_steam(vessel: &Vessel, tick: u64, effects: &mut Effects) {
    let is_venting =
        vessel.pilot().as_warden().is_some_and(|warden| warden.stage() == Stage::Venting);
    if !is_venting || !tick.is_multiple_of(TICKS_PER_PUFF) {
        return;
    }
    for (_, at) in hullsong_arena::weak_points(vessel) {
        let outward = (at - vessel.motion().position).normalize_or_zero();
        let steam = ParticleBurst::new(Smoke, 1.3, 1.0, STEAM);
        Emitter::new(effects, at, vessel.motion().velocity).throw(1, steam, outward * 22.0, 5.0);
    }
}

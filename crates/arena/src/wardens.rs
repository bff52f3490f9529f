//! What a Warden shows on the screen. Pilots and the bot are told exactly this, and no more.

use std::f32::consts::PI;

use glam::Vec2;
use hullsong_pilot::{AttackAim, DangerZone, Stage, WardenContact};
use hullsong_ship::{Gun, Part, Shot};

use crate::{Arena, Vessel};

/// Half the width of a beam's danger zone.
const BEAM_HALF_WIDTH_M: f32 = 1.0;

/// The remaining signature parts of a `vessel`, with their indices and their places in the arena.
pub fn weak_points(vessel: &Vessel) -> impl Iterator<Item = (usize, Vec2)> {
    let parts = vessel.ship().layout().parts();
    vessel.ship().live_signature_parts().map(|part| (part, vessel.to_arena(parts[part].centre())))
}

/// The place of the `vessel`'s signature part that is nearest to a point, while it has any.
pub fn nearest_weak_point(vessel: &Vessel, to: Vec2) -> Option<Vec2> {
    let points = weak_points(vessel).map(|(_, point)| point);
    points.min_by_key(|point| point.distance_squared(to).to_bits())
}

/// The ground that the attack covers which the `vessel` is winding up or making.
pub fn danger_zones(vessel: &Vessel, arena: &Arena) -> Vec<DangerZone> {
    let Some(warden) = vessel.pilot().as_warden() else { return Vec::new() };
    let Some((_, attack)) = warden.current_attack() else { return Vec::new() };
    let ship = vessel.ship();
    let centre = vessel.motion().position;
    let mut zones = Vec::new();
    if let AttackAim::Charge { ps_s } = attack.aim {
        let share_left =
            if warden.stage() == Stage::Attacking { 1.0 - warden.progress() } else { 1.0 };
        zones.push(DangerZone {
            origin: centre,
            direction: warden.aim().normalize_or(Vec2::Y),
            half_arc_rad: 0.0,
            half_width_m: ship.layout().grid().size().x as f32 / 2.0,
            reach_m: ps_s * arena.ps() * attack.lasts_s * share_left + ship.mass().radius_m,
        });
    }
    let parts = || attack.parts(ship).map(|part| &ship.layout().parts()[part]);
    for part in parts() {
        let Some(gun) = part.machines().gun else { continue };
        let zone = line_of_fire(vessel, part, &gun, centre + warden.aim(), arena.ps());
        zones.push(match attack.aim {
            AttackAim::Unaimed if warden.spins() => {
                DangerZone::disc(centre, zone.origin.distance(centre) + zone.reach_m)
            }
            AttackAim::Unaimed => {
                DangerZone { direction: vessel.motion().to_arena(part.forward()), ..zone }
            }
            AttackAim::Sweep { deg } => {
                let half_arc_rad = (zone.half_arc_rad + deg.abs().to_radians() / 2.0).min(PI);
                DangerZone { half_arc_rad, ..zone }
            }
            AttackAim::Point { .. } | AttackAim::Charge { .. } => zone,
        });
    }
    if parts().any(|part| part.machines().choir) && vessel.voice().cooldown_s() <= attack.wind_up_s
    {
        zones.push(DangerZone::disc(centre, arena.rules.songs.reach_ps * arena.ps()));
    }
    zones.dedup_by(|a, b| a.origin == b.origin && a.half_arc_rad == b.half_arc_rad);
    zones
}

/// The zone of one `gun` that fires at a `target` point.
fn line_of_fire(vessel: &Vessel, part: &Part, gun: &Gun, target: Vec2, ps: f32) -> DangerZone {
    let origin = vessel.to_arena(part.centre());
    DangerZone {
        origin,
        direction: (target - origin).normalize_or(Vec2::Y),
        half_arc_rad: gun.fan.map_or(0.0, |fan| fan.arc_deg.to_radians() / 2.0),
        half_width_m: match gun.shot {
            Shot::Beam(_) => BEAM_HALF_WIDTH_M,
            Shot::Shell(shell) => shell.blast.radius_m,
        },
        reach_m: gun.reach_ps * ps + part.extent().max_element() / 2.0,
    }
}

/// The blast of each mine that the `vessel` has laid.
fn mines_of(vessel: &Vessel, arena: &Arena) -> impl Iterator<Item = DangerZone> {
    let mines =
        arena.shells().iter().filter(|shell| shell.is_mine() && shell.shooter() == vessel.id());
    mines.map(|mine| DangerZone::disc(mine.position(), mine.shell.blast.radius_m))
}

/// Whether a part is a shield, or lays mines.
fn is_guard(part: &Part) -> bool {
    let lays_mines =
        |gun: Gun| matches!(gun.shot, Shot::Shell(shell) if shell.mine_lifetime_s > 0.0);
    part.machines().shield.is_some() || part.machines().gun.is_some_and(lays_mines)
}

pub(crate) fn contact_of(vessel: &Vessel, arena: &Arena) -> Option<WardenContact> {
    let is_warden = vessel.ship().is_sealed() || vessel.pilot().as_warden().is_some();
    is_warden.then(|| WardenContact {
        id: vessel.id(),
        weak_points: weak_points(vessel).map(|(_, point)| point).collect(),
        guards_its_sides: weak_points(vessel)
            .any(|(part, _)| is_guard(&vessel.ship().layout().parts()[part])),
        zones: danger_zones(vessel, arena).into_iter().chain(mines_of(vessel, arena)).collect(),
    })
}

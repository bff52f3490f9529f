//! What each kind of star and planet looks like.

use glam::{Vec2, Vec3};
use hullsong_galaxy::{Nature, Planet, PlanetKind, Star, StarClass};
use hullsong_game::Sky;
use hullsong_render::{Fire, Glow, Orb, Scene, Terrain, linear};

/// The light of a surface at each temperature. It is more strongly coloured than the eye would find it.
const HEAT: [(f64, Vec3); 6] = [
    (2400.0, Vec3::new(1.0, 0.09, 0.025)),
    (3500.0, Vec3::new(1.0, 0.2, 0.04)),
    (5000.0, Vec3::new(1.0, 0.42, 0.08)),
    (6200.0, Vec3::new(1.0, 0.7, 0.26)),
    (8000.0, Vec3::new(0.6, 0.7, 0.9)),
    (16_000.0, Vec3::new(0.14, 0.33, 1.0)),
];
/// Rock glows above this.
const MOLTEN_K: f64 = 520.0;

/// The colour of a star's light.
pub(crate) fn starlight(star: &Star) -> Vec3 {
    let row = HEAT.partition_point(|it| it.0 < star.temperature_k).clamp(1, HEAT.len() - 1);
    let share = (star.temperature_k - HEAT[row - 1].0) / (HEAT[row].0 - HEAT[row - 1].0);
    match star.class {
        StarClass::QuarkStar => Vec3::new(0.75, 0.2, 1.1),
        StarClass::ElectroweakStar => Vec3::new(0.2, 1.0, 0.55),
        StarClass::Spinstar | StarClass::DarkEnergyStar => Vec3::new(0.4, 0.22, 1.1),
        StarClass::Magnetar => Vec3::new(0.3, 0.8, 1.1),
        _ => HEAT[row - 1].1.lerp(HEAT[row].1, share.clamp(0.0, 1.0) as f32),
    }
}

/// A member of a system, in its place. A star has this `unrest`, from 0 to 1.
pub fn likeness(sky: &Sky, index: usize, unrest: f32) -> Option<Orb> {
    let (member, globe) = (sky.system().members().get(index)?, sky.member(index)?);
    let (orb, mark, turns) = match member.nature {
        Nature::Planet(planet) => (
            Orb::planet(terrain(&planet), toward_light(sky, globe.position)),
            planet.mark as u16,
            !planet.kind.is_giant() && !planet.rings,
        ),
        Nature::Star(star) => (of_star(&star, unrest), mark_of(&star), false),
        _ => return None,
    };
    Some(
        orb.marked(mark, if turns { globe.angle } else { tilt(mark) })
            .at(globe.position, globe.radius_m),
    )
}

fn mark_of(star: &Star) -> u16 {
    (star.mass_sun.to_bits() >> 20) as u16
}

fn tilt(mark: u16) -> f32 {
    f32::from(mark % 64) / 80.0 - 0.4
}

/// The jets or the waves of a member, if it has any, where it is drawn with this centre and radius.
pub(crate) fn adorn(sky: &Sky, index: usize, (at, radius_m): (Vec2, f32), scene: &mut Scene) {
    let Some((_, star)) = sky.system().stars().find(|it| it.0 == index && radius_m > 0.0) else {
        return;
    };
    let (light, time_s, axis) =
        (starlight(star), scene.time_s, Vec2::from_angle(tilt(mark_of(star))).perp() * radius_m);
    let jets = |axis: Vec2, length: f32, width: f32, light: Vec3| {
        [axis, -axis].map(|it| Glow::fan(at + it, at + it * length, radius_m * width, light))
    };
    let waves = |per_s: f32| {
        [0.0, 0.33, 0.67].map(|phase| {
            let out = (time_s * per_s + phase).rem_euclid(1.0);
            Glow::ring(
                at,
                radius_m * (1.0 + 2.2 * out),
                radius_m * 0.3,
                light * out * (1.0 - out) * 1.6,
            )
        })
    };
    match star.class {
        StarClass::BlackHole if star.mass_sun > 1e6 => {
            let blue = Vec3::new(0.25, 0.5, 1.4) * (1.0 + 0.1 * (3.0 * time_s).sin());
            scene.under.extend(
                [jets(axis, 7.0, 1.5, blue * 0.35), jets(axis, 7.0, 0.25, blue + 0.6)].concat(),
            );
        }
        StarClass::NeutronStar => scene.under.extend(jets(
            Vec2::from_angle(0.3 * (2.0 * time_s).sin()).rotate(axis),
            6.0,
            0.3,
            light * 1.4 + 0.2,
        )),
        StarClass::QuarkStar => scene.under.extend((0..3).flat_map(|arm| {
            jets(Vec2::from_angle(0.4 * time_s + 1.047 * arm as f32).rotate(axis), 2.8, 0.2, light)
        })),
        StarClass::ElectroweakStar | StarClass::Spinstar => scene.under.extend(waves(0.2)),
        StarClass::DarkEnergyStar => scene.under.extend(waves(-0.15)),
        _ => {}
    }
}

/// The way from a point to the star that lights it best.
pub(crate) fn toward_light(sky: &Sky, at: Vec2) -> Vec2 {
    let ways = sky.system().stars().filter_map(|it| Some(sky.member(it.0)?.position - at));
    ways.min_by_key(|it| it.length().to_bits()).unwrap_or(Vec2::Y).normalize_or_zero()
}

fn painted([low, high, air]: [u32; 3]) -> Terrain {
    let mut terrain = Terrain::default();
    [terrain.low, terrain.high, terrain.air] = [low, high, air].map(|colour| {
        let [_, rgb @ ..] = colour.to_be_bytes();
        linear(rgb)
    });
    terrain
}

pub(crate) fn rubble() -> Terrain {
    let mut terrain = painted([0x34302e, 0x625a52, 0]);
    (terrain.craters, terrain.lumps) = (1.0, 0.9);
    terrain
}

pub(crate) fn terrain(planet: &Planet) -> Terrain {
    let palettes: &[_] = match planet.kind {
        PlanetKind::Earthlike => &[
            [0x143c6e, 0x3c7038, 0x78b4f0],
            [0x145058, 0x6c7030, 0x80d0d8],
            [0x1c3068, 0x784060, 0xa0a0f8],
        ],
        PlanetKind::Ocean => &[[0x124888, 0x8c8458, 0x70b0ff], [0x0e6470, 0x70885c, 0x70e0e0]],
        PlanetKind::GasGiant => &[
            [0x743c24, 0xc0a480, 0xc0a078],
            [0x6c5830, 0xbcb084, 0xb8b090],
            [0x602038, 0xb88074, 0xc88888],
            [0x3c2c64, 0xa088b8, 0xa890e0],
        ],
        PlanetKind::IceGiant => &[
            [0x1c3890, 0x5888c8, 0x6898ff],
            [0x28687c, 0x7cb8bc, 0x90e0e8],
            [0x24604c, 0x84b088, 0x90d8b0],
        ],
        PlanetKind::Icy => &[[0x587088, 0xb4c0c8, 0x485868], [0x806858, 0xbcb8b0, 0x404850]],
        _ => &[
            [0x44444a, 0x94908c, 0],
            [0x60301e, 0xb07044, 0x906048],
            [0x5c4c2c, 0xb0985c, 0x807048],
            [0x302c38, 0x706878, 0x383050],
        ],
    };
    let mut it = painted(palettes[(planet.mark >> 16) as usize % palettes.len()]);
    match planet.kind {
        PlanetKind::Earthlike => (it.sea, it.cloud) = (0.5, 0.9),
        PlanetKind::Ocean => (it.sea, it.cloud) = (0.74, 1.0),
        kind if kind.is_giant() => it.bands = 1.0,
        _ => (it.craters, it.embers) = (1.0, 0.5 * f32::from(planet.temperature_k > MOLTEN_K)),
    }
    it.rings = 0.9 * f32::from(planet.rings);
    it
}

fn of_star(star: &Star, unrest: f32) -> Orb {
    use StarClass::*;
    let cold = |colours, bands, embers| {
        let mut it = painted(colours);
        (it.bands, it.embers, it.craters) = (bands, embers, 0.3);
        Orb::planet(it, Vec2::new(0.6, 0.5))
    };
    let mut it = Fire::default();
    (it.light, it.corona, it.reach, it.unrest) = (starlight(star), starlight(star), 0.9, unrest);
    it.spots = if star.temperature_k < 6500.0 { 0.75 } else { 0.0 };
    match star.class {
        BlackHole if star.mass_sun > 1e6 => {
            return Orb::hole(Vec3::new(2.4, 2.3, 2.2), Vec3::new(1.5, 0.62, 0.06));
        }
        BlackHole => return Orb::hole(Vec3::new(2.0, 0.8, 0.35), Vec3::new(0.8, 0.07, 0.03)),
        DarkEnergyStar => return Orb::hole(Vec3::new(0.9, 1.3, 2.4), Vec3::new(0.4, 0.08, 1.2)),
        BrownDwarf => return cold([0x200c14, 0x502030, 0xb04060], 1.0, 0.3),
        YDwarf => return cold([0x180c2c, 0x48285c, 0x7040a0], 1.0, 0.012),
        BlackDwarf => return cold([0x060608, 0x22242c, 0x485070], 0.0, 0.0),
        IronStar => return cold([0x582c1c, 0x8c9cb4, 0xc0d8f8], 0.0, 0.0),
        NegativeMass => {
            (it.light, it.corona, it.reach, it.twist) =
                (Vec3::new(0.0, 0.02, 0.02), Vec3::new(0.1, 1.1, 0.9), 1.6, -0.3)
        }
        FastSpinner => (it.flattening, it.twist) = (0.3, 0.8),
        Spinstar => (it.flattening, it.twist, it.reach) = (0.45, 2.2, 1.4),
        WhiteDwarf | Magnetar | NeutronStar | QuarkStar | ElectroweakStar => {
            (it.light, it.corona, it.reach) = (it.light * 1.3 + 0.06, it.corona * 1.5, 2.6)
        }
        FlareStar => it.unrest = 0.15 + unrest,
        Cepheid | Quasistar => {
            (it.light, it.unrest) = (it.light * (0.6 + 0.9 * unrest), 0.5 * unrest)
        }
        _ => {}
    }
    Orb::star(it)
}

//! The look of each class of star and each kind of planet.

use glam::{Vec2, Vec3};
use hullsong_galaxy::{BodyKind, Planet, PlanetKind, Star, StarClass};
use hullsong_game::LiveSystem;
use hullsong_render::{CelestialSprite, Glow, KeyLight, PlanetStyle, Scene, StarStyle, linear_hex};

use crate::geometry::Circle;

/// A star's colour at each surface temperature, in kelvin. The colours are exaggerated, so that the
/// classes can be told apart.
const COLOUR_BY_TEMPERATURE: [(f64, Vec3); 6] = [
    (2400.0, Vec3::new(1.0, 0.09, 0.025)),
    (3500.0, Vec3::new(1.0, 0.2, 0.04)),
    (5000.0, Vec3::new(1.0, 0.42, 0.08)),
    (6200.0, Vec3::new(1.0, 0.7, 0.26)),
    (8000.0, Vec3::new(0.6, 0.7, 0.9)),
    (16_000.0, Vec3::new(0.14, 0.33, 1.0)),
];
/// A solid planet that is hotter than this glows with lava.
const MOLTEN_K: f64 = 520.0;
/// A star that is cooler than this has spots.
const MAX_SPOTTED_K: f64 = 6500.0;
/// A black hole of more solar masses than this has jets and a white-hot disc.
const SUPERMASSIVE_SUNS: f64 = 1e6;

/// The sprite of the body at `index` in a system, at its true position and size, or `None` if that
/// is not a star or a planet. `activity` is how near a star is to flaring, from 0 to 1.
pub fn celestial_sprite(
    system: &LiveSystem,
    index: usize,
    activity: f32,
) -> Option<CelestialSprite> {
    let body = system.body(index)?;
    let sprite = match system.system().bodies().get(index)?.kind {
        BodyKind::Planet(planet) => {
            let seed = planet.seed as u16;
            // Bands and rings are seen from the side, so they keep a fixed tilt and do not spin.
            let is_side_on = planet.kind.is_giant() || planet.rings;
            CelestialSprite::planet(planet_style(&planet), light_direction(system, body.position))
                .with_seed(seed)
                .rotated(if is_side_on { axial_tilt(seed) } else { body.angle })
        }
        BodyKind::Star(star) => {
            let seed = star_seed(&star);
            star_sprite(&star, activity).with_seed(seed).rotated(axial_tilt(seed))
        }
        BodyKind::Pair(_) | BodyKind::Belt => return None,
    };
    Some(sprite.at(body.position, body.radius_m))
}

/// The unit vector from `point` toward the nearest star.
pub(crate) fn light_direction(system: &LiveSystem, point: Vec2) -> Vec2 {
    let stars = system.system().stars().filter_map(|(index, _)| system.body(index));
    let offsets = stars.map(|star| star.position - point);
    offsets.min_by_key(|offset| offset.length().to_bits()).unwrap_or(Vec2::Y).normalize_or_zero()
}

/// The light of the nearest star at `point`. It keeps only some of the star's colour, so that paint can
/// be told apart under any star.
pub(crate) fn key_light(system: &LiveSystem, point: Vec2) -> Option<KeyLight> {
    let stars =
        system.system().stars().filter_map(|(index, star)| Some((system.body(index)?, star)));
    let (body, star) = stars.min_by_key(|(body, _)| body.position.distance(point).to_bits())?;
    let hue = star_colour(star) / star_colour(star).max_element().max(1e-3);
    Some(KeyLight {
        direction: (body.position - point).try_normalize()?,
        colour: hue.lerp(Vec3::splat(1.15), 0.7) * 1.1,
    })
}

fn star_at(system: &LiveSystem, index: usize) -> Option<&Star> {
    system.system().stars().find_map(|(star_index, star)| (star_index == index).then_some(star))
}

/// A star has no seed of its own, so some bits of its mass serve as one.
fn star_seed(star: &Star) -> u16 {
    (star.mass_sun.to_bits() >> 20) as u16
}

fn axial_tilt(seed: u16) -> f32 {
    f32::from(seed % 64) / 80.0 - 0.4
}

/// What sets the look of a class of star apart from that of an ordinary one.
#[derive(Default)]
struct ClassTraits {
    /// The colour of the star's light, if that does not follow from its temperature.
    colour: Option<Vec3>,
    /// The Einstein radius in the star's own radii, if the star visibly bends light.
    einstein_radius: Option<f32>,
    emission: Option<Emission>,
}

/// The jets or the waves that a star gives off.
#[derive(Clone, Copy)]
enum Emission {
    QuasarJets,
    PulsarJets,
    SpinningJets,
    /// Waves that run outward, or inward at a negative rate.
    Waves {
        per_s: f32,
    },
}

impl ClassTraits {
    fn of(star: &Star) -> Self {
        let ordinary = Self::default();
        let violet = Some(Vec3::new(0.4, 0.22, 1.1));
        let outward_waves = Some(Emission::Waves { per_s: 0.2 });
        match star.class {
            StarClass::BlackHole => Self {
                einstein_radius: Some(1.9),
                emission: (star.mass_sun > SUPERMASSIVE_SUNS).then_some(Emission::QuasarJets),
                ..ordinary
            },
            StarClass::DarkEnergyStar => Self {
                colour: violet,
                einstein_radius: Some(1.9),
                emission: Some(Emission::Waves { per_s: -0.15 }),
            },
            StarClass::NeutronStar => Self {
                einstein_radius: Some(1.0),
                emission: Some(Emission::PulsarJets),
                ..ordinary
            },
            StarClass::QuarkStar => Self {
                colour: Some(Vec3::new(0.75, 0.2, 1.1)),
                einstein_radius: Some(1.0),
                emission: Some(Emission::SpinningJets),
            },
            StarClass::NegativeMass => Self { einstein_radius: Some(-1.4), ..ordinary },
            StarClass::ElectroweakStar => Self {
                colour: Some(Vec3::new(0.2, 1.0, 0.55)),
                emission: outward_waves,
                ..ordinary
            },
            StarClass::Spinstar => Self { colour: violet, emission: outward_waves, ..ordinary },
            StarClass::Magnetar => Self { colour: Some(Vec3::new(0.3, 0.8, 1.1)), ..ordinary },
            StarClass::MainSequence
            | StarClass::Giant
            | StarClass::WhiteDwarf
            | StarClass::FlareStar
            | StarClass::BrownDwarf
            | StarClass::Cepheid
            | StarClass::FastSpinner
            | StarClass::YDwarf
            | StarClass::BlackDwarf
            | StarClass::IronStar
            | StarClass::Quasistar => ordinary,
        }
    }
}

/// The colour of a star's light.
pub(crate) fn star_colour(star: &Star) -> Vec3 {
    ClassTraits::of(star).colour.unwrap_or_else(|| temperature_colour(star.temperature_k))
}

fn temperature_colour(temperature_k: f64) -> Vec3 {
    let table = COLOUR_BY_TEMPERATURE;
    let row = table.partition_point(|&(row_k, _)| row_k < temperature_k).clamp(1, table.len() - 1);
    let (cooler_k, cooler) = table[row - 1];
    let (hotter_k, hotter) = table[row];
    let share = (temperature_k - cooler_k) / (hotter_k - cooler_k);
    cooler.lerp(hotter, share.clamp(0.0, 1.0) as f32)
}

/// The Einstein radius of the body at `index`, in its own radii, if the body visibly bends light.
pub(crate) fn einstein_radius(system: &LiveSystem, index: usize) -> Option<f32> {
    ClassTraits::of(star_at(system, index)?).einstein_radius
}

/// Draws any jets or waves of the body at `index`, round the `circle` in which the body is drawn.
pub(crate) fn draw_emissions(system: &LiveSystem, index: usize, circle: Circle, scene: &mut Scene) {
    let Circle { centre, radius_m } = circle;
    let Some(star) = star_at(system, index).filter(|_| radius_m > 0.0) else { return };
    let Some(emission) = ClassTraits::of(star).emission else { return };
    let colour = star_colour(star);
    let time_s = scene.time_s;
    let pole = Vec2::from_angle(axial_tilt(star_seed(star))).perp() * radius_m;
    // A jet's length and width are in the star's radii.
    let jets = |pole: Vec2, length: f32, width: f32, colour: Vec3| {
        [pole, -pole]
            .map(|pole| Glow::cone(centre + pole, centre + pole * length, radius_m * width, colour))
    };
    let glows = &mut scene.glows_behind;
    match emission {
        Emission::QuasarJets => {
            let blue = Vec3::new(0.25, 0.5, 1.4) * (1.0 + 0.1 * (3.0 * time_s).sin());
            glows.extend(jets(pole, 7.0, 1.5, blue * 0.35));
            glows.extend(jets(pole, 7.0, 0.25, blue + 0.6));
        }
        Emission::PulsarJets => {
            let wobbling_pole = Vec2::from_angle(0.3 * (2.0 * time_s).sin()).rotate(pole);
            glows.extend(jets(wobbling_pole, 6.0, 0.3, colour * 1.4 + 0.2));
        }
        Emission::SpinningJets => {
            for pair in 0..3 {
                let pole = Vec2::from_angle(0.4 * time_s + 1.047 * pair as f32).rotate(pole);
                glows.extend(jets(pole, 2.8, 0.2, colour));
            }
        }
        Emission::Waves { per_s } => {
            for phase in [0.0, 0.33, 0.67] {
                let progress = (time_s * per_s + phase).rem_euclid(1.0);
                let colour = colour * progress * (1.0 - progress) * 1.6;
                glows.push(Glow::ring(
                    centre,
                    radius_m * (1.0 + 2.2 * progress),
                    radius_m * 0.3,
                    colour,
                ));
            }
        }
    }
}

fn star_sprite(star: &Star, activity: f32) -> CelestialSprite {
    let colour = star_colour(star);
    let ordinary = StarStyle {
        surface: colour,
        corona: colour,
        corona_extent: 0.9,
        activity,
        spots: if star.temperature_k < MAX_SPOTTED_K { 0.75 } else { 0.0 },
        ..StarStyle::default()
    };
    let shining = CelestialSprite::star;
    let black_hole = CelestialSprite::black_hole;
    // A star that has gone cold is drawn as a planet.
    let cold = |colours: PlanetStyle, banding, heat_glow| {
        let style = PlanetStyle { banding, heat_glow, crater_depth: 0.3, ..colours };
        CelestialSprite::planet(style, Vec2::new(0.6, 0.5))
    };
    match star.class {
        StarClass::MainSequence | StarClass::Giant => shining(ordinary),
        StarClass::BlackHole if star.mass_sun > SUPERMASSIVE_SUNS => {
            black_hole(Vec3::new(2.4, 2.3, 2.2), Vec3::new(1.5, 0.62, 0.06))
        }
        StarClass::BlackHole => black_hole(Vec3::new(2.0, 0.8, 0.35), Vec3::new(0.8, 0.07, 0.03)),
        StarClass::DarkEnergyStar => {
            black_hole(Vec3::new(0.9, 1.3, 2.4), Vec3::new(0.4, 0.08, 1.2))
        }
        StarClass::BrownDwarf => cold(palette(0x200c14, 0x502030, 0xb04060), 1.0, 0.3),
        StarClass::YDwarf => cold(palette(0x180c2c, 0x48285c, 0x7040a0), 1.0, 0.012),
        StarClass::BlackDwarf => cold(palette(0x060608, 0x22242c, 0x485070), 0.0, 0.0),
        StarClass::IronStar => cold(palette(0x582c1c, 0x8c9cb4, 0xc0d8f8), 0.0, 0.0),
        StarClass::NegativeMass => shining(StarStyle {
            surface: Vec3::new(0.0, 0.02, 0.02),
            corona: Vec3::new(0.1, 1.1, 0.9),
            corona_extent: 1.6,
            twist: -0.3,
            ..ordinary
        }),
        StarClass::FastSpinner => shining(StarStyle { flattening: 0.3, twist: 0.8, ..ordinary }),
        StarClass::Spinstar => {
            shining(StarStyle { flattening: 0.45, twist: 2.2, corona_extent: 1.4, ..ordinary })
        }
        StarClass::WhiteDwarf
        | StarClass::Magnetar
        | StarClass::NeutronStar
        | StarClass::QuarkStar
        | StarClass::ElectroweakStar => shining(StarStyle {
            surface: colour * 1.3 + 0.06,
            corona: colour * 1.5,
            corona_extent: 2.6,
            ..ordinary
        }),
        StarClass::FlareStar => shining(StarStyle { activity: 0.15 + activity, ..ordinary }),
        StarClass::Cepheid | StarClass::Quasistar => shining(StarStyle {
            surface: colour * (0.6 + 0.9 * activity),
            activity: 0.5 * activity,
            ..ordinary
        }),
    }
}

/// A featureless planet in three colours, each written as `0xRRGGBB`.
fn palette(lowland: u32, highland: u32, atmosphere: u32) -> PlanetStyle {
    PlanetStyle {
        lowland: linear_hex(lowland),
        highland: linear_hex(highland),
        atmosphere: linear_hex(atmosphere),
        ..PlanetStyle::default()
    }
}

/// The style of an asteroid or a boulder.
pub(crate) fn rock_style() -> PlanetStyle {
    PlanetStyle { crater_depth: 1.0, lumpiness: 0.9, ..palette(0x34302e, 0x625a52, 0) }
}

pub(crate) fn planet_style(planet: &Planet) -> PlanetStyle {
    let ring_density = if planet.rings { 0.9 } else { 0.0 };
    let base = PlanetStyle { ring_density, ..planet_palette(planet) };
    match planet.kind {
        PlanetKind::Earthlike => PlanetStyle { sea_level: 0.5, cloud_cover: 0.9, ..base },
        PlanetKind::Ocean => PlanetStyle { sea_level: 0.74, cloud_cover: 1.0, ..base },
        PlanetKind::GasGiant | PlanetKind::IceGiant => PlanetStyle { banding: 1.0, ..base },
        PlanetKind::Rocky | PlanetKind::Icy => {
            let heat_glow = if planet.temperature_k > MOLTEN_K { 0.5 } else { 0.0 };
            PlanetStyle { crater_depth: 1.0, heat_glow, ..base }
        }
    }
}

/// One of the palettes for a planet's kind, picked by the planet's seed.
fn planet_palette(planet: &Planet) -> PlanetStyle {
    let palettes: &[PlanetStyle] = match planet.kind {
        PlanetKind::Earthlike => &[
            palette(0x143c6e, 0x3c7038, 0x78b4f0),
            palette(0x145058, 0x6c7030, 0x80d0d8),
            palette(0x1c3068, 0x784060, 0xa0a0f8),
        ],
        PlanetKind::Ocean => {
            &[palette(0x124888, 0x8c8458, 0x70b0ff), palette(0x0e6470, 0x70885c, 0x70e0e0)]
        }
        PlanetKind::GasGiant => &[
            palette(0x743c24, 0xc0a480, 0xc0a078),
            palette(0x6c5830, 0xbcb084, 0xb8b090),
            palette(0x602038, 0xb88074, 0xc88888),
            palette(0x3c2c64, 0xa088b8, 0xa890e0),
        ],
        PlanetKind::IceGiant => &[
            palette(0x1c3890, 0x5888c8, 0x6898ff),
            palette(0x28687c, 0x7cb8bc, 0x90e0e8),
            palette(0x24604c, 0x84b088, 0x90d8b0),
        ],
        PlanetKind::Icy => {
            &[palette(0x587088, 0xb4c0c8, 0x485868), palette(0x806858, 0xbcb8b0, 0x404850)]
        }
        PlanetKind::Rocky => &[
            palette(0x44444a, 0x94908c, 0),
            palette(0x60301e, 0xb07044, 0x906048),
            palette(0x5c4c2c, 0xb0985c, 0x807048),
            palette(0x302c38, 0x706878, 0x383050),
        ],
    };
    palettes[(planet.seed >> 16) as usize % palettes.len()]
}

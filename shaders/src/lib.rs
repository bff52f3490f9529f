//! The WGSL of each pass, with the declarations that all passes share put in front.

macro_rules! pass {
    ($file:literal) => {
        concat!(include_str!("../frame.wgsl"), include_str!(concat!("../", $file)))
    };
}

/// Bakes a system's nebula into one tile, and the grain of orbs into another.
pub const NEBULA: &str = pass!("nebula.wgsl");
/// Parallax stars and near dust.
pub const STARS: &str = pass!("stars.wgsl");
/// The planet in the backdrop.
pub const PLANET: &str = pass!("planet.wgsl");
/// Planets, stars and black holes.
pub const ORBS: &str = pass!("orbs.wgsl");
/// Plates and their signs, from distance fields.
pub const PLATES: &str = pass!("plates.wgsl");
/// Beams, flames, rings and other light.
pub const GLOWS: &str = pass!("glows.wgsl");
/// Sparks, embers and smoke.
pub const PARTICLES: &str = pass!("particles.wgsl");
/// The steps down and up the bloom pyramid.
pub const BLOOM: &str = pass!("bloom.wgsl");
/// Nebula, scene and bloom, tone mapped and dithered.
pub const COMPOSITE: &str = pass!("composite.wgsl");

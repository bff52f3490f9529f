//! The WGSL source of each render pass, embedded in the program. Every source starts with
//! `frame.wgsl`, which holds the uniforms and the helpers that the passes share.

macro_rules! shader {
    ($($file:literal),+) => {
        concat!(include_str!("../frame.wgsl"), $(include_str!(concat!("../", $file))),+)
    };
}

/// Bakes two repeating textures: a system's nebula, and the surface noise of celestial bodies.
pub const BAKE: &str = shader!("bake.wgsl");
/// Draws the backdrop's parallax stars and near dust.
pub const BACKDROP_STARS: &str = shader!("backdrop_stars.wgsl");
/// Draws the backdrop's decorative planet.
pub const BACKDROP_PLANET: &str = shader!("backdrop_planet.wgsl");
/// Draws planets, stars and black holes.
pub const CELESTIAL_SPRITES: &str = shader!("celestial_sprites.wgsl");
/// Bakes the relief of a hull into the atlas.
pub const RELIEF: &str = shader!("atlas.wgsl", "relief.wgsl");
/// Lights baked reliefs, and shows their damage.
pub const HULLS: &str = shader!("atlas.wgsl", "display.wgsl", "hulls.wgsl");
/// Draws beams, flames, rings and other shapes made of light.
pub const GLOWS: &str = shader!("glows.wgsl");
/// Animates and draws sparks, embers, smoke and fire.
pub const PARTICLES: &str = shader!("particles.wgsl");
/// Blurs bright light down and up the bloom pyramid.
pub const BLOOM: &str = shader!("bloom.wgsl");
/// Adds up the nebula, the shapes and the bloom, then tone maps and dithers the sum.
pub const COMPOSITE: &str = shader!("display.wgsl", "composite.wgsl");

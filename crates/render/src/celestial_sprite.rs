//! Planets, stars and black holes, which `celestial_sprites.wgsl` draws.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use crate::instances::Instance;

/// How far from the centre each kind of body is drawn, in its own radii.
const PLANET_EXTENT: f32 = 1.17;
const RINGED_PLANET_EXTENT: f32 = 2.2;
const ACCRETION_DISC_EXTENT: f32 = 4.2;
const BLACK_HOLE_AXIAL_EXTENT: f32 = 2.2;

/// How a planet, a moon or a rock looks.
#[derive(Clone, Copy, Debug, Default)]
pub struct PlanetStyle {
    /// The colour of the lowlands, or of the sea if there is one.
    pub lowland: Vec3,
    /// The colour of the highlands and the rings.
    pub highland: Vec3,
    /// The colour of the atmosphere's glow.
    pub atmosphere: Vec3,
    /// The height of the sea, from 0 for none to 1.
    pub sea_level: f32,
    /// The opacity of the clouds, from 0 to 1.
    pub cloud_cover: f32,
    /// How far a gas giant's bands replace the land, from 0 to 1.
    pub banding: f32,
    /// The opacity of the rings, from 0 for none to 1.
    pub ring_density: f32,
    /// The depth of the craters, from 0 to 1.
    pub crater_depth: f32,
    /// The red glow of the body's own heat, from 0 to 1.
    pub heat_glow: f32,
    /// How far the outline is from round, from 0 to 1.
    pub lumpiness: f32,
}

/// How a star looks.
#[derive(Clone, Copy, Debug, Default)]
pub struct StarStyle {
    /// The colour of the surface.
    pub surface: Vec3,
    /// The colour of the corona.
    pub corona: Vec3,
    /// How far the corona reaches beyond the surface, in radii.
    pub corona_extent: f32,
    /// How much the star is flattened at its poles, from 0 to 1.
    pub flattening: f32,
    /// How high the flares leap, from 0 to 1.
    pub activity: f32,
    /// The darkness of the star's spots, from 0 to 1.
    pub spots: f32,
    /// How tightly the star's spin winds up its corona, in radians for each radius.
    pub twist: f32,
}

/// Each kind of body has a fragment shader of its own, and so a draw call of its own.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SpriteKind {
    Star,
    BlackHole,
    Planet,
}

impl SpriteKind {
    pub(crate) const DRAW_ORDER: [Self; 3] = [Self::Star, Self::BlackHole, Self::Planet];

    pub(crate) fn fragment_entry_point(self) -> &'static str {
        match self {
            Self::Star => "star",
            Self::BlackHole => "black_hole",
            Self::Planet => "planet",
        }
    }
}

/// A planet, a star or a black hole, shaded on one quad. A new sprite is at the origin, and one
/// metre in radius.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct CelestialSprite {
    centre: [f32; 2],
    radius_m: f32,
    extent: f32,
    axis: [f32; 2],
    light_direction: [f32; 2],
    /// The body's style, packed as the fragment shader of its kind unpacks it.
    style: [[f32; 4]; 4],
    seed: f32,
    opacity: f32,
    /// Rings and discs are flat, so the quad is shorter along the axis, which saves pixels.
    axial_extent: f32,
    kind: u32,
}

impl Instance for CelestialSprite {
    const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
        0 => Float32x2, 1 => Float32, 2 => Float32, 3 => Float32x2, 4 => Float32x2,
        5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x4,
        9 => Float32, 10 => Float32, 11 => Float32,
    ];
    const VERTICES: u32 = 6;
}

impl CelestialSprite {
    fn new(kind: SpriteKind, extent: f32, style: [[f32; 4]; 4]) -> Self {
        let axial_extent = match kind {
            SpriteKind::Star => extent,
            SpriteKind::BlackHole => BLACK_HOLE_AXIAL_EXTENT,
            SpriteKind::Planet => PLANET_EXTENT,
        };
        Self {
            radius_m: 1.0,
            extent,
            axis: Vec2::Y.into(),
            style,
            opacity: 1.0,
            axial_extent,
            kind: kind as u32,
            ..Self::zeroed()
        }
    }

    /// A star with a corona.
    pub fn star(style: StarStyle) -> Self {
        let packed = [
            style.surface.extend(style.flattening).into(),
            style.corona.extend(style.activity).into(),
            [0.0; 4],
            [style.spots, style.twist, 0.0, 0.0],
        ];
        Self::new(SpriteKind::Star, 1.0 + style.corona_extent.max(0.1), packed)
    }

    /// A black hole, whose accretion disc shades from an `inner` colour to an `outer` one.
    pub fn black_hole(inner: Vec3, outer: Vec3) -> Self {
        let packed = [inner.extend(0.0).into(), outer.extend(0.0).into(), [0.0; 4], [0.0; 4]];
        Self::new(SpriteKind::BlackHole, ACCRETION_DISC_EXTENT, packed)
    }

    /// A planet, lit from the side that the unit vector `light_direction` points to.
    pub fn planet(style: PlanetStyle, light_direction: Vec2) -> Self {
        let packed = [
            style.lowland.extend(style.sea_level).into(),
            style.highland.extend(style.banding).into(),
            style.atmosphere.extend(style.cloud_cover).into(),
            [style.ring_density, style.crater_depth, style.heat_glow, style.lumpiness],
        ];
        let extent = if style.ring_density > 0.0 { RINGED_PLANET_EXTENT } else { PLANET_EXTENT };
        let planet = Self::new(SpriteKind::Planet, extent, packed);
        Self { light_direction: light_direction.into(), ..planet }
    }

    /// Sets the seed that picks the body's surface pattern.
    pub fn with_seed(self, seed: u16) -> Self {
        Self { seed: seed.into(), ..self }
    }

    /// Turns the body's axis anticlockwise from +y.
    pub fn rotated(self, radians: f32) -> Self {
        Self { axis: Vec2::from_angle(radians).perp().into(), ..self }
    }

    /// Sets the body's position and size.
    pub fn at(self, centre: Vec2, radius_m: f32) -> Self {
        Self { centre: centre.into(), radius_m, ..self }
    }

    /// Fades the body to `opacity`, from 0 to 1.
    pub fn with_opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// How far the body's corona, rings or disc reach from its centre, in radii.
    pub fn extent(&self) -> f32 {
        self.extent
    }

    pub(crate) fn is_kind(&self, kind: SpriteKind) -> bool {
        self.kind == kind as u32
    }
}

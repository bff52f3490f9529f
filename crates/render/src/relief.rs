//! A relief: the solids and slabs of one rigid body, seen from above. `relief.wgsl` bakes it.

mod atlas;
mod baker;
mod slab;

use std::hash::{DefaultHasher, Hash, Hasher};

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

pub(crate) use self::atlas::{BakedRelief, ReliefAtlas};
pub use self::slab::{SlabStyle, Tile};
use crate::instances::Instance;

/// The form of a [`Solid`]. The numbers match the constants in `relief.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolidShape {
    /// A rectangle with a flat top.
    Box = 0,
    /// A rectangle with round ends and a flat top.
    Disc = 1,
    /// A dome, or a lying cylinder with round ends.
    Capsule = 2,
    /// A lying cylinder with flat ends.
    Cylinder = 3,
}

/// One solid of a [`Relief`]. Lengths are in metres.
#[derive(Clone, Copy, Debug)]
pub struct Solid {
    /// The solid's form.
    pub shape: SolidShape,
    /// Its centre.
    pub centre: Vec2,
    /// The unit vector along its length.
    pub forward: Vec2,
    /// Its width and its length.
    pub size: Vec2,
    /// The height of its top, up to 2 m.
    pub height: f32,
    /// The width of the slope round a box or a disc.
    pub bevel: f32,
    /// How much is cut off each corner of a box.
    pub corner: f32,
    /// The share of its width that it loses toward the front or, if negative, toward the rear.
    pub taper: f32,
    /// If above zero, the solid is a ring or a frame, and this thick.
    pub wall: f32,
    /// Its colour in white light.
    pub colour: Vec3,
    /// From 0 for matt to 1 for polished.
    pub gloss: f32,
    /// How brightly it shines by itself, from 0 to 1.
    pub glow: f32,
}

impl Solid {
    /// A low, half-polished solid that lies along +y.
    pub fn new(shape: SolidShape, centre: Vec2, size: Vec2, colour: Vec3) -> Self {
        Self {
            shape,
            centre,
            forward: Vec2::Y,
            size,
            height: 0.3,
            bevel: 0.06,
            corner: 0.0,
            taper: 0.0,
            wall: 0.0,
            colour,
            gloss: 0.5,
            glow: 0.0,
        }
    }
}

/// Stripes of paint that run across every slab that takes them, the same on each side of a spine.
/// Mirrors `Stripes` in `relief.wgsl`.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Stripes {
    /// Two bands, each from one distance to another along `direction`.
    pub bands: [Vec2; 2],
    /// The stripes' colour.
    pub colour: Vec3,
    /// The x of the line that the stripes and the slabs' seams are mirrored in.
    pub spine_x: f32,
    /// The direction across the stripes, to starboard of the spine.
    pub direction: Vec2,
}

/// One quad of the bake. Mirrors `Shape` in `relief.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Shape {
    centre: Vec2,
    forward: Vec2,
    half_size: Vec2,
    height: f32,
    bevel: f32,
    colour: Vec3,
    gloss: f32,
    /// A solid's corner, taper, wall and glow, or how strongly a tile shows seams and stripes.
    details: [f32; 4],
    kind: u32,
    /// A tile's run of the relief's edges. The first `own_edge_count` of them cut the tile.
    first_edge: u32,
    edge_count: u32,
    own_edge_count: u32,
}

impl Instance for Shape {
    const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Uint32x4,
    ];
    const VERTICES: u32 = 6;
}

/// A straight piece of a slab's outline, with the slab on its left.
type Edge = [Vec2; 2];

/// Collects the shapes of a [`Relief`]. Each covers those that were added before it.
#[derive(Clone, Debug, Default)]
pub struct ReliefBuilder {
    shapes: Vec<Shape>,
    edges: Vec<Edge>,
    stripes: Stripes,
}

impl ReliefBuilder {
    /// An empty relief, whose slabs will take these `stripes`.
    pub fn with_stripes(stripes: Stripes) -> Self {
        Self { stripes, ..Self::default() }
    }

    /// Adds one solid.
    pub fn add_solid(&mut self, solid: Solid) {
        self.shapes.push(Shape {
            centre: solid.centre,
            forward: solid.forward,
            half_size: solid.size / 2.0,
            height: solid.height,
            bevel: solid.bevel,
            colour: solid.colour,
            gloss: solid.gloss,
            details: [solid.corner, solid.taper, solid.wall, solid.glow],
            kind: solid.shape as u32,
            ..Shape::zeroed()
        });
    }

    /// Adds `tiles` that join into slabs wherever they touch, with one bevel round each slab.
    pub fn add_slabs(&mut self, style: SlabStyle, tiles: &[Tile]) {
        slab::add(style, tiles, &mut self.shapes, &mut self.edges);
    }

    /// The finished relief.
    pub fn build(self) -> Relief {
        let reach = |shape: &Shape| {
            shape.forward.abs() * shape.half_size.y + shape.forward.perp().abs() * shape.half_size.x
        };
        let low = self.shapes.iter().map(|shape| shape.centre - reach(shape)).reduce(Vec2::min);
        let high = self.shapes.iter().map(|shape| shape.centre + reach(shape)).reduce(Vec2::max);
        let mut hasher = DefaultHasher::new();
        bytemuck::cast_slice::<_, u8>(&self.shapes).hash(&mut hasher);
        bytemuck::cast_slice::<_, u8>(&self.edges).hash(&mut hasher);
        bytemuck::bytes_of(&self.stripes).hash(&mut hasher);
        let bounds = [low, high].map(Option::unwrap_or_default);
        Relief { contents: self, bounds, hash: hasher.finish() }
    }
}

/// The look of a rigid body. The renderer bakes it into textures once, and reliefs that are equal
/// share their textures.
#[derive(Clone, Debug)]
pub struct Relief {
    contents: ReliefBuilder,
    bounds: [Vec2; 2],
    hash: u64,
}

impl Relief {
    /// The lowest and the highest corner of the box that holds the relief.
    pub fn bounds(&self) -> [Vec2; 2] {
        self.bounds
    }
}

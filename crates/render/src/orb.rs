//! A planet, a star or a black hole. `orbs.wgsl` draws it.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use crate::instances::Instance;

/// How a solid body or a giant looks.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Terrain {
    /// Its lowlands, or its sea.
    pub low: Vec3,
    /// Its highlands, and its rings.
    pub high: Vec3,
    /// The glow of its air.
    pub air: Vec3,
    /// The level of its sea, from 0 for none to 1.
    pub sea: f32,
    /// Its cloud, from 0 to 1, as are the rest.
    pub cloud: f32,
    /// Bands in place of land.
    pub bands: f32,
    /// How dense its rings are.
    pub rings: f32,
    /// How deep its craters are.
    pub craters: f32,
    /// Its own red heat.
    pub embers: f32,
    /// How far it is from round.
    pub lumps: f32,
}

/// How a star looks.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Fire {
    /// Its surface.
    pub light: Vec3,
    /// Its corona.
    pub corona: Vec3,
    /// How many radii that reaches beyond the surface.
    pub reach: f32,
    /// How flattened it is, from 0 to 1, as are the rest.
    pub flattening: f32,
    /// How high its flames leap.
    pub unrest: f32,
    /// How dark its spots are.
    pub spots: f32,
    /// How far its spin winds its corona up.
    pub twist: f32,
}

/// The entry points of the shader, in the order in which they are drawn.
pub(crate) const SORTS: [&str; 3] = ["star", "hole", "planet"];

/// A great round thing. It is made at the origin, one metre in radius.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Orb {
    at: [f32; 2],
    radius_m: f32,
    reach: f32,
    axis: [f32; 2],
    light: [f32; 2],
    figures: [[f32; 4]; 4],
    mark: f32,
    opacity: f32,
    /// Rings and discs are flat, and every pixel of the quad costs.
    reach_along_axis: f32,
    pub(crate) sort: u32,
}

impl Instance for Orb {
    const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4,
        5 => Float32x4, 6 => Float32x3,
    ];
    const VERTICES: u32 = 6;
}

impl Orb {
    fn new(sort: u32, reach: f32, colours: [(Vec3, f32); 3], traits: [f32; 4]) -> Self {
        let [first, second, third] = colours.map(|(colour, more)| colour.extend(more).to_array());
        let (figures, axis) = ([first, second, third, traits], Vec2::Y.into());
        Self {
            radius_m: 1.0,
            reach,
            axis,
            figures,
            opacity: 1.0,
            reach_along_axis: [reach, 2.2, 1.17][sort as usize],
            sort,
            ..Self::zeroed()
        }
    }

    /// A star.
    pub fn star(it: Fire) -> Self {
        let colours = [(it.light, it.flattening), (it.corona, it.unrest), Default::default()];
        Self::new(0, 1.0 + it.reach.max(0.1), colours, [it.spots, it.twist, 0.0, 0.0])
    }

    /// A black hole, whose disc has one light on the `inside` and another `outside`.
    pub fn hole(inside: Vec3, outside: Vec3) -> Self {
        Self::new(1, 4.2, [inside, outside, Vec3::ZERO].map(|it| (it, 0.0)), [0.0; 4])
    }

    /// A planet, lit from the side that a unit vector points to.
    pub fn planet(it: Terrain, light: Vec2) -> Self {
        let colours = [(it.low, it.sea), (it.high, it.bands), (it.air, it.cloud)];
        let (reach, traits) =
            (if it.rings > 0.0 { 2.2 } else { 1.17 }, [it.rings, it.craters, it.embers, it.lumps]);
        Self { light: light.into(), ..Self::new(2, reach, colours, traits) }
    }

    /// The same, with the markings of this `mark`, and turned by an `angle`.
    pub fn marked(self, mark: u16, angle: f32) -> Self {
        Self { mark: mark.into(), axis: Vec2::from_angle(angle).perp().into(), ..self }
    }

    /// The same in its place.
    pub fn at(self, centre: Vec2, radius_m: f32) -> Self {
        Self { at: centre.into(), radius_m, ..self }
    }

    /// The same, faded to an `opacity`.
    pub fn faded(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// How many of its radii it is drawn out to.
    pub fn reach(&self) -> f32 {
        self.reach
    }
}

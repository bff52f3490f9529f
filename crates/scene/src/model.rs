//! Builds small solid models in code: structures, creatures and faces.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use hullsong_render::{CellState, Hull, Relief, ReliefBuilder, Solid, SolidShape};

pub(crate) const STEEL: Vec3 = Vec3::new(0.3, 0.33, 0.38);
pub(crate) const DARK_STEEL: Vec3 = Vec3::new(0.07, 0.08, 0.1);

/// A model that is being built. Each solid covers those before it.
pub(crate) struct Model {
    solids: Vec<Solid>,
    /// The length in metres of one unit of the solids' positions and sizes.
    unit_m: f32,
}

impl Model {
    pub(crate) fn new(unit_m: f32) -> Self {
        Self { solids: Vec::new(), unit_m }
    }

    /// Adds a solid that lies along +y, and returns it for further changes.
    pub(crate) fn add(
        &mut self,
        shape: SolidShape,
        centre: impl Into<Vec2>,
        size: impl Into<Vec2>,
        colour: Vec3,
    ) -> &mut Solid {
        let size = size.into() * self.unit_m;
        // Later solids stand higher, so that each casts a shadow on what it covers.
        let height = (0.5 + 0.08 * self.solids.len() as f32).min(2.0);
        let bevel = (0.16 * size.min_element()).min(0.8);
        let solid = Solid::new(shape, centre.into() * self.unit_m, size, colour);
        self.solids.push_mut(Solid { height, bevel, ..solid })
    }

    /// Adds a rod with round ends between two points.
    pub(crate) fn rod(
        &mut self,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        width: f32,
        colour: Vec3,
    ) -> &mut Solid {
        let (from, to) = (from.into(), to.into());
        let size = [width, from.distance(to) + width];
        let rod = self.add(SolidShape::Capsule, from.midpoint(to), size, colour);
        rod.forward = (to - from).normalize_or(Vec2::Y);
        rod
    }

    /// Adds a spike that narrows from its `root` to its `tip`.
    pub(crate) fn spike(
        &mut self,
        root: impl Into<Vec2>,
        tip: impl Into<Vec2>,
        width: f32,
        colour: Vec3,
    ) -> &mut Solid {
        let spike = self.rod(root, tip, width, colour);
        (spike.shape, spike.taper, spike.bevel) = (SolidShape::Box, 0.9, spike.size.x / 2.0);
        spike
    }

    pub(crate) fn relief(self) -> Relief {
        let mut relief = ReliefBuilder::default();
        self.solids.into_iter().for_each(|solid| relief.add_solid(solid));
        relief.build()
    }

    pub(crate) fn hull(self) -> Hull {
        Hull::uniform(Arc::new(self.relief()), CellState::INTACT)
    }
}

//! One part of a draft.

use std::{collections::BTreeMap, sync::Arc};

use glam::IVec2;
use hullsong_ship::{Colour, Facing, Outline, Placement, Port, Prototype, Setting};

/// A part in its place. It is kept by its lowest cell, which turning and mirroring can reason about.
#[derive(Clone, Debug)]
pub struct Placed {
    pub(crate) prototype: Arc<Prototype>,
    pub(crate) low: IVec2,
    pub(crate) facing: Facing,
    /// The id that its file gave it.
    pub(crate) label: Option<String>,
    pub(crate) colour: Option<Colour>,
    pub(crate) settings: BTreeMap<String, Setting>,
}

impl Placed {
    pub(crate) fn new(prototype: Arc<Prototype>, facing: Facing) -> Self {
        let facing = if prototype.has_a_front() { facing } else { Facing::Up };
        let (label, colour, settings) = Default::default();
        Self { prototype, low: IVec2::ZERO, facing, label, colour, settings }
    }

    pub(crate) fn of(placement: &Placement, prototype: Arc<Prototype>) -> Self {
        let Placement { at, facing, id: label, colour, settings, .. } = placement.clone();
        let low = prototype.footprint(at.into(), facing).0;
        Self { prototype, low, facing, label, colour, settings }
    }

    pub(crate) fn to_placement(&self, id: Option<String>) -> Placement {
        let at = self.low - self.prototype.footprint(IVec2::ZERO, self.facing).0;
        let mut placement = Placement::new(&self.prototype.kind, at.into(), self.facing);
        (placement.id, placement.colour) = (id, self.colour);
        placement.settings.clone_from(&self.settings);
        placement
    }

    /// Its kind.
    pub fn prototype(&self) -> &Arc<Prototype> {
        &self.prototype
    }

    /// Which way it is turned.
    pub fn facing(&self) -> Facing {
        self.facing
    }

    /// Its own paint.
    pub fn colour(&self) -> Option<Colour> {
        self.colour
    }

    /// What the builder has set an input to.
    pub fn setting(&self, input: &str) -> Option<&Setting> {
        self.settings.get(input)
    }

    /// The lowest and the highest cell that it covers.
    pub fn corners(&self) -> [IVec2; 2] {
        let (low, high) = self.prototype.footprint(IVec2::ZERO, self.facing);
        [self.low, self.low + high - low]
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = [i32; 2]> + use<> {
        let [low, high] = self.corners();
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| [x, y]))
    }

    pub(crate) fn is_core(&self) -> bool {
        self.prototype.machines.core
    }

    pub(crate) fn input(&self, name: &str) -> Option<&'static Port> {
        self.prototype.machines.inputs().find(|port| port.name == name)
    }

    pub(crate) fn output(&self, name: &str) -> Option<&'static Port> {
        self.prototype.machines.outputs().find(|port| port.name == name)
    }

    pub(crate) fn shifted(&self, by: IVec2) -> Self {
        Self { low: self.low.saturating_add(by), ..self.clone() }
    }

    /// After a quarter turn clockwise round the cell (0, 0). A sign with no front stays upright.
    pub(crate) fn turned(&self) -> Self {
        let [a, b] = self.corners().map(|corner| Facing::Right.turn(corner));
        let facing =
            if self.prototype.has_a_front() { self.facing.clockwise() } else { self.facing };
        Self { low: a.min(b), facing, ..self.clone() }
    }

    /// As seen in a mirror that takes column x to column `sum` − x.
    pub(crate) fn mirrored(&self, sum: i32) -> Self {
        use Facing::{Down, Left, Right, Up};
        let facing = match (self.prototype.outline, self.facing) {
            // A wedge's mirror image is a turned wedge.
            (Outline::Wedge, Up) => Left,
            (Outline::Wedge, Left) => Up,
            (Outline::Wedge, Down) => Right,
            (Outline::Wedge, Right) => Down,
            (_, Left) => Right,
            (_, Right) => Left,
            (_, facing) => facing,
        };
        let low = IVec2::new(sum.saturating_sub(self.corners()[1].x), self.low.y);
        Self { low, facing, ..self.clone() }
    }
}

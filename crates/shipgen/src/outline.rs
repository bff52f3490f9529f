//! The shape of a hull: the cells that a symmetric ship is built in, and what each is plated with.

use glam::{IVec2, Vec2};
use hullsong_ship::cells_between;

use crate::{
    plan::Zone,
    polygon::{CutPolygon, Wedge},
    scale::Scale,
};

/// The plating that a cell gets if no machine or lane takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Plate {
    pub(crate) zone: Zone,
    /// The starboard wedge that the cell, or its mirror image, is a part of.
    pub(crate) wedge: Option<Wedge>,
}

impl Plate {
    const ARMOUR: Self = Self { zone: Zone::Armour, wedge: None };

    pub(crate) fn is_block(self) -> bool {
        self.wedge.is_none()
    }

    pub(crate) fn is_open_deck(self) -> bool {
        self.is_block() && self.zone == Zone::Deck
    }
}

/// A hull whose stern is at row 0. Column `x` mirrors column `mirror_sum - x`.
#[derive(Clone, Debug)]
pub(crate) struct HullOutline<'a> {
    pub(crate) mirror_sum: i32,
    pub(crate) scale: Scale<'a>,
    /// The plates of each row, from column 0 to starboard.
    rows: Vec<Vec<Option<Plate>>>,
}

impl<'a> HullOutline<'a> {
    /// The hull of a plan at one `scale`, round a core that is `core_width` wide.
    pub(crate) fn new(scale: Scale<'a>, core_width: u8) -> Self {
        let mirror_sum = i32::from(core_width.is_multiple_of(2));
        let row = vec![None; (scale.first_column + scale.across.length()) as usize];
        let rows = vec![row; scale.along.length() as usize];
        let mut outline = Self { mirror_sum, scale, rows };
        for (zone, corners) in outline.scale.plan.polygons() {
            let polygon = CutPolygon::new(&outline.scale.points(corners));
            for (cell, wedge) in polygon.cells() {
                outline.lay(cell, Plate { zone, wedge });
            }
            // Whatever reaches the spine runs straight across it.
            let beside_spine = outline.scale.first_column as f32 + 0.01;
            for cell in outline.spine() {
                if polygon.contains(Vec2::new(beside_spine, cell.y as f32 + 0.5)) {
                    outline.lay(cell, Plate { zone, wedge: None });
                }
            }
        }
        outline
    }

    /// Carries the spine forward to the very front of the ship, where a ram strikes first.
    pub(crate) fn extend_spine(&mut self) {
        for cell in self.spine() {
            if self.plate(cell).is_none() && 2 * cell.y > self.length() {
                self.lay(cell, Plate::ARMOUR);
            }
        }
    }

    fn spine(&self) -> impl Iterator<Item = IVec2> + use<> {
        cells_between(IVec2::ZERO, IVec2::new(self.scale.first_column, self.length()) - 1)
    }

    /// Lays a `plate` over a starboard `cell`. A wedge on another slab would leave a hole in it, so
    /// the two slabs merge there.
    fn lay(&mut self, cell: IVec2, plate: Plate) {
        let row = self.rows.get_mut(cell.y as usize);
        if let Some(slot) = row.and_then(|row| row.get_mut(cell.x as usize)) {
            let slab = slot.filter(|under| under.zone != Zone::Deck && !plate.is_block());
            *slot = Some(slab.map_or(plate, |slab| Plate { wedge: None, ..slab }));
        }
    }

    pub(crate) fn length(&self) -> i32 {
        self.rows.len() as i32
    }

    /// The outermost column to starboard.
    pub(crate) fn last_column(&self) -> i32 {
        self.scale.first_column + self.scale.across.length() - 1
    }

    pub(crate) fn mirrored(&self, cell: IVec2) -> IVec2 {
        IVec2::new(self.mirror_sum - cell.x, cell.y)
    }

    pub(crate) fn plate(&self, cell: IVec2) -> Option<Plate> {
        let row = self.rows.get(usize::try_from(cell.y).ok()?)?;
        *row.get(cell.x.max(self.mirror_sum - cell.x) as usize)?
    }

    pub(crate) fn contains(&self, cell: IVec2) -> bool {
        self.plate(cell).is_some()
    }

    /// The lowest and the highest corner of the box round the hull.
    pub(crate) fn bounds(&self) -> (IVec2, IVec2) {
        let last = self.last_column();
        (IVec2::new(self.mirror_sum - last, 0), IVec2::new(last, self.length() - 1))
    }

    pub(crate) fn plates(&self) -> impl Iterator<Item = (IVec2, Plate)> {
        let (low, high) = self.bounds();
        cells_between(low, high).filter_map(|cell| Some((cell, self.plate(cell)?)))
    }

    /// The last cell toward one `side` whose plate passes the `filter`, on the row or the column
    /// through `cell`.
    pub(crate) fn surface(
        &self,
        cell: IVec2,
        side: IVec2,
        filter: fn(Plate) -> bool,
    ) -> Option<IVec2> {
        let (low, high) = self.bounds();
        let far = IVec2::select(side.cmpgt(IVec2::ZERO), high, low);
        let start = IVec2::select(side.cmpeq(IVec2::ZERO), cell, far);
        let mut inward = (0..=(high - low).max_element()).map(|step| start - side * step);
        inward.find(|&cell| self.plate(cell).is_some_and(filter))
    }

    /// How many cells lie between `cell` and open space toward one `side`, up to a `limit`.
    pub(crate) fn depth(&self, cell: IVec2, side: IVec2, limit: i32) -> i32 {
        (1..=limit).take_while(|&step| self.contains(cell + side * step)).count() as i32
    }
}

//! The shape of a hull: the cells that a symmetric ship is built in.

use glam::IVec2;
use hullsong_ship::cells_between;

use crate::Recipe;

/// No side of a generated ship's outline is longer than this, so that the ship fits a run's limit.
const MAX_SIDE: f32 = 32.0;
/// The narrowest that the hull gets, as a share of its greatest width.
const MIN_WIDTH_SHARE: f32 = 0.12;

/// A hull whose stern is at row 0. Column `x` mirrors column `mirror_sum - x`.
#[derive(Clone, Debug)]
pub(crate) struct HullOutline {
    pub(crate) mirror_sum: i32,
    /// For each row, the first and the last column of its starboard half.
    rows: Vec<(i32, i32)>,
}

impl HullOutline {
    /// A hull of about this `area` and at least this size, round a core that is `core_width` wide.
    pub(crate) fn new(recipe: &Recipe, area: f32, min_size: IVec2, core_width: u8) -> Self {
        let widest = recipe.widths.into_iter().fold(f32::MIN_POSITIVE, f32::max);
        let widths = recipe.widths.map(|width| (width / widest).max(MIN_WIDTH_SHARE));
        let fullness = widths.iter().sum::<f32>() / widths.len() as f32 - 0.25 * recipe.notch;
        let box_area = area / fullness.max(0.2);
        let min_size = min_size.as_vec2();
        let width = (box_area / recipe.aspect).sqrt().min(box_area / min_size.y).max(min_size.x);
        let length = (box_area / width).max(min_size.y).min(MAX_SIDE).round() as i32;
        let width = width.min(MAX_SIDE);

        let mirror_sum = i32::from(core_width.is_multiple_of(2));
        let row = |y: i32| {
            let along = y as f32 / (length - 1) as f32;
            let step = along * (widths.len() - 1) as f32;
            let index = (step as usize).min(widths.len() - 2);
            let share = widths[index] + (widths[index + 1] - widths[index]) * (step - index as f32);
            let last = ((width * share + mirror_sum as f32 - 1.0) / 2.0).round() as i32;
            let notch_depth = (along - (1.0 - recipe.notch)).max(0.0) * length as f32;
            let first = mirror_sum + (0.6 * notch_depth).ceil().min(0.15 * width) as i32;
            (first, last.max(first + i32::from(first > mirror_sum)).max(mirror_sum))
        };
        Self { mirror_sum, rows: (0..length).map(row).collect() }
    }

    pub(crate) fn length(&self) -> i32 {
        self.rows.len() as i32
    }

    /// The outermost column to starboard.
    pub(crate) fn last_column(&self) -> i32 {
        self.rows.iter().map(|&(_, last)| last).max().unwrap_or(0)
    }

    pub(crate) fn mirrored(&self, cell: IVec2) -> IVec2 {
        IVec2::new(self.mirror_sum - cell.x, cell.y)
    }

    pub(crate) fn contains(&self, cell: IVec2) -> bool {
        let row = usize::try_from(cell.y).ok().and_then(|y| self.rows.get(y));
        row.is_some_and(|&(first, last)| {
            (first..=last).contains(&cell.x.max(self.mirror_sum - cell.x))
        })
    }

    /// The lowest and the highest corner of the box round the hull.
    pub(crate) fn bounds(&self) -> (IVec2, IVec2) {
        let last = self.last_column();
        (IVec2::new(self.mirror_sum - last, 0), IVec2::new(last, self.length() - 1))
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = IVec2> {
        let (low, high) = self.bounds();
        cells_between(low, high).filter(|&cell| self.contains(cell))
    }

    /// The hull's last cell toward one `side`, on the row or the column through `cell`.
    pub(crate) fn surface(&self, cell: IVec2, side: IVec2) -> Option<IVec2> {
        let (low, high) = self.bounds();
        let far = IVec2::select(side.cmpgt(IVec2::ZERO), high, low);
        let start = IVec2::select(side.cmpeq(IVec2::ZERO), cell, far);
        let mut inward = (0..=(high - low).max_element()).map(|step| start - side * step);
        inward.find(|&cell| self.contains(cell))
    }

    /// How many cells lie between `cell` and open space toward one `side`, up to a `limit`.
    pub(crate) fn depth(&self, cell: IVec2, side: IVec2, limit: i32) -> i32 {
        (1..=limit).take_while(|&step| self.contains(cell + side * step)).count() as i32
    }
}

//! Finds the nearest target for sensors, missiles and mines.

use std::cell::OnceCell;

use hullsong_pilot::{KdTree, NearestQuery};

use crate::Vessel;

/// The vessels that pass one test, during one pass of a tick. They are indexed on the first search.
pub(crate) struct Targets {
    is_target: fn(&Vessel) -> bool,
    tree: OnceCell<KdTree>,
}

impl Targets {
    pub(crate) fn new(is_target: fn(&Vessel) -> bool) -> Self {
        Self { is_target, tree: OnceCell::new() }
    }

    /// The nearest target that `is_seen`. `vessels` must be the same list at each call.
    pub(crate) fn nearest<'a>(
        &self,
        vessels: &'a [Vessel],
        search: NearestQuery,
        is_seen: impl Fn(&Vessel) -> bool,
    ) -> Option<&'a Vessel> {
        let tree = self.tree.get_or_init(|| {
            let targets = vessels.iter().enumerate().filter(|(_, vessel)| (self.is_target)(vessel));
            targets.map(|(index, vessel)| vessel.point(index)).collect()
        });
        Some(&vessels[tree.nearest(search, |index| is_seen(&vessels[index]))?])
    }
}

//! A k-d tree, so that finding what is near does not mean looking at everything.

use std::ops::Range;

use glam::Vec2;

use crate::Team;

/// A node with no more points than this is a leaf, whose points are searched one by one.
const LEAF_POINTS: usize = 12;

/// The position and the team of one item of the caller's list.
#[derive(Clone, Copy, Debug)]
pub struct IndexedPoint {
    /// The item's index in the caller's list. Of two equally near points the lower index wins, so
    /// that replays agree.
    pub index: usize,
    /// The item's position, in the arena's metres.
    pub position: Vec2,
    /// The item's team.
    pub team: Team,
}

/// The limits of a search for the nearest point.
#[derive(Clone, Copy, Debug)]
pub struct NearestQuery {
    /// The place to measure from.
    pub from: Vec2,
    /// How far to look, which may be infinite.
    pub range_m: f32,
    /// If set, only the enemies of this team count.
    pub enemies_of: Option<Team>,
}

/// The bounding box of a node's points.
#[derive(Clone, Copy, Debug, Default)]
struct Bounds {
    low: Vec2,
    high: Vec2,
    /// The team of all the points, if they share one. It lets a search for enemies skip a whole
    /// friendly fleet.
    team: Option<Team>,
}

/// A node of the tree: its index in heap order, and the range of points that it covers.
struct Node {
    heap_index: usize,
    points: Range<usize>,
}

impl Node {
    fn children(&self) -> Option<[Self; 2]> {
        let middle = self.points.start + self.points.len() / 2;
        (self.points.len() > LEAF_POINTS).then(|| {
            [
                Self { heap_index: 2 * self.heap_index + 1, points: self.points.start..middle },
                Self { heap_index: 2 * self.heap_index + 2, points: middle..self.points.end },
            ]
        })
    }
}

/// The nearest point so far.
struct Best {
    index: Option<usize>,
    squared_m2: f32,
}

/// A k-d tree of points. It cannot be updated, and is rebuilt in each tick that needs it.
#[derive(Clone, Debug)]
pub struct KdTree {
    points: Vec<IndexedPoint>,
    bounds: Vec<Bounds>,
}

impl FromIterator<IndexedPoint> for KdTree {
    fn from_iter<Points: IntoIterator<Item = IndexedPoint>>(points: Points) -> Self {
        let mut tree = Self { points: points.into_iter().collect(), bounds: Vec::new() };
        tree.build(&tree.root());
        tree
    }
}

impl KdTree {
    fn root(&self) -> Node {
        Node { heap_index: 0, points: 0..self.points.len() }
    }

    fn build(&mut self, node: &Node) {
        let points = &mut self.points[node.points.clone()];
        let team = points.first().map(|point| point.team);
        let mut bounds = Bounds { low: Vec2::MAX, high: Vec2::MIN, team };
        for point in &*points {
            bounds.low = bounds.low.min(point.position);
            bounds.high = bounds.high.max(point.position);
            bounds.team = bounds.team.filter(|&team| team == point.team);
        }
        self.bounds.resize(self.bounds.len().max(node.heap_index + 1), Bounds::default());
        self.bounds[node.heap_index] = bounds;
        if let Some(children) = node.children() {
            let axis = (bounds.high - bounds.low).max_position();
            points.select_nth_unstable_by(children[0].points.len(), |one, other| {
                one.position[axis].total_cmp(&other.position[axis])
            });
            for child in &children {
                self.build(child);
            }
        }
    }

    fn squared_distance_m2(&self, node: &Node, from: Vec2) -> f32 {
        let Bounds { low, high, .. } = self.bounds[node.heap_index];
        (low - from).max(from - high).max(Vec2::ZERO).length_squared()
    }

    /// Calls `visit` with the index of each point within `range_m` of `centre`, in no fixed order.
    pub fn within(&self, centre: Vec2, range_m: f32, visit: &mut impl FnMut(usize)) {
        self.visit_within(&self.root(), centre, range_m * range_m, visit);
    }

    fn visit_within(
        &self,
        node: &Node,
        centre: Vec2,
        squared_m2: f32,
        visit: &mut impl FnMut(usize),
    ) {
        if self.squared_distance_m2(node, centre) > squared_m2 {
            return;
        }
        if let Some(children) = node.children() {
            for child in &children {
                self.visit_within(child, centre, squared_m2, visit);
            }
            return;
        }
        for point in &self.points[node.points.clone()] {
            if point.position.distance_squared(centre) <= squared_m2 {
                visit(point.index);
            }
        }
    }

    /// The index of the nearest point whose index `is_wanted`.
    pub fn nearest(
        &self,
        search: NearestQuery,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let mut best = Best { index: None, squared_m2: search.range_m * search.range_m };
        self.visit_nearest(&self.root(), &search, &is_wanted, &mut best);
        best.index
    }

    fn visit_nearest(
        &self,
        node: &Node,
        search: &NearestQuery,
        is_wanted: &impl Fn(usize) -> bool,
        best: &mut Best,
    ) {
        let counts = |team: Team| search.enemies_of.is_none_or(|own| own.opposes(team));
        let distance_m2 = |node: &Node| self.squared_distance_m2(node, search.from);
        if !self.bounds[node.heap_index].team.is_none_or(counts)
            || distance_m2(node) > best.squared_m2
        {
            return;
        }
        if let Some(mut children) = node.children() {
            if distance_m2(&children[1]) < distance_m2(&children[0]) {
                children.reverse();
            }
            for child in &children {
                self.visit_nearest(child, search, is_wanted, best);
            }
            return;
        }
        for point in &self.points[node.points.clone()] {
            let squared_m2 = point.position.distance_squared(search.from);
            let is_nearer =
                (squared_m2, point.index) < (best.squared_m2, best.index.unwrap_or(usize::MAX));
            if is_nearer && counts(point.team) && is_wanted(point.index) {
                *best = Best { index: Some(point.index), squared_m2 };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// Points on whole metres, so that many distances tie. The left half is all of one team.
    fn scattered(count: usize) -> Vec<IndexedPoint> {
        let point = |index: usize| {
            let position = Vec2::new((index * 7919 % 211) as f32, (index * 104_729 % 197) as f32);
            let team = Team(if position.x < 100.0 { 0 } else { index as i32 % 3 });
            IndexedPoint { index, position, team }
        };
        (0..count).map(point).collect()
    }

    #[test]
    fn the_tree_finds_what_a_search_of_every_point_finds() {
        for count in [0, 1, LEAF_POINTS, LEAF_POINTS + 1, 700] {
            let points = scattered(count);
            let tree: KdTree = points.iter().copied().collect();
            for (probe, range_m) in scattered(90).iter().zip([0.0, 15.0, f32::INFINITY].repeat(30))
            {
                let squared_m2 =
                    |point: &&IndexedPoint| point.position.distance_squared(probe.position);
                let near = points.iter().filter(|point| squared_m2(point) <= range_m * range_m);
                let mut found = Vec::new();
                tree.within(probe.position, range_m, &mut |index| found.push(index));
                found.sort_unstable();
                assert!(near.clone().map(|point| point.index).eq(found));

                let nearest = near
                    .filter(|point| point.team.opposes(probe.team) && point.index % 5 > 0)
                    .min_by_key(|point| squared_m2(point).to_bits());
                let search =
                    NearestQuery { from: probe.position, range_m, enemies_of: Some(probe.team) };
                assert_eq!(
                    tree.nearest(search, |index| index % 5 > 0),
                    nearest.map(|point| point.index)
                );
            }
        }
    }

    #[test]
    fn a_search_asks_about_few_of_many_points() {
        let tree: KdTree = scattered(20_000).into_iter().collect();
        let asked = Cell::new(0);
        let search =
            NearestQuery { from: Vec2::splat(90.0), range_m: f32::INFINITY, enemies_of: None };
        let found = tree.nearest(search, |index| {
            asked.set(asked.get() + 1);
            index % 2 == 0
        });
        assert!(found.is_some() && asked.get() < 40, "{asked:?}");
    }
}

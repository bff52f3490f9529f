//! The links among the members of one group: a shallow tree from the capital, and a few more.

use std::collections::VecDeque;

use glam::IVec2;
use rand::{Rng, RngExt};

/// The chance that a member has a link to spare.
const EXTRA_LINK: f64 = 0.3;

/// How a group is laid out. Distances are squared, in the sides of its members.
#[derive(Clone, Copy)]
pub(crate) struct Weave {
    /// The tree takes a longer link only where it has no other way on.
    pub(crate) reach: i32,
    /// The same for extra links, which are never longer.
    pub(crate) extra_reach: i32,
    /// One more link from the capital is as bad as this much distance.
    pub(crate) depth_cost: i32,
}

/// The neighbours of each member, in order.
pub(crate) struct Web(Vec<Vec<usize>>);

impl Web {
    pub(crate) fn new(places: &[IVec2], capital: usize, weave: Weave, rng: &mut impl Rng) -> Self {
        let mut web = Self(vec![Vec::new(); places.len()]);
        web.grow_tree(places, capital, weave, rng);
        for (member, place) in places.iter().enumerate() {
            if rng.random_bool(EXTRA_LINK) {
                let others =
                    (0..places.len()).filter(|it| *it != member && !web.0[member].contains(it));
                let nearest = others.map(|it| (place.distance_squared(places[it]), it)).min();
                if let Some((_, other)) = nearest.filter(|it| it.0 <= weave.extra_reach) {
                    web.link(member, other);
                }
            }
        }
        web
    }

    /// Prim's algorithm, with a toll on depth.
    fn grow_tree(&mut self, places: &[IVec2], capital: usize, weave: Weave, rng: &mut impl Rng) {
        struct Offer {
            member: usize,
            /// Whether the link is out of reach, its cost, and a lot that breaks ties.
            cost: (bool, i32, u32),
            parent: usize,
            depth: i32,
        }
        let unplaced =
            |member| Offer { member, cost: (true, i32::MAX, 0), parent: capital, depth: 0 };
        let mut offers: Vec<_> =
            (0..places.len()).filter(|&it| it != capital).map(unplaced).collect();
        let (mut parent, mut depth) = (capital, 0);
        loop {
            let lot = rng.random();
            for offer in &mut offers {
                let distance = places[parent].distance_squared(places[offer.member]);
                let toll = if distance <= weave.reach { depth * weave.depth_cost } else { 0 };
                let cost = (distance > weave.reach, distance + toll, lot);
                if cost < offer.cost {
                    *offer = Offer { member: offer.member, cost, parent, depth: depth + 1 };
                }
            }
            let Some(best) = (0..offers.len()).min_by_key(|&it| offers[it].cost) else { return };
            let taken = offers.swap_remove(best);
            self.link(taken.parent, taken.member);
            (parent, depth) = (taken.member, taken.depth);
        }
    }

    pub(crate) fn link(&mut self, a: usize, b: usize) {
        for (from, to) in [(a, b), (b, a)] {
            if let Err(place) = self.0[from].binary_search(&to) {
                self.0[from].insert(place, to);
            }
        }
    }

    pub(crate) fn neighbours(&self, member: usize) -> &[usize] {
        &self.0[member]
    }

    /// The members after `from` on a shortest way to `to`.
    pub(crate) fn path(&self, from: usize, to: usize) -> Vec<usize> {
        let mut onward = vec![None; self.0.len()];
        let mut waiting = VecDeque::from([to]);
        while let Some(member) = waiting.pop_front() {
            for &next in self.0[member].iter().filter(|&&next| next != to) {
                if onward[next].is_none() {
                    onward[next] = Some(member);
                    waiting.push_back(next);
                }
            }
        }
        std::iter::successors(onward[from], |&member| onward[member]).collect()
    }
}

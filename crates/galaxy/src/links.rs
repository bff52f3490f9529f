//! The links among the members of one group: a shallow spanning tree from the capital, and a few more.

use std::collections::VecDeque;

use glam::IVec2;
use rand::{Rng, RngExt};

/// The chance that a member gets a link besides those of the spanning tree.
const EXTRA_LINK_CHANCE: f64 = 0.3;

/// How a group's links are chosen. Distances are squared, and measured in the sides of its members.
#[derive(Clone, Copy)]
pub(crate) struct LinkRules {
    /// The spanning tree takes a longer link only where it has no other.
    pub(crate) reach: i32,
    /// The longest extra link.
    pub(crate) extra_reach: i32,
    /// The distance that costs as much as being one link farther from the capital.
    pub(crate) depth_cost: i32,
}

/// An undirected graph, as a sorted list of neighbours for each member.
pub(crate) struct LinkGraph(Vec<Vec<usize>>);

/// The cheapest known link from the spanning tree to a member that is not in it yet.
struct Candidate {
    member: usize,
    cost: LinkCost,
    parent: usize,
    depth: i32,
}

/// Costs are compared field by field, in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LinkCost {
    is_out_of_reach: bool,
    distance: i32,
    tiebreak: u32,
}

impl LinkGraph {
    pub(crate) fn new(
        positions: &[IVec2],
        capital: usize,
        rules: LinkRules,
        rng: &mut impl Rng,
    ) -> Self {
        let mut graph = Self(vec![Vec::new(); positions.len()]);
        graph.add_spanning_tree(positions, capital, rules, rng);
        for (member, position) in positions.iter().enumerate() {
            if !rng.random_bool(EXTRA_LINK_CHANCE) {
                continue;
            }
            let nearest_unlinked = (0..positions.len())
                .filter(|other| *other != member && !graph.neighbours(member).contains(other))
                .map(|other| (position.distance_squared(positions[other]), other))
                .min();
            if let Some((distance, other)) = nearest_unlinked
                && distance <= rules.extra_reach
            {
                graph.link(member, other);
            }
        }
        graph
    }

    /// Prim's algorithm, with a penalty on depth that keeps routes to the capital short.
    fn add_spanning_tree(
        &mut self,
        positions: &[IVec2],
        capital: usize,
        rules: LinkRules,
        rng: &mut impl Rng,
    ) {
        let worst = LinkCost { is_out_of_reach: true, distance: i32::MAX, tiebreak: 0 };
        let mut candidates: Vec<_> = (0..positions.len())
            .filter(|&member| member != capital)
            .map(|member| Candidate { member, cost: worst, parent: capital, depth: 0 })
            .collect();
        let mut parent = capital;
        let mut depth = 0;
        loop {
            let tiebreak = rng.random();
            for candidate in &mut candidates {
                let distance = positions[parent].distance_squared(positions[candidate.member]);
                let is_out_of_reach = distance > rules.reach;
                let penalty = if is_out_of_reach { 0 } else { depth * rules.depth_cost };
                let cost = LinkCost { is_out_of_reach, distance: distance + penalty, tiebreak };
                if cost < candidate.cost {
                    *candidate =
                        Candidate { member: candidate.member, cost, parent, depth: depth + 1 };
                }
            }
            let cheapest = (0..candidates.len()).min_by_key(|&index| candidates[index].cost);
            let Some(cheapest) = cheapest else { return };
            let added = candidates.swap_remove(cheapest);
            self.link(added.parent, added.member);
            parent = added.member;
            depth = added.depth;
        }
    }

    pub(crate) fn link(&mut self, a: usize, b: usize) {
        for (from, to) in [(a, b), (b, a)] {
            if let Err(index) = self.0[from].binary_search(&to) {
                self.0[from].insert(index, to);
            }
        }
    }

    pub(crate) fn neighbours(&self, member: usize) -> &[usize] {
        &self.0[member]
    }

    /// The members after `from` on a shortest path to `to`, by breadth-first search.
    pub(crate) fn path(&self, from: usize, to: usize) -> Vec<usize> {
        let mut next_hop = vec![None; self.0.len()];
        let mut queue = VecDeque::from([to]);
        while let Some(member) = queue.pop_front() {
            for &neighbour in self.neighbours(member) {
                if neighbour != to && next_hop[neighbour].is_none() {
                    next_hop[neighbour] = Some(member);
                    queue.push_back(neighbour);
                }
            }
        }
        std::iter::successors(next_hop[from], |&member| next_hop[member]).collect()
    }
}

//! The tree of satellites, each at an offset from its parent.

mod motion;

use std::collections::BTreeMap;

use glam::{DVec2, I64Vec2};
use hullsong_economy::checked;
use serde::{Deserialize, Serialize};

use crate::{Attractor, Precision, Trajectory};

/// Identifies a satellite in its tree. Ids count up, and are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SatelliteId(u64);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Satellite<Body> {
    parent: Option<SatelliteId>,
    /// The offset from the parent, in the parent's units.
    position: I64Vec2,
    /// The units of the positions of this satellite's children.
    precision: Precision,
    /// The caller's data. A reference point or a barycentre has none.
    body: Option<Body>,
    trajectory: Trajectory,
    /// The velocity relative to the parent, in metres per tick.
    #[serde(deserialize_with = "checked::quantity")]
    velocity: DVec2,
    attractor: Option<Attractor>,
}

impl<Body> Satellite<Body> {
    fn fixed(
        parent: Option<SatelliteId>,
        position: I64Vec2,
        precision: Precision,
        body: Option<Body>,
    ) -> Self {
        Self {
            parent,
            position,
            precision,
            body,
            trajectory: Trajectory::Fixed,
            velocity: DVec2::ZERO,
            attractor: None,
        }
    }
}

/// A tree of satellites, each of which can carry a `Body`.
///
/// If a satellite does not exist, or a position would not fit in 64 bits, a method returns `None` and
/// changes nothing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SatelliteTree<Body> {
    satellites: BTreeMap<SatelliteId, Satellite<Body>>,
    next: SatelliteId,
    #[serde(deserialize_with = "checked::long_counter")]
    tick: u64,
}

impl<Body> SatelliteTree<Body> {
    /// The ancestor of all other satellites.
    pub const ROOT: SatelliteId = SatelliteId(0);

    /// A tree with only a root, whose children's positions have this `precision`.
    pub fn new(precision: Precision) -> Self {
        let root = Satellite::fixed(None, I64Vec2::ZERO, precision, None);
        Self { satellites: [(Self::ROOT, root)].into(), next: SatelliteId(1), tick: 0 }
    }

    /// Adds a child of `parent`, at a `position` in the parent's units. The positions of its own
    /// children will have this `precision`.
    pub fn add(
        &mut self,
        parent: SatelliteId,
        position: I64Vec2,
        precision: Precision,
        body: Option<Body>,
    ) -> Option<SatelliteId> {
        self.satellites.get(&parent)?;
        let id = self.next;
        self.next = SatelliteId(id.0.checked_add(1)?);
        self.satellites.insert(id, Satellite::fixed(Some(parent), position, precision, body));
        Some(id)
    }

    /// Adds `body` with the same parent as `sibling`, at `offset_m` from the sibling.
    pub fn add_beside(
        &mut self,
        sibling: SatelliteId,
        offset_m: DVec2,
        body: Body,
    ) -> Option<SatelliteId> {
        let (parent, position) = self.shifted(sibling, offset_m)?;
        self.add(parent, position, self.satellites.get(&sibling)?.precision, Some(body))
    }

    /// The parent of a satellite.
    pub fn parent(&self, id: SatelliteId) -> Option<SatelliteId> {
        self.satellites.get(&id)?.parent
    }

    /// Removes a satellite that has no children, and returns its body.
    pub fn remove(&mut self, id: SatelliteId) -> Option<Body> {
        let is_leaf = self.satellites.values().all(|satellite| satellite.parent != Some(id));
        if !is_leaf || id == Self::ROOT {
            return None;
        }
        self.satellites.remove(&id)?.body
    }

    /// Moves a satellite, with its children.
    pub fn shift(&mut self, id: SatelliteId, by_m: DVec2) -> Option<()> {
        let (_, position) = self.shifted(id, by_m)?;
        self.satellites.get_mut(&id)?.position = position;
        Some(())
    }

    /// A satellite's parent, and the position that the satellite would have if it were moved.
    fn shifted(&self, id: SatelliteId, by_m: DVec2) -> Option<(SatelliteId, I64Vec2)> {
        let satellite = self.satellites.get(&id)?;
        let units = self.satellites.get(&satellite.parent?)?.precision.units(by_m);
        Some((satellite.parent?, satellite.position.checked_add(units)?))
    }

    /// Gives a satellite another parent. Rounding moves it by at most half of the new parent's unit.
    pub fn change_parent(&mut self, id: SatelliteId, parent: SatelliteId) -> Option<()> {
        if self.lineage(parent).any(|(ancestor, _)| ancestor == id) {
            return None;
        }
        let position =
            self.satellites.get(&parent)?.precision.round_finest(self.offset(parent, id)?)?;
        let satellite = self.satellites.get_mut(&id)?;
        satellite.parent = Some(parent);
        satellite.position = position;
        Some(())
    }

    /// The offset from one satellite to another. It is summed exactly, and rounded only at the end.
    pub fn offset_m(&self, from: SatelliteId, to: SatelliteId) -> Option<DVec2> {
        self.offset(from, to).map(Precision::metres)
    }

    /// The exact offset from one satellite to another, in [`Precision::FINEST`].
    fn offset(&self, from: SatelliteId, to: SatelliteId) -> Option<[i128; 2]> {
        let is_shared = |&(id, _): &(_, _)| self.lineage(to).any(|(other, _)| other == id);
        let (ancestor, _) = self.lineage(from).find(is_shared)?;
        let from_ancestor = |id| {
            self.lineage(id).take_while(|&(id, _)| id != ancestor).try_fold(
                [0; 2],
                |sum, (_, satellite)| {
                    let precision = self.satellites.get(&satellite.parent?)?.precision;
                    let [x, y] = precision.to_finest(satellite.position);
                    Some([x.checked_add(sum[0])?, y.checked_add(sum[1])?])
                },
            )
        };
        let start = from_ancestor(from)?;
        let end = from_ancestor(to)?;
        Some([end[0].checked_sub(start[0])?, end[1].checked_sub(start[1])?])
    }

    /// A satellite and its ancestors. The length is capped, because a damaged save can have a cycle.
    fn lineage(&self, id: SatelliteId) -> impl Iterator<Item = (SatelliteId, &Satellite<Body>)> {
        let entry = |id| Some((id, self.satellites.get(&id)?));
        std::iter::successors(entry(id), move |(_, satellite)| entry(satellite.parent?))
            .take(self.satellites.len())
    }

    /// Mutable references to all bodies.
    pub fn bodies_mut(&mut self) -> impl Iterator<Item = &mut Body> {
        self.satellites.values_mut().filter_map(|satellite| satellite.body.as_mut())
    }

    /// Every satellite that has a body, the oldest first.
    pub fn bodies(&self) -> impl Iterator<Item = (SatelliteId, &Body)> {
        self.satellites.iter().filter_map(|(&id, satellite)| Some((id, satellite.body.as_ref()?)))
    }
}

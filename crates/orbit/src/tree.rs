//! Satellites, each at an offset from its parent.

mod motion;

use std::collections::BTreeMap;

use glam::{DVec2, I64Vec2};
use serde::{Deserialize, Serialize};

pub use self::motion::Drift;
use crate::{Attractor, Precision, Trajectory};

/// Names a satellite for as long as it is in its tree, and is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SatelliteId(u64);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Satellite<Body> {
    parent: Option<SatelliteId>,
    /// In its parent's units.
    position: I64Vec2,
    /// The units of its children.
    precision: Precision,
    /// A marker or a barycentre has none.
    body: Option<Body>,
    trajectory: Trajectory,
    /// Against its parent, in metres a tick.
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
        let (trajectory, velocity, attractor) = Default::default();
        Self { parent, position, precision, body, trajectory, velocity, attractor }
    }
}

/// A root and all that hangs from it. Whatever is asked of a satellite that is not there, or would
/// not fit in 64 bits, gives nothing and changes nothing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tree<Body> {
    satellites: BTreeMap<SatelliteId, Satellite<Body>>,
    next: SatelliteId,
    tick: u64,
}

impl<Body> Tree<Body> {
    /// The satellite that all others hang from.
    pub const ROOT: SatelliteId = SatelliteId(0);

    /// A bare root, whose children have this `precision`.
    pub fn new(precision: Precision) -> Self {
        let root = Satellite::fixed(None, I64Vec2::ZERO, precision, None);
        Self { satellites: [(Self::ROOT, root)].into(), next: SatelliteId(1), tick: 0 }
    }

    /// Hangs a satellite from `parent`, at a `position` in that parent's units. Its own children
    /// will have this `precision`.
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

    /// Hangs a body beside `sibling`, this many metres from it.
    pub fn add_beside(
        &mut self,
        sibling: SatelliteId,
        offset_m: DVec2,
        body: Body,
    ) -> Option<SatelliteId> {
        let (parent, position) = self.shifted(sibling, offset_m)?;
        self.add(parent, position, self.satellites.get(&sibling)?.precision, Some(body))
    }

    /// What a satellite hangs from.
    pub fn parent(&self, id: SatelliteId) -> Option<SatelliteId> {
        self.satellites.get(&id)?.parent
    }

    /// Takes out a satellite that has no children, and returns its body.
    pub fn remove(&mut self, id: SatelliteId) -> Option<Body> {
        let is_leaf = self.satellites.values().all(|it| it.parent != Some(id));
        (is_leaf && id != Self::ROOT).then(|| self.satellites.remove(&id)?.body)?
    }

    /// Moves a satellite, with its children.
    pub fn shift(&mut self, id: SatelliteId, by_m: DVec2) -> Option<()> {
        self.satellites.get_mut(&id)?.position = self.shifted(id, by_m)?.1;
        Some(())
    }

    fn shifted(&self, id: SatelliteId, by_m: DVec2) -> Option<(SatelliteId, I64Vec2)> {
        let satellite = self.satellites.get(&id)?;
        let units = self.satellites.get(&satellite.parent?)?.precision.units(by_m);
        Some((satellite.parent?, satellite.position.checked_add(units)?))
    }

    /// Hangs a satellite from another parent, which moves it by at most half of that parent's unit.
    pub fn change_parent(&mut self, id: SatelliteId, parent: SatelliteId) -> Option<()> {
        if self.lineage(parent).any(|(ancestor, _)| ancestor == id) {
            return None;
        }
        let position =
            self.satellites.get(&parent)?.precision.of_finest(self.offset(parent, id)?)?;
        let satellite = self.satellites.get_mut(&id)?;
        (satellite.parent, satellite.position) = (Some(parent), position);
        Some(())
    }

    /// From one satellite to another. It is exact until this last rounding.
    pub fn offset_m(&self, from: SatelliteId, to: SatelliteId) -> Option<DVec2> {
        self.offset(from, to).map(Precision::metres)
    }

    fn offset(&self, from: SatelliteId, to: SatelliteId) -> Option<[i128; 2]> {
        let is_shared = |&(id, _): &(_, _)| self.lineage(to).any(|(other, _)| other == id);
        let (ancestor, _) = self.lineage(from).find(is_shared)?;
        let below_ancestor = |id| {
            self.lineage(id).take_while(|&(id, _)| id != ancestor).try_fold(
                [0; 2],
                |sum, (_, it)| {
                    let [x, y] = self.satellites.get(&it.parent?)?.precision.to_finest(it.position);
                    Some([x.checked_add(sum[0])?, y.checked_add(sum[1])?])
                },
            )
        };
        let (start, end) = (below_ancestor(from)?, below_ancestor(to)?);
        Some([end[0].checked_sub(start[0])?, end[1].checked_sub(start[1])?])
    }

    /// A satellite and its ancestors. It ends even if a damaged save has made a ring of them.
    fn lineage(&self, id: SatelliteId) -> impl Iterator<Item = (SatelliteId, &Satellite<Body>)> {
        let entry = |id| Some((id, self.satellites.get(&id)?));
        std::iter::successors(entry(id), move |(_, it)| entry(it.parent?))
            .take(self.satellites.len())
    }

    /// Every body, to be changed.
    pub fn bodies_mut(&mut self) -> impl Iterator<Item = &mut Body> {
        self.satellites.values_mut().filter_map(|it| it.body.as_mut())
    }

    /// Every satellite that has a body, the oldest first.
    pub fn bodies(&self) -> impl Iterator<Item = (SatelliteId, &Body)> {
        self.satellites.iter().filter_map(|(&id, it)| Some((id, it.body.as_ref()?)))
    }
}

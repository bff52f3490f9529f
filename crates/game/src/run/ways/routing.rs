//! Routes that mix bridges with the wormholes, the gates and the private bridge that the player knows.

use std::collections::{BTreeMap, BTreeSet};

use hullsong_galaxy::{BridgeKind, Square};

use super::Site;
use crate::{Artifact, Departure, Way, run::RunView};

/// No more shortcuts than this are weighed, the nearest to either end first.
const MOST_ENDS: usize = 48;
/// A gate counts as this many jumps, for the flight out to it.
const GATE_JUMPS: usize = 2;

impl RunView<'_> {
    /// The site by which the player could go from one system straight to another.
    pub fn shortcut(self, from: Square, to: Square) -> Option<Site> {
        let lore = &self.run.lore;
        let sites = [
            (Site::Twin, lore.twins.contains(&from) && lore.twins.contains(&to)),
            (Site::Mouth(to), lore.wormholes.contains(&[from, to])),
            (Site::Stargate, lore.knows(from) && lore.knows(to)),
        ];
        sites.into_iter().find(|it| it.1 && from != to).map(|it| it.0)
    }

    /// The systems on the shortest way to one: over bridges, then by any shortcuts, and over bridges
    /// again. A ship between the stars starts from the nearest.
    pub fn route_to(self, to: Square) -> Vec<Square> {
        let (galaxy, lore) = (self.galaxy(), &self.run.lore);
        let from =
            if self.is_between_stars() { galaxy.nearest(self.position_ly()) } else { self.at() };
        let bridges = |from, to| galaxy.route(from, to).unwrap_or_default();
        let gates = self.book().map(|it| it.at).filter(|&it| lore.knows(it));
        let ends: BTreeSet<_> =
            self.known_wormholes().flatten().chain(gates).chain(lore.twins.clone()).collect();
        let mut ends = Vec::from_iter(ends);
        ends.sort_by_key(|it| it.distance_ly(from).min(it.distance_ly(to)).to_bits());
        let counted = |route: Vec<Square>| (route.len(), route);
        let mut waiting: BTreeMap<_, _> =
            ends.iter().take(MOST_ENDS).map(|&end| (end, counted(bridges(from, end)))).collect();
        let mut best = counted(bridges(from, to));
        // Dijkstra's algorithm, from every end at once.
        while let Some(end) = waiting.iter().min_by_key(|it| it.1.0).map(|it| *it.0)
            && let Some((jumps, route)) = waiting.remove(&end).filter(|it| it.0 < best.0)
        {
            let rest = bridges(end, to);
            if jumps + rest.len() <= best.0 && !rest.is_empty() {
                best = (jumps + rest.len() - 1, [&route, &rest[1..]].concat());
            }
            for (&next, known) in &mut waiting {
                let step = self
                    .shortcut(end, next)
                    .map(|it| if it == Site::Stargate { GATE_JUMPS } else { 1 });
                if let Some(step) = step.filter(|step| jumps + step < known.0) {
                    *known = (jumps + step, [&route[..], &[next]].concat());
                }
            }
        }
        best.1
    }

    /// How each step of a route is made: by a bridge, or else by a site.
    pub fn legs(self, route: &[Square]) -> Vec<Result<BridgeKind, Site>> {
        let bridge = |ends: &[Square]| {
            self.galaxy().bridges(ends[0]).into_iter().find(|it| it.to == ends[1]).map(|it| it.kind)
        };
        let leg = |ends: &[Square]| {
            self.shortcut(ends[0], ends[1])
                .map_or(Ok(BridgeKind::between(ends[0], ends[1])), |site| bridge(ends).ok_or(site))
        };
        route.windows(2).map(leg).collect()
    }

    /// The ways that the player has to reach a system, besides its route.
    pub fn departures_to(self, to: Square) -> Vec<Departure> {
        use Departure::*;
        let (galaxy, at) = (self.galaxy(), self.at());
        let caught = self.wormholes_here().position(|it| it == Some(to)).map(Catch);
        let curve = [Plus, Minus].into_iter().filter(|&it| {
            self.is_equipped_for(it)
                && to == if it == Plus { galaxy.plus(at) } else { galaxy.minus(at) }
        });
        let artifacts = self
            .artifacts()
            .filter(|&it| it != Artifact::Twins && self.destination_of(it) == Some(to))
            .map(Use);
        let all = caught.into_iter().chain(curve).chain(artifacts).chain([
            Teleport(to),
            Chronocapsule(to),
            Capsule,
            Ftl,
            Hyperspace,
            AboveSpace,
            Sublight(to),
        ]);
        all.filter(|&it| {
            to != at
                && self.is_equipped_for(it)
                && (it.way() == Way::Teleporter || self.reaches(it).is_ok())
        })
        .collect()
    }

    /// The site by which the course leaves this system, if it takes no bridge.
    pub fn next_site(self) -> Option<Site> {
        self.shortcut(self.at(), *self.course().get(1)?)
            .filter(|_| self.next_bridge().is_none() && !self.is_between_stars())
    }
}

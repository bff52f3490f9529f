//! Every contact of one tick, indexed for the questions that pilots ask.

use std::{cell::OnceCell, collections::BTreeMap};

use glam::Vec2;

use crate::{Contact, IndexedPoint, KdTree, NearestQuery, Obstacle, ShipId, Team, WardenContact};

/// The piloted ships of one team that follow a leader, or those that do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Squad {
    pub(crate) team: Team,
    pub(crate) is_following: bool,
}

/// All the ships that sensors could show.
#[derive(Debug)]
pub struct Contacts {
    /// The contacts, in order of id.
    list: Vec<Contact>,
    ships: KdTree,
    hulks: KdTree,
    /// Built on demand, since only pilots with nothing to attack look for allies.
    squads: OnceCell<BTreeMap<Squad, KdTree>>,
    wardens: Vec<WardenContact>,
    debris: Vec<Obstacle>,
    pub(crate) top_speed_m_s: f32,
    pub(crate) largest_radius_m: f32,
}

impl Contacts {
    /// Indexes a `list` of contacts, which must be in order of id.
    pub fn new(list: Vec<Contact>) -> Self {
        let tree = |is_hulk: bool| {
            points(&list).filter(|point| list[point.index].is_hulk == is_hulk).collect()
        };
        let highest = |measure: fn(&Contact) -> f32| list.iter().map(measure).fold(0.0, f32::max);
        Self {
            ships: tree(false),
            hulks: tree(true),
            squads: OnceCell::new(),
            wardens: Vec::new(),
            debris: Vec::new(),
            top_speed_m_s: highest(|contact| contact.velocity.length()),
            largest_radius_m: highest(|contact| contact.radius_m),
            list,
        }
    }

    /// These contacts, with what the `wardens` among them show besides.
    pub fn with_wardens(self, wardens: Vec<WardenContact>) -> Self {
        Self { wardens, ..self }
    }

    /// These contacts, with the wreckage and the asteroids that the autopilot keeps clear of.
    pub fn with_debris(self, debris: Vec<Obstacle>) -> Self {
        Self { debris, ..self }
    }

    pub(crate) fn debris(&self) -> &[Obstacle] {
        &self.debris
    }

    pub(crate) fn wardens(&self) -> &[WardenContact] {
        &self.wardens
    }

    pub(crate) fn get(&self, id: ShipId) -> Option<&Contact> {
        self.list.binary_search_by_key(&id, |contact| contact.id).ok().map(|at| &self.list[at])
    }

    /// The contacts within `range_m` of `centre`, in order of id.
    pub(crate) fn within(&self, centre: Vec2, range_m: f32) -> impl Iterator<Item = &Contact> {
        let mut found = Vec::new();
        for tree in [&self.ships, &self.hulks] {
            tree.within(centre, range_m, &mut |index| found.push(index));
        }
        found.sort_unstable();
        found.into_iter().map(|index| &self.list[index])
    }

    /// The nearest contact that `is_wanted`. A hulk counts only if there is no such ship.
    pub(crate) fn nearest(
        &self,
        search: NearestQuery,
        is_wanted: impl Fn(&Contact) -> bool,
    ) -> Option<&Contact> {
        [&self.ships, &self.hulks].into_iter().find_map(|tree| {
            Some(&self.list[tree.nearest(search, |index| is_wanted(&self.list[index]))?])
        })
    }

    /// The member of a `squad` that is nearest to `own`, other than itself.
    pub(crate) fn nearest_in(&self, squad: Squad, own: &Contact) -> Option<&Contact> {
        let tree = self.squads.get_or_init(|| self.index_squads()).get(&squad)?;
        let search = NearestQuery { from: own.position, range_m: f32::INFINITY, enemies_of: None };
        Some(&self.list[tree.nearest(search, |index| self.list[index].id != own.id)?])
    }

    fn index_squads(&self) -> BTreeMap<Squad, KdTree> {
        let mut squads = BTreeMap::<Squad, Vec<IndexedPoint>>::new();
        for (point, contact) in points(&self.list).zip(&self.list) {
            if !contact.is_hulk {
                let squad = Squad { team: contact.team, is_following: contact.leader.is_some() };
                squads.entry(squad).or_default().push(point);
            }
        }
        squads.into_iter().map(|(squad, points)| (squad, points.into_iter().collect())).collect()
    }
}

fn points(list: &[Contact]) -> impl Iterator<Item = IndexedPoint> {
    let point = |(index, contact): (usize, &Contact)| IndexedPoint {
        index,
        position: contact.position,
        team: contact.team,
    };
    list.iter().enumerate().map(point)
}

//! The places of a system from which a ship can leave it, besides its portals.

use std::f64::consts::TAU;

use glam::Vec2;
use hullsong_galaxy::Square;
use hullsong_pilot::Berth;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::Entrance;
use crate::{
    run::{
        RunView, Turn,
        field::Field,
        here::{Body, Here},
    },
    sky::TICKS_A_SECOND,
};

/// The radius of each.
const SITE_PS: f32 = 3.0;
/// A ship keeps pace with one within this, and so comes upon a hidden one.
pub(super) const NEAR_PS: f32 = 24.0;

/// Such a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Site {
    /// The mouth of the wormhole to this star.
    Mouth(Square),
    /// The stargate.
    Stargate,
    /// A way into hyperspace.
    Jumpgate,
    /// An FTL catapult.
    Catapult,
    /// One end of the player's private bridge.
    Twin,
    /// The wandering region, while it is here.
    Wanderer,
}

/// Those that lie behind the field, with their places in its plan.
const IN_THE_FIELD: [(Site, Vec2); 4] = [
    (Site::Jumpgate, Vec2::new(6.0, -15.0)),
    (Site::Catapult, Vec2::new(17.0, -15.0)),
    (Site::Twin, Vec2::new(28.0, -5.0)),
    (Site::Wanderer, Vec2::new(30.0, -18.0)),
];

impl Here {
    /// The sites that move against the arena, for ships to keep pace with.
    pub(in crate::run) fn moorings(&self, ps: f32) -> Vec<(Vec2, Vec2, f32)> {
        self.sites()
            .filter(|it| it.1.velocity != Vec2::ZERO)
            .map(|it| (it.1.at, it.1.velocity, NEAR_PS * ps))
            .collect()
    }

    /// Every site that there is or could be, seen or not.
    pub(in crate::run) fn sites(&self) -> impl Iterator<Item = (Site, Berth)> {
        self.tree.bodies().filter_map(|(id, body)| {
            let &Body::Site(site) = body else { return None };
            let velocity = (self.sky.area.velocity(&self.tree, id) * TICKS_A_SECOND).as_vec2();
            Some((site, Berth { at: self.sky.area.locate(&self.tree, id)?, velocity }))
        })
    }
}

impl<'a> RunView<'a> {
    /// Whether the system in a square has a site now.
    pub fn has_site(self, square: Square, site: Site) -> bool {
        match site {
            Site::Mouth(to) => self.run.lore.wormholes.contains(&[square, to]),
            Site::Stargate => self.galaxy().stargate(square).is_some(),
            Site::Jumpgate => self.galaxy().has_jumpgate(square),
            Site::Catapult => self.galaxy().has_catapult(square),
            Site::Twin => self.run.lore.twins.contains(&square),
            Site::Wanderer => {
                Some(self.timetable()).is_some_and(|it| it.is_parked && it.stop == square)
            }
        }
    }

    /// The sites that the player knows of in this system, and how each moves.
    pub fn sites(self) -> impl Iterator<Item = (Site, Berth)> + use<'a> {
        self.run.here.sites().filter(move |it| {
            matches!(it.0, Site::Stargate | Site::Jumpgate | Site::Catapult)
                || self.has_site(self.at(), it.0)
        })
    }

    /// How large each is.
    pub fn site_radius_m(self) -> f32 {
        SITE_PS * self.arena.ps()
    }

    /// The one that the ship is in.
    pub fn site_at_hand(self) -> Option<Site> {
        let own = self.arena.vessel(self.run.player)?.motion().position;
        self.sites()
            .filter(|it| it.1.at.distance(own) <= self.site_radius_m())
            .min_by_key(|it| it.1.at.distance(own).to_bits())
            .map(|it| it.0)
    }
}

impl Turn<'_> {
    /// Returns where a ship that comes by this `entrance` appears.
    pub(in crate::run) fn lay_the_sites(&mut self, field: &Field, entrance: Entrance) -> Vec2 {
        let (galaxy, at) = (self.run.galaxy().clone(), self.run.here.at);
        for (site, point) in IN_THE_FIELD {
            if matches!(site, Site::Twin | Site::Wanderer) || self.view().has_site(at, site) {
                self.run.here.put(field.metres(point), Body::Site(site));
            }
        }
        let (here, toward) =
            (&mut self.run.here, |to: Square| (to.middle() - at.middle()).normalize_or_zero());
        here.wormholes = galaxy.wormholes(at);
        for &to in &here.wormholes {
            here.sky.hang_at_the_rim(
                &mut here.tree,
                toward(to),
                false,
                Body::Site(Site::Mouth(to)),
            );
        }
        if galaxy.stargate(at).is_some() {
            let way =
                glam::DVec2::from_angle(galaxy.stream("gate's orbit", at).random_range(0.0..TAU));
            here.sky.hang_at_the_rim(&mut here.tree, way, true, Body::Site(Site::Stargate));
        }
        match entrance {
            Entrance::Field => Vec2::ZERO,
            Entrance::Mouth(from) => here.sky.on_the_rim(toward(from).as_vec2()),
            Entrance::Ring(angle) => here.sky.on_the_rim(Vec2::from_angle(angle)),
            Entrance::At(site) => {
                here.sites().find(|it| it.0 == site).map_or(Vec2::ZERO, |it| it.1.at)
            }
        }
    }
}

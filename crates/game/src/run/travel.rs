//! Travel in a run: the trip that is under way, and the departures that have begun in the current
//! system. The rules themselves are in the `travel` crate.

use glam::{DVec2, Vec2};
use hullsong_economy::{Amount, Pixels, Resource, Supplies, checked};
use hullsong_galaxy::{Bridge, Galaxy};
use hullsong_pilot::{AutopilotTarget, GRAVITY_RANGE_RADII};
use hullsong_starsystem::{CurrentSystem, SITE_NEAR_PS, SITE_RADIUS_PS, Site};
use hullsong_travel::{
    AddressEntry, Departure, Dialling, GateEvent, Information, Navigator, PortalOpening,
    PortalPower, Slingshot, Transit, TravelError, TravelKnowledge, Way, portal_fare,
    scaled_by_mass,
};
use serde::{Deserialize, Serialize};

use super::{Refusal, SystemView, progress::Bonuses, refusal::require};

/// The electricity that a scan for wormholes takes, before it is scaled by the ship's mass.
const SCAN_ELECTRICITY: f64 = 0.4;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Travel {
    knowledge: TravelKnowledge,
    transit: Option<Transit>,
    portal_opening: Option<PortalOpening>,
    dialling: Option<Dialling>,
    /// The angle that the ship has swept in a close pass of the system's black hole.
    #[serde(deserialize_with = "checked::quantity")]
    slingshot_rad: f32,
}

impl Travel {
    pub(super) fn view<'a>(
        &'a self,
        system: SystemView<'a>,
        bonuses: Bonuses<'a>,
        tick: u64,
    ) -> TravelView<'a> {
        TravelView { travel: self, system, bonuses, tick }
    }

    pub(super) fn transit(&self) -> Option<&Transit> {
        self.transit.as_ref()
    }

    pub(super) fn transit_mut(&mut self) -> Option<&mut Transit> {
        self.transit.as_mut()
    }

    pub(super) fn knowledge_mut(&mut self) -> &mut TravelKnowledge {
        &mut self.knowledge
    }

    /// Ends the trip and every departure that has begun, because the ship is in a new arena.
    pub(super) fn on_new_arena(&mut self) {
        *self = Self { knowledge: std::mem::take(&mut self.knowledge), ..Self::default() };
    }

    pub(super) fn start_transit(&mut self, transit: Transit) {
        self.transit = Some(transit);
    }

    pub(super) fn start_portal(&mut self, bridge: Bridge) {
        self.portal_opening = Some(PortalOpening::new(bridge));
    }

    pub(super) fn cancel_portal(&mut self) {
        self.portal_opening = None;
    }

    /// Charges the opening portal for one tick, and returns whether it is open.
    pub(super) fn step_portal(&mut self, power: PortalPower, speed: f32) -> bool {
        self.portal_opening.as_mut().is_some_and(|opening| opening.step(power, speed))
    }

    pub(super) fn start_dialling(&mut self, dialling: Dialling) {
        self.dialling = Some(dialling);
    }

    /// Perhaps lets a passing ship dial the stargate, and returns the system that it dials.
    pub(super) fn overhear_dialling(
        &mut self,
        system: &CurrentSystem,
        galaxy: &Galaxy,
    ) -> Option<hullsong_galaxy::Square> {
        if !Dialling::is_overhearing_due(system.ticks()) || self.dialling.is_some() {
            return None;
        }
        system.site_position(Site::Stargate)?;
        let (dialling, target) = Dialling::overheard(system.square(), galaxy, &mut self.knowledge)?;
        self.dialling = Some(dialling);
        Some(target)
    }

    pub(super) fn step_stargate(&mut self) -> Vec<GateEvent> {
        let (next, events) = self.dialling.map(Dialling::step).unwrap_or_default();
        self.dialling = next;
        events
    }

    pub(super) fn set_slingshot(&mut self, slingshot: Slingshot) {
        self.slingshot_rad = slingshot.swept_rad;
    }
}

/// A read-only view of the current trip and of the ways to leave the current system.
#[derive(Clone, Copy)]
pub struct TravelView<'a> {
    travel: &'a Travel,
    pub(super) system: SystemView<'a>,
    bonuses: Bonuses<'a>,
    /// The tick of the run.
    pub(super) tick: u64,
}

impl<'a> TravelView<'a> {
    pub(super) fn navigator(self) -> Navigator<'a> {
        Navigator {
            galaxy: self.system.map.galaxy,
            knowledge: self.knowledge(),
            transit: self.transit(),
            ship: self.system.player.ship().ok(),
            square: self.system.square(),
            is_between_stars: self.system.is_between_stars(),
            wormholes: self.system.current.wormholes(),
            knows_plus_minus: self.bonuses.totals().has_plus_minus,
            tick: self.tick,
        }
    }

    /// The trip that is under way.
    pub fn transit(self) -> Option<&'a Transit> {
        self.travel.transit()
    }

    /// The wormholes, addresses and artifacts that the player has found.
    pub fn knowledge(self) -> &'a TravelKnowledge {
        &self.travel.knowledge
    }

    /// Every stargate address of which the player knows some part.
    pub fn address_book(self) -> impl Iterator<Item = AddressEntry> + use<'a> {
        self.knowledge().address_book(self.system.map.galaxy)
    }

    /// The electricity that the portal to a `bridge` takes.
    pub fn portal_fare(self, bridge: Bridge) -> Amount {
        portal_fare(bridge, self.bonuses.totals().portal_fare_factor.get(), self.system.content())
    }

    /// How long a portal takes to open on this `power`.
    pub fn portal_opening_s(self, power: PortalPower) -> f32 {
        power.opening_s(self.bonuses.totals().portal_speed_factor.get())
    }

    /// The bridge whose portal is opening, and how far it has opened, from 0 to 1.
    pub fn portal_opening(self) -> Option<(Bridge, f32)> {
        self.travel.portal_opening.map(|opening| (opening.bridge(), opening.fraction()))
    }

    /// What would power the portal to a `bridge` now, or why it cannot open.
    pub(super) fn portal_power(self, bridge: Bridge) -> Result<PortalPower, Refusal> {
        let Self { system, .. } = self;
        let charge = system.player.ship()?.stores().held()[Resource::Electricity];
        require(!system.is_shut(bridge), Refusal::BridgeShut)?;
        let portal = system.portal_in_reach();
        require(portal.is_some_and(|kind| system.can_open(kind, bridge)), Refusal::NotAtThePortal)?;
        let fare = self.portal_fare(bridge);
        if charge < fare {
            require(system.enemies_near().next().is_none(), Refusal::NoElectricity(fare))?;
            Ok(PortalPower::Core)
        } else if system.player.is_alerted() {
            Ok(PortalPower::BatteriesUnderThreat)
        } else {
            Ok(PortalPower::Batteries)
        }
    }

    /// The sites of the current system that the player knows of, and how each moves.
    pub fn sites(self) -> impl Iterator<Item = (Site, AutopilotTarget)> + use<'a> {
        self.system.current.sites().filter(move |&(site, _)| match site {
            Site::Stargate | Site::Jumpgate | Site::Catapult => true,
            Site::Wormhole(_) | Site::Twin | Site::Wanderer => {
                let galaxy = self.system.map.galaxy;
                self.knowledge().has_site(self.system.square(), site, galaxy, self.tick)
            }
        })
    }

    /// The radius of a site.
    pub fn site_radius_m(self) -> f32 {
        SITE_RADIUS_PS * self.system.arena().ps()
    }

    /// The site that the ship is inside.
    pub fn site_in_reach(self) -> Option<Site> {
        let own = self.system.player.motion()?.position;
        let distances = self.sites().map(|(site, place)| (site, place.at.distance(own)));
        let in_reach = distances.filter(|&(_, distance_m)| distance_m <= self.site_radius_m());
        in_reach.min_by_key(|(_, distance_m)| distance_m.to_bits()).map(|(site, _)| site)
    }

    /// The site by which the course leaves the current system, if it takes no bridge.
    pub fn next_site(self) -> Option<Site> {
        let Self { system, .. } = self;
        let site = self.knowledge().shortcut(system.star_square()?, *system.map.course().get(1)?);
        site.filter(|_| system.map.next_bridge().is_none())
    }

    /// The two ends of each wormhole that the ship is near enough to notice.
    pub(super) fn wormholes_nearby(self) -> Vec<[hullsong_galaxy::Square; 2]> {
        let range_m = SITE_NEAR_PS * self.system.arena().ps();
        let is_near = |position: Vec2| self.system.player.is_within(position, range_m);
        let ends = |(site, place): (Site, AutopilotTarget)| {
            let Site::Wormhole(to) = site else { return None };
            is_near(place.at).then_some([self.system.square(), to])
        };
        self.system.current.sites().filter_map(ends).collect()
    }

    /// Whether the enemies that are after the ship would follow it by this `way`.
    pub fn can_be_pursued(self, way: Way) -> bool {
        way.allows_pursuit() && !self.bonuses.totals().prevents_gate_pursuit
    }

    /// The dialling that the current system's stargate is doing.
    pub fn dialling(self) -> Option<Dialling> {
        self.travel.dialling
    }

    /// The current system's black hole, if it can throw ships.
    pub fn slingshot(self) -> Option<Slingshot> {
        Slingshot::of(self.system.live(), self.travel.slingshot_rad)
    }

    /// While the catapult is being aimed, the seconds until it throws, and the start of the path.
    pub fn catapult_aim(self) -> Option<(f32, Vec<DVec2>)> {
        self.transit()?.catapult_aim(&self.system.player.motion()?)
    }

    /// What the current system's shop asks for some `information`.
    pub fn price_of_information(self, information: Information) -> Pixels {
        information.price(self.system.tier())
    }

    pub(super) fn has_bought(self, information: Information) -> bool {
        self.knowledge().has_bought(self.system.square(), information)
    }

    pub(super) fn check_information(self, information: Information) -> Result<Pixels, Refusal> {
        self.system.docked_shop()?;
        require(!self.has_bought(information), Refusal::Owned)?;
        self.system.player.afford(self.price_of_information(information))
    }

    /// The electricity that a scan for wormholes would take, or why the ship cannot scan.
    pub(super) fn check_scan(self) -> Result<Supplies, Refusal> {
        let ship = self.system.player.ship()?;
        let has_radar = ship.live_parts().any(|(_, part)| part.machines().radar.is_some());
        require(has_radar || self.bonuses.totals().has_wormhole_scan, TravelError::CannotScan)?;
        self.check_stores(scaled_by_mass(Some(ship), Resource::Electricity, SCAN_ELECTRICITY))
    }

    /// Returns `cost` if the ship's stores hold it.
    fn check_stores(self, cost: Supplies) -> Result<Supplies, Refusal> {
        let held = self.system.player.ship()?.stores().held();
        match Resource::ALL.into_iter().find(|&resource| held[resource] < cost[resource]) {
            Some(resource) => Err(Refusal::Lacks(resource, cost[resource])),
            None => Ok(cost),
        }
    }

    pub(super) fn check_departure(self, departure: Departure) -> Result<Pixels, Refusal> {
        let player = self.system.player;
        let navigator = self.navigator();
        player.ship()?;
        navigator.check_reach(departure)?;
        require(self.transit().is_none(), Refusal::UnderWay)?;
        require(navigator.is_equipped_for(departure), TravelError::NotEquipped)?;
        if let Some(site) = departure.site() {
            require(self.site_in_reach() == Some(site), TravelError::NotAtSite)?;
            let is_dialling = self.dialling().is_some_and(|dialling| dialling.response().is_none());
            require(site != Site::Stargate || !is_dialling, TravelError::GateBusy)?;
        }
        require(departure.works_while_alerted() || !player.is_alerted(), Refusal::Alerted)?;
        if departure.way().needs_distance_from_stars() {
            require(!self.is_in_pull_of_star(), TravelError::TooNearStar)?;
        }
        let fare = navigator.fare(departure);
        self.check_stores(fare.supplies)?;
        player.afford(fare.pixels)
    }

    fn is_in_pull_of_star(self) -> bool {
        let live = self.system.live();
        let mut stars = live.system().stars().filter_map(|(index, _)| live.body(index));
        stars.any(|star| {
            self.system.player.is_within(star.position, GRAVITY_RANGE_RADII * star.radius_m)
        })
    }
}

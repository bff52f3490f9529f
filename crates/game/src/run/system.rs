//! The current system as the player meets it: its portals, its shop and its enemies. Its state is a
//! [`CurrentSystem`].

use glam::Vec2;
use hullsong_arena::{Arena, Vessel};
use hullsong_content::{Content, ShipFamily};
use hullsong_economy::{Amount, Pixels, Resource, Shop};
use hullsong_galaxy::{Bridge, BridgeKind, Square};
use hullsong_pilot::ShipId;
use hullsong_ship::TICK_S;
use hullsong_starsystem::{
    CurrentSystem, LiveSystem, PLAYER_TEAM, PORTAL_RADIUS_PS, Resident, SITE_RADIUS_PS, ShipTag,
};

use super::{MapView, PlayerView, Refusal, refusal::require};

/// The ship can dock within this of the station's edge.
const DOCKING_RANGE_PS: f32 = 3.0;
/// The whole field lies within this of some portal.
const FIELD_RANGE_PS: f32 = 75.0;
/// In a cleared system with no portal this near to the ship, one moves to the second distance.
const NEAR_PORTAL_PS: f32 = 12.0;
const MOVED_PORTAL_PS: f32 = 6.0;

/// A read-only view of the system that the ship is in.
#[derive(Clone, Copy)]
pub struct SystemView<'a> {
    pub(super) current: &'a CurrentSystem,
    pub(super) map: MapView<'a>,
    pub(super) player: PlayerView<'a>,
}

impl<'a> SystemView<'a> {
    pub(super) fn new(
        current: &'a CurrentSystem,
        map: MapView<'a>,
        player: PlayerView<'a>,
    ) -> Self {
        Self { current, map, player }
    }

    pub(super) fn arena(self) -> &'a Arena {
        self.player.arena
    }

    pub(super) fn content(self) -> &'a Content {
        self.player.content
    }

    /// The system's square of the galaxy. Between the stars, it is the square that the ship is in.
    pub fn square(self) -> Square {
        self.current.square()
    }

    /// The system's square, or `None` between the stars.
    pub(super) fn star_square(self) -> Option<Square> {
        (!self.is_between_stars()).then_some(self.square())
    }

    /// The system's tier.
    pub fn tier(self) -> u32 {
        self.current.tier()
    }

    /// Whether the ship is in no system, because it is on a trip or adrift.
    pub fn is_between_stars(self) -> bool {
        self.current.is_between_stars()
    }

    /// The seconds since the ship arrived.
    pub fn since_arrival_s(self) -> f32 {
        self.current.ticks() as f32 * TICK_S
    }

    /// The system's stars, planets and moons.
    pub fn live(self) -> &'a LiveSystem {
        self.current.live()
    }

    /// Converts a number of bounties to Pixels. One bounty is what a Hawk of this tier pays.
    pub fn bounties(self, count: f32) -> Pixels {
        self.bounties_in(self.tier(), count)
    }

    pub(super) fn bounties_in(self, tier: u32, count: f32) -> Pixels {
        let hawk = self.content().family_ship(ShipFamily::Hawk, tier);
        let value = hawk.map_or(0, |hawk| hawk.value().count());
        Pixels::new((value as f32 / 10.0 * count).round() as u64)
    }

    /// The system's bridges, with the shortest kinds first.
    pub fn bridges(self) -> &'a [Bridge] {
        self.current.bridges()
    }

    pub(super) fn bridge_to(self, to: Square) -> Result<Bridge, Refusal> {
        self.bridges().iter().copied().find(|bridge| bridge.to == to).ok_or(Refusal::NoBridge)
    }

    /// Whether a Warden keeps one of the system's bridges shut.
    pub fn is_shut(self, bridge: Bridge) -> bool {
        self.warden_tiers().next().is_some()
            && self.map.galaxy.tier_gates().any(|gate| gate == (self.square(), Some(bridge.to)))
    }

    /// Each portal and its position. There is one for each kind of bridge.
    pub fn portals(self) -> impl Iterator<Item = (BridgeKind, Vec2)> + use<'a> {
        self.current.portals()
    }

    /// The radius of a portal.
    pub fn portal_radius_m(self) -> f32 {
        PORTAL_RADIUS_PS * self.arena().ps()
    }

    /// The portal that the ship is inside.
    pub fn portal_in_reach(self) -> Option<BridgeKind> {
        let is_inside = |position| self.player.is_within(position, self.portal_radius_m());
        self.portals().find(|&(_, position)| is_inside(position)).map(|(kind, _)| kind)
    }

    /// Whether the portal of this `kind` can open a `bridge`: one of its own, or any once no enemy is left.
    pub fn can_open(self, kind: BridgeKind, bridge: Bridge) -> bool {
        kind == bridge.kind || self.is_cleared()
    }

    /// Whether none of the system's enemies is left.
    pub fn is_cleared(self) -> bool {
        self.map.residents_here().iter().all(|resident| !resident.is_enemy())
    }

    /// Where a portal should move to, so that the player need not fly far to it: a point near the ship
    /// and clear of everything else. `None` if a portal is near already, or there is no such point.
    pub(super) fn nearby_place_for_portal(self) -> Option<Vec2> {
        let own = self.player.motion().filter(|_| !self.is_far_from_portals())?;
        let ps = self.arena().ps();
        if self.portals().any(|(_, at)| self.player.is_within(at, NEAR_PORTAL_PS * ps)) {
            return None;
        }
        let ships = self.current.ship_obstacles(self.arena(), self.player.id());
        let large = ships.filter(|ship| ship.radius_m > 0.3 * ps);
        let taken = Vec::from_iter(
            (large.map(|ship| (ship.centre, ship.radius_m)))
                .chain(
                    self.live().globes().map(|body| (body.position, body.danger_radius_m() + ps)),
                )
                .chain(self.current.sites().map(|(_, site)| (site.at, SITE_RADIUS_PS * ps)))
                .chain(self.dock()),
        );
        let is_clear = |&at: &Vec2| {
            taken
                .iter()
                .all(|&(other, radius_m)| other.distance(at) > radius_m + self.portal_radius_m())
        };
        // The points nearest to the nose come first.
        let turns_rad = (0..12_u8)
            .map(|step| 0.5 * f32::from(step.div_ceil(2)) * (1.0 - 2.0 * f32::from(step % 2)));
        let points = turns_rad.map(|rad| Vec2::from_angle(rad).rotate(own.nose()));
        points.map(|way| own.position + way * MOVED_PORTAL_PS * ps).find(is_clear)
    }

    /// Whether the ship is far from the field: from every portal, and from any shop.
    pub fn is_far_from_portals(self) -> bool {
        let range_m = FIELD_RANGE_PS * self.arena().ps();
        let mut places = self.portals().map(|(_, at)| at).chain(self.dock().map(|(at, _)| at));
        places.all(|position| !self.player.is_within(position, range_m))
    }

    /// Whether a planet shields the ship from the system's first star.
    pub fn is_sheltered(self) -> bool {
        let space = &self.arena().environment().space;
        let both = self.player.motion().zip(self.live().first_star());
        both.is_some_and(|(own, star)| space.is_in_shadow(own.position, star.position))
    }

    /// The system's shop, while it is open.
    pub fn shop(self) -> Option<&'a Shop> {
        self.map.memory_here()?.shop.as_ref().filter(|shop| shop.is_open())
    }

    /// The position of the open shop's station, and the distance within which the ship can dock.
    pub fn dock(self) -> Option<(Vec2, f32)> {
        self.shop()?;
        let position =
            self.current.ship_positions(self.arena(), |tag| tag == ShipTag::Station).next()?;
        let station_m = self.content().run().station.length_m();
        Some((position, station_m / 2.0 + DOCKING_RANGE_PS * self.arena().ps()))
    }

    /// Whether the ship is near enough to an open shop to dock.
    pub fn is_at_shop(self) -> bool {
        self.dock().is_some_and(|(position, range_m)| self.player.is_within(position, range_m))
    }

    /// Whether the ship has docked at the shop since it arrived.
    pub fn has_docked(self) -> bool {
        self.current.has_docked()
    }

    pub(super) fn docked_shop(self) -> Result<&'a Shop, Refusal> {
        self.player.ship()?;
        self.shop().filter(|_| self.is_at_shop()).ok_or(Refusal::NotAtAShop)
    }

    pub(super) fn price_of_ware(self, kind: &str) -> Result<Pixels, Refusal> {
        let shop = self.docked_shop()?;
        let ware = shop.upgrades().iter().chain(shop.blueprints()).find(|ware| ware.kind == kind);
        let ware = ware.filter(|_| self.content().catalogue().get(kind).is_ok());
        let price = ware.ok_or(Refusal::NotOnOffer)?.price;
        require(!self.player.blueprints().has(kind), Refusal::Owned)?;
        self.player.afford(price)
    }

    pub(super) fn price_of_resource(
        self,
        resource: Resource,
        amount: Amount,
    ) -> Result<Pixels, Refusal> {
        self.docked_shop()?;
        let room = self.player.ship()?.stores().room(resource);
        require(amount > Amount::ZERO && amount <= room, Refusal::NoRoom)?;
        self.player.afford(resource.price(amount))
    }

    /// The positions of the system's Wardens, however far off they are.
    pub fn warden_positions(self) -> impl Iterator<Item = Vec2> + use<'a> {
        self.current.ship_positions(self.arena(), ShipTag::is_warden)
    }

    /// The tier of each Warden in the system, with the system's own Warden first.
    pub fn warden_tiers(self) -> impl Iterator<Item = u32> + use<'a> {
        let wardens = self.map.residents_here().iter().filter(|resident| resident.is_warden());
        wardens.map(|warden| warden.tier)
    }

    /// The enemies in the arena, which is all but those that the ship has left far behind.
    pub fn enemies_near(self) -> impl Iterator<Item = &'a Vessel> + use<'a> {
        self.active_vessels(|tag, vessel| match tag {
            ShipTag::Resident(resident) => resident.is_enemy(),
            ShipTag::Actor(_) => vessel.team().opposes(PLAYER_TEAM),
            ShipTag::Station | ShipTag::Asteroid | ShipTag::Ally => false,
        })
    }

    /// The number of the system's enemies that have not arrived yet.
    pub fn reserve_count(self) -> usize {
        self.current.reserves().residents().count()
    }

    /// The system's enemies that have arrived, whether or not they are near.
    pub(super) fn fighting_residents(self) -> Vec<Resident> {
        let has_arrived = |resident: &Resident| {
            self.current.reserves().residents().all(|other| other != *resident)
        };
        let enemies =
            self.map.residents_here().iter().copied().filter(|resident| resident.is_enemy());
        enemies.filter(has_arrived).collect()
    }

    /// Whether a `ship` in the arena is an elite.
    pub fn is_elite(self, ship: ShipId) -> bool {
        self.current.tag_of(ship).and_then(ShipTag::resident).is_some_and(Resident::is_elite)
    }

    /// Whether a `ship` in the arena is an asteroid.
    pub fn is_asteroid(self, ship: ShipId) -> bool {
        matches!(self.current.tag_of(ship), Some(ShipTag::Asteroid))
    }

    /// The hulks in the arena.
    pub fn hulks_near(self) -> impl Iterator<Item = &'a Vessel> + use<'a> {
        self.active_vessels(|tag, _| tag.resident().is_some_and(|resident| !resident.is_enemy()))
    }

    fn active_vessels(
        self,
        filter: fn(ShipTag, &Vessel) -> bool,
    ) -> impl Iterator<Item = &'a Vessel> + use<'a> {
        let vessel = move |(id, tag)| self.arena().vessel(id).filter(|vessel| filter(tag, vessel));
        self.current.active_ships().filter_map(vessel)
    }
}

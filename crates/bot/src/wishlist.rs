//! The blueprints and the upgrades that the bot's role needs.

use hullsong_arena::Vessel;
use hullsong_economy::{Amount, Pixels, Resource, Ware};
use hullsong_game::RunView;
use hullsong_ship::{Layout, Prototype};
use hullsong_shipgen::RoleSpec;

use crate::{Bot, ship_designer::VOYAGE_EXTRAS};

/// An upgrade is vital if the parts that it improves are this share of the ship's value.
const VITAL_SHARE: f32 = 0.12;

/// How much the bot wants a kind of part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Need {
    None,
    /// It is worth having if it is cheap.
    Useful,
    /// It is worth saving for, and going out of the way for.
    Vital,
}

#[derive(Clone, Copy)]
pub(crate) struct Wishlist<'a> {
    run: RunView<'a>,
    role: &'a RoleSpec,
    ship: &'a Layout,
}

impl<'a> Wishlist<'a> {
    pub(crate) fn new(bot: Bot, run: RunView<'a>, own: &'a Vessel) -> Self {
        let role = run.content().design_book().role(bot.role(run));
        Self { run, role, ship: own.ship().layout() }
    }

    /// The first of the most needed of these `kinds`.
    pub(crate) fn favourite(self, kinds: &[String]) -> Option<&String> {
        kinds.iter().rev().max_by_key(|kind| self.need_of(kind))
    }

    /// The vital wares that shops of the current tier can stock.
    pub(crate) fn vital_wares(self) -> impl Iterator<Item = &'a Ware> {
        let config = self.run.content().run();
        let wares = config.blueprints.iter().chain(&config.upgrades);
        let stocked = wares.filter(move |ware| ware.tier <= self.run.system().tier());
        stocked.filter(move |ware| self.need_of(&ware.kind) == Need::Vital)
    }

    /// Whether a `ware` is a new kind of part, and not a better grade of one.
    pub(crate) fn is_blueprint(self, ware: &Ware) -> bool {
        self.run.content().catalogue().get(&ware.kind).is_ok_and(|part| part.grade() == 1)
    }

    pub(crate) fn need_of(self, kind: &str) -> Need {
        match self.run.content().catalogue().get(kind) {
            Ok(part) if !self.owns(kind) && part.grade() == 1 => self.need_of_blueprint(part),
            Ok(part) if !self.owns(kind) => self.need_of_upgrade(part),
            Ok(_) | Err(_) => Need::None,
        }
    }

    fn owns(self, kind: &str) -> bool {
        self.run.player().blueprints().has(kind)
    }

    fn need_of_blueprint(self, part: &Prototype) -> Need {
        let RoleSpec { guns, signature, fittings, .. } = self.role;
        // A role's lists run from the weakest part to the strongest.
        let beats_owned = |kinds: &[String]| {
            kinds.iter().rev().take_while(|kind| !self.owns(kind)).any(|kind| *kind == part.kind)
        };
        let is_larger_core = part.machines.core && part.cells() > self.largest_owned_core_cells();
        let is_large_supply = part.cells() > 1
            && (part.machines.rocket.is_some()
                || part.machines.generator.is_some()
                || part.boost.is_some());
        let burns_ammo = || self.role.guns.iter().any(|gun| self.burns_ammo(gun));
        if beats_owned(guns)
            || beats_owned(signature)
            || fittings.contains(&part.kind)
            || is_larger_core
        {
            Need::Vital
        } else if is_large_supply
            || VOYAGE_EXTRAS.contains(&part.kind.as_str())
            || self.role.extras.contains(&part.kind)
            || (part.machines.press.is_some() && burns_ammo())
        {
            Need::Useful
        } else {
            Need::None
        }
    }

    fn largest_owned_core_cells(self) -> u32 {
        let cores = self.run.content().catalogue().iter().filter(|part| part.machines.core);
        cores.filter(|core| self.owns(&core.kind)).map(|core| core.cells()).max().unwrap_or(0)
    }

    fn burns_ammo(self, kind: &str) -> bool {
        let gun = self.run.content().catalogue().get(kind).ok().and_then(|part| part.machines.gun);
        gun.is_some_and(|gun| gun.cost[Resource::Ammo] > Amount::ZERO)
    }

    fn need_of_upgrade(self, upgrade: &Prototype) -> Need {
        let main_gun = self.role.guns.iter().rfind(|gun| self.owns(gun));
        let is_best_core =
            upgrade.machines.core && upgrade.cells() >= self.largest_owned_core_cells();
        if is_best_core || main_gun.is_some_and(|gun| gun == upgrade.base_kind()) {
            return Need::Vital;
        }
        let parts = self.ship.parts().iter().map(|part| part.prototype());
        let improved: Pixels = parts
            .filter(|part| part.base_kind() == upgrade.base_kind())
            .map(|part| part.price)
            .sum();
        match improved.count() as f32 / self.ship.value().count() as f32 {
            0.0 => Need::None,
            VITAL_SHARE.. => Need::Vital,
            _ => Need::Useful,
        }
    }
}

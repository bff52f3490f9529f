//! What a mission or a lead pays.

use hullsong_content::Content;
use hullsong_economy::{Amount, Pixels, Ware};
use hullsong_editor::Blueprints;
use hullsong_ship::{Design, Layout, Prototype};
use rand::{Rng, seq::IteratorRandom};

use super::PerkSource;

/// What a mission or a lead pays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prize {
    /// This many Pixels.
    Pixels(Pixels),
    /// This much time-freezing matter, of which each unit is a life.
    Lives(Amount),
    /// A choice of three perks.
    Perk(PerkSource),
    /// A choice of three blueprints.
    Blueprint,
    /// A technology, learnt at once.
    Technology,
    /// A gun that shops of the tier have only begun to sell, or do not sell yet.
    Gun,
    /// The next grade of the kind of part that the ship has spent the most on.
    Upgrade,
}

/// The kind of gun that [`Prize::Gun`] gives in a `tier`.
pub(in crate::run) fn prize_gun(
    tier: u32,
    content: &Content,
    rng: &mut impl Rng,
) -> Option<String> {
    let is_sold_by = |tier, part: &Prototype| content.run().is_sold_by(tier, part);
    let guns = content.catalogue().iter().filter(|part| {
        let is_new = is_sold_by(tier + 1, part) && !is_sold_by(tier.saturating_sub(1), part);
        part.machines.gun.is_some() && part.is_salvageable() && is_new
    });
    guns.choose(rng).map(|gun| gun.kind.clone())
}

/// The kind of part that [`Prize::Upgrade`] teaches to a `ship` in a `tier`.
pub(in crate::run) fn prize_upgrade<'a>(
    ship: &Layout,
    owned: &Blueprints,
    tier: u32,
    content: &'a Content,
) -> Option<&'a str> {
    let replaced_value = |ware: &Ware| {
        let upgrade = content.catalogue().get(&ware.kind).ok()?;
        let parts = ship.parts().iter().map(|part| part.prototype());
        let replaced = parts.filter(|part| {
            part.base_kind() == upgrade.base_kind() && part.grade() + 1 == upgrade.grade()
        });
        Some(replaced.map(|part| part.price).sum::<Pixels>()).filter(|value| value.count() > 0)
    };
    let wares = content.run().upgrades.iter();
    let wares = wares.filter(|ware| ware.tier <= tier + 1 && !owned.has(&ware.kind));
    let valued = wares.filter_map(|ware| Some((replaced_value(ware)?, ware.kind.as_str())));
    valued.max().map(|(_, kind)| kind)
}

/// The kind of the dearest gun of a `design`, which is what a rival leaves.
pub(in crate::run) fn dearest_gun(design: &Design, content: &Content) -> Option<String> {
    let parts = design.parts().iter().filter_map(|part| content.catalogue().get(&part.kind).ok());
    let guns = parts.filter(|part| part.machines.gun.is_some() && part.is_salvageable());
    guns.max_by_key(|gun| gun.price).map(|gun| gun.kind.clone())
}

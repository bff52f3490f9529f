//! A recipe: the choices that make a ship what it is, at any size.

use hullsong_ship::Livery;
use rand::{Rng, RngExt, seq::IndexedRandom};

use crate::{RoleSpec, Style, kit::Kit, plan::HullPlan, ruler::Proportions};

/// How long a ship that is built for one fight can keep its guns firing.
const DUEL_ENDURANCE_S: f32 = 35.0;
const VOYAGE_ENDURANCE_S: f32 = 70.0;
/// The chance that a ship has the second best of its role's main weapons, and not the best.
const LESSER_GUN_CHANCE: f64 = 0.3;

/// The choices that a designer would make. Parts are named by their base kinds.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    /// The ship's name.
    pub name: String,
    /// The main weapon.
    pub gun: Option<String>,
    /// The small gun that takes up the load that the main weapons leave.
    pub sidearm: Option<String>,
    /// Defences and other aids. Each entry is one part, or one mirrored pair.
    pub extras: Vec<String>,
    /// The part that the ship's role cannot do without.
    pub(crate) signature: Option<String>,
    /// What is placed beside each gun to cool it.
    pub(crate) cooler: Option<String>,
    /// What the front of the ship is plated with, in place of armour.
    pub skin: Option<String>,
    pub(crate) engine_share: f32,
    pub(crate) plating: f32,
    pub(crate) armour_share: f32,
    pub(crate) hull: HullPlan,
    pub(crate) boat: HullPlan,
    /// The fewest cells for each unit of the boat's plan.
    pub(crate) boat_scale: f32,
    pub(crate) slenderness: f32,
    /// The proportions of the hull from the spine to the wing tip.
    pub(crate) widths: Proportions,
    /// The proportions of the hull from the stern to the nose.
    pub(crate) lengths: Proportions,
    /// The core's place, from 0 at the stern to 1 at the nose.
    pub(crate) core_position: f32,
    /// Where the turrets gather, from 0 on the spine to 1 at the wing tips.
    pub(crate) turret_spread: f32,
    /// The magazines or batteries that are wanted beside each gun.
    pub(crate) boosts_per_gun: f32,
    /// How long the stores keep the guns firing.
    pub(crate) endurance_s: f32,
    /// Whether the ship must go from fight to fight. It then carries far more fuel and ammo, makes
    /// its own ammo if it can, and has some guns that need none.
    pub(crate) is_for_voyage: bool,
    /// Whether the ship has a battery even if none of its parts needs one.
    pub(crate) has_spare_battery: bool,
    /// How the ship is painted.
    pub livery: Livery,
}

impl Recipe {
    pub(crate) fn new(spec: &RoleSpec, style: &Style, kit: &Kit, rng: &mut impl Rng) -> Self {
        let allowed = |kinds: &[String]| -> Vec<_> {
            kinds.iter().filter(|kind| kit.get(kind).is_some()).cloned().collect()
        };
        // Later guns in a role's list are the larger and the more advanced, and so the likelier.
        let mut guns = allowed(&spec.guns);
        if guns.len() > 1 && rng.random_bool(LESSER_GUN_CHANCE) {
            guns.pop();
        }
        let extras = allowed(&spec.extras);
        let count = rng.random_range(1..=2);
        let mut vary = |value: f32| value * rng.random_range(0.85..1.15);
        Self {
            name: String::new(),
            gun: guns.pop(),
            sidearm: allowed(&spec.sidearms).pop(),
            signature: allowed(&spec.signature).pop(),
            cooler: kit
                .coolers()
                .find(|cooler| cooler.thermal.capacity > 1.0)
                .map(|cooler| cooler.base_kind().into()),
            skin: None,
            engine_share: vary(spec.engine_share),
            plating: vary(spec.plating),
            armour_share: vary(spec.armour_share).min(1.0),
            hull: style.hull.clone(),
            boat: style.boat.clone(),
            boat_scale: 1.0,
            slenderness: vary(spec.slenderness),
            widths: std::array::from_fn(|_| vary(1.0)),
            lengths: std::array::from_fn(|_| vary(1.0)),
            core_position: vary(0.2),
            boosts_per_gun: 1.0,
            endurance_s: DUEL_ENDURANCE_S,
            is_for_voyage: false,
            has_spare_battery: true,
            livery: style.livery(),
            turret_spread: rng.random_range(0.1..0.7),
            extras: extras.sample(rng, count).cloned().collect(),
        }
    }

    /// The recipe with the stores to fight through system after system.
    pub fn for_a_voyage(self) -> Self {
        Self { endurance_s: VOYAGE_ENDURANCE_S, is_for_voyage: true, ..self }
    }

    /// The recipe with these multiples of its `plating` and of its share of `armour`.
    pub(crate) fn thickened(&self, plating: f32, armour: f32) -> Self {
        let armour_share = (self.armour_share * armour).min(1.0);
        Self { plating: self.plating * plating, armour_share, ..self.clone() }
    }

    /// The recipe with nothing that a ship can do without, for a budget that buys no more.
    pub(crate) fn stripped(&self) -> Self {
        Self {
            cooler: None,
            skin: None,
            plating: 0.0,
            armour_share: 0.0,
            boosts_per_gun: 0.0,
            has_spare_battery: false,
            // That leaves the spine astern of the core to stores, which elsewhere come in pairs.
            core_position: 0.6,
            ..self.clone()
        }
    }
}

//! Keeps each ship's plates and wear from one picture to the next, so that the renderer is handed
//! the very same lists for as long as nothing in them changes.

use std::{collections::BTreeMap, sync::Arc};

use hullsong_pilot::ShipId;
use hullsong_render::{Hull, Plate, Wear};
use hullsong_ship::{Layout, Ship};

use crate::{hulls, plating::plates_of};

#[derive(Clone, Debug, Default)]
pub(crate) struct Yard(BTreeMap<ShipId, Slip>);

#[derive(Clone, Debug)]
struct Slip {
    layout: Arc<Layout>,
    plates: Arc<[Plate]>,
    /// Each part as it would be with no harm but the gaps beside it.
    bare: Vec<Wear>,
    wear: Arc<[Wear]>,
    is_in_use: bool,
}

impl Yard {
    /// A ship's hull, whose wear `dress` makes of its [`hulls::bare`] parts.
    pub(crate) fn hull(
        &mut self,
        id: ShipId,
        ship: &Ship,
        dress: impl FnOnce(&mut [Wear]),
    ) -> Hull {
        let is_alike = |slip: &Slip| Arc::ptr_eq(&slip.layout, ship.layout());
        let mut slip = self.0.remove(&id).filter(is_alike).unwrap_or_else(|| {
            // The ships of a fleet share one list.
            let sister = self.0.values().find(|it| is_alike(it));
            let plates = sister.map_or_else(|| plates_of(ship.layout()), |it| it.plates.clone());
            Slip {
                layout: ship.layout().clone(),
                plates,
                bare: hulls::bare(ship),
                wear: Arc::default(),
                is_in_use: true,
            }
        });
        if slip.bare.iter().enumerate().any(|(part, &it)| (it != Wear::GONE) != ship.has(part)) {
            slip.bare = hulls::bare(ship);
        }
        let mut wear = slip.bare.clone();
        dress(&mut wear);
        if *slip.wear != *wear {
            slip.wear = wear.into();
        }
        let hull = Hull::new(slip.plates.clone(), slip.wear.clone());
        self.0.insert(id, Slip { is_in_use: true, ..slip });
        hull
    }

    /// Forgets the ships that have not been asked for since the last time.
    pub(crate) fn clear_out(&mut self) {
        self.0.retain(|_, slip| std::mem::take(&mut slip.is_in_use));
    }
}

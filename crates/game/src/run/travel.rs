//! Portals, and the bridges that they open.

use hullsong_content::Boon;
use hullsong_economy::{Resource, Supplies};
use hullsong_galaxy::Bridge;
use serde::{Deserialize, Serialize};

use super::{News, Refusal, RunView, Turn};

/// The radius of a portal, within which the ship must stay while it opens.
pub(super) const PORTAL_PS: f32 = 2.5;
/// A portal is open at this much. It gains 60, 10 or 5 a tick, and so takes 1⅓, 8 or 16 s.
pub(super) const OPEN: u32 = 4800;
const PAID_AND_CALM: u32 = 60;
const PAID_UNDER_THREAT: u32 = 10;
const CHARGED_BY_THE_CORE: u32 = 5;

/// A portal on its way to being open.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Opening {
    pub(super) bridge: Bridge,
    pub(super) progress: u32,
}

impl RunView<'_> {
    /// What the portal to a `bridge` gains in a tick, or why it cannot open.
    pub(super) fn opening_rate(self, bridge: Bridge) -> Result<u32, Refusal> {
        let (stores, toll) = (self.ship()?.stores(), self.toll(bridge));
        if self.is_shut(bridge) {
            Err(Refusal::Shut)
        } else if self.portal_at_hand() != Some(bridge.kind) {
            Err(Refusal::NotAtThePortal)
        } else if stores.held()[Resource::Electricity] >= toll {
            Ok(if self.is_alerted() { PAID_UNDER_THREAT } else { PAID_AND_CALM })
        } else if self.enemies_near().next().is_none() {
            Ok(CHARGED_BY_THE_CORE)
        } else {
            Err(Refusal::NoElectricity(toll))
        }
    }
}

impl Turn<'_> {
    pub(super) fn open_the_portal(&mut self) {
        let Some(Opening { bridge, progress }) = self.run.here.opening.take() else { return };
        let haste = self
            .run
            .factor(self.content, |it| if let Boon::Portals(it) = it { Some(*it) } else { None });
        match self
            .view()
            .opening_rate(bridge)
            .map(|rate| progress.saturating_add((rate as f32 * haste).ceil() as u32))
        {
            Ok(OPEN..) => self.jump(bridge),
            Ok(progress) => self.run.here.opening = Some(Opening { bridge, progress }),
            Err(refusal) => self.tell(News::Refused(refusal)),
        }
    }

    fn jump(&mut self, bridge: Bridge) {
        // If the batteries cannot pay, the core has.
        self.arena
            .charge(self.run.player, Supplies::of(Resource::Electricity, self.view().toll(bridge)));
        let Some(ship) = self.take_leave() else { return };
        let followers = self.run.memory().residents.extract_if(.., |it| it.is_hunter).collect();
        self.run.chart.crossed.insert([self.run.here.at, bridge.to]);
        self.arrive(bridge.to, ship, followers);
        self.tell(News::Jumped);
    }
}

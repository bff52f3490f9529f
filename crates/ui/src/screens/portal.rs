//! The bridges that leave from one portal.

use hullsong_economy::Resource;
use hullsong_galaxy::{Bridge, BridgeKind};
use hullsong_game::PortalPower;

use crate::prelude::*;

pub(crate) struct Portal(pub(crate) BridgeKind);

impl PageSource for Portal {
    fn page(&self, cx: &Context) -> Option<Page> {
        let run = cx.view.run()?;
        let held = cx.view.player()?.ship().stores().held()[Resource::Electricity].units();
        let mut bridges = run.system().bridges().to_vec();
        bridges.retain(|bridge| bridge.kind == self.0);
        bridges.sort_by_key(|&bridge| Some(bridge) != run.map().next_bridge());
        let fare = run.travel().portal_fare(*bridges.first()?).units();
        let opening_time = |power| format!("{:.0} s", run.travel().portal_opening_s(power));
        let about = if held < fare {
            let time = opening_time(PortalPower::Core);
            &format!("The batteries cannot pay. With no enemy left, the core charges it in {time}.")
        } else if run.player().is_alerted() {
            let time = opening_time(PortalPower::BatteriesUnderThreat);
            &format!(
                "While an enemy is alerted it opens in {time}, and the ship must stay inside it."
            )
        } else {
            "With no enemy after you, the portal opens at once."
        };
        let row = |bridge: Bridge| {
            let jump = ScreenAction::OrderAndClose(Order::Jump(bridge.to));
            let row =
                Row::new(run.galaxy().name(bridge.to), jump).detail(system_summary(bridge.to, run));
            if run.system().is_shut(bridge) {
                row.value("SHUT", theme::DANGER)
            } else if Some(bridge) == run.map().next_bridge() {
                row.about(about).value("ON COURSE", theme::ACCENT)
            } else if run.map().is_explored(bridge.to) {
                row.about(about).value("explored", theme::DIM)
            } else {
                row.about(about)
            }
        };
        let subtitle = format!("A jump takes {fare:.1} electricity, and you have {held:.1}.");
        Some(Page::new(portal_name(self.0), subtitle).rows(bridges.into_iter().map(row)))
    }
}

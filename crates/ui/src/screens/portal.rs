//! The systems that a portal leads to, as cards: what each offers, what waits there, and what it costs.

use std::cmp::Reverse;

use hullsong_economy::Resource;
use hullsong_galaxy::{Bridge, BridgeKind, Square, TIERS};
use hullsong_game::PortalPower;

use crate::prelude::*;

/// A card pictures no more of a system's ships than this.
const PICTURED_SHIPS: usize = 3;

pub(crate) struct Portal {
    kind: BridgeKind,
    /// The bridges that the portal can open, from the least detour to the greatest.
    exits: Vec<Exit>,
}

/// What is slow to work out about a bridge, and does not change while the page is open.
struct Exit {
    bridge: Bridge,
    /// How many jumps longer the course becomes.
    detour: usize,
    hazards: Vec<String>,
}

impl Portal {
    pub(crate) fn new(kind: BridgeKind, run: RunView) -> Self {
        let course = run.map().course();
        let exit = |&bridge: &Bridge| {
            let is_on_course = Some(bridge) == run.map().next_bridge();
            let onward = course.last().and_then(|&end| run.galaxy().route(bridge.to, end));
            let detour = onward.map_or(0, |onward| (1 + onward.len()).saturating_sub(course.len()));
            let system = run.galaxy().system(bridge.to);
            let effects = run.content().system_effects().of_system(&system);
            let hazards = effects
                .filter(|effect| !effect.advice.is_empty())
                .map(|effect| effect.title.clone());
            Exit {
                bridge,
                detour: if is_on_course { 0 } else { detour },
                hazards: hazards.collect(),
            }
        };
        let bridges =
            run.system().bridges().iter().filter(|&&bridge| run.system().can_open(kind, bridge));
        let mut exits = Vec::from_iter(bridges.map(exit));
        exits.sort_by_key(|exit| {
            (
                Some(exit.bridge) != run.map().next_bridge(),
                run.map().is_explored(exit.bridge.to),
                exit.detour,
            )
        });
        Self { kind, exits }
    }
}

impl PageSource for Portal {
    fn page(&self, cx: &Context) -> Option<Page> {
        let run = cx.view.run()?;
        let held = cx.view.player()?.ship().stores().held()[Resource::Electricity].units();
        let subtitle =
            join_facts([hunters_clock(run.system().tier(), run), format!("Electricity {held:.1}")]);
        let rows = self.exits.iter().map(|exit| exit.row(held, run));
        Some(Page::new(portal_name(self.kind), subtitle).rows(rows))
    }
}

impl Exit {
    fn row(&self, electricity: f32, run: RunView) -> Row {
        let to = self.bridge.to;
        let (tag, colour) = if run.system().is_shut(self.bridge) {
            ("SHUT".into(), theme::DANGER)
        } else if Some(self.bridge) == run.map().next_bridge() {
            ("ON COURSE".into(), theme::ACCENT)
        } else if self.detour == 0 {
            ("NO DETOUR".into(), theme::ACCENT)
        } else {
            (format!("{} more", counted(self.detour, "jump")), theme::ORANGE)
        };
        let mut residents = run.map().residents(to).unwrap_or_default();
        residents.sort_by_key(|ship| {
            Reverse((ship.is_enemy(), ship.is_warden(), ship.is_elite(), ship.tier))
        });
        residents.dedup_by_key(|ship| (ship.family, ship.tier));
        let has_enemies = residents.first().is_some_and(|ship| ship.is_enemy());
        let pictured =
            residents.iter().filter(|ship| ship.is_enemy() == has_enemies).take(PICTURED_SHIPS);
        let ships =
            pictured.filter_map(|ship| run.content().family_ship(ship.family, ship.tier).cloned());
        let station =
            (run.map().has_shop(to) == Some(true)).then(|| run.content().run().station.clone());
        let danger =
            if has_enemies || !self.hazards.is_empty() { theme::DANGER } else { theme::DIM };
        let explored = run.map().is_explored(to).then(|| "explored".to_owned());
        let lines = vec![
            (
                join_facts([format!("Tier {}", run.galaxy().tier(to))].into_iter().chain(explored)),
                theme::DIM,
            ),
            (join_facts(offers(to, run)), theme::GOLD),
            (join_facts(enemies_in(to, run).into_iter().chain(self.hazards.clone())), danger),
        ];
        Row::new(run.galaxy().name(to), ScreenAction::OrderAndClose(Order::Jump(to)))
            .value(&tag, colour)
            .about(self.cost(electricity, run))
            .card(Card { tag, colour, ships: ships.chain(station).collect(), lines })
    }

    fn cost(&self, electricity: f32, run: RunView) -> String {
        let fare = run.travel().portal_fare(self.bridge).units();
        let opening_s = |power| run.travel().portal_opening_s(power);
        let opening = if electricity < fare {
            let seconds = opening_s(PortalPower::Core);
            format!(
                "The batteries cannot pay. With no enemy left, the core charges it in {seconds:.0} s."
            )
        } else if run.player().is_alerted() {
            let seconds = opening_s(PortalPower::BatteriesUnderThreat);
            format!(
                "While an enemy is alerted it opens in {seconds:.0} s, and the ship must stay inside it."
            )
        } else {
            "With no enemy after you, the portal opens at once.".into()
        };
        format!("This jump takes {fare:.1} electricity. {opening}")
    }
}

/// What there is to gain in a `system`.
fn offers(system: Square, run: RunView) -> Vec<String> {
    let residents = run.map().residents(system).unwrap_or_default();
    let hulks = residents.iter().filter(|ship| !ship.is_enemy()).count();
    let has_warden = residents.iter().any(|ship| ship.is_warden() && ship.tier < TIERS);
    let has_perk = run.perks().does_elite_pay(run.galaxy().tier(system))
        && residents.iter().any(|ship| ship.is_elite());
    let offers = [
        (has_warden, "Perk and blueprint: beat the Warden".into()),
        (has_perk, "Perk: beat the elite".into()),
        (run.map().has_shop(system) == Some(true), "Shop".into()),
        (hulks > 0, format!("{} to mine", counted(hulks, "hulk"))),
    ];
    offers.into_iter().filter_map(|(is_there, offer)| is_there.then_some(offer)).collect()
}

//! The systems that a portal leads to, as cards: what each offers, what waits there, and what it costs.

use std::{cmp::Reverse, sync::Arc};

use hullsong_economy::Resource;
use hullsong_galaxy::{Bridge, BridgeKind, Square, TIERS};
use hullsong_game::{Lead, PortalPower};
use hullsong_ship::Layout;

use crate::prelude::*;

/// A card pictures no more of a system's ships than this.
const PICTURED_SHIPS: usize = 3;
/// A portal shows this many cards, until the player asks for all.
const FIRST_CARDS: usize = 3;

pub(crate) struct Portal {
    kind: BridgeKind,
    /// The bridges that the portal can open, the most promising first.
    exits: Vec<Exit>,
    lead_hazards: Vec<String>,
    shows_all: bool,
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
            Exit {
                bridge,
                detour: if is_on_course { 0 } else { detour },
                hazards: hazards(bridge.to, run),
            }
        };
        let bridges =
            run.system().bridges().iter().filter(|&&bridge| run.system().can_open(kind, bridge));
        let mut exits = Vec::from_iter(bridges.map(exit));
        let mission_of = |bridge: Bridge| run.missions().waiting_in(bridge.to);
        let mission_on_course = run.map().next_bridge().and_then(mission_of);
        exits.sort_by_key(|exit| {
            (
                Some(exit.bridge) != run.map().next_bridge(),
                run.map().is_explored(exit.bridge.to),
                mission_of(exit.bridge) == mission_on_course,
                // A shop is worth a jump more.
                exit.detour + usize::from(run.map().has_shop(exit.bridge.to) != Some(true)),
            )
        });
        let lead_hazards =
            run.leads().offered().map(|lead| hazards(lead.to, run)).unwrap_or_default();
        Self { kind, exits, lead_hazards, shows_all: false }
    }

    pub(crate) fn showing_all(self) -> Self {
        Self { shows_all: true, ..self }
    }
}

impl PageSource for Portal {
    fn page(&self, cx: &Context) -> Option<Page> {
        let run = cx.view.run()?;
        let held = cx.view.player()?.ship().stores().held()[Resource::Electricity].units();
        let subtitle =
            join_facts([hunters_clock(run.system().tier(), run), format!("Electricity {held:.1}")]);
        let mut rows = Vec::from_iter(self.exits.iter().map(|exit| exit.row(held, run)));
        if let Some(lead) = run.leads().offered() {
            rows.insert(rows.len().min(1), lead_row(lead, &self.lead_hazards, run));
        }
        let way_back = run.leads().reached_here().map(|lead| way_back_row(lead, run));
        let mut rows = Vec::from_iter(way_back.into_iter().chain(rows));
        if !self.shows_all && rows.len() > FIRST_CARDS {
            let first = rows.into_iter().take(FIRST_CARDS);
            rows = first
                .map(|row| row.on_erase("More systems", Route::AllBridges(self.kind)))
                .collect();
        }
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
            (format!("DETOUR: +{}", counted(self.detour, "jump")), theme::ORANGE)
        };
        let mission = run.missions().waiting_in(to);
        let goal =
            mission.map(|mission| format!("{}. {}", mission.title(), mission_brief(mission)));
        let explored = run.map().is_explored(to).then(|| "You have been here.".to_owned());
        let prize = mission
            .map(|mission| format!("Prize: {}", prize_text(run.missions().prize(mission, to))));
        let lines = vec![
            (goal.or(explored).unwrap_or_default(), theme::BRIGHT),
            (join_facts(prize.into_iter().chain(offers(to, run))), theme::GOLD),
            dangers(to, &self.hazards, run),
        ];
        Row::new(run.galaxy().name(to), ScreenAction::order_and_fly(Order::Jump(to)))
            .value(&tag, colour)
            .about(self.cost(electricity, run))
            .card(Card { tag, colour, ships: pictured_ships(to, run), lines })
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
            "With no enemy after you, the portal opens in a moment.".into()
        };
        format!("This jump takes {fare:.1} electricity. {opening}")
    }
}

/// The card that sets out on a `lead`.
pub(super) fn lead_row(lead: Lead, hazards: &[String], run: RunView) -> Row {
    let lines = vec![
        (lead_brief(lead.way).into(), theme::BRIGHT),
        (format!("Prize for clearing it: {}", prize_text(run.leads().prize(lead))), theme::GOLD),
        dangers(lead.to, hazards, run),
    ];
    let miss = format!(
        " If you miss the star, you come back. Tries left: {}.",
        run.leads().tries_left(lead)
    );
    let about = format!(
        "A lead is a free side trip, and a portal there brings you straight back. It counts as one system toward the hunters.{}",
        if lead.is_steered() { &miss } else { "" }
    );
    let tag = format!("LEAD: {}", lead.way.title());
    Row::new(run.galaxy().name(lead.to), ScreenAction::order_and_fly(Order::FollowLead))
        .value("LEAD", theme::VIOLET)
        .about(about)
        .card(Card { tag, colour: theme::VIOLET, ships: pictured_ships(lead.to, run), lines })
}

/// The card that goes back to where a `lead` started.
pub(super) fn way_back_row(lead: Lead, run: RunView) -> Row {
    let unclaimed = run.leads().unclaimed_here().map(|lead| {
        format!(
            "You have not won {} yet. Enemies are left here.",
            prize_text(run.leads().prize(lead))
        )
    });
    let lines = vec![
        ("Back to where the lead started.".into(), theme::BRIGHT),
        (unclaimed.unwrap_or_default(), theme::ORANGE),
    ];
    let ships = Vec::from_iter(run.player().ship().ok().map(|ship| ship.layout().clone()));
    Row::new(run.galaxy().name(lead.from), ScreenAction::order_and_fly(Order::ReturnFromLead))
        .value("WAY BACK", theme::VIOLET)
        .about("It is free and instant. No hunter follows you.")
        .card(Card { tag: "WAY BACK".into(), colour: theme::VIOLET, ships, lines })
}

/// The names of the dangers of a `system`'s stars.
fn hazards(system: Square, run: RunView) -> Vec<String> {
    let system = run.galaxy().system(system);
    let effects = run.content().system_effects().of_system(&system);
    effects.filter(|effect| !effect.advice.is_empty()).map(|effect| effect.title.clone()).collect()
}

/// The most notable ships of a `system`, and its trading post.
fn pictured_ships(system: Square, run: RunView) -> Vec<Arc<Layout>> {
    let mut residents = run.map().residents(system).unwrap_or_default();
    residents
        .sort_by_key(|ship| Reverse((ship.is_enemy(), ship.is_warden(), ship.tier, ship.family)));
    residents.dedup_by_key(|ship| (ship.family, ship.tier));
    let has_enemies = residents.first().is_some_and(|ship| ship.is_enemy());
    let pictured = residents.iter().filter(|ship| ship.is_enemy() == has_enemies);
    let ships = pictured.filter_map(|ship| run.content().family_ship(ship.family, ship.tier));
    let has_shop = run.map().has_shop(system) == Some(true);
    let station = has_shop.then_some(&run.content().run().station);
    ships.take(PICTURED_SHIPS).chain(station).cloned().collect()
}

/// The line that gives a `system`'s tier, its enemies and its `hazards`.
fn dangers(system: Square, hazards: &[String], run: RunView) -> (String, Color32) {
    let has_enemies = run.map().population(system).is_some_and(|ships| ships.enemies > 0);
    let tier = format!("Tier {}", run.galaxy().tier(system));
    let facts = [tier].into_iter().chain(enemies_in(system, run)).chain(hazards.to_vec());
    (join_facts(facts), if has_enemies || !hazards.is_empty() { theme::DANGER } else { theme::DIM })
}

/// What there is to gain in a `system`, besides its mission's prize.
fn offers(system: Square, run: RunView) -> Vec<String> {
    let residents = run.map().residents(system).unwrap_or_default();
    let hulks = residents.iter().filter(|ship| !ship.is_enemy()).count();
    let has_warden = residents.iter().any(|ship| ship.is_warden() && ship.tier < TIERS);
    let rival = run.map().rival_in(system);
    let offers = [
        (
            rival.is_some(),
            format!(
                "Beat your rival, {}, for its best gun",
                rival.map_or("", |rival| rival.name())
            ),
        ),
        (has_warden, "Beat the Warden for a perk and a blueprint".into()),
        (run.map().has_shop(system) == Some(true), "Has a shop".into()),
        (run.encounters().has_signal(system), "Someone is signalling".into()),
        (hulks > 0 && run.map().has_visited(system), format!("{} to mine", counted(hulks, "hulk"))),
    ];
    offers.into_iter().filter_map(|(is_there, offer)| is_there.then_some(offer)).collect()
}

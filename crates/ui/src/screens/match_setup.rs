//! The page on which a match is set up: its goal, its budget class, its place and its pilots.

use std::sync::Arc;

use hullsong_game::{MAX_TEAMS, MatchGoal};
use hullsong_ship::{DesignPilot, Layout};

use crate::{
    arena_setup::{BudgetClass, PilotedShip, next_ship, team_style},
    prelude::*,
};

const MAX_PILOTS: usize = 12;

pub(crate) struct MatchSetupPage;

impl MatchSetupPage {
    /// The library may have changed since the ships were picked, so they are looked up again.
    pub(crate) fn new(cx: &mut Context) -> Self {
        set_class(cx.setup.arena.class, cx);
        Self
    }
}

impl PageSource for MatchSetupPage {
    fn page(&self, cx: &Context) -> Option<Page> {
        let arena = &cx.setup.arena;
        let join = Row::new("Join and fight", Route::Lobby).about(
            "Up to four people join, each with a pad or the keyboard, and pick their ships.",
        );
        let goal = goal_row(arena.goal);
        let tier = match arena.goal {
            MatchGoal::Versus => None,
            MatchGoal::Waves(tier) => Some(
                Row::new("Starting tier", ScreenAction::Nothing)
                    .about("Higher tiers send larger ships. Each ally makes a wave half as large again.")
                    .setting(tier.to_string(), move |steps, cx| {
                        let tiers = Vec::from_iter(1..=cx.content.skirmish().last_tier());
                        cx.setup.arena.goal = MatchGoal::Waves(cycle(&tiers, tier, steps));
                    }),
            ),
        };
        let class = Row::new("Budget class", ScreenAction::Nothing)
            .about("The most that each ship may cost. A dearer ship that was picked is swapped.")
            .setting(arena.class.title(), |steps, cx| {
                set_class(cycle(&BudgetClass::ALL, cx.setup.arena.class, steps), cx)
            });
        let pilots = arena.pilots.iter().enumerate().map(|(index, piloted)| {
            let (team, colour) = team_style(piloted.team);
            let row = Row::new(piloted.ship.design().name(), edit_pilot(index))
                .detail(format!("Pilot: {}", piloted.pilot.title()))
                .about("Choose it to change its ship, its pilot or its team.")
                .ship(Some(piloted.ship.clone()))
                .on_erase("Remove", ScreenAction::call(move |cx| remove_pilot(index, cx)));
            if arena.goal == MatchGoal::Versus {
                row.value(team, colour)
            } else {
                row.value("Ally", theme::LIME)
            }
        });
        let add = if arena.pilots.len() < MAX_PILOTS {
            ScreenAction::call(add_pilot)
        } else {
            ScreenAction::Refuse("A match has at most 12 pilots.")
        };
        let add = Row::new("Add a pilot", add)
            .about("The game flies this ship, as an ally or as an enemy.");
        let watch = Row::new("Watch the pilots", ScreenAction::call(watch))
            .about("Start the match with no people in it.");
        let save = Row::new("Save as a scenario", ScreenAction::call(ask_to_save))
            .about("Writes a file for “hullsong sim”. It has these pilots and the players’ latest ships, all flown by the game. Of waves, it has the first.");
        let page = Page::new("Match", "").rows([join, goal]).rows(tier).rows([
            class,
            place_row(cx),
            galaxy_row(cx),
        ]);
        let watch = (!arena.pilots.is_empty()).then_some(watch);
        Some(
            page.section("PILOTS", pilots.chain([add]).chain(watch)).section("THIS SET-UP", [save]),
        )
    }
}

fn goal_row(goal: MatchGoal) -> Row {
    let (name, about, other) = match goal {
        MatchGoal::Versus => (
            "Against each other",
            "The last team with a core wins. After 3 minutes, the team with the most of its parts left does.",
            MatchGoal::Waves(1),
        ),
        MatchGoal::Waves(_) => (
            "Together against waves",
            "Every ship is rebuilt after each wave, even one that was destroyed. It ends when all are lost at once, or a wave lasts 3 minutes.",
            MatchGoal::Versus,
        ),
    };
    Row::new("Goal", ScreenAction::Nothing)
        .about(about)
        .setting(name, move |_, cx| cx.setup.arena.goal = other)
}

fn set_class(class: BudgetClass, cx: &mut Context) {
    let ships = class.ships(cx.content, &**cx.library);
    cx.setup.arena.set_class(class, &ships);
}

fn place_row(cx: &Context) -> Row {
    let arena = &cx.setup.arena;
    let place = arena.system.zip(arena.galaxy());
    let name = place.map_or("Empty space".into(), |(square, galaxy)| galaxy.name(square));
    let about = place.map(|(square, galaxy)| {
        let system = galaxy.system(square);
        let effects = cx.content.system_effects().of_system(&system);
        Vec::from_iter(effects.map(|effect| format!("{}. {}", effect.title, effect.advice)))
            .join(" ")
    });
    let step = |steps, cx: &mut Context| {
        let galaxy = cx.setup.arena.load_galaxy();
        let places = Vec::from_iter(
            [None].into_iter().chain(galaxy.route_to_centre().iter().copied().map(Some)),
        );
        let current =
            cx.setup.arena.system.filter(|system| galaxy.route_to_centre().contains(system));
        cx.setup.arena.system = cycle(&places, current, steps);
    };
    Row::new("Place", ScreenAction::Nothing)
        .about(
            about.unwrap_or(
                "A star system adds gravity, planets and the weather of its star.".into(),
            ),
        )
        .setting(name, step)
        .on_erase("Type a place", ScreenAction::call(ask_for_a_place))
}

fn ask_for_a_place(cx: &mut Context) {
    let help = "Two coordinates, such as 65000 64000. The match is in the system nearest to them.";
    cx.push(TextDialog::new("PLACE", help, TextKind::Name, "", |text, cx| {
        let numbers = text.split([',', ' ']).filter(|word| !word.is_empty()).map(str::parse::<u32>);
        let square = match Result::<Vec<_>, _>::from_iter(numbers).as_deref() {
            Ok(&[x, y]) => hullsong_galaxy::Square::new(x, y),
            _ => None,
        };
        let middle = square.ok_or("Type two whole numbers, each from 0 to 131071.")?.middle();
        cx.setup.arena.system = Some(cx.setup.arena.load_galaxy().nearest_system(middle));
        Ok(())
    }));
}

fn galaxy_row(cx: &Context) -> Row {
    let seed = cx.setup.arena.seed.clone();
    let detail = if seed.is_empty() { "Default".into() } else { seed.clone() };
    let ask = ScreenAction::call(move |cx| {
        let help = "Any text. The seed of a run gives the galaxy of that run.";
        cx.push(TextDialog::new("SEED", help, TextKind::Name, seed, |seed, cx| {
            cx.setup.arena.set_seed(seed);
            Ok(())
        }));
    });
    Row::new("Galaxy", ask).detail(detail).about("The seed of the galaxy that the place is in.")
}

fn add_pilot(cx: &mut Context) {
    let arena = &cx.setup.arena;
    let ships = arena.class.ships(cx.content, &**cx.library);
    // The first team is left for the first person who joins.
    let team = if arena.pilots.is_empty() { 1 } else { arena.emptiest_team() };
    let Some(ship) = ships.first().cloned() else { return };
    let index = arena.pilots.len();
    cx.setup.arena.pilots.push(PilotedShip { pilot: ship.design().pilot(), ship, team });
    cx.push(PageScreen::new("Pilot", PilotPage { index, ships }));
}

fn edit_pilot(index: usize) -> ScreenAction {
    ScreenAction::call(move |cx| {
        let ships = cx.setup.arena.class.ships(cx.content, &**cx.library);
        cx.push(PageScreen::new("Pilot", PilotPage { index, ships }));
    })
}

fn remove_pilot(index: usize, cx: &mut Context) {
    let pilots = &mut cx.setup.arena.pilots;
    pilots.drain(index.min(pilots.len())..pilots.len().min(index + 1));
}

fn watch(cx: &mut Context) {
    cx.setup.arena.seats = Default::default();
    if cx.setup.arena.to_match(cx.content).has_opponents() {
        cx.setup.arena.wins = Default::default();
        cx.open(Route::Match);
    } else {
        cx.refuse("Put pilots on at least two teams first.");
    }
}

fn ask_to_save(cx: &mut Context) {
    let setup = cx.setup.arena.to_saved_match(cx.content);
    if !setup.has_opponents() {
        return cx.refuse("A scenario needs two sides. Add pilots, or play a round first.");
    }
    cx.push(TextDialog::new(
        "SAVE AS A SCENARIO",
        "The name of the file.",
        TextKind::Name,
        "Match",
        move |name, cx| {
            cx.request(Request::SaveScenario(name.into(), setup.clone()));
            Ok(())
        },
    ));
}

/// Steps one setting of a piloted ship.
type PilotChange = Box<dyn FnOnce(i32, &mut PilotedShip)>;

/// The page of the pilot at an `index`, who can fly any of the `ships`.
struct PilotPage {
    index: usize,
    ships: Vec<Arc<Layout>>,
}

impl PageSource for PilotPage {
    fn page(&self, cx: &Context) -> Option<Page> {
        let index = self.index;
        let PilotedShip { ship, team, pilot } = cx.setup.arena.pilots.get(index)?.clone();
        let setting = |label, value: String, change: PilotChange| {
            Row::new(label, ScreenAction::Nothing).ship(Some(ship.clone())).setting(
                value,
                move |steps, cx| {
                    if let Some(piloted) = cx.setup.arena.pilots.get_mut(index) {
                        change(steps, piloted);
                    }
                },
            )
        };
        let ships = self.ships.clone();
        let ship_row = setting(
            "Ship",
            ship.design().name().into(),
            Box::new(move |steps, piloted| {
                piloted.ship = next_ship(&ships, &piloted.ship, steps);
                piloted.pilot = piloted.ship.design().pilot();
            }),
        );
        let pilot_row = setting(
            "Pilot",
            pilot.title().into(),
            Box::new(|steps, piloted| {
                piloted.pilot = cycle(DesignPilot::ALL, piloted.pilot, steps);
            }),
        );
        let team_row = setting(
            "Team",
            team_style(team).0.into(),
            Box::new(|steps, piloted| {
                piloted.team = step_index(piloted.team.into(), steps, MAX_TEAMS.into()) as u8;
            }),
        );
        let page = Page::new("Pilot", "")
            .rows([ship_row.price(ship.value()), pilot_row.about(pilot.about())]);
        let page = page.rows((cx.setup.arena.goal == MatchGoal::Versus).then_some(team_row));
        Some(page.rows([Row::new("Done", ScreenAction::Close).ship(Some(ship.clone()))]))
    }
}

//! Breeding from the menu: its settings, and then the champion of each generation as it comes.

use std::{cell::Cell, rc::Rc, sync::Arc};

use hullsong_editor::{Overwrite, SaveError};
use hullsong_game::{BreedingSetup, Champion};
use hullsong_ship::Layout;
use hullsong_shipgen::Role;

use crate::{arena_setup::BudgetClass, prelude::*};

const GENERATIONS: [u32; 4] = [3, 6, 12, 24];
/// Breeding needs a limit, so the open class is left out.
const CLASSES: [BudgetClass; 4] =
    [BudgetClass::Boat, BudgetClass::Corvette, BudgetClass::Cruiser, BudgetClass::Capital];

#[derive(Clone, Copy)]
struct Choices {
    class: BudgetClass,
    role: Option<Role>,
    /// The index of the design to start from.
    ancestor: Option<usize>,
    generations: u32,
}

pub(crate) struct BreedingPage {
    /// The designs of the library that can fly.
    own: Vec<Arc<Layout>>,
    /// The rows' steppers share this.
    choices: Rc<Cell<Choices>>,
}

impl BreedingPage {
    pub(crate) fn new(cx: &Context) -> Self {
        let own =
            cx.library.designs().into_iter().flatten().filter(|ship| ship.can_fly()).collect();
        let choices = Choices {
            class: BudgetClass::Boat,
            role: None,
            ancestor: None,
            generations: GENERATIONS[1],
        };
        Self { own, choices: Rc::new(Cell::new(choices)) }
    }

    fn setting(
        &self,
        label: &str,
        value: String,
        change: impl FnOnce(i32, &mut Choices) + 'static,
    ) -> Row {
        let shared = self.choices.clone();
        Row::new(label, ScreenAction::Nothing).setting(value, move |steps, _| {
            let mut choices = shared.get();
            change(steps, &mut choices);
            shared.set(choices);
        })
    }
}

impl PageSource for BreedingPage {
    fn page(&self, cx: &Context) -> Option<Page> {
        let Choices { class, role, ancestor, generations } = self.choices.get();
        let ancestor = ancestor.and_then(|index| self.own.get(index).cloned());
        let (budget, tier) = class.limit()?;
        let setup = BreedingSetup { budget, tier, role, ancestor: ancestor.clone(), generations };
        let begin = ScreenAction::call(move |cx| {
            cx.champions.clear();
            cx.request(Request::Breed(Some(setup)));
            cx.push(PageScreen::new("Generations", Generations(generations)));
        });
        let count = self.own.len();
        let ancestor_name =
            ancestor.as_ref().map_or("Generated ships", |ship| ship.design().name()).into();
        let rows = [
            Row::new("Begin", begin).about("Larger ships take longer. You can stop at any time."),
            self.setting("Budget class", class.title(), |steps, choices| {
                choices.class = cycle(&CLASSES, choices.class, steps)
            })
            .about(format!(
                "Ships of this class are built from the parts that shops sell by tier {tier}."
            )),
            self.setting(
                "Role",
                role.map_or("Any".into(), |role| capitalised(role.name())),
                |steps, choices| {
                    let roles = Vec::from_iter([None].into_iter().chain(Role::ALL.map(Some)));
                    choices.role = cycle(&roles, choices.role, steps);
                },
            ),
            self.setting("Start from", ancestor_name, move |steps, choices| {
                let indices = Vec::from_iter([None].into_iter().chain((0..count).map(Some)));
                choices.ancestor = cycle(&indices, choices.ancestor, steps);
            })
            .about("Any design of your library. It is first mended to meet the budget.")
            .ship(ancestor),
            self.setting("Generations", generations.to_string(), |steps, choices| {
                choices.generations = cycle(&GENERATIONS, choices.generations, steps);
            }),
        ];
        let last = ScreenAction::call(|cx| {
            cx.push(PageScreen::new("Generations", Generations(cx.champions.len() as u32)))
        });
        let last = (!cx.champions.is_empty()).then(|| Row::new("The last generations", last));
        let subtitle = "In each generation, ten ships fight costlier ships of every role. The best three are kept, and mutated.";
        Some(Page::new("Breeding", subtitle).rows(rows).rows(last))
    }
}

/// The champions so far, out of this many.
struct Generations(u32);

impl PageSource for Generations {
    fn page(&self, cx: &Context) -> Option<Page> {
        let done = cx.champions.len();
        let subtitle = if done < self.0 as usize {
            format!("Generation {} of {} is fighting…", done + 1, self.0)
        } else {
            "Breeding is finished. Choose a ship to save it in your library. Scores drift, since each generation fights new duels.".into()
        };
        let rows = (0..done).rev().map(|index| champion_row(&cx.champions[..=index]));
        Some(Page::new("Generations", subtitle).rows(rows))
    }

    fn on_back(&mut self, cx: &mut Context) {
        cx.request(Request::Breed(None));
    }
}

/// The card of the last of the champions `so_far`.
fn champion_row(so_far: &[Champion]) -> Row {
    let mut latest = so_far.iter().rev();
    let Some(Champion { layout, score }) = latest.next().cloned() else { return Row::default() };
    let (tag, colour) = match latest.next() {
        None => ("First champion", theme::ACCENT),
        Some(before) if before.layout.design() == layout.design() => ("Still champion", theme::DIM),
        Some(_) => ("New champion", theme::LIME),
    };
    let lines = vec![
        (format!("Scores {:.0}% in all its duels so far.", 100.0 * score), theme::BRIGHT),
        (
            format!("{} Pixels, {}", layout.value(), counted(layout.parts().len(), "part")),
            theme::DIM,
        ),
    ];
    let card = Card { tag: tag.into(), colour, ships: vec![layout.clone()], lines };
    Row::new(
        format!("Generation {}", so_far.len()),
        ScreenAction::call(move |cx| ask_to_save(layout, cx)),
    )
    .about("Choose it to save it in your library.")
    .card(card)
}

fn ask_to_save(ship: Arc<Layout>, cx: &mut Context) {
    let name = ship.design().name().to_owned();
    cx.push(TextDialog::new(
        "SAVE IN THE LIBRARY",
        "Its name.",
        TextKind::Name,
        name,
        move |name, cx| {
            if name.is_empty() {
                return Err("It needs a name.".into());
            }
            match cx.library.save(&ship.design_with_mods().with_name(name), Overwrite::Only(None)) {
                Ok(_) => cx.messages.info(format!("“{name}” is in your library.")),
                Err(SaveError::NameTaken) => return Err("Another design has that name.".into()),
                Err(SaveError::Failed(error)) => return Err(error),
            }
            Ok(())
        },
    ));
}

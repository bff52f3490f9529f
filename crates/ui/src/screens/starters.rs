//! The choice of a starting ship, as cards.

use std::sync::Arc;

use hullsong_content::Starter;
use hullsong_game::{StartError, StartingShip};
use hullsong_ship::Layout;

use crate::prelude::*;

pub(crate) struct StartersPage {
    /// Each design of the library, and whether a run can start in it.
    own: Vec<(Arc<Layout>, Result<StartingShip, StartError>)>,
}

impl StartersPage {
    pub(crate) fn new(cx: &Context) -> Self {
        let designs = cx.library.designs().into_iter().flatten();
        let mut own =
            Vec::from_iter(designs.map(|ship| (ship.clone(), StartingShip::own(ship, cx.content))));
        own.sort_by_key(|(_, start)| start.is_err());
        Self { own }
    }
}

impl PageSource for StartersPage {
    fn page(&self, cx: &Context) -> Option<Page> {
        let starters = cx.content.starters();
        let subtitle = format!(
            "Each has a perk of its own and a drawback, for the whole run. A design of yours can start too, \
             with neither, if it costs at most {} Pixels and has only the first parts.",
            starters.budget
        );
        let own = self.own.iter().map(|(ship, start)| own_row(ship, start));
        let page = Page::new("Starting ships", subtitle);
        Some(page.rows(starters.iter().map(|starter| starter_row(starter, cx))).rows(own))
    }
}

fn choose(ship: StartingShip) -> ScreenAction {
    ScreenAction::call(|cx| {
        cx.setup.starter = ship;
        cx.close();
    })
}

fn starter_row(starter: &Starter, cx: &Context) -> Row {
    let goal = cx.profile.goals(cx.content).find(|goal| goal.starter.id == starter.id);
    let role = starter.role.name();
    let (action, tag, colour) = match goal {
        Some(_) => (ScreenAction::Refuse("It is locked."), format!("{role}, locked"), theme::DIM),
        None => (choose(StartingShip::Starter(starter.id.clone())), role.into(), theme::ACCENT),
    };
    let lines = vec![
        (goal.map(goal_text).unwrap_or_default(), theme::GOLD),
        (starter_perk(starter, cx.content), theme::LIME),
        (starter.drawback.clone(), theme::ORANGE),
    ];
    let ships = vec![cx.content.starter_ship(starter).clone()];
    Row::new(starter_name(starter, cx.content), action).about(&starter.about).card(Card {
        tag,
        colour,
        ships,
        lines,
    })
}

fn own_row(ship: &Arc<Layout>, start: &Result<StartingShip, StartError>) -> Row {
    let (action, line) = match start {
        Ok(start) => (choose(start.clone()), ("No perk, and no drawback.".into(), theme::BRIGHT)),
        Err(error) => (
            ScreenAction::Refuse("A run cannot start in it."),
            (sentence(&error.to_string()), theme::ORANGE),
        ),
    };
    let lines = vec![(format!("Worth {} Pixels.", ship.value()), theme::GOLD), line];
    let card =
        Card { tag: "Your design".into(), colour: theme::VIOLET, ships: vec![ship.clone()], lines };
    Row::new(ship.design().name(), action).card(card)
}

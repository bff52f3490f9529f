//! A page is a titled list of things to choose, such as a shop or the cargo hold.
//!
//! A [`PageSource`] builds its [`Page`] anew from the game for every frame and every press, so it
//! keeps no copy of the game's state. [`PageScreen`] shows any of them.

mod action;
mod card;
mod screen;

use std::sync::Arc;

use egui::Color32;
use hullsong_economy::Pixels;
use hullsong_encounter::{People, Surface};
use hullsong_game::RunView;
use hullsong_ship::{Layout, Prototype};

pub(crate) use self::{action::ScreenAction, card::Card, screen::PageScreen};
use crate::{
    stack::{Context, Route},
    text::Fact,
    theme,
};

/// What builds a page. One that has no state and reads only the run is a plain function instead.
pub(crate) trait PageSource: 'static {
    /// The page as the game now stands, or `None` if its subject is gone.
    fn page(&self, cx: &Context) -> Option<Page>;

    /// Moves the quantity of a `row` that has a stepper one step up or down.
    fn step(&mut self, _row: &Row, _is_up: bool, _cx: &Context) {}

    /// Answers Back, just before the page closes.
    fn on_back(&mut self, _cx: &mut Context) {}
}

impl<Build: Fn(RunView) -> Option<Page> + 'static> PageSource for Build {
    fn page(&self, cx: &Context) -> Option<Page> {
        self(cx.view.run()?)
    }
}

#[derive(Default)]
pub(crate) struct Page {
    pub(crate) title: String,
    pub(crate) subtitle: String,
    /// Shown in gold at the top right.
    pub(crate) corner: String,
    /// What someone says, or an item's description. It stands above the rows.
    pub(crate) speech: String,
    /// A table above the rows, beside any surface.
    pub(crate) facts: Vec<Fact>,
    /// A planet's ground, with the features that sensors of this level find.
    pub(crate) surface: Option<(Surface, u8)>,
    /// The people whose portrait stands beside the page. With none, cards have the player's ship.
    pub(crate) speaker: Option<People>,
    pub(crate) rows: Vec<Row>,
    /// Back does not close the page, because there is nothing to go back to.
    pub(crate) is_final: bool,
}

impl Page {
    pub(crate) fn new(title: impl AsRef<str>, subtitle: impl Into<String>) -> Self {
        Self { title: title.as_ref().to_uppercase(), subtitle: subtitle.into(), ..Self::default() }
    }

    /// Shows the player's Pixels in the corner.
    pub(crate) fn purse(self, pixels: Pixels) -> Self {
        Self { corner: format!("{pixels} Pixels"), ..self }
    }

    pub(crate) fn rows(mut self, rows: impl IntoIterator<Item = Row>) -> Self {
        self.rows.extend(rows);
        self
    }

    /// Adds rows under a heading. With no rows there is no heading.
    pub(crate) fn section(
        self,
        heading: &'static str,
        rows: impl IntoIterator<Item = Row>,
    ) -> Self {
        let mut heading = Some(heading);
        self.rows(rows.into_iter().map(|row| Row { heading: heading.take(), ..row }))
    }
}

type OnStep = Box<dyn FnOnce(i32, &mut Context)>;

#[derive(Default)]
pub(crate) struct Row {
    heading: Option<&'static str>,
    pub(crate) icon: Option<Arc<Prototype>>,
    /// The ship that stands beside the page while the row is selected.
    pub(crate) ship: Option<Arc<Layout>>,
    label: String,
    detail: String,
    value: String,
    value_colour: Color32,
    about: String,
    pub(crate) action: ScreenAction,
    /// The prompt for the Erase key, and what that key does to the row.
    pub(crate) erase: Option<(&'static str, ScreenAction)>,
    /// The screen that opens once the Erase key's order has been carried out.
    pub(crate) after_erase: Option<Route>,
    /// The detail is a quantity, which left and right change through [`PageSource::step`].
    pub(crate) has_stepper: bool,
    /// Changes the detail, which is a setting, by some steps. Choosing a row with no action steps it once.
    on_step: Option<OnStep>,
    /// A page shows cards if every row has one.
    card: Option<Card>,
}

impl Row {
    pub(crate) fn new(label: impl Into<String>, action: impl Into<ScreenAction>) -> Self {
        Self { label: label.into(), action: action.into(), ..Self::default() }
    }

    /// Sets the text in the middle of the row.
    pub(crate) fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    /// Makes the row a setting with this `value`, which left and right change by calling `on_step`.
    pub(crate) fn setting(
        self,
        value: impl Into<String>,
        on_step: impl FnOnce(i32, &mut Context) + 'static,
    ) -> Self {
        Self { detail: value.into(), on_step: Some(Box::new(on_step)), ..self }
    }

    /// Sets the text that stands under the list while the row is selected.
    pub(crate) fn about(self, about: impl Into<String>) -> Self {
        Self { about: about.into(), ..self }
    }

    /// Sets the ship that stands beside the page while the row is selected.
    pub(crate) fn ship(self, ship: Option<Arc<Layout>>) -> Self {
        Self { ship, ..self }
    }

    /// Sets the text at the right of the row.
    pub(crate) fn value(self, value: impl Into<String>, value_colour: Color32) -> Self {
        Self { value: value.into(), value_colour, ..self }
    }

    /// Shows what the row costs, unless it is free.
    pub(crate) fn price(self, pixels: Pixels) -> Self {
        if pixels.count() == 0 { self } else { self.value(pixels.to_string(), theme::GOLD) }
    }

    /// Shows what the row would earn, if anyone pays.
    pub(crate) fn earnings(self, pixels: Option<Pixels>) -> Self {
        self.value(pixels.map_or(String::new(), |pixels| format!("+{pixels}")), theme::LIME)
    }

    /// Makes the row a `card`. On a small screen, the card's lines are the row's detail.
    pub(crate) fn card(self, card: Card) -> Self {
        let detail = crate::text::join_facts(card.lines.iter().map(|(line, _)| line.clone()));
        Self { card: Some(card), detail, ..self }
    }

    pub(crate) fn on_erase(self, prompt: &'static str, action: impl Into<ScreenAction>) -> Self {
        Self { erase: Some((prompt, action.into())), ..self }
    }
}

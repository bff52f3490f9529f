//! The screen that shows a page, and answers presses on it.

use hullsong_scene::{design_portrait, part_portrait, people_emblem, people_portrait};
use hullsong_ship::Colour;

use super::card;
use crate::{prelude::*, widgets::Aside};

const ACTIONS: &[Action] = {
    use Action::*;
    &[MenuUp, MenuDown, MenuLeft, MenuRight, Choose, Erase, Back]
};
const LABEL: TextStyle = TextStyle { size: 16.0, colour: theme::BRIGHT, ..theme::ITEM };
const CARDS_WIDTH: f32 = 900.0;
/// Another ware takes the row of one that is bought, so purchases this close together are taken
/// for a double click, and the second is ignored.
const DOUBLE_CLICK_S: f32 = 0.3;
/// For this long after a page opens, a second press of the button that opened it gives no order.
const DOUBLE_TAP_S: f32 = 0.4;

pub(crate) struct PageScreen {
    name: String,
    source: Box<dyn PageSource>,
    list: List,
    /// Whether the page was last drawn as cards.
    has_cards: bool,
    age_s: f32,
    since_purchase_s: f32,
    /// A purchase that has been ordered, and the screen to open once the game has carried it out.
    next_route: Option<(Order, Route)>,
}

impl PageScreen {
    pub(crate) fn new(name: &str, source: impl PageSource) -> Self {
        let source = Box::new(source);
        Self {
            name: name.into(),
            source,
            list: List::default(),
            has_cards: false,
            age_s: 0.0,
            since_purchase_s: f32::INFINITY,
            next_route: None,
        }
    }

    /// A screen whose page depends on nothing but the run.
    pub(crate) fn of_run<P: Into<Option<Page>>>(
        name: &str,
        build: impl Fn(RunView) -> P + 'static,
    ) -> Self {
        Self::new(name, move |run: RunView| build(run).into())
    }

    /// The current page, which always has a row, and the index of the selected one.
    fn page(&self, cx: &Context) -> (Page, usize) {
        let mut page = self.source.page(cx).unwrap_or_default();
        if page.rows.is_empty() {
            page.rows.push(Row::new("Back", ScreenAction::Close));
        }
        let selected = self.list.selected().min(page.rows.len() - 1);
        (page, selected)
    }

    fn choose(&mut self, action: ScreenAction, cx: &mut Context) {
        if action.gives_order() && self.age_s < DOUBLE_TAP_S && cx.input.is_second_press() {
            return;
        }
        if let ScreenAction::Open(_) = action {
            cx.messages.dismiss();
        }
        if let ScreenAction::Order(order) = &action
            && action.refusal(cx.view).is_none()
        {
            if let Order::Buy(_) | Order::RaisePerk(_) = order
                && std::mem::take(&mut self.since_purchase_s) < DOUBLE_CLICK_S
            {
                return;
            }
            // An encounter's remaining choices move up, so a second press could pick a hostile one.
            if let Order::Choose(..) = order {
                self.list.select(0);
            }
        }
        action.perform(cx);
    }
}

impl Screen for PageScreen {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn update(&mut self, seconds: f32, cx: &mut Context) {
        // What has been bought cannot be bought again.
        let is_bought = |order: &Order| cx.view.run().is_some_and(|run| run.check(order).is_err());
        if let Some((_, route)) = self.next_route.take_if(|(order, _)| is_bought(order)) {
            cx.open(route);
        }
        self.age_s += seconds;
        self.since_purchase_s += seconds;
    }

    fn repeats_sideways(&self) -> bool {
        true
    }

    fn press(&mut self, press: Press, cx: &mut Context) {
        let Some(action) = cx.action(press, ACTIONS) else { return };
        let (mut page, selected) = self.page(cx);
        // A single line of cards answers to up and down as well.
        let action = match action {
            Action::MenuUp if self.has_cards && page.rows.len() <= card::COLUMNS => {
                Action::MenuLeft
            }
            Action::MenuDown if self.has_cards && page.rows.len() <= card::COLUMNS => {
                Action::MenuRight
            }
            other => other,
        };
        if self.list.navigate(action, page.rows.len()) {
            return cx.play(Sound::MenuMove);
        }
        let mut row = page.rows.swap_remove(selected);
        match action {
            Action::Choose | Action::Erase if self.list.reveal_if_hidden() => {}
            Action::MenuLeft | Action::MenuRight if row.has_stepper => {
                self.source.step(&row, action == Action::MenuRight, cx);
                cx.play(Sound::MenuMove);
            }
            Action::MenuLeft | Action::MenuRight | Action::Choose
                if let Some(step) = row.on_step.take_if(|_| {
                    action != Action::Choose || matches!(row.action, ScreenAction::Nothing)
                }) =>
            {
                step(if action == Action::MenuLeft { -1 } else { 1 }, cx);
                cx.play(Sound::MenuMove);
            }
            Action::Choose => self.choose(row.action, cx),
            Action::Erase if let Some((_, erase)) = row.erase => {
                if let (ScreenAction::Order(order), None) = (&erase, erase.refusal(cx.view)) {
                    self.next_route = row.after_erase.map(|route| (order.clone(), route));
                }
                erase.perform(cx);
            }
            Action::Back if !page.is_final => {
                self.source.on_back(cx);
                ScreenAction::Close.perform(cx);
            }
            _ => {}
        }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let (page, selected) = self.page(cx);
        cx.messages.omit(&page.speech);
        let view = cx.view;
        let row = &page.rows[selected];
        self.has_cards = !ui.is_compact() && page.rows.iter().all(|row| row.card.is_some());
        let has_cards = self.has_cards;
        let picture_height = card::picture_height(page.rows.len());
        let select =
            if has_cards { (prompts::SELECT.0, prompts::CHANGE.1) } else { prompts::SELECT };
        let mut prompts = vec![select, prompts::CHOOSE];
        prompts.extend(row.has_stepper.then_some(("Quantity", prompts::CHANGE.1)));
        prompts.extend(row.on_step.as_ref().map(|_| prompts::CHANGE));
        prompts.extend(row.erase.as_ref().map(|&(label, _)| (label, &[Action::Erase][..])));
        prompts.extend((!page.is_final).then_some(prompts::BACK));
        let (about, colour) = match row.action.refusal(view) {
            Some(reason) => (format!("{reason} {}", row.about), theme::ORANGE),
            None => (row.about.clone(), theme::DIM),
        };
        let speaker = page.speaker.as_ref().map(|people| Aside {
            picture: people_portrait(people),
            badge: Some(people_emblem(people)),
        });
        let own_ship = || {
            let flown = view.run().and(view.player()).filter(|_| has_cards);
            let layout = row.ship.as_ref().or(flown.map(|own| own.ship().layout()))?;
            Some(Aside { picture: design_portrait(layout), badge: None })
        };
        let dialog =
            Dialog::new(&page.title).subtitle(&page.subtitle).aside(speaker.or_else(own_ship));
        // The page keeps its place while the selection moves between rows with ships and rows without.
        let dialog = dialog.with_room_for_aside(page.rows.iter().any(|row| row.ship.is_some()));
        let dialog = if has_cards { dialog.width(CARDS_WIDTH) } else { dialog };
        dialog.corner(&page.corner).prompts(&prompts).show(ui, cx, |ui, cx| {
            let list = ListView::new(&mut self.list, page.rows.len());
            let list = if has_cards {
                list.columns(card::COLUMNS)
                    .row_height(picture_height + card::TEXT_HEIGHT)
                    .highlight(0.0)
            } else {
                list
            };
            list.headings(&|index| page.rows[index].heading)
                .header(&mut |ui| show_header(ui, &page))
                .footer(&about, colour)
                .show(ui, cx, |ui, slot| {
                    let row = &page.rows[slot.index];
                    if row.action.refusal(view).is_some() {
                        ui.multiply_opacity(0.55);
                    }
                    match row.card.as_ref().filter(|_| has_cards) {
                        Some(card) => card::show(ui, row, card, slot, picture_height),
                        None => show_row(ui, row, slot),
                    }
                });
        });
    }
}

fn show_row(ui: &mut Ui, row: &Row, slot: &mut RowState) {
    let width = ui.available_width();
    let value_width = if row.value.is_empty() { 0.0 } else { (0.15 * width).max(96.0) };
    let right_edge = ui.max_rect().right() - value_width - ui.spacing().item_spacing.x;
    let label_edge =
        if row.detail.is_empty() { right_edge } else { ui.cursor().left() + 0.3 * width };
    if let Some(part) = &row.icon {
        let (_, rect) = ui.allocate_space(vec2(24.0, 24.0));
        paint_portrait(ui.painter(), rect, 24.0, part_portrait(part, Colour::default()));
    }
    ui.cell(label_edge - ui.cursor().left(), Align::Min, &row.label, LABEL);
    let detail_width = right_edge - ui.cursor().left();
    let detail_style = theme::ROW.in_colour(theme::DIM);
    if row.has_stepper || row.on_step.is_some() {
        slot.stepper(ui, detail_width.min(300.0), &row.detail, detail_style);
    } else if !row.detail.is_empty() {
        ui.cell(detail_width, Align::Min, &row.detail, detail_style);
    }
    if !row.value.is_empty() {
        let style = theme::FIGURE.in_colour(row.value_colour);
        ui.cell(ui.available_width(), Align::Max, &row.value, style);
    }
}

/// Shows what stands above the rows: the speech, the facts and the surface.
fn show_header(ui: &mut Ui, page: &Page) {
    if !page.speech.is_empty() {
        ui.text(&page.speech, LABEL.in_colour(theme::GOLD.lerp_to_gamma(theme::BRIGHT, 0.6)));
        ui.add_space(14.0);
    }
    if page.facts.is_empty() {
        return;
    }
    let right = ui.max_rect().right();
    let table = ui.allocate_ui(vec2(0.58 * ui.available_width(), 0.0), |ui| {
        ui.spacing_mut().item_spacing.y = if ui.is_compact() { 0.0 } else { 7.0 };
        for (name, value) in &page.facts {
            ui.name_and_value((name, theme::BODY), (value, LABEL));
        }
    });
    let table = table.response.rect;
    let rect = Rect::from_x_y_ranges(table.right()..=right, table.y_range()).shrink(6.0);
    if let Some((surface, sensors)) = &page.surface {
        let found =
            surface.features.iter().filter(|feature| feature.kind.sensor_level() <= *sensors);
        draw_surface(ui.painter(), rect, surface, found);
    }
    ui.add_space(12.0);
}

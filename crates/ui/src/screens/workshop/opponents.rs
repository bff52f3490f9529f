//! Who a test flight is against, and the dialog that chooses them.

use std::sync::Arc;

use egui::{Align, Align2, Ui, vec2};
use hullsong_content::{Content, ShipFamily, pilot_of};
use hullsong_economy::Pixels;
use hullsong_galaxy::TIERS;
use hullsong_game::Opponent;
use hullsong_pilot::PilotKind;
use hullsong_ship::Layout;
use hullsong_shipgen::Role;
use hullsong_sound::Sound;

use super::commands::WorkshopCommand;
use crate::{
    input::{Action, Press},
    stack::{Context, Screen},
    text::counted,
    theme,
    widgets::{Chip, Dialog, List, ListView, PainterExt, Prompt, UiExt, cycle, paint_portrait},
};

const MAX_OPPONENTS: usize = 8;
const MIN_CARD_WIDTH: f32 = 165.0;
/// The generator builds no ship of some roles for less.
const MIN_GENERATED_VALUE: Pixels = Pixels::new(1200);

/// The ships of a test flight, among the hulks of a tier.
#[derive(Clone)]
pub(super) struct Lineup {
    pub(super) tier: u32,
    pub(super) opponents: Vec<Opponent>,
}

impl Lineup {
    /// One Fly of a `tier`.
    pub(super) fn first_of(tier: u32, content: &Content) -> Self {
        let fly = content.family_ship(ShipFamily::Fly, tier);
        let opponents =
            fly.map(|fly| Opponent { design: fly.design().clone(), pilot: PilotKind::Fly });
        Self { tier, opponents: opponents.into_iter().collect() }
    }

    pub(super) fn describe(&self) -> String {
        match &self.opponents[..] {
            [] => format!("tier {} hulks", self.tier),
            [only] => only.design.name().into(),
            several => counted(several.len(), "ship"),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shelf {
    Enemies,
    Library,
    Generated,
    Stock,
}

impl Shelf {
    const ALL: [Self; 4] = [Self::Enemies, Self::Library, Self::Generated, Self::Stock];

    fn title(self) -> &'static str {
        match self {
            Self::Enemies => "Enemies",
            Self::Library => "Your designs",
            Self::Generated => "Generated",
            Self::Stock => "Other ships",
        }
    }
}

#[derive(Clone)]
struct Candidate {
    layout: Arc<Layout>,
    pilot: PilotKind,
    /// The tier of a stock enemy or hulk.
    tier: Option<u32>,
}

impl Candidate {
    fn of(layout: Arc<Layout>) -> Self {
        Self { pilot: layout.design().pilot().into(), tier: None, layout }
    }

    fn is(&self, other: &Self) -> bool {
        self.layout.design() == other.layout.design()
    }
}

pub(super) struct OpponentDialog {
    /// The design that is to be tried, which can fight a copy of itself.
    own: Option<Arc<Layout>>,
    tier: u32,
    shelf: Shelf,
    candidates: Vec<Candidate>,
    chosen: Vec<Candidate>,
    /// Picks the generated ships.
    seed: u64,
    list: List,
}

impl OpponentDialog {
    pub(super) fn new(own: Option<Arc<Layout>>, tier: u32, cx: &Context) -> Self {
        let mut dialog = Self {
            own,
            tier,
            shelf: Shelf::Enemies,
            candidates: Vec::new(),
            chosen: Vec::new(),
            seed: 0,
            list: List::default(),
        };
        dialog.open(Shelf::Enemies, cx);
        dialog.list.select(
            dialog
                .candidates
                .iter()
                .position(|candidate| candidate.tier == Some(tier))
                .unwrap_or(0),
        );
        dialog
    }

    fn open(&mut self, shelf: Shelf, cx: &Context) {
        let content = cx.content;
        self.shelf = shelf;
        self.list.select(0);
        self.candidates = match shelf {
            Shelf::Enemies => {
                let all = (1..=TIERS).flat_map(|tier| ShipFamily::ALL.map(|family| (tier, family)));
                let candidate = |(tier, family)| {
                    Some(Candidate {
                        layout: content.family_ship(family, tier)?.clone(),
                        pilot: pilot_of(family),
                        tier: Some(tier),
                    })
                };
                all.filter_map(candidate).collect()
            }
            Shelf::Library => {
                let saved =
                    cx.library.designs().into_iter().flatten().filter(|ship| ship.can_fly());
                self.own.clone().into_iter().chain(saved).map(Candidate::of).collect()
            }
            Shelf::Generated => self.generate(content),
            Shelf::Stock => {
                let names = content
                    .stock_ship_names()
                    .filter(|name| ShipFamily::of_stock_name(name).is_none());
                names
                    .filter_map(|name| {
                        content.stock_ship(name).filter(|ship| ship.can_fly()).cloned()
                    })
                    .map(Candidate::of)
                    .collect()
            }
        };
    }

    /// A ship of each role, of about the value of the player's own and from the first tier that sells its parts.
    fn generate(&self, content: &Content) -> Vec<Candidate> {
        let value =
            self.own.as_ref().map(|own| own.value()).unwrap_or_default().max(MIN_GENERATED_VALUE);
        let parts = self.own.as_ref().map_or(&[][..], |own| own.parts());
        let sells_all =
            |&tier: &u32| parts.iter().all(|part| content.run().is_sold_by(tier, part.prototype()));
        let generator = content.generator_for_tier((1..TIERS).find(sells_all).unwrap_or(TIERS));
        let ships = (0..).zip(Role::ALL).filter_map(|(index, role)| {
            let seed = self.seed * Role::ALL.len() as u64 + index;
            generator
                .build(
                    &generator.recipe(role, content.design_book().style_from_number(seed), seed),
                    value,
                )
                .ok()
        });
        ships.map(Arc::new).map(Candidate::of).collect()
    }

    /// The ships that were added, or else the selected one. A hulk only says whose hulks there are.
    fn lineup(&self) -> Option<Lineup> {
        let ships = if self.chosen.is_empty() {
            std::slice::from_ref(self.candidates.get(self.list.selected())?)
        } else {
            &self.chosen
        };
        let piloted = ships.iter().filter(|ship| ship.layout.is_piloted());
        Some(Lineup {
            tier: ships.iter().filter_map(|ship| ship.tier).max().unwrap_or(self.tier),
            opponents: piloted
                .map(|ship| Opponent { design: ship.layout.design().clone(), pilot: ship.pilot })
                .collect(),
        })
    }

    fn summary(&self) -> String {
        if self.chosen.is_empty() {
            return format!(
                "Add up to {MAX_OPPONENTS} ships, or fly against the one that is marked."
            );
        }
        let names = Vec::from_iter(self.chosen.iter().map(|ship| ship.layout.design().name()));
        let value: Pixels = self.chosen.iter().map(|ship| ship.layout.value()).sum();
        format!("Against {}: {value} Pixels in all.", names.join(", "))
    }
}

impl Screen for OpponentDialog {
    fn name(&self) -> String {
        "Opponents".into()
    }

    fn repeats_sideways(&self) -> bool {
        true
    }

    fn press(&mut self, press: Press, cx: &mut Context) {
        use Action::*;
        let actions = [
            Choose, Back, Erase, TestFlight, Previous, Next, Panel, MenuUp, MenuDown, MenuLeft,
            MenuRight,
        ];
        let Some(action) = cx.action(press, &actions) else { return };
        match (action, self.candidates.get(self.list.selected())) {
            (Back, _) => cx.close(),
            (TestFlight, _) => {
                let Some(lineup) = self.lineup() else { return };
                cx.close();
                WorkshopCommand::TestFlightAgainst(lineup).submit(cx);
            }
            (Choose, Some(_)) if self.chosen.len() == MAX_OPPONENTS => {
                return cx.refuse(format!("A test flight has at most {MAX_OPPONENTS} opponents."));
            }
            (Choose, Some(candidate)) => self.chosen.push(candidate.clone()),
            (Erase, candidate) => {
                let same = self
                    .chosen
                    .iter()
                    .rposition(|chosen| candidate.is_some_and(|candidate| chosen.is(candidate)));
                same.or(self.chosen.len().checked_sub(1)).map(|index| self.chosen.remove(index));
            }
            (Previous, _) => self.open(cycle(&Shelf::ALL, self.shelf, -1), cx),
            (Next, _) => self.open(cycle(&Shelf::ALL, self.shelf, 1), cx),
            (Panel, _) if self.shelf == Shelf::Generated => {
                self.seed += 1;
                self.open(Shelf::Generated, cx);
            }
            _ if self.list.navigate(action, self.candidates.len()) => {}
            _ => return,
        }
        cx.play(Sound::MenuMove);
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        use Action::*;
        let mut prompts: Vec<Prompt> = vec![
            ("Fly", &[TestFlight]),
            ("Add", &[Choose]),
            ("Remove", &[Erase]),
            ("Tab", &[Previous, Next]),
        ];
        prompts.extend((self.shelf == Shelf::Generated).then_some(("New ones", &[Panel][..])));
        prompts.push(("Cancel", &[Back]));
        let summary = self.summary();
        Dialog::new("TEST FLIGHT AGAINST").width(900.0).prompts(&prompts).show(ui, cx, |ui, cx| {
            ui.horizontal(|ui| {
                for shelf in Shelf::ALL {
                    if Chip::new(shelf.title(), shelf == self.shelf).show(ui).clicked() {
                        self.open(shelf, cx);
                    }
                }
                ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
                    if Chip::new("Start the flight", true).show(ui).clicked() {
                        cx.send(TestFlight);
                    }
                });
            });
            ui.add_space(6.0);
            // The height is fixed, so that the tabs stay under the pointer.
            ui.set_min_height(ui.available_height());
            let picture_height = if ui.is_compact() { 46.0 } else { 88.0 };
            ListView::new(&mut self.list, self.candidates.len())
                .columns(((ui.available_width() / MIN_CARD_WIDTH) as usize).max(2))
                .row_height(picture_height + 58.0)
                .footer(&summary, theme::BRIGHT)
                .show(ui, cx, |ui, tile| {
                    let candidate = &self.candidates[tile.index];
                    show_card(candidate, picture_height, ui);
                    if let count @ 1.. =
                        self.chosen.iter().filter(|chosen| chosen.is(candidate)).count()
                    {
                        let corner = tile.rect.right_top() + vec2(-10.0, 8.0);
                        ui.painter().draw_text(
                            corner,
                            Align2::RIGHT_TOP,
                            &format!("× {count}"),
                            theme::FIGURE.in_colour(theme::LIME),
                        );
                    }
                });
        });
    }
}

fn show_card(Candidate { layout, pilot, tier }: &Candidate, picture_height: f32, ui: &mut Ui) {
    let (_, picture) = ui.allocate_space(vec2(ui.available_width(), picture_height));
    paint_portrait(ui.painter(), picture, 12.0, hullsong_scene::design_portrait(layout));
    ui.cell(ui.available_width(), Align::Min, layout.design().name(), theme::FIGURE);
    let sort = match tier {
        Some(tier) => format!("{} {tier}", pilot.title().unwrap_or("Hulk")),
        None => layout.design().pilot().title().into(),
    };
    ui.name_and_value(
        (&sort, theme::LABEL),
        (&layout.value().to_string(), theme::LABEL.in_colour(theme::GOLD)),
    );
}

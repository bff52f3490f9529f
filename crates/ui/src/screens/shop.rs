//! The trading post, and the blueprints that a Warden leaves.

use hullsong_economy::{Amount, Pixels, Resource, Stores, Supplies, Ware};

use crate::prelude::*;

/// A stepper crosses a full store in about this many steps.
const STEPS: u64 = 20;
/// A store with less room than this counts as full.
const MIN_ROOM: Amount = Amount::from_thousandths(50);

#[derive(Default)]
pub(crate) struct Shop {
    /// The quantities that the player has set. A resource at zero is offered as a fill-up.
    quantities: Supplies,
}

impl PageSource for Shop {
    fn page(&self, cx: &Context) -> Option<Page> {
        let run = cx.view.run()?;
        let shop = run.system().shop()?;
        let stores = cx.view.player()?.ship().stores();
        let resources =
            Resource::ALL.map(|kind| self.resource_row(kind, stores, run.player().pixels()));
        let repair = Row::new("Repair the ship", Order::Repair)
            .price(run.check(&Order::Repair).unwrap_or(run.player().repair_fee()))
            .about(
                "Each hurt or lost part costs a tenth of its price. It repairs from the core \
                 outward, as far as your Pixels reach.",
            );
        let refit = Row::new("Refit", Route::Refit)
            .about("Place what you have bought. You can refit anywhere that no enemy is alerted.");
        let information = INFORMATION_ON_SALE.map(|information| {
            let (name, detail) = information_text(information);
            Row::new(name, Order::BuyInformation(information))
                .detail(detail)
                .price(run.travel().price_of_information(information))
                .about("The map plans routes by what you know.")
        });
        let subtitle =
            "An upgrade or a blueprint lets you place that part, for the rest of the run.";
        let page = Page::new(format!("{} trading post", run.location_name()), subtitle)
            .purse(run.player().pixels())
            .section("UPGRADES", shop.upgrades().iter().filter_map(|ware| ware_row(ware, run)))
            .section("BLUEPRINTS", shop.blueprints().iter().filter_map(|ware| ware_row(ware, run)))
            .section("RESOURCES", resources)
            .section("YOUR SHIP", [repair, refit])
            .rows(run.cargo().items().next().map(|_| Row::new("Sell cargo", Route::Cargo)))
            .section("INFORMATION", information);
        Some(page)
    }

    fn step(&mut self, row: &Row, is_up: bool, cx: &Context) {
        let ScreenAction::Order(Order::BuyResource(resource, amount)) = row.action else { return };
        let Some(player) = cx.view.player() else { return };
        // A step is a whole number of lots, so that its price is a whole number of Pixels.
        let lot = if resource == Resource::Electricity { 100 } else { 1000 * resource.rate().0 };
        let capacity = player.ship().stores().capacity()[resource].thousandths();
        let step = (capacity / STEPS / lot).max(1) * lot;
        let amount = amount.thousandths();
        let steps = if is_up { amount / step + 1 } else { amount.saturating_sub(1) / step };
        self.quantities[resource] = Amount::from_thousandths(steps.max(1) * step);
    }
}

impl Shop {
    fn resource_row(&self, resource: Resource, stores: &Stores, purse: Pixels) -> Row {
        let held = stores.held()[resource].units();
        let aboard = format!("{held:.1} / {:.1}", stores.capacity()[resource].units());
        let (units, pixels) = resource.rate();
        let rate = format!("{units} for {}.", counted(pixels.count() as usize, "Pixel"));
        let row = |action| Row::new(resource.title(), action).detail(&aboard).about(rate);
        if stores.room(resource) < MIN_ROOM {
            return row(ScreenAction::Refuse("There is no room for more."));
        }
        let most = stores.room(resource).min(resource.most_for(purse));
        let wanted = self.quantities[resource];
        let amount = if wanted == Amount::ZERO { most } else { wanted.min(most) };
        if amount == Amount::ZERO {
            // An order for the least amount lets the game say why none can be bought.
            return row(Order::BuyResource(resource, Amount::from_thousandths(1)).into());
        }
        let mut row =
            row(Order::BuyResource(resource, amount).into()).price(resource.price(amount));
        row.has_stepper = true;
        row.detail(format!("{aboard}. Buy {:.1}", amount.units()))
    }
}

/// The choice of one blueprint from a dead Warden.
pub(crate) fn spoils(run: RunView) -> Page {
    let rows = run.spoils().iter().filter_map(|kind| {
        let part = run.content().catalogue().get(kind).ok()?;
        let lines = vec![
            (part.description.clone(), theme::BRIGHT),
            (format!("Each costs {} Pixels to place", part.price), theme::GOLD),
        ];
        let card =
            Card { tag: "Blueprint".into(), colour: theme::ACCENT, lines, ..Card::default() };
        let take = ScreenAction::OrderAndClose(Order::TakeSpoil(kind.clone()));
        Some(part_row(kind, take, run)?.about("").card(card))
    });
    let subtitle = "Take one. You can place that part for the rest of the run.";
    Page::new("The Warden's blueprints", subtitle).rows(rows)
}

fn ware_row(ware: &Ware, run: RunView) -> Option<Row> {
    let row = part_row(&ware.kind, Order::Buy(ware.kind.clone()).into(), run)?;
    let is_owned = run.player().blueprints().has(&ware.kind);
    if is_owned {
        return Some(row.value("owned", theme::DIM));
    }
    let row = row.price(ware.price);
    let Some(fitting) = run.player().fitting(&ware.kind) else { return Some(row) };
    let about = format!(
        "It costs {} Pixels, and {} more to fit in place of {} of yours: {} in all.",
        ware.price,
        fitting.price,
        counted(fitting.parts, "part"),
        ware.price + fitting.price
    );
    Some(row.about(about).on_erase("Buy and fit", Order::BuyAndFit(ware.kind.clone())))
}

fn part_row(kind: &str, action: ScreenAction, run: RunView) -> Option<Row> {
    let catalogue = run.content().catalogue();
    let part = catalogue.get(kind).ok()?;
    let detail = match run.player().blueprints().best(part.base_kind(), catalogue) {
        Some(owned) if owned.grade() < part.grade() => upgrade_gains(owned, part),
        _ => part.description.clone(),
    };
    let about = format!("{} Each one costs {} Pixels to place.", part.description, part.price);
    let mut row = Row::new(&part.name, action).detail(detail).about(about);
    row.icon = Some(part.clone());
    Some(row)
}

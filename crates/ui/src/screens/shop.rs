//! The trading post, and the blueprints that are won.

use hullsong_economy::{Amount, Pixels, Resource, Stores, Supplies, Ware};
use hullsong_ship::Prototype;

use crate::prelude::*;

/// A stepper crosses a full store in about this many steps.
const STEPS: u64 = 20;
/// A store with less room than this counts as full.
const MIN_ROOM: Amount = Amount::from_thousandths(50);

/// The trading post's wares as cards, and one more card that leads to its [`Services`].
pub(crate) fn wares(run: RunView) -> Option<Page> {
    let shop = run.system().shop()?;
    let stores = run.player().ship().ok()?.stores();
    let levels = Resource::ALL.map(|kind| format!("{} {}", kind.title(), level(kind, stores)));
    let fee = run.player().repair_fee();
    let repair = (fee.count() > 0).then(|| format!("Repair: {fee} Pixels"));
    let card = Card {
        tag: "Services".into(),
        colour: theme::LIME,
        ships: vec![run.content().run().station.clone()],
        lines: vec![(join_facts(levels), theme::BRIGHT), (repair.unwrap_or_default(), theme::GOLD)],
    };
    let services = Row::new("Supplies and repairs", Route::ShopServices)
        .about("Buy fuel, ammo, electricity and charts. Repair or refit the ship, and sell cargo.")
        .card(card);
    let wares = shop.upgrades().iter().chain(shop.blueprints());
    let subtitle = "An upgrade or a blueprint lets you place that part for the rest of the run.";
    let page = Page::new(format!("{} trading post", run.location_name()), subtitle);
    Some(
        page.purse(run.player().pixels())
            .rows(wares.filter_map(|ware| ware_row(ware, run)))
            .rows([services]),
    )
}

/// How much of a `resource` is aboard, and how much fits: “122 / 140”.
fn level(resource: Resource, stores: &Stores) -> String {
    format!("{:.0} / {:.0}", stores.held()[resource].units(), stores.capacity()[resource].units())
}

/// The trading post's resources, repairs and information.
#[derive(Default)]
pub(crate) struct Services {
    /// The quantities that the player has set. A resource at zero is offered as a fill-up.
    quantities: Supplies,
}

impl PageSource for Services {
    fn page(&self, cx: &Context) -> Option<Page> {
        let run = cx.view.run()?;
        run.system().shop()?;
        let stores = cx.view.player()?.ship().stores();
        let resources =
            Resource::ALL.map(|kind| self.resource_row(kind, stores, run.player().pixels()));
        let repair = Row::new("Repair the ship", Order::Repair)
            .price(run.check(&Order::Repair).unwrap_or(run.player().repair_fee()))
            .about(
                "Each damaged or lost part costs 10% of its price. If you are short of Pixels, the \
                 parts nearest the core come first.",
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
        let page = Page::new("Supplies and repairs", run.location_name())
            .purse(run.player().pixels())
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

impl Services {
    fn resource_row(&self, resource: Resource, stores: &Stores, purse: Pixels) -> Row {
        let aboard = level(resource, stores);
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
        let is_fill_up = amount == stores.room(resource);
        row.detail(if is_fill_up {
            format!("{aboard}. Fill up")
        } else {
            format!("{aboard}. Buy {:.1}", amount.units())
        })
    }
}

/// The choice of one blueprint from a dead Warden or a mission.
pub(crate) fn spoils(run: RunView) -> Page {
    let rows = run.spoils().iter().filter_map(|kind| {
        let part = run.content().catalogue().get(kind).ok()?;
        let lines = vec![
            (part.description.clone(), theme::BRIGHT),
            (key_figures(part, run), theme::DIM),
            (format!("Each costs {} Pixels to place", part.price), theme::GOLD),
        ];
        let card =
            Card { tag: "Blueprint".into(), colour: theme::ACCENT, lines, ..Card::default() };
        let take = ScreenAction::OrderAndClose(Order::TakeSpoil(kind.clone()));
        Some(part_row(kind, take, run)?.about("").card(card))
    });
    let ahead = run.map().guarded_gates().map(|gate| run.galaxy().tier(gate));
    let warden = ahead.filter(|&tier| tier >= run.system().tier()).min();
    let advice =
        warden.map(|tier| format!(" The next Warden: {}", run.content().warden(tier).advice));
    let subtitle = format!(
        "Take one. You can place that part for the rest of the run.{}",
        advice.unwrap_or_default()
    );
    Page::new("Blueprints", subtitle).rows(rows)
}

fn ware_row(ware: &Ware, run: RunView) -> Option<Row> {
    let buy = Order::Buy(ware.kind.clone());
    let part = run.content().catalogue().get(&ware.kind).ok()?;
    let row = part_row(&ware.kind, buy.clone().into(), run)?;
    let (tag, colour) =
        if part.grade() > 1 { ("Upgrade", theme::GOLD) } else { ("Blueprint", theme::ACCENT) };
    let card = |cost: String, total: Pixels| Card {
        tag: format!("{tag}  ·  {} Pixels", ware.price),
        colour,
        lines: vec![
            (part_gain(part, run), theme::BRIGHT),
            (cost, if total <= run.player().pixels() { theme::LIME } else { theme::ORANGE }),
        ],
        ..Card::default()
    };
    if run.player().blueprints().has(&ware.kind) {
        return Some(
            row.value("owned", theme::DIM).card(card("You own this".into(), Pixels::default())),
        );
    }
    let row = row.price(ware.price);
    Some(match run.player().fitting(&ware.kind) {
        Some(fitting) => {
            let (parts, total) = (counted(fitting.parts, "part"), ware.price + fitting.price);
            row.card(card(format!("{total} Pixels to buy it and upgrade your {parts}"), total))
                .on_erase("Buy and fit", Order::BuyAndFit(ware.kind.clone()))
        }
        None => {
            let total = ware.price + part.price;
            let cost = format!("{total} Pixels to buy it and place one");
            let mut row = row.card(card(cost, total)).on_erase("Buy and refit", buy);
            row.after_erase = Some(Route::Refit);
            row
        }
    })
}

/// What a `part` does or, if the player has a lower grade of it, how much better it is.
fn part_gain(part: &Prototype, run: RunView) -> String {
    match run.player().blueprints().best(part.base_kind(), run.content().catalogue()) {
        Some(owned) if owned.grade() < part.grade() => upgrade_gains(owned, part),
        _ => part.description.clone(),
    }
}

/// A `part`'s first two figures, and the load that it puts on the core.
fn key_figures(part: &Prototype, run: RunView) -> String {
    let ps_m = run.player().ship().map_or(0.0, |ship| ship.layout().ps_m());
    let figures = part_figures(part, run.content().catalogue(), ps_m).into_iter().enumerate();
    let shown = figures.filter(|(place, figure)| *place < 2 || figure.label == "Core load");
    join_facts(shown.map(|(_, figure)| format!("{} {}", figure.label, figure.text)))
}

fn part_row(kind: &str, action: ScreenAction, run: RunView) -> Option<Row> {
    let part = run.content().catalogue().get(kind).ok()?;
    let about =
        format!("{}. Each one costs {} Pixels to place.", key_figures(part, run), part.price);
    let mut row = Row::new(&part.name, action).about(about);
    row.icon = Some(part.clone());
    Some(row)
}

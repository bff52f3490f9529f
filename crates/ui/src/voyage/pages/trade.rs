//! The shop, and what a Warden leaves.

use hullsong_economy::{Amount, Pixels, Resource, Stores, Supplies, Ware};
use hullsong_game::{Information, Order, RunView, View};
use hullsong_ship::{Prototype, Shot};

use super::{Board, Deed, Page, Row, price, section};
use crate::{theme, voyage::Exit, words::in_a_row};

/// A quantity is dialled in about this many steps of a full store.
const STEPS: u64 = 20;
/// A store with less room than this is as good as full.
const LEAST_ROOM: Amount = Amount::from_thousandths(50);
/// What a trader can tell, with its name and a line on it.
pub(super) const INFORMATION: [(Information, &str, &str); 3] = [
    (Information::Wormholes, "Wormhole chart", "Of this system, and of those that they lead to"),
    (Information::Address, "A gate's address", "A tier or two ahead"),
    (Information::AddressList, "A trader's list", "Four such addresses"),
];

pub(super) fn shop(quantities: [Option<Amount>; 3], run: RunView, view: View) -> Board {
    let (Some(shop), Some(player)) = (run.shop(), view.player()) else { return Board::default() };
    let wares = |wares: &[Ware]| wares.iter().filter_map(|it| ware(it, run)).collect::<Vec<_>>();
    let resources =
        Resource::ALL.map(|it| resource(it, quantities, player.ship().stores(), run.pixels()));
    let repair = Row {
        figure: price(run.check(&Order::Repair).unwrap_or(run.repair_fee())),
        about:
            "Each hurt or lost part costs a tenth of its price. It repairs from the core outward, \
                as far as your Pixels reach."
                .into(),
        ..Row::new("Repair the ship", Deed::Order(Order::Repair))
    };
    let refit = Row {
        about: "Place what you have bought. You can refit anywhere that no enemy is alerted."
            .into(),
        ..Row::new("Refit", Deed::Exit(Exit::Refit))
    };
    let rows = section("UPGRADES", wares(shop.upgrades()))
        .chain(section("BLUEPRINTS", wares(shop.blueprints())))
        .chain(section("RESOURCES", resources))
        .chain(section(
            "YOUR SHIP",
            [repair, refit]
                .into_iter()
                .chain(run.cargo().next().map(|_| Row::new("Sell cargo", Deed::Open(Page::Cargo)))),
        ))
        .chain(section("INFORMATION", information(run)));
    Board {
        title: format!("{} TRADING POST", run.name().to_uppercase()),
        line: "An upgrade or a blueprint lets you place that part, for the rest of the run.".into(),
        purse: format!("{} Pixels", run.pixels()),
        rows: rows.collect(),
        ..Board::default()
    }
}

fn information(run: RunView) -> [Row; 3] {
    INFORMATION.map(|(it, name, detail)| Row {
        detail: detail.into(),
        figure: price(run.price_of_information(it)),
        about: "The map plans routes by what you know.".into(),
        ..Row::new(name, Deed::Order(Order::Ask(it)))
    })
}

fn ware(ware: &Ware, run: RunView) -> Option<Row> {
    let row = part_row(&ware.kind, Deed::Order(Order::Buy(ware.kind.clone())), run)?;
    let figure = if run.blueprints().has(&ware.kind) {
        ("owned".into(), theme::DIM)
    } else {
        price(ware.price)
    };
    Some(Row { figure, ..row })
}

fn part_row(kind: &str, deed: Deed, run: RunView) -> Option<Row> {
    let catalogue = run.content().catalogue();
    let part = catalogue.get(kind).ok()?;
    let owned =
        run.blueprints().best(part.plain_kind(), catalogue).filter(|it| it.grade() < part.grade());
    Some(Row {
        icon: Some(part.clone()),
        detail: owned.map_or_else(|| part.description.clone(), |old| gains(old, part)),
        about: format!("{} Each one costs {} Pixels to place.", part.description, part.price),
        ..Row::new(&part.name, deed)
    })
}

/// How one grade betters another.
fn gains(old: &Prototype, new: &Prototype) -> String {
    let total = |supplies: Supplies| Resource::ALL.map(|it| supplies[it].units()).iter().sum();
    let figures = |part: &Prototype| {
        let machines = &part.machines;
        let damage = machines.gun.filter(|it| !it.last_resort).and_then(|gun| match gun.shot {
            Shot::Beam(beam) => Some(beam.damage),
            Shot::Shell(shell) => Some(shell.damage),
            _ => None,
        });
        [
            ("damage", damage),
            ("thrust", machines.rocket.map(|it| it.thrust_n)),
            (
                "output",
                machines
                    .generator
                    .map(|it| it.electricity_per_s.units())
                    .or(machines.repair.map(|it| it.health_per_s))
                    .or(machines.press.map(|it| it.ammo_per_s.units()))
                    .or(machines.wheel.map(|it| it.torque_nm))
                    .or(machines.point_defence.map(|it| 1.0 / it.cooldown_s))
                    .or(machines.shield.map(|it| 1.0 / it.heat_mj_per_damage))
                    .or(machines.trickle.map(total)),
            ),
            ("capacity", machines.store.map(total)),
            ("health", Some(part.health)),
        ]
    };
    let gain = |((name, old), (_, new)): ((_, Option<f32>), (_, Option<f32>))| {
        Some(format!("+{:.0}% {name}", 100.0 * (new? / old.filter(|&it| it > 0.0)? - 1.0)))
    };
    in_a_row(figures(old).into_iter().zip(figures(new)).filter_map(gain))
}

fn resource(
    resource: Resource,
    quantities: [Option<Amount>; 3],
    stores: &Stores,
    purse: Pixels,
) -> Row {
    let is_full = stores.room(resource) < LEAST_ROOM;
    let most =
        if is_full { Amount::ZERO } else { stores.room(resource) }.min(resource.most_for(purse));
    let amount = quantities[resource as usize].map_or(most, |it| it.min(most));
    let (units, pixels) = resource.rate();
    let lot = if resource == Resource::Electricity { 100 } else { 1000 * units };
    let step = (stores.capacity()[resource].thousandths() / STEPS / lot).max(1) * lot;
    let dial = |thousandths: u64| {
        let mut quantities = quantities;
        quantities[resource as usize] = Some(Amount::from_thousandths(thousandths.max(step)));
        Page::Shop(quantities)
    };
    let [held, capacity] = [stores.held(), stores.capacity()].map(|it| it[resource].units());
    let is_buyable = amount > Amount::ZERO;
    Row {
        detail: match is_buyable {
            true => format!("+{:.1}, with {held:.1} of {capacity:.1} aboard", amount.units()),
            false => format!("{held:.1} of {capacity:.1} aboard"),
        },
        figure: price(resource.price(amount)),
        about: format!(
            "{units} for {pixels} {}.",
            if pixels.count() == 1 { "Pixel" } else { "Pixels" }
        ),
        steps: is_buyable.then(|| {
            [
                dial(amount.thousandths().saturating_sub(1) / step * step),
                dial((amount.thousandths() / step + 1) * step),
            ]
        }),
        // With nothing to buy, the least there is gets the reason why.
        ..Row::new(
            resource.title(),
            if is_full {
                Deed::Refuse("There is no room for more.")
            } else {
                Deed::Order(Order::Load(resource, amount.max(Amount::from_thousandths(1))))
            },
        )
    }
}

pub(super) fn spoils(run: RunView) -> Board {
    let row =
        |kind: &String| part_row(kind, Deed::OrderAndClose(Order::TakeSpoil(kind.clone())), run);
    Board {
        title: "THE WARDEN'S BLUEPRINTS".into(),
        line: "Take one. You can place that part for the rest of the run.".into(),
        rows: run.spoils().iter().filter_map(row).collect(),
        ..Board::default()
    }
}

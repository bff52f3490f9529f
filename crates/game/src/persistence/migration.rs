//! Upgrades a save or a recording from format 1 to the current format. It works on the decoded value,
//! so no type has to know how it used to be stored.
//!
//! A value that is not shaped as expected is left alone or becomes nil, and is then refused by the
//! type that reads it. A tuple that has become a struct needs no step, because serde reads a struct
//! from a list in the order of its fields.

mod health;
mod renames;

use rmpv::Value;

use self::renames::{
    RENAMED_DEPARTURES, RENAMED_FLIGHTS, RENAMED_ORDERS, rename_fields, rename_variant,
};
use super::FileKind;

/// Upgrades the whole `envelope` of a file of format 1.
pub(super) fn from_format_1(kind: FileKind, envelope: &mut Value) {
    let Some(contents) = field(envelope, "contents") else { return };
    rename_fields(contents);
    health::rescale(contents);
    give_wardens_phases(contents);
    match kind {
        FileKind::Save => migrate_save(contents),
        // Format 1 had no profile.
        FileKind::Profile => {}
        FileKind::Recording => {
            if let Some(start) = field(contents, "start") {
                migrate_save(start);
            }
            for timed_command in items(field(contents, "commands")) {
                if let [_tick, command] = items(Some(timed_command)) {
                    migrate_command(command);
                }
            }
        }
    }
}

/// Makes each stored Warden's way of flying its only phase, and its ramming a charge.
fn give_wardens_phases(value: &mut Value) {
    if let Some(tactics) = field(value, "Warden").and_then(|warden| field(warden, "tactics")) {
        let aim = map([("charge", map([("ps_s", 4.into())]))]);
        let charge = map([("aim", aim), ("wind_up_s", 2.into()), ("lasts_s", 3.into())]);
        let attacks =
            Vec::from_iter((take(tactics, "rams") == Value::Boolean(true)).then_some(charge));
        let phase = moved(tactics, &["stand_off_ps", "circling_ps_s", "turn_deg_s", "spins"], []);
        *tactics = map([("phases", vec![phase].into()), ("attacks", attacks.into())]);
    }
    inner_values(value).for_each(give_wardens_phases);
}

/// The items of a list, or the values of a map.
fn inner_values(value: &mut Value) -> impl Iterator<Item = &mut Value> {
    let (items, entries): (&mut [_], &mut [_]) = match value {
        Value::Array(items) => (items, &mut []),
        Value::Map(entries) => (&mut [], entries),
        _ => (&mut [], &mut []),
    };
    items.iter_mut().chain(entries.iter_mut().map(|(_, inner)| inner))
}

fn migrate_command(command: &mut Value) {
    if let Some(order) = field(command, "Order") {
        rename_variant(order, RENAMED_ORDERS);
        if let Some(departure) = field(order, "Depart") {
            rename_variant(departure, RENAMED_DEPARTURES);
        }
    }
    *command = map([("player", 0.into()), ("command", std::mem::replace(command, Value::Nil))]);
}

fn migrate_save(save: &mut Value) {
    // The physics engine's state holds the masses that parts had in format 1.
    take(save, "physics");
    let mode = field(save, "game").and_then(|game| field(game, "mode"));
    let Some(run) = mode.and_then(|mode| field(mode, "Run")) else { return };
    let location = field(run, "here").map_or(Value::Nil, |here| take(here, "name"));
    migrate_run(run);
    if let Value::Map(entries) = save {
        entries.push(("location".into(), location));
    }
}

/// Regroups the fields of a run by subsystem.
fn migrate_run(run: &mut Value) {
    let [mut here, mut chart, mut lore, mut meetings, mut stats] =
        ["here", "chart", "lore", "meetings", "record"].map(|name| take(run, name));
    let mut cruise = take(&mut here, "cruise");
    let strays = take(&mut here, "strays");
    let is_between_stars = !strays.is_nil();
    let no_residents = map([("residents", Value::Array(Vec::new()))]);
    if let Some(Value::Map(kills)) = field(&mut stats, "kills") {
        for (stock_name, _) in kills {
            *stock_name = family_and_tier(stock_name).unwrap_or(Value::Nil);
        }
    }
    let mut log = take(&mut meetings, "log");
    for entry in items(Some(&mut log)) {
        let subject = Value::Array(vec![take(entry, "topic"), take(entry, "title")]);
        *entry = moved(
            entry,
            &["line>message", "at>square", "points", "note"],
            [("subject", map([("Titled", subject)]))],
        );
    }

    let travel = map([
        ("transit", migrate_transit(take(run, "passage"))),
        ("portal_opening", take(&mut here, "opening")),
        ("dialling", take(&mut here, "dialling")),
        ("slingshot_rad", take(&mut here, "swept_rad")),
        ("knowledge", lore.clone()),
    ]);
    let autopilot = moved(
        &mut cruise,
        &["bound_for>trip", "headway>closest_approach", "hold", "is_hurried>is_fast_forward"],
        [("has_player_steered", take(&mut here, "has_moved"))],
    );
    let exploration = moved(
        &mut chart,
        &[
            "visited",
            "scouted",
            "seen",
            "explored>marked_explored",
            "crossed",
            "notes",
            "course",
            "is_the_players>is_course_manual",
        ],
        [
            ("between_stars", if is_between_stars { strays } else { no_residents }),
            ("wanderer", take(&mut lore, "pocket")),
            ("erased", take(&mut meetings, "erased")),
        ],
    );
    let system = moved(
        &mut here,
        &[
            "at>square",
            "tier",
            "bridges",
            "wormholes",
            "ticks",
            "tree",
            "sky>live",
            "present>active_ships",
            "pursuers",
            "has_docked",
            "was_seen>was_player_seen",
        ],
        [("is_between_stars", is_between_stars.into())],
    );
    grant_blueprints(run);
    let player = [
        "player>ship",
        "difficulty",
        "helm",
        "design",
        "ghost",
        "purse",
        "blueprints",
        "lost_ticks",
        "earlier_totals",
    ];
    let encounters = [
        "stories>active",
        "called>queued",
        "met",
        "lull>quiet_systems",
        "ships_cast>last_ship_number",
    ];
    let subsystems = [
        ("seed", moved(run, &["seed>text", "galaxy_seed", "event_seed"], [])),
        ("stats", stats),
        ("researcher", moved(run, &["research", "cleared"], [])),
        ("player", moved(run, &player, [("has_free_refit", true.into())])),
        ("cargo", take(&mut meetings, "cargo")),
        ("exploration", exploration),
        ("system", system),
        ("travel", travel),
        ("autopilot", autopilot),
        ("encounters", moved(&mut meetings, &encounters, [])),
        ("relations", moved(&mut meetings, &["relations>by_people", "forsaken>abandoned"], [])),
        ("planets", moved(&mut meetings, &["worlds>visited", "landing"], [])),
        ("finds", moved(&mut meetings, &["watch>standing_order", "markers", "spent>found"], [])),
        ("logbook", log),
    ];
    *run =
        moved(run, &["combat>rng", "wardens", "songbook", "matter>lives", "staging"], subsystems);
}

/// Adds the wedges that every run now starts with. A ship that is too large for the small core gets
/// the larger ones too, in the grades of the small one that the player owns.
fn grant_blueprints(run: &mut Value) {
    let parts = items(field(run, "design").and_then(|design| field(design, "parts"))).len();
    let Some(Value::Array(kinds)) = field(run, "blueprints") else { return };
    let grades =
        Vec::from_iter(kinds.iter().filter_map(|kind| kind.as_str()?.strip_prefix("core")));
    let grades = grades.iter().filter(|grade| ["", "-2", "-3", "-4"].contains(grade));
    let cores =
        [("large-core", 60), ("grand-core", 200)].into_iter().filter(|&(_, from)| parts >= from);
    let cores =
        cores.flat_map(|(core, _)| grades.clone().map(move |grade| format!("{core}{grade}")));
    let granted = Vec::from_iter(cores.chain(["long-wedge".into(), "fin-wedge".into()]));
    kinds.extend(granted.into_iter().map(Value::from));
}

fn migrate_transit(mut passage: Value) -> Value {
    if passage.is_nil() {
        return passage;
    }
    if let Some(flight) = field(&mut passage, "flight") {
        rename_variant(flight, RENAMED_FLIGHTS);
    }
    let track = moved(&mut passage, &["at>position_ly", "ticks", "rocks"], []);
    moved(&mut passage, &["way", "flight", "velocity", "followers>pursuers"], [("track", track)])
}

/// Splits the name of a stock ship, such as `hawk-3`.
fn family_and_tier(stock_name: &Value) -> Option<Value> {
    let (family, tier) = stock_name.as_str()?.split_once('-')?;
    Some(Value::Array(vec![family.into(), tier.parse::<u32>().ok()?.into()]))
}

fn field<'a>(value: &'a mut Value, name: &str) -> Option<&'a mut Value> {
    let Value::Map(entries) = value else { return None };
    entries.iter_mut().find(|(key, _)| key.as_str() == Some(name)).map(|(_, inner)| inner)
}

fn take(value: &mut Value, name: &str) -> Value {
    field(value, name).map_or(Value::Nil, |inner| std::mem::replace(inner, Value::Nil))
}

fn items(list: Option<&mut Value>) -> &mut [Value] {
    if let Some(Value::Array(items)) = list { items } else { &mut [] }
}

fn map<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    Value::Map(fields.into_iter().map(|(name, value)| (name.into(), value)).collect())
}

/// A new struct of some `fields` that are taken `from` an old one, and some `more`. A field that is
/// written `old>new` is renamed on the way.
fn moved<const N: usize>(from: &mut Value, fields: &[&str], more: [(&str, Value); N]) -> Value {
    let taken = fields.iter().map(|&name| {
        let (old, new) = name.split_once('>').unwrap_or((name, name));
        (new, take(from, old))
    });
    map(taken.chain(more))
}

#[cfg(test)]
mod tests {
    use hullsong_travel::{Dialling, PortalOpening};
    use serde::de::DeserializeOwned;

    use super::*;
    use crate::{Command, Destination, Order, PlayerCommand, Site};

    /// Migrates a value of format 1 that is given as JSON, and reads it.
    fn migrated<T: DeserializeOwned>(json: &str, migrate: fn(&mut Value)) -> T {
        let json: serde_json::Value = serde_json::from_str(json).unwrap();
        let mut value =
            rmpv::decode::read_value(&mut &rmp_serde::to_vec(&json).unwrap()[..]).unwrap();
        rename_fields(&mut value);
        migrate(&mut value);
        let mut bytes = Vec::new();
        rmpv::encode::write_value(&mut bytes, &value).unwrap();
        rmp_serde::from_slice(&bytes).unwrap_or_else(|error| panic!("{json}: {error}"))
    }

    fn order(json: &str) -> Order {
        let PlayerCommand { command: Command::Order(order), .. } =
            migrated(&format!(r#"{{"Order": {json}}}"#), migrate_command)
        else {
            panic!("{json} is no order")
        };
        order
    }

    /// The released recordings hold few of these.
    #[test]
    fn every_renamed_order_is_read() {
        let orders = r#"{"Load": ["fuel", 1]}; {"Ask": "Address"}; "SetMatter"; {"FreeMatter": 0};
            {"TriggerMatter": 0}; {"Note": [SQUARE, "a"]}; {"Hurry": true}; "Scan"; {"Plant": "Twins"};
            {"Use": 1}; {"Treasure": 1}; "Report"; {"Watch": "stop"}; {"Annotate": [0, "a"]}"#;
        let square = serde_json::to_string(&hullsong_galaxy::CENTRE).unwrap();
        let orders = orders.replace("SQUARE", &square);
        for (json, (_, name)) in orders.split(';').zip(RENAMED_ORDERS) {
            assert!(format!("{:?}", order(json)).starts_with(name), "{json}");
        }
        for (json, (_, name)) in
            [r#"{"Catch": 0}"#, r#""Panic""#, r#"{"Use": "Key"}"#].iter().zip(RENAMED_DEPARTURES)
        {
            let Order::Depart(departure) = order(&format!(r#"{{"Depart": {json}}}"#)) else {
                panic!("{json}")
            };
            assert!(format!("{departure:?}").starts_with(name), "{json}");
        }
        assert_eq!(
            order(r#"{"Autopilot": {"Member": 2}}"#),
            Order::Autopilot(Some(Destination::Body(2)))
        );
        let wormhole = Destination::Site(Site::Wormhole(hullsong_galaxy::CENTRE));
        assert_eq!(
            order(&format!(r#"{{"Autopilot": {{"Site": {{"Mouth": {square}}}}}}}"#)),
            Order::Autopilot(Some(wormhole))
        );
    }

    /// No released save was made at these moments.
    #[test]
    fn a_portal_that_is_opening_and_a_gate_that_is_dialling_are_read() {
        let galaxy = hullsong_galaxy::Galaxy::new(1);
        let bridge =
            serde_json::json!({ "bridge": galaxy.bridges(galaxy.home())[0], "progress": 2400 });
        assert_eq!(migrated::<PortalOpening>(&bridge.to_string(), |_| {}).fraction(), 0.5);
        let dialling = serde_json::json!({
            "address": galaxy.gate_key().address(galaxy.home()),
            "answer": hullsong_galaxy::DialResponse::Open,
            "to": galaxy.home(),
            "ticks": 28,
            "is_the_players": true,
        });
        assert_eq!(migrated::<Dialling>(&dialling.to_string(), |_| {}).lamps(), 2);
    }
}

//! Upgrades a save or a recording from format 1 to the current format. It works on the decoded value,
//! so no type has to know how it used to be stored.
//!
//! A value that is not shaped as expected is left alone or becomes nil, and is then refused by the
//! type that reads it. A tuple that has become a struct needs no step, because serde reads a struct
//! from a list in the order of its fields.

use rmpv::Value;

use super::FileKind;

/// The fields of one struct that have new names.
struct Renamed {
    /// Fields that, with the first renamed one, tell this struct from every other.
    also_has: &'static [&'static str],
    fields: &'static [(&'static str, &'static str)],
}

const fn renamed(
    also_has: &'static [&'static str],
    fields: &'static [(&'static str, &'static str)],
) -> Renamed {
    Renamed { also_has, fields }
}

/// These structs are found by their fields, because most can lie in several places.
const RENAMED_FIELDS: &[Renamed] = &[
    // Ships, their pilots and the arena.
    renamed(&["state"], &[("parted", "severed_inputs")]),
    renamed(
        &["stores"],
        &[
            ("fragility", "damage_factor"),
            ("released", "decoupled"),
            ("board", "signals"),
            ("swings", "gimbals_rad"),
            ("guards", "defences"),
            ("spells", "song_effects"),
        ],
    ),
    renamed(&["by"], &[("of", "parts"), ("by", "modifier")]),
    renamed(&["pilot"], &[("ground", "landing")]),
    renamed(&[], &[("mind", "behaviour"), ("lookout", "targeting"), ("berth", "autopilot_target")]),
    renamed(&["remaining"], &[("then", "successor")]),
    renamed(&[], &[("clock", "cycle_ticks")]),
    renamed(&[], &[("squared_up", "has_faced_target")]),
    renamed(
        &["repertoire"],
        &[("under_way", "automatic_song"), ("last", "last_song"), ("cooldown_ticks", "cooldown")],
    ),
    renamed(&[], &[("craft", "modifier")]),
    renamed(&[], &[("tallies", "stats")]),
    renamed(&[], &[("resting_place", "final_motion")]),
    renamed(&[], &[("set_off_by", "source")]),
    renamed(&[], &[("gift", "refill_budget")]),
    renamed(&[], &[("globes", "bodies"), ("sight", "sight_factor"), ("moorings", "rest_frames")]),
    renamed(&[], &[("shell_pull", "shell_gravity_factor")]),
    // Systems.
    renamed(&["is_hunter"], &[("role", "family"), ("mark", "seed")]),
    renamed(
        &[],
        &[
            ("is_weather_held", "is_weather_paused"),
            ("at", "square"),
            ("members", "bodies"),
            ("top", "barycentre"),
            ("area", "active_area"),
            ("ticks", "weather_ticks"),
        ],
    ),
    renamed(&["condition"], &[("members", "bodies")]),
    renamed(&["globe"], &[("day", "rotation")]),
    renamed(&["orbit"], &[("nature", "kind")]),
    renamed(&["radius_earth"], &[("mark", "seed")]),
    // Travel.
    renamed(&[], &[("places", "known_digits"), ("has_sum", "knows_sum")]),
    renamed(&["twins"], &[("key", "key_destination")]),
    renamed(&["bridge"], &[("progress", "charge")]),
    renamed(
        &["address"],
        &[("answer", "response"), ("to", "target"), ("is_the_players", "is_by_player")],
    ),
    renamed(&[], &[("doubt_ly", "uncertainty_ly")]),
    renamed(&[], &[("fetched_at", "stars_centre")]),
    renamed(&["ticks_since"], &[("range_m", "distance_m")]),
    // The player's progress and possessions.
    renamed(&[], &[("errand_ticks", "owed_clock_ticks"), ("won_at_ticks", "won_at_tick")]),
    renamed(&["spent"], &[("spread", "allocation")]),
    renamed(&[], &[("anchors", "checkpoints"), ("held", "matter")]),
    renamed(&[], &[("is_by_hand", "is_manual"), ("at", "system"), ("items", "last_item")]),
    renamed(&[], &[("numbered", "last_serial"), ("held", "items")]),
    renamed(&["ready_at_tick"], &[("number", "serial")]),
    // Encounters and the lander.
    renamed(&[], &[("things", "actors"), ("text", "message")]),
    renamed(&[], &[("chases_m_s", "chase_speed_m_s"), ("at", "position")]),
    renamed(&["lander"], &[("member", "body")]),
    renamed(
        &[],
        &[
            ("perils", "hazards"),
            ("at", "position"),
            ("zap", "last_stun"),
            ("unhurt_s", "since_damage_s"),
        ],
    ),
    renamed(&["kind", "age_s"], &[("at", "position")]),
    renamed(&["stunned_s"], &[("at", "position")]),
    renamed(&[], &[("fitness", "habitability")]),
    renamed(&[], &[("has_a_wreck", "has_wreck")]),
    // Skirmish and scenarios.
    renamed(&[], &[("programme", "opponents"), ("earlier_goes", "earlier_totals")]),
    renamed(&[], &[("contested", "is_contested"), ("sky", "system")]),
    // Enum variants that hold a value are stored as a map with one key.
    renamed(&[], &[("Mouth", "Wormhole")]),
    renamed(&[], &[("Ring", "RimAt")]),
    renamed(&[], &[("Cast", "Actor")]),
    renamed(&[], &[("Member", "Body")]),
    renamed(&[], &[("Trial", "TestFlight")]),
];

const RENAMED_FLIGHTS: &[(&str, &str)] = &[
    ("Bound", "Timed"),
    ("Hyper", "Hyperspace"),
    ("Above", "AboveSpace"),
    ("Thrown", "Catapult"),
    ("Carried", "Wanderer"),
];

const RENAMED_ORDERS: &[(&str, &str)] = &[
    ("Load", "BuyResource"),
    ("Ask", "BuyInformation"),
    ("SetMatter", "SetCheckpoint"),
    ("FreeMatter", "FreeCheckpoint"),
    ("TriggerMatter", "ReturnToCheckpoint"),
    ("Note", "SetMapNote"),
    ("Hurry", "FastForward"),
    ("Scan", "ScanForWormholes"),
    ("Plant", "PlantArtifact"),
    ("Use", "UseItem"),
    ("Treasure", "SetKeepsake"),
    ("Report", "ReportWorld"),
    ("Watch", "SetStandingOrder"),
    ("Annotate", "SetLogNote"),
];

const RENAMED_DEPARTURES: &[(&str, &str)] =
    &[("Catch", "CatchWormhole"), ("Panic", "PanicTeleport"), ("Use", "Artifact")];

/// The keys of these maps are names that players and mods choose, and not the names of fields.
const MAPS_BY_NAME: [&str; 4] = ["settings", "spent", "allocation", "kills"];

/// The guns that have twice the health that they had in format 1.
const TOUGHENED_GUNS: &[&str] = &[
    "antimatter-gun",
    "cannon",
    "flak",
    "gravity-lance",
    "heavy-laser",
    "laser",
    "lunging-cannon",
    "mass-driver",
    "mine-layer",
    "missile-rack",
    "neutron-gun",
    "plasma-gun",
    "stasis-cannon",
    "turret",
];

/// Upgrades the whole `envelope` of a file of format 1.
pub(super) fn from_format_1(kind: FileKind, envelope: &mut Value) {
    let Some(contents) = field(envelope, "contents") else { return };
    rename_fields(contents);
    toughen_guns(contents);
    give_wardens_phases(contents);
    match kind {
        FileKind::Save => migrate_save(contents),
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

/// Doubles the health of each gun in every stored ship, so that it keeps its share of the new maximum.
fn toughen_guns(value: &mut Value) {
    let design_parts = value["design"]["parts"].as_array().map_or(&[][..], Vec::as_slice);
    let is_toughened = |part: &Value| {
        let kind = part["kind"].as_str().unwrap_or_default();
        TOUGHENED_GUNS.contains(&kind.trim_end_matches(['2', '3', '4']).trim_end_matches('-'))
    };
    let is_gun = Vec::from_iter(design_parts.iter().map(is_toughened));
    let healths = items(field(value, "state").and_then(|state| field(state, "health")));
    for (health, _) in healths.iter_mut().zip(is_gun).filter(|&(_, is_gun)| is_gun) {
        if let Value::F32(health) = health {
            *health *= 2.0;
        }
    }
    inner_values(value).for_each(toughen_guns);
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

fn rename_fields(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(rename_fields),
        Value::Map(entries) => {
            let has = |name: &str| entries.iter().any(|(key, _)| key.as_str() == Some(name));
            let is_match = |renamed: &&Renamed| {
                has(renamed.fields[0].0) && renamed.also_has.iter().all(|name| has(name))
            };
            let renamed =
                RENAMED_FIELDS.iter().find(is_match).map_or(&[][..], |renamed| renamed.fields);
            for (key, inner) in entries {
                rename(key, renamed);
                if !key.as_str().is_some_and(|name| MAPS_BY_NAME.contains(&name)) {
                    rename_fields(inner);
                }
            }
        }
        _ => {}
    }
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

fn rename(name: &mut Value, renames: &[(&str, &str)]) {
    if let Some(&(_, new)) = renames.iter().find(|(old, _)| name.as_str() == Some(old)) {
        *name = new.into();
    }
}

/// Renames the variant of an enum, which is stored as its name or as a map from its name to its value.
fn rename_variant(value: &mut Value, renames: &[(&str, &str)]) {
    match value {
        Value::Map(entries) => entries.iter_mut().for_each(|(name, _)| rename(name, renames)),
        name => rename(name, renames),
    }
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

//! The fields and the variants that have new names since format 1.

use rmpv::Value;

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

pub(super) const RENAMED_FLIGHTS: &[(&str, &str)] = &[
    ("Bound", "Timed"),
    ("Hyper", "Hyperspace"),
    ("Above", "AboveSpace"),
    ("Thrown", "Catapult"),
    ("Carried", "Wanderer"),
];

pub(super) const RENAMED_ORDERS: &[(&str, &str)] = &[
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

pub(super) const RENAMED_DEPARTURES: &[(&str, &str)] =
    &[("Catch", "CatchWormhole"), ("Panic", "PanicTeleport"), ("Use", "Artifact")];

/// The keys of these maps are names that players and mods choose, and not the names of fields.
const MAPS_BY_NAME: [&str; 4] = ["settings", "spent", "allocation", "kills"];

pub(super) fn rename_fields(value: &mut Value) {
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

fn rename(name: &mut Value, renames: &[(&str, &str)]) {
    if let Some(&(_, new)) = renames.iter().find(|(old, _)| name.as_str() == Some(old)) {
        *name = new.into();
    }
}

/// Renames the variant of an enum, which is stored as its name or as a map from its name to its value.
pub(super) fn rename_variant(value: &mut Value, renames: &[(&str, &str)]) {
    match value {
        Value::Map(entries) => entries.iter_mut().for_each(|(name, _)| rename(name, renames)),
        name => rename(name, renames),
    }
}

//! The events of one tick, as lines of text. The names here belong to the test: they stay as they
//! are when a variant is renamed.

use std::collections::BTreeMap;

use hullsong_arena::Event as ArenaEvent;
use hullsong_encounter::LanderEvent;
use hullsong_galaxy::DialResponse;
use hullsong_game::{Event, MissionResult, RunEvent};

use super::state::{artifact_name, list, number, point, square, way_name};

/// One line for each distinct event, with its count. The order within a tick is not pinned.
pub(super) fn describe(events: &[Event]) -> Vec<String> {
    let mut counts = BTreeMap::<String, usize>::new();
    // The health of every part is pinned with the state.
    for event in
        events.iter().filter(|event| !matches!(event, Event::Arena(ArenaEvent::Damaged { .. })))
    {
        *counts.entry(describe_event(event)).or_default() += 1;
        // The loss of the lander also shows the player a message.
        if let Event::Run(RunEvent::LiftedOff { is_lost: true }) = event {
            *counts.entry("message".into()).or_default() += 1;
        }
    }
    counts.into_iter().map(|(event, count)| format!("event {event} x{count}")).collect()
}

fn describe_event(event: &Event) -> String {
    match event {
        Event::Arena(event) => describe_arena_event(event),
        Event::Run(event) => describe_run_event(event),
        Event::Arrived(_) => "ship-arrived".into(),
        Event::WaveBegan => "wave-began".into(),
        Event::WaveCleared => "wave-cleared".into(),
        Event::Rebuilt(_) => "rebuilt".into(),
        Event::Restarted => "new-arena".into(),
    }
}

fn describe_arena_event(event: &ArenaEvent) -> String {
    match *event {
        ArenaEvent::ShellFired { part, at, .. } => format!("shell-fired {part} {}", point(at)),
        ArenaEvent::BeamFired { part, at, length_m, .. } => {
            format!("beam-fired {part} {} {}", point(at), number(length_m))
        }
        ArenaEvent::Hit { part, at, .. } => format!("hit {part} {}", point(at)),
        ArenaEvent::Damaged { .. } => "damaged".into(),
        ArenaEvent::Shielded { at, .. } => format!("shielded {}", point(at)),
        ArenaEvent::Reflected { to, .. } => format!("reflected {}", point(to)),
        ArenaEvent::ShellBurst { at, radius_m, .. } => {
            format!("burst {} {}", point(at), number(radius_m))
        }
        ArenaEvent::Intercepted { at, .. } => format!("intercepted {}", point(at)),
        ArenaEvent::VeilRaised { at, .. } => format!("veiled {}", point(at)),
        ArenaEvent::NotePlayed { note, .. } => format!("note {}", note.index()),
        ArenaEvent::SongFailed { .. } => "song-failed".into(),
        ArenaEvent::SongSung { song, .. } => {
            format!("sang {}", list(song.0.map(|note| note.index())))
        }
        ArenaEvent::SongApplied { .. } => "enchanted".into(),
        ArenaEvent::PerkActed { at, .. } => format!("perk-acted {}", point(at)),
        ArenaEvent::Arced { to, .. } => format!("arced {}", point(to)),
        ArenaEvent::PerkWave { at, .. } => format!("perk-wave {}", point(at)),
        ArenaEvent::ChargeBegan { at, .. } => format!("charge-began {}", point(at)),
        ArenaEvent::WardenStageBegan { stage, .. } => format!("warden-stage {}", stage as u8),
        ArenaEvent::PartRegrown { part, .. } => format!("regrew {part}"),
        ArenaEvent::Exploded { at, radius_m, .. } => {
            format!("exploded {} {}", point(at), number(radius_m))
        }
        ArenaEvent::PartDestroyed { at, .. } => format!("part-destroyed {}", point(at)),
        ArenaEvent::Decoupled { at, .. } => format!("released {}", point(at)),
        ArenaEvent::BrokeOff { at, .. } => format!("broke-off {}", point(at)),
        ArenaEvent::Killed { at, .. } => format!("killed {}", point(at)),
        ArenaEvent::BountySent { pixels, .. } => format!("bounty-sent {}", pixels.count()),
        ArenaEvent::BountyPaid { pixels, .. } => format!("bounty-paid {}", pixels.count()),
    }
}

fn describe_run_event(event: &RunEvent) -> String {
    match event {
        RunEvent::Jumped => "entered-system".into(),
        RunEvent::PortalOpening => "portal-opening".into(),
        RunEvent::Refused(_) => "refused".into(),
        RunEvent::BlueprintLearnt(kind) => format!("blueprint {kind}"),
        RunEvent::ResourceBought(_, amount) => format!("loaded {}", amount.thousandths()),
        RunEvent::Refitted => "refitted".into(),
        RunEvent::Repaired(fee, still_hurt) => format!("repaired {} {still_hurt}", fee.count()),
        RunEvent::ShopWarned(warnings_left) => format!("shop-warned {warnings_left}"),
        RunEvent::ShopClosed => "shop-closed".into(),
        RunEvent::WaveCalled(count) => format!("wave-called {count}"),
        RunEvent::EnemyEscaped => "enemy-escaped".into(),
        RunEvent::Salvaged(kind, _) => format!("salvaged {kind}"),
        RunEvent::SuppliesSpilled(percent) => format!("spilled {percent}"),
        RunEvent::MissionBegan(mission) => format!("mission {}", mission.title()),
        RunEvent::MarkerReached(_) => "marker-reached".into(),
        RunEvent::MissionEnded(_, result) => {
            format!("mission-won {}", *result != MissionResult::Lost)
        }
        RunEvent::LeadMissed(_) => "lead-missed".into(),
        RunEvent::LeadClaimed(_) => "lead-claimed".into(),
        RunEvent::PartGained(kind) => format!("part {kind}"),
        RunEvent::PortalMoved(_) => "portal-moved".into(),
        RunEvent::Hunted => "hunted".into(),
        RunEvent::WardenRepaired => "warden-repaired".into(),
        RunEvent::WardenDestroyed(_) => "warden-killed".into(),
        RunEvent::PerkEarned => "perk-earned".into(),
        RunEvent::PerkGained(id, rank) => format!("perk {id} {rank}"),
        RunEvent::Won => "won".into(),
        RunEvent::GaveUp => "gave-up".into(),
        RunEvent::CheckpointSet => "checkpoint-set".into(),
        RunEvent::ReturnedToCheckpoint(charge, parts_lost) => {
            format!("returned {} {parts_lost}", charge.count())
        }
        RunEvent::FeatAchieved(_, rank) => format!("feat {rank}"),
        RunEvent::Researched(ids) => format!("researched {}", list(ids)),
        RunEvent::FastForwardStopped(_) => "time-slowed".into(),
        RunEvent::AutopilotArrived => "autopilot-arrived".into(),
        RunEvent::FlareComing => "flare-coming".into(),
        RunEvent::Flaring => "flaring".into(),
        RunEvent::AnomalyFound(lives) => format!("found-lives {}", lives.thousandths()),
        RunEvent::Departed(way) => format!("departed {}", way_name(*way)),
        RunEvent::Adrift => "adrift".into(),
        RunEvent::Thrown => "thrown".into(),
        RunEvent::Ambushed => "prowler".into(),
        RunEvent::WormholesFound(count) => format!("wormholes-found {count}"),
        RunEvent::OneWayWormholeFound(pay) => format!("one-way-wormhole {}", pay.count()),
        RunEvent::LampLit(lamp) => format!("lamp-lit {lamp}"),
        RunEvent::GateResponded(response) => format!("gate-answered {}", response_name(*response)),
        RunEvent::AddressOverheard(system) => format!("overheard {}", square(*system)),
        RunEvent::AddressLearnt(system) => format!("clue {}", square(*system)),
        RunEvent::ArtifactFound(artifact) => format!("artifact-found {}", artifact_name(*artifact)),
        RunEvent::ArtifactPlanted(artifact) => {
            format!("artifact-planted {}", artifact_name(*artifact))
        }
        RunEvent::EncounterBegan { is_a_threat } => format!("encounter-began {is_a_threat}"),
        RunEvent::EncounterAdvanced => "encounter-advanced".into(),
        RunEvent::Message(_)
        | RunEvent::PixelsGained(_)
        | RunEvent::MatterGained(_)
        | RunEvent::ItemGained(_)
        | RunEvent::ReturnDiverted(..)
        | RunEvent::ReturnedOutOfSight(_)
        | RunEvent::ReturnedClearOfGravity
        | RunEvent::FindMarked(_)
        | RunEvent::NothingToLearn
        | RunEvent::Scouted(_)
        | RunEvent::SystemErased(_)
        | RunEvent::ItemStolen(_)
        | RunEvent::ItemIdentified(_)
        | RunEvent::ItemBroke(_)
        | RunEvent::ItemTransformed(_)
        | RunEvent::StandingChanged(_)
        | RunEvent::GiftAccepted { .. }
        | RunEvent::PeopleScanned { .. }
        | RunEvent::LanderRecalled => "message".into(),
        RunEvent::Landed => "landed".into(),
        RunEvent::Lander(event) => lander_event_name(event).into(),
        RunEvent::LiftedOff { is_lost } => format!("lifted-off {is_lost}"),
        RunEvent::OriginMoved(to) => format!("origin-moved {}", point(*to)),
    }
}

fn response_name(response: DialResponse) -> &'static str {
    match response {
        DialResponse::Own => "own",
        DialResponse::TooLarge => "too-large",
        DialResponse::Malformed => "malformed",
        DialResponse::NoGate => "no-gate",
        DialResponse::Locked => "locked",
        DialResponse::Open => "open",
    }
}

fn lander_event_name(event: &LanderEvent) -> &'static str {
    match event {
        LanderEvent::Gathered(_) => "lander-gathered",
        LanderEvent::HazardStruck(_) => "peril-struck",
        LanderEvent::StunnerFired => "lander-fired",
        LanderEvent::Damaged => "lander-hurt",
    }
}

//! The events of one tick, as lines of text. The names here belong to the test: they stay as they
//! are when a variant is renamed.

use std::collections::BTreeMap;

use hullsong_arena::Event as ArenaEvent;
use hullsong_encounter::Happening;
use hullsong_galaxy::Answer;
use hullsong_game::{Event, News};

use super::state::{artifact_name, list, number, point, square, way_name};

/// One line for each distinct event, with its count. The order within a tick is not pinned.
pub(super) fn describe(events: &[Event]) -> Vec<String> {
    let mut counts = BTreeMap::<String, usize>::new();
    for event in events {
        *counts.entry(describe_event(event)).or_default() += 1;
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
        _ => unreachable!("every event has a name"),
    }
}

fn describe_arena_event(event: &ArenaEvent) -> String {
    match *event {
        ArenaEvent::ShellFired { part, at, .. } => format!("shell-fired {part} {}", point(at)),
        ArenaEvent::BeamFired { part, at, length_m, .. } => {
            format!("beam-fired {part} {} {}", point(at), number(length_m))
        }
        ArenaEvent::Hit { part, at, .. } => format!("hit {part} {}", point(at)),
        ArenaEvent::Shielded { at, .. } => format!("shielded {}", point(at)),
        ArenaEvent::Reflected { to, .. } => format!("reflected {}", point(to)),
        ArenaEvent::Burst { at, radius_m, .. } => {
            format!("burst {} {}", point(at), number(radius_m))
        }
        ArenaEvent::Intercepted { at, .. } => format!("intercepted {}", point(at)),
        ArenaEvent::Veiled { at, .. } => format!("veiled {}", point(at)),
        ArenaEvent::Played { note, .. } => format!("note {}", note.index()),
        ArenaEvent::Faltered { .. } => "song-failed".into(),
        ArenaEvent::Sang { song, .. } => format!("sang {}", list(song.0.map(|note| note.index()))),
        ArenaEvent::Enchanted { .. } => "enchanted".into(),
        ArenaEvent::Regrew { part, .. } => format!("regrew {part}"),
        ArenaEvent::Exploded { at, radius_m, .. } => {
            format!("exploded {} {}", point(at), number(radius_m))
        }
        ArenaEvent::PartDestroyed { at, .. } => format!("part-destroyed {}", point(at)),
        ArenaEvent::Released { at, .. } => format!("released {}", point(at)),
        ArenaEvent::BrokeOff { at, .. } => format!("broke-off {}", point(at)),
        ArenaEvent::Killed { at, .. } => format!("killed {}", point(at)),
        ArenaEvent::BountySent { pixels, .. } => format!("bounty-sent {}", pixels.count()),
        ArenaEvent::BountyPaid { pixels, .. } => format!("bounty-paid {}", pixels.count()),
        _ => unreachable!("every event has a name"),
    }
}

fn describe_run_event(event: &News) -> String {
    match event {
        News::Jumped => "entered-system".into(),
        News::PortalOpening => "portal-opening".into(),
        News::Refused(_) => "refused".into(),
        News::Acquired(kind) => format!("blueprint {kind}"),
        News::Loaded(_, amount) => format!("loaded {}", amount.thousandths()),
        News::Refitted => "refitted".into(),
        News::Repaired(fee, still_hurt) => format!("repaired {} {still_hurt}", fee.count()),
        News::ShopWarned(warnings_left) => format!("shop-warned {warnings_left}"),
        News::ShopClosed => "shop-closed".into(),
        News::Hunted => "hunted".into(),
        News::WardenRepaired => "warden-repaired".into(),
        News::WardenFell => "warden-killed".into(),
        News::Won => "won".into(),
        News::MatterSet => "checkpoint-set".into(),
        News::Rewound(charge, parts_lost) => format!("returned {} {parts_lost}", charge.count()),
        News::Mastered(_, rank) => format!("feat {rank}"),
        News::Researched(ids) => format!("researched {}", list(ids)),
        News::TimeSlowed(_) => "time-slowed".into(),
        News::Berthed => "autopilot-arrived".into(),
        News::FlareComing => "flare-coming".into(),
        News::Flaring => "flaring".into(),
        News::Found(lives) => format!("found-lives {}", lives.thousandths()),
        News::SetForth(way) => format!("departed {}", way_name(*way)),
        News::Adrift => "adrift".into(),
        News::Thrown => "thrown".into(),
        News::Prowler => "prowler".into(),
        News::WormholesFound(count) => format!("wormholes-found {count}"),
        News::OneWay(pay) => format!("one-way-wormhole {}", pay.count()),
        News::LampLit(lamp) => format!("lamp-lit {lamp}"),
        News::Answered(answer) => format!("gate-answered {}", answer_name(*answer)),
        News::Overheard(system) => format!("overheard {}", square(*system)),
        News::Clue(system) => format!("clue {}", square(*system)),
        News::Unearthed(artifact) => format!("artifact-found {}", artifact_name(*artifact)),
        News::Planted(artifact) => format!("artifact-planted {}", artifact_name(*artifact)),
        News::Met { is_a_threat } => format!("encounter-began {is_a_threat}"),
        News::Unfolded => "encounter-advanced".into(),
        News::Told(_) | News::Gained(_) => "message".into(),
        News::Landed => "landed".into(),
        News::OnTheGround(event) => lander_event_name(event).into(),
        News::LiftedOff { is_lost } => format!("lifted-off {is_lost}"),
        News::OriginMoved(to) => format!("origin-moved {}", point(*to)),
        _ => unreachable!("every event has a name"),
    }
}

fn answer_name(answer: Answer) -> &'static str {
    match answer {
        Answer::Own => "own",
        Answer::TooLarge => "too-large",
        Answer::Malformed => "malformed",
        Answer::NoGate => "no-gate",
        Answer::Locked => "locked",
        Answer::Open => "open",
    }
}

fn lander_event_name(event: &Happening) -> &'static str {
    match event {
        Happening::Gathered(_) => "lander-gathered",
        Happening::Struck(_) => "peril-struck",
        Happening::Zapped => "lander-fired",
        Happening::Hurt => "lander-hurt",
        _ => unreachable!("every event has a name"),
    }
}

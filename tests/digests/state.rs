//! What can be seen of a game at one moment, as lines of text.

use glam::{DVec2, Vec2};
use hullsong_arena::{Arena, Vessel};
use hullsong_economy::{Resource, Ware};
use hullsong_galaxy::Square;
use hullsong_game::{Artifact, Outcome, Phase, Progress, RunView, View, Way};
use hullsong_ship::Design;

use super::pins::count_and_checksum;

pub(super) fn describe(view: View) -> Vec<String> {
    let mut lines = describe_arena(view.arena());
    if let Some(tally) = view.player_tally() {
        let pixels = tally.pixels().count();
        lines.push(format!(
            "tally shots {} kills {} Pixels {pixels}",
            tally.shots(),
            tally.kills()
        ));
    }
    if let Some(sky) = view.sky() {
        let globes = sky.globes().map(|globe| point(globe.position));
        lines.push(format!("globes {}", count_and_checksum(globes)));
    }
    lines.extend(view.skirmish().map(describe_skirmish));
    if let Some(run) = view.run() {
        lines.extend([place(run), possessions(run), totals(run), research(run), map(run)]);
        lines.extend([shop(run), trip(run), lander(run)].into_iter().flatten());
        lines.extend(encounters(run));
    }
    lines
}

/// Prints a number exactly. Adding zero drops the sign of a zero, which no player can observe.
pub(super) fn number(value: f32) -> String {
    (value + 0.0).to_string()
}

pub(super) fn point(point: Vec2) -> String {
    format!("({} {})", number(point.x), number(point.y))
}

fn point_ly(point: DVec2) -> String {
    format!("({} {})", point.x + 0.0, point.y + 0.0)
}

pub(super) fn square(square: Square) -> String {
    format!("({} {})", square.at().x, square.at().y)
}

pub(super) fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    format!("[{}]", Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", "))
}

fn optional(value: Option<impl ToString>) -> String {
    value.map_or("none".into(), |value| value.to_string())
}

fn describe_arena(arena: &Arena) -> Vec<String> {
    let shells = arena.shells().iter();
    let shells = shells
        .map(|shell| format!("shell {} {}", point(shell.position()), point(shell.velocity())));
    arena.vessels().iter().map(describe_vessel).chain(shells).collect()
}

fn describe_vessel(vessel: &Vessel) -> String {
    let motion = vessel.motion();
    let ship = vessel.ship();
    let parts = ship.living().map(|(index, _)| {
        format!("{index} {} {}", number(ship.condition(index)), number(ship.heat(index)))
    });
    format!(
        "ship team {} at {} velocity {} rotation {} spin {} design {} parts {} stores {}",
        vessel.team().0,
        point(motion.position),
        point(motion.velocity),
        point(motion.rotation),
        number(motion.spin),
        design(ship.layout().design()),
        count_and_checksum(parts),
        list(Resource::ALL.map(|resource| ship.stores().held()[resource].thousandths())),
    )
}

fn design(design: &Design) -> String {
    count_and_checksum(
        design.parts().iter().map(|part| {
            format!("{} {} {} {}", part.kind, part.at[0], part.at[1], part.facing.name())
        }),
    )
}

fn describe_skirmish(progress: Progress) -> String {
    let phase = match progress.phase {
        Phase::Lull => "lull",
        Phase::Fight => "fight",
        Phase::Defeat => "defeat",
        _ => unreachable!("every phase has a name"),
    };
    format!("skirmish tier {} wave {} {phase}", progress.tier, progress.wave)
}

fn place(run: RunView) -> String {
    format!(
        "place {} tier {} adrift {} alerted {} pace {} autopilot {} portals {} sites {}",
        square(run.at()),
        run.tier(),
        run.is_between_stars(),
        run.is_alerted(),
        run.pace(),
        run.destination().is_some(),
        count_and_checksum(run.portals().map(|(_, at)| point(at))),
        count_and_checksum(run.sites().map(|(_, berth)| point(berth.at))),
    )
}

fn possessions(run: RunView) -> String {
    format!(
        "Pixels {} lives {} checkpoints {} blueprints {} spoils {} cargo {} artifacts {}",
        run.pixels().count(),
        optional(run.matter().map(|lives| lives.thousandths())),
        list(run.anchors().iter().map(|checkpoint| square(checkpoint.at()))),
        count_and_checksum(run.blueprints().kinds().map(String::from)),
        list(run.spoils()),
        list(run.cargo().map(|(held, _)| format!("{} {}", held.count, held.id))),
        list(run.artifacts().map(artifact_name)),
    )
}

fn totals(run: RunView) -> String {
    let record = run.record();
    let outcome = record.outcome().map(|outcome| match outcome {
        Outcome::Won => "won",
        Outcome::Died => "died",
        _ => unreachable!("every outcome has a name"),
    });
    format!(
        "totals minutes {} score {} systems {} kills {} hulks {} deaths {} refits {} earned {} \
         outcome {}",
        record.minutes(),
        record.score(),
        record.systems(),
        record.kills(),
        record.hulks_mined(),
        record.deaths(),
        record.refits(),
        record.pixels_earned().count(),
        optional(outcome),
    )
}

fn research(run: RunView) -> String {
    let report = run.research_report();
    let started = report.in_progress.iter().map(|study| format!("{} {}", study.id, study.points));
    let learnt = count_and_checksum(run.research().learnt().map(String::from));
    format!("research points {} started {} learnt {learnt}", report.available, list(started))
}

fn map(run: RunView) -> String {
    format!(
        "map visited {} seen {} course {} addresses {} wormholes {} logbook {}",
        count_and_checksum(run.visited().map(square)),
        count_and_checksum(run.seen().map(square)),
        count_and_checksum(run.course().iter().copied().map(square)),
        count_and_checksum(run.book().map(|entry| square(entry.at))),
        count_and_checksum(run.known_wormholes().map(|ends| list(ends.map(square)))),
        run.logbook().len(),
    )
}

fn shop(run: RunView) -> Option<String> {
    let shop = run.shop()?;
    let offer = |ware: &Ware| format!("{} {}", ware.kind, ware.price.count());
    Some(format!("shop {}", list(shop.upgrades().iter().chain(shop.blueprints()).map(offer))))
}

fn trip(run: RunView) -> Option<String> {
    let trip = run.passage()?;
    let way = way_name(trip.way());
    Some(format!("trip {way} at {} velocity {}", point_ly(trip.at()), point_ly(trip.velocity())))
}

fn lander(run: RunView) -> Option<String> {
    let lander = &run.landing()?.lander;
    Some(format!(
        "lander at {} hull {} haul {} features {} perils {}",
        point(lander.at),
        number(lander.hull),
        lander.haul.len(),
        count_and_checksum(lander.surface.features.iter().map(|feature| point(feature.at))),
        list(lander.perils.iter().map(|peril| point(peril.at))),
    ))
}

fn encounters(run: RunView) -> Vec<String> {
    let encounters = run.happenstances().map(|encounter| {
        let story = encounter.story;
        let things = story.things.iter().map(|thing| format!("{} {}", thing.id, point(thing.at)));
        let choices = list(run.choices(encounter).map(|(index, _)| index));
        format!("encounter {} stage {} choices {choices} {}", story.id, story.stage, list(things))
    });
    let standings = (0..run.peoples().len())
        .filter_map(|people| Some(format!("people {people} {}", run.relation(people)?.standing)));
    encounters.chain(standings).collect()
}

pub(super) fn way_name(way: Way) -> &'static str {
    match way {
        Way::Wormhole => "wormhole",
        Way::Stargate => "stargate",
        Way::PlusMinus => "plus-minus",
        Way::Teleporter => "teleporter",
        Way::Ftl => "ftl",
        Way::Catapult => "catapult",
        Way::Hyperspace => "hyperspace",
        Way::AboveSpace => "above-space",
        Way::BlackHole => "black-hole",
        Way::Artifact => "artifact",
        Way::Wanderer => "wandering-region",
        Way::Sublight => "sublight",
        Way::Ferry => "ferry",
        _ => unreachable!("every way has a name"),
    }
}

pub(super) fn artifact_name(artifact: Artifact) -> &'static str {
    match artifact {
        Artifact::Beacon => "beacon",
        Artifact::Key => "key",
        Artifact::Twins => "twins",
        Artifact::RandomDrive => "random-drive",
        _ => unreachable!("every artifact has a name"),
    }
}

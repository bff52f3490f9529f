//! What can be seen of a game at one moment, as lines of text.

use glam::{DVec2, Vec2};
use hullsong_arena::{Arena, Vessel};
use hullsong_economy::{Resource, Ware};
use hullsong_galaxy::Square;
use hullsong_game::{Artifact, Outcome, RunView, SkirmishPhase, SkirmishProgress, View, Way};
use hullsong_ship::Design;

use super::pins::count_and_checksum;

pub(super) fn describe(view: View) -> Vec<String> {
    let mut lines = describe_arena(view.arena());
    if let Some(stats) = view.player_stats() {
        let pixels = stats.pixels().count();
        lines.push(format!(
            "tally shots {} kills {} Pixels {pixels}",
            stats.shots(),
            stats.kills()
        ));
    }
    if let Some(system) = view.live_system() {
        let globes = system.globes().map(|body| point(body.position));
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
    format!("({} {})", square.coords().x, square.coords().y)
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
    let parts = ship.live_parts().map(|(index, _)| {
        format!("{index} {} {}", number(ship.health_fraction(index)), number(ship.heat(index)))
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

fn describe_skirmish(progress: SkirmishProgress) -> String {
    let phase = match progress.phase {
        SkirmishPhase::Lull => "lull",
        SkirmishPhase::Fight => "fight",
        SkirmishPhase::Defeat => "defeat",
    };
    format!("skirmish tier {} wave {} {phase}", progress.tier, progress.wave)
}

fn place(run: RunView) -> String {
    format!(
        "place {} tier {} adrift {} alerted {} pace {} autopilot {} portals {} sites {}",
        square(run.system().square()),
        run.system().tier(),
        run.system().is_between_stars(),
        run.player().is_alerted(),
        run.autopilot().time_scale(),
        run.autopilot().destination().is_some(),
        count_and_checksum(run.system().portals().map(|(_, at)| point(at))),
        count_and_checksum(run.travel().sites().map(|(_, target)| point(target.at))),
    )
}

fn possessions(run: RunView) -> String {
    format!(
        "Pixels {} lives {} checkpoints {} blueprints {} spoils {} cargo {} artifacts {}",
        run.player().pixels().count(),
        optional(run.lives().matter().map(|lives| lives.thousandths())),
        list(run.lives().checkpoints().iter().map(|checkpoint| square(checkpoint.system()))),
        count_and_checksum(run.player().blueprints().kinds().map(String::from)),
        list(run.spoils()),
        list(run.cargo().items().map(|(item, _)| format!("{} {}", item.count, item.id))),
        list(run.travel().knowledge().artifacts().iter().copied().map(artifact_name)),
    )
}

fn totals(run: RunView) -> String {
    let stats = run.stats();
    let outcome = stats.outcome().map(|outcome| match outcome {
        Outcome::Won => "won",
        Outcome::Died => "died",
    });
    format!(
        "totals minutes {} score {} systems {} kills {} hulks {} deaths {} refits {} earned {} \
         outcome {}",
        stats.minutes(),
        stats.score(),
        stats.systems(),
        stats.kills(),
        stats.hulks_mined(),
        stats.deaths(),
        stats.refits(),
        stats.pixels_earned().count(),
        optional(outcome),
    )
}

fn research(run: RunView) -> String {
    let report = run.research().report();
    let started = report.in_progress.iter().map(|study| format!("{} {}", study.id, study.points));
    let learnt = count_and_checksum(run.research().state().learnt().map(String::from));
    format!("research points {} started {} learnt {learnt}", report.available, list(started))
}

fn map(run: RunView) -> String {
    format!(
        "map visited {} seen {} course {} addresses {} wormholes {} logbook {}",
        count_and_checksum(run.map().visited().map(square)),
        count_and_checksum(run.map().seen().map(square)),
        count_and_checksum(run.map().course().iter().copied().map(square)),
        count_and_checksum(run.travel().address_book().map(|entry| square(entry.system))),
        count_and_checksum(run.travel().knowledge().wormholes().map(|ends| list(ends.map(square)))),
        run.logbook().entries().len(),
    )
}

fn shop(run: RunView) -> Option<String> {
    let shop = run.system().shop()?;
    let offer = |ware: &Ware| format!("{} {}", ware.kind, ware.price.count());
    Some(format!("shop {}", list(shop.upgrades().iter().chain(shop.blueprints()).map(offer))))
}

fn trip(run: RunView) -> Option<String> {
    let trip = run.travel().transit()?;
    let way = way_name(trip.way());
    Some(format!(
        "trip {way} at {} velocity {}",
        point_ly(trip.position_ly()),
        point_ly(trip.velocity())
    ))
}

fn lander(run: RunView) -> Option<String> {
    let lander = &run.planets().landing()?.lander;
    Some(format!(
        "lander at {} hull {} haul {} features {} perils {}",
        point(lander.position),
        number(lander.hull),
        lander.haul.len(),
        count_and_checksum(lander.surface.features.iter().map(|feature| point(feature.position))),
        list(lander.hazards.iter().map(|hazard| point(hazard.position))),
    ))
}

fn encounters(run: RunView) -> Vec<String> {
    let encounters = run.encounters().active().map(|encounter| {
        let state = encounter.state;
        let actors =
            state.actors.iter().map(|actor| format!("{} {}", actor.id, point(actor.position)));
        let choices = list(run.encounters().choices(encounter).map(|(index, _)| index));
        format!("encounter {} stage {} choices {choices} {}", state.id, state.stage, list(actors))
    });
    let standings = (0..run.peoples().all().len()).filter_map(|people| {
        Some(format!("people {people} {}", run.peoples().relation(people)?.standing))
    });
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
    }
}

pub(super) fn artifact_name(artifact: Artifact) -> &'static str {
    match artifact {
        Artifact::Beacon => "beacon",
        Artifact::Key => "key",
        Artifact::Twins => "twins",
        Artifact::RandomDrive => "random-drive",
    }
}

//! What a player can see of a run, as lines of text that do not depend on how the game stores it.

use std::fmt::Write as _;

use hullsong_economy::Resource;
use hullsong_game::{Feat, Game, RunView};
use hullsong_ship::{Design, Motif, Ship};

use super::run_of;

/// One `name: value` line for each fact. Long lists are given by their length and a checksum.
pub(crate) fn facts_of(game: &Game) -> String {
    let run = run_of(game);
    let mut facts = Facts::default();
    facts.add("ticks", game.view().ticks());
    facts.add_progress(run);
    facts.add_possessions(run);
    facts.add_map(run);
    facts.add_surroundings(run);
    if let Some(player) = game.view().player() {
        facts.add("ship", describe_ship(player.ship()));
        facts.add("position", format!("{:.2}", player.motion().position));
        facts.add("velocity", format!("{:.2}", player.motion().velocity));
    }
    let vessels = game.view().arena().vessels().iter();
    facts.summarise(
        "ships and wreckage",
        vessels.map(|vessel| {
            format!("{:.2} {}", vessel.motion().position, describe_ship(vessel.ship()))
        }),
    );
    facts.add("shells", game.view().arena().shells().len());
    facts.0
}

#[derive(Default)]
struct Facts(String);

impl Facts {
    fn add(&mut self, name: &str, value: impl std::fmt::Display) {
        writeln!(self.0, "{name}: {value}").expect("a string takes any text");
    }

    fn list(&mut self, name: &str, items: impl Iterator<Item = String>) {
        self.add(name, format!("[{}]", Vec::from_iter(items).join("; ")));
    }

    fn summarise(&mut self, name: &str, items: impl Iterator<Item = String>) {
        self.add(name, count_and_checksum(items));
    }

    fn add_progress(&mut self, run: RunView) {
        let stats = run.stats();
        self.add("seed", run.seed());
        self.add("difficulty", run.player().difficulty().title());
        self.add("outcome", format!("{:?}, ended {}", stats.outcome(), stats.has_ended()));
        self.add("dead", run.player().lost_s().is_some());
        self.add("minutes", format!("{:.3}", stats.minutes()));
        self.add("score", stats.score());
        self.add("kills", stats.kills());
        self.add("hulks mined", stats.hulks_mined());
        self.add("deaths", stats.deaths());
        self.add("refits", stats.refits());
        self.add("Pixels earned", stats.pixels_earned().count());
        self.add("best ship", describe_design(stats.best_ship()));
        self.list("technologies", run.research().state().learnt().map(String::from));
        let motifs = Motif::all().map(|motif| run.tier_of_feat(Feat::unlocking(motif)).is_some());
        self.add(
            "motifs",
            String::from_iter(motifs.map(|is_known| if is_known { 'x' } else { '.' })),
        );
        let logbook = run.logbook().entries().iter();
        self.summarise(
            "logbook",
            logbook.map(|entry| {
                format!("{} {} {}", run.logbook().title_of(entry), entry.square, entry.note)
            }),
        );
        let standings = (0..run.peoples().all().len()).filter_map(|people| {
            Some(format!("{people} {}", run.peoples().relation(people)?.standing))
        });
        self.list("standings", standings);
    }

    fn add_possessions(&mut self, run: RunView) {
        self.add("Pixels", run.player().pixels().count());
        self.add("lives", format!("{:?}", run.lives().matter().map(|lives| lives.thousandths())));
        let checkpoints = run.lives().checkpoints().iter();
        self.list(
            "checkpoints",
            checkpoints.map(|point| format!("{} by hand {}", point.system(), point.is_manual())),
        );
        // A save of format 1 is given these as it opens, which has a test of its own.
        let is_granted =
            |kind: &&str| GRANTED_KINDS.iter().any(|granted| kind.starts_with(granted));
        let blueprints = run.player().blueprints().kinds().filter(|kind| !is_granted(kind));
        self.summarise("blueprints", blueprints.map(String::from));
        self.list("spoils", run.spoils().iter().cloned());
        self.list("ghost", run.player().ghost().into_iter().map(|ghost| describe_design(ghost)));
        self.list(
            "cargo",
            run.cargo().items().map(|(held, _)| format!("{} {}", held.count, held.id)),
        );
        self.list(
            "artifacts",
            run.travel().knowledge().artifacts().iter().map(|artifact| artifact.title().into()),
        );
    }

    fn add_map(&mut self, run: RunView) {
        self.summarise("visited", run.map().visited().map(|system| system.to_string()));
        self.summarise("seen", run.map().seen().map(|system| system.to_string()));
        self.summarise("course", run.map().course().iter().map(|system| system.to_string()));
        self.summarise(
            "addresses",
            run.travel().address_book().map(|entry| entry.system.to_string()),
        );
        self.summarise(
            "wormholes",
            run.travel().knowledge().wormholes().map(|[a, b]| format!("{a} {b}")),
        );
        self.list("notes", run.map().notes().map(|(system, note)| format!("{system} {note}")));
    }

    fn add_surroundings(&mut self, run: RunView) {
        self.add(
            "system",
            format!(
                "{} at {}, tier {}",
                run.location_name(),
                run.system().square(),
                run.system().tier()
            ),
        );
        self.add("alerted", run.player().is_alerted());
        if let Some(shop) = run.system().shop() {
            let wares = shop.upgrades().iter().chain(shop.blueprints());
            self.list("shop", wares.map(|ware| ware.kind.clone()));
        }
        if let Some(trip) = run.travel().transit() {
            self.add("trip", format!("{} at {:.3}", trip.way().title(), trip.position_ly()));
        }
        if let Some(landing) = run.planets().landing() {
            let lander = &landing.lander;
            let haul = lander.haul.len();
            self.add(
                "lander",
                format!("at {:.2}, hull {:.3}, haul {haul}", lander.position, lander.hull),
            );
        }
        let encounters = run.encounters().active().map(|encounter| {
            let state = encounter.state;
            format!("{} at {} with {} things", state.id, state.stage, state.actors.len())
        });
        self.list("encounters", encounters);
    }
}

/// A design's name, and a checksum of all its parts and wires.
pub(crate) fn describe_design(design: &Design) -> String {
    let parts = design.parts().iter().map(|part| {
        let colour = part.colour.map(String::from);
        let settings = Vec::from_iter(part.settings.iter().map(|(key, to)| format!("{key}={to}")));
        format!("{part} {} {:?} {colour:?} {settings:?}", part.facing.name(), part.id)
    });
    let wires = design.wires().iter().map(|wire| wire.ends().join(" to "));
    let colour = String::from(design.colour());
    let [parts, wires] = [count_and_checksum(parts), count_and_checksum(wires)];
    format!("{} in {colour}, parts {parts}, wires {wires}", design.name())
}

fn describe_ship(ship: &Ship) -> String {
    let conditions = (0..ship.layout().parts().len()).map(|part| ship.health_fraction(part));
    let condition = count_and_checksum(conditions.map(|share| format!("{share:.3}")));
    let stores = Resource::ALL.map(|resource| ship.stores().held()[resource].thousandths());
    format!("{}, condition {condition}, stores {stores:?}", describe_design(ship.layout().design()))
}

fn count_and_checksum(items: impl Iterator<Item = String>) -> String {
    let items = Vec::from_iter(items);
    let mut crc = flate2::Crc::new();
    crc.update(items.join("\n").as_bytes());
    format!("{} ({:08x})", items.len(), crc.sum())
}

const GRANTED_KINDS: [&str; 4] = ["long-wedge", "fin-wedge", "large-core", "grand-core"];

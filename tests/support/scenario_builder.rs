//! Writes scenario and ship files, and runs them.

use glam::Vec2;
use hullsong_arena::{Arena, Environment};
use hullsong_content::{ContentError, Source};
use hullsong_galaxy::Square;
use hullsong_game::{Event, Game};
use hullsong_pilot::{Helm, ShipId};
use hullsong_ship::ticks;

use super::{PS, Trace, content};

/// One `[[ships]]` table. Its design is a stock name, or the text of a ship file.
#[derive(Clone)]
pub(crate) struct ShipEntry {
    design: String,
    keys: String,
}

/// The ship that sets the PS, at the origin with its nose along +y.
pub(crate) fn player(design: &str, pilot: &str) -> ShipEntry {
    ShipEntry::new("player", design, 0, pilot, Vec2::ZERO)
}

/// A ship of the other team, at a position in [`PS`].
pub(crate) fn enemy(design: &str, pilot: &str, at_ps: impl Into<Vec2>) -> ShipEntry {
    ShipEntry::new("enemy", design, 1, pilot, at_ps.into() * PS)
}

impl ShipEntry {
    pub(crate) fn new(name: &str, design: &str, team: i32, pilot: &str, at: Vec2) -> Self {
        let keys = format!("name = '{name}'\nteam = {team}\npilot = '{pilot}'\nat = {at}\n");
        Self { design: design.into(), keys }
    }

    pub(crate) fn with(mut self, key: &str, value: impl std::fmt::Display) -> Self {
        self.keys += &format!("{key} = {value}\n");
        self
    }

    pub(crate) fn invulnerable(self) -> Self {
        self.with("invulnerable", true)
    }

    /// Sets the steps of a script pilot.
    pub(crate) fn with_script(self, steps: &str) -> Self {
        self.with("controls", format!("[{steps}]"))
    }
}

/// A scenario file. A [`Trace`] lists the ships in this order.
pub(crate) struct ScenarioBuilder {
    seed: u32,
    seconds: f32,
    ships: Vec<ShipEntry>,
    system: Option<Square>,
}

impl ScenarioBuilder {
    pub(crate) fn new(seed: u32, seconds: f32, ships: impl Into<Vec<ShipEntry>>) -> Self {
        Self { seed, seconds, ships: ships.into(), system: None }
    }

    pub(crate) fn in_system(self, at: Square) -> Self {
        Self { system: Some(at), ..self }
    }

    pub(crate) fn game(&self) -> Game {
        let mut text = format!("format = 1\nseed = {}\nseconds = {}\n", self.seed, self.seconds);
        if let Some(system) = self.system {
            text += &format!("system = {}\n", system.coords());
        }
        for (index, ShipEntry { design, keys }) in self.ships.iter().enumerate() {
            let name = if design.contains('\n') { &format!("{index}.toml") } else { design };
            text += &format!("[[ships]]\ndesign = '{name}'\n{keys}");
        }
        let mut open = |path: &str| -> Result<Source, ContentError> {
            let index: usize = path.trim_end_matches(".toml").parse().expect("a number");
            Source::new(path, self.ships[index].design.as_bytes())
        };
        let scenario = Source::new("scenario.toml", text.as_bytes())
            .and_then(|source| content().read_scenario(&source, &mut open));
        Game::scenario(content(), &scenario.unwrap_or_else(|error| panic!("{error}")))
    }

    /// Plays the scenario to its end.
    pub(crate) fn run(&self) -> Trace {
        let mut game = self.game();
        let mut trace = Trace::new(game.view().arena());
        while !game.is_over() {
            let events = game.step(&[]).into_iter().filter_map(|event| {
                if let Event::Arena(event) = event { Some(event) } else { None }
            });
            trace.record(game.view().arena(), events);
        }
        trace
    }

    /// The scenario's arena on its own, where the player can take the helm.
    pub(crate) fn arena(&self) -> Arena {
        let record = self.game().view().arena().record();
        Arena::restore(record, None, content().rules(), content().catalogue()).expect("it is sound")
    }

    /// Plays with `player` flying the first ship, until time is up or any ship dies.
    pub(crate) fn run_with_helm(&self, mut player: impl FnMut(&Trace) -> Helm) -> Trace {
        let mut arena = self.arena();
        let mut trace = Trace::new(&arena);
        for _ in 0..ticks(self.seconds) {
            arena.take_helm(ShipId::default(), player(&trace));
            let events = arena.step(&Environment::default());
            trace.record(&arena, events);
            if trace.ships.iter().any(|track| !track.is_alive()) {
                break;
            }
        }
        trace
    }
}

/// The ship file for a drawing with one character for each part, and the nose at the top. An arrow is a
/// thruster that pushes that way, and `*` is left for the caller to replace with a kind.
pub(crate) fn ascii_ship(rows: &[&str]) -> String {
    let mut text = String::from("format = 1\nname = 'Drawn'\nparts = [\n");
    for (y, row) in rows.iter().rev().enumerate() {
        for (x, symbol) in row.chars().enumerate().filter(|&(_, symbol)| symbol != ' ') {
            let (kind, facing) = match symbol {
                '^' => ("thruster", "up"),
                'v' => ("thruster", "down"),
                '<' => ("thruster", "left"),
                '>' => ("thruster", "right"),
                'C' => ("core", "up"),
                'h' => ("hull", "up"),
                'A' => ("armour", "up"),
                'L' => ("laser", "up"),
                'K' => ("cannon", "up"),
                'F' => ("fuel-tank", "up"),
                'M' => ("magazine", "up"),
                'B' => ("battery", "up"),
                'G' => ("generator", "up"),
                '*' => ("*", "up"),
                _ => panic!("`{symbol}` is no part"),
            };
            text += &format!("  {{ kind = '{kind}', at = [{x}, {y}], facing = '{facing}' }},\n");
        }
    }
    text + "]\n"
}

//! Times crowds in which every ship searches among all the others, at two sizes.

use std::sync::Arc;

use glam::Vec2;
use hullsong_content::{Content, ContentError, Scenario, Source};

use crate::tick_times::TickTimes;

/// The flag that makes the benchmark time only the crowds.
pub(crate) const FLAG: &str = "--crowds";
const SMALL_CROWD: usize = 500;
const LARGE_CROWD: usize = 5000;
/// Long enough for two volleys of missiles to reach the guns that shoot them down.
const TICKS: usize = 180;
/// The ships are spaced beyond a pilot's sight, so that each one searches at every tick.
const SPACING_M: f32 = 160.0;
const SHIPS_PER_ROW: usize = 70;

/// Writes the scenario keys of the ship at an index and a position.
type ShipKeys = fn(usize, Vec2) -> String;

pub(crate) fn run(content: &Arc<Content>) -> Result<(), ContentError> {
    let title = "mean ms a tick (at most 11 times)";
    println!("\n{title:<48}{SMALL_CROWD:>10}{LARGE_CROWD:>10}{:>10}", "times");
    print_row(content, "Hawks, spread out", hawk)?;
    print_row(content, "missile racks and point defence, in pairs", launcher_or_defender)
}

fn print_row(content: &Arc<Content>, label: &str, ship_keys: ShipKeys) -> Result<(), ContentError> {
    let mean_ms = |count| {
        let scenario = crowd(content, count, ship_keys);
        scenario.map(|scenario| TickTimes::measure(content, &[&scenario], TICKS).mean_ms())
    };
    let small = mean_ms(SMALL_CROWD)?;
    let large = mean_ms(LARGE_CROWD)?;
    println!("{label:<48}{small:>10.2}{large:>10.2}{:>10.2}", large / small);
    Ok(())
}

fn hawk(index: usize, position: Vec2) -> String {
    format!("design = 'hawk-1'\npilot = 'hawk'\nteam = {}\nat = {position}\n", index % 2)
}

/// Even ships launch missiles, and each odd ship stands in front of one and shoots them down.
fn launcher_or_defender(index: usize, position: Vec2) -> String {
    let team = index % 2;
    let design = if team == 0 { "launcher.toml" } else { "defender.toml" };
    let position = position + Vec2::new(-SPACING_M, 60.0) * team as f32;
    format!(
        "design = '{design}'\npilot = 'script'\nteam = {team}\nat = {position}\n\
         invulnerable = true\nunlimited = true\ncontrols = [{{ seconds = 9, fire = true }}]\n"
    )
}

/// A scenario of `count` ships in rows.
fn crowd(content: &Content, count: usize, ship_keys: ShipKeys) -> Result<Scenario, ContentError> {
    let mut text = String::from("format = 1\nseed = 1\nseconds = 9\n");
    for index in 0..count {
        let cell = Vec2::new((index % SHIPS_PER_ROW) as f32, (index / SHIPS_PER_ROW) as f32);
        text += &format!("[[ships]]\nname = 'ship'\n{}", ship_keys(index, cell * SPACING_M));
    }
    let mut open_design = |path: &str| {
        let (weapon, store) = match path {
            "launcher.toml" => ("missile-rack", "magazine"),
            _ => ("point-defence", "battery"),
        };
        let design = format!(
            "format = 1\nname = 'Armed'\nparts = [{{ kind = '{weapon}', at = [0, 1] }}, \
             {{ kind = 'core', at = [0, 0] }}, {{ kind = '{store}', at = [0, -1] }}]"
        );
        Source::new(path, design.as_bytes())
    };
    content.read_scenario(&Source::new("crowd.toml", text.as_bytes())?, &mut open_design)
}

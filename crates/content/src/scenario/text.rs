//! Writes scenario files.

use hullsong_ship::Layout;

use super::Scenario;
use crate::ship_file::quoted;

/// The text of a file that sets up the ships, teams, pilots and system of a `scenario`. `seed` is the
/// text of its seed, and `path_of` gives the path of each design from the file.
pub fn scenario_file_text(
    scenario: &Scenario,
    seed: &str,
    path_of: impl Fn(&Layout) -> String,
) -> String {
    let mut lines = vec![
        "format = 1".into(),
        format!("seed = {}", quoted(seed)),
        format!("seconds = {}", scenario.seconds),
    ];
    let coords = scenario.system.map(|system| system.coords());
    lines.extend(coords.map(|coords| format!("system = [{}, {}]", coords.x, coords.y)));
    for ship in &scenario.ships {
        lines.extend([
            "\n[[ships]]".into(),
            format!("name = {}", quoted(&ship.name)),
            format!("design = {}", quoted(path_of(&ship.layout))),
            format!("team = {}", ship.team.0),
            format!("pilot = {}", quoted(ship.pilot.name())),
            format!("at = [{:.1}, {:.1}]", ship.motion.position.x, ship.motion.position.y),
            format!("angle = {:.3}", ship.motion.angle()),
        ]);
    }
    lines.join("\n") + "\n"
}

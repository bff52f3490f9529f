//! The scenario: two fleets that press into each other with every trigger held.

use hullsong_content::{Content, ContentError, Scenario, Source};

const FILES: i32 = 25;
const RANKS: i32 = 4;
/// A hull is 16 m square, so the ranks close up within the warm-up.
const SPACING_M: f32 = 16.3;

/// The nose is at the top. An arrow is a thruster that pushes that way.
const HULL: [&str; 16] = [
    " AAAAAAAAAAAAAA ",
    "AAAAAAAAAAAAAAAA",
    "AAAAAAAAAAAAAAAA",
    ">AAAAAAAAAAAAAA<",
    ">hKhLhKhhKhLhKh<",
    "vhhhhhhhhhhhhhhv",
    "hAAhhAAAAAAhhAAh",
    "hhhhhhhhhhhhhhhh",
    "hhKhLhKhhKhLhKhh",
    "hAAhhAAAAAAhhAAh",
    "vhhhhhhhhhhhhhhv",
    "hhMhBhAAAAhBhMhh",
    ">hhhhhACAAhhhhh<",
    ">hFhhhAAAAhhhFh<",
    "hhhhhhhhhhhhhhhh",
    " ^^^^hh  hh^^^^ ",
];

pub(crate) fn scenario(content: &Content) -> Result<Scenario, ContentError> {
    let mut text = String::from("format = 1\nseconds = 60\n");
    for (team, side, angle) in [(0, -1.0, 0.0), (1, 1.0, std::f32::consts::PI)] {
        for (file, rank) in (0..FILES).flat_map(|file| (0..RANKS).map(move |rank| (file, rank))) {
            // The files are staggered, so that each ship leans on two.
            let x = (file as f32 + 0.3 * ((rank + team) % 2) as f32) * SPACING_M;
            let y = side * (rank as f32 + 0.5) * SPACING_M;
            text += &format!(
                "[[ships]]\nname = 'ship'\ndesign = 'hull.toml'\nteam = {team}\npilot = 'script'\n\
                 at = [{x}, {y}]\nangle = {angle}\n\
                 controls = [{{ seconds = 60, move = [0, 0.15], fire = true }}]\n"
            );
        }
    }
    let source = Source::new("battle.toml", text.as_bytes())?;
    content.read_scenario(&source, &mut |path| Source::new(path, ship_file().as_bytes()))
}

fn ship_file() -> String {
    let mut text = String::from("format = 1\nname = 'Ship of the line'\nparts = [\n");
    for (y, row) in HULL.iter().rev().enumerate() {
        for (x, sign) in row.chars().enumerate() {
            let (kind, facing) = match sign {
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
                _ => continue,
            };
            text += &format!("{{ kind = '{kind}', at = [{x}, {y}], facing = '{facing}' }},\n");
        }
    }
    text + "]\n"
}

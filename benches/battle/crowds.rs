//! Crowds in which each member searches among all the others, at two sizes.

use std::{sync::Arc, time::Duration};

use glam::Vec2;
use hullsong_content::{Content, ContentError, Scenario, Source};

use crate::fight::Timed;

/// Makes the benchmark time only these.
pub(crate) const FLAG: &str = "--crowds";
const COUNTS: [usize; 2] = [2000, 5000];
/// Two volleys of missiles, and their way to the guns that shoot them down.
const TICKS: usize = 180;
/// Beyond a pilot's sight, so that each ship searches at every tick.
const APART_M: f32 = 160.0;

/// A missile rack on one side, and point defence on the other.
const ARMED: [(&str, &str); 2] = [("missile-rack", "magazine"), ("point-defence", "battery")];

pub(crate) fn print(content: &Arc<Content>) -> Result<(), ContentError> {
    let [few, many] = COUNTS;
    println!("\n{:<48}{few:>10}{many:>10}{:>10}", "mean ms a tick (2.5 times is linear)", "times");
    let row = |label: &str, entry: fn(usize, Vec2) -> String| {
        let [few, many] = COUNTS.map(|count| {
            let ticks = Timed::of(content, &[&crowd(content, count, entry)?], TICKS).ticks.0;
            Ok::<_, ContentError>(
                1e3 * ticks.iter().sum::<Duration>().as_secs_f64() / ticks.len() as f64,
            )
        });
        let (few, many) = (few?, many?);
        println!("{label:<48}{few:>10.2}{many:>10.2}{:>10.2}", many / few);
        Ok(())
    };
    row("Hawks, spread out", |index, at| {
        format!("design = 'hawk-1'\npilot = 'hawk'\nteam = {}\nat = {at}\n", index % 2)
    })?;
    row("missile racks and point defence, in pairs", |index, at| {
        let side = index % 2;
        let at = at + Vec2::new(-APART_M, 60.0) * side as f32;
        format!(
            "design = '{side}.toml'\npilot = 'script'\nteam = {side}\nat = {at}\n\
             invulnerable = true\nunlimited = true\ncontrols = [{{ seconds = 9, fire = true }}]\n"
        )
    })
}

/// So many ships in rows of 70, each with the keys that `entry` gives for its index and its place.
fn crowd(
    content: &Content,
    count: usize,
    entry: fn(usize, Vec2) -> String,
) -> Result<Scenario, ContentError> {
    let mut text = String::from("format = 1\nseed = 1\nseconds = 9\n");
    for index in 0..count {
        let at = Vec2::new((index % 70) as f32, (index / 70) as f32) * APART_M;
        text += &format!("[[ships]]\nname = 'ship'\n{}", entry(index, at));
    }
    let mut open = |path: &str| {
        let (weapon, store) = ARMED[usize::from(path == "1.toml")];
        let design = format!(
            "format = 1\nname = 'Armed'\nparts = [{{ kind = '{weapon}', at = [0, 1] }}, \
             {{ kind = 'core', at = [0, 0] }}, {{ kind = '{store}', at = [0, -1] }}]"
        );
        Source::new(path, design.as_bytes())
    };
    content.read_scenario(&Source::new("crowd.toml", text.as_bytes())?, &mut open)
}

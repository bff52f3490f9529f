//! What the tests share: stock content, ways to set up a fight, and measurements of it.

mod facts;
mod observed_game;
mod players;
#[expect(clippy::disallowed_methods, reason = "the program reads and writes real files")]
mod program;
mod scenario_builder;
mod test_range;
mod trace;

use std::sync::{Arc, LazyLock};

use hullsong_content::{Content, Source};
use hullsong_game::{Game, RunView};
use hullsong_ship::Layout;
use proptest::test_runner::{Config, RngSeed};

pub(crate) use self::{
    facts::{describe_design, facts_of},
    observed_game::ObservedGame,
    players::{Beginner, circling, pointing_at, veteran},
    program::{Folder, assert_refused, json_of, text_of, without_gpu},
    scenario_builder::{ScenarioBuilder, ShipEntry, ascii_ship, enemy, player},
    test_range::{TestRange, armoured_target, manual_helm, part_of, test_ship},
    trace::{Trace, Track},
};

/// A PS when the starter is the player's ship, in metres.
pub(crate) const PS: f32 = 8.0;

/// The stock content.
pub(crate) fn content() -> Arc<Content> {
    static STOCK: LazyLock<Arc<Content>> =
        LazyLock::new(|| Arc::new(Content::stock().expect("the stock content loads")));
    STOCK.clone()
}

/// The stock ship called `name`.
pub(crate) fn stock(name: &str) -> Arc<Layout> {
    content().stock_ship(name).expect("there is such a stock ship").clone()
}

/// The ship in the text of a ship file.
pub(crate) fn layout_of(text: &str) -> Arc<Layout> {
    let layout =
        Source::new("ship.toml", text.as_bytes()).and_then(|source| content().read_ship(&source));
    layout.unwrap_or_else(|error| panic!("{error}"))
}

/// The list of saves, with every one of them read.
pub(crate) fn saved_runs(data_dir: &hullsong_runtime::DataDir) -> Vec<hullsong_game::SavedRun> {
    let mut list = hullsong_runtime::SaveList::open(data_dir);
    list.wait();
    list.saves()
}

/// The view of a game that must be a run.
pub(crate) fn run_of(game: &Game) -> RunView<'_> {
    game.view().run().expect("it is a run")
}

/// The configuration of a property test that tries the same cases every time.
pub(crate) fn fixed_cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[track_caller]
pub(crate) fn assert_near(measured: f32, wanted: f32, tolerance: f32, what: &str) {
    let is_near = (measured - wanted).abs() <= tolerance;
    assert!(is_near, "{what}: {measured} is not within {tolerance} of {wanted}");
}

pub(crate) fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) =
        values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

pub(crate) fn max_of(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().reduce(f32::max).expect("there is something to measure")
}

pub(crate) fn min_of(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().reduce(f32::min).expect("there is something to measure")
}

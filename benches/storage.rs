//! Times how long the title menu and the library wait for a data directory that is full of files.

#![expect(clippy::disallowed_methods, reason = "the benchmark fills a real directory")]

#[path = "support/microbench.rs"]
mod microbench;

use std::{error::Error, fs, sync::Arc};

use hullsong_content::{Content, ship_file_text};
use hullsong_editor::DesignLibrary;
use hullsong_runtime::{DataDir, FileLibrary, SaveList};
use hullsong_ship::Design;

use self::microbench::measure;

const SAVE_COUNT: usize = 200;
const DESIGN_COUNT: usize = 1000;
/// The slowest kind of save to list: from late in a run, and without the label that the list reads
/// first.
const SAVE: &[u8] = include_bytes!("../tests/frozen/format-1/saves/late-large-ship.save");

fn main() -> Result<(), Box<dyn Error>> {
    // `cargo test` also runs benchmarks, but without this flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let content = Arc::new(Content::stock()?);
    let home = tempfile::tempdir()?;
    for directory in ["runs", "designs"] {
        fs::create_dir(home.path().join(directory))?;
    }
    for number in 0..SAVE_COUNT {
        fs::write(home.path().join(format!("runs/{number}.save")), SAVE)?;
    }
    let ship = content.stock_ship("hawk-5").ok_or("hawk-5 is a stock ship")?;
    for number in 0..DESIGN_COUNT {
        let design = Design::clone(ship.design()).with_name(format!("Ship {number}"));
        fs::write(home.path().join(format!("designs/{number}.toml")), ship_file_text(&design))?;
    }
    let open_data_dir = || DataDir::at(home.path().into(), content.clone());

    microbench::print_heading();
    measure("Listing 200 saves", 20, |_| SaveList::open(&open_data_dir()));
    let library = FileLibrary::new(open_data_dir());
    library.designs();
    measure("Listing 1,000 designs that have been read ahead", 20, |_| library.designs());
    Ok(())
}

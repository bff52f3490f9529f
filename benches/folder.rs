//! How long the title menu and the library wait for a game's folder that is full of files.

#![expect(clippy::disallowed_methods, reason = "it fills a real folder")]

#[path = "support/clock.rs"]
mod clock;

use std::{error::Error, fs, sync::Arc};

use hullsong_cli::{DesignLibrary, Folder, SaveList};
use hullsong_content::{Content, ship_file};
use hullsong_editor::Library;
use hullsong_ship::Design;

use self::clock::time;

const SAVES: usize = 200;
const DESIGNS: usize = 1000;
/// The slowest kind: late in a run, and without the label that later saves have.
const SAVE: &[u8] = include_bytes!("../tests/frozen/format-1/saves/late-large-ship.save");

fn main() -> Result<(), Box<dyn Error>> {
    // `cargo test` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let content = Arc::new(Content::stock()?);
    let home = tempfile::tempdir()?;
    for folder in ["runs", "designs"] {
        fs::create_dir(home.path().join(folder))?;
    }
    for number in 0..SAVES {
        fs::write(home.path().join(format!("runs/{number}.save")), SAVE)?;
    }
    let ship = content.stock_ship("hawk-5").ok_or("hawk-5 is a stock ship")?;
    for number in 0..DESIGNS {
        let design = Design::clone(ship.design()).named(format!("Ship {number}"));
        fs::write(home.path().join(format!("designs/{number}.toml")), ship_file(&design))?;
    }
    let open_folder = || Folder::at(home.path().into(), content.clone());

    clock::heading();
    time("Listing 200 saves", 20, |_| drop(SaveList::open(&open_folder())));
    let library = DesignLibrary::new(open_folder());
    library.designs();
    time("Listing 1,000 designs that have been read ahead", 20, |_| drop(library.designs()));
    Ok(())
}

//! Plays the recording on standard input, and prints the hash of its last state. It needs no system
//! library, so it is easy to build for another processor.

use std::{
    error::Error,
    io::{self, Read},
    sync::Arc,
};

use hullsong_content::Content;
use hullsong_game::{Playback, Verification};

fn main() -> Result<(), Box<dyn Error>> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    let mut playback = Playback::open(Arc::new(Content::stock()?), &bytes)?;
    while !playback.is_over() {
        playback.step();
    }
    if playback.verification() != Verification::Verified {
        return Err(format!("{:?}", playback.verification()).into());
    }
    println!("{}", playback.game().state_hash());
    Ok(())
}

//! Where designs are kept. Whoever has the files implements it.

use std::{path::Path, sync::Arc};

use hullsong_ship::{Design, Layout};

/// Which design of the same name a save may replace.
#[derive(Clone, Copy, Debug)]
pub enum Replacing<'a> {
    /// Only this one, which the draft was opened from or last saved as.
    Only(Option<&'a Design>),
    /// Any, because the player has said so.
    Any,
}

/// Why a design was not saved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveError {
    /// Another design has that name, and the player must be asked.
    Taken,
    /// This went wrong, and nothing was changed.
    Failed(String),
}

/// The player's designs, which may be unfinished. Errors are messages for the player, and what
/// is written comes back as the place where it now is.
pub trait Library {
    /// Every design in order of name, and then a message for each file that would not open.
    fn designs(&self) -> Vec<Result<Arc<Layout>, String>>;

    /// Keeps a design under its name. One that it replaces goes to the bin.
    fn save(&self, design: &Design, replacing: Replacing) -> Result<String, SaveError>;

    /// Takes a design out of the library.
    fn remove(&self, design: &Design) -> Result<(), String>;

    /// Writes a picture of a design that carries the design inside it.
    fn export(&self, layout: &Arc<Layout>) -> Result<String, String>;

    /// Reads a ship file or a picture from anywhere.
    fn import(&self, path: &Path) -> Result<Arc<Layout>, String>;

    /// Keeps unsaved work in case the game is killed, or forgets work that is now saved. It does not
    /// wait for the disk, and whoever has the files reports any failure.
    fn keep_draft(&self, draft: Option<&Design>);

    /// Puts unsaved work that the player has given up in the bin.
    fn discard_draft(&self, draft: &Design) -> Result<(), String>;

    /// The unsaved work that was last kept.
    fn recover_draft(&self) -> Result<Option<Arc<Layout>>, String>;

    /// Saves a draft as "Name (draft 1)", or the first such name that is free, and returns that name.
    fn shelve_draft(&self, draft: &Design) -> Result<String, String> {
        let mut number = 0;
        loop {
            number += 1;
            let name = format!("{} (draft {number})", draft.name());
            match self.save(&draft.clone().named(&name), Replacing::Only(None)) {
                Ok(_) => return Ok(name),
                Err(SaveError::Failed(error)) => return Err(error),
                Err(SaveError::Taken) => {}
            }
        }
    }
}

//! The interface to the player's saved designs. The crate that owns the files implements it.

use std::{path::Path, sync::Arc};

use hullsong_ship::{Design, Layout};

/// Which design with the same name a save may overwrite.
#[derive(Clone, Copy, Debug)]
pub enum Overwrite<'a> {
    /// Only this design, which the draft was opened from or last saved as.
    Only(Option<&'a Design>),
    /// Any design, because the player has confirmed it.
    Any,
}

/// Why a design was not saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveError {
    /// Another design has that name, and the player must be asked.
    NameTaken,
    /// Saving failed with this message, and nothing was changed.
    Failed(String),
}

/// The player's designs, which may be unfinished. Errors are messages for the player. A method that
/// writes a file returns its location, for showing to the player.
pub trait DesignLibrary {
    /// Every design in order of name, and then a message for each file that would not open.
    fn designs(&self) -> Vec<Result<Arc<Layout>, String>>;

    /// Saves a design under its name. A design that it overwrites goes to the bin.
    fn save(&self, design: &Design, overwrite: Overwrite) -> Result<String, SaveError>;

    /// Removes a design from the library.
    fn remove(&self, design: &Design) -> Result<(), String>;

    /// Every saved assembly that opens, in order of name. An assembly is a design of a few parts.
    fn assemblies(&self) -> Vec<Arc<Layout>>;

    /// Saves an assembly under its name. Another of that name goes to the bin.
    fn save_assembly(&self, assembly: &Design) -> Result<(), String>;

    /// Moves an assembly to the bin.
    fn remove_assembly(&self, assembly: &Design) -> Result<(), String>;

    /// Writes a picture of a design that carries the design inside it.
    fn export(&self, layout: &Arc<Layout>) -> Result<String, String>;

    /// Reads a ship file or a picture from anywhere.
    fn import(&self, path: &Path) -> Result<Arc<Layout>, String>;

    /// Stores unsaved work in case the game is killed, or with `None` forgets it. This does not wait for
    /// the disk, so the implementation reports any failure itself.
    fn autosave_draft(&self, draft: Option<&Design>);

    /// Puts unsaved work that the player has given up in the bin.
    fn discard_draft(&self, draft: &Design) -> Result<(), String>;

    /// The unsaved work that [`Self::autosave_draft`] last stored.
    fn recover_draft(&self) -> Result<Option<Arc<Layout>>, String>;

    /// Saves a draft as "Name (draft 1)", or the first such name that is free, and returns that name.
    fn save_numbered_draft(&self, draft: &Design) -> Result<String, String> {
        let mut number = 0;
        loop {
            number += 1;
            let name = format!("{} (draft {number})", draft.name());
            match self.save(&draft.clone().with_name(&name), Overwrite::Only(None)) {
                Ok(_) => return Ok(name),
                Err(SaveError::Failed(error)) => return Err(error),
                Err(SaveError::NameTaken) => {}
            }
        }
    }
}

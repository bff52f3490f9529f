//! Ships from the Open dialog and the clipboard.

use hullsong_content::Source;

use super::{Workshop, bench::Origin, chores::Chore};
use crate::ImportSource;

impl Workshop {
    pub(super) fn ask_where_to_import_from(&mut self) {
        let rows = [
            ("Open a file…", Chore::Import(ImportSource::FileDialog)),
            ("Paste from the clipboard", Chore::Import(ImportSource::Clipboard)),
            ("Cancel", Chore::Nothing),
        ];
        self.ask("IMPORT A SHIP", "A ship file, or a picture that carries one.", rows);
    }

    pub(crate) fn import_text(&mut self, text: &str) {
        let source = Source::new("Pasted text", text.as_bytes());
        match source.and_then(|source| self.content.read_draft(&source)) {
            Ok(layout) => self.perform(Chore::Open(layout, Origin::Elsewhere)),
            Err(error) => self.complain(error.to_string()),
        }
    }

    pub(crate) fn import_nothing(&mut self, source: ImportSource) {
        self.tell(match source {
            ImportSource::FileDialog => {
                "No file was chosen. You can also copy one and paste it here."
            }
            ImportSource::Clipboard => "Copy some parts, a ship file or its text first.",
        });
    }
}

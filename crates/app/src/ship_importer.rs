//! Fetches a ship from the Open dialog or the clipboard. A thread waits for each, so that
//! frames go on.

use std::{
    path::Path,
    thread::{self, JoinHandle},
};

use hullsong_ui::{Import, ImportSource};
use winit::window::Window;

#[derive(Default)]
pub(crate) struct ShipImporter {
    pending: Vec<(ImportSource, JoinHandle<Import>)>,
}

impl ShipImporter {
    /// Asks a `source` for a ship, unless it is being asked already.
    pub(crate) fn begin(&mut self, source: ImportSource, window: &Window) {
        if self.pending.iter().any(|(asked, _)| *asked == source) {
            return;
        }
        let worker = match source {
            ImportSource::Clipboard => thread::spawn(read_clipboard),
            ImportSource::FileDialog => {
                // On macOS a dialog must be started by the main thread.
                let choice = rfd::AsyncFileDialog::new()
                    .set_title("Open a ship")
                    .add_filter("Ship files and pictures", &["toml", "png"])
                    .set_parent(window)
                    .pick_file();
                thread::spawn(|| match pollster::block_on(choice) {
                    Some(file) => Import::File(file.path().into()),
                    None => Import::Nothing(ImportSource::FileDialog),
                })
            }
        };
        self.pending.push((source, worker));
    }

    pub(crate) fn take_finished(&mut self) -> Vec<Import> {
        let finished = self.pending.extract_if(.., |(_, worker)| worker.is_finished());
        finished.map(|(source, worker)| worker.join().unwrap_or(Import::Nothing(source))).collect()
    }
}

fn read_clipboard() -> Import {
    let Ok(mut clipboard) = arboard::Clipboard::new() else {
        return Import::Nothing(ImportSource::Clipboard);
    };
    match clipboard.get().file_list().into_iter().flatten().next() {
        Some(file) => Import::File(file),
        None => parse_pasted_text(clipboard.get_text().unwrap_or_default()),
    }
}

/// Tells a path, which Windows copies in quotes, from the text of a ship file.
fn parse_pasted_text(text: String) -> Import {
    let path = Path::new(text.trim().trim_matches('"'));
    if text.trim().is_empty() {
        Import::Nothing(ImportSource::Clipboard)
    } else if path.is_absolute() && path.is_file() {
        Import::File(path.into())
    } else {
        Import::Text(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pasted_text_is_a_path_a_ship_file_or_nothing() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let quoted = format!("\"{}\"\n", file.path().display());
        assert_eq!(parse_pasted_text(quoted), Import::File(file.path().into()));
        assert_eq!(parse_pasted_text("format = 1".into()), Import::Text("format = 1".into()));
        assert_eq!(parse_pasted_text(" \n".into()), Import::Nothing(ImportSource::Clipboard));
    }
}

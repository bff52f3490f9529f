//! A PNG picture of a ship carries the text of its ship file in an iTXt chunk.

use std::io::Cursor;

use png::DecodingError;

use crate::MAX_FILE_BYTES;

/// The keyword of the PNG text chunk that holds a ship file.
pub const PICTURE_KEYWORD: &str = "Hullsong ship";

const NO_DESIGN: &str = "there is no design in this picture. Chat programs and picture editors \
                         strip it out when they re-encode one; ask for the exported PNG as a \
                         file, or for the .toml";

/// Whether a file's name says that it is a picture. JPEG and WebP count too, since chat programs
/// convert PNGs to those, and the player should be told what went wrong.
pub(crate) fn is_picture(name: &str) -> bool {
    let name = name.to_lowercase();
    [".png", ".jpg", ".jpeg", ".webp"].iter().any(|ending| name.ends_with(ending))
}

/// The text of the ship file in `picture`, or a message for the player.
pub(crate) fn ship_file_in(picture: &[u8]) -> Result<String, String> {
    let find = || -> Result<_, DecodingError> {
        let mut decoder = png::Decoder::new(Cursor::new(picture));
        // Neither the colour profile nor the pixels are ever unpacked.
        decoder.set_ignore_iccp_chunk(true);
        let mut reader = decoder.read_info()?;
        reader.finish()?;
        Ok(reader.info().utf8_text.iter().find(|chunk| chunk.keyword == PICTURE_KEYWORD).cloned())
    };
    let chunk = find().map_err(|error| format!("not a whole PNG ({error}), so {NO_DESIGN}"))?;
    let mut chunk = chunk.ok_or(NO_DESIGN)?;
    let text = chunk.decompress_text_with_limit(MAX_FILE_BYTES).and_then(|()| chunk.get_text());
    text.map_err(|_| "its design is damaged, or past the limit of 8 MiB once unpacked".into())
}

//! A PNG picture of a ship carries the text of its ship file in an iTXt chunk.

use std::io::Cursor;

use png::DecodingError;

use crate::MAX_FILE_BYTES;

/// The keyword of that chunk.
pub const PICTURE_KEYWORD: &str = "Hullsong ship";

const NO_DESIGN: &str = "there is no design in this picture. Chat programs and picture editors \
    strip it out when they re-encode one; ask for the exported PNG as a file, or for the .toml";

/// Whether a file's name says that it is a picture. What a chat program has made of a PNG counts
/// too, so that it gets the right message.
pub fn is_picture(name: &str) -> bool {
    let name = name.to_lowercase();
    [".png", ".jpg", ".jpeg", ".webp"].iter().any(|ending| name.ends_with(ending))
}

pub(crate) fn ship_file_in(picture: &[u8]) -> Result<String, String> {
    let read = || -> Result<_, DecodingError> {
        let mut reader = png::Decoder::new(Cursor::new(picture)).read_info()?;
        reader.finish()?;
        let chunk = reader.info().utf8_text.iter().find(|chunk| chunk.keyword == PICTURE_KEYWORD);
        let Some(mut chunk) = chunk.cloned() else { return Ok(None) };
        chunk.decompress_text_with_limit(MAX_FILE_BYTES)?;
        chunk.get_text().map(Some)
    };
    read()
        .map_err(|error| format!("not a whole PNG ({error}), so {NO_DESIGN}"))?
        .ok_or(NO_DESIGN.into())
}

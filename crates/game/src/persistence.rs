//! Saves, recordings and profiles, as bytes. Reading and writing the files is the `runtime` crate's job.

mod container;
mod hashing;
mod header;
mod listing;
mod migration;
mod msgpack;
mod playback;
mod profile;
mod recording;
mod save;
mod seekable_replay;

pub use self::{
    container::{LoadError, MAX_UNPACKED_BYTES},
    header::{FileKind, Header, SaveLabel},
    listing::{RunSummary, SaveContents, SavedRun},
    playback::{Playback, Verification},
    recording::{Recorder, Recording, RecordingOrigin},
    save::{OpenRefit, Save, StateHash},
    seekable_replay::SeekableReplay,
};

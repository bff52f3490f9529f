//! Pins how the game plays, as digests of what can be observed through the public API.
//!
//! A digest covers ships, shots, the player's progress and events. It leaves out how state is laid
//! out, what its types are called, and all text that a player reads. So a refactoring keeps every
//! digest, and a change to the rules does not.
//!
//! | Variable | Effect |
//! |---|---|
//! | `HULLSONG_PRINT_SAMPLES=1` | Prints every line behind the digests. Run two builds with `--nocapture`, and diff their output |
//! | `HULLSONG_BLESS=1` | Rewrites `tests/digests/pinned/`, after a deliberate change to the rules |

mod encounters;
mod events;
mod fights;
#[expect(clippy::disallowed_methods, reason = "the pinned digests are real files")]
mod pins;
mod probe;
mod runs;
mod state;
mod travel;

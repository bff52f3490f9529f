//! Hullsong's synthesised sound.

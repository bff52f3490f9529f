//! Hullsong's renderer.

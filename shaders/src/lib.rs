//! Hullsong's WGSL shaders, embedded.

//! Hullsong's screens, HUD, theme and bindings.

//! Hullsong's window, devices and frame loop.

//! Hullsong's headless commands, files and folders.

//! Hullsong's camera and effects: game state to pictures and sound cues.

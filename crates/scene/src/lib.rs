//! Turns the game's state and events into a [`Scene`](hullsong_render::Scene) to draw, sound cues
//! and rumble.
//!
//! This crate owns everything that is seen or heard in the world but is no part of the simulation:
//! the camera, particles, and the look of each ship, star, portal and encounter. It only reads the
//! game. The HUD and the menus belong to `hullsong-ui`.
//!
//! ```
//! use std::sync::Arc;
//!
//! use hullsong_content::Content;
//! use hullsong_game::Game;
//! use hullsong_scene::{ComfortOptions, SceneBuilder};
//! use hullsong_ship::TICK_S;
//!
//! let content = Arc::new(Content::stock()?);
//! let mut game = Game::scenario(content.clone(), &content.read_stock_scenario("three-foes")?);
//! let mut builder = SceneBuilder::default();
//!
//! // One frame, with one tick in it.
//! builder.advance(TICK_S);
//! let events = game.step(&[]);
//! builder.observe(&events, game.view());
//! builder.update_camera(TICK_S, 1.0, 16.0 / 9.0, game.view());
//!
//! let scene = builder.build(game.view(), ComfortOptions::default());
//! assert!(!scene.hulls.is_empty());
//! # Ok::<(), hullsong_content::ContentError>(())
//! ```

mod beams;
mod builder;
mod camera_rig;
mod celestial_style;
mod comfort;
mod deaths;
mod decals;
mod effects;
mod emitter;
mod encounter_props;
mod event_effects;
mod exhaust;
mod feedback;
mod fight;
mod framing;
mod galaxy_glow;
mod geometry;
mod hud_cover;
mod hull_cache;
mod hulls;
mod incoming_fire;
mod livery;
mod mission_markers;
mod model;
mod part_focus;
mod peoples;
mod pickups;
mod planet_surface;
mod portals;
mod portraits;
mod pose;
mod preview;
mod reliefs;
mod shields;
mod ship_model;
mod shot_effects;
mod shot_styles;
mod songs;
mod sound_cues;
mod star_system;
mod starfield;
mod structures;
mod surface_models;
mod targeting;
mod telegraphs;
mod transit;
mod travel_sites;
mod wardens;

pub use builder::SceneBuilder;
pub use celestial_style::celestial_sprite;
pub use comfort::ComfortOptions;
pub use feedback::Feedback;
pub use galaxy_glow::GalaxyGlow;
pub use hud_cover::HudCover;
pub use incoming_fire::IncomingShot;
pub use peoples::{people_emblem, people_portrait};
pub use pickups::PixelPickup;
pub use planet_surface::colour_of_feature;
pub use portals::colour_of_bridge;
pub use portraits::{decal_portrait, design_portrait, part_portrait};
pub use pose::Pose;
pub use preview::{PartVisibility, PreviewScene};
pub use songs::colour_of_song;
pub use starfield::project_galaxy_point;
pub use travel_sites::colour_of_site;
pub use wardens::ActiveWarden;

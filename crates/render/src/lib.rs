//! Draws a [`Scene`] of shapes with wgpu.
//!
//! This crate owns the GPU device, the pipelines and the post-processing. It knows nothing of ships
//! or the game, and needs no window: `hullsong-scene` turns the game's state into a [`Scene`].
//!
//! Colours are linear light in a `Vec3`. Light far brighter than 1 is allowed, and blooms.
//!
//! ```
//! use glam::{UVec2, Vec2, Vec3};
//! use hullsong_render::{Camera, Glow, Gpu, Picture, Quality, Scene};
//!
//! let backdrop_seed = 1;
//! let mut scene = Scene::new(Camera::new(Vec2::ZERO, 100.0), backdrop_seed);
//! scene.glows_in_front.push(Glow::disc(Vec2::ZERO, 20.0, Vec3::new(1.0, 0.0, 0.0)));
//!
//! let gpu = Gpu::headless()?;
//! let picture = Picture::render(&scene, UVec2::splat(64), &gpu, Quality::Low)?;
//! let centre_pixel = &picture.rgba()[4 * (32 * 64 + 32)..][..4];
//! assert!(centre_pixel[0] > 150 && centre_pixel[1] < 100);
//! # Ok::<(), hullsong_render::GpuError>(())
//! ```

mod bloom;
mod celestial_sprite;
mod colour;
mod colour_filter;
mod frame_uniforms;
mod glow;
mod gpu;
mod gpu_timer;
mod hull;
mod hull_batch;
mod instances;
mod lights;
mod particles;
mod picture;
mod pipelines;
mod portraits;
mod quality;
mod relief;
mod renderer;
mod scene;
mod storage_cache;

pub use celestial_sprite::{CelestialSprite, PlanetStyle, StarStyle};
pub use colour::{linear_hex, linear_rgb};
pub use colour_filter::ColourFilter;
pub use glow::Glow;
pub use gpu::{Gpu, GpuError};
pub use hull::{CellGrid, CellState, Fitting, Hull, Mounting};
pub use lights::{KeyLight, PointLight};
pub use particles::{ParticleBurst, ParticleKind};
pub use picture::Picture;
pub use portraits::{Portrait, PortraitSheet};
pub use quality::Quality;
pub use relief::{Relief, ReliefBuilder, SlabStyle, Solid, SolidShape, Stripes, Tile};
pub use renderer::{RenderStats, Renderer};
pub use scene::{Camera, GravitationalLens, Scene};

//! Draws a [`Scene`] of shapes with wgpu. It knows no ships, and needs no window.
//!
//! Colours are linear light in a `Vec3`, and may be far brighter than 1.

mod backdrop;
mod bloom;
mod burst;
mod fleet;
mod glow;
mod gpu;
mod hull;
mod instances;
mod orb;
mod picture;
mod pipelines;
mod plate;
mod pool;
mod quality;
mod recolouring;
mod renderer;
mod scene;
mod stopwatch;

pub use burst::{Burst, Particle};
pub use glow::Glow;
pub use gpu::{Gpu, GpuError};
pub use hull::{Hull, Wear};
pub use orb::{Fire, Orb, Terrain};
pub use picture::Picture;
pub use plate::{Plate, Sign};
pub use quality::Quality;
pub use recolouring::Recolouring;
pub use renderer::{Cost, Renderer};
pub use scene::{Lens, Scene, linear};

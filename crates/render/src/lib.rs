//! Draws a [`Scene`] of shapes with wgpu. It knows no ships, and needs no window.
//!
//! Colours are linear light in a `Vec3`, and may be far brighter than 1.

mod backdrop;
mod bloom;
mod burst;
mod glow;
mod gpu;
mod instances;
mod orb;
mod picture;
mod pipelines;
mod plate;
mod quality;
mod renderer;
mod scene;

pub use burst::{Burst, Particle};
pub use glow::Glow;
pub use gpu::{Gpu, GpuError};
pub use orb::{Fire, Orb, Terrain};
pub use picture::Picture;
pub use plate::{Plate, Sign};
pub use quality::Quality;
pub use renderer::Renderer;
pub use scene::{Lens, Scene, linear};

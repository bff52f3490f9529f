//! A kira backend that needs no device.

use std::convert::Infallible;

use kira::backend::{Backend, Renderer};

use crate::SAMPLE_RATE;

/// Renders the mix into memory, with no regard for real time.
#[derive(Default)]
pub struct OfflineBackend(Option<Renderer>);

impl OfflineBackend {
    /// Renders the next `seconds` of the mix, as left and right samples.
    pub fn render(&mut self, seconds: f32) -> Vec<[f32; 2]> {
        let mut frames = vec![[0.0; 2]; (seconds * SAMPLE_RATE as f32) as usize];
        if let Some(renderer) = &mut self.0 {
            for block in frames.chunks_mut(512) {
                renderer.on_start_processing();
                renderer.process(block.as_flattened_mut(), 2);
            }
        }
        frames
    }
}

impl Backend for OfflineBackend {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _internal_buffer_size: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

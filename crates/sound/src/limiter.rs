//! Fundsp's look-ahead limiter, as a kira effect.

use fundsp::prelude32::{AudioUnit, limiter_stereo};
use kira::{Frame, effect::Effect, info::Info};

/// The limiter holds the mix at about 1, and this leaves room for what it lets by.
const CEILING: f32 = 0.85;

pub(crate) struct Limiter(Box<dyn AudioUnit>);

impl Limiter {
    pub(crate) fn new() -> Self {
        Self(Box::new(limiter_stereo(0.004, 0.15)))
    }
}

impl Effect for Limiter {
    fn init(&mut self, sample_rate: u32, _internal_buffer_size: usize) {
        self.on_change_sample_rate(sample_rate);
    }

    fn on_change_sample_rate(&mut self, sample_rate: u32) {
        self.0.set_sample_rate(sample_rate.into());
    }

    fn process(&mut self, frames: &mut [Frame], _dt: f64, _info: &Info) {
        for frame in frames {
            let mut limited = [0.0; 2];
            self.0.tick(&[frame.left, frame.right], &mut limited);
            *frame = Frame::new(limited[0], limited[1]) * CEILING;
        }
    }
}

//! What a frame of a large fight costs, on the CPU and on the GPU.

mod frames;
#[path = "../support/times.rs"]
mod times;
mod yardstick;

use std::{error::Error, sync::Arc};

use glam::{UVec2, Vec2, Vec3};
use hullsong_content::Content;
use hullsong_render::{Burst, Gpu, Particle, Quality, Scene};

use crate::frames::Frames;

const HD: UVec2 = UVec2::new(1280, 720);
const UHD: UVec2 = UVec2::new(3840, 2160);

fn main() -> Result<(), Box<dyn Error>> {
    // `cargo test` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let (content, gpu) = (Arc::new(Content::stock()?), Gpu::headless()?);
    println!("{}", gpu.name());
    for (name, frames) in [("tier-10", 150), ("armada", 40)] {
        for quality in [Quality::Low, Quality::High] {
            let frames = Frames::of(&content, name, &gpu, (HD, quality), frames, |_| {})?;
            frames.print(&format!("{name} at 1280 × 720, {}", quality.name()));
            if (name, quality) == ("tier-10", Quality::Low) {
                let pass = yardstick::time(&gpu, HD)?;
                pass.print("ms for one five-tap pass");
                times::figure(
                    "the frame in such passes (at most 3)",
                    frames.whole.median_ms() / pass.median_ms(),
                );
            }
        }
    }
    let count = if gpu.is_software() { 3 } else { 150 };
    Frames::of(&content, "armada", &gpu, (UHD, Quality::High), count, add_a_million_particles)?
        .print("armada and 1,000,000 particles at 3840 × 2160");
    Ok(())
}

fn add_a_million_particles(scene: &mut Scene) {
    let mut burst =
        Burst::new(Particle::Spark, 0.14, 1.0, Vec3::splat(0.2)).thrown(Vec2::ZERO, 38.0);
    burst.age(0.3);
    scene.bursts.extend((0..1_000_000 / 8).map(|seed| {
        let cell =
            Vec2::new((seed % 500) as f32, (seed / 500) as f32) / 250.0 - Vec2::new(1.0, 0.5);
        burst.leaving(scene.lens.centre + cell * scene.lens.height_m, Vec2::ZERO).seeded(seed)
    }));
}

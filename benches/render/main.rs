//! Times a frame of a large fight, on the CPU and on the GPU.

mod frames;
mod reference_pass;
#[path = "../support/timings.rs"]
mod timings;

use std::{error::Error, sync::Arc};

use glam::{UVec2, Vec2, Vec3};
use hullsong_content::Content;
use hullsong_render::{Gpu, ParticleBurst, ParticleKind, Quality, Scene};

use crate::frames::{Case, FrameTimes};

const HD: UVec2 = UVec2::new(1280, 720);
const UHD: UVec2 = UVec2::new(3840, 2160);

fn main() -> Result<(), Box<dyn Error>> {
    // `cargo test` also runs benchmarks, but without this flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let content = Arc::new(Content::stock()?);
    let gpu = Gpu::headless()?;
    println!("{}", gpu.name());
    for (scenario, frames, max_passes) in [("tier-10", 150, 3), ("armada", 40, 7)] {
        for quality in [Quality::Low, Quality::High] {
            let case = Case { scenario, size: HD, quality, frames, add_shapes: |_| {} };
            let times = FrameTimes::measure(&content, &gpu, case)?;
            times.print(&format!("{scenario} at 1280 × 720, {}", quality.name()));
            if quality == Quality::Low {
                let reference = reference_pass::measure(&gpu, HD)?;
                reference.print_row("ms for one five-tap pass");
                let ratio = times.until_finished.median_ms() / reference.median_ms();
                timings::print_value(
                    &format!("the frame in such passes (at most {max_passes})"),
                    ratio,
                );
            }
        }
    }
    let stress = Case {
        scenario: "armada",
        size: UHD,
        quality: Quality::High,
        frames: if gpu.is_software() { 3 } else { 150 },
        add_shapes: add_a_million_particles,
    };
    FrameTimes::measure(&content, &gpu, stress)?
        .print("armada and 1,000,000 particles at 3840 × 2160");
    Ok(())
}

/// Covers the view with a grid of bursts, each of eight particles.
fn add_a_million_particles(scene: &mut Scene) {
    let mut burst = ParticleBurst::new(ParticleKind::Spark, 0.14, 1.0, Vec3::splat(0.2))
        .thrown(Vec2::ZERO, 38.0);
    burst.advance(0.3);
    scene.particles.extend((0..1_000_000 / 8).map(|seed| {
        let offset =
            Vec2::new((seed % 500) as f32, (seed / 500) as f32) / 250.0 - Vec2::new(1.0, 0.5);
        burst.at(scene.camera.centre + offset * scene.camera.height_m, Vec2::ZERO).with_seed(seed)
    }));
}

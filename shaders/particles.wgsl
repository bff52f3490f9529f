// Each instance is a burst of particles. A particle's position follows from the burst's seed and
// age alone, so there is no state to keep, and a paused or replayed frame is exact.

const SPARK = 0u;
const EMBER = 1u;
const SMOKE = 2u;
const FIRE = 3u;

struct ParticleBurst {
    @location(0) origin: vec2f,
    @location(1) source_velocity: vec2f,
    @location(2) throw_velocity: vec2f,
    @location(3) scatter_m_s: f32,
    @location(4) age_s: f32,
    @location(5) lifetime_s: f32,
    @location(6) radius_m: f32,
    @location(7) colour: vec3f,
    @location(8) kind: u32,
    @location(9) seed: u32,
}

struct VertexOutput {
    @builtin(position) clip: vec4f,
    @location(0) local: vec2f,
    @location(1) @interpolate(flat) colour: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, burst: ParticleBurst) -> VertexOutput {
    let seed = hash(burst.seed) + (vertex / 6u) * 2u;
    let scatter_roll = random(seed);
    let life_roll = random(seed + 1u);
    let age_s = burst.age_s;
    let progress = age_s / (burst.lifetime_s * (0.45 + 0.55 * life_roll.x));
    let remaining = max(1.0 - progress, 0.0);

    let scatter = vec2f(cos(scatter_roll.x * TAU), sin(scatter_roll.x * TAU)) * burst.scatter_m_s * (0.15 + 0.85 * scatter_roll.y);
    let velocity = burst.throw_velocity * (0.3 + 0.7 * life_roll.y) + scatter;
    let drag = 2.2 / burst.lifetime_s;
    let speed_factor = exp(-drag * age_s);
    // The time that the particle would have taken to come this far with no drag.
    var travel_s = (1.0 - speed_factor) / drag;

    var size = vec2f(burst.radius_m * (0.6 + 0.6 * life_roll.y));
    var colour = vec4f(burst.colour * remaining, 0.0);
    // Hot things redden as they cool.
    let cooling_tint = vec3f(1.0, 0.35 + 0.65 * remaining, 0.15 + 0.85 * remaining * remaining);
    switch burst.kind {
        case SPARK: {
            // The streak trails the spark, and reaches back no farther than where it was struck.
            let half_streak_s = min(speed_factor * 0.028, travel_s / 2.0);
            size.y += length(velocity) * half_streak_s;
            travel_s -= half_streak_s;
            colour = vec4f(colour.rgb * cooling_tint, 0.0);
        }
        case SMOKE: {
            size *= 0.5 + 1.3 * progress;
            colour = vec4f(burst.colour, 1.0) * 0.3 * remaining * min(progress * 6.0, 1.0);
        }
        case FIRE: {
            size *= 0.55 + sqrt(progress);
            colour = vec4f(colour.rgb * cooling_tint * remaining, 0.0);
        }
        case EMBER, default: {
            colour *= 0.75 + 0.25 * sin(age_s * 25.0 + scatter_roll.x * 50.0);
        }
    }
    // A particle under a pixel is drawn larger and dimmer, so that it does not shimmer.
    let drawn_size = max(size, vec2f(1.2 * pixel_m()));
    let forward = normalize(velocity + vec2f(0.0, 1e-4));
    let local = quad_corner(vertex);
    let position = burst.origin + burst.source_velocity * age_s + velocity * travel_s;
    let clip = metres_to_clip(position + rotate(forward, local * drawn_size * sign(remaining)));
    return VertexOutput(clip, local, colour * size.x / drawn_size.x);
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
    let falloff = max(1.0 - dot(in.local, in.local), 0.0);
    return in.colour * falloff * falloff;
}

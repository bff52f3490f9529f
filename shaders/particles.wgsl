// Each instance is a burst of particles. Where one is follows from its seed and the burst's age
// alone, so there is no state to keep, and a paused or replayed picture is exact.

const SPARK = 0u;
const EMBER = 1u;
const SMOKE = 2u;
const FIRE = 3u;

struct Burst {
    @location(0) motion: vec4f, // origin, and the velocity of what it came from
    @location(1) throw_m_s: vec3f, // shared velocity, and the scatter round it
    @location(2) life: vec3f, // age, lifetime, size
    @location(3) light: vec3f,
    @location(4) form: vec2u, // kind, seed
}

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) local: vec2f,
    @location(1) @interpolate(flat) colour: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, burst: Burst) -> Point {
    let key = scramble(burst.form.y) + (vertex / 6u) * 2u;
    let flight = random(key);
    let traits = random(key + 1u);
    let age = burst.life.x;
    let spent = age / (burst.life.y * (0.45 + 0.55 * traits.x));
    let left = max(1.0 - spent, 0.0);

    let scatter = vec2f(cos(flight.x * TAU), sin(flight.x * TAU)) * burst.throw_m_s.z * (0.15 + 0.85 * flight.y);
    let thrown = burst.throw_m_s.xy * (0.3 + 0.7 * traits.y) + scatter;
    let drag = 2.2 / burst.life.y;
    let slowed = exp(-drag * age);
    var flown_s = (1.0 - slowed) / drag;

    var size = vec2f(burst.life.z * (0.6 + 0.6 * traits.y));
    var colour = vec4f(burst.light * left, 0.0);
    // Hot things redden as they cool.
    let cooled = vec3f(1.0, 0.35 + 0.65 * left, 0.15 + 0.85 * left * left);
    switch burst.form.x {
        case SPARK: {
            // The streak trails the spark, and reaches back no farther than where it was struck.
            let half_streak_s = min(slowed * 0.028, flown_s / 2.0);
            size.y += length(thrown) * half_streak_s;
            flown_s -= half_streak_s;
            colour = vec4f(colour.rgb * cooled, 0.0);
        }
        case SMOKE: {
            size *= 0.5 + 1.3 * spent;
            colour = vec4f(burst.light, 1.0) * 0.3 * left * min(spent * 6.0, 1.0);
        }
        case FIRE: {
            size *= 0.55 + sqrt(spent);
            colour = vec4f(colour.rgb * cooled * left, 0.0);
        }
        default: {
            colour *= 0.75 + 0.25 * sin(age * 25.0 + flight.x * 50.0);
        }
    }
    // A particle under a pixel is drawn larger and dimmer, so that it does not shimmer.
    let drawn = max(size, vec2f(1.2 * pixel_m()));
    let forward = normalize(thrown + vec2f(0.0, 1e-4));
    let local = corner(vertex);
    let at = burst.motion.xy + burst.motion.zw * age + thrown * flown_s;
    let clip = metres_to_clip(at + along(forward, local * drawn * sign(left)));
    return Point(clip, local, colour * size.x / drawn.x);
}

@fragment
fn fragment(in: Point) -> @location(0) vec4f {
    let fall = max(1.0 - dot(in.local, in.local), 0.0);
    return in.colour * fall * fall;
}

// The backdrop's stars. Each quad is one star, which wraps round a field wider than the screen.
// Every sixteenth is a speck of near dust, which streaks as the camera moves, to show speed in
// empty space.

// The size of the field of stars, in screen heights.
const FIELD = vec2f(3.6, 1.7);
// In a view of this height, a speck of nearness 1 moves across the screen as fast as ships do.
const REFERENCE_VIEW_M = 90.0;

struct VertexOutput {
    @builtin(position) clip: vec4f,
    @location(0) local: vec2f,
    @location(1) @interpolate(flat) light: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32) -> VertexOutput {
    let index = vertex / 6u;
    let seed = hash(index + frame.seed);
    let roll = random(seed + 1u);
    let is_dust = index % 16u == 0u;
    let nearness = select(0.004 + 0.07 * roll.x * roll.x, 0.35 + 0.5 * roll.x, is_dust);
    let zoom = clamp(mix(1.0, REFERENCE_VIEW_M / (2.0 * frame.half_view_m.y), nearness), 0.65, 1.5);
    let field = FIELD * max(1.0, frame.size_px.x / frame.size_px.y / 2.3);
    var position = (fract(random(seed) - frame.camera_centre_m * nearness / REFERENCE_VIEW_M / field) - 0.5) * field * zoom;

    let brightness = pow(roll.y, 9.0);
    let tint = mix(vec3f(1.0, 0.8, 0.62), vec3f(0.62, 0.8, 1.0), random(seed + 2u).x);
    let twinkle = 1.0 + 0.18 * sin(frame.time_s * (1.0 + 2.0 * roll.x) + f32(index));
    var light = tint * (0.04 + 0.12 * roll.x + 0.8 * brightness) * twinkle;
    var size = vec2f(max(0.0014 + 0.0020 * brightness, 1.25 / frame.size_px.y));
    var forward = vec2f(0.0, 1.0);
    if is_dust {
        let speed = length(frame.camera_velocity_m_s);
        forward = select(forward, frame.camera_velocity_m_s / speed, speed > 0.01);
        size = vec2f(max(0.0014, 1.25 / frame.size_px.y)) + vec2f(0.0, min(speed, 90.0) * nearness * 0.0005);
        light = vec3f(0.035, 0.047, 0.07);
    } else {
        // A gravitational lens moves a star's image outward, and stretches it into an arc. This
        // runs even with no lens, since lavapipe recompiles a shader that branches on a uniform for
        // each draw.
        let true_distance = max(distance(position, frame.lens_centre), 1e-4);
        let outward = (position - frame.lens_centre) / true_distance;
        let lensed_distance = (true_distance + sqrt(true_distance * true_distance + 4.0 * max(frame.lens_strength, 0.0))) / 2.0;
        let stretch = min(pow(lensed_distance / true_distance, 2.5), 22.0);
        position = frame.lens_centre + outward * lensed_distance;
        forward = vec2f(-outward.y, outward.x);
        size.y *= stretch;
        light *= sqrt(sqrt(stretch));
    }
    return VertexOutput(heights_to_clip(position + rotate(forward, quad_corner(vertex) * size)), quad_corner(vertex), light);
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
    let falloff = max(1.0 - dot(in.local, in.local), 0.0);
    return vec4f(in.light * falloff * falloff, 0.0);
}

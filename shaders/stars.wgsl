// Each quad is a star that wraps round a field wider than the screen. Every sixteenth is a
// speck of near dust, which streaks with the camera and so shows speed in empty space.

const FIELD = vec2f(3.6, 1.7);
// The view's height at which a thing of nearness 1 moves as ships do.
const USUAL_VIEW_M = 90.0;

struct Star {
    @builtin(position) clip: vec4f,
    @location(0) local: vec2f,
    @location(1) @interpolate(flat) light: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32) -> Star {
    let index = vertex / 6u;
    let key = scramble(index + frame.seed);
    let traits = random(key + 1u);
    let is_dust = index % 16u == 0u;
    let nearness = select(0.004 + 0.07 * traits.x * traits.x, 0.35 + 0.5 * traits.x, is_dust);
    let zoom = clamp(mix(1.0, USUAL_VIEW_M / (2.0 * frame.half_m.y), nearness), 0.65, 1.5);
    let field = FIELD * max(1.0, frame.size_px.x / frame.size_px.y / 2.3);
    var at = (fract(random(key) - frame.centre_m * nearness / USUAL_VIEW_M / field) - 0.5) * field * zoom;

    let rank = pow(traits.y, 9.0);
    let tint = mix(vec3f(1.0, 0.8, 0.62), vec3f(0.62, 0.8, 1.0), random(key + 2u).x);
    let twinkle = 1.0 + 0.18 * sin(frame.time_s * (1.0 + 2.0 * traits.x) + f32(index));
    var light = tint * (0.06 + 0.16 * traits.x + 1.2 * rank) * twinkle;
    var size = vec2f(max(0.0014 + 0.0020 * rank, 1.25 / frame.size_px.y));
    var forward = vec2f(0.0, 1.0);
    if is_dust {
        let speed = length(frame.velocity_m_s);
        forward = select(forward, frame.velocity_m_s / speed, speed > 0.01);
        size = vec2f(max(0.0014, 1.25 / frame.size_px.y)) + vec2f(0.0, min(speed, 90.0) * nearness * 0.0005);
        light = vec3f(0.09, 0.12, 0.17);
    } else {
        // A mass moves a star's image outward, and draws it out into an arc. There is no branch on
        // whether there is one: lavapipe compiles a shader that branches on a uniform anew for each draw.
        let behind = max(distance(at, frame.bend.xy), 1e-4);
        let outward = (at - frame.bend.xy) / behind;
        let seen = (behind + sqrt(behind * behind + 4.0 * max(frame.bend.z, 0.0))) / 2.0;
        let stretch = min(pow(seen / behind, 2.5), 22.0);
        at = frame.bend.xy + outward * seen;
        forward = vec2f(-outward.y, outward.x);
        size.y *= stretch;
        light *= sqrt(sqrt(stretch));
    }
    return Star(heights_to_clip(at + along(forward, corner(vertex) * size)), corner(vertex), light);
}

@fragment
fn fragment(in: Star) -> @location(0) vec4f {
    let fall = max(1.0 - dot(in.local, in.local), 0.0);
    return vec4f(in.light * fall * fall, 0.0);
}

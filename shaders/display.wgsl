// Turns linear light into display colours.

// The colour filter for colour-blind players, as `ColourFilter` in the renderer sets it.
override HAS_COLOUR_FILTER = false;
override LOST_R = 0.0;
override LOST_G = 0.0;
override LOST_B = 0.0;
override SHIFT_R = 0.0;
override SHIFT_G = 0.0;
override SHIFT_B = 0.0;

// The tone curve is linear in the darks and has a shoulder. Light that is too bright for one channel
// spills into the others, so that it turns white.
fn to_display(linear: vec3f) -> vec3f {
    let light = linear + 0.09 * max(max(linear.r, max(linear.g, linear.b)) - 1.0, 0.0);
    var display = sqrt(light * inverseSqrt(0.8 + light * light));
    if HAS_COLOUR_FILTER {
        display += vec3f(SHIFT_R, SHIFT_G, SHIFT_B) * dot(display, vec3f(LOST_R, LOST_G, LOST_B));
    }
    return display;
}

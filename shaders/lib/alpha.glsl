// For a look that also plays over a backdrop, or goes out with alpha.

// A glow's long tail is cut off at this, so that what is far from the word is left untouched.
const float FAINTEST = 0.016;

once float wall_shown = wall_opacity;

// Takes a colour that was painted on `wall`, and takes the wall out again as `wall_opacity` falls.
// The result is premultiplied, with the least alpha that looks the same over that wall: so light adds
// to what is behind it, and a shadow darkens it. `solid` is how much must be hidden all the same.
vec4 lift_off_wall(vec3 color, vec3 wall, float solid)
{
    // The floors keep a speck that is whiter than white paper from counting as opaque.
    vec3 needed = max((color - wall) / max(1.0 - wall, 0.25), (wall - color) / max(wall, 0.25));
    float most = max(max(needed.r, needed.g), max(needed.b, solid));
    float alpha = clamp((most - FAINTEST) / (1.0 - FAINTEST), 0.0, 1.0);
    return vec4(mix(clamp(color - wall * (1.0 - alpha), 0.0, alpha), color, wall_shown), alpha);
}

// Light on its own hides only as much of what is behind it as it outshines.
vec4 as_light(vec3 color)
{
    return vec4(color, max(max(color.r, color.g), color.b));
}

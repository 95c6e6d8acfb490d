// Noise from whole numbers, so that it has no pattern and is the same on every machine.

// From -1 to 1.
float white_noise(vec2 cell, int seed)
{
    ivec2 whole = ivec2(floor(cell));
    uint bits = uint(whole.x + (whole.y << 14) + seed) * 0x9E3779B1u;
    bits = (bits ^ bits >> 15u) * 0x85EBCA77u;
    bits = (bits ^ bits >> 13u) * 0xC2B2AE3Du;
    return float(int(bits)) / 2147483648.0;
}

// From -1 to 1, with about one bump a unit.
float smooth_noise(vec2 at)
{
    vec2 f = fract(at);
    f = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
    return mix(mix(white_noise(at, 0), white_noise(at + vec2(1.0, 0.0), 0), f.x),
               mix(white_noise(at + vec2(0.0, 1.0), 0), white_noise(at + vec2(1.0), 0), f.x), f.y);
}

// Three octaves, each turned so that their grids do not line up. From -1 to 1.
float layered_noise(vec2 at, vec3 cells)
{
    const mat2 turn = mat2(0.8, 0.6, -0.6, 0.8);
    return 0.55 * smooth_noise(turn * at * cells.x + 11.3) +
           0.30 * smooth_noise(at * turn * cells.y + 47.1) +
           0.15 * smooth_noise(turn * turn * at * cells.z + 83.7);
}

// For the pass that draws the picture. On a small output each pixel is many grains, which even out.
float grain_scale()
{
    return min(resolution.y / 620.0, 1.0);
}

// Soft-light film grain, which leaves black and white alone, and enough dither to hide 8-bit steps.
vec3 add_grain(vec3 color, float amount, int seed)
{
    return color + white_noise(pixel, seed) * (color * (1.0 - color) * amount + 0.49 / 255.0);
}

// The same for a premultiplied colour, whose alpha takes the same grain and so still holds it.
vec4 add_grain(vec4 color, float amount, int seed)
{
    return color + white_noise(pixel, seed) * (color * (1.0 - color) * amount + 0.49 / 255.0);
}

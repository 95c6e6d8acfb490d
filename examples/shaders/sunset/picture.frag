// A striped word, like a setting sun, mirrored in water.
#include "lib/alpha.glsl"
#include "lib/noise.glsl"

// Each of these lines makes an OSC address, such as /sunset/stripes, with its range and help.
uniform vec3 top = vec3(1.0, 0.9, 0.4);     // The top of the letters
uniform vec3 bottom = vec3(1.0, 0.2, 0.5);  // Their foot, and their glow
uniform vec3 sky = vec3(0.08, 0.02, 0.17);  // Behind them
uniform float stripes = 9.0;   // [2, 30] Stripes from the top of the word to its foot
uniform float waves = 0.008;   // [0, 0.05] How rough the water is
uniform float swell_rate = 2.0; // [0, 12] Radians a second
uniform float swell_phase;      // The engine turns NAME_phase at NAME_rate, with no jump when it changes

uniform sampler2D level_2; // from the blur chain

// A `once` line is worked out once a frame instead of once a pixel.
once float horizon = word_box.y - 0.02;
once float word_height = max(word_box.w - word_box.y, 0.01);

vec4 scene(vec2 at)
{
    float rise = clamp((at.y - word_box.y) / word_height, 0.0, 1.0);
    // The gaps widen towards the foot, and a disperse opens them all the way.
    float gap = mix(0.55 - rise, 1.1, disperse);
    float stripe = smoothstep(gap, gap + 0.12, 0.5 + 0.5 * sin(6.283 * rise * stripes + swell_phase));
    vec3 halo = bottom * texture(level_2, at).r * (0.7 + disperse + audio_low);
    float letters = texture(word, at).r * stripe;
    // Over a backdrop, or for a video with alpha, this takes the sky away again.
    return lift_off_wall(mix(sky + halo, mix(bottom, top, rise), letters), sky, letters);
}

void main()
{
    float depth = max(horizon - uv.y, 0.0);
    vec2 mirrored = vec2(uv.x + waves * sqrt(depth) * 3.0 * sin(depth * 160.0 - swell_phase), uv.y + 2.0 * depth);
    float dimmed = depth > 0.0 ? max(0.5 - depth, 0.0) : 1.0;
    frag_color = add_grain(scene(mirrored) * dimmed, 0.15, 0);
}

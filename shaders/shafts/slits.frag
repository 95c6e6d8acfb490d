// The light that gets past the word. It is uneven round the lamp, and that is what parts it into beams.
#include "lamp.glsl"
#include "lib/noise.glsl"

uniform float streaks = 0.7;     // [0, 1] How much the light parts into beams
uniform float ripple_rate = 0.1; // [0, 2] How fast the beams shift, in radians a second
uniform float ripple_phase;

uniform sampler2D source;

once vec4 region = vec4(min(middle - oval, word_box.xy), max(middle + oval, word_box.zw));
// Going round a circle through the noise, it never jumps and never runs out.
once vec2 rippled = 5.0 * sin(ripple_phase + vec2(0.0, 1.5708));

void main()
{
    float letters = 4.0 * texture(source, uv).r;
    float light = letters * (1.0 - backlight) + behind_word() * max(1.0 - letters, 0.0);

    vec2 from_lamp = (uv - lamp_at) * vec2(aspect, 1.0);
    vec2 way = from_lamp / max(length(from_lamp), 1e-6);
    float uneven = smooth_noise(6.0 * way + rippled) + smooth_noise(19.0 * way - rippled);
    // At the lamp itself the beams would be finer than a texel, so they merge into a glare.
    float beam = mix(1.35, 1.0 + 0.6 * streaks * uneven, smoothstep(0.0, 0.12, length(from_lamp)));
    frag_color = vec4(light * beam * beam / 8.0);
}

// The picture: the halo through the ramp, the crisp word in ink, and film grain.
#include "lib/measure.glsl"
#include "lib/noise.glsl"
#include "ramp.glsl"
#include "warp.glsl"

uniform vec3 ink = vec3(0.16, 0.06, 0.4); // The letters
uniform float weight_mask = 1.0;  // [0, 2] Share of the crisp word in the glow
uniform float ink_tint = 0.5;     // [0, 1] How far the letters lean from the ink to the second stop
uniform float ink_depth = 0.45;   // [0, 1] How much deeper they are inside a stroke
uniform float ink_edge = 0.35;    // [0, 1] How much of the middle stop their edges catch
uniform float ink_opacity = 0.9;  // [0, 1] How opaque they are

uniform sampler2D far;
uniform sampler2D masks;
uniform sampler2D reveal;

once vec4 region = grow_box(word_box, 0.02 * unit() + warp_reach());
once vec3 edge_ink = mix(mix(ink, stop_1, ink_tint), stop_2, ink_edge);
once vec3 to_deep_ink = mix(ink, stop_1, ink_tint * (1.0 - ink_depth)) - edge_ink;
once float mask_gain = weight_mask / glow_full;
once float opacity = ink_opacity;
once float grain_gain = grain_scale();

void main()
{
#if OUTSIDE_REGION
    vec4 halo = texture(far, uv);
    frag_color = vec4(add_grain(halo.rgb, 2.0 * halo.a * grain_gain, 0), 1.0);
#else
    vec4 shown = texture(reveal, uv);
    vec2 words = texture(masks, uv - shown.ba + 0.5).rg * shown.rg;
    float letters = max(words.r, words.g);

    vec4 parts = texture(glow, uv);
    float bright = brightness(parts, mask_gain * letters);
    // Level 1 is about a quarter at a stroke's edge, and near a half inside it.
    float depth = clamp((parts.r - 0.17) * 4.5, 0.0, 1.0);
    vec3 color = mix(ramp(bright, parts), edge_ink + to_deep_ink * depth, opacity * letters);
    frag_color = vec4(add_grain(color, grain_amount(bright) * grain_gain, 0), 1.0);
#endif
}

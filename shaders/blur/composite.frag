// The picture: the halo, the crisp word in ink, and film grain.
#include "lib/noise.glsl"
#include "ramp.glsl"
#include "warp.glsl"

uniform vec3 ink = vec3(0.16, 0.06, 0.4); // The letters
uniform float weight_mask = 1.0;  // [0, 2] Share of the crisp word in the glow
uniform float ink_tint = 0.5;     // [0, 1] How far the letters lean from the ink to the second stop
uniform float ink_depth = 0.45;   // [0, 1] How much deeper they are inside a stroke
uniform float ink_edge = 0.35;    // [0, 1] How much of the middle stop their edges catch
uniform float ink_opacity = 0.9;  // [0, 1] How opaque the letters are
uniform float grain = 0.4;        // [0, 1] Film grain
uniform float grain_paper = 0.5;  // [0, 2] The grain's strength on bare paper
uniform float grain_glow = 1.2;   // [0, 2] The grain's strength in full glow

uniform sampler2D near;
uniform sampler2D far;
uniform sampler2D masks;
uniform sampler2D reveal;

// Under a stroke the levels sum to about half of full glow, and the crisp word adds to that.
vec3 inked(vec3 color)
{
    return mix(ramp(brightness(0.5 + weight_mask / glow_full), 0.0), color, ink_opacity);
}

once vec4 region = near_letters();
once vec3 edge_ink = inked(mix(mix(ink, stop_1, ink_tint), stop_2, ink_edge));
once vec3 to_deep_ink = inked(mix(ink, stop_1, ink_tint * (1.0 - ink_depth))) - edge_ink;
once vec3 thin_ink = stop_2;
once vec2 grain_range = 0.7 * grain * grain_scale() * vec2(grain_paper, grain_glow - grain_paper);

void main()
{
#if OUTSIDE_REGION
    vec4 color = texture(far, uv);
    float alpha = min(color.a / SOLID, 1.0);
#else
    vec4 shown = texture(reveal, uv);
    vec2 words = texture(masks, uv - shown.ba + 0.5).rg * shown.rg;
    vec4 color = texture(near, uv);
    // The halo is brightest in the middle of a stroke.
    float depth = clamp((color.a - SOLID) * 4.5, 0.0, 1.0);
    // Thin ink goes by way of the middle stop; mixed straight into the outer band it would be muddy.
    float letters = max(words.r, words.g);
    float alpha = mix(min(color.a / SOLID, 1.0), 1.0, letters * (2.0 - letters));
    color.rgb = mix(color.rgb, thin_ink, letters);
    color = mix(color, vec4(edge_ink + to_deep_ink * depth, 1.0), letters);
#endif
    frag_color = add_grain(vec4(color.rgb, alpha), grain_range.x + grain_range.y * color.a, 0);
}

// One half of one level of the blur chain: a 9-tap gaussian along one axis.
#include "measure.glsl"

uniform float kernel_0 = 0.227; // [0.15, 0.6] Weight of the blur's centre tap
uniform float kernel_1 = 0.195; // [0.1, 0.3] Weight of its first pair of taps
uniform float kernel_2 = 0.122; // [0.04, 0.2] Weight of its second pair
uniform float kernel_3 = 0.054; // [0, 0.12] Weight of its third pair
uniform float kernel_4 = 0.016; // [0, 0.05] Weight of its outermost pair
uniform float spacing_1 = 2.0;  // [1, 5] Tap spacing of blur level 1, in its texels at 620 tall
uniform float spacing_2 = 3.0;  // [1, 6] Tap spacing of level 2
uniform float spacing_3 = 3.0;  // [1, 6] Tap spacing of level 3
uniform float spacing_4 = 3.0;  // [1, 6] Tap spacing of level 4
uniform float dof = 2.5;        // [1, 4] Depth of field: how much wider the blur is at the word's ends
uniform float dof_reach = 1.6;  // [0.5, 2] Half-widths from the middle, past which it widens no more

uniform sampler2D image;
uniform int level;
uniform vec2 axis;

// Between taps at that level, in picture heights, at the middle of the word.
float spacing_of(int n)
{
    return vec4(spacing_1, spacing_2, spacing_3, spacing_4)[n - 1] * exp2(float(n)) * design_pixel();
}

// The word's middle and half its width, in uv. A lone letter is all middle.
vec2 word_span()
{
    vec4 box = mix(word_from_box, word_to_box, word_blend);
    return vec2(box.x + box.z, max(box.z - box.x, 0.7 * unit() / aspect)) / 2.0;
}

// How much wider the blur is, so many half-widths from the middle.
float widening(float distance, vec2 lens)
{
    float held = min(distance, lens.y);
    return 1.0 + lens.x * held * held;
}

// As far as light gets from the word by this level.
vec4 lit_box()
{
    float squares = 0.0;
    for (int n = 1; n <= level; n++)
        squares += spacing_of(n) * spacing_of(n);
    float reach = 5.0 * sqrt(squares);
    vec2 lens = vec2(dof - 1.0, dof_reach);
    float half_width = word_span().y * aspect;
    float at_ends = reach * widening(1.0, lens);
    float beyond = reach * widening(1.0 + 1.5 * at_ends / half_width, lens);
    return mix(grow_box(word_box, beyond), grow_box(word_box, at_ends), vec4(0.0, 1.0, 0.0, 1.0));
}

once vec4 region = lit_box();
once vec2 span = word_span();
once vec2 lens = vec2(dof - 1.0, dof_reach);
once float centre_weight = kernel_0;
once vec4 pair_weights = vec4(kernel_1, kernel_2, kernel_3, kernel_4);
once vec2 tap = to_uv(axis) * spacing_of(level);
// Taps that lie further apart than the picture's detail leave ghost copies. So the nine are joined
// into a curve, which is fetched as often as the detail needs: every two texels, which one
// bilinear fetch covers, or more sparsely where the level before has smoothed the picture.
once float two_texels = 2.0 * length(axis / resolution) / length(tap);
once float smoothed = level == 1 ? 0.0 : min(2.0 * spacing_of(level - 1) / spacing_of(level), 1.2);
once float reach_back = 3.0 * spacing_of(level) / aspect / span.y;

void main()
{
    float distance = abs(uv.x - span.x) / span.y;
    float wider = widening(distance, lens);
    // The taps reach back towards the middle, where the picture is sharper than it is here.
    float sharpest = widening(max(distance - reach_back * wider, 0.0), lens);
    float stride = max(two_texels, smoothed * sharpest) / wider;

    float total = centre_weight * 0.5;
    float sum = texture(image, uv).r * total;
    for (float taps = 0.75 * stride; taps < 5.0; taps += stride) {
        float weight = centre_weight * max(1.0 - taps, 0.0) +
                       dot(pair_weights, max(1.0 - abs(taps - vec4(1.0, 2.0, 3.0, 4.0)), 0.0));
        vec2 offset = tap * wider * taps;
        sum += weight * (textureLod(image, uv + offset, 0.0).r + textureLod(image, uv - offset, 0.0).r);
        total += 2.0 * weight;
    }
    frag_color = vec4(sum / total);
}

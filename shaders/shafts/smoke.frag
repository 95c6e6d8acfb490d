// A still cloud. The later passes slide it about, which is far cheaper than new noise in each frame.
#include "lib/noise.glsl"

void main()
{
    vec2 at = (uv - 0.5) * vec2(aspect, 1.0) * 5.0;
    // Noise that is pushed about by other noise curls like smoke.
    at += 0.6 * vec2(smooth_noise(at * 0.7), smooth_noise(at * 0.7 + 31.0));
    frag_color = vec4(0.5 + 0.6 * layered_noise(at, vec3(1.0, 2.3, 5.1)));
}

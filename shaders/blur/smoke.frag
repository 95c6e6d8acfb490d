// The fixed, smoky field that sets the order in which the parts of a letter dissolve.
#include "lib/noise.glsl"

uniform float smoke_cells = 9.0;  // [2, 30] Wisps of the dissolve's smoke in a picture height

void main()
{
    vec2 at = (uv - 0.5) * vec2(aspect, 1.0) * smoke_cells;
    // Noise that is pushed about by other noise curls like smoke.
    at += 0.7 * vec2(smooth_noise(at * 0.6), smooth_noise(at * 0.6 + 31.0));
    frag_color = vec4(0.5 + 0.65 * layered_noise(at, vec3(1.0, 2.1, 4.3)));
}

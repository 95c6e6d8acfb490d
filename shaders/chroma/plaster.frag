// What makes the wall a lit surface, and never moves.
//   red: its mottle and sheen, about a half   green: the vignette
#include "lib/noise.glsl"

uniform float mottle = 0.3;  // [0, 1] How uneven the wall is
uniform vec3 mottle_cells = vec3(2.0, 5.0, 12.0); // [0.5, 20] The wall's three sizes of blotch, in a picture height
uniform float sheen = 0.3;   // [0, 1] A broad band of light across the wall
uniform float vignette = 0.82; // [0.2, 1] The wall's brightness in the corners

void main()
{
    vec2 at = (uv - 0.5) * vec2(aspect, 1.0);
    float across_band = dot(uv - vec2(0.45, 0.68), vec2(-0.35, 1.0));
    float surface = mottle * layered_noise(at, mottle_cells) +
                    sheen * (exp(-6.0 * across_band * across_band) - 0.4);
    float corners = mix(1.0, vignette, smoothstep(0.2, 0.8, length(uv - 0.5)));
    frag_color = vec4(0.5 + 0.5 * surface, corners, 0.0, 0.0);
}

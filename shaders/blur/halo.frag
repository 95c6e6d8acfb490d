// The halo in colour, with its brightness in alpha. It is drawn twice: finely round the letters,
// where its bands are tight, and coarsely over the whole picture.
#include "lib/alpha.glsl"
#include "ramp.glsl"
#include "warp.glsl"

uniform sampler2D glow;
uniform float margin;

once vec4 region = grow_box(read_near_letters(), margin);
// A disperse widens the halo more than it deepens it. Letters that melted into it and then deepened
// again would flash twice in each burst.
once float held_back = 0.7 * disperse;
once vec3 wall = paper;
// On pale paper the outer band is paint, which would turn muddy if a backdrop showed through it.
once vec2 thickens = mix(vec2(0.25, SOLID), vec2(0.0, 1.0 - stop_3_at), smoothstep(0.3, 0.7, paper.g));

void main()
{
    vec4 parts = texture(glow, uv);
    float sum = dot(parts.rg, level_gains) * (1.0 + parts.a);
    float bright = brightness(sum / (1.0 + held_back * sum));
    vec4 halo = lift_off_wall(ramp(bright, parts.b), wall, smoothstep(thickens.x, thickens.y, bright));
    // With no paper, the brightnesses below SOLID stand for alpha, which saves the composite a fetch.
    frag_color = vec4(halo.rgb, mix(SOLID * halo.a + max(bright - SOLID, 0.0), bright, wall_shown));
}

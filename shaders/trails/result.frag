// The trails, over the wall but behind whatever left them.
#include "lib/noise.glsl"
#include "subject.glsl"

uniform sampler2D memory;

void main()
{
    vec4 now = texelFetch(picture, ivec2(pixel), 0);
    vec4 trail = texture(memory, uv);
    // The first factor lifts faint trails, which a projector would lose.
    trail *= (2.0 - trail.a) * max(1.0 - 1.15 * stands_out(now), 0.0);
    frag_color = add_grain(trail + now * (1.0 - trail.a), 0.0, 0);
}

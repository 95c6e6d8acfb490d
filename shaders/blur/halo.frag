// The halo in colour, with its brightness in alpha. It is drawn twice: finely round the letters,
// where its bands are tight, and coarsely over the whole picture.
#include "ramp.glsl"
#include "warp.glsl"

uniform sampler2D glow;
uniform float margin;

once vec4 region = grow_box(near_letters(), margin);

void main()
{
    vec4 parts = texture(glow, uv);
    float bright = brightness(dot(parts.rg, level_gains) * (1.0 + parts.a));
    frag_color = vec4(ramp(bright, parts.b), bright);
}

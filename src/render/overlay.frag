#version 330 core
// A notice, in white on a dark red band.
uniform sampler2D mask;
uniform vec2 band; // its bottom and top
in vec2 uv;
out vec4 frag_color;

void main()
{
    float letters = texture(mask, uv).r;
    float in_band = step(band.x, uv.y) * step(uv.y, band.y);
    frag_color = vec4(mix(vec3(0.25, 0.0, 0.03), vec3(1.0), letters), 0.9 * in_band);
}

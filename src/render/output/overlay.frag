#version 330 core
// A notice, in white on a dark red band along the foot of the picture.
uniform sampler2D mask;
uniform vec2 band; // its bottom and top in the mask
in vec2 uv;
out vec4 frag_color;

void main()
{
    float rows = float(textureSize(mask, 0).y);
    vec2 place = uv + vec2(0.0, floor(band.x * rows) / rows); // by whole pixels, to stay sharp
    vec3 color = mix(vec3(0.25, 0.0, 0.03), vec3(1.0), texture(mask, place).r);
    frag_color = vec4(color, 0.92 * step(place.y, band.y));
}

// The tight level and the wide ones side by side, so that each of the light's taps is one fetch.

uniform sampler2D level_1;
uniform sampler2D wide;

void main()
{
    frag_color = vec4(texture(level_1, uv).r, texture(wide, uv).r, 0.0, 0.0);
}

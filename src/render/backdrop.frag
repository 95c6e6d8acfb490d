#version 330 core
// A backdrop, on its way under the looks.
uniform sampler2D picture;
uniform float opacity;
in vec2 uv;
out vec4 frag_color;

void main()
{
    frag_color = texture(picture, uv) * opacity;
}

#version 330 core
// The benchmark's unit of cost. The factor keeps a driver from making it a plain memory copy.
uniform sampler2D picture;
in vec2 uv;
out vec4 frag_color;

void main()
{
    frag_color = texture(picture, uv) * 0.99;
}

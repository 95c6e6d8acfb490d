#version 330 core
uniform sampler2D picture;
in vec2 uv;
out vec4 frag_color;

void main()
{
    frag_color = texture(picture, uv);
}

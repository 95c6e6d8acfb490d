#version 330 core
// Lays a look's picture on the output, dimmed by the master level.
uniform sampler2D picture;
uniform float level, opacity;
in vec2 uv;
out vec4 frag_color;

void main()
{
    frag_color = vec4(texture(picture, uv).rgb * level, opacity);
}

#version 330 core
// A backdrop, on its way under the looks.
uniform sampler2D picture;
uniform float opacity;
out vec4 frag_color;

void main()
{
    frag_color = texelFetch(picture, ivec2(gl_FragCoord.xy), 0) * opacity;
}

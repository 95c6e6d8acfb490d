#version 330 core
// What the compiling context holds between rehearsals.
out vec4 frag_color;

void main()
{
    frag_color = vec4(0.0);
}

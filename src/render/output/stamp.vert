#version 330 core
// A quad in perspective. Each corner is a place on the target and a depth, from the bottom left
// round to the top left.
uniform vec3 corners[4];
uniform vec2 margin; // drawn beyond the picture, for a smooth edge
out vec2 uv;

void main()
{
    uv = mix(-margin, 1.0 + margin, vec2(gl_VertexID & 1, gl_VertexID >> 1));
    vec3 place = mix(mix(corners[0], corners[1], uv.x), mix(corners[3], corners[2], uv.x), uv.y);
    gl_Position = vec4(place.xy * 2.0 - place.z, 0.0, place.z);
}

// The wall's own colour.

uniform vec3 wall = vec3(0.11, 0.13, 0.2); // The wall
uniform float light = 0.0; // [0, 1] From a glow on a dark wall to a shadow on a light one

// A shadow needs a pale wall, so `light` lifts a dark one.
vec3 bare_wall()
{
    return wall + light * light * max(0.9 - max(max(wall.r, wall.g), wall.b), 0.0);
}

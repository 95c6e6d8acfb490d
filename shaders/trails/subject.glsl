// Tells what should leave a trail from the wall behind it, whether that is dark, pale or not there.

uniform sampler2D picture; // What came before this effect, premultiplied

// The wall is guessed from the darkest of the corners.
once vec4 wall = min(min(texture(picture, vec2(0.0)), texture(picture, vec2(1.0))),
                     min(texture(picture, vec2(0.0, 1.0)), texture(picture, vec2(1.0, 0.0))));

// From 0 for the wall to 1 for what is quite unlike it.
float stands_out(vec4 color)
{
    vec4 unlike = abs(color - wall);
    return max(max(unlike.r, unlike.g), max(unlike.b, unlike.a));
}

#version 330 core
// For lining up a projector: a grid with a circle, an arrow and a red corner that show which way is
// up and left, colour bars, and steps of grey.
uniform vec2 resolution;
in vec2 uv;
out vec4 frag_color;

// How much of a pixel a line covers, at that distance from its middle.
float line(float distance, float width)
{
    return clamp(0.5 * width + 0.5 - abs(distance), 0.0, 1.0);
}

void main()
{
    float cell = min(resolution.x, resolution.y) / 9.0;
    float pen = max(1.0, floor(cell / 50.0));
    vec2 place = (uv - 0.5) * resolution / cell; // in cells from the middle
    vec2 to_grid = (place - round(place)) * cell;
    vec3 color = vec3(mix(0.16, 0.55, max(line(to_grid.x, pen), line(to_grid.y, pen))));

    if (abs(place.x) < 3.0 && place.y < -1.0 && place.y > -2.0) {
        int bar = 6 - int(place.x + 3.0); // yellow, cyan, green, magenta, red, blue
        color = vec3(bar >> 1 & 1, bar >> 2 & 1, bar & 1);
    } else if (abs(place.x) < 3.0 && place.y <= -2.0 && place.y > -3.0) {
        color = vec3(floor((place.x + 3.0) * 2.0) / 11.0);
    }
    float arrow = min(3.0 - place.y - abs(place.x) * 1.5, place.y - 1.5);
    float ink = max(line((length(place) - 4.25) * cell, 2.0 * pen), clamp(arrow * cell, 0.0, 1.0));
    if (max(abs(place.x), abs(place.y)) < 0.5)
        ink = line(min(abs(place.x), abs(place.y)) * cell, 2.0 * pen);

    vec2 from_top_left = vec2(uv.x, 1.0 - uv.y) * resolution;
    if (from_top_left.x + from_top_left.y < 1.5 * cell)
        color = vec3(1.0, 0.0, 0.0);
    vec2 to_edge = min(from_top_left, resolution - from_top_left);
    ink = max(ink, step(min(to_edge.x, to_edge.y), 2.0 * pen));
    frag_color = vec4(mix(color, vec3(1.0), ink), 1.0);
}

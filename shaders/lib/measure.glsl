// Lengths that follow the letters, so that a glow suits a small word as well as a large one.

uniform float glow_size = 0.34; // [0.2, 1] Letter size at which the glow has its stated widths

// One picture height when the letters are glow_size tall. Below the floor, the canvas is too coarse.
float unit()
{
    return max(mix(word_from_em, word_to_em, word_blend) / glow_size, 0.35);
}

// The designs give widths in pixels of a picture 620 tall.
float design_pixel()
{
    return unit() / 620.0;
}

// A step in picture heights, as a step in uv.
vec2 to_uv(vec2 step)
{
    return step / vec2(aspect, 1.0);
}

// 0 for an empty word, which has no reading order in any corner of its map.
float has_letters(sampler2D map)
{
    return sign(texture(map, vec2(0.0)).g + texture(map, vec2(1.0)).g +
                texture(map, vec2(0.0, 1.0)).g + texture(map, vec2(1.0, 0.0)).g);
}

// Eases to 0 as the stage is cleared, for whatever a look draws round the word.
float word_presence()
{
    return mix(has_letters(word_from_map), has_letters(word_to_map), word_blend);
}

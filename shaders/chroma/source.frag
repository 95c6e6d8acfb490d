// What glows: the word, or both words while they swap under the haze. The blur chain reads this.

once vec4 region = grow_box(word_box, 0.01);
once float swapped = word_blend;

void main()
{
    frag_color = vec4(mix(texture(word_from_map, uv).r, texture(word_to_map, uv).r, swapped));
}

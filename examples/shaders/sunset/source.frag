// The blur chain blurs whatever the pass named "source" draws. This one reads nothing that moves,
// so it and the whole chain run only while the word changes.
void main()
{
    frag_color = vec4(mix(texture(word_from_map, uv).r, texture(word_to_map, uv).r, word_blend));
}

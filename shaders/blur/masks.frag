// Both crisp words in one texture, so that the composite reads them in one fetch.

once vec4 region = word_box;

void main()
{
    frag_color = vec4(texture(word_from, uv).r, texture(word_to, uv).r, 0.0, 0.0);
}

// The real main() of a fragment shader. It runs the author's, and then mends the colour.
void authors_main();

void main()
{
    frag_color = vec4(0.0);
    authors_main();
#if FINISH_FINITE
    // A float buffer would keep NaN and infinity, and feedback would spread them. The test is on
    // the bits, since a compiler may assume that isnan() is never true.
    const uvec4 EXPONENT = uvec4(0x7f800000u);
    frag_color = mix(frag_color, vec4(0.0), equal(floatBitsToUint(frag_color) & EXPONENT, EXPONENT));
#endif
#if FINISH_HALF
    frag_color = clamp(frag_color, -65504.0, 65504.0); // more would be stored as infinity
#endif
#if FINISH_PREMULTIPLY
    frag_color = clamp(frag_color, 0.0, 1.0);
    frag_color.rgb *= frag_color.a;
#endif
#if FINISH_KEY
    // A look that cannot leave out its wall is see-through where it is dark.
    frag_color.a = min(frag_color.a, max(frag_color.r, max(frag_color.g, frag_color.b)));
#endif
#if FINISH_WALL
    frag_color.a = once_wall_opacity < 1.0 ? mix(frag_color.a, 1.0, once_wall_opacity) : 1.0;
#endif
}

#define main authors_main

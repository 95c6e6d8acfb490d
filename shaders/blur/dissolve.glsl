// The dissolve. One eased clock runs from 0 to 1. The halo leads it and the letters lag it by an
// exponent each, the letters go one by one, and within a letter the smoke sets the order.

uniform float letter_spread = 0.45; // [0, 0.9] Share of the dissolve between the first letter and the last
uniform float lead = 0.78;          // [0.3, 1.5] Clock exponent of the incoming halo and outgoing letters
uniform float lag = 1.3;            // [0.6, 3] Clock exponent of the incoming letters and outgoing halo
uniform float front = 0.26;         // [0.05, 1] Width of the soft front that crosses a letter

uniform sampler2D smoke;

once float leading_clock = pow(word_blend, lead);
once float lagging_clock = pow(word_blend, lag);
once vec2 stagger = vec2(letter_spread, 1.0) / (1.0 - letter_spread);
once float front_width = front;

// How far a letter is through its own part of the dissolve. `order` is 0 for the first, 1 for the last.
float letter_clock(float clock, float order)
{
    return clamp(clock * stagger.y - order * stagger.x, 0.0, 1.0);
}

// 0 until the front reaches this wisp of smoke, and 1 once it has passed.
float passed(float clock, float wisp)
{
    return smoothstep(0.0, 1.0, (clock * (1.0 + front_width) - wisp) / front_width);
}

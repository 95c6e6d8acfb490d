// Save this file while Halation plays, and the picture follows.
// Each uniform is a control. In mine.frag, `reach` answers at /mine/reach, within its [range].

uniform vec3 ink = vec3(1.0, 0.93, 0.85);  // The letters
uniform vec3 neon = vec3(1.0, 0.18, 0.45); // Their echoes
uniform float reach = 0.08;                // [0, 0.5] How far the echoes grow
uniform float pulse_rate = 2.0;            // [0, 20] Radians a second
uniform float pulse_phase;                 // The engine keeps this turning at pulse_rate

void main()
{
    // `word` is the letters as a mask, and `disperse` swells on a beat and between words.
    float growth = reach * (1.0 + 0.3 * sin(pulse_phase)) + 0.4 * disperse;
    float echoes = 0.0;
    for (int i = 1; i <= 6; i++)
        echoes += texture(word, mix(uv, vec2(0.5), growth * float(i) / 6.0)).r / 6.0;

    float letters = texture(word, uv).r * (1.0 - disperse);
    // Alpha says how much is hidden of a backdrop.
    frag_color = mix(vec4(neon, 1.0) * echoes, vec4(ink, 1.0), letters);
}

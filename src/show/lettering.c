#include "show/lettering.h"

static const char *const CASES[] = {
    [CASE_AS_TYPED] = "as_typed", [CASE_UPPER] = "upper", [CASE_LOWER] = "lower", NULL};

// From the baseline up to the middle of lower-case letters, in ems: words grow about that line.
static const double MIDDLE = 0.32;

// clang-format off
static const ParamSpec PARAMS[] = {
    [TEXT_FONT] = {"/font", PARAM_TEXT, PARAM_SAVED | PARAM_MAY_BE_PATH,
        .help = "A family and style, or a font file in the show's folders; empty means the look's"},
    [TEXT_CASE] = {"/case", PARAM_CHOICE, PARAM_SAVED, .choices = CASES, .help = "Letter case"},
    [TEXT_SIZE] = {"/size", PARAM_FLOAT, PARAM_SAVED, 0.1, 1.5, INITIAL(1),
        .help = "Multiplies the look's size"},
    [TEXT_X] = {"/x", PARAM_FLOAT, PARAM_SAVED, 0, 1, INITIAL(0.5),
        .help = "The middle of the word, from the left"},
    [TEXT_Y] = {"/y", PARAM_FLOAT, PARAM_SAVED, 0, 1, INITIAL(0.5),
        .help = "The middle of the word, from the bottom"},
    [TEXT_TRACKING] = {"/tracking", PARAM_FLOAT, PARAM_SAVED, -0.1, 0.6,
        .help = "Added to the look's space between letters, in ems"},
    [TEXT_LEADING] = {"/leading", PARAM_FLOAT, PARAM_SAVED, 0.7, 2, INITIAL(1.1),
        .help = "From one line of a phrase to the next, in ems"},
};
// clang-format on

void lettering_init(Lettering *lettering, Registry *registry)
{
    registry_declare_table(registry, "/text", PARAMS, TEXT_PARAMS, NULL, lettering->params);
}

WordSpec lettering_choose(const Lettering *lettering, const LookState *look, char *text)
{
    char *font = lettering->params[TEXT_FONT]->value.text;
    return (WordSpec){
        .text = text,
        .font = *font ? font : look->params[LOOK_FONT]->value.text,
        .letter_case = param_choice(lettering->params[TEXT_CASE]),
    };
}

WordSpec lettering_place(const Lettering *lettering, const LookState *look,
                         const Modulation *modulation, const WordSpec *word, double time)
{
    double text[TEXT_PARAMS];
    double face[LOOK_TRACKING + 1];
    for (int i = TEXT_SIZE; i < TEXT_PARAMS; i++)
        text[i] = live_number(modulation, lettering->params[i], time);
    for (int i = LOOK_SIZE; i <= LOOK_TRACKING; i++)
        face[i] = live_number(modulation, look->params[i], time);

    WordSpec placed = word_spec_copy(word);
    placed.size = (float)(face[LOOK_SIZE] * text[TEXT_SIZE]);
    placed.fit = (float)(face[LOOK_FIT] * text[TEXT_SIZE]);
    placed.center = (float)text[TEXT_X];
    placed.baseline = (float)(face[LOOK_BASELINE] + 0.5 - text[TEXT_Y] +
                              MIDDLE * face[LOOK_SIZE] * (text[TEXT_SIZE] - 1));
    placed.tracking = (float)(face[LOOK_TRACKING] + text[TEXT_TRACKING]);
    placed.leading = (float)text[TEXT_LEADING];
    return placed;
}

#include "show/master.h"

#include "show/ease.h"

// clang-format off
static const ParamSpec PARAMS[] = {
    [MASTER_LEVEL] = {"/master/level", PARAM_FLOAT, 0, 0, 1, INITIAL(1),
        .help = "Brightness of the whole picture"},
    [MASTER_BLACKOUT] = {"/master/blackout", PARAM_BOOL, .help = "Black, at once"},
    [MASTER_FREEZE] = {"/master/freeze", PARAM_BOOL,
        .help = "Hold the picture while the show runs on"},
    [OUTPUT_FADE_IN] = {"/output/fade_in_sec", PARAM_FLOAT, PARAM_FIXED, 0, 10, INITIAL(0.4),
        .help = "Seconds from black when playing starts"},
    [OUTPUT_REDUCED_MOTION] = {"/output/reduced_motion", PARAM_BOOL,
        .help = "One still picture, drawn again only when something is changed"},
    [OUTPUT_SCALE] = {"/output/scale", PARAM_FLOAT, PARAM_VENUE | PARAM_FIXED, 0.25, 1, INITIAL(1),
        .help = "Draw looks at this share of the output's resolution"},
    [OUTPUT_MAX_PIXEL_RATIO] = {"/output/max_pixel_ratio", PARAM_FLOAT, PARAM_FIXED, 1, 4,
        INITIAL(1.5), .help = "Most pixels drawn per point, in a window on a dense display"},
    [OUTPUT_FULLSCREEN] = {"/output/fullscreen", PARAM_BOOL, .help = "Fill the display"},
    [OUTPUT_OVERLAY] = {"/output/overlay", PARAM_BOOL,
        .help = "Show errors in the picture, for rehearsal"},
    [OUTPUT_DISPLAY] = {"/output/display", PARAM_TEXT, PARAM_VENUE,
        .help = "The display to fill, by name or number; empty for the one that the window is on"},
    [OUTPUT_BRIGHTNESS] = {"/output/brightness", PARAM_FLOAT, PARAM_VENUE | PARAM_FIXED, 0, 1,
        INITIAL(1), .help = "The brightest that the output gets, with the level at its top"},
    [OUTPUT_TEST_CARD] = {"/output/test_card", PARAM_BOOL, PARAM_VENUE,
        .help = "Show a card for lining up, in place of the looks"},
    [OUTPUT_FLASH_LIMIT] = {"/output/flash_limit", PARAM_BOOL, PARAM_VENUE, INITIAL(1),
        .help = "Soften the picture when it would flash more than three times a second"},
    [OUTPUT_TRANSPARENT] = {"/output/transparent", PARAM_BOOL,
        .help = "Leave out the wall, and give the word and its glow with alpha"},
};
// clang-format on

void master_init(Master *master, Registry *registry)
{
    registry_declare_table(registry, "", PARAMS, MASTER_PARAMS, master, master->params);
    geometry_declare(registry, master->geometry);
}

void master_evaluate(const Master *master, const Modulation *modulation, double time,
                     double shown_for, Frame *frame)
{
    double level = live_number(modulation, master->params[MASTER_LEVEL], time);
    if (!master_is_on(master, OUTPUT_REDUCED_MOTION))
        level *=
            ease_quadratic(share_of(shown_for, 0, param_number(master->params[OUTPUT_FADE_IN])));
    level *= param_number(master->params[OUTPUT_BRIGHTNESS]);
    frame->level = master_is_on(master, MASTER_BLACKOUT) ? 0 : (float)level;
    frame->scale = (float)param_number(master->params[OUTPUT_SCALE]);
    frame->time = time;
    frame->output = (OutputSettings){
        .geometry = geometry_evaluate(master->geometry),
        .shows_test_card = master_is_on(master, OUTPUT_TEST_CARD),
        .limits_flashes = master_is_on(master, OUTPUT_FLASH_LIMIT),
        .is_transparent = master_is_on(master, OUTPUT_TRANSPARENT),
    };
}

// The command line.
#pragma once

#include "base/error.h"
#include "base/size.h"

typedef enum { EXIT_DONE, EXIT_FAILED, EXIT_USAGE } ExitStatus;

typedef enum {
    VERB_PLAY,
    VERB_RENDER,
    VERB_PARAMS,
    VERB_CHECK,
    VERB_NEW,
    VERB_BENCH,
    VERB_INPUTS,
    VERB_DISPLAYS,
    VERB_LAYOUT,
} Verb;

// Texts that were not given are NULL.
typedef struct {
    Verb verb;
    GStrv operands; // never NULL
    char *shaders, *patches;
    char *look, *words;
    GStrv settings;
    gboolean reduced_motion;
    gboolean transparent; // which is among the settings too
    Size size;
    double fps;

    int port, tcp_port, reply_port;
    gboolean lan;
    GStrv allow;
    gboolean fullscreen, headless;
    gboolean resume, unsupervised;
    char *display;

    char *output, *script, *audio, *record;
    double at, seconds;
    gboolean loop;
    int first_number;

    char *from;
    gboolean json, phone, version;
} Options;

// Prints the help and exits, if asked to. The caller clears `options`, even after a failure.
bool options_parse(Options *options, char **argv, GError **error);
void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

// Says what went wrong, and gives back `status`.
ExitStatus exit_with(ExitStatus status, const GError *error);

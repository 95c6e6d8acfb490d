// A fuzz target: a parser, what must hold whatever it is given, and good inputs to start from.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *name;
    // Aborts if something is wrong. Returns whether the input was accepted, as every seed must be.
    bool (*run)(GBytes *input);
    // Adds GBytes. They are made from the registry and the shipped files, so they never go stale.
    void (*seed)(GPtrArray *seeds);
} Target;

extern const Target FUZZ_OSC, FUZZ_STREAM, FUZZ_SETTING, FUZZ_PATCH, FUZZ_SCRIPT, FUZZ_WORDS,
    FUZZ_LOOK, FUZZ_WEB, FUZZ_MIDI, FUZZ_VENUE, FUZZ_ISF, FUZZ_EXPRESSION;
extern const Target *const TARGETS[]; // NULL-terminated

// Enters an empty folder that is removed at exit, and keeps the venue there. Exits if the name is
// not a target's.
const Target *target_start(const char *name);
GPtrArray *target_seeds(const Target *target);

#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition))                                                                          \
            g_assertion_message(NULL, __FILE__, __LINE__, #condition,                              \
                                g_strdup_printf(__VA_ARGS__));                                     \
    } while (0)

// A refusal starts with "file:line:".
void require_located(const GError *error);

void seed_text(GPtrArray *seeds, const char *text);
// Each file whose name ends in `suffix`, in a folder of the repository.
void seed_files(GPtrArray *seeds, const char *folder, const char *suffix);

// Up to the first zero byte. The caller frees it.
char *input_text(GBytes *input);
void input_save(GBytes *input, const char *path);

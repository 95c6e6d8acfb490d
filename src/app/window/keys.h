// The keyboard, as commands. For the main thread.
#pragma once

#include "app/live/gig.h"

typedef struct {
    Gig *gig;
    GString *typed; // the word being typed, or NULL when keys are commands
} Keys;

// GLFW's key and modifier codes. `name` is what the key prints in the user's layout, or NULL.
void keys_press(Keys *keys, int key, const char *name, int modifiers, bool is_repeat);
void keys_type(Keys *keys, gunichar letter);
void keys_clear(Keys *keys);

char *keys_help(void);

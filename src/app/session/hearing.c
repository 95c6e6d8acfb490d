#include "app/session/hearing.h"

#include "look/look.h"
#include "param/command.h"

G_STATIC_ASSERT((int)AUDIO_COLUMNS == (int)SOUND_COLUMNS);

static Command *command_of_bytes(const char *address, const uint8_t *bytes)
{
    g_autofree char *text = g_base64_encode(bytes, AUDIO_COLUMNS);
    return command_new_text(address, text);
}

GPtrArray *hearing_commands(const AudioFeatures *features)
{
    GPtrArray *commands = commands_new();
    g_ptr_array_add(commands, command_new_number("/audio/level", features->level));
    g_ptr_array_add(commands, command_new_number("/audio/low", features->low));
    g_ptr_array_add(commands, command_new_number("/audio/mid", features->mid));
    g_ptr_array_add(commands, command_new_number("/audio/high", features->high));
    uint8_t wave[AUDIO_COLUMNS];
    for (int i = 0; i < AUDIO_COLUMNS; i++)
        wave[i] = (uint8_t)(features->wave[i] + 128);
    g_ptr_array_add(commands, command_of_bytes("/audio/wave", wave));
    g_ptr_array_add(commands, command_of_bytes("/audio/spectrum", features->spectrum));
    if (features->onset)
        g_ptr_array_add(commands, command_new("/audio/onset"));
    return commands;
}

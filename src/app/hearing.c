#include "app/hearing.h"

GPtrArray *hearing_commands(const AudioFeatures *features)
{
    GPtrArray *commands = commands_new();
    g_ptr_array_add(commands, command_new_number("/audio/level", features->level));
    g_ptr_array_add(commands, command_new_number("/audio/low", features->low));
    g_ptr_array_add(commands, command_new_number("/audio/mid", features->mid));
    g_ptr_array_add(commands, command_new_number("/audio/high", features->high));
    if (features->onset)
        g_ptr_array_add(commands, command_new("/audio/onset"));
    return commands;
}

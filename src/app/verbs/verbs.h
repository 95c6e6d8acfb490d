// The program's commands, each in a file of its name.
#pragma once

#include "app/options.h"

ExitStatus run_play(const Options *options);
ExitStatus run_render(const Options *options);
ExitStatus run_params(const Options *options);
ExitStatus run_check(const Options *options);
ExitStatus run_new(const Options *options);
ExitStatus run_bench(const Options *options);
ExitStatus run_inputs(const Options *options);
ExitStatus run_displays(const Options *options);
ExitStatus run_layout(const Options *options);

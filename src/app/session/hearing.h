// Audio features as the commands that tell the show of them.
#pragma once

#include "control/audio/analysis.h"

#include <glib.h>

GPtrArray *hearing_commands(const AudioFeatures *features);

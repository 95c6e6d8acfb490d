// TouchOSC's file format: one zlib stream of XML.
#pragma once

#include "control/layout/node.h"

GBytes *tosc_encode(const Node *root);

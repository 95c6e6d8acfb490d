#!/usr/bin/env bash
# A short performance, played with oscsend. Start halation first.
# Usage: examples/perform.sh [PORT [SECONDS_A_STEP]]
set -euo pipefail
port=${1:-8000}
step=${2:-1.5}

send() { oscsend localhost "$port" "$@"; }
rest() { sleep "$step"; }

send /word s ready
rest
send /blur/palette s jade
send /blur/letter_spread f 0.8
send /word s steady
rest
send /look s chroma
send /word s go
rest
send /disperse
send /norm/chroma/split f 0.6 # as a fader would
rest

# From here on, changes land on the beat.
send /tempo/bpm f 124
send /tempo/quantize f 1
send /patch/fade f 4
send /patch/load s floor
rest
send /mod/3/trigger
rest
send /word/cue s "thank you"
send /word/go

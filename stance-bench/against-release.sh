#!/bin/bash
# Times `predict` on short English rows, in turns: in a checkout of another version, and here.
# usage: stance-bench/against-release.sh CHECKOUT [covid19|ukp]
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
rows=${STANCEKIT_DATA:-$root/../shared/data}/${2:-covid19}/dev.jsonl.gz
export OPT_OUT_TRACKING=true

# The first round builds each checkout and converts its model.
for round in warm-up 1 2; do
  for checkout in "$1" "$root"; do
    TIMEFORMAT="$round, $checkout: %R s, %U s of CPU"
    time "$checkout/stance" predict "$rows" >/dev/null
  done
done

#!/bin/bash
# Times `predict` on 800 short English rows, in turns: in a checkout of another version, and here.
# usage: stance-bench/against-release.sh CHECKOUT
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
rows=${STANCEKIT_DATA:-$root/../shared/data}/covid19/dev.jsonl.gz
export OPT_OUT_TRACKING=true

# The first round builds each checkout and converts its model.
for round in warm-up 1 2; do
  for checkout in "$1" "$root"; do
    TIMEFORMAT="$round, $checkout: %R s"
    time "$checkout/stance" predict "$rows" >/dev/null
  done
done

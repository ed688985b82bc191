#!/usr/bin/env bash
# usage: stance-bench/against-release.sh [ROWS]
# Scores and times the default model of this checkout, then that of the commit in .ci/api-baseline, on the same dev rows.
# Then times the README's first command with each, in turns.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
release=$root/stance-bench/target/release
export STANCEKIT_DATA=${STANCEKIT_DATA:-$root/../shared/data} STANCE_JAVA_OPTS="-Drows=${1:-100} ${STANCE_JAVA_OPTS:-}"

if [ ! -d "$release" ]; then
  mkdir -p "$release"
  git -C "$root" archive "$(cat "$root/.ci/api-baseline")" | tar -x -C "$release"
fi
for checkout in "$root" "$release"; do
  "$checkout/stance-bench/run" quality ZeroShotQuality dev gwsd tweeteval vast
done

TIMEFORMAT=%R
readme_seconds() {
  { time "$1/stance" predict --topic "nuclear power" --text "Reactors are our safest way to cut emissions." >/dev/null 2>&3; } 3>&2 2>&1
}

# The first two runs of each build the command line and fill its caches, and are not counted.
now=() released=()
for _ in $(seq 11); do
  now+=("$(readme_seconds "$root")")
  released+=("$(readme_seconds "$release")")
done
median() { printf '%s\n' "${@:3}" | sort -n | sed -n 5p; }
echo "The README's command, warm, median of nine: $(median "${now[@]}") s, and $(median "${released[@]}") s at the release"

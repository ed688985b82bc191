#!/bin/sh
# Transformers against PyTorch, Python's ONNX Runtime, OpenVINO and the zero-shot pipeline.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
minilm=sentence-transformers/all-MiniLM-L6-v2

compare() {
  "${BENCH_RUN:-$here/../run}" class io.github.stancekit.bench.speed.TransformerComparison "$@"
}

one_core="-XX:ActiveProcessorCount=1 -Dai.djl.pytorch.num_threads=1 -Dclock=cpu"
export STANCE_JAVA_OPTS=

compare logits default $minilm
STANCE_JAVA_OPTS=-Drows=24
compare logits FacebookAI/roberta-base distilbert/distilbert-base-uncased facebook/bart-large-mnli
STANCE_JAVA_OPTS=-Drounds=10
compare speed $minilm
STANCE_JAVA_OPTS="-Drows=48 -Drounds=6"
compare speed default
STANCE_JAVA_OPTS="-Drows=48 -Drounds=4 -Dpeers=onnx"
compare speed small large
STANCE_JAVA_OPTS="$one_core -Drounds=1"
compare pipeline tweeteval:100 gwsd:100 vast:40
STANCE_JAVA_OPTS="$one_core -Drounds=4"
compare training $minilm
compare adapter $minilm

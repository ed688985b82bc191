#!/bin/sh
# Regenerates every quality figure in the docs. On two cores this takes several hours.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
minilm=$here/target/gwsd-minilm.stance
student=$here/target/gwsd-student.stance

quality() {
  echo "== $*"
  "$here/run" quality "$@"
}

quality ZeroShotQuality test gwsd tweeteval ibm vast
(export STANCE_JAVA_OPTS=-Dprecision=fp32 && quality ZeroShotQuality test gwsd ibm)
(export STANCE_JAVA_OPTS="-Dmodel=multilingual" && quality ZeroShotQuality test xstance)
(export STANCE_JAVA_OPTS=-Dbfloat16=true && quality FewLabelsQuality gwsd 200 3)
quality RepliesQuality
quality SmallModelsQuality
quality TransformerQuality minilm-stopped gwsd test "$minilm"
for recipe in roberta deberta-mnli deberta-whole; do
  quality TransformerQuality "$recipe" gwsd dev
done
for recipe in minilm bert-paper deberta deberta-mnli-whole; do
  quality TransformerQuality "$recipe" gwsd test
done
quality TransformerQuality deberta tweeteval test
quality DistillationQuality "$student"
quality LlmStudentQuality logistic
quality CalibrationQuality
quality CalibrationQuality zero-shot "$minilm"
quality CascadeQuality zero-shot "$student" logistic "$minilm"
for class in Aggregation Bias Agreement Prevalence Design LabelSaving Burst Parser Frames Study Duplicates Taxonomy Fnc; do
  quality "${class}Quality"
done
quality FncQuality untrained
quality FncQuality adapted
quality IndirectQuality
quality DiscoverQuality
quality SciFactQuality
quality ClimateStudyQuality logistic
(export STANCE_JAVA_OPTS=-Darticles=250 && quality ClimateStudyQuality)

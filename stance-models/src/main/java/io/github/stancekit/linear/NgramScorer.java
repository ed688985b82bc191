package io.github.stancekit.linear;

import io.github.stancekit.modelfile.ModelWriter;

/** The fitted part of an n-gram model. */
interface NgramScorer {
  /** Returns each label's logit, and fills in each feature's support for the top label. */
  double[] score(NgramFeatures row);

  void write(ModelWriter out);
}

package io.github.stancekit.internal.reader;

import io.github.stancekit.Query;

/** A model whose one pass reads only the start of a long text. */
public interface TokenLimit {
  /** Tells, without running the model, whether one pass reads all of a query. */
  boolean fits(Query query);
}

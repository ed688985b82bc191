package io.github.stancekit.internal.estimation;

import java.util.List;

/**
 * A row of the corpus, as a sheet is matched to it.
 *
 * @param target its target, or ""
 * @param text its text, or "" if the corpus does not say
 * @param cells its other cells, of which one may be the text that a sheet shows
 * @param predicted the model's label, or ""
 * @param trained whether the model was trained on it
 */
public record CorpusRow(
    String id, String target, String text, List<String> cells, String predicted, boolean trained) {
  /** Returns a copy with the model's label. */
  public CorpusRow answered(String label) {
    return new CorpusRow(id, target, text, cells, label, trained);
  }
}

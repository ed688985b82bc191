package io.github.stancekit.batch;

import io.github.stancekit.Document;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.Span;
import org.jspecify.annotations.Nullable;

/**
 * One output row that is yet to be answered.
 *
 * @param query what the model is asked, which for a passage may start with the one before
 * @param passage where the passage lies in its document; null for a whole document
 */
record Question(String id, String document, Query query, @Nullable Span passage) {
  static Question whole(String id, Query query) {
    return new Question(id, id, query, null);
  }

  /** Makes the evidence point into the passage itself, without what was read before it. */
  Prediction own(Prediction prediction) {
    if (passage == null || prediction.evidence().isEmpty()) {
      return prediction;
    }
    int lead = query.document().text().length() - passage.text().length();
    Document alone = Document.of(passage.text());
    return prediction.withEvidence(
        prediction.evidence().stream()
            .filter(span -> span.end() > lead)
            .map(
                span ->
                    EvidenceSpan.of(
                        alone, Math.max(0, span.start() - lead), span.end() - lead, span.score()))
            .toList());
  }
}

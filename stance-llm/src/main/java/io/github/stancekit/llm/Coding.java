package io.github.stancekit.llm;

import io.github.stancekit.Distribution;
import io.github.stancekit.Document;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Span;
import java.util.List;

/**
 * What one paid reply came to, in the form that the cache keeps.
 *
 * @param problem why the model refused, or empty if it answered
 * @param weights one for each label
 */
record Coding(String problem, List<Double> weights, boolean hard, Quotation quotation) {
  static Coding refused(String problem) {
    return new Coding(problem, List.of(), false, Quotation.NONE);
  }

  Prediction prediction(LabelScheme scheme, Document document) {
    Distribution distribution =
        Distribution.of(scheme, weights.stream().mapToDouble(Double::doubleValue).toArray());
    Prediction answer =
        hard ? Prediction.ofHardLabel(scheme, distribution.top()) : Prediction.of(distribution);
    if (quotation.equals(Quotation.NONE)) {
      return answer;
    }
    return answer.withEvidence(
        List.of(
            quotation.inTitle()
                ? EvidenceSpan.of(
                    Span.of(document.title().orElseThrow(), quotation.start(), quotation.end()),
                    EvidenceSpan.TITLE,
                    answer.confidence())
                : EvidenceSpan.of(
                    document, quotation.start(), quotation.end(), answer.confidence())));
  }
}

package io.github.stancekit.study;

import io.github.stancekit.corpus.Cleaning;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one pass over a corpus recorded.
 *
 * @param expected the errors that the model's own probabilities imply
 * @param skipped articles with no text or no group
 * @param unanswered opinions for which the model gave no answer
 * @param offTopic opinions whose side was taken away by the {@link TopicGate}
 * @param cleaning what was dropped before the pass, if it was asked to clean
 */
record Findings(
    List<Tally> tallies,
    Ledger ledger,
    @Nullable StudySample sample,
    ModelErrors expected,
    long skipped,
    long unanswered,
    long offTopic,
    Optional<Cleaning> cleaning) {

  Optional<ModelErrors> measuredErrors() {
    return Optional.ofNullable(sample).flatMap(StudySample::errors);
  }

  Optional<ModelErrors> errors() {
    return measuredErrors().or(() -> Optional.of(expected).filter(ModelErrors::any));
  }
}

package io.github.stancekit.taxonomy;

import io.github.stancekit.Distribution;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Label;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Polarity;
import io.github.stancekit.internal.LabelWord;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one frame or claim contributes: its stance, were the text about it, and a weight for how
 * surely the text is about it.
 */
record Vote(
    String id, double accept, double reject, double weight, @Nullable EvidenceSpan passage) {
  /** Moves the probability of any "unrelated" label out of the stance and into the weight. */
  static Vote of(String id, Distribution stance) {
    double related = 0;
    for (Label label : stance.scheme().labels()) {
      boolean unrelated =
          label.polarity() == Polarity.NONE
              && LabelWord.of(label.name()).equals(Optional.of(LabelWord.UNRELATED));
      related += unrelated ? 0 : stance.probability(label);
    }
    double scale = related > 0 ? 1 / related : 0;
    return new Vote(
        id,
        scale * stance.probability(Polarity.FAVOR),
        scale * stance.probability(Polarity.AGAINST),
        Math.min(1, related),
        null);
  }

  Vote evokedBy(EvidenceSpan span, double strength) {
    return new Vote(id, accept, reject, weight * strength, span);
  }

  Vote weighed(double factor) {
    return new Vote(id, accept, reject, weight * factor, passage);
  }

  Vote across(Polarity side) {
    return switch (side) {
      case FAVOR -> this;
      case AGAINST -> new Vote(id, /* accept= */ reject, /* reject= */ accept, weight, passage);
      case NONE -> new Vote(id, 0, 0, weight, passage);
    };
  }

  Distribution distribution() {
    return Distribution.of(
        LabelScheme.ACCEPT_REJECT, accept, reject, Math.max(0, 1 - accept - reject));
  }
}

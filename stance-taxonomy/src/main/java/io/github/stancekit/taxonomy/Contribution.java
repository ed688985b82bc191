package io.github.stancekit.taxonomy;

import io.github.stancekit.Distribution;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Polarity;
import io.github.stancekit.internal.answers.Schemes;
import org.jspecify.annotations.Nullable;

/** What one frame or claim contributes: its stance, and a weight for how strongly it is evoked. */
record Contribution(
    String id, double accept, double reject, double weight, @Nullable EvidenceSpan passage) {
  /** An answer of "unrelated" has no weight. Short of that, its probability is no stance. */
  static Contribution of(String id, Distribution stance) {

    return new Contribution(
        id,
        stance.probability(Polarity.FAVOR),
        stance.probability(Polarity.AGAINST),
        Schemes.isUnrelated(stance.top()) ? 0 : 1,
        null);
  }

  boolean takesSide() {
    return distribution().top().polarity() != Polarity.NONE;
  }

  Contribution evokedBy(EvidenceSpan span, double strength) {
    return new Contribution(id, accept, reject, weight * strength, span);
  }

  Contribution weighed(double factor) {
    return new Contribution(id, accept, reject, weight * factor, passage);
  }

  Contribution across(Polarity side) {
    return switch (side) {
      case FAVOR -> this;
      case AGAINST ->
          new Contribution(id, /* accept= */ reject, /* reject= */ accept, weight, passage);
      case NONE -> new Contribution(id, 0, 0, weight, passage);
    };
  }

  Distribution distribution() {
    return Distribution.of(
        LabelScheme.ACCEPT_REJECT, accept, reject, Math.max(0, 1 - accept - reject));
  }
}

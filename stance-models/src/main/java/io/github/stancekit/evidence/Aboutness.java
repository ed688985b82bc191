package io.github.stancekit.evidence;

import io.github.stancekit.Distribution;
import io.github.stancekit.Label;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Polarity;
import io.github.stancekit.evidence.internal.article.RankedArticle;
import io.github.stancekit.evidence.internal.article.Relatedness;
import io.github.stancekit.internal.answers.Schemes;
import io.github.stancekit.internal.reader.Pools;
import io.github.stancekit.internal.training.Softmax;
import java.util.List;
import java.util.stream.Stream;

/** Tells a text that is unrelated from one that only takes no side. It never moves a side. */
final class Aboutness {
  /** The cosine that the nearest sentence needs if the text has none of the target's words. */
  private static final double NEAR = 0.5;

  /** Likeness alone is never surer than this, so that a model that is surer can overrule it. */
  private static final double SUREST = 0.97;

  private Aboutness() {}

  /** Returns the labels for a model's answers, with "unrelated" among them. */
  static LabelScheme schemeOver(LabelScheme own) {
    if (own.labels().stream().anyMatch(Schemes::isUnrelated)) {
      return own;
    }
    if (own.labels().stream().map(Label::polarity).distinct().count() == own.size()) {
      return LabelScheme.SUPPORT_REFUTE;
    }
    return LabelScheme.of(
        Stream.concat(own.labels().stream(), Stream.of(LabelScheme.SUPPORT_REFUTE.get("unrelated")))
            .toList());
  }

  /** Returns the probability that a text is about its target, from their likeness. */
  static double of(RankedArticle article) {
    if (article.query.document().context().isPresent()) {
      return 0.5;
    }
    double related =
        article.target.vector.length == 0
            ? Relatedness.of(article)
            : Softmax.logistic(25 * (article.bestCosine() + 0.25 * article.coverage() - NEAR));
    return Math.max(1 - SUREST, Math.min(SUREST, related));
  }

  /** Shares out an answer's probability of no stance, by its own odds of "unrelated" and these. */
  static Distribution divide(Distribution answer, double related, LabelScheme scheme) {
    Distribution moved = answer.to(scheme);
    List<Label> unrelated = scheme.labels().stream().filter(Schemes::isUnrelated).toList();
    double none = moved.probability(Polarity.NONE);
    if (unrelated.isEmpty() || none == 0) {
      return moved;
    }
    int apart = scheme.indexOf(unrelated.get(0));
    double[] weights = moved.toArray();
    double discussing = none - weights[apart];
    // Where a split vote was joined, a comment has both shares, and tells nothing of their odds.
    boolean joined = none < 1 && weights[apart] == 0;
    double against = (tells(answer) && !joined ? weights[apart] : none) * (1 - related);
    double whole = discussing * related + against;
    for (int k = 0; k < weights.length; k++) {
      if (scheme.get(k).polarity() == Polarity.NONE) {
        weights[k] = none * (k == apart ? against : weights[k] * related) / whole;
      }
    }
    Distribution divided = Distribution.of(scheme, weights);
    return answer.top().polarity() == Polarity.NONE ? Pools.withoutSplitVote(divided) : divided;
  }

  static boolean tells(Distribution answer) {
    return answer.scheme().labels().stream().anyMatch(Schemes::isUnrelated);
  }
}

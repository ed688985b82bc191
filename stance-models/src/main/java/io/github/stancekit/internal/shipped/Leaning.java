package io.github.stancekit.internal.shipped;

import io.github.stancekit.Distribution;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.internal.reader.Pools;

/**
 * How a speech on a motion is given a side. A motion is put to a vote, so its speakers have one,
 * though they seldom state it.
 *
 * @param odds what the odds of no stance are multiplied by
 * @param mostUnrelated from this probability of being unrelated, a speech's answer is left alone
 */
public record Leaning(double odds, double mostUnrelated) {
  public static final Leaning NONE = new Leaning(1, 0);

  public Distribution apply(Distribution answer) {
    return answer.probability(LabelScheme.SUPPORT_REFUTE.get("unrelated")) < mostUnrelated
        ? Pools.scaleNoStance(answer, odds)
        : answer;
  }
}

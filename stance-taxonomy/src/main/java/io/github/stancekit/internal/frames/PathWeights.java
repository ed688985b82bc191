package io.github.stancekit.internal.frames;

import io.github.stancekit.Distribution;
import io.github.stancekit.Polarity;

/**
 * How much each of a model's answers counts in indirect detection.
 *
 * @param direct the weight of the answer toward the topic itself, where the best match weighs 1
 * @param falloff a match this much less similar than the best one counts 1/e as much
 * @param rejected the factor for a rejected frame: a model often rejects what a text only passes by
 * @param leastAlone the similarity times probability, and times {@code rejected} for a rejection,
 *     from which a frame gives a side to a text that takes none toward the topic
 * @param sureness the power of the answer's probability by which a match is weighed
 */
public record PathWeights(
    double direct, double falloff, double rejected, double leastAlone, double sureness) {
  /** From {@code IndirectQuality fit}. */
  public static final PathWeights FITTED = new PathWeights(1, 0.1, 0.25, 0.1, 2);

  /**
   * Returns the weight of a match, which is 0 if the text does not evoke it after all.
   *
   * @param best the similarity of the text's best match
   * @param alone whether the direct answer is no stance
   */
  public double of(Distribution answer, double similarity, double best, boolean alone) {
    Polarity side = answer.top().polarity();
    double sure = answer.probability(side);
    double trust = side == Polarity.AGAINST ? rejected : 1;
    if (alone && side != Polarity.NONE && (sure <= 0.5 || trust * similarity * sure < leastAlone)) {
      return 0;
    }
    return Math.exp((similarity - best) / falloff) * trust * Math.pow(sure, sureness);
  }
}

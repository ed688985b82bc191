package io.github.stancekit.internal.reader;

import io.github.stancekit.Distribution;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Polarity;
import io.github.stancekit.StanceObject;
import io.github.stancekit.internal.english.SentenceCues;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The two ways in which answers on passages make the answer of a text, in any labels. */
public final class Pools {
  private static final Pattern MOTION =
      Pattern.compile(
          "(?i)that(?:,| this| the| an?| if| leave) |(?:be it )?resolved(?:[:,]| that) "
              + "|this house (?:believes|would|regrets|supports|opposes) ");

  private Pools() {}

  /**
   * Tells a claim of fact, which one sentence settles, from what a text argues about: a topic, a
   * frame, a proposal, a question or a motion.
   */
  public static boolean isFact(StanceObject target) {
    String text = target.text();
    return target.type() == StanceObject.Type.CLAIM
        && !SentenceCues.isProposal(text)
        && !text.endsWith("?")
        && !isMotion(target);
  }

  /** Tells whether a target is worded as a parliament or a debating society puts one to a vote. */
  public static boolean isMotion(StanceObject target) {
    return MOTION.matcher(target.text()).lookingAt();
  }

  /** Takes the passage that is surest of a side. */
  public static Distribution surest(List<Distribution> answers) {
    return Collections.max(
        answers,
        Comparator.comparingDouble(
            each ->
                Math.max(each.probability(Polarity.FAVOR), each.probability(Polarity.AGAINST))));
  }

  /**
   * Averages the passages that take a side, so that no amount of background outvotes them. If none
   * does, the text takes none.
   */
  public static Distribution weighed(List<Distribution> answers, List<Double> weights) {
    boolean anySide = answers.stream().anyMatch(Pools::takesSide);
    return mean(
        answers,
        IntStream.range(0, answers.size())
            .mapToObj(i -> takesSide(answers.get(i)) == anySide ? weights.get(i) : 0.0)
            .toList());
  }

  public static Distribution mean(List<Distribution> answers, List<Double> weights) {
    double[] sum = new double[answers.get(0).scheme().size()];
    for (int i = 0; i < answers.size(); i++) {
      Distribution answer = answers.get(i);
      double weight = weights.get(i);
      Arrays.setAll(sum, k -> sum[k] + weight * answer.probability(k));
    }
    return Distribution.of(answers.get(0).scheme(), sum);
  }

  /** Tells whether a side is likelier than all the labels of no stance together. */
  public static boolean takesSide(Distribution answer) {
    return Math.max(answer.probability(Polarity.FAVOR), answer.probability(Polarity.AGAINST))
        > answer.probability(Polarity.NONE);
  }

  /** Multiplies the odds of no stance. */
  public static Distribution scaleNoStance(Distribution answer, double factor) {
    LabelScheme scheme = answer.scheme();
    double[] weights = answer.toArray();
    Arrays.setAll(
        weights, k -> weights[k] * (scheme.get(k).polarity() == Polarity.NONE ? factor : 1));
    return Distribution.of(scheme, weights);
  }

  /**
   * Keeps a side from coming first only because no stance is split over two labels. In that case
   * the likelier of the two takes both shares.
   */
  public static Distribution withoutSplitVote(Distribution answer) {
    if (takesSide(answer) || answer.top().polarity() == Polarity.NONE) {
      return answer;
    }
    LabelScheme scheme = answer.scheme();
    double[] weights = answer.toArray();
    scheme.labels().stream()
        .filter(label -> label.polarity() == Polarity.NONE)
        .max(Comparator.comparingDouble(answer::probability))
        .ifPresent(
            likelier -> {
              Arrays.setAll(
                  weights, k -> scheme.get(k).polarity() == Polarity.NONE ? 0 : weights[k]);
              weights[scheme.indexOf(likelier)] = answer.probability(Polarity.NONE);
            });
    return Distribution.of(scheme, weights);
  }
}

package io.github.stancekit.study;

import io.github.stancekit.FramingDevice.Effect;
import io.github.stancekit.evaluation.Interval;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How strongly a word leans toward one of two kinds of opinion in one group. For a device, the
 * first kind favors the target and the second is against it. For a predicate of attribution, the
 * first is unfaithful and the second faithful.
 */
final class TermBias {
  private static final double ALPHA = 0.05;

  /** A term's uses among two kinds of opinion, and all the opinions of each kind. */
  record Uses(
      String term,
      @Nullable Effect effect,
      Count first,
      Count firstWhole,
      Count second,
      Count secondWhole) {}

  final Uses uses;
  final Contingency table;
  private final double adjustedP;
  private final boolean significant;
  private final @Nullable Interval interval;

  TermBias(
      Uses uses, Contingency table, double adjustedP, double rate, @Nullable Interval interval) {
    this.interval = interval;
    this.uses = uses;
    this.table = table;
    this.adjustedP = adjustedP;
    significant = table.pValue() < ALPHA && adjustedP <= rate;
  }

  /** Returns the device or the predicate, such as "claim". */
  String term() {
    return uses.term;
  }

  /** What the lexicon says that the term does, if it is a device. */
  Optional<Effect> effect() {
    return Optional.ofNullable(uses.effect);
  }

  /** How often the term frames an opinion of the first kind. */
  long firstCount() {
    return table.a();
  }

  /** How often the term frames an opinion of the second kind. */
  long secondCount() {
    return table.d();
  }

  /** The log odds ratio, positive toward the first kind. It is always finite. */
  double logOdds() {
    return table.logOdds();
  }

  /**
   * The 95% interval of the log odds, clustered by article and not corrected for the model's
   * errors. It is empty if a count is zero, or if one article holds all the opinions of a kind.
   */
  Optional<Interval> interval() {
    return Optional.ofNullable(interval);
  }

  /** Whether a count was zero, so that one half was added to each for the log odds. */
  boolean smoothed() {
    return table.hasEmptyCell();
  }

  /** Pearson's statistic, with Yates's correction. */
  double chiSquared() {
    return table.chiSquared();
  }

  /** The p-value of {@link #chiSquared}, not corrected for the other terms tested. */
  double pValue() {
    return table.pValue();
  }

  /** The p-value after Benjamini-Hochberg correction over the terms tested beside this one. */
  double adjustedPValue() {
    return adjustedP;
  }

  /** Whether p is below 0.05 and the adjusted p is within the study's false discovery rate. */
  boolean significant() {
    return significant;
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%s %+.2f%s", term(), logOdds(), significant ? "*" : "");
  }
}

package io.github.stancekit.internal.estimation;

import io.github.stancekit.evaluation.Interval;

/**
 * The rates that a test would not reject, where the test takes the variance at the rate that it
 * tries. At a distance δ from the estimate, that is V + κδ − cδ². For a plain sample this is
 * Wilson's interval, and with a model's hard labels it is close to Tango's (1998) for paired data.
 *
 * @param variance V
 * @param skew κ, the error's third cumulant over its second
 * @param curvature c, one over the effective sample size
 * @param oneError how far one more error in the sample would move the estimate. A sample in which
 *     the model happens to make none does not prove that it makes none, so the variance at δ is
 *     never less than that of the δ / oneError errors which it would take to get there
 * @param sampled the rate among the labelled rows alone, which says how many could have been errors
 * @param size the number of equal clusters that the sample is worth
 */
record ScoreInterval(
    double value,
    double variance,
    double skew,
    double curvature,
    double oneError,
    double sampled,
    double size) {

  /** Wilson's interval at the effective sample size, for a rate that no model corrected. */
  static ScoreInterval wilson(double value, double variance, double size) {
    double binomial = value * (1 - value);
    // Near 0 or 1 the ratio is mostly noise. A cluster is never worth much less than one row.
    double n = binomial > 1e-9 && variance > 1e-18 ? Math.max(size / 2, binomial / variance) : size;
    return new ScoreInterval(value, binomial / n, (1 - 2 * value) / n, 1 / n, 0, value, 0);
  }

  /** Returns the interval for a critical value. */
  Interval at(double t) {
    double down = reach(-skew, value, sampled, t);
    double up = reach(skew, 1 - value, 1 - sampled, t);
    // Seeing a label in some clusters never bounds it more tightly than seeing it in none.
    double none = size > 0 ? t * t / (size + t * t) : 0;
    return Interval.of(
        Math.max(0, Math.min(1 - none, value - down)), Math.min(1, Math.max(none, value + up)));
  }

  private double reach(double growth, double room, double sampledRoom, double t) {
    double t2 = t * t;
    // Where the variance falls, a plain score interval stops short after two or three events. The
    // factor corrects the test for its skewness (Gart and Nam 1990), on that side alone.
    double slope = t2 * growth * (growth < 0 && oneError > 0 ? (2 * t2 + 1) / (3 * t2) : 1);
    double shrink = 1 + t2 * curvature;
    double seen = (slope + Math.sqrt(slope * slope + 4 * shrink * t2 * variance)) / (2 * shrink);
    double errors = t2 * oneError;
    double unseen = errors > 0 ? room * errors / (Math.min(room, sampledRoom) + errors) : 0;
    return Math.max(seen, unseen);
  }
}

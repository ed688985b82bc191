package io.github.stancekit.prevalence;

import io.github.stancekit.internal.estimation.Measure;
import io.github.stancekit.internal.estimation.Rate;
import io.github.stancekit.internal.estimation.StudentT;
import io.github.stancekit.internal.estimation.Subset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** One group's shares, in one period if there are periods. */
final class GroupShares {
  private static final double NOTED = 0.0005;

  /** Empty unless there are several. */
  final String target;

  /** Its value in each column of groups, and their name together. */
  final List<String> values;

  final String group;

  /** Empty if there are no periods. */
  final String period;

  final int rows;
  final int labelled;
  final Optional<String> whyUndefined;

  /** By label; empty if they are undefined. */
  final List<Rate> rates;

  final double[] predicted;
  final double[] sample;

  GroupShares(
      String target, List<String> values, String period, Subset subset, List<Measure> labels) {
    this.target = target;
    this.values = values;
    group = values.isEmpty() ? Observation.ALL : String.join(" / ", values);
    this.period = period;
    rows = subset.rows();
    labelled = subset.labelled();
    whyUndefined = subset.whyUncorrectable();
    rates = subset.corrected(labels, Measure.ONE);
    predicted = labels.stream().mapToDouble(m -> subset.corpusMean(m.predicted())).toArray();
    sample = labels.stream().mapToDouble(m -> subset.sampleMean(m.truth())).toArray();
  }

  String name() {
    String name = withinTarget();
    return target.isEmpty() ? name : name.equals(Observation.ALL) ? target : target + ": " + name;
  }

  String withinTarget() {
    return period.isEmpty() ? group : group.equals(Observation.ALL) ? period : group + " " + period;
  }

  /** Says why there is no share, or why its interval is wider than the labels alone make it. */
  String note(int label) {
    if (whyUndefined.isPresent()) {
      return "undefined: the group " + whyUndefined.get();
    }
    double slack = rates.get(label).slack();
    return slack < NOTED
        ? ""
        : String.format(
            Locale.ROOT, "each end is widened by %.3f for rows whose label is not known", slack);
  }

  /**
   * With n of N rows labelled, the variance is A (1/n − 1/N) + θ (1 − θ) / N. The present sample
   * gives A, and that gives the n for another variance.
   */
  Optional<Long> labelsNeeded(int label, double width, double confidence) {
    if (rates.isEmpty()) {
      return Optional.empty();
    }
    Rate rate = rates.get(label);
    double z = StudentT.critical(confidence, StudentT.NORMAL);
    // More labels do not make up for rows that are skipped at the same rate.
    double span = rate.interval(confidence).upper() - rate.interval(confidence).lower();
    double now = Math.max(0, span - 2 * rate.slack()) / (2 * z);
    double wanted = (width - 2 * rate.slack()) / (2 * z);
    double floor = rate.value() * (1 - rate.value()) / rows;
    if (wanted <= 0 || wanted * wanted <= floor || labelled >= rows) {
      return now <= wanted ? Optional.of((long) labelled) : Optional.empty();
    }
    double a = Math.max(0, now * now - floor) / (1.0 / labelled - 1.0 / rows);
    double needed = a / (wanted * wanted - floor + a / rows);
    return Optional.of(Math.max(Subset.MIN_CLUSTERS, (long) Math.ceil(needed)));
  }
}

package io.github.stancekit.prevalence;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Label;
import io.github.stancekit.Prediction;
import io.github.stancekit.internal.estimation.Draw;
import io.github.stancekit.internal.text.Texts;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A model's prediction for one text of a corpus and, if it was sampled, its true label. */
public final class Observation {
  /** The group of an observation that was given none. */
  static final String ALL = "all";

  final Map<String, Double> predicted;
  final String group;
  final @Nullable String cluster;
  final @Nullable String gold;
  final @Nullable Draw draw;

  /** Each a Double or a String. */
  final Map<String, Object> covariates;

  private Observation(
      Map<String, Double> predicted,
      String group,
      @Nullable String cluster,
      @Nullable String gold,
      @Nullable Draw draw,
      Map<String, Object> covariates) {
    this.predicted = predicted;
    this.group = group;
    this.cluster = cluster;
    this.gold = gold;
    this.draw = draw;
    this.covariates = covariates;
  }

  /** Takes a prediction's probabilities, by the names of its labels. */
  public static Observation of(Prediction prediction) {
    return of(prediction.distribution().toMap());
  }

  /** Takes a weight for each label, scaled to sum to one. A single entry is a hard prediction. */
  public static Observation of(Map<String, Double> probabilities) {
    double sum = 0;
    for (double p : probabilities.values()) {
      sum += p >= 0 ? p : Double.NaN;
    }
    if (!(sum > 0 && Double.isFinite(sum))) {
      throw new BadInputException(
          "probabilities must be finite, not negative and not all zero, but are " + probabilities);
    }
    Map<String, Double> scaled = new LinkedHashMap<>();
    for (Map.Entry<String, Double> entry : probabilities.entrySet()) {
      scaled.put(entry.getKey(), entry.getValue() / sum);
    }
    return new Observation(Collections.unmodifiableMap(scaled), ALL, null, null, null, Map.of());
  }

  /** Returns a copy in a group, such as an outlet, that gets shares of its own. */
  public Observation inGroup(String group) {
    return new Observation(predicted, group, cluster, gold, draw, covariates);
  }

  /** Returns a copy in a cluster, such as an article, whose texts are not independent. */
  public Observation inCluster(String cluster) {
    return new Observation(predicted, group, cluster, gold, draw, covariates);
  }

  /** Returns a copy with its true label. Texts must be chosen at random for labelling. */
  public Observation withGold(String label) {
    return new Observation(predicted, group, cluster, label, draw, covariates);
  }

  /** Like {@link #withGold(String)}, with the label's name. */
  public Observation withGold(Label label) {
    return withGold(label.name());
  }

  /**
   * Returns a copy with its chance of being drawn for labelling. If the chances differ, every
   * labelled text needs one.
   */
  public Observation withInclusion(double chance) {
    return new Observation(
        predicted, group, cluster, gold, new Draw(chance, null, null), covariates);
  }

  /**
   * Like {@link #withInclusion(double)}, where a fixed number of texts was drawn from each stratum.
   * Naming the stratum narrows the intervals by what that design gains.
   */
  public Observation withInclusion(double chance, String stratum) {
    return new Observation(
        predicted, group, cluster, gold, new Draw(chance, stratum, null), covariates);
  }

  /** Returns a copy with a number for a {@link Regression}, such as the year. */
  public Observation withCovariate(String name, double value) {
    if (!Double.isFinite(value)) {
      throw new BadInputException("the covariate " + Texts.quote(name) + " must be finite");
    }
    return with(name, value);
  }

  /** Returns a copy with a category for a {@link Regression}, such as the outlet. */
  public Observation withCovariate(String name, String level) {
    return with(name, level);
  }

  private Observation with(String name, Object value) {
    Map<String, Object> all = new HashMap<>(covariates);
    all.put(name, value);
    return new Observation(predicted, group, cluster, gold, draw, all);
  }

  String topLabel() {
    return Collections.max(predicted.entrySet(), Map.Entry.comparingByValue()).getKey();
  }
}

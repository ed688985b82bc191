package io.github.stancekit.prevalence;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Label;
import io.github.stancekit.Prediction;
import java.util.Collections;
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
  final boolean inCorpus;

  private Observation(
      Map<String, Double> predicted,
      String group,
      @Nullable String cluster,
      @Nullable String gold,
      boolean inCorpus) {
    this.predicted = predicted;
    this.group = group;
    this.cluster = cluster;
    this.gold = gold;
    this.inCorpus = inCorpus;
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
    return new Observation(Collections.unmodifiableMap(scaled), ALL, null, null, true);
  }

  /** Returns a copy in a group, such as an outlet, that gets shares of its own. */
  public Observation inGroup(String group) {
    return new Observation(predicted, group, cluster, gold, inCorpus);
  }

  /** Returns a copy in a cluster, such as an article, whose texts are not independent. */
  public Observation inCluster(String cluster) {
    return new Observation(predicted, group, cluster, gold, inCorpus);
  }

  /** Returns a copy with its true label. Texts must be chosen at random for labelling. */
  public Observation withGold(String label) {
    return new Observation(predicted, group, cluster, label, inCorpus);
  }

  public Observation withGold(Label label) {
    return withGold(label.name());
  }

  /** Returns a copy that only measures the model's errors, as a sample drawn apart does. */
  Observation outsideCorpus() {
    return new Observation(predicted, group, cluster, gold, false);
  }
}

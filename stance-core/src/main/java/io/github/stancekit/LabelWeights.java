package io.github.stancekit;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/**
 * How much each label of each example counts in training: the example's weight, times its
 * probability of that label, times the label's class weight.
 */
public final class LabelWeights {
  private final boolean soft;
  private final boolean balanced;
  private final Map<String, Double> classWeights;

  private LabelWeights(boolean soft, boolean balanced, Map<String, Double> classWeights) {
    this.soft = soft;
    this.balanced = balanced;
    this.classWeights = classWeights;
  }

  /** Learns from each example's whole distribution: the label weights of Luo et al. (2020). */
  public static LabelWeights soft() {
    return new LabelWeights(true, false, Map.of());
  }

  /** Learns from each example's most probable label alone. */
  public static LabelWeights hard() {
    return new LabelWeights(false, false, Map.of());
  }

  /** Returns a copy that weighs the classes as if all were equally common. */
  public LabelWeights balanced() {
    return new LabelWeights(soft, true, classWeights);
  }

  /** Returns a copy in which the label with this name counts {@code weight} times. */
  public LabelWeights withClassWeight(String label, double weight) {
    if (!(weight > 0 && Double.isFinite(weight))) {
      throw new BadInputException("a class weight must be finite and above 0, but is " + weight);
    }
    Map<String, Double> weights = new TreeMap<>(classWeights);
    weights.put(label, weight);
    return new LabelWeights(soft, balanced, weights);
  }

  /** Returns a row for each example, with a weight for each label in the scheme's order. */
  public double[][] weigh(Dataset data) {
    LabelScheme scheme = data.scheme();
    double[][] weights = new double[data.size()][];
    double[] totals = new double[scheme.size()];
    for (int i = 0; i < weights.length; i++) {
      Example example = data.examples().get(i);
      weights[i] =
          (soft ? example.distribution() : Distribution.certain(scheme, example.label())).toArray();
      for (int k = 0; k < totals.length; k++) {
        weights[i][k] *= example.weight();
        totals[k] += weights[i][k];
      }
    }
    double mean = Arrays.stream(totals).filter(total -> total > 0).average().orElse(0);
    double[] factors =
        Arrays.stream(totals).map(total -> balanced && total > 0 ? mean / total : 1).toArray();
    classWeights.forEach((name, weight) -> factors[scheme.indexOf(scheme.get(name))] *= weight);
    for (double[] row : weights) {
      Arrays.setAll(row, k -> row[k] * factors[k]);
    }
    return weights;
  }

  @Override
  public String toString() {
    return (soft ? "soft" : "hard")
        + (balanced ? ", balanced" : "")
        + (classWeights.isEmpty() ? "" : ", " + classWeights);
  }
}

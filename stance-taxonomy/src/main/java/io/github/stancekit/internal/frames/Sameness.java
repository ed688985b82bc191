package io.github.stancekit.internal.frames;

import io.github.stancekit.internal.english.Terms;
import io.github.stancekit.internal.passages.TermWeights;
import io.github.stancekit.internal.passages.UnitVectors;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The probability that two statements on one side of a debate give the same reason. Their sentence
 * vectors mostly say that they share the topic. So each statement also borrows the words of its
 * nearest neighbours, among which the reason's own words recur, and those are compared.
 */
public final class Sameness {
  /** The weights of {@link #features}, as {@code DiscoverQuality fit} prints them. */
  private static final double VECTOR_WEIGHT = 1.27;

  private static final double WORDS_WEIGHT = 3.92;
  private static final double BIAS = -1.84;

  /** A share and not a count, so that the weights hold for any number of statements. */
  private static final double NEIGHBOUR_SHARE = 0.05;

  /** The part that shared words play in choosing neighbours. */
  private static final double WORD_SHARE = 0.25;

  private final List<float[]> vectors;
  private final float[][] borrowed;

  /**
   * Compares every two statements, given with their vectors of length one, leaving some stems out.
   */
  public Sameness(List<String> statements, List<float[]> vectors, Set<String> ignored) {
    this.vectors = vectors;
    int n = statements.size();
    List<Map<String, Double>> words = recurringWords(statements, ignored);
    float[][] shared = cosines(words);
    List<float[]> centred = UnitVectors.centred(vectors);
    int neighbours = (int) Math.max(2, Math.ceil(NEIGHBOUR_SHARE * n));
    List<Map<String, Double>> around = new ArrayList<>();
    for (int i = 0; i < n; i++) {
      double[] closeness = new double[n];
      for (int j = 0; j < n; j++) {
        closeness[j] =
            (1 - WORD_SHARE) * UnitVectors.dot(centred.get(i), centred.get(j))
                + WORD_SHARE * shared[i][j];
      }
      Map<String, Double> sum = new HashMap<>();
      IntStream.range(0, n)
          .filter(j -> closeness[j] > 0)
          .boxed()
          .sorted(Comparator.comparingDouble(j -> -closeness[j]))
          .limit(neighbours)
          .forEach(j -> words.get(j).forEach((stem, w) -> sum.merge(stem, w, Double::sum)));
      around.add(unit(sum));
    }
    borrowed = cosines(around);
  }

  /** Returns TF-IDF vectors over the stems that occur in two statements or more. */
  private static List<Map<String, Double>> recurringWords(
      List<String> statements, Set<String> ignored) {
    List<Set<String>> stems = statements.stream().map(Terms::stems).toList();
    Map<String, Integer> counts = new TermWeights(stems).frequencies();
    List<Map<String, Double>> words = new ArrayList<>();
    for (Set<String> own : stems) {
      Map<String, Double> weights = new HashMap<>();
      for (String stem : own) {
        int count = counts.getOrDefault(stem, 0);
        if (count > 1 && count < stems.size() && !ignored.contains(stem)) {
          weights.put(stem, Math.log((double) stems.size() / count));
        }
      }
      words.add(unit(weights));
    }
    return words;
  }

  private static Map<String, Double> unit(Map<String, Double> weights) {
    double norm = Math.sqrt(weights.values().stream().mapToDouble(w -> w * w).sum());
    weights.replaceAll((stem, weight) -> weight / norm);
    return weights;
  }

  private record Posting(int statement, double weight) {}

  private static float[][] cosines(List<Map<String, Double>> rows) {
    Map<String, List<Posting>> postings = new HashMap<>();
    for (int i = 0; i < rows.size(); i++) {
      for (Map.Entry<String, Double> word : rows.get(i).entrySet()) {
        postings
            .computeIfAbsent(word.getKey(), stem -> new ArrayList<>())
            .add(new Posting(i, word.getValue()));
      }
    }
    float[][] cosines = new float[rows.size()][rows.size()];
    for (List<Posting> users : postings.values()) {
      for (Posting a : users) {
        for (Posting b : users) {
          cosines[a.statement][b.statement] += (float) (a.weight * b.weight);
        }
      }
    }
    return cosines;
  }

  /** Returns the cosine of two statements' vectors, and that of the words around them. */
  public float[] features(int i, int j) {
    return new float[] {(float) UnitVectors.dot(vectors.get(i), vectors.get(j)), borrowed[i][j]};
  }

  public double of(int i, int j) {
    float[] x = features(i, j);
    return i == j ? 1 : 1 / (1 + Math.exp(-(VECTOR_WEIGHT * x[0] + WORDS_WEIGHT * x[1] + BIAS)));
  }
}

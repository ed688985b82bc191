package io.github.stancekit.prevalence;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.cells.Categories;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.estimation.Draw;
import io.github.stancekit.internal.estimation.Measure;
import io.github.stancekit.internal.estimation.SampledCorpus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The texts gathered for an estimate, numbered from 0, with their labels as numbers. */
final class Observations {
  private final Categories numbers =
      new Categories(
          Cells::key,
          "there are more than the limit of " + Categories.LIMIT + " labels; check the column");

  final List<String> labels = numbers.names();

  /** Each text's group, in the spelling that came first. */
  final List<String> groups = new ArrayList<>();

  private final Map<String, String> groupSpellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private final List<double[]> probabilities = new ArrayList<>();
  private final Map<Integer, Integer> gold = new HashMap<>();
  private final SampledCorpus.Builder corpus = SampledCorpus.builder();
  private int withoutChance;

  /** A text that is not {@code inCorpus} only measures the model's errors. */
  int add(Observation observation, boolean inCorpus) {
    observation.predicted.keySet().forEach(numbers::number);
    double[] row = new double[labels.size()];
    observation.predicted.forEach((label, p) -> row[numbers.number(label)] += p);
    probabilities.add(row);
    groups.add(groupSpellings.computeIfAbsent(observation.group, name -> name));
    int number =
        inCorpus ? corpus.add(observation.cluster) : corpus.addOutside(observation.cluster);
    if (observation.gold != null) {
      label(number, observation.gold, Objects.requireNonNullElse(observation.draw, Draw.SIMPLE));
      withoutChance += observation.draw == null ? 1 : 0;
    }
    return number;
  }

  void label(int row, String label, Draw draw) {
    gold.put(row, numbers.number(label));
    corpus.label(row, draw);
  }

  int size() {
    return probabilities.size();
  }

  /** Whether each text has a label: its probability, and for a labelled text 1 or 0. */
  Measure measure(int label) {
    return new Measure(
        row -> label < probabilities.get(row).length ? probabilities.get(row)[label] : 0,
        row -> gold.getOrDefault(row, -1) == label ? 1 : 0);
  }

  SampledCorpus corpus() {
    if (gold.isEmpty()) {
      throw new BadInputException(
          "no row has a true label, so the model's errors are unknown; label a random sample"
              + " and give it as a file (option labelled) or in a column named gold (option goldColumn)");
    }
    if (withoutChance > 0 && withoutChance < gold.size()) {
      throw new BadInputException(
          withoutChance
              + " of the "
              + gold.size()
              + " labelled texts have no chance of being drawn; give one to all or to none");
    }
    return corpus.build();
  }
}

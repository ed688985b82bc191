package io.github.stancekit.prevalence;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.primitives.Doubles;
import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.cells.Categories;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.estimation.Draw;
import io.github.stancekit.internal.estimation.LabelSheet;
import io.github.stancekit.internal.estimation.Measure;
import io.github.stancekit.internal.estimation.SampledCorpus;
import io.github.stancekit.internal.estimation.SheetSample;
import io.github.stancekit.internal.text.Texts;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** The texts gathered for an estimate, numbered from 0, with their labels as numbers. */
final class Observations {
  private final Categories numbers =
      new Categories(
          Cells::key,
          "there are more than the limit of " + Categories.LIMIT + " labels; check the column");

  final List<String> labels = numbers.names();

  /**
   * Each text's values of the columns of groups, and its target, in the spellings that came first.
   */
  private final List<List<String>> groups = new ArrayList<>();

  private final List<String> targets = new ArrayList<>();
  private final Map<List<String>, List<String>> sharedGroups = new HashMap<>();
  private final Map<List<Object>, String> groupSpellings = new HashMap<>();
  private final Map<String, String> sharedTargets = new HashMap<>();
  private final Map<String, String> targetSpellings = new HashMap<>();

  private final List<double[]> probabilities = new ArrayList<>();

  /**
   * A labelled text's label; several if its coders are split, and none if the model's stands in.
   */
  private final Map<Integer, List<Integer>> gold = new HashMap<>();

  private final BitSet given = new BitSet();
  private final SampledCorpus.Builder corpus = SampledCorpus.builder();
  private int firstOutside = Integer.MAX_VALUE;
  private int withoutChance;

  static BadInputException unlabelled() {
    return new BadInputException(
        "no row has a true label, so the model's errors are unknown; label a random sample and give"
            + " it as a file (option labelled) or in a column named gold (option goldColumn)");
  }

  void add(Observation observation) {
    int number = add(observation, List.of(observation.group), "", true);
    if (observation.gold != null) {
      gold.put(number, List.of(numbers.number(observation.gold)));
      corpus.label(number, Objects.requireNonNullElse(observation.draw, Draw.SIMPLE));
      withoutChance += observation.draw == null ? 1 : 0;
    }
  }

  /** A text that is not {@code inCorpus} only measures the model's errors. Those come last. */
  int add(Observation observation, List<String> group, String target, boolean inCorpus) {
    observation.predicted.keySet().forEach(numbers::number);
    double[] row = new double[labels.size()];
    observation.predicted.forEach((label, p) -> row[numbers.number(label)] += p);
    firstOutside = inCorpus ? firstOutside : Math.min(firstOutside, size());
    probabilities.add(row);
    groups.add(sharedGroups.computeIfAbsent(group, this::respelled));
    targets.add(
        sharedTargets.computeIfAbsent(
            target, name -> targetSpellings.computeIfAbsent(Texts.key(name), key -> name)));
    return inCorpus ? corpus.add(observation.cluster) : corpus.addOutside(observation.cluster);
  }

  private List<String> respelled(List<String> values) {
    return IntStream.range(0, values.size())
        .mapToObj(
            c ->
                groupSpellings.computeIfAbsent(
                    List.of(c, values.get(c).toLowerCase(Locale.ROOT)), key -> values.get(c)))
        .toList();
  }

  /** Takes the true labels of sheets that have been offered every text. */
  SheetSample label(LabelSheet sheets) {
    SheetSample sample =
        sheets.finish(
            corpus, (row, word) -> labels.get(numbers.number(GoldLabels.match(row, word, labels))));
    sample
        .entries()
        .forEach(
            (row, entry) -> {
              gold.put(row, entry.labels().stream().map(numbers::number).toList());
              given.set(row, entry.draw().isGiven());
            });
    return sample;
  }

  int size() {
    return probabilities.size();
  }

  List<String> group(int row) {
    return groups.get(row);
  }

  String target(int row) {
    return targets.get(row);
  }

  /** Tells whether the corpus has several targets. A sample apart may name none. */
  boolean hasTargets() {
    return targets.stream().limit(firstOutside).distinct().limit(2).count() > 1;
  }

  boolean inCorpus(int row) {
    return row < firstOutside;
  }

  /** The texts that could have been drawn, with any that were labelled apart. */
  IntStream sampleable() {
    return IntStream.range(0, size()).filter(row -> !given.get(row));
  }

  /** The labelled texts that correct the others. */
  BitSet drawn() {
    BitSet drawn = new BitSet();
    gold.keySet().forEach(drawn::set);
    drawn.andNot(given);
    return drawn;
  }

  long clusters() {
    return IntStream.range(0, size()).filter(row -> corpus.clusterOf(row) == row).count();
  }

  /** How many labelled texts a labelled text's cluster has, on average. */
  double drawnPerCluster() {
    Multiset<Integer> sizes = HashMultiset.create();
    drawn().stream().forEach(row -> sizes.add(corpus.clusterOf(row)));
    return sizes.stream().mapToInt(sizes::count).average().orElse(1);
  }

  double confidence(int row) {
    return Doubles.max(probabilities.get(row));
  }

  String answer(int row) {
    return labels.get(Doubles.indexOf(probabilities.get(row), confidence(row)));
  }

  /** Whether each text has a label: its probability, and for a labelled text its share of 1. */
  Measure measure(int label) {
    return new Measure(
        row -> probability(row, label),
        row -> {
          List<Integer> truth = gold.getOrDefault(row, List.of());
          return truth.isEmpty()
              ? probability(row, label)
              : truth.contains(label) ? 1.0 / truth.size() : 0;
        },
        row -> {
          List<Integer> truth = gold.getOrDefault(row, List.of());
          return truth.size() < 2 || truth.contains(label) ? 1 : 0;
        });
  }

  private double probability(int row, int label) {
    return label < probabilities.get(row).length ? probabilities.get(row)[label] : 0;
  }

  SampledCorpus corpus() {
    if (gold.isEmpty()) {
      throw unlabelled();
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

package io.github.stancekit.bench.recipe;

import io.github.stancekit.Dataset;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Polarity;
import io.github.stancekit.Prediction;
import io.github.stancekit.bench.quality.StanceSets;
import io.github.stancekit.evaluation.Evaluation;
import io.github.stancekit.internal.adapter.Readout;
import io.github.stancekit.internal.training.Temperature;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A model's answers on rows that no mix holds, from which its readout is chosen. */
final class DevSets {
  private static final LabelScheme FOUR = LabelScheme.SUPPORT_REFUTE;
  private static final LabelScheme THREE = LabelScheme.FAVOR_AGAINST;

  /** Offsets are tried up to this many tenths either way. */
  private static final int TENTHS = 15;

  private static final double SHARPNESS = 5;

  private record Answered(String name, Dataset gold, List<double[]> logits) {}

  private final List<Answered> sets = new ArrayList<>();

  DevSets(Scores scores, boolean multilingual) {
    Map<String, Dataset> gold = new LinkedHashMap<>();
    if (multilingual) {
      gold.put("xstance", UnseenSets.CHOOSING.of("xstance", 250));
      gold.put("persian", UnseenSets.CHOOSING.of("persian", 100));
      gold.put("nlpcc", sample(PublicSets.common("nlpcc", "dev"), 120));
      gold.put("xling_fewshot", sample(PublicSets.common("xling_fewshot", "dev"), 150));
    } else {
      gold.put("covid19", UnseenSets.CHOOSING.of("covid19", 400));
      gold.put("ukp", UnseenSets.CHOOSING.of("ukp", 300));
      gold.put("ibm", UnseenSets.CHOOSING.of("ibm", 120));
      gold.put("tweeteval", sample(PublicSets.tweets("dev"), 120));
      gold.put("vast", StanceSets.sample(StanceSets.vastZeroShot("dev"), 360));
    }
    // Of all the sets this has the most texts that only discuss, so it guards the neutral boundary.
    gold.put("gwsd", UnseenSets.CHOOSING.of("gwsd", 160));
    Iterator<double[]> logits =
        scores
            .of(gold.values().stream().flatMap(set -> set.queries().stream()).toList())
            .iterator();
    gold.forEach(
        (name, data) ->
            sets.add(
                new Answered(
                    name, data, Stream.generate(logits::next).limit(data.size()).toList())));
  }

  private static Dataset sample(List<MixRow> rows, int size) {
    return StanceSets.sample(MixRow.dataset(THREE, rows), size);
  }

  /**
   * Fits the temperature to all the rows, then the boundaries between the labels to the mean of the
   * sets' F1.
   */
  Readout fit() {
    List<double[]> logits = new ArrayList<>();
    List<double[]> labels = new ArrayList<>();
    for (Answered set : sets) {
      for (int i = 0; i < set.gold.size(); i++) {
        logits.add(
            Arrays.stream(Scores.PLAIN.read(FOUR, set.logits.get(i)).to(THREE).toArray())
                .map(Math::log)
                .toArray());
        labels.add(set.gold.examples().get(i).distribution().to(THREE).toArray());
      }
    }
    double temperature =
        Temperature.fit(logits.toArray(double[][]::new), labels.toArray(double[][]::new));
    List<Readout> tried = new ArrayList<>();
    for (int against = -TENTHS; against <= TENTHS; against++) {
      for (int neutral = -TENTHS; neutral <= TENTHS; neutral++) {
        // No dev set tells a comment from an unrelated text, so the two move together.
        List<Double> offsets = List.of(0.0, against / 10.0, neutral / 10.0, neutral / 10.0);
        tried.add(new Readout(Scores.PLAIN.labels(), offsets, temperature));
      }
    }
    return Collections.max(tried, Comparator.comparingDouble(this::smoothMean));
  }

  /** Single rows make F1 jump, so a row near a boundary counts in part for each label. */
  private double smoothMean(Readout readout) {
    return sets.stream().mapToDouble(set -> smoothScore(set, readout)).average().orElseThrow();
  }

  private static double smoothScore(Answered set, Readout readout) {
    double[] right = new double[THREE.size()];
    double[] given = new double[THREE.size()];
    double[] gold = new double[THREE.size()];
    for (int row = 0; row < set.gold.size(); row++) {
      double[] four = readout.read(FOUR, set.logits.get(row)).toArray();
      double[] shares = {four[0], four[1], four[2] + four[3]};
      Arrays.setAll(shares, label -> Math.pow(shares[label], SHARPNESS));
      double sum = shares[0] + shares[1] + shares[2];
      Polarity side = set.gold.examples().get(row).label().polarity();
      int truth = side == Polarity.FAVOR ? 0 : side == Polarity.AGAINST ? 1 : 2;
      Arrays.setAll(given, label -> given[label] + shares[label] / sum);
      right[truth] += shares[truth] / sum;
      gold[truth]++;
    }
    return IntStream.range(0, gold.length)
        .filter(label -> gold[label] > 0)
        .mapToDouble(label -> 2 * right[label] / (given[label] + gold[label]))
        .average()
        .orElseThrow();
  }

  private double mean(Readout readout) {
    return sets.stream().mapToDouble(set -> score(set, readout)).average().orElseThrow();
  }

  /** Returns the macro-F1 over the labels that the set has. */
  private static double score(Answered set, Readout readout) {
    LabelScheme scheme = set.gold.scheme();
    return StanceSets.macroF1(
        Evaluation.of(
                set.gold,
                set.logits.stream()
                    .map(logits -> Prediction.of(readout.read(FOUR, logits).to(scheme)))
                    .toList())
            .matrix());
  }

  String describe(Readout readout) {
    return sets.stream()
        .map(set -> String.format(Locale.ROOT, "%s %.3f", set.name, score(set, readout)))
        .collect(
            Collectors.joining(
                ", ",
                String.format(
                    Locale.ROOT,
                    "temperature %.2f, against %+.1f, neutral %+.1f, mean %.3f: ",
                    readout.temperature(),
                    readout.offsets().get(1),
                    readout.offsets().get(2),
                    mean(readout)),
                ""));
  }
}

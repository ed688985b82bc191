package io.github.stancekit.bench.quality;

import com.google.common.collect.Maps;
import io.github.stancekit.evaluation.Interval;
import io.github.stancekit.prevalence.Observation;
import io.github.stancekit.prevalence.Prevalence;
import io.github.stancekit.prevalence.Share;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * How often 95% prevalence intervals hold the truth, in 1,000 simulated corpora each. The
 * classifier misses three in ten "disagree" texts and raises a false alarm on one in twenty others.
 * Then come rare labels with few labelled texts, under that classifier and under confident wrong
 * ones. With an argument, they are left out.
 */
public final class PrevalenceQuality {
  private static final int SIMULATIONS = 1000;
  private static final int ROWS = 4000;

  /** Articles hold {@code perArticle} texts that mostly share a stance, and are labelled whole. */
  private record Setting(
      String name, double truth, int labelled, int perArticle, boolean cluster) {}

  private PrevalenceQuality() {}

  public static void main(String[] args) {
    for (Setting setting :
        List.of(
            new Setting("300 labelled", 0.31, 300, 1, false),
            new Setting("50 labelled", 0.31, 50, 1, false),
            new Setting("300 labelled, a 3% share", 0.03, 300, 1, false),
            new Setting("50 articles of 8, clustered", 0.31, 400, 8, true),
            new Setting("the same, not clustered", 0.31, 400, 8, false))) {
      SplittableRandom random = new SplittableRandom(1);
      double covered = 0;
      double width = 0;
      for (int s = 0; s < SIMULATIONS; s++) {
        Share share = simulate(setting, random);
        double lower = share.interval().lower();
        double upper = share.interval().upper();
        covered += lower <= setting.truth && setting.truth <= upper ? 1 : 0;
        width += upper - lower;
      }
      System.out.printf(
          Locale.ROOT,
          "%-30s coverage %.3f, mean width %.4f; the classifier alone says %.3f for %.3f%n",
          setting.name,
          covered / SIMULATIONS,
          width / SIMULATIONS,
          0.7 * setting.truth + 0.05 * (1 - setting.truth),
          setting.truth);
    }
    if (args.length == 0) {
      rareLabels();
    }
  }

  /**
   * The chances that a model gives the rare label to a text that has it, and to one that has not.
   */
  private record Errors(String name, double found, double falseAlarm) {}

  private static void rareLabels() {
    for (Errors model :
        List.of(
            new Errors("the classifier above", 0.7, 0.05),
            new Errors("sure that it never occurs", 0, 0),
            new Errors("sure of the wrong texts", 0, 0.1),
            new Errors("finds all, with false alarms", 1, 0.02))) {
      Coverage coverage = new Coverage();
      SplittableRandom random = new SplittableRandom(1);
      for (double truth : new double[] {0.005, 0.02, 0.05}) {
        for (int labelled : new int[] {50, 100, 300}) {
          for (int s = 0; s < SIMULATIONS; s++) {
            coverage.count(truth + " of " + labelled, rare(model, truth, labelled, random), truth);
          }
        }
      }
      System.out.println(model.name + ":" + coverage);
    }
  }

  /** A quarter of the corpus is labelled. The model is 98% sure of every answer. */
  private static Interval rare(Errors model, double truth, int labelled, SplittableRandom random) {
    List<String> labels = List.of("against", "favor", "neutral");
    List<Observation> answers =
        labels.stream()
            .map(
                said ->
                    Observation.of(Maps.toMap(labels, label -> label.equals(said) ? 0.98 : 0.01)))
            .toList();
    Prevalence.Builder corpus = Prevalence.builder();
    for (int n = 0; n < 4 * labelled; n++) {
      int common = 1 + random.nextInt(2);
      boolean has = random.nextDouble() < truth;
      Observation seen =
          answers.get(random.nextDouble() < (has ? model.found : model.falseAlarm) ? 0 : common);
      corpus.add(n < labelled ? seen.withGold(labels.get(has ? 0 : common)) : seen);
    }
    return corpus.build().share("all", "against").orElseThrow().interval();
  }

  private static Share simulate(Setting setting, SplittableRandom random) {
    Prevalence.Builder corpus = Prevalence.builder();
    boolean articleDisagrees = false;
    for (int n = 0; n < ROWS; n++) {
      if (n % setting.perArticle == 0) {
        articleDisagrees = random.nextDouble() < setting.truth;
      }
      boolean disagrees =
          random.nextDouble() < 0.8 ? articleDisagrees : random.nextDouble() < setting.truth;
      boolean predicted = random.nextDouble() < (disagrees ? 0.7 : 0.05);
      Observation seen = Observation.of(Map.of(name(predicted), 1.0));
      seen = setting.cluster ? seen.inCluster("article " + n / setting.perArticle) : seen;
      corpus.add(n < setting.labelled ? seen.withGold(name(disagrees)) : seen);
    }
    return corpus.build().share("all", "disagree").orElseThrow();
  }

  private static String name(boolean disagrees) {
    return disagrees ? "disagree" : "agree";
  }
}

package io.github.stancekit.bench.quality;

import io.github.stancekit.prevalence.Observation;
import io.github.stancekit.prevalence.Prevalence;
import io.github.stancekit.prevalence.Regression;
import io.github.stancekit.prevalence.RegressionFit;
import io.github.stancekit.prevalence.SamplePlan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/**
 * How often 95% intervals hold the truth, and how wide they are, under each sampling design.
 * Arguments: the number of corpora (1,000) and a seed.
 *
 * <p>A corpus has 750 articles of 4 texts, of which 400 texts are labelled. A quarter of the
 * articles are in the small group. An article's texts often share their label and the model's
 * error, and the model leans toward the label in the large group and away from it in the small.
 */
public final class DesignQuality {
  private static final int ROWS = 3000;
  private static final int PER_ARTICLE = 4;
  private static final int LABELLED = 400;
  private static final double SMALL = 0.25;
  private static final double GROUP_EFFECT = 0.6;
  private static final double SLOPE = 0.5;

  private final Coverage coverage = new Coverage();
  private final SplittableRandom random;

  private DesignQuality(long seed) {
    random = new SplittableRandom(seed);
  }

  public static void main(String[] args) {
    int corpora = args.length > 0 ? Integer.parseInt(args[0]) : 1000;
    Map<String, UnaryOperator<SamplePlan.Builder>> designs = new LinkedHashMap<>();
    designs.put("simple", plan -> plan);
    designs.put("by group", plan -> plan.strataColumns(List.of("group")));
    designs.put("clusters", plan -> plan.clusterColumn("article"));
    designs.put("uncertain", plan -> plan.uncertain(true));
    designs.forEach(
        (name, design) -> {
          DesignQuality trial = new DesignQuality(args.length > 1 ? Long.parseLong(args[1]) : 1);
          for (int n = 0; n < corpora; n++) {
            trial.run(design.apply(SamplePlan.builder().rows(LABELLED).seed(n)).build());
          }
          System.out.printf("%-10s%s%n", name, trial.coverage);
        });
  }

  private static double logistic(double logit) {
    return 1 / (1 + Math.exp(-logit));
  }

  /** The chance of the label, for an x of -1, 0 or 1. */
  private static double chance(boolean small, int x) {
    return logistic(-0.8 + (small ? GROUP_EFFECT : 0) + SLOPE * x);
  }

  private static double share(boolean small) {
    return (chance(small, -1) + chance(small, 0) + chance(small, 1)) / 3;
  }

  private static double slope(boolean small) {
    return (chance(small, 1) - chance(small, -1)) / 2;
  }

  private void run(SamplePlan plan) {
    StringBuilder csv = new StringBuilder("id,text,article,group,favor,against\n");
    List<Observation> texts = new ArrayList<>();
    List<String> truth = new ArrayList<>();
    for (int article = 0; article < ROWS / PER_ARTICLE; article++) {
      boolean small = random.nextDouble() < SMALL;
      String group = small ? "small" : "large";
      int x = random.nextInt(3) - 1;
      double sharedLabel = random.nextDouble();
      double sharedError = random.nextGaussian();
      for (int n = 0; n < PER_ARTICLE; n++) {
        boolean favor =
            (random.nextBoolean() ? sharedLabel : random.nextDouble()) < chance(small, x);
        double logit =
            (favor ? 1.5 : -1.5) + (small ? -0.7 : 0.7) + sharedError + random.nextGaussian();
        long percent = Math.round(100 * logistic(logit));
        csv.append(
            texts.size()
                + ",t,"
                + article
                + ","
                + group
                + ","
                + percent
                + ","
                + (100 - percent)
                + "\n");
        truth.add(favor ? "favor" : "against");
        texts.add(
            Observation.of(Map.of("favor", (double) percent, "against", 100.0 - percent))
                .inCluster("" + article)
                .inGroup(group)
                .withCovariate("group", group)
                .withCovariate("x", x));
      }
    }
    score(SimulatedLabelling.label(plan, csv, texts, truth::get));
  }

  private void score(List<Observation> texts) {
    Prevalence.Builder pooled = Prevalence.builder();
    Prevalence.Builder grouped = Prevalence.builder();
    for (Observation text : texts) {
      pooled.add(text.inGroup("all"));
      grouped.add(text);
    }
    Prevalence groups = grouped.build();
    double gap = share(true) - share(false);
    coverage.count(
        "pooled share",
        pooled.build().share("all", "favor").orElseThrow().interval(),
        share(false) + SMALL * gap);
    coverage.count(
        "small group", groups.share("small", "favor").orElseThrow().interval(), share(true));
    coverage.count(
        "difference", groups.difference("small", "large", "favor").orElseThrow().interval(), gap);
    RegressionFit linear = Regression.linear("favor", List.of("group", "x")).fit(texts);
    coverage.count("linear group", linear.interval("group=small"), gap);
    coverage.count(
        "linear x", linear.interval("x"), SMALL * slope(true) + (1 - SMALL) * slope(false));
    RegressionFit odds = Regression.logistic("favor", List.of("group", "x")).fit(texts);
    coverage.count("logistic group", odds.interval("group=small"), GROUP_EFFECT);
    coverage.count("logistic x", odds.interval("x"), SLOPE);
  }
}

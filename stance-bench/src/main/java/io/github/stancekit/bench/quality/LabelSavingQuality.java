package io.github.stancekit.bench.quality;

import io.github.stancekit.Dataset;
import io.github.stancekit.Example;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.StanceModel;
import io.github.stancekit.evaluation.Evaluation;
import io.github.stancekit.models.Models;
import io.github.stancekit.prevalence.Observation;
import io.github.stancekit.prevalence.Prevalence;
import io.github.stancekit.prevalence.SamplePlan;
import io.github.stancekit.prevalence.Share;
import io.github.stancekit.zeroshot.ZeroShot;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The labels that each design needs for one interval width, against a simple sample with no model.
 * Corpora of 10,000 rows are resampled from real predictions, and 300 rows of each are labelled.
 * The predictions are the default model's for the test splits named in the arguments, by default
 * GWSD's and TweetEval's. The properties {@code model} and {@code rows} pick another model and a
 * seeded sample.
 */
public final class LabelSavingQuality {
  private static final int CORPORA = 100;
  private static final int ROWS = 10_000;
  private static final int LABELLED = 300;
  private static final List<String> LABELS = List.of("favor", "against", "neutral");

  private record Text(Observation seen, String cells, String truth) {}

  private LabelSavingQuality() {}

  public static void main(String[] args) {
    Models.Builder builder = ZeroShot.builder();
    Optional.ofNullable(System.getProperty("model")).ifPresent(builder::model);
    try (StanceModel model = builder.load()) {
      for (String set : args.length > 0 ? List.of(args) : List.of("gwsd", "tweeteval")) {
        Dataset data =
            StanceSets.sample(
                StanceSets.named(set, "test"), Integer.getInteger("rows", Integer.MAX_VALUE));
        List<Prediction> answers = model.predict(data.queries().stream()).toList();
        StanceSets.report(set + " test", Evaluation.of(data, answers));
        compare(
            IntStream.range(0, data.size())
                .mapToObj(n -> text(answers.get(n), data.examples().get(n)))
                .toList());
      }
    }
  }

  private static Text text(Prediction answer, Example example) {
    Map<String, Double> probabilities = new LinkedHashMap<>();
    LABELS.forEach(
        label ->
            probabilities.put(
                label, answer.distribution().probability(LabelScheme.FAVOR_AGAINST.get(label))));
    return new Text(
        Observation.of(probabilities),
        answer.label().name()
            + probabilities.values().stream()
                .map(p -> String.format(Locale.ROOT, ",%.6f", p))
                .collect(Collectors.joining()),
        LabelScheme.FAVOR_AGAINST.get(example.label().name()).name());
  }

  private static void compare(List<Text> population) {
    double alone = trial("simple, no model", population, false, plan -> plan, 0);
    trial("simple", population, true, plan -> plan, alone);
    trial(
        "by label",
        population,
        true,
        plan -> plan.strataColumns(List.of("label")).proportional(true),
        alone);
    trial("uncertain", population, true, plan -> plan.uncertain(true), alone);
  }

  /** Returns the mean squared width, to which the labels needed are proportional. */
  private static double trial(
      String name,
      List<Text> population,
      boolean model,
      UnaryOperator<SamplePlan.Builder> design,
      double baseline) {
    SplittableRandom random = new SplittableRandom(1);
    Observation blind = Observation.of(Map.of("favor", 1.0, "against", 1.0, "neutral", 1.0));
    double squares = 0;
    double covered = 0;
    for (int n = 0; n < CORPORA; n++) {
      List<Text> corpus =
          random.ints(ROWS, 0, population.size()).mapToObj(population::get).toList();
      StringBuilder csv = new StringBuilder("id,text,label," + String.join(",", LABELS) + "\n");
      for (int row = 0; row < ROWS; row++) {
        csv.append(row).append(",t,").append(corpus.get(row).cells).append('\n');
      }
      Prevalence.Builder estimate = Prevalence.builder();
      SimulatedLabelling.label(
              design.apply(SamplePlan.builder().rows(LABELLED).seed(n)).build(),
              csv,
              corpus.stream().map(text -> model ? text.seen : blind).toList(),
              row -> corpus.get(row).truth)
          .forEach(estimate::add);
      for (Share share : estimate.build().shares()) {
        double truth =
            (double) population.stream().filter(text -> text.truth.equals(share.label())).count()
                / population.size();
        squares += Math.pow(share.interval().upper() - share.interval().lower(), 2);
        covered += share.interval().lower() <= truth && truth <= share.interval().upper() ? 1 : 0;
      }
    }
    int intervals = CORPORA * LABELS.size();
    System.out.printf(
        Locale.ROOT,
        "%-17s width %.4f, labels needed %.3f, coverage %.3f%n",
        name,
        Math.sqrt(squares / intervals),
        model ? squares / baseline : 1,
        covered / intervals);
    return squares;
  }
}

package io.github.stancekit.bench.recipe;

import io.github.stancekit.Distribution;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Progress;
import io.github.stancekit.bench.quality.StanceSets;
import io.github.stancekit.evaluation.Evaluation;
import io.github.stancekit.internal.architecture.Output;
import io.github.stancekit.internal.checkpoint.Checkpoint;
import io.github.stancekit.internal.english.LabelWord;
import io.github.stancekit.internal.entailment.Hypotheses;
import io.github.stancekit.internal.entailment.TargetForm;
import io.github.stancekit.internal.hub.PinnedModels;
import io.github.stancekit.internal.network.Entailment;
import io.github.stancekit.internal.network.Network;
import io.github.stancekit.internal.regression.Problem;
import io.github.stancekit.internal.regression.SoftmaxRegression;
import io.github.stancekit.internal.regression.SparseRow;
import io.github.stancekit.serving.Serving;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Fits the rule that reads stance from an entailment model, on dev rows: one logistic regression
 * for the side, and one for having a stance. It prints each fit beside the weights in {@link
 * Hypotheses}. Those stay as they are, since a model that a user named must keep its answers.
 *
 * <p>Argument: an entailment model, by default the one that a user's own wording is put to.
 */
public final class FitWording {
  private static final double ALMOST_NO_PENALTY = 100;

  private record Asked(MixRow row, Hypotheses.Odds odds) {}

  private FitWording() {}

  public static void main(String[] args) {
    String name = args.length > 0 ? args[0] : PinnedModels.ZERO_SHOT.repository();
    Checkpoint checkpoint = Checkpoint.open(name, Serving.defaults());
    Entailment outputs = Entailment.of(checkpoint.config().labels()).orElseThrow();
    boolean contradicts = outputs.contradicts() >= 0;
    try (Network network =
        Network.open(checkpoint, Output.LOGITS, Serving.defaults(), Integer.MAX_VALUE)) {
      for (TargetForm form :
          contradicts ? List.of(TargetForm.TOPIC) : List.of(TargetForm.values())) {
        Hypotheses released = Hypotheses.standard(form, contradicts);
        List<Asked> asked =
            rows(form).stream().map(row -> ask(network, outputs, released, row)).toList();
        System.out.println(form + ", " + asked.size() + " rows");
        print("released", released, asked);
        print("fitted", fit(released, asked), asked);
      }
    }
  }

  private static List<MixRow> rows(TargetForm form) {
    return switch (form) {
      case TOPIC ->
          Stream.of(sample(PublicSets.tweets("dev"), 200), sample(PublicSets.vast("dev"), 100))
              .flatMap(List::stream)
              .toList();
      case PROPOSAL ->
          withMismatches(
              PublicSets.perspectrum("dev").stream()
                  .filter(row -> row.target().text().contains("should"))
                  .toList());
      case CLAIM ->
          StanceSets.sample(StanceSets.gwsd("train"), 200).examples().stream()
              .map(
                  example ->
                      new MixRow(
                          example.query().document(),
                          example.query().target(),
                          LabelWord.of(example.label().name()).orElseThrow()))
              .toList();
      case FRAME -> withMismatches(PublicSets.keyPoints());
    };
  }

  private static List<MixRow> sample(List<MixRow> rows, int size) {
    List<MixRow> shuffled = new ArrayList<>(rows);
    Collections.shuffle(shuffled, new Random(0));
    return shuffled.subList(0, size);
  }

  /** Gives a set with no neutral rows some, by pairing texts with targets from its far end. */
  private static List<MixRow> withMismatches(List<MixRow> set) {
    List<MixRow> neutral =
        IntStream.range(0, set.size())
            .mapToObj(
                i ->
                    set.get(i)
                        .about(set.get((i + set.size() / 2) % set.size()).target())
                        .labelled(LabelWord.NEUTRAL))
            .toList();
    return Stream.of(sample(set, 120), sample(neutral, 60)).flatMap(List::stream).toList();
  }

  private static Asked ask(Network network, Entailment outputs, Hypotheses wording, MixRow row) {
    List<double[]> logits =
        network
            .run(
                tokenizer ->
                    tokenizer.encode(row.document().fullText(), wording.hypotheses(row.target())))
            .stream()
            .map(result -> result.logits(outputs.outputs()))
            .toList();
    return new Asked(row, wording.odds(logits, outputs));
  }

  private static Hypotheses fit(Hypotheses form, List<Asked> asked) {
    double[] side =
        logistic(
            asked.stream().filter(one -> one.row.hasSide()).toList(),
            odds -> new float[] {(float) (odds.favor() - odds.against())},
            row -> row.label() == LabelWord.FAVOR);
    // Where a third question is asked, it takes the place of the gap between the sides.
    double gapUsed = form.about().isEmpty() ? 1 : 0;
    double[] stance =
        logistic(
            asked,
            odds ->
                new float[] {
                  (float) Math.max(odds.favor(), odds.against()),
                  (float) (gapUsed * Math.abs(side[0] * (odds.favor() - odds.against()) + side[1])),
                  (float) odds.about()
                },
            MixRow::hasSide);
    return new Hypotheses(
        form.favor(),
        form.against(),
        form.about(),
        side[0],
        side[1],
        stance[0],
        stance[1],
        stance[2],
        stance[3]);
  }

  /** Returns a weight for each feature, and then the bias. */
  private static double[] logistic(
      List<Asked> asked, Function<Hypotheses.Odds, float[]> features, Predicate<MixRow> outcome) {
    int count = features.apply(asked.get(0).odds).length;
    int[] ids = IntStream.range(0, count).toArray();
    Problem problem =
        new Problem(
            asked.stream().map(one -> new SparseRow(ids, features.apply(one.odds))).toList(),
            asked.stream()
                .map(one -> outcome.test(one.row) ? new double[] {1, 0} : new double[] {0, 1})
                .toArray(double[][]::new),
            count);
    float[] weights =
        SoftmaxRegression.fit(problem, ALMOST_NO_PENALTY, false, Progress.NONE).weights();
    return IntStream.rangeClosed(0, count)
        .mapToDouble(i -> weights[2 * i] - weights[2 * i + 1])
        .toArray();
  }

  private static void print(String name, Hypotheses rule, List<Asked> asked) {
    LabelScheme scheme = LabelScheme.FAVOR_AGAINST;
    System.out.printf(
        Locale.ROOT,
        "  %-8s side %.2f %+.2f, stance %.2f gap %.2f about %.2f %+.2f: macro-F1 %.3f%n",
        name,
        rule.sideScale(),
        rule.sideBias(),
        rule.stanceScale(),
        rule.gapScale(),
        rule.aboutScale(),
        rule.stanceBias(),
        Evaluation.of(
                MixRow.dataset(scheme, asked.stream().map(Asked::row).toList()),
                asked.stream()
                    .map(one -> Prediction.of(Distribution.of(scheme, rule.read(one.odds))))
                    .toList())
            .macroF1());
  }
}

package io.github.stancekit.calibration;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Dataset;
import io.github.stancekit.Distribution;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.evaluation.Evaluation;
import io.github.stancekit.internal.options.Settings;
import io.github.stancekit.modelfile.ModelWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A small model answers when its confidence reaches a threshold, and a large one otherwise. Answers
 * are in the large model's labels. Closing the cascade closes both.
 */
public final class Cascade implements StanceModel {
  static final String KIND = "cascade";

  private final StanceModel small;
  private final StanceModel large;
  private final double threshold;

  private Cascade(StanceModel small, StanceModel large, double threshold) {
    this.small = small;
    this.large = large;
    this.threshold = threshold;
  }

  /** Joins two models. A threshold of 0 never asks the large one, and one above 1 always does. */
  public static Cascade of(StanceModel small, StanceModel large, double threshold) {
    if (!(threshold >= 0)) {
      throw new BadInputException("a cascade's threshold must be 0 or more, but is " + threshold);
    }
    return new Cascade(small, large, threshold);
  }

  /**
   * Chooses the lowest threshold at which the cascade differs from the large model on at most this
   * share of the texts, which also bounds its loss of accuracy on them. It needs no labels. Use
   * texts that the small model was not trained on.
   */
  public static Cascade forDisagreement(
      StanceModel small, StanceModel large, List<Query> texts, double share) {
    Settings.share("the tolerated disagreement", share);
    CascadeTrial trial = new CascadeTrial(small, large, texts);
    return trial.lowest(
        answers ->
            IntStream.range(0, answers.size())
                    .filter(i -> !answers.get(i).label().equals(trial.ofLarge.get(i).label()))
                    .count()
                <= share * answers.size());
  }

  /**
   * Lowers the threshold for as long as the cascade's macro-F1 on these rows is at most {@code
   * loss} below the large model's. Use rows that neither model was trained on.
   */
  public static Cascade forLoss(
      StanceModel small, StanceModel large, Dataset heldOut, double loss) {
    Settings.share("the tolerated loss", loss);
    CascadeTrial trial = new CascadeTrial(small, large, heldOut.queries());
    Dataset gold =
        Dataset.of(heldOut.scheme(), trial.rows.stream().map(heldOut.examples()::get).toList());
    double least = Evaluation.of(gold, trial.ofLarge).macroF1() - loss;
    return trial.lowest(answers -> Evaluation.of(gold, answers).macroF1() >= least);
  }

  /**
   * Chooses the threshold that passes on about this share of the texts. It needs no labels, and
   * does not ask the large model.
   */
  public static Cascade forBudget(
      StanceModel small, StanceModel large, List<Query> texts, double share) {
    Settings.share("the share to pass on", share);
    double[] confidences = CascadeTrial.sortedConfidences(small.predict(texts.stream()).toList());
    return of(small, large, CascadeTrial.quantile(confidences, share));
  }

  /** Returns the model that is asked first. */
  public StanceModel small() {
    return small;
  }

  /** Returns the model that is asked where the small one is unsure. */
  public StanceModel large() {
    return large;
  }

  /** Returns the confidence from which the small model's answer stands. */
  public double threshold() {
    return threshold;
  }

  @Override
  public List<Prediction> predict(List<Query> queries) {
    List<Prediction> first = small.predict(queries);
    List<Query> unsure =
        IntStream.range(0, queries.size())
            .filter(i -> !isSure(first.get(i)))
            .mapToObj(queries::get)
            .toList();
    Iterator<Prediction> second =
        unsure.isEmpty() ? Collections.emptyIterator() : large.predict(unsure).iterator();
    List<Prediction> answers = new ArrayList<>();
    for (Prediction answer : first) {
      answers.add(translated(isSure(answer) ? answer : second.next()));
    }
    return answers;
  }

  boolean isSure(Prediction answer) {
    return answer.confidence() >= threshold;
  }

  /** Leaves out any label set: its error rate does not hold on the rows that are picked out. */
  Prediction translated(Prediction answer) {
    Distribution moved = answer.distribution().to(scheme());
    return (answer.hardLabel()
            ? Prediction.ofHardLabel(scheme(), moved.top())
            : Prediction.of(moved))
        .withEvidence(answer.evidence())
        .withTruncated(answer.truncated());
  }

  @Override
  public LabelScheme scheme() {
    return large.scheme();
  }

  @Override
  public Optional<StanceObject> fixedTarget() {
    return small.fixedTarget().or(large::fixedTarget);
  }

  @Override
  public boolean givesEvidence() {
    return small.givesEvidence() || large.givesEvidence();
  }

  @Override
  public Map<String, String> provenance() {
    Map<String, String> provenance = new TreeMap<>();
    small.provenance().forEach((name, value) -> provenance.put("small_" + name, value));
    large.provenance().forEach((name, value) -> provenance.put("large_" + name, value));
    return Collections.unmodifiableMap(provenance);
  }

  @Override
  public void writeTo(ModelWriter out) {
    out.kind(KIND, "io.github.stancekit:stance-core").setting("threshold", threshold);
    out.part("small").model(small);
    out.part("large").model(large);
  }

  @Override
  public void close() {
    try {
      small.close();
    } finally {
      large.close();
    }
  }
}

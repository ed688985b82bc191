package io.github.stancekit.taxonomy;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Dataset;
import io.github.stancekit.Label;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.Trainer;
import io.github.stancekit.evaluation.ConfusionMatrix;
import io.github.stancekit.evaluation.Evaluation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Direct against indirect detection on one's own frame labels: table 1 of Weinzierl and Harabagiu
 * (2024). Claim and topic labels are derived from the frame labels, as in the paper. Test texts
 * whose frames cancel exactly have no gold label there, and are left out.
 */
public final class ObjectComparison {
  private final List<Line> lines;

  private ObjectComparison(List<Line> lines) {
    this.lines = List.copyOf(lines);
  }

  /** Starts a comparison on examples whose targets are the taxonomy's frames. */
  public static Builder builder(Taxonomy taxonomy, Dataset testFrames) {
    return new Builder(taxonomy, FrameLabels.resolved(taxonomy, testFrames));
  }

  /**
   * Returns all the scores of one route, which is direct if both types are the same.
   *
   * @param model what the model was asked about
   * @param toward toward what the answers were scored: the same type, or one above it
   */
  public Evaluation evaluation(StanceObject.Type model, StanceObject.Type toward) {
    return lines.stream()
        .filter(line -> line.model == model && line.toward == toward)
        .map(Line::evaluation)
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "no route leads from a " + model + " to a " + toward + "; swap them"));
  }

  /** Averages a route's F1 of accept and reject only, as the paper does. */
  public double macroF1(StanceObject.Type model, StanceObject.Type toward) {
    return evaluation(model, toward)
        .matrix()
        .macroF1(LabelScheme.ACCEPT_REJECT.labels().subList(0, 2));
  }

  /** Returns the table, with the paper's columns. */
  @Override
  public String toString() {
    StringBuilder table =
        new StringBuilder(
            "model  toward  route      rows   macro F1     P     R  accept F1     P     R  reject F1     P     R");
    for (Line line : lines) {
      ConfusionMatrix m = line.evaluation.matrix();
      Label accept = m.scheme().get(0);
      Label reject = m.scheme().get(1);
      table.append(
          String.format(
              Locale.ROOT,
              "\n%-6s %-7s %-8s %6d %10.3f %5.3f %5.3f %10.3f %5.3f %5.3f %10.3f %5.3f %5.3f",
              line.model,
              line.toward,
              line.model == line.toward ? "direct" : "indirect",
              m.total(),
              macroF1(line.model, line.toward),
              (m.precision(accept) + m.precision(reject)) / 2,
              (m.recall(accept) + m.recall(reject)) / 2,
              m.f1(accept),
              m.precision(accept),
              m.recall(accept),
              m.f1(reject),
              m.precision(reject),
              m.recall(reject)));
    }
    return table.toString();
  }

  /** The scores of one model toward one type of object. */
  record Line(StanceObject.Type model, StanceObject.Type toward, Evaluation evaluation) {}

  /** Options of an {@link ObjectComparison}. */
  public static final class Builder {
    private final Taxonomy taxonomy;
    private final Dataset test;
    private @Nullable Retrieval retrieval;

    private Builder(Taxonomy taxonomy, Dataset test) {
      this.taxonomy = taxonomy;
      this.test = test;
    }

    /**
     * Makes the indirect routes find each text's frames and claims themselves. Otherwise they are
     * given those that the text was labelled for, which can give the answer away.
     */
    public Builder retrieval(Retrieval retrieval) {
      this.retrieval = retrieval;
      return this;
    }

    /** Trains a model for each type of object, one at a time, and compares them. */
    public ObjectComparison run(Trainer trainer, Dataset trainFrames) {
      Routes routes = new Routes(taxonomy, test, retrieval);
      Dataset train = FrameLabels.resolved(taxonomy, trainFrames);
      List<Line> lines = new ArrayList<>();
      for (StanceObject.Type type :
          List.of(StanceObject.Type.FRAME, StanceObject.Type.CLAIM, StanceObject.Type.TOPIC)) {
        Dataset data =
            switch (type) {
              case FRAME -> train;
              case CLAIM -> FrameLabels.toClaims(taxonomy, train);
              case TOPIC -> FrameLabels.toTopic(taxonomy, train);
            };
        try (StanceModel model = trainer.train(data)) {
          lines.addAll(routes.score(type, model));
        }
      }
      return inPaperOrder(lines);
    }

    /** Compares the routes with one model that takes any target, such as the zero-shot one. */
    public ObjectComparison run(StanceModel model) {
      Routes routes = new Routes(taxonomy, test, retrieval);
      return inPaperOrder(
          Arrays.stream(StanceObject.Type.values())
              .flatMap(type -> routes.score(type, model).stream())
              .toList());
    }

    private static ObjectComparison inPaperOrder(List<Line> lines) {
      return new ObjectComparison(
          lines.stream()
              .sorted(Comparator.comparing(Line::toward).reversed().thenComparing(Line::model))
              .toList());
    }
  }
}

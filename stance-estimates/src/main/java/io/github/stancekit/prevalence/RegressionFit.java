package io.github.stancekit.prevalence;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.ResultTable;
import io.github.stancekit.evaluation.Interval;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.charts.DotChart;
import io.github.stancekit.internal.charts.Mark;
import io.github.stancekit.internal.files.Palette;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The coefficients of a {@link Regression}, for each target if the rows have several. Immutable.
 */
public final class RegressionFit {
  /** One target's fit. The target is "" if there is only one. */
  record Part(String target, List<Coefficient> coefficients, int rows, int labelled) {}

  private final String outcome;
  private final boolean logistic;
  private final double confidence;
  private final List<Part> parts;

  RegressionFit(String outcome, boolean logistic, double confidence, List<Part> parts) {
    this.outcome = outcome;
    this.logistic = logistic;
    this.confidence = confidence;
    this.parts = List.copyOf(parts);
  }

  /** Returns the targets that were fitted apart, or none if the rows have only one. */
  public List<String> targets() {
    return parts.size() == 1 ? List.of() : parts.stream().map(Part::target).toList();
  }

  /** Returns the fit for one of the {@link #targets}. */
  public RegressionFit forTarget(String target) {
    Part part = parts.get(Cells.indexOf("the target ", target, targets()));
    return new RegressionFit(outcome, logistic, confidence, List.of(part));
  }

  /**
   * Returns {@code intercept}, and then each number's name and each category's {@code name=level}.
   * Of several targets, choose one first.
   */
  public List<String> terms() {
    return coefficients().stream().map(Coefficient::term).toList();
  }

  /** Returns the change in the share, or in a logistic fit its log odds, for one unit of a term. */
  public double estimate(String term) {
    return coefficient(term).estimate();
  }

  /** Returns a term's confidence interval. It allows for errors that the sample missed. */
  public Interval interval(String term) {
    return coefficient(term).interval();
  }

  /**
   * Returns a term's sandwich standard error, which allows for clusters and the sample's design.
   */
  public double standardError(String term) {
    return coefficient(term).standardError();
  }

  /** Returns the two-sided p-value for a coefficient of zero, which agrees with the interval. */
  public double pValue(String term) {
    return coefficient(term).pValue();
  }

  private List<Coefficient> coefficients() {
    if (parts.size() > 1) {
      throw new BadInputException(
          "each of the targets "
              + Cells.some(targets())
              + " has its own fit; choose one with forTarget");
    }
    return parts.get(0).coefficients;
  }

  private Coefficient coefficient(String term) {
    return coefficients().get(Cells.indexOf("the term ", term, terms()));
  }

  /** Lists each coefficient, beside what the model's answers alone give ({@code predicted}). */
  public ResultTable table() {
    String columns = "target term estimate lower upper se p predicted contrast label rows labelled";
    int first = parts.size() > 1 ? 0 : 1;
    List<String> names = List.of(columns.split(" ", -1));
    return ResultTable.of(
        names.subList(first, names.size()),
        parts.stream()
            .flatMap(part -> part.coefficients.stream().map(c -> cells(part, c)))
            .toList(),
        row -> row.subList(first, row.size()));
  }

  private List<Object> cells(Part part, Coefficient c) {
    return List.of(
        part.target,
        c.term(),
        c.estimate(),
        c.interval().lower(),
        c.interval().upper(),
        c.standardError(),
        c.pValue(),
        c.predicted,
        c.contrast,
        outcome,
        part.rows,
        part.labelled);
  }

  /**
   * Draws each coefficient with its interval, as an SVG file. The intercept is left out, as it is
   * on another scale than the effects.
   */
  public void writeChart(Path file) {
    List<DotChart.Line> lines = new ArrayList<>();
    for (Part part : parts) {
      for (Coefficient c :
          part.coefficients.subList(
              Math.min(1, part.coefficients.size() - 1), part.coefficients.size())) {
        Mark estimate =
            logistic
                ? new Mark(c.estimate(), c.interval().lower(), c.interval().upper())
                : Mark.percent(c.estimate(), c.interval());
        String name =
            c.contrast.isEmpty() ? c.term() : c.term().split("=", 2)[0] + ": " + c.contrast;
        lines.add(new DotChart.Line(part.target, name, Optional.of(estimate)));
      }
    }
    String title =
        (logistic ? "Difference in log odds" : "Difference in percentage points")
            + ", with "
            + Mark.level(confidence);
    DotChart.Panel panel = new DotChart.Panel(outcome, Palette.of(List.of(outcome)).get(0), lines);
    DotChart.of(List.of(panel), title, true).write(file, title);
  }
}

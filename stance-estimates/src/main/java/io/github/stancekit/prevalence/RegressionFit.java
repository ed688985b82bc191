package io.github.stancekit.prevalence;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.ResultTable;
import io.github.stancekit.internal.text.Texts;
import java.util.List;

/** The coefficients of a {@link Regression}. Immutable. */
public final class RegressionFit {
  private final String outcome;
  private final List<Coefficient> coefficients;
  private final int rows;
  private final int labelled;

  RegressionFit(String outcome, List<Coefficient> coefficients, int rows, int labelled) {
    this.outcome = outcome;
    this.coefficients = List.copyOf(coefficients);
    this.rows = rows;
    this.labelled = labelled;
  }

  /** Returns the intercept, and then each covariate's terms. */
  public List<Coefficient> coefficients() {
    return coefficients;
  }

  /** Returns the coefficient with this {@link Coefficient#term}. */
  public Coefficient coefficient(String term) {
    return coefficients.stream()
        .filter(coefficient -> coefficient.term().equals(term))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "there is no term "
                        + Texts.quote(term)
                        + "; use one of "
                        + coefficients.stream().map(Coefficient::term).toList()));
  }

  /** Lists each coefficient, beside what the model's answers alone give ({@code predicted}). */
  public ResultTable table() {
    String columns = "term estimate lower upper se p predicted contrast label rows labelled";
    return ResultTable.of(
        List.of(columns.split(" ", -1)),
        coefficients,
        c ->
            List.of(
                c.term(),
                c.estimate(),
                c.interval().lower(),
                c.interval().upper(),
                c.standardError(),
                c.pValue(),
                c.predicted,
                c.contrast,
                outcome,
                rows,
                labelled));
  }
}

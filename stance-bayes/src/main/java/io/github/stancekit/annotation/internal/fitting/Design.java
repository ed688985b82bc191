package io.github.stancekit.annotation.internal.fitting;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.estimation.Cholesky;
import io.github.stancekit.internal.text.Texts;
import io.github.stancekit.posterior.internal.diagnostics.Diagnostics;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import smile.math.MathEx;

/** The matrix X of the bias model, with a column for each effect that the votes can tell apart. */
public final class Design {
  private static final int LIMIT = 100;

  /**
   * One effect's value for each worker.
   *
   * @param unit how much of the covariate a step of 1 in the values is
   * @param contrast that step, in words
   */
  @SuppressWarnings("ArrayRecordComponent") // Only carried, never compared.
  public record Column(String name, double[] values, double unit, String contrast) {}

  public final List<Column> columns;
  public final double[][] rows;

  public Design(int workers, List<Column> columns) {
    if (columns.size() > LIMIT) {
      throw tooMany("the covariates have " + columns.size() + " effects");
    }
    this.columns = columns;
    rows = new double[workers][];
    Arrays.setAll(rows, j -> columns.stream().mapToDouble(column -> column.values[j]).toArray());
    refuseCollinear();
  }

  /** An indicator stays as it is. Other numbers are standardised, so one prior suits any unit. */
  public static Column numeric(String name, double[] values) {
    if (!Arrays.stream(values).allMatch(Double::isFinite)) {
      throw new BadInputException("the covariate " + Texts.quote(name) + " must be finite");
    }
    if (MathEx.min(values) == MathEx.max(values)) {
      throw constant(name);
    }
    if (Arrays.stream(values).allMatch(value -> value == 0 || value == 1)) {
      return new Column(name, values, 1, "yes vs no");
    }
    double mean = MathEx.mean(values);
    double sd = Math.sqrt(Diagnostics.variance(values));
    return new Column(
        name,
        Arrays.stream(values).map(value -> (value - mean) / sd).toArray(),
        sd,
        String.format(Locale.ROOT, "one SD (%.3g) more", sd));
  }

  public static List<Column> categorical(
      String name, List<String> cells, @Nullable String baseline) {
    List<String> keys = cells.stream().map(Cells::key).toList();
    Map<String, String> levels = new TreeMap<>();
    cells.stream()
        .collect(Collectors.groupingBy(Cells::key))
        .forEach((key, spellings) -> levels.put(key, Cells.commonest(spellings)));
    if (levels.size() == 1) {
      throw constant(name);
    } else if (levels.size() > LIMIT) {
      throw tooMany("the covariate " + Texts.quote(name) + " has " + levels.size() + " levels");
    }
    String reference =
        levels.remove(baseline == null ? Cells.commonest(keys) : Cells.key(baseline));
    if (reference == null) {
      throw new BadInputException(
          "no worker has the %s %s; pick a baseline from %s"
              .formatted(name, baseline, levels.values()));
    }
    return levels.entrySet().stream()
        .map(
            level ->
                new Column(
                    name + "=" + level.getValue(),
                    keys.stream().mapToDouble(key -> key.equals(level.getKey()) ? 1 : 0).toArray(),
                    1,
                    level.getValue() + " vs " + reference))
        .toList();
  }

  /** Regresses each column on those before it. The thresholds act as an intercept. */
  private void refuseCollinear() {
    double[][] correlation = new double[columns.size()][columns.size()];
    for (int p = 0; p < correlation.length; p++) {
      for (int other = 0; other <= p; other++) {
        correlation[p][other] = correlation(columns.get(p).values, columns.get(other).values);
      }
      Cholesky earlier = new Cholesky(correlation, p);
      double[] explained = earlier.forward(correlation[p]);
      if (MathEx.dot(explained, explained) > 1 - 1e-8) {
        double[] coefficients = earlier.backward(explained);
        throw new BadInputException(
            "the covariate "
                + Texts.quote(columns.get(p).name)
                + " is collinear with "
                + IntStream.range(0, p)
                    .filter(other -> Math.abs(coefficients[other]) > 1e-4)
                    .mapToObj(other -> Texts.quote(columns.get(other).name))
                    .collect(Collectors.joining(", "))
                + ", so their effects cannot be told apart; leave one out");
      }
    }
  }

  private static double correlation(double[] a, double[] b) {
    return a.length == 2 ? Math.signum((a[0] - a[1]) * (b[0] - b[1])) : MathEx.cor(a, b);
  }

  private static BadInputException constant(String name) {
    return new BadInputException(
        "the covariate "
            + Texts.quote(name)
            + " is constant: every worker with votes has the same value; leave it out");
  }

  private static BadInputException tooMany(String what) {
    return new BadInputException(
        what + ", more than the limit of " + LIMIT + "; merge rare levels or leave some out");
  }
}

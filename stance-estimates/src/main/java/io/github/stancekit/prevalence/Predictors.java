package io.github.stancekit.prevalence;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.cells.Categories;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.estimation.Algebra;
import io.github.stancekit.internal.estimation.Cholesky;
import io.github.stancekit.internal.estimation.Subset;
import io.github.stancekit.internal.text.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The matrix X of a regression. It is never written out: a row has one entry for each covariate,
 * however many levels that has. Numbers are standardised, so that a year loses no precision.
 */
final class Predictors {
  /** A column of X, which holds (value − centre) / scale. */
  record Term(String name, String contrast, double centre, double scale) {}

  /** The texts that have every covariate. */
  final int[] rows;

  final List<Term> terms = new ArrayList<>();
  private final List<CovariateColumn> columns;

  /** For each covariate, its term, or each level's. A baseline has none, which is -1. */
  private final int[][] termsOf;

  Predictors(List<CovariateColumn> columns, IntStream texts) {
    this.columns = columns;
    rows = texts.filter(row -> isComplete(columns, row)).toArray();
    if (rows.length == 0) {
      throw new BadInputException("no row has every covariate; check their names and cells");
    }
    terms.add(new Term("intercept", "", 0, 1));
    termsOf = new int[columns.size()][];
    for (int c = 0; c < termsOf.length; c++) {
      CovariateColumn column = columns.get(c);
      if (Arrays.stream(rows).allMatch(row -> column.value(row) == column.value(rows[0]))) {
        throw new BadInputException(
            "the covariate " + Texts.quote(column.name) + " is constant; leave it out");
      }
      termsOf[c] = column.levels.isEmpty() ? numeric(column) : categorical(column);
    }
    if (terms.size() - 1 > Categories.LIMIT) {
      throw new BadInputException(
          "the covariates have "
              + (terms.size() - 1)
              + " terms, more than the limit of "
              + Categories.LIMIT
              + "; merge rare levels or leave some out");
    }
  }

  static boolean isComplete(List<CovariateColumn> columns, int row) {
    return columns.stream().noneMatch(column -> Double.isNaN(column.value(row)));
  }

  private int[] numeric(CovariateColumn column) {
    double[] values = Arrays.stream(rows).mapToDouble(column::value).toArray();
    DoubleSummaryStatistics summary = Arrays.stream(values).summaryStatistics();
    double mean = summary.getAverage();
    double spread = summary.getMax() - summary.getMin();
    terms.add(new Term(column.name, column.unit, mean, spread));
    return new int[] {terms.size() - 1};
  }

  private int[] categorical(CovariateColumn column) {
    Multiset<String> counts = TreeMultiset.create(String.CASE_INSENSITIVE_ORDER);
    Arrays.stream(rows).forEach(row -> counts.add(column.levels.get((int) column.value(row))));
    Set<String> levels = counts.elementSet();
    String baseline = column.baseline;
    boolean flag =
        baseline == null
            && levels.size() == 2
            && levels.stream().flatMap(l -> Cells.yesOrNo(l).stream()).distinct().count() == 2;
    String reference =
        flag
            ? levels.stream()
                .min(Comparator.comparing(level -> Cells.yesOrNo(level).orElse(true)))
                .orElseThrow()
            : baseline == null ? Cells.commonest(counts) : find(column, baseline, levels);
    int[] byLevel = new int[column.levels.size()];
    Arrays.fill(byLevel, -1);
    for (String level : levels) {
      if (!level.equals(reference)) {
        byLevel[column.levels.indexOf(level)] = terms.size();
        terms.add(
            new Term(
                flag ? column.name : column.name + "=" + level, level + " vs " + reference, 0, 1));
      }
    }
    return byLevel;
  }

  private static String find(CovariateColumn column, String level, Set<String> levels) {
    return levels.stream()
        .filter(known -> Cells.key(known).equals(Cells.key(level)))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "no row has the %s %s; pick a baseline from %s"
                        .formatted(column.name, Texts.quote(level), levels)));
  }

  /** Refuses a sample that cannot measure the model's errors for every term. */
  void requireLabels(Subset subset) {
    Optional<String> why = subset.whyUncorrectable();
    if (why.isPresent()) {
      throw new BadInputException("the corpus " + why.get());
    }
    int clusters = subset.sampleSupport(row -> 1).clusters();
    if (clusters < terms.size() + Subset.MIN_CLUSTERS) {
      throw new BadInputException(
          "the labels of "
              + clusters
              + " rows or clusters are too few for "
              + terms.size()
              + " terms; label more, or leave out covariates");
    }
    for (CovariateColumn column : columns) {
      for (int level = 0; level < column.levels.size(); level++) {
        int wanted = level;
        IntToDoubleFunction has = row -> column.value(row) == wanted ? 1 : 0;
        int found = subset.sampleSupport(has).clusters();
        if (found < Subset.MIN_CLUSTERS && subset.corpusMean(has) + found > 0) {
          throw new BadInputException(
              "the %s %s has labels for %s rows or clusters; label at least %s (a sample drawn by that column does), or merge it with another"
                  .formatted(
                      column.name,
                      Texts.quote(column.levels.get(level)),
                      found,
                      Subset.MIN_CLUSTERS));
        }
      }
    }
    requireIndependent(moments(subset::corpusWeight), "");
    requireIndependent(moments(subset::sampleWeight), " in the labelled rows");
  }

  private void requireIndependent(double[][] moments, String where) {
    for (int p = 1; p < moments.length; p++) {
      double[] explained = new Cholesky(moments, p).forward(moments[p]);
      if (Algebra.dot(explained, explained) >= (1 - 1e-9) * moments[p][p]) {
        throw new BadInputException(
            "the term "
                + Texts.quote(terms.get(p).name)
                + " follows from the terms before it"
                + where
                + ", so their effects cannot be told apart; leave a covariate out");
      }
    }
  }

  private int term(int row, int c) {
    return termsOf[c][columns.get(c).levels.isEmpty() ? 0 : (int) columns.get(c).value(row)];
  }

  private double entry(int row, int c, int term) {
    return columns.get(c).levels.isEmpty()
        ? (columns.get(c).value(row) - terms.get(term).centre) / terms.get(term).scale
        : 1;
  }

  /** xᵀv. */
  double dot(int row, double[] v) {
    double sum = v[0];
    for (int c = 0; c < termsOf.length; c++) {
      int term = term(row, c);
      sum += term < 0 ? 0 : v[term] * entry(row, c, term);
    }
    return sum;
  }

  private void addTo(double[] sum, int row, double weight) {
    sum[0] += weight;
    for (int c = 0; c < termsOf.length; c++) {
      int term = term(row, c);
      if (term >= 0) {
        sum[term] += weight * entry(row, c, term);
      }
    }
  }

  /** Σ w x. */
  double[] total(IntToDoubleFunction weight) {
    double[] sum = new double[terms.size()];
    for (int row : rows) {
      addTo(sum, row, weight.applyAsDouble(row));
    }
    return sum;
  }

  /** Σ w x xᵀ. */
  double[][] moments(IntToDoubleFunction weight) {
    double[][] sum = new double[terms.size()][terms.size()];
    for (int row : rows) {
      double w = weight.applyAsDouble(row);
      if (w != 0) {
        addTo(sum[0], row, w);
        for (int c = 0; c < termsOf.length; c++) {
          int term = term(row, c);
          if (term >= 0) {
            addTo(sum[term], row, w * entry(row, c, term));
          }
        }
      }
    }
    return sum;
  }

  /** The vector c for which cᵀβ is a term's coefficient in the covariates' own units. */
  double[] contrast(int term) {
    double[] c = new double[terms.size()];
    if (term == 0) {
      Arrays.setAll(c, p -> -terms.get(p).centre / terms.get(p).scale);
    }
    c[term] = 1 / terms.get(term).scale;
    return c;
  }

  /** Solves (Σ w x xᵀ) v = b, unless the weights make that impossible. */
  static Optional<double[]> solve(Cholesky moments, double[] b) {
    double[] v = moments.backward(moments.forward(b));
    return Arrays.stream(v).allMatch(Double::isFinite) ? Optional.of(v) : Optional.empty();
  }
}

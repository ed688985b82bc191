package io.github.stancekit.prevalence;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.estimation.SampledCorpus;
import io.github.stancekit.internal.estimation.Subset;
import io.github.stancekit.internal.options.Settings;
import io.github.stancekit.internal.text.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A regression of whether a text has a label on what else is known of it, such as its outlet and
 * year. Regressing a model's answers confuses its errors with effects; this corrects them by a
 * random labelled sample. {@link PrevalenceReader#regress} fits one to files. Immutable.
 */
public final class Regression {
  private static final Logger LOG = LoggerFactory.getLogger(Regression.class);

  final List<String> covariates;
  final Map<String, String> baselines;
  private final boolean logistic;
  private final String outcome;
  private final double confidence;

  private Regression(
      boolean logistic,
      String outcome,
      List<String> covariates,
      Map<String, String> baselines,
      double confidence) {
    this.logistic = logistic;
    this.outcome = outcome;
    this.covariates = covariates.stream().map(Texts::strip).toList();
    this.baselines = Map.copyOf(baselines);
    this.confidence = confidence;
    if (Set.copyOf(this.covariates).size() < covariates.size()) {
      throw new BadInputException("the covariates " + covariates + " repeat one; list each once");
    }
  }

  /** Fits the label's share by least squares, so that a coefficient is a difference in shares. */
  public static Regression linear(String label, List<String> covariates) {
    return new Regression(false, label, covariates, Map.of(), 0.95);
  }

  /** Fits the label's log odds. */
  public static Regression logistic(String label, List<String> covariates) {
    return new Regression(true, label, covariates, Map.of(), 0.95);
  }

  /**
   * Returns a copy that compares a category's other levels with this one, not with the commonest.
   * It also makes a file's column of numbers a category.
   */
  public Regression withBaseline(String covariate, String level) {
    Cells.checkBaseline(covariate, covariates);
    Map<String, String> all = new HashMap<>(baselines);
    all.put(covariate, level);
    return new Regression(logistic, outcome, covariates, all, confidence);
  }

  /** Returns a copy whose intervals have this level. The default is 0.95. */
  public Regression withConfidence(double confidence) {
    Settings.level(confidence);
    return new Regression(logistic, outcome, covariates, baselines, confidence);
  }

  /** Fits every text of a corpus, some with true labels. One that lacks a covariate is left out. */
  public RegressionFit fit(Iterable<Observation> corpus) {
    Observations texts = new Observations();
    List<CovariateColumn> columns = columns();
    for (Observation text : corpus) {
      texts.add(text);
      columns.forEach(column -> column.add(text.covariates.get(column.name)));
    }
    return fit(texts, columns, false);
  }

  List<CovariateColumn> columns() {
    return covariates.stream().map(name -> new CovariateColumn(name, baselines.get(name))).toList();
  }

  /** With {@code byTarget}, each target gets a fit of its own. */
  RegressionFit fit(Observations texts, List<CovariateColumn> columns, boolean byTarget) {
    SampledCorpus corpus = texts.corpus();
    int label = GoldLabels.find(outcome, texts.labels).map(texts.labels::indexOf).orElse(-1);
    if (label < 0) {
      throw new BadInputException(
          "the outcome "
              + Texts.quote(outcome)
              + " is none of the labels; use one of "
              + String.join(", ", texts.labels));
    }
    Map<String, IntStream.Builder> targets = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (int row = 0; row < texts.size(); row++) {
      targets.computeIfAbsent(byTarget ? texts.target(row) : "", t -> IntStream.builder()).add(row);
    }
    List<RegressionFit.Part> parts = new ArrayList<>();
    targets.forEach(
        (target, own) -> {
          try {
            Predictors x = new Predictors(columns, own.build());
            Subset rows = corpus.subset(x.rows);
            x.requireLabels(rows);
            CorrectedFit fit = new CorrectedFit(x, rows, texts.measure(label), logistic);
            parts.add(
                new RegressionFit.Part(
                    target, fit.coefficients(confidence), rows.rows(), rows.labelled()));
          } catch (BadInputException e) {
            throw byTarget
                ? new BadInputException(
                    "for the target " + Texts.quote(target) + ", " + e.getMessage(), e)
                : e;
          }
        });
    long lacking =
        IntStream.range(0, texts.size())
            .filter(row -> !Predictors.isComplete(columns, row))
            .count();
    if (lacking > 0) {
      LOG.warn("{} rows lack a covariate and are left out", lacking);
    }
    return new RegressionFit(texts.labels.get(label), logistic, confidence, parts);
  }
}

package io.github.stancekit.prevalence;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.estimation.Algebra;
import io.github.stancekit.internal.estimation.Cholesky;
import io.github.stancekit.internal.estimation.Influence;
import io.github.stancekit.internal.estimation.Measure;
import io.github.stancekit.internal.estimation.Subset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/**
 * Regression by PPI++ (Angelopoulos, Duchi and Zrnic 2023). With Y the true and f the predicted
 * outcome and μ the fitted one, β solves
 *
 * <pre>sample mean of x (Y − μ) + λ (corpus mean of x (f − μ) − sample mean of x (f − μ)) = 0.
 * </pre>
 *
 * <p>Its errors are the sandwich's, and λ minimises their sum of squares. As in the authors' {@code
 * ppi_py}, a linear fit is λ times the corpus's fit to f, plus the sample's fit to Y − λf.
 */
record CorrectedFit(Predictors x, Subset rows, Measure outcome, boolean logistic) {
  /** A fit takes under ten. One without an end moves a unit a step, until rounding stops it. */
  private static final int MAX_STEPS = 25;

  /** Log odds past this, for a term's whole range, mean that no finite fit exists. */
  private static final double RUNAWAY = 1e3;

  List<Coefficient> coefficients(double confidence) {
    double lambda = tune(solve(1).or(() -> solve(0)).orElseThrow(CorrectedFit::diverged));
    Optional<double[]> tuned = solve(lambda);
    if (tuned.isEmpty()) {
      // The correction took some share past 0 or 1, which the sample alone cannot do.
      lambda = 0;
      tuned = solve(0);
    }
    double[] beta = tuned.orElseThrow(CorrectedFit::diverged);
    Optional<double[]> naive =
        newton(rows::corpusWeight, row -> rows.corpusWeight(row) * predicted(row));
    Sandwich sandwich = new Sandwich(beta, lambda > 0);
    double factor = rows.smallSampleFactor(rows.sampleSupport(row -> 1), x.terms.size());
    List<Coefficient> coefficients = new ArrayList<>();
    for (int p = 0; p < x.terms.size(); p++) {
      double[] contrast = x.contrast(p);
      IntToDoubleFunction lever = sandwich.lever(contrast);
      Influence error = sandwich.ofSample(lever).plus(lambda, sandwich.ofShift(lever));
      // A term that rests on few of the labelled clusters has few degrees of freedom.
      double effective =
          rows.sampleSupport(row -> rows.sampleWeight(row) * Math.pow(lever.applyAsDouble(row), 2))
              .effective();
      IntToDoubleFunction reach = row -> Math.abs(lever.applyAsDouble(row));
      double slack =
          rows.slack(row -> reach.applyAsDouble(row) * outcome.possible().applyAsDouble(row));
      coefficients.add(
          new Coefficient(
              x.terms.get(p),
              Algebra.dot(contrast, beta),
              new Coefficient.Spread(
                  Math.sqrt(factor * error.variance()), rows.oneRow(reach), effective, slack),
              confidence,
              naive.map(fit -> Algebra.dot(contrast, fit)).orElse(Double.NaN)));
    }
    return coefficients;
  }

  private static BadInputException diverged() {
    return new BadInputException(
        "the logistic fit has no finite coefficients, as for some covariate's values the labelled"
            + " rows all have the outcome or all lack it; label more rows, merge rare levels, or"
            + " fit a linear model");
  }

  private double tune(double[] pilot) {
    Sandwich sandwich = new Sandwich(pilot, true);
    double ab = 0;
    double bb = 0;
    for (int p = 0; p < x.terms.size(); p++) {
      IntToDoubleFunction lever = sandwich.lever(x.contrast(p));
      Influence b = sandwich.ofShift(lever);
      ab += sandwich.ofSample(lever).covariance(b);
      // The corpus knows the spread of the model's scores better than the sample does.
      IntToDoubleFunction score = sandwich.predictedScore(lever);
      double sampled = rows.sampleVariance(score);
      bb += sampled > 0 ? b.variance() * rows.corpusVariance(score) / sampled : 0;
    }
    return bb > 1e-15 ? Math.max(0, Math.min(1, -ab / bb)) : 0;
  }

  private Optional<double[]> solve(double lambda) {
    IntToDoubleFunction corpusPart = row -> lambda * rows.corpusWeight(row) * predicted(row);
    IntToDoubleFunction samplePart =
        row ->
            rows.sampleWeight(row) == 0
                ? 0
                : rows.sampleWeight(row)
                    * (outcome.truth().applyAsDouble(row) - lambda * predicted(row));
    if (logistic) {
      return newton(
          row -> lambda * rows.corpusWeight(row) + (1 - lambda) * rows.sampleWeight(row),
          row -> corpusPart.applyAsDouble(row) + samplePart.applyAsDouble(row));
    }
    double[] beta = newton(rows::corpusWeight, corpusPart).orElseThrow();
    Algebra.add(beta, newton(rows::sampleWeight, samplePart).orElseThrow());
    return Optional.of(beta);
  }

  /** Solves Σ w μ x = Σ t x for the weights w and targets t. A linear fit takes one step. */
  private Optional<double[]> newton(IntToDoubleFunction weight, IntToDoubleFunction target) {
    double[] wanted = x.total(target);
    double[] beta = new double[wanted.length];
    for (int n = 0; n < MAX_STEPS; n++) {
      double[] gradient = x.total(row -> -weight.applyAsDouble(row) * fitted(row, beta));
      Algebra.add(gradient, wanted);
      double[] step = Predictors.solve(curvature(weight, beta), gradient).orElse(null);
      if (step == null || (logistic && largest(step) > RUNAWAY)) {
        break;
      }
      Algebra.add(beta, step);
      if (!logistic || largest(step) < 1e-8) {
        return Optional.of(beta);
      }
    }
    return Optional.empty();
  }

  private static double largest(double[] values) {
    return Arrays.stream(values).map(Math::abs).max().orElse(0);
  }

  private Cholesky curvature(IntToDoubleFunction weight, double[] beta) {
    return new Cholesky(
        x.moments(
            row -> {
              double mu = fitted(row, beta);
              return weight.applyAsDouble(row) * (logistic ? mu * (1 - mu) : 1);
            }),
        beta.length);
  }

  private double fitted(int row, double[] beta) {
    return logistic ? 1 / (1 + Math.exp(-x.dot(row, beta))) : x.dot(row, beta);
  }

  private double predicted(int row) {
    return outcome.predicted().applyAsDouble(row);
  }

  /** How rows move a coefficient, near one fit. */
  private final class Sandwich {
    private final double[] mu = new double[x.rows[x.rows.length - 1] + 1];
    private final Cholesky bread;

    Sandwich(double[] beta, boolean usesCorpus) {
      for (int row : x.rows) {
        mu[row] = fitted(row, beta);
      }
      bread = curvature(usesCorpus ? rows::corpusWeight : rows::sampleWeight, beta);
    }

    /** What a residual of 1 in each row does to cᵀβ. */
    IntToDoubleFunction lever(double[] contrast) {
      double[] direction = Predictors.solve(bread, contrast).orElseThrow(CorrectedFit::diverged);
      return row -> x.dot(row, direction);
    }

    IntToDoubleFunction predictedScore(IntToDoubleFunction lever) {
      return row -> lever.applyAsDouble(row) * (predicted(row) - mu[row]);
    }

    Influence ofSample(IntToDoubleFunction lever) {
      return rows.sampleError(
          row -> lever.applyAsDouble(row) * (outcome.truth().applyAsDouble(row) - mu[row]));
    }

    Influence ofShift(IntToDoubleFunction lever) {
      IntToDoubleFunction score = predictedScore(lever);
      return rows.corpusError(score).plus(-1, rows.sampleError(score));
    }
  }
}

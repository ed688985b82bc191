package io.github.stancekit.linear;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Dataset;
import io.github.stancekit.LabelWeights;
import io.github.stancekit.Progress;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Trainer;
import io.github.stancekit.internal.limits.Limits;
import io.github.stancekit.internal.neural.Vectors;
import io.github.stancekit.internal.options.Settings;
import io.github.stancekit.internal.regression.Problem;
import io.github.stancekit.internal.regression.SparseRow;
import io.github.stancekit.internal.text.Texts;
import io.github.stancekit.internal.trained.TrainerSettings;
import io.github.stancekit.internal.training.Temperature;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/**
 * Trains a support vector machine over n-grams (Luo et al., 2020, appendix H). Its probabilities
 * are a softmax of the decision values, at a temperature fitted by three-fold cross-validation.
 */
public final class SvmTrainer implements Trainer {
  /** The most rows that a kernel other than the linear one takes. */
  public static final int MAX_KERNEL_ROWS = Limits.KERNEL_ROWS;

  private final Ngrams ngrams;
  private final TrainerSettings settings;
  private final Kernel kernel;
  private final String gamma;
  private final double c;

  private SvmTrainer(Builder builder) {
    ngrams = builder.ngrams;
    settings = builder.settings.copy();
    kernel = builder.kernel;
    gamma = builder.gamma;
    c = settings.cost().orElse(1);
  }

  /** Starts a trainer with the default n-grams and a linear kernel. */
  public static Builder builder() {
    return new Builder();
  }

  @Override
  public StanceModel train(Dataset data) {
    if (kernel != Kernel.LINEAR && data.size() > Limits.KERNEL_ROWS) {
      throw new BadInputException(
          "a kernel SVM takes at most "
              + Limits.KERNEL_ROWS
              + " rows, but there are "
              + data.size()
              + "; use the linear kernel");
    }
    return NgramModel.train(
        data,
        ngrams,
        settings.labelWeights,
        Map.of("trainer", "svm", "kernel", kernel, "gamma", gamma, "c", c, "seed", settings.seed),
        kernel == Kernel.LINEAR ? this::fitLinear : this::fitKernel);
  }

  private NgramScorer fitLinear(Problem problem) {
    double scale =
        scale(
            problem,
            fold -> {
              double[] weights = Vectors.toDoubles(solver(fold).linear(1));
              return row -> row.scores(weights, fold.classes);
            });
    return LinearScorer.centred(solver(problem).linear(scale), problem.classes);
  }

  private NgramScorer fitKernel(Problem problem) {
    double width =
        switch (gamma) {
          case "scale" -> scaleGamma(problem);
          case "auto" -> 1.0 / problem.features;
          default -> Double.parseDouble(gamma);
        };
    double scale = scale(problem, fold -> solver(fold).kernel(kernel, width, 1));
    return solver(problem).kernel(kernel, width, scale);
  }

  private SvmSolver solver(Problem problem) {
    return new SvmSolver(problem, c, settings.seed, settings.progress);
  }

  private static double scale(Problem problem, Function<Problem, Problem.Scores> fit) {
    return 1 / Temperature.fit(problem.heldOutScores(3, fit), problem.weights);
  }

  /** Returns {@code 1 / (features * variance)}, with the variance taken over the whole matrix. */
  private static double scaleGamma(Problem problem) {
    double cells = (double) problem.rows.size() * problem.features;
    double mean =
        problem.rows.stream()
                .flatMapToDouble(row -> Arrays.stream(Vectors.toDoubles(row.values)))
                .sum()
            / cells;
    double variance =
        problem.rows.stream().mapToDouble(SparseRow::squaredNorm).sum() / cells - mean * mean;
    return variance > 1e-12 ? 1 / (problem.features * variance) : 1;
  }

  /** Options of an {@link SvmTrainer}. */
  public static final class Builder {
    private Ngrams ngrams = Ngrams.builder().build();
    private final TrainerSettings settings = new TrainerSettings();
    private Kernel kernel = Kernel.LINEAR;
    private String gamma = "scale";

    private Builder() {}

    /** Default: words, pairs of words and stems, weighed by TF-IDF. */
    public Builder ngrams(Ngrams ngrams) {
      this.ngrams = ngrams;
      return this;
    }

    /** Default: {@link LabelWeights#soft}. */
    public Builder labelWeights(LabelWeights labelWeights) {
      settings.labelWeights = labelWeights;
      return this;
    }

    /** Default: {@link Kernel#LINEAR}. */
    public Builder kernel(Kernel kernel) {
      this.kernel = kernel;
      return this;
    }

    /**
     * Sets a kernel's γ: a number, {@code scale} for 1 / (features × their variance), or {@code
     * auto} for 1 / features. Default: {@code scale}.
     */
    public Builder gamma(String gamma) {
      String name = gamma.strip().toLowerCase(Locale.ROOT);
      if (!name.equals("scale") && !name.equals("auto")) {
        try {
          Settings.positive("gamma", Double.parseDouble(name));
        } catch (NumberFormatException e) {
          throw new BadInputException(
              "gamma must be scale, auto or a number, but is " + Texts.quote(gamma), e);
        }
      }
      this.gamma = name;
      return this;
    }

    /** Sets a kernel's γ to a number. */
    public Builder gamma(double gamma) {
      return gamma(Double.toString(gamma));
    }

    /** Sets C, the cost of a margin violation. Default: 1. */
    public Builder cost(double cost) {
      settings.cost(cost);
      return this;
    }

    /** Seeds the order in which rows are visited. Default: 0. */
    public Builder seed(long seed) {
      settings.seed = seed;
      return this;
    }

    /** Reports how far training has come. Throwing from it stops the training. */
    public Builder progress(Progress progress) {
      settings.progress = progress;
      return this;
    }

    /** Makes the trainer, which can train any number of models. */
    public SvmTrainer build() {
      return new SvmTrainer(this);
    }
  }
}

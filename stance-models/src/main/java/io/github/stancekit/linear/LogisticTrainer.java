package io.github.stancekit.linear;

import io.github.stancekit.Dataset;
import io.github.stancekit.LabelWeights;
import io.github.stancekit.Progress;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Trainer;
import io.github.stancekit.internal.regression.SoftmaxRegression;
import io.github.stancekit.internal.trained.TrainerSettings;
import java.util.Map;

/** Trains multinomial logistic regression over n-grams (Luo et al., 2020, appendix H). */
public final class LogisticTrainer implements Trainer {
  private final Ngrams ngrams;
  private final TrainerSettings settings;
  private final Penalty penalty;
  private final double c;

  private LogisticTrainer(Builder builder) {
    ngrams = builder.ngrams;
    settings = builder.settings.copy();
    penalty = builder.penalty;
    c = settings.cost().orElse(ngrams.tfIdf ? 10 : 1);
  }

  /** Starts a trainer with the default n-grams and an L2 penalty. */
  public static Builder builder() {
    return new Builder();
  }

  @Override
  public StanceModel train(Dataset data) {
    return NgramModel.train(
        data,
        ngrams,
        settings.labelWeights,
        Map.of("trainer", "logistic", "penalty", penalty, "c", c),
        problem ->
            LinearScorer.centred(
                SoftmaxRegression.fit(problem, c, penalty == Penalty.L1, settings.progress)
                    .weights(),
                problem.classes));
  }

  /** Options of a {@link LogisticTrainer}. */
  public static final class Builder {
    private Ngrams ngrams = Ngrams.builder().build();
    private final TrainerSettings settings = new TrainerSettings();
    private Penalty penalty = Penalty.L2;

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

    /** Default: {@link Penalty#L2}. */
    public Builder penalty(Penalty penalty) {
      this.penalty = penalty;
      return this;
    }

    /** Sets C, the inverse of the penalty's strength. Default: 10 with TF-IDF, and 1 without. */
    public Builder cost(double cost) {
      settings.cost(cost);
      return this;
    }

    /** Reports how far training has come. Throwing from it stops the training. */
    public Builder progress(Progress progress) {
      settings.progress = progress;
      return this;
    }

    /** Makes the trainer, which can train any number of models. */
    public LogisticTrainer build() {
      return new LogisticTrainer(this);
    }
  }
}

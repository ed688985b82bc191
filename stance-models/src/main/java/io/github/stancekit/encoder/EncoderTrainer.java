package io.github.stancekit.encoder;

import com.google.common.collect.Lists;
import io.github.stancekit.Dataset;
import io.github.stancekit.Encoder;
import io.github.stancekit.LabelWeights;
import io.github.stancekit.Progress;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Trainer;
import io.github.stancekit.internal.regression.Problem;
import io.github.stancekit.internal.regression.SoftmaxRegression;
import io.github.stancekit.internal.regression.SparseRow;
import io.github.stancekit.internal.trained.ModelCard;
import io.github.stancekit.internal.trained.TrainerSettings;
import io.github.stancekit.internal.training.Softmax;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Fits logistic regression on the vectors of a frozen {@link Encoder}. The caller keeps the encoder
 * open while it uses the model, and closes it. A model loaded from a file closes its own.
 */
public final class EncoderTrainer implements Trainer {
  private static final int BATCH = 256;
  private static final int ROWS_TO_SEARCH = 30;
  private static final int MOST_ROWS_TO_SEARCH = 5000;

  private final Encoder encoder;
  private final TrainerSettings settings;

  private EncoderTrainer(Builder builder) {
    encoder = builder.encoder;
    settings = builder.settings.copy();
  }

  /** Starts a trainer on this encoder's vectors. The caller closes the encoder. */
  public static Builder builder(Encoder encoder) {
    return new Builder(encoder);
  }

  @Override
  public StanceModel train(Dataset data) {
    ModelCard card =
        ModelCard.of(data, Map.of("trainer", "encoder", "label_weights", settings.labelWeights));
    PairFeatures features = new PairFeatures(encoder, card.fixedTarget().isEmpty());
    int[] all = IntStream.range(0, features.size()).toArray();
    List<Query> queries = data.queries();
    List<SparseRow> rows = new ArrayList<>();
    for (List<Query> batch : Lists.partition(queries, BATCH)) {
      features.of(batch).forEach(vector -> rows.add(new SparseRow(all, vector)));
      settings.progress.update("encoding", rows.size(), queries.size());
    }
    Problem problem = new Problem(rows, settings.labelWeights.weigh(data), all.length);
    double chosen = settings.cost().orElseGet(() -> chooseC(problem));
    float[] weights = SoftmaxRegression.fit(problem, chosen, false, settings.progress).weights();
    return new EncoderModel(card.with("c", chosen), features, weights, false);
  }

  /** Raises C for as long as the cross-validated loss falls. */
  private double chooseC(Problem whole) {
    int size = whole.rows.size();
    if (size < ROWS_TO_SEARCH) {
      return 16;
    }
    int stride = 1 + (size - 1) / MOST_ROWS_TO_SEARCH;
    Problem problem = whole.subset(IntStream.range(0, size).filter(i -> i % stride == 0).toArray());
    double best = 1;
    double bestLoss = Double.POSITIVE_INFINITY;
    for (double candidate : new double[] {1, 4, 16, 64, 256}) {
      double[][] logits =
          problem.heldOutScores(
              3, fold -> SoftmaxRegression.fit(fold, candidate, false, settings.progress));
      double loss =
          IntStream.range(0, logits.length)
              .mapToDouble(i -> Softmax.crossEntropy(logits[i], problem.weights[i]))
              .sum();
      if (loss >= bestLoss) {
        break;
      }
      best = candidate;
      bestLoss = loss;
    }
    return best;
  }

  /** Options of an {@link EncoderTrainer}. */
  public static final class Builder {
    private final Encoder encoder;
    private final TrainerSettings settings = new TrainerSettings();

    private Builder(Encoder encoder) {
      this.encoder = encoder;
    }

    /** Default: {@link LabelWeights#soft}. */
    public Builder labelWeights(LabelWeights labelWeights) {
      settings.labelWeights = labelWeights;
      return this;
    }

    /** Sets C, the inverse of the L2 penalty. Default: cross-validated, or 16 below 30 rows. */
    public Builder cost(double cost) {
      settings.cost(cost);
      return this;
    }

    /** Reports how far encoding and fitting have come. Throwing from it stops the training. */
    public Builder progress(Progress progress) {
      settings.progress = progress;
      return this;
    }

    /** Makes the trainer, which can train any number of models. */
    public EncoderTrainer build() {
      return new EncoderTrainer(this);
    }
  }
}

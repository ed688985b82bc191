package io.github.stancekit.bench.recipe;

import io.github.stancekit.Dataset;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.LabelWeights;
import io.github.stancekit.Progress;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.internal.adapter.AdapterFile;
import io.github.stancekit.internal.adapter.InputChecks;
import io.github.stancekit.internal.adapter.Readout;
import io.github.stancekit.internal.adapter.ReplyReading;
import io.github.stancekit.internal.checkpoint.Adapter;
import io.github.stancekit.internal.checkpoint.Checkpoint;
import io.github.stancekit.internal.checkpoint.Tokenizer;
import io.github.stancekit.internal.network.Entailment;
import io.github.stancekit.internal.network.TargetInput;
import io.github.stancekit.internal.torch.FineTuning;
import io.github.stancekit.internal.torch.LabelOutputs;
import io.github.stancekit.internal.torch.Recipe;
import io.github.stancekit.internal.trained.ModelCard;
import io.github.stancekit.serving.Device;
import io.github.stancekit.serving.Serving;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One pass over a draw of a mix. Its number seeds the draw and the training. */
record Round(int number, double share, double learningRate, int batch) {
  private static final LabelScheme FOUR = LabelScheme.SUPPORT_REFUTE;
  private static final LabelScheme TRAINED =
      LabelScheme.named(List.of("favor", "against", "comment", "unrelated", "neutral"));
  private static final LabelOutputs OUTPUTS =
      new LabelOutputs(4, List.of(List.of(0), List.of(1), List.of(2), List.of(3), List.of(2, 3)));
  private static final TargetInput INPUT = TargetInput.HYPOTHESIS.withContext();
  private static final int TRAINING_TOKENS = 224;
  private static final int SERVING_TOKENS = 512;
  private static final double SMOOTHING = 0.03;

  /** Where an adapter goes: on which base, at what rank, and above how many layers. */
  record Shape(String base, int rank, int frozenLayers) {}

  /** Returns each row's weight for favor, against, comment, unrelated and neutral. */
  static double[][] targets(Mix mix) {
    return smoothed(LabelWeights.soft().weigh(MixRow.dataset(TRAINED, mix.rows())));
  }

  AdapterFile train(
      Shape shape, Mix mix, double[][] targets, @Nullable AdapterFile start, Path resumeFile)
      throws IOException {
    Dataset data = MixRow.dataset(TRAINED, mix.rows());
    System.out.println(data.size() + " rows: " + mix.counts());
    try (Checkpoint base = Checkpoint.open(shape.base, Serving.defaults());
        Tokenizer tokenizer = Tokenizer.open(base.tokenizer(), TRAINING_TOKENS)) {
      Entailment known = Entailment.of(base.config().labels()).orElseThrow();
      Adapter adapter =
          new FineTuning(base, base.config(), recipe(shape, resumeFile))
              .adapt(
                  new FineTuning.Labelled(
                      data.queries().stream().map(query -> INPUT.encode(query, tokenizer)).toList(),
                      targets),
                  new FineTuning.Labelled(List.of(), new double[0][]),
                  OUTPUTS,
                  start != null
                      ? start.readout().labels()
                      : FOUR.labels().stream().map(l -> known.closest(l.polarity())).toList(),
                  shape.rank,
                  start == null ? null : start.adapter())
              .adapter();
      ModelCard card =
          new ModelCard(
                  FOUR, Optional.empty(), start == null ? Map.of() : start.card().provenance())
              .with("base", base.name())
              .with("adapter_rank", shape.rank)
              .with("round_" + number, this + " " + mix.counts());
      return new AdapterFile(
          card,
          AdapterFile.Base.of(base, false),
          adapter,
          INPUT,
          SERVING_TOKENS,
          Readout.of(List.of(0, 1, 2, 3)),
          InputChecks.NONE,
          ReplyReading.WITH_PARENT);
    }
  }

  private Recipe recipe(Shape shape, Path resumeFile) {
    Progress progress =
        (task, done, total) -> {
          if (done % 10 == 0) {
            System.out.printf(
                Locale.ROOT, "step %d of %d, %.0f CPU s%n", done, total, BenchData.cpuSeconds());
          }
        };
    return new Recipe(
        /* epochs= */ 1,
        /* maskedEpochs= */ 0,
        batch,
        learningRate,
        /* warmup= */ 0.06,
        /* weightDecay= */ 0.01,
        /* clipNorm= */ 1,
        /* dropout= */ 0,
        shape.frozenLayers,
        Boolean.getBoolean("bfloat16"),
        /* patience= */ 1,
        number,
        Device.AUTO,
        /* threads= */ 0,
        resumeFile,
        progress);
  }

  /** Spreads a little of each row's weight over the two sides and neutral. */
  private static double[][] smoothed(double[][] targets) {
    for (double[] row : targets) {
      double weight = Arrays.stream(row).sum();
      for (int label = 0; label < row.length; label++) {
        boolean spread = label < 2 || label == row.length - 1;
        row[label] = (1 - SMOOTHING) * row[label] + (spread ? weight * SMOOTHING / 3 : 0);
      }
    }
    return targets;
  }
}

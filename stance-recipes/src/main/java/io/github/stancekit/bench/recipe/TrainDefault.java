package io.github.stancekit.bench.recipe;

import io.github.stancekit.Dataset;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.LabelWeights;
import io.github.stancekit.Progress;
import io.github.stancekit.StanceModel;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.internal.adapter.AdapterFile;
import io.github.stancekit.internal.adapter.AdapterModel;
import io.github.stancekit.internal.adapter.InputChecks;
import io.github.stancekit.internal.adapter.Readout;
import io.github.stancekit.internal.adapter.ShippedAdapter;
import io.github.stancekit.internal.checkpoint.Adapter;
import io.github.stancekit.internal.checkpoint.Checkpoint;
import io.github.stancekit.internal.checkpoint.Tokenizer;
import io.github.stancekit.internal.files.Hashes;
import io.github.stancekit.internal.network.Entailment;
import io.github.stancekit.internal.network.TargetInput;
import io.github.stancekit.internal.torch.FineTuning;
import io.github.stancekit.internal.torch.LabelOutputs;
import io.github.stancekit.internal.torch.Recipe;
import io.github.stancekit.internal.trained.ModelCard;
import io.github.stancekit.serving.Device;
import io.github.stancekit.serving.Serving;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Builds the mix, trains a shipped model and writes it into the sources of {@code stance-models}.
 *
 * <p>Argument: {@code default} or {@code multilingual}. A killed run resumes. Each round goes on
 * from the one before with a fresh draw of the mix. The last adapter, or the mean of the last two,
 * is shipped, whichever is better on dev rows. The properties {@code base}, {@code rank} and {@code
 * share} make a trial of one round, which ships nothing. {@code bfloat16=false} suits a processor
 * that has no such instructions.
 */
public final class TrainDefault {
  private static final LabelScheme FOUR = LabelScheme.SUPPORT_REFUTE;
  private static final LabelScheme TRAINED =
      LabelScheme.named(List.of("favor", "against", "comment", "unrelated", "neutral"));
  private static final LabelOutputs OUTPUTS =
      new LabelOutputs(4, List.of(List.of(0), List.of(1), List.of(2), List.of(3), List.of(2, 3)));
  private static final TargetInput INPUT = TargetInput.HYPOTHESIS.withContext();
  private static final int TRAINING_TOKENS = 224;
  private static final int SERVING_TOKENS = 512;
  private static final int FROZEN_LAYERS = 3;
  private static final int BATCH = 32;
  private static final double SMOOTHING = 0.03;

  /** One pass over a draw of the mix. */
  private record Round(double share, double learningRate) {}

  private final ShippedAdapter shipped;
  private final boolean multilingual;
  private final String baseName;
  private final int rank = Integer.getInteger("rank", 16);
  private final Path folder = BenchData.root().resolve("stance-recipes/target/adapters");

  private TrainDefault(ShippedAdapter shipped) {
    this.shipped = shipped;
    multilingual = shipped == ShippedAdapter.MULTILINGUAL;
    baseName = System.getProperty("base", shipped.base().repository());
  }

  public static void main(String[] args) throws IOException {
    new TrainDefault(ShippedAdapter.valueOf(args[0].toUpperCase(Locale.ROOT))).run();
  }

  private void run() throws IOException {
    Files.createDirectories(folder);
    String trial = System.getProperty("share");
    List<Round> rounds =
        trial != null
            ? List.of(new Round(Double.parseDouble(trial), 5e-4))
            : multilingual
                ? List.of(new Round(0.3, 5e-4), new Round(0.12, 4e-4), new Round(0.25, 3e-4))
                : List.of(new Round(0.6, 5e-4), new Round(0.15, 3e-4));
    List<AdapterFile> trained = new ArrayList<>();
    for (int i = 0; i < rounds.size(); i++) {
      trained.add(round(rounds.subList(0, i + 1), i == 0 ? null : trained.get(i - 1)));
    }
    AdapterFile last = trained.get(rounds.size() - 1);
    if (trial != null) {
      saveBest(List.of(last), folder.resolve("trial.stance"));
    } else {
      saveBest(List.of(last, mean(trained.get(rounds.size() - 2), last)), resource());
    }
  }

  private void saveBest(List<AdapterFile> candidates, Path out) {
    double bestScore = 0;
    for (AdapterFile file : candidates) {
      DevSets dev;
      try (StanceModel model = AdapterModel.open(file, Serving.defaults())) {
        dev = new DevSets(model, multilingual);
      }
      Readout readout = dev.fit();
      System.out.println(file.card().provenance().keySet() + " on dev rows");
      System.out.println("  " + dev.describe(file.readout()) + "\n  " + dev.describe(readout));
      if (dev.mean(readout) > bestScore) {
        bestScore = dev.mean(readout);
        save(with(file, file.card(), file.adapter(), readout), out);
      }
    }
  }

  private Path resource() throws IOException {
    return Files.createDirectories(
            BenchData.root()
                .resolve("stance-models/src/main/resources")
                .resolve(ShippedAdapter.class.getPackageName().replace('.', '/')))
        .resolve(shipped.fileName());
  }

  /** Trains the last of these rounds, unless an earlier run has. */
  private AdapterFile round(List<Round> rounds, @Nullable AdapterFile start) throws IOException {
    Round round = rounds.get(rounds.size() - 1);
    Path stem = folder.resolve(Hashes.sha256(baseName + rank + rounds).substring(0, 12));
    Path done = Path.of(stem + ".stance");
    System.out.println("round " + rounds.size() + " is kept as " + done);
    if (Files.exists(done)) {
      return AdapterFile.read(done);
    }
    Mix mix = new Mix(rounds.size(), round.share, multilingual);
    Dataset data = MixRow.dataset(TRAINED, mix.rows());
    System.out.println(data.size() + " rows: " + mix.counts());
    try (Checkpoint base = Checkpoint.open(baseName, Serving.defaults());
        Tokenizer tokenizer = Tokenizer.open(base.tokenizer(), TRAINING_TOKENS)) {
      Entailment known = Entailment.of(base.config().labels()).orElseThrow();
      Adapter adapter =
          new FineTuning(base, base.config(), recipe(round, rounds.size(), stem))
              .adapt(
                  new FineTuning.Labelled(
                      data.queries().stream().map(query -> INPUT.encode(query, tokenizer)).toList(),
                      smoothed(LabelWeights.soft().weigh(data))),
                  new FineTuning.Labelled(List.of(), new double[0][]),
                  OUTPUTS,
                  start != null
                      ? start.readout().labels()
                      : FOUR.labels().stream().map(l -> known.closest(l.polarity())).toList(),
                  rank,
                  start == null ? null : start.adapter())
              .adapter();
      ModelCard card =
          new ModelCard(
                  FOUR, Optional.empty(), start == null ? Map.of() : start.card().provenance())
              .with("base", base.name())
              .with("adapter_rank", rank)
              .with("round_" + rounds.size(), round + " " + mix.counts());
      AdapterFile file =
          new AdapterFile(
              card,
              AdapterFile.Base.of(base, false),
              adapter,
              INPUT,
              SERVING_TOKENS,
              Readout.of(List.of(0, 1, 2, 3)),
              multilingual ? InputChecks.ANY_LANGUAGE : InputChecks.ENGLISH);
      save(file, done);
      return file;
    }
  }

  private static Recipe recipe(Round round, long seed, Path resumeFile) {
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
        BATCH,
        round.learningRate,
        /* warmup= */ 0.06,
        /* weightDecay= */ 0.01,
        /* clipNorm= */ 1,
        /* dropout= */ 0,
        FROZEN_LAYERS,
        Boolean.parseBoolean(System.getProperty("bfloat16", "true")),
        /* patience= */ 1,
        seed,
        Device.AUTO,
        0,
        resumeFile,
        progress);
  }

  /** Spreads a little of each row's weight over the two sides and neutral. */
  private static double[][] smoothed(double[][] targets) {
    for (double[] row : targets) {
      double weight = java.util.Arrays.stream(row).sum();
      for (int label = 0; label < row.length; label++) {
        boolean spread = label < 2 || label == row.length - 1;
        row[label] = (1 - SMOOTHING) * row[label] + (spread ? weight * SMOOTHING / 3 : 0);
      }
    }
    return targets;
  }

  /** The second went on from the first, so their factors are close enough to average. */
  private static AdapterFile mean(AdapterFile first, AdapterFile second) {
    Adapter mean = second.adapter().toward(first.adapter(), 0.5);
    return with(second, second.card().with("averaged_rounds", 2), mean, second.readout());
  }

  private static AdapterFile with(
      AdapterFile file, ModelCard card, Adapter adapter, Readout readout) {
    return new AdapterFile(
        card, file.base(), adapter, file.input(), file.maxTokens(), readout, file.checks());
  }

  private static void save(AdapterFile file, Path out) {
    try (StanceModel model = AdapterModel.open(file, Serving.defaults())) {
      model.save(out);
    }
  }
}

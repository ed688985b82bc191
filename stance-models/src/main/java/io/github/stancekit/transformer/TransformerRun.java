package io.github.stancekit.transformer;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Dataset;
import io.github.stancekit.Label;
import io.github.stancekit.Prediction;
import io.github.stancekit.Progress;
import io.github.stancekit.StanceException;
import io.github.stancekit.StanceModel;
import io.github.stancekit.internal.adapter.AdapterFile;
import io.github.stancekit.internal.adapter.AdapterModel;
import io.github.stancekit.internal.adapter.InputChecks;
import io.github.stancekit.internal.adapter.Readout;
import io.github.stancekit.internal.adapter.ReplyReading;
import io.github.stancekit.internal.adapter.ShippedAdapter;
import io.github.stancekit.internal.architecture.Family;
import io.github.stancekit.internal.architecture.Transformer;
import io.github.stancekit.internal.checkpoint.Adapter;
import io.github.stancekit.internal.checkpoint.Checkpoint;
import io.github.stancekit.internal.checkpoint.Config;
import io.github.stancekit.internal.checkpoint.Tokenizer;
import io.github.stancekit.internal.checkpoint.Tokens;
import io.github.stancekit.internal.files.Hashes;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.network.Classifier;
import io.github.stancekit.internal.network.Entailment;
import io.github.stancekit.internal.network.TargetInput;
import io.github.stancekit.internal.options.Settings;
import io.github.stancekit.internal.reader.WholeTextModel;
import io.github.stancekit.internal.runtime.Scratch;
import io.github.stancekit.internal.torch.FineTuning;
import io.github.stancekit.internal.torch.Recipe;
import io.github.stancekit.internal.torch.TorchInstall;
import io.github.stancekit.internal.trained.ModelCard;
import io.github.stancekit.internal.training.Training;
import io.github.stancekit.selection.Split;
import io.github.stancekit.serving.Serving;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One training: fills in the defaults that depend on the base and the data, and fine-tunes. */
final class TransformerRun {
  private static final Logger LOG = LoggerFactory.getLogger(TransformerTrainer.class);

  /** With fewer rows than this to validate on, the choice of an epoch would be noise. */
  private static final int LEAST_VALIDATION_ROWS = 30;

  /** From this many rows on, the result is not blended with the adapter that it went on from. */
  private static final int ROWS_TO_STAND_ALONE = 1000;

  private final TransformerSettings options;

  /** The adapter that training goes on from, if the base is one. */
  private final @Nullable AdapterFile start;

  /** The adapter's rank, or 0 to train the base's own weights. */
  private final int rank;

  TransformerRun(TransformerSettings options) {
    this.options = options;
    Path path = Path.of(options.base);
    start =
        Files.isRegularFile(path) || options.base.toLowerCase(Locale.ROOT).endsWith(".stance")
            ? AdapterFile.read(path)
            : ShippedAdapter.named(options.base).map(ShippedAdapter::read).orElse(null);
    rank = start == null ? options.adapterRank : start.adapter().rank();
    if (start != null) {
      requireAsInBase(
          "the adapter's rank", options.adapterRank == 0 ? null : options.adapterRank, rank);
      requireAsInBase("mean pooling", options.meanPooling, start.base().meanPooling());
      requireAsInBase(
          "the target as input", options.targetAsInput, !start.input().topic().isEmpty());
    }
    if (rank > 0 && !options.unlabelled.isEmpty()) {
      throw new BadInputException(
          "an adapter learns only from labels; leave out the unlabelled texts, or train the whole model");
    }
  }

  private void requireAsInBase(String setting, @Nullable Object asked, Object inBase) {
    if (asked != null && !asked.equals(inBase)) {
      throw new BadInputException(
          setting + " is " + inBase + " in " + options.base + ", and cannot change; leave it out");
    }
  }

  StanceModel run(Dataset data) {
    Training.requireTrainable(data);
    TorchInstall.require(options.device);
    Serving.Builder how = Serving.builder().device(options.device).progress(options.progress);
    Serving serving = (options.threads == 0 ? how : how.threads(options.threads)).build();
    try (Checkpoint base =
            start == null ? Checkpoint.open(options.base, serving) : start.base().open(serving);
        Tokenizer tokenizer =
            Tokenizer.open(
                base.tokenizer(), Math.min(options.maxTokens, base.config().maxTokens()))) {
      Job job = new Job(data, base, tokenizer);
      return rank > 0 ? job.adapter(serving) : job.wholeModel(serving);
    } catch (IOException e) {
      throw new StanceException("cannot train from " + options.base + ": " + e, e);
    }
  }

  /** The data and the base, made ready to train. */
  private final class Job {
    private final Checkpoint base;
    private final Tokenizer tokenizer;
    private final HeadPlan plan;
    private final Config config;
    private final ModelCard card;
    private final FineTuning tuning;
    private final FineTuning.Labelled train;
    private final FineTuning.Labelled validation;
    private final Dataset rows;

    Job(Dataset data, Checkpoint base, Tokenizer tokenizer) {
      this.base = base;
      this.tokenizer = tokenizer;
      plan = plan(data, base);
      List<Label> labels = data.scheme().labels();
      config =
          base.config()
              .with(Transformer.MEAN_POOLING, plan.meanPooling())
              .with(
                  "id2label",
                  IntStream.range(0, labels.size())
                      .boxed()
                      .collect(Collectors.toMap(i -> i, i -> labels.get(i).name())));
      Split split =
          data.size() * options.validationShare < LEAST_VALIDATION_ROWS
              ? null
              : Split.stratified(data, options.validationShare, options.seed);
      rows = split == null ? data : split.train();
      train = labelled(rows, plan.input(), tokenizer);
      validation =
          labelled(
              split == null ? data.filter(example -> false) : split.test(),
              plan.input(),
              tokenizer);
      card =
          ModelCard.of(
              data, settings(base, plan, recipe(config, rows.size(), null, Progress.NONE)));
      Path resumeFile =
          options.checkpoints == null
              ? null
              : options.checkpoints.resolve(
                  Hashes.sha256(card.provenance() + Json.write(options.unlabelled))
                      .substring(0, 16));
      tuning =
          new FineTuning(base, config, recipe(config, rows.size(), resumeFile, options.progress));
    }

    StanceModel wholeModel(Serving serving) throws IOException {
      Scratch scratch = Scratch.create();
      try {
        Path folder = scratch.folder();
        int kept =
            tuning.run(
                train,
                validation,
                unlabelled(tokenizer),
                plan.inherited(),
                folder.resolve(Checkpoint.WEIGHTS));
        Files.writeString(folder.resolve(Checkpoint.CONFIG), config.toString());
        Files.copy(base.tokenizer(), folder.resolve(Checkpoint.TOKENIZER));
        return WholeTextModel.of(
            new Classifier(
                Checkpoint.owning(scratch, options.base),
                card.with("kept_epoch", kept),
                plan.input(),
                options.maxTokens,
                serving));
      } catch (IOException | RuntimeException e) {
        scratch.close();
        throw e;
      }
    }

    StanceModel adapter(Serving serving) throws IOException {
      Optional<Blend> blend =
          Optional.ofNullable(start)
              .filter(any -> rows.size() < ROWS_TO_STAND_ALONE)
              .map(this::crossValidate);
      double share = blend.map(Blend::share).orElse(0.0);
      FineTuning.Adapted adapted =
          tuning.adapt(
              train,
              validation,
              plan.outputs(),
              plan.inherited(),
              rank,
              start == null ? null : start.adapter());
      ModelCard trained = card.with("kept_epoch", adapted.keptEpoch());
      blend.ifPresent(found -> LOG.info("Cross-validated on your rows: {}", found.describe()));
      return AdapterModel.open(
          new AdapterFile(
              blend
                  .map(found -> trained.with("cross_validation", found.describe()))
                  .orElse(trained),
              AdapterFile.Base.of(base, plan.meanPooling()),
              start == null ? adapted.adapter() : blended(adapted.adapter(), start, share),
              plan.input(),
              options.maxTokens,
              start == null ? plan.readout() : plan.readout(start.readout(), share),
              InputChecks.NONE,
              // Labelled replies have taught it how far to follow a parent.
              start == null || hasReplies(rows) ? ReplyReading.WITH_PARENT : start.replies()),
          serving);
    }

    private Blend crossValidate(AdapterFile from) {
      return Blend.choose(
          rows.filter(row -> row.weight() > 0), options.seed, (in, out) -> trial(in, out, from));
    }

    private List<List<Prediction>> trial(Dataset in, Dataset out, AdapterFile from) {
      Progress progress =
          (task, done, total) -> options.progress.update("Cross-validating (steps)", done, total);
      FineTuning trial = new FineTuning(base, config, recipe(config, rows.size(), null, progress));
      try {
        Adapter trained =
            trial
                .adapt(
                    new FineTuning.Labelled(encoded(in), options.labelWeights.weigh(in)),
                    new FineTuning.Labelled(List.of(), new double[0][]),
                    plan.outputs(),
                    plan.inherited(),
                    rank,
                    from.adapter())
                .adapter();
        List<List<float[]>> scores =
            trial.scores(
                Blend.SHARES.stream().map(share -> blended(trained, from, share)).toList(),
                encoded(out));
        return IntStream.range(0, scores.size())
            .mapToObj(
                i -> answers(scores.get(i), plan.readout(from.readout(), Blend.SHARES.get(i))))
            .toList();
      } catch (IOException e) {
        throw new StanceException("cannot train from " + options.base + ": " + e, e);
      }
    }

    private Adapter blended(Adapter trained, AdapterFile from, double share) {
      return plan.blend(trained, from.adapter(), share, Family.of(config).head());
    }

    private List<Prediction> answers(List<float[]> scores, Readout readout) {
      return scores.stream()
          .map(row -> IntStream.range(0, row.length).mapToDouble(i -> row[i]).toArray())
          .map(row -> Prediction.of(readout.read(rows.scheme(), row)))
          .toList();
    }

    private List<Tokens> encoded(Dataset data) {
      return data.queries().stream().map(query -> plan.input().encode(query, tokenizer)).toList();
    }
  }

  private HeadPlan plan(Dataset data, Checkpoint base) {
    HeadPlan plan =
        start != null
            ? HeadPlan.onAdapter(start, data.scheme())
            : HeadPlan.onBase(
                options,
                data.scheme(),
                Entailment.of(base.config().labels()),
                Training.fixedTarget(data).isEmpty());
    return hasReplies(data) ? plan.withContext() : plan;
  }

  private static boolean hasReplies(Dataset data) {
    return data.queries().stream().anyMatch(query -> query.document().context().isPresent());
  }

  private Map<String, Object> settings(Checkpoint base, HeadPlan plan, Recipe recipe) {
    Map<String, Object> settings = new TreeMap<>();
    settings.put("base", base.name());
    settings.put("seed", options.seed);
    settings.put("target_as_input", !plan.input().topic().isEmpty());
    settings.put("mean_pooling", plan.meanPooling());
    settings.put("settings", describe(recipe));
    // These are absent where they don't apply, as a resume file is named by all of them.
    if (rank > 0) {
      settings.put("adapter_rank", rank);
    }
    if (start != null) {
      settings.put("started_from", options.base + " " + start.adapter().hash());
    }
    if (options.bfloat16) {
      settings.put("bfloat16", true);
    }
    return settings;
  }

  private Recipe recipe(Config config, int rows, @Nullable Path resumeFile, Progress progress) {
    Settings.between(
        "the number of frozen layers", options.frozenLayers, 0, Transformer.layers(config));
    return new Recipe(
        options.epochs().orElse(usualEpochs(rows)),
        options.maskedEpochs,
        options.batchSize(),
        options.learningRate().orElse(usualRate(config)),
        options.warmup,
        options.weightDecay,
        options.clipNorm,
        options.dropout().orElse(0.1),
        options.frozenLayers,
        options.bfloat16,
        options.patience,
        options.seed,
        options.device,
        options.threads,
        resumeFile,
        progress);
  }

  /** A small file needs more passes to reach a useful number of steps; a stance model needs few. */
  private int usualEpochs(int rows) {
    return start != null
        ? Math.max(2, Math.min(6, 40 * options.batchSize() / rows))
        : Math.max(4, Math.min(20, 100 * options.batchSize() / rows));
  }

  private double usualRate(Config config) {
    if (rank > 0) {
      return start != null ? 3e-4 : 5e-4;
    }
    return Transformer.width(config) < 512 ? 1e-4 : 3e-5;
  }

  private String describe(Recipe recipe) {
    return String.format(
        Locale.ROOT,
        "epochs=%d batch_size=%d learning_rate=%s warm_up=%s weight_decay=%s clip_norm=%s dropout=%s frozen_layers=%d max_tokens=%d validation=%s patience=%d labels=%s masked_texts=%d masked_epochs=%d",
        recipe.epochs(),
        recipe.batchSize(),
        recipe.learningRate(),
        recipe.warmup(),
        recipe.weightDecay(),
        recipe.clipNorm(),
        recipe.dropout(),
        recipe.frozenLayers(),
        options.maxTokens,
        options.validationShare,
        recipe.patience(),
        options.labelWeights,
        options.unlabelled.size(),
        recipe.maskedEpochs());
  }

  private FineTuning.Labelled labelled(Dataset data, TargetInput input, Tokenizer tokenizer) {
    List<Tokens> rows =
        data.queries().stream().map(query -> input.encode(query, tokenizer)).toList();
    long cut = rows.stream().filter(row -> row.truncated).count();
    if (cut > 0) {
      LOG.warn(
          "{} of {} texts are cut to the model's length; the evidence model reads whole articles",
          cut,
          rows.size());
    }
    return new FineTuning.Labelled(
        rows, rows.isEmpty() ? new double[0][] : options.labelWeights.weigh(data));
  }

  private FineTuning.Unlabelled unlabelled(Tokenizer tokenizer) {
    List<Tokens> rows =
        options.unlabelled.stream().map(tokenizer::encode).filter(row -> row.length() > 2).toList();
    return new FineTuning.Unlabelled(
        rows,
        rows.isEmpty()
            ? 0
            : tokenizer
                .id("[MASK]")
                .orElseGet(
                    () ->
                        tokenizer
                            .id("<mask>")
                            .orElseThrow(
                                () ->
                                    new BadInputException(
                                        options.base
                                            + " has no mask token; train it without unlabelled texts"))));
  }
}

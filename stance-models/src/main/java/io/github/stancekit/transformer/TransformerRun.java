package io.github.stancekit.transformer;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Dataset;
import io.github.stancekit.Label;
import io.github.stancekit.StanceException;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.internal.Hashes;
import io.github.stancekit.internal.Json;
import io.github.stancekit.internal.Settings;
import io.github.stancekit.internal.Training;
import io.github.stancekit.internal.architecture.Transformer;
import io.github.stancekit.internal.checkpoint.Checkpoint;
import io.github.stancekit.internal.checkpoint.Config;
import io.github.stancekit.internal.checkpoint.Tokenizer;
import io.github.stancekit.internal.checkpoint.Tokens;
import io.github.stancekit.internal.network.Classifier;
import io.github.stancekit.internal.network.Entailment;
import io.github.stancekit.internal.network.TargetInput;
import io.github.stancekit.internal.runtime.Scratch;
import io.github.stancekit.internal.torch.FineTuning;
import io.github.stancekit.internal.torch.Recipe;
import io.github.stancekit.internal.trained.ModelCard;
import io.github.stancekit.selection.Split;
import io.github.stancekit.serving.Serving;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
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

  private final TransformerSettings options;

  TransformerRun(TransformerSettings options) {
    this.options = options;
  }

  StanceModel run(Dataset data) {
    Training.requireTrainable(data);
    Scratch scratch = Scratch.create();
    try (Checkpoint base =
            Checkpoint.open(options.base, Serving.builder().progress(options.progress).build());
        Tokenizer tokenizer =
            Tokenizer.open(
                base.tokenizer(), Math.min(options.maxTokens, base.config().maxTokens()))) {
      Fitted fitted = fit(data, base, tokenizer, scratch.folder());
      return new Classifier(
          Checkpoint.owning(scratch, options.base),
          fitted.card,
          fitted.input,
          options.maxTokens,
          Serving.builder().device(options.device).progress(options.progress).build());
    } catch (IOException e) {
      scratch.close();
      throw new StanceException("cannot train from " + options.base + ": " + e, e);
    } catch (RuntimeException e) {
      scratch.close();
      throw e;
    }
  }

  private record Fitted(ModelCard card, TargetInput input) {}

  private Fitted fit(Dataset data, Checkpoint base, Tokenizer tokenizer, Path folder)
      throws IOException {
    Optional<StanceObject> fixed = Training.fixedTarget(data);
    Optional<Entailment> entailment = Entailment.of(base.config().labels());
    boolean readsTarget =
        Objects.requireNonNullElse(
            options.targetAsInput, fixed.isEmpty() || entailment.isPresent());
    TargetInput input =
        !readsTarget
            ? TargetInput.NONE
            : entailment.isPresent() ? TargetInput.HYPOTHESIS : TargetInput.PLAIN;
    boolean mean = Objects.requireNonNullElse(options.meanPooling, entailment.isEmpty());
    List<Label> labels = data.scheme().labels();
    List<Integer> inherited =
        mean || !readsTarget
            ? List.of()
            : entailment
                .map(
                    known -> labels.stream().map(label -> known.closest(label.polarity())).toList())
                .orElse(List.of());
    Config config =
        base.config()
            .with(Transformer.MEAN_POOLING, mean)
            .with(
                "id2label",
                IntStream.range(0, labels.size())
                    .boxed()
                    .collect(Collectors.toMap(i -> i, i -> labels.get(i).name())));

    Split split =
        data.size() * options.validationShare < LEAST_VALIDATION_ROWS
            ? null
            : Split.stratified(data, options.validationShare, options.seed);
    Dataset train = split == null ? data : split.train();
    Dataset validation = split == null ? data.filter(example -> false) : split.test();
    Map<String, String> provenance = Training.provenance(data);
    Recipe recipe = recipe(config, train.size(), null);
    provenance.putAll(
        Map.of(
            "base",
            base.name(),
            "seed",
            "" + options.seed,
            "target_as_input",
            "" + readsTarget,
            "mean_pooling",
            "" + mean,
            "settings",
            describe(recipe)));
    if (options.checkpoints != null) {
      recipe =
          recipe(
              config,
              train.size(),
              options.checkpoints.resolve(
                  Hashes.sha256(new TreeMap<>(provenance) + Json.write(options.unlabelled))
                      .substring(0, 16)));
    }

    int kept =
        new FineTuning(base, config, recipe)
            .run(
                labelled(train, input, tokenizer),
                labelled(validation, input, tokenizer),
                unlabelled(tokenizer),
                inherited,
                folder.resolve(Checkpoint.WEIGHTS));
    provenance.put("kept_epoch", Integer.toString(kept));
    Files.writeString(folder.resolve(Checkpoint.CONFIG), config.toString());
    Files.copy(base.tokenizer(), folder.resolve(Checkpoint.TOKENIZER));
    return new Fitted(
        new ModelCard(data.scheme(), fixed, Collections.unmodifiableMap(provenance)), input);
  }

  private Recipe recipe(Config config, int rows, @Nullable Path resumeFile) {
    Settings.between(
        "the number of frozen layers", options.frozenLayers, 0, Transformer.layers(config));
    // A small file needs more passes to reach a useful number of steps.
    int epochs =
        options.epochs > 0
            ? options.epochs
            : Math.max(4, Math.min(20, 100 * options.batchSize / rows));
    double rate =
        options.learningRate > 0
            ? options.learningRate
            : Transformer.width(config) < 512 ? 1e-4 : 3e-5;
    return new Recipe(
        epochs,
        options.maskedEpochs,
        options.batchSize,
        rate,
        options.warmup,
        options.weightDecay,
        options.clipNorm,
        options.dropout,
        options.frozenLayers,
        options.patience,
        options.seed,
        options.device,
        resumeFile,
        options.progress);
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

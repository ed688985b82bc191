package io.github.stancekit.internal.torch;

import ai.djl.pytorch.jni.JniUtils;
import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.architecture.Family;
import io.github.stancekit.internal.architecture.Output;
import io.github.stancekit.internal.architecture.Transformer;
import io.github.stancekit.internal.checkpoint.Adapter;
import io.github.stancekit.internal.checkpoint.Checkpoint;
import io.github.stancekit.internal.checkpoint.Config;
import io.github.stancekit.internal.checkpoint.SafeTensors;
import io.github.stancekit.internal.checkpoint.Tokens;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of fine-tuning, from a checkpoint's weights to new ones or to an adapter. */
public final class FineTuning {
  /** PyTorch has one random generator for the process, so seeded runs take turns. */
  private static final ReentrantLock TURN = new ReentrantLock();

  private static final Pattern LAYER = Pattern.compile("(?<!decoder)\\.layers?\\.(\\d+)\\.");

  /** Sequences, each with a weight for every label. */
  public static final class Labelled {
    private final List<Tokens> rows;
    private final double[][] targets;

    public Labelled(List<Tokens> rows, double[][] targets) {
      this.rows = rows;
      this.targets = targets;
    }
  }

  /** Sequences to learn the language from, and the id of the mask token. */
  public record Unlabelled(List<Tokens> rows, int mask) {}

  private final Checkpoint base;
  private final Config config;
  private final Recipe recipe;

  /** Takes the config of the model to be made. */
  public FineTuning(Checkpoint base, Config config, Recipe recipe) {
    this.base = base;
    this.config = config;
    this.recipe = recipe;
  }

  /** A trained adapter, and the number of the epoch that it is from. */
  public record Adapted(Adapter adapter, int keptEpoch) {}

  private interface Job<T> {
    T run(Weights weights, Vocabulary vocabulary) throws IOException;
  }

  /**
   * Trains every weight that is not frozen, and writes the weights in half precision.
   *
   * @param inherited for each label, the base classifier's output to start from, or nothing
   * @return the number of the epoch that was kept
   */
  public int run(
      Labelled train, Labelled validation, Unlabelled unlabelled, List<Integer> inherited, Path out)
      throws IOException {
    return withWeights(
        Stream.of(train.rows, validation.rows, unlabelled.rows).flatMap(List::stream),
        unlabelled.mask,
        (weights, vocabulary) -> {
          LabelOutputs outputs = LabelOutputs.oneEach(train.targets[0].length);
          Heads heads = new Heads(weights, config, recipe.seed());
          heads.addClassifier(outputs.count(), inherited);
          Path labelState = stateFile("labels");
          // Once the labels' phase has saved its state, that holds every weight the first phase
          // changed.
          if (!unlabelled.rows.isEmpty() && (labelState == null || !Files.exists(labelState))) {
            heads.addMasked(vocabulary);
            learnLanguage(weights, vocabulary, unlabelled);
          }
          int kept = learnLabels(weights, vocabulary, train, validation, outputs, this::isFrozen);
          write(weights, used(weights, vocabulary, train), vocabulary, out);
          return kept;
        });
  }

  /**
   * Trains only an adapter and a head.
   *
   * @param inherited for each output, the one of the base or of {@code start} to start from, or
   *     nothing
   * @param start the adapter to go on from, or null for a fresh one of this rank
   */
  public Adapted adapt(
      Labelled train,
      Labelled validation,
      LabelOutputs outputs,
      List<Integer> inherited,
      int rank,
      @Nullable Adapter start)
      throws IOException {
    Family family = Family.of(config);
    return withWeights(
        Stream.concat(train.rows.stream(), validation.rows.stream()),
        0,
        (weights, vocabulary) -> {
          if (start == null) {
            LowRankTerms.addFresh(
                weights,
                rank,
                name -> !isFrozen(name) && !name.startsWith(family.head().output() + ".weight"),
                recipe.seed());
          } else {
            LowRankTerms.add(weights, start);
          }
          new Heads(weights, config, recipe.seed()).addClassifier(outputs.count(), inherited);
          Predicate<String> ofBase =
              name -> !weights.isSupplied(name) || name.equals(family.tokenTable());
          int kept =
              learnLabels(
                  weights, vocabulary, train, validation, outputs, ofBase.or(this::isFrozen));
          Set<String> names = used(weights, vocabulary, train);
          names.removeIf(ofBase);
          return new Adapted(LowRankTerms.take(weights, names), kept);
        });
  }

  /** Returns, for each of some adapters on the base, its scores for the rows. */
  public List<List<float[]>> scores(List<Adapter> adapters, List<Tokens> rows) throws IOException {
    return withWeights(
        rows.stream(),
        0,
        (weights, vocabulary) -> {
          List<List<float[]>> scores = new ArrayList<>();
          for (Adapter adapter : adapters) {
            LowRankTerms.add(weights, adapter);
            scores.add(
                new TorchBackend(weights, config, Output.LOGITS).run(vocabulary.renumber(rows)));
          }
          return scores;
        });
  }

  /** Loads the base, with only the tokens of these rows, for one job. */
  private <T> T withWeights(Stream<Tokens> rows, int mask, Job<T> job) throws IOException {
    TURN.lock();
    try (SafeTensors source = base.openWeights();
        Weights weights = new Weights(recipe.device(), source)) {
      Vocabulary vocabulary = new Vocabulary(rows, mask);
      String table = Family.of(config).tokenTable();
      int width = Transformer.width(config);
      weights.put(table, vocabulary.gather(source, table, width), vocabulary.size(), width);
      T result = onThreads(job, weights, vocabulary);
      for (Path state :
          Stream.of(stateFile("labels"), stateFile("language")).filter(Objects::nonNull).toList()) {
        Files.deleteIfExists(state);
      }
      return result;
    } finally {
      TURN.unlock();
    }
  }

  private <T> T onThreads(Job<T> job, Weights weights, Vocabulary vocabulary) throws IOException {
    if (recipe.threads() == 0) {
      return job.run(weights, vocabulary);
    }
    int usual = JniUtils.getNumThreads();
    JniUtils.setNumThreads(recipe.threads());
    try {
      return job.run(weights, vocabulary);
    } finally {
      JniUtils.setNumThreads(usual);
    }
  }

  private void learnLanguage(Weights weights, Vocabulary vocabulary, Unlabelled unlabelled)
      throws IOException {
    Objective masked =
        new MaskedObjective(
            config,
            weights,
            vocabulary.renumber(unlabelled.rows),
            vocabulary.renumber(unlabelled.mask));
    try (TrainingLoop loop =
        new TrainingLoop(weights, masked, recipe, this::isFrozen, stateFile("language"))) {
      loop.run("Learning the texts' language (steps)", recipe.maskedEpochs(), null);
    }
  }

  private int learnLabels(
      Weights weights,
      Vocabulary vocabulary,
      Labelled train,
      Labelled validation,
      LabelOutputs outputs,
      Predicate<String> frozen)
      throws IOException {
    TorchBackend network = new TorchBackend(weights, config, Output.LOGITS);
    List<Tokens> held = vocabulary.renumber(validation.rows);
    Objective objective =
        new SoftLabelObjective(config, vocabulary.renumber(train.rows), train.targets, outputs);
    try (TrainingLoop loop =
        new TrainingLoop(weights, objective, recipe, frozen, stateFile("labels"))) {
      return loop.run(
          "Training (steps)",
          recipe.epochs(),
          held.isEmpty() ? null : () -> accuracy(network.run(held), outputs, validation.targets));
    }
  }

  /** Returns the names of the tensors that prediction reads. */
  private Set<String> used(Weights weights, Vocabulary vocabulary, Labelled train) {
    TorchBackend network = new TorchBackend(weights, config, Output.LOGITS);
    return weights.usedBy(() -> network.run(vocabulary.renumber(train.rows.subList(0, 1))));
  }

  private @Nullable Path stateFile(String phase) {
    return recipe.resumeFile() == null
        ? null
        : Path.of(recipe.resumeFile() + "-" + phase + ".safetensors");
  }

  private boolean isFrozen(String name) {
    Matcher layer = LAYER.matcher(name);
    return layer.find()
        ? Integer.parseInt(layer.group(1)) < recipe.frozenLayers()
        : recipe.frozenLayers() > 0 && name.matches("(embeddings|encoder|shared)\\..*");
  }

  /** With soft labels, a prediction earns the weight that its label has. */
  private static double accuracy(List<float[]> logits, LabelOutputs outputs, double[][] targets) {
    double earned = 0;
    for (int row = 0; row < targets.length; row++) {
      earned += targets[row][outputs.likeliest(logits.get(row))];
    }
    return earned / Math.max(1e-12, Arrays.stream(targets).flatMapToDouble(Arrays::stream).sum());
  }

  private void write(Weights weights, Set<String> names, Vocabulary vocabulary, Path out) {
    String table = Family.of(config).tokenTable();
    Map<String, long[]> shapes = new LinkedHashMap<>();
    names.forEach(
        name ->
            shapes.put(
                name,
                name.equals(table)
                    ? weights.source().shape(name)
                    : weights.get(name).getShape().getShape()));
    SafeTensors.write(
        out,
        shapes,
        name -> {
          float[] values = Weights.read(weights.get(name));
          for (float value : values) {
            if (!(Math.abs(value) < 65504)) {
              throw new BadInputException(
                  "the weights grew without bound; lower the learning rate, which is "
                      + recipe.learningRate());
            }
          }
          return name.equals(table)
              ? vocabulary.scatter(values, weights.source().floats(table))
              : values;
        },
        true);
  }
}

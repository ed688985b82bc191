package io.github.stancekit.internal.onnx;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Progress;
import io.github.stancekit.internal.architecture.Backend;
import io.github.stancekit.internal.architecture.Output;
import io.github.stancekit.internal.architecture.Transformer;
import io.github.stancekit.internal.checkpoint.Checkpoint;
import io.github.stancekit.internal.checkpoint.Config;
import io.github.stancekit.internal.checkpoint.SafeTensors;
import io.github.stancekit.internal.checkpoint.Tokenizer;
import io.github.stancekit.internal.checkpoint.Tokens;
import io.github.stancekit.internal.hub.PinnedModels;
import io.github.stancekit.serving.Precision;
import io.github.stancekit.serving.Serving;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.FileUtils;

/** Writes a checkpoint's graph, in the fastest arithmetic that is exact enough for it. */
public final class Conversion {
  /** A wider model gains little from lean rounding, and is slow to convert twice. */
  private static final int WIDEST_LEAN = 512;

  /** The default's base. {@code TransformerComparison} measures it, so that no first start must. */
  private static final PinnedModels FIT_FOR_FIXED_SCALES = PinnedModels.READER;

  /** How far lean outputs may lie from the unrounded ones, as a share of their length. */
  private static final double LEAN_ERROR_LIMIT = 0.06;

  private static final List<String> PROBES =
      List.of(
          "No, and I never will!!! #enough @council",
          "The committee meets again on 14 March to hear both sides.",
          "Critics call the plan a waste, but it has already cut accidents by a third.",
          "Why would anyone trust them? They promised lower bills, and ours have doubled.",
          "\"The evidence is clear,\" the study's authors wrote. Others are less sure, and say that"
              + " the sample was too small to show anything about the country as a whole.");

  private final Checkpoint checkpoint;
  private final Output output;
  private final Serving serving;

  Conversion(Checkpoint checkpoint, Output output, Serving serving) {
    this.checkpoint = checkpoint;
    this.output = output;
    this.serving = serving;
  }

  void write(Path folder) throws IOException {
    if (serving.precision() != Precision.INT8) {
      write(folder, Arithmetic.FLOAT);
    } else if (checkpoint.name().startsWith(FIT_FOR_FIXED_SCALES.repository() + "@")) {
      write(folder, Arithmetic.FIXED_SCALES);
    } else if (Transformer.width(checkpoint.config()) > WIDEST_LEAN
        || !(writeLean(folder) <= LEAN_ERROR_LIMIT)) {
      write(folder, Arithmetic.GUARDED);
    }
  }

  /** Writes the lean graph, and returns its error on a few texts. */
  private double writeLean(Path folder) throws IOException {
    List<Tokens> probes;
    try (Tokenizer tokenizer =
        Tokenizer.open(checkpoint.tokenizer(), checkpoint.config().maxTokens())) {
      probes = PROBES.stream().map(tokenizer::encode).toList();
    }
    Path unrounded = Files.createDirectory(folder.resolveSibling("unrounded"));
    List<float[]> exact = answers(unrounded, Arithmetic.FLOAT, probes);
    FileUtils.deleteQuietly(unrounded.toFile());
    return error(answers(folder, Arithmetic.LEAN, probes), exact);
  }

  /** Returns the distance between two lists of outputs, as a share of the exact ones' length. */
  public static double error(List<float[]> rounded, List<float[]> exact) {
    double errors = 0;
    double squares = 0;
    for (int row = 0; row < exact.size(); row++) {
      for (int i = 0; i < exact.get(row).length; i++) {
        errors += Math.pow(rounded.get(row)[i] - exact.get(row)[i], 2);
        squares += Math.pow(exact.get(row)[i], 2);
      }
    }
    return Math.sqrt(errors / squares);
  }

  private List<float[]> answers(Path folder, Arithmetic arithmetic, List<Tokens> probes)
      throws IOException {
    write(folder, arithmetic);
    try (Backend backend = new OnnxBackend(folder.resolve(GraphFile.GRAPH), true, output, 1)) {
      return backend.run(probes);
    }
  }

  void write(Path folder, Arithmetic arithmetic) throws IOException {
    // Floats that only check an eight-bit graph are no conversion to tell of.
    Progress progress =
        arithmetic == Arithmetic.FLOAT && serving.precision() == Precision.INT8
            ? Progress.NONE
            : serving.progress();
    Config config = checkpoint.config();
    int layers =
        Transformer.layers(config)
            + (output == Output.LOGITS ? (int) config.number("decoder_layers", 0) : 0);
    AtomicInteger done = new AtomicInteger();
    try (SafeTensors weights = checkpoint.openWeights();
        GraphFile graph = new GraphFile(folder)) {
      OnnxOps ops =
          new OnnxOps(
              graph,
              weights,
              config.maxTokens(),
              arithmetic,
              () ->
                  progress.update("Converting the model (layers)", done.incrementAndGet(), layers));
      graph.finish(ops.output(new Transformer<>(config, ops).forward(output)));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (IndexOutOfBoundsException e) {
      throw new BadInputException(
          "the weights of " + checkpoint.name() + " do not fit its config; fetch it again", e);
    }
  }
}

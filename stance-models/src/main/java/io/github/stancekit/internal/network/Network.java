package io.github.stancekit.internal.network;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Query;
import io.github.stancekit.StanceException;
import io.github.stancekit.internal.architecture.Backend;
import io.github.stancekit.internal.architecture.Output;
import io.github.stancekit.internal.checkpoint.Checkpoint;
import io.github.stancekit.internal.checkpoint.Tokenizer;
import io.github.stancekit.internal.checkpoint.Tokens;
import io.github.stancekit.internal.onnx.OnnxBackend;
import io.github.stancekit.internal.runtime.Gate;
import io.github.stancekit.internal.runtime.Workers;
import io.github.stancekit.internal.torch.TorchBackend;
import io.github.stancekit.internal.torch.TorchInstall;
import io.github.stancekit.modelfile.ModelWriter;
import io.github.stancekit.serving.Serving;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A transformer ready to run. Thread-safe, and safe to close while it is in use. */
public final class Network implements AutoCloseable {

  /** The output for one sequence. */
  public static final class Result {
    public final float[] values;
    public final boolean truncated;

    private Result(float[] values, boolean truncated) {
      this.values = values;
      this.truncated = truncated;
    }

    /** Returns a classifier's scores, refusing a number of them that does not match its labels. */
    public double[] logits(int labels) {
      if (values.length != labels) {
        throw new BadInputException(
            "the model gives "
                + values.length
                + " scores for "
                + labels
                + " labels; name each label once, in order");
      }
      return IntStream.range(0, labels).mapToDouble(i -> values[i]).toArray();
    }
  }

  /** More than a template and the markers add to a query. */
  private static final int SPARE_TOKENS = 100;

  private final Gate gate = new Gate("the model is closed");
  private final Checkpoint checkpoint;
  private final Tokenizer tokenizer;
  private final Backend backend;
  private final int maxTokens;

  private Network(Checkpoint checkpoint, Tokenizer tokenizer, Backend backend, int maxTokens) {
    this.maxTokens = Math.min(maxTokens, checkpoint.config().maxTokens());
    this.checkpoint = checkpoint;
    this.tokenizer = tokenizer;
    this.backend = backend;
  }

  /** Loads a checkpoint and takes it over: it is closed with the network, or at once on failure. */
  public static Network open(Checkpoint checkpoint, Output output, Serving serving, int maxTokens) {
    // The tokenizer and the weights each take most of a second, so they load side by side.
    CompletableFuture<Tokenizer> tokenizer =
        Workers.start(
            () ->
                Tokenizer.open(
                    checkpoint.tokenizer(), Math.min(maxTokens, checkpoint.config().maxTokens())));
    Backend backend = null;
    try {
      backend = backend(checkpoint, output, serving);
      return new Network(checkpoint, Workers.await(tokenizer), backend, maxTokens);
    } catch (RuntimeException e) {
      tokenizer.thenAccept(Tokenizer::close).exceptionally(ignored -> null).join();
      if (backend != null) {
        backend.close();
      }
      checkpoint.close();
      throw e;
    }
  }

  private static Backend backend(Checkpoint checkpoint, Output output, Serving serving) {
    try {
      return TorchInstall.serves(serving.device())
          ? TorchBackend.open(checkpoint, output, serving.device())
          : OnnxBackend.open(checkpoint, output, serving);
    } catch (IOException e) {
      throw new StanceException("cannot prepare " + checkpoint.name() + ": " + e, e);
    }
  }

  public Checkpoint checkpoint() {
    return checkpoint;
  }

  /** Runs the sequences that {@code encode} makes, and returns a result for each, in order. */
  public List<Result> run(Function<Tokenizer, List<Tokens>> encode) {
    return gate.use(
        () -> {
          List<Tokens> sequences = encode.apply(tokenizer);
          List<float[]> values = backend.run(sequences);
          List<Result> results = new ArrayList<>(values.size());
          for (int i = 0; i < values.size(); i++) {
            results.add(new Result(values.get(i), sequences.get(i).truncated));
          }
          return results;
        });
  }

  /** Tells whether the sequences that {@code encode} makes of a query are whole. */
  public boolean fits(Query query, Function<Tokenizer, List<Tokens>> encode) {
    String all =
        query.document().fullText() + query.document().context().orElse("") + query.target().text();
    // No token is shorter than a byte, so most rows need not be tokenized twice.
    return all.getBytes(StandardCharsets.UTF_8).length + SPARE_TOKENS <= maxTokens
        || gate.use(() -> encode.apply(tokenizer).stream().noneMatch(tokens -> tokens.truncated));
  }

  public void writeTo(ModelWriter out) {
    gate.use(
        () -> {
          checkpoint.writeTo(out);
          return out;
        });
  }

  @Override
  public void close() {
    gate.close(
        () -> {
          backend.close();
          tokenizer.close();
          checkpoint.close();
        });
  }
}

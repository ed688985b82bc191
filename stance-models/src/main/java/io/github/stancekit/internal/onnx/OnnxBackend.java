package io.github.stancekit.internal.onnx;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxValue;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import com.google.common.collect.Lists;
import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.architecture.Backend;
import io.github.stancekit.internal.architecture.Output;
import io.github.stancekit.internal.checkpoint.Checkpoint;
import io.github.stancekit.internal.checkpoint.Tokens;
import io.github.stancekit.internal.passages.UnitVectors;
import io.github.stancekit.internal.runtime.Natives;
import io.github.stancekit.internal.runtime.Workers;
import io.github.stancekit.internal.text.Texts;
import io.github.stancekit.serving.Serving;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Runs a graph with ONNX Runtime, with no padding and one call to a core. */
public final class OnnxBackend implements Backend {
  /**
   * Sequences of one length share a call up to this many tokens, past which products gain little.
   */
  private static final int PACKED_TOKENS = 192;

  private final Sessions sessions;
  private final Output output;
  private final int threads;
  private final boolean packs;
  private final SharedCalls shared = new SharedCalls(PACKED_TOKENS, rows -> call(rows, 1));

  /**
   * With {@code packs}, the graph is one of ours, in which sequences can share a call and leave no
   * trace in each other's answers.
   */
  OnnxBackend(Path file, boolean packs, Output output, int threads) {
    sessions = Natives.call(() -> new Sessions(file, threads));
    this.packs = packs;
    this.output = output;
    this.threads = threads;
  }

  public static OnnxBackend open(Checkpoint checkpoint, Output output, Serving serving)
      throws IOException {
    // A runtime that cannot load should say so before a conversion, and not after it.
    Natives.run(OnnxEnvironment::get);
    if (checkpoint.isExport()) {
      return new OnnxBackend(checkpoint.weights(), false, output, serving.threads());
    }
    return new GraphCache(checkpoint, output, serving)
        .load(file -> new OnnxBackend(file, true, output, serving.threads()));
  }

  @Override
  public List<float[]> run(List<Tokens> sequences) {
    if (packs && sequences.size() == 1) {
      return shared.run(sequences);
    }
    List<List<Integer>> calls = calls(sequences);
    if (packs && calls.size() == 1) {
      return shared.run(sequences);
    }
    float[][] results = new float[sequences.size()][];
    Workers.forEach(
        calls.size(),
        threads,
        i -> {
          List<Integer> rows = calls.get(i);
          float[][] outputs = call(rows.stream().map(sequences::get).toList(), calls.size());
          for (int row = 0; row < outputs.length; row++) {
            results[rows.get(row)] = outputs[row];
          }
        });
    return Arrays.asList(results);
  }

  /** Shares the rows out among calls. The longest go first, so that the cores finish together. */
  private List<List<Integer>> calls(List<Tokens> sequences) {
    Map<Integer, List<Integer>> byLength = new TreeMap<>(Comparator.reverseOrder());
    for (int i = 0; i < sequences.size(); i++) {
      byLength.computeIfAbsent(sequences.get(i).length(), any -> new ArrayList<>()).add(i);
    }
    List<List<Integer>> calls = new ArrayList<>();
    byLength.forEach(
        (length, rows) -> {
          int size =
              packs
                  ? Math.max(
                      1, Math.min(PACKED_TOKENS / Math.max(1, length), sequences.size() / threads))
                  : 1;
          calls.addAll(Lists.partition(rows, size));
        });
    return calls;
  }

  /** Makes one of a caller's calls, on the idle cores too if its other calls leave them free. */
  private float[][] call(List<Tokens> sequences, int callsInAll) {
    int idle = Math.min(threads - callsInAll, Workers.idleCores());
    return Natives.call(() -> call(sessions.leaving(idle), sequences));
  }

  private float[][] call(OrtSession session, List<Tokens> sequences) {
    Map<String, OnnxTensor> inputs = new HashMap<>();
    try {
      for (String name : session.getInputNames()) {
        inputs.put(name, tensor(name, sequences));
      }
      try (OrtSession.Result result = session.run(inputs)) {
        return packs ? rows((OnnxTensor) result.get(0), sequences.size()) : exported(result.get(0));
      }
    } catch (OrtException e) {
      throw new BadInputException(
          "the model cannot run ("
              + Sessions.firstLine(e)
              + "); its weights, config and tokenizer do not belong together",
          e);
    } finally {
      inputs.values().forEach(OnnxTensor::close);
    }
  }

  /** Flat buffers spare a lone row the reflection with which the runtime copies nested arrays. */
  private static OnnxTensor tensor(String name, List<Tokens> sequences) throws OrtException {
    int length = sequences.get(0).length();
    LongBuffer values =
        ByteBuffer.allocateDirect(sequences.size() * length * Long.BYTES)
            .order(ByteOrder.nativeOrder())
            .asLongBuffer();
    for (Tokens sequence : sequences) {
      values.put(input(name, sequence));
    }
    return OnnxTensor.createTensor(
        OnnxEnvironment.get(), values.flip(), new long[] {sequences.size(), length});
  }

  private static float[][] rows(OnnxTensor output, int count) {
    FloatBuffer values = output.getFloatBuffer();
    float[][] rows = new float[count][values.remaining() / count];
    for (float[] row : rows) {
      values.get(row);
    }
    return rows;
  }

  /** Reads what someone else's graph gave for one sequence. */
  private float[][] exported(OnnxValue result) throws OrtException {
    Object value = result.getValue();
    if (value instanceof float[][] rows) {
      return Arrays.copyOf(rows, 1);
    }
    if (value instanceof float[][][] tokenVectors && output != Output.LOGITS) {
      return new float[][] {
        output == Output.MEAN ? UnitVectors.mean(List.of(tokenVectors[0])) : tokenVectors[0][0]
      };
    }
    throw new BadInputException(
        "the ONNX export does not give a score for each label; choose a sequence classifier");
  }

  private static long[] input(String name, Tokens tokens) {
    return switch (name) {
      case OnnxOps.IDS, "input_ids" -> tokens.ids;
      case OnnxOps.TYPES, "token_type_ids" -> tokens.types;
      case "attention_mask" -> Arrays.stream(tokens.ids).map(id -> 1).toArray();
      default ->
          throw new BadInputException(
              "the ONNX export needs the input "
                  + Texts.quote(name)
                  + ", which a text classifier does not have");
    };
  }

  @Override
  public void close() {
    Natives.run(sessions::close);
  }
}

package io.github.stancekit.internal.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import ai.onnxruntime.platform.Fp16Conversions;
import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.BadInputException;
import io.github.stancekit.StanceException;
import io.github.stancekit.internal.files.AtomicFile;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.text.Texts;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Reads and writes the safetensors format, a tensor at a time. The header is untrusted. Names lose
 * the prefix of their task's wrapper, so that a bare and a fine-tuned checkpoint read alike.
 */
public sealed class SafeTensors implements Closeable permits MergedTensors {
  private static final int HEADER_LIMIT = 4 << 20;
  private static final int CHUNK = 1 << 20;
  private static final Map<String, Integer> WIDTHS = Map.of("F32", 4, "F16", 2, "BF16", 2);
  private static final Pattern WRAPPER =
      Pattern.compile("^(bert|roberta|distilbert|deberta|model)\\.");

  private record Entry(String type, List<Long> shape, long start, int count) {}

  private final Path path;
  private final RandomAccessFile file;
  private final Map<String, Entry> entries = new LinkedHashMap<>();

  public SafeTensors(Path path) throws IOException {
    this.path = path;
    file = new RandomAccessFile(path.toFile(), "r");
    try {
      readHeader();
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  private void readHeader() throws IOException {
    long length = file.length() < Long.BYTES ? -1 : Long.reverseBytes(file.readLong());
    if (length < 2 || length > Math.min(HEADER_LIMIT, file.length() - Long.BYTES)) {
      throw damaged("its header's length is impossible");
    }
    byte[] json = new byte[(int) length];
    file.readFully(json);
    long data = Long.BYTES + length;
    long claimed = 0;
    for (Map.Entry<String, JsonNode> field :
        Json.parse(new String(json, UTF_8), "the header of " + path).properties()) {
      JsonNode tensor = field.getValue();
      Integer width = WIDTHS.get(tensor.path("dtype").asText());
      if (width == null || field.getKey().equals("__metadata__")) {
        continue;
      }
      List<Long> shape = new ArrayList<>();
      tensor.path("shape").forEach(size -> shape.add(size.asLong(-1)));
      double count =
          shape.stream()
              .mapToDouble(size -> size < 1 ? Double.NaN : (double) size)
              .reduce(1, (a, b) -> a * b);
      long start = tensor.path("data_offsets").path(0).asLong(-1);
      long end = tensor.path("data_offsets").path(1).asLong(-1);
      claimed += end - start;
      if (start < 0
          || end < start
          || Math.max(end, claimed) > file.length() - data
          || count * width != (double) (end - start)
          || count > 1 << 29) {
        throw damaged(
            "the size that its header gives for "
                + Texts.quote(field.getKey())
                + " does not fit the file");
      }
      String name =
          WRAPPER
              .matcher(field.getKey())
              .replaceFirst("")
              .replaceFirst("\\.gamma$", ".weight")
              .replaceFirst("\\.beta$", ".bias");
      entries.put(name, new Entry(tensor.path("dtype").asText(), shape, data + start, (int) count));
    }
  }

  private BadInputException damaged(String cause) {
    return new BadInputException(
        path + " is cut short or damaged: " + cause + "; delete it and fetch it again");
  }

  public Set<String> names() {
    return entries.keySet();
  }

  private Entry entry(String name) {
    Entry entry = entries.get(name);
    if (entry == null) {
      throw new BadInputException(
          path
              + " has no tensor "
              + name
              + "; the weights do not fit the config, or the model lacks this head");
    }
    return entry;
  }

  public long[] shape(String name) {
    return entry(name).shape.stream().mapToLong(Long::longValue).toArray();
  }

  /** Returns a matrix's rows and columns, refusing a tensor of another rank. */
  public int[] matrixShape(String name) {
    long[] shape = shape(name);
    if (shape.length != 2) {
      throw damaged(name + " is not a matrix");
    }
    return new int[] {(int) shape[0], (int) shape[1]};
  }

  public int count(String name) {
    return entry(name).count;
  }

  public boolean isHalf(String name) {
    return entry(name).type.equals("F16");
  }

  public float[] floats(String name) {
    return floats(name, 0, count(name));
  }

  /** Reads a run of a tensor's values. */
  public synchronized float[] floats(String name, int from, int count) {
    Entry entry = entry(name);
    Objects.checkFromIndexSize(from, count, entry.count);
    if (count > Runtime.getRuntime().maxMemory() / 8) {
      throw new BadInputException(
          path + ": the tensor " + name + " is over the limit of half the heap; raise -Xmx");
    }
    int width = entry.type.equals("F32") ? 4 : 2;
    boolean half = entry.type.equals("F16");
    float[] values = new float[count];
    ByteBuffer bytes =
        ByteBuffer.allocate(Math.min(count, CHUNK) * width).order(ByteOrder.LITTLE_ENDIAN);
    try {
      file.seek(entry.start + (long) from * width);
      for (int done = 0; done < count; done += CHUNK) {
        int size = Math.min(CHUNK, count - done);
        file.readFully(bytes.array(), 0, size * width);
        if (width == 4) {
          bytes.asFloatBuffer().get(values, done, size);
          continue;
        }
        for (int i = 0; i < size; i++) {
          short bits = bytes.getShort(2 * i);
          values[done + i] =
              half ? Halves.VALUES[bits & 0xFFFF] : Fp16Conversions.bf16ToFloat(bits);
        }
      }
    } catch (IOException e) {
      throw new StanceException("cannot read " + path + ": " + e, e);
    }
    return values;
  }

  /** Copies a tensor out without holding it: as it is if {@link #isHalf}, else as 32-bit floats. */
  public synchronized void copy(String name, OutputStream out) throws IOException {
    int count = count(name);
    if (!isHalf(name)) {
      for (int from = 0; from < count; from += CHUNK) {
        write(floats(name, from, Math.min(CHUNK, count - from)), false, out);
      }
      return;
    }
    file.seek(entry(name).start);
    byte[] bytes = new byte[2 * CHUNK];
    for (int from = 0; from < count; from += CHUNK) {
      int size = 2 * Math.min(CHUNK, count - from);
      file.readFully(bytes, 0, size);
      out.write(bytes, 0, size);
    }
  }

  /** Writes tensors in the order of {@code shapes}, asking for the values of one at a time. */
  public static void write(
      Path file, Map<String, long[]> shapes, Function<String, float[]> values, boolean half) {
    Map<String, Object> header = new LinkedHashMap<>();
    long offset = 0;
    for (Map.Entry<String, long[]> tensor : shapes.entrySet()) {
      long end =
          offset + (half ? 2 : 4) * Arrays.stream(tensor.getValue()).reduce(1, (a, b) -> a * b);
      header.put(
          tensor.getKey(),
          new TreeMap<>(
              Map.of(
                  "dtype",
                  half ? "F16" : "F32",
                  "shape",
                  Arrays.stream(tensor.getValue()).boxed().toList(),
                  "data_offsets",
                  List.of(offset, end))));
      offset = end;
    }
    byte[] json = Json.write(header).getBytes(UTF_8);
    AtomicFile.write(
        file,
        out -> {
          new DataOutputStream(out).writeLong(Long.reverseBytes(json.length));
          out.write(json);
          for (String name : shapes.keySet()) {
            write(values.apply(name), half, out);
          }
        });
  }

  /** Writes little-endian floats of 16 or 32 bits. */
  public static void write(float[] values, boolean half, OutputStream out) throws IOException {
    ByteBuffer bytes =
        ByteBuffer.allocate(Math.min(values.length, CHUNK) * 4).order(ByteOrder.LITTLE_ENDIAN);
    for (int from = 0; from < values.length; from += CHUNK) {
      int size = Math.min(CHUNK, values.length - from);
      if (half) {
        for (int i = 0; i < size; i++) {
          bytes.putShort(2 * i, Fp16Conversions.floatToFp16(values[from + i]));
        }
      } else {
        bytes.asFloatBuffer().put(values, from, size);
      }
      out.write(bytes.array(), 0, size * (half ? 2 : 4));
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  /** Every 16-bit float, since looking one up is several times faster than converting it. */
  private static final class Halves {
    static final float[] VALUES = new float[1 << 16];

    static {
      for (int bits = 0; bits < VALUES.length; bits++) {
        VALUES[bits] = Fp16Conversions.fp16ToFloat((short) bits);
      }
    }
  }
}

package io.github.stancekit.internal.checkpoint;

import ai.onnxruntime.platform.Fp16Conversions;
import com.google.common.hash.Hashing;
import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.files.Hashes;
import io.github.stancekit.modelfile.ModelReader;
import io.github.stancekit.modelfile.ModelWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A change to a checkpoint, in half precision: a low-rank term (Hu et al., 2022) for some linear
 * maps, and whole tensors for the head. The map {@code N} has the weights {@code N.weight + N.up ·
 * N.down}.
 */
public final class Adapter {
  /** The suffix of a matrix of rank by inputs. */
  public static final String DOWN = ".down";

  /** The suffix of a matrix of outputs by rank. */
  public static final String UP = ".up";

  private static final String SHAPES = "shapes.json";
  private static final String VALUES = "adapter.f16";
  private static final float LARGEST_HALF = 65504;

  private final Map<String, long[]> shapes;
  private final Map<String, Integer> starts = new LinkedHashMap<>();
  private final byte[] halves;

  private Adapter(Map<String, long[]> shapes, byte[] halves) {
    this.shapes = shapes;
    this.halves = halves;
    int start = 0;
    for (Map.Entry<String, long[]> tensor : shapes.entrySet()) {
      starts.put(tensor.getKey(), start);
      start = Math.addExact(start, count(tensor.getValue()));
    }
    if (2L * start != halves.length) {
      throw new IllegalArgumentException("the adapter's shapes do not match its size");
    }
  }

  /** Rounds the tensors, asking for the values of one at a time. */
  public static Adapter of(Map<String, long[]> shapes, Function<String, float[]> values) {
    ByteBuffer bytes =
        ByteBuffer.allocate(2 * shapes.values().stream().mapToInt(Adapter::count).sum())
            .order(ByteOrder.LITTLE_ENDIAN);
    for (String name : shapes.keySet()) {
      for (float value : values.apply(name)) {
        if (!(Math.abs(value) < LARGEST_HALF)) {
          throw new BadInputException("the weights grew without bound; lower the learning rate");
        }
        bytes.putShort(Fp16Conversions.floatToFp16(value));
      }
    }
    return new Adapter(new LinkedHashMap<>(shapes), bytes.array());
  }

  /**
   * Moves the low-rank terms this share of the way back to those that their training started from.
   * The head stays.
   */
  public Adapter toward(Adapter start, double share) {
    return of(
        shapes,
        name -> {
          float[] values = floats(name);
          if (name.endsWith(DOWN) || name.endsWith(UP)) {
            float[] earlier = start.floats(name);
            for (int i = 0; i < values.length; i++) {
              values[i] += (float) (share * (earlier[i] - values[i]));
            }
          }
          return values;
        });
  }

  private static int count(long[] shape) {
    return Math.toIntExact(
        Arrays.stream(shape).map(size -> Math.max(size, 0)).reduce(1, Math::multiplyExact));
  }

  public Set<String> names() {
    return Collections.unmodifiableSet(shapes.keySet());
  }

  public long[] shape(String name) {
    return Objects.requireNonNull(shapes.get(name), name).clone();
  }

  public float[] floats(String name) {
    ByteBuffer bytes = ByteBuffer.wrap(halves).order(ByteOrder.LITTLE_ENDIAN);
    int start = Objects.requireNonNull(starts.get(name), name);
    float[] values = new float[count(shape(name))];
    for (int i = 0; i < values.length; i++) {
      values[i] = Fp16Conversions.fp16ToFloat(bytes.getShort(2 * (start + i)));
    }
    return values;
  }

  /** Returns the rank of the low-rank terms. */
  public int rank() {
    return names().stream()
        .filter(name -> name.endsWith(DOWN))
        .mapToInt(name -> (int) shape(name)[0])
        .max()
        .orElse(0);
  }

  /** Returns a hash of everything in it, which names the graph that it is merged into. */
  public String hash() {
    return Hashes.sha256(describeShapes() + Hashing.sha256().hashBytes(halves).toString());
  }

  private List<String> describeShapes() {
    return shapes.entrySet().stream()
        .map(
            tensor ->
                Arrays.stream(tensor.getValue())
                    .mapToObj(Long::toString)
                    .collect(Collectors.joining(" ", tensor.getKey() + " ", "")))
        .toList();
  }

  public void writeTo(ModelWriter out) {
    out.strings(SHAPES, describeShapes()).bytes(VALUES, halves);
  }

  public static Adapter read(ModelReader in) {
    Map<String, long[]> shapes = new LinkedHashMap<>();
    for (String line : in.strings(SHAPES)) {
      String[] words = line.split(" ", -1);
      shapes.put(words[0], Arrays.stream(words).skip(1).mapToLong(Long::parseLong).toArray());
    }
    return new Adapter(shapes, in.bytes(VALUES));
  }
}

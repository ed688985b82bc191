package io.github.stancekit.bench.quality;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.Distribution;
import io.github.stancekit.Encoder;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.internal.adapter.AdapterModel;
import io.github.stancekit.internal.adapter.ShippedAdapter;
import io.github.stancekit.internal.hub.PinnedModels;
import io.github.stancekit.internal.passages.PassageReader;
import io.github.stancekit.internal.reader.TokenLimit;
import io.github.stancekit.internal.reader.WholeTextModel;
import io.github.stancekit.modelfile.ModelWriter;
import io.github.stancekit.serving.Serving;
import io.github.stancekit.transformer.SentenceEncoder;
import io.github.stancekit.zeroshot.ZeroShot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The default encoder, reader and zero-shot model, answering each input once. With {@code
 * STANCEKIT_BENCH_CACHE} set to a folder, answers outlive the run; empty it when a model changes.
 */
final class Remembered {
  private Remembered() {}

  static Encoder encoder() {
    Encoder encoder = SentenceEncoder.load();
    Store store = new Store("sentence-vectors");
    return new Encoder() {
      @Override
      public int dimension() {
        return encoder.dimension();
      }

      @Override
      public List<float[]> encode(List<String> texts) {
        return store.get(texts, text -> text, encoder::encode);
      }

      @Override
      public void writeTo(ModelWriter out) {
        encoder.writeTo(out);
      }

      @Override
      public void close() {
        encoder.close();
      }
    };
  }

  static Default zeroShot() {
    return new Default(onePass());
  }

  /** Returns the default's one pass, with no memory and nothing of the reading around it. */
  static StanceModel onePass() {
    return WholeTextModel.onePass(
        AdapterModel.open(
            ShippedAdapter.DEFAULT.read().answering(LabelScheme.FAVOR_AGAINST, 0),
            Serving.defaults()));
  }

  static StanceModel reader() {
    return new Answering(
        ZeroShot.builder().model(PinnedModels.READER.repository()).load(), "reader-answers");
  }

  /** Remembers the four labels, and sums the last two for the usual three. */
  static final class Default implements StanceModel, PassageReader, TokenLimit {
    private final StanceModel model;
    private final StanceModel four;

    Default(StanceModel model) {
      this.model = model;
      four = new Answering(((PassageReader) model).inFourLabels(), "default-answers");
    }

    @Override
    public LabelScheme scheme() {
      return model.scheme();
    }

    @Override
    public List<Prediction> predict(List<Query> queries) {
      return four.predict(queries).stream()
          .map(answer -> answer.withDistribution(answer.distribution().to(scheme())))
          .toList();
    }

    @Override
    public boolean fits(Query query) {
      return ((TokenLimit) model).fits(query);
    }

    @Override
    public StanceModel inFourLabels() {
      return four;
    }

    @Override
    public void writeTo(ModelWriter out) {
      model.writeTo(out);
    }

    @Override
    public void close() {
      model.close();
    }
  }

  private static final class Answering implements StanceModel {
    private final StanceModel model;
    private final Store store;

    Answering(StanceModel model, String name) {
      this.model = model;
      store = new Store(name);
    }

    @Override
    public LabelScheme scheme() {
      return model.scheme();
    }

    @Override
    public List<Prediction> predict(List<Query> queries) {
      return store
          .get(
              queries,
              query ->
                  query.target().type()
                      + "\t"
                      + query.target().text()
                      + "\t"
                      + query.document().fullText(),
              missing -> model.predict(missing).stream().map(Remembered::floats).toList())
          .stream()
          .map(values -> IntStream.range(0, values.length).mapToDouble(i -> values[i]).toArray())
          .map(values -> Prediction.of(Distribution.of(scheme(), values)))
          .toList();
    }

    @Override
    public void close() {
      model.close();
    }
  }

  private static float[] floats(Prediction prediction) {
    float[] values = new float[prediction.distribution().scheme().size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) prediction.distribution().probability(i);
    }
    return values;
  }

  /** Arrays by key, appended to a file as they are computed. */
  private static final class Store {
    private final Map<UUID, float[]> known = new HashMap<>();
    private final @Nullable Path file;

    Store(String name) {
      String folder = System.getenv("STANCEKIT_BENCH_CACHE");
      file = folder == null ? null : Path.of(folder, name + ".bin");
      try {
        if (file != null && Files.exists(file)) {
          for (ByteBuffer in = ByteBuffer.wrap(Files.readAllBytes(file)); in.hasRemaining(); ) {
            UUID key = new UUID(in.getLong(), in.getLong());
            float[] values = new float[in.getInt()];
            in.asFloatBuffer().get(values);
            in.position(in.position() + Float.BYTES * values.length);
            known.put(key, values);
          }
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    synchronized <T> List<float[]> get(
        List<T> inputs, Function<T, String> name, Function<List<T>, List<float[]>> compute) {
      Function<T, UUID> key = input -> UUID.nameUUIDFromBytes(name.apply(input).getBytes(UTF_8));
      List<T> missing =
          inputs.stream().distinct().filter(input -> !known.containsKey(key.apply(input))).toList();
      List<float[]> computed = missing.isEmpty() ? List.of() : compute.apply(missing);
      for (int i = 0; i < missing.size(); i++) {
        put(key.apply(missing.get(i)), computed.get(i));
      }
      return inputs.stream()
          .map(input -> Objects.requireNonNull(known.get(key.apply(input))))
          .toList();
    }

    private void put(UUID key, float[] values) {
      known.put(key, values);
      if (file == null) {
        return;
      }
      ByteBuffer record = ByteBuffer.allocate(20 + Float.BYTES * values.length);
      record
          .putLong(key.getMostSignificantBits())
          .putLong(key.getLeastSignificantBits())
          .putInt(values.length);
      record.asFloatBuffer().put(values);
      try {
        Files.write(file, record.array(), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}

package io.github.stancekit.modelfile;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.BadInputException;
import io.github.stancekit.Encoder;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.StanceException;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.internal.files.AtomicFile;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.limits.Limits;
import io.github.stancekit.internal.text.Texts;
import io.github.stancekit.modelfile.ModelFileException.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;

/**
 * Gives a loader what a {@link ModelWriter} stored. Every entry is checked against its checksum.
 */
public final class ModelReader {
  private final Archive.In archive;
  private final JsonNode node;
  private final String prefix;
  private final List<Object> context;

  private ModelReader(Archive.In archive, JsonNode node, String prefix, List<Object> context) {
    this.context = context;
    this.archive = archive;
    this.node = node;
    this.prefix = prefix;
  }

  /**
   * Opens a file for the length of one call.
   *
   * @param context options that loaders may look up with {@link #context}
   */
  public static <T> T read(Path file, Function<ModelReader, T> content, Object... context) {
    if (!Files.exists(file) || Files.isDirectory(file)) {
      throw new BadInputException("there is no model file " + file + "; check the path");
    }
    if (Files.isRegularFile(file) && file.getFileSystem().equals(FileSystems.getDefault())) {
      return open(file, file.toString(), content, context);
    }
    try (InputStream in = Files.newInputStream(file)) {
      return read(in, file.toString(), content, context);
    } catch (IOException e) {
      throw new StanceException("cannot read " + file + ": " + e, e);
    }
  }

  /**
   * Reads a stream to its end, into a temporary file, and opens that for the length of one call.
   *
   * @param name what messages call the stream
   */
  public static <T> T read(
      InputStream file, String name, Function<ModelReader, T> content, Object... context) {
    try {
      Path copy = Files.createTempFile("stancekit-", ".stance");
      try {
        try (OutputStream out = Files.newOutputStream(copy)) {
          if (IOUtils.copyLarge(file, out, 0, Limits.MODEL_BYTES + 1) > Limits.MODEL_BYTES) {
            throw new BadInputException(
                name + " is over the limit of " + (Limits.MODEL_BYTES >> 30) + " GiB for a model");
          }
        }
        return open(copy, name, content, context);
      } finally {
        Files.deleteIfExists(copy);
      }
    } catch (IOException e) {
      throw new StanceException("cannot read " + name + ": " + e, e);
    }
  }

  private static <T> T open(
      Path file, String name, Function<ModelReader, T> content, Object... context) {
    try (Archive.In archive = new Archive.In(file, name)) {
      try {
        return content.apply(new ModelReader(archive, archive.root(), "", List.of(context)));
      } catch (IllegalArgumentException
          | IndexOutOfBoundsException
          | NegativeArraySizeException
          | ArithmeticException e) {
        throw archive.corrupt("its parts do not fit together (" + e.getMessage() + ")", e);
      }
    }
  }

  /** Loads the model stored here with the {@link ModelLoader} of its kind. */
  public StanceModel model() {
    return loader(ModelLoader.class, ModelLoader::kind).load(this);
  }

  /** Loads the encoder stored here with the {@link EncoderLoader} of its kind. */
  public Encoder encoder() {
    return loader(EncoderLoader.class, EncoderLoader::kind).load(this);
  }

  private <L> L loader(Class<L> service, Function<L, String> kindOf) {
    String kind = text(node, "kind");
    // An application server or a Spark executor may hold a loader in either class loader.
    Map<String, L> found = new TreeMap<>();
    for (ServiceLoader<L> loaders :
        List.of(
            ServiceLoader.load(service, service.getClassLoader()), ServiceLoader.load(service))) {
      for (L loader : loaders) {
        if (kindOf.apply(loader).equals(kind)) {
          found.putIfAbsent(loader.getClass().getName(), loader);
        }
      }
    }
    if (found.isEmpty()) {
      throw new ModelFileException(
          Reason.MISSING_DEPENDENCY,
          archive.file()
              + " holds the kind "
              + Texts.quote(kind)
              + ", which nothing on the class path reads; add the dependency "
              + Texts.quote(text(node, "artifact")),
          null);
    }
    if (found.size() > 1) {
      throw new StanceException(
          "the kind "
              + Texts.quote(kind)
              + " has several loaders, "
              + found.keySet()
              + "; keep one on the class path");
    }
    return found.values().iterator().next();
  }

  /** Finds options that the caller gave for this load, such as the device to run on. */
  public <T> Optional<T> context(Class<T> type) {
    return context.stream().filter(type::isInstance).map(type::cast).findFirst();
  }

  /** Returns the labels of the model stored here. */
  public LabelScheme scheme() {
    List<String> names = new ArrayList<>();
    node.path("labels")
        .forEach(label -> names.add(text(label, "name") + "=" + text(label, "polarity")));
    try {
      return LabelScheme.named(names);
    } catch (BadInputException e) {
      throw archive.corrupt("its labels are invalid", e);
    }
  }

  /** Returns the only target that the stored model accepts, if it has one. */
  public Optional<StanceObject> fixedTarget() {
    JsonNode target = node.path("target");
    return target.isMissingNode()
        ? Optional.empty()
        : Optional.of(
            StanceObject.Type.valueOf(text(target, "type").toUpperCase(Locale.ROOT))
                .of(text(target, "text")));
  }

  /** Returns the stored model's {@link StanceModel#provenance}, which may be empty. */
  public Map<String, String> provenance() {
    Map<String, String> provenance = new LinkedHashMap<>();
    node.path("provenance")
        .properties()
        .forEach(field -> provenance.put(field.getKey(), field.getValue().asText()));
    return Collections.unmodifiableMap(provenance);
  }

  /** Tells whether a setting, an entry or a part has this name. */
  public boolean has(String name) {
    return node.path("settings").has(name)
        || node.path("parts").has(name)
        || archive.has(prefix + name);
  }

  /** Returns a setting. A loader may parse it freely: a number that fails reads as corruption. */
  public String setting(String name) {
    return text(node.path("settings"), name);
  }

  /** Returns an entry whole. One that is missing or damaged reads as corruption. */
  public byte[] bytes(String name) {
    return archive.bytes(prefix + name);
  }

  /** Returns an entry that {@link ModelWriter#floats} stored. */
  public float[] floats(String name) {
    FloatBuffer buffer =
        ByteBuffer.wrap(bytes(name)).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
    float[] values = new float[buffer.remaining()];
    buffer.get(values);
    return values;
  }

  /** Returns an entry that {@link ModelWriter#strings} stored. */
  public List<String> strings(String name) {
    try {
      return Arrays.stream(Json.mapper().readValue(bytes(name), String[].class))
          .map(String::valueOf)
          .toList();
    } catch (IOException e) {
      throw archive.corrupt(name + " is not a list of strings", e);
    }
  }

  /** Copies a large entry out to a file, without holding it in memory. */
  public void file(String name, Path destination) {
    AtomicFile.write(destination, out -> archive.copy(prefix + name, out));
  }

  /** Opens a nested part. */
  public ModelReader part(String name) {
    JsonNode part = node.path("parts").path(name);
    if (!part.isObject()) {
      throw corrupt("the part " + name + " is missing");
    }
    return new ModelReader(archive, part, prefix + name + "/", context);
  }

  /** Makes the error that a loader throws when the content makes no sense. */
  public ModelFileException corrupt(String cause) {
    return archive.corrupt(cause, null);
  }

  private String text(JsonNode parent, String name) {
    if (!parent.path(name).isTextual()) {
      throw corrupt("its manifest lacks " + Texts.quote(name));
    }
    return parent.path(name).asText();
  }
}

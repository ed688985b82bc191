package io.github.stancekit.modelfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.stancekit.Label;
import io.github.stancekit.StanceModel;
import io.github.stancekit.internal.files.AtomicFile;
import io.github.stancekit.internal.files.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Receives the settings and entries of one model, or of one part of it, as it is saved. */
public final class ModelWriter {
  private final Archive.Out archive;
  private final ObjectNode node;
  private final String prefix;

  private ModelWriter(Archive.Out archive, ObjectNode node, String prefix) {
    this.archive = archive;
    this.node = node;
    this.prefix = prefix;
  }

  /** Writes a file atomically. */
  public static void write(Path file, Consumer<ModelWriter> content) {
    AtomicFile.writeOutput(
        file,
        stream -> {
          try (Archive.Out archive = new Archive.Out(stream)) {
            ObjectNode root = Json.mapper().createObjectNode();
            content.accept(new ModelWriter(archive, root, ""));
            archive.finish(root);
          } catch (UncheckedIOException e) {
            throw e.getCause();
          }
        });
  }

  /** Writes a whole model here: its labels, target and provenance, then its own content. */
  public void model(StanceModel model) {
    ArrayNode labels = node.putArray("labels");
    for (Label label : model.scheme().labels()) {
      labels.addObject().put("name", label.name()).put("polarity", label.polarity().toString());
    }
    model
        .fixedTarget()
        .ifPresent(
            target ->
                node.putObject("target")
                    .put("type", target.type().toString())
                    .put("text", target.text()));
    new TreeMap<>(model.provenance()).forEach(node.putObject("provenance")::put);
    model.writeTo(this);
  }

  /**
   * Names the loader that reads this.
   *
   * @param artifact the Maven coordinates that hold the loader, shown to a user who lacks it
   */
  public ModelWriter kind(String kind, String artifact) {
    node.put("kind", kind).put("artifact", artifact);
    return this;
  }

  /** Stores a value's {@code toString} in the manifest. */
  public ModelWriter setting(String name, Object value) {
    node.withObject("/settings").put(name, value.toString());
    return this;
  }

  /** Stores bytes as a compressed entry, which {@link ModelReader#bytes} reads back. */
  public ModelWriter bytes(String name, byte[] bytes) {
    archive.add(prefix + name, new ByteArrayInputStream(bytes), true);
    return this;
  }

  /** Stores little-endian 32-bit floats. */
  public ModelWriter floats(String name, float[] values) {
    ByteBuffer bytes =
        ByteBuffer.allocate(Math.multiplyExact(values.length, Float.BYTES))
            .order(ByteOrder.LITTLE_ENDIAN);
    bytes.asFloatBuffer().put(values);
    return bytes(name, bytes.array());
  }

  /** Stores a JSON array of strings. */
  public ModelWriter strings(String name, List<String> values) {
    return bytes(name, Json.write(values).getBytes(UTF_8));
  }

  /** Copies a large file in, without compressing it or holding it in memory. */
  public ModelWriter file(String name, Path source) {
    try (InputStream in = Files.newInputStream(source)) {
      archive.add(prefix + name, in, false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return this;
  }

  /** Starts a nested part, for a wrapped model or an encoder. */
  public ModelWriter part(String name) {
    return new ModelWriter(archive, node.withObject("/parts").putObject(name), prefix + name + "/");
  }
}

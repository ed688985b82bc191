package io.github.stancekit.internal.checkpoint;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** A checkpoint's {@code config.json}. */
public final class Config {
  private static final int BYTES_LIMIT = 1 << 20;

  private final String source;
  private final JsonNode json;

  private Config(String source, JsonNode json) {
    this.source = source;
    this.json = json;
  }

  static Config read(Path file) {
    JsonNode json = parse(file);
    if (!json.isObject()) {
      throw new BadInputException(file + " is not a model's config; delete it and fetch it again");
    }
    return new Config(file.toString(), json);
  }

  /** Reads any of a checkpoint's small JSON files. */
  public static JsonNode parse(Path file) {
    try {
      if (Files.size(file) > BYTES_LIMIT) {
        throw new BadInputException(file + " is larger than the limit of 1 MB for a config");
      }
      return Json.parse(Files.readString(file), file.toString());
    } catch (IOException e) {
      throw new BadInputException("cannot read " + file + ": " + e, e);
    }
  }

  /** Returns a copy with a field set. */
  public Config with(String name, Object value) {
    return new Config(
        source, ((ObjectNode) json.deepCopy()).set(name, Json.mapper().valueToTree(value)));
  }

  public String type() {
    return text("model_type", "");
  }

  /** Returns a field as text; a list or an object as JSON. */
  public String text(String name, String otherwise) {
    JsonNode value = json.path(name);
    return value.isContainerNode() ? value.toString() : value.asText(otherwise);
  }

  public double number(String name, double otherwise) {
    return json.path(name).asDouble(otherwise);
  }

  /** Returns the first of these fields that is present, which must be a plausible size. */
  public int size(String... names) {
    for (String name : names) {
      int size = json.path(name).asInt();
      if (size > 0 && size <= 1 << 20) {
        return size;
      }
    }
    throw new BadInputException(
        source + " has no valid " + names[0] + "; it is not the config of a supported model");
  }

  /** Returns the classifier's label names in the order of its outputs; none if it names none. */
  public List<String> labels() {
    JsonNode names = json.path("id2label");
    return IntStream.range(0, names.size())
        .mapToObj(i -> names.path(Integer.toString(i)).asText("LABEL_" + i))
        .toList();
  }

  /** Returns how many tokens the model reads at once. */
  public int maxTokens() {
    int reserved =
        type().matches(".*roberta|camembert|mpnet") ? (int) number("pad_token_id", 1) + 1 : 0;
    return Math.min(size("max_position_embeddings") - reserved, 8192);
  }

  /** Refuses a field that has any value but the one that this library implements. */
  public void require(String name, String otherwise, String supported) {
    if (!text(name, otherwise).equals(supported)) {
      throw new BadInputException(
          source
              + ": "
              + name
              + " is "
              + Texts.quote(text(name, otherwise))
              + ", but only "
              + supported
              + " is supported; use the model's ONNX export, or another model");
    }
  }

  @Override
  public String toString() {
    return json.toString();
  }
}

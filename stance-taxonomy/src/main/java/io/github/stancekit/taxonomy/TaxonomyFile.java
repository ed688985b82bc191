package io.github.stancekit.taxonomy;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.stancekit.BadInputException;
import io.github.stancekit.Claim;
import io.github.stancekit.Frame;
import io.github.stancekit.Polarity;
import io.github.stancekit.Topic;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.limits.Limits;
import io.github.stancekit.internal.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a taxonomy from one JSON file, or from a folder with a file for each of its parts. */
final class TaxonomyFile {
  private static final List<String> ASPECT_FIELDS =
      List.of("name", "id", "stance", "claim", "counter_claim", "description");

  private TaxonomyFile() {}

  static Taxonomy read(Path path) {
    boolean folder = Files.isDirectory(path);
    JsonNode root = folder ? gather(path) : parse(path);
    try {
      Taxonomy taxonomy = build(root);
      if (folder) {
        checkClaims(root.path("claims"), taxonomy);
      }
      return taxonomy;
    } catch (BadInputException e) {
      throw new BadInputException(path + ": " + e.getMessage(), e);
    }
  }

  private static JsonNode gather(Path folder) {
    ObjectNode root = Json.mapper().createObjectNode();
    root.set("aspects", parse(folder.resolve("aspects.json")));
    root.set("frames", parse(folder.resolve("frames.json")));
    Path targets = folder.resolve("targets.json");
    JsonNode topics = parse(targets);
    if (topics.size() != 1) {
      throw new BadInputException(
          targets + " holds " + topics.size() + " topics; a taxonomy has exactly one");
    }
    root.set("topic", topics.elements().next());
    if (Files.exists(folder.resolve("claims.json"))) {
      root.set("claims", parse(folder.resolve("claims.json")));
    }
    return root;
  }

  /** People write these files, so comments and a comma after the last item are allowed. */
  private static JsonNode parse(Path file) {
    try {
      if (Files.size(file) > Limits.MANIFEST_BYTES) {
        throw new BadInputException(
            file + " is larger than the limit of 4 MB for a taxonomy; check the path");
      }
      return Json.mapper()
          .reader()
          .withFeatures(
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_YAML_COMMENTS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_SINGLE_QUOTES,
              JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
          .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .readTree(Files.readAllBytes(file));
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      throw new BadInputException(
          file
              + (at == null ? "" : ", line " + at.getLineNr())
              + ": a taxonomy must be valid JSON in UTF-8: "
              + Json.reason(e),
          e);
    } catch (NoSuchFileException e) {
      throw new BadInputException("there is no file " + file + "; check the taxonomy's path", e);
    } catch (IOException e) {
      throw new BadInputException("cannot read " + file + ": " + e, e);
    }
  }

  private static Taxonomy build(JsonNode root) {
    Taxonomy.Builder builder = Taxonomy.builder(Topic.of(text(root, "topic", "the taxonomy")));
    for (Map.Entry<String, JsonNode> entry : entries(field(root, "aspects"), "aspects", "")) {
      addAspect(builder, entry.getKey(), entry.getValue());
    }
    for (Map.Entry<String, JsonNode> entry : entries(field(root, "frames"), "frames", "F")) {
      String owner = "the frame " + Texts.quote(entry.getKey());
      JsonNode frame = entry.getValue();
      JsonNode labels = field(frame, field(frame, "labels").isObject() ? "labels" : "aspects");
      Map<String, Polarity> sides = new HashMap<>();
      labels.properties().forEach(side -> sides.put(side.getKey(), side(side.getValue(), owner)));
      if (sides.isEmpty()) {
        throw new BadInputException(
            owner + " has no sides; add them as \"aspects\": {\"NAME\": \"pro\"}");
      }
      builder.frame(entry.getKey(), Frame.of(text(frame, "text", owner)), sides);
    }
    return builder.build();
  }

  private static void addAspect(Taxonomy.Builder builder, String name, JsonNode aspect) {
    String owner = "the aspect " + Texts.quote(name);
    // A misspelt optional field would otherwise change the answers without a word.
    for (Map.Entry<String, JsonNode> field : aspect.properties()) {
      if (ASPECT_FIELDS.stream().noneMatch(known -> same(known, field.getKey()))) {
        throw new BadInputException(
            owner
                + " has the unknown field "
                + Texts.quote(field.getKey())
                + "; use stance, claim and counter_claim");
      }
    }
    Polarity stance =
        field(aspect, "stance").isMissingNode()
            ? Polarity.FAVOR
            : side(field(aspect, "stance"), owner);
    Claim claim = Claim.of(text(aspect, "claim", owner));
    boolean alone = field(aspect, "counter_claim").asText("").isBlank();
    builder.add(name, stance, claim, alone ? null : Claim.of(text(aspect, "counter_claim", owner)));
  }

  private static void checkClaims(JsonNode claims, Taxonomy taxonomy) {
    for (Map.Entry<String, JsonNode> claim : claims.properties()) {
      if (taxonomy.claims().keySet().stream().noneMatch(id -> same(id, claim.getKey()))) {
        throw new BadInputException(
            "claims.json lists "
                + Texts.quote(claim.getKey())
                + ", which is not the claim or counter-claim of any aspect; add it to aspects.json");
      }
    }
  }

  /** Takes an object keyed by name, or a list whose items bear their names or are numbered. */
  private static List<Map.Entry<String, JsonNode>> entries(
      JsonNode node, String what, String prefix) {
    if (node.isObject()) {
      return List.copyOf(node.properties());
    }
    if (!node.isArray() && !node.isMissingNode()) {
      throw new BadInputException("the " + what + " must be a JSON object or list");
    }
    List<Map.Entry<String, JsonNode>> entries = new ArrayList<>();
    for (JsonNode item : node) {
      String unnamed = prefix + (entries.size() + 1);
      entries.add(Map.entry(field(item, "id").asText(field(item, "name").asText(unnamed)), item));
    }
    return entries;
  }

  private static Polarity side(JsonNode word, String owner) {
    return Polarity.ofWord(word.asText())
        .orElseThrow(
            () ->
                new BadInputException(
                    "in "
                        + owner
                        + ", the side "
                        + Texts.quote(word.asText())
                        + " is unknown; use pro, con or neutral"));
  }

  private static String text(JsonNode parent, String name, String owner) {
    JsonNode value = field(parent, name);
    value = value.isObject() ? field(value, "text") : value;
    if (!value.isTextual() || Texts.isBlank(value.asText())) {
      throw new BadInputException(owner + " has no " + Texts.quote(name) + "; add it as a text");
    }
    return value.asText();
  }

  private static JsonNode field(JsonNode parent, String name) {
    return parent.properties().stream()
        .filter(field -> same(name, field.getKey()))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElseGet(() -> Json.mapper().missingNode());
  }

  private static boolean same(String a, String b) {
    return Texts.key(a).equals(Texts.key(b));
  }
}

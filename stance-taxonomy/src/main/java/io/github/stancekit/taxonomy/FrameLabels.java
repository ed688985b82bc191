package io.github.stancekit.taxonomy;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.Dataset;
import io.github.stancekit.Distribution;
import io.github.stancekit.Document;
import io.github.stancekit.Example;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Query;
import io.github.stancekit.StanceObject;
import io.github.stancekit.data.Row;
import io.github.stancekit.internal.files.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Carries people's frame labels upward, to get claim and topic labels without labelling again. */
public final class FrameLabels {
  /** Accept, reject, no stance and not relevant: the labels of CoVaxFrames. */
  public static final LabelScheme SCHEME =
      LabelScheme.named(List.of("accept", "reject", "no stance", "not relevant"));

  private FrameLabels() {}

  /** Infers from a cell such as {@code {"F3": "Accept", "F7": "Not Relevant"}}. */
  public static Inference infer(Taxonomy taxonomy, Row row, String column) {
    return row.explain(
        () -> {
          JsonNode labels = Json.parse(row.find(column).orElse("{}"), "the " + column);
          if (!labels.isObject()) {
            throw row.error(
                "the " + column + " must be a JSON object such as {\"F1\": \"Accept\"}");
          }
          Map<String, Distribution> stances = new HashMap<>();
          for (Map.Entry<String, JsonNode> label : labels.properties()) {
            stances.put(
                label.getKey(),
                Distribution.certain(SCHEME, SCHEME.get(label.getValue().asText())));
          }
          return taxonomy.fromFrames(stances);
        });
  }

  /**
   * Derives an example for each text and each claim that its frames bear on. Conflicting frames
   * give a soft label.
   *
   * @param frames examples whose targets are the ids or texts of the taxonomy's frames
   */
  public static Dataset toClaims(Taxonomy taxonomy, Dataset frames) {
    return derive(taxonomy, frames, Inference::claims);
  }

  /** Derives an example toward the topic for each text that has a relevant frame. */
  public static Dataset toTopic(Taxonomy taxonomy, Dataset frames) {
    return derive(
        taxonomy,
        frames,
        inference ->
            inference.relevant() ? Map.of(Taxonomy.TOPIC_ID, inference.topic()) : Map.of());
  }

  /** Spells out each target as its frame, so that a model reads the text and not the id. */
  static Dataset resolved(Taxonomy taxonomy, Dataset frames) {
    List<Example> examples = new ArrayList<>();
    for (Example example : frames.examples()) {
      StanceObject frame = taxonomy.named(StanceObject.Type.FRAME, example.query().target().text());
      Query query = Query.of(example.query().document(), frame);
      examples.add(
          Example.of(example.id(), query, example.distribution())
              .withWeight(example.weight())
              .withEvidence(example.evidence()));
    }
    return Dataset.of(frames.scheme(), examples);
  }

  /** Groups examples by their text, in order of first appearance. */
  static Map<Document, List<Example>> byText(List<Example> examples) {
    return examples.stream()
        .collect(
            Collectors.groupingBy(
                e -> e.query().document(), LinkedHashMap::new, Collectors.toList()));
  }

  private static Dataset derive(
      Taxonomy taxonomy, Dataset frames, Function<Inference, Map<String, InferredStance>> level) {
    List<Example> derived = new ArrayList<>();
    for (List<Example> examples : byText(frames.examples()).values()) {
      Example first = examples.get(0);
      double weight = examples.stream().mapToDouble(Example::weight).average().orElse(1);
      Inference inference = taxonomy.carry(StanceObject.Type.FRAME, examples);
      for (Map.Entry<String, InferredStance> stance : level.apply(inference).entrySet()) {
        String id = first.id() + "/" + stance.getKey();
        Query query = Query.of(first.query().document(), stance.getValue().object());
        derived.add(Example.of(id, query, stance.getValue().distribution()).withWeight(weight));
      }
    }
    return Dataset.of(LabelScheme.ACCEPT_REJECT, derived);
  }
}

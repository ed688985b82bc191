package io.github.stancekit.taxonomy;

import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.collect.Maps;
import io.github.stancekit.Polarity;
import io.github.stancekit.StanceObject;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One text's stances toward the frames it evokes, the claims they bear on, and the topic. */
public final class Inference {
  private final Map<String, InferredStance> frames;
  private final Map<String, InferredStance> claims;
  private final InferredStance topic;

  Inference(
      Map<String, InferredStance> frames,
      Map<String, InferredStance> claims,
      InferredStance topic) {
    this.frames = Collections.unmodifiableMap(frames);
    this.claims = Collections.unmodifiableMap(claims);
    this.topic = topic;
  }

  /** Returns the evoked frames by id, the most strongly evoked first. */
  public Map<String, InferredStance> frames() {
    return frames;
  }

  /** Returns, by id, the claims that were judged or that an evoked frame bears on. */
  public Map<String, InferredStance> claims() {
    return claims;
  }

  /** Returns the stance toward the topic, which every path ends at. */
  public InferredStance topic() {
    return topic;
  }

  /**
   * Tells whether the text takes a side on the topic without taking one through any frame or claim.
   */
  public boolean direct() {
    List<InferencePath> sided =
        topic.paths().stream().filter(p -> p.label().polarity() != Polarity.NONE).toList();
    return sided.size() == 1 && sided.get(0).isDirect();
  }

  /** Tells whether the text evokes anything or takes a side. If not, it has no stance. */
  public boolean relevant() {
    return !topic.paths().isEmpty();
  }

  /** Tells whether paths conflict at the topic or at any claim. */
  public boolean conflict() {
    return topic.conflict() || claims.values().stream().anyMatch(InferredStance::conflict);
  }

  /**
   * Returns the JSON form as a new map of strings, numbers, booleans, lists and maps. It is a line
   * of {@code stance infer} without its {@code id}, and what Jackson writes for an inference.
   */
  public Map<String, Object> toMap() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("relevant", relevant());
    fields.put("conflict", conflict());
    fields.put("topic", topic.fields());
    fields.put("claims", fields(claims));
    fields.put("frames", fields(frames));
    fields.put("direct", direct());
    return fields;
  }

  @JsonValue
  private Map<String, Object> json() {
    return toMap();
  }

  private static Map<String, Object> fields(Map<String, InferredStance> stances) {
    return new LinkedHashMap<>(Maps.transformValues(stances, InferredStance::fields));
  }

  /** Returns the stance toward an object, which is no stance if nothing bears on it. */
  InferredStance toward(StanceObject object) {
    return Stream.of(List.of(topic), claims.values(), frames.values())
        .flatMap(Collection::stream)
        .filter(stance -> stance.object().equals(object))
        .findFirst()
        .orElseGet(() -> InferredStance.none(object));
  }

  @Override
  public String toString() {
    return topic + " " + topic.paths();
  }
}

package io.github.stancekit.taxonomy;

import com.fasterxml.jackson.annotation.JsonValue;
import io.github.stancekit.Distribution;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Label;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.StanceObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A text's stance toward one object of a taxonomy, with the paths that lead to it. */
public final class InferredStance {
  private static final double TIE = 1e-9;

  private final StanceObject object;
  private final Distribution distribution;
  private final boolean conflict;
  private final List<InferencePath> paths;

  InferredStance(
      StanceObject object, Distribution distribution, boolean conflict, List<InferencePath> paths) {
    this.object = object;
    this.distribution = distribution;
    this.conflict = conflict;
    this.paths = paths;
  }

  /** The stance toward an object that nothing in the text bears on. */
  static InferredStance none(StanceObject object) {
    return new InferredStance(
        object, Distribution.of(LabelScheme.ACCEPT_REJECT, 0, 0, 1), false, List.of());
  }

  /** Returns the frame, claim or topic that the stance is toward. */
  public StanceObject object() {
    return object;
  }

  /** Returns the probabilities of accept, reject and no stance. */
  public Distribution distribution() {
    return distribution;
  }

  /** Returns the most probable label, or no stance if accept and reject cancel exactly. */
  public Label label() {
    return Math.abs(distribution.probability(0) - distribution.probability(1)) < TIE
        ? distribution.scheme().get(2)
        : distribution.top();
  }

  /**
   * Tells whether one path implies accept and another reject, among those with at least half the
   * weight of the heaviest that takes a side.
   */
  public boolean conflict() {
    return conflict;
  }

  /**
   * Returns the paths, the strongest of those that end in the label first, with a direct one at
   * half its weight; none if nothing was evoked.
   */
  public List<InferencePath> paths() {
    return paths;
  }

  /** Returns this stance's part of {@link Inference#toMap}. */
  @JsonValue
  Map<String, Object> fields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("text", object.text());
    fields.put("label", label().name());
    fields.put("polarity", label().polarity().toString());
    fields.put("probabilities", distribution.toMap());
    fields.put("conflict", conflict);
    fields.put("paths", paths.stream().map(InferencePath::toString).toList());
    if (!paths.isEmpty()
        && object.type() != StanceObject.Type.TOPIC
        && paths.get(0).ids().size() == 1) {
      fields.put("weight", paths.get(0).weight());
      paths.get(0).passage().ifPresent(span -> fields.put("passage", place(span)));
    }
    return fields;
  }

  private static Map<String, Object> place(EvidenceSpan span) {
    return new TreeMap<>(
        Map.of(
            "column", span.paragraph() == EvidenceSpan.TITLE ? "title" : "text",
            "start", span.start(),
            "end", span.end(),
            "similarity", span.score()));
  }

  @Override
  public String toString() {
    return label() + " " + object + (conflict ? ", in conflict" : "");
  }
}

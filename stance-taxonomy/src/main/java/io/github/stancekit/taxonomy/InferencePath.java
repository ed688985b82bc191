package io.github.stancekit.taxonomy;

import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Label;
import io.github.stancekit.StanceObject;
import io.github.stancekit.Topic;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One path of inference: from the frame or claim that was judged to the object it bears on. */
public final class InferencePath {
  private final List<Step> steps;
  private final double weight;
  private final @Nullable EvidenceSpan passage;

  private InferencePath(List<Step> steps, double weight, @Nullable EvidenceSpan passage) {
    this.steps = steps;
    this.weight = weight;
    this.passage = passage;
  }

  static InferencePath start(StanceObject object, Contribution vote) {
    return new InferencePath(List.of(), vote.weight(), vote.passage())
        .then(vote.id(), object, vote);
  }

  /** The answer toward the topic itself, which passes through no frame or claim. */
  static InferencePath direct(Topic topic, Contribution vote) {
    return new InferencePath(List.of(), vote.weight(), null).then(Taxonomy.TOPIC_ID, topic, vote);
  }

  boolean isDirect() {
    return steps.get(0).object.type() == StanceObject.Type.TOPIC;
  }

  InferencePath then(String id, StanceObject object, Contribution vote) {
    Step next = new Step(id, object, vote.distribution().top());
    return new InferencePath(
        Stream.concat(steps.stream(), Stream.of(next)).toList(), weight, passage);
  }

  /** Returns the ids of the objects along the path, from the judged one; the topic's is "topic". */
  public List<String> ids() {
    return steps.stream().map(Step::id).toList();
  }

  /** Returns the stance toward each of the {@link #ids} that this path alone implies. */
  public List<Label> labels() {
    return steps.stream().map(Step::label).toList();
  }

  /** Returns the last of the {@link #labels}, where the path ends. */
  public Label label() {
    return steps.get(steps.size() - 1).label;
  }

  /**
   * Returns how much the path counts beside the others: less if the text barely evokes its start.
   */
  public double weight() {
    return weight;
  }

  /** Returns the passage that the model read, scored by its similarity to the path's start. */
  public Optional<EvidenceSpan> passage() {
    return Optional.ofNullable(passage);
  }

  /**
   * Returns a line such as {@code accept F3 -> accept Safety-Con -> reject topic}, or {@code direct
   * -> reject topic} for the answer toward the topic itself.
   */
  @Override
  public String toString() {
    return (isDirect() ? "direct -> " : "")
        + steps.stream().map(Step::toString).collect(Collectors.joining(" -> "));
  }

  /** An object on a path, with the stance toward it that this path alone implies. */
  private record Step(String id, StanceObject object, Label label) {
    @Override
    public String toString() {
      return label + " " + id;
    }
  }
}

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

  /** Returns the objects along the path, starting with the one that was judged. */
  public List<Step> steps() {
    return steps;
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
  public static final class Step {
    private final String id;
    private final StanceObject object;
    private final Label label;

    private Step(String id, StanceObject object, Label label) {
      this.id = id;
      this.object = object;
      this.label = label;
    }

    /** Returns the object's id in the taxonomy, or {@code topic} for the topic. */
    public String id() {
      return id;
    }

    /** Returns the frame, claim or topic at this step. */
    public StanceObject object() {
      return object;
    }

    /** Returns accept, reject or no stance. */
    public Label label() {
      return label;
    }

    @Override
    public String toString() {
      return label + " " + id;
    }
  }
}

package io.github.stancekit.taxonomy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.stancekit.Claim;
import io.github.stancekit.Frame;
import io.github.stancekit.Polarity;
import io.github.stancekit.StanceObject;
import io.github.stancekit.Topic;
import io.github.stancekit.internal.files.AtomicFile;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.text.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The frames that a {@link FrameDiscovery} found, with how many texts use each. Immutable. */
public final class DiscoveredFrames {
  private static final int EXAMPLES = 3;

  private final Taxonomy taxonomy;
  private final List<Finding> frames;
  private final int texts;
  private final int uncovered;

  DiscoveredFrames(
      Topic topic,
      Set<String> topicStems,
      List<Reasons.Reason> reasons,
      int[] counts,
      int texts,
      int uncovered) {
    this.texts = texts;
    this.uncovered = uncovered;
    List<Reasons.Reason> byCount =
        IntStream.range(0, counts.length)
            .boxed()
            .sorted(Comparator.comparingInt(k -> -counts[k]))
            .map(reasons::get)
            .toList();
    Aspects aspects = new Aspects(byCount, topicStems);
    Taxonomy.Builder builder = Taxonomy.builder(topic);
    List<Finding> found = new ArrayList<>();
    for (List<Reasons.Reason> group : aspects.groups()) {
      String aspect = aspects.name(group);
      Reasons.Statement claim = group.get(0).statement();
      Claim counter =
          group.stream()
              .map(Reasons.Reason::statement)
              .filter(other -> other.side() != claim.side())
              .findFirst()
              .map(other -> Claim.of(other.text()))
              .orElse(null);
      builder.add(aspect, claim.side(), Claim.of(claim.text()), counter);
      for (Reasons.Reason reason : group) {
        Finding frame =
            new Finding(aspects.id(reason), aspect, reason, counts[reasons.indexOf(reason)]);
        Polarity onClaim = frame.side == claim.side() ? Polarity.FAVOR : Polarity.AGAINST;
        builder.frame(frame.id, frame.frame, Map.of(aspect, onClaim));
        found.add(frame);
      }
    }
    taxonomy = builder.build();
    frames = found.stream().sorted(Comparator.comparingInt(frame -> -frame.count)).toList();
  }

  /**
   * Returns the frames grouped into aspects. An aspect's claim and counter-claim are the statements
   * of its most used frame on each side.
   */
  public Taxonomy taxonomy() {
    return taxonomy;
  }

  /** Returns the frames, the most used first. */
  public List<Finding> frames() {
    return frames;
  }

  /** Returns the share of the texts that use no frame, those off the topic included. */
  public double uncoveredShare() {
    return (double) uncovered / texts;
  }

  /** Writes the taxonomy with its counts and examples, as JSON that {@link Taxonomy#read} reads. */
  public void write(Path file) {
    ObjectNode root = Json.mapper().createObjectNode();
    root.put("topic", Texts.wellFormed(taxonomy.topic().text()))
        .put("texts", texts)
        .put("uncovered_share", uncoveredShare());
    ObjectNode aspects = root.putObject("aspects");
    for (Map.Entry<String, List<String>> entry : taxonomy.aspects().entrySet()) {
      List<String> claims = entry.getValue();
      ObjectNode aspect = aspects.putObject(entry.getKey());
      aspect.put("stance", word(taxonomy.sideOf(claims.get(0))));
      for (int i = 0; i < claims.size(); i++) {
        String text = taxonomy.object(StanceObject.Type.CLAIM, claims.get(i)).text();
        aspect.put(i == 0 ? "claim" : "counter_claim", Texts.wellFormed(text));
      }
    }
    ObjectNode listed = root.putObject("frames");
    for (Finding frame : frames) {
      ObjectNode node =
          listed.putObject(frame.id).put("text", Texts.wellFormed(frame.frame.text()));
      boolean pro = aspects.path(frame.aspect).path("stance").asText().equals(word(frame.side));
      node.putObject("aspects").put(frame.aspect, pro ? "pro" : "con");
      ArrayNode examples = node.put("count", frame.count).putArray("examples");
      frame.examples.forEach(example -> examples.add(Texts.wellFormed(example)));
    }
    AtomicFile.writeOutput(file, out -> out.write((root.toPrettyString() + "\n").getBytes(UTF_8)));
  }

  private static String word(Polarity side) {
    return side == Polarity.FAVOR ? "pro" : "con";
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%d frames in %d aspects; no frame covers %d of the %d texts (%.0f%%)",
        frames.size(),
        taxonomy.aspects().size(),
        uncovered,
        texts,
        100 * uncoveredShare());
  }

  /** One frame that was found. */
  public static final class Finding {
    private final String id;
    private final String aspect;
    private final Frame frame;
    private final Polarity side;
    private final int count;
    private final List<String> examples;

    private Finding(String id, String aspect, Reasons.Reason reason, int count) {
      this.id = id;
      this.aspect = aspect;
      this.count = count;
      frame = Frame.of(reason.statement().text());
      side = reason.statement().side();
      examples =
          reason.members().stream().skip(1).limit(EXAMPLES).map(Reasons.Statement::text).toList();
    }

    /** Returns its id in the taxonomy, made of its most telling words. */
    public String id() {
      return id;
    }

    /** Returns the name of its aspect in the taxonomy. */
    public String aspect() {
      return aspect;
    }

    /** Returns its statement, word for word from one of the texts. */
    public Frame frame() {
      return frame;
    }

    /** Returns the side on the topic of one who accepts it. */
    public Polarity side() {
      return side;
    }

    /** Returns how many different texts use it. A long text can use several frames. */
    public int count() {
      return count;
    }

    /** Returns up to three other passages that give the same reason. */
    public List<String> examples() {
      return examples;
    }

    @Override
    public String toString() {
      return count + " " + side + ": " + frame.text();
    }
  }
}

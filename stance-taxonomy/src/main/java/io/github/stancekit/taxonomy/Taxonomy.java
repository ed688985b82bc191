package io.github.stancekit.taxonomy;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Claim;
import io.github.stancekit.Distribution;
import io.github.stancekit.Example;
import io.github.stancekit.Frame;
import io.github.stancekit.Polarity;
import io.github.stancekit.StanceObject;
import io.github.stancekit.Topic;
import io.github.stancekit.internal.text.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A debate: a topic, its aspects, a claim and a counter-claim on each aspect, and the frames that
 * take sides on them. Immutable.
 *
 * <p>Two rules carry a stance upward (Weinzierl and Harabagiu, 2024, section 3). The stance toward
 * a frame passes unchanged to the claim of the same side on each of its aspects. The stance toward
 * a claim passes to the topic unchanged if the claim favours the topic, and reversed if not.
 */
public final class Taxonomy {
  static final String TOPIC_ID = "topic";

  private final Topic topic;
  private final Map<String, Claim> claims = new LinkedHashMap<>();
  private final Map<String, Frame> frames = new LinkedHashMap<>();
  private final Map<String, List<String>> aspects = new LinkedHashMap<>();
  private final Map<String, List<Link>> frameLinks = new HashMap<>();
  private final Map<String, Polarity> claimSides = new HashMap<>();
  private final EntryNames frameNames = new EntryNames("frame");
  private final EntryNames claimNames = new EntryNames("claim");

  private Taxonomy(Builder builder) {
    topic = builder.topic;
    EntryNames aspectNames = new EntryNames("aspect");
    for (AspectEntry aspect : builder.aspects) {
      aspectNames.add(aspect.name, aspect.name);
      List<String> ids = new ArrayList<>();
      ids.add(addClaim(aspect, Polarity.FAVOR, aspect.claim));
      if (aspect.counterClaim != null) {
        ids.add(addClaim(aspect, Polarity.AGAINST, aspect.counterClaim));
      }
      aspects.put(aspect.name, List.copyOf(ids));
    }
    if (aspects.isEmpty()) {
      throw new BadInputException("the taxonomy has no aspects; give at least one, with a claim");
    }
    for (FrameEntry frame : builder.frames) {
      frameNames.add(frame.id, frame.frame.text());
      frames.put(frame.id, frame.frame);
      Map<String, Link> links = new TreeMap<>();
      String owner = "the frame " + Texts.quote(frame.id);
      frame.sides.forEach(
          (name, side) -> {
            String aspect = aspectNames.id(name, owner + " names");
            if (links.put(aspect, link(aspect, side)) != null) {
              throw new BadInputException(
                  owner + " names " + Texts.quote(aspect) + " twice; keep one");
            }
          });
      if (links.isEmpty()) {
        throw new BadInputException(owner + " takes no side on any aspect; give it one");
      }
      frameLinks.put(frame.id, List.copyOf(links.values()));
    }
  }

  private String addClaim(AspectEntry aspect, Polarity side, Claim claim) {
    String id = claimId(aspect.name, side);
    claimNames.add(id, claim.text());
    claims.put(id, claim);
    claimSides.put(id, side == Polarity.FAVOR ? aspect.stance : aspect.stance.opposite());
    return id;
  }

  private Link link(String aspect, Polarity side) {
    String counter = claimId(aspect, Polarity.AGAINST);
    return side == Polarity.AGAINST && claims.containsKey(counter)
        ? new Link(counter, Polarity.FAVOR)
        : new Link(claimId(aspect, Polarity.FAVOR), side);
  }

  private static String claimId(String aspect, Polarity side) {
    return aspect + (side == Polarity.FAVOR ? "-Pro" : "-Con");
  }

  /** Starts a taxonomy of a topic, with no aspects or frames yet. */
  public static Builder builder(Topic topic) {
    return new Builder(topic);
  }

  /** Reads a JSON file, or a folder laid out as CoVaxFrames is published. */
  public static Taxonomy read(Path fileOrFolder) {
    return TaxonomyFile.read(fileOrFolder);
  }

  /** Returns the topic that every claim takes a side on. */
  public Topic topic() {
    return topic;
  }

  /** Returns each aspect's name with the ids of its claims. */
  public Map<String, List<String>> aspects() {
    return Collections.unmodifiableMap(aspects);
  }

  /** Returns the claims by id: an aspect's name followed by {@code -Pro} or {@code -Con}. */
  public Map<String, Claim> claims() {
    return Collections.unmodifiableMap(claims);
  }

  /** Returns the frames by id. */
  public Map<String, Frame> frames() {
    return Collections.unmodifiableMap(frames);
  }

  /**
   * Carries stances toward frames to their claims and the topic. A key is a frame's id or text. A
   * frame whose label is "unrelated", "not relevant" or no stance adds nothing.
   */
  public Inference fromFrames(Map<String, Distribution> stances) {
    return carry(StanceObject.Type.FRAME, stances);
  }

  /** Carries stances toward claims to the topic. A key is a claim's id or text. */
  public Inference fromClaims(Map<String, Distribution> stances) {
    return carry(StanceObject.Type.CLAIM, stances);
  }

  private Inference carry(StanceObject.Type from, Map<String, Distribution> stances) {
    List<Contribution> votes = new ArrayList<>();
    stances.forEach((name, stance) -> votes.add(Contribution.of(id(from, name), stance)));
    return Rules.carry(this, from, votes, null);
  }

  /** Carries one text's examples upward. Their targets are the ids or texts of frames or claims. */
  Inference carry(StanceObject.Type from, List<Example> examples) {
    List<Contribution> votes =
        examples.stream()
            .map(e -> Contribution.of(id(from, e.query().target().text()), e.distribution()))
            .toList();
    return Rules.carry(this, from, votes, null);
  }

  /** Finds the id of the frame or claim with this id or text. */
  private String id(StanceObject.Type type, String name) {
    return (type == StanceObject.Type.FRAME ? frameNames : claimNames).id(name, "the labels name");
  }

  Map<String, ? extends StanceObject> objects(StanceObject.Type type) {
    return switch (type) {
      case FRAME -> frames;
      case CLAIM -> claims;
      case TOPIC -> Map.of(TOPIC_ID, topic);
    };
  }

  /** Finds the frame or claim with this id or text. */
  StanceObject named(StanceObject.Type type, String name) {
    return object(type, id(type, name));
  }

  StanceObject object(StanceObject.Type type, String id) {
    return Objects.requireNonNull(objects(type).get(id));
  }

  List<Link> linksOf(String frameId) {
    return Objects.requireNonNull(frameLinks.get(frameId));
  }

  Polarity sideOf(String claimId) {
    return Objects.requireNonNull(claimSides.get(claimId));
  }

  @Override
  public String toString() {
    return topic
        + " with "
        + aspects.size()
        + " aspects, "
        + claims.size()
        + " claims and "
        + frames.size()
        + " frames";
  }

  private record AspectEntry(
      String name, Polarity stance, Claim claim, @Nullable Claim counterClaim) {}

  private record FrameEntry(String id, Frame frame, Map<String, Polarity> sides) {}

  /** Gathers aspects and frames in any order. {@link #build} checks the references. */
  public static final class Builder {
    private final Topic topic;
    private final List<AspectEntry> aspects = new ArrayList<>();
    private final List<FrameEntry> frames = new ArrayList<>();

    private Builder(Topic topic) {
      this.topic = topic;
    }

    /**
     * Adds an aspect.
     *
     * @param stance the side on the topic of one who accepts {@code claim}
     */
    public Builder aspect(String name, Polarity stance, Claim claim, Claim counterClaim) {
      return add(name, stance, claim, counterClaim);
    }

    /** Adds an aspect with one claim, which accepting a con frame then rejects. */
    public Builder aspect(String name, Polarity stance, Claim claim) {
      return add(name, stance, claim, null);
    }

    Builder add(String name, Polarity stance, Claim claim, @Nullable Claim counterClaim) {
      aspects.add(new AspectEntry(Texts.strip(name), stance, claim, counterClaim));
      return this;
    }

    /** Adds a frame, with its side on the claim of each aspect that it addresses. */
    public Builder frame(String id, Frame frame, Map<String, Polarity> sides) {
      frames.add(new FrameEntry(Texts.strip(id), frame, new TreeMap<>(sides)));
      return this;
    }

    /** Makes the taxonomy, and refuses a frame that names an unknown aspect. */
    public Taxonomy build() {
      return new Taxonomy(this);
    }
  }
}

package io.github.stancekit.cli;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Claim;
import io.github.stancekit.Frame;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.Topic;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Option;

/** The flags that say what the stance is toward. */
final class TargetOptions {
  @Option(names = "--topic", paramLabel = "TEXT", description = "A topic for all rows.")
  private List<String> topics = new ArrayList<>();

  @Option(names = "--claim", paramLabel = "TEXT", description = "A claim for all rows.")
  private List<String> claims = new ArrayList<>();

  @Option(names = "--frame", paramLabel = "TEXT", description = "A frame for all rows.")
  private List<String> frames = new ArrayList<>();

  /** Returns the topics, then the claims, then the frames, each once. */
  List<StanceObject> all() {
    Set<StanceObject> given = new LinkedHashSet<>();
    topics.forEach(text -> given.add(Topic.of(text)));
    claims.forEach(text -> given.add(Claim.of(text)));
    frames.forEach(text -> given.add(Frame.of(text)));
    return List.copyOf(given);
  }

  /** Returns the target that was given, or else the one that the model was trained for. */
  StanceObject require(StanceModel model) {
    return require(model.fixedTarget());
  }

  StanceObject require(Optional<StanceObject> fixed) {
    if (all().size() > 1) {
      throw new BadInputException("give only one of --topic, --claim and --frame, once");
    }
    return all().stream()
        .findFirst()
        .or(() -> fixed)
        .orElseThrow(
            () -> new BadInputException("there is no target; give --topic, --claim or --frame"));
  }
}

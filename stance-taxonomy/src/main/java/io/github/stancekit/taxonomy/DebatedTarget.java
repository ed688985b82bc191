package io.github.stancekit.taxonomy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.Topic;
import io.github.stancekit.data.ResultTable;
import io.github.stancekit.internal.files.AtomicFile;
import io.github.stancekit.internal.targets.Poll;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** A target that a {@link TargetDiscovery} found, with the sides that texts take on it. */
public final class DebatedTarget {
  private final Topic target;
  private final long texts;
  private final long favor;
  private final long against;
  private final List<String> examples;

  DebatedTarget(Poll poll) {
    target = Topic.of(poll.target);
    texts = poll.texts();
    favor = poll.taking(1);
    against = poll.taking(-1);
    examples = poll.examples();
  }

  /**
   * Writes targets for {@code DatasetReader.readTargets}: one on each line, or with their counts if
   * the name ends as a table's does, such as in {@code .csv}.
   */
  public static void write(List<DebatedTarget> found, Path file) {
    if (file.toString().matches("(?is).*\\.(csv|tsv|jsonl|xlsx|parquet)(\\.gz)?")) {
      ResultTable.of(
              List.of("target", "texts", "favor", "against"),
              found,
              one -> List.of(one.target.text(), one.texts, one.favor, one.against))
          .write(file);
    } else {
      String lines =
          found.stream().map(one -> one.target.text() + "\n").collect(Collectors.joining());
      AtomicFile.writeOutput(file, out -> out.write(lines.getBytes(UTF_8)));
    }
  }

  /** Returns the target, in the fullest of its usual spellings. */
  public Topic target() {
    return target;
  }

  /** Returns how many different texts mention it, in any spelling. */
  public long texts() {
    return texts;
  }

  /** Returns how many of those favor it: an estimate, unless the model read them all. */
  public long favor() {
    return favor;
  }

  /** Returns how many of those are against it, likewise. */
  public long against() {
    return against;
  }

  /** Returns up to three passages that take a side, with one of each if there are both. */
  public List<String> examples() {
    return examples;
  }

  @Override
  public String toString() {
    return target.text() + ": " + texts + " texts, " + favor + " favor, " + against + " against";
  }
}

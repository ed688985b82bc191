package io.github.stancekit.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import io.github.stancekit.BadInputException;
import io.github.stancekit.Query;
import io.github.stancekit.data.Row;
import io.github.stancekit.internal.files.AtomicFile;
import io.github.stancekit.internal.files.Hashes;
import io.github.stancekit.internal.files.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The file {@code OUT.resume}: how far a run's partial files reach, and what it had read and asked
 * by then. With it the same job goes on after a kill, with no row lost or repeated.
 */
final class ResumeRecord {
  /** Says that rows name their targets. A run begun without that goes on without. */
  private static final String LAYOUT = "names_targets";

  private static final long EVERY_NANOS = 1_000_000_000L;
  private static final long MIXER = 0x9E3779B97F4A7C15L;

  private final @Nullable Path file;
  private final String job;
  private final JsonNode earlier;
  private final Multiset<String> counts = LinkedHashMultiset.create();
  private int columns;
  private long seen;
  private long input;
  private long asked;
  private long savedAt = System.nanoTime();

  /** With no file, it only counts. An earlier run must have had the same {@code job}. */
  ResumeRecord(@Nullable Path file, String job) throws IOException {
    this.file = file;
    this.job = Hashes.sha256(job);
    earlier =
        Json.parse(
            file != null && Files.exists(file) ? Files.readString(file) : "{}",
            String.valueOf(file));
    if (resumes() && !earlier.path("job").asText().equals(this.job)) {
      throw mismatch("used another model or other options");
    }
    for (Tally tally : Tally.values()) {
      counts.add(tally.field(), earlier.path(tally.field()).asInt());
    }
  }

  /** What a run counts, an earlier one's rows included. */
  enum Tally {
    ANSWERED,
    UNANSWERED,
    TRUNCATED,
    WITHOUT_PASSAGE;

    String field() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Tells whether the output already has its header and some rows. */
  boolean resumes() {
    return earlier.has("job");
  }

  boolean mayNameTargets() {
    return !resumes() || earlier.path(LAYOUT).asBoolean();
  }

  /** Refuses to go on in other columns, or to convert rows that were kept as text. */
  void requireLayout(List<String> names, boolean converted) {
    columns = names.hashCode();
    if (resumes() && converted && !earlier.has(LAYOUT)) {
      throw mismatch("wrote another format");
    }
    if (earlier.path("columns").asInt(columns) != columns) {
      throw mismatch("wrote other columns");
    }
  }

  /** Returns the earlier run's {@code rows}, {@code bytes} or {@code rejects_bytes}. */
  long reached(String field) {
    return earlier.path(field).asLong();
  }

  /** Tells whether the earlier run dealt with the next row. */
  boolean coversNext() {
    return seen < reached("rows");
  }

  /** Counts an input row that has been dealt with, by this run or the earlier. */
  void passed(Row row, List<Query> queries) {
    input = input * MIXER + row.cells().hashCode();
    for (Query query : queries) {
      asked = asked * MIXER + query.document().hashCode() + query.target().toString().hashCode();
    }
    if (++seen == reached("rows")) {
      if (input != reached("input")) {
        throw mismatch("read other rows");
      }
      if (asked != earlier.path("asked").asLong(asked)) {
        throw mismatch("asked about other texts or targets");
      }
    }
  }

  void count(Tally tally) {
    counts.add(tally.field());
  }

  long total(Tally tally) {
    return counts.count(tally.field());
  }

  /** Tells whether there is news to save: at most once a second, unless {@code now}. */
  boolean isDue(boolean now) {
    return file != null
        && seen > reached("rows")
        && (now || System.nanoTime() - savedAt >= EVERY_NANOS);
  }

  void save(long bytes, long rejectsBytes) {
    ObjectNode state =
        Json.mapper()
            .createObjectNode()
            .put("job", job)
            .put(LAYOUT, mayNameTargets())
            .put("columns", columns)
            .put("rows", seen)
            .put("input", input)
            .put("asked", asked)
            .put("bytes", bytes)
            .put("rejects_bytes", rejectsBytes);
    counts.entrySet().forEach(entry -> state.put(entry.getElement(), entry.getCount()));
    AtomicFile.write(
        Objects.requireNonNull(file), out -> out.write(state.toString().getBytes(UTF_8)));
    savedAt = System.nanoTime();
  }

  boolean exists() {
    return file != null && Files.exists(file);
  }

  void delete() throws IOException {
    if (file != null) {
      Files.deleteIfExists(file);
    }
  }

  BadInputException mismatch(String how) {
    return new BadInputException(
        "an unfinished run %s; repeat it as it was, or delete %s to start again"
            .formatted(how, file));
  }
}

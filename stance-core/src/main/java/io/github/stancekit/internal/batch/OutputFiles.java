package io.github.stancekit.internal.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.BadInputException;
import io.github.stancekit.Prediction;
import io.github.stancekit.StanceException;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.TableWriter;
import io.github.stancekit.internal.files.AtomicFile;
import io.github.stancekit.internal.files.Hashes;
import io.github.stancekit.internal.files.Json;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The files of one run: its predictions and its rejected rows, each optional. Beside the first is a
 * record of how many input rows they cover, so that the same command goes on after a kill with no
 * row lost or repeated.
 */
public final class OutputFiles implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(OutputFiles.class);

  /** In a record, says that rows name their targets. A run begun without that goes on without. */
  private static final String LAYOUT = "names_targets";

  private static final long RECORD_EVERY_NANOS = 1_000_000_000L;

  private final @Nullable PartialFile predictions;
  private final @Nullable PartialFile rejects;
  private final @Nullable Path record;
  private final String job;
  private final JsonNode earlier;
  private final @Nullable Path converts;
  private @Nullable ConvertedRows converted;
  private long rejected;
  private long truncated;
  private long seen;
  private long inputHash;
  private long recordedAt = System.nanoTime();

  /**
   * Opens the files, at the place where an earlier run stopped if there was one.
   *
   * @param job describes the model and the options, which an earlier run must have shared; null to
   *     start afresh and keep no record
   * @param text whether the predictions are CSV, TSV or JSON Lines
   */
  public OutputFiles(
      @Nullable Path out, @Nullable Path rejectsFile, @Nullable String job, boolean text) {
    this.job = Hashes.sha256(String.valueOf(job));
    converts = text ? null : out;
    record =
        out == null
                || job == null
                || Stream.of(out, rejectsFile)
                    .anyMatch(file -> file != null && AtomicFile.isPipe(file))
            ? null
            : Path.of(out + ".resume");
    List<PartialFile> opened = new ArrayList<>();
    try {
      earlier =
          Json.parse(
              record != null && Files.exists(record) ? Files.readString(record) : "{}",
              String.valueOf(record));
      if (earlier.has("job") && !earlier.path("job").asText().equals(this.job)) {
        throw mismatch("used another model or other options");
      }
      if (earlier.has("job") && !text && !earlier.has(LAYOUT)) {
        throw mismatch("wrote another format");
      }
      predictions = open(out, "bytes", opened);
      rejects = open(rejectsFile, "rejects_bytes", opened);
      rejected = rejects == null ? 0 : rejects.kept().lines().count();
      truncated = earlier.path("truncated").asLong();
      if (record == null && out != null) {
        Files.deleteIfExists(Path.of(out + ".resume"));
      }
    } catch (IOException e) {
      opened.forEach(IOUtils::closeQuietly);
      throw new BadInputException("cannot write the output: " + e, e);
    } catch (RuntimeException e) {
      opened.forEach(IOUtils::closeQuietly);
      throw e;
    }
    if (resumes()) {
      LOG.info("Resuming {} after row {}", out, earlier.path("rows").asLong());
    }
  }

  private @Nullable PartialFile open(
      @Nullable Path path, String lengthField, List<PartialFile> opened) throws IOException {
    if (path == null) {
      return null;
    }
    PartialFile file = new PartialFile(path);
    opened.add(file);
    if (!file.keep(earlier.path(lengthField).asLong())) {
      throw mismatch("left a partial file that is gone or cut short");
    }
    return file;
  }

  private BadInputException mismatch(String how) {
    return new BadInputException(
        "an unfinished run "
            + how
            + "; repeat it as it was, or delete "
            + record
            + " to start again");
  }

  /** Tells whether the output already has its header and some rows. */
  private boolean resumes() {
    return earlier.has("job");
  }

  public boolean mayNameTargets() {
    return !resumes() || earlier.path(LAYOUT).asBoolean();
  }

  /** Starts the file of predictions, if there is one, and returns what takes its rows. */
  public Optional<Consumer<List<@Nullable Object>>> predictions(
      TableWriter.Format format, List<String> columns) {
    if (predictions == null) {
      return Optional.empty();
    }
    if (converts == null) {
      Writer out = predictions.writer();
      return Optional.of(
          (resumes()
                  ? TableWriter.continuing(out, format, columns)
                  : TableWriter.to(out, format, columns))
              ::row);
    }
    try {
      ConvertedRows rows = new ConvertedRows(converts, columns, predictions);
      converted = rows;
      return Optional.of(values -> io(() -> rows.row(values)));
    } catch (IOException e) {
      throw new StanceException("cannot write the output: " + e, e);
    }
  }

  /** Tells whether the earlier run covered an input row, and if so counts it. */
  public boolean skips(Row row) {
    long covered = earlier.path("rows").asLong();
    if (seen >= covered) {
      return false;
    }
    passed(row);
    if (seen == covered && inputHash != earlier.path("input").asLong()) {
      throw mismatch("read other rows");
    }
    return true;
  }

  /** Counts an input row that has been dealt with. */
  public void passed(Row row) {
    inputHash = inputHash * 0x9E3779B97F4A7C15L + row.cells().hashCode();
    seen++;
  }

  public void count(Prediction prediction) {
    truncated += prediction.truncated() ? 1 : 0;
  }

  /** Returns how many texts were cut, those of an earlier run included. */
  public long truncated() {
    return truncated;
  }

  /** Returns how many rows were set aside, those of an earlier run included. */
  public long rejected() {
    return rejected;
  }

  public boolean takesRejects() {
    return rejects != null;
  }

  /** Sets a row aside as a JSON line, or stops the run if there is no file for that. */
  public void reject(Row row, BadInputException cause) {
    if (rejects == null) {
      throw cause;
    }
    rejected++;
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("row", row.index());
    fields.put("line", row.line());
    fields.put("error", String.valueOf(cause.getMessage()));
    fields.put("columns", row.columns());
    fields.put("cells", row.cells());
    io(() -> rejects.writer().write(Json.write(fields) + "\n"));
  }

  /** Records, at most once a second unless {@code now}, that the files cover the rows counted. */
  public void settled(boolean now) {
    if (record == null
        || predictions == null
        || seen <= earlier.path("rows").asLong()
        || (!now && System.nanoTime() - recordedAt < RECORD_EVERY_NANOS)) {
      return;
    }
    io(
        () -> {
          JsonNode state =
              Json.mapper()
                  .createObjectNode()
                  .put("job", job)
                  .put(LAYOUT, mayNameTargets())
                  .put("truncated", truncated)
                  .put("rows", seen)
                  .put("input", inputHash)
                  .put("bytes", predictions.sync())
                  .put("rejects_bytes", rejects == null ? 0 : rejects.sync());
          AtomicFile.write(record, out -> out.write(state.toString().getBytes(UTF_8)));
        });
    recordedAt = System.nanoTime();
  }

  /** Gives the files their own names. */
  public void commit() {
    if (seen < earlier.path("rows").asLong()) {
      throw mismatch("read more rows");
    }
    io(
        () -> {
          for (PartialFile file : files()) {
            file.sync();
          }
          if (converted != null) {
            converted.commit();
          }
          if (record != null) {
            Files.deleteIfExists(record);
          }
          if (rejects != null) {
            rejects.commit();
          }
          if (predictions != null && converted == null) {
            predictions.commit();
          }
        });
  }

  private List<PartialFile> files() {
    return Stream.of(rejects, predictions).filter(Objects::nonNull).toList();
  }

  /** Leaves partial files behind only if there is a record to resume them by. */
  @Override
  public void close() {
    IOUtils.closeQuietly(converted);
    io(
        () -> {
          for (PartialFile file : files()) {
            if (record != null && Files.exists(record)) {
              file.close();
            } else {
              file.discard();
            }
          }
        });
  }

  private interface Step {
    void run() throws IOException;
  }

  private static void io(Step step) {
    try {
      step.run();
    } catch (IOException e) {
      throw new StanceException("cannot write the output: " + e, e);
    }
  }
}

package io.github.stancekit.batch;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.OutputGuard;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.TableWriter;
import io.github.stancekit.internal.files.AtomicFile;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The files of one run: its predictions and its rejected rows, each optional. */
final class OutputFiles implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(OutputFiles.class);
  private static final List<String> REJECT_FIELDS =
      List.of("row", "line", "error", "columns", "cells");

  final ResumeRecord record;
  private final @Nullable Path out;
  private final @Nullable Path rejectsFile;
  private final UnaryOperator<String> wording;
  private final PartialFile.Locks locks;
  private @Nullable PartialFile predictions;
  private @Nullable PartialFile rejects;
  private @Nullable ConvertedRows converted;
  private Runnable guard = () -> {};
  private long rejected;

  /**
   * Finds where an earlier run stopped, if there was one.
   *
   * @param job describes the model and the options; null to start afresh and keep no record
   */
  OutputFiles(
      @Nullable Path out,
      @Nullable Path rejectsFile,
      @Nullable String job,
      UnaryOperator<String> wording,
      PartialFile.Locks locks)
      throws IOException {
    this.wording = wording;
    this.locks = locks;
    this.out = out;
    this.rejectsFile = rejectsFile;
    boolean pipes =
        Stream.of(out, rejectsFile).anyMatch(file -> file != null && AtomicFile.isPipe(file));
    Path recordFile = out == null || job == null || pipes ? null : Path.of(out + ".resume");
    record = new ResumeRecord(recordFile, String.valueOf(job));
    if (recordFile == null && out != null) {
      Files.deleteIfExists(Path.of(out + ".resume"));
    }
  }

  /**
   * Opens the files, and returns what takes the rows if they go to one.
   *
   * @param text the form of the rows; null for the format, such as Excel, that the name ends with
   * @param copied the input's columns
   */
  Optional<Consumer<List<@Nullable Object>>> open(
      TableWriter.@Nullable Format text, List<String> columns, List<String> copied)
      throws IOException {
    record.requireLayout(columns, text == null);
    guard =
        () -> {
          if (out != null) {
            OutputGuard.requireNoLoss(out, columns, copied);
          }
          if (rejectsFile != null) {
            OutputGuard.requireNoLoss(rejectsFile, REJECT_FIELDS, List.of());
          }
        };
    guard.run();
    if (rejectsFile != null) {
      rejects = new PartialFile(rejectsFile, locks);
      keep(rejects, "rejects_bytes");
      rejected = rejects.kept().lines().count();
    }
    if (out == null) {
      return Optional.empty();
    }
    predictions = new PartialFile(out, locks);
    keep(predictions, "bytes");
    if (record.resumes()) {
      LOG.info("Resuming {} after row {}", out, record.reached("rows"));
    }
    if (text == null) {
      converted = new ConvertedRows(out, columns, predictions);
      return Optional.of(converted::row);
    }
    Writer writer = predictions.writer();
    return Optional.of(
        (record.resumes()
                ? TableWriter.continuing(writer, text, columns)
                : TableWriter.to(writer, text, columns))
            ::row);
  }

  private void keep(PartialFile file, String field) throws IOException {
    if (!file.keep(record.reached(field))) {
      throw record.mismatch("left a partial file that is gone or cut short");
    }
  }

  /** Returns how many rows were set aside, those of an earlier run included. */
  long rejected() {
    return rejected;
  }

  boolean takesRejects() {
    return rejects != null;
  }

  /** Sets a row aside as a JSON line, or stops the run if there is no file for that. */
  void reject(Row row, BadInputException cause) {
    if (rejects == null) {
      throw cause;
    }
    rejected++;
    TableWriter.continuing(rejects.writer(), TableWriter.Format.JSONL, REJECT_FIELDS)
        .row(
            List.of(
                row.index(),
                row.line(),
                wording.apply(String.valueOf(cause.getMessage())),
                row.columns(),
                row.cells()));
  }

  /** Records that the files cover the rows passed, if that is due. */
  void settled(boolean now) throws IOException {
    if (predictions != null && record.isDue(now)) {
      record.save(predictions.sync(), rejects == null ? 0 : rejects.sync());
    }
  }

  /** Gives the files their own names. */
  void commit() throws IOException {
    if (record.coversNext()) {
      throw record.mismatch("read more rows");
    }
    // Someone may have worked on an old output while the job ran.
    guard.run();
    for (PartialFile file : files()) {
      file.sync();
    }
    if (converted != null) {
      converted.commit();
    }
    record.delete();
    if (rejects != null) {
      rejects.commit();
    }
    if (predictions != null && converted == null) {
      predictions.commit();
    }
  }

  private List<PartialFile> files() {
    return Stream.of(rejects, predictions).filter(Objects::nonNull).toList();
  }

  /** Leaves partial files behind only if there is a record to resume them by. */
  @Override
  public void close() throws IOException {
    IOUtils.closeQuietly(converted);
    for (PartialFile file : files()) {
      if (record.exists()) {
        file.close();
      } else {
        file.discard();
      }
    }
  }
}

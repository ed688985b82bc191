package io.github.stancekit.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMultiset;
import io.github.stancekit.BadInputException;
import io.github.stancekit.StanceException;
import io.github.stancekit.internal.files.AtomicFile;
import io.github.stancekit.internal.files.Authorship;
import io.github.stancekit.internal.tables.SheetPath;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps outputs from erasing anything. Every writer of the library replaces a file only if it holds
 * nothing that a person added: no labels, corrections, further columns or tabs. This class makes
 * those checks before a long job starts, and checks that no output is also an input.
 *
 * <pre>{@code
 * OutputGuard.create().reads("the posts", posts).writes("the labels", labels).check();
 * }</pre>
 */
public final class OutputGuard {
  /** The files of a folder that are read as rows. */
  private static final Pattern ROWS =
      Pattern.compile("(?is).*\\.(txt|md|markdown|x?html?|pdf|docx?|rtf)");

  private static final Pattern TABLES =
      Pattern.compile("(?is).*\\.(csv|tsv|jsonl?|ndjson|xlsx|parquet)(\\.gz)?");

  private record Given(String role, Path path, boolean wholeFolder) {}

  private final List<Given> inputs = new ArrayList<>();
  private final List<Given> outputs = new ArrayList<>();

  private OutputGuard() {}

  /** Starts a job's list of files. */
  public static OutputGuard create() {
    return new OutputGuard();
  }

  /** Adds a table, or a folder of texts, under a name for messages. */
  public OutputGuard reads(String role, Path table) {
    inputs.add(new Given(role, SheetPath.of(table).file(), false));
    return this;
  }

  /** Adds an input of which, if it is a folder, any file may be read, as a model's is. */
  public OutputGuard readsAll(String role, Path path) {
    inputs.add(new Given(role, SheetPath.of(path).file(), true));
    return this;
  }

  /** Adds an output. */
  public OutputGuard writes(String role, Path file) {
    outputs.add(new Given(role, file, false));
    return this;
  }

  /**
   * Refuses an output that is an input or another output. Files are compared as the file system
   * sees them, so links and spellings do not matter.
   */
  public void check() {
    for (int i = 0; i < outputs.size(); i++) {
      Given output = outputs.get(i);
      if (AtomicFile.isPipe(output.path)) {
        continue;
      }
      try {
        for (Given input : inputs) {
          if (!input.wholeFolder && wouldBeAPart(input.path, output.path)) {
            throw new BadInputException(
                "%s would be read as a part of the table %s; write to another place"
                    .formatted(output.path, input.path));
          }
          if (same(output.path, input.path) || isReadIn(input, output.path)) {
            throw new BadInputException(
                "%s is given twice: it is the input file of %s, and %s would replace it; write to another place"
                    .formatted(output.path, input.role, output.role));
          }
        }
        for (Given other : outputs.subList(0, i)) {
          if (same(output.path, other.path)) {
            throw new BadInputException(
                "%s is given twice, by %s and %s; write each result to a new file"
                    .formatted(output.path, other.role, output.role));
          }
        }
      } catch (IOException e) {
        throw new BadInputException("cannot write " + output.path + ": " + e, e);
      }
    }
  }

  /** Refuses now a model, page, chart or taxonomy that would be refused later. Null is no file. */
  public static void requireWritable(@Nullable Path file) {
    if (file != null) {
      new AtomicFile(file).close();
      // A copied taxonomy may yet turn out to equal the new one.
      if (!file.toString().endsWith(".json") || Authorship.of(file) == Authorship.EDITED) {
        Authorship.requireOutput(file);
      }
    }
  }

  /** Refuses now a table that cannot be written, or whose ending is no format. Null is no file. */
  public static void requireTables(@Nullable Path... files) {
    for (Path file : files) {
      if (file != null) {
        TableFormat.forOutput(file);
        new AtomicFile(file).close();
      }
    }
  }

  /**
   * Refuses to replace a file that holds anything that a person added.
   *
   * @param columns those that the new table fills
   * @param copied the input's columns, which an earlier run may have copied
   */
  public static void requireNoLoss(Path file, List<String> columns, List<String> copied) {
    OldTable.requireNoLoss(file, () -> ImmutableMultiset.copyOf(columns), copied);
  }

  /**
   * Writes CSV, TSV or JSON Lines that the caller formats, gzipped if the name ends with {@code
   * .gz}. The file appears if the work ends well, and nothing that a person added is lost.
   */
  public static void writeTable(Path file, Consumer<Writer> work) {
    try (AtomicFile whole = new AtomicFile(file)) {
      try (Writer text = new BufferedWriter(new OutputStreamWriter(whole.openAsNamed(), UTF_8))) {
        work.accept(text);
      }
      whole.commitOutput(fresh -> OldTable.requireNoLoss(file, fresh));
    } catch (IOException e) {
      throw new StanceException("cannot write " + file + ": " + e.getMessage(), e);
    }
  }

  private static boolean same(Path one, Path other) throws IOException {
    boolean exist = Files.exists(one) && Files.exists(other);
    return exist ? Files.isSameFile(one, other) : real(one).equals(real(other));
  }

  /** Resolves the links in a path, of which only the start may exist yet. */
  private static Path real(Path path) throws IOException {
    Path target = AtomicFile.target(path);
    Path parent = target.getParent();
    if (AtomicFile.isPipe(target) || parent == null) {
      return target;
    }
    return Files.exists(target)
        ? target.toRealPath()
        : real(parent).resolve(String.valueOf(target.getFileName())).normalize();
  }

  /** A folder with no documents is read for its tables. */
  private static boolean wouldBeAPart(Path folder, Path file) throws IOException {
    if (!Files.isDirectory(folder)
        || !TABLES.matcher(file.toString()).matches()
        || !real(file).startsWith(folder.toRealPath())) {
      return false;
    }
    try (Stream<Path> files = Files.walk(folder.toRealPath())) {
      return files
          .map(path -> String.valueOf(path.getFileName()))
          .noneMatch(
              name -> ROWS.matcher(name).matches() && !name.matches("(?is)(readme|licen[cs]e).*"));
    }
  }

  private static boolean isReadIn(Given folder, Path file) throws IOException {
    if (!Files.isDirectory(folder.path) || !Files.isRegularFile(file)) {
      return false;
    }
    Path root = folder.path.toRealPath();
    Path named =
        real(file.toAbsolutePath().resolveSibling(".")).resolve(String.valueOf(file.getFileName()));
    return Stream.of(file.toRealPath(), named)
        .anyMatch(
            path ->
                path.startsWith(root)
                    && (folder.wholeFolder || ROWS.matcher(path.toString()).matches()));
  }
}

package io.github.stancekit.cli;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.TableFormat;
import io.github.stancekit.internal.files.AtomicFile;
import io.github.stancekit.internal.tables.SheetPath;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/**
 * Stops any command, before it starts, whose output would replace an input, a model or another
 * output. Files are compared as the file system sees them, so links and spellings do not matter.
 */
final class OutputGuard {
  /** Flags that end in "-out", as "--out" does, are outputs too. Every other path is an input. */
  private static final Set<String> OUTPUTS =
      Set.of("--report", "--chart", "--tables", "--page", "--mistakes", "--rejects");

  /** Flags whose text may be a path or a Hub name. */
  private static final Set<String> MODELS = Set.of("--model", "--base");

  /** What a study writes in its folder of tables. */
  private static final List<String> TABLES =
      List.of(
          "devices.csv",
          "differences.csv",
          "dropped.csv",
          "rates.csv",
          "groups.csv",
          "opinions.csv",
          "predicates.csv",
          "robustness.csv",
          "sources.csv",
          "differences.svg",
          "rates.svg",
          "shares.svg",
          "predicates.svg",
          "predicate-spread.svg",
          "modifiers.svg",
          "modifier-spread.svg");

  private record Given(String flag, Path path) {}

  private OutputGuard() {}

  static void check(ParseResult command) {
    List<Given> inputs = new ArrayList<>();
    List<Given> outputs = new ArrayList<>();
    for (ArgSpec argument : command.matchedArgs().stream().distinct().toList()) {
      String flag =
          argument instanceof OptionSpec option ? option.longestName() : argument.paramLabel();
      // A calibrated model holds the model that it was made from, so it may take that one's place.
      boolean kept = flag.equals("--model") && command.commandSpec().name().equals("calibrate");
      if (argument.auxiliaryTypes()[0] == Path.class || (MODELS.contains(flag) && !kept)) {
        boolean output = OUTPUTS.contains(flag) || flag.endsWith("-out");
        argument.stringValues().stream()
            .flatMap(OutputGuard::path)
            .flatMap(path -> output ? written(command, flag, path) : Stream.of(read(path)))
            .forEach(path -> (output ? outputs : inputs).add(new Given(flag, path)));
      }
    }
    for (int i = 0; i < outputs.size(); i++) {
      Given output = outputs.get(i);
      if (AtomicFile.isPipe(output.path)) {
        continue;
      }
      for (Given input : inputs) {
        if (same(output.path, input.path) || isReadIn(input, output.path)) {
          throw new BadInputException(
              output.path
                  + " is given twice: it is the input file of "
                  + input.flag
                  + ", and "
                  + output.flag
                  + " would replace it; write to another place");
        }
      }
      for (Given other : outputs.subList(0, i)) {
        if (same(output.path, other.path)) {
          throw new BadInputException(
              output.path
                  + " is given twice, by "
                  + other.flag
                  + " and "
                  + output.flag
                  + "; write each result to a new file");
        }
      }
    }
  }

  /** Refuses a file that cannot be written, before an hour's work rather than after it. */
  static void requireWritable(@Nullable Path file) {
    if (file != null) {
      new AtomicFile(file).close();
    }
  }

  /** Also refuses a name whose ending is no format of tables. */
  static void requireTables(@Nullable Path... files) {
    for (Path file : files) {
      if (file != null) {
        TableFormat.forOutput(file);
        requireWritable(file);
      }
    }
  }

  private static Stream<Path> path(String text) {
    try {
      return Stream.of(Path.of(text));
    } catch (InvalidPathException e) {
      return Stream.empty();
    }
  }

  private static Path read(Path path) {
    return path.toString().equals("-") ? Path.of("/dev/stdin") : SheetPath.of(path).file();
  }

  /** Returns every file that an output flag stands for. */
  private static Stream<Path> written(ParseResult command, String flag, Path path) {
    String name = command.commandSpec().name();
    if (flag.equals("--tables")) {
      return TABLES.stream().map(path::resolve);
    }
    if (name.equals("study") && flag.equals("--out") && !command.hasMatchedOption("--tables")) {
      Path folder = StudyCommand.tablesBeside(path);
      return Stream.concat(Stream.of(path), TABLES.stream().map(folder::resolve));
    }
    return name.equals("predict")
        ? Stream.of(path, Path.of(path + ".partial"), Path.of(path + ".resume"))
        : Stream.of(path);
  }

  private static boolean same(Path one, Path other) {
    try {
      boolean exist = Files.exists(one) && Files.exists(other);
      return exist ? Files.isSameFile(one, other) : real(one).equals(real(other));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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

  /** A folder of rows is read for its texts alone; a model's or a taxonomy's, for any file. */
  private static boolean isReadIn(Given folder, Path file) {
    if (!Files.isDirectory(folder.path) || !Files.isRegularFile(file)) {
      return false;
    }
    boolean rows = !folder.flag.startsWith("--") || folder.flag.equals("--join");
    try {
      Path root = folder.path.toRealPath();
      Path named =
          real(file.toAbsolutePath().resolveSibling("."))
              .resolve(String.valueOf(file.getFileName()));
      return Stream.of(file.toRealPath(), named)
          .anyMatch(
              path ->
                  path.startsWith(root)
                      && (!rows || path.toString().matches("(?is).*\\.(txt|md|markdown|x?html?)")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package io.github.stancekit.cli;

import io.github.stancekit.data.OutputGuard;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Tells the {@link OutputGuard} which of a command's flags are inputs, and which are outputs. */
final class FileFlags {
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

  private FileFlags() {}

  static void check(ParseResult command) {
    OutputGuard guard = OutputGuard.create();
    for (ArgSpec argument : command.matchedArgs().stream().distinct().toList()) {
      String flag =
          argument instanceof OptionSpec option ? option.longestName() : argument.paramLabel();
      // A calibrated model holds the model that it was made from, so it may take that one's place.
      boolean kept = flag.equals("--model") && command.commandSpec().name().equals("calibrate");
      if (argument.auxiliaryTypes()[0] != Path.class && (!MODELS.contains(flag) || kept)) {
        continue;
      }
      for (Path path : argument.stringValues().stream().flatMap(FileFlags::path).toList()) {
        if (OUTPUTS.contains(flag) || flag.endsWith("-out")) {
          written(command, flag, path).forEach(file -> guard.writes(flag, file));
        } else if (argument.isPositional() || flag.equals("--join")) {
          guard.reads(flag, read(path));
        } else {
          guard.readsAll(flag, read(path));
        }
      }
    }
    guard.check();
  }

  private static Stream<Path> path(String text) {
    try {
      return Stream.of(Path.of(text));
    } catch (InvalidPathException e) {
      return Stream.empty();
    }
  }

  private static Path read(Path path) {
    return path.toString().equals("-") ? Path.of("/dev/stdin") : path;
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
}

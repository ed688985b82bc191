package io.github.stancekit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** What {@code --help} prints, and that the manual keeps up with it. */
class HelpTest {
  private static final Pattern LISTED = Pattern.compile("(?m)^  ([a-z]+) {2,}[A-Z]");

  static Stream<String> commands() {
    return LISTED.matcher(Cli.run("--help").out()).results().map(match -> match.group(1));
  }

  @Test
  void theCommandsAreGroupedByJob() {
    String help = Cli.run("--help").out();
    assertThat(help)
        .containsPattern("Label texts:\\R  predict .*\\R  verify .*\\R  evaluate .*\\R\\R")
        .containsPattern("votes:\\R  aggregate .*\\R  agreement .*\\R  bias .*\\R\\R")
        .containsPattern("Example:\\R  stance predict ");
    assertThat(help.lines()).allMatch(line -> line.length() <= 100);
    assertThat(Cli.run().out()).isEqualTo(help);
  }

  @ParameterizedTest
  @MethodSource("commands")
  void eachCommandHasAnExampleThatParses(String command) throws ReflectiveOperationException {
    String help = Cli.run(command, "--help").out();
    assertThat(help).containsPattern("\\R\\RExamples?:\\R  stance " + command + " ");
    String examples = help.substring(help.lastIndexOf("\nExample")).replaceAll("\\\\\\R", "");
    for (String example : examples.strip().lines().skip(1).toList()) {
      List<String> words = Cli.words(example);
      assertThat(words).startsWith("stance", command);
      parser(command).parseArgs(words.stream().skip(2).toArray(String[]::new));
    }
  }

  @ParameterizedTest
  @MethodSource("commands")
  void theManualHasEachCommandWithItsFlags(String command)
      throws IOException, ReflectiveOperationException {
    String page = Files.readString(SharedData.root().resolve("docs/command-line.md"));
    assertThat(page).contains("\n### " + command + "\n");
    List<String> named =
        Pattern.compile("--[a-z0-9-]+").matcher(page).results().map(MatchResult::group).toList();
    assertThat(
            parser(command).getCommandSpec().options().stream()
                .filter(option -> !option.hidden())
                .filter(option -> Stream.of(option.names()).noneMatch(named::contains))
                .map(option -> option.longestName()))
        .as("flags that docs/command-line.md does not name")
        .isEmpty();
  }

  private static CommandLine parser(String command) throws ReflectiveOperationException {
    String type = command.substring(0, 1).toUpperCase(Locale.ROOT) + command.substring(1);
    return new CommandLine(Class.forName(Main.class.getPackageName() + "." + type + "Command"))
        .setCaseInsensitiveEnumValuesAllowed(true);
  }
}

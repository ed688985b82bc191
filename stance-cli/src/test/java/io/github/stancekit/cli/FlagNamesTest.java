package io.github.stancekit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.testing.SharedData;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class FlagNamesTest {
  private static final List<String> LIBRARY =
      List.of(
          "core", "models", "estimates", "taxonomy", "lexicon", "bayes", "formats", "llm", "spark");

  /** Returns the library's string literals, with those that a plus sign joins as one. */
  private static List<String> strings() {
    Pattern literal = Pattern.compile("\"(?:[^\"\\\\\\n]|\\\\.)*+\"");
    return LIBRARY.stream()
        .map(module -> SharedData.root().resolve("stance-" + module + "/src/main/java"))
        .flatMap(root -> MainClasses.sources(root).stream())
        .map(source -> MainClasses.read(source).replaceAll("\"\\s*\\+ \"", ""))
        .flatMap(code -> literal.matcher(code).results().map(MatchResult::group))
        .toList();
  }

  @Test
  void theLibraryNamesNoFlagButOnlyOptionsThatHaveOne() {
    Set<String> flags = new HashSet<>();
    MainClasses.commands().forEach(command -> flags.addAll(command.optionsMap().keySet()));
    List<String> strings = strings();
    assertThat(strings).noneMatch(Pattern.compile("(?<![\\w-])--[a-z]{2}").asPredicate());

    Pattern flag = Pattern.compile("--[a-z][a-z-]*");
    List<String> named =
        strings.stream()
            .flatMap(text -> flag.matcher(FlagNames.in(text)).results().map(MatchResult::group))
            .toList();
    assertThat(named).contains("--target-column", "--llm-model");
    assertThat(new TreeSet<>(named)).filteredOn(name -> !flags.contains(name)).isEmpty();
  }

  @Test
  void optionsBecomeFlags() {
    assertThat(FlagNames.in("name them (option idColumn, option withSheet x); no option here"))
        .isEqualTo("name them (--id-column, --sheet x); no option here");
  }
}

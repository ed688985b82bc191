package io.github.stancekit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the compiler cannot check of a {@code module-info.java}, as some modules have none. */
class ModuleInfoTest {
  private static final List<String> LIBRARY =
      List.of(
          "core", "models", "estimates", "taxonomy", "lexicon", "bayes", "formats", "llm", "spark");

  private static Path sources(String module) {
    return SharedData.root().resolve("stance-" + module + "/src/main");
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).toList();
    }
  }

  private static List<MatchResult> find(String pattern, Path file) throws IOException {
    return Pattern.compile(pattern).matcher(Files.readString(file)).results().toList();
  }

  private static Set<String> named(String pattern, String module) throws IOException {
    Set<String> names = new TreeSet<>();
    for (Path file : files(sources(module).resolve("java"))) {
      find(pattern, file).forEach(found -> names.add(found.group(1)));
    }
    return names;
  }

  /** Returns "a b" and "a c" for {@code exports a to b, c}, and the like for other directives. */
  private static List<String> pairs(String directive, String link, String module)
      throws IOException {
    return find(
            directive + " (\\S+) " + link + "\\s+([^;]+);",
            sources(module).resolve("java/module-info.java"))
        .stream()
        .flatMap(
            found ->
                Stream.of(found.group(2).split(",\\s+")).map(each -> found.group(1) + " " + each))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"core", "models", "estimates", "taxonomy", "lexicon"})
  void theApiIsExportedToAllAndAnInternalPackageOnlyToItsUsers(String module) throws IOException {
    Set<String> internal = named("(?m)^package (.*\\.internal\\b.*);", module);
    Set<String> api = named("(?m)^package (.*);", module);
    api.removeAll(internal);
    assertThat(named("(?m)^  exports (\\S+);", module)).isEqualTo(api);

    List<String> used = new ArrayList<>();
    for (String user : LIBRARY) {
      if (!user.equals(module)) {
        named("(io\\.github\\.stancekit[a-z.]*)\\.[A-Z]", user).stream()
            .filter(internal::contains)
            .forEach(name -> used.add(name + " io.github.stancekit." + user));
      }
    }
    assertThat(pairs("exports", "to", module)).containsExactlyInAnyOrderElementsOf(used);
  }

  @ParameterizedTest
  @ValueSource(strings = {"core", "models", "lexicon"})
  void bothPathsHaveTheSameServices(String module) throws IOException {
    List<String> listed = new ArrayList<>();
    for (Path file : files(sources(module).resolve("resources/META-INF/services"))) {
      Files.readAllLines(file)
          .forEach(line -> listed.add(file.getFileName() + " " + line.replace('$', '.')));
    }
    assertThat(pairs("provides", "with", module))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(listed);
  }
}

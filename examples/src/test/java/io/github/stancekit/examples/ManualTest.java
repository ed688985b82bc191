package io.github.stancekit.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.testing.SharedData;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each Java block must compile as the body of a method, with the API's packages imported. */
class ManualTest {
  private static final String PACKAGES =
      "annotation batch calibration corpus data encoder evaluation evidence framing linear llm models prevalence selection serving study taxonomy timeline transformer zeroshot";

  /** What a page's blocks may use without declaring it. The README's declare everything. */
  private static final String GIVEN =
      """
      StanceModel model, student; Trainer trainer; Encoder encoder; Taxonomy taxonomy;
      Dataset data, heldOut, trainFrames, testFrames; Topic topic; String text, title, claim; Path file; List<Document> documents;
      void sendToAPerson(String text, List<Label> labels) {}
      """;

  @TempDir Path folder;

  @Test
  void theReadmesSnippetsCompile() throws IOException {
    compile(List.of(SharedData.root().resolve("README.md")), "");
  }

  @Test
  void theManualsSnippetsCompile() throws IOException {
    try (Stream<Path> files = Files.list(SharedData.root().resolve("docs"))) {
      compile(files.filter(file -> file.toString().endsWith(".md")).toList(), GIVEN);
    }
  }

  private void compile(List<Path> pages, String given) throws IOException {
    List<String> snippets = new ArrayList<>();
    for (Path page : pages) {
      Pattern.compile("```java\n(.*?)```", Pattern.DOTALL)
          .matcher(Files.readString(page))
          .results()
          .map(block -> block.group(1))
          // Spark is not on this module's class path, and has an example of its own.
          .filter(snippet -> !snippet.contains("StanceColumns"))
          // A whole program belongs to a walk-through, whose test runs it.
          .filter(snippet -> !snippet.startsWith("import "))
          .forEach(snippets::add);
    }
    assertThat(snippets).isNotEmpty();
    StringBuilder source =
        new StringBuilder(
            "import java.nio.file.*; import java.time.*; import java.util.*; import java.util.stream.*; import io.github.stancekit.*;\n");
    for (String name : PACKAGES.split(" ", -1)) {
      source.append("import io.github.stancekit.").append(name).append(".*;\n");
    }
    source.append("class Manual {\n").append(given);
    for (int i = 0; i < snippets.size(); i++) {
      source.append("void snippet%d() throws Exception {\n%s}\n".formatted(i, snippets.get(i)));
    }
    Path file = Files.writeString(folder.resolve("Manual.java"), source.append("}\n"));
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int code =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                errors,
                errors,
                "-proc:none",
                "-encoding",
                "UTF-8",
                "-cp",
                System.getProperty("java.class.path"),
                file.toString());
    assertThat(code).as(errors.toString(UTF_8)).isZero();
  }
}

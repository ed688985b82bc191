package io.github.stancekit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.data.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PredictFilesTest {
  private static final String MODEL =
      "../stance-models/src/test/resources/format-1/logistic.stance";
  private static final String POSTS = "src/test/resources/resume/posts.csv";

  /** The record holds a hash of the flags, so the paths are those of the run that left it. */
  @ParameterizedTest
  @ValueSource(strings = {"csv", "xlsx"})
  void aRunOfTheLastReleaseIsResumed(String ending) throws IOException {
    Path out = Files.createDirectories(Path.of("target/resume")).resolve("out." + ending);
    Files.deleteIfExists(out);
    for (String left : List.of(".partial", ".resume")) {
      Path stored = Path.of(POSTS).resolveSibling(out.getFileName() + left);
      Files.copy(stored, Path.of(out + left), StandardCopyOption.REPLACE_EXISTING);
    }
    Cli run =
        Cli.run(
            "predict",
            POSTS,
            "--model",
            MODEL,
            "--topic",
            "bike lanes",
            "--keep",
            "text",
            "--out",
            out);
    assertThat(run.err()).contains("after row 128");
    try (Table table = Table.open(out)) {
      assertThat(table.rows().map(row -> row.get("id")))
          .containsExactlyElementsOf(IntStream.rangeClosed(1, 140).mapToObj(i -> "p" + i).toList());
    }
  }

  @Test
  void passagesAreRows() {
    String text = "It rained. Bike lanes are safe.";
    Cli run =
        Cli.run(
            "predict",
            "--text",
            text,
            "--model",
            MODEL,
            "--topic",
            "bike lanes",
            "--unit",
            "sentence");
    assertThat(run.out().lines()).singleElement().asString().contains("\"start\":11,\"end\":31");
  }
}

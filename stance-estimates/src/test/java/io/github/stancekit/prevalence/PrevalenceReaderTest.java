package io.github.stancekit.prevalence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrevalenceReaderTest {
  private final PrevalenceReader reader = PrevalenceReader.builder().groupColumn("outlet").build();

  @TempDir Path folder;

  private Path file(String header, int rows, IntFunction<String> row) {
    return file(
        folder,
        IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("\n", header, "\n")));
  }

  /** Of the first 20 rows the model calls 10 "favor", and 8 are. Of all 100 it calls 50. */
  private static String gold(int n) {
    return n >= 20 ? "" : n % 2 == 0 && n >= 4 ? "Agree" : "disagree";
  }

  private static String csv(int n) {
    return n + ",Post," + (n % 2 == 0 ? "favor,0.9,0.1" : "against,0.2,0.8");
  }

  private Path corpus() {
    return file("id,outlet,label,favor,against\n", 100, PrevalenceReaderTest::csv);
  }

  private static Share favor(Prevalence prevalence) {
    return prevalence.share("Post", "favor").orElseThrow();
  }

  @Test
  void everyWayToGiveTheSampleAgrees() {
    Path sample = file("id,label\n", 20, n -> n + "," + gold(n));
    String withGold = "id,outlet,label,p_favor,p_against,gold\n";
    Path json =
        file(
            "",
            100,
            n ->
                "{\"id\":"
                    + n
                    + ",\"outlet\":\"Post\",\"probabilities\":"
                    + (n % 2 == 0
                        ? "{\"favor\":0.9,\"against\":0.1}}"
                        : "{\"favor\":0.2,\"against\":0.8}}"));

    Share joined = favor(reader.read(corpus(), sample));

    assertThat(joined.estimate()).isCloseTo(0.4, within(1e-9));
    assertThat(favor(reader.read(json, sample))).hasToString(joined.toString());
    assertThat(favor(reader.read(file(withGold, 100, n -> csv(n) + "," + gold(n)))))
        .hasToString(joined.toString());
    assertThat(
            favor(reader.read(corpus(), file(withGold, 20, n -> csv(n) + "," + gold(n))))
                .estimate())
        .isCloseTo(0.4, within(1e-9));
  }

  @Test
  void aSideThatTheModelNeverPredictsIsStillCounted() {
    Path file =
        file("outlet,label,gold\n", 40, n -> "Post,favor," + (n < 10 ? "neutral" : "favor"));
    assertThat(reader.read(file).share("Post", "neutral").orElseThrow().estimate())
        .isCloseTo(0.25, within(1e-9));
  }

  @Test
  void aGroupsLetterCaseAndARowOfTotalsDoNotMatter() {
    Path file =
        file(
            "id,outlet,label,favor,against,gold\n",
            101,
            n ->
                n == 100
                    ? "Total,,,55,45,"
                    : csv(n).replace("Post", n < 50 ? "Post" : "POST") + "," + gold(n));
    Prevalence prevalence = reader.read(file);
    assertThat(prevalence.groups()).containsExactly("Post");
    assertThat(favor(prevalence).estimate()).isCloseTo(0.4, within(1e-9));
  }

  @Test
  void aSampleThatDoesNotFitIsRefused() {
    assertThatThrownBy(() -> reader.read(corpus())).hasMessageContaining("no row has a true label");
    assertThatThrownBy(() -> reader.read(corpus(), file(folder, "id,label\n007,favor\n")))
        .hasMessageContainingAll("row 1", "no prediction with the id \"007\"");
    assertThatThrownBy(() -> reader.read(corpus(), file(folder, "id,label\n1,favr\n")))
        .hasMessageContainingAll("row 1", "\"favr\" is none of the model's labels");
    assertThatThrownBy(() -> reader.read(corpus(), file(folder, "id,label\n1,pro\n1,con\n")))
        .hasMessageContainingAll("row 2", "labelled twice");
    assertThatThrownBy(
            () ->
                reader.read(
                    file(folder, "id,outlet,label\n1,Post,favor\n1,Post,against\n"),
                    file(folder, "id,label\n1,favor\n")))
        .hasMessageContainingAll("row 2", "unique ids");
  }

  private static Path file(Path folder, String text) {
    try {
      return Files.writeString(Files.createTempFile(folder, "table", ".txt"), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

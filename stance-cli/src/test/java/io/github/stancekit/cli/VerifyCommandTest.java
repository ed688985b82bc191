package io.github.stancekit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.internal.files.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyCommandTest {
  @TempDir Path folder;

  @Test
  void eachClaimGetsALineAndThePageShowsADenialWithItsClaim() throws IOException {
    Path sources =
        Files.writeString(
            folder.resolve("sources.csv"),
            """
            id,text
            courier,Northline will buy the island ferry. The pier <b>reopened</b> on 3 May.
            signal,A post says that Northline will buy the island ferry. That is false.
            ledger,The new crane cost 3 million euros. The school choir won the county prize.
            """);
    Path answer =
        Files.writeString(
            folder.resolve("answer.txt"),
            "The school choir won the county prize. The new crane cost 8 million euros.\nCoffee prevents diabetes.");
    Path page = folder.resolve("page.html");
    String claim = "Northline will buy the island ferry.";
    Cli run = Cli.run("verify", sources, "--claim", claim, "--claims-from", answer, "--page", page);
    assertThat(run.code()).as(run.err()).isZero();
    List<JsonNode> lines = run.out().lines().map(line -> Json.parse(line, "a line")).toList();
    assertThat(lines)
        .extracting(line -> line.get("verdict").asText())
        .containsExactly("disputed", "supported", "refuted", "unverified");
    assertThat(lines.get(1).at("/sources/0").fieldNames())
        .toIterable()
        .containsExactly("id", "label", "evidence");
    assertThat(Files.readString(page))
        .contains("<blockquote>A post says that " + claim + " That is false.", "Coffee prevents")
        .doesNotContain("<b>reopened");
  }

  @Test
  void aTextFileIsOneSource() throws IOException {
    Path note =
        Files.writeString(
            folder.resolve("note.txt"), "It rained, as ever.\nThe school choir won the prize.\n");
    Cli run =
        Cli.run("verify", note, "--claim", "The school choir won the prize.", "--format", "csv");
    assertThat(run.out()).as(run.err()).contains("supported,note.txt,support,The school choir");
  }

  @Test
  void aBadSourceOrAnEmptyListStopsTheRun() throws IOException {
    Path sources = Files.writeString(folder.resolve("sources.csv"), "id,text\na,It rained.\nb,\n");
    Cli badRow = Cli.run("verify", sources, "--claim", "It rained.");
    assertThat(badRow.code()).isEqualTo(2);
    assertThat(badRow.err()).contains("sources.csv");
    assertThat(badRow.out()).isEmpty();
    assertThat(Cli.run("verify", sources).err()).contains("no claims");
    Files.writeString(sources, "id,text\n");
    assertThat(Cli.run("verify", sources, "--claim", "It rained.").code()).isEqualTo(2);
  }
}

package io.github.stancekit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.data.DatasetReader;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.files.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Files and pages that are easily misread. They were written for the project and model-labelled.
 */
class FileCasesTest {
  private static final Path FILES = Path.of("src/test/resources/cases/files");
  private static final Path PAGES = FILES.resolveSibling("pages");

  @TempDir static Path folder;
  private static Path model;

  /** Two targets make a model that takes any. */
  @BeforeAll
  static void train() throws IOException {
    model = folder.resolve("m.stance");
    String rows =
        "text,target,label\n"
            + "build safer,a,favor\nstop waste money,b,against\ncouncil,a,neutral\n".repeat(5);
    assertThat(
            Cli.run("train", file("train.csv", rows), "--encoder", "logistic", "--out", model)
                .code())
        .isZero();
  }

  private static Path file(String name, String content) throws IOException {
    return Files.writeString(folder.resolve(name), content);
  }

  private static Cli run(String command, Path file, Object... flags) {
    return Cli.run(
        Stream.concat(Stream.of(command, file, "--model", model), Stream.of(flags)).toArray());
  }

  private static Cli predict(Object file, Object... flags) {
    Path path = file instanceof Path given ? given : FILES.resolve(file.toString());
    return run(
        "predict", path, Stream.concat(Stream.of("--topic", "lanes"), Stream.of(flags)).toArray());
  }

  private static List<String> field(Cli run, String pointer) {
    assertThat(run.code()).as(run.err()).isZero();
    return run.out().lines().map(line -> Json.parse(line, "output").at(pointer).asText()).toList();
  }

  private static List<String> kept(Object file, String column) {
    return field(predict(file, "--keep", column), "/" + column);
  }

  private static void assertRefused(Cli run, String... words) {
    assertThat(run.err()).contains(words);
    assertThat(run.code()).isEqualTo(2);
  }

  @Test
  void aJoinLeavesARowItsOwnIdAndTitle() {
    Cli run = predict("posts.csv", "--join", FILES.resolve("outlets.csv"), "--keep", "joined_id");
    assertThat(field(run, "/id")).containsExactly("1", "2");
    assertThat(field(run, "/joined_id")).containsExactly("17", "17");
    assertThat(field(run, "/probabilities/favor"))
        .isEqualTo(field(predict("posts.csv"), "/probabilities/favor"))
        .doesNotContain("");
  }

  @Test
  void workbooksGiveMergedCellsEveryTabAndNoErrors() {
    assertThat(kept("multiindex.xlsx", "outlet")).containsExactly("x", "x", "y");
    assertThat(kept("merged-and-hidden.xlsx", "outlet"))
        .containsExactly("Post", "Post", "Times", "Times");
    assertThat(field(predict("months.xlsx"), "/id")).containsExactly("a", "b", "c", "a", "b", "c");
    assertRefused(predict("errors.xlsx"), "row 2", "spreadsheet error #NAME?");
    Path rejects = folder.resolve("errors.jsonl");
    assertThat(field(predict("errors.xlsx", "--rejects", rejects), "/id")).containsExactly("a");
    assertThat(rejects).content().hasLineCount(2).contains("#N/A");
  }

  @Test
  void parquetIsReadInPartsAndChecked() {
    assertThat(field(predict("spark.parquet"), "/id")).containsExactly("a", "b", "c");
    assertThat(field(predict("hf"), "/id")).containsExactly("a", "b", "c");
    assertThat(kept("fastparquet-lz4.parquet", "text")).startsWith("a \u00e9", "b");
    assertRefused(predict("crc_flip.parquet"), "crc_flip.parquet", "damaged");
    assertRefused(predict("latin_bytes.parquet"), "row 1", "not UTF-8");
    assertThat(kept("hub-class-label.parquet", "id")).hasSize(2);
    try (Table table = Table.open(FILES.resolve("hub-class-label.parquet"))) {
      assertThat(table.rows().map(row -> row.get("label"))).containsExactly("against", "favor");
    }
    assertThat(run("evaluate", FILES.resolve("hub-class-label.parquet"), "--topic", "lanes").code())
        .isZero();
  }

  @Test
  void aLabelInAListOfOneIsThatLabel() throws IOException {
    Path listed = FILES.resolve("label-list.jsonl");
    Path plain = file("plain.jsonl", Files.readString(listed).replaceAll("\\[(\"\\w+\")]", "$1"));
    assertThat(field(run("evaluate", listed, "--topic", "lanes", "--json"), "/accuracy"))
        .isEqualTo(field(run("evaluate", plain, "--topic", "lanes", "--json"), "/accuracy"));
    Path two = file("two.jsonl", "{\"text\":\"a\",\"label\":[\"favor\",\"against\"]}");
    assertRefused(run("evaluate", two, "--topic", "lanes"), "several labels");
  }

  @Test
  void everyReplyIsARowWithItsOwnId() {
    assertThat(field(predict("thread.json"), "/id")).containsExactly("p", "1", "2");
    assertThat(
            field(
                predict("reddit.json", "--text-column", "data.body", "--id-column", "data.id"),
                "/id"))
        .containsExactly("x1", "x2", "x3");
    assertThat(field(predict("lateid.jsonl"), "/id")).containsExactly("no-id-1", "1", "no-id-3");
  }

  @Test
  void aParentsIdStandsForItsText() {
    DatasetReader reader = DatasetReader.builder().contextColumn("parent").build();
    try (Table table = reader.open(FILES.resolve("parent-is-id.json"))) {
      assertThat(
              table
                  .rows()
                  .map(reader.mapping(table)::document)
                  .map(text -> text.context().orElse("")))
          .containsExactly(
              "",
              "These bike lanes are a waste of money and should be torn out.",
              "",
              "The bike lanes are the best thing the town has built.");
    }
  }

  @Test
  void noTargetIsLost() throws IOException {
    assertThat(
            field(
                run(
                    "predict",
                    file("one.csv", "text\nsafer\n"),
                    "--targets",
                    FILES.resolve("targets-word.txt")),
                "/target"))
        .containsExactly("Climate", "claim", "masks");
    assertThat(field(run("predict", FILES.resolve("numpy-targets.csv")), "/target"))
        .startsWith("coal", "solar power", "coal", "solar power", "coal");
  }

  @Test
  void aNexisExportHasThreeArticles() {
    assertThat(kept("many-in-one", "outlet"))
        .containsExactly("Harbour Post", "Island Times", "Coast Herald");
    assertThat(kept("many-in-one", "date"))
        .containsExactly("2024-03-04", "2024-03-05", "2024-03-06");
    assertThat(kept("many-in-one/export.TXT", "title")).startsWith("Ferry sale agreed");
    assertThat(kept("many-in-one", "text"))
        .endsWith(
            "Builders have finished the new roof of the primary school, two weeks ahead of time.");
  }

  @Test
  void entitiesReachNoSentence() {
    Path file = FILES.resolve("entities.csv");
    assertThat(field(Cli.run("frames", file, "--text-column", "Comment"), "/opinion/text"))
        .isEqualTo(
            field(Cli.run("frames", file, "--text-column", "Comment", "--html"), "/opinion/text"))
        .anyMatch(opinion -> opinion.contains("won't save lives"));
  }

  @Test
  void everyFormulaIsWrittenAsText() {
    Path out = folder.resolve("formulas.csv");
    assertThat(predict("formulas.csv", "--keep", "text", "--out", out).code()).isZero();
    try (Table table = Table.open(out)) {
      assertThat(table.rows().map(row -> row.cells().get(row.columns().indexOf("text"))))
          .hasSize(10)
          .allMatch(cell -> cell.matches("(?s)['x].*"));
    }
  }

  @Test
  void severalFilesAreOneTableWithColumnsFromTheirNames() throws IOException {
    Object[] flags = {
      file("NOR_2020.txt", "A waste."), "--name-columns", "{country}_{year}", "--keep", "country"
    };
    assertThat(field(predict(file("FRA_2019.txt", "Build them."), flags), "/country"))
        .containsExactly("FRA", "NOR");
    assertRefused(
        predict(file("notes.txt", "About these."), flags),
        "notes.txt does not fit",
        "--name-columns");
  }

  @Test
  void noOutputGoesAmongAFoldersParts(@TempDir Path parts) throws IOException {
    Path part = Files.writeString(parts.resolve("a.csv"), "id,text\n1,safer\n");
    assertRefused(predict(parts, "--out", part), "a part of the table");
    assertRefused(predict(parts, "--out", parts.resolve("labels.csv")), "a part of the table");
    Files.writeString(parts.resolve("b.txt"), "A waste.");
    Files.delete(part);
    for (int run = 0; run < 2; run++) {
      assertThat(predict(parts, "--out", part).code()).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "modal",
        "teaser",
        "streamed",
        "forum",
        "split_body",
        "paywall",
        "tweet",
        "wiki",
        "opinion",
        "readmore"
      })
  void aPageGivesEachParagraph(String name) {
    assertThat(kept(PAGES.resolve(name + ".html"), "text").get(0))
        .contains("ONE", "TWO", "THREE")
        .doesNotContain("cookies", "TEASER", "Loading");
  }

  @Test
  void aPageGivesItsArticleAlone() {
    for (String name : List.of("article-in-aside.html", "comments-in-details.html")) {
      assertThat(kept(PAGES.resolve(name), "text").get(0))
          .hasLineCount(6)
          .startsWith("The town council")
          .endsWith("highways office.");
    }
    assertThat(kept(PAGES.resolve("header.html"), "text").get(0)).contains("STANDFIRST", "ONE");
    assertThat(kept(PAGES.resolve("resaved.html"), "text"))
        .containsExactly("Caf\u00e9 owners don\u2019t love lanes");
    assertThat(kept(PAGES.resolve("table.html"), "outlet")).containsExactly("x", "y", "x");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "<h1>Lanes are a waste</h1>",
        "<p>Loading\u2026</p>",
        "<p>We use cookies.</p>",
        "<a href=/>Home</a> <a href=/n>News</a>"
      })
  void aPageWithNoArticleIsABadRow(String body) throws IOException {
    assertRefused(
        predict(file("page.html", "<html><title>Lanes are a waste</title>" + body)),
        "\"page.html\" has no text");
  }
}

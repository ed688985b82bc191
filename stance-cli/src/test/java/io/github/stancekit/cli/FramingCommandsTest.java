package io.github.stancekit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.StanceModel;
import io.github.stancekit.data.DatasetReader;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.linear.LogisticTrainer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FramingCommandsTest {
  private static final Path SAMPLES =
      Path.of(System.getProperty("stancekit.root"), "examples", "samples");

  @TempDir Path folder;

  @Test
  void framesPrintsSpansFlagsAndDevices() {
    String text = "😀 Critics claim that it failed. It is not known that it works.";
    List<JsonNode> frames =
        Cli.run("frames", "--all", "--text", text)
            .out()
            .lines()
            .map(line -> Json.parse(line, ""))
            .toList();
    assertThat(frames.get(0).get("opinion"))
        .hasToString("{\"start\":22,\"end\":31,\"text\":\"it failed\"}");
    assertThat(frames.get(0).at("/predicate/0/text").asText()).isEqualTo("claim");
    assertThat(frames.get(0).at("/devices/0/effect").asText()).isEqualTo("doubting");
    assertThat(frames.get(1).get("source").isNull()).isTrue();
    assertThat(frames.get(1).get("flags")).hasToString("[\"negated\"]");
    assertThat(Cli.run("frames", "--text", text).out()).hasLineCount(1);
  }

  @Test
  void framesReadsOnPastAnEmptyArticle() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("a.csv"),
            "id,body\nx,\ny,Lee said that the sea is rising.\nz,Cho said that it rained.\n");
    Cli run =
        Cli.run(
            "frames", file, "--text-column", "body", "--format", "csv", "--keywords", "sea,ice");
    assertThat(run.code()).isZero();
    assertThat(run.out()).hasLineCount(2).contains("y,Lee,said,,,the sea is rising,");
    assertThat(Cli.run("frames", file).code()).isEqualTo(2);
    assertThat(Cli.run("frames").err()).contains("FILE or --text");
  }

  @Test
  void framesWarnsOfHtmlAndReadsItWhenAsked() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("h.csv"),
            "id,text\nh,\"<p>Engineers say that <a href=\"\"/a\"\">the wall</a> is safe.</p><p>Critics claim that it&#39;s cracked.</p>\"\n");
    assertThat(Cli.run("frames", file).err()).contains("--html");
    Path out = folder.resolve("frames.csv");
    assertThat(Cli.run("frames", file, "--html", "--out", out).err()).isEmpty();
    assertThat(out)
        .content()
        .hasLineCount(3)
        .contains("h,Engineers,say,,,the wall is safe,", ",,it's cracked,");
  }

  @Test
  void aStudyListsWhatItDropsAndIsCorrectedByASample() throws IOException {
    StringBuilder rows = new StringBuilder("id,g,title,text\n");
    for (int i = 0; i < 24; i++) {
      String title =
          String.valueOf((char) ('a' + i % 23)).repeat(6) + " | The Harbour Courier - Local News";
      rows.append(
          "%d,%s,%s,Critics %s that the lanes are %s.\n"
              .formatted(
                  i, i % 2, title, i % 3 == 0 ? "claim" : "say", i % 4 < 2 ? "unsafe" : "a waste"));
    }
    Path news = Files.writeString(folder.resolve("news.csv"), rows);
    List<Object> study =
        List.of(
            "study",
            news,
            "--group",
            "g",
            "--model",
            model(),
            "--topic",
            "bike lanes",
            "--side",
            "0=favor,1=favor",
            "--dedupe",
            "--out",
            folder.resolve("r.html"));
    Cli first = Cli.run(study.toArray());
    assertThat(first.out()).as(first.err()).contains("1 of 24 articles dropped", "uncorrected");
    assertThat(folder.resolve("r-tables/dropped.csv"))
        .content()
        .hasLineCount(2)
        .contains(",title,0,");
    assertThat(folder.resolve("r-tables/rates.svg")).exists();

    Path sheet = folder.resolve("sheet.jsonl");
    Cli sample =
        Cli.run(
            "sample",
            folder.resolve("r-tables/opinions.csv"),
            "--rows",
            20,
            "--by",
            "stratum",
            "--out",
            sheet);
    assertThat(sample.code()).as(sample.err()).isZero();
    Files.writeString(
        sheet, Files.readString(sheet).replaceAll("\"gold\":(\"\"|null)", "\"coder\":\"Against\""));
    Cli second =
        Cli.run(
            Stream.concat(study.stream(), Stream.of("--labelled", sheet, "--gold-column", "coder"))
                .toArray());
    assertThat(second.out()).as(second.err()).contains("corrected by 20 labelled opinions");
    assertThat(folder.resolve("r.html"))
        .content()
        .contains("The model was m.stance.", "1 of 24 articles dropped");
  }

  @Test
  void anExactCleaningOfStandardInputKeepsDistinctTitlesOfOneSite() {
    StringBuilder rows = new StringBuilder("id,g,title,text\n");
    List<String> headlines =
        List.of(
            "Council backs lanes",
            "Mayor resigns today",
            "Council rejects lanes",
            "Crashes fall on Mill St",
            "Mayor resigns today!");
    for (String headline : headlines) {
      rows.append(
          "%d,l,\"%s | The Harbour Courier - Local News, Sport and Weather\",He said that the lanes are safe.\n"
              .formatted(headlines.indexOf(headline), headline));
    }
    InputStream real = System.in;
    System.setIn(new ByteArrayInputStream(rows.toString().getBytes(UTF_8)));
    try {
      Cli run =
          Cli.run(
              "study",
              "-",
              "--group",
              "g",
              "--model",
              model(),
              "--topic",
              "bike lanes",
              "--dedupe-exact",
              "--out",
              folder.resolve("r.html"));
      assertThat(run.out())
          .as(run.err())
          .contains("1 of 5 articles dropped", "4 opinions in 4 articles");
    } finally {
      System.setIn(real);
    }
  }

  private Path model() {
    Path model = folder.resolve("m.stance");
    try (StanceModel trained =
        LogisticTrainer.builder()
            .build()
            .train(DatasetReader.builder().build().read(SAMPLES.resolve("bike-lanes.csv")))) {
      trained.save(model);
    }
    return model;
  }

  @Test
  void aStudysOpinionsFeedPrevalence() throws IOException {
    Path model = model();
    Path news = SAMPLES.resolve("bike-lane-news.csv");
    Path report = folder.resolve("r.html");
    Cli study =
        Cli.run(
            "study",
            news,
            "--group",
            "leaning",
            "--out",
            report,
            "--model",
            model,
            "--topic",
            "bike lanes",
            "--side",
            "pro-driving=against",
            "--sources",
            SAMPLES.resolve("bike-lane-sources.csv"),
            "--dedupe");
    assertThat(study.out())
        .as(study.err())
        .contains(
            "0 of 20 articles dropped",
            "pro-driving (side: against)",
            "pro-cycling (side: favor, inferred)");
    assertThat(report).content().contains("<svg");

    StringBuilder gold = new StringBuilder("id,label\n");
    for (int article = 1; article <= 20; article++) {
      gold.append("n%02d#1,%s\n".formatted(article, article <= 10 ? "favor" : "against"));
    }
    Cli prevalence =
        Cli.run(
            "prevalence",
            folder.resolve("r-tables/opinions.csv"),
            "--group",
            "group",
            "--cluster",
            "article",
            "--labelled",
            Files.writeString(folder.resolve("gold.csv"), gold));
    assertThat(prevalence.out()).as(prevalence.err()).contains("pro-cycling", "pro-driving");

    Cli missing = Cli.run("study", news, "--group", "party", "--out", report, "--model", model);
    assertThat(missing.code()).isEqualTo(2);
    assertThat(missing.err()).contains("no column", "party");
  }
}

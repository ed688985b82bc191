package io.github.stancekit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.stancekit.data.Table;
import io.github.stancekit.data.TableWriter;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.testing.ChildJvm;
import io.github.stancekit.testing.SharedData;
import io.github.stancekit.testing.Trickle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilesAsTheyComeTest {
  private static final Path FILES = Path.of("src/test/resources/files");
  private static final Path POSTS = FILES.resolve("posts.csv");

  @TempDir static Path shared;
  private static Path model;

  @TempDir Path folder;

  /** Two targets make a model that takes any. */
  @BeforeAll
  static void train() throws IOException {
    model = shared.resolve("m.stance");
    Path rows =
        Files.writeString(
            shared.resolve("train.csv"),
            "text,target,label\n"
                + "confirmed real,a,pro\nfalse hoax,b,con\nblue,a,none\n".repeat(5));
    assertThat(Cli.run("train", rows, "--encoder", "logistic", "--out", model).code()).isZero();
  }

  private static Cli predict(Object... args) {
    return Cli.run(
        Stream.concat(Stream.of("predict", "--model", model), Arrays.stream(args)).toArray());
  }

  private static List<String> field(Cli run, String pointer) {
    assertThat(run.code()).as(run.err()).isZero();
    return run.out().lines().map(line -> Json.parse(line, "output").at(pointer).asText()).toList();
  }

  private static void assertRefused(Cli run, String... words) {
    assertThat(run.err()).hasLineCount(1).contains(words);
    assertThat(run.code()).isEqualTo(2);
  }

  private Path file(String name, String content) throws IOException {
    return Files.writeString(folder.resolve(name), content);
  }

  @ParameterizedTest
  @ValueSource(strings = {"posts.xlsx", "posts.parquet", "pandas-default.json"})
  void theSameRowsGiveTheSameAnswersInAnyFormat(String name) {
    Cli expected = predict(POSTS, "--topic", "a", "--keep", "text,outlet");
    assertThat(field(expected, "/id"))
        .containsExactly("1234567890123456789", "1234567890123456790", "007", "4");
    assertThat(predict(FILES.resolve(name), "--topic", "a", "--keep", "text,outlet"))
        .isEqualTo(expected);
  }

  @Test
  void everyReaderTakesEveryFormat() throws IOException {
    Path samples = SharedData.root().resolve("examples/samples");
    Path votes = samples.resolve("bike-lanes-votes.csv");
    Path labelled = samples.resolve("bike-lanes.csv");
    Path answers =
        file(
            "answers.csv",
            "id,label,favor,against\n"
                + IntStream.range(0, 40)
                    .mapToObj(i -> i + (i % 3 == 0 ? ",favor,0.8,0.2\n" : ",against,0.3,0.7\n"))
                    .collect(Collectors.joining()));
    Path gold =
        file(
            "gold.csv",
            "id,gold\n"
                + IntStream.range(0, 20)
                    .mapToObj(i -> i + (i % 4 == 0 ? ",favor\n" : ",against\n"))
                    .collect(Collectors.joining()));
    List<List<Object>> commands =
        List.of(
            List.of("evaluate", labelled, "--model", model.toString(), "--json"),
            List.of(
                "bias",
                votes,
                "--workers",
                samples.resolve("bike-lanes-workers.csv"),
                "--covariates",
                "cyclist",
                "--draws",
                "100",
                "--warmup",
                "100",
                "--chains",
                "2"),
            List.of("aggregate", votes, "--method", "majority", "--items", labelled),
            List.of("frames", samples.resolve("bike-lane-news.csv")),
            List.of("timeline", samples.resolve("ferry-news.csv")),
            List.of("prevalence", answers, "--labelled", gold));
    for (List<Object> command : commands) {
      Cli expected = Cli.run(command.toArray());
      assertThat(expected.out()).as(expected.err()).isNotEmpty();
      for (String ending : List.of(".xlsx", ".parquet", ".jsonl.gz")) {
        Cli run =
            Cli.run(
                command.stream()
                    .map(arg -> arg instanceof Path table ? copy(table, ending) : arg)
                    .toArray());
        assertThat(run.out()).as(run.err()).isEqualTo(expected.out());
      }
    }
  }

  private Path copy(Path file, String ending) {
    Path copy = folder.resolve(file.getFileName() + ending);
    try (Table table = Table.open(file)) {
      TableWriter.write(copy, table.columns(), out -> table.forEach(row -> out.row(row.cells())));
    }
    return copy;
  }

  /** The rows up to the limit would alone fill the heap. */
  @Test
  void tooManyRowsForAKernelAreRefusedInASmallHeap() throws Exception {
    Path rows = folder.resolve("rows.csv.gz");
    byte[] thousand =
        Trickle.gzip(
            ("word ".repeat(1100) + ",pro\n").repeat(1000).getBytes(UTF_8), Integer.MAX_VALUE / 2);
    Files.write(rows, Trickle.gzip("text,label\n".getBytes(UTF_8), 100));
    for (int i = 0; i < 60; i++) {
      Files.write(rows, thousand, StandardOpenOption.APPEND);
    }
    Process train =
        ChildJvm.of(
                Main.class,
                "train",
                rows,
                "--topic",
                "a",
                "--encoder",
                "svm",
                "--kernel",
                "rbf",
                "--out",
                folder.resolve("m.stance"))
            .start();
    assertThat(ChildJvm.output(train).lines())
        .satisfiesExactly(
            line ->
                assertThat(line).contains("more than 50000 labelled rows", "use the linear kernel"),
            line -> assertThat(line).isEqualTo("exit 2"));
  }

  @Test
  void readsFoldersAndNestedExports() {
    Cli pages = predict(FILES.resolve("articles"), "--topic", "a", "--keep", "text");
    assertThat(field(pages, "/id")).containsExactly("a.txt", "b.html");
    assertThat(field(pages, "/text")).endsWith("Scientists say that climate change is real.");
    Path bluesky = FILES.resolve("bluesky.jsonl");
    assertThat(field(predict(bluesky, "--topic", "a", "--text-column", "record.text"), "/label"))
        .containsExactly("con");
    assertRefused(
        predict(bluesky, "--topic", "a", "--text-column", "record.body"), "\"record.text\"");
    assertThat(field(predict(FILES.resolve("twitter-v2.json"), "--topic", "a"), "/id"))
        .containsExactly("1", "2");
    assertRefused(
        predict(FILES.resolve("telegram.jsonl"), "--topic", "a"), "row 1", "not a string");
  }

  @Test
  void aFileWithNoTextIsNamed() throws IOException {
    file("app.html", "<html><title>App</title><div id=root></div><script>draw()</script>");
    assertThat(predict(folder, "--topic", "a").err()).contains("\"app.html\" has no text");
  }

  @Test
  void htmlInACellNeedsItsFlag() {
    Path cells = FILES.resolve("html-cell.csv");
    assertThat(Cli.run("frames", cells).err()).contains("without its markup (--html)");
    Cli clean = Cli.run("frames", cells, "--html");
    assertThat(field(clean, "/source/text")).containsExactly("Engineers", "Critics");
    assertThat(field(clean, "/opinion/text")).containsExactly("the wall is safe", "it's cracked");
  }

  @Test
  void eachAnswerNamesItsTarget() throws IOException {
    assertThat(field(predict(FILES.resolve("targets.jsonl")), "/target"))
        .containsExactly("solar power", "nuclear power", "solar power", "nuclear power");
    assertThat(field(predict("--text", "real", "--topic", "x", "--claim", "It is."), "/target"))
        .containsExactly("x", "It is.");
    Path one = file("one.csv", "text\nreal\n");
    for (String list : List.of("cars, vans\ntrams\n", "id,topic\n1,\"cars, vans\"\n2,trams\n")) {
      assertThat(field(predict(one, "--targets", file("t.txt", list)), "/target"))
          .containsExactly("cars, vans", "trams");
    }
    assertThat(
            predict(FILES.resolve("targets.jsonl"), "--keep", "target,text", "--format", "csv")
                .out())
        .contains(",abstains,target,text");
    assertRefused(
        Cli.run(
            "evaluate",
            file("l.csv", "text,label\na,pro\n"),
            "--model",
            model,
            "--topic",
            "x",
            "--topic",
            "y"),
        "one target");
    assertThat(field(predict(FILES.resolve("thread.jsonl"), "--context-column", "parent"), "/id"))
        .hasSize(4);
  }

  @Test
  void joinsTwoTablesAndAccountsForEveryRow() throws IOException {
    Path stances = FILES.resolve("two-files-stances.csv");
    Path bodies = FILES.resolve("two-files-bodies.csv");
    assertThat(field(predict(stances, "--join", bodies), "/label")).containsExactly("pro", "con");
    assertThat(
            field(
                Cli.run("evaluate", stances, "--join", bodies, "--model", model, "--json"),
                "/accuracy"))
        .containsExactly("1.0");

    Path more = file("more.csv", Files.readString(stances) + "Another,8,agree\n");
    Cli partial = predict(more, "--join", bodies, "--rejects", folder.resolve("bad.jsonl"));
    assertThat(field(partial, "/id")).containsExactly("1", "2");
    assertThat(partial.err()).contains("1 of 3 rows found no partner", "\"8\"");
    assertThat(folder.resolve("bad.jsonl")).content().hasLineCount(1).contains("Another");

    Path outlets = file("outlets.jsonl", "{\"outlet\":\"A\",\"about\":{\"side\":\"left\"}}");
    assertThat(
            field(
                predict(POSTS, "--topic", "a", "--join", outlets, "--keep", "about.side"),
                "/about.side"))
        .containsExactly("left", "", "left", "");
    assertRefused(
        predict(bodies, "--join", file("twice.csv", "Body ID,Headline\n7,a\n7.0,b\n")),
        "row 2",
        "\"7\" is repeated");
    assertRefused(
        predict(POSTS, "--topic", "a", "--join", FILES.resolve("posts.xlsx")), "--join-on");
    assertThat(
            field(
                predict(
                    POSTS,
                    "--topic",
                    "a",
                    "--join",
                    FILES.resolve("posts.xlsx"),
                    "--join-on",
                    "id",
                    "--keep",
                    "joined_outlet"),
                "/joined_outlet"))
        .containsExactly("A", "B", "A", "NA");
  }

  @Test
  void outFollowsItsExtensionOrRefuses() throws IOException {
    for (String[] kind :
        new String[][] {{"o.xlsx", "PK"}, {"o.parquet", "PAR1"}, {"o", "{\"id\""}}) {
      Path out = folder.resolve(kind[0]);
      assertThat(predict(POSTS, "--topic", "a", "--out", out).code()).isZero();
      assertThat(out).binaryContent().startsWith(kind[1].getBytes(UTF_8));
      try (Table table = Table.open(out)) {
        assertThat(table.rows().map(row -> row.get("id"))).hasSize(4).contains("007");
      }
    }
    assertRefused(
        predict(POSTS, "--topic", "a", "--out", folder.resolve("o.sav")), "cannot tell the format");
    assertRefused(
        predict(POSTS, "--topic", "a", "--out", folder.resolve("o.xlsx"), "--format", "csv"),
        "--format");
    byte[] before = Files.readAllBytes(folder.resolve("o.xlsx"));
    Path wordy = file("long.csv", "text\n" + "real ".repeat(7000));
    assertRefused(
        predict(wordy, "--topic", "a", "--keep", "text", "--out", folder.resolve("o.xlsx")),
        "an Excel cell");
    assertThat(folder.resolve("o.xlsx")).hasBinaryContent(before);
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("o", "o.xlsx", "o.parquet", "long.csv");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void noOutputReplacesAnInputHoweverItIsSpelled() throws IOException {
    Path in = file("sources.csv", "text,date,label,name,stance\nreal,2024-01-01,pro,A,pro\n");
    Path inside = Files.createSymbolicLink(folder.resolve("link"), folder).resolve("sources.csv");
    Path page = file("page.html", "<p>real</p>");
    List<Cli> runs =
        List.of(
            predict(in, "--topic", "a", "--out", inside),
            predict(in, "--topic", "a", "--out", folder.resolve("new/../sources.csv")),
            predict(
                in,
                "--topic",
                "a",
                "--rejects",
                Files.createLink(folder.resolve("hard.jsonl"), in)),
            predict(in, "--topic", "a", "--out", model),
            predict(POSTS, "--topic", "a", "--join", in + "#Sheet1", "--out", in),
            predict(folder, "--topic", "a", "--page", page),
            predict(
                in,
                "--topic",
                "a",
                "--out",
                folder.resolve("x.csv"),
                "--rejects",
                inside.resolveSibling("x.csv")),
            Cli.run("timeline", in, "--chart", inside),
            Cli.run("aggregate", in, "--report", inside),
            Cli.run(
                "study",
                POSTS,
                "--group",
                "outlet",
                "--sources",
                in,
                "--tables",
                inside.getParent(),
                "--out",
                folder.resolve("r.html")));
    runs.forEach(run -> assertRefused(run, "is given twice"));
    assertThat(in).content().startsWith("text,date");
  }

  @Test
  void theGuardKnowsEveryTableOfAStudy() throws IOException {
    Path tables = folder.resolve("t");
    Path news =
        file(
            "n.csv",
            "text,g\nExperts say that it is real.,l\nCritics claim that it is a hoax.,r\n");
    Object[] flags = {
      "--group",
      "g",
      "--model",
      model,
      "--topic",
      "a",
      "--out",
      folder.resolve("r.html"),
      "--tables",
      tables
    };
    Cli study = Cli.run(Stream.concat(Stream.of("study", news), Arrays.stream(flags)).toArray());
    assertThat(study.code()).as(study.err()).isZero();
    for (String name : tables.toFile().list()) {
      assertRefused(
          Cli.run(
              Stream.concat(Stream.of("study", tables.resolve(name)), Arrays.stream(flags))
                  .toArray()),
          "would replace");
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void writesThroughALinkAndReadsANamedPipe() throws Exception {
    Path target = file("kept.csv", "old");
    Path link = Files.createSymbolicLink(folder.resolve("link.csv"), target.getFileName());
    Path pipe = folder.resolve("pipe");
    assumeTrue(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor() == 0, "no mkfifo");
    CompletableFuture<Cli> run =
        CompletableFuture.supplyAsync(() -> predict(pipe, "--topic", "a", "--out", link));
    Files.write(pipe, Files.readAllBytes(FILES.resolve("posts.xlsx")));
    assertThat(run.get().code()).isZero();
    assertThat(link).isSymbolicLink();
    assertThat(target).content().hasLineCount(5);
  }

  @Test
  void aClosedPipeEndsTheRunQuietly() throws Exception {
    Path in = file("in.csv", "text\n" + "real\n".repeat(5000));
    Process run =
        ChildJvm.of(Main.class, "predict", in, "--topic", "a", "--model", model)
            .redirectErrorStream(false)
            .start();
    assertThat(run.getInputStream().read()).isEqualTo('{');
    run.getInputStream().close();
    assertThat(run.getErrorStream()).isEmpty();
    assertThat(run.waitFor()).isZero();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void theLauncherKeepsAccentsInALocaleThatIsNotInstalled() throws Exception {
    file("text", "Jos\u00e9 said \u201cit is safe.\u201d");
    ProcessBuilder java = ChildJvm.of(Main.class, "frames", "--text");
    String script = ". src/main/launcher/java-options.sh; exec \"$@\" \"$(cat \"$0\")\"";
    java.command().addAll(0, List.of("sh", "-c", script, folder.resolve("text").toString()));
    java.environment().keySet().removeIf(name -> name.startsWith("LC_"));
    java.environment().put("LANG", "xx_XX.UTF-8");
    assertThat(ChildJvm.output(java.start())).contains("\"Jos\u00e9\"", "\"kind\":\"quote\"");
  }
}

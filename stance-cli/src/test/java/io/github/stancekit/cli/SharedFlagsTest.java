package io.github.stancekit.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.testing.HubModels;
import io.github.stancekit.transformer.SentenceEncoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine.Model.CommandSpec;

/**
 * The flags that many commands share and that each passes on for itself. For every command, an
 * awkward file with its flags gives the result of a plain file, and without them it does not.
 */
class SharedFlagsTest {
  private static final List<String> OPINIONS =
      List.of(
          "good as they stop crashes",
          "bad as they waste money",
          "blue",
          "good for clean air",
          "bad for parking",
          "new");
  private static final List<String> LABELS = List.of("favor", "against", "neutral");
  private static final int ROWS = 24;

  /** Each column's cells, by row. No cell has a comma or a quote. */
  private static final Map<String, IntFunction<String>> CELLS =
      Map.ofEntries(
          Map.entry("id", i -> "r" + i),
          Map.entry("title", i -> "Lanes are " + OPINIONS.get(i % 2)),
          Map.entry(
              "text",
              i -> "Experts say that bike lanes are " + OPINIONS.get(i % 6) + " on day " + i + "."),
          Map.entry("target", i -> i % 2 == 0 ? "bike lanes" : "buses"),
          Map.entry("label", i -> LABELS.get(i % 3)),
          Map.entry("labels", i -> "{}"),
          Map.entry("gold", i -> i % 4 == 3 ? "" : LABELS.get(i % 5 % 3)),
          Map.entry("date", i -> "2024-0" + (1 + i % 2) + "-15"),
          Map.entry("outlet", i -> "Paper " + i % 4),
          Map.entry("url", i -> "https://example.org/" + (i % 5 == 0 ? "sports/" : "news/") + i),
          Map.entry("side", i -> i % 2 == 0 ? "left" : "right"),
          Map.entry("item", i -> "i" + i / 4),
          Map.entry("worker", i -> "w" + i % 4));

  /**
   * A command on a small table.
   *
   * @param named the columns that a flag renames, each of which bears on the result
   * @param others columns that have no such flag
   */
  record Use(String command, String flags, String named, String others) {
    List<String> columns() {
      return List.of((named + " " + others).strip().split(" "));
    }

    @Override
    public String toString() {
      return command + " " + flags;
    }
  }

  static Stream<Use> uses() {
    String model = "--model ./any.stance ";
    String texts = "text title target";
    String votes = "item worker label";
    return Stream.of(
        new Use("predict", model, "id " + texts, ""),
        new Use("evaluate", model + "--json --mistakes ./result.csv", texts + " label", ""),
        new Use(
            "verify", model + "--claim 'Bike lanes are good as they stop crashes.'", "id text", ""),
        new Use("targets", model, "text", ""),
        new Use("train", "--out ./result.stance", texts + " label", ""),
        new Use("distill", model + "--encoder logistic --out ./result.stance", texts, ""),
        new Use("calibrate", model + "--out ./result.stance", texts + " label", ""),
        new Use("discover", model + "--topic 'bike lanes'", "text", ""),
        new Use("infer", model + "--taxonomy ./taxonomy.json --words-only", "id text title", ""),
        new Use("infer", "--taxonomy ./taxonomy.json --label-column labels", "id", "labels"),
        new Use("frames", "", "id text", ""),
        new Use(
            "study",
            model
                + "--topic buses --group side --skip-section sports --out ./result.html --tables ./result",
            "id text outlet url",
            "side"),
        new Use("aggregate", "--method majority", votes, ""),
        new Use("agreement", "", votes, ""),
        new Use(
            "bias", "--workers ./workers.csv --covariates age --draws 20 --warmup 5", votes, ""),
        new Use("sample", "--rows 8 --period month", "id text date", ""),
        new Use("prevalence", "--period month", "label gold date", "id"),
        new Use("regress", "--covariates side", "label gold", "id side"),
        new Use("timeline", "--by month", "date target label", ""));
  }

  private static Workspace work;
  private static Map<String, CommandSpec> specs;

  @BeforeAll
  static void prepare(@TempDir Path folder) {
    work = new Workspace(folder);
    specs = MainClasses.commands().stream().collect(Collectors.toMap(CommandSpec::name, c -> c));
    List<String> columns = List.of("text", "target", "label");
    work.write("train.csv", String.join(",", columns), ROWS, i -> row(columns, i, ","));
    work.out("train ./train.csv --out ./any.stance");
    work.write("workers.csv", "worker,age", 4, i -> "w" + i + "," + (20 + 10 * i));
    work.write(
        "taxonomy.json",
        """
        {"topic": "buses", "aspects": {"Use": {"stance": "pro", "claim": "Lanes are good."}}}""");
  }

  private static String row(List<String> columns, int i, String delimiter) {
    return columns.stream()
        .map(name -> CELLS.get(name).apply(i))
        .collect(Collectors.joining(delimiter));
  }

  private static String line(Use use, String flags) {
    return use.command() + " ./input " + use.flags() + " " + flags;
  }

  /** Returns all that a run printed and wrote, and its error if it failed. */
  private static Map<String, String> result(Use use, String flags) throws IOException {
    Cli run = work.run(line(use, flags));
    Map<String, String> result = new TreeMap<>(Map.of("exit", "" + run.code(), "out", run.out()));
    if (run.code() != 0) {
      result.put("error", run.err());
    }
    try (Stream<Path> files = Files.walk(work.folder())) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name = work.folder().relativize(file).toString();
        if (name.startsWith("result")) {
          result.put(name, name.endsWith(".stance") ? work.manifest(name) : work.read(name));
          Files.delete(file);
        }
      }
    }
    return result;
  }

  private static Map<String, String> plainResult(Use use) throws IOException {
    if (use.command().matches("discover|targets|verify")) {
      HubModels.load(SentenceEncoder::load).close();
    }
    work.write("input", String.join(",", use.columns()), ROWS, i -> row(use.columns(), i, ","));
    Map<String, String> plain = result(use, "");
    assertThat(plain).containsEntry("exit", "0");
    assertThat(plain.get("out")).isNotEmpty();
    return plain;
  }

  private static void assertEachIsNeeded(Use use, Map<String, String> plain, List<String> flags)
      throws IOException {
    assertThat(result(use, String.join(" ", flags))).as("with %s", flags).isEqualTo(plain);
    for (String flag : flags) {
      String rest = flags.stream().filter(f -> !f.equals(flag)).collect(Collectors.joining(" "));
      assertThat(result(use, rest)).as("without %s", flag).isNotEqualTo(plain);
    }
  }

  @Test
  void everyCommandIsHere() {
    assertThat(Stream.concat(Stream.of("stance"), uses().map(Use::command)))
        .hasSameElementsAs(specs.keySet());
  }

  /** The file has other names for its columns, another delimiter and encoding, and other rows. */
  @ParameterizedTest
  @MethodSource("uses")
  void anAwkwardFileNeedsEachOfItsFlags(Use use) throws IOException {
    Map<String, String> plain = plainResult(use);
    List<String> flags = new ArrayList<>(List.of("--delimiter ~", "--encoding ISO-8859-1"));
    List<String> header = new ArrayList<>(use.columns());
    List<String> named = List.of(use.named().split(" "));
    for (int c = 0; c < named.size(); c++) {
      header.set(c, "\u00e9" + c);
      flags.add(columnFlag(named.get(c)) + " " + header.get(c));
    }
    boolean splits = specs.get(use.command()).findOption("--split") != null;
    if (splits) {
      header.add("split");
      flags.add("--split mine");
    }
    String table =
        Workspace.table(
            String.join("~", header),
            splits ? ROWS + 6 : ROWS,
            i -> row(use.columns(), i, "~") + (!splits ? "" : i < ROWS ? "~mine" : "~other"));
    Files.writeString(work.path("input"), table, ISO_8859_1);
    assertEachIsNeeded(use, plain, flags);
  }

  /** Spelt out, so that a search for a flag finds its test. */
  private static String columnFlag(String column) {
    return Stream.of(
            "--id-column",
            "--text-column",
            "--title-column",
            "--target-column",
            "--label-column",
            "--gold-column",
            "--date-column",
            "--outlet-column",
            "--url-column",
            "--item-column",
            "--worker-column")
        .filter(flag -> flag.startsWith("--" + column + "-"))
        .findFirst()
        .orElseThrow();
  }

  static Stream<Use> usesThatPrintRows() {
    return uses().filter(use -> specs.get(use.command()).findOption("--format") != null);
  }

  @ParameterizedTest
  @MethodSource("usesThatPrintRows")
  void formatAndOutChooseTheFormAndPlaceOfTheRows(Use use) throws IOException {
    plainResult(use);
    String csv = work.out(line(use, "--format csv"));
    List<String> header = List.of(csv.lines().findFirst().orElseThrow().split(","));
    assertThat(work.rows(line(use, "--format jsonl")))
        // A claim is one line of JSON, and in a flat table a row for each of its sources.
        .hasSize(use.command().equals("verify") ? 1 : (int) csv.lines().count() - 1)
        .isNotEmpty()
        .allMatch(row -> row.has(header.get(0)));
    // The --out of discover is a taxonomy, and that of targets a list.
    if (specs.get(use.command()).findOption("--out") != null
        && !use.command().matches("discover|targets")) {
      assertThat(result(use, "--out ./result.csv"))
          .containsEntry("out", "")
          .containsEntry("result.csv", csv);
    }
  }

  @Test
  void aSheetIsOneOfTheListsInAFile() throws IOException {
    Use timeline = new Use("timeline", "", "date label", "");
    Map<String, String> plain = plainResult(timeline);
    String rows =
        IntStream.range(0, ROWS)
            .mapToObj(
                i -> "{\"date\": \"" + row(timeline.columns(), i, "\", \"label\": \"") + "\"}")
            .collect(Collectors.joining(",", "[", "]"));
    work.write(
        "input",
        "{\"old\": [{\"date\": \"2020-01-01\", \"label\": \"favor\"}], \"new\": " + rows + "}");
    assertEachIsNeeded(timeline, plain, List.of("--sheet new"));
  }

  @Test
  void anInputFormatOverrulesWhatTheContentSuggests() throws IOException {
    Use timeline = new Use("timeline", "", "date label", "");
    Map<String, String> plain = plainResult(timeline);
    work.write("input", "<html>,date,label", ROWS, i -> "x," + row(timeline.columns(), i, ","));
    assertEachIsNeeded(timeline, plain, List.of("--input-format csv"));
  }

  @Test
  void versionNamesTheLibrary() {
    assertThat(work.out("--version")).startsWith("stancekit ").hasLineCount(1);
  }

  @Test
  void debugAddsAStackTrace() {
    assertThat(work.refusal("timeline ./absent.csv")).hasLineCount(1);
    assertThat(work.refusal("timeline ./absent.csv --debug")).contains("\tat io.github.stancekit");
  }
}

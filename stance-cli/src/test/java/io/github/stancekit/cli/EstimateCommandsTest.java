package io.github.stancekit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Post has 900 rows, of which 20% favor. The Times has 100, of which 80% do. */
class EstimateCommandsTest {
  private static final long FIRST_ID = 1_200_000_000_000_000_000L;

  @TempDir Path folder;
  private final List<Map<String, String>> corpus = new ArrayList<>();
  private Path predictions;
  private int files;

  private static boolean favors(long n) {
    return (n % 5 == 0) == (n < 900);
  }

  @BeforeEach
  void predict() throws IOException {
    Random random = new Random(1);
    for (int n = 0; n < 1000; n++) {
      // The model leans toward favor.
      long percent =
          Math.round(100 / (1 + Math.exp((favors(n) ? -3 : 1) + 1.5 * random.nextGaussian())));
      Map<String, String> row = new LinkedHashMap<>();
      row.put("id", "" + (FIRST_ID + n));
      row.put("label", percent > 50 ? "favor" : "against");
      row.put("polarity", row.get("label"));
      row.put("favor", "" + percent / 100.0);
      row.put("against", "" + (100 - percent) / 100.0);
      row.put("text", n % 2 == 0 ? "=1+" + n : "text " + n);
      row.put("outlet", n < 900 ? "Post" : "Times");
      row.put("article", "a" + n / 4);
      row.put("date", LocalDate.of(2024, 1 + n % 2, 1 + n % 28).toString());
      corpus.add(row);
    }
    predictions = write(corpus);
  }

  private Path write(List<Map<String, String>> rows) throws IOException {
    return Files.write(
        folder.resolve(files++ + ".tsv"),
        Stream.concat(Stream.of(rows.get(0).keySet()), rows.stream().map(Map::values))
            .map(cells -> String.join("\t", cells))
            .toList());
  }

  private static List<Map<String, String>> rows(Cli run) {
    assertThat(run.code()).as(run.err()).isZero();
    List<String[]> lines = run.out().lines().map(line -> line.split("\t", -1)).toList();
    List<Map<String, String>> rows = new ArrayList<>();
    for (String[] cells : lines.subList(1, lines.size())) {
      Map<String, String> row = new LinkedHashMap<>();
      IntStream.range(0, cells.length).forEach(c -> row.put(lines.get(0)[c], cells[c]));
      rows.add(row);
    }
    return rows;
  }

  private static Cli run(String command, Path file, String flags, Object... more) {
    return Cli.run(
        Stream.of(
                new Object[] {command, file},
                flags.isEmpty() ? new Object[0] : flags.split(" "),
                more)
            .flatMap(Stream::of)
            .toArray());
  }

  private static long number(Map<String, String> row) {
    return Long.parseLong(row.get("id")) - FIRST_ID;
  }

  private static double value(Map<String, String> row, String column) {
    return Double.parseDouble(row.get(column));
  }

  private List<Map<String, String>> labelled(String flags) {
    List<Map<String, String>> sheet = rows(run("sample", predictions, flags));
    sheet.forEach(row -> row.put("gold", favors(number(row)) ? "favor" : "against"));
    return sheet;
  }

  private Cli estimate(List<Map<String, String>> sheet, String flags) throws IOException {
    return run("prevalence", predictions, flags, "--labelled", write(sheet));
  }

  private Cli edited(Consumer<List<Map<String, String>>> edit) throws IOException {
    List<Map<String, String>> sheet = labelled("--rows 120 --by outlet");
    edit.accept(sheet);
    return estimate(sheet, "");
  }

  private static void assertCovers(Map<String, String> row, double truth) {
    assertThat(truth).as("%s", row).isBetween(value(row, "lower"), value(row, "upper"));
  }

  @Test
  void theSheetHidesTheAnswersAndItsChancesAddUpToTheCorpus() {
    for (String design :
        List.of(
            "",
            " --by outlet",
            " --by label --proportional",
            " --uncertain",
            " --cluster article")) {
      List<Map<String, String>> sheet = rows(run("sample", predictions, "--rows 120" + design));
      assertThat(sheet).hasSize(120).allMatch(row -> row.get("gold").isEmpty());
      assertThat(sheet.get(0).keySet()).containsExactly("id", "text", "inclusion", "gold", "draw");
      assertThat(sheet).noneMatch(row -> row.get("text").startsWith("="));
      assertThat(sheet.stream().mapToDouble(row -> 1 / value(row, "inclusion")).sum())
          .isCloseTo(1000, within(0.01));
    }
    assertThat(run("sample", predictions, "--rows 9 --keep label").err())
        .contains("model's answer");
  }

  @Test
  void eachDesignDrawsWhatItPromises() {
    assertThat(labelled("--rows 120 --by outlet"))
        .filteredOn(row -> number(row) >= 900)
        .hasSize(60);
    assertThat(labelled("--rows 120 --by outlet --proportional"))
        .filteredOn(row -> number(row) >= 900)
        .hasSize(12);
    assertThat(
            labelled("--rows 120 --cluster article").stream()
                .collect(Collectors.groupingBy(row -> number(row) / 4, Collectors.counting()))
                .values())
        .containsOnly(4L);
    Map<Boolean, Double> chances =
        labelled("--rows 120 --uncertain").stream()
            .collect(
                Collectors.groupingBy(
                    row -> Math.abs(value(corpus.get((int) number(row)), "favor") - 0.5) < 0.35,
                    Collectors.averagingDouble(row -> value(row, "inclusion"))));
    assertThat(chances.get(true)).isGreaterThan(1.3 * chances.get(false));
  }

  @Test
  void theDrawDependsOnTheSeedAndNotOnTheOrderOfRows() throws IOException {
    String flags = "--rows 60 --by outlet --uncertain";
    String sheet = run("sample", predictions, flags).out();
    Collections.shuffle(corpus, new Random(2));
    assertThat(run("sample", write(corpus), flags).out()).isEqualTo(sheet);
    assertThat(run("sample", predictions, flags + " --seed 2").out()).isNotEqualTo(sheet);
    assertThat(labelled("--rows 90").stream().map(row -> row.get("id")))
        .containsAll(labelled("--rows 30").stream().map(row -> row.get("id")).toList());
  }

  @Test
  void aWidthGivesTheNumberOfLabels() throws IOException {
    assertThat(labelled("--width 0.1")).hasSize(385);
    assertThat(labelled("--width 0.2 --by outlet")).hasSize(2 * 97);
    String needed =
        rows(estimate(labelled("--rows 150"), "--width 0.08")).get(0).get("labels_needed");
    Map<String, String> share = rows(estimate(labelled("--rows " + needed), "")).get(0);
    assertThat(value(share, "upper") - value(share, "lower")).isCloseTo(0.08, within(0.008));
    assertThat(rows(estimate(labelled("--rows 150"), "--width 0.01")).get(0))
        .containsEntry("labels_needed", "");
  }

  @Test
  void strataArePooledByTheirChancesAndGroupsCompared() throws IOException {
    List<Map<String, String>> sheet = labelled("--rows 160 --by outlet");
    Map<String, String> pooled = rows(estimate(sheet, "")).get(0);
    assertCovers(pooled, 0.26);
    assertThat(value(pooled, "predicted")).isGreaterThan(value(pooled, "upper"));
    Cli differences = estimate(sheet, "--group outlet --differences");
    assertThat(differences.out()).startsWith("group\tversus\tlabel\tdifference\tlower\tupper\t");
    assertThat(rows(differences)).hasSize(2);
    assertCovers(rows(differences).get(0), -0.6);
    assertThat(estimate(sheet, "--differences").err()).contains("--group");
  }

  @Test
  void aSheetSurvivesASpreadsheetAndItsOwner() throws IOException {
    String clean = edited(sheet -> {}).out();
    Cli run =
        edited(
            sheet -> {
              Collections.reverse(sheet);
              sheet.replaceAll(
                  row -> {
                    row.put(
                        "id", String.format(Locale.ROOT, "%.5E", new BigDecimal(row.get("id"))));
                    Map<String, String> shouted = new LinkedHashMap<>(Map.of("Label", "unsure"));
                    row.forEach(
                        (k, v) ->
                            shouted.put(k.toUpperCase(Locale.ROOT), v.toUpperCase(Locale.ROOT)));
                    return shouted;
                  });
            });
    assertThat(run.out()).as(run.err()).isEqualTo(clean);
    assertThat(edited(sheet -> sheet.forEach(row -> row.remove("draw"))).out()).isEqualTo(clean);
    Map<String, String> total = new LinkedHashMap<>(Map.of("id", "Total"));
    total.put("text", "");
    total.put("inclusion", "40");
    total.put("gold", "");
    total.put("draw", "");
    assertThat(edited(sheet -> sheet.add(total)).out()).isEqualTo(clean);
  }

  @Test
  void blanksAreCountedAndTheirStratumKeepsItsWeight() throws IOException {
    Cli blank =
        edited(
            sheet ->
                sheet.stream()
                    .filter(row -> number(row) < 900)
                    .limit(30)
                    .forEach(row -> row.put("gold", "")));
    Cli deleted =
        edited(
            sheet ->
                sheet.removeAll(
                    sheet.stream().filter(row -> number(row) < 900).limit(30).toList()));
    assertThat(blank.err()).contains("30 of 120 rows have no label").hasLineCount(1);
    assertThat(deleted.out()).isEqualTo(blank.out());
    assertCovers(rows(blank).get(0), 0.26);
  }

  @Test
  void editsToASheetAreNamed() throws IOException {
    assertThat(edited(sheet -> sheet.get(2).put("inclusion", "0.5")).err())
        .contains("row 3", "inclusion 0.5", "not the chance");
    assertThat(edited(sheet -> sheet.get(2).put("inclusion", "0")).err())
        .contains("row 3", "above 0");
    assertThat(edited(sheet -> sheet.get(2).put("id", "nope")).err()).contains("row 3", "\"nope\"");
    assertThat(edited(sheet -> sheet.forEach(row -> row.remove("inclusion"))).err())
        .contains("lost its column inclusion");
    assertThat(edited(sheet -> sheet.forEach(row -> row.put("label", row.put("gold", "")))).err())
        .contains("--gold-column", "\"label\"");
    Cli uncoded =
        edited(
            sheet -> {
              sheet.forEach(row -> row.remove("draw"));
              sheet.get(2).put("inclusion", "0.5");
            });
    assertThat(uncoded.err()).contains("0.5 of row 3 is unlike every other");
  }

  @Test
  void aGroupWithTooFewLabelsIsNamed() throws IOException {
    List<Map<String, String>> sheet = labelled("--rows 120 --by outlet");
    sheet.stream().filter(row -> number(row) >= 900).skip(3).forEach(row -> row.put("gold", "NA"));
    Cli run = estimate(sheet, "--group outlet --differences");
    assertThat(rows(run).get(0)).containsEntry("difference", "");
    assertThat(run.out()).contains("Times has 3 labelled rows");
    assertThat(run.err()).contains("\"Times\"");
    assertThat(run("regress", predictions, "--covariates outlet --labelled", write(sheet)).err())
        .contains("\"Times\" has labels for 3");
  }

  @Test
  void theModelsOwnLabelsAreNeverTheTruth() throws IOException {
    List<Map<String, String>> sample = corpus.subList(0, 50);
    assertThat(estimate(sample, "").err()).contains("own labels", "--gold-column");
    sample.forEach(row -> row.put("human", favors(number(row)) ? "favor" : "against"));
    Cli refused = estimate(sample, "");
    assertThat(refused.code()).isEqualTo(2);
    assertThat(refused.err()).contains("--gold-column", "\"human\"").hasLineCount(1);
    assertThat(estimate(sample, "--gold-column label").code()).isEqualTo(2);
    assertThat(run("prevalence", predictions, "--gold-column label").code()).isEqualTo(2);
    assertThat(rows(estimate(sample, "--gold-column human")).get(0)).containsEntry("sample", "0.2");
  }

  @Test
  void aLabelledSheetIsNotDrawnOver() throws IOException {
    Path sheet = write(labelled("--rows 20"));
    String before = Files.readString(sheet);
    assertThat(run("sample", predictions, "--rows 20 --out", sheet).err())
        .contains("would lose the labels");
    assertThat(sheet).hasContent(before);
  }

  @Test
  void roundsAndCodersCombineAndAreDrawnAsAChart() throws IOException {
    Path first = write(labelled("--rows 100 --by outlet"));
    List<Map<String, String>> second =
        rows(run("sample", predictions, "--rows 100 --by outlet --exclude", first));
    for (Map<String, String> row : second) {
      row.put("anna", favors(number(row)) ? "favor" : "against");
      row.put("ben", row.get("anna"));
    }
    Path chart = folder.resolve("figure.svg");
    Object[] more = {"--labelled", first, "--labelled", write(second), "--chart", chart};

    Cli shares =
        run(
            "prevalence",
            predictions,
            "--group outlet,polarity --period quarter --gold-column gold,anna,ben",
            more);

    assertThat(rows(shares).get(0))
        .containsEntry("outlet", "Post")
        .containsEntry("period", "2024-01-01")
        .containsEntry("alpha", "1.0");
    assertThat(shares.err()).contains("agreement on 100 rows");
    assertThat(Files.readString(chart)).contains("2024 Q1");
    assertThat(rows(run("regress", predictions, "--covariates outlet", more)).get(1))
        .containsEntry("labelled", "200");
    assertThat(Files.readString(chart)).contains("outlet: Times vs Post");
  }

  @Test
  void aModelIsNeverCorrectedByItsOwnTrainingRows() throws IOException {
    Path sheet = write(labelled("--rows 100"));
    Path model = folder.resolve("mine.stance");
    assertThat(run("train", sheet, "--topic tax --label-column gold --out", model).code()).isZero();
    Path again = folder.resolve("again.csv");
    assertThat(run("predict", predictions, "--keep text --model", model, "--out", again).code())
        .isZero();

    Cli refused = run("prevalence", again, "--labelled", sheet);

    assertThat(refused.code()).isEqualTo(2);
    assertThat(refused.err()).contains("was trained on", "--exclude");
  }

  @Test
  void anIdMayRepeatOnlyForAnotherTarget() throws IOException {
    corpus.forEach(row -> row.put("id", "" + (FIRST_ID + number(row) / 2)));
    assertThat(run("sample", write(corpus), "--rows 50").err()).contains("row 2", "unique ids");
    IntStream.range(0, 1000)
        .forEach(n -> corpus.get(n).put("target", n % 2 == 0 ? "bikes" : "cars"));
    predictions = write(corpus);
    assertThat(rows(estimate(labelled("--rows 300"), "--group target")))
        .extracting(row -> row.get("group"))
        .containsExactly("bikes", "bikes", "cars", "cars");
  }

  @Test
  void sharesAreCorrectedMonthByMonth() throws IOException {
    List<Map<String, String>> sheet = labelled("--rows 200 --by outlet --period month");
    List<Map<String, String>> months = rows(estimate(sheet, "--period month"));
    assertThat(months)
        .extracting(row -> row.get("period"))
        .containsExactly("2024-01-01", "2024-01-01", "2024-02-01", "2024-02-01");
    assertThat(months).allMatch(row -> row.get("labelled").equals("100"));
    assertCovers(months.get(2), 0.26);
    assertThat(rows(estimate(sheet, "--period month --group outlet --differences")))
        .hasSize(4)
        .allMatch(row -> row.get("group").equals("Post") && row.get("versus").equals("Times"));
  }

  @Test
  void undatedRowsAreCountedAsAPeriodOfTheirOwn() throws IOException {
    IntStream.range(0, 100).forEach(n -> corpus.get(10 * n).put("date", n % 2 == 0 ? "" : "NA"));
    predictions = write(corpus);
    Path sheet = write(labelled("--rows 150 --period month"));
    Path chart = folder.resolve("months.svg");

    Cli months =
        run("prevalence", predictions, "--period month --labelled", sheet, "--chart", chart);

    assertThat(rows(months).get(0))
        .containsEntry("period", "(none)")
        .containsEntry("rows", "100")
        .containsEntry("labelled", "50");
    assertThat(months.err()).contains("100 rows or clusters have no date");
    assertThat(Files.readString(chart)).contains("Undated rows are left out");
    Cli trend = run("regress", predictions, "--covariates date --labelled", sheet);
    assertThat(rows(trend).get(1)).containsEntry("rows", "900");
    assertThat(trend.err()).contains("100 rows lack a covariate");
    corpus.forEach(row -> row.remove("date"));
    assertThat(run("sample", write(corpus), "--rows 50 --period month").err())
        .contains("no row has a date", "--date-column");
  }

  @Test
  void columnsOfOtherNamesGiveTheSameSheetAndShares() throws IOException {
    List<Map<String, String>> sheet = labelled("--rows 100 --period month --keep outlet");
    assertThat(sheet)
        .allMatch(row -> row.get("outlet").equals(number(row) < 900 ? "Post" : "Times"));
    String shares = estimate(sheet, "--period month").out();
    for (Map<String, String> row : corpus) {
      row.put("key", row.remove("id"));
      row.put("body", row.remove("text"));
      row.put(
          "printed",
          LocalDate.parse(row.remove("date"))
              .format(DateTimeFormatter.ofPattern("yy/MM/dd", Locale.ROOT)));
    }
    predictions = write(corpus);
    String flags = "--period month --id-column key --date-column printed --date-format yy/MM/dd";
    assertThat(labelled(flags + " --text-column body --rows 100 --keep outlet")).isEqualTo(sheet);
    assertThat(estimate(sheet, flags).out()).isEqualTo(shares).contains("2024-02-01");
  }

  @Test
  void theOtherOutcomeMirrorsAFitAndALowerLevelNarrowsIt() throws IOException {
    List<Map<String, String>> sheet = labelled("--width 0.1 --confidence 0.8");
    assertThat(sheet).hasSize(165);
    String flags = "--covariates outlet --labelled";
    Path file = write(sheet);
    Map<String, String> favor = rows(run("regress", predictions, flags, file)).get(1);
    Map<String, String> against =
        rows(run("regress", predictions, "--outcome against --confidence 0.8 " + flags, file))
            .get(1);
    assertThat(value(against, "estimate")).isCloseTo(-value(favor, "estimate"), within(1e-5));
    assertThat(-value(against, "lower")).isLessThan(value(favor, "upper"));
  }

  @Test
  void aRegressionRecoversTheEffectThatTheModelHides() throws IOException {
    Path sheet = write(labelled("--rows 300 --by outlet"));
    List<Map<String, String>> linear =
        rows(
            run(
                "regress",
                predictions,
                "--covariates outlet,date --cluster article --labelled",
                sheet));
    assertThat(linear)
        .extracting(row -> row.get("term"))
        .containsExactly("intercept", "outlet=Times", "date");
    assertCovers(linear.get(1), 0.6);
    assertCovers(linear.get(2), 0);
    assertThat(value(linear.get(1), "predicted")).isLessThan(value(linear.get(1), "lower"));
    assertCovers(
        rows(run(
                "regress",
                predictions,
                "--method logistic --covariates outlet --baseline outlet=times --labelled",
                sheet))
            .get(1),
        -Math.log(16));
  }
}

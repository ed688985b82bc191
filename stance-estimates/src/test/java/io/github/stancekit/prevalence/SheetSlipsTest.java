package io.github.stancekit.prevalence;

import static io.github.stancekit.prevalence.Sheets.edited;
import static io.github.stancekit.prevalence.Sheets.favor;
import static io.github.stancekit.prevalence.Sheets.resource;
import static io.github.stancekit.prevalence.Sheets.rows;
import static io.github.stancekit.prevalence.Sheets.width;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Ordinary slips with a sheet. The share of favor is 0.263: 0.20 in the outlet big, and 0.81 in
 * small.
 */
class SheetSlipsTest {
  private final PrevalenceReader reader = PrevalenceReader.builder().build();
  private final PrevalenceReader byOutlet =
      PrevalenceReader.builder().groupColumn("outlet").build();
  private final Path predictions = resource("cases/pred.csv");
  private final List<Map<String, String>> sheet = rows(resource("cases/sheet.csv"));
  private final Share clean = favor(reader.read(predictions, resource("cases/sheet.csv")));

  @TempDir Path folder;

  private Path file(List<Map<String, String>> rows) {
    return Sheets.write(folder, rows);
  }

  private Path sheet(Consumer<Map<String, String>> edit) {
    return file(edited(sheet, edit));
  }

  private static void withoutDesign(Map<String, String> row) {
    row.keySet().retainAll(List.of("id", "gold"));
    row.put("label", row.remove("gold"));
  }

  @Test
  void labelsThatLostTheirDesignAskForTheSheet() {
    Path bare = sheet(SheetSlipsTest::withoutDesign);
    assertThat(clean.estimate()).isCloseTo(0.21, within(0.001));

    assertThatThrownBy(() -> reader.read(predictions, bare))
        .hasMessageContainingAll("not a simple random sample", "80 of 160", "give the sheet");
    assertThatThrownBy(
            () -> reader.regress(Regression.linear("favor", List.of()), predictions, bare))
        .hasMessageContaining("not a simple random sample");
    assertThat(byOutlet.read(predictions, bare).shares()).hasSize(4);
    Path blank = sheet(row -> row.put("gold", ""));
    assertThat(favor(reader.read(predictions, List.of(bare, blank)))).hasToString(clean.toString());
  }

  @Test
  void aSimpleSampleNeedsNoDesign() {
    Path simple = resource("cases/sheet-simple.csv");
    Path bare = file(edited(rows(simple), SheetSlipsTest::withoutDesign));
    assertThat(favor(reader.read(predictions, bare)))
        .hasToString(favor(reader.read(predictions, simple)).toString());
  }

  @Test
  void rowsPickedByTheModelsAnswerAreNoSampleButAColumnMayMarkOne() {
    List<Map<String, String>> corpus = rows(predictions);
    Path picked =
        file(
            edited(
                corpus,
                row ->
                    row.put(
                        "gold",
                        row.get("label").equals("favor") && row.get("id").endsWith("1")
                            ? "favor"
                            : "")));
    assertThatThrownBy(() -> reader.read(picked))
        .hasMessageContaining("not a simple random sample");
    Path marked =
        file(
            edited(
                corpus,
                row -> {
                  boolean drawn = Integer.parseInt(row.get("id")) % 7 == 0;
                  row.put("gold", drawn ? row.get("label") : "");
                  row.put("checked", drawn ? "yes" : "no");
                }));
    assertThat(reader.read(marked).shares()).hasSize(2);
  }

  @Test
  void everyColumnMayBeRenamed() {
    Path renamed =
        sheet(
            row ->
                Map.of("gold", "stance", "inclusion", "chance", "draw", "code", "id", "number")
                    .forEach((from, to) -> row.put(to, row.remove(from))));
    assertThat(favor(reader.read(predictions, renamed))).hasToString(clean.toString());
  }

  @Test
  void aSheetIsCheckedByItsTexts() {
    Path resorted = resource("cases/pred-resorted.csv");
    assertThatThrownBy(() -> byOutlet.read(resorted, resource("cases/sheet-simple.csv")))
        .hasMessageContainingAll("sheet-simple.csv, row", "another text under the id");
    List<Map<String, String>> drawn = rows(SamplePlan.builder().rows(50).build().draw(predictions));
    drawn.forEach(row -> row.put("gold", "favor"));
    Path textless = file(edited(drawn, row -> row.remove("text")));
    assertThatThrownBy(() -> reader.read(resorted, textless)).hasMessageContaining("another text");

    drawn.get(0).put("text", "a labeller's remark");
    assertThat(reader.read(predictions, file(drawn)).shares()).hasSize(2);
    drawn.get(0).put("text", drawn.get(1).get("text"));
    assertThatThrownBy(() -> reader.read(predictions, file(drawn)))
        .hasMessageContaining("another text");
  }

  @Test
  void textsInAnotherScriptAreComparedAndMayBeGarbled() {
    List<Map<String, String>> corpus =
        edited(
            rows(predictions),
            row -> row.put("text", "Слово " + (char) ('一' + Integer.parseInt(row.get("id")))));
    Map<String, String> texts = new HashMap<>();
    corpus.forEach(row -> texts.put(row.get("id"), row.get("text")));
    assertThat(favor(reader.read(file(corpus), sheet(row -> row.put("text", "????? ?")))))
        .hasToString(clean.toString());
    assertThatThrownBy(
            () -> reader.read(file(corpus), sheet(row -> row.put("text", texts.get("1")))))
        .hasMessageContaining("another text");
  }

  @Test
  void aStratumWithNoLabelsGivesNoPooledEstimate() {
    Path blanked =
        sheet(
            row ->
                row.compute("gold", (k, gold) -> row.get("inclusion").equals("0.8") ? "" : gold));
    for (Path gone : List.of(resource("cases/sheet-stratum-gone.csv"), blanked)) {
      Prevalence pooled = reader.read(predictions, gone);
      assertThat(pooled.shares()).isEmpty();
      assertThat(pooled.whyUndefined("all").orElseThrow()).contains("stratum");
      assertThat(byOutlet.read(predictions, gone).shares())
          .extracting(Share::group)
          .containsOnly("big");
      assertThatThrownBy(
              () -> reader.regress(Regression.linear("favor", List.of()), predictions, gone))
          .hasMessageContaining("stratum");
    }
  }

  @Test
  void eachTargetGetsItsOwnResult() {
    Path both = resource("cases/pred-two-targets.csv");
    Path labels = resource("cases/sheet-two-targets.csv");
    Prevalence shares = reader.read(both, labels);
    assertThat(shares.groups()).containsExactly("coal", "solar");
    assertThat(shares.table().columns()).startsWith("target", "group", "label");

    RegressionFit fit = reader.regress(Regression.linear("favor", List.of()), both, labels);
    assertThat(fit.targets()).containsExactly("coal", "solar");
    assertThat(rows(fit.table()))
        .extracting(row -> row.get("target"))
        .containsExactly("coal", "solar");
    assertThat(fit.forTarget("coal").estimate("intercept"))
        .isCloseTo(shares.share("coal", "favor").orElseThrow().estimate(), within(0.02));
    assertThatThrownBy(fit::terms).hasMessageContaining("own fit");
  }

  @Test
  void aLabelThatNoOneSawMayStillBeThere() {
    Path rare = resource("cases/rare-label.csv");
    Share against = reader.read(rare).share("all", "against").orElseThrow();
    assertThat(against.interval().lower()).isZero();
    assertThat(against.interval().upper()).isBetween(0.055, 0.07);
    RegressionFit fit = reader.regress(Regression.linear("against", List.of()), rare);
    assertThat(fit.interval("intercept").upper()).isBetween(0.055, 0.07);
    assertThat(fit.pValue("intercept")).isGreaterThan(0.05);
  }

  @Test
  void skippedRowsWidenTheIntervalEvenWhenSortedLast() {
    List<Map<String, String>> skipped =
        edited(
            rows(resource("cases/sheet-simple.csv")),
            row -> {
              if (row.get("gold").equals("favor") && Integer.parseInt(row.get("id")) % 2 == 0) {
                row.put("gold", "");
              }
            });
    Share full = favor(reader.read(predictions, resource("cases/sheet-simple.csv")));
    Prevalence inPlace = reader.read(predictions, file(skipped));
    assertThat(favor(inPlace).estimate()).isLessThan(full.estimate() - 0.03);
    assertThat(favor(inPlace).interval().upper()).isGreaterThan(full.interval().upper());
    assertThat(rows(inPlace.table()).get(0).get("note")).contains("widened");
    skipped.sort(
        Comparator.<Map<String, String>, String>comparing(row -> row.get("gold")).reversed());
    assertThat(favor(reader.read(predictions, file(skipped))).interval().upper())
        .isGreaterThan(full.interval().upper());
  }

  @Test
  void rowsThatWereNeverReachedWidenNothing() {
    List<Map<String, String>> drawn =
        rows(SamplePlan.builder().rows(300).build().draw(predictions));
    IntStream.range(0, 150)
        .forEach(n -> drawn.get(n).put("gold", n % 4 == 0 ? "favor" : "against"));
    Prevalence stopped = reader.read(predictions, file(drawn));
    assertThat(rows(stopped.table()).get(0))
        .containsEntry("note", "")
        .containsEntry("labelled", "150");
    assertThat(favor(reader.read(predictions, file(drawn.subList(0, 150)))))
        .hasToString(favor(stopped).toString());
  }

  @Test
  void codersMayHaveAColumnASheetOrARowEach() {
    List<Map<String, String>> coded = rows(resource("cases/sheet-two-coders.csv"));
    // Ben differs on every tenth row.
    IntStream.range(0, 160)
        .forEach(
            n -> {
              String anna = coded.get(n).get("anna");
              coded
                  .get(n)
                  .put("ben", n % 10 != 0 ? anna : anna.equals("favor") ? "Disagree" : "Agree");
            });
    Prevalence columns = reader.read(predictions, file(coded));
    assertThat(rows(columns.table()).get(0)).containsEntry("agreement", "0.9");
    assertThat(columns.agreement().orElseThrow()).isBetween(0.75, 0.81);
    assertThat(width(favor(columns))).isGreaterThan(width(clean) + 0.05);

    List<Path> sheets = new ArrayList<>();
    List<Map<String, String>> stacked = new ArrayList<>();
    for (String coder : List.of("anna", "ben")) {
      List<Map<String, String>> own =
          edited(
              coded,
              row -> {
                row.put("gold", row.get(coder));
                row.keySet().removeAll(List.of("anna", "ben"));
              });
      sheets.add(file(own));
      stacked.addAll(own);
    }
    assertThat(rows(reader.read(predictions, sheets).table())).isEqualTo(rows(columns.table()));
    assertThat(rows(reader.read(predictions, file(stacked)).table()))
        .isEqualTo(rows(columns.table()));

    Path settled =
        file(
            edited(
                coded,
                row ->
                    row.put(
                        "gold", row.get("anna").equals(row.get("ben")) ? "" : row.get("anna"))));
    Prevalence annas =
        PrevalenceReader.builder().goldColumn("anna").build().read(predictions, settled);
    assertThat(favor(reader.read(predictions, settled))).hasToString(favor(annas).toString());
    assertThat(annas.agreement()).isEmpty();
    assertThatThrownBy(
            () ->
                PrevalenceReader.builder()
                    .goldColumns(List.of("anna", "bne"))
                    .build()
                    .read(predictions, settled))
        .hasMessageContaining("bne");
  }

  /** Of 20 votes, 6 are for favor, and the coders differ on 4 rows. */
  @Test
  void alphaFollowsItsFormula() {
    String meg = "0100000010";
    String owen = "1110010000";
    List<Map<String, String>> corpus = rows(predictions).subList(0, 10);
    for (int n = 0; n < 10; n++) {
      corpus.get(n).put("meg", meg.charAt(n) == '1' ? "favor" : "against");
      corpus.get(n).put("owen", owen.charAt(n) == '1' ? "favor" : "against");
    }
    PrevalenceReader coders =
        PrevalenceReader.builder().goldColumns(List.of("meg", "owen")).build();
    assertThat(coders.read(file(corpus)).agreement().orElseThrow())
        .isCloseTo(1 - 19 * 4.0 / (14 * 6), within(1e-12));
  }
}

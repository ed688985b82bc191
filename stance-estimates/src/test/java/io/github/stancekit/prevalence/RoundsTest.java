package io.github.stancekit.prevalence;

import static io.github.stancekit.prevalence.Sheets.edited;
import static io.github.stancekit.prevalence.Sheets.favor;
import static io.github.stancekit.prevalence.Sheets.rows;
import static io.github.stancekit.prevalence.Sheets.width;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The Post has 900 rows, of which 20% favor, and the Times 100, of which 80% do. The model is no
 * help.
 */
class RoundsTest {
  private final PrevalenceReader reader = PrevalenceReader.builder().build();
  private final List<Map<String, String>> corpus = new ArrayList<>();
  private Path predictions;

  @TempDir Path folder;

  @BeforeEach
  void predict() {
    for (int n = 0; n < 1000; n++) {
      Map<String, String> row = new LinkedHashMap<>(Map.of("id", "" + n));
      row.put("text", "text " + n);
      row.put("outlet", n < 900 ? "Post" : "Times");
      row.put("label", "against");
      corpus.add(row);
    }
    predictions = Sheets.write(folder, corpus);
  }

  private static String truth(Map<String, String> row) {
    int n = Integer.parseInt(row.get("id"));
    return (n % 5 == 0) == (n < 900) ? "favor" : "against";
  }

  private Path labelled(SamplePlan.Builder plan) {
    return Sheets.write(
        folder, edited(rows(plan.build().draw(predictions)), row -> row.put("gold", truth(row))));
  }

  private static SamplePlan.Builder simple(int rows) {
    return SamplePlan.builder().rows(rows);
  }

  private static SamplePlan.Builder byOutlet(int rows) {
    return simple(rows).strataColumns(List.of("outlet"));
  }

  private static Set<String> ids(Path sheet) {
    return rows(sheet).stream().map(row -> row.get("id")).collect(Collectors.toSet());
  }

  private static void assertCovers(Share share, double truth) {
    assertThat(truth).as("%s", share).isBetween(share.interval().lower(), share.interval().upper());
  }

  @Test
  void simpleRoundsComeToOneSimpleSample() throws IOException {
    Path first = labelled(simple(100));
    Path second = labelled(simple(50).exclude(first));
    Path third = labelled(simple(150).exclude(first).exclude(second));
    List<Map<String, String>> all =
        Stream.of(first, second, third).flatMap(sheet -> rows(sheet).stream()).toList();
    assertThat(all).extracting(row -> row.get("id")).hasSize(300).doesNotHaveDuplicates();
    Path plain =
        Sheets.write(
            folder, edited(all, row -> row.keySet().removeAll(List.of("inclusion", "draw"))));
    Share one = favor(reader.read(predictions, plain));

    Share rounds = favor(reader.read(predictions, List.of(third, first, second)));

    assertThat(rounds.estimate()).isCloseTo(one.estimate(), within(1e-5));
    assertThat(width(rounds)).isCloseTo(width(one), within(0.002));
    Path joined =
        Files.writeString(
            folder.resolve("joined.tsv"),
            Files.readString(first) + Files.readString(second) + Files.readString(third));
    assertThat(favor(reader.read(predictions, joined))).hasToString(rounds.toString());
    assertThatThrownBy(() -> labelled(simple(10).exclude(second)))
        .hasMessageContaining("every earlier round");
  }

  @Test
  void aRoundOfAnotherDesignStillReachesTheRowsThatAreLeft() {
    Path first = labelled(byOutlet(100));
    Path second = labelled(simple(300).exclude(first));
    assertThat(ids(second).stream().filter(id -> Integer.parseInt(id) >= 900).count())
        .isBetween(8L, 26L);
    Share both = favor(reader.read(predictions, List.of(first, second)));
    assertCovers(both, 0.26);
    assertThat(width(both)).isLessThan(0.6 * width(favor(reader.read(predictions, first))));
  }

  @Test
  void aLaterRoundAloneAllowsForTheRowsKeptOut() {
    Path second = labelled(simple(200).exclude(labelled(byOutlet(160))));
    Prevalence alone = reader.read(predictions, second);
    assertThat(rows(alone.table()).get(0).get("note")).contains("widened by 0.160");
    assertCovers(favor(alone), 0.26);
  }

  @Test
  void separateDrawsAndOtherRowsAreRefused() {
    Path first = labelled(simple(100));
    assertThatThrownBy(
            () -> reader.read(predictions, List.of(first, labelled(simple(100).seed(2)))))
        .hasMessageContaining("separate draws");
    assertThatThrownBy(() -> reader.read(predictions, List.of(first, first)))
        .hasMessageContaining("twice");
    predictions = Sheets.write(folder, corpus.subList(0, 500));
    assertThatThrownBy(() -> labelled(simple(10).exclude(first)))
        .hasMessageContaining("no row with the id");
  }

  @Test
  void aCorpusThatGrewHasNoEstimateUntilARoundIsDrawnFromAllOfIt() {
    Path whole = predictions;
    predictions = Sheets.write(folder, corpus.subList(0, 900));
    Path first = labelled(simple(100));
    predictions = whole;
    assertThat(reader.read(predictions, first).shares()).isEmpty();
    assertCovers(
        favor(reader.read(predictions, List.of(first, labelled(simple(300).exclude(first))))),
        0.26);
  }

  @Test
  void trainingRowsAreExcludedByTheirTexts() {
    Path training =
        Sheets.write(
            folder, edited(corpus.subList(0, 800), row -> row.put("id", "t" + row.get("id"))));
    assertThat(ids(labelled(simple(150).exclude(training))))
        .allMatch(id -> Integer.parseInt(id) >= 800);
  }

  @Test
  void rowsThatTheModelWasTrainedOnCorrectNothing() {
    Path first = labelled(byOutlet(160));
    Set<String> taught = ids(first);
    predictions =
        Sheets.write(
            folder,
            edited(
                corpus,
                row -> {
                  row.put("label", taught.contains(row.get("id")) ? truth(row) : "against");
                  row.put("trained", taught.contains(row.get("id")) ? "true" : "");
                }));
    assertThatThrownBy(() -> reader.read(predictions, first))
        .hasMessageContaining("was trained on");

    for (Path second : List.of(labelled(simple(200)), labelled(simple(200).exclude(first)))) {
      assertThat(ids(second)).doesNotContainAnyElementsOf(taught);
      Prevalence both = reader.read(predictions, List.of(first, second));
      double own = favored(first);
      assertThat(favor(both).estimate())
          .isCloseTo((own + 840 * favored(second) / 200) / 1000, within(1e-5));
      assertThat(rows(both.table()).get(0))
          .containsEntry("labelled", "200")
          .containsEntry("note", "");
      assertCovers(favor(reader.read(predictions, second)), 0.26);
    }
  }

  private static double favored(Path sheet) {
    return (double) rows(sheet).stream().filter(row -> row.get("gold").equals("favor")).count();
  }

  @Test
  void passagesAreClusteredByTheirDocument() {
    predictions =
        Sheets.write(
            folder,
            edited(
                corpus,
                row -> {
                  // All ten passages of a document take one side.
                  int n = Integer.parseInt(row.get("id"));
                  row.put("document", n < 900 ? n % 5 + "-" + n / 50 : n % 5 + "-t" + n / 50);
                  row.put("start", "0");
                  row.put("end", "9");
                  row.put("half", "" + n / 5 % 2);
                }));
    Path sheet = labelled(simple(300));
    assertThat(
            ids(sheet).stream()
                .map(Integer::parseInt)
                .collect(Collectors.groupingBy(n -> n % 5 + "-" + n / 50, Collectors.counting()))
                .values())
        .containsOnly(10L);
    assertThat(rows(reader.read(predictions, sheet).table()))
        .isEqualTo(
            rows(
                PrevalenceReader.builder()
                    .clusterColumn("document")
                    .build()
                    .read(predictions, sheet)
                    .table()));

    Path singly = labelled(simple(300).clusterColumn("id"));
    Share apart =
        favor(PrevalenceReader.builder().clusterColumn("id").build().read(predictions, singly));
    assertThat(width(favor(reader.read(predictions, singly)))).isGreaterThan(1.5 * width(apart));
    assertThat(ids(labelled(simple(100).strataColumns(List.of("half"))))).hasSize(100);
  }
}

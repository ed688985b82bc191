package io.github.stancekit.prevalence;

import static io.github.stancekit.prevalence.Sheets.resource;
import static io.github.stancekit.prevalence.Sheets.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sheets that version 0.1 drew, with the estimates that it gave for them. */
class ReleasedSheetsTest {
  private final Path predictions = resource("released/predictions.csv");

  @ParameterizedTest
  @ValueSource(strings = {"simple", "stratified", "clustered"})
  void aSheetKeepsItsEstimate(String design) {
    Path sheet = resource("released/" + design + ".csv");
    Map<String, String> then = rows(resource("released/" + design + ".tsv")).get(0);

    Share now =
        Sheets.favor(
            PrevalenceReader.builder().clusterColumn("article").build().read(predictions, sheet));

    assertThat(now.estimate()).isCloseTo(Double.parseDouble(then.get("share")), within(1e-5));
    assertThat(now.standardError()).isCloseTo(Double.parseDouble(then.get("se")), within(1e-5));
    assertThat(now.interval().lower())
        .isCloseTo(Double.parseDouble(then.get("lower")), within(0.03));
    assertThat(now.interval().upper())
        .isCloseTo(Double.parseDouble(then.get("upper")), within(0.03));
  }

  @ParameterizedTest
  @ValueSource(strings = {"simple", "stratified", "clustered"})
  void theSameSeedStillDrawsTheSameRows(String design) {
    SamplePlan.Builder plan = SamplePlan.builder().rows(48);
    plan.strataColumns(design.equals("stratified") ? List.of("outlet") : List.of());
    if (design.equals("clustered")) {
      plan.clusterColumn("article");
    }
    assertThat(rows(plan.build().draw(predictions)).stream().map(row -> row.get("id")))
        .containsExactlyElementsOf(
            rows(resource("released/" + design + ".csv")).stream()
                .map(row -> row.get("id"))
                .toList());
  }
}

package io.github.stancekit.prevalence;

import static io.github.stancekit.prevalence.Sheets.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.Polarity;
import io.github.stancekit.internal.files.Palette;
import io.github.stancekit.timeline.TimeStep;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.NodeList;

/** Two regions over three years. No row of the second has a label in the middle year. */
class ChartsTest {
  private static final String HOSTILE = "<script>R&D \u0001</script>";

  @TempDir Path folder;
  private Path corpus;
  private Path chart;

  @BeforeEach
  void write() throws Exception {
    List<String> lines = new ArrayList<>(List.of("region,year,kind,label,gold"));
    for (int n = 0; n < 600; n++) {
      boolean north = n % 2 == 0;
      int year = 2020 + n % 3;
      String label = n % 5 < 2 ? "favor" : "against";
      String gold = n < 240 && (north || year != 2021) ? label : "";
      lines.add(
          String.join(
              ",", north ? "North" : HOSTILE, "" + year, n % 7 < 3 ? "a" : "b", label, gold));
    }
    corpus = Files.write(folder.resolve("corpus.csv"), lines);
    chart = folder.resolve("chart.svg");
  }

  private List<String> contents(String tag) throws Exception {
    NodeList nodes =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(chart.toFile())
            .getElementsByTagName(tag);
    return IntStream.range(0, nodes.getLength())
        .mapToObj(n -> nodes.item(n).getTextContent())
        .toList();
  }

  @Test
  void aTrendNamesItsLinesAndLeavesAGap() throws Exception {
    PrevalenceReader.builder()
        .groupColumn("region")
        .period(TimeStep.YEAR)
        .build()
        .read(corpus)
        .writeChart(chart);

    assertThat(contents("text"))
        .contains("North", "<script>R&D </script>", "2020", "2022", "favor", "against");
    assertThat(contents("script")).isEmpty();
    assertThat(contents("title"))
        .filteredOn(point -> point.startsWith("2020, favor: 40 ("))
        .hasSize(2);
    assertThat(contents("title")).filteredOn(point -> point.startsWith("2021, favor")).hasSize(1);
    assertThat(Files.readString(chart))
        .contains(Palette.of(Polarity.FAVOR), Palette.of(Polarity.AGAINST), "A gap");
  }

  @Test
  void severalColumnsMakeAGroupAndOneWithNoLabelsIsNoZero() throws Exception {
    Prevalence shares =
        PrevalenceReader.builder().groupColumns(List.of("region", "year")).build().read(corpus);
    assertThat(rows(shares.table()).get(11))
        .containsEntry("group", "North / 2022")
        .containsEntry("region", "North")
        .containsEntry("year", "2022");

    shares.writeChart(chart);
    assertThat(contents("text")).filteredOn("too few labels"::equals).hasSize(2);
    assertThat(contents("path")).hasSize(10);
    shares.writeDifferenceChart(chart);
    assertThat(contents("text")).contains("North / 2020 − North / 2021");
    assertThatThrownBy(() -> shares.writeChart(folder.resolve("chart.png")))
        .hasMessageContaining(".svg");
  }

  @Test
  void aRegressionDrawsItsEffects() throws Exception {
    PrevalenceReader.builder()
        .build()
        .regress(
            Regression.linear("against", List.of("region", "year", "kind"))
                .withBaseline("year", "2020"),
            corpus)
        .writeChart(chart);
    assertThat(contents("text"))
        .contains("against", "kind: a vs b", "year: 2022 vs 2020")
        .doesNotContain("intercept");
    assertThat(Files.readString(chart))
        .contains(Palette.of(Polarity.AGAINST))
        .doesNotContain(Palette.of(Polarity.FAVOR));
  }
}

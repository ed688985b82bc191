package io.github.stancekit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimelineCommandTest {
  @TempDir Path folder;

  private Path file(String name, String rows) throws IOException {
    return Files.writeString(folder.resolve(name), "date,target,label\n" + rows);
  }

  @Test
  void printsEveryDayAndWritesAChart() throws IOException {
    Path news = file("a.csv", "2020-03-01,X,support\n3 March 2020,X,Refute\n");
    Cli run = Cli.run("timeline", news, "--format", "csv", "--chart", folder.resolve("c.html"));
    assertThat(run.out())
        .isEqualTo(
            "date,target,support,refute,total\n2020-03-01,X,1,0,1\n2020-03-02,X,0,0,0\n2020-03-03,X,0,1,1\n");
    assertThat(folder.resolve("c.html")).content().contains("<svg");
  }

  @Test
  void correlatesTwoSignals() throws IOException {
    Path news = file("a.csv", "2020-03-01,X,support\n2020-03-03,X,refute\n2020-03-03,X,refute\n");
    assertThat(Cli.run("timeline", news, "--against", news).out())
        .startsWith("{\"target\":\"X\",\"days\":3,\"spearman\":1.0,\"standard_error\":0.0");
  }

  @Test
  void countsAndSharesByWeekAndMonth() throws IOException {
    Path news =
        file(
            "a.csv",
            "2020-01-31,X,support\n2020-02-02,X,refute\n2020-02-03,X,refute\n2020-04-01,X,refute\n");
    assertThat(Cli.run("timeline", news, "--by", "week", "--format", "csv").out())
        .startsWith("date,target,support,refute,total\n2020-01-27,X,1,1,2\n2020-02-03,X,0,1,1\n");
    assertThat(
            Cli.run("timeline", news, "--by", "month", "--shares", "--format", "csv").out().lines())
        .containsExactly(
            "date,target,support,refute,total,share_support,share_refute",
            "2020-01-01,X,1,0,1,1.0,0.0",
            "2020-02-01,X,0,2,2,0.0,1.0",
            "2020-03-01,X,0,0,0,,",
            "2020-04-01,X,0,1,1,0.0,1.0");
    assertThat(
            Cli.run("timeline", news, "--against", news, "--by", "week", "--lags", 1).out().lines())
        .hasSize(3)
        .element(1)
        .asString()
        .contains("\"weeks\":10,", "\"lower\":", "\"lag\":0");
  }

  @Test
  void aLoneDateIsNamedAndCanBeLeftOut() throws IOException {
    Path news =
        file(
            "a.csv",
            "2024-03-04,X,favor\n2024-03-05,X,against\n2014-03-06,X,favor\n2024-03-07,X,favor\n");
    Cli refused = Cli.run("timeline", news);
    assertThat(refused.code()).isEqualTo(2);
    assertThat(refused.err()).contains("row 3", "2014-03-06", "--from").hasLineCount(1);
    assertThat(Cli.run("timeline", news, "--from", "2014-01-01").err()).contains("06 lies far");
    Cli cut = Cli.run("timeline", news, "--from", "2024-01-01");
    assertThat(cut.err()).isEmpty();
    assertThat(cut.out()).hasLineCount(4);
    Path out = folder.resolve("days.csv");
    Cli.run("timeline", news, "--from", "2024-01-01", "--to", "2024-03-05", "--out", out);
    assertThat(out).content().hasLineCount(3).contains("2024-03-05,X,0,1,1");
  }

  @Test
  void rowsWithNoDateCanBeSetAsideAndAreCounted() throws IOException {
    Path news = file("a.csv", "2024-03-04,X,favor\n,X,favor\nNaT,X,favor\n");
    assertThat(Cli.run("timeline", news).err()).contains("row 2", "--skip-undated");
    Cli run = Cli.run("timeline", news, "--skip-undated", "--format", "csv");
    assertThat(run.out()).endsWith("2024-03-04,X,1,1\n");
    assertThat(run.err()).contains("no date are set aside: 2");
  }

  @Test
  void countsBareYears() throws IOException {
    Path news = Files.writeString(folder.resolve("y.csv"), "year,label\n2020,favor\n2022,favor\n");
    assertThat(Cli.run("timeline", news, "--by", "year", "--format", "csv").out())
        .endsWith("2020-01-01,all,1,1\n2021-01-01,all,0,0\n2022-01-01,all,1,1\n");
    assertThat(Cli.run("timeline", news, "--date-column", "year").code()).isEqualTo(2);
  }

  @Test
  void anAmbiguousDateAsksForAFormat() throws IOException {
    Path news = file("a.csv", "03/04/2020,X,support\n");
    Cli refused = Cli.run("timeline", news);
    assertThat(refused.code()).isEqualTo(2);
    assertThat(refused.err()).contains("a.csv", "row 1", "--date-format").hasLineCount(1);
    assertThat(Cli.run("timeline", news, "--date-format", "MM/dd/yyyy").out())
        .contains("2020-03-04");
    Path shortYears = file("b.csv", "24/03/04,X,favor\n24/03/05,X,favor\n24/03/06,X,favor\n");
    assertThat(Cli.run("timeline", shortYears).err()).contains("--date-format");
  }
}

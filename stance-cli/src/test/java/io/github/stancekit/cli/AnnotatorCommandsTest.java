package io.github.stancekit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnnotatorCommandsTest {
  private static final Path SAMPLES =
      Path.of(System.getProperty("stancekit.root"), "examples", "samples");
  private static final Path VOTES = SAMPLES.resolve("bike-lanes-votes.csv");

  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static Cli bias(Path workers, String covariates, Object... more) {
    return Cli.run(
        Stream.concat(
                Stream.of("bias", VOTES, "--workers", workers, "--covariates", covariates),
                Arrays.stream(more))
            .toArray());
  }

  @Test
  void aggregatePrintsTsvAndReportsTies() throws IOException {
    Path votes = file("v.csv", "item,worker,label\n007,a,agree\n7,a,agree\n7,b,disagree\n");
    Cli run = Cli.run("aggregate", votes, "--method", "majority");
    assertThat(run.out().lines())
        .containsExactly(
            "item\tlabel\tdisagree\tagree", "007\tagree\t0.0\t1.0", "7\tagree\t0.5\t0.5");
    assertThat(run.err()).contains("ties between labels: 1 of 2 items (\"7\")");
  }

  @Test
  void aggregateFeedsTrainAndPredictFeedsPrevalence() throws IOException {
    Path labels = folder.resolve("labels.tsv");
    Path workers = folder.resolve("workers.csv");
    Cli aggregate =
        Cli.run(
            "aggregate",
            VOTES,
            "--items",
            SAMPLES.resolve("bike-lanes.csv"),
            "--out",
            labels,
            "--workers-out",
            workers,
            "--draws",
            200);
    assertThat(aggregate.code()).as(aggregate.err()).isZero();
    assertThat(Files.readAllLines(workers)).hasSize(37);

    Path model = folder.resolve("m.stance");
    Cli train = Cli.run("train", labels, "--encoder", "logistic", "--out", model);
    assertThat(train.code()).as(train.err()).isZero();

    Path texts = SAMPLES.resolve("bike-lanes.csv");
    Path sample =
        Files.write(folder.resolve("sample.csv"), Files.readAllLines(texts).subList(0, 31));
    Path seen = folder.resolve("seen.csv");
    Cli.run("predict", texts, "--model", model, "--out", seen);
    assertThat(Cli.run("prevalence", seen, "--labelled", sample).err())
        .contains("the model was trained on the labelled rows");

    // A model that records no training texts passes for one that never saw these.
    new Workspace(folder).editManifest("m.stance", json -> json.replace("trained_texts", "other"));
    List<String> tables = new ArrayList<>();
    for (String name : List.of("predictions.jsonl", "predictions.csv")) {
      Path predictions = folder.resolve(name);
      Cli.run("predict", texts, "--model", model, "--keep", "target", "--out", predictions);
      Cli run =
          Cli.run(
              "prevalence",
              predictions,
              "--labelled",
              sample,
              "--group",
              "target",
              "--format",
              "table");
      assertThat(run.out()).as(run.err()).containsPattern("bike lanes +favor +0\\.3\\d+ .* 90 +30");
      tables.add(run.out());
    }
    assertThat(tables.get(0)).isEqualTo(tables.get(1));
  }

  @Test
  void biasPrintsEffectsAndWritesAReportInWhichNamesStayText() throws IOException {
    String table = Files.readString(SAMPLES.resolve("bike-lanes-workers.csv"));
    Path report = folder.resolve("report.html");
    Cli run =
        bias(
            file("w.csv", table.replace("south", "<b>south")),
            "cyclist,district",
            "--order",
            "against,neutral,favor",
            "--draws",
            200,
            "--report",
            report);

    List<String> lines = run.out().lines().toList();
    assertThat(lines.get(0)).startsWith("parameter\tmean\tsd\tess\trhat\t");
    assertThat(lines.get(1)).startsWith("cyclist\t");
    assertThat(Double.parseDouble(lines.get(1).split("\t", -1)[1])).isBetween(0.4, 1.5);
    assertThat(Files.readString(report))
        .contains("Propensity ratios", "Worker reliability", "district=&lt;b&gt;south")
        .doesNotContain("<b>", "NaN");
  }

  @Test
  void aFitThatIsTooShortWarns() {
    Cli run = bias(SAMPLES.resolve("bike-lanes-workers.csv"), "age", "--warmup", 0, "--draws", 10);
    assertThat(run.code()).isZero();
    assertThat(run.err()).contains("has not converged");
  }

  @Test
  void badInputExitsWithTwoAndOneLine() throws IOException {
    Path workers = SAMPLES.resolve("bike-lanes-workers.csv");
    assertRefused(bias(workers, "age", "--order", "against,favor"), "is not in the order");
    assertRefused(bias(file("w.csv", "worker,age\nw01,30\n"), "age"), "missing from this file");
    assertRefused(bias(workers, "age", "--confidence", 95), "0.95");
    Path votes = file("v.csv", "item,worker,label\nx,a,yes\n");
    assertRefused(Cli.run("aggregate", votes, "--out", votes), "given twice");
    assertRefused(Cli.run("aggregate", VOTES, "--method", "vote"), "unknown method");
    assertRefused(Cli.run("aggregate", VOTES, "--out", folder.resolve("x.docx")), "format");
  }

  private static void assertRefused(Cli run, String message) {
    assertThat(run.code()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err().lines()).singleElement().asString().contains(message);
  }

  @Test
  void agreementByGroupSaysWhatIsUndefined() throws IOException {
    Path votes = file("v.csv", "item,round,a,b\nx,1,yes,yes\ny,1,no,no\nz,2,yes,yes\n");
    Path matrix = folder.resolve("matrix.csv");
    Cli run =
        Cli.run("agreement", votes, "--group", "round", "--pair", "a", "b", "--matrix-out", matrix);
    assertThat(run.out())
        .contains("alpha_nominal\t1.0\tround=1", "alpha_nominal\tundefined\tround=2")
        .contains("cohen_kappa\t1.0\ta and b");
    assertThat(Files.readAllLines(matrix))
        .containsExactly("label,no,yes", "no,1.0,0.0", "yes,0.0,1.0");
  }

  @Test
  void prevalenceCorrectsEachGroup() throws IOException {
    StringBuilder corpus = new StringBuilder("id,article,outlet,label\n");
    StringBuilder sample = new StringBuilder("id,label\n");
    for (int n = 0; n < 100; n++) {
      corpus.append(n + ",a" + n / 2 + "," + (n < 90 ? "Post" : "Times") + ",agree\n");
      sample.append(n < 40 ? n + (n < 10 ? ",disagree\n" : ",agree\n") : "");
    }
    Cli run =
        Cli.run(
            "prevalence",
            file("p.csv", corpus.toString()),
            "--labelled",
            file("s.csv", sample.toString()),
            "--group",
            "outlet",
            "--cluster",
            "article");
    assertThat(run.out())
        .startsWith("group\tlabel\tshare\tlower\tupper")
        .contains("Post\tdisagree\t0.25\t", "undefined: the group has 0 labelled rows");
  }

  @Test
  void aggregatingGwsdKeepsItsSplitAndItsTarget() {
    Path labels = folder.resolve("labels.tsv");
    Path model = folder.resolve("m.stance");
    Cli.run(
        "aggregate",
        SharedData.path("gwsd/ratings.tsv"),
        "--method",
        "majority",
        "--items",
        SharedData.path("gwsd/GWSD.tsv"),
        "--out",
        labels);
    Cli train = Cli.run("train", labels, "--out", model);
    assertThat(train.out()).as(train.err()).contains("on 1850 examples", "is a serious concern");
    assertThat(Cli.run("evaluate", labels, "--model", model, "--json").out())
        .contains("\"rows\":200,");
  }
}

package io.github.stancekit.spark;

import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Claim;
import io.github.stancekit.Dataset;
import io.github.stancekit.Document;
import io.github.stancekit.Example;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.Topic;
import io.github.stancekit.framing.OpinionFrameExtractor;
import io.github.stancekit.linear.LogisticTrainer;
import io.github.stancekit.models.Models;
import io.github.stancekit.testing.HubModels;
import io.github.stancekit.testing.SharedData;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two executors, each a process of its own on loopback, with Spark's own Jackson and Guava. */
class StanceColumnsTest {
  @TempDir static Path folder;
  private static SparkSession spark;
  private static Dataset data;
  private static org.apache.spark.sql.Dataset<Row> rows;

  @BeforeAll
  static void start() throws IOException {
    SharedData.skipUnless(Runtime.version().feature() <= 21, "Spark 4.0 runs on Java 17 and 21");
    Files.createDirectories(Path.of(System.getenv("SPARK_HOME"), "jars"));
    spark =
        SparkSession.builder()
            .master("local-cluster[2,1,768]")
            .config("spark.executor.memory", "768m")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.executor.extraClassPath", System.getProperty("java.class.path"))
            .config("spark.scheduler.minRegisteredResourcesRatio", 1)
            .config("spark.cores.max", 2)
            .config("spark.scheduler.maxRegisteredResourcesWaitingTime", "300s")
            .config(
                "spark.executor.extraJavaOptions",
                "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dai.djl.offline=true -DOPT_OUT_TRACKING=true")
            .getOrCreate();
    data = Dataset.read(SharedData.root().resolve("examples/samples/bike-lanes.csv"));
    List<Row> cells =
        new ArrayList<>(
            data.examples().stream()
                .map(
                    e ->
                        RowFactory.create(
                            e.id(), e.query().document().text(), e.query().target().text()))
                .toList());
    cells.add(RowFactory.create("null", null, "bike lanes"));
    cells.add(
        RowFactory.create("other", "The mayor said that buses are late \uD83D\uDE00.", "buses"));
    rows =
        spark
            .createDataFrame(cells, StructType.fromDDL("id string, text string, target string"))
            .repartition(8);
  }

  @AfterAll
  static void stop() {
    if (spark != null) {
      spark.stop();
    }
  }

  @Test
  void executorsGiveTheSingleJvmsAnswersAndLoadTheModelOnceEach() throws IOException {
    StanceModel model = LogisticTrainer.builder().build().train(data);
    model.save(folder.resolve("m.stance"));
    ModelSource file = ModelSource.file(spark, folder.resolve("m.stance"));
    String log = Files.createDirectory(folder.resolve("loads")).toString();
    ModelSource logged =
        () -> {
          try {
            Files.createTempFile(Path.of(log), ProcessHandle.current().pid() + "-", "");
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
          return file.open();
        };
    Map<String, Row> answers =
        StanceColumns.withStance(
                rows, "stance", logged, col("text"), col("target"), StanceObject.Type.TOPIC)
            .collectAsList()
            .stream()
            .collect(Collectors.toMap(row -> row.getString(0), row -> row.getStruct(3)));

    assertThat(answers).hasSize(data.size() + 2);
    for (Example example : data.examples()) {
      assertThat(answers.get(example.id()).<String, Double>getJavaMap(2))
          .isEqualTo(model.predict(example.query()).distribution().toMap());
    }
    assertThat(answers.get("null").<String>getAs("error")).contains("text is empty");
    assertThat(answers.get("other").<String>getAs("error")).contains("trained only for");
    try (Stream<Path> loads = Files.list(Path.of(log))) {
      assertThat(loads.map(load -> load.getFileName().toString().replaceFirst("-.*", "")))
          .hasSize(2)
          .doesNotHaveDuplicates()
          .doesNotContain("" + ProcessHandle.current().pid());
    }
  }

  @Test
  void theDefaultReadsALongTextToItsEnd() {
    HubModels.load(() -> Models.load("default")).close();
    String text =
        "The clerk read the minutes of the last meeting, and nobody had a question. ".repeat(80)
            + "Bike lanes are a disaster and must be removed now.";
    org.apache.spark.sql.Dataset<Row> minutes =
        spark.createDataFrame(List.of(RowFactory.create(text)), StructType.fromDDL("text string"));
    ModelSource model = () -> Models.load("default");
    assertThat(
            StanceColumns.withStance(minutes, "s", model, col("text"), Topic.of("bike lanes"))
                .select("s.label")
                .collectAsList())
        .containsExactly(RowFactory.create("against"));
  }

  /** Tells what it was asked, as a refusal, which comes back in the column. */
  private static final class Echo implements StanceModel {
    @Override
    public LabelScheme scheme() {
      return LabelScheme.FAVOR_AGAINST;
    }

    @Override
    public List<Prediction> predict(List<Query> queries) {
      Query asked = queries.get(0);
      throw new BadInputException(
          String.join(
              "|",
              asked.document().text(),
              asked.document().context().orElse("-"),
              asked.target().type().name(),
              asked.target().text()));
    }
  }

  private static List<String> asked(org.apache.spark.sql.Dataset<Row> answers) {
    return answers.selectExpr("id", "s_target", "s.error").collectAsList().stream()
        .map(row -> row.mkString(" "))
        .toList();
  }

  @Test
  void aRowComesOnceForEachTargetAndAReplyCarriesItsParent() {
    org.apache.spark.sql.Dataset<Row> posts =
        spark.sql(
            "select * from values (1, 'Yes', 'Ban cars', array('cars', 'vans')), (2, 'No', null, null) as t(id, text, parent, about)");
    Column reply = StanceColumns.reply(posts.col("text"), col("parent"));
    assertThat(
            asked(
                StanceColumns.withStances(
                    posts, "s", Echo::new, reply, List.of(Topic.of("cars"), Claim.of("It is.")))))
        .containsExactly(
            "1 cars Yes|Ban cars|TOPIC|cars",
            "1 It is. Yes|Ban cars|CLAIM|It is.",
            "2 cars No|-|TOPIC|cars",
            "2 It is. No|-|CLAIM|It is.");
    assertThat(
            asked(
                StanceColumns.withStance(
                    posts, "s", Echo::new, col("text"), col("about"), StanceObject.Type.TOPIC)))
        .satisfiesExactly(
            line -> assertThat(line).isEqualTo("1 cars Yes|-|TOPIC|cars"),
            line -> assertThat(line).isEqualTo("1 vans Yes|-|TOPIC|vans"),
            line -> assertThat(line).startsWith("2 null").contains("empty"));
    assertThatThrownBy(
            () -> StanceColumns.withStance(posts, "s", Echo::new, col("about"), Topic.of("cars")))
        .hasMessageContaining("not a string but array<string>");
  }

  @Test
  void opinionFramesAreTheSingleJvms() {
    OpinionFrameExtractor extractor = new OpinionFrameExtractor();
    List<Row> found =
        StanceColumns.withOpinionFrames(rows, "frames", col("text"))
            .selectExpr("text", "frames.opinion.text")
            .collectAsList();
    assertThat(found)
        .anyMatch(row -> !row.getList(1).isEmpty())
        .allSatisfy(
            row ->
                assertThat(row.<String>getList(1))
                    .isEqualTo(
                        row.isNullAt(0)
                            ? List.of()
                            : extractor.extract(Document.of(row.getString(0))).stream()
                                .map(frame -> frame.opinion().text())
                                .toList()));
  }
}

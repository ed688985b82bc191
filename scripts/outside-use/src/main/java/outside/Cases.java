package outside;

import io.github.stancekit.Dataset;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.github.stancekit.annotation.Aggregator;
import io.github.stancekit.annotation.Votes;
import io.github.stancekit.framing.OpinionFrameExtractor;
import io.github.stancekit.linear.LogisticTrainer;
import io.github.stancekit.spark.ModelSource;
import io.github.stancekit.spark.StanceColumns;
import io.github.stancekit.zeroshot.ZeroShot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

/** One case for each module. The arguments are the samples' folder and the cases to run. */
public final class Cases {
  private static final Topic LANES = Topic.of("bike lanes");
  private static final String COMPLAINT = "The bike lanes are a waste of money.";

  private Cases() {}

  public static void main(String[] args) throws IOException {
    for (String name : List.of(args).subList(1, args.length)) {
      if (!passes(name, Path.of(args[0]))) {
        throw new AssertionError("the case " + name + " failed");
      }
      System.out.println(name + " passed on Java " + Runtime.version().feature());
    }
  }

  private static boolean passes(String name, Path samples) throws IOException {
    Path rows = samples.resolve("bike-lanes.csv");
    Path model = samples.resolve("model.stance");
    return switch (name) {
      case "core" -> Dataset.read(rows).targets().equals(List.of(LANES));
      case "logistic" -> {
        LogisticTrainer.builder().build().train(Dataset.read(rows)).save(model);
        yield StanceModel.load(model).predict(COMPLAINT, LANES).label().name().equals("against");
      }
      case "bayes" ->
          Aggregator.vigilance()
                  .aggregate(Votes.read(samples.resolve("bike-lanes-votes.csv")))
                  .workers()
                  .size()
              > 2;
      case "lexicon" ->
          new OpinionFrameExtractor()
              .extract("The mayor said that the lanes work.")
              .get(0)
              .lemma()
              .equals("say");
      // Every library that is mapped so far must be the JDK's or the system's.
      case "no-natives" ->
          Files.readAllLines(Path.of("/proc/self/maps")).stream()
              .filter(line -> line.matches(".*(\\.so\\b|jna).*") && !line.endsWith(".jar"))
              .allMatch(
                  line ->
                      line.contains(System.getProperty("java.home"))
                          || line.matches(".* (/usr)?/lib.*"));
      case "zero-shot" -> {
        try (StanceModel zeroShot = ZeroShot.load()) {
          yield zeroShot.predict(COMPLAINT, LANES).label().name().equals("against");
        }
      }
      case "spark" -> onSpark(model).equals("against");
      default -> throw new IllegalArgumentException(name);
    };
  }

  private static String onSpark(Path model) {
    SparkSession spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.ui.enabled", false)
            .config("spark.log.level", "ERROR")
            .getOrCreate();
    try {
      return StanceColumns.withStance(
              spark.createDataset(List.of(COMPLAINT), Encoders.STRING()).toDF("text"),
              "stance",
              ModelSource.file(spark, model),
              functions.col("text"),
              LANES)
          .select("stance.label")
          .first()
          .getString(0);
    } finally {
      spark.stop();
    }
  }
}

package io.github.stancekit.examples.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.explode;

import io.github.stancekit.Topic;
import io.github.stancekit.models.Models;
import io.github.stancekit.spark.ModelSource;
import io.github.stancekit.spark.StanceColumns;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Finds who says what in news articles, and counts the opinions by stance, on Spark. It reads the
 * first four rows of a CSV file that has a column "text".
 */
public final class SparkJob {
  private SparkJob() {}

  public static void main(String[] args) {
    String file =
        args.length > 0
            ? args[0]
            : System.getProperty("stancekit.root", ".") + "/examples/samples/bike-lane-news.csv";
    // spark-submit names the master. Without it, the job runs on this machine.
    SparkConf settings = new SparkConf().setIfMissing("spark.master", "local[2]");
    if (settings.get("spark.master").startsWith("local")) {
      settings
          .set("spark.driver.host", "127.0.0.1")
          .set("spark.ui.enabled", "false")
          .set("spark.sql.shuffle.partitions", "2");
    }
    SparkSession spark = SparkSession.builder().config(settings).getOrCreate();
    try {
      Dataset<Row> articles =
          spark
              .read()
              .option("header", true)
              .option("multiLine", true)
              .option("escape", "\"")
              .csv(file)
              .limit(4);
      Dataset<Row> opinions =
          StanceColumns.withOpinionFrames(articles, "frames", col("text"))
              .select(explode(col("frames")).as("frame"));
      ModelSource model = () -> Models.load("default");
      Dataset<Row> stances =
          StanceColumns.withStance(
              opinions, "stance", model, col("frame.statement"), Topic.of("bike lanes"));
      for (Row count : stances.groupBy("stance.label").count().orderBy("label").collectAsList()) {
        System.out.println(count.get(0) + ": " + count.get(1));
      }
    } finally {
      spark.stop();
    }
  }
}

package io.github.stancekit.spark;

import io.github.stancekit.BadInputException;
import io.github.stancekit.StanceModel;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;

/**
 * A model file as a broadcast. Spark 4 does not give a session's SQL tasks the context's added
 * files.
 */
final class BroadcastModel implements ModelSource {
  private static final long serialVersionUID = 1L;

  private final Broadcast<byte[]> bytes;

  BroadcastModel(SparkSession spark, Path file) {
    SparkContext context = contextOf(spark);
    try {
      bytes = JavaSparkContext.fromSparkContext(context).broadcast(Files.readAllBytes(file));
    } catch (IOException e) {
      throw new BadInputException(
          "cannot read the model file " + file + " (" + e + "); give a path on the driver", e);
    }
  }

  private static SparkContext contextOf(SparkSession spark) {
    try {
      return spark.sparkContext();
    } catch (UnsupportedOperationException e) {
      throw new BadInputException(
          "a Spark Connect session cannot broadcast a model file; put the file where the executors can read it,"
              + " and give the source () -> Models.load(\"/that/path.stance\")",
          e);
    }
  }

  @Override
  public StanceModel open() {
    return StanceModel.load(new ByteArrayInputStream(bytes.value()));
  }
}

package io.github.stancekit.spark;

import io.github.stancekit.StanceModel;
import java.io.Serializable;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/** Opens a model on an executor: {@code () -> Models.load("default")}, say, or {@link #file}. */
@FunctionalInterface
public interface ModelSource extends Serializable {
  /** Is called once in each executor. Equal sources share the model until the executor ends. */
  StanceModel open();

  /**
   * Broadcasts a {@code .stance} file from the driver, whose heap must hold it. Call this once for
   * a file, and keep the source.
   *
   * @throws io.github.stancekit.BadInputException on Spark Connect, which has no broadcasts
   */
  static ModelSource file(SparkSession spark, Path file) {
    return new BroadcastModel(spark, file);
  }
}

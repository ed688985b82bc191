package io.github.stancekit.internal.onnx;

import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import io.github.stancekit.BadInputException;
import io.github.stancekit.StanceException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The runtime's sessions for one graph. Rows that have a core each are fastest with no helper
 * threads, and a lone row with helpers that spin. Each session packs its own copy of the weights,
 * so the second is opened only once lone rows recur. Both give the same answers.
 */
final class Sessions implements AutoCloseable {
  /** One row's products are too small to split further. */
  private static final int MOST_THREADS_FOR_A_ROW = 8;

  private static final int LONE_ROWS_BEFORE_SPLITTING = 2;

  private final Path file;
  private final int threads;
  private final OrtSession oneCore;
  private @Nullable OrtSession split;
  private long loneRows;

  Sessions(Path file, int threads) {
    this.file = file;
    this.threads = Math.min(threads, MOST_THREADS_FOR_A_ROW);
    try {
      oneCore = open(1);
    } catch (OrtException e) {
      throw new BadInputException(
          "cannot load the model " + file + " (" + firstLine(e) + "); delete it and fetch it again",
          e);
    }
  }

  /** Returns the session for a call beside which this many cores have nothing to do. */
  OrtSession leaving(int idleCores) {
    return threads > 1 && idleCores >= threads / 2 ? forLoneRow() : oneCore;
  }

  private synchronized OrtSession forLoneRow() {
    if (loneRows++ == LONE_ROWS_BEFORE_SPLITTING) {
      try {
        split = open(threads);
      } catch (OrtException e) {
        LoggerFactory.getLogger(Sessions.class).debug("{} is gone; rows keep to one core", file, e);
      }
    }
    return split == null ? oneCore : split;
  }

  private OrtSession open(int cores) throws OrtException {
    OnnxEnvironment.get().setTelemetry(false);
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      options.setSessionLogLevel(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
      options.setIntraOpNumThreads(cores);
      // Helpers spin between the steps of a call, and sleep between calls.
      options.addConfigEntry("session.force_spinning_stop", "1");
      // A pattern is kept for each length, and gains nothing.
      options.setMemoryPatternOptimization(false);
      return OnnxEnvironment.get().createSession(file.toString(), options);
    }
  }

  static String firstLine(OrtException e) {
    return String.valueOf(e.getMessage()).lines().findFirst().orElse("");
  }

  @Override
  public synchronized void close() {
    try {
      oneCore.close();
      if (split != null) {
        split.close();
      }
    } catch (OrtException e) {
      throw new StanceException("cannot free the model: " + firstLine(e), e);
    }
  }
}

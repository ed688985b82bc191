package io.github.stancekit.internal.onnx;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtLoggingLevel;
import io.github.stancekit.StanceException;
import io.github.stancekit.internal.runtime.LoadFailure;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** ONNX Runtime's one environment, kept alive until the process ends. */
final class OnnxEnvironment {
  private static volatile @Nullable OrtEnvironment instance;

  /** Java names the cause only the first time that a class fails to start. */
  private static @Nullable String failure;

  private OnnxEnvironment() {}

  static OrtEnvironment get() {
    OrtEnvironment known = instance;
    return known == null ? load() : known;
  }

  private static synchronized OrtEnvironment load() {
    OrtEnvironment loaded = instance;
    if (loaded != null) {
      return loaded;
    }
    if (failure != null) {
      throw new StanceException(failure);
    }
    try {
      loaded = retained(OrtEnvironment.getEnvironment());
      instance = loaded;
      return loaded;
    } catch (LinkageError e) {
      StanceException explained = LoadFailure.of("ONNX Runtime", e);
      failure = explained.getMessage();
      throw explained;
    }
  }

  /**
   * The runtime's own shutdown hook frees the environment without waiting for calls that still use
   * it. The native object counts its references, so a second one, which the Java API has no public
   * way to take, makes that hook harmless.
   */
  private static OrtEnvironment retained(OrtEnvironment environment) {
    try {
      Field api = Class.forName("ai.onnxruntime.OnnxRuntime").getDeclaredField("ortApiHandle");
      Method create =
          OrtEnvironment.class.getDeclaredMethod(
              "createHandle", long.class, int.class, String.class);
      api.setAccessible(true);
      create.setAccessible(true);
      create.invoke(
          null,
          api.getLong(null),
          OrtLoggingLevel.ORT_LOGGING_LEVEL_WARNING.getValue(),
          "stancekit");
    } catch (ReflectiveOperationException | RuntimeException e) {
      LoggerFactory.getLogger(OnnxEnvironment.class)
          .warn("With this version of ONNX Runtime, close models before the JVM exits", e);
    }
    return environment;
  }
}

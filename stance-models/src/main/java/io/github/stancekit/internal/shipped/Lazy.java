package io.github.stancekit.internal.shipped;

import io.github.stancekit.BadInputException;
import io.github.stancekit.StanceException;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A second model that only some rows need, opened at the first of them. Thread-safe. */
final class Lazy<T> {
  /** So that each row of a file does not wait for the same dead network. */
  private static final Duration PAUSE = Duration.ofMinutes(1);

  private final String need;
  private final Supplier<T> opener;
  private final Consumer<T> closer;
  private @Nullable T opened;
  private @Nullable StanceException failure;
  private long failedAt;
  private boolean closed;

  /** {@code need} starts the error of a row for which the model can't be opened. */
  Lazy(String need, Supplier<T> opener, Consumer<T> closer) {
    this.need = need;
    this.opener = opener;
    this.closer = closer;
  }

  synchronized T get() {
    if (closed) {
      throw new IllegalStateException("the model is closed");
    }
    if (opened != null) {
      return opened;
    }
    if (failure == null || System.nanoTime() - failedAt > PAUSE.toNanos()) {
      try {
        T fresh = opener.get();
        opened = fresh;
        return fresh;
      } catch (StanceException e) {
        failure = e;
        failedAt = System.nanoTime();
      }
    }
    throw new BadInputException(need + ": " + failure.getMessage(), failure);
  }

  synchronized void close() {
    closed = true;
    if (opened != null) {
      closer.accept(opened);
    }
  }
}

package io.github.stancekit.internal.runtime;

import io.github.stancekit.internal.limits.Deadline;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Spreads the rows of one call over a thread for each core, which all models share. The caller
 * works too. Rows take the cores in the order in which they asked, and a call asks for only a few
 * at a time, so a short call waits for single rows of a long one and never for all of it.
 */
public final class Workers {
  private static final int CORES = Runtime.getRuntime().availableProcessors();
  private static final Semaphore TURNS = new Semaphore(CORES, true);
  private static final ThreadPoolExecutor POOL =
      new ThreadPoolExecutor(
          CORES, CORES, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), Workers::daemon);

  static {
    POOL.allowCoreThreadTimeOut(true);
  }

  private Workers() {}

  static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "stancekit-worker");
    thread.setDaemon(true);
    return thread;
  }

  /** Stops the current job if its thread was interrupted. The thread's flag stays set. */
  public static void checkInterrupt() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("interrupted");
    }
  }

  /** Returns how many cores no model is using just now. */
  public static int idleCores() {
    return TURNS.hasQueuedThreads() ? 0 : TURNS.availablePermits();
  }

  /** Starts a part of loading a model, which must not queue behind predictions. */
  public static <T> CompletableFuture<T> start(Supplier<T> job) {
    return CompletableFuture.supplyAsync(job, task -> daemon(task).start());
  }

  /** Waits for a job, however the thread is interrupted, and throws what the job threw. */
  public static <T> T await(CompletableFuture<T> job) {
    try {
      return job.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** Runs {@code work} for each index below {@code count}. Nothing is still running on return. */
  public static void forEach(int count, int threads, IntConsumer work) {
    Deadline deadline = Deadline.current();
    if (count == 1) {
      inTurn(deadline, work, 0);
      return;
    }
    // Otherwise the other threads may do all the work before this one takes a turn.
    checkInterrupt();
    AtomicInteger next = new AtomicInteger();
    Runnable drain =
        () -> {
          try {
            for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
              inTurn(deadline, work, i);
            }
          } finally {
            next.set(count);
          }
        };
    List<Share> others =
        IntStream.range(1, Math.min(threads, count)).mapToObj(i -> new Share(drain)).toList();
    others.forEach(POOL::execute);
    try {
      drain.run();
    } finally {
      others.forEach(Share::withdrawOrFinish);
    }
    others.forEach(other -> await(other.done));
  }

  private static void inTurn(Deadline deadline, IntConsumer work, int index) {
    awaitInTime(deadline, TURNS::tryAcquire);
    try {
      work.accept(index);
    } finally {
      TURNS.release();
    }
  }

  /** A wait with a timeout, which tells whether it got what it waited for. */
  public interface TimedWait {
    boolean await(long timeout, TimeUnit unit) throws InterruptedException;
  }

  /** Waits, unless the thread's deadline or an interrupt ends its call first. */
  public static void awaitInTime(TimedWait wait) {
    awaitInTime(Deadline.current(), wait);
  }

  private static void awaitInTime(Deadline deadline, TimedWait wait) {
    try {
      do {
        deadline.check();
      } while (!wait.await(deadline.nanosLeft(), TimeUnit.NANOSECONDS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      checkInterrupt();
    }
  }

  /** A pool thread's part in a call. */
  private static final class Share implements Runnable {
    private final Runnable drain;
    private final AtomicBoolean taken = new AtomicBoolean();
    private final CompletableFuture<Boolean> done = new CompletableFuture<>();

    Share(Runnable drain) {
      this.drain = drain;
    }

    @Override
    public void run() {
      if (!taken.getAndSet(true)) {
        try {
          drain.run();
          done.complete(true);
        } catch (RuntimeException | Error e) {
          done.completeExceptionally(new CompletionException(e));
        }
      }
    }

    /** A part that is still queued behind other calls has no rows left, and is not waited for. */
    void withdrawOrFinish() {
      if (!taken.getAndSet(true)) {
        POOL.remove(this);
        done.complete(false);
      }
      done.exceptionally(failure -> false).join();
    }
  }
}

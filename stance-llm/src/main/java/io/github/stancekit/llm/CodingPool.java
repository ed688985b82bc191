package io.github.stancekit.llm;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.github.stancekit.ModelUnavailableException;
import io.github.stancekit.Query;
import io.github.stancekit.StanceException;
import io.github.stancekit.UnansweredException;
import io.github.stancekit.llm.ChatFailure.Remedy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Codes batches on a fixed number of threads, which all callers share. It remembers recent
 * outcomes, so that a caller who looks for a batch's bad row one query at a time sends nothing.
 */
final class CodingPool implements AutoCloseable {
  private static final int REMEMBERED_ROWS = 20_000;

  /** When this many neighbouring rows fail, the fault is taken to be the server's. */
  private static final int OUTAGE_ROWS = 5;

  /** A coding, or else a failure and the time at which it was reported. */
  private record Fate(@Nullable Coding coding, @Nullable StanceException failure, long at) {}

  private final Coder coder;
  private final LlmSettings settings;
  private final ThreadPoolExecutor threads;
  private final AtomicLong done = new AtomicLong();
  private volatile boolean everCoded;
  private final Cache<String, Fate> recent =
      CacheBuilder.newBuilder().maximumSize(REMEMBERED_ROWS).concurrencyLevel(1).build();

  CodingPool(Coder coder, LlmSettings settings) {
    this.coder = coder;
    this.settings = settings;
    threads =
        new ThreadPoolExecutor(
            settings.concurrency,
            settings.concurrency,
            30,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            new ThreadFactoryBuilder().setNameFormat("stancekit-llm").setDaemon(true).build());
    threads.allowCoreThreadTimeOut(true);
  }

  /** Settles every query, and then throws the failure of the first that has no coding. */
  List<Coding> code(List<Query> queries) {
    if (threads.isShutdown()) {
      throw new IllegalStateException("the model is closed");
    }
    List<String> hashes = queries.stream().map(Coder::hash).toList();
    Map<String, Query> distinct = new LinkedHashMap<>();
    for (int i = 0; i < queries.size(); i++) {
      distinct.putIfAbsent(hashes.get(i), queries.get(i));
    }
    Map<String, Fate> fates = new Round(distinct).run();
    List<Coding> codings = new ArrayList<>();
    for (String hash : hashes) {
      Fate fate = Objects.requireNonNull(fates.get(hash));
      if (fate.coding == null) {
        throw Objects.requireNonNull(fate.failure);
      }
      if (!fate.coding.problem().isEmpty()) {
        throw new UnansweredException(fate.coding.problem(), null);
      }
      codings.add(fate.coding);
    }
    return codings;
  }

  private Optional<Fate> known(String hash) {
    return Optional.ofNullable(recent.getIfPresent(hash))
        .filter(
            fate ->
                fate.coding != null
                    || System.nanoTime() - fate.at < ChatSession.REMEMBERED.toNanos())
        .or(() -> coder.cached(hash).map(coding -> coded(hash, coding)));
  }

  private Fate coded(String hash, Coding coding) {
    Fate fate = new Fate(coding, null, 0);
    recent.put(hash, fate);
    everCoded = true;
    settings.progress.update(
        "Asking " + settings.modelName + " (rows)", done.incrementAndGet(), -1);
    return fate;
  }

  /** One batch's requests. */
  private final class Round {
    private final Map<String, Query> queries;
    private final List<String> hashes;
    private final @Nullable ChatFailure[] suspects;
    private @Nullable StanceException outage;

    Round(Map<String, Query> queries) {
      this.queries = queries;
      hashes = List.copyOf(queries.keySet());
      suspects = new ChatFailure[hashes.size()];
    }

    Map<String, Fate> run() {
      Map<String, Fate> fates = new HashMap<>();
      Map<String, Future<Fate>> pending = new LinkedHashMap<>();
      Map<String, RuntimeException> failures = new HashMap<>();
      try {
        for (int i = 0; i < hashes.size(); i++) {
          int row = i;
          String hash = hashes.get(row);
          known(hash)
              .ifPresentOrElse(
                  fate -> fates.put(hash, fate),
                  () -> pending.put(hash, threads.submit(() -> ask(row))));
        }
        for (Map.Entry<String, Future<Fate>> request : pending.entrySet()) {
          try {
            fates.put(request.getKey(), request.getValue().get());
          } catch (ExecutionException e) {
            failures.put(request.getKey(), expected(e));
          }
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new StanceException("interrupted while waiting for the language model", e);
      } catch (RejectedExecutionException | CancellationException e) {
        throw new IllegalStateException("the model is closed", e);
      } finally {
        pending.values().forEach(request -> request.cancel(true));
      }
      failures.forEach(
          (hash, failure) -> {
            Fate fate = new Fate(null, explain(failure), System.nanoTime());
            recent.put(hash, fate);
            fates.put(hash, fate);
          });
      return fates;
    }

    /** Anything else, such as what a progress listener throws, ends the batch at once. */
    private RuntimeException expected(ExecutionException e) {
      if (e.getCause() instanceof StanceException || e.getCause() instanceof ChatFailure) {
        return (RuntimeException) e.getCause();
      }
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException other
          ? other
          : new StanceException("interrupted while waiting for the language model", e);
    }

    private Fate ask(int row) throws InterruptedException {
      String hash = hashes.get(row);
      try {
        return coded(hash, coder.ask(Objects.requireNonNull(queries.get(hash)), hash));
      } catch (ChatFailure failure) {
        if (failure.remedy != Remedy.SKIP) {
          suspect(row, failure);
        }
        throw failure;
      }
    }

    /** Stops the run if it is the server that fails, which would else reject every row left. */
    private synchronized void suspect(int row, ChatFailure failure) {
      suspects[row] = failure;
      int first = row;
      int end = row;
      while (first > 0 && suspects[first - 1] != null) {
        first--;
      }
      while (end < suspects.length && suspects[end] != null) {
        end++;
      }
      if (failure.remedy == Remedy.RECONNECT
          || end - first >= (everCoded ? OUTAGE_ROWS : Math.min(OUTAGE_ROWS, suspects.length))) {
        String said = settings.place() + " keeps failing: " + failure.getMessage();
        outage =
            coder.stop(
                failure.remedy == Remedy.REPHRASE || failure.remedy == Remedy.CHECK_RIGHTS
                    ? new ModelUnavailableException(said, null)
                    : new StanceException(said + "; run again when it is back"));
      }
    }

    private synchronized StanceException explain(RuntimeException thrown) {
      if (!(thrown instanceof ChatFailure failure)) {
        return (StanceException) thrown;
      }
      if (failure.remedy == Remedy.SKIP) {
        return new UnansweredException(String.valueOf(failure.getMessage()), null);
      }
      return outage != null
          ? outage
          : new UnansweredException("the server gave no answer: " + failure.getMessage(), null);
    }
  }

  /** Waits for the requests in progress. */
  @Override
  public void close() {
    threads.shutdown();
    try {
      // Each request ends by its own time limit.
      threads.awaitTermination(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}

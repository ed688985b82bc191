package io.github.stancekit.llm;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.response.ChatResponse;
import io.github.stancekit.ModelUnavailableException;
import io.github.stancekit.Query;
import io.github.stancekit.StanceException;
import io.github.stancekit.llm.ChatFailure.Remedy;
import io.github.stancekit.llm.ChatRequests.Feature;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Sends each query until it is answered or past hope, at a pace that all threads share. */
final class ChatSession {
  /** How long a failure is given again without a new request. */
  static final Duration REMEMBERED = Duration.ofSeconds(30);

  private static final Duration LONGEST_BACKOFF = Duration.ofSeconds(30);
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(15);
  private static final Duration NOTABLE_WAIT = Duration.ofSeconds(10);

  /**
   * Being told to slow down is routine in a long run, so it is retried this many times as often.
   */
  private static final int PATIENCE = 3;

  private final ChatModel chat;
  private final ChatRequests requests;
  private final Spending spending;
  private final LlmSettings settings;
  private final ApiKey key;

  private final Lock opening = new ReentrantLock(true);
  private volatile boolean reached;
  private volatile boolean answered;
  private long pausedUntil = System.nanoTime();
  private @Nullable StanceException stop;
  private long stoppedAt;

  ChatSession(
      ChatModel chat, CodebookPrompt prompt, Spending spending, LlmSettings settings, ApiKey key) {
    this.chat = chat;
    this.requests = new ChatRequests(prompt, chat, settings);
    this.spending = spending;
    this.settings = settings;
    this.key = key;
  }

  /**
   * Returns the reply to a query.
   *
   * @throws ChatFailure if this query cannot be answered
   * @throws StanceException if none can
   */
  ChatResponse ask(Query query) throws InterruptedException {
    int failures = 0;
    int slowdowns = 0;
    long due = System.nanoTime();
    while (true) {
      await(due);
      try {
        ChatResponse response = reached ? send(query) : sendAlone(query);
        if (response != null) {
          return response;
        }
      } catch (ChatFailure failure) {
        boolean again =
            switch (failure.remedy) {
              case RETRY, RESEND, RECONNECT -> failures++ < settings.retries;
              case SLOW_DOWN -> slowdowns++ < PATIENCE * settings.retries;
              default -> false;
            };
        if (!again) {
          throw failure;
        }
        due = System.nanoTime() + delay(failure, failures + slowdowns).toNanos();
      }
    }
  }

  /** The first request goes alone, so that a wrong key, name or URL is sent one text at most. */
  private @Nullable ChatResponse sendAlone(Query query) throws InterruptedException {
    opening.lockInterruptibly();
    try {
      await(System.nanoTime());
      return reached ? null : send(query);
    } finally {
      opening.unlock();
    }
  }

  /** Returns null if the request should be made again at once, without a feature. */
  private @Nullable ChatResponse send(Query query) throws InterruptedException {
    long held;
    try {
      held = spending.reserve(query);
    } catch (ModelUnavailableException limit) {
      throw stop(limit);
    }
    // Once a request has worked, a complaint may be about its text, and repeat its words.
    String repeated = answered ? CodebookPrompt.user(query) : "";
    Set<Feature> features = requests.features();
    try {
      ChatResponse response = chat.chat(requests.build(query, features));
      spending.charge(query, response.tokenUsage());
      answered = true;
      reached = true;
      return response;
    } catch (StanceException e) {
      throw e;
    } catch (RuntimeException e) {
      ChatFailure failure = ChatFailure.of(e, key);
      if (failure.remedy == Remedy.REPHRASE
          && requests.giveUp(features, failure.complaint, repeated)) {
        return null;
      }
      if (failure.remedy == Remedy.RESEND || failure.remedy == Remedy.ACCEPT_REFUSAL) {
        spending.charge(query, null);
      }
      throw heed(failure);
    } finally {
      spending.release(held);
    }
  }

  /** Applies what a failure means for the other requests. */
  private synchronized RuntimeException heed(ChatFailure failure) {
    String said = settings.place() + ": " + failure.getMessage();
    if (failure.remedy == Remedy.STOP || (failure.remedy == Remedy.CHECK_RIGHTS && !answered)) {
      return stop(new ModelUnavailableException(said, null));
    }
    if (failure.remedy == Remedy.RECONNECT && !reached) {
      return stop(
          new ModelUnavailableException(said + "; check the URL, and that the server runs", null));
    }
    if (failure.retryAfter.compareTo(LONGEST_WAIT) > 0) {
      return stop(
          new StanceException(
              said
                  + "; it asks to wait "
                  + failure.retryAfter.toMinutes()
                  + " minutes, so run again then"));
    }
    long until =
        System.nanoTime() + (failure.retryAfter.isNegative() ? 0 : failure.retryAfter.toNanos());
    if (failure.remedy == Remedy.SLOW_DOWN && until - pausedUntil > 0) {
      if (failure.retryAfter.compareTo(NOTABLE_WAIT) >= 0 && System.nanoTime() - pausedUntil > 0) {
        LoggerFactory.getLogger(LlmModel.class)
            .info("Waiting {} s, as the server asks", failure.retryAfter.toSeconds());
      }
      pausedUntil = until;
    }
    reached = true;
    return failure;
  }

  /** Doubles with each attempt, and varies so that requests that failed together part. */
  private Duration delay(ChatFailure failure, int attempts) {
    if (failure.retryAfter.compareTo(Duration.ZERO) > 0) {
      return failure.retryAfter;
    }
    double millis =
        Math.min(
            (double) LONGEST_BACKOFF.toMillis(),
            Math.scalb((double) settings.firstBackoff.toMillis(), attempts - 1));
    return Duration.ofMillis((long) (millis * ThreadLocalRandom.current().nextDouble(0.75, 1)));
  }

  private synchronized void await(long due) throws InterruptedException {
    while (true) {
      long now = System.nanoTime();
      if (stop != null && now - stoppedAt < REMEMBERED.toNanos()) {
        throw stop;
      }
      long left = Math.max(due - now, pausedUntil - now);
      if (left <= 0) {
        return;
      }
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
  }

  /** Fails the requests that are waiting, and new ones for a while. */
  synchronized StanceException stop(StanceException cause) {
    stop = cause;
    stoppedAt = System.nanoTime();
    notifyAll();
    return cause;
  }
}

package io.github.stancekit.internal.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import io.github.stancekit.internal.checkpoint.Tokens;
import io.github.stancekit.internal.limits.Deadline;
import io.github.stancekit.internal.runtime.Workers;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SharedCallsTest {
  private static final int CORES = Runtime.getRuntime().availableProcessors();
  private static final int MOST_TOKENS = 30;

  private final Queue<List<Long>> made = new ConcurrentLinkedQueue<>();
  private final SharedCalls calls = new SharedCalls(MOST_TOKENS, this::echo);
  private final CountDownLatch free = new CountDownLatch(1);
  private List<CompletableFuture<Boolean>> occupants;

  private record Caller(Thread thread, FutureTask<List<float[]>> task) {
    List<Integer> answers() throws ExecutionException, InterruptedException {
      return task.get().stream().map(output -> (int) output[0]).toList();
    }
  }

  private float[][] echo(List<Tokens> sequences) {
    made.add(sequences.stream().map(row -> row.ids[0]).toList());
    return sequences.stream().map(row -> new float[] {(float) row.ids[0]}).toArray(float[][]::new);
  }

  private static List<Tokens> rows(int length, long... ids) {
    return Arrays.stream(ids)
        .mapToObj(id -> new Tokens(Arrays.copyOf(new long[] {id}, length), new long[length], false))
        .toList();
  }

  /** Starts a caller, and returns once it waits. */
  private Caller ask(int length, long... ids) {
    FutureTask<List<float[]>> task = new FutureTask<>(() -> calls.run(rows(length, ids)));
    Thread thread = new Thread(task);
    thread.start();
    while (thread.getState() != Thread.State.TIMED_WAITING && !task.isDone()) {
      LockSupport.parkNanos(100_000);
    }
    return new Caller(thread, task);
  }

  @BeforeEach
  void occupyEveryCore() throws InterruptedException {
    CountDownLatch busy = new CountDownLatch(CORES);
    occupants = IntStream.range(0, CORES).mapToObj(i -> Workers.start(() -> hold(busy))).toList();
    busy.await();
  }

  private boolean hold(CountDownLatch busy) {
    Workers.forEach(
        1,
        1,
        only -> {
          busy.countDown();
          Uninterruptibles.awaitUninterruptibly(free);
        });
    return true;
  }

  @AfterEach
  void freeTheCores() {
    free.countDown();
    occupants.forEach(Workers::await);
  }

  @Test
  void waitingCallersOfOneLengthShareACallUpToItsSize() throws Exception {
    Caller first = ask(10, 1);
    Caller shorter = ask(9, 2);
    Caller second = ask(10, 3, 4);
    Caller pastTheSize = ask(10, 5);
    freeTheCores();
    assertThat(first.answers()).containsExactly(1);
    assertThat(shorter.answers()).containsExactly(2);
    assertThat(second.answers()).containsExactly(3, 4);
    assertThat(pastTheSize.answers()).containsExactly(5);
    assertThat(made).containsExactlyInAnyOrder(List.of(1L, 3L, 4L), List.of(2L), List.of(5L));
  }

  @Test
  void theOthersAreAnsweredWhenTheFirstCallerGivesUp() throws Exception {
    Caller first = ask(10, 1);
    Caller second = ask(10, 2);
    first.thread.interrupt();
    assertThatThrownBy(first::answers).hasCauseInstanceOf(CancellationException.class);
    freeTheCores();
    assertThat(second.answers()).containsExactly(2);
    assertThat(made).containsExactly(List.of(2L));
  }

  @Test
  void aCallerWhoJoinedKeepsItsOwnDeadline() throws Exception {
    Caller first = ask(10, 1);
    assertThatThrownBy(() -> Deadline.within(Duration.ofMillis(20), () -> calls.run(rows(10, 2))))
        .isInstanceOf(TimeoutException.class);
    freeTheCores();
    assertThat(first.answers()).containsExactly(1);
  }
}

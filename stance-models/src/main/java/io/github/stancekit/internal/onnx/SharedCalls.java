package io.github.stancekit.internal.onnx;

import io.github.stancekit.internal.checkpoint.Tokens;
import io.github.stancekit.internal.runtime.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lets callers who wait for a core with sequences of one length share a call, so that a busy server
 * reads the weights once for several requests. The first caller makes the call, and never waits for
 * others to join. If it gives up or fails, they ask again by themselves.
 */
final class SharedCalls {
  private static final class Call {
    final List<Tokens> sequences = new ArrayList<>();
    final CountDownLatch ended = new CountDownLatch(1);
    float @Nullable [][] outputs;
  }

  /** The place of one caller's first sequence in a call. */
  private record Seat(Call call, int first) {}

  private final int mostTokens;
  private final Function<List<Tokens>, float[][]> graph;
  private final Map<Integer, Call> waitingByLength = new HashMap<>();

  SharedCalls(int mostTokens, Function<List<Tokens>, float[][]> graph) {
    this.mostTokens = mostTokens;
    this.graph = graph;
  }

  /** Returns the outputs for one or more sequences, which all have the same length. */
  List<float[]> run(List<Tokens> sequences) {
    while (true) {
      Seat seat = join(sequences);
      if (seat.first == 0) {
        lead(seat.call, sequences.get(0).length());
      } else {
        Workers.awaitInTime(seat.call.ended::await);
      }
      float[][] outputs = seat.call.outputs;
      if (outputs != null) {
        return Arrays.asList(outputs).subList(seat.first, seat.first + sequences.size());
      }
    }
  }

  private synchronized Seat join(List<Tokens> sequences) {
    int length = sequences.get(0).length();
    Call call = waitingByLength.get(length);
    if (call == null || (call.sequences.size() + sequences.size()) * length > mostTokens) {
      call = new Call();
      waitingByLength.put(length, call);
    }
    Seat seat = new Seat(call, call.sequences.size());
    call.sequences.addAll(sequences);
    return seat;
  }

  private void lead(Call call, int length) {
    try {
      Workers.forEach(
          1,
          1,
          only -> {
            closeToOthers(call, length);
            call.outputs = graph.apply(call.sequences);
          });
    } finally {
      closeToOthers(call, length);
      call.ended.countDown();
    }
  }

  private synchronized void closeToOthers(Call call, int length) {
    waitingByLength.remove(length, call);
  }
}

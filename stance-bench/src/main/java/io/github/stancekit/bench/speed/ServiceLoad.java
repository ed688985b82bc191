package io.github.stancekit.bench.speed;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.Query;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.bench.quality.StanceSets;
import io.github.stancekit.internal.files.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads the Spring example with 32 clients, each sending one GWSD sentence after another, and then
 * sends it SIGTERM. A request fails if it began before the signal and did not get the answer that
 * its row got in a batch. The batch runs first, in the same process, with one caller. Needs Linux.
 *
 * <p>Arguments: the seconds of load (300), the jar, and properties such as {@code
 * --stance.model=m.stance}. Exits with 1 if a request failed or the service crashed.
 */
public final class ServiceLoad {
  private static final int CLIENTS = 32;
  private static final int ROWS = 128;
  private static final int MEMORY_SAMPLES = 10;
  private static final int EXIT_ON_SIGTERM = 143;

  /** The batch is timed for this share of the load's time, and at least once. */
  private static final double BATCH_SHARE = 0.2;

  private final ServiceProcess service;
  private final List<String> rows;
  private final JsonNode expected;
  private final AtomicInteger next = new AtomicInteger();
  private final Queue<Call> calls = new ConcurrentLinkedQueue<>();
  private volatile boolean signalled;

  private record Call(long start, long end, @Nullable String failure) {}

  private record Rate(double perSecond, double perCpuSecond) {}

  /** Asks for the batch once, which also warms the service up. */
  private ServiceLoad(ServiceProcess service, List<String> rows)
      throws IOException, InterruptedException {
    this.service = service;
    this.rows = rows;
    expected = Json.parse(batch(), "the batch's answer");
  }

  /** Runs the benchmark, and prints its figures. */
  public static void main(String[] args) throws IOException, InterruptedException {
    int seconds = args.length > 0 ? Integer.parseInt(args[0]) : 300;
    Path jar =
        args.length > 1
            ? Path.of(args[1])
            : BenchData.root().resolve("examples-spring/target/stance-service.jar");
    List<String> rows =
        StanceSets.sample(StanceSets.gwsd("train"), ROWS).queries().stream()
            .map(ServiceLoad::row)
            .toList();
    boolean passed;
    try (ServiceProcess service = new ServiceProcess(jar, Stream.of(args).skip(2).toList())) {
      ServiceLoad load = new ServiceLoad(service, rows);
      passed = load.run(seconds, load.timeBatches(seconds * BATCH_SHARE));
    }
    System.exit(passed ? 0 : 1);
  }

  private static String row(Query query) {
    return Json.write(Map.of("text", query.document().text(), "claim", query.target().text()));
  }

  private String batch() throws IOException, InterruptedException {
    return service.post("/stances", "[" + String.join(",", rows) + "]");
  }

  private Rate timeBatches(double seconds) throws IOException, InterruptedException {
    long start = System.nanoTime();
    double cpu = service.cpuSeconds();
    long done = 0;
    do {
      batch();
      done += rows.size();
    } while (System.nanoTime() - start < seconds * 1e9);
    return rate(done, System.nanoTime() - start, service.cpuSeconds() - cpu);
  }

  private static Rate rate(long rows, long nanos, double cpuSeconds) {
    return new Rate(rows * 1e9 / nanos, rows / cpuSeconds);
  }

  private boolean run(int seconds, Rate batch) throws IOException, InterruptedException {
    List<Thread> clients = Stream.generate(() -> new Thread(this::ask)).limit(CLIENTS).toList();
    long start = System.nanoTime();
    double cpuAtStart = service.cpuSeconds();
    for (Thread client : clients) {
      client.setDaemon(true);
      client.start();
    }
    for (int i = 1; i <= MEMORY_SAMPLES; i++) {
      long due = TimeUnit.SECONDS.toNanos(seconds) * i / MEMORY_SAMPLES;
      TimeUnit.NANOSECONDS.sleep(start + due - System.nanoTime());
      System.out.printf(
          "%5.0f s: %d MB resident, %d threads, %d requests%n",
          due / 1e9, service.status("VmRSS") / 1024, service.status("Threads"), calls.size());
    }
    double cpu = service.cpuSeconds() - cpuAtStart;
    long signal = System.nanoTime();
    signalled = true;
    int exit = service.terminate();
    System.out.printf(
        "SIGTERM: exit code %d after %.1f s%n", exit, (System.nanoTime() - signal) / 1e9);
    for (Thread client : clients) {
      client.join();
    }
    printSpeed(start, signal, cpu, batch);
    return printFailures(signal) == 0 && exit == EXIT_ON_SIGTERM;
  }

  /** A client goes on past the signal, until the service turns it away. */
  private void ask() {
    boolean turnedAway = false;
    while (!turnedAway) {
      int row = Math.floorMod(next.getAndIncrement(), rows.size());
      long start = System.nanoTime();
      String failure;
      try {
        String reply = service.post("/stance", rows.get(row));
        failure =
            Json.mapper().readTree(reply).equals(expected.get(row))
                ? null
                : "another answer: " + reply;
      } catch (IOException | InterruptedException e) {
        failure = e.toString();
      }
      calls.add(new Call(start, System.nanoTime(), failure));
      turnedAway = signalled && failure != null;
    }
  }

  private void printSpeed(long start, long signal, double cpuSeconds, Rate batch) {
    long[] latencies =
        calls.stream()
            .filter(call -> call.failure == null && call.end <= signal)
            .mapToLong(call -> call.end - call.start)
            .sorted()
            .toArray();
    if (latencies.length == 0) {
      System.out.println("No request was answered before the signal");
      return;
    }
    Rate served = rate(latencies.length, signal - start, cpuSeconds);
    System.out.printf(
        "Latency: p50 %.0f ms, p99 %.0f ms%n", millis(latencies, 0.5), millis(latencies, 0.99));
    System.out.printf(
        "Rows a second: %.1f served, %.1f in a batch, %.0f%%%n",
        served.perSecond, batch.perSecond, 100 * served.perSecond / batch.perSecond);
    System.out.printf(
        "Rows a CPU second of the service: %.1f served, %.1f in a batch, %.0f%%%n",
        served.perCpuSecond, batch.perCpuSecond, 100 * served.perCpuSecond / batch.perCpuSecond);
  }

  private static double millis(long[] sortedNanos, double quantile) {
    return sortedNanos[(int) Math.ceil(quantile * sortedNanos.length) - 1] / 1e6;
  }

  private int printFailures(long signal) {
    List<Call> owed = calls.stream().filter(call -> call.start < signal).toList();
    List<Call> failed = owed.stream().filter(call -> call.failure != null).toList();
    System.out.printf(
        "Failed requests: %d of %d, of which %d were in flight at the signal%n",
        failed.size(), owed.size(), owed.stream().filter(call -> call.end > signal).count());
    System.out.printf(
        "Begun after the signal: %d, of which %d were turned away%n",
        calls.size() - owed.size(),
        calls.stream().filter(call -> call.start >= signal && call.failure != null).count());
    failed.stream().map(Call::failure).distinct().limit(5).forEach(System.out::println);
    return failed.size();
  }
}

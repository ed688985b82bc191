package io.github.stancekit.bench.speed;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.BadInputException;
import io.github.stancekit.Dataset;
import io.github.stancekit.Distribution;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.StanceModel;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.bench.quality.StanceSets;
import io.github.stancekit.evaluation.Evaluation;
import io.github.stancekit.internal.adapter.ShippedAdapter;
import io.github.stancekit.internal.architecture.Output;
import io.github.stancekit.internal.architecture.Transformer;
import io.github.stancekit.internal.checkpoint.Checkpoint;
import io.github.stancekit.internal.checkpoint.Config;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.hub.PinnedModels;
import io.github.stancekit.internal.network.Network;
import io.github.stancekit.internal.onnx.Conversion;
import io.github.stancekit.serving.Precision;
import io.github.stancekit.serving.Serving;
import io.github.stancekit.transformer.TransformerTrainer;
import io.github.stancekit.zeroshot.ZeroShot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Runs transformers here and in Python on the same rows, weights and threads, in turns.
 *
 * <p>Arguments: {@code logits MODEL...}, {@code speed MODEL...}, {@code pipeline SET:ROWS...},
 * {@code training MODEL} or {@code adapter MODEL}. With {@code -Dclock=cpu} rates are per CPU
 * second, for a busy machine. A shipped model's name stands for its base. {@code -Dpeers=onnx}
 * limits {@code speed} to some of {@code onnx,openvino,torch}, and {@code -Dexports=FOLDER} keeps
 * ONNX Runtime's quantized exports for the next run.
 */
public final class TransformerComparison {
  private static final int THREADS = Runtime.getRuntime().availableProcessors();
  private static final int ROUNDS = Integer.getInteger("rounds", 3);
  private static final int ADAPTER_RANK = 8;
  private static final List<String> PEERS =
      List.of(System.getProperty("peers", "onnx,openvino,torch").split(",", -1));
  private static final String CLOCK = System.getProperty("clock", "wall");

  private final PythonPeer python;

  private TransformerComparison(PythonPeer python) {
    this.python = python;
  }

  public static void main(String[] args) throws IOException {
    try (PythonPeer python = new PythonPeer(THREADS)) {
      TransformerComparison comparison = new TransformerComparison(python);
      System.out.println(THREADS + " threads, " + CLOCK + " seconds");
      for (String argument : List.of(args).subList(1, args.length)) {
        switch (args[0]) {
          case "logits" -> comparison.logits(baseOf(argument));
          case "speed" -> comparison.speed(baseOf(argument));
          case "pipeline" ->
              comparison.pipeline(
                  argument.substring(0, argument.indexOf(':')),
                  Integer.parseInt(argument.substring(argument.indexOf(':') + 1)));
          case "training" -> comparison.training(argument, 0);
          case "adapter" -> comparison.training(argument, ADAPTER_RANK);
          default -> throw new BadInputException("unknown comparison " + args[0]);
        }
      }
    }
  }

  private static String baseOf(String model) {
    return ShippedAdapter.named(model).map(shipped -> shipped.base().repository()).orElse(model);
  }

  static double now() {
    return CLOCK.equals("cpu") ? BenchData.cpuSeconds() : System.nanoTime() / 1e9;
  }

  private static double timed(Runnable work) {
    double start = now();
    work.run();
    return now() - start;
  }

  private static List<List<String>> pairs(int count) {
    return StanceSets.sample(StanceSets.tweetEval("dev"), count).queries().stream()
        .map(query -> List.of(query.document().text(), query.target().text()))
        .toList();
  }

  /** Loads a model on both sides, from the same files. One with no labels gives its mean vector. */
  private Network load(String model, Precision precision) throws IOException {
    Serving serving = Serving.builder().precision(precision).build();
    Checkpoint checkpoint = Checkpoint.open(model, serving);
    boolean classifier = !checkpoint.config().labels().isEmpty();
    python.call("load", checkpoint.tokenizer().resolveSibling("."), classifier);
    return Network.open(checkpoint, classifier ? Output.LOGITS : Output.MEAN, serving, 512);
  }

  private static List<Network.Result> run(Network network, List<List<String>> pairs) {
    return network.run(
        tokenizer ->
            pairs.stream().map(pair -> tokenizer.encode(pair.get(0), pair.get(1))).toList());
  }

  private void logits(String model) throws IOException {
    List<List<String>> pairs = pairs(Integer.getInteger("rows", 200));
    try (Network network = load(model, Precision.FP32)) {
      JsonNode theirs = python.call("torch_outputs", pairs, 16).path("value");
      List<Network.Result> ours = run(network, pairs);
      double largest = 0;
      for (int row = 0; row < pairs.size(); row++) {
        for (int i = 0; i < ours.get(row).values.length; i++) {
          largest =
              Math.max(
                  largest,
                  Math.abs(
                      ours.get(row).values[i] - theirs.path(row).path(i).asDouble(Double.NaN)));
        }
      }
      System.out.printf(
          Locale.ROOT, "%s: largest difference over %d pairs %.1e%n", model, pairs.size(), largest);
    }
  }

  private void speed(String model) throws IOException {
    List<List<String>> pairs = pairs(Integer.getInteger("rows", 128));
    List<List<String>> few = pairs.subList(0, pairs.size() / 4);
    try (Network network = load(model, Precision.INT8)) {
      List<String> rounding = PEERS.stream().filter(peer -> !peer.equals("torch")).toList();
      python.call(
          "quantize",
          rounding,
          pairs(pairs.size() + 32).subList(pairs.size(), pairs.size() + 32),
          System.getProperty("exports", ""),
          network.checkpoint().weightsHash());
      reportErrors(network, rounding, few);
      Map<String, Double> best = new LinkedHashMap<>();
      for (int round = 0; round < ROUNDS; round++) {
        best.merge("stancekit, batch", pairs.size() / timed(() -> run(network, pairs)), Math::max);
        best.merge(
            "stancekit, one row",
            few.size() / timed(() -> few.forEach(pair -> run(network, List.of(pair)))),
            Math::max);
        for (String peer : PEERS) {
          for (int size : List.of(8, 32)) {
            best.merge(
                peer + ", batch",
                pairs.size() / python.call(peer + "_outputs", pairs, size).path(CLOCK).asDouble(),
                Math::max);
          }
          best.merge(
              peer + ", one row",
              few.size() / python.call(peer + "_outputs", few, 1).path(CLOCK).asDouble(),
              Math::max);
        }
      }
      System.out.println(model + ", best rows a second, and stancekit's ratio to each:");
      best.forEach(
          (name, rate) ->
              System.out.printf(
                  Locale.ROOT,
                  "  %-20s %7.1f  %.2fx%n",
                  name,
                  rate,
                  best.getOrDefault(name.replaceFirst("\\w+", "stancekit"), 0.0) / rate));
      // A token costs 24·width² operations in each layer, less the last, which is nearly skipped
      // for logits.
      Config config = network.checkpoint().config();
      AtomicLong tokens = new AtomicLong();
      network.run(
          tokenizer -> {
            pairs.forEach(
                pair -> tokens.addAndGet(tokenizer.encode(pair.get(0), pair.get(1)).length()));
            return List.of();
          });
      double perToken =
          Math.pow(Transformer.width(config), 2)
              * (24 * Transformer.layers(config) - (config.labels().isEmpty() ? 0 : 20));
      double reached =
          perToken
              * tokens.doubleValue()
              / pairs.size()
              * best.getOrDefault("stancekit, batch", 0.0)
              / 1e9;
      double peak = python.call("int8_peak", CLOCK).path("value").asDouble();
      System.out.printf(
          Locale.ROOT,
          "  %.0f int8 GOP/s, %.0f%% of the %.0f that one large product reaches%n",
          reached,
          100 * reached / peak,
          peak);
    }
  }

  /** Prints how far each side's eight-bit outputs lie from PyTorch's unrounded ones. */
  private void reportErrors(Network network, List<String> peers, List<List<String>> pairs)
      throws IOException {
    Map<String, float[][]> outputs = new LinkedHashMap<>();
    outputs.put(
        "stancekit", run(network, pairs).stream().map(row -> row.values).toArray(float[][]::new));
    for (String peer : peers) {
      outputs.put(peer, outputs(peer, pairs));
    }
    float[][] exact = outputs("torch", pairs);
    outputs.forEach(
        (side, rows) ->
            System.out.printf(
                Locale.ROOT,
                "%s: int8 error %.1f%%%n",
                side,
                100 * Conversion.error(List.of(rows), List.of(exact))));
  }

  private float[][] outputs(String peer, List<List<String>> pairs) throws IOException {
    return Json.mapper()
        .convertValue(python.call(peer + "_outputs", pairs, 8).path("value"), float[][].class);
  }

  private void pipeline(String set, int rows) throws IOException {
    Dataset data = StanceSets.sample(StanceSets.named(set, "test"), rows);
    load(PinnedModels.ZERO_SHOT.repository(), Precision.INT8).close();
    try (StanceModel model = ZeroShot.load()) {
      List<List<String>> inputs =
          data.queries().stream()
              .map(
                  query ->
                      List.of(
                          query.document().text(),
                          query.target().text(),
                          query.target().type().toString()))
              .toList();
      python.call("pipeline_scores", inputs.subList(0, 1));
      model.predict(data.queries().get(0));
      List<Prediction> ours = new ArrayList<>();
      double seconds = timed(() -> ours.addAll(model.predict(data.queries())));
      JsonNode answer = python.call("pipeline_scores", inputs);
      List<Prediction> theirs = new ArrayList<>();
      answer
          .path("value")
          .forEach(
              scores ->
                  theirs.add(
                      Prediction.of(
                          Distribution.of(
                              LabelScheme.FAVOR_AGAINST,
                              Json.mapper().convertValue(scores, double[].class)))));
      StanceSets.report(set + ", stancekit", Evaluation.of(data, ours));
      StanceSets.report(set + ", pipeline", Evaluation.of(data, theirs));
      double peer = answer.path(CLOCK).asDouble();
      System.out.printf(
          Locale.ROOT,
          "%s: %.2f against %.2f rows a second, %.2fx%n",
          set,
          data.size() / seconds,
          data.size() / peer,
          peer / seconds);
    }
  }

  private void training(String model, int rank) throws IOException {
    int steps = 20;
    Dataset data = StanceSets.sample(StanceSets.gwsd("train"), 16 * (steps + 2));
    load(model, Precision.INT8).close();
    List<List<Object>> rows =
        data.examples().stream()
            .map(
                e ->
                    List.<Object>of(e.query().document().text(), e.distribution().toMap().values()))
            .toList();
    for (int round = 0; round < ROUNDS; round++) {
      // Both sides leave out loading and their first two steps.
      List<Double> times = new ArrayList<>();
      TransformerTrainer.Builder trainer = TransformerTrainer.builder();
      (rank > 0 ? trainer.adapter(rank) : trainer)
          .dropout(0.1)
          .frozenLayers(0)
          .base(model)
          .epochs(1)
          .progress(
              (task, done, total) -> {
                if (task.startsWith("Training")) {
                  times.add(now());
                }
              })
          .build()
          .train(data)
          .close();
      double ours = 16 * steps / (times.get(steps + 1) - times.get(1));
      double theirs = 16 * steps / python.call("train", rows, rank, CLOCK).path("value").asDouble();
      System.out.printf(
          Locale.ROOT,
          "%s: %.1f against %.1f examples a second, %.2fx%n",
          model,
          ours,
          theirs,
          ours / theirs);
    }
  }
}

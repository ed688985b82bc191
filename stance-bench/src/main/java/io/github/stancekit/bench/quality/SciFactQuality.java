package io.github.stancekit.bench.quality;

import io.github.stancekit.Dataset;
import io.github.stancekit.Encoder;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Polarity;
import io.github.stancekit.Prediction;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.Trainer;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.data.DatasetReader;
import io.github.stancekit.evaluation.ConfusionMatrix;
import io.github.stancekit.evaluation.Evaluation;
import io.github.stancekit.evidence.EvidenceBaselines;
import io.github.stancekit.evidence.EvidenceScores;
import io.github.stancekit.evidence.EvidenceTrainer;
import io.github.stancekit.evidence.PassageModel;
import io.github.stancekit.evidence.Supervision;
import io.github.stancekit.models.Models;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Evidence F1 and label accuracy on SciFact's dev set, given each claim's cited abstracts. A title
 * is never gold there, so spans in titles are dropped, as {@code stance predict} sets them apart.
 * Arguments choose among {@code baselines}, {@code untrained} (an entailment model), {@code
 * default} (the default model, untrained), {@code trained} and {@code seeds}. A number keeps only
 * that many training rows.
 */
public final class SciFactQuality {
  private static final int SEEDS = 5;

  private SciFactQuality() {}

  public static void main(String[] args) {
    List<String> parts =
        args.length == 0
            ? List.of("baselines", "untrained", "default", "trained", "seeds")
            : List.of(args);
    int limit =
        parts.stream()
            .filter(part -> part.matches("\\d+"))
            .mapToInt(Integer::parseInt)
            .findFirst()
            .orElse(Integer.MAX_VALUE);
    Dataset all = read("train");
    Dataset train = Dataset.of(all.scheme(), all.examples().stream().limit(limit).toList());
    Dataset dev = read("dev");
    if (parts.contains("baselines")) {
      report("random", EvidenceBaselines.random(0).train(train), dev);
      report("majority", EvidenceBaselines.majority().train(train), dev);
      report("lead", best(EvidenceBaselines::lead, train), dev);
      report("TF-IDF", best(EvidenceBaselines::tfIdf, train), dev);
    }
    try (Encoder encoder = Remembered.encoder();
        StanceModel reader = Remembered.zeroShot()) {
      Supplier<EvidenceTrainer.Builder> trainer =
          () -> EvidenceTrainer.builder().encoder(encoder).reader(reader);
      if (parts.contains("default")) {
        PassageModel.Builder passages =
            PassageModel.builder(Models.load("default")).encoder(encoder);
        narrowing(
            predict(passages.narrow(false).build(), dev),
            report("no training, default", passages.narrow(true).build(), dev));
      }
      if (parts.contains("trained")) {
        report("joint, no reader", trainer.get().withoutReader().build().train(train), dev);
        report("trained, the default", trainer.get().build().train(train), dev);
      }
      if (parts.contains("seeds")) {
        seeds(trainer.get().supervision(Supervision.JOINT), "joint", train, dev);
        seeds(trainer.get().supervision(Supervision.STANCE_ONLY), "stance only", train, dev);
      }
      if (parts.contains("untrained")) {
        try (StanceModel named =
            PassageModel.builder(Remembered.reader()).encoder(encoder).narrow(false).build()) {
          report("no training, entailment", named, dev);
        }
      }
    }
    System.out.printf(Locale.ROOT, "%.0f CPU seconds%n", BenchData.cpuSeconds());
  }

  static Dataset read(String split) {
    return DatasetReader.builder()
        .targetType(StanceObject.Type.CLAIM)
        .build()
        .read(BenchData.path("scifact/" + split + ".jsonl.gz"));
  }

  /** Gives a baseline the number of sentences that suits it best on the training set. */
  private static StanceModel best(IntFunction<Trainer> baseline, Dataset train) {
    return IntStream.rangeClosed(1, 8)
        .mapToObj(count -> baseline.apply(count).train(train))
        .map(model -> Map.entry(model, EvidenceScores.of(train, predict(model, train)).f1()))
        .max(Map.Entry.comparingByValue())
        .orElseThrow()
        .getKey();
  }

  private static List<Prediction> predict(StanceModel model, Dataset data) {
    return model.predict(data.queries()).stream()
        .map(
            p ->
                p.withEvidence(
                    p.evidence().stream()
                        .filter(span -> span.paragraph() != EvidenceSpan.TITLE)
                        .toList()))
        .toList();
  }

  private static List<Prediction> report(String name, StanceModel model, Dataset dev) {
    List<Prediction> predictions = predict(model, dev);
    ConfusionMatrix labels = Evaluation.of(dev, predictions).matrix();
    List<Prediction> whereGold =
        IntStream.range(0, dev.size())
            .filter(i -> !dev.examples().get(i).evidence().isEmpty())
            .mapToObj(predictions::get)
            .toList();
    System.out.printf(
        Locale.ROOT,
        "%-20s accuracy %.3f (%s), macro-F1 %.3f (%s); %s; F1 on abstracts with evidence %.3f%n",
        name,
        labels.accuracy(),
        labels.interval(ConfusionMatrix::accuracy),
        labels.macroF1(),
        labels.interval(ConfusionMatrix::macroF1),
        EvidenceScores.of(dev, predictions),
        EvidenceScores.of(dev.filter(e -> !e.evidence().isEmpty()), whereGold).f1());
    return predictions;
  }

  private static void seeds(
      EvidenceTrainer.Builder trainer, String name, Dataset train, Dataset dev) {
    double[][] scores = new double[3][SEEDS];
    for (int seed = 0; seed < SEEDS; seed++) {
      List<Prediction> predictions = predict(trainer.seed(seed).build().train(train), dev);
      scores[0][seed] = Evaluation.of(dev, predictions).accuracy();
      scores[1][seed] = Evaluation.of(dev, predictions).macroF1();
      scores[2][seed] = EvidenceScores.of(dev, predictions).f1();
    }
    System.out.printf(
        "%-12s over %d seeds: accuracy %s, macro-F1 %s, evidence F1 %s%n",
        name, SEEDS, spread(scores[0]), spread(scores[1]), spread(scores[2]));
  }

  private static String spread(double[] values) {
    double mean = Arrays.stream(values).average().orElseThrow();
    double variance =
        Arrays.stream(values).map(value -> Math.pow(value - mean, 2)).sum() / (values.length - 1);
    return String.format(Locale.ROOT, "%.3f (sd %.3f)", mean, Math.sqrt(variance));
  }

  private static void narrowing(List<Prediction> whole, List<Prediction> narrowed) {
    List<Double> kept = new ArrayList<>();
    for (int i = 0; i < whole.size(); i++) {
      if (!whole.get(i).evidence().equals(narrowed.get(i).evidence())) {
        kept.add(
            (double) narrowed.get(i).evidence().get(0).text().length()
                / whole.get(i).evidence().get(0).text().length());
      }
    }
    System.out.printf(
        Locale.ROOT,
        "narrowed %d of %d answers with a stance, to %.2f of the sentence on average%n",
        kept.size(),
        whole.stream().filter(p -> p.label().polarity() != Polarity.NONE).count(),
        kept.stream().mapToDouble(Double::doubleValue).average().orElse(1));
  }
}

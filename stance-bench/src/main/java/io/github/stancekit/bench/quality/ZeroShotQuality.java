package io.github.stancekit.bench.quality;

import io.github.stancekit.Dataset;
import io.github.stancekit.Prediction;
import io.github.stancekit.StanceModel;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.evaluation.Evaluation;
import io.github.stancekit.models.Models;
import io.github.stancekit.serving.Precision;
import io.github.stancekit.serving.Serving;
import io.github.stancekit.zeroshot.ZeroShot;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Scores a zero-shot model.
 *
 * <p>Arguments: {@code dev} or {@code test}, then any of the sets of {@link StanceSets#named} (by
 * default GWSD, TweetEval and VAST). The properties {@code model}, {@code precision} and {@code
 * rows} pick another model, fp32, and a seeded sample.
 */
public final class ZeroShotQuality {
  private ZeroShotQuality() {}

  public static void main(String[] args) {
    String split = args.length == 0 ? "test" : args[0];
    List<String> sets =
        args.length > 1
            ? List.of(args).subList(1, args.length)
            : List.of("gwsd", "tweeteval", "vast");
    Precision precision =
        Precision.valueOf(System.getProperty("precision", "int8").toUpperCase(Locale.ROOT));
    Models.Builder builder =
        ZeroShot.builder().serving(Serving.builder().precision(precision).build());
    Optional.ofNullable(System.getProperty("model")).ifPresent(builder::model);
    try (StanceModel model = builder.load()) {
      System.out.println(model.provenance() + " " + precision);
      for (String set : sets) {
        Dataset data =
            StanceSets.sample(
                StanceSets.named(set, split), Integer.getInteger("rows", Integer.MAX_VALUE));
        double start = BenchData.cpuSeconds();
        List<Prediction> answers = model.predict(data.queries().stream()).toList();
        StanceSets.report(set + " " + split, Evaluation.of(data, answers));
        if (set.equals("tweeteval")) {
          reportTarget("Feminist Movement", data, answers);
        }
        System.out.printf(
            Locale.ROOT,
            "  %.1f rows per CPU second%n",
            data.size() / (BenchData.cpuSeconds() - start));
      }
    }
  }

  private static void reportTarget(String target, Dataset data, List<Prediction> answers) {
    StanceSets.report(
        "  " + target,
        Evaluation.of(
            data.filter(example -> example.query().target().text().equals(target)),
            IntStream.range(0, data.size())
                .filter(i -> data.examples().get(i).query().target().text().equals(target))
                .mapToObj(answers::get)
                .toList()));
  }
}

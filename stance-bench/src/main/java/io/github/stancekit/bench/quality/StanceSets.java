package io.github.stancekit.bench.quality;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Dataset;
import io.github.stancekit.Example;
import io.github.stancekit.Label;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.data.DatasetReader;
import io.github.stancekit.data.Table;
import io.github.stancekit.evaluation.ConfusionMatrix;
import io.github.stancekit.evaluation.Evaluation;
import io.github.stancekit.internal.hub.PinnedModels;
import io.github.stancekit.zeroshot.ZeroShot;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;

/** The public sentence-level stance sets, and the scores that each is known by. */
public final class StanceSets {
  private StanceSets() {}

  /**
   * Returns a split of a set. GWSD's training rows stand in for its dev split, and IBM's set has
   * one file, which serves as a test split. So have covid19 and ukp.
   */
  public static Dataset named(String set, String split) {
    return switch (set) {
      case "gwsd" -> gwsd(split.equals("dev") ? "train" : split);
      case "tweeteval" -> tweetEval(split);
      case "vast" -> vastZeroShot(split);
      case "covid19", "ukp" ->
          DatasetReader.builder()
              .scheme(LabelScheme.FAVOR_AGAINST)
              .targetType(StanceObject.Type.TOPIC)
              .build()
              .read(BenchData.path(set + "/dev.jsonl.gz"));
      case "ibm" -> arguments("ibm_claim_stance/train.jsonl");
      case "xstance", "perspectrum", "argkp" -> arguments(set + "/" + split + ".jsonl.gz");
      default ->
          throw new BadInputException(
              "unknown set "
                  + set
                  + "; use gwsd, covid19, ukp, tweeteval, vast, ibm, xstance, perspectrum or argkp");
    };
  }

  /** Reads a set with no neutral rows in three labels, so that "neutral" counts as a miss. */
  private static Dataset arguments(String file) {
    return DatasetReader.builder()
        .scheme(LabelScheme.FAVOR_AGAINST)
        .targetType(StanceObject.Type.CLAIM)
        .build()
        .read(BenchData.path(file));
  }

  public static Dataset gwsd(String split) {
    return DatasetReader.builder().split(split).build().read(BenchData.path("gwsd/GWSD.tsv"));
  }

  public static Dataset tweetEval(String split) {
    return Dataset.read(BenchData.path("tweeteval/" + split + ".jsonl"));
  }

  /** Returns VAST's rows on topics that its training split lacks. */
  public static Dataset vastZeroShot(String split) {
    Path file = BenchData.path("vast/" + split + ".jsonl.gz");
    try (Table table = Table.open(file)) {
      Set<String> unseen =
          table
              .rows()
              .filter(row -> row.number("seen") == 0)
              .map(row -> row.get("id"))
              .collect(Collectors.toSet());
      return DatasetReader.builder()
          .targetType(StanceObject.Type.TOPIC)
          .build()
          .read(file)
          .filter(example -> unseen.contains(example.id()));
    }
  }

  /** Loads the slow, untrained model that the benchmarks of wrappers and students start from. */
  static StanceModel entailmentModel() {
    return ZeroShot.builder().model(PinnedModels.ZERO_SHOT.repository()).load();
  }

  /** Returns a seeded sample, or everything if there is no more. */
  public static Dataset sample(Dataset data, int size) {
    List<Example> examples = new ArrayList<>(data.examples());
    Collections.shuffle(examples, new Random(0));
    return Dataset.of(data.scheme(), examples.subList(0, Math.min(size, examples.size())));
  }

  /** Returns the macro-F1 over the labels that the gold rows have. */
  public static double macroF1(ConfusionMatrix matrix) {
    return matrix.macroF1(
        matrix.scheme().labels().stream().filter(label -> matrix.support(label) > 0).toList());
  }

  public static void report(String name, Evaluation evaluation) {
    ConfusionMatrix matrix = evaluation.matrix();
    List<Label> sides = List.of(matrix.scheme().get("favor"), matrix.scheme().get("against"));
    System.out.printf(
        Locale.ROOT,
        "%s: %d rows, accuracy %.3f (%s), macro-F1 %.3f (%s), F1 of favor and against %.3f (%s), calibration error %.3f%n",
        name,
        matrix.total(),
        matrix.accuracy(),
        matrix.interval(ConfusionMatrix::accuracy),
        matrix.macroF1(),
        matrix.interval(ConfusionMatrix::macroF1),
        matrix.macroF1(sides),
        matrix.interval(drawn -> drawn.macroF1(sides)),
        evaluation.calibrationError());
  }
}

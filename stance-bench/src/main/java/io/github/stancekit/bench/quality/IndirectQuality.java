package io.github.stancekit.bench.quality;

import io.github.stancekit.Distribution;
import io.github.stancekit.Document;
import io.github.stancekit.Encoder;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Frame;
import io.github.stancekit.Label;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Polarity;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.data.DatasetReader;
import io.github.stancekit.internal.frames.PathWeights;
import io.github.stancekit.taxonomy.IndirectDetector;
import io.github.stancekit.taxonomy.Retrieval;
import io.github.stancekit.taxonomy.Taxonomy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Indirect detection against asking about the topic, on all of ArgKP's test arguments with its key
 * points as frames. With the argument {@code fit}, it chooses the {@link PathWeights} on ArgKP's
 * dev set and on model-labelled posts, as ArgKP has no text without a stance.
 */
public final class IndirectQuality {
  private static final LabelScheme SCHEME = LabelScheme.ACCEPT_REJECT;
  private static final int RESAMPLES = 2000;

  /** Set, not fitted, so that the best frame can conflict with the direct answer. */
  private static final double DIRECT = 1;

  /** Set, not fitted, as ArgKP has no text that only passes by a frame. */
  private static final double REJECTED = 0.25;

  private IndirectQuality() {}

  public static void main(String[] args) {
    try (StanceModel model = Remembered.zeroShot();
        Encoder encoder = Remembered.encoder()) {
      if (List.of(args).contains("fit")) {
        fit(model, Retrieval.byEncoder(encoder));
      } else {
        test(model, Retrieval.byEncoder(encoder));
      }
    }
    System.out.printf(Locale.ROOT, "%.0f CPU seconds%n", BenchData.cpuSeconds());
  }

  private static void test(StanceModel model, Retrieval retrieval) {
    List<Polarity> gold = new ArrayList<>();
    Map<String, List<Polarity>> routes = new TreeMap<>();
    for (Motion motion : Motion.read("test")) {
      List<Document> texts = motion.arguments().stream().map(a -> Document.of(a.text())).toList();
      motion.arguments().forEach(argument -> gold.add(argument.side()));
      model
          .predict(texts.stream().map(text -> Query.of(text, motion.topic())))
          .forEachOrdered(answer -> add(routes, "direct", answer.distribution().to(SCHEME).top()));
      for (boolean direct : List.of(false, true)) {
        IndirectDetector.builder(motion.taxonomy(), model)
            .retrieval(retrieval)
            .direct(direct)
            .build()
            .infer(texts.stream())
            .forEachOrdered(
                each -> add(routes, direct ? "infer" : "infer --no-direct", each.topic().label()));
      }
    }
    List<Polarity> direct = Objects.requireNonNull(routes.get("direct"));
    int[] all = IntStream.range(0, gold.size()).toArray();
    routes.forEach(
        (name, answers) -> {
          Random random = new Random(0);
          double[] gains =
              Stream.generate(() -> random.ints(all.length, 0, all.length).toArray())
                  .limit(RESAMPLES)
                  .mapToDouble(rows -> macroF1(gold, answers, rows) - macroF1(gold, direct, rows))
                  .sorted()
                  .toArray();
          System.out.printf(
              Locale.ROOT,
              "%-18s on %d rows: accuracy %.3f, macro-F1 %.3f, above direct by %.3f (95%% interval %.3f to %.3f)%n",
              name,
              all.length,
              (double) Arrays.stream(all).filter(i -> gold.get(i) == answers.get(i)).count()
                  / all.length,
              macroF1(gold, answers, all),
              macroF1(gold, answers, all) - macroF1(gold, direct, all),
              gains[RESAMPLES / 40],
              gains[RESAMPLES - 1 - RESAMPLES / 40]);
        });
  }

  private static void add(Map<String, List<Polarity>> routes, String name, Label label) {
    routes.computeIfAbsent(name, key -> new ArrayList<>()).add(label.polarity());
  }

  /** The paper's score: the mean F1 of accept and reject. */
  private static double macroF1(List<Polarity> gold, List<Polarity> answers, int[] rows) {
    double sum = 0;
    for (Polarity side : List.of(Polarity.FAVOR, Polarity.AGAINST)) {
      double right = 0;
      double either = 0;
      for (int i : rows) {
        right += gold.get(i) == side && answers.get(i) == side ? 1 : 0;
        either += (gold.get(i) == side ? 1 : 0) + (answers.get(i) == side ? 1 : 0);
      }
      sum += right / either;
    }
    return sum;
  }

  /** The answer toward one frame; {@code sign} is 1 if the frame favors the topic, else -1. */
  private record Evoked(Distribution answer, double similarity, int sign) {}

  /** The answers on one text, which can be weighed again with no model. */
  private record Asked(Polarity gold, Distribution direct, List<Evoked> frames) {
    /** Sums the paths as the rules do, whose label is the sign of this sum. */
    boolean right(PathWeights weights) {
      double lean = weights.direct() * lean(direct);
      for (Evoked frame : frames) {
        lean +=
            frame.sign
                * lean(frame.answer)
                * weights.of(
                    frame.answer, frame.similarity, frames.get(0).similarity, lean(direct) == 0);
      }
      return gold == (lean > 0 ? Polarity.FAVOR : lean < 0 ? Polarity.AGAINST : Polarity.NONE);
    }

    private static double lean(Distribution answer) {
      return answer.top().polarity() == Polarity.NONE
          ? 0
          : answer.probability(Polarity.FAVOR) - answer.probability(Polarity.AGAINST);
    }
  }

  private static void fit(StanceModel model, Retrieval retrieval) {
    List<Asked> arguments = new ArrayList<>();
    for (Motion motion : Motion.read("dev")) {
      arguments.addAll(ask(motion, model, retrieval));
    }
    List<Asked> posts = ask(posts(), model, retrieval);
    List<PathWeights> grid = new ArrayList<>();
    for (double falloff : List.of(0.1, 0.2, 0.05)) {
      for (double least : List.of(0.2, 0.25, 0.3, 0.35, 0.4, 0.15, 0.1)) {
        for (double sureness : List.of(0.0, 1.0, 2.0)) {
          grid.add(new PathWeights(DIRECT, falloff, REJECTED, least, sureness));
        }
      }
    }
    PathWeights best =
        Collections.max(
            grid, Comparator.comparingDouble(w -> accuracy(arguments, w) + accuracy(posts, w)));
    PathWeights directOnly = new PathWeights(Double.MAX_VALUE, 1, 1, Double.MAX_VALUE, 0);
    for (PathWeights weights : List.of(directOnly, PathWeights.FITTED, best)) {
      System.out.printf(
          Locale.ROOT,
          "%s: accuracy %.3f on %d arguments, %.3f on %d posts%n",
          weights.equals(directOnly) ? "direct alone" : weights,
          accuracy(arguments, weights),
          arguments.size(),
          accuracy(posts, weights),
          posts.size());
    }
  }

  private static double accuracy(List<Asked> rows, PathWeights weights) {
    return (double) rows.stream().filter(row -> row.right(weights)).count() / rows.size();
  }

  private static Motion posts() {
    return new Motion(
        Taxonomy.read(BenchData.root().resolve("examples/samples/nuclear-taxonomy.json")),
        DatasetReader.builder()
            .build()
            .read(BenchData.root().resolve("stance-bench/data/posts-dev.csv"))
            .examples()
            .stream()
            .map(
                e ->
                    new Motion.Argument(
                        e.query().document().text(), e.label().polarity(), Set.of()))
            .toList());
  }

  private static List<Asked> ask(Motion motion, StanceModel model, Retrieval retrieval) {
    Taxonomy taxonomy = motion.taxonomy();
    Iterator<Map<String, EvidenceSpan>> evoked =
        EvokedFrames.of(
                taxonomy,
                retrieval,
                motion.arguments().stream().map(Motion.Argument::text).toList())
            .iterator();
    List<Asked> asked = new ArrayList<>();
    for (Motion.Argument argument : motion.arguments()) {
      List<Evoked> frames = new ArrayList<>();
      for (Map.Entry<String, EvidenceSpan> match : evoked.next().entrySet()) {
        Polarity side =
            taxonomy
                .fromFrames(Map.of(match.getKey(), Distribution.of(SCHEME, 1, 0, 0)))
                .topic()
                .label()
                .polarity();
        Frame frame = Objects.requireNonNull(taxonomy.frames().get(match.getKey()));
        frames.add(
            new Evoked(
                model.predict(match.getValue().text(), frame).distribution().to(SCHEME),
                match.getValue().score(),
                side == Polarity.FAVOR ? 1 : side == Polarity.AGAINST ? -1 : 0));
      }
      asked.add(
          new Asked(
              argument.side(),
              model.predict(argument.text(), motion.topic()).distribution().to(SCHEME),
              frames));
    }
    return asked;
  }
}

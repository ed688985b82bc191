package io.github.stancekit.bench.quality;

import io.github.stancekit.Document;
import io.github.stancekit.Encoder;
import io.github.stancekit.StanceModel;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.taxonomy.DebatedTarget;
import io.github.stancekit.taxonomy.TargetDiscovery;
import io.github.stancekit.transformer.SentenceEncoder;
import io.github.stancekit.zeroshot.ZeroShot;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How many of a set's hidden targets {@link TargetDiscovery} has in its first ten. The arguments
 * are files of texts, by default TweetEval's test set; or {@code scaling}, to time ten times the
 * texts.
 */
public final class TargetsQuality {
  private static final int FIRST = 10;

  /** For each set, a model-written pattern for each target. A finding must match one to count. */
  private static final Map<String, List<String>> TARGETS =
      Map.of(
          "tweeteval",
          List.of("atheis|religion|^god$", "climate", "feminis", "hillary", "abortion"),
          "covid19",
          List.of("mask", "stay.at.home|lockdown", "school", "fauci"),
          "ukp",
          List.of(
              "abortion",
              "nuclear",
              "death penalty|capital punishment",
              "cloning",
              "gun",
              "uniform",
              "marijuana",
              "minimum wage"));

  private TargetsQuality() {}

  public static void main(String[] args) {
    if (List.of(args).contains("scaling")) {
      scaling();
      return;
    }
    try (StanceModel model = Remembered.zeroShot();
        Encoder encoder = Remembered.encoder()) {
      for (String file : args.length == 0 ? List.of("tweeteval/test.jsonl") : List.of(args)) {
        List<DebatedTarget> found =
            TargetDiscovery.of(model, encoder).find(texts(file).stream().map(Document::of));
        found.forEach(System.out::println);
        List<String> hidden = TARGETS.getOrDefault(file.replaceFirst("/.*", ""), List.of());
        long hits =
            hidden.stream()
                .map(pattern -> Pattern.compile(pattern, Pattern.CASE_INSENSITIVE).asPredicate())
                .filter(is -> found.stream().limit(FIRST).map(f -> f.target().text()).anyMatch(is))
                .count();
        System.out.printf(
            Locale.ROOT,
            "%s: %d of %d targets in the first ten; %.0f CPU seconds so far%n",
            file,
            hits,
            hidden.size(),
            BenchData.cpuSeconds());
      }
    }
  }

  private static List<String> texts(String file) {
    return TaxonomyQuality.rows(file).stream().map(row -> row.text("text")).toList();
  }

  /** Each text joins two of TweetEval's, so that nearly all differ. Run it with -Xmx512m. */
  private static void scaling() {
    List<String> tweets = texts("tweeteval/train.jsonl");
    Random random = new Random(0);
    try (StanceModel model = ZeroShot.load();
        Encoder encoder = SentenceEncoder.load()) {
      for (int count : List.of(30_000, 300_000)) {
        double start = BenchData.cpuSeconds();
        Stream<Document> texts =
            Stream.generate(
                    () ->
                        Document.of(
                            tweets.get(random.nextInt(tweets.size()))
                                + " "
                                + tweets.get(random.nextInt(tweets.size()))))
                .limit(count);
        // The smallest sample makes the model's fixed share small, and so the ratio large.
        TargetDiscovery.of(model, encoder).withTop(5).withSample(20).find(texts);
        System.out.printf(
            Locale.ROOT, "%d texts: %.1f CPU seconds%n", count, BenchData.cpuSeconds() - start);
      }
    }
  }
}

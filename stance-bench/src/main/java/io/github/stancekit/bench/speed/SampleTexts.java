package io.github.stancekit.bench.speed;

import io.github.stancekit.Dataset;
import io.github.stancekit.Example;
import io.github.stancekit.Query;
import io.github.stancekit.Topic;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.data.Table;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Inputs for the speed benchmarks, joined at random from the short texts that the project holds. So
 * they run in any clone, and are the same in each.
 */
final class SampleTexts {
  static final Topic TOPIC = Topic.of("bike lanes");

  /** Sentences in a post of about a tweet's length, and in a comment under an article. */
  static final int POST = 3;

  static final int COMMENT = 12;

  private static final String SENTENCES = "examples/samples/bike-lanes.csv";
  private static final int REPORTS_IN_AN_ARTICLE = 16;

  private SampleTexts() {}

  /** Returns posts to train on, each made of sentences that have its label. */
  static Dataset labelled(int count) {
    Dataset sentences = Dataset.read(BenchData.root().resolve(SENTENCES));
    SplittableRandom random = new SplittableRandom(1);
    return Dataset.of(
        sentences.scheme(),
        IntStream.range(0, count)
            .mapToObj(
                i -> {
                  Example model = sentences.examples().get(i % sentences.size());
                  List<String> alike =
                      sentences.examples().stream()
                          .filter(other -> other.distribution().equals(model.distribution()))
                          .map(other -> other.query().document().text())
                          .toList();
                  return Example.of(
                      Integer.toString(i),
                      Query.of(join(alike, POST, " ", random), TOPIC),
                      model.distribution());
                })
            .toList());
  }

  static List<String> texts(int count, int sentences) {
    return joined(textsOf(SENTENCES), count, sentences, " ");
  }

  static List<Query> queries(int count, int sentences) {
    return texts(count, sentences).stream().map(text -> Query.of(text, TOPIC)).toList();
  }

  /** Returns news of about 500 words, with quotations and reported speech. */
  static List<String> articles(int count) {
    return joined(
        textsOf("stance-bench/data/articles-dev.jsonl"), count, REPORTS_IN_AN_ARTICLE, "\n\n");
  }

  private static List<String> textsOf(String file) {
    try (Table table = Table.open(BenchData.root().resolve(file))) {
      return table.rows().map(row -> row.get("text")).toList();
    }
  }

  private static List<String> joined(List<String> parts, int count, int each, String between) {
    SplittableRandom random = new SplittableRandom(2);
    return Stream.generate(() -> join(parts, each, between, random)).limit(count).toList();
  }

  private static String join(
      List<String> parts, int count, String between, SplittableRandom random) {
    return random
        .ints(0, parts.size())
        .distinct()
        .limit(Math.min(count, parts.size()))
        .mapToObj(parts::get)
        .collect(Collectors.joining(between));
  }
}

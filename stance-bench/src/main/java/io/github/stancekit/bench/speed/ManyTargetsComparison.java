package io.github.stancekit.bench.speed;

import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.github.stancekit.models.Models;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Times one run of many texts against 20 targets, and a separate run for each target. Each run
 * opens the model, but starts no JVM. It exits with 1 unless both give the same answers.
 *
 * <p>Arguments: {@code posts} or {@code articles}, the number of texts (1,000), and the model
 * ({@code default}). With {@code -Dclock=cpu} times are CPU seconds, for a busy machine.
 */
public final class ManyTargetsComparison {
  private static final List<Topic> TARGETS =
      Stream.of(
              "bike lanes",
              "cycling",
              "cars",
              "free parking",
              "the city council",
              "buses",
              "speed limits",
              "road building",
              "local shops",
              "higher taxes",
              "nuclear power",
              "vaccination",
              "school closures",
              "the ferry",
              "tourism",
              "clean air rules",
              "new housing",
              "the police",
              "trade unions",
              "immigration")
          .map(Topic::of)
          .toList();

  private record Run(List<Prediction> answers, double opening, double predicting) {}

  private ManyTargetsComparison() {}

  public static void main(String[] args) {
    boolean articles = args.length > 0 && args[0].equals("articles");
    int count = args.length > 1 ? Integer.parseInt(args[1]) : 1000;
    List<String> texts =
        articles ? distinctArticles(count) : SampleTexts.texts(count, SampleTexts.POST);
    Models.Builder model = Models.builder(args.length > 2 ? args[2] : "default").evidence(articles);
    run(model, texts.subList(0, Math.min(count, 3)), TARGETS.subList(0, 2));

    // The one run goes between the halves of the others, so that a drift in speed is shared.
    List<Run> separate = new ArrayList<>();
    int half = TARGETS.size() / 2;
    TARGETS.subList(0, half).forEach(target -> separate.add(run(model, texts, List.of(target))));
    Run together = run(model, texts, TARGETS);
    TARGETS.stream().skip(half).forEach(target -> separate.add(run(model, texts, List.of(target))));

    int pairs = together.answers.size();
    long same =
        IntStream.range(0, pairs)
            .filter(
                pair ->
                    together
                        .answers
                        .get(pair)
                        .equals(
                            separate.get(pair % TARGETS.size()).answers.get(pair / TARGETS.size())))
            .count();
    double opening = separate.stream().mapToDouble(Run::opening).sum();
    double predicting = separate.stream().mapToDouble(Run::predicting).sum();
    System.out.printf(
        Locale.ROOT,
        "one run: %.1f s to open, %.1f s to predict%n"
            + "%d runs: %.1f s to open, %.1f s to predict%n"
            + "%.2fx, and %.2fx in predicting alone; %d of %d answers are the same%n",
        together.opening,
        together.predicting,
        TARGETS.size(),
        opening,
        predicting,
        (opening + predicting) / (together.opening + together.predicting),
        predicting / together.predicting,
        same,
        pairs);
    System.exit(same == pairs ? 0 : 1);
  }

  /** No sentence is in two articles, so that none is answered from the model's memory. */
  private static List<String> distinctArticles(int count) {
    List<String> articles = SampleTexts.articles(count);
    return IntStream.range(0, count)
        .mapToObj(i -> articles.get(i).replace(".", " in week " + i + "."))
        .toList();
  }

  private static Run run(Models.Builder opener, List<String> texts, List<Topic> targets) {
    double start = TransformerComparison.now();
    try (StanceModel model = opener.load()) {
      double opened = TransformerComparison.now();
      List<Prediction> answers =
          model
              .predict(
                  texts.stream().flatMap(text -> targets.stream().map(to -> Query.of(text, to))))
              .toList();
      return new Run(answers, opened - start, TransformerComparison.now() - opened);
    }
  }
}

package io.github.stancekit.bench.recipe;

import io.github.stancekit.Claim;
import io.github.stancekit.Dataset;
import io.github.stancekit.Document;
import io.github.stancekit.Frame;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.bench.quality.StanceSets;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.evaluation.ConfusionMatrix;
import io.github.stancekit.evaluation.Evaluation;
import io.github.stancekit.models.Models;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * Scores a model on real sets that no shipped model has trained on, in int8.
 *
 * <p>Arguments: the model, then any of the sets, {@code replies} and {@code probes}. With no set,
 * it scores those in the model's languages and gives their mean. Each set is a seeded sample of the
 * half that had no say in any choice. The property {@code rows} changes the sample's size.
 */
public final class Scoreboard {
  /** Long texts cost ten times as much as short ones. */
  private static final Map<String, Integer> ROWS =
      Map.of(
          "covid19",
          400,
          "ukp",
          500,
          "gwsd",
          200,
          "ibm",
          200,
          "iac",
          40,
          "handeset",
          50,
          "xstance",
          400,
          "persian",
          100,
          "replies",
          300);

  private Scoreboard() {}

  public static void main(String[] args) {
    String name = args.length == 0 ? "default" : args[0];
    List<String> sets =
        args.length > 1
            ? List.of(args).subList(1, args.length)
            : name.equals("multilingual") ? UnseenSets.OTHER_LANGUAGES : UnseenSets.ENGLISH;
    List<Double> scores = new ArrayList<>();
    try (StanceModel model = Models.load(name)) {
      for (String set : sets) {
        int rows = Integer.getInteger("rows", ROWS.getOrDefault(set, 0));
        switch (set) {
          case "probes" -> probes(model);
          case "replies" -> replies(model, UnseenSets.REPORTED.of(UnseenSets.REPLIES, rows));
          default -> {
            Dataset gold = UnseenSets.REPORTED.of(set, rows);
            scores.add(score(set, model, gold, gold.queries()));
          }
        }
      }
    }
    scores.stream()
        .mapToDouble(score -> score)
        .average()
        .ifPresent(
            mean -> System.out.printf(Locale.ROOT, "mean of %d sets: %.3f%n", scores.size(), mean));
  }

  private static double score(String name, StanceModel model, Dataset gold, List<Query> queries) {
    double start = BenchData.cpuSeconds();
    List<Prediction> answers = model.predict(queries);
    double seconds = BenchData.cpuSeconds() - start;
    ConfusionMatrix matrix = Evaluation.of(gold, answers).matrix();
    System.out.printf(
        Locale.ROOT,
        "%s: %d rows, macro-F1 %.3f (%s), %.1f rows per CPU second%n",
        name,
        gold.size(),
        StanceSets.macroF1(matrix),
        matrix.interval(StanceSets::macroF1),
        gold.size() / seconds);
    return StanceSets.macroF1(matrix);
  }

  private static void replies(StanceModel model, Dataset gold) {
    score("replies with their parent", model, gold, gold.queries());
    score(
        "replies alone",
        model,
        gold,
        gold.queries().stream()
            .map(query -> Query.of(Document.of(query.document().text()), query.target()))
            .toList());
  }

  /**
   * Counts the mistakes on short texts of the kinds that models get wrong, and shows only kinds.
   */
  private static void probes(StanceModel model) {
    try (Table table = Table.open(BenchData.path("../cases/answers/probes.jsonl"))) {
      List<Row> rows = table.rows().toList();
      List<Prediction> answers = model.predict(rows.stream().map(Scoreboard::probe).toList());
      Map<String, Integer> wrong = new TreeMap<>();
      for (int i = 0; i < rows.size(); i++) {
        String said = answers.get(i).label().name();
        String right = rows.get(i).get("label");
        if (right.equals("not favor") ? said.equals("favor") : !said.equals(right)) {
          wrong.merge(rows.get(i).get("kind"), 1, Integer::sum);
        }
      }
      int count = wrong.values().stream().mapToInt(some -> some).sum();
      System.out.println("probes: " + count + " of " + rows.size() + " wrong " + wrong);
    }
  }

  private static Query probe(Row row) {
    String target = row.get("target");
    return Query.of(
        row.find("text").orElse(""),
        switch (row.get("target_type")) {
          case "topic" -> Topic.of(target);
          case "frame" -> Frame.of(target);
          default -> Claim.of(target);
        });
  }
}

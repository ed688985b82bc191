package io.github.stancekit.bench.quality;

import io.github.stancekit.Claim;
import io.github.stancekit.Dataset;
import io.github.stancekit.Distribution;
import io.github.stancekit.Document;
import io.github.stancekit.Encoder;
import io.github.stancekit.Example;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.data.Table;
import io.github.stancekit.evaluation.Evaluation;
import io.github.stancekit.evidence.EvidenceBaselines;
import io.github.stancekit.evidence.EvidenceTrainer;
import io.github.stancekit.evidence.FncScore;
import io.github.stancekit.evidence.PassageModel;
import io.github.stancekit.models.Models;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * FNC-1's weighted score and macro-F1. Arguments: {@code test} (the default) or {@code dev}, which
 * holds out a fifth of the training stories; then {@code trained} (the default), {@code adapted} or
 * {@code untrained}, which are scored on a seeded sample of {@code -Drows}, or {@code paper}, the
 * joint model with no reader, on all rows.
 */
public final class FncQuality {
  private static final LabelScheme SCHEME =
      LabelScheme.named(List.of("agree", "disagree", "discuss", "unrelated"));
  private static final int SAMPLE = Integer.getInteger("rows", 2000);
  private static final int ADAPTING_ARTICLES = Integer.getInteger("articles", 4500);

  private FncQuality() {}

  public static void main(String[] args) {
    List<String> flags = List.of(args);
    Dataset train = read("train");
    Dataset test;
    if (flags.contains("dev")) {
      Set<Object> heldOut = heldOutStories(train);
      test = train.filter(e -> heldOut.contains(e.query().target()));
      train =
          train.filter(
              e ->
                  !heldOut.contains(e.query().target()) && !heldOut.contains(e.query().document()));
    } else {
      test = read("test");
    }
    List<Example> rows = new ArrayList<>(test.examples());
    Collections.shuffle(rows, new Random(0));
    Dataset sample = Dataset.of(SCHEME, rows.subList(0, SAMPLE));
    try (Encoder encoder = Remembered.encoder()) {
      EvidenceTrainer.Builder trainer = EvidenceTrainer.builder().encoder(encoder);
      if (flags.contains("untrained")) {
        // FNC-1 has no gold evidence, and the verdict does not depend on the passes that rank it.
        report(
            "no training",
            PassageModel.builder(Models.load("default"))
                .encoder(encoder)
                .passages(1)
                .narrow(false)
                .build(),
            sample);
      } else if (flags.contains("paper")) {
        report("majority", EvidenceBaselines.majority().train(train), test);
        report("joint model, no reader", trainer.withoutReader().build().train(train), test);
      } else if (flags.contains("adapted")) {
        report(
            "adapted reader", trainer.adaptReader(ADAPTING_ARTICLES).build().train(train), sample);
      } else {
        try (StanceModel reader = Remembered.zeroShot()) {
          report("trained", trainer.reader(reader).build().train(train), sample);
        }
      }
    }
  }

  private static void report(String name, StanceModel model, Dataset test) {
    try (model) {
      Evaluation scores = Evaluation.of(model, test);
      System.out.printf(
          Locale.ROOT,
          "%s: weighted score %.3f (95%% interval %s), macro-F1 %.3f, %.0f CPU seconds so far%n%s%n%n",
          name,
          FncScore.of(scores.matrix()),
          scores.matrix().interval(FncScore::of),
          scores.macroF1(),
          BenchData.cpuSeconds(),
          scores);
    }
  }

  static Dataset read(String split) {
    return read(split, body -> true);
  }

  static Dataset read(String split, IntPredicate bodyIds) {
    Map<String, Document> bodies = new HashMap<>();
    try (Table table = Table.open(BenchData.path("fnc1/bodies_" + split + ".jsonl.gz"))) {
      table.forEach(row -> bodies.put(row.get("id"), Document.of(row.text("text"))));
    }
    try (Table table = Table.open(BenchData.path("fnc1/" + split + ".jsonl.gz"))) {
      return Dataset.of(
          SCHEME,
          table
              .rows()
              .filter(row -> bodyIds.test(Integer.parseInt(row.get("body_id"))))
              .map(
                  row ->
                      Example.of(
                          row.get("id"),
                          Query.of(
                              Objects.requireNonNull(bodies.get(row.get("body_id"))),
                              Claim.of(row.get("target"))),
                          Distribution.certain(SCHEME, SCHEME.get(row.get("label")))))
              .toList());
    }
  }

  /** Picks headlines at random, each with every body and headline that related rows tie to it. */
  private static Set<Object> heldOutStories(Dataset data) {
    List<Query> related = data.filter(e -> !e.label().name().equals("unrelated")).queries();
    List<StanceObject> headlines = new ArrayList<>(data.targets());
    Collections.shuffle(headlines, new Random(0));
    Set<Object> heldOut = new HashSet<>();
    for (StanceObject headline : headlines) {
      if (headlines.stream().filter(heldOut::contains).count() >= headlines.size() / 5) {
        break;
      }
      for (boolean grew = heldOut.add(headline); grew; ) {
        grew = false;
        for (Query query : related) {
          if (heldOut.contains(query.target()) || heldOut.contains(query.document())) {
            grew |= heldOut.addAll(List.of(query.target(), query.document()));
          }
        }
      }
    }
    return heldOut;
  }
}

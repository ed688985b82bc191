package io.github.stancekit.bench.quality;

import io.github.stancekit.Claim;
import io.github.stancekit.Distribution;
import io.github.stancekit.Example;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Query;
import io.github.stancekit.Span;
import io.github.stancekit.StanceObject;
import io.github.stancekit.Topic;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.passages.Sentences;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Real long texts, in favor, against and neutral, and in a seeded order. */
final class LongTextSets {
  static final LabelScheme THREE = LabelScheme.FAVOR_AGAINST;

  private LongTextSets() {}

  static List<Example> read(String set, String split) {
    try (Table table = Table.open(BenchData.path(set + "/" + split + ".jsonl.gz"))) {
      return shuffled(
          table
              .rows()
              .map(
                  row ->
                      example(
                          row.get("id"),
                          Query.of(
                              row.text("text"),
                              row.get("kind").equals("topic")
                                  ? Topic.of(row.get("target"))
                                  : Claim.of(row.get("target"))),
                          row.get("label")))
              .toList());
    }
  }

  static Example example(String id, Query query, String label) {
    boolean sided = label.equals("favor") || label.equals("against");
    return Example.of(id, query, Distribution.certain(THREE, THREE.get(sided ? label : "neutral")));
  }

  /** Returns the half of a set with no training split on which the shipped models are chosen. */
  static List<Example> choosingHalf(String set) {
    List<Example> all = read(set, "dev");
    return all.subList(0, all.size() / 2);
  }

  static List<Example> reportedHalf(String set) {
    List<Example> all = read(set, "dev");
    return all.subList(all.size() / 2, all.size());
  }

  /** Asks each page about one of its own plain sentences, from its second half. */
  static List<Example> copies(List<Example> pages, long seed) {
    Random random = new Random(seed);
    List<Example> rows = new ArrayList<>();
    for (Example page : pages) {
      String text = page.query().document().text();
      List<String> plain =
          Sentences.of(text).stream()
              .filter(sentence -> sentence.start() > text.length() / 2)
              .map(Span::text)
              .filter(sentence -> sentence.matches("\\p{Lu}[^\"\u201c\u201d?|\\n]{50,250}\\."))
              .toList();
      if (!plain.isEmpty()) {
        Claim claim = Claim.of(plain.get(random.nextInt(plain.size())));
        rows.add(example(page.id(), Query.of(text, claim), "favor"));
      }
    }
    return rows;
  }

  /** Asks heated long posts about topics that their forum threads are not on. */
  static List<Example> offTopic(List<Example> posts) {
    List<String> topics =
        List.of(
            "the death penalty",
            "nuclear power",
            "immigration",
            "the minimum wage",
            "military conscription");
    return unrelated(
        posts.stream().filter(post -> post.query().document().text().length() > 2500).toList(),
        topics.stream().map(Topic::of).toList());
  }

  /** Asks every third speech about a motion that none of them is on. */
  static List<Example> otherMotions(List<Example> speeches) {
    List<String> motions =
        List.of(
            "That this House calls on the Government to renew the nuclear deterrent.",
            "That the Assisted Dying Bill be now read a Second time.",
            "That this House regrets the delay to the third runway, and calls for it to be built.",
            "That this House believes that the voting age should be lowered to sixteen.");
    return unrelated(
        IntStream.range(0, speeches.size())
            .filter(i -> i % 3 == 0)
            .mapToObj(speeches::get)
            .toList(),
        motions.stream().map(Claim::of).toList());
  }

  /** Pairs the texts with the targets in turn, with no side. */
  private static List<Example> unrelated(
      List<Example> texts, List<? extends StanceObject> targets) {
    List<Example> rows = new ArrayList<>();
    for (Example text : texts) {
      StanceObject target = targets.get(rows.size() % targets.size());
      rows.add(example(text.id(), Query.of(text.query().document(), target), "none"));
    }
    return rows;
  }

  static <T> List<T> shuffled(List<T> rows) {
    List<T> shuffled = new ArrayList<>(rows);
    Collections.shuffle(shuffled, new Random(0));
    return shuffled;
  }

  static <T> List<T> first(List<T> rows, int count) {
    return rows.subList(0, Math.min(count, rows.size()));
  }
}

package io.github.stancekit.bench.quality;

import io.github.stancekit.Claim;
import io.github.stancekit.Document;
import io.github.stancekit.Encoder;
import io.github.stancekit.Example;
import io.github.stancekit.Polarity;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.data.Table;
import io.github.stancekit.evidence.Verification;
import io.github.stancekit.internal.reader.Ranker;
import io.github.stancekit.internal.shipped.Languages;
import io.github.stancekit.internal.shipped.ShippedModel;
import io.github.stancekit.models.Models;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/**
 * The default model on real long texts, with no option. Arguments choose among {@code un_speeches},
 * {@code copies}, {@code wice}, {@code iac}, {@code handeset}, {@code seesaw}, {@code scifact},
 * {@code languages} and {@code time}. {@code -Drows=N} keeps N rows of each. The reader's
 * thresholds are chosen on {@code iac_choosing}, {@code off_topic}, {@code basil}, {@code persent},
 * {@code wice_train} and {@code copies_train}.
 */
public final class LongTextQuality {
  private static final int ROWS = Integer.getInteger("rows", Integer.MAX_VALUE);
  private static final List<String> ALL =
      List.of(
          "un_speeches",
          "copies",
          "wice",
          "iac",
          "handeset",
          "seesaw",
          "scifact",
          "languages",
          "time");

  private LongTextQuality() {}

  public static void main(String[] args) {
    try (ShippedModel model = (ShippedModel) Models.load("default");
        Encoder encoder = Remembered.encoder()) {
      Ranker ranker = Ranker.byMeaning(encoder);
      for (String part : args.length == 0 ? ALL : List.of(args)) {
        switch (part) {
          case "languages" -> languages();
          case "time" -> time(model);
          default -> score(part, LongTextSets.first(rows(part), ROWS), model, ranker);
        }
      }
    }
  }

  private static List<Example> rows(String set) {
    return switch (set) {
      case "copies" -> LongTextSets.copies(LongTextSets.read("wice", "dev"), 0);
      case "iac", "handeset" -> LongTextSets.reportedHalf(set);
      case "iac_choosing" -> LongTextSets.choosingHalf("iac");
      case "off_topic" -> LongTextSets.offTopic(LongTextSets.choosingHalf("iac"));
      case "basil", "persent" -> LongTextSets.read(set, "train");
      case "wice_train" -> LongTextSets.read("wice", "train");
      case "copies_train" -> LongTextSets.copies(LongTextSets.read("wice", "train"), 0);
      case "scifact" -> LongTextSets.shuffled(SciFactQuality.read("dev").examples());
      default -> LongTextSets.read(set, "dev");
    };
  }

  private static void score(String set, List<Example> rows, ShippedModel model, Ranker ranker) {
    double start = BenchData.cpuSeconds();
    List<Prediction> answers = model.read(rows.stream().map(Example::query).toList(), ranker);
    // WiCE says only whether a page supports its claim.
    BiPredicate<Polarity, Polarity> agree =
        (a, b) -> set.startsWith("wice") ? (a == Polarity.FAVOR) == (b == Polarity.FAVOR) : a == b;
    Map<String, Integer> confusion = new TreeMap<>();
    int right = 0;
    for (int i = 0; i < rows.size(); i++) {
      Polarity gold = rows.get(i).label().polarity();
      Polarity given = answers.get(i).label().polarity();
      confusion.merge(gold + ">" + given, 1, Integer::sum);
      right += agree.test(gold, given) ? 1 : 0;
    }
    System.out.printf(
        Locale.ROOT,
        "%s: %d of %d, %.3f; %s; %.0f CPU seconds%n",
        set,
        right,
        rows.size(),
        (double) right / rows.size(),
        confusion,
        BenchData.cpuSeconds() - start);
  }

  /** Counts the rows that go to the multilingual model. */
  private static void languages() {
    for (String file :
        List.of(
            "covid19/dev", "ukp/dev", "tweeteval/test", "xstance/dev", "dast/dev", "persian/dev")) {
      try (Table table =
          Table.open(BenchData.path(file + (file.startsWith("tweet") ? ".jsonl" : ".jsonl.gz")))) {
        Map<Boolean, Long> rows =
            table
                .rows()
                .map(row -> Query.of(row.text("text"), Topic.of(row.get("target"))))
                .collect(Collectors.partitioningBy(Languages::isEnglish, Collectors.counting()));
        System.out.printf("%s: %d English, %d other%n", file, rows.get(true), rows.get(false));
      }
    }
  }

  /** Each measurement has pages of its own, so that no vector is remembered. */
  private static void time(StanceModel model) {
    List<Query> posts =
        LongTextSets.read("covid19", "dev").stream().limit(100).map(Example::query).toList();
    StanceModel bare = Remembered.onePass();
    for (int round = 0; round < 2; round++) {
      String name = round == 0 ? "100 posts (warm-up)" : "100 posts";
      timed(name + ", the network alone", () -> bare.predict(posts));
      timed(name, () -> model.predict(posts));
    }
    bare.close();
    List<Example> pages = LongTextSets.read("wice", "train");
    Claim claim = (Claim) pages.get(0).query().target();
    String all =
        pages.stream().skip(30).map(LongTextQuality::text).collect(Collectors.joining("\n"));
    List<String> words = List.of(all.split(" ", -1));
    int at = 0;
    for (int length : new int[] {5000, 5000, 50_000}) {
      String text = String.join(" ", words.subList(at, at + length)) + "\n" + claim.text();
      timed(length + " words" + (at == 0 ? " (warm-up)" : ""), () -> model.predict(text, claim));
      at += length;
    }
    at = 1;
    for (int count : new int[] {2, 20}) {
      List<Example> own = pages.subList(at, at + count);
      Map<String, Document> sources = new LinkedHashMap<>();
      own.forEach(page -> sources.put(page.id(), page.query().document()));
      List<Claim> claims =
          List.of(
              (Claim) own.get(0).query().target(),
              (Claim) own.get(1).query().target(),
              (Claim) LongTextSets.copies(own, 0).get(0).query().target());
      timed("3 claims, " + count + " sources", () -> Verification.of(model, sources, claims));
      at += count;
    }
  }

  private static String text(Example row) {
    return row.query().document().text();
  }

  private static void timed(String name, Runnable work) {
    double start = BenchData.cpuSeconds();
    work.run();
    System.out.printf(Locale.ROOT, "%s: %.2f CPU seconds%n", name, BenchData.cpuSeconds() - start);
  }
}

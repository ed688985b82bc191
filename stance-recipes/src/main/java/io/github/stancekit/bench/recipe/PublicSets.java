package io.github.stancekit.bench.recipe;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.Claim;
import io.github.stancekit.Document;
import io.github.stancekit.Frame;
import io.github.stancekit.StanceObject;
import io.github.stancekit.Topic;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.english.LabelWord;
import io.github.stancekit.internal.files.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the public sets as rows for a mix, keeping apart what must not be trained on. */
final class PublicSets {
  private static final String UNSEEN_TARGET = "Feminist Movement";
  private static final int LEAD_WORDS = 90;

  private PublicSets() {}

  static List<Row> table(String file) {
    try (Table table = Table.open(BenchData.path(file))) {
      return table.rows().toList();
    }
  }

  private static List<MixRow> pairs(
      String file, Function<String, StanceObject> target, Predicate<Row> keep) {
    return table(file).stream()
        .filter(PublicSets::isWhole)
        .filter(keep)
        .map(row -> pair(row.get("text"), target.apply(row.get("target")), row))
        .toList();
  }

  /** Some sets went through a spreadsheet, which left an error in a few cells. */
  private static boolean isWhole(Row row) {
    return row.find("text").isPresent() && row.find("target").isPresent();
  }

  private static MixRow pair(String text, StanceObject target, Row row) {
    return new MixRow(Document.of(text), target, LabelWord.of(row.get("label")).orElseThrow());
  }

  /** Reads a split of a set in the common layout, whose rows give their target's kind. */
  static List<MixRow> common(String set, String split) {
    return table(set + "/" + split + ".jsonl.gz").stream()
        .filter(PublicSets::isWhole)
        .map(
            row ->
                new MixRow(
                    Document.of(row.get("text")).withContext(row.find("context").orElse("")),
                    row.get("kind").equals("topic")
                        ? Topic.of(row.get("target"))
                        : Claim.of(row.get("target")),
                    LabelWord.of(row.get("label")).orElseThrow()))
        .toList();
  }

  /** Leaves out the rows that its annotators found mild or unclear. */
  static List<MixRow> perspectrum(String split) {
    return pairs(
        "perspectrum/" + split + ".jsonl.gz",
        Claim::of,
        row -> row.get("label5").equals(row.get("label")));
  }

  static List<MixRow> argKp(String split) {
    return pairs("argkp/" + split + ".jsonl.gz", Claim::of, row -> true);
  }

  /** Pairs ArgKP's dev arguments with the key points that they match, and with the other side's. */
  static List<MixRow> keyPoints() {
    Map<String, Row> rows =
        Stream.of("dev", "key_points_dev")
            .flatMap(file -> table("argkp/" + file + ".jsonl.gz").stream())
            .collect(Collectors.toMap(row -> row.get("id"), row -> row));
    List<Row> points = table("argkp/key_points_dev.jsonl.gz");
    List<MixRow> pairs = new ArrayList<>();
    for (Row match : table("argkp/matches_dev.jsonl.gz")) {
      Row argument = Objects.requireNonNull(rows.get(match.get("arg_id")));
      Document text = Document.of(argument.get("text"));
      List<Row> opposed =
          points.stream()
              .filter(point -> point.get("target").equals(argument.get("target")))
              .filter(point -> !point.get("label").equals(argument.get("label")))
              .toList();
      if (match.number("label") == 1) {
        Row point = Objects.requireNonNull(rows.get(match.get("key_point_id")));
        pairs.add(new MixRow(text, Frame.of(point.get("text")), LabelWord.FAVOR));
        Row other = opposed.get(pairs.size() / 2 % opposed.size());
        pairs.add(new MixRow(text, Frame.of(other.get("text")), LabelWord.AGAINST));
      }
    }
    return pairs;
  }

  /** Leaves out ArgKP's own rows, and every row on a topic of its dev or test split. */
  static List<MixRow> valueEval() {
    Set<StanceObject> held =
        Stream.concat(argKp("dev").stream(), argKp("test").stream())
            .map(MixRow::target)
            .collect(Collectors.toSet());
    return Stream.of("train", "dev")
        .flatMap(
            split ->
                pairs(
                    "valueeval/" + split + ".jsonl.gz",
                    Claim::of,
                    row -> row.find("argkp_split").isEmpty())
                    .stream())
        .filter(row -> !held.contains(row.target()))
        .toList();
  }

  static List<MixRow> vast(String split) {
    return pairs("vast/" + split + ".jsonl.gz", Topic::of, row -> true);
  }

  static List<MixRow> tweets(String split) {
    return pairs(
        "tweeteval/" + split + ".jsonl",
        StanceObject::guess,
        row -> !row.get("target").equals(UNSEEN_TARGET));
  }

  /** Returns the training split's rows on the one target that is never trained on. */
  static List<MixRow> unseenTweets() {
    return pairs(
        "tweeteval/train.jsonl", Topic::of, row -> row.get("target").equals(UNSEEN_TARGET));
  }

  /** Keeps the shorter texts, which teach as much for less. */
  static List<MixRow> chatStance() {
    return pairs(
        "chatstance/train.jsonl.gz", StanceObject::guess, row -> row.get("text").length() < 400);
  }

  static List<MixRow> arc(String split) {
    return pairs("arc/" + split + ".jsonl.gz", Claim::of, row -> true);
  }

  static List<MixRow> entailment() {
    return pairs("nli_mnli_taxinli/all.jsonl.gz", Claim::of, row -> true);
  }

  static List<MixRow> arabicHeadlines() {
    return pairs("ans/train.jsonl.gz", Claim::of, row -> true);
  }

  static List<MixRow> swissAnswers() {
    return pairs("xstance/dev.jsonl.gz", Claim::of, row -> true);
  }

  /** Keeps the rows on which two or more annotators voted, all alike. */
  static List<MixRow> climateFever() {
    return pairs(
        "climate_fever/test.jsonl.gz",
        Claim::of,
        row -> {
          List<String> votes = new ArrayList<>();
          Json.parse(row.get("votes"), "votes").forEach(vote -> votes.add(vote.asText("")));
          votes.removeIf(String::isEmpty);
          return votes.size() > 1 && Set.copyOf(votes).size() == 1;
        });
  }

  /**
   * Pairs headlines with the leads of articles. Every fourth article is held out. An unrelated pair
   * is kept only if it shares words, as the others are too easy to learn from.
   */
  static List<MixRow> fnc(boolean heldOut) {
    Map<String, String> leads =
        table("fnc1/bodies_train.jsonl.gz").stream()
            .filter(row -> (row.number("id") % 4 == 0) == heldOut)
            .collect(
                Collectors.toMap(
                    row -> row.get("id"),
                    row ->
                        Arrays.stream(row.get("text").split("\\s+"))
                            .limit(LEAD_WORDS)
                            .collect(Collectors.joining(" "))));
    return table("fnc1/train.jsonl.gz").stream()
        .filter(row -> leads.containsKey(row.get("body_id")))
        .map(
            row ->
                pair(leads.getOrDefault(row.get("body_id"), ""), Claim.of(row.get("target")), row))
        .filter(
            row ->
                row.label() != LabelWord.UNRELATED
                    || sharedWords(row.document().text(), row.target().text()) > 0)
        .toList();
  }

  /**
   * Pairs claims with their evidence and the sentence before it or, where there is none, with the
   * sentences most like the claim. Every third claim is held out.
   */
  static List<MixRow> sciFact(boolean heldOut) {
    return abstracts(heldOut)
        .map(row -> pair(passage(row), Claim.of(row.get("target")), row))
        .toList();
  }

  /** Pairs claims with each sentence of their evidence, and with the others that share words. */
  static List<MixRow> sciFactSentences() {
    List<MixRow> pairs = new ArrayList<>();
    for (Row row : abstracts(false).toList()) {
      List<String> sentences = sentences(row);
      List<Integer> evidence = evidence(row);
      for (int i = 0; i < sentences.size(); i++) {
        MixRow pair = pair(sentences.get(i), Claim.of(row.get("target")), row);
        if (evidence.contains(i)) {
          pairs.add(pair);
        } else if (sharedWords(sentences.get(i), row.get("target")) > 0) {
          pairs.add(pair.labelled(LabelWord.NEUTRAL));
        }
      }
    }
    return pairs;
  }

  private static Stream<Row> abstracts(boolean heldOut) {
    return table("scifact/train.jsonl.gz").stream()
        .filter(row -> (Integer.parseInt(row.get("id").split("-", -1)[0]) % 3 == 0) == heldOut);
  }

  private static List<String> sentences(Row row) {
    List<String> sentences = new ArrayList<>();
    for (JsonNode span : Json.parse(row.get("sentences"), "sentences")) {
      sentences.add(row.get("text").substring(span.get(0).asInt(), span.get(1).asInt()));
    }
    return sentences;
  }

  private static List<Integer> evidence(Row row) {
    List<Integer> indexes = new ArrayList<>();
    Json.parse(row.get("evidence"), "evidence").forEach(index -> indexes.add(index.asInt()));
    return indexes;
  }

  private static String passage(Row row) {
    List<String> sentences = sentences(row);
    List<Integer> chosen = evidence(row);
    if (chosen.isEmpty()) {
      IntStream.range(0, sentences.size())
          .boxed()
          .sorted(Comparator.comparing(i -> -sharedWords(sentences.get(i), row.get("target"))))
          .limit(2)
          .forEach(chosen::add);
    }
    chosen.add(Math.max(0, chosen.get(0) - 1));
    return chosen.stream().distinct().sorted().map(sentences::get).collect(Collectors.joining(" "));
  }

  /** Counts the words of five letters or more that two texts have in common. */
  static int sharedWords(String one, String other) {
    Set<String> shared = longWords(one);
    shared.retainAll(longWords(other));
    return shared.size();
  }

  private static Set<String> longWords(String text) {
    return Arrays.stream(text.toLowerCase(Locale.ROOT).split("\\P{L}+"))
        .filter(word -> word.length() > 4)
        .collect(Collectors.toCollection(HashSet::new));
  }
}

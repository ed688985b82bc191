package io.github.stancekit.bench.recipe;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.github.stancekit.Document;
import io.github.stancekit.StanceObject;
import io.github.stancekit.internal.english.LabelWord;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Draws the rows of one round of training from many sets, so that none is dominant. */
final class Mix {
  /** Balancing a target's sides multiplies or divides a row's weight by at most this. */
  private static final double MOST_REWEIGHTING = 2.5;

  final Random random;
  final Rewording reword;
  private final double share;
  private final Map<String, List<MixRow>> parts = new LinkedHashMap<>();

  /** Draws {@code share} of each part's full number of rows. */
  Mix(int round, double share) {
    random = new Random(round);
    reword = new Rewording(random);
    this.share = share;
  }

  /** Adds the sets that the default and the multilingual model start from. */
  Mix first(int round, boolean multilingual) {
    List<MixRow> perspectrum = PublicSets.perspectrum("train");
    List<MixRow> valueEval = PublicSets.valueEval();
    List<MixRow> argKp = PublicSets.argKp("train");
    // Long texts cost the most, and the multilingual model has less to gain from English ones.
    int longTexts = multilingual ? 1 : 2;
    add("perspectrum", perspectrum, 3600, 0, reword::claim);
    add("valueeval", valueEval, 2200, 0, reword::claim);
    add("argkp", argKp, 800, 0, reword::claim);
    add("vast", PublicSets.vast("train"), 1500 * longTexts, 0.2, reword::topic);
    add("tweeteval", PublicSets.tweets("train"), 1200 * longTexts, 0.27, reword::tweet);
    add("chatstance", PublicSets.chatStance(), 1600, 0.15, reword::claim);
    add("arc", PublicSets.arc("train"), 400 * longTexts, 0.3, reword::claim);
    add("fnc1", PublicSets.fnc(false), 600 * longTexts, 0.46, row -> row);
    add("scifact", PublicSets.sciFact(false), 250 * longTexts, 0.3, reword::claim);
    add("climate_fever", PublicSets.climateFever(), 1200, 0.33, reword::claim);
    add("mnli", PublicSets.entailment(), 500, 0.25, reword::claim);
    for (String name : List.of("posts", "sentences", "articles", "replies")) {
      addWritten(name, multilingual ? 0.75 : 1.25);
    }
    if (multilingual) {
      add("ans", PublicSets.arabicHeadlines(), 600, 0.05, row -> row);
      addWritten("languages", 3);
    }
    List<MixRow> arguments =
        Stream.of(perspectrum, valueEval, argKp).flatMap(List::stream).toList();
    compose(arguments.stream().filter(row -> row.document().text().length() < 200).toList());
    // These are mostly on the topic with no side, which the public sets lack.
    addWritten("news", multilingual ? 1 : 1.75);
    addWritten("web", multilingual ? 1 : 1.5);
    if (round > 1) {
      addIndirect(round, multilingual);
    }
    return this;
  }

  /** Adds what one round leaves weakest: texts that take a side and never name the target. */
  private void addIndirect(int round, boolean multilingual) {
    addWritten("indirect", multilingual ? 4 : 8);
    if (multilingual) {
      addWritten("answers", round == 2 ? 16 : 6);
    } else {
      add("more_tweets", PublicSets.tweets("train"), 10_000, 0.22, reword::tweet);
      add("scifact_sentences", PublicSets.sciFactSentences(), 4000, 0.45, row -> row);
    }
  }

  List<MixRow> rows() {
    return parts.values().stream().flatMap(List::stream).toList();
  }

  /** Returns the number of rows from each source. */
  Map<String, Integer> counts() {
    Map<String, Integer> counts = new LinkedHashMap<>();
    parts.forEach((name, rows) -> counts.put(name, rows.size()));
    return counts;
  }

  /** Draws as many rows for a side as against, and a given share with no side. */
  void add(String name, List<MixRow> set, int full, double sideless, UnaryOperator<MixRow> change) {
    Map<LabelWord, List<MixRow>> byLabel =
        set.stream().collect(groupingBy(MixRow::label, TreeMap::new, toList()));
    List<MixRow> drawn = new ArrayList<>();
    for (List<MixRow> rows : byLabel.values()) {
      double part = rows.get(0).hasSide() ? (1 - sideless) / 2 : sideless / (byLabel.size() - 2);
      drawn.addAll(draw(rows, full * part));
    }
    parts.put(name, balanced(drawn).stream().map(change).toList());
  }

  void put(String name, List<MixRow> rows) {
    parts.put(name, rows);
  }

  /** Returns the source of each of {@link #rows}. */
  List<String> sources() {
    return parts.entrySet().stream()
        .flatMap(part -> Collections.nCopies(part.getValue().size(), part.getKey()).stream())
        .toList();
  }

  private void addWritten(String name, double repeats) {
    List<MixRow> rows = WrittenRows.read(name, false);
    parts.put(name, draw(rows, rows.size() * repeats));
  }

  int scaled(double full) {
    return (int) Math.round(full * share);
  }

  List<MixRow> draw(List<MixRow> rows, double full) {
    return exactly(rows, scaled(full));
  }

  /** Repeats a row only once all have been drawn. */
  List<MixRow> exactly(List<MixRow> rows, int count) {
    List<MixRow> drawn = new ArrayList<>();
    while (drawn.size() < count) {
      List<MixRow> shuffled = new ArrayList<>(rows);
      Collections.shuffle(shuffled, random);
      drawn.addAll(shuffled.subList(0, Math.min(rows.size(), count - drawn.size())));
    }
    return drawn;
  }

  /** Weighs the two sides of each target alike, where it has both. */
  private static List<MixRow> balanced(List<MixRow> rows) {
    Map<StanceObject, List<MixRow>> byTarget =
        rows.stream().filter(MixRow::hasSide).collect(groupingBy(MixRow::target));
    return rows.stream()
        .map(
            row -> {
              List<MixRow> all = byTarget.getOrDefault(row.target(), List.of());
              long same = all.stream().filter(other -> other.label() == row.label()).count();
              return same == 0 || same == all.size()
                  ? row
                  : row.times(
                      Math.max(
                          1 / MOST_REWEIGHTING,
                          Math.min(MOST_REWEIGHTING, all.size() / 2.0 / same)));
            })
        .toList();
  }

  /** Makes rows of the kinds that no set has, out of short arguments. */
  private void compose(List<MixRow> arguments) {
    Map<StanceObject, List<MixRow>> byTarget =
        arguments.stream().collect(groupingBy(MixRow::target));
    List<String> agree = WrittenRows.phrases("agree");
    List<String> disagree = WrittenRows.phrases("disagree");
    List<String> ask = WrittenRows.phrases("ask");
    List<String> both = WrittenRows.phrases("both");
    List<String> alternatives = WrittenRows.phrases("alternatives");
    List<MixRow> made = new ArrayList<>();
    for (MixRow row : draw(arguments, 800)) {
      StanceObject other = reword.pick(arguments).target();
      if (PublicSets.sharedWords(
              other.text().replace("should", ""), row.target().text() + " " + row.document().text())
          == 0) {
        made.add(row.about(other).labelled(LabelWord.UNRELATED));
      }
    }
    for (MixRow row : draw(arguments, 450)) {
      MixRow other = reword.pick(byTarget.getOrDefault(row.target(), List.of()));
      if (other.label() != row.label()) {
        made.add(
            row.saying(
                    Document.of(
                        reword
                            .pick(both)
                            .replace("{1}", sentence(row))
                            .replace("{2}", sentence(other))))
                .labelled(LabelWord.COMMENT));
      }
    }
    for (MixRow row : draw(arguments, 900)) {
      String post = row.document().text();
      int kind = random.nextInt(10);
      MixRow other = reword.pick(byTarget.getOrDefault(row.target(), List.of()));
      made.add(
          kind < 3
              ? reply(row, reword.pick(agree), post)
              : kind < 7
                  ? reply(row, reword.pick(disagree), post).flipped()
                  : kind < 8
                      ? reply(row, reword.pick(ask), post).labelled(LabelWord.COMMENT)
                      : reply(other, other.document().text(), post));
    }
    // With no post to answer, a bare reply has no stance.
    for (MixRow row : draw(arguments, 120)) {
      made.add(
          reply(row, reword.pick(random.nextBoolean() ? agree : disagree), "")
              .labelled(LabelWord.NEUTRAL));
    }
    made.replaceAll(reword::claim);
    draw(arguments, 400).forEach(row -> made.addAll(reword.alternatives(row, alternatives)));
    parts.put("composed", made);
  }

  static MixRow reply(MixRow row, String text, String post) {
    return row.saying(Document.of(text).withContext(post));
  }

  static String sentence(MixRow row) {
    return Rewording.small(row.document().text().strip()).replaceFirst("[.!]*$", ".");
  }
}

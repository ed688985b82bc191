package io.github.stancekit.internal.targets;

import io.github.stancekit.Encoder;
import io.github.stancekit.internal.english.Terms;
import io.github.stancekit.internal.frames.Names;
import io.github.stancekit.internal.passages.UnitVectors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What a corpus keeps naming, each with all its spellings. */
public final class CandidateTargets {
  /** So many of the most used phrases are compared with each other. */
  private static final int MOST_PHRASES = 400;

  /**
   * Phrases that share a stem are one target from this cosine, as "feminism" and "feminists" are.
   */
  private static final double SAME = 0.78;

  /** The words in which two phrases differ must be this alike, as "power" and "energy" are. */
  private static final double SAME_WORD = 0.55;

  /** A short name stands for the full name that has this share of all that hold it. */
  private static final double DOMINANT = 0.6;

  /** A longer spelling names the target if it has this share of the uses of the commonest. */
  private static final double FULL_NAME = 0.15;

  private final NounPhrases phrases;
  private final Encoder encoder;
  private final Map<String, float[]> vectors;
  private final Map<String, String> nameByKey = new HashMap<>();

  /** Finds what a sample of passages names at least so many times. */
  public CandidateTargets(List<String> sample, int least, Encoder encoder) {
    this.encoder = encoder;
    phrases = new NounPhrases(sample, least);
    List<Phrase> nouns = phrases.nouns().stream().limit(MOST_PHRASES).toList();
    List<Entry> entries = nouns.stream().map(Entry::of).toList();
    vectors = UnitVectors.encode(encoder, entries.stream().map(Entry::text).toList());
    Map<Entry, List<Entry>> groups = new HashMap<>();
    entries.forEach(entry -> groups.put(entry, new ArrayList<>(List.of(entry))));
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      List<Entry> commoner = entries.subList(0, i);
      commoner.stream()
          .filter(other -> isVariant(entry, other))
          .max(Comparator.comparingDouble(other -> cosine(entry.text, other.text)))
          .ifPresent(other -> join(groups, entry, other));
      fullName(entry, entries).ifPresent(other -> join(groups, entry, other));
    }
    groups.forEach((entry, group) -> nameByKey.put(entry.phrase.key, name(group)));
  }

  private record Entry(Phrase phrase, String text, List<String> words, Set<String> stems) {
    static Entry of(Phrase phrase) {
      List<String> words = Terms.words(phrase.spelling());
      return new Entry(phrase, phrase.spelling(), words, Terms.stems(words));
    }
  }

  private static void join(Map<Entry, List<Entry>> groups, Entry one, Entry other) {
    List<Entry> into = Objects.requireNonNull(groups.get(other));
    if (!into.contains(one)) {
      for (Entry member : Objects.requireNonNull(groups.get(one))) {
        into.add(member);
        groups.put(member, into);
      }
    }
  }

  /** Vectors alone would join opposites, such as "Democrats" and "Republicans". */
  private boolean isVariant(Entry one, Entry other) {
    boolean names = one.phrase.isName() && other.phrase.isName();
    if (Collections.disjoint(one.stems, other.stems)
        || (names && !one.stems.equals(other.stems))
        || cosine(one.text, other.text) < SAME) {
      return false;
    }
    String own = without(one, other);
    String others = without(other, one);
    if (own.isEmpty() || others.isEmpty()) {
      return true;
    }
    // "Obama administration" and "Trump administration" differ in a name.
    boolean plain =
        Character.isLowerCase(one.text.charAt(0)) && Character.isLowerCase(other.text.charAt(0));
    return plain && cosine(own, others) >= SAME_WORD;
  }

  private static String without(Entry entry, Entry other) {
    return entry.words.stream()
        .filter(word -> !other.stems.contains(Terms.stem(word)))
        .collect(Collectors.joining(" "));
  }

  /** Finds the full name of which this is the first word, the last or the initials. */
  private Optional<Entry> fullName(Entry part, List<Entry> entries) {
    if (!part.phrase.isName() || part.text.contains(" ") || Names.isPlace(part.text)) {
      return Optional.empty();
    }
    List<Entry> holders =
        entries.stream()
            .filter(full -> full.text.contains(" "))
            .filter(
                full ->
                    initials(full.text).equals(part.text.replace(".", ""))
                        || (full.phrase.isName()
                            && full.words.size() == 2
                            && full.words.containsAll(part.words)))
            .toList();
    int uses = holders.stream().mapToInt(full -> full.phrase.uses).sum();
    return holders.stream()
        .filter(full -> full.phrase.uses >= DOMINANT * uses)
        .filter(full -> cosine(part.text, full.text) >= SAME_WORD)
        .findFirst();
  }

  private static String initials(String name) {
    return name.replaceAll("\\b(of|for|on|at) ", "")
        .replaceAll("(\\S)\\S*\\s*", "$1")
        .toUpperCase(Locale.ROOT);
  }

  private double cosine(String one, String other) {
    return UnitVectors.dot(vector(one), vector(other));
  }

  private float[] vector(String text) {
    return vectors.computeIfAbsent(text, t -> UnitVectors.unit(encoder.encode(List.of(t)).get(0)));
  }

  /** Prefers a full name to a part, and a cause to its followers, if it is used enough. */
  private static String name(List<Entry> group) {
    int most = group.stream().mapToInt(entry -> entry.phrase.nounUses()).max().orElseThrow();
    return group.stream()
        .filter(
            entry -> entry.phrase.nounUses() >= (entry.phrase.isName() ? FULL_NAME : 0.5) * most)
        .max(
            Comparator.comparing(
                    (Entry entry) -> entry.text.contains(" ") || entry.text.endsWith("ism"))
                .thenComparingInt(entry -> entry.phrase.nounUses())
                .thenComparing(Entry::text))
        .orElseThrow()
        .text;
  }

  /** Returns the names of the candidates that a passage mentions, in any of their spellings. */
  public Set<String> in(String passage) {
    return phrases.keysIn(passage).stream()
        .map(nameByKey::get)
        .filter(Objects::nonNull)
        .collect(Collectors.toSet());
  }
}

package io.github.stancekit.taxonomy;

import io.github.stancekit.Polarity;
import io.github.stancekit.internal.english.Terms;
import io.github.stancekit.internal.passages.TermWeights;
import io.github.stancekit.internal.passages.UnitVectors;
import io.github.stancekit.internal.text.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Groups reasons of either side by what they speak of, and names each by its telling words. */
final class Aspects {
  /**
   * Groups merge while their reasons are, on average, this alike once each side's mean is taken
   * out.
   */
  private static final double LEAST_LIKENESS = 0.25;

  private static final int SHORTEST_WORD = 3;

  private final List<Reasons.Reason> reasons;
  private final Set<String> topic;
  private final Map<String, Integer> everywhere;
  private final int statements;
  private final Set<String> taken = new HashSet<>();

  Aspects(List<Reasons.Reason> reasons, Set<String> topic) {
    this.reasons = reasons;
    this.topic = topic;
    List<Set<String>> stems = texts(reasons).stream().map(Terms::stems).toList();
    everywhere = new TermWeights(stems).frequencies();
    statements = stems.size();
  }

  private static List<String> texts(List<Reasons.Reason> some) {
    return some.stream().flatMap(r -> r.members().stream()).map(Reasons.Statement::text).toList();
  }

  /** Clusters by average linkage. Groups, and the reasons in each, keep the order given. */
  List<List<Reasons.Reason>> groups() {
    Map<Polarity, Iterator<float[]>> centred = new EnumMap<>(Polarity.class);
    reasons.stream()
        .flatMap(reason -> reason.members().stream())
        .collect(
            Collectors.groupingBy(
                Reasons.Statement::side,
                Collectors.mapping(Reasons.Statement::vector, Collectors.toList())))
        .forEach((side, vectors) -> centred.put(side, UnitVectors.centred(vectors).iterator()));
    List<float[]> centres = new ArrayList<>();
    List<List<Integer>> groups = new ArrayList<>();
    for (Reasons.Reason reason : reasons) {
      groups.add(new ArrayList<>(List.of(centres.size())));
      Iterator<float[]> own = Objects.requireNonNull(centred.get(reason.statement().side()));
      centres.add(
          UnitVectors.unit(
              UnitVectors.mean(reason.members().stream().map(m -> own.next()).toList())));
    }
    while (mergeClosest(groups, centres)) {
      groups.forEach(Collections::sort);
    }
    return groups.stream().map(group -> group.stream().map(reasons::get).toList()).toList();
  }

  private static boolean mergeClosest(List<List<Integer>> groups, List<float[]> centres) {
    List<float[]> means =
        groups.stream().map(g -> UnitVectors.mean(g.stream().map(centres::get).toList())).toList();
    double best = LEAST_LIKENESS;
    int into = -1;
    int from = -1;
    for (int a = 0; a < means.size(); a++) {
      for (int b = a + 1; b < means.size(); b++) {
        double likeness = UnitVectors.dot(means.get(a), means.get(b));
        if (likeness > best) {
          best = likeness;
          into = a;
          from = b;
        }
      }
    }
    return into >= 0 && groups.get(into).addAll(groups.remove(from));
  }

  /** Returns a name for an aspect, such as "Bullying", that no earlier call gave. */
  String name(List<Reasons.Reason> group) {
    String word = tellingWords(group).findFirst().orElse("aspect");
    int first = word.offsetByCodePoints(0, 1);
    return unique(word.substring(0, first).toUpperCase(Locale.ROOT) + word.substring(first));
  }

  /** Returns an id for a frame, such as "bullying-clothes", that no earlier call gave. */
  String id(Reasons.Reason reason) {
    String words = tellingWords(List.of(reason)).limit(2).collect(Collectors.joining("-"));
    return unique(words.isEmpty() ? "frame" : words);
  }

  private String unique(String name) {
    String free = name;
    for (int n = 2; !taken.add(Texts.key(free)); n++) {
      free = name + "-" + n;
    }
    return free;
  }

  /** Ranks words by how often these reasons use them, and how much more than the others do. */
  private Stream<String> tellingWords(List<Reasons.Reason> some) {
    List<String> texts = texts(some);
    Map<String, String> spellings = new HashMap<>();
    Map<String, Integer> counts = new LinkedHashMap<>();
    for (String text : texts) {
      Set<String> stems = Terms.stems(text);
      stems.removeAll(topic);
      for (String word : Terms.words(text)) {
        String stem = Terms.stem(word);
        if (word.length() >= SHORTEST_WORD && stems.remove(stem)) {
          spellings.putIfAbsent(stem, word);
          counts.merge(stem, 1, Integer::sum);
        }
      }
    }
    ToDoubleFunction<Map.Entry<String, Integer>> telling =
        stem -> {
          double here = (double) stem.getValue() / texts.size();
          double overall = everywhere.getOrDefault(stem.getKey(), 1) / (statements + 1.0);
          return here * Math.log(here / overall);
        };
    return counts.entrySet().stream()
        .sorted(Comparator.comparingDouble(telling).reversed())
        .map(stem -> Objects.requireNonNull(spellings.get(stem.getKey())));
  }
}

package io.github.stancekit.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** A group's articles, by outlet so that outlets can be left out afterwards, and its examples. */
final class Tally {
  private static final int EXAMPLES = 3;

  final String group;

  private final Map<Count, List<Excerpt>> examples = new HashMap<>();

  private final Map<String, List<Integer>> articles = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  Tally(String group) {
    this.group = group;
  }

  /** Takes an article with its number in the {@link Ledger}. */
  void addArticle(String outlet, int number) {
    articles.computeIfAbsent(outlet, name -> new ArrayList<>()).add(number);
  }

  int[] articles(Predicate<String> outlets) {
    return articles.entrySet().stream()
        .filter(entry -> outlets.test(entry.getKey()))
        .flatMap(entry -> entry.getValue().stream())
        .mapToInt(Integer::intValue)
        .sorted()
        .toArray();
  }

  /** Examples are those with the smallest hash: a fair sample that is the same on every run. */
  void offerExample(Opinion opinion) {
    Excerpt excerpt = Excerpt.of(opinion);
    for (Count count : Count.of(opinion)) {
      List<Excerpt> kept = examples.computeIfAbsent(count, c -> new ArrayList<>());
      if (kept.stream().noneMatch(other -> other.rank() == excerpt.rank())) {
        kept.add(excerpt);
        kept.sort(Comparator.comparingInt(Excerpt::rank));
        kept.subList(Math.min(EXAMPLES, kept.size()), kept.size()).clear();
      }
    }
  }

  List<Excerpt> examples(Count count) {
    return examples.getOrDefault(count, List.of());
  }

  /** The named outlets, from most articles to fewest. */
  List<String> outlets() {
    return articles.entrySet().stream()
        .filter(entry -> !entry.getKey().isEmpty())
        .sorted(Comparator.comparingLong(entry -> -entry.getValue().size()))
        .map(Map.Entry::getKey)
        .toList();
  }
}

package io.github.stancekit.internal.frames;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.github.stancekit.internal.english.Terms;
import io.github.stancekit.internal.english.WordList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The people and places that each of a debate's statements is about. A model takes "sanctions must
 * end" to accept "sanctions on Zimbabwe must end", so a text must name one of a statement's names.
 */
public final class Names {
  /** A capitalised word, and in the first group what shows that it starts a sentence. */
  private static final Pattern CAPITALISED =
      Pattern.compile("(^\\W{0,3}|[.!?:\"\u201c]\\W{0,3})?(?<![\\p{L}#@])(\\p{Lu}\\p{Ll}{2,})\\b");

  private static final Set<String> COUNTRIES =
      Stream.of(Locale.getISOCountries())
          .map(code -> new Locale("", code).getDisplayCountry(Locale.US).toLowerCase(Locale.ROOT))
          .collect(Collectors.toSet());

  /** So many letters are shared by "Syria" and "Syrian", or "China" and "Chinese". */
  private static final int SHORTEST_ROOT = 4;

  /** With so many statements, a name that half of them have is the setting of the whole debate. */
  private static final int FEWEST_FOR_A_SETTING = 4;

  private final Map<String, Set<String>> roots = new HashMap<>();

  /** The topic's own words, such as those of "Obamacare repeal", go without saying. */
  public Names(String topic, Collection<String> statements) {
    Set<String> names = new HashSet<>();
    statements.forEach(statement -> names.addAll(certain(statement)));
    Set<String> given = Terms.stems(topic);
    Multiset<String> uses = HashMultiset.create();
    for (String statement : Set.copyOf(statements)) {
      Set<String> own =
          CAPITALISED
              .matcher(statement)
              .results()
              .map(word -> word.group(2).toLowerCase(Locale.ROOT))
              .filter(word -> names.contains(word) && !given.contains(Terms.stem(word)))
              .map(
                  word ->
                      word.substring(
                          0, Math.max(Math.min(word.length(), SHORTEST_ROOT), word.length() - 3)))
              .collect(Collectors.toCollection(HashSet::new));
      roots.put(statement, own);
      uses.addAll(own);
    }
    if (roots.size() >= FEWEST_FOR_A_SETTING) {
      roots.values().forEach(own -> own.removeIf(root -> 2 * uses.count(root) > roots.size()));
    }
  }

  /** Finds the words whose capital neither a sentence's start nor a title's style explains. */
  private static Set<String> certain(String statement) {
    boolean titled =
        Stream.of(statement.split("\\s+")).noneMatch(word -> word.matches("\\p{Ll}{4,}.*"));
    Set<String> names = new HashSet<>();
    for (Matcher found = CAPITALISED.matcher(statement); found.find(); ) {
      String word = found.group(2).toLowerCase(Locale.ROOT);
      boolean plain =
          WordList.FUNCTION_WORD.has(word)
              || DebateWords.COMMON.contains(word)
              || DebateWords.GENERAL.contains(word);
      if (isPlace(word) || (found.group(1) == null && !titled && !plain)) {
        names.add(word);
      }
    }
    return names;
  }

  /** Tells whether a word is the name of a country or a large city. */
  public static boolean isPlace(String word) {
    String lower = word.toLowerCase(Locale.ROOT);
    return COUNTRIES.contains(lower) || WordList.PLACE.has(lower);
  }

  /** Tells whether a statement has no names, or one of these lower-case words is one of them. */
  public boolean areIn(List<String> words, String statement) {
    Set<String> own = roots.getOrDefault(statement, Set.of());
    return own.isEmpty()
        || words.stream().anyMatch(word -> own.stream().anyMatch(word::startsWith));
  }
}

package io.github.stancekit.internal.cells;

import io.github.stancekit.BadInputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Numbers the values of a column in order of first appearance, however each is spelled. */
public final class Categories {
  public static final int LIMIT = 100;

  private final UnaryOperator<String> key;
  private final String tooMany;
  private final List<String> names = new ArrayList<>();
  private final Map<String, Integer> byKey = new HashMap<>();
  private final Map<String, Integer> bySpelling = new HashMap<>();

  /**
   * Spellings with one {@code key} are one category. Past the limit, the message is {@code
   * tooMany}.
   */
  public Categories(UnaryOperator<String> key, String tooMany) {
    this.key = key;
    this.tooMany = tooMany;
  }

  public boolean has(String spelling) {
    return bySpelling.containsKey(spelling) || byKey.containsKey(key.apply(spelling));
  }

  /** Returns a category's number, giving it the next one if it is new. */
  public int number(String spelling) {
    return bySpelling.computeIfAbsent(
        spelling, s -> byKey.computeIfAbsent(key.apply(s), k -> add(s)));
  }

  private int add(String name) {
    if (names.size() == LIMIT) {
      throw new BadInputException(tooMany);
    }
    names.add(name);
    return names.size() - 1;
  }

  /** Each category in the spelling that came first. The list grows as more are added. */
  public List<String> names() {
    return names;
  }
}

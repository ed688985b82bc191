package io.github.stancekit.data;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.text.Texts;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A row's column names, matched whatever their letter case and spacing, and where they come from.
 */
final class Header {
  private static final int AMBIGUOUS = -2;

  final String source;
  final List<String> names;

  /** Whether a comma in a number can only be a decimal mark, as in a file split by semicolons. */
  final boolean decimalComma;

  /** Whether cells may carry the apostrophe that keeps a spreadsheet from running them. */
  final boolean spreadsheet;

  /**
   * For each column, the first number that showed a decimal comma or could hide a thousands dot.
   */
  final Map<String, String> telltales = new ConcurrentHashMap<>();

  private final Map<String, Integer> byKey = new HashMap<>();
  private final Map<String, Integer> asked = new ConcurrentHashMap<>();

  /** The keys that JSON rows lie under, with which a column's name may start. */
  final List<String> wrapper;

  Header(String source, List<String> names) {
    this(source, names, false, false, List.of());
  }

  Header(
      String source,
      List<String> names,
      boolean decimalComma,
      boolean spreadsheet,
      List<String> wrapper) {
    this.wrapper = wrapper;
    this.source = source;
    this.names = List.copyOf(names);
    this.decimalComma = decimalComma;
    this.spreadsheet = spreadsheet;
    for (int i = 0; i < names.size(); i++) {
      byKey.merge(key(names.get(i)), i, (first, second) -> AMBIGUOUS);
    }
  }

  /** Names the columns of a file with no header. */
  static List<String> numbered(int width) {
    return IntStream.rangeClosed(1, width).mapToObj(Integer::toString).toList();
  }

  /** Files joined end to end repeat their header. */
  boolean isRepeatedBy(List<String> cells) {
    return cells.size() == names.size()
        && IntStream.range(0, cells.size())
            .allMatch(i -> Texts.strip(cells.get(i)).equals(names.get(i)))
        && names.stream().skip(1).anyMatch(name -> !name.isEmpty());
  }

  static String key(String name) {
    return Texts.key(Texts.strip(name));
  }

  /** Returns this header with other names, which is {@code last} if that will do. */
  Header renamed(List<String> columns, Header last) {
    return last.source.equals(source) && last.names.equals(columns)
        ? last
        : new Header(source, columns, decimalComma, false, wrapper);
  }

  /** A name may repeat for as long as nothing reads it. */
  boolean has(String name) {
    return byKey.containsKey(key(name));
  }

  /** Returns a column's position, or -1. */
  int indexOf(String name) {
    return asked.computeIfAbsent(name, this::search);
  }

  private int search(String name) {
    int index = byKey.getOrDefault(key(name), -1);
    if (index != AMBIGUOUS) {
      return index;
    }
    if (Collections.frequency(names, name) == 1) {
      return names.indexOf(name);
    }
    throw new BadInputException(
        source + ": two columns are named " + Texts.quote(name) + "; rename one");
  }

  /** Lists the columns, and the given paths into them. */
  String missing(String name, List<String> paths) {
    String present =
        Texts.quoteAll(Stream.concat(names.stream().limit(20), paths.stream().limit(20)));
    return "there is no column "
        + Texts.quote(name)
        + " (found "
        + present
        + "); add it, or name the column to use";
  }
}

package io.github.stancekit.data;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.text.Texts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Where a JSON text keeps its rows, judged from its first object and the columns that the reader
 * knows. An object that has such a column itself is a row, whatever else it holds.
 *
 * @param path the keys above the list of rows, if they are {@link Kind#WRAPPED}
 */
record JsonLayout(Kind kind, List<String> path) {
  enum Kind {
    /** Each object is a row. */
    ROWS,
    /** A list of rows lies under a key, as services and pandas' "table" write it. */
    WRAPPED,
    /** Each value of the object is a row: pandas' "index". */
    KEYED,
    /** Each value is a column: pandas' "columns", or a list for each. */
    COLUMNS,
    /** The names lie apart from lists of values: pandas' "split". */
    SPLIT
  }

  /** A wrapper often has these too. */
  private static final List<String> WEAK = List.of("id", "guid", "title");

  static JsonLayout of(JsonOutline.First first, TableInput input) {
    Optional<String> named = input.options().sheet();
    if (named.isPresent()) {
      return new JsonLayout(Kind.WRAPPED, CellPath.steps(named.get()));
    }
    return new Judge(first, input).layout();
  }

  private record Candidate(List<String> path, JsonOutline list) {
    /** A column may be named with or without the wrapper's keys before it. */
    boolean has(String column) {
      String prefix = this + ".";
      String inner = column.startsWith(prefix) ? column.substring(prefix.length()) : column;
      return list.parts.values().stream()
          .anyMatch(row -> row.at(column) != null || row.at(inner) != null);
    }

    @Override
    public String toString() {
      return String.join(".", path);
    }
  }

  private static final class Judge {
    private final TableInput input;
    private final JsonOutline top;
    private final Collection<JsonOutline> values;
    private final boolean alone;
    private final List<String> strong;
    private final String main;

    Judge(JsonOutline.First first, TableInput input) {
      this.input = input;
      top = first.object();
      values = top.parts.values();
      alone = first.alone();
      List<String> known = input.expected.stream().filter(c -> !WEAK.contains(c)).toList();
      strong = known.isEmpty() ? List.of("text") : known;
      main = strong.get(0);
    }

    JsonLayout layout() {
      JsonOutline own = top.at(main);
      if (values.isEmpty() || (own != null && own.isScalar())) {
        return as(Kind.ROWS);
      }
      if (alone && holds("columns", JsonOutline::isScalar) && holds("data", JsonOutline::isList)) {
        return as(Kind.SPLIT);
      }
      if (alone && isColumns()) {
        return as(Kind.COLUMNS);
      }
      if (own != null) {
        return as(Kind.ROWS);
      }
      return isKeyed() ? as(Kind.KEYED) : wrapped().orElse(as(Kind.ROWS));
    }

    private static JsonLayout as(Kind kind) {
      return new JsonLayout(kind, List.of());
    }

    private boolean holds(String key, Predicate<JsonOutline> item) {
      JsonOutline list = top.parts.get(key);
      return list != null && list.isList() && list.parts.values().stream().allMatch(item);
    }

    private boolean isColumns() {
      JsonOutline first = values.iterator().next();
      if (values.stream().allMatch(JsonOutline::isList)) {
        return (values.size() > 1 || first.size > Short.MAX_VALUE)
            && values.stream()
                .anyMatch(list -> list.size > 0 && list.parts.values().iterator().next().isScalar())
            && lists(top, List.of()).noneMatch(list -> list.has(main));
      }
      // The last column may be known only in part.
      return values.stream()
              .allMatch(
                  column ->
                      column.isObject() && first.parts.keySet().containsAll(column.parts.keySet()))
          && first.at(main) == null
          && (isNumbered(first)
              || (values.size() > 1 && strong.stream().anyMatch(name -> top.at(name) != null)));
    }

    private static boolean isNumbered(JsonOutline object) {
      return !object.parts.isEmpty()
          && object.parts.keySet().stream().allMatch(key -> key.matches("\\d+"));
    }

    private boolean isKeyed() {
      return values.stream().allMatch(JsonOutline::isObject)
          && ((alone && isNumbered(top))
              || ((alone || values.size() == 1)
                  && values.stream().allMatch(row -> row.at(main) != null)));
    }

    private Optional<JsonLayout> wrapped() {
      List<Candidate> lists =
          lists(top, List.of())
              .sorted(
                  Comparator.comparing((Candidate list) -> !list.has(main))
                      .thenComparing(list -> strong.stream().noneMatch(list::has))
                      .thenComparing(list -> list.path.size())
                      .thenComparing(list -> -list.list.size))
              .toList();
      if (lists.isEmpty()) {
        return Optional.empty();
      }
      Candidate best = lists.get(0);
      boolean bare =
          (alone ? strong : input.expected).stream().allMatch(name -> top.at(name) == null);
      // A path that starts well in the object and then fails is a slip, not a sign of a wrapper.
      bare &= best.has(main) || top.at(CellPath.steps(main).get(0)) == null;
      boolean wraps = best.has(main) ? alone || bare : alone && bare && !input.expected.isEmpty();
      if (!wraps) {
        return Optional.empty();
      }
      List<Candidate> rivals = lists.stream().skip(1).filter(list -> list.has(main)).toList();
      String others = Texts.quoteAll(rivals.stream().map(Candidate::toString));
      if (!rivals.isEmpty() && rivals.get(0).path.size() == best.path.size()) {
        throw new BadInputException(
            input.name()
                + " has rows under "
                + Texts.quote(best.toString())
                + " and under "
                + others
                + "; name the key to read (option withSheet "
                + best
                + ")");
      }
      if (!rivals.isEmpty()) {
        input.warn(
            "read the rows under "
                + Texts.quote(best.toString())
                + " and left out those under "
                + others
                + "; name another key if need be (option withSheet)");
      }
      return Optional.of(new JsonLayout(Kind.WRAPPED, best.path));
    }

    /** Finds the lists of objects that lie under keys alone. */
    private static Stream<Candidate> lists(JsonOutline object, List<String> above) {
      return object.parts.entrySet().stream()
          .flatMap(
              part -> {
                List<String> path = new ArrayList<>(above);
                path.add(part.getKey());
                JsonOutline value = part.getValue();
                if (value.isObject()) {
                  return lists(value, path);
                }
                return !value.parts.isEmpty()
                        && value.parts.values().stream().allMatch(JsonOutline::isObject)
                    ? Stream.of(new Candidate(path, value))
                    : Stream.empty();
              });
    }
  }
}

package io.github.stancekit.prevalence;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.internal.text.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.RegularizedBeta;

/**
 * Refuses labels that came with no design, and are plainly not a simple sample of each group. It
 * compares the labelled rows with the corpus in the model's answers, and in every column that has
 * few values. Only so can a stratified sample be told once its chances are lost.
 */
final class SampleBalance {
  /** The most that a simple sample's chance of being refused can be. */
  private static final double FALSE_ALARM = 1e-4;

  private static final int MOST_LEVELS = 250;
  private static final int MOST_COLUMNS = 100;
  private static final int LONGEST_LEVEL = 80;
  private static final int FEWEST_ROWS = 5;

  /** Up to this many groups are also tested one by one. */
  private static final int MOST_APART = 50;

  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d.*");

  /** Each row's value, by its number among the values. The first is the empty cell. */
  private static final class Column {
    final Map<String, Integer> levels = new LinkedHashMap<>(Map.of("", 0));
    byte[] values = new byte[64];
    boolean overflowed;

    void set(int row, String cell) {
      overflowed |= cell.length() > LONGEST_LEVEL || levels.size() > MOST_LEVELS;
      if (!overflowed) {
        String level =
            DATE.matcher(cell).matches()
                ? cell.substring(0, 7)
                : cell.strip().toLowerCase(Locale.ROOT);
        values = row < values.length ? values : Arrays.copyOf(values, 2 * row);
        values[row] = levels.computeIfAbsent(level, name -> levels.size()).byteValue();
      }
    }

    int at(int row) {
      return row < values.length ? Byte.toUnsignedInt(values[row]) : 0;
    }
  }

  /** Of so many labelled rows, how many have a value, and how many should. */
  private record Count(String value, double labelled, double found, double expected) {
    Count plus(Count other) {
      return new Count(
          value, labelled + other.labelled, found + other.found, expected + other.expected);
    }

    /** The binomial tail, which is heavier than that of a draw without replacement from groups. */
    double chance(double rowsPerCluster) {
      double n = labelled / rowsPerCluster;
      double k = (found > expected ? found : labelled - found) / rowsPerCluster;
      double p = found > expected ? expected / labelled : 1 - expected / labelled;
      return k <= 0 || p >= 1 ? 1 : 2 * RegularizedBeta.value(Math.max(0, p), k, n - k + 1);
    }
  }

  private final Set<String> skipped;
  private final Map<String, Column> columns = new LinkedHashMap<>();

  /** The columns with these keys are not compared. */
  SampleBalance(Set<String> skipped) {
    this.skipped = skipped;
  }

  void add(int number, Row row) {
    List<String> names = row.columns();
    List<String> cells = row.cells();
    for (int c = 0; c < Math.min(names.size(), cells.size()); c++) {
      if (columns.size() < MOST_COLUMNS || columns.containsKey(names.get(c))) {
        columns.computeIfAbsent(names.get(c), name -> new Column()).set(number, cells.get(c));
      }
    }
  }

  /**
   * Makes the comparison.
   *
   * @param group a row's group, within which alone the sample need be simple
   * @param inline whether the labels are in the corpus, whose other columns may then be about them
   */
  void check(Observations texts, IntFunction<Object> group, String source, boolean inline) {
    BitSet labelled = texts.drawn();
    Map<Object, IntStream.Builder> members = new HashMap<>();
    texts
        .sampleable()
        .forEach(
            row -> members.computeIfAbsent(group.apply(row), g -> IntStream.builder()).add(row));
    List<int[]> groups = members.values().stream().map(rows -> rows.build().toArray()).toList();
    List<Count> counts = new ArrayList<>();
    // Rows that were labelled apart have only the model's answers in common with the corpus.
    if (labelled.stream().allMatch(texts::inCorpus)) {
      columns.forEach(
          (name, column) -> {
            if (!column.overflowed
                && !skipped.contains(Texts.key(name))
                && !(inline && marksTheSample(column, texts, labelled))) {
              counts.addAll(count(name, column, groups, texts, labelled));
            }
          });
    }
    Column answers = new Column();
    Column sureness = new Column();
    double[] sorted = texts.sampleable().mapToDouble(texts::confidence).sorted().toArray();
    for (int row = 0; row < texts.size(); row++) {
      double p = texts.confidence(row);
      answers.set(row, texts.answer(row));
      sureness.set(
          row,
          p < sorted[sorted.length / 3]
              ? "low"
              : p > sorted[2 * sorted.length / 3] ? "high" : "middling");
    }
    counts.addAll(count("model's answer", answers, groups, texts, labelled));
    counts.addAll(count("model's confidence", sureness, groups, texts, labelled));
    double rowsPerCluster = texts.drawnPerCluster();
    Count worst =
        counts.stream().min(Comparator.comparingDouble(c -> c.chance(rowsPerCluster))).orElse(null);
    if (worst != null && worst.chance(rowsPerCluster) * counts.size() < FALSE_ALARM) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "the labelled rows of %s are not a simple random sample: %.0f of %.0f have the %s, where"
                  + " about %.0f would; give the sheet that they were drawn on too, for its columns"
                  + " inclusion and draw (option labelled), or name what they were drawn by (option"
                  + " groupColumn, option clusterColumn)",
              source,
              worst.found,
              worst.labelled,
              worst.value,
              worst.expected));
    }
  }

  /**
   * A column such as "coder" or "sampled" has one value for the rest, and others for the sample.
   */
  private static boolean marksTheSample(Column column, Observations texts, BitSet labelled) {
    int[] rest = new int[column.levels.size()];
    texts.sampleable().filter(row -> !labelled.get(row)).forEach(row -> rest[column.at(row)]++);
    int usual =
        IntStream.range(0, rest.length).reduce((a, b) -> rest[b] > rest[a] ? b : a).orElse(0);
    long apart = labelled.stream().filter(row -> column.at(row) != usual).count();
    long unlabelledApart = IntStream.of(rest).sum() - (long) rest[usual];
    return unlabelledApart == 0 || (apart == labelled.cardinality() && unlabelledApart < apart);
  }

  private static List<Count> count(
      String name, Column column, List<int[]> groups, Observations texts, BitSet labelled) {
    List<String> levels = List.copyOf(column.levels.keySet());
    Map<Integer, Count> pooled = new LinkedHashMap<>();
    List<Count> counts = new ArrayList<>();
    for (int[] rows : groups) {
      int[] all = new int[levels.size()];
      int[] found = new int[levels.size()];
      for (int row : rows) {
        all[column.at(row)] += texts.inCorpus(row) ? 1 : 0;
        found[column.at(row)] += labelled.get(row) ? 1 : 0;
      }
      double size = IntStream.of(all).sum();
      double n = IntStream.of(found).sum();
      for (int v = 0; v < all.length && n > 0; v++) {
        if (all[v] >= FEWEST_ROWS && all[v] < size) {
          Count count =
              new Count(name + " " + Texts.quote(levels.get(v)), n, found[v], n * all[v] / size);
          pooled.merge(v, count, Count::plus);
          if (groups.size() > 1 && groups.size() <= MOST_APART) {
            counts.add(count);
          }
        }
      }
    }
    counts.addAll(pooled.values());
    return counts;
  }
}

package io.github.stancekit.internal.cells;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.english.AnswerWords;
import io.github.stancekit.internal.text.MissingCells;
import io.github.stancekit.internal.text.Texts;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the tables of annotation projects name their columns and spell their categories. */
public final class Cells {
  public static final List<String> ITEM = List.of("item", "item_id", "id", "guid", "task");
  public static final List<String> WORKER =
      List.of(
          "worker",
          "worker_id",
          "annotator",
          "annotator_id",
          "rater",
          "coder",
          "participant_id",
          "prolific_pid");
  public static final List<String> LABEL = List.of("label", "vote", "rating", "answer");

  private static final Pattern STRAY = Pattern.compile("\\p{Cc}|(?<=\\p{L})\\.$");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(0|[1-9]\\d{0,14})(\\.\\d{1,15}|,\\d{1,2})?(e[-+]?\\d{1,2})?");

  private static final Pattern NUMBER_LIKE =
      Pattern.compile("[-+\u2212]?[\\d.,\\s\\p{Z}]+([eE][-+]?\\d+)?%?");

  /** What Prolific writes in place of a participant's details. */
  private static final Pattern WITHHELD = Pattern.compile("(?i)consent[_ ]revoked|data[_ ]expired");

  private static final int LISTED = 12;

  private Cells() {}

  /** Lists the first few names, for a message. */
  public static String some(List<String> names) {
    return String.join(", ", names.subList(0, Math.min(LISTED, names.size())))
        + (names.size() > LISTED ? " and " + (names.size() - LISTED) + " more" : "");
  }

  /** Whether a cell was meant as a number, however it is spelled. */
  public static boolean looksNumeric(String cell) {
    return NUMBER_LIKE.matcher(cell).matches();
  }

  /** Reads yes/no, true/false and 1/0. */
  public static Optional<Boolean> yesOrNo(String cell) {
    String key = key(cell);
    boolean yes = AnswerWords.YES.contains(key);
    return yes || AnswerWords.NO.contains(key) ? Optional.of(yes) : Optional.empty();
  }

  /** The chosen column, which must exist, or else the first usual one that the table has. */
  public static Optional<String> find(Table table, @Nullable String chosen, List<String> usual) {
    if (chosen != null) {
      table.require(chosen);
      return Optional.of(chosen);
    }
    return usual.stream().filter(table::has).findFirst();
  }

  /** Like {@link #find}, but refuses a table with no such column. */
  public static String column(Table table, @Nullable String chosen, List<String> usual) {
    String column = find(table, chosen, usual).orElse(usual.get(0));
    table.require(column);
    return column;
  }

  /** The names to look for in a header: the usual ones, and those chosen, which may be null. */
  public static String[] expected(Stream<@Nullable String> chosen) {
    return Stream.concat(
            Stream.of(ITEM, WORKER, LABEL).flatMap(List::stream),
            chosen.flatMap(Stream::ofNullable))
        .toArray(String[]::new);
  }

  /** Returns a cell, unless it is empty or stands for no value. */
  public static Optional<String> value(Row row, String column) {
    return row.find(column).filter(cell -> !meansMissing(cell));
  }

  /** Returns a row's cells in the named columns that pass a test. */
  public static Map<String, String> fields(Row row, Predicate<String> wanted) {
    return Maps.toMap(unique(row.columns()).stream().filter(wanted).toList(), row::text);
  }

  /** Leaves out the columns that have no name, or one that another has too. */
  public static List<String> unique(List<String> columns) {
    Multiset<String> counts = HashMultiset.create(columns);
    return columns.stream().filter(name -> !name.isEmpty() && counts.count(name) == 1).toList();
  }

  /** Returns the place of a name that must be listed. The refusal starts with {@code lead}. */
  public static int indexOf(String lead, String name, List<String> names) {
    if (!names.contains(name)) {
      throw new BadInputException(lead + Texts.quote(name) + " is not one of " + names);
    }
    return names.indexOf(name);
  }

  /** Refuses a baseline for a covariate that is not listed. */
  public static void checkBaseline(String covariate, List<String> covariates) {
    if (!covariates.contains(covariate)) {
      throw new BadInputException(
          "a baseline is given for "
              + Texts.quote(covariate)
              + ", which is not one of "
              + covariates);
    }
  }

  public static boolean meansMissing(String cell) {
    return MissingCells.isMissing(cell)
        || (cell.length() >= 12 && WITHHELD.matcher(cell).matches());
  }

  /** What all spellings of a category share. A column with gaps leaves pandas with 1 as 1.0. */
  public static String key(String category) {
    String plain = Normalizer.normalize(category, Normalizer.Form.NFKC).replace('\u2212', '-');
    String key = Texts.key(Texts.strip(STRAY.matcher(plain).replaceAll("")));
    return NUMBER.matcher(key).matches()
        ? new BigDecimal(key.replace(',', '.')).stripTrailingZeros().toPlainString()
        : key;
  }

  /** The most frequent of some words, or of equally frequent ones the first in the alphabet. */
  public static String commonest(Collection<String> words) {
    Multiset<String> counts = TreeMultiset.create(words);
    return Collections.max(counts.elementSet(), Comparator.comparingInt(counts::count));
  }
}

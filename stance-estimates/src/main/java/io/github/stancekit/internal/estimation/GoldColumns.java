package io.github.stancekit.internal.estimation;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.english.LabelWord;
import io.github.stancekit.internal.english.ScaleWords;
import io.github.stancekit.internal.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The columns of one sheet that hold people's labels. Those are the ones named; or else {@code
 * gold} or {@code label}; or, where that is empty or gone, every column of label words that the
 * corpus lacks. Beside two or more of those, {@code gold} settles the rows that it fills.
 */
final class GoldColumns {
  private static final Pattern A_MODELS =
      Pattern.compile("(?i).*(pred|model|machine|auto|llm|gpt|polarity|label.?set|hard.?label).*");

  private final SheetFile sheet;
  private final Optional<String> worker;
  private final Set<String> corpusColumns;

  /** Each is one coder's. */
  final List<String> coders;

  /** Whether the user named them. */
  final boolean chosen;

  private final boolean settled;

  GoldColumns(SheetFile sheet, List<String> named, List<String> corpusColumns) {
    this.sheet = sheet;
    this.corpusColumns = corpusColumns.stream().map(Texts::key).collect(Collectors.toSet());
    Table table = sheet.table;
    worker = Cells.WORKER.stream().filter(table::has).findFirst();
    chosen = !named.isEmpty();
    if (chosen) {
      coders = among(table, named);
      settled = false;
      return;
    }
    String usual = table.has(LabelSheet.GOLD) ? LabelSheet.GOLD : "label";
    List<String> others = sheet.columns.stream().filter(this::isACoders).toList();
    boolean filled = sheet.rows.stream().anyMatch(row -> LabelSheet.word(row, usual).isPresent());
    settled = filled && usual.equals(LabelSheet.GOLD) && others.size() > 1;
    coders = settled || (!filled && !others.isEmpty()) ? others : List.of(usual);
  }

  /** Of several sheets, each may have only some of the columns. A name may hold commas. */
  static List<String> among(Table table, List<String> named) {
    String whole = String.join(",", named);
    List<String> found =
        table.has(whole) ? List.of(whole) : named.stream().filter(table::has).toList();
    if (found.isEmpty()) {
      table.require(named.get(0));
      return named;
    }
    return found;
  }

  private boolean isACoders(String column) {
    String key = Texts.key(column);
    if (corpusColumns.contains(key)
        || Stream.of(sheet.id, sheet.draw, sheet.inclusion)
            .anyMatch(own -> own.filter(column::equalsIgnoreCase).isPresent())
        || A_MODELS.matcher(column).matches()
        || List.of(LabelSheet.GOLD, "label", "text", "title", "target", "context").contains(key)) {
      return false;
    }
    List<String> words =
        sheet.rows.stream().flatMap(row -> LabelSheet.word(row, column).stream()).toList();
    // Flat predictions have a column for each label, which gives away a user's own scheme.
    long labels =
        words.stream()
            .filter(
                word ->
                    LabelWord.of(ScaleWords.plain(word)).isPresent()
                        || corpusColumns.contains(Texts.key(word)))
            .count();
    return 2 * labels > words.size();
  }

  /** Tells whether each row names its coder, so that an id may come again. */
  boolean namesWorkers() {
    return worker.isPresent();
  }

  List<Coders.Vote> votes(Row row) {
    List<Coders.Vote> votes = new ArrayList<>();
    if (settled) {
      LabelSheet.word(row, LabelSheet.GOLD)
          .ifPresent(word -> votes.add(new Coders.Vote(row, LabelSheet.GOLD, word, true)));
    }
    for (String column : coders) {
      LabelSheet.word(row, column)
          .ifPresent(word -> votes.add(new Coders.Vote(row, column, word, false)));
    }
    return votes;
  }

  /** Makes the refusal of a sheet that has no label in these columns. */
  BadInputException empty() {
    String column = coders.get(0);
    String source = sheet.table.source();
    if (!sheet.table.has(column)) {
      return new BadInputException(
          source
              + " has no column gold or label; name the column of true labels (option goldColumn)");
    }
    return new BadInputException(
        source
            + ": no row has a true label in the column "
            + Texts.quote(column)
            + "; fill it in, or name another (option goldColumn)"
            + new OwnLabels(source, sheet.table.columns(), column, chosen)
                .rival(sheet.rows)
                .map(rival -> ", such as " + Texts.quote(rival))
                .orElse(""));
  }
}

package io.github.stancekit.annotation.internal.layouts;

import io.github.stancekit.BadInputException;
import io.github.stancekit.annotation.internal.votes.VoteLabels;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.english.AnswerWords;
import io.github.stancekit.internal.english.ScaleWords;
import io.github.stancekit.internal.text.Texts;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A long table, with a row for each vote, or a wide one, with a column for each worker. */
public final class PlainVotes implements VoteLayout {
  private static final Logger LOG = LoggerFactory.getLogger(PlainVotes.class);

  /** A first column of ids. pandas and R leave it unnamed. */
  private static final Pattern ID_LIKE =
      Pattern.compile("|unnamed:0|\\.\\.\\.1|.*id|index|row|no|nr|#|unit|subject|case|question");

  private final boolean headed;

  public PlainVotes(boolean headed) {
    this.headed = headed;
  }

  @Override
  public void read(Table table, Columns columns, Ballots ballots) {
    if (columns.workers().isEmpty()
        && Cells.find(table, columns.worker(), Cells.WORKER).isPresent()) {
      readLong(table, columns, ballots);
    } else {
      readWide(table, columns, ballots);
    }
  }

  private static void readLong(Table table, Columns columns, Ballots ballots) {
    String item = Cells.column(table, columns.item(), Cells.ITEM);
    String worker = Cells.column(table, columns.worker(), Cells.WORKER);
    String label = Cells.column(table, columns.label(), Cells.LABEL);
    boolean prolific = ProlificVotes.hasStatus(table);
    if (prolific) {
      ballots.recognise("votes by Prolific participants");
    }
    for (Row row : table) {
      if (!prolific || ProlificVotes.counts(row, ballots)) {
        ballots.add(row, () -> row.get(item), () -> row.get(worker), row.text(label));
      }
    }
  }

  private void readWide(Table table, Columns columns, Ballots ballots) {
    checkMatrix(table);
    Optional<String> named = Cells.find(table, columns.item(), Cells.ITEM);
    Optional<String> first =
        table.columns().stream()
            .limit(1)
            .filter(name -> named.isEmpty() && !columns.workers().contains(name))
            .filter(PlainVotes::isIdName)
            .findFirst();
    Optional<String> item = named.or(() -> first);
    WideColumns wide = new WideColumns(table, item.orElse(null), columns.workers());
    long number = 0;
    for (Iterator<Row> rows = table.iterator(); rows.hasNext(); ) {
      Row row = rows.next();
      // By its line, an item keeps its number after one that nobody voted on.
      number = headed ? number + 1 : Math.max(number + 1, row.line());
      String id =
          named.isPresent()
              ? Texts.strip(row.text(named.get()))
              : first.isPresent() ? Texts.strip(row.cells().get(0)) : Long.toString(number);
      if (!rows.hasNext() && AnswerWords.TOTAL.matcher(id).matches()) {
        LOG.warn("{}: the last row holds totals and is left out", table.source());
        break;
      }
      for (String worker : wide.of(row)) {
        String cell = Texts.strip(row.text(worker));
        if (ballots.isVote(cell)) {
          wide.check(row, worker, cell);
        }
        if (!cell.isEmpty()) {
          ballots.add(
              row, () -> id.isEmpty() ? row.get(item.orElseThrow()) : id, () -> worker, cell);
        }
      }
    }
    wide.finish();
  }

  /** A bare matrix has votes where a header would be, and may be split by spaces. */
  private void checkMatrix(Table table) {
    List<String> names = table.columns();
    if (!headed && names.size() == 1) {
      throw new BadInputException(
          table.source()
              + " has one column, where each worker needs one; name what parts the votes"
              + " (option withDelimiter space)");
    }
    if (headed
        && names.size() > 1
        && names.stream().allMatch(n -> VoteLabels.isNumber(n) || ScaleWords.of(n).isPresent())) {
      String doubt =
          table.source()
              + ": the header looks like votes; if it is, say that there is none (option withoutHeader)";
      if (Set.copyOf(names).size() < names.size()) {
        throw new BadInputException(doubt);
      }
      LOG.warn("{}", doubt);
    }
  }

  /** "David" is a worker, and "tweet_id", "TweetId" and "HITID" are not. */
  private static boolean isIdName(String name) {
    return ID_LIKE.matcher(Texts.key(name)).matches() && !name.matches(".*\\p{L}id");
  }
}

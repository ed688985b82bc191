package io.github.stancekit.annotation.internal.layouts;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import com.google.common.collect.Maps;
import com.google.common.collect.PeekingIterator;
import io.github.stancekit.BadInputException;
import io.github.stancekit.annotation.internal.votes.VoteLabels;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.cells.Lists;
import io.github.stancekit.internal.english.AnswerWords;
import io.github.stancekit.internal.english.ScaleWords;
import io.github.stancekit.internal.text.Texts;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A long table, with a row for each vote, or a wide one, with a column for each worker. */
public final class PlainVotes implements VoteLayout {
  private static final Logger LOG = LoggerFactory.getLogger(PlainVotes.class);

  /** A first column of ids. pandas and R leave it unnamed. */
  private static final Pattern ID_LIKE =
      Pattern.compile("|unnamed:0|\\.\\.\\.1|.*id|index|row|no|nr|#|unit|subject|case|question");

  /** What the column of labels is called, also by doccano. */
  private static final List<String> LABEL =
      Lists.concat(Cells.LABEL, List.of("stance", "labels", "cats"));

  private final boolean headed;
  private boolean perWorker;

  public PlainVotes(boolean headed) {
    this.headed = headed;
  }

  @Override
  public void read(Table table, Columns columns, Ballots ballots) {
    Optional<String> worker = Cells.find(table, columns.worker(), Cells.WORKER);
    PeekingIterator<Row> rows = Iterators.peekingIterator(table.iterator());
    if (columns.workers().isEmpty() && worker.isPresent()) {
      readLong(table, rows, columns, row -> row.get(worker.get()), ballots);
      return;
    }
    perWorker =
        columns.workers().isEmpty()
            && rows.hasNext()
            && rows.peek().file().isPresent()
            && Cells.find(table, columns.label(), labels(table)).isPresent()
            && !WideColumns.hasWorkers(table);
    if (perWorker) {
      List<Row> all = ImmutableList.copyOf(rows);
      Map<String, String> names =
          shortNames(all.stream().flatMap(row -> row.file().stream()).distinct().toList());
      ballots.recognise("a file for each worker, " + Cells.some(List.copyOf(names.values())));
      readLong(
          table, all.iterator(), columns, row -> row.file().map(names::get).orElseThrow(), ballots);
    } else {
      readWide(table, rows, columns, ballots);
    }
  }

  /** Tells whether the table that was read had a file for each worker, and so the items' texts. */
  public boolean hadFilePerWorker() {
    return perWorker;
  }

  /** Drops the files' endings and folders, as far as their names still differ. */
  private static Map<String, String> shortNames(List<String> files) {
    String ending = "\\.\\w+(\\.gz)?$";
    return Stream.of("^.*[/\\\\#]|" + ending, "[/\\\\][^/\\\\]*$", "^$")
        .<Map<String, String>>map(extra -> Maps.toMap(files, file -> file.replaceAll(extra, "")))
        .filter(names -> Set.copyOf(names.values()).size() == files.size())
        .findFirst()
        .orElseThrow();
  }

  private static List<String> labels(Table table) {
    return VoteLayout.isSheet(table) ? Lists.concat(LABEL, List.of(GOLD)) : LABEL;
  }

  private static void readLong(
      Table table,
      Iterator<Row> rows,
      Columns columns,
      Function<Row, String> worker,
      Ballots ballots) {
    String item = Cells.column(table, columns.item(), Cells.ITEM);
    String label = Cells.column(table, columns.label(), labels(table));
    boolean prolific = ProlificVotes.hasStatus(table);
    if (prolific) {
      ballots.recognise("votes by Prolific participants");
    }
    while (rows.hasNext()) {
      Row row = rows.next();
      if (!prolific || ProlificVotes.counts(row, ballots)) {
        ballots.add(
            row, () -> row.get(item), () -> worker.apply(row), LabelStudioVotes.choice(row, label));
      }
    }
  }

  private void readWide(Table table, Iterator<Row> all, Columns columns, Ballots ballots) {
    checkMatrix(table);
    Optional<String> named = Cells.find(table, columns.item(), Cells.ITEM);
    Optional<String> first =
        table.columns().stream()
            .limit(1)
            .filter(name -> named.isEmpty() && !columns.workers().contains(name))
            .filter(PlainVotes::isIdName)
            .findFirst();
    Optional<String> item = named.or(() -> first);
    List<Row> sheet = VoteLayout.isSheet(table) ? ImmutableList.copyOf(all) : List.of();
    List<String> coders =
        columns.workers().isEmpty() ? WideColumns.coders(table, sheet, ballots) : List.of();
    WideColumns wide = new WideColumns(table, item.orElse(null), columns.workers(), coders);
    long number = 0;
    for (Iterator<Row> rows = sheet.isEmpty() ? all : sheet.iterator(); rows.hasNext(); ) {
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

package io.github.stancekit.data;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.files.SpooledTexts;
import io.github.stancekit.internal.text.Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's rows, each with the cells of its partner in a second table. Only the second table's
 * keys stay in memory. A row with no partner is kept, with those cells empty.
 */
final class JoinedRecords implements RowSource {
  private static final int BYTES_PER_KEY = 100;

  private final Table table;
  private final TableInput input;
  private final Iterator<Row> rows;
  private final String key;
  private final String partnerName;
  private final List<String> added = new ArrayList<>();
  private final Map<String, Long> firstCell = new HashMap<>();
  private final SpooledTexts cells;
  private Header header;
  private List<String> ownNames = List.of();
  private long seen;
  private long unmatched;
  private String example = "";

  JoinedRecords(Table table, Table partners, TableInput input) throws IOException {
    this.table = table;
    this.input = input;
    rows = table.iterator();
    partnerName = partners.source();
    key = input.options().joinColumn != null ? input.options().joinColumn : shared(partners);
    table.require(key);
    partners.require(key);
    List<Integer> taken = new ArrayList<>();
    for (int i = 0; i < partners.columns().size(); i++) {
      String name = partners.columns().get(i);
      if (isNamed(name) && !Header.key(name).equals(Header.key(key))) {
        taken.add(i);
        added.add(isTheRowsOwn(name) ? "joined_" + name : name);
      }
    }
    cells = input.own(new SpooledTexts());
    index(partners, taken);
    header = headerFor(table.source(), table.columns());
  }

  /** An outlet's id and title are not the post's. A title does belong with a joined text. */
  private boolean isTheRowsOwn(String column) {
    boolean hasText = table.has("text") || input.expected.stream().limit(1).anyMatch(table::has);
    return table.has(column)
        || switch (Header.key(column)) {
          case "id" -> true;
          case "title" -> hasText && !Header.key(key).equals("id");
          default -> false;
        };
  }

  /** The index that pandas writes has no name, and joins nothing. */
  private static boolean isNamed(String column) {
    return !Texts.isBlank(column) && !column.startsWith("Unnamed: ");
  }

  private String shared(Table partners) {
    List<String> both =
        table.columns().stream().filter(name -> isNamed(name) && partners.has(name)).toList();
    if (both.size() == 1) {
      return both.get(0);
    }
    throw new BadInputException(
        table.source()
            + " and "
            + partnerName
            + (both.isEmpty()
                ? " share no column; give the key the same name in both"
                : " share the columns "
                    + Texts.quoteAll(both.stream().limit(20))
                    + "; name the key (option joinOn)"));
  }

  private String keyOf(Row row) {
    return Texts.idKey(row.find(key).orElse(""));
  }

  private void index(Table partners, List<Integer> taken) throws IOException {
    long room = Runtime.getRuntime().maxMemory() / 2;
    Header columns = new Header(partnerName, partners.columns());
    for (Row row : partners) {
      String value = keyOf(row);
      if (value.isEmpty()) {
        continue;
      }
      if (firstCell.put(value, cells.size()) != null) {
        throw row.error(
            "the "
                + key
                + " "
                + Texts.quote(value)
                + " is repeated; give each key one row, or swap the two files");
      }
      room -= BYTES_PER_KEY + value.length();
      if (room < 0) {
        throw row.error("the keys would take more than half of the heap; give Java more memory");
      }
      Row aligned = row.rearranged(columns, Map.of());
      for (int position : taken) {
        cells.add((aligned.at(position).isString() ? 's' : 'v') + aligned.text(position));
      }
    }
  }

  private Header headerFor(String source, List<String> own) {
    ownNames = own;
    return new Header(
        source,
        Stream.concat(own.stream(), added.stream()).toList(),
        table.decimalComma(),
        false,
        List.of());
  }

  /** Tells whether a column is the second table's. */
  boolean adds(String column) {
    return !table.has(column);
  }

  @Override
  public List<String> columns() {
    return Stream.concat(table.columns().stream(), added.stream()).toList();
  }

  @Override
  public @Nullable Row next() throws IOException {
    if (!rows.hasNext()) {
      if (unmatched > 0) {
        input.warn(
            unmatched
                + " of "
                + seen
                + " rows found no partner in "
                + partnerName
                + ", the first with the "
                + key
                + " "
                + Texts.quote(example));
      }
      return null;
    }
    Row row = rows.next();
    if (row.isMalformed()) {
      return row;
    }
    seen++;
    if (!row.columns().equals(ownNames) || !row.header.source.equals(header.source)) {
      header = headerFor(row.header.source, row.columns());
    }
    List<String> values = new ArrayList<>();
    BitSet notStrings = new BitSet();
    for (int i = 0; i < ownNames.size(); i++) {
      notStrings.set(i, !row.at(i).isString());
      values.add(row.at(i).text());
    }
    Long first = firstCell.get(keyOf(row));
    for (int i = 0; i < added.size(); i++) {
      String cell = first == null ? "s" : cells.get(first + i);
      notStrings.set(values.size(), cell.charAt(0) != 's');
      values.add(cell.substring(1));
    }
    String lonely = null;
    if (first == null) {
      example = unmatched++ == 0 ? keyOf(row) : example;
      lonely = "its " + key + " " + Texts.quote(keyOf(row)) + " has no partner in " + partnerName;
    }
    return new Row(header, values, notStrings, row.index(), row.line(), null, lonely).from(row);
  }
}

package io.github.stancekit.data;

import io.github.stancekit.internal.limits.Limits;
import io.github.stancekit.internal.text.Texts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows from lines of cells that are already split, as a workbook's are. */
final class SheetRecords implements RowSource {
  private record Line(List<String> cells, long number) {
    long filled() {
      return cells.stream().filter(cell -> !Texts.isBlank(cell)).count();
    }
  }

  private final Iterator<List<String>> lines;
  private final Deque<Line> ahead = new ArrayDeque<>();
  private final Header header;
  private long number;
  private long index;

  SheetRecords(TableInput input, Iterator<List<String>> lines, String source) {
    this.lines = lines;
    long chars = 0;
    while (ahead.size() <= Dialect.TITLE_LINES && chars < Limits.ROW_CHARS) {
      Line line = read();
      if (line == null) {
        break;
      }
      ahead.add(line);
      chars += line.cells.stream().mapToLong(cell -> cell.length() + 1L).sum();
    }
    boolean list =
        input.options().plainList
            && ahead.stream()
                .filter(line -> line.filled() > 1 || line.equals(ahead.peek()))
                .flatMap(line -> line.cells.stream())
                .noneMatch(input::expects);
    int width = ahead.stream().mapToInt(line -> line.cells.size()).max().orElse(0);
    boolean headed = input.options().hasHeader() && !list;
    header = new Header(source, headed ? takeHeader(input) : Header.numbered(width));
  }

  /** The header has the most known names or, failing that, is the first line wider than a title. */
  private List<String> takeHeader(TableInput input) {
    long widest = ahead.stream().mapToLong(Line::filled).max().orElse(0);
    Line best = null;
    long bestScore = -1;
    for (Line line : ahead) {
      long known = line.cells.stream().filter(input::expects).map(Header::key).distinct().count();
      long score = 2 * known + (2 * line.filled() > widest ? 1 : 0);
      // Names that are merged over two lines stand in both, and the lower has the rest.
      boolean lower =
          best != null && known > 0 && score == bestScore && line.number == best.number + 1;
      if (score > bestScore || lower) {
        best = line;
        bestScore = score;
      }
    }
    if (best == null) {
      return List.of();
    }
    long last = best.number;
    ahead.removeIf(line -> line.number <= last);
    return best.cells.stream().map(Texts::strip).toList();
  }

  private @Nullable Line read() {
    while (lines.hasNext()) {
      Line line = new Line(lines.next(), ++number);
      if (line.filled() > 0) {
        return line;
      }
    }
    return null;
  }

  @Override
  public List<String> columns() {
    return header.names;
  }

  @Override
  public @Nullable Row next() {
    Line line;
    do {
      line = ahead.isEmpty() ? read() : ahead.poll();
    } while (line != null && header.isRepeatedBy(line.cells));
    return line == null ? null : new Row(header, line.cells, ++index, line.number, null);
  }
}

package io.github.stancekit.formats.internal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Removes running heads, running feet and page numbers from a PDF's lines. */
final class PdfMargins {
  private static final Pattern PAGE_NUMBER =
      Pattern.compile(
          "(?i)[-\u2013\u2014\\[( ]*((page|seite|p\u00e1gina|pagina|p\\.) ?)?(\\d{1,4}|[ivx]{1,6})( ?(of|/|von|de|sur) ?\\d{1,4})?[-\u2013\u2014\\]) ]*");

  /** Shares of a page's height: where a head may stand, and where body text seldom does. */
  private static final double NEAR_EDGE = 0.2;

  private static final double MARGIN = 0.08;
  private static final int BAND_LINES = 4;

  private PdfMargins() {}

  static List<PdfLine> removed(List<PdfLine> all) {
    double size = PdfLine.quantile(all, PdfLine::size, 0.5);
    double gap = 1.3 * size * PdfLine.leading(all);
    double narrow = 0.7 * PdfLine.quantile(all, PdfLine::width, 0.5);
    Map<Integer, List<PdfLine>> pages = all.stream().collect(Collectors.groupingBy(PdfLine::page));
    Set<PdfLine> dropped = new HashSet<>();
    List<List<PdfLine>> bands = new ArrayList<>();
    for (List<PdfLine> page : pages.values()) {
      // A stamp that runs up the side.
      double turn = PdfLine.quantile(page, PdfLine::turn, 0.5);
      page.stream().filter(line -> line.turn() != turn).forEach(dropped::add);
      List<PdfLine> down =
          new ArrayList<>(
              page.stream()
                  .filter(line -> line.turn() == turn)
                  .sorted(Comparator.comparingDouble(PdfLine::y))
                  .toList());
      bands.add(band(down, gap, narrow));
      Collections.reverse(down);
      bands.add(band(down, gap, narrow));
    }
    List<PdfLine> edges =
        bands.stream()
            .flatMap(List::stream)
            .distinct()
            .filter(line -> line.size() < 1.25 * size && !NexisExport.isMark(line.text()))
            .toList();
    Map<String, Long> counts =
        edges.stream().collect(Collectors.groupingBy(PdfMargins::key, Collectors.counting()));
    Set<Long> heights = new HashSet<>();
    for (PdfLine line : edges) {
      boolean repeats = counts.getOrDefault(key(line), 0L) > 1;
      // Two pages may well end with the same short sentence.
      if (PAGE_NUMBER.matcher(line.text()).matches()
          || (repeats
              && (line.fromEdge() < MARGIN || !line.endsSentence() || line.size() < 0.95 * size))) {
        dropped.add(line);
        heights.add(Math.round(line.y()));
      }
    }
    // A head that shows once, as a short chapter's does, stands with the others or in the margin.
    for (PdfLine line : edges) {
      boolean inMargin = line.fromEdge() < MARGIN;
      boolean small = line.size() < 0.95 * size;
      boolean numbered = line.text().matches("(?s)" + line.page() + "\\s.*|.*\\s" + line.page());
      boolean isTitle = line.page() == 1 && line.y() < line.pageHeight() / 2 && !small;
      if (pages.size() > 1
          && !isTitle
          && (inMargin
              ? small || numbered || !line.endsSentence()
              : small && heights.contains(Math.round(line.y())))
          && isApart(line, pages, gap)) {
        dropped.add(line);
      }
    }
    return all.stream().filter(line -> !dropped.contains(line)).toList();
  }

  /**
   * Returns the lines at one edge of a page that a gap sets off, or else the short ones in its
   * margin.
   */
  private static List<PdfLine> band(List<PdfLine> inward, double gap, double narrow) {
    int end = 0;
    for (int i = 0; i < Math.min(BAND_LINES, inward.size()); i++) {
      PdfLine line = inward.get(i);
      if (line.fromEdge() > NEAR_EDGE
          || Math.abs(line.y() - inward.get(0).y()) > NEAR_EDGE * line.pageHeight()) {
        break;
      }
      boolean last = i + 1 == inward.size() || Math.abs(inward.get(i + 1).y() - line.y()) > gap;
      end = last || (end == i && line.fromEdge() < MARGIN && line.width() < narrow) ? i + 1 : end;
      if (last && (i + 1 == inward.size() || inward.get(i + 1).fromEdge() >= MARGIN)) {
        break;
      }
    }
    return List.copyOf(inward.subList(0, end));
  }

  /** With narrow margins the body reaches the edge too, but then has lines of its size close by. */
  private static boolean isApart(PdfLine line, Map<Integer, List<PdfLine>> pages, double gap) {
    boolean runsOn = Character.isLowerCase(line.text().charAt(0));
    return !runsOn
        && pages.getOrDefault(line.page(), List.of()).stream()
            .filter(
                other ->
                    Math.abs(other.y() - line.y()) > 1 && Math.abs(other.y() - line.y()) <= gap)
            .allMatch(
                other ->
                    PAGE_NUMBER.matcher(other.text()).matches()
                        || Math.abs(other.size() - line.size()) > 0.05 * line.size());
  }

  private static String key(PdfLine line) {
    return Math.round(line.y() / 4) + line.text().replaceAll("\\d+|\\s+", "");
  }
}

package io.github.stancekit.formats.internal;

import io.github.stancekit.BadInputException;
import java.util.List;
import java.util.function.Predicate;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Reads a page that is a table of rows, as pandas and spreadsheets save one. */
final class HtmlTable {
  private HtmlTable() {}

  /** Returns the table's lines, or none if the page is more than a table with a header. */
  static List<List<String>> lines(Document page, Predicate<String> known) {
    List<Element> tables = page.select("table");
    int inside = tables.stream().mapToInt(table -> table.text().length()).sum();
    List<Element> rows = page.select("tr");
    // Old pages use a table for their layout, but give it no header.
    boolean headed =
        rows.size() > 1
            && (page.selectFirst("thead, th") != null
                || rows.stream()
                    .limit(5)
                    .flatMap(row -> row.children().stream())
                    .map(Element::text)
                    .anyMatch(known));
    if (!headed
        || page.selectFirst("table table") != null
        || page.body().text().length() - inside > Math.min(200, inside)) {
      return List.of();
    }
    if (tables.size() > 1
        || page.selectFirst("tbody [rowspan~=^([2-9]|1\\d)], td[colspan~=^([2-9]|1\\d)]") != null) {
      throw new BadInputException(
          "holds several tables, or merged cells; save the table as .xlsx or CSV");
    }
    return rows.stream()
        .map(row -> row.children().stream().map(WebPage::paragraphs).toList())
        .toList();
  }
}

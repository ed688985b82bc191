package io.github.stancekit.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.html.HtmlEscapers;
import io.github.stancekit.internal.text.Texts;
import java.nio.file.Path;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** One HTML page that loads nothing else and runs no script. All text is escaped. */
public final class HtmlPage {
  /** A drawing in SVG, which a description stands in for where it cannot be seen. */
  public interface Figure {
    /** Returns it as an element of a page. */
    String markup(String description);

    /** Returns it as a file of its own. */
    String document(String description);
  }

  private static final String STYLE =
      """
      body{font:16px/1.5 system-ui,sans-serif;color:#1c2330;background:#fff;max-width:60rem;margin:2rem auto;padding:0 1rem}
      h1{font-size:1.7rem}h2{font-size:1.25rem;margin-top:2.2rem;border-bottom:1px solid #d9dee6}
      table{border-collapse:collapse;margin:1rem 0;font-size:.92rem;font-variant-numeric:tabular-nums}
      th,td{padding:.25rem .7rem;border-bottom:1px solid #e4e8ee;text-align:left}td.n{text-align:right}
      figure{margin:1rem 0}figcaption{color:#566074;font-size:.9rem}svg{max-width:100%;height:auto}
      svg text{font:12px system-ui,sans-serif}svg .heading text{font-weight:600}summary{cursor:pointer}
      """;

  private final String title;
  private final StringBuilder style = new StringBuilder(STYLE);
  private final StringBuilder body = new StringBuilder();
  private final Map<String, byte[]> charts = new LinkedHashMap<>();

  public HtmlPage(String title) {
    this.title = title;
  }

  /** Makes text safe between tags and inside a quoted attribute. */
  public static String escape(String text) {
    return HtmlEscapers.htmlEscaper().escape(Texts.wellFormed(text));
  }

  public HtmlPage heading(String text) {
    return markup("<h2>" + escape(text) + "</h2>");
  }

  public HtmlPage paragraph(String text) {
    return markup("<p>" + escape(text) + "</p>");
  }

  /** Adds a table. Numbers are set right, and doubles to three places. */
  public HtmlPage table(List<String> header, List<? extends List<?>> rows) {
    StringBuilder table = new StringBuilder("<table><tr>");
    header.forEach(name -> table.append("<th>").append(escape(name)).append("</th>"));
    for (List<?> row : rows) {
      table.append("</tr>\n<tr>");
      for (Object cell : row) {
        String text =
            cell instanceof Double d
                ? Double.isFinite(d) ? String.format(Locale.ROOT, "%.3f", d) : "undefined"
                : String.valueOf(cell);
        table
            .append(cell instanceof Number ? "<td class=\"n\">" : "<td>")
            .append(escape(text))
            .append("</td>");
      }
    }
    return markup(table + "</tr></table>");
  }

  public HtmlPage figure(Figure chart, String caption) {
    return figureWith(chart, caption, "");
  }

  /** Adds a chart with a link that saves it under this name. The link holds the whole file. */
  public HtmlPage figure(Figure chart, String caption, String fileName) {
    byte[] file = chart.document(caption).getBytes(UTF_8);
    charts.put(fileName, file);
    return figureWith(
        chart,
        caption,
        " <a download=\"%s\" href=\"data:image/svg+xml;base64,%s\">Save as SVG</a>"
            .formatted(escape(fileName), Base64.getEncoder().encodeToString(file)));
  }

  private HtmlPage figureWith(Figure chart, String caption, String link) {
    return markup(
        "<figure>"
            + chart.markup(caption)
            + "<figcaption>"
            + escape(caption)
            + link
            + "</figcaption></figure>");
  }

  /** Adds markup as it is. The caller passes every user's text through {@link #escape}. */
  public HtmlPage markup(String html) {
    body.append(html).append('\n');
    return this;
  }

  /** Adds the library's own CSS rules. */
  public HtmlPage style(String css) {
    style.append(css);
    return this;
  }

  public String html() {
    return "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
        + "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">"
        + "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">"
        + "<title>"
        + escape(title)
        + "</title><style>"
        + style
        + "</style></head>\n<body><h1>"
        + escape(title)
        + "</h1>\n"
        + body
        + "</body></html>\n";
  }

  /** Writes each chart that was given a name. */
  public void writeCharts(Path folder) {
    charts.forEach(
        (name, file) -> AtomicFile.writeOutput(folder.resolve(name), out -> out.write(file)));
  }

  public void write(Path file) {
    AtomicFile.writeOutput(file, out -> out.write(html().getBytes(UTF_8)));
  }
}

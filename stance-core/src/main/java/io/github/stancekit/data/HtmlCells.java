package io.github.stancekit.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.internal.text.Texts;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.commons.text.translate.CharSequenceTranslator;
import org.jspecify.annotations.Nullable;

/**
 * Reads a cell as a web page if the options say so, and otherwise decodes its entities and warns of
 * any markup.
 */
final class HtmlCells {
  private static final Pattern MARKUP =
      Pattern.compile("(?i)</(p|div|a|span|li|b|i|em|strong|h[1-6]|html)>|<br ?/?>|<p>");

  /** Exports often escape a text twice. */
  private static final Pattern ENTITY =
      Pattern.compile("&(?:amp;)?(#\\d{1,6}|#[xX]\\p{XDigit}{1,5}|[a-zA-Z]\\w{1,7});");

  private static final CharSequenceTranslator ENTITIES =
      StringEscapeUtils.UNESCAPE_HTML4.with(StringEscapeUtils.UNESCAPE_XML);

  record Page(String title, String text) {}

  private final TableInput input;
  private final @Nullable TableFormat format;
  private boolean warned;

  HtmlCells(TableInput input) {
    this.input = input;
    format = input.options().html ? TableFormats.named("html") : null;
  }

  Page read(Row row, String cell) {
    if (format == null || Texts.isBlank(cell)) {
      if (!warned && cell.indexOf('<') >= 0 && MARKUP.matcher(cell).find()) {
        warned = true;
        input.warn(
            "row "
                + row.index()
                + " holds HTML; read the text without its markup (option withHtml)");
      }
      return new Page(
          "", cell.indexOf('&') < 0 ? cell : ENTITY.matcher(cell).replaceAll(HtmlCells::decode));
    }
    // The byte order mark overrides an encoding that the page declares, as it is already decoded.
    byte[] bytes = ('\uFEFF' + Texts.wellFormed(cell)).getBytes(UTF_8);
    TableInput page =
        new TableInput(
            new ByteArrayInputStream(bytes),
            null,
            input.name(),
            // With no header, it is never read as a table, and may be empty.
            TableOptions.defaults().withFormat("html").withoutHeader().quiet(),
            List.of());
    try (RowSource rows = format.read(page)) {
      Row only = Objects.requireNonNull(rows.next());
      return new Page(only.text("title"), only.text("text"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      page.close();
    }
  }

  private static String decode(MatchResult entity) {
    String once = "&" + entity.group(1) + ";";
    String decoded = ENTITIES.translate(once);
    return Matcher.quoteReplacement(
        decoded.equals(once) ? ENTITIES.translate(entity.group()) : decoded);
  }
}

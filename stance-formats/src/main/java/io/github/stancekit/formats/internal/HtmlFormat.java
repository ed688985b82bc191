package io.github.stancekit.formats.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.stancekit.data.RowSource;
import io.github.stancekit.data.TableFormat;
import io.github.stancekit.data.TableInput;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A web page, as a table of one row. */
public final class HtmlFormat implements TableFormat {
  /** For {@code ServiceLoader}. */
  public HtmlFormat() {}

  @Override
  public String name() {
    return "html";
  }

  @Override
  public boolean recognizes(TableInput input) {
    // Past a byte order mark, and the zeros of UTF-16.
    String head =
        new String(input.head(), ISO_8859_1)
            .replace("\0", "")
            .replaceFirst("^[\\s\\xEF\\xBB\\xBF\\xFE\\xFF]+", "")
            .toLowerCase(Locale.ROOT);
    return head.startsWith("<")
        && (FileRows.isPage(input.name().replaceFirst("\\.gz$", ""))
            || Stream.of("<!doctype html", "<html", "<head>", "<body").anyMatch(head::contains));
  }

  @Override
  public RowSource read(TableInput input) {
    return new FileRows(input, List.of(input.name().replaceFirst(".*[/\\\\]", "")));
  }
}

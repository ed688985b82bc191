package io.github.stancekit.internal.charts;

import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Fits users' names into a chart. The reader's font is not known, so widths are generous guesses.
 */
final class Captions {
  static final int LINE = 14;

  private Captions() {}

  static double width(String text) {
    return text.codePoints()
        .mapToDouble(
            c ->
                c >= 0x2E80
                    ? 12.5
                    : "MWmw@%".indexOf(c) >= 0
                        ? 11
                        : Character.isUpperCase(c)
                            ? 8.8
                            : "iljtfr .,:;'/()-".indexOf(c) >= 0 ? 4.2 : 7.1)
        .sum();
  }

  /**
   * Breaks a text into lines. Past the last, its middle is left out, as names often differ at the
   * end.
   */
  static List<String> wrap(String text, double width, int mostLines) {
    String rest = text.replaceAll("[\\s\\p{Cc}]+", " ").strip();
    List<String> lines = new ArrayList<>();
    while (lines.size() < mostLines - 1 && width(rest) > width) {
      int end = 0;
      while (width(rest.substring(0, rest.offsetByCodePoints(end, 1))) <= width) {
        end = rest.offsetByCodePoints(end, 1);
      }
      BreakIterator breaks = BreakIterator.getLineInstance(Locale.ROOT);
      breaks.setText(rest);
      int word = breaks.preceding(Math.min(end + 1, rest.length()));
      end = word > end / 3 ? word : end;
      lines.add(rest.substring(0, end).strip());
      rest = rest.substring(end).strip();
    }
    if (width(rest) > width) {
      int start = rest.length();
      while (width("…" + rest.substring(rest.offsetByCodePoints(start, -1))) <= width) {
        start = rest.offsetByCodePoints(start, -1);
      }
      rest = "…" + rest.substring(start);
    }
    lines.add(rest);
    return lines;
  }
}

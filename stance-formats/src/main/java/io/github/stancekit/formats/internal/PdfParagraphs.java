package io.github.stancekit.formats.internal;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Joins a PDF's lines into paragraphs, across columns and pages, and mends the broken words. */
final class PdfParagraphs {
  private static final Pattern WORD = Pattern.compile("\\p{L}++(?:-\\p{L}++){0,5}");
  private static final Pattern BROKEN = Pattern.compile("(\\p{L}{1,40})[-\u2010\u00AD]$");
  private static final Pattern ITEM =
      Pattern.compile("[\u2022\u25AA\u25CF\uF0B7]|[A-Z][A-Za-z-]+:\\h");

  /** These keep their hyphen, and are seldom a word's first syllables. */
  private static final Set<String> PREFIXES = Set.of("anti", "non", "self", "well");

  private final Set<String> words = new HashSet<>();
  private final double size;
  private final double width;
  private final double leading;

  private PdfParagraphs(List<PdfLine> lines) {
    size = PdfLine.quantile(lines, PdfLine::size, 0.5);
    width = PdfLine.quantile(lines, PdfLine::width, 0.7);
    leading = PdfLine.leading(lines);
    boolean rest = false;
    for (PdfLine line : lines) {
      String whole = BROKEN.matcher(line.text()).replaceFirst("");
      WORD.matcher(whole.toLowerCase(Locale.ROOT))
          .results()
          .skip(rest ? 1 : 0)
          .forEach(word -> words.add(word.group()));
      rest = whole.length() < line.text().length();
    }
  }

  static String of(List<PdfLine> lines) {
    return new PdfParagraphs(lines).join(lines, true);
  }

  private String join(List<PdfLine> lines, boolean hasNotes) {
    StringBuilder text = new StringBuilder();
    // Footnotes and captions that cut into a paragraph come after it.
    List<PdfLine> notes = new ArrayList<>();
    PdfLine last = null;
    for (PdfLine line : lines) {
      if (hasNotes
          && last != null
          && !last.endsSentence()
          && !isSmall(last)
          && isSmall(line)
          && (!notes.isEmpty() || line.y() - last.y() > 1.2 * leading * size)
          && !NexisExport.isMark(line.text())) {
        notes.add(line);
        continue;
      }
      if (last != null && !breaks(last, line)) {
        continueWith(text, last.text(), line.text());
      } else {
        text.append(notes.isEmpty() ? "" : join(notes, false)).append('\n').append(line.text());
        notes.clear();
      }
      last = line;
    }
    return text.append(notes.isEmpty() ? "" : join(notes, false)).toString();
  }

  private boolean isSmall(PdfLine line) {
    return line.size() < 0.92 * size;
  }

  private boolean breaks(PdfLine last, PdfLine line) {
    boolean below = last.page() == line.page() && line.y() > last.y();
    if (NexisExport.isMark(last.text()) || NexisExport.isMark(line.text())) {
      return true;
    }
    if (Character.isLowerCase(line.text().charAt(0)) && !last.endsSentence()) {
      return false;
    }
    if (Math.abs(last.size() - line.size()) > 0.08 * size
        || (below && line.y() - last.y() > 1.2 * leading * line.size())) {
      return true;
    }
    // A line is short by choice if the next word would have fitted on it.
    double room = Math.max(width, below ? line.width() : 0) - last.width();
    double word = line.width() * ((line.text() + " ").indexOf(' ') + 2) / line.text().length();
    if (!last.endsSentence()) {
      return room > Math.max(2 * word, 0.35 * width)
          || (room > word && ITEM.matcher(line.text()).lookingAt());
    }
    return room > word + 0.1 * width
        || (below && line.left() - last.left() > 0.8 * size)
        || ITEM.matcher(line.text()).lookingAt();
  }

  private void continueWith(StringBuilder text, String last, String next) {
    Matcher start = BROKEN.matcher(last);
    Matcher end = WORD.matcher(next);
    if (start.find() && end.lookingAt()) {
      if (next.matches("(?s)(and|or|und|oder) .*")) {
        text.append(' ');
      } else if (last.endsWith("\u00AD") || !isCompound(start.group(1), end.group())) {
        text.setLength(text.length() - 1);
      }
    } else if (!last.matches(
        "(?s).*(\\S[-\u2014/]|[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\u3001\u3002\uFF0C])")) {
      text.append(' ');
    }
    text.append(next);
  }

  /** The document's other words tell "long-term" from "govern-ment". */
  private boolean isCompound(String start, String end) {
    String first = start.toLowerCase(Locale.ROOT);
    String second = end.toLowerCase(Locale.ROOT);
    if (words.contains(first + second)) {
      return false;
    }
    return words.contains(first + "-" + second)
        || PREFIXES.contains(first)
        || (Character.isUpperCase(end.charAt(0)) && !start.equals(start.toUpperCase(Locale.ROOT)))
        || (first.length() > 3
            && second.length() > 3
            && words.contains(first)
            && words.contains(second));
  }
}

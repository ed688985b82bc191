package io.github.stancekit.data;

import io.github.stancekit.internal.text.Texts;
import java.util.regex.Pattern;

/** Keeps a cell from running as a formula in a spreadsheet, by a leading apostrophe. */
final class Formulas {
  private static final Pattern NUMBER = Pattern.compile("[-+]\\d+(\\.\\d+)?");

  /** Some spreadsheets take the full-width signs too. */
  private static final String SIGNS = "=+-@\t\r\uFF1D\uFF0B\uFF0D\uFF20";

  private Formulas() {}

  static String escape(String cell) {
    return risky(cell) ? "'" + cell : cell;
  }

  static String unescape(String cell) {
    return cell.startsWith("'") && risky(cell) ? cell.substring(1) : cell;
  }

  /** Apostrophes are looked past, so that escaping can always be undone. */
  private static boolean risky(String cell) {
    int first = 0;
    while (first < cell.length() && isLeading(cell.charAt(first))) {
      first++;
    }
    return first < cell.length()
        && SIGNS.indexOf(cell.charAt(first)) >= 0
        && !NUMBER.matcher(cell).region(first, cell.length()).matches();
  }

  private static boolean isLeading(char c) {
    boolean unseen =
        Texts.isSpace(c) || Character.isIdentifierIgnorable(c) || Character.isISOControl(c);
    return c == '\'' || (unseen && SIGNS.indexOf(c) < 0);
  }
}

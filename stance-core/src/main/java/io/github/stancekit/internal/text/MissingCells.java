package io.github.stancekit.internal.text;

import java.util.Locale;
import java.util.Set;

/** What R, pandas, SQL, Stata and spreadsheets write for no value. */
public final class MissingCells {
  private static final Set<String> WORDS = Set.of("na", "n/a", "#n/a", "nan", "null", "<na>", ".");

  private MissingCells() {}

  public static boolean isMissing(String cell) {
    return cell.length() <= 4 && WORDS.contains(cell.toLowerCase(Locale.ROOT));
  }
}

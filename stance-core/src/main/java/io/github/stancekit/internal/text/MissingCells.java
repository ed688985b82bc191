package io.github.stancekit.internal.text;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What R, pandas, SQL, Stata and spreadsheets write for no value. */
public final class MissingCells {
  private static final Set<String> WORDS = Set.of("na", "n/a", "#n/a", "nan", "null", "<na>", ".");

  /** What Excel and LibreOffice show for a formula that failed. */
  private static final Pattern ERROR =
      Pattern.compile("#N/A|#NAME\\?|#(DIV/0|VALUE|REF|NUM|NULL|SPILL|CALC|ERROR)!|Err:5\\d\\d");

  private MissingCells() {}

  public static boolean isError(String cell) {
    return (cell.startsWith("#") || cell.startsWith("Err:")) && ERROR.matcher(cell).matches();
  }

  public static boolean isMissing(String cell) {
    return (cell.length() <= 4 && WORDS.contains(cell.toLowerCase(Locale.ROOT))) || isError(cell);
  }
}

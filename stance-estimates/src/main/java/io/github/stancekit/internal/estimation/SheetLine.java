package io.github.stancekit.internal.estimation;

import io.github.stancekit.data.Row;
import io.github.stancekit.internal.text.Texts;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A row of a sheet, without its labels.
 *
 * @param id as it is written now, or "" if the column is gone
 * @param inclusion NaN if the sheet has no chances
 */
record SheetLine(
    Row row, String id, String target, String text, double inclusion, @Nullable DrawCode code) {
  private static final Pattern NUMBER = Pattern.compile("\\d+([.,]\\d+)?([eE]\\+?\\d{1,3})?");

  /**
   * A spreadsheet turns the id 007 into 7, and a long one into 1.2E+18, and its owner may change
   * the letter case of a whole sheet. The code then still finds the row.
   */
  long idHash() {
    return code == null ? DrawCode.idHash(id) : code.idHash();
  }

  boolean isWeighted() {
    return !Double.isNaN(inclusion);
  }

  int round() {
    return code == null ? 0 : code.round().map(DrawCode.Round::number).orElse(0);
  }

  /**
   * Orders the rounds. A draw that keeps out a model's training rows cannot know how many rounds
   * those were of, but it was made from fewer rows than any of them.
   */
  long order() {
    int rows = code == null ? 0 : code.round().map(DrawCode.Round::rows).orElse(0);
    return round() == 0 ? 0 : ((long) round() << Integer.SIZE) - rows;
  }

  /** A sheet or a corpus that names no target fits any. */
  boolean fitsTarget(String other) {
    return target.isEmpty() || other.isEmpty() || Texts.key(target).equals(Texts.key(other));
  }

  /** Tells whether the id is this one, as far as a spreadsheet leaves that to be seen. */
  boolean fitsId(String drawn) {
    if (id.isEmpty() || drawn.equalsIgnoreCase(id)) {
      return true;
    }
    if (!NUMBER.matcher(drawn).matches() || !NUMBER.matcher(id).matches()) {
      return false;
    }
    double exact = Double.parseDouble(drawn.replace(',', '.'));
    double slack = id.matches(".*[eE].*") ? 0.05 : 1e-14;
    return Math.abs(exact - Double.parseDouble(id.replace(',', '.'))) <= slack * exact;
  }
}

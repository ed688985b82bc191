package io.github.stancekit.formats.internal;

import static java.time.format.DateTimeFormatter.ISO_LOCAL_DATE;
import static java.time.format.DateTimeFormatter.ISO_LOCAL_DATE_TIME;
import static java.time.format.DateTimeFormatter.ISO_LOCAL_TIME;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;

/**
 * What a cell's number format says of its meaning. Other formats only change its look.
 *
 * @param digits the width that a format such as 00000 pads an id to
 */
record NumberStyle(boolean date, int digits) {
  private static final Pattern LITERAL =
      Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[[^]]*]|(?i:general)");
  private static final Pattern DATE_LETTER = Pattern.compile("(?i)[dmyhs]");
  private static final Pattern DURATION = Pattern.compile("(?i)\\[(h+|m+|s+)]");
  private static final Pattern BUILT_IN_DATE =
      Pattern.compile("1[4-9]|2[0-27-9]|3[0-6]|4[57]|5[0-8]");
  private static final int LAST_DAY = 2_958_466;

  static NumberStyle of(String id, String code) {
    boolean date =
        DATE_LETTER.matcher(LITERAL.matcher(code).replaceAll("")).find()
            || BUILT_IN_DATE.matcher(id).matches();
    return new NumberStyle(
        date && !DURATION.matcher(code).find(), code.matches("0{2,40}") ? code.length() : 0);
  }

  /** Spells a stored number with no exponent, or as an ISO 8601 date or time. */
  String text(Cell cell) {
    BigDecimal exact = (BigDecimal) cell.getValue();
    double value = exact.doubleValue();
    if (date && value >= 0 && value < LAST_DAY) {
      LocalDateTime moment = cell.asDate();
      return value < 1
          ? ISO_LOCAL_TIME.format(moment)
          : (value % 1 == 0 ? ISO_LOCAL_DATE : ISO_LOCAL_DATE_TIME).format(moment);
    }
    String plain =
        exact.scale() == 0
            ? exact.toString()
            : BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    return plain.length() < digits && value >= 0 && !plain.contains(".")
        ? "0".repeat(digits - plain.length()) + plain
        : plain;
  }
}

package io.github.stancekit.formats.internal;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;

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
  private static final Pattern WHOLE = Pattern.compile("-?\\d+");
  private static final double MILLIS_IN_DAY = 86_400_000;
  private static final int LAST_DAY = 2_958_466;

  static NumberStyle of(String id, String code) {
    boolean date =
        DATE_LETTER.matcher(LITERAL.matcher(code).replaceAll("")).find()
            || BUILT_IN_DATE.matcher(id).matches();
    return new NumberStyle(
        date && !DURATION.matcher(code).find(), code.matches("0{2,40}") ? code.length() : 0);
  }

  /** Spells a stored number with no exponent, or as an ISO 8601 date or time. */
  String text(String stored, boolean from1904) {
    double value = Double.parseDouble(stored);
    if (date && value >= 0 && value < LAST_DAY) {
      return moment(value, from1904);
    }
    String plain =
        WHOLE.matcher(stored).matches()
            ? stored
            : BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    return plain.length() < digits && value >= 0 && !plain.contains(".")
        ? "0".repeat(digits - plain.length()) + plain
        : plain;
  }

  private static String moment(double days, boolean from1904) {
    // Excel counts a 29 February 1900 that never was.
    LocalDate start =
        from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, days < 61 ? 31 : 30);
    LocalDateTime moment =
        start.atStartOfDay().plus(Math.round(days * MILLIS_IN_DAY), ChronoUnit.MILLIS);
    DateTimeFormatter form =
        days < 1
            ? DateTimeFormatter.ISO_LOCAL_TIME
            : moment.toLocalTime().equals(LocalTime.MIDNIGHT)
                ? DateTimeFormatter.ISO_LOCAL_DATE
                : DateTimeFormatter.ISO_LOCAL_DATE_TIME;
    return form.format(moment);
  }
}

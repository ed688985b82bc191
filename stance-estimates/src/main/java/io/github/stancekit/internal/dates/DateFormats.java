package io.github.stancekit.internal.dates;

import io.github.stancekit.BadInputException;
import java.text.ParsePosition;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Strict formatters, of which one must match a whole text. A time and its zone may follow. */
record DateFormats(List<DateTimeFormatter> formats) {
  static final DateFormats ISO =
      new DateFormats(List.of(DateTimeFormatter.ISO_LOCAL_DATE, DateTimeFormatter.ISO_DATE_TIME));

  private static final DateFormats PLAIN =
      of(
          "uuuu-M-d", // 2020-03-25
          "uuuu/M/d", // 2020/3/25
          "uuuu.[ ]M.[ ]d[.]", // 2020. 3. 25.
          "uuuu\u5e74M\u6708d\u65e5", // Chinese and Japanese
          "uuuuMMdd[ HHmmss[X]]", // 20200325T101500Z
          "uuuuMMddHHmmss", // 20200325101500
          "['mar ']d[.][ ][-][/]MMM[ ][-][/]y", // 25-Mar-20; a first "mar" is a Spanish Tuesday
          "d/MMM/uuuu:H:mm:ss", // 25/Mar/2020:10:15:00
          "MMM[ ][-][/]d[ ][-][/]y", // March 25, 2020
          "MMM d H:mm:ss[ XX] uuuu", // Wed Mar 25 10:15:00 +0000 2020
          "uuuu[ ][-][/]MMM[ ][-][/]d"); // 2020 Mar 25

  private static final Pattern SERIAL_DAY = Pattern.compile("\\d{5}(\\.\\d+)?");
  private static final Pattern UNIX_TIME = Pattern.compile("\\d{9,10}(\\.\\d+)?|\\d{13}");
  private static final LocalDate SERIAL_ZERO = LocalDate.of(1899, 12, 30);

  /** The codes of strftime, as Java writes them. */
  private static final Map<String, String> STRFTIME =
      Map.of(
          "%m",
          "MM", "%d", "dd", "%B", "MMMM", "%b", "MMM", "%a", "EEE", "%H", "HH", "%M", "mm", "%S",
          "ss", "%z", "XX", "%y", "y");

  static DateFormats of(String... patterns) {
    return new DateFormats(Stream.of(patterns).map(pattern -> formatter(pattern, false)).toList());
  }

  /** People also write strftime's %d/%m/%Y and a spreadsheet's DD/MM/YYYY or dd/mm/yyyy. */
  static DateFormats given(String pattern) {
    String lower = pattern.replace('Y', 'y').replace('D', 'd').replaceAll("(?<=[dm])T", "'T'");
    String java =
        Pattern.compile("%.")
            .matcher(lower)
            .replaceAll(code -> STRFTIME.getOrDefault(code.group(), "$0"));
    String withMonth = java.contains("M") ? java : java.replaceFirst("(?<![:m])mm?", "MM");
    try {
      return new DateFormats(List.of(formatter(withMonth.replace("/", "[/][.][-]"), true)));
    } catch (IllegalArgumentException | IllegalStateException e) {
      throw new BadInputException("the date format is not valid; write one such as dd/MM/yyyy", e);
    }
  }

  /** A year written as y may have two digits, and then lies from 1969 to 2068, as in POSIX. */
  private static DateTimeFormatter formatter(String pattern, boolean anyWidth) {
    DateTimeFormatterBuilder format = new DateTimeFormatterBuilder().parseCaseInsensitive();
    String[] aroundYear = pattern.split("y+", -1);
    (anyWidth ? format.parseLenient() : format).appendPattern(aroundYear[0]);
    for (int i = 1; i < aroundYear.length; i++) {
      format.appendValueReduced(ChronoField.YEAR, 2, 4, 1969).appendPattern(aroundYear[i]);
    }
    return format
        .appendPattern("[ [H:mm[:ss] VV]") // first, or the "am" of America would be the morning
        .appendPattern("[h[:mm[:ss]][ ]a][H:mm[:ss]][ ][VV]") // 11:30 PM or 23:30, and a region
        .optionalStart()
        .parseLenient()
        .appendOffset("+H", "Z") // +1, +0100 or +01:00
        .optionalEnd()
        .appendPattern("[ VV]") // the UTC of +0000 UTC
        .toFormatter(Locale.US)
        .withResolverStyle(ResolverStyle.STRICT);
  }

  /** Reads what has one meaning, whatever the order of day and month. */
  static Optional<LocalDate> plain(String text, @Nullable ZoneId zone) {
    if (SERIAL_DAY.matcher(text).matches()) {
      return Optional.of(SERIAL_ZERO.plusDays((long) Double.parseDouble(text)));
    } else if (UNIX_TIME.matcher(text).matches()) {
      long number = (long) Double.parseDouble(text);
      Instant time = number < 1e10 ? Instant.ofEpochSecond(number) : Instant.ofEpochMilli(number);
      return Optional.of(LocalDate.ofInstant(time, zone == null ? ZoneOffset.UTC : zone));
    }
    return PLAIN.day(text, zone);
  }

  /** A time that states its zone is moved into the chosen one. Otherwise the day is as written. */
  Optional<LocalDate> day(String text, @Nullable ZoneId zone) {
    for (DateTimeFormatter format : formats) {
      ParsePosition end = new ParsePosition(0);
      if (format.toFormat().parseObject(text, end) instanceof TemporalAccessor parsed
          && end.getIndex() == text.length()) {
        return zone != null && parsed.isSupported(ChronoField.INSTANT_SECONDS)
            ? Optional.of(LocalDate.ofInstant(Instant.from(parsed), zone))
            : Optional.ofNullable(parsed.query(TemporalQueries.localDate()));
      }
    }
    return Optional.empty();
  }
}

package io.github.stancekit.internal.dates;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.text.Texts;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a date in the usual spellings, or in one given pattern. */
public final class Dates {
  /** A cell's date if its first number is the day, the month or the year; null where impossible. */
  public record Reading(
      @Nullable LocalDate dayFirst,
      @Nullable LocalDate monthFirst,
      @Nullable LocalDate yearFirst) {}

  private static final int LONGEST = 80;
  private static final LocalDate SPREADSHEET_EPOCH = LocalDate.of(1899, 12, 30);
  private static final Pattern TIME =
      Pattern.compile(
          "(?:t|\\bat )?(?<![\\d:])(\\d{1,2}):(\\d\\d)(?::\\d\\d(?:[.,]\\d+)?)? ?(?:([ap])\\.?m\\b\\.?)?"
              + " ?(?:(z|utc|gmt)(?![a-z]))? ?([+-]\\d\\d(?::?\\d\\d)?(?!\\d))?(?:\\[.*]| ?\\(.*\\))?");
  private static final Pattern TOKEN = Pattern.compile("\\d+|[a-z]+");
  private static final Pattern DIGITS = Pattern.compile("\\d+(\\.\\d+)?");
  private static final Pattern COMPACT =
      Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)(t?\\d{6}z?|\\.0)?");
  private static final Map<String, Integer> MONTHS = monthNames();
  private static final Pattern WEEKDAY_MAR = Pattern.compile("^mar\\.?,? (?=\\d+ (de )?[a-z]{3})");

  private final @Nullable DateTimeFormatter format;
  private final @Nullable String pattern;
  private final @Nullable ZoneId zone;

  /** The pattern is a {@link DateTimeFormatter} one, or null for the usual spellings. */
  public Dates(@Nullable String pattern, @Nullable ZoneId zone) {
    this.pattern = pattern;
    this.zone = zone;
    try {
      format =
          pattern == null
              ? null
              : new DateTimeFormatterBuilder()
                  .parseCaseInsensitive()
                  .parseLenient()
                  .appendPattern(javaPattern(pattern))
                  .parseDefaulting(ChronoField.ERA, 1)
                  .toFormatter(Locale.ENGLISH)
                  .withResolverStyle(ResolverStyle.STRICT);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          "the date format "
              + Texts.quote(String.valueOf(pattern))
              + " is not valid; write one such as dd/MM/yyyy",
          e);
    }
  }

  /** People also write strftime's %d/%m/%Y and a spreadsheet's DD/MM/YYYY or dd/mm/yyyy. */
  private static String javaPattern(String pattern) {
    String java = pattern;
    String[] strftime =
        "Y yyyy y yy m MM d dd B MMMM b MMM a EEE H HH M mm S ss z XX".split(" ", -1);
    for (int i = 0; i < strftime.length; i += 2) {
      java = java.replace("%" + strftime[i], strftime[i + 1]);
    }
    java = java.replace('Y', 'y').replace('D', 'd').replaceAll("(?<=d)T(?=H)", "'T'");
    return java.contains("M")
        ? java
        : java.replaceFirst("mm", "MM").replaceFirst("(?<![:m])m", "M");
  }

  public Reading read(String cell) {
    Reading reading =
        cell.length() > LONGEST
            ? both(null)
            : format == null ? usual(cell) : both(formatted(cell, format));
    if (reading.dayFirst == null && reading.monthFirst == null && format != null) {
      // A format settles what is ambiguous. It need not forbid what is plain, such as 2020-03-04.
      Reading plain = cell.length() > LONGEST ? reading : usual(cell);
      reading = Objects.equals(plain.dayFirst, plain.monthFirst) ? plain : reading;
    }
    if (reading.dayFirst == null && reading.monthFirst == null) {
      throw new BadInputException(
          "the date "
              + Texts.quote(cell)
              + (pattern == null
                  ? " is not a day that can be read for sure; write it as 2020-03-25, or give its format (option dateFormat)"
                  : " does not fit the format " + Texts.quote(pattern) + "; correct one of them"));
    }
    return reading;
  }

  private @Nullable LocalDate formatted(String cell, DateTimeFormatter formatter) {
    Matcher time = TIME.matcher(cell.toLowerCase(Locale.ROOT));
    boolean timed = time.find();
    for (String text :
        timed
            ? List.of(cell, cell.substring(0, Math.min(cell.length(), time.start())).strip())
            : List.of(cell)) {
      LocalDate date = attempt(() -> day(formatter.parse(text), timed ? time : null));
      if (date != null) {
        return date;
      }
    }
    return null;
  }

  private LocalDate day(TemporalAccessor parsed, @Nullable Matcher time) {
    LocalDate date = LocalDate.from(parsed);
    return shifted(date.getYear() < 100 ? date.withYear(fullYear(date.getYear())) : date, time);
  }

  private Reading usual(String cell) {
    String text = fold(cell);
    Matcher compact = COMPACT.matcher(text);
    if (compact.matches()) {
      return both(
          date(compact.group(1), Integer.parseInt(compact.group(2)), compact.group(3), null));
    }
    if (DIGITS.matcher(text).matches()) {
      return both(counted(text));
    }
    Matcher found = TIME.matcher(text);
    Matcher time = found.find() ? found : null;
    String rest =
        time == null ? text : text.substring(0, time.start()) + " " + text.substring(time.end());
    List<String> numbers = new ArrayList<>();
    List<Integer> months = new ArrayList<>();
    for (Matcher token = TOKEN.matcher(WEEKDAY_MAR.matcher(rest).replaceFirst(""));
        token.find(); ) {
      if (Character.isDigit(token.group().charAt(0))) {
        numbers.add(token.group());
      } else if (MONTHS.containsKey(token.group())) {
        months.add(MONTHS.get(token.group()));
      }
    }
    if (numbers.stream().anyMatch(number -> number.length() > 4)) {
      return both(null);
    }
    if (months.size() == 1 && numbers.size() == 2) {
      int year = numbers.get(0).length() == 4 ? 0 : 1;
      return both(date(numbers.get(year), months.get(0), numbers.get(1 - year), time));
    }
    if (!months.isEmpty() || numbers.size() != 3) {
      return both(null);
    }
    String a = numbers.get(0);
    String b = numbers.get(1);
    String c = numbers.get(2);
    if (a.length() == 4) {
      return both(date(a, Integer.parseInt(b), c, time));
    }
    // With hyphens, a two-digit year comes first as often as last.
    if (c.length() == 2 && rest.contains("-")) {
      return both(null);
    }
    return new Reading(
        date(c, Integer.parseInt(b), a, time),
        date(c, Integer.parseInt(a), b, time),
        date(a, Integer.parseInt(b), c, time));
  }

  /** Reads a spreadsheet's serial day, or Unix time in seconds or milliseconds. */
  private @Nullable LocalDate counted(String number) {
    String whole = number.replaceFirst("\\..*", "");
    return switch (whole.length()) {
      case 5 -> SPREADSHEET_EPOCH.plusDays(Long.parseLong(whole));
      case 9, 10 -> dayOf(Instant.ofEpochSecond(Long.parseLong(whole)));
      case 13 -> dayOf(Instant.ofEpochMilli(Long.parseLong(whole)));
      default -> null;
    };
  }

  private LocalDate dayOf(Instant instant) {
    return LocalDate.ofInstant(instant, zone == null ? ZoneOffset.UTC : zone);
  }

  private @Nullable LocalDate date(String year, int month, String day, @Nullable Matcher time) {
    if (year.length() != 2 && year.length() != 4) {
      return null;
    }
    int number = Integer.parseInt(year);
    return attempt(
        () ->
            shifted(
                LocalDate.of(
                    year.length() == 2 ? fullYear(number) : number, month, Integer.parseInt(day)),
                time));
  }

  /** POSIX's rule for two-digit years. */
  private static int fullYear(int year) {
    return year + (year < 69 ? 2000 : 1900);
  }

  /** Moves a time that states its offset into the chosen zone. Otherwise the day is as written. */
  private LocalDate shifted(LocalDate date, @Nullable Matcher time) {
    if (zone == null || time == null || (time.group(4) == null && time.group(5) == null)) {
      return date;
    }
    int hour = Integer.parseInt(time.group(1));
    hour = time.group(3) == null ? hour : hour % 12 + (time.group(3).equals("p") ? 12 : 0);
    return dayOf(
        date.atTime(LocalTime.of(hour, Integer.parseInt(time.group(2))))
            .toInstant(time.group(5) == null ? ZoneOffset.UTC : ZoneOffset.of(time.group(5))));
  }

  private static @Nullable LocalDate attempt(Supplier<LocalDate> date) {
    try {
      return date.get();
    } catch (DateTimeException e) {
      return null;
    }
  }

  private static Reading both(@Nullable LocalDate date) {
    return new Reading(date, date, date);
  }

  /** Lowers the case, and drops accents and odd spaces. */
  private static String fold(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    return lower.chars().allMatch(c -> c < 128)
        ? lower
        : Normalizer.normalize(lower, Normalizer.Form.NFKD).replaceAll("\\p{M}", "");
  }

  private static Map<String, Integer> monthNames() {
    Map<String, Integer> names = new HashMap<>(Map.of("sept", 9));
    for (String language : List.of("en", "de", "es", "fr", "it", "nl", "pt")) {
      for (Month month : Month.values()) {
        for (TextStyle style : List.of(TextStyle.FULL, TextStyle.SHORT)) {
          String name = month.getDisplayName(style, Locale.forLanguageTag(language));
          names.putIfAbsent(fold(name).replace(".", ""), month.getValue());
        }
      }
    }
    return names;
  }
}

package io.github.stancekit.internal.dates;

import com.google.common.base.Splitter;
import io.github.stancekit.BadInputException;
import java.text.DateFormatSymbols;
import java.text.Normalizer;
import java.text.ParsePosition;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Strict formatters, of which one must match a whole text. A time and its zone may follow. */
record Dates(List<DateTimeFormatter> formats) {
  static final List<Dates> BY_ORDER =
      List.of(
          of("d/M/y|d.[ ]M.[ ]y|d-M-uuuu"), of("M/d/y|M.[ ]d.[ ]y|M-d-uuuu"), of("y/M/d|y.M.d"));
  private static final Dates PLAIN =
      of(
          "uuuu-M-d|uuuu/M/d|uuuu.[ ]M.[ ]d[.]|uuuu\u5e74M\u6708d\u65e5|uuuuMMdd[ HHmmss[X]]"
              + "|['mar ']d[.][ ][-][/]MMM[ ][-][/]y[:H:mm:ss]|MMM[ ][-][/]d[ ][-][/]y"
              + "|MMM d H:mm:ss[ XX] uuuu|uuuu[ ][-][/]MMM[ ][-][/]d|uuuuMMddHHmmss");

  /** Accents, an abbreviation's dot, ordinals, parts of a second, and what repeats an offset. */
  private static final Pattern NOISE =
      Pattern.compile(
          "\\p{M}|(?<=[a-z])\\.|(?<=\\d)(st|nd|rd|th|er|o)\\b|(?<=:\\d\\d)[.,]\\d+"
              + "|(?<=^\\d{4,13})\\.0$|(utc|gmt)(?=[+-])|(?<=:\\d\\d.{0,11}[+-]\\d\\d:?\\d\\d|z) ?[(\\[].*");

  private static final Pattern WORD = Pattern.compile("[a-z]+(-feira|/[a-z][\\w/+-]*)?");
  private static final Pattern GAP = Pattern.compile("( - |[\\s,()|\u00b7\u2022])+");
  private static final Pattern TIME_FIRST = Pattern.compile("^(\\d+:[\\d:]+(?: ?[ap]m)?) (.*)");
  private static final Pattern ANY_ZONE = Pattern.compile("(:\\d\\d( ?[ap]m)?) [a-z]{1,4}[tk]\\b");
  private static final String KNOWN =
      "t=, at=, of=, de=, del=, a=, um=, uhr=, om=, as=, alle=, tues=, thurs=, sept=sep utc=z gmt=z"
          + " est=-0500 edt=-0400 cst=-0600 cdt=-0500 mst=-0700 mdt=-0600 pst=-0800 pdt=-0700"
          + " bst=+0100 cet=+0100 cest=+0200 jst=+0900 et=america/new_york pt=america/los_angeles";
  private static final Map<String, String> WORDS =
      new HashMap<>(Splitter.on(' ').withKeyValueSeparator('=').split(KNOWN));

  static {
    String[] english = DateFormatSymbols.getInstance(Locale.US).getShortMonths();
    for (String language : List.of("en", "de", "es", "fr", "it", "nl", "pt")) {
      DateFormatSymbols names = DateFormatSymbols.getInstance(Locale.forLanguageTag(language));
      for (int i = 0; i < 12; i++) {
        WORDS.put(fold(names.getMonths()[i]), english[i]);
        WORDS.put(fold(names.getShortMonths()[i]), english[i]);
        WORDS.putIfAbsent(fold(names.getWeekdays()[i % 7 + 1]), " ");
        WORDS.putIfAbsent(fold(names.getShortWeekdays()[i % 7 + 1]), " ");
      }
    }
  }

  private static Dates of(String patterns) {
    return new Dates(Stream.of(patterns.split("\\|")).map(p -> formatter(p, false)).toList());
  }

  /** People also write strftime's %d/%m/%Y and a spreadsheet's DD/MM/YYYY or dd/mm/yyyy. */
  static Dates given(String pattern) {
    String java = pattern.replace('Y', 'y').replace('D', 'd').replaceAll("(?<=[dm])T", "'T'");
    String[] strftime = "y y m MM d dd B MMMM b MMM a EEE H HH M mm S ss z XX".split(" ", -1);
    for (int i = 0; i < strftime.length; i += 2) {
      java = java.replace("%" + strftime[i], strftime[i + 1]);
    }
    java = java.contains("M") ? java : java.replaceFirst("(?<![:m])mm?", "MM");
    try {
      return new Dates(List.of(formatter(java.replace("/", "[/][.][-]"), true)));
    } catch (IllegalArgumentException | IllegalStateException e) {
      throw new BadInputException("the date format is not valid; write one such as dd/MM/yyyy", e);
    }
  }

  /** A two-digit year lies from 1969 to 2068, as in POSIX. */
  private static DateTimeFormatter formatter(String pattern, boolean anyWidth) {
    DateTimeFormatterBuilder format = new DateTimeFormatterBuilder().parseCaseInsensitive();
    String[] parts = pattern.split("y+", -1);
    (anyWidth ? format.parseLenient() : format).appendPattern(parts[0]);
    for (int i = 1; i < parts.length; i++) {
      format.appendValueReduced(ChronoField.YEAR, 2, 4, 1969).appendPattern(parts[i]);
    }
    format.appendPattern("[ [H:mm[:ss] VV][h[:mm[:ss]][ ]a][H:mm[:ss]][ ][VV][").parseLenient();
    format.appendOffset("+H", "Z").optionalEnd().appendPattern("[ VV]");
    return format.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
  }

  private static String fold(String text) {
    String lower = Normalizer.normalize(text, Normalizer.Form.NFKD).toLowerCase(Locale.ROOT);
    return NOISE.matcher(lower).replaceAll("");
  }

  /** Puts known words in English. A zone such as IST has no one meaning, if zones count. */
  static String respelled(String cell, boolean zonesCount, long months) {
    String text = fold(cell.length() > 100 ? "" : cell);
    text = WORD.matcher(text).replaceAll(word -> WORDS.getOrDefault(word.group(), "$0"));
    text = TIME_FIRST.matcher(GAP.matcher(text).replaceAll(" ").strip()).replaceFirst("$2 $1");
    text = months > 1 ? text.replaceFirst("^\\d{4}$", "$0-01") : text;
    text = months > 0 ? text.replaceFirst("^\\d{4}-\\d\\d$", "$0-01") : text;
    return zonesCount ? text : ANY_ZONE.matcher(text).replaceFirst("$1");
  }

  /** Reads what has one meaning, such as a spreadsheet's serial day or Unix time. */
  static Optional<LocalDate> plain(String text, @Nullable ZoneId zone) {
    if (!text.matches("\\d{5}(\\.\\d+)?|\\d{9,10}(\\.\\d+)?|\\d{13}")) {
      return PLAIN.day(text, zone);
    }
    long n = (long) Double.parseDouble(text);
    Instant time = Instant.ofEpochSecond(text.matches("\\d{13}") ? n / 1000 : n);
    LocalDate unix = LocalDate.ofInstant(time, zone == null ? ZoneId.of("UTC") : zone);
    return Optional.of(n < 100_000 ? LocalDate.of(1899, 12, 30).plusDays(n) : unix);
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

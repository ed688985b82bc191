package io.github.stancekit.internal.shipped;

import io.github.stancekit.internal.english.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A number, amount or part of a date in an English sentence, as the values that it allows.
 *
 * @param low in the base unit of its kind
 * @param open whether it is a bound or a range, and no single value
 * @param aside whether it is only what another number is compared with
 */
record Quantity(Units.Unit unit, double low, double high, boolean open, boolean aside) {
  private static final List<String> SMALL =
      List.of(
          ("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
                  + " fifteen sixteen seventeen eighteen nineteen")
              .split(" ", -1));
  private static final List<String> TENS =
      List.of("twenty thirty forty fifty sixty seventy eighty ninety".split(" ", -1));
  private static final List<String> MONTHS =
      List.of("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ", -1));
  private static final List<String> WEEKDAYS =
      List.of("Mon Tue Wed Thu Fri Sat Sun".split(" ", -1));

  private static final String MONTH =
      "(?:January|February|March|April|May|June|July|August|September|October|November|December"
          + "|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\\b\\.?)";
  private static final String DAY = "(\\d{1,2})(?:st|nd|rd|th)?\\b(?![.,:]\\d)";
  private static final Pattern DATE =
      Pattern.compile(
          "\\b(?:%1$s\\s(?:of\\s)?)?(%2$s)(?!\\p{L})(?:\\s%1$s)?|\\b((?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)\\b"
              .formatted(DAY, MONTH));

  /** A number that is part of a name, a time, a fraction or a score is left out. */
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?<![\\p{L}\\d.:/#])(?<!\\p{L}-)(?<!\\d,)(?<sign>(?<![^\\s(])[-\u2212])?(?<money>[$\u20ac\u00a3\u00a5]\\s?)?"
              + "(?:(?<digits>(?:\\d{1,3}(?:,\\d{3}){1,5}|\\d{1,15})(?:\\.\\d{1,9})?)(?![.,:/]?\\d|st\\b|nd\\b|rd\\b|th\\b|s\\b|(?<=0) ?['\u2019]s\\b)"
              + "|(?<words>(?:%2$s)(?:[- ](?:%1$s))?|%1$s)\\b)"
                  .formatted(String.join("|", SMALL), String.join("|", TENS))
              + "(?:\\s?(?<scale>hundred|thousand|million|billion|trillion|bn|(?<=\\d)k)\\b)?"
              + "(?=[\\s-]?(?<unit>%|\u00b0\\s?[CF]|per ?cent(?:age points?)?|degrees [CF]|[\\p{L}/]{1,30})|)",
          Pattern.CASE_INSENSITIVE);

  private static final Pattern LINK =
      Pattern.compile("\\s?(?:,|,? and|,? or|(?<range>to|[-\u2013]))\\s?");
  private static final Pattern AT_MOST =
      before(
          "not? more than|less than|fewer than|lower than|under|below|at most|up to|within|before|until");
  private static final Pattern AT_LEAST =
      before(
          "not? (?:less|fewer) than|more than|greater than|higher than|over|above|at least|exceed\\w*|after|since");
  private static final Pattern ABOUT =
      before("about|around|roughly|nearly|almost|approximately|some|estimated|close to");
  private static final Pattern BETWEEN = before("between");
  private static final Pattern FROM = before("from");
  private static final Pattern COMPARED = before("from|with|versus|against|by");
  private static final Pattern IN = before("in|of|last|this|next|early|late");

  private static final int LOOK_BACK = 24;
  private static final double SLACK_OF_ABOUT = 0.15;
  private static final double SLACK_OF_CONVERTING = 0.01;
  private static final double MOST_ROUNDING = 0.1;

  private static Pattern before(String words) {
    return Pattern.compile("(?i)\\b(" + words + ")\\s$");
  }

  /** A number as it is written, before its neighbours say more of it. */
  private static final class Written {
    int start;
    int end;
    double value;
    double rounding;
    double scale = 1;
    Units.Unit unit = Units.NONE;
  }

  static List<Quantity> in(String sentence) {
    List<Quantity> found = new ArrayList<>();
    String text =
        withoutDates(sentence.replaceAll("[\\s\\p{Z}]", " ").replace('\u00b7', '.'), found);
    List<Written> numbers = new ArrayList<>();
    for (Matcher match = NUMBER.matcher(text); match.find(); ) {
      Written number = written(match);
      // "One" is mostly a pronoun.
      if (number.unit.measures() || !"one".equalsIgnoreCase(match.group())) {
        numbers.add(number);
      }
    }
    shareUnits(text, numbers);
    for (int i = 0; i < numbers.size(); i++) {
      Written number = numbers.get(i);
      Quantity own = of(text, number);
      if (i + 1 < numbers.size() && startsRange(text, number, numbers.get(i + 1))) {
        Quantity end = of(text, numbers.get(++i));
        // "2002-03" and "won 3-1" are no ranges.
        if (end.unit.kind().equals(own.unit.kind()) && end.high >= own.low) {
          found.add(new Quantity(end.unit, own.low, end.high, true, false));
        }
      } else {
        found.add(own);
      }
    }
    return found;
  }

  /** Takes the months, days and weekdays out, so that a day is not read as a count. */
  private static String withoutDates(String text, List<Quantity> found) {
    StringBuilder rest = new StringBuilder(text);
    for (Matcher date = DATE.matcher(text); date.find(); ) {
      String day = date.group(1) != null ? date.group(1) : date.group(3);
      String month = date.group(2);
      // May, March and June are also names and verbs.
      boolean sure =
          month == null
              || day != null
              || follows(IN, text, date.start())
              || text.substring(date.end()).matches(",? \\d{4}\\b.*");
      boolean bounded =
          List.of(AT_MOST, AT_LEAST, BETWEEN, COMPARED).stream()
              .anyMatch(words -> follows(words, text, date.start()));
      if (sure) {
        found.add(
            month == null
                ? part("weekday", WEEKDAYS.indexOf(date.group(4).substring(0, 3)), bounded)
                : part("month of year", MONTHS.indexOf(month.substring(0, 3)), bounded));
        if (day != null) {
          found.add(part("day of month", Integer.parseInt(day), bounded));
        }
      }
      rest.replace(date.start(), date.end(), "_".repeat(date.end() - date.start()));
    }
    return rest.toString();
  }

  /** "Since March" may be true of any month. */
  private static Quantity part(String kind, int value, boolean bounded) {
    return new Quantity(
        Units.ofDate(kind), bounded ? 0 : value, bounded ? 99 : value, bounded, false);
  }

  private static Written written(Matcher match) {
    Written number = new Written();
    number.start = match.start();
    number.end = match.end();
    String digits = match.group("digits");
    String word = Objects.requireNonNullElse(match.group("unit"), "");
    String scale = Objects.requireNonNullElse(match.group("scale"), "");
    String money = match.group("money");
    number.scale =
        Units.scale(money != null && scale.isEmpty() && word.equals("m") ? "million" : scale);
    number.unit = Units.of(money != null ? money.strip() : word, number.scale);
    if (money == null && number.unit.measures()) {
      number.end = match.end("unit");
    }
    if (digits == null) {
      for (String part : Terms.words(match.group("words"))) {
        number.value += SMALL.contains(part) ? SMALL.indexOf(part) : 20 + 10 * TENS.indexOf(part);
      }
    } else {
      String plain = digits.replace(",", "");
      number.value = Double.parseDouble(plain) * (match.group("sign") == null ? 1 : -1);
      number.rounding = rounding(plain);
      boolean counts = number.unit.measures() || word.matches("people|\\p{Ll}+[^su']s");
      if (digits.matches("1[5-9]\\d\\d|20\\d\\d") && number.scale == 1 && !counts) {
        number.unit = Units.YEAR;
      }
    }
    return number;
  }

  /** Returns half of the last digit that counts: 0.05 for 4.2, and 500 for 12,000. */
  private static double rounding(String digits) {
    int point = digits.indexOf('.');
    int zeros = digits.length() - digits.replaceFirst("0+$", "").length();
    return 0.5 * Math.pow(10, point >= 0 ? point + 1 - digits.length() : zeros >= 3 ? zeros : 0);
  }

  /** In "41, 44 and 47 metres" and "4 to 5 million", the last unit and scale hold for all. */
  private static void shareUnits(String text, List<Written> numbers) {
    for (int i = numbers.size() - 2; i >= 0; i--) {
      Written number = numbers.get(i);
      Written next = numbers.get(i + 1);
      if (LINK.matcher(text.substring(number.end, next.start)).matches()) {
        if (number.unit.equals(Units.NONE)) {
          number.unit = next.unit;
        } else if (next.unit.equals(Units.NONE) && number.unit.measures()) {
          next.unit = number.unit;
        }
        if (number.scale == 1 && number.value < next.value) {
          number.scale = next.scale;
        }
      }
    }
  }

  /** "From 10 to 15" is more often a change than a range. */
  private static boolean startsRange(String text, Written number, Written next) {
    Matcher link = LINK.matcher(text.substring(number.end, next.start));
    return link.matches()
        && (follows(BETWEEN, text, number.start)
            || (link.group("range") != null
                && (number.unit.equals(Units.YEAR) || !follows(FROM, text, number.start))));
  }

  private static Quantity of(String text, Written number) {
    double size = number.scale * number.unit.size();
    double value = number.value * size;
    double slack =
        number.unit.equals(Units.YEAR)
            ? 0
            : follows(ABOUT, text, number.start)
                ? SLACK_OF_ABOUT * Math.abs(value)
                : Math.min(0.99 * number.rounding * size, MOST_ROUNDING * Math.abs(value));
    String bound = text.substring(Math.max(0, number.start - LOOK_BACK), number.start);
    boolean negated = bound.toLowerCase(Locale.ROOT).matches(".*\\bnot? \\w+ than $");
    boolean most = follows(AT_MOST, text, number.start);
    boolean least = follows(AT_LEAST, text, number.start);
    if (most && least) {
      // "No more than" also ends in "more than".
      most = negated && bound.endsWith("more than ");
      least = !most;
    }
    if (most || least) {
      double endless = Double.POSITIVE_INFINITY;
      double leeway = number.unit.size() == 1 ? 0 : SLACK_OF_CONVERTING * Math.abs(value);
      return new Quantity(
          number.unit,
          most ? -endless : value - leeway,
          most ? value + leeway : endless,
          true,
          false);
    }
    return new Quantity(
        number.unit, value - slack, value + slack, false, follows(COMPARED, text, number.start));
  }

  private static boolean follows(Pattern words, String text, int at) {
    return words
        .matcher(text)
        .region(Math.max(0, at - LOOK_BACK), at)
        .useTransparentBounds(true)
        .find();
  }

  double middle() {
    return (low + high) / 2;
  }

  boolean allows(double value) {
    return low <= value + 1e-9 * Math.abs(value) && value - 1e-9 * Math.abs(value) <= high;
  }

  /** Tells whether both can be true of one thing, if they are of one kind. */
  boolean agreesWith(Quantity other) {
    if (open && other.open) {
      return low <= other.high && other.low <= high;
    }
    return (!other.open && allows(other.middle())) || (!open && other.allows(middle()));
  }
}

package io.github.stancekit.internal.dates;

import java.text.DateFormatSymbols;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.regex.Pattern;

/** Respells the known words of a date in English. Any other stays, so that no formatter fits. */
final class DateWords {
  private static final Pattern NOISE =
      Pattern.compile(
          """
            \\p{M}                                          # an accent
          | (?<=[a-z])\\.                                   # the dots of Mar. and p.m.
          | (?<=\\d)(st|nd|rd|th|er|o)\\b                   # the end of 25th
          | (?<=:\\d\\d)[.,]\\d+                            # a part of a second
          | (?<=^\\d{4,13})\\.0$                            # the end of pandas' 2020.0
          | (utc|gmt)(?=[+-])                               # the start of GMT+1
          | (?<=:\\d\\d.{0,11}[+-]\\d\\d:?\\d\\d|z)\\s?[(\\[].*  # a zone's name after its offset
          """,
          Pattern.COMMENTS);

  /** A word, or as one "quarta-feira" or "america/new_york". */
  private static final Pattern WORD = Pattern.compile("[a-z]+(-feira|/[a-z][\\w/+-]*)?");

  private static final Pattern GAP = Pattern.compile("( - |[\\s,()|\u00b7])+");
  private static final Pattern TIME_FIRST = Pattern.compile("^(\\d+:[\\d:]+(?: ?[ap]m)?) (.*)");
  private static final Pattern VAGUE_ZONE =
      Pattern.compile("(:\\d\\d( ?[ap]m)?) [a-z]{1,4}[tk]\\b");
  private static final Map<String, String> MEANINGS = meanings();

  private DateWords() {}

  private static Map<String, String> meanings() {
    Map<String, String> meanings = new HashMap<>();
    ResourceBundle table =
        ResourceBundle.getBundle(DateWords.class.getPackageName() + ".date-words");
    table.keySet().forEach(word -> meanings.put(word, table.getString(word)));
    String[] english = DateFormatSymbols.getInstance(Locale.US).getShortMonths();
    for (String language : List.of("en", "de", "es", "fr", "it", "nl", "pt")) {
      DateFormatSymbols names = DateFormatSymbols.getInstance(Locale.forLanguageTag(language));
      for (int month = 0; month < 12; month++) {
        meanings.put(fold(names.getMonths()[month]), english[month]);
        meanings.put(fold(names.getShortMonths()[month]), english[month]);
      }
      for (int day = 1; day <= 7; day++) {
        meanings.putIfAbsent(fold(names.getWeekdays()[day]), ",");
        meanings.putIfAbsent(fold(names.getShortWeekdays()[day]), ",");
      }
    }
    return meanings;
  }

  private static String fold(String text) {
    String lower = Normalizer.normalize(text, Normalizer.Form.NFKD).toLowerCase(Locale.ROOT);
    return NOISE.matcher(lower).replaceAll("");
  }

  /** A zone that has no one meaning, such as IST, is dropped unless zones count. */
  static String respell(String cell, boolean zonesCount) {
    String english =
        WORD.matcher(fold(cell)).replaceAll(w -> MEANINGS.getOrDefault(w.group(), "$0"));
    String spaced = GAP.matcher(english).replaceAll(" ").strip();
    String timeLast = TIME_FIRST.matcher(spaced).replaceFirst("$2 $1");
    return zonesCount ? timeLast : VAGUE_ZONE.matcher(timeLast).replaceFirst("$1");
  }
}

package io.github.stancekit.internal.english;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Notices text that is plainly not English. It decides a warning, and where sentences end. */
public final class ForeignText {
  private static final int CHARS_READ = 600;
  private static final Pattern WORD = Pattern.compile("(?<![@#/.\\p{L}])\\p{L}++");

  private static final Set<String> ENGLISH =
      words(
          "the and of to that it for on with are this be not have you they we but at by from or"
              + " will should would their there what about more than has been our its were is");

  /** Common words of other languages in the Latin script, less those that English has too. */
  private static final Set<String> OTHER =
      words(
          "der das und ist nicht ein eine einen zu für von mit auf sich wir ich sind auch dem den"
              + " sie es zum werden muss soll keine le les des une est pas pour que qui dans nous"
              + " je du sur ce au sont et il la de el los las una por para con del muy pero más y"
              + " se che di non sono della è più gli un não uma são é em os het een niet zijn en"
              + " voor dat ik och att är inte det som på og ikke nie jest się że na bir ve bu için"
              + " değil yang dan tidak ini untuk ei että și este nu");

  private ForeignText() {}

  private static Set<String> words(String list) {
    return Set.of(list.split(" ", -1));
  }

  public static boolean isPlainlyNotEnglish(String text) {
    String start = text.substring(0, Math.min(text.length(), CHARS_READ));
    List<String> words =
        WORD.matcher(start.toLowerCase(Locale.ROOT)).results().map(MatchResult::group).toList();
    int[] letters = String.join("", words).codePoints().toArray();
    long latin =
        java.util.Arrays.stream(letters)
            .filter(letter -> Character.UnicodeScript.of(letter) == Character.UnicodeScript.LATIN)
            .count();
    long other = words.stream().filter(OTHER::contains).distinct().count();
    return (letters.length >= 4 && 2 * latin < letters.length)
        || (other >= 2 && other > 2 * words.stream().filter(ENGLISH::contains).count());
  }
}

package io.github.stancekit.internal.shipped;

import com.google.common.base.Supplier;
import com.google.common.base.Suppliers;
import io.github.stancekit.Document;
import io.github.stancekit.Query;
import io.github.stancekit.internal.files.ClassPath;
import java.io.BufferedInputStream;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import opennlp.tools.langdetect.Language;
import opennlp.tools.langdetect.LanguageDetectorME;
import opennlp.tools.langdetect.LanguageDetectorModel;

/**
 * Tells a text's language with OpenNLP's detector. That guesses wildly on a few words, so English
 * is assumed unless another language is clearly likelier.
 */
public final class Languages {
  public static final String ENGLISH = "eng";

  private static final int SAMPLE_CHARS = 250;
  private static final Pattern LINK = Pattern.compile("(?:https?://|www\\.|@)\\S*+");
  private static final Pattern HASHTAG = Pattern.compile("#\\S*+");
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}]++");

  /** Common English words that are rare in other languages. They spare most rows the detector. */
  private static final Set<String> TELLING =
      Set.of(
          ("the and of that it with are this be not have you they but from should would their there"
                  + " what about more than has been our its were your she his who how why if out up"
                  + " get like can when them dont isnt")
              .split(" ", -1));

  private static final double TELLING_SHARE = 0.1;

  /** Those that other languages have too, which count only where they make half of a text. */
  private static final Set<String> SHARED =
      Set.of("is was in a an as at to on for by or we he i my so did had will".split(" ", -1));

  private static final Pattern CAPITALISED = Pattern.compile("(?<!\\p{L})\\p{Lu}[\\p{L}\\p{M}]++");

  /** By how much, in log odds, another language must beat English. */
  private static final double MARGIN = 0.2;

  /** The same for up to three words with no accent. */
  private static final double MARGIN_OF_FEW_WORDS = 0.4;

  /** The same for a target, as a mistake there would move every row. */
  private static final double MARGIN_OF_A_TARGET = 0.5;

  private static final int WORDS_OF_A_SENTENCE = 4;

  private static final Supplier<LanguageDetectorME> DETECTOR =
      Suppliers.memoize(
          () ->
              ClassPath.bundled(
                  Languages.class.getClassLoader().getResourceAsStream("langdetect-183.bin"),
                  "org.apache.opennlp:opennlp-models-langdetect",
                  in ->
                      new LanguageDetectorME(
                          new LanguageDetectorModel(new BufferedInputStream(in)))));

  private Languages() {}

  /** Tells whether the text, the post that it replies to and the target are all English. */
  public static boolean isEnglish(Query query) {
    return areEnglish(List.of(query)).get(0);
  }

  /** Tells that of each query, and judges a text or a target that comes again only once. */
  public static List<Boolean> areEnglish(List<Query> queries) {
    Map<Document, Boolean> documents = new HashMap<>();
    Map<String, String> targets = new HashMap<>();
    return queries.stream()
        .map(
            query ->
                documents.computeIfAbsent(query.document(), Languages::isAllEnglish)
                    && targets
                        .computeIfAbsent(query.target().text(), Languages::ofTarget)
                        .equals(ENGLISH))
        .toList();
  }

  private static boolean isAllEnglish(Document document) {
    return isEnglish(document.fullText())
        && document.context().map(Languages::isEnglish).orElse(true);
  }

  public static boolean isEnglish(String text) {
    return of(text).equals(ENGLISH);
  }

  /** A name or a term looks foreign in any language, so only its script or a sentence counts. */
  public static String ofTarget(String target) {
    List<String> words = WORD.matcher(target).results().map(MatchResult::group).toList();
    boolean sentence =
        words.size() >= WORDS_OF_A_SENTENCE
            && words.stream().filter(word -> Character.isLowerCase(word.charAt(0))).count() >= 2;
    return sentence || inOtherScript(target) ? of(target, MARGIN_OF_A_TARGET) : ENGLISH;
  }

  /** Returns the code of ISO 639-3. */
  public static String of(String text) {
    return of(text, MARGIN);
  }

  private static String of(String text, double margin) {
    String sample =
        LINK.matcher(Normalizer.normalize(sample(text), Normalizer.Form.NFKC)).replaceAll(" ");
    if (inOtherScript(sample)) {
      return Arrays.stream(DETECTOR.get().predictLanguages(sample))
          .map(Language::getLang)
          .filter(code -> !code.equals(ENGLISH))
          .findFirst()
          .orElseThrow();
    }
    String plain = withoutNames(HASHTAG.matcher(sample).replaceAll(" "));
    List<String> words =
        WORD.matcher(plain.toLowerCase(Locale.ROOT)).results().map(MatchResult::group).toList();
    double telling = (double) words.stream().filter(TELLING::contains).count();
    if (telling >= TELLING_SHARE * words.size()
        || 2 * (telling + words.stream().filter(SHARED::contains).count()) >= words.size()) {
      return ENGLISH;
    }
    Language[] likeliest = DETECTOR.get().predictLanguages(plain);
    double english =
        Arrays.stream(likeliest)
            .filter(language -> language.getLang().equals(ENGLISH))
            .mapToDouble(Language::getConfidence)
            .sum();
    boolean few = words.size() <= 3 && String.join("", words).chars().allMatch(c -> c < 0x80);
    return Math.log(likeliest[0].getConfidence() / english) > (few ? MARGIN_OF_FEW_WORDS : margin)
        ? likeliest[0].getLang()
        : ENGLISH;
  }

  /** Names say nothing of a language, so they are left out if enough remains. */
  private static String withoutNames(String text) {
    String rest = CAPITALISED.matcher(text).replaceAll(" ");
    return WORD.matcher(rest).results().count() >= 3 ? rest : text;
  }

  /** A long text is judged by its start, middle and end, as any one may be a greeting or a menu. */
  private static String sample(String text) {
    int length = text.length();
    if (length <= 4 * SAMPLE_CHARS) {
      return text;
    }
    StringBuilder sample = new StringBuilder();
    for (int part = 0; part < 4; part++) {
      int start = part * ((length - SAMPLE_CHARS) / 3);
      sample.append(text, start, start + SAMPLE_CHARS).append(' ');
    }
    return sample.toString();
  }

  /** An ideograph is a word, and so counts twice. A lone letter may be part of a smiley. */
  private static boolean inOtherScript(String text) {
    int latin = 0;
    int other = 0;
    for (int letter : text.codePoints().filter(Character::isLetter).toArray()) {
      switch (Character.UnicodeScript.of(letter)) {
        case LATIN -> latin++;
        case COMMON -> {}
        case HAN, HANGUL -> other += 2;
        default -> other++;
      }
    }
    return other >= 2 && other > latin;
  }
}

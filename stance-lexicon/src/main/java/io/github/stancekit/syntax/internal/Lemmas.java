package io.github.stancekit.syntax.internal;

import com.google.common.cache.CacheBuilder;
import io.github.stancekit.internal.files.ClassPath;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import opennlp.tools.lemmatizer.LemmatizerME;
import opennlp.tools.lemmatizer.LemmatizerModel;

/** OpenNLP's lemmatizer, which is slow, asked once for each word that someone needs. */
public final class Lemmas {
  private static final int MAX_CACHED = 50_000;
  private static final Set<String> INFLECTED = Set.of("VERB", "AUX", "NOUN", "ADJ");
  private static final Map<String, String> CACHE =
      CacheBuilder.newBuilder().maximumSize(MAX_CACHED).<String, String>build().asMap();

  private Lemmas() {}

  private static final class Bundled {
    static final LemmatizerModel MODEL =
        ClassPath.bundled(
            Lemmas.class
                .getClassLoader()
                .getResourceAsStream("opennlp-en-ud-ewt-lemmas-1.3-2.5.4.bin"),
            "opennlp-models-lemmatizer-en 1.3.0",
            LemmatizerModel::new);
  }

  /** The lemma of {@code form} as the given part of speech. */
  public static String of(String form, String universalTag) {
    String word = form.toLowerCase(Locale.ROOT);
    if (!INFLECTED.contains(universalTag)) {
      return universalTag.equals("PROPN") ? form : word;
    }

    return CACHE.computeIfAbsent(
        universalTag + " " + word,
        key ->
            new LemmatizerME(Bundled.MODEL)
                .lemmatize(new String[] {word}, new String[] {universalTag})[0]);
  }
}

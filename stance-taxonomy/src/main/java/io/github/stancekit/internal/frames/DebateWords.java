package io.github.stancekit.internal.frames;

import io.github.stancekit.internal.english.Terms;
import io.github.stancekit.internal.english.WordList;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;

/** The lists in {@code debate-words.properties}, which says what each one holds. */
public final class DebateWords {
  private static final Properties LISTS = load();

  public static final Set<String> STANCE = list("stance");
  public static final Set<String> COMMON = list("common");
  public static final Set<String> GENERAL = list("general");
  public static final Set<String> BEFORE_NOUN = list("before-noun");
  public static final Set<String> AFTER_SUBJECT = list("after-subject");

  private DebateWords() {}

  private static Properties load() {
    try (InputStream file = DebateWords.class.getResourceAsStream("debate-words.properties")) {
      Properties lists = new Properties();
      lists.load(
          Objects.requireNonNull(file, "keep stance-taxonomy's resources when you shade it"));
      return lists;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Set<String> list(String name) {
    return Set.of(LISTS.getProperty(name).split(" "));
  }

  /** Tells whether a text says more than its side on a topic, which "I oppose it" does not. */
  public static boolean givesReason(String text, Set<String> topicStems) {
    return Terms.words(text.replaceAll("[#@]\\w+|https?://\\S+", " ")).stream()
        .filter(word -> !WordList.FUNCTION_WORD.has(word) && !STANCE.contains(word))
        .filter(word -> word.chars().anyMatch(Character::isLetter))
        .anyMatch(word -> !topicStems.contains(Terms.stem(word)));
  }
}

package io.github.stancekit.internal.english;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The lists in {@code words.txt}, which says what each one holds. */
public enum WordList {
  SPEECH,
  STATEMENT,
  AFTERTHOUGHT,
  LISTENER,
  DIRECTIVE,
  CAUSAL,
  REJECTING,
  IMPLICATIVE,
  HYPOTHETICAL,
  JUDGING,
  INTENDING,
  RUMOURED,
  PREPOSITIONAL,
  TALKING,
  FEELING,
  NOUN,
  UTTERANCE,
  NOUN_PREPOSITIONAL,
  ADJECTIVE,
  ADJECTIVE_PREPOSITIONAL,
  IRREGULAR,
  TIME,
  TITLE,
  ORGANIZATION,
  MALE,
  FEMALE,
  PERSON,
  ACT,
  PLACE,
  LABEL,
  CLIMATE,
  OPENER,
  FINITE_VERB,
  INTRANSITIVE,
  BEFORE_NO_VERB,
  TITLE_ABBREVIATION,
  OTHER_ABBREVIATION,
  CLITIC,
  SENTENCE_OPENER,
  NOUN_LIKE_VERB,
  CLAUSE_OPENER,
  PARTICIPLE,
  NOT,
  NOBODY,
  MODAL,
  QUESTION_WORD,
  ASKING,
  CONCESSION,
  RELATIVE,
  DEVICE_NEGATION,
  CONNECTIVE,
  NAME_LINK,
  NAME_FILLER,
  AGENT,
  ORGANIZATION_ENDING,
  PARTICIPANT,
  IDIOM,
  AFTER_NOT,
  AFTER_NO,
  STATEMENT_OPENER,
  INQUIRING,
  IMPERSONAL,
  ACTION_TAKING,
  NAME_PARTICLE,
  WRITER,
  JUDGMENT_LINK,
  SOURCE_LINK,
  FUNCTION_WORD,
  INNER_ABBREVIATION,
  ENDING_ABBREVIATION,
  STOPWORD,
  CUE_NEGATION,
  CUE_DENIAL,
  CUE_DOUBT,
  CUE_HEARSAY,
  CUE_MODAL,
  CUE_SPEECH,
  CUE_CONTRAST,
  CUE_RISE,
  CUE_FALL,
  CUE_FINDING,
  CUE_COMPARISON,
  CUE_PLAN,
  BACK_TO_ONE,
  BACK_TO_MANY;

  @SuppressWarnings("ImmutableEnumChecker") // The set is unmodifiable.
  private final Set<String> entries =
      Objects.requireNonNull(
          File.LISTS.get(name().toLowerCase(Locale.ROOT).replace('_', '-')), name());

  public boolean has(String entry) {
    return entries().contains(entry);
  }

  public Set<String> entries() {
    return entries;
  }

  /** A class of its own, as an enum's constants are made before its other static fields. */
  private static final class File {
    static final Map<String, Set<String>> LISTS = new HashMap<>();

    static {
      URL file =
          Objects.requireNonNull(
              WordList.class.getResource("words.txt"),
              "keep stance-core's resources when you shade it");
      try {
        Set<String> list = new LinkedHashSet<>();
        for (String line : Resources.readLines(file, UTF_8)) {
          if (line.startsWith("[")) {
            list = new LinkedHashSet<>();
            LISTS.put(line.substring(1, line.length() - 1), Collections.unmodifiableSet(list));
          } else if (!line.isEmpty() && !line.startsWith("#")) {
            for (String entry : line.split(" ", -1)) {
              list.add(entry.replace('_', ' '));
            }
          }
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}

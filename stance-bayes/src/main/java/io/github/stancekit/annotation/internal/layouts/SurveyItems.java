package io.github.stancekit.annotation.internal.layouts;

import com.google.common.collect.Maps;
import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.english.ScaleWords;
import io.github.stancekit.internal.english.SentenceCues;
import io.github.stancekit.internal.english.Terms;
import io.github.stancekit.internal.text.Texts;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells the items of a survey from its other questions, or asks. */
final class SurveyItems {
  private static final int MOST_CHOICES = 12;
  private static final int OPENING_WORDS = 4;
  private static final Pattern PERSONAL =
      Pattern.compile(
          "(?i)\\b(your(?! (view|opinion|stance))|yourself|are you|I (am|live|identify))\\b"
              + "|^(please )?(select|choose|enter|indicate|pick|tick)\\b");

  private SurveyItems() {}

  /** Takes the questions answered in stance words, or else the most that share their answers. */
  static List<String> choose(
      Table table, List<String> questions, @Nullable Row wording, List<Row> responses) {
    Map<String, Set<String>> answers = new LinkedHashMap<>();
    for (String column : questions) {
      Set<String> given =
          responses.stream()
              .flatMap(row -> row.find(column).stream())
              .filter(cell -> !cell.equals(SurveyVotes.UNANSWERED) && !Cells.meansMissing(cell))
              .distinct()
              .map(Cells::key)
              .collect(Collectors.toSet());
      if (!given.isEmpty() && given.size() <= MOST_CHOICES) {
        answers.put(column, given);
      }
    }
    List<String> worded = answers.keySet().stream().filter(c -> takesSides(c, responses)).toList();
    if (worded.isEmpty()
        && answers.keySet().stream().filter(c -> c.matches("Q\\d.*")).count() > 1) {
      // A question that its author named, such as "party", is about the respondent.
      answers.keySet().removeIf(column -> !column.matches("Q\\d.*"));
    }
    List<String> pooled =
        answers.entrySet().stream()
            .filter(entry -> worded.isEmpty() || worded.contains(entry.getKey()))
            .flatMap(entry -> entry.getValue().stream())
            .toList();
    if (pooled.isEmpty()) {
      throw new BadInputException(
          table.source()
              + ": no question has answers that look like votes; list the items' columns (option itemColumns)");
    }
    if (!worded.isEmpty()) {
      return List.copyOf(Maps.filterValues(answers, Set.copyOf(pooled)::containsAll).keySet());
    }
    String commonest = Cells.commonest(pooled);
    Set<String> scale =
        answers.values().stream()
            .filter(given -> given.contains(commonest))
            .flatMap(Set::stream)
            .collect(Collectors.toSet());
    List<String> shared =
        List.copyOf(
            Maps.filterValues(answers, given -> !Collections.disjoint(given, scale)).keySet());
    if (shared.size() > 1 && !areAlike(shared, wording)) {
      throw new BadInputException(
          table.source()
              + ": the answers are codes, so it is not clear which of "
              + Cells.some(shared)
              + " are the items; list their columns (option itemColumns)");
    }
    return shared;
  }

  /**
   * Codes do not tell a gender from a stance. The questions must be the rows of one matrix, or all
   * be statements, or all open alike, and none may ask about the respondent.
   */
  private static boolean areAlike(List<String> questions, @Nullable Row wording) {
    if (questions.stream().map(name -> name.replaceFirst("_\\d+$", "")).distinct().count() == 1) {
      return true;
    }
    if (wording == null) {
      return false;
    }
    List<String> texts = questions.stream().map(name -> Texts.strip(wording.text(name))).toList();
    return texts.stream().noneMatch(text -> PERSONAL.matcher(text).find())
        && (texts.stream().allMatch(text -> !text.contains("?") && SentenceCues.isSentence(text))
            || texts.stream().map(SurveyItems::opening).distinct().count() == 1);
  }

  private static List<String> opening(String text) {
    return Terms.words(text).stream().limit(OPENING_WORDS).toList();
  }

  /** "None" among a question's answers does not make it one of stance. */
  private static boolean takesSides(String column, List<Row> responses) {
    return responses.stream()
        .flatMap(row -> row.find(column).stream())
        .distinct()
        .flatMap(answer -> ScaleWords.of(answer).stream())
        .anyMatch(point -> point.position() != 0 || point.word().equals("neutral"));
  }
}

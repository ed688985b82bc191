package io.github.stancekit.llm;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.internal.files.Json;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * What a reply settles on, after any thinking and drafts. A server that ignores the schema may send
 * the JSON in a code fence or amid prose, or the bare label. Prose is never searched for a label,
 * as "not in favor" holds one.
 *
 * @param word what stands in the label's place
 * @param mark what comes just before that word, or is the word if it stands alone
 */
record FinalAnswer(String word, String quote, Pattern mark) {
  private static final String THOUGHT = "(?:seed:)?(?:think|thinking|thought|reasoning)";
  private static final Pattern THOUGHT_START =
      Pattern.compile(
          "(?i)[<\\[◁]"
              + THOUGHT
              + "[>\\]▷]|<\\|channel>|<\\|(start_thinking|begin_of_thought)\\|>|analysis<\\|message\\|>");
  private static final Pattern THOUGHT_END =
      Pattern.compile(
          "(?i)[<\\[◁]/"
              + THOUGHT
              + "[>\\]▷]|<channel\\|>|(?<!analysis)<\\|(message|end_thinking|end_of_thought)\\|>");

  private static final Pattern PREAMBLE =
      Pattern.compile("(?i)^[\\s*`]*(?:(?:label|stance|(?:final )?answer)[\\s*]*:)?[\\s*`\"']*");
  private static final Pattern WORDS = Pattern.compile("(?<![<|/\\w])\\p{L}");
  private static final Pattern CALLS_IT_A_DRAFT = Pattern.compile("(?i)\\bdraft\\b");
  private static final Pattern ANSWERS_AGAIN =
      Pattern.compile("(?i)\\bfinal (answer|label)\\b|\"(label|stance)\"\\s*:");

  /** A JSON object, and where in the reply it stands. */
  private record Found(JsonNode fields, int start, int end) {
    String field() {
      return fields.has("label") ? "label" : "stance";
    }

    String word() {
      return fields.path(field()).asText("");
    }
  }

  /** Returns nothing if the reply never leaves its thinking, or leaves it open which is meant. */
  static Optional<FinalAnswer> in(String reply) {
    List<Found> objects = objects(reply);
    int from = lastOutside(objects, THOUGHT_END, reply);
    if (lastOutside(objects, THOUGHT_START, reply) > from) {
      return Optional.empty();
    }
    if (reply.indexOf('{', from) < 0) {
      String word = PREAMBLE.matcher(reply.substring(from)).replaceFirst("").strip();
      return Optional.of(
          new FinalAnswer(word, "", Pattern.compile("(?=" + Pattern.quote(word) + ")")));
    }
    List<Found> answers =
        objects.stream().filter(one -> one.start >= from && one.fields.has(one.field())).toList();
    if (answers.isEmpty()) {
      return Optional.empty();
    }
    Found last = answers.get(answers.size() - 1);
    String after = reply.substring(last.end);
    if (WORDS.matcher(after).find()
        && (answers.stream().map(one -> LabelSpelling.key(one.word())).distinct().count() > 1
            || CALLS_IT_A_DRAFT.matcher(reply.substring(from, last.start)).find()
            || ANSWERS_AGAIN.matcher(after).find())) {
      return Optional.empty();
    }
    Pattern mark = Pattern.compile("\"" + last.field() + "\"\\s*:\\s*\"?");
    return Optional.of(new FinalAnswer(last.word(), last.fields.path("quote").asText(""), mark));
  }

  /** Returns where the last match ends, or 0. One inside an object is a quotation of the text. */
  private static int lastOutside(List<Found> objects, Pattern pattern, String reply) {
    return pattern
        .matcher(reply)
        .results()
        .mapToInt(MatchResult::end)
        .filter(end -> objects.stream().noneMatch(one -> one.start < end && end < one.end))
        .max()
        .orElse(0);
  }

  private static List<Found> objects(String reply) {
    List<Found> objects = new ArrayList<>();
    for (int start = reply.indexOf('{'); start >= 0; ) {
      Optional<Found> found = objectAt(reply, start);
      found.ifPresent(objects::add);
      start = reply.indexOf('{', found.map(Found::end).orElse(start + 1));
    }
    return objects;
  }

  private static Optional<Found> objectAt(String reply, int start) {
    StringReader rest = new StringReader(reply);
    try (JsonParser parser = Json.mapper().createParser(rest)) {
      rest.skip(start);
      JsonNode fields = Json.mapper().readTree(parser);
      return Optional.of(
          new Found(fields, start, start + (int) parser.currentLocation().getCharOffset()));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /**
   * Finds where the word starts in all that the model wrote, or returns -1. A server takes the
   * thinking out of a reply but not out of its tokens, so the search runs from the end.
   */
  int startIn(String written) {
    return mark.matcher(written).results().mapToInt(MatchResult::end).max().orElse(-1);
  }
}

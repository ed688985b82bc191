package io.github.stancekit.batch;

import com.google.common.collect.Lists;
import io.github.stancekit.Polarity;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.Span;
import io.github.stancekit.StanceModel;
import io.github.stancekit.internal.english.TargetMention;
import io.github.stancekit.internal.english.Terms;
import io.github.stancekit.internal.passages.PassageReader;
import io.github.stancekit.internal.passages.Sentences;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the passages of a document that bear on a target: those that name it, those that refer back
 * to one that does, and those in which the model is sure of a side in other words.
 */
final class DocumentPassages {
  /** How many passages in a row may lean on one that names the target. */
  private static final int REACH = 2;

  private static final double SURE = 0.9;
  private static final Pattern LINE_BREAK = Pattern.compile("\\R");
  private static final Pattern EMPTY_LINE = Pattern.compile("(?>\\R)\\h*+\\R");

  private final PassageUnit unit;
  private final @Nullable StanceModel screen;

  DocumentPassages(PassageUnit unit, StanceModel model) {
    this.unit = unit;
    // Any other model has no way to say that a text is about something else.
    screen = model instanceof PassageReader reader ? reader.inFourLabels() : null;
  }

  /** Returns a question for each passage and target that belong together, in the text's order. */
  List<Question> of(String id, List<Query> queries) {
    String text = queries.get(0).document().text();
    List<Span> passages = split(text);
    List<List<String>> words = passages.stream().map(span -> Terms.words(span.text())).toList();
    List<Question> questions = new ArrayList<>();
    List<Question> unnamed = new ArrayList<>();
    for (Query query : queries) {
      TargetMention target = new TargetMention(query.target().text());
      int start = -1;
      int leaning = 0;
      for (int i = 0; i < passages.size(); i++) {
        Span passage = passages.get(i);
        if (target.isNamedIn(words.get(i))) {
          start = lastSentenceWith(target, passage);
          leaning = 0;
          questions.add(question(id, i, passage, passage.text(), query));
        } else if (start >= 0 && leaning++ < REACH && target.isReferredToIn(words.get(i))) {
          questions.add(question(id, i, passage, text.substring(start, passage.end()), query));
        } else {
          start = -1;
          unnamed.add(question(id, i, passage, passage.text(), query));
        }
      }
    }
    questions.addAll(withASide(unnamed));
    questions.sort(Comparator.comparingInt(each -> Objects.requireNonNull(each.passage()).start()));
    return questions;
  }

  private static Question question(String id, int index, Span passage, String read, Query query) {
    return new Question(id + "#" + (index + 1), id, Query.of(read, query.target()), passage);
  }

  private List<Span> split(String text) {
    // Where empty lines part the paragraphs, a single line break only wraps one.
    Pattern gap = EMPTY_LINE.matcher(text.strip()).find() ? EMPTY_LINE : LINE_BREAK;
    List<Span> passages = new ArrayList<>();
    for (Span sentence : Sentences.inAnyLanguage(text)) {
      int last = passages.size() - 1;
      if (unit == PassageUnit.PARAGRAPH
          && last >= 0
          && !gap.matcher(text).region(passages.get(last).end(), sentence.start()).find()) {
        passages.set(last, Span.of(text, passages.get(last).start(), sentence.end()));
      } else {
        passages.add(sentence);
      }
    }
    return passages;
  }

  /** Returns where the sentence starts that the next passage could refer to, or -1. */
  private static int lastSentenceWith(TargetMention target, Span passage) {
    return Lists.reverse(Sentences.inAnyLanguage(passage.text())).stream()
        .limit(REACH)
        .filter(sentence -> target.isNamedIn(Terms.words(sentence.text())))
        .map(sentence -> passage.start() + sentence.start())
        .findFirst()
        .orElse(-1);
  }

  private List<Question> withASide(List<Question> questions) {
    if (screen == null) {
      return List.of();
    }
    List<Prediction> answers = screen.predict(questions.stream().map(Question::query).toList());
    return IntStream.range(0, questions.size())
        .filter(i -> answers.get(i).label().polarity() != Polarity.NONE)
        .filter(i -> answers.get(i).confidence() >= SURE)
        .mapToObj(questions::get)
        .toList();
  }
}

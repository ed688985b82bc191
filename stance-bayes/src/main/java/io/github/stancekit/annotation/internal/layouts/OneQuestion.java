package io.github.stancekit.annotation.internal.layouts;

import io.github.stancekit.data.Row;
import io.github.stancekit.internal.text.Texts;
import org.jspecify.annotations.Nullable;

/** Keeps the answers to one question of a task: the one named, or else the only one. */
final class OneQuestion {
  private final boolean named;
  private @Nullable String question;

  OneQuestion(@Nullable String name) {
    named = name != null;
    question = name;
  }

  boolean accepts(Row row, String name, Ballots ballots) {
    if (!ballots.wantsVotes()) {
      return false;
    }
    question = question == null ? name : question;
    if (question.equals(name) || Texts.key(question).equals(Texts.key(name))) {
      return true;
    }
    if (!named) {
      throw row.error(
          "the task asks both "
              + Texts.quote(question)
              + " and "
              + Texts.quote(name)
              + "; choose the question (option labelColumn)");
    }
    ballots.leaveOut("answers to " + Texts.quote(name));
    return false;
  }
}

package io.github.stancekit.formats.internal;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.limits.Limits;
import io.github.stancekit.internal.text.Texts;
import java.util.stream.Collectors;

/** A document's text, with a paragraph on each line, and what it says of its origin. */
record DocumentText(String title, String text, String url, String outlet, String date) {
  static DocumentText plain(String text) {
    return new DocumentText("", text, "", "", "");
  }

  /** Drops empty lines, soft hyphens and repeated spaces. */
  static String tidy(String text) {
    return text.lines()
        .map(line -> Texts.strip(line.replace("\u00AD", "")).replaceAll("[ \\t]{2,}|\\t", " "))
        .filter(line -> !line.isEmpty())
        .collect(Collectors.joining("\n"));
  }

  /** Refuses a text that is still being read, once it is too long. */
  static void checkLength(long chars) {
    if (chars > Limits.ROW_CHARS) {
      throw new BadInputException(
          "is longer than the limit of " + Limits.ROW_CHARS + " characters; split it");
    }
  }
}

package io.github.stancekit.cli;

/** Quotes a user's text for a warning. Its control characters must not drive the terminal. */
final class Quoted {
  private Quoted() {}

  static String of(String text) {
    return '"' + text.replaceAll("\\p{Cc}", " ") + '"';
  }
}

package io.github.stancekit.syntax;

import io.github.stancekit.BadInputException;
import java.util.List;
import java.util.stream.Collectors;

/** The tokens of one sentence, whose heads form a tree. */
public final class Sentence {
  private final List<Token> tokens;
  private final boolean startsParagraph;

  private Sentence(List<Token> tokens, boolean startsParagraph) {
    this.tokens = tokens;
    this.startsParagraph = startsParagraph;
  }

  /**
   * A sentence of at least one token.
   *
   * @throws BadInputException if a head lies outside the sentence or heads form a cycle
   */
  public static Sentence of(List<Token> tokens, boolean startsParagraph) {
    if (tokens.isEmpty()) {
      throw new BadInputException("a sentence needs a token");
    }
    int[] reachedFrom = new int[tokens.size()];
    for (int start = 0; start < tokens.size(); start++) {
      int at = start;
      while (at != Token.NO_HEAD && reachedFrom[at] == 0) {
        reachedFrom[at] = start + 1;
        int head = tokens.get(at).head();
        if (head < Token.NO_HEAD || head >= tokens.size()) {
          throw new BadInputException(
              "the head of '" + tokens.get(at).form() + "' lies outside its sentence");
        }
        at = head;
      }
      if (at != Token.NO_HEAD && reachedFrom[at] == start + 1) {
        throw new BadInputException(
            "the heads form a cycle through '" + tokens.get(at).form() + "'");
      }
    }
    return new Sentence(List.copyOf(tokens), startsParagraph);
  }

  /** The tokens in order. */
  public List<Token> tokens() {
    return tokens;
  }

  /** Whether a paragraph begins here, which decides how far an open quotation runs. */
  public boolean startsParagraph() {
    return startsParagraph;
  }

  @Override
  public String toString() {
    return tokens.stream().map(Token::form).collect(Collectors.joining(" "));
  }
}

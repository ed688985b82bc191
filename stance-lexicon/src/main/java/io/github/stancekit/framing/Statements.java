package io.github.stancekit.framing;

import io.github.stancekit.OpinionFrame.Kind;
import io.github.stancekit.internal.english.SentenceCues;

/**
 * Cleans an opinion into a sentence as Luo et al. (2020, appendix D) did for their annotators:
 * plain spacing, a capital, a final stop, the tense of direct speech and abbreviations spelled out.
 */
record Statements(Tree tree, Quotations quotations, Mentions names) {
  String of(Attribution attribution) {
    boolean backshifted =
        attribution.kind() == Kind.CLAUSE && tree.tag(attribution.cue()).equals("VBD");
    StringBuilder text = new StringBuilder();
    for (Range part : attribution.statement()) {
      boolean space = true;
      for (int i = part.from(); i < part.to(); i++) {
        space |= tree.spaceBefore(i);
        if (!isDropped(i)) {
          text.append(space && text.length() > 0 ? " " : "").append(word(i, backshifted));
          space = false;
        }
      }
    }
    while (text.length() > 0 && ",;: ".indexOf(text.charAt(text.length() - 1)) >= 0) {
      text.setLength(text.length() - 1);
    }
    if (text.length() == 0) {
      return tree.span(attribution.opinion()).text();
    }
    text.setCharAt(0, Character.toUpperCase(text.charAt(0)));
    return text + (SentenceCues.isStop(text.charAt(text.length() - 1)) ? "" : ".");
  }

  /** The marks of the outermost quotation, with those that reopen it in a new paragraph. */
  private boolean isDropped(int i) {
    Range quote = quotations.around(i);
    return quote != null
        && quotations.isQuotationMark(i)
        && (i == quote.from() || i == quote.to() - 1 || tree.startsParagraph(i));
  }

  /** Only the progressive is shifted back, as "said it was hot" may well be about the past. */
  private String word(int i, boolean backshifted) {
    if (backshifted && tree.tag(i + 1).equals("VBG") && quotations.around(i) == null) {
      if (tree.word(i).equals("was")) {
        return "is";
      }
      if (tree.word(i).equals("were")) {
        return "are";
      }
    }
    String form = tree.token(i).form();
    return tree.isMark(i - 1, "(") ? form : names.expand(form);
  }
}

package io.github.stancekit.framing;

import static io.github.stancekit.framing.Tree.NONE;

import io.github.stancekit.internal.english.WordList;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The outermost quotations of a document, each with its marks. */
final class Quotations {
  /** A mark that stays open for this many tokens of one paragraph was never closed. */
  private static final int LONGEST_PARAGRAPH = 600;

  private static final String DOUBLE = "\"“”„‟＂";
  private static final String SINGLE = "'‘’‚`";
  private static final String ANGLE = "«»‹›";
  private static final String CORNER = "「」『』";

  private final Tree tree;
  private final @Nullable Range[] around;

  Quotations(Tree tree) {
    this.tree = tree;
    around = new Range[tree.size()];
    for (int i = 0; i < tree.size(); ) {
      int end = opens(i) ? end(i) : NONE;
      if (end == NONE) {
        i++;
      } else {
        Arrays.fill(around, i, end, new Range(i, end));
        i = end;
      }
    }
  }

  /** The quotation that holds the token. */
  @Nullable Range around(int token) {
    return token >= 0 && token < around.length ? around[token] : null;
  }

  /** Whether two tokens are in one quotation, or both in none. */
  boolean together(int a, int b) {
    return Objects.equals(around(a), around(b));
  }

  boolean startsAt(int token) {
    Range quote = around(token);
    return quote != null && quote.from() == token;
  }

  boolean isQuotationMark(int token) {
    return !family(token).isEmpty();
  }

  /** Whether the token is a quotation mark that opens or closes nothing. */
  boolean isStrayMark(int token) {
    return isQuotationMark(token) && around(token) == null;
  }

  /** The quoted words, without the marks or a comma before the closing one. */
  Range inside(Range quote) {
    int to = quote.to() - (quote.size() > 1 && isQuotationMark(quote.to() - 1) ? 1 : 0);
    return new Range(quote.from() + 1, to - (tree.isMark(to - 1, ",") ? 1 : 0));
  }

  /** Marks of one family close each other, as editors mix straight and curly ones. */
  private String family(int i) {
    if (tree.isMark(i, SINGLE)) {
      return tree.word(i).length() == 2 ? DOUBLE : SINGLE;
    }
    return tree.isMark(i, DOUBLE)
        ? DOUBLE
        : tree.isMark(i, ANGLE) ? ANGLE : tree.isMark(i, CORNER) ? CORNER : "";
  }

  private boolean opens(int i) {
    if (!isQuotationMark(i) || tree.isMark(i, "」』") || tree.word(i).equals("’")) {
      return false;
    }
    if (tree.isMark(i, "「『„") || tree.word(i).equals("``")) {
      return true;
    }
    boolean free = tree.spaceBefore(i) || tree.isMark(i - 1, "([—–-:") || opensNested(i);
    boolean attached = !tree.spaceBefore(i + 1) && !tree.isMark(i + 1, ",;:)");
    boolean bullet = tree.isMark(i, "»›”");
    return free && (attached || tree.isMark(i, "«‹“") || (tree.startsParagraph(i) && !bullet));
  }

  private boolean opensNested(int i) {
    return isQuotationMark(i - 1) && tree.spaceBefore(i - 1) && tree.isWord(i + 1);
  }

  /** The token after the quotation that {@code open} opens, or {@code NONE} if it opens none. */
  private int end(int open) {
    String family = family(open);
    int paragraph = open;
    int depth = 1;
    int possessive = NONE;
    boolean reported = false;
    int i = open + 1;
    for (; i < tree.size() && i - paragraph < LONGEST_PARAGRAPH; i++) {
      if (tree.startsParagraph(i)) {
        // A quotation that goes on repeats its opening mark in each paragraph.
        if (possessive != NONE || !family(i).equals(family)) {
          break;
        }
        paragraph = i;
        depth = 1;
      } else if (family(i).equals(family)) {
        if (opens(i)) {
          if (tree.isMark(i - 1, ".!?") && unclosedEnd(paragraph) < tree.sentence(paragraph).to()) {
            break;
          }
          depth += tree.isMark(i - 1, ".!?") ? 0 : 1;
          reported |= tree.isMark(i - 1, ",:") && tree.any(paragraph, i, this::isSpeech);
        } else if (family.equals(SINGLE) && tree.word(i - 1).endsWith("s") && tree.isWord(i + 1)) {
          possessive = possessive == NONE ? i : possessive;
        } else if (!isUnit(i) && --depth == 0) {
          return i + 1;
        }
        if (depth > 1 && possessive != NONE) {
          break;
        }
      }
    }
    if (possessive != NONE) {
      return possessive + 1;
    }
    // In “Lee said, “It works.” the first mark is a stray one.
    boolean stray = reported && depth == 1 && paragraph == open;
    return family.equals(SINGLE) || stray ? NONE : unclosedEnd(paragraph);
  }

  private boolean isSpeech(int i) {
    return tree.is(i, "VERB") && WordList.SPEECH.has(tree.base(i));
  }

  /** The inch mark in “a 12" pipe”: it follows a number, and the next mark closes too. */
  private boolean isUnit(int mark) {
    if (tree.spaceBefore(mark) || !Character.isDigit(tree.word(mark - 1).charAt(0))) {
      return false;
    }
    int next =
        tree.find(
            mark + 1,
            mark + LONGEST_PARAGRAPH,
            i -> tree.startsParagraph(i) || family(i).equals(family(mark)));
    return next != NONE && !tree.startsParagraph(next) && !opens(next);
  }

  /** A quotation that is never closed ends with its sentence, or where "he said" follows. */
  private int unclosedEnd(int open) {
    int end = tree.sentence(open).to();
    int verb =
        tree.find(
            open + 3,
            end,
            i ->
                (tree.word(i).equals("said") || tree.word(i).equals("says"))
                    && end - i < 5
                    && tree.any(i - 3, i, tree::isPause));
    return verb == NONE ? end : tree.find(verb - 3, verb, tree::isPause) + 1;
  }
}

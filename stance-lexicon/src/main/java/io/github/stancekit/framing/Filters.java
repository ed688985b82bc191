package io.github.stancekit.framing;

import static io.github.stancekit.framing.Tree.NONE;

import io.github.stancekit.OpinionFrame.Flag;
import io.github.stancekit.OpinionFrame.Kind;
import io.github.stancekit.internal.english.WordList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The lexical filters of Luo et al. (2020), appendix C, as flags. */
final class Filters {
  private static final int MAX_CHAIN = 4;

  private final Tree tree;
  private final Quotations quotations;

  /** The tokens inside a clause that someone is said to say or think. */
  private final boolean[] reported;

  Filters(Tree tree, Quotations quotations, List<Attribution> all) {
    this.tree = tree;
    this.quotations = quotations;
    reported = new boolean[tree.size()];
    for (Attribution outer : all) {
      boolean reports = Cue.embedsStatement(outer.lemma()) || outer.lemma().equals(":");
      if (reports && outer.kind().isStatement()) {
        Arrays.fill(reported, outer.opinion().from(), outer.opinion().to(), true);
      }
    }
  }

  Set<Flag> of(Attribution attribution) {
    Set<Flag> flags = EnumSet.noneOf(Flag.class);
    if (!attribution.lemma().equals("according to")) {
      addScope(attribution.cue(), flags);
      if (deniesSource(attribution)) {
        flags.add(Flag.NEGATED);
      }
    }
    if (attribution.kind() == Kind.CLAUSE) {
      if (WordList.REJECTING.has(attribution.lemma())) {
        flags.add(Flag.IMPLICATIVE);
      }
      if (isIndirectQuestion(attribution)) {
        flags.add(Flag.QUESTION);
      } else if (!embedsStatement(attribution)) {
        flags.add(Flag.NO_STATEMENT);
      }
    }
    if (quotations.around(attribution.cue()) != null || reported[attribution.cue()]) {
      flags.add(Flag.NESTED);
    }
    return flags;
  }

  /** Looks at the predicate and the verbs that govern it, as in "may fail to show". */
  private void addScope(int cue, Set<Flag> flags) {
    int at = cue;
    boolean negated = false;
    for (int step = 0; step < MAX_CHAIN; step++) {
      int word = at;
      negated |= tree.child(word, i -> negates(i, word)) != NONE;
      if (tree.child(word, i -> i < word && isModal(i) && quotations.together(i, word)) != NONE) {
        flags.add(Flag.MODAL);
      }
      int governor = tree.head(word);
      boolean governed =
          tree.relation(word).equals("xcomp")
              || (tree.relation(word).equals("advcl")
                  && tree.word(word - 1).matches("from|to")
                  && word - governor < 5);
      if (!governed) {
        break;
      }
      if (WordList.IMPLICATIVE.has(tree.base(governor)) || tree.word(word - 2).equals("yet")) {
        flags.add(Flag.IMPLICATIVE);
      } else if (WordList.HYPOTHETICAL.has(tree.base(governor))) {
        flags.add(Flag.MODAL);
      }
      at = governor;
    }
    if (negated) {
      flags.add(Flag.NEGATED);
    }
  }

  private boolean isModal(int i) {
    return WordList.MODAL.has(tree.word(i))
        && (tree.relation(i).equals("aux") || tree.relation(i).equals("mark"));
  }

  private boolean negates(int i, int word) {
    boolean noLonger = tree.word(i).equals("longer") && tree.word(i - 1).equals("no");
    return i < word
        && (WordList.NOT.has(tree.word(i)) || noLonger)
        && quotations.together(i, word)
        && !WordList.AFTER_NOT.has(tree.word(i + 1));
  }

  private boolean deniesSource(Attribution attribution) {
    Attribution.Source source = attribution.source();
    if (source == null) {
      return false;
    }
    int first = source.range().from();
    return WordList.NOBODY.has(tree.word(first)) && !WordList.AFTER_NO.has(tree.word(first + 1));
  }

  private boolean isIndirectQuestion(Attribution attribution) {
    Range opinion = attribution.opinion();
    int first = opinion.from();
    if (first < attribution.cue()
        || !WordList.QUESTION_WORD.has(tree.word(first))
        || tree.word(first - 1).equals("that")
        || attribution.lemma().equals("according to")) {
      return false;
    }
    // "said if it rains, they will stay" and "said what matters is" open a statement.
    long verbs = IntStream.range(first, opinion.to()).filter(tree::isFinite).count();
    boolean opensStatement =
        (verbs > 1 || (attribution.lemma().equals("say") && !tree.word(first).equals("what")))
            && WordList.STATEMENT_OPENER.has(tree.word(first))
            && WordList.SPEECH.has(attribution.lemma())
            && !WordList.INQUIRING.has(attribution.lemma());
    return !opensStatement;
  }

  /** No list holds every verb of saying, but few other verbs put "that" after their subject. */
  private boolean isUnlistedReport(Attribution attribution) {
    int verb = attribution.cue();
    Range opinion = attribution.opinion();
    Attribution.Source source = attribution.source();
    return tree.is(verb, "VERB")
        && opinion.from() == verb + 2
        && tree.word(verb + 1).equals("that")
        && source != null
        && !WordList.IMPERSONAL.has(tree.word(source.head()))
        && !WordList.DIRECTIVE.has(attribution.lemma())
        && !WordList.CAUSAL.has(attribution.lemma())
        && tree.any(opinion.from(), opinion.to(), tree::isFinite);
  }

  private boolean embedsStatement(Attribution attribution) {
    String lemma = attribution.lemma();
    Range opinion = attribution.opinion();
    if (lemma.equals("according to") || lemma.equals(":") || opinion.from() < attribution.cue()) {
      return true;
    }
    if (WordList.ACTION_TAKING.has(lemma)) {
      // "saw them leave", "asked that it be moved"
      return !lemma.equals("ask") && tree.any(opinion.from(), opinion.to(), tree::isFinite);
    }
    return Cue.embedsStatement(lemma)
        || isUnlistedReport(attribution)
        || (!tree.is(attribution.cue(), "VERB")
            && (WordList.NOUN.has(lemma) || WordList.ADJECTIVE.has(lemma)));
  }
}

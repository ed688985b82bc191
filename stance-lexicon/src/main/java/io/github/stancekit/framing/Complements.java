package io.github.stancekit.framing;

import static io.github.stancekit.framing.Tree.NONE;

import io.github.stancekit.OpinionFrame.Kind;
import io.github.stancekit.internal.english.WordList;
import org.jspecify.annotations.Nullable;

/**
 * Statements that follow their verb: complement clauses, by appendix B of Luo et al. (2020), and
 * quotations.
 */
record Complements(Tree tree, Quotations quotations, Sources sources) {
  private static final int NEAR = 14;

  /** She said: “It works.” */
  @Nullable Attribution quotation(Cue cue) {
    int end = tree.sentence(cue.at()).to();
    if (quotations.around(cue.at()) != null || !Cue.embedsStatement(cue.lemma())) {
      return null;
    }
    int stop =
        tree.find(
            cue.last() + 1,
            end,
            i ->
                (quotations.startsAt(i) && (i == cue.last() + 1 || tree.isMark(i - 1, ",:")))
                    || (quotations.around(i) == null && startsAnotherClause(i)));
    boolean colon = stop == NONE && tree.isMark(end - 1, ":") && end < tree.size();
    Range quote = quotations.around(colon ? end : stop);
    if (quote == null) {
      return colon && cue.in(WordList.SPEECH)
          ? cue.attribute(sources.of(cue.at()), Kind.CLAUSE, tree.sentence(end))
          : null;
    }
    boolean runsOn =
        tree.isWord(quote.to()) && quote.to() < end && !tree.isMark(quote.to() - 2, ",.?!");
    boolean introduced = tree.isMark(quote.from() - 1, ",:") || cue.in(WordList.SPEECH);
    return introduced && !runsOn
        ? cue.attribute(sources.of(cue.at()), Kind.QUOTE, quotations.inside(quote))
        : null;
  }

  private boolean startsAnotherClause(int i) {
    return tree.isFinite(i)
        || (tree.word(i).equals("that") && !quotations.startsAt(i + 1))
        || (tree.is(i, "VERB") && WordList.SPEECH.has(tree.base(i)));
  }

  /** Fearing that it will fail, she left. The opinion ends where the main clause begins. */
  @Nullable Attribution fronted(Cue cue) {
    Range sentence = tree.sentence(cue.at());
    int that = cue.last() + 1;
    String word = tree.word(cue.at());
    if (!tree.word(that).equals("that")
        || !(word.endsWith("ing") ? Cue.embedsStatement(cue.lemma()) : WordList.ADJECTIVE.has(word))
        || tree.any(
            sentence.from(),
            cue.at(),
            i -> tree.isNominal(i) || tree.isVerb(i) || tree.is(i, "DET"))) {
      return null;
    }
    int inner = tree.find(that + 1, sentence.to(), tree::isVerb);
    int comma = inner == NONE ? NONE : tree.find(inner, sentence.to(), this::opensMainClause);
    if (comma == NONE) {
      return null;
    }
    int subject = comma + (quotations.around(comma) == null ? 1 : 2);
    int verb = tree.find(subject + 1, sentence.to(), this::mayBeMainVerb);
    return cue.attribute(sources.startingAt(subject, verb), Kind.CLAUSE, statement(that, subject));
  }

  private boolean opensMainClause(int pause) {
    int next = quotations.around(pause) == null ? pause + 1 : pause + 2;
    int verb = tree.find(next + 1, tree.sentence(pause).to(), this::mayBeMainVerb);
    return tree.isMark(pause, ",")
        && quotations.around(next) == null
        && (tree.isNominal(next)
            || tree.is(next, "DET")
            || tree.is(next, "ADJ")
            || tree.is(next, "NUM"))
        && !tree.tag(next).startsWith("W")
        && verb != NONE
        && (tree.isPause(verb - 1) || !tree.any(next, verb, tree::isPause));
  }

  private boolean mayBeMainVerb(int i) {
    return tree.isFinite(i) || tree.tag(i).equals("VBN");
  }

  /** She said that it works. */
  @Nullable Attribution clause(Cue cue, int end) {
    int verb = cue.at();
    if (tree.relation(verb).equals("amod") && !tree.isFinite(verb)) {
      return null;
    }
    int clause = tree.childAfter(verb, "ccomp");
    clause = clause == NONE ? tree.childAfter(cue.last(), "ccomp") : clause;
    int from = NONE;
    int to = end;
    if (clause != NONE) {
      from = Math.max(cue.last() + 1, tree.subtree(clause).from());
      to = Math.min(end, tree.subtree(clause).to());
    }
    if (Cue.embedsStatement(cue.lemma()) || cue.in(WordList.DIRECTIVE)) {
      int surface = surfaceStart(cue, end, clause != NONE);
      from = surface != NONE && (from == NONE || surface < from) ? surface : from;
      boolean complete =
          clause != NONE
              && (!tree.isWord(to) || tree.is(to, "CCONJ"))
              && !tree.word(to + 1).equals("that");
      to = from == NONE || complete ? to : clauseEnd(verb, clause == NONE ? from + 1 : to, end);
    }
    if (from == NONE || (tree.isPause(from) && tree.tag(from + 1).equals("VBG"))) {
      return null;
    }
    int that =
        tree.child(clause, i -> tree.relation(i).equals("mark") && tree.word(i).equals("that"));
    from = that > from && !tree.any(from, that, tree::isVerb) ? that : from;
    Range quote = quotations.around(verb);
    int limit = quote == null ? to : Math.min(to, quotations.inside(quote).to());
    int turn = tree.find(from + 2, limit, i -> returnsToWriter(i, verb, limit));
    return cue.attribute(
        sources.of(verb), Kind.CLAUSE, statement(from, turn == NONE ? limit : turn));
  }

  /**
   * ", while others said", "but argues", ", though": the parse often runs the opinion past these.
   */
  private boolean returnsToWriter(int i, int verb, int end) {
    if (!quotations.together(i, verb)) {
      return false;
    }
    String word = tree.word(i);
    if (tree.isMark(i, ";") || (tree.isPause(i - 1) && WordList.CONCESSION.has(word))) {
      return true;
    }
    boolean afterQuotation = quotations.around(i - 1) != null && tree.isPause(i - 2);
    if (afterQuotation && tree.tag(i).equals("VBG") && WordList.SPEECH.has(tree.base(i))) {
      return true;
    }
    if (tree.isPause(i) && resumesSentence(i + 1) && isAside(verb)) {
      return tree.any(verb + 1, i, tree::isFinite);
    }
    if (!(tree.is(i, "CCONJ")
        || tree.isPause(i)
        || word.equals("while")
        || word.equals("before"))) {
      return false;
    }
    int next =
        tree.find(
            i + 1,
            Math.min(end, i + NEAR / 2),
            k ->
                tree.isVerb(k)
                    || tree.isPause(k)
                    || tree.is(k, "CCONJ")
                    || tree.tag(k).startsWith("W"));
    boolean parallel =
        tree.isPause(i)
            ? next == i + 1 && tree.tag(next).equals("VBG")
            : tense(next).equals(tense(verb)) || tree.tag(next).equals("VBG");
    return parallel
        && WordList.SPEECH.has(tree.base(next))
        && tree.any(verb + 1, i, tree::isFinite);
  }

  /** The verb's tag, with "argue" and "says" alike, even if the tagger took one for a bare verb. */
  private String tense(int verb) {
    String tag = tree.tag(verb);
    boolean present = tag.equals("VB") && tree.relation(verb - 1).equals("nsubj");
    return present || tag.equals("VBZ") ? "VBP" : tag;
  }

  private boolean resumesSentence(int verb) {
    return tree.isFinite(verb) || (tree.tag(verb).equals("VBN") && !tree.is(verb + 1, "ADP"));
  }

  /**
   * Whether the verb is in an aside before the main verb: "Lee, who claims that it works, left".
   */
  private boolean isAside(int verb) {
    int first = tree.sentence(verb).from();
    int comma = tree.find(Math.max(first, verb - 4), verb, tree::isPause);
    return comma != NONE
        && (tree.tag(comma + 1).startsWith("W") || tree.tag(comma + 1).equals("VBG"))
        && !tree.any(first, comma, tree::isFinite);
  }

  /** Where the words themselves show that a clause begins, whatever the parse says. */
  private int surfaceStart(Cue cue, int end, boolean parsed) {
    int next = cue.last() + 1;
    int stop =
        tree.find(
            next,
            Math.min(end, next + NEAR),
            i -> tree.isFinite(i) || tree.word(i).equals("that") || tree.isMark(i, ":"));
    boolean that =
        tree.word(stop).equals("that")
            && (stop == next
                || (!tree.isFinite(stop + 1)
                    && !tree.is(stop, "DET")
                    && isAdverbial(cue, next, stop)));
    if ((that || (tree.isMark(stop, ":") && cue.in(WordList.SPEECH)))
        && tree.any(stop, end, tree::isVerb)) {
      return stop;
    }
    if (WordList.ASKING.has(tree.word(next)) && tree.any(next, end, tree::isVerb)) {
      return next;
    }
    int start = next;
    while (WordList.TIME.has(tree.word(start)) && !tree.word(start).equals("this")) {
      start++;
    }
    boolean bare =
        (cue.lemma().equals("say") || (parsed && !cue.in(WordList.LISTENER)))
            && !tree.is(start, "ADP")
            && !tree.is(start, "ADV")
            && !tree.is(start, "PART")
            && !tree.is(start, "CCONJ")
            && !tree.isPause(start);
    return bare && tree.any(start + 1, end, tree::isFinite) ? start : NONE;
  }

  private boolean isAdverbial(Cue cue, int from, int to) {
    return (cue.in(WordList.LISTENER) || tree.childAfter(cue.at(), "obj") == NONE)
        && !tree.any(from, to, i -> tree.is(i, "VERB") && !tree.tag(i).equals("VBN"));
  }

  /** A clause runs on until the speaker's own sentence resumes: ", adding", "and left". */
  private int clauseEnd(int verb, int atLeast, int end) {
    int resumes =
        tree.find(
            atLeast,
            end,
            i ->
                tree.isMark(i, ";")
                    || (tree.head(i) <= verb && resumesAt(i, verb))
                    || (tree.subtree(i).contains(verb)
                        && tree.is(i, "VERB")
                        && tree.child(verb, "ccomp") != NONE));
    if (resumes == NONE) {
      return end;
    }
    int edge = tree.subtree(resumes).from();
    return edge > verb ? Math.max(atLeast, edge) : atLeast;
  }

  private boolean resumesAt(int i, int verb) {
    String relation = tree.relation(i);
    boolean own = tree.child(i, "nsubj") == NONE || tree.word(tree.child(i, "cc")).equals("but");
    return (relation.equals("conj")
            && tree.child(verb, "ccomp") != NONE
            && (own || Cue.embedsStatement(tree.base(i))))
        || (relation.equals("advcl") && tree.tag(i).equals("VBG") && own);
  }

  /** Drops "that", and keeps a quotation whole that begins inside the range. */
  Range statement(int from, int to) {
    Range range = tree.trim(from, to);
    boolean that =
        tree.word(range.from()).equals("that")
            && !tree.isFinite(range.from() + 1)
            && (tree.is(range.from(), "SCONJ")
                || tree.any(range.from(), range.to(), tree::isFinite));
    range = that ? tree.trim(range.from() + 1, range.to()) : range;
    Range quote = quotations.around(range.to() - 1);
    if (quote == null) {
      return range;
    }
    return quote.from() >= range.from()
        ? new Range(range.from(), quote.to())
        : tree.trim(range.from(), Math.min(range.to(), quotations.inside(quote).to()));
  }
}

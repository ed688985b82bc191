package io.github.stancekit.framing;

import static io.github.stancekit.framing.Tree.NONE;

import io.github.stancekit.OpinionFrame.Kind;
import io.github.stancekit.framing.Attribution.Source;
import io.github.stancekit.internal.english.WordList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Attributions that follow or interrupt what was said: "..., she said", "..., said Lee, ..." and
 * "according to". Punctuation marks these more reliably than a parse does.
 */
record SpeechTags(Tree tree, Quotations quotations, Sources sources) {
  private static final int RELATIVE_REACH = 12;

  /** “It works,” she said. Any verb will do, as long as nothing else follows from it. */
  List<Attribution> afterQuotation(Cue cue) {
    int verb = cue.at();
    Range sentence = tree.sentence(verb);
    int before = verb - 1;
    while (before >= sentence.from() && quotations.around(before) == null) {
      before--;
    }
    Range quote = quotations.around(before);
    if (quote == null || quotations.around(verb) != null || !awaitsSpeaker(quote, verb)) {
      return List.of();
    }
    Range between = tree.trim(quote.to(), verb);
    boolean whole =
        !tree.any(sentence.from(), quote.from(), tree::isWord)
            || tree.isMark(quote.from() - 1, ",:");
    boolean known = Cue.embedsStatement(cue.lemma());
    if (tree.any(between.from(), between.to(), i -> isMainVerb(i, verb))
        || (!known && !(whole && endsHere(cue) && tree.isFinite(verb)))
        || (!whole && tree.any(verb + 1, tagEnd(verb), tree::isFinite))
        || (!whole && !tree.any(sentence.from(), quote.to(), tree::isFinite))
        || (!whole && (hasClause(verb) || !(tree.isFinite(verb) || between.size() > 0)))
        || (!tree.isFinite(verb) && tree.tag(verb).equals("VBG") && between.isEmpty())
        || (!whole && (tree.is(between.from(), "CCONJ") || tree.is(between.from(), "SCONJ")))) {
      return List.of();
    }
    Source source =
        tree.any(between.from(), between.to(), tree::isNominal)
            ? subjectWithin(verb, between)
            : sources.startingAt(cue.last() + 1, sentence.to());
    if (source == null) {
      return List.of();
    }
    Attribution first =
        whole
            ? cue.attribute(source, Kind.QUOTE, quotations.inside(quote))
            : cue.attribute(source, Kind.CLAUSE, new Range(sentence.from(), quote.to()));
    Range resumed =
        quotations.around(
            tree.find(
                verb, sentence.to(), i -> quotations.startsAt(i) && tree.isMark(i - 1, ",:—–-")));
    if (resumed == null || tree.any(verb + 1, resumed.from(), this::isSpeechParticiple)) {
      return List.of(first);
    }
    Range rest = quotations.inside(resumed);
    List<Range> parts = List.of(first.opinion(), rest);
    return List.of(
        first.with(first.kind(), first.opinion(), parts), first.with(Kind.QUOTE, rest, parts));
  }

  private boolean isSpeechParticiple(int i) {
    return tree.tag(i).equals("VBG") && WordList.SPEECH.has(tree.base(i));
  }

  private boolean awaitsSpeaker(Range quote, int verb) {
    Range sentence = tree.sentence(verb);
    if (quote.to() <= sentence.from()) {
      // “Is it?” Lee asked. The splitter cannot tell this from two sentences.
      return quote.to() == sentence.from()
          && !tree.startsParagraph(sentence.from())
          && (tree.isMark(quote.to() - 2, "?!") || sentence.size() < 6)
          && WordList.SPEECH.has(tree.base(verb))
          && !hasClause(verb)
          && !tree.any(verb, sentence.to(), quotations::startsAt);
    }
    return tree.isMark(quote.to() - 2, ",?!.—–-…")
        || tree.isMark(quote.to() - 1, ",")
        || tree.isPause(quote.to())
        || (quote.from() <= sentence.from() && quote.size() > 4 && !hasClause(verb));
  }

  private boolean isMainVerb(int i, int verb) {
    int clause = tree.is(i, "AUX") ? tree.head(i) : i;
    return tree.isFinite(i) && clause != verb && !followsRelative(i, tree.sentence(i).from());
  }

  private boolean followsRelative(int verb, int from) {
    return tree.any(
        Math.max(from, verb - RELATIVE_REACH),
        verb,
        i -> tree.tag(i).startsWith("W") && quotations.around(i) == null);
  }

  private boolean hasClause(int verb) {
    int clause = tree.childAfter(verb, "ccomp");
    return tree.word(verb + 1).equals("that")
        || (clause != NONE && quotations.around(clause) == null && !tree.isPause(verb + 1));
  }

  private boolean endsHere(Cue cue) {
    return tree.isMark(cue.last() + 1, ",.");
  }

  private @Nullable Source subjectWithin(int verb, Range between) {
    Source subject = sources.of(verb);
    return subject != null && between.contains(subject.head())
        ? subject
        : sources.startingAt(between.from(), between.to());
  }

  /** It works, she said. It works, says Lee. In the end, she said, it works. */
  List<Attribution> afterClause(Cue cue) {
    List<Attribution> inverted = beforeSpeaker(cue);
    List<Attribution> parsed = inverted.isEmpty() ? byParse(cue) : inverted;
    return parsed.isEmpty() ? endingSentence(cue) : parsed;
  }

  /** It works, said Lee, who built it. The parse often makes the clause the subject. */
  private List<Attribution> beforeSpeaker(Cue cue) {
    int verb = cue.at();
    Range sentence = tree.sentence(verb);
    int end = tagEnd(verb);
    boolean inverted =
        cue.lemma().equals("say")
            && !tree.word(verb).equals("saying")
            && (followsPause(verb)
                || (quotations.isQuotationMark(verb - 1) && tree.isPause(verb - 2)))
            && (tree.isCapitalized(verb + 1)
                || tree.is(verb + 1, "DET")
                || tree.is(verb + 1, "NOUN"))
            && !tree.word(verb + 1).equals("that")
            && !WordList.TIME.has(tree.word(verb + 1))
            && tree.any(sentence.from(), verb, i -> isMainVerb(i, verb))
            && !tree.any(verb + 1, end, i -> tree.isFinite(i) && !followsRelative(i, verb))
            && !tree.any(
                end,
                sentence.to(),
                i -> tree.isFinite(i) && !followsRelative(i, verb) && quotations.around(i) == null);
    Source source = inverted ? sources.startingAt(verb + 1, sentence.to()) : null;
    return source == null ? List.of() : around(cue, source, verb, sentence.to());
  }

  /** It works, the town's former mayor stated. Here the words say more than the parse. */
  private List<Attribution> endingSentence(Cue cue) {
    int verb = cue.at();
    Range sentence = tree.sentence(verb);
    int start = verb;
    while (start > sentence.from() && !tree.isPause(start - 1) && !tree.isFinite(start - 1)) {
      start--;
    }
    boolean tag =
        (cue.in(WordList.SPEECH) || cue.in(WordList.AFTERTHOUGHT))
            && (tree.isFinite(verb) || tree.word(verb).endsWith("ed"))
            && tree.isMark(cue.last() + 1, ".;")
            && tree.isNominal(verb - 1)
            && tree.isPause(start - 1)
            && !tree.is(start, "ADP")
            && !tree.any(start, verb, i -> tree.tag(i).startsWith("W") || tree.is(i, "SCONJ"))
            && !tree.is(start, "CCONJ")
            && tree.any(sentence.from(), start, tree::isFinite);
    Source source = tag ? sources.startingAt(start, verb) : null;
    return source == null ? List.of() : around(cue, source, start, sentence.to());
  }

  private List<Attribution> byParse(Cue cue) {
    int verb = cue.at();
    Range sentence = tree.sentence(verb);
    if (!(cue.in(WordList.SPEECH) || cue.in(WordList.AFTERTHOUGHT))
        || tree.tag(verb).equals("VBG")
        || tree.tag(verb).equals("VB")
        || sources.isPassive(verb)
        || hasClause(verb)
        || tree.any(verb + 1, tagEnd(verb), i -> tree.isFinite(i) && !followsRelative(i, verb))
        || tree.childAfter(verb, "xcomp") != NONE) {
      return List.of();
    }
    int subject = tree.child(verb, i -> i < verb && tree.relation(i).equals("nsubj"));
    if (subject != NONE && (!tree.isPause(verb - 1) || isAlone(cue))) {
      int start = tree.trim(tree.subtree(subject).from(), verb).from();
      start -= tree.word(start - 1).equals("as") ? 1 : 0;
      start = quotations.isStrayMark(start) ? start + 1 : start;
      boolean setOff = followsPause(start) || tree.isMark(start - 1, "(");
      boolean opens = start <= sentence.from() + (tree.is(sentence.from(), "CCONJ") ? 1 : 0);
      if (tree.tag(subject).startsWith("W") || !isAlone(cue)) {
        return List.of();
      }
      return setOff || (opens && (tree.word(start).equals("as") || tree.isPause(cue.last() + 1)))
          ? around(cue, sources.of(verb), start, tagEnd(cue.last()))
          : List.of();
    }
    boolean inverted =
        followsPause(verb)
            && cue.in(WordList.SPEECH)
            && (tree.isCapitalized(verb + 1) || cue.lemma().equals("say"))
            && tree.isFinite(verb)
            && (subject == NONE || tree.any(sentence.from(), verb, i -> isMainVerb(i, verb)));
    Source source = inverted ? sources.startingAt(cue.last() + 1, sentence.to()) : null;
    return source == null ? List.of() : around(cue, source, verb, tagEnd(source.range().to() - 1));
  }

  /** A closing mark whose opening one is missing does not hide the comma before it. */
  private boolean followsPause(int token) {
    return tree.isPause(quotations.isStrayMark(token - 1) ? token - 2 : token - 1);
  }

  /** Whether the verb has no object of its own that could be the opinion. */
  private boolean isAlone(Cue cue) {
    int object = tree.childAfter(cue.at(), "obj");
    return object == NONE
        || cue.in(WordList.LISTENER)
        || WordList.TIME.has(tree.word(object))
        || tree.isPause(cue.last() + 1);
  }

  private int tagEnd(int last) {
    int end = tree.sentence(last).to();
    int pause = tree.find(last + 1, end, i -> tree.isPause(i) || tree.isMark(i, ");:"));
    return pause == NONE ? end : pause;
  }

  /** According to the agency, it works. It works, according to the agency. */
  List<Attribution> accordingTo(int according) {
    Range sentence = tree.sentence(according);
    Cue cue = new Cue(according, List.of(according, according + 1), "according to");
    int limit = tagEnd(according);
    Source source = sources.startingAt(according + 2, sentence.to());
    if (source == null) {
      return List.of();
    }
    Range quote = quotations.around(according - 1);
    if (quote != null && quote.to() == according && quote.from() <= sentence.from()) {
      return List.of(cue.attribute(source, Kind.QUOTE, quotations.inside(quote)));
    }
    int end = tagEnd(source.range().to() - 1);
    if (!tree.any(end, sentence.to(), tree::isFinite)
        && !tree.any(sentence.from(), according, tree::isFinite)) {
      // The parse ran the source into the statement, or no comma parts them.
      end = limit < sentence.to() ? limit : Math.min(source.range().to(), source.head() + 1);
      source = new Source(Math.min(source.head(), end - 1), new Range(according + 2, end));
    }
    return around(cue, source, according, end);
  }

  /** The opinion is the rest of the sentence around the tag from {@code start} to {@code end}. */
  private List<Attribution> around(Cue cue, @Nullable Source source, int start, int end) {
    Range sentence = tree.sentence(cue.at());
    Range quote = quotations.around(cue.at());
    int first = quote == null ? sentence.from() : Math.max(sentence.from(), quote.from() + 1);
    for (int i = first; i < start; i++) {
      boolean bracketed = tree.isMark(i, "(") && !tree.any(i, start, k -> tree.isMark(k, ")"));
      first = tree.isMark(i, ";") || (bracketed && start - i > 4) ? i + 1 : first;
    }
    Range before =
        tree.trim(
            tree.is(first, "CCONJ") || quotations.isStrayMark(first) ? first + 1 : first,
            quotations.isStrayMark(start - 1) ? start - 1 : start);
    Range after = tree.trim(end, sentence.to());
    boolean verbBefore = tree.any(before.from(), before.to(), tree::isFinite);
    boolean verbAfter = tree.any(after.from(), after.to(), tree::isFinite);
    boolean fronted = tree.is(before.from(), "SCONJ") || tree.tag(before.from()).equals("WRB");
    if (verbBefore && !(fronted && verbAfter)) {
      return List.of(cue.attribute(source, Kind.CLAUSE, before));
    }
    if (!verbAfter) {
      boolean clause = before.size() > 3 && (tree.isMark(end, ".") || start == cue.at());
      return clause ? List.of(cue.attribute(source, Kind.CLAUSE, before)) : List.of();
    }
    Range resumed = quotations.around(after.from());
    if (before.size() < 2 && resumed != null && resumed.to() >= after.to()) {
      return List.of(cue.attribute(source, Kind.QUOTE, quotations.inside(resumed)));
    }
    List<Range> parts = before.isEmpty() ? List.of(after) : List.of(before, after);
    Attribution second = cue.attribute(source, Kind.CLAUSE, after).with(Kind.CLAUSE, after, parts);
    boolean subjectBefore = !before.isEmpty() && tree.isFinite(after.from());
    return subjectBefore
        ? List.of(second.with(Kind.CLAUSE, before, parts), second)
        : List.of(second);
  }
}

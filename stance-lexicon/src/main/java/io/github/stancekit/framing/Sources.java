package io.github.stancekit.framing;

import static io.github.stancekit.framing.Tree.NONE;

import io.github.stancekit.framing.Attribution.Source;
import io.github.stancekit.internal.english.WordList;
import org.jspecify.annotations.Nullable;

/** Finds the source of a predicate: steps 3 and 4 of appendix B in Luo et al. (2020). */
record Sources(Tree tree, Quotations quotations) {
  private static final int MAX_CLIMB = 8;

  boolean isPassive(int verb) {
    return tree.child(verb, "aux:pass") != NONE && !tree.tag(verb).equals("VBG");
  }

  /** The subject of a verb or adjective, or the noun that it describes. */
  @Nullable Source of(int predicate) {
    int head = subject(predicate);
    return head == NONE ? null : withName(phrase(head, predicate), predicate);
  }

  /** In "On Monday Ana Lee, a surveyor, said", a parse may take the description for the subject. */
  private Source withName(Source source, int predicate) {
    int first = tree.sentence(predicate).from();
    int close = predicate - 1;
    while (tree.is(close, "ADV") || tree.is(close, "AUX")) {
      close--;
    }
    int open = close - 1;
    while (open > first && !tree.isPause(open) && !tree.isFinite(open)) {
      open--;
    }
    int from = open;
    while (from > first && tree.is(from - 1, "PROPN") && !WordList.TIME.has(tree.word(from - 1))) {
      from--;
    }
    boolean described =
        tree.isMark(close, ",")
            && tree.isMark(open, ",")
            && from < open
            && !tree.is(from - 1, "ADP")
            && (source.head() > open
                || (tree.any(source.range().from(), from, tree::isWord)
                    && source.head() < from
                    && tree.is(first, "ADP")))
            && source.head() < close
            && tree.any(open, close, i -> tree.is(i, "NOUN"))
            && !tree.any(first, from, tree::isFinite);
    return described ? new Source(open - 1, new Range(from, close)) : source;
  }

  /** The owner in "her claim", or the subject in "she expressed concern". */
  @Nullable Source ofNoun(int noun) {
    int owner = tree.child(noun, "nmod:poss");
    if (owner != NONE) {
      Range range = tree.subtree(owner);
      int marker = tree.childAfter(owner, "case");
      return new Source(owner, marker == NONE ? range : new Range(range.from(), marker));
    }
    int agent = tree.child(noun, i -> WordList.SOURCE_LINK.has(preposition(i)));
    if (agent != NONE) {
      return phrase(agent, noun);
    }
    boolean argument = tree.relation(noun).equals("obj") || tree.relation(noun).equals("obl");
    return argument && tree.head(noun) < noun ? of(tree.head(noun)) : null;
  }

  String preposition(int noun) {
    return tree.word(tree.child(noun, "case"));
  }

  private int subject(int predicate) {
    boolean passive = isPassive(predicate);
    if ((passive || tree.relation(predicate).equals("acl")) && tree.tag(predicate).equals("VBN")) {
      int agent = tree.child(predicate, i -> preposition(i).equals("by"));
      if (agent != NONE || (passive && tree.child(predicate, "xcomp") != NONE)) {
        return agent;
      }
    }
    if (passive) {
      // "She is convinced that" and "he was quoted as" name the holder; "it is said" does not.
      return WordList.ADJECTIVE.has(tree.word(predicate))
          ? tree.child(predicate, "nsubj:pass")
          : NONE;
    }
    int at = predicate;
    for (int step = 0; step < MAX_CLIMB && at != NONE; step++) {
      int subject = tree.child(at, this::isSubject);
      if (subject != NONE) {
        return WordList.RELATIVE.has(tree.word(subject)) ? antecedent(subject, at) : subject;
      }
      String relation = tree.relation(at);
      int head = tree.head(at);
      if (relation.startsWith("acl")) {
        boolean afterObject = tree.relation(head).equals("obj") && tree.isPause(at - 1);
        return afterObject && tree.head(head) < head ? subject(tree.head(head)) : head;
      }
      if (relation.equals("xcomp") && tree.child(head, "iobj") != NONE) {
        return tree.child(head, "iobj");
      }
      at = head;
    }
    return tree.tag(predicate).equals("VBG") ? NONE : nounBefore(predicate);
  }

  private boolean isSubject(int i) {
    return tree.relation(i).startsWith("nsubj")
        && (!WordList.TIME.has(tree.word(i)) || tree.word(i).equals("this"));
  }

  private int antecedent(int pronoun, int clause) {
    if (tree.relation(clause).equals("acl:relcl")) {
      return tree.head(clause);
    }
    int noun = tree.word(pronoun).equals("that") ? NONE : nounBefore(pronoun);
    return noun == NONE ? pronoun : noun;
  }

  /** The head of the noun phrase that ends just before {@code token}, for a parse gone wrong. */
  private int nounBefore(int token) {
    int first = tree.sentence(token).from();
    int noun = token - 1;
    while (noun >= first && (tree.is(noun, "ADV") || tree.is(noun, "AUX") || tree.isPause(noun))) {
      noun--;
    }
    if (noun < first || !(tree.isNominal(noun) || tree.is(noun, "NUM") || tree.is(noun, "ADJ"))) {
      return NONE;
    }
    boolean part = tree.relation(noun).equals("flat") && tree.head(noun) < noun;
    return part ? tree.head(noun) : noun;
  }

  /** The noun phrase that begins at {@code from}, as after "said" or "according to". */
  @Nullable Source startingAt(int from, int limit) {
    int head = tree.find(from, Math.min(limit, from + 10), tree::isNominal);
    if (head == NONE) {
      return null;
    }
    while (tree.head(head) >= from && tree.head(head) < limit && tree.isNominal(tree.head(head))) {
      head = tree.head(head);
    }
    int end = Math.max(head + 1, Math.min(limit, phrase(head, from - 1).range().to()));
    while (end < limit && tree.is(end, "PROPN")) {
      end++;
    }
    return new Source(head, tree.trim(from, end));
  }

  /** Takes in "A flawed," where the parse left it out of "A flawed, biased study". */
  private int overModifiers(int from) {
    int first = tree.sentence(from).from();
    int at = from;
    while (at > first && !tree.is(at, "DET") && !tree.tag(at).equals("PRP")) {
      boolean listed =
          tree.word(at - 1).equals(",") && tree.is(at - 2, "ADJ") && tree.is(at, "ADJ");
      if (!listed && !tree.is(at - 1, "ADJ") && !tree.is(at - 1, "DET")) {
        break;
      }
      at--;
    }
    return at;
  }

  /** A preposition, a bullet, a stray mark, or the day in "On Monday Ana Lee said". */
  private boolean precedesSource(int i) {
    return tree.is(i, "ADP")
        || tree.is(i, "CCONJ")
        || tree.isMark(i, "»•·*>▪►,")
        || quotations.isStrayMark(i)
        || (tree.word(i).endsWith("day")
            && WordList.TIME.has(tree.word(i))
            && (tree.is(i + 1, "PROPN") || tree.isPause(i + 1)));
  }

  /** A noun with its modifiers, short of any relative clause and of the predicate. */
  Source phrase(int head, int predicate) {
    Range subtree = tree.subtree(head);
    int from = head > predicate ? Math.max(subtree.from(), predicate + 1) : subtree.from();
    int to = head < predicate ? Math.min(subtree.to(), predicate) : subtree.to();
    for (int i = head + 1; i < to; i++) {
      String relation = tree.relation(i);
      boolean clause =
          relation.equals("acl:relcl")
              || relation.equals("parataxis")
              || (tree.isVerb(i) && tree.subtree(i).contains(predicate));
      if (clause && tree.subtree(i).from() > head) {
        to = tree.subtree(i).from();
      } else if (quotations.startsAt(i) && tree.isMark(i - 1, ",.:")) {
        to = i;
      }
    }
    for (int i = head - 1; i >= from; i--) {
      if (quotations.isQuotationMark(i) && tree.isMark(i - 1, ",.?!")) {
        from = i + 1;
      }
    }
    from = head < predicate ? overModifiers(from) : from;
    while (from < head && precedesSource(from)) {
      from++;
    }
    int possessive = tree.child(head, "case");
    to = possessive == to - 1 && tree.tag(possessive).equals("POS") ? possessive : to;
    int relative =
        tree.find(head + 1, to, i -> tree.word(i).equals("who") || tree.word(i).equals("which"));
    Range range = tree.trim(from, relative == NONE ? to : relative);
    return new Source(head, range.contains(head) ? range : new Range(head, head + 1));
  }
}

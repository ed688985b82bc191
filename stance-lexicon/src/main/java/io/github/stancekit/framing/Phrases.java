package io.github.stancekit.framing;

import static io.github.stancekit.framing.Tree.NONE;

import io.github.stancekit.OpinionFrame.Kind;
import io.github.stancekit.internal.english.WordList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Attributions whose opinion is an infinitive or a noun phrase, or whose cue is not a verb. */
record Phrases(Tree tree, Quotations quotations, Sources sources, Complements complements) {
  /** She vowed to stay. She criticized the plan. She spoke of the risks. */
  @Nullable Attribution ofVerb(Cue cue) {
    int verb = cue.at();
    boolean passive = sources.isPassive(verb);
    int infinitive = childWith(verb, i -> tree.word(tree.child(i, "mark")).equals("to"));
    boolean complement = tree.relation(infinitive).equals("xcomp");
    if (complement && cue.in(passive ? WordList.RUMOURED : WordList.INTENDING)) {
      return after(cue, Kind.INTENT, infinitive);
    }
    if (tree.relation(verb).equals("amod")
        || (tree.tag(verb).equals("VBN") && tree.relation(verb).equals("acl"))) {
      return null;
    }
    if (passive) {
      int subject = tree.child(verb, "nsubj:pass");
      return subject == NONE
              || subject > verb
              || !cue.in(WordList.JUDGING)
              || tree.is(subject, "PRON")
          ? null
          : cue.attribute(
              sources.of(verb),
              Kind.PHRASE,
              tree.trim(tree.subtree(subject).from(), tree.subtree(subject).to()));
    }
    Attribution prepositional = prepositional(cue, WordList.PREPOSITIONAL, sources.of(verb));
    if (prepositional != null) {
      return prepositional;
    }
    int object = childWith(verb, i -> List.of("obj", "iobj", "xcomp").contains(tree.relation(i)));
    boolean phoned =
        cue.lemma().equals("call")
            && tree.childAfter(verb, "xcomp") == NONE
            && !tree.any(
                verb, tree.sentence(verb).to(), i -> tree.is(i, "DET") || quotations.startsAt(i));
    return object != NONE && cue.in(WordList.JUDGING) && !phoned
        ? after(cue, Kind.PHRASE, object)
        : null;
  }

  /** Her claim that it works. Her support for the plan. They are sure that it works. */
  @Nullable Attribution ofNominal(int word) {
    boolean noun = tree.is(word, "NOUN");
    String lemma = noun && !tree.word(word).endsWith("ing") ? tree.base(word) : tree.word(word);
    Cue cue = new Cue(word, List.of(word), lemma);
    if (cue.in(noun ? WordList.NOUN : WordList.ADJECTIVE)) {
      int end = tree.sentence(word).to();
      int clause =
          childWith(
              word,
              i ->
                  tree.relation(i).equals("ccomp")
                      || tree.word(tree.child(i, "mark")).equals("that"));
      boolean that = tree.word(word + 1).equals("that") && tree.is(word + 1, "SCONJ");
      if ((clause != NONE || that) && (noun || tree.child(word, "cop") != NONE)) {
        Range range = clause == NONE ? new Range(word + 1, end) : tree.subtree(clause);
        return cue.attribute(
            noun ? sources.ofNoun(word) : sources.of(word),
            Kind.CLAUSE,
            complements.statement(Math.max(word + 1, range.from()), range.to()));
      }
    }
    WordList list = noun ? WordList.NOUN_PREPOSITIONAL : WordList.ADJECTIVE_PREPOSITIONAL;
    if (!list.has(lemma + " " + tree.word(word + 1))) {
      return null;
    }
    return prepositional(cue, list, noun ? sources.ofNoun(word) : sources.of(word));
  }

  private @Nullable Attribution prepositional(
      Cue cue, WordList list, Attribution.@Nullable Source source) {
    int preposition = tree.is(cue.at() + 1, "ADV") ? cue.at() + 2 : cue.at() + 1;
    String lemma = cue.lemma().split(" ", 2)[0] + " " + tree.word(preposition);
    if (!list.has(lemma) || preposition + 1 >= tree.sentence(cue.at()).to()) {
      return null;
    }
    int head = tree.head(preposition) > preposition ? tree.head(preposition) : preposition + 1;
    boolean infinitive = tree.is(preposition, "PART");
    return new Cue(cue.at(), List.of(cue.at(), preposition), lemma)
        .attribute(
            source,
            infinitive ? Kind.INTENT : Kind.PHRASE,
            complements.statement(preposition + 1, tree.subtree(head).to()));
  }

  private int childWith(int head, IntPredicate test) {
    return tree.child(head, i -> i > head && test.test(i));
  }

  /** The complement, with the object before it and what is said of it after. */
  private Attribution after(Cue cue, Kind kind, int complement) {
    int verb = cue.at();
    int first = childWith(verb, i -> tree.relation(i).endsWith("obj") || i == complement);
    int to = tree.subtree(complement).to();
    int more =
        childWith(
            verb,
            i ->
                tree.subtree(i).from() == to
                    && (tree.relation(i).equals("xcomp")
                        || WordList.JUDGMENT_LINK.has(tree.word(to))));
    Range range =
        complements.statement(
            Math.max(verb + 1, tree.subtree(first).from()),
            more == NONE ? to : tree.subtree(more).to());
    return cue.attribute(sources.of(verb), kind, range);
  }
}

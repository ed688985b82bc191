package io.github.stancekit.framing;

import static io.github.stancekit.framing.Tree.NONE;

import io.github.stancekit.OpinionFrame.Kind;
import io.github.stancekit.internal.english.WordList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs the rules over a document, word by word, and gives each cue to the first that fits. */
final class Attributions {
  private final Tree tree;
  private final Quotations quotations;
  private final SpeechTags tags;
  private final Signatures signatures;
  private final Complements complements;
  private final Phrases phrases;
  private final List<Attribution> found = new ArrayList<>();

  /** The tokens that are part of some opinion. */
  private final boolean[] covered;

  private final boolean[] cues;

  private Attributions(Tree tree, Quotations quotations) {
    this.tree = tree;
    this.quotations = quotations;
    Sources sources = new Sources(tree, quotations);
    tags = new SpeechTags(tree, quotations, sources);
    signatures = new Signatures(tree, quotations);
    complements = new Complements(tree, quotations, sources);
    phrases = new Phrases(tree, quotations, sources, complements);
    covered = new boolean[tree.size()];
    cues = new boolean[tree.size()];
  }

  /** The attributions in the order of their opinions. */
  static List<Attribution> in(Tree tree, Quotations quotations) {
    Attributions all = new Attributions(tree, quotations);
    all.findTags();
    all.findComplements();
    all.findContinuedQuotations();
    all.findPhrases();
    all.dropSecondVerbs();
    all.found.sort(Comparator.comparingInt(attribution -> attribution.opinion().from()));
    return all.found;
  }

  private void findTags() {
    // What a fronted participle embeds is not said again by the main verb.
    Range mainClause = new Range(0, 0);
    for (int i = 0; i < tree.size(); i++) {
      Attribution fronted =
          tree.word(i + 1).equals("that") || tree.word(i + 2).equals("that")
              ? complements.fronted(Cue.of(tree, i))
              : null;
      if (fronted != null) {
        add(fronted);
        mainClause = tree.sentence(i);
      } else if (tree.word(i).equals("according") && tree.word(i + 1).equals("to")) {
        tags.accordingTo(i).forEach(this::add);
      } else if (tree.word(i).equals(":")) {
        add(signatures.beforeColon(i));
      } else if (tree.isMark(i, "—–―-~")) {
        add(signatures.afterDash(i));
      } else if (isVerb(i) && !isIdiom(i)) {
        Cue cue = Cue.of(tree, i);
        List<Attribution> tagged = tags.afterQuotation(cue);
        boolean open =
            tagged.isEmpty() && !mainClause.contains(i) && complements.quotation(cue) == null;
        (open ? tags.afterClause(cue) : tagged).forEach(this::add);
      }
    }
  }

  /** A complement ends where the opinion around it ends, before that one's "she said". */
  private void findComplements() {
    for (int i = 0; i < tree.size(); i++) {
      if (cues[i] || !isVerb(i) || isIdiom(i)) {
        continue;
      }
      Cue cue = Cue.of(tree, i);
      Attribution quotation = complements.quotation(cue);
      int end = tree.sentence(i).to();
      int outside = covered[i] ? tree.find(i, end, k -> !covered[k]) : NONE;
      add(quotation != null ? quotation : complements.clause(cue, outside == NONE ? end : outside));
    }
  }

  /** Inside a quotation, "I think" and "you know" are the speaker's way of talking. */
  private boolean isSpeakersOwn(Attribution attribution) {
    Attribution.Source source = attribution.source();
    return quotations.around(attribution.cue()) != null
        && (source == null
            || WordList.PARTICIPANT.has(tree.word(source.head()))
            || !Cue.embedsStatement(attribution.lemma()));
  }

  /** "That said," and "all told," report nothing. */
  private boolean isIdiom(int verb) {
    return tree.isPause(verb + 1)
        && WordList.IDIOM.has(tree.word(verb - 1) + " " + tree.word(verb));
  }

  /** The tagger takes "claims" and "reports" for nouns, but the words around them show better. */
  private boolean isVerb(int i) {
    return tree.is(i, "VERB")
        || (!tree.is(i, "AUX")
            && Cue.embedsStatement(tree.base(i))
            && ((tree.child(i, "nsubj") != NONE && tree.child(i, "cop") == NONE)
                || isMistakenForNoun(i)));
  }

  private boolean isMistakenForNoun(int i) {
    boolean agrees =
        tree.word(i).endsWith("s")
            ? tree.is(i - 1, "PROPN") || tree.tag(i - 1).equals("NN")
            : tree.tag(i - 1).equals("NNS") || tree.tag(i - 1).equals("NNPS");
    Range sentence = tree.sentence(i);
    return agrees
        && (tree.word(i + 1).equals("that") || tree.isMark(i + 1, ".,:"))
        && (tree.word(i + 1).equals("that")
            ? !tree.any(sentence.from(), i, tree::isFinite)
            : tree.any(
                Math.max(sentence.from(), i - 4),
                i,
                k -> quotations.isQuotationMark(k) && tree.isMark(k - 1, ",")));
  }

  /** “It works,” she said. “We checked.” The second quotation is hers too. */
  private void findContinuedQuotations() {
    @Nullable Attribution[] lastIn = new Attribution[tree.size()];
    for (Attribution attribution : found) {
      if (attribution.source() != null
          && quotations.around(attribution.cue()) == null
          && !covered[attribution.cue()]
          && (WordList.SPEECH.has(attribution.lemma()) || attribution.kind() == Kind.QUOTE)) {
        int last = Math.max(attribution.cue(), attribution.opinion().to() - 1);
        int end = tree.sentence(last).to() - 1;
        Attribution earlier = lastIn[end];
        // In “It works,” she said, claiming that it is cheap, the next quotation is said, not
        // claimed.
        boolean aside = earlier != null && tree.tag(attribution.cue()).equals("VBG");
        lastIn[end] = aside ? earlier : attribution;
      }
    }
    for (int i = 1; i < tree.size(); i++) {
      Range quote = quotations.around(i);
      Attribution before = lastIn[i - 1];
      if (before == null || quote == null || quote.from() != i || covered[quote.to() - 2]) {
        continue;
      }
      boolean standsAlone = tree.sentence(quote.to() - 1).to() - quote.to() <= 1;
      if (standsAlone && (!tree.startsParagraph(i) || before.kind() == Kind.QUOTE)) {
        Range words = quotations.inside(quote);
        add(before.with(Kind.QUOTE, words, List.of(words)));
      }
    }
  }

  /** Lee said: “It works,” she added. A quotation belongs to the first of its verbs. */
  private void dropSecondVerbs() {
    found.sort(
        Comparator.comparing((Attribution a) -> !tree.isWord(a.cue()))
            .thenComparingInt(Attribution::cue));
    Set<Range> quoted = new HashSet<>();
    found.removeIf(a -> a.kind() == Kind.QUOTE && !quoted.add(a.opinion()));
  }

  /** Phrases inside another's opinion are part of that opinion, and are left there. */
  private void findPhrases() {
    for (int i = 0; i < tree.size(); i++) {
      if (covered[i] || cues[i] || quotations.around(i) != null) {
        continue;
      }
      if (tree.is(i, "VERB")) {
        add(phrases.ofVerb(Cue.of(tree, i)));
      } else if (tree.is(i, "NOUN") || tree.is(i, "ADJ")) {
        add(phrases.ofNominal(i));
      }
    }
  }

  private void add(@Nullable Attribution attribution) {
    if (attribution == null || isSpeakersOwn(attribution)) {
      return;
    }
    Range opinion = attribution.opinion();
    if (tree.any(opinion.from(), opinion.to(), tree::isWord)) {
      found.add(attribution);
      cues[attribution.cue()] = true;
      if (Cue.embedsStatement(attribution.lemma())
          || attribution.kind() != Kind.CLAUSE
          || !tree.is(attribution.cue(), "VERB")
          || attribution.lemma().equals("according to")) {
        Arrays.fill(covered, opinion.from(), opinion.to(), true);
      }
    }
  }
}

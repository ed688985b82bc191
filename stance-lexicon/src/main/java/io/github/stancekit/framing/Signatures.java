package io.github.stancekit.framing;

import static io.github.stancekit.framing.Tree.NONE;

import io.github.stancekit.OpinionFrame.Kind;
import io.github.stancekit.framing.Attribution.Source;
import io.github.stancekit.internal.english.WordList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Attributions with no verb: a name before a colon, or after a quotation and a dash. */
record Signatures(Tree tree, Quotations quotations) {
  private static final int LONGEST_NAME = 4;
  private static final int LONGEST_DESCRIPTION = 16;

  /** A dateline stands in one of the first sentences, after a headline and a byline at most. */
  private static final int DATELINE_WITHIN = 3;

  /** Lee: It works. Ana Lee, a surveyor: “It works.” And from Mayor Lee: “It works.” */
  @Nullable Attribution beforeColon(int colon) {
    Range sentence = tree.sentence(colon);
    Range lead = tree.words(sentence.from(), colon);
    if (lead.isEmpty() || lead.size() > LONGEST_DESCRIPTION || quotations.around(colon) != null) {
      return null;
    }
    Cue cue = new Cue(colon, List.of(colon), ":");
    Range quote = quotations.around(colon + 1);
    if (quote != null && quote.to() >= tree.sentence(colon + 1).to() - 1) {
      boolean pointed = tree.word(lead.from()).equals("here") && tree.is(lead.from() + 1, "AUX");
      Source source = speaker(new Range(lead.from() + (pointed ? 2 : 0), lead.to()));
      Range words = quotations.inside(quote);
      boolean spoken = tree.any(words.from(), words.to(), tree::isVerb);
      return source == null || !spoken ? null : cue.attribute(source, Kind.QUOTE, words);
    }
    int comma = tree.find(lead.from(), lead.to(), i -> tree.isMark(i, ",("));
    Range name = new Range(lead.from(), comma == NONE ? lead.to() : comma);
    Source source = speaker(lead);
    // A name in capitals is a sentence of its own.
    boolean apart = colon + 1 == sentence.to() && !tree.startsParagraph(colon + 1);
    int end = apart ? tree.sentence(colon + 1).to() : sentence.to();
    if (source == null
        || name.size() > LONGEST_NAME
        || tree.word(colon - 1).length() == 1
        || (comma != NONE && name.size() < 2)
        || !tree.startsParagraph(sentence.from())
        || tree.any(name.from(), name.to(), i -> !isName(i))
        || !tree.any(colon, end, tree::isFinite)
        || isDateline(name, new Range(colon, end))) {
      return null;
    }
    return cue.attribute(source, Kind.CLAUSE, tree.trim(colon + 1, end));
  }

  /** "DOVER: Officials said that" names a place, where "LEE: I said that" names a speaker. */
  private boolean isDateline(Range name, Range rest) {
    String written = tree.span(name).text();
    return WordList.PLACE.has(written.toLowerCase(Locale.ROOT))
        || (written.equals(written.toUpperCase(Locale.ROOT))
            && tree.sentenceNumber(name.from()) < DATELINE_WITHIN
            && tree.any(rest.from(), rest.to(), i -> WordList.SPEECH.has(tree.base(i)))
            && !tree.any(rest.from(), rest.to(), i -> tree.word(i).matches("i|we|you")));
  }

  /** “It works.” — Ana Lee, surveyor. */
  @Nullable Attribution afterDash(int dash) {
    Range quote = quotations.around(tree.isMark(dash - 1, ".") ? dash - 2 : dash - 1);
    if (quote == null || quotations.around(dash) != null) {
      return null;
    }
    int end = tree.sentence(dash).to();
    Range rest = tree.trim(dash + 1, end);
    boolean alone = !tree.any(tree.sentence(quote.from()).from(), quote.from(), tree::isWord);
    if (!alone || rest.isEmpty() || rest.size() > LONGEST_DESCRIPTION) {
      return null;
    }
    Source source = speaker(rest);
    if (source == null && !tree.any(rest.from(), rest.to(), tree::isFinite)) {
      int head = tree.find(rest.from(), rest.to(), i -> WordList.PERSON.has(tree.word(i)));
      source = head == NONE ? null : new Source(head, rest);
    }
    return source == null
        ? null
        : new Cue(dash, List.of(dash), "—").attribute(source, Kind.QUOTE, quotations.inside(quote));
  }

  private boolean isName(int i) {
    String form = tree.token(i).form();
    boolean capitals = form.length() > 2 && form.chars().allMatch(Character::isUpperCase);
    return (tree.is(i, "PROPN") || capitals) && !WordList.TIME.has(tree.word(i));
  }

  /** The name in words that are no clause, with its description but not "from" or "on the plan". */
  private @Nullable Source speaker(Range words) {
    int first = words.from();
    while (first < words.to() && (tree.is(first, "CCONJ") || tree.is(first, "ADV"))) {
      first++;
    }
    int from = tree.word(first).equals("from") ? first + 1 : first;
    int name = tree.find(from, words.to(), this::isName);
    int comma = tree.find(from, words.to(), i -> tree.isMark(i, ",("));
    int plain = comma == NONE || comma < name ? words.to() : comma;
    if (name == NONE
        || tree.any(from, name, i -> tree.is(i, "ADP") || tree.is(i, "VERB"))
        || tree.any(from, plain, i -> tree.isFinite(i) || WordList.LABEL.has(tree.word(i)))
        || (tree.any(plain, words.to(), tree::isFinite) && !tree.tag(plain + 1).startsWith("W"))) {
      return null;
    }
    int end = name + 1;
    while (end < words.to() && (tree.isCapitalized(end) || tree.is(end, "PROPN"))) {
      end++;
    }
    if (end < words.to() && tree.isWord(end) && !tree.is(end, "ADP") && !tree.is(end, "VERB")) {
      // "Trump's new slogan:" and "the Dover report:" name no speaker.
      return null;
    }
    boolean described = tree.isMark(end, ",") && !tree.tag(end + 1).startsWith("W");
    return new Source(end - 1, tree.trim(from, described ? words.to() : end));
  }
}

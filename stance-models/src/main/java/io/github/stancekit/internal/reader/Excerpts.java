package io.github.stancekit.internal.reader;

import io.github.stancekit.Document;
import io.github.stancekit.Query;
import io.github.stancekit.Span;
import io.github.stancekit.evidence.internal.article.Passage;
import io.github.stancekit.evidence.internal.article.RankedArticle;
import io.github.stancekit.internal.passages.Places;
import io.github.stancekit.internal.passages.Sentences;
import io.github.stancekit.internal.text.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Makes questions about parts of a text, each short enough for one pass. */
public final class Excerpts {
  /** About 120 English words. */
  private static final int RUN_CHARS = 700;

  private static final int CONTEXT_SENTENCES = 3;

  private Excerpts() {}

  /** Asks about some passages, which are put in the order of the text. */
  public static Query of(RankedArticle article, List<Passage> some) {
    Map<Boolean, String> parts =
        some.stream()
            .sorted(Comparator.comparingInt(Passage::index))
            .collect(
                Collectors.partitioningBy(
                    Passage::inTitle,
                    Collectors.mapping(p -> p.wording().text, Collectors.joining(" "))));
    return article.ask(parts.getOrDefault(true, ""), parts.getOrDefault(false, ""));
  }

  /** Asks about all of a text, a few sentences at a time, and about no run twice. */
  static List<Query> covering(Query query) {
    String text = query.document().fullText();
    List<Span> sentences = Sentences.inAnyLanguage(text);
    List<Query> runs = new ArrayList<>();
    for (int first = 0, last = 0; first < sentences.size(); first = ++last) {
      int start = sentences.get(first).start();
      while (last + 1 < sentences.size() && sentences.get(last + 1).end() - start <= RUN_CHARS) {
        last++;
      }
      add(runs, query, text.substring(start, sentences.get(last).end()));
    }
    return runs.stream().distinct().toList();
  }

  /** Puts, in place of a long post that is replied to, its sentences nearest the target. */
  public static Query withShortContext(Query query, Ranker ranker) {
    String post = query.document().context().orElse("");
    if (post.length() <= RUN_CHARS) {
      return query;
    }
    RankedArticle article = ranker.rank(Query.of(post, query.target()));
    double best = article.ranked.get(0).likeness();
    List<Passage> nearest =
        article.ranked.stream()
            .limit(CONTEXT_SENTENCES)
            .filter(passage -> passage.likeness() >= Math.min(best, best / 2))
            .toList();
    return Query.of(
        query.document().withContext(of(article, nearest).document().text()), query.target());
  }

  /** Returns the excerpt if it fits, and else its halves, or their halves. */
  public static List<Query> fitting(Query excerpt, TokenLimit limit) {
    Document document = excerpt.document();
    String text = document.fullText();
    String post = document.context().orElse("");
    if (limit.fits(excerpt) || Math.max(text.length(), post.length()) < 4) {
      return List.of(excerpt);
    }
    List<Query> halves = new ArrayList<>();
    if (post.length() > text.length()) {
      for (String half : halves(post)) {
        halves.add(Query.of(document.withContext(half), excerpt.target()));
      }
    } else {
      halves(text).forEach(half -> add(halves, excerpt, half));
    }
    return halves.stream().flatMap(half -> fitting(half, limit).stream()).distinct().toList();
  }

  private static void add(List<Query> excerpts, Query whole, String part) {
    if (!Texts.isBlank(part)) {
      excerpts.add(Query.of(Places.excerpt(whole.document(), "", part), whole.target()));
    }
  }

  /** Cuts between the middle sentences, or else at a space near the middle. */
  private static List<String> halves(String text) {
    List<Span> sentences = Sentences.inAnyLanguage(text);
    int middle = text.length() / 2;
    int space = text.lastIndexOf(' ', middle);
    int cut =
        sentences.size() > 1
            ? sentences.get(sentences.size() / 2).start()
            : space > middle / 2
                ? space
                : Character.isLowSurrogate(text.charAt(middle)) ? middle - 1 : middle;
    return List.of(Texts.strip(text.substring(0, cut)), Texts.strip(text.substring(cut)));
  }
}

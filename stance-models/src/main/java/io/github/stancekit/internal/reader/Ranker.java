package io.github.stancekit.internal.reader;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.github.stancekit.Document;
import io.github.stancekit.Encoder;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Query;
import io.github.stancekit.Span;
import io.github.stancekit.evidence.internal.article.RankedArticle;
import io.github.stancekit.evidence.internal.article.Wordings;
import io.github.stancekit.internal.english.Terms;
import io.github.stancekit.internal.passages.Places;
import io.github.stancekit.internal.passages.Sentences;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Compares a text's sentences with a target, by shared words and perhaps meaning. Thread-safe. */
public record Ranker(Wordings wordings) {
  public static final Ranker BY_WORDS = new Ranker(new Wordings(null, 0));

  /** Of a longer text, those that share the most words are compared. It bounds the time. */
  private static final int MOST_COMPARED = 600;

  private static final int KEPT_WITH_NEIGHBOURS = 20;

  /** The last few texts' sentences, so that a text is split once for all its targets. */
  private static final LoadingCache<Document, List<EvidenceSpan>> SENTENCES =
      CacheBuilder.newBuilder()
          .weakKeys()
          .concurrencyLevel(1)
          .maximumSize(8)
          .build(
              new CacheLoader<>() {
                @Override
                public List<EvidenceSpan> load(Document document) {
                  return List.copyOf(Places.in(document, Sentences::inAnyLanguage));
                }
              });

  /** Remembers recent sentences' vectors. The caller closes the encoder. */
  public static Ranker byMeaning(Encoder encoder) {
    return new Ranker(new Wordings(encoder));
  }

  public RankedArticle rank(Query query) {
    return rank(query, SENTENCES.getUnchecked(query.document()));
  }

  public RankedArticle rank(Query query, Function<String, List<Span>> sentences) {
    return rank(query, Places.in(query.document(), sentences));
  }

  private RankedArticle rank(Query query, List<EvidenceSpan> all) {
    List<EvidenceSpan> compared =
        all.size() <= MOST_COMPARED ? all : shortlist(all, Terms.stems(query.target().text()));
    return RankedArticle.of(List.of(query), same -> compared, wordings).get(0);
  }

  private static List<EvidenceSpan> shortlist(List<EvidenceSpan> all, Set<String> wanted) {
    double[] overlaps = RankedArticle.overlaps(all, wanted);
    // Ties go by the hash, so that no part of the text is favoured.
    List<Integer> order =
        IntStream.range(0, all.size())
            .boxed()
            .sorted(
                Comparator.comparingDouble((Integer i) -> -overlaps[i])
                    .thenComparingInt(i -> all.get(i).text().hashCode()))
            .toList();
    Set<Integer> kept = new TreeSet<>(List.of(0, all.size() - 1));
    for (int best : order.subList(0, KEPT_WITH_NEIGHBOURS)) {
      IntStream.range(Math.max(0, best - 1), Math.min(all.size(), best + 3)).forEach(kept::add);
    }
    for (int next = 0; kept.size() < MOST_COMPARED; next++) {
      kept.add(order.get(next));
    }
    return kept.stream().map(all::get).toList();
  }
}

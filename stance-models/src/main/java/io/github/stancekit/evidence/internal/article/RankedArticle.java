package io.github.stancekit.evidence.internal.article;

import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Query;
import io.github.stancekit.internal.english.Terms;
import io.github.stancekit.internal.passages.Places;
import io.github.stancekit.internal.passages.Sentences;
import io.github.stancekit.internal.passages.TermWeights;
import io.github.stancekit.internal.passages.UnitVectors;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A document's candidate passages, compared with one target. */
public final class RankedArticle {
  /** Past this many, only the candidates that share the most words with the target are encoded. */
  private static final int MOST_ENCODED = 1000;

  /** How many queries are compared, and then read, at a time. */
  public static final int BATCH = 32;

  private static final double REDUNDANCY_COST = 0.4;

  public final Query query;
  public final Wording target;

  /** In the order of the text. */
  public final List<Passage> passages = new ArrayList<>();

  /** The most relevant first, and a repeated text only once. */
  public final List<Passage> ranked;

  private RankedArticle(
      Query query, List<EvidenceSpan> places, Function<String, Wording> wordings) {
    this.query = query;
    target = wordings.apply(query.target().text());
    List<Wording> own = places.stream().map(place -> wordings.apply(place.text())).toList();
    Map<String, Integer> frequencies = new HashMap<>();
    for (Wording wording : own) {
      for (String stem : target.stems) {
        if (wording.stems.contains(stem)) {
          frequencies.merge(stem, 1, Integer::sum);
        }
      }
    }
    TermWeights weights = new TermWeights(frequencies, own.size());
    for (int i = 0; i < own.size(); i++) {
      Wording wording = own.get(i);
      passages.add(
          new Passage(
              places.get(i),
              wording,
              i,
              UnitVectors.dot(wording.vector, target.vector),
              weights.coverage(target.stems, wording.stems::contains)));
    }
    Set<String> seen = new HashSet<>();
    ranked =
        passages.stream()
            .filter(passage -> seen.add(passage.wording().text))
            .sorted(Comparator.comparingDouble(passage -> -passage.relevance()))
            .toList();
  }

  /** Compares a batch at once, so that the encoder gets one call. */
  public static List<RankedArticle> of(
      List<Query> queries, Function<Query, List<EvidenceSpan>> candidates, Wordings wordings) {
    List<List<EvidenceSpan>> places =
        queries.stream().map(query -> places(query, candidates)).toList();
    Set<String> texts = new LinkedHashSet<>();
    queries.forEach(query -> texts.add(query.target().text()));
    places.forEach(own -> own.forEach(place -> texts.add(place.text())));
    Function<String, Wording> known = wordings.of(texts);
    return IntStream.range(0, queries.size())
        .mapToObj(i -> new RankedArticle(queries.get(i), places.get(i), known))
        .toList();
  }

  private static List<EvidenceSpan> places(
      Query query, Function<Query, List<EvidenceSpan>> candidates) {
    List<EvidenceSpan> places = candidates.apply(query);
    if (places.isEmpty()) {
      places = Places.in(query.document(), Sentences::of);
    }
    return places.size() <= MOST_ENCODED
        ? places
        : shortlist(places, Terms.stems(query.target().text()));
  }

  /** Returns the share of the wanted stems that each place has, rare ones counting more. */
  public static double[] overlaps(List<EvidenceSpan> places, Set<String> wanted) {
    List<Set<String>> shared =
        places.stream()
            .map(
                place ->
                    Terms.stems(place.text()).stream()
                        .filter(wanted::contains)
                        .collect(Collectors.toUnmodifiableSet()))
            .toList();
    TermWeights weights = new TermWeights(shared);
    return shared.stream()
        .mapToDouble(stems -> weights.coverage(wanted, stems::contains))
        .toArray();
  }

  private static List<EvidenceSpan> shortlist(List<EvidenceSpan> places, Set<String> wanted) {
    double[] overlaps = overlaps(places, wanted);
    return IntStream.range(0, places.size())
        .boxed()
        .sorted(Comparator.comparingDouble(i -> -overlaps[i]))
        .limit(MOST_ENCODED)
        .sorted()
        .map(places::get)
        .toList();
  }

  /**
   * Returns the {@code count} most relevant passages of the text, and the title if it ranks so
   * high.
   */
  private List<Passage> best(int count) {
    List<Passage> best = new ArrayList<>();
    int taken = 0;
    for (Passage passage : ranked) {
      if (taken == count || best.size() > count) {
        break;
      }
      best.add(passage);
      taken += passage.inTitle() ? 0 : 1;
    }
    return best;
  }

  /**
   * Adds to the {@code first} best passages until there are {@code count}, by maximal marginal
   * relevance: near copies of one sentence must not crowd out the one that says something else.
   */
  public List<Passage> varied(int first, int count) {
    List<Passage> chosen = best(Math.min(first, count));
    List<Passage> rest = ranked.subList(chosen.size(), ranked.size());
    double[] redundancy = new double[rest.size()];
    int compared = 0;
    for (int more = Math.min(count - first, rest.size()); more > 0; more--) {
      int next = 0;
      double highest = Double.NEGATIVE_INFINITY;
      for (int i = 0; i < redundancy.length; i++) {
        for (Passage taken : chosen.subList(compared, chosen.size())) {
          redundancy[i] = Math.max(redundancy[i], taken.wording().pairsIn(rest.get(i).wording()));
        }
        double gain = rest.get(i).relevance() - REDUNDANCY_COST * redundancy[i];
        if (gain > highest) {
          highest = gain;
          next = i;
        }
      }
      compared = chosen.size();
      chosen.add(rest.get(next));
      redundancy[next] = Double.POSITIVE_INFINITY;
    }
    return chosen;
  }

  /** Makes the question about a part of the article. */
  public Query ask(String title, String text) {
    return Query.of(Places.excerpt(query.document(), title, text), query.target());
  }

  public boolean has(String stem) {
    return passages.stream().anyMatch(passage -> passage.wording().stems.contains(stem));
  }

  /** Returns the share of the target's stems that occur anywhere in the candidates. */
  public double coverage() {
    return target.stems.isEmpty()
        ? 1
        : (double) target.stems.stream().filter(this::has).count() / target.stems.size();
  }

  public double bestCosine() {
    return passages.stream().mapToDouble(Passage::cosine).max().orElse(0);
  }
}

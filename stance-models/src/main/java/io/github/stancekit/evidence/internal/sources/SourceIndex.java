package io.github.stancekit.evidence.internal.sources;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.github.stancekit.Document;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.evidence.internal.article.Wording;
import io.github.stancekit.evidence.internal.sources.Extract.Source;
import io.github.stancekit.internal.english.CueWord;
import io.github.stancekit.internal.english.Terms;
import io.github.stancekit.internal.passages.Places;
import io.github.stancekit.internal.passages.Sentences;
import io.github.stancekit.internal.passages.UnitVectors;
import io.github.stancekit.internal.reader.Ranker;
import io.github.stancekit.internal.shipped.Languages;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The sentences of many sources, by their stems. */
public final class SourceIndex {
  /** Up to this many sentences, all are compared with each claim by meaning. */
  private static final int ALL_COMPARED = 600;

  /** Of more, this many that share the most words with a claim, and few from any one source. */
  private static final int SHORTLIST = 150;

  private static final int MOST_FROM_A_SOURCE = 8;

  /** The different extracts that are read for a claim, and those more that may deny it. */
  private static final int MOST_READ = 12;

  private static final int MOST_DENIALS = 6;

  /** A source of this many sentences is read as it is. */
  private static final int SHORT_SOURCE = 25;

  private static final double LEAST_NEARNESS = 0.45;
  private static final double LEAST_OVERLAP = 0.3;

  private record Sentence(int source, int position, boolean denies, boolean negates) {}

  private record Hit(Sentence sentence, double nearness) {}

  private final List<Source> sources = new ArrayList<>();
  private final List<Sentence> sentences = new ArrayList<>();
  private final List<Integer> firstSentences = new ArrayList<>();
  private final ListMultimap<String, Sentence> byStem = ArrayListMultimap.create();
  private final Ranker ranker;

  public SourceIndex(Map<String, Document> documents, Ranker ranker) {
    this.ranker = ranker;
    documents.forEach(this::add);
  }

  private void add(String id, Document document) {
    List<EvidenceSpan> places = Places.in(document, Sentences::inAnyLanguage);
    firstSentences.add(sentences.size());
    for (int i = 0; i < places.size(); i++) {
      List<String> words = Terms.words(places.get(i).text());
      Set<CueWord> cues = CueWord.in(words);
      Sentence sentence =
          new Sentence(
              sources.size(), i, cues.contains(CueWord.DENIAL), cues.contains(CueWord.NEGATION));
      sentences.add(sentence);
      Terms.stems(words).forEach(stem -> byStem.put(stem, sentence));
    }
    sources.add(new Source(id, document, places, Languages.of(document.fullText())));
  }

  /**
   * Returns what to read for a claim, the nearest source first. A source in another language than
   * the claim's can't be searched, and so comes whole.
   */
  public List<Extract> extractsFor(String claim) {
    String language = Languages.ofTarget(claim);
    Map<Sentence, Double> overlaps = overlaps(claim);
    Map<Integer, List<Hit>> bySource =
        hits(claim, language, overlaps).stream()
            .collect(
                Collectors.groupingBy(
                    hit -> hit.sentence.source, LinkedHashMap::new, Collectors.toList()));
    List<Extract> extracts = new ArrayList<>();
    Set<Document> different = new HashSet<>();
    bySource.forEach(
        (source, hits) -> {
          Extract extract = extract(source, hits, claim, overlaps);
          int most = MOST_READ + (mayDeny(hits.get(0).sentence) ? MOST_DENIALS : 0);
          if (different.size() < most || different.contains(extract.document())) {
            different.add(extract.document());
            extracts.add(extract);
          }
        });
    sources.stream()
        .filter(source -> !source.language().equals(language))
        .forEach(source -> extracts.add(Extract.whole(source)));
    return extracts;
  }

  /** Returns the sentences that come near the claim, the nearest first. */
  private List<Hit> hits(String claim, String language, Map<Sentence, Double> overlaps) {
    List<Sentence> candidates =
        candidates(overlaps).stream()
            .filter(sentence -> sources.get(sentence.source).language().equals(language))
            .toList();
    Set<String> texts = candidates.stream().map(this::text).collect(Collectors.toSet());
    texts.add(claim);
    Function<String, Wording> wordings =
        (language.equals(Languages.ENGLISH) ? ranker : Ranker.BY_WORDS).wordings().of(texts);
    float[] wanted = wordings.apply(claim).vector;
    List<Hit> hits = new ArrayList<>();
    for (Sentence sentence : candidates) {
      double overlap = overlaps.getOrDefault(sentence, 0.0);
      double nearness =
          UnitVectors.dot(wanted, wordings.apply(text(sentence)).vector) + 0.25 * overlap;
      if (wanted.length == 0 ? overlap >= LEAST_OVERLAP : nearness >= LEAST_NEARNESS) {
        hits.add(new Hit(sentence, nearness));
      }
    }
    hits.sort(Comparator.comparingDouble(hit -> -hit.nearness));
    return hits;
  }

  /** Gives each sentence its share of the claim's stems, rare ones counting more. */
  private Map<Sentence, Double> overlaps(String claim) {
    Set<String> stems = Terms.stems(claim);
    double whole = stems.stream().mapToDouble(this::weight).sum();
    Map<Sentence, Double> overlaps = new LinkedHashMap<>();
    for (String stem : stems) {
      double share = weight(stem) / whole;
      byStem.get(stem).forEach(sentence -> overlaps.merge(sentence, share, Double::sum));
    }
    return overlaps;
  }

  private double weight(String stem) {
    return 1 + Math.log((1.0 + sentences.size()) / (1 + byStem.get(stem).size()));
  }

  private List<Sentence> candidates(Map<Sentence, Double> overlaps) {
    if (sentences.size() <= ALL_COMPARED) {
      return sentences;
    }
    int most = Math.max(MOST_FROM_A_SOURCE, SHORTLIST / sources.size());
    Map<Integer, Integer> taken = new HashMap<>();
    Set<String> different = new HashSet<>();
    List<Sentence> shortlist = new ArrayList<>();
    for (Map.Entry<Sentence, Double> entry :
        overlaps.entrySet().stream()
            .sorted(Comparator.comparingDouble(each -> -each.getValue()))
            .toList()) {
      if (different.size() < SHORTLIST
          && taken.merge(entry.getKey().source, 1, Integer::sum) <= most) {
        different.add(text(entry.getKey()));
        shortlist.add(entry.getKey());
      }
    }
    return shortlist;
  }

  private String text(Sentence sentence) {
    return sources.get(sentence.source).places().get(sentence.position).text();
  }

  private List<Sentence> sentencesOf(int source) {
    int first = firstSentences.get(source);
    return sentences.subList(first, first + sources.get(source).places().size());
  }

  private boolean mayDeny(Sentence best) {
    return sentencesOf(best.source).stream()
        .skip(best.position)
        .limit(3)
        .anyMatch(sentence -> sentence.denies || sentence.negates);
  }

  /**
   * Takes the nearest sentences and the first denials with their neighbours, the end, and a
   * sentence for each of the claim's words that those lack.
   */
  private Extract extract(
      int source, List<Hit> hits, String claim, Map<Sentence, Double> overlaps) {
    List<Sentence> own = sentencesOf(source);
    if (own.size() <= SHORT_SOURCE) {
      return Extract.whole(sources.get(source));
    }
    NavigableSet<Integer> kept = new TreeSet<>(List.of(own.size() - 1));
    hits.stream()
        .limit(MOST_FROM_A_SOURCE)
        .map(hit -> hit.sentence.position)
        .flatMapToInt(at -> IntStream.range(Math.max(0, at - 1), Math.min(own.size(), at + 3)))
        .forEach(kept::add);
    own.stream()
        .skip(hits.get(0).sentence.position + 1L)
        .filter(Sentence::denies)
        .limit(2)
        .forEach(denial -> kept.addAll(List.of(denial.position - 1, denial.position)));
    for (String stem : Terms.stems(claim)) {
      List<Sentence> having =
          byStem.get(stem).stream().filter(sentence -> sentence.source == source).toList();
      if (having.stream().noneMatch(sentence -> kept.contains(sentence.position))) {
        having.stream()
            .max(Comparator.comparingDouble(sentence -> overlaps.getOrDefault(sentence, 0.0)))
            .ifPresent(sentence -> kept.add(sentence.position));
      }
    }
    return Extract.of(sources.get(source), kept);
  }
}

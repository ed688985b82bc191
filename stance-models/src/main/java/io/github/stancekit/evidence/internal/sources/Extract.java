package io.github.stancekit.evidence.internal.sources;

import io.github.stancekit.Document;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.internal.english.Terms;
import io.github.stancekit.internal.passages.Places;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * What is read of one source for one claim.
 *
 * @param runs for each offset in the extract at which a run of sentences starts, that run
 */
public record Extract(Source source, Document document, NavigableMap<Integer, Extract.Run> runs) {
  /** A passage with less than this share of the claim's stems does not say what it is about. */
  private static final double SELF_EXPLAINING = 1.0 / 3;

  /** A source with its sentences. */
  public record Source(String id, Document document, List<EvidenceSpan> places, String language) {}

  /** Offsets in the source's text. */
  public record Run(int start, int end) {}

  static Extract whole(Source source) {
    return new Extract(
        source,
        source.document,
        new TreeMap<>(Map.of(0, new Run(0, source.document.text().length()))));
  }

  /** Takes the title, and the sentences at these positions. */
  static Extract of(Source source, NavigableSet<Integer> sentences) {
    StringBuilder text = new StringBuilder();
    NavigableMap<Integer, Run> runs = new TreeMap<>();
    int start = -1;
    for (int i : sentences) {
      EvidenceSpan place = source.places.get(i);
      if (Places.inTitle(place)) {
        continue;
      }
      start = start < 0 ? place.start() : start;
      if (!sentences.contains(i + 1)) {
        runs.put(text.length(), new Run(start, place.end()));
        text.append(source.document.text(), start, place.end()).append("\n\n");
        start = -1;
      }
    }
    return new Extract(
        source,
        Places.excerpt(source.document, source.document.title().orElse(""), text.toString()),
        runs);
  }

  /**
   * Moves spans of the extract to the source. One such as "That is false." takes in the sentence
   * that it answers.
   */
  public List<EvidenceSpan> inSource(List<EvidenceSpan> spans, String claim) {
    Set<String> wanted = Terms.stems(claim);
    List<EvidenceSpan> moved = new ArrayList<>();
    for (EvidenceSpan span : spans) {
      EvidenceSpan own = Places.inTitle(span) ? span : inSource(span, wanted);
      if (moved.stream().noneMatch(earlier -> Places.overlap(earlier, own))) {
        moved.add(own);
      }
    }
    return moved;
  }

  private EvidenceSpan inSource(EvidenceSpan span, Set<String> wanted) {
    Map.Entry<Integer, Run> run = Objects.requireNonNull(runs.floorEntry(span.start()));
    int shift = run.getValue().start - run.getKey();
    int end = Math.min(span.end() + shift, run.getValue().end);
    int start = Math.min(span.start() + shift, end);
    double shared = (double) Terms.stems(span.text()).stream().filter(wanted::contains).count();
    int from =
        shared >= SELF_EXPLAINING * wanted.size()
            ? start
            : source.places.stream()
                .filter(place -> !Places.inTitle(place) && place.end() <= start)
                .mapToInt(EvidenceSpan::start)
                .max()
                .orElse(start);
    return EvidenceSpan.of(source.document, from, end, span.score());
  }
}

package io.github.stancekit.corpus;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.TableWriter;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a {@link CorpusCleaner} decided about each article, by its position from 0. */
public final class Cleaning {
  private final int[] originals;
  private final BitSet excluded;
  private final Set<Integer> sameUrl;
  private final boolean exact;

  /** The articles that were dropped and those that they repeat, by position. */
  private final Map<Integer, Entry> entries = new TreeMap<>();

  record Entry(String id, String title, String url) {}

  Cleaning(int[] originals, BitSet excluded, Set<Integer> sameUrl, List<Entry> all, boolean exact) {
    this.originals = originals;
    this.excluded = excluded;
    this.sameUrl = Set.copyOf(sameUrl);
    this.exact = exact;
    for (int i = 0; i < originals.length; i++) {
      if (!keeps(i)) {
        entries.put(i, all.get(i));
        entries.put(originals[i], all.get(originals[i]));
      }
    }
  }

  /** Tells whether an article is neither a repeat nor in an excluded section. */
  public boolean keeps(int position) {
    return originals[position] == position && !excluded.get(position);
  }

  /** The position of the first article that this one repeats, directly or through others. */
  public OptionalInt duplicateOf(int position) {
    return originals[position] == position
        ? OptionalInt.empty()
        : OptionalInt.of(originals[position]);
  }

  /** How many articles were dropped for their URL's section. */
  public int excluded() {
    return excluded.cardinality();
  }

  /** How many articles were dropped as repeats. */
  public int duplicates() {
    return (int) IntStream.range(0, originals.length).filter(i -> originals[i] != i).count();
  }

  /**
   * Writes a row for each dropped article: its id, title and URL, the reason (section, url or
   * title), and the id and title of the article that was kept in its place.
   */
  public void writeDropped(Path file) {
    TableWriter.write(
        file,
        List.of("id", "title", "url", "reason", "kept_id", "kept_title"),
        table ->
            entries.entrySet().stream()
                .filter(e -> !keeps(e.getKey()))
                .forEach(e -> table.row(row(e.getKey(), e.getValue()))));
  }

  private List<String> row(int position, Entry entry) {
    if (excluded.get(position)) {
      return List.of(entry.id, entry.title, entry.url, "section", "", "");
    }
    Entry kept = entries.getOrDefault(originals[position], entry);
    String reason = sameUrl.contains(position) ? "url" : "title";
    return List.of(entry.id, entry.title, entry.url, reason, kept.id, kept.title);
  }

  /** Filters a second reading of the corpus that was scanned. */
  public Stream<Article> apply(Stream<Article> articles) {
    AtomicInteger next = new AtomicInteger();
    return articles
        .sequential()
        .filter(
            article -> {
              if (next.get() >= originals.length) {
                throw new BadInputException("the corpus grew after it was scanned; run again");
              }
              return keeps(next.getAndIncrement());
            });
  }

  @Override
  public String toString() {
    return "%d of %d articles dropped: %d by URL section, %d as duplicates"
            .formatted(excluded() + duplicates(), originals.length, excluded(), duplicates())
        + (exact ? "" : ", found by an approximate index with seed " + LikelyTitles.SEED);
  }
}

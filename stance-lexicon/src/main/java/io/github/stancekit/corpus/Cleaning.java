package io.github.stancekit.corpus;

import io.github.stancekit.BadInputException;
import java.util.BitSet;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a {@link CorpusCleaner} decided about each article, by its position from 0. */
public final class Cleaning {
  private final int[] originals;
  private final BitSet excluded;

  Cleaning(int[] originals, BitSet excluded) {
    this.originals = originals;
    this.excluded = excluded;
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
        .formatted(excluded() + duplicates(), originals.length, excluded(), duplicates());
  }
}

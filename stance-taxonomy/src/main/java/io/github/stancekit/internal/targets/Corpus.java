package io.github.stancekit.internal.targets;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.MinMaxPriorityQueue;
import com.google.common.hash.Hashing;
import io.github.stancekit.Document;
import io.github.stancekit.Progress;
import io.github.stancekit.Span;
import io.github.stancekit.StanceException;
import io.github.stancekit.internal.files.SpooledTexts;
import io.github.stancekit.internal.frames.Posts;
import io.github.stancekit.internal.passages.Sentences;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The different texts of a corpus, set aside on disk, and a sample of their passages. The sample
 * has the passages of the lowest hash, so it does not depend on the order of the texts.
 */
public final class Corpus implements AutoCloseable {
  private static final int PASSAGE_CHARS = 300;
  private static final int SAMPLED = 20_000;

  /**
   * A run of sentences.
   *
   * @param source a random number that the passages of one text share
   * @param rank its place in the order of sampling
   */
  public record Passage(String text, long source, long rank) {
    /** Returns the text with its hashtags and handles as words, which an encoder can read. */
    public String spelledOut() {
      return Word.spellOutTags(text);
    }
  }

  private static final Comparator<Passage> ORDER = Comparator.comparingLong(Passage::rank);

  private final SpooledTexts texts = new SpooledTexts();
  private final Set<Long> seen = new HashSet<>();
  private final MinMaxPriorityQueue<Passage> sample =
      MinMaxPriorityQueue.orderedBy(ORDER).maximumSize(SAMPLED).create();
  private final long seed;

  public Corpus(long seed) {
    this.seed = seed;
  }

  /** Adds a text, unless it is a copy or a retweet of an earlier one. */
  public void add(Document document) {
    String text = Posts.plain(document.fullText());
    long hash = Hashing.farmHashFingerprint64().hashString(Posts.key(text), UTF_8).asLong();
    if (!seen.add(hash)) {
      return;
    }
    SplittableRandom ranks = new SplittableRandom(hash + seed);
    long source = ranks.nextLong();
    passages(text).forEach(passage -> sample.add(new Passage(passage, source, ranks.nextLong())));
    try {
      texts.add(text);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static Stream<String> passages(String text) {
    return Sentences.runs(text, PASSAGE_CHARS).stream().map(Span::text);
  }

  public int size() {
    return seen.size();
  }

  /** Returns the sampled passages, in a random order. */
  public List<Passage> sample() {
    return sample.stream().sorted(ORDER).toList();
  }

  /** Reads every text again, as its passages. */
  public void forEach(Consumer<Stream<String>> text, Progress progress) {
    try {
      for (int i = 0; i < size(); i++) {
        text.accept(passages(texts.get(i)));
        progress.update("counting mentions", i + 1, size());
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static StanceException failure(IOException e) {
    return new StanceException("cannot keep the texts in a temporary file: " + e.getMessage(), e);
  }

  @Override
  public void close() {
    try {
      texts.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }
}

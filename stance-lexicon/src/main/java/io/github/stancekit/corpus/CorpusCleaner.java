package io.github.stancekit.corpus;

import io.github.stancekit.Progress;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Drops articles by the section in their URL, and repeats of an earlier article (Luo et al. 2020,
 * appendix A). Two articles are the same if their normalized URLs are equal, or if their titles,
 * whatever the case and spacing, differ by at most one edit in five characters, both with and
 * without a site's name that they share with other titles.
 */
public final class CorpusCleaner {
  /** The sections that the paper leaves out, as they are seldom news. */
  public static final List<String> STANDARD_SECTIONS =
      List.of(
          ("automobiles autoreviews autoshow business campaign-stops crosswords booming giving"
                  + " gmcvb jobs lens letters newyork-today nutrition sept-11-reckoning"
                  + " smallbusiness sunday-review garden arts theater sports dining books"
                  + " weekinreview your-money movies fashion technology pageoneplus travel nytnow"
                  + " public-editor education learning podcasts style t-magazine reader-center"
                  + " awardsseason briefing deal-book es greathomesanddestinations interactive"
                  + " media mutfund obituaries personal-tech realestate smarter-living todaypaper"
                  + " yourtaxes slideshow tag author clips subject authors category person shows"
                  + " video topic topics de tags transcripts headlines")
              .split(" "));

  private static final Pattern SPACE = Pattern.compile("[\\s\\p{Z}]+");

  private final List<String> sections;
  private final boolean deduplicate;
  private final boolean exact;
  private final Progress progress;

  private CorpusCleaner(Builder builder) {
    sections = List.copyOf(builder.sections);
    deduplicate = builder.deduplicate;
    exact = builder.exact;
    progress = builder.progress;
  }

  /** Starts a cleaner that removes duplicates and no section. */
  public static Builder builder() {
    return new Builder();
  }

  /** Reads the corpus once, holding only its ids, titles and URLs, and decides what to keep. */
  public Cleaning scan(Stream<Article> articles) {
    List<Cleaning.Entry> entries = new ArrayList<>();
    List<String> titles = new ArrayList<>();
    Map<String, Integer> byUrl = new HashMap<>();
    Map<Integer, Integer> sameUrl = new HashMap<>();
    BitSet excluded = new BitSet();
    articles.forEachOrdered(
        article -> {
          int position = titles.size();
          entries.add(new Cleaning.Entry(article.id(), article.title(), article.url()));
          excluded.set(position, sections.stream().anyMatch(Urls.path(article.url())::contains));
          // An article without text must not displace a later copy that has it.
          boolean compared = deduplicate && !excluded.get(position) && !article.text().isBlank();
          titles.add(compared ? normalize(article.title()) : "");
          String url = compared ? Urls.normalize(article.url()) : "";
          Integer earlier = Urls.namesPage(url) ? byUrl.putIfAbsent(url, position) : null;
          if (earlier != null) {
            sameUrl.put(position, earlier);
          }
        });
    DisjointSets sets = new DisjointSets(titles.size());
    sameUrl.forEach(sets::join);
    boolean complete = Titles.join(titles, sets, exact, progress);
    int[] originals = IntStream.range(0, titles.size()).map(sets::find).toArray();
    return new Cleaning(originals, excluded, sameUrl.keySet(), entries, complete);
  }

  private static String normalize(String title) {
    String plain = Normalizer.normalize(title, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    return SPACE.matcher(plain).replaceAll(" ").strip();
  }

  /** Options of a {@link CorpusCleaner}. By default it removes duplicates and no section. */
  public static final class Builder {
    private final List<String> sections = new ArrayList<>();
    private boolean deduplicate = true;
    private boolean exact;
    private Progress progress = Progress.NONE;

    private Builder() {}

    /** Drops articles with one of these segments, such as "sports", in their URL's path. */
    public Builder excludeSections(Collection<String> names) {
      for (String name : names) {
        sections.add(("/" + name.strip().toLowerCase(Locale.ROOT) + "/").replace("//", "/"));
      }
      return this;
    }

    /** Chooses whether repeats are dropped. Default: true. */
    public Builder deduplicate(boolean deduplicate) {
      this.deduplicate = deduplicate;
      return this;
    }

    /**
     * Chooses whether every pair of similar titles must be found, which takes time that grows with
     * the square of their number. By default, an index that may miss a few pairs is used for more
     * than 20,000 distinct titles.
     */
    public Builder exact(boolean exact) {
      this.exact = exact;
      return this;
    }

    /** Reports how far the comparison of titles has come. */
    public Builder progress(Progress progress) {
      this.progress = progress;
      return this;
    }

    /** Makes the cleaner, which can scan any number of corpora. */
    public CorpusCleaner build() {
      return new CorpusCleaner(this);
    }
  }
}

package io.github.stancekit.bench.quality;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import io.github.stancekit.Document;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.data.DatasetReader;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.RowMapping;
import io.github.stancekit.data.Table;
import io.github.stancekit.data.TableOptions;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Scores the articles that are found in real web pages: F1 over runs of four words, from precision
 * and recall averaged over the pages. With any argument, it also lists the weak pages.
 */
public final class PageQuality {
  private static final Pattern WORD = Pattern.compile("\\w+", Pattern.UNICODE_CHARACTER_CLASS);

  private PageQuality() {}

  public static void main(String[] args) {
    DatasetReader reader =
        DatasetReader.builder()
            .textColumn("html")
            .tableOptions(TableOptions.defaults().withHtml())
            .build();
    DoubleSummaryStatistics precision = new DoubleSummaryStatistics();
    DoubleSummaryStatistics recall = new DoubleSummaryStatistics();
    try (Table pages = reader.open(BenchData.path("web_pages/dev.jsonl.gz"))) {
      RowMapping mapping = reader.mapping(pages);
      for (Row page : pages) {
        Multiset<List<String>> found =
            runs(mapping.findDocument(page).map(Document::text).orElse(""));
        Multiset<List<String>> right = runs(page.text("text"));
        double shared = Multisets.intersection(found, right).size();
        precision.accept(shared / Math.max(1, found.size()));
        recall.accept(shared / Math.max(1, right.size()));
        if (args.length > 0 && shared < 0.4 * (found.size() + right.size())) {
          System.out.printf(
              Locale.ROOT,
              "page %d: found %d, right %d, shared %.0f%n",
              page.index(),
              found.size(),
              right.size(),
              shared);
        }
      }
    }
    double p = precision.getAverage();
    double r = recall.getAverage();
    System.out.printf(
        Locale.ROOT,
        "%d pages: precision %.3f, recall %.3f, F1 %.3f%n",
        recall.getCount(),
        p,
        r,
        2 * p * r / (p + r));
  }

  private static Multiset<List<String>> runs(String text) {
    List<String> words = WORD.matcher(text).results().map(MatchResult::group).toList();
    Multiset<List<String>> runs = HashMultiset.create();
    for (int i = 0; i + 4 <= words.size(); i++) {
      runs.add(words.subList(i, i + 4));
    }
    return runs;
  }
}

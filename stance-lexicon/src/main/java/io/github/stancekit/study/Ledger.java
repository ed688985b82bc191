package io.github.stancekit.study;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.github.stancekit.internal.estimation.Rate;
import io.github.stancekit.internal.estimation.SampledCorpus;
import io.github.stancekit.internal.estimation.Subset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Which article each opinion is from, as clustered intervals need to know. Articles and opinions
 * are numbered from 0, and an opinion takes four bytes.
 */
final class Ledger {
  private final List<Profile> profiles = new ArrayList<>();
  private final Map<Profile, Integer> numbers = new HashMap<>();
  private int[] profileOf = new int[64];
  private int opinions;

  /** For each article, the number after that of its last opinion. */
  private int[] ends = new int[64];

  private int articles;
  private @Nullable SampledCorpus corpus;

  /** Starts an article, to which the next opinions belong, and returns its number. */
  int addArticle() {
    ends = articles < ends.length ? ends : Arrays.copyOf(ends, 2 * articles);
    ends[articles] = opinions;
    return articles++;
  }

  void add(Profile profile) {
    profileOf = opinions < profileOf.length ? profileOf : Arrays.copyOf(profileOf, 2 * opinions);
    profileOf[opinions++] = numbers.computeIfAbsent(profile, this::number);
    ends[articles - 1] = opinions;
  }

  private int number(Profile profile) {
    profiles.add(profile);
    return profiles.size() - 1;
  }

  int opinions() {
    return opinions;
  }

  Profile profile(int opinion) {
    return profiles.get(profileOf[opinion]);
  }

  IntStream opinionsOf(int[] someArticles) {
    return IntStream.of(someArticles).flatMap(a -> IntStream.range(start(a), ends[a]));
  }

  /** How many of these articles' opinions count toward each thing. */
  Multiset<Count> counts(int[] someArticles) {
    Multiset<Count> counts = HashMultiset.create();
    opinionsOf(someArticles).forEach(opinion -> counts.addAll(profile(opinion).counts()));
    return counts;
  }

  private int start(int article) {
    return article == 0 ? 0 : ends[article - 1];
  }

  /** These articles as the rows of a corpus. Call it only once all have been added. */
  synchronized Subset subset(int[] someArticles) {
    if (corpus == null) {
      SampledCorpus.Builder builder = SampledCorpus.builder();
      IntStream.range(0, articles).forEach(article -> builder.add(null));
      corpus = builder.build();
    }
    return corpus.subset(someArticles);
  }

  /** The share that {@code part} has of {@code whole}, taking the model at its word. */
  Optional<Rate> rate(Subset rows, Predicate<Profile> part, Predicate<Profile> whole) {
    return rows.uncorrected(perArticle(part), perArticle(whole));
  }

  /** Counts an article's opinions that pass a test, which is asked once of each profile. */
  IntToDoubleFunction perArticle(Predicate<Profile> test) {
    byte[] answers = new byte[profiles.size()];
    return article -> {
      int count = 0;
      for (int i = start(article); i < ends[article]; i++) {
        int profile = profileOf[i];
        if (answers[profile] == 0) {
          answers[profile] = (byte) (test.test(profiles.get(profile)) ? 2 : 1);
        }
        count += answers[profile] - 1;
      }
      return count;
    };
  }
}

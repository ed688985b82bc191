package io.github.stancekit.bench.recipe;

import io.github.stancekit.Dataset;
import io.github.stancekit.Example;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.bench.quality.StanceSets;
import java.util.List;

/** Real sets that no shipped model trains on. One half of each chooses, and the other reports. */
enum UnseenSets {
  CHOOSING,
  REPORTED;

  static final List<String> ENGLISH = List.of("covid19", "ukp", "gwsd", "ibm", "iac", "handeset");
  static final List<String> OTHER_LANGUAGES = List.of("xstance", "persian");

  /** Reddit replies with their parents, on a target that no mix has. */
  static final String REPLIES = "mtcsd_bitcoin";

  /** Returns this half of a set in a seeded order, or its first rows. */
  Dataset of(String set, int mostRows) {
    Dataset all = StanceSets.sample(whole(set), Integer.MAX_VALUE);
    int middle = all.size() / 2;
    List<Example> half =
        this == CHOOSING
            ? all.examples().subList(0, middle)
            : all.examples().subList(middle, all.size());
    return Dataset.of(all.scheme(), half.subList(0, Math.min(mostRows, half.size())));
  }

  private static Dataset whole(String set) {
    return switch (set) {
      case "gwsd", "ibm", "xstance" -> StanceSets.named(set, "dev");
      default ->
          MixRow.dataset(
              LabelScheme.FAVOR_AGAINST,
              PublicSets.common(set, set.equals(REPLIES) ? "train" : "dev").stream()
                  .map(MixRow::inThreeLabels)
                  .toList());
    };
  }
}

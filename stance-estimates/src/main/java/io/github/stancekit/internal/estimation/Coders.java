package io.github.stancekit.internal.estimation;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import io.github.stancekit.data.Row;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** Takes each row's label from its coders' votes, and measures how far they agree. */
public final class Coders {
  /** One cell. One that {@code settles} a row outranks the others, and is no coder's. */
  record Vote(Row row, String column, String word, boolean settles) {}

  /**
   * How far the coders agree, on the rows that two or more labelled.
   *
   * @param observed the share of the pairs of votes that are alike
   * @param alpha Krippendorff's, for nominal labels; NaN if only one label was used
   * @param split the rows that have no majority
   */
  public record Agreement(int rows, double observed, double alpha, int split) {}

  private final BiFunction<Row, String, String> label;
  private final Multiset<String> pairable = HashMultiset.create();
  private double alike;
  private int rows;
  private int split;

  /** The function gives the model's label for a word, or refuses it. */
  Coders(BiFunction<Row, String, String> label) {
    this.label = label;
  }

  /** Returns the labels with the most votes. */
  List<String> decide(List<Vote> votes) {
    Multiset<String> cast = TreeMultiset.create();
    Multiset<String> settling = TreeMultiset.create();
    votes.forEach(vote -> (vote.settles ? settling : cast).add(label.apply(vote.row, vote.word)));
    if (cast.size() > 1) {
      rows++;
      pairable.addAll(cast);
      alike += pairs(cast) / (cast.size() - 1);
    }
    Multiset<String> counted = settling.isEmpty() ? cast : settling;
    int most = counted.elementSet().stream().mapToInt(counted::count).max().orElse(0);
    List<String> leaders =
        counted.elementSet().stream().filter(l -> counted.count(l) == most).toList();
    split += leaders.size() > 1 ? 1 : 0;
    return leaders;
  }

  private static double pairs(Multiset<String> votes) {
    return votes.entrySet().stream().mapToDouble(e -> e.getCount() * (e.getCount() - 1.0)).sum();
  }

  Optional<Agreement> agreement() {
    double n = pairable.size();
    double chance = pairs(pairable) / (n * (n - 1));
    return rows == 0
        ? Optional.empty()
        : Optional.of(new Agreement(rows, alike / n, (alike / n - chance) / (1 - chance), split));
  }
}

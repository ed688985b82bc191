package io.github.stancekit.selection;

import com.google.common.collect.Lists;
import io.github.stancekit.BadInputException;
import io.github.stancekit.Dataset;
import io.github.stancekit.Example;
import io.github.stancekit.Label;
import io.github.stancekit.StanceObject;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A data set cut in two. Both parts keep the order of the whole. */
public final class Split {
  private final Dataset train;
  private final Dataset test;

  private Split(Dataset data, IntPredicate isTest) {
    train = part(data, isTest.negate());
    test = part(data, isTest);
  }

  private static Dataset part(Dataset data, IntPredicate keep) {
    return Dataset.of(
        data.scheme(),
        IntStream.range(0, data.size()).filter(keep).mapToObj(data.examples()::get).toList());
  }

  /**
   * Holds out a share of the rows, with each label and target as common as in the whole. A label
   * with a single row stays in the training part.
   */
  public static Split stratified(Dataset data, double testShare, long seed) {
    if (!(testShare > 0 && testShare < 1)) {
      throw new BadInputException(
          "the share to hold out must be between 0 and 1, but is " + testShare);
    }
    BitSet test = new BitSet();
    double owed = 0.5;
    for (List<Integer> rows : strata(data, seed)) {
      int taken = 0;
      for (int row : rows) {
        owed += testShare;
        if (owed >= 1 && taken < rows.size() - 1) {
          test.set(row);
          taken++;
          owed--;
        }
      }
    }
    if (test.isEmpty()) {
      throw new BadInputException(
          "a share of "
              + testShare
              + " of "
              + data.size()
              + " rows holds out none; give more rows");
    }
    return new Split(data, test::get);
  }

  /** Makes stratified folds: each row is in the test part of exactly one. */
  public static List<Split> folds(Dataset data, int count, long seed) {
    if (count < 2 || count > data.size()) {
      throw new BadInputException(
          "cannot cut "
              + data.size()
              + " rows into "
              + count
              + " folds; ask for 2 or more, and no more than the rows");
    }
    int[] foldOf = new int[data.size()];
    int dealt = 0;
    for (List<Integer> rows : strata(data, seed)) {
      for (int row : rows) {
        foldOf[row] = dealt++ % count;
      }
    }
    return IntStream.range(0, count)
        .mapToObj(fold -> new Split(data, row -> foldOf[row] == fold))
        .toList();
  }

  /**
   * Makes a split for each target, in the order of {@link Dataset#targets}, that tests on it and
   * trains on the rest. With only two targets, a trained model is fixed to the one that it saw.
   */
  public static List<Split> leaveOneTargetOut(Dataset data) {
    List<StanceObject> targets = data.targets();
    if (targets.size() < 2) {
      throw new BadInputException("the data has no second target to train on; use folds instead");
    }
    // Made on demand: thousands of targets would otherwise hold thousands of copies of the list.
    return Lists.transform(
        targets,
        target -> new Split(data, row -> data.examples().get(row).query().target().equals(target)));
  }

  /** Returns each label's row numbers, shuffled, with the rows of one target side by side. */
  private static List<List<Integer>> strata(Dataset data, long seed) {
    List<Integer> rows =
        IntStream.range(0, data.size()).boxed().collect(Collectors.toCollection(ArrayList::new));
    Collections.shuffle(rows, new Random(new SplittableRandom(seed).nextLong()));
    Map<Label, Map<StanceObject, List<Integer>>> groups = new LinkedHashMap<>();
    for (int row : rows) {
      Example example = data.examples().get(row);
      groups
          .computeIfAbsent(example.label(), label -> new LinkedHashMap<>())
          .computeIfAbsent(example.query().target(), target -> new ArrayList<>())
          .add(row);
    }
    return groups.values().stream()
        .map(byTarget -> byTarget.values().stream().flatMap(List::stream).toList())
        .toList();
  }

  /** Returns the rows to train on. */
  public Dataset train() {
    return train;
  }

  /** Returns the rows that are held out. */
  public Dataset test() {
    return test;
  }

  @Override
  public String toString() {
    return train.size() + " rows to train on and " + test.size() + " to test on";
  }
}

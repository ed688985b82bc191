package io.github.stancekit.internal.torch;

import com.google.common.collect.Lists;
import io.github.stancekit.internal.checkpoint.Tokens;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Groups sequences of like length, so that little of a batch is padding. */
final class Buckets {
  /** Padded tokens in one pass, which bounds the memory that long texts take. */
  static final int PASS_TOKENS = 4096;

  /** A processor is faster with passes whose arrays stay in its cache. */
  private static final int CPU_PASS_TOKENS = 1280;

  /** Batches sorted together. More would pad less, but repeat the same batches each epoch. */
  private static final int POOL = 16;

  private Buckets() {}

  /** Deals the rows into shuffled batches. */
  static List<List<Integer>> shuffled(List<Tokens> rows, int batchSize, Random random) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, rows.size()).boxed().toList());
    Collections.shuffle(order, random);
    Lists.partition(order, POOL * batchSize)
        .forEach(pool -> pool.sort(Comparator.comparingInt(i -> rows.get(i).length())));
    List<List<Integer>> batches = new ArrayList<>(Lists.partition(order, batchSize));
    Collections.shuffle(batches, random);
    return batches;
  }

  /**
   * Splits some rows into passes that fit in memory, and in which no row is padded by much over a
   * fifth, or on a GPU a half.
   */
  static List<List<Integer>> passes(List<Tokens> rows, List<Integer> chosen, boolean gpu) {
    List<List<Integer>> passes = new ArrayList<>();
    int longest = 0;
    for (int row :
        chosen.stream().sorted(Comparator.comparingInt(i -> -rows.get(i).length())).toList()) {
      int length = rows.get(row).length();
      if (passes.isEmpty()
          || (passes.get(passes.size() - 1).size() + 1) * longest
              > (gpu ? PASS_TOKENS : CPU_PASS_TOKENS)
          || longest > (gpu ? 1.5 * length + 8 : 1.2 * length + 2)) {
        passes.add(new ArrayList<>());
        longest = length;
      }
      passes.get(passes.size() - 1).add(row);
    }
    return passes;
  }
}

package io.github.stancekit.evidence;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Dataset;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.internal.options.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Chooses the passages of an article that may be evidence. Implementations are thread-safe. */
@FunctionalInterface
public interface Candidates {
  /** The title and the first four paragraphs, as in Conforti et al. (2020). */
  static Candidates lead() {
    return new UsualCandidates(false, Integer.MAX_VALUE);
  }

  /** Every sentence of the title and the text. */
  static Candidates sentences() {
    return new UsualCandidates(true, Integer.MAX_VALUE);
  }

  /** The sentences most like the target, wherever they stand. */
  static Candidates mostRelevant(int count) {
    return new UsualCandidates(true, Settings.between("the number of candidates", count, 1, 1000));
  }

  /** Reads {@code lead}, {@code sentences}, {@code relevant} or {@code relevant:N}. */
  static Candidates parse(String name) {
    return UsualCandidates.parse(name);
  }

  /**
   * Each example's gold evidence, for the paper's "stance detection in isolation". An article with
   * none gets its first two sentences.
   */
  static Candidates gold(Dataset data) {
    Map<Query, List<EvidenceSpan>> gold = new HashMap<>();
    data.examples().stream()
        .filter(example -> !example.evidence().isEmpty())
        .forEach(
            example ->
                gold.put(
                    example.query(),
                    Snippets.merge(example.query().document(), List.of(example.evidence()))));
    return query ->
        Optional.ofNullable(gold.get(query))
            .orElseGet(() -> sentences().of(query).stream().limit(2).toList());
  }

  /** Returns passages in the order of the text. Their scores are ignored. */
  List<EvidenceSpan> of(Query query);

  /**
   * Returns a model of an {@link EvidenceTrainer}'s, reading these candidates in place of its own.
   * Closing either closes both.
   */
  default StanceModel in(StanceModel trained) {
    if (trained instanceof EvidenceModel model) {
      return model.withCandidates(this);
    }
    throw new BadInputException("only a trained evidence model reads candidates");
  }

  /** Returns how many of them a model keeps, after ranking them by relevance to the target. */
  default int limit() {
    return Integer.MAX_VALUE;
  }
}

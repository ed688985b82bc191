package io.github.stancekit.evidence;

import io.github.stancekit.Dataset;
import io.github.stancekit.Example;
import io.github.stancekit.StanceModel;
import io.github.stancekit.evidence.internal.article.RankedArticle;
import io.github.stancekit.evidence.internal.article.Wordings;
import io.github.stancekit.evidence.internal.reading.Digest;
import io.github.stancekit.internal.limits.Batches;
import io.github.stancekit.internal.training.Training;
import io.github.stancekit.transformer.TransformerTrainer;
import java.util.ArrayList;
import java.util.List;

/** Trains the default model's adapter further, on the digests of labelled articles. */
final class ReaderAdaptation {
  /** Holds a digest and its claim. */
  private static final int TOKENS = 320;

  /** Fewer articles than this are read more than once, up to three times. */
  private static final int ENOUGH_FOR_ONE_PASS = 1000;

  private ReaderAdaptation() {}

  static StanceModel train(Dataset data, Wordings wordings, EvidenceSettings options) {
    Training.requireTrainable(data);
    List<Example> articles =
        SecondReading.evenly(
            data.examples(), Example::label, options.adaptingArticles, options.seed);
    List<Example> digests = new ArrayList<>();
    Batches.map(
            articles.stream().map(Example::query),
            RankedArticle.BATCH,
            batch -> RankedArticle.of(batch, Candidates.sentences()::of, wordings))
        .forEachOrdered(
            article -> {
              Example row = articles.get(digests.size());
              digests.add(
                  Example.of(row.id(), Digest.of(article).query(), row.distribution())
                      .withWeight(row.weight()));
            });
    return TransformerTrainer.builder()
        .base("default")
        .epochs(Math.max(1, Math.min(3, ENOUGH_FOR_ONE_PASS / digests.size())))
        .maxTokens(TOKENS)
        .dropout(0)
        .seed(options.seed)
        .progress(options.progress)
        .build()
        .train(Dataset.of(data.scheme(), digests));
  }
}

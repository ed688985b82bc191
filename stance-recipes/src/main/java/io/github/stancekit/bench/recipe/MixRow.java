package io.github.stancekit.bench.recipe;

import io.github.stancekit.Dataset;
import io.github.stancekit.Distribution;
import io.github.stancekit.Document;
import io.github.stancekit.Example;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Query;
import io.github.stancekit.StanceObject;
import io.github.stancekit.internal.english.LabelWord;
import java.util.List;

/**
 * One labelled pair of a mix. A set's {@code NEUTRAL} may be a comment or unrelated.
 *
 * @param doubt the share of the row that goes to {@code NEUTRAL} in place of its label
 */
record MixRow(
    Document document, StanceObject target, LabelWord label, double weight, double doubt) {
  MixRow(Document document, StanceObject target, LabelWord label) {
    this(document, target, label, 1, 0);
  }

  boolean hasSide() {
    return label == LabelWord.FAVOR || label == LabelWord.AGAINST;
  }

  Query query() {
    return Query.of(document, target);
  }

  MixRow about(StanceObject other) {
    return new MixRow(document, other, label, weight, doubt);
  }

  MixRow saying(Document other) {
    return new MixRow(other, target, label, weight, doubt);
  }

  MixRow labelled(LabelWord other) {
    return new MixRow(document, target, other, weight, doubt);
  }

  MixRow inThreeLabels() {
    return hasSide() ? this : labelled(LabelWord.NEUTRAL);
  }

  MixRow times(double factor) {
    return new MixRow(document, target, label, weight * factor, doubt);
  }

  /** Swaps the sides, for a target that has been turned into its opposite. */
  MixRow flipped() {
    return !hasSide()
        ? this
        : labelled(label == LabelWord.FAVOR ? LabelWord.AGAINST : LabelWord.FAVOR);
  }

  private Distribution in(LabelScheme scheme) {
    double[] shares = new double[scheme.size()];
    shares[scheme.indexOf(scheme.get(label.name()))] = 1 - doubt;
    if (doubt > 0) {
      shares[scheme.indexOf(scheme.get(LabelWord.NEUTRAL.name()))] += doubt;
    }
    return Distribution.of(scheme, shares);
  }

  static Dataset dataset(LabelScheme scheme, List<MixRow> rows) {
    return Dataset.of(
        scheme,
        rows.stream()
            .map(row -> Example.of("", row.query(), row.in(scheme)).withWeight(row.weight))
            .toList());
  }
}

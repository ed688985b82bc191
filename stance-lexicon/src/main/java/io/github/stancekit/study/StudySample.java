package io.github.stancekit.study;

import static io.github.stancekit.Polarity.AGAINST;
import static io.github.stancekit.Polarity.FAVOR;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Polarity;
import io.github.stancekit.internal.estimation.CorpusRow;
import io.github.stancekit.internal.estimation.LabelSheet;
import io.github.stancekit.internal.estimation.Measure;
import io.github.stancekit.internal.estimation.Rate;
import io.github.stancekit.internal.estimation.SampledCorpus;
import io.github.stancekit.internal.estimation.SheetSample;
import io.github.stancekit.internal.estimation.Subset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.DoubleStream;

/** The true stances of some of a study's opinions, which correct its rates. */
final class StudySample {
  private final Ledger ledger;
  private final SampledCorpus corpus;
  private final double[] favor;
  private final double[] against;

  /** A labelled opinion's stance, or several if its coders are split. */
  private final Map<Integer, List<Polarity>> truth = new HashMap<>();

  private final Multiset<Polarity> drawn = EnumMultiset.create(Polarity.class);
  private final ModelErrors errors = new ModelErrors();
  private final int blanks;

  StudySample(Joiner joiner, Ledger ledger, LabelScheme scheme) {
    this.ledger = ledger;
    SheetSample sample =
        joiner.sheet.finish(
            joiner.rows, (row, word) -> row.explain(() -> scheme.get(word)).polarity().name());
    sample
        .entries()
        .forEach(
            (row, entry) -> {
              List<Polarity> stances = entry.labels().stream().map(Polarity::valueOf).toList();
              Polarity said = ledger.profile(row).stance();
              truth.put(row, stances.isEmpty() ? List.of(said) : stances);
              if (!entry.draw().isGiven()) {
                drawn.add(stances.get(0));
                stances.forEach(
                    stance ->
                        errors.add(stance, said, 1 / (entry.draw().inclusion() * stances.size())));
              }
            });
    corpus = joiner.rows.build();
    favor = joiner.favor.build().toArray();
    against = joiner.against.build().toArray();
    blanks = sample.blanks();
  }

  int labelled() {
    return drawn.size();
  }

  int blanks() {
    return blanks;
  }

  /** The model's errors on the sample, if it has enough opinions of each stance to show them. */
  Optional<ModelErrors> errors() {
    for (Polarity stance : Polarity.values()) {
      if (drawn.count(stance) < Subset.MIN_CLUSTERS) {
        return Optional.empty();
      }
    }
    return Optional.of(errors);
  }

  Subset subset(int[] articles) {
    return corpus.subset(ledger.opinionsOf(articles).toArray());
  }

  Optional<Rate> rate(Subset rows, FramingRate rate, Polarity side) {
    return rows.corrected(
        measure((opinion, stance) -> rate.counts(opinion, stance, side)),
        measure((opinion, stance) -> rate.isAmong(opinion, stance, side)));
  }

  /** The model's probabilities give narrower intervals than its labels do. */
  private Measure measure(BiPredicate<Profile, Polarity> test) {
    return new Measure(
        row ->
            (test.test(ledger.profile(row), FAVOR) ? favor[row] : 0)
                + (test.test(ledger.profile(row), AGAINST) ? against[row] : 0),
        row ->
            Objects.requireNonNull(truth.get(row)).stream()
                .mapToInt(stance -> test.test(ledger.profile(row), stance) ? 1 : 0)
                .average()
                .orElse(0),
        row ->
            test.test(ledger.profile(row), FAVOR) || test.test(ledger.profile(row), AGAINST)
                ? 1
                : 0);
  }

  /** Meets each opinion of a study in turn, and joins a sheet's labels to them. */
  static final class Joiner {
    private final LabelSheet sheet;
    private final SampledCorpus.Builder rows = SampledCorpus.builder();
    private final DoubleStream.Builder favor = DoubleStream.builder();
    private final DoubleStream.Builder against = DoubleStream.builder();

    Joiner(LabelSheet sheet) {
      this.sheet = sheet;
    }

    void add(int article, Opinion opinion, boolean trained) {
      rows.add(Integer.toString(article));
      String label = opinion.prediction().label().name();
      sheet.offer(
          new CorpusRow(opinion.id(), "", opinion.frame().statement(), List.of(), label, trained));
      favor.add(opinion.prediction().distribution().probability(FAVOR));
      against.add(opinion.prediction().distribution().probability(AGAINST));
    }
  }
}

package io.github.stancekit.study;

import static io.github.stancekit.Polarity.AGAINST;
import static io.github.stancekit.Polarity.FAVOR;

import io.github.stancekit.LabelScheme;
import io.github.stancekit.Polarity;
import io.github.stancekit.data.Row;
import io.github.stancekit.internal.estimation.LabelSheet;
import io.github.stancekit.internal.estimation.Measure;
import io.github.stancekit.internal.estimation.Rate;
import io.github.stancekit.internal.estimation.SampledCorpus;
import io.github.stancekit.internal.estimation.Subset;
import io.github.stancekit.internal.text.Texts;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The true stances of some of a study's opinions, which correct its rates. */
final class StudySample {
  private final Ledger ledger;
  private final SampledCorpus corpus;
  private final double[] favor;
  private final double[] against;
  private final Map<Integer, Polarity> truth = new HashMap<>();
  private final ModelErrors errors = new ModelErrors();
  private final int blanks;

  StudySample(Joiner joiner, Ledger ledger, LabelScheme scheme) {
    this.ledger = ledger;
    List<LabelSheet.Entry> entries = joiner.sheet.finish("the study", List.of());
    joiner.requireSameTexts(entries);
    for (LabelSheet.Entry entry : entries) {
      Polarity stance = entry.source().explain(() -> scheme.get(entry.word())).polarity();
      joiner.rows.label(entry.number(), entry.draw());
      truth.put(entry.number(), stance);
      errors.add(stance, ledger.profile(entry.number()).stance(), 1 / entry.draw().inclusion());
    }
    corpus = joiner.rows.build();
    favor = joiner.favor.build().toArray();
    against = joiner.against.build().toArray();
    blanks = joiner.sheet.blanks();
  }

  int labelled() {
    return truth.size();
  }

  int blanks() {
    return blanks;
  }

  /** The model's errors on the sample, if it has enough opinions of each stance to show them. */
  Optional<ModelErrors> errors() {
    for (Polarity stance : Polarity.values()) {
      if (truth.values().stream().filter(stance::equals).count() < Subset.MIN_CLUSTERS) {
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
        row -> test.test(ledger.profile(row), Objects.requireNonNull(truth.get(row))) ? 1 : 0);
  }

  /** Meets each opinion of a study in turn, and joins a sheet's labels to them. */
  static final class Joiner {
    private static final Pattern NOT_PLAIN = Pattern.compile("[^a-z0-9]+");

    /** A spreadsheet may spoil a few texts, but not more than one in this many. */
    private static final int TEXTS_PER_SPOILED = 10;

    private final LabelSheet sheet;
    private final SampledCorpus.Builder rows = SampledCorpus.builder();
    private final DoubleStream.Builder favor = DoubleStream.builder();
    private final DoubleStream.Builder against = DoubleStream.builder();
    private final IntStream.Builder texts = IntStream.builder();

    Joiner(LabelSheet sheet) {
      this.sheet = sheet;
    }

    void add(int article, Opinion opinion) {
      rows.add(Integer.toString(article));
      sheet.offer(opinion.id(), "", opinion.prediction().label().name());
      favor.add(opinion.prediction().distribution().probability(FAVOR));
      against.add(opinion.prediction().distribution().probability(AGAINST));
      texts.add(hash(opinion.frame().statement()));
    }

    /**
     * An id is a place in an article, which another keyword or release gives to another opinion.
     */
    private void requireSameTexts(List<LabelSheet.Entry> entries) {
      int[] hashes = texts.build().toArray();
      List<LabelSheet.Entry> moved =
          entries.stream().filter(e -> hasOtherText(e.source(), hashes[e.number()])).toList();
      if (moved.size() * TEXTS_PER_SPOILED > entries.size()) {
        Row first = moved.get(0).source();
        throw first.error(
            ("the study has another opinion than %s under this id, as for %s of the %s labelled rows;"
                    + " use the corpus and the keywords that the sheet was drawn from")
                .formatted(Texts.quote(first.get("text")), moved.size(), entries.size()));
      }
    }

    private static boolean hasOtherText(Row row, int hash) {
      return row.find("text").filter(text -> hash(text) != hash).isPresent();
    }

    private static int hash(String text) {
      return NOT_PLAIN.matcher(text.toLowerCase(Locale.ROOT)).replaceAll("").hashCode();
    }
  }
}

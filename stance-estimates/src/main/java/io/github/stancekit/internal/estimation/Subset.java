package io.github.stancekit.internal.estimation;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/** Some rows of a {@link SampledCorpus}, such as one outlet's, with their means and rates. */
public final class Subset {
  /** With fewer labelled clusters than this, nothing can be said of the errors' spread. */
  public static final int MIN_CLUSTERS = 5;

  /**
   * How much data a figure rests on.
   *
   * @param clusters those that count at all
   * @param effective as many equal clusters as are worth the same (Kish 1965)
   */
  public record Support(int clusters, double effective) {}

  final SampledCorpus corpus;

  /** The clusters that these rows touch, ascending, and likewise the units of any strata. */
  final int[] clusters;

  final int[] units;

  /** For each unit, its cluster's place among the clusters. */
  final int[] slotOfUnit;

  private final int[] inCorpus;
  private final int[] labelled;
  private final int[] corpusSlots;
  private final int[] sampleSlots;
  private final RoundWeights rounds;
  private final List<SampledCorpus.Doubt> doubts;

  /** Each labelled row's part in a mean. */
  private final double[] weights;

  /** Likewise, but 0 for a row that was not drawn, and so says nothing of any other. */
  private final double[] drawnWeights;

  private final double totalWeight;

  Subset(SampledCorpus corpus, int[] rows) {
    this.corpus = corpus;
    inCorpus = Arrays.stream(rows).filter(row -> !corpus.outside.get(row)).toArray();
    labelled = Arrays.stream(rows).filter(corpus.labelled::get).sorted().toArray();
    clusters = distinct(rows, corpus.cluster);
    units = distinct(labelled, corpus.unit);
    corpusSlots = slots(inCorpus);
    sampleSlots = slots(labelled);
    slotOfUnit = new int[units.length];
    for (int i = 0; i < labelled.length; i++) {
      if (corpus.unit[labelled[i]] >= 0) {
        slotOfUnit[Arrays.binarySearch(units, corpus.unit[labelled[i]])] = sampleSlots[i];
      }
    }
    doubts =
        corpus.doubts.isEmpty()
            ? List.of()
            : Arrays.stream(rows)
                .boxed()
                .flatMap(row -> corpus.doubts.getOrDefault(row, List.of()).stream())
                .toList();
    rounds = new RoundWeights(corpus, inCorpus, labelled);
    weights = Arrays.stream(labelled).mapToDouble(row -> rounds.of(corpus.draw(row))).toArray();
    totalWeight = Arrays.stream(weights).sum();
    Arrays.setAll(weights, i -> weights[i] / totalWeight);
    drawnWeights = new double[weights.length];
    Arrays.setAll(drawnWeights, i -> corpus.draw(labelled[i]).isGiven() ? 0 : weights[i]);
  }

  /** Unlike a stream's {@code distinct}, this boxes nothing. */
  private static int[] distinct(int[] rows, int[] numbers) {
    int[] sorted = Arrays.stream(rows).map(r -> numbers[r]).filter(n -> n >= 0).sorted().toArray();
    int kept = 0;
    for (int number : sorted) {
      if (kept == 0 || sorted[kept - 1] != number) {
        sorted[kept++] = number;
      }
    }
    return Arrays.copyOf(sorted, kept);
  }

  private int[] slots(int[] rows) {
    return Arrays.stream(rows)
        .map(row -> Arrays.binarySearch(clusters, corpus.cluster[row]))
        .toArray();
  }

  /** Counts the rows that are part of the corpus. */
  public int rows() {
    return inCorpus.length;
  }

  /** Counts the labelled rows that were drawn. */
  public int labelled() {
    return (int) Arrays.stream(labelled).filter(row -> !corpus.draw(row).isGiven()).count();
  }

  /** Says why the sample can correct nothing here, in words that follow the subset's name. */
  public Optional<String> whyUncorrectable() {
    if (rows() == 0) {
      return Optional.of("is in the labelled sample but not in the corpus");
    }
    int found = rounds.covers ? sampleSupport(row -> 1).clusters() : 0;
    if (!rounds.covers && labelled() > 0) {
      return Optional.of(
          "takes in rows that no label stands for, as a stratum has none or the sheet was drawn"
              + " from fewer rows; label every stratum of a sheet drawn from all the rows");
    }
    return found >= MIN_CLUSTERS
        ? Optional.empty()
        : Optional.of(
            "has "
                + found
                + (found == labelled() ? " labelled rows" : " labelled clusters")
                + "; label at least "
                + MIN_CLUSTERS
                + ", and better 100");
  }

  /**
   * Returns Σ numerator / Σ denominator, corrected by the labelled rows. A numerator lies between 0
   * and its denominator. It is empty if under five labelled clusters bear on the denominator.
   */
  public Optional<Rate> corrected(Measure numerator, Measure denominator) {
    return corrected(List.of(numerator), denominator).stream().findFirst();
  }

  /** Like {@link #corrected(Measure, Measure)} for parts of a whole, whose rates keep their sum. */
  public List<Rate> corrected(List<Measure> numerators, Measure denominator) {
    return Rate.corrected(this, numerators, denominator);
  }

  /**
   * Returns Σ numerator / Σ denominator over the corpus, taking the model at its word. It is empty
   * if under two clusters bear on the denominator.
   */
  public Optional<Rate> uncorrected(
      IntToDoubleFunction numerator, IntToDoubleFunction denominator) {
    return Rate.uncorrected(this, numerator, denominator);
  }

  /** NaN if there are no rows. */
  public double corpusMean(IntToDoubleFunction value) {
    double sum = 0;
    for (int row : inCorpus) {
      sum += value.applyAsDouble(row);
    }
    return sum / inCorpus.length;
  }

  /** Hájek's mean, which weighs each labelled row by one over its chance. NaN if there are none. */
  public double sampleMean(IntToDoubleFunction value) {
    double sum = 0;
    for (int i = 0; i < labelled.length; i++) {
      sum += weights[i] * value.applyAsDouble(labelled[i]);
    }
    return rounds.covers ? sum : Double.NaN;
  }

  /**
   * Returns how far the unknown labels could move a mean: those of rows that were skipped, that
   * their coders are split on, or that were kept out of the draw.
   *
   * @param reach how far a row's value could be from the one that it is taken to have
   */
  public double slack(IntToDoubleFunction reach) {
    double sum = 0;
    for (SampledCorpus.Doubt doubt : doubts) {
      sum += doubt.share() * rounds.of(doubt.draw()) * reach.applyAsDouble(doubt.row());
    }
    return sum / totalWeight + (rounds.unseen > 0 ? rounds.unseen * corpusMean(reach) : 0);
  }

  /** Returns how far a typical drawn row moves a mean, if its value is off by its {@code reach}. */
  public double oneRow(IntToDoubleFunction reach) {
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < labelled.length; i++) {
      double part = drawnWeights[i] * reach.applyAsDouble(labelled[i]);
      sum += part;
      squares += part * part;
    }
    return sum > 0 ? squares / sum : 0;
  }

  /** Returns the variance of a value from row to row of the corpus. */
  public double corpusVariance(IntToDoubleFunction value) {
    double mean = corpusMean(value);
    return corpusMean(row -> Math.pow(value.applyAsDouble(row) - mean, 2));
  }

  /** Returns the labelled rows' estimate of {@link #corpusVariance}. */
  public double sampleVariance(IntToDoubleFunction value) {
    double mean = sampleMean(value);
    return sampleMean(row -> Math.pow(value.applyAsDouble(row) - mean, 2));
  }

  /** Returns a row's part in {@link #corpusMean}. */
  public double corpusWeight(int row) {
    return corpus.outside.get(row) ? 0 : 1.0 / inCorpus.length;
  }

  /** Returns a row's part in {@link #sampleMean}. */
  public double sampleWeight(int row) {
    return corpus.labelled.get(row) ? weights[Arrays.binarySearch(labelled, row)] : 0;
  }

  /** Returns the error of {@link #corpusMean}. */
  public Influence corpusError(IntToDoubleFunction value) {
    double mean = corpusMean(value);
    double[] byCluster = new double[clusters.length];
    for (int i = 0; i < inCorpus.length; i++) {
      byCluster[corpusSlots[i]] += (value.applyAsDouble(inCorpus[i]) - mean) / inCorpus.length;
    }
    return new Influence(this, byCluster, new double[units.length]);
  }

  /** Returns the error of {@link #sampleMean}. */
  public Influence sampleError(IntToDoubleFunction value) {
    double mean = sampleMean(value);
    double[] byCluster = new double[clusters.length];
    double[] byUnit = new double[units.length];
    for (int i = 0; i < labelled.length; i++) {
      int row = labelled[i];
      double part = weights[i] * (value.applyAsDouble(row) - mean);
      byCluster[sampleSlots[i]] += part;
      if (corpus.unit[row] >= 0) {
        byUnit[Arrays.binarySearch(units, corpus.unit[row])] += part;
      }
    }
    return new Influence(this, byCluster, byUnit);
  }

  /** Measures the labelled clusters, each row counting for its size times its weight. */
  public Support sampleSupport(IntToDoubleFunction size) {
    return support(sampleSlots, i -> drawnWeights[i] * size.applyAsDouble(labelled[i]));
  }

  Support corpusSupport(IntToDoubleFunction size) {
    return support(corpusSlots, i -> size.applyAsDouble(inCorpus[i]));
  }

  private Support support(int[] slots, IntToDoubleFunction sizeByPlace) {
    double[] sizes = new double[clusters.length];
    for (int i = 0; i < slots.length; i++) {
      sizes[slots[i]] += sizeByPlace.applyAsDouble(i);
    }
    int count = 0;
    double sum = 0;
    double squares = 0;
    for (double next : sizes) {
      count += next > 0 ? 1 : 0;
      sum += next;
      squares += next * next;
    }
    return new Support(count, count == 0 ? 0 : sum * sum / squares);
  }

  /**
   * Returns the factor that makes up for fitting so many numbers to so few labelled clusters. The
   * variance of a stratified sample allows for its mean already.
   */
  public double smallSampleFactor(Support support, int fitted) {
    return (support.clusters() - (units.length > 0 ? 1.0 : 0.0)) / (support.clusters() - fitted);
  }
}

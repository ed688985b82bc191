package io.github.stancekit.internal.estimation;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.estimation.SheetDesign.Drawn;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one sample that a {@link LabelSheet}'s coders and rounds come to. */
public final class SheetSample {
  private static final Logger LOG = LoggerFactory.getLogger(SheetSample.class);

  /**
   * A row whose truth counts.
   *
   * @param labels its true label; several if its coders are split; none for a row that the model
   *     was trained on and no sheet has, where the model's answer stands in
   */
  public record Entry(List<String> labels, Draw draw) {}

  private final String source;
  private final Map<Integer, Entry> entries = new TreeMap<>();
  private final Optional<Coders.Agreement> agreement;
  private final int blanks;
  private boolean takenForSimple;
  private boolean clustered;

  /** Weighs the rows, and tells the corpus of them. */
  SheetSample(
      String source,
      List<Drawn> lines,
      int corpusRows,
      BitSet trained,
      Optional<Coders.Agreement> agreement,
      SampledCorpus.Builder corpus) {
    this.source = source;
    this.agreement = agreement;
    List<Drawn> drawn = drawn(lines, corpusRows);
    blanks = (int) drawn.stream().filter(row -> row.labels().isEmpty() && !row.trained()).count();
    Map<Integer, Draw> draws = new HashMap<>();
    BitSet onSheet = new BitSet();
    drawn.forEach(row -> onSheet.set(row.number()));
    trained.stream().forEach(row -> entries.put(row, new Entry(List.of(), Draw.GIVEN)));
    lines.stream()
        .filter(row -> !row.labels().isEmpty() && (row.trained() || !onSheet.get(row.number())))
        .forEach(row -> entries.put(row.number(), new Entry(row.labels(), Draw.GIVEN)));
    double earlier = 0;
    int number = 0;
    for (List<Drawn> round :
        drawn.stream()
            .collect(groupingBy(row -> row.line().order(), TreeMap::new, toList()))
            .values()) {
      SheetDesign design = new SheetDesign(round, number++, source, corpusRows);
      design.checkFrame(
          corpus, earlier + entries.size() - round.stream().filter(Drawn::trained).count());
      draws.putAll(design.weigh(corpus, trained.cardinality(), isInOrder(round)));
      earlier += design.represented();
      takenForSimple |= design.isTakenForSimple();
      clustered |= design.isClustered();
    }
    if (draws.isEmpty()) {
      throw new BadInputException(
          trained.isEmpty()
              ? "no row that was drawn for " + source + " has a label; fill in its column gold"
              : "the model was trained on the labelled rows of "
                  + source
                  + ", so they cannot measure its errors; draw a further round (option exclude), and"
                  + " give both sheets");
    }
    drawn.stream()
        .filter(Drawn::counts)
        .forEach(
            row ->
                entries.put(
                    row.number(),
                    new Entry(row.labels(), draws.getOrDefault(row.number(), Draw.GIVEN))));
    entries.forEach(
        (row, entry) -> {
          corpus.label(row, entry.draw);
          if (entry.labels.size() != 1) {
            corpus.doubt(
                row, entry.draw, entry.labels.isEmpty() ? 1 : 1 - 1.0 / entry.labels.size());
          }
        });
    report(drawn.size(), trained.cardinality());
  }

  /** Beside a sheet with chances, the rows of a plain list of labels were not drawn. */
  private List<Drawn> drawn(List<Drawn> lines, int corpusRows) {
    List<Drawn> weighted = lines.stream().filter(row -> row.line().isWeighted()).toList();
    if (!weighted.isEmpty()) {
      if (weighted.stream().anyMatch(row -> row.line().round() > 0)
          && weighted.stream().anyMatch(row -> row.line().code() == null)) {
        throw new BadInputException(
            "some rows of "
                + source
                + " have lost their draw code, which says what round they are of; restore it");
      }
      return weighted;
    }
    // In a copy of the whole corpus, the blanks are just the rows that were not sampled.
    List<Drawn> labelled = lines.stream().filter(row -> !row.labels().isEmpty()).toList();
    return 10 * lines.size() >= 9 * corpusRows && 2 * labelled.size() < lines.size()
        ? labelled
        : lines;
  }

  /**
   * Sorting a sheet by its labels puts the skipped rows last, where they would seem not reached.
   */
  private static boolean isInOrder(List<Drawn> rows) {
    if (rows.stream().map(row -> row.line().row().index()).distinct().count() < rows.size()) {
      return false;
    }
    List<List<String>> labels =
        rows.stream()
            .sorted(Comparator.comparingLong(row -> row.line().row().index()))
            .map(Drawn::labels)
            .filter(some -> !some.isEmpty())
            .toList();
    long changes =
        IntStream.range(1, labels.size())
            .filter(i -> !labels.get(i).equals(labels.get(i - 1)))
            .count();
    return changes >= 2 * labels.stream().distinct().count();
  }

  private void report(int drawn, int trained) {
    if (blanks > 0) {
      LOG.warn(
          "{}: {} of {} rows have no label; any that were skipped widen the intervals",
          source,
          blanks,
          drawn);
    }
    long unknown = entries.values().stream().filter(entry -> entry.labels.isEmpty()).count();
    if (trained > 0) {
      LOG.warn(
          "the model was trained on {} rows, which stand for themselves and correct no others{}",
          trained,
          unknown == 0
              ? ""
              : "; "
                  + unknown
                  + " have no label here, which widens the intervals, so give those too (option labelled)");
    }
    agreement.ifPresent(
        coders ->
            LOG.info(
                String.format(
                    Locale.ROOT,
                    "the coders' agreement on %d rows is %.3f, and Krippendorff's alpha %.3f%s",
                    coders.rows(),
                    coders.observed(),
                    coders.alpha(),
                    coders.split() == 0
                        ? ""
                        : "; "
                            + coders.split()
                            + " with no majority widen the intervals until a column gold settles them")));
  }

  /** Returns what messages call the sheets. */
  public String source() {
    return source;
  }

  /** Returns the rows whose truth counts, by their numbers, in order. */
  public Map<Integer, Entry> entries() {
    return entries;
  }

  /** Counts the rows that were drawn and have no label. */
  public int blanks() {
    return blanks;
  }

  /** Returns the coders' agreement, if any row has two. */
  public Optional<Coders.Agreement> agreement() {
    return agreement;
  }

  /** Tells whether the labels came with no design, so that only the corpus can show one. */
  public boolean isTakenForSimple() {
    return takenForSimple;
  }

  /** Tells whether whole clusters were drawn. */
  public boolean isClustered() {
    return clustered;
  }
}

package io.github.stancekit.study;

import static io.github.stancekit.Polarity.AGAINST;
import static io.github.stancekit.Polarity.FAVOR;

import io.github.stancekit.FramingDevice.Effect;
import io.github.stancekit.FramingDevice.Slot;
import io.github.stancekit.Polarity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What both studies found in one group of articles. */
public final class GroupResult {
  private final Tally tally;
  private final Settings settings;
  private final Map<Count, Long> counts;
  private final Polarity side;

  private record Candidate(String term, @Nullable Effect effect, Contingency table) {}

  GroupResult(Tally tally, Settings settings, Predicate<String> outlets) {
    this.tally = tally;
    this.settings = settings;
    counts = tally.total(outlets);
    // The side comes from all outlets, so that leaving some out cannot flip it.
    Map<Count, Long> all = tally.total(outlet -> true);
    long favor = all.getOrDefault(new Count.Opinions(FAVOR), 0L);
    long against = all.getOrDefault(new Count.Opinions(AGAINST), 0L);
    side =
        settings
            .sides()
            .getOrDefault(Settings.key(tally.group), favor >= against ? FAVOR : AGAINST);
  }

  public String name() {
    return tally.group;
  }

  /** The group's own side: as given to the study, or else that of most of its opinions. */
  public Polarity side() {
    return side;
  }

  public boolean sideWasGiven() {
    return settings.sides().containsKey(Settings.key(name()));
  }

  public long articles() {
    return count(new Count.Articles());
  }

  /** How many of the opinions that the group reports take this stance toward the target. */
  public long opinions(Polarity stance) {
    return count(new Count.Opinions(stance));
  }

  /** Opinions of the group's own side that come with an affirming device. */
  public long selfAffirming() {
    return count(new Count.Framed(Effect.AFFIRMING, side));
  }

  /** Opinions of the other side that come with a doubting device. */
  public long opponentDoubting() {
    return count(new Count.Framed(Effect.DOUBTING, side.opposite()));
  }

  /** The share among opinions that take a side; empty if there are none. */
  public OptionalDouble selfAffirmingShare() {
    return share(selfAffirming(), sided());
  }

  /** The share among opinions that take a side; empty if there are none. */
  public OptionalDouble opponentDoubtingShare() {
    return share(opponentDoubting(), sided());
  }

  /** Opinions ascribed to a known source of the same side as the opinion. */
  public long faithful() {
    return count(new Count.Ascribed(FAVOR, FAVOR)) + count(new Count.Ascribed(AGAINST, AGAINST));
  }

  /** Opinions ascribed to a known source of the other side than the opinion. */
  public long unfaithful() {
    return count(new Count.Ascribed(FAVOR, AGAINST)) + count(new Count.Ascribed(AGAINST, FAVOR));
  }

  /** The share among opinions ascribed to a known source; empty if there are none. */
  public OptionalDouble unfaithfulShare() {
    return share(unfaithful(), faithful() + unfaithful());
  }

  /**
   * The log odds of framing an opinion in favor, for each device that reaches the minimum count,
   * highest first. There are none unless the group has opinions of both sides.
   */
  public List<TermBias> devices(Slot slot) {
    return test(
        keys(Count.DeviceUse.class)
            .filter(use -> use.slot() == slot)
            .map(
                use ->
                    new Candidate(
                        use.term(),
                        use.effect(),
                        new Contingency(
                            count(new Count.DeviceUse(slot, use.effect(), use.term(), FAVOR)),
                            opinions(FAVOR),
                            count(new Count.DeviceUse(slot, use.effect(), use.term(), AGAINST)),
                            opinions(AGAINST)))),
        settings.minCount());
  }

  /**
   * For each predicate, the log odds that it ascribes an opinion of the group's side to a source of
   * the other side rather than its own, highest first (Luo et al. 2020, table 5).
   */
  public List<TermBias> unfaithfulPredicates() {
    Polarity other = side.opposite();
    return test(
        keys(Count.AscribedWith.class)
            .map(
                use ->
                    new Candidate(
                        use.predicate(),
                        null,
                        new Contingency(
                            count(new Count.AscribedWith(use.predicate(), other, side)),
                            count(new Count.Ascribed(other, side)),
                            count(new Count.AscribedWith(use.predicate(), side, side)),
                            count(new Count.Ascribed(side, side))))),
        settings.minSourceCount());
  }

  private List<TermBias> test(Stream<Candidate> candidates, int minCount) {
    List<Candidate> tested =
        candidates
            .distinct()
            .filter(c -> c.table.a() + c.table.d() >= minCount)
            .filter(c -> c.table.totalA() > 0 && c.table.totalD() > 0)
            .sorted(
                Comparator.comparingDouble((Candidate c) -> -c.table.logOdds())
                    .thenComparing(Candidate::term))
            .toList();
    double[] adjusted =
        Contingency.benjaminiHochberg(tested.stream().mapToDouble(c -> c.table.pValue()).toArray());
    List<TermBias> biases = new ArrayList<>();
    for (Candidate c : tested) {
      biases.add(
          new TermBias(
              c.term, c.effect, c.table, adjusted[biases.size()], settings.discoveryRate()));
    }
    return List.copyOf(biases);
  }

  /** A known source, with how often it was given an opinion of its own side and of the other. */
  record Entity(String name, Polarity stance, long faithful, long unfaithful) {}

  List<Entity> entities() {
    return keys(Count.AscribedTo.class)
        .map(
            to ->
                new Entity(
                    to.entity(),
                    to.source(),
                    count(new Count.AscribedTo(to.entity(), to.source(), to.source())),
                    count(new Count.AscribedTo(to.entity(), to.source(), to.source().opposite()))))
        .distinct()
        .sorted(Comparator.comparingLong((Entity e) -> -e.unfaithful).thenComparing(Entity::name))
        .toList();
  }

  long sided() {
    return opinions(FAVOR) + opinions(AGAINST);
  }

  long count(Count count) {
    return counts.getOrDefault(count, 0L);
  }

  List<Excerpt> examples(Count count) {
    return tally.examples(count);
  }

  private <T extends Count> Stream<T> keys(Class<T> type) {
    return counts.keySet().stream().filter(type::isInstance).map(type::cast);
  }

  private static OptionalDouble share(long part, long whole) {
    return whole == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) part / whole);
  }
}

package io.github.stancekit.study;

import static io.github.stancekit.Polarity.AGAINST;
import static io.github.stancekit.Polarity.FAVOR;

import com.google.common.collect.Multiset;
import io.github.stancekit.FramingDevice.Effect;
import io.github.stancekit.FramingDevice.Slot;
import io.github.stancekit.Polarity;
import io.github.stancekit.internal.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What both studies found in one group of articles. */
public final class GroupResult {
  private final Tally tally;
  private final StudySettings settings;
  private final Multiset<Count> counts;
  private final Polarity side;

  private final GroupRates rates;
  private final Map<Slot, List<TermBias>> devices = new ConcurrentHashMap<>();

  GroupResult(Findings findings, Tally tally, StudySettings settings, Predicate<String> outlets) {
    this.tally = tally;
    this.settings = settings;
    int[] kept = tally.articles(outlets);
    counts = findings.ledger().counts(kept);
    counts.add(new Count.Articles(), kept.length);
    // The side comes from all outlets, so that leaving some out cannot flip it.
    Multiset<Count> all = findings.ledger().counts(tally.articles(outlet -> true));
    boolean favors = all.count(new Count.Opinions(FAVOR)) >= all.count(new Count.Opinions(AGAINST));
    side = settings.sides().getOrDefault(Texts.key(tally.group), favors ? FAVOR : AGAINST);
    rates = new GroupRates(findings, kept, side);
  }

  /** Returns the group's name, after any {@linkplain FramingStudy.Builder#merge merging}. */
  public String name() {
    return tally.group;
  }

  /** The group's own side: as given to the study, or else that of most of its opinions. */
  public Polarity side() {
    return side;
  }

  /** Tells whether the {@link #side} was given to the study, and not taken from the opinions. */
  public boolean sideWasGiven() {
    return settings.sides().containsKey(Texts.key(name()));
  }

  /** Returns how many of the group's articles were studied. */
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
   * A rate with its interval, corrected if the study has enough labelled opinions for it. It is
   * empty if fewer than two articles have an opinion in its denominator.
   */
  public Optional<RateEstimate> rate(FramingRate rate) {
    return rates.best(rate);
  }

  /**
   * How large {@link #unfaithful} would be if no known source were ever given the other side's
   * view, from the model's errors alone. These are measured on the labelled sample if it has five
   * opinions of each stance, and otherwise taken from the model's probabilities. It is empty if the
   * model gives none.
   */
  public OptionalDouble unfaithfulFromErrors() {
    return rates.unfaithfulFromErrors();
  }

  GroupRates rates() {
    return rates;
  }

  /**
   * The log odds of framing an opinion in favor, for each device that reaches the minimum count,
   * highest first. There are none unless the group has opinions of both sides.
   */
  List<TermBias> devices(Slot slot) {
    return devices.computeIfAbsent(slot, this::testDevices);
  }

  private List<TermBias> testDevices(Slot slot) {
    return test(
        keys(Count.DeviceUse.class)
            .filter(use -> use.slot() == slot)
            .map(
                use ->
                    new TermBias.Uses(
                        use.term(),
                        use.effect(),
                        new Count.DeviceUse(slot, use.effect(), use.term(), FAVOR),
                        new Count.Opinions(FAVOR),
                        new Count.DeviceUse(slot, use.effect(), use.term(), AGAINST),
                        new Count.Opinions(AGAINST))),
        settings.minCount());
  }

  /**
   * For each predicate, the log odds that it ascribes an opinion of the group's side to a source of
   * the other side rather than its own, highest first (Luo et al. 2020, table 5).
   */
  List<TermBias> unfaithfulPredicates() {
    Polarity other = side.opposite();
    return test(
        keys(Count.AscribedWith.class)
            .map(
                use ->
                    new TermBias.Uses(
                        use.predicate(),
                        null,
                        new Count.AscribedWith(use.predicate(), other, side),
                        new Count.Ascribed(other, side),
                        new Count.AscribedWith(use.predicate(), side, side),
                        new Count.Ascribed(side, side))),
        settings.minSourceCount());
  }

  private List<TermBias> test(Stream<TermBias.Uses> candidates, int minCount) {
    List<TermBias.Uses> tested =
        candidates
            .distinct()
            .filter(c -> table(c).a() + table(c).d() >= minCount)
            .filter(c -> table(c).totalA() > 0 && table(c).totalD() > 0)
            .sorted(
                Comparator.comparingDouble((TermBias.Uses c) -> -table(c).logOdds())
                    .thenComparing(TermBias.Uses::term))
            .toList();
    double[] adjusted =
        Contingency.benjaminiHochberg(
            tested.stream().mapToDouble(c -> table(c).pValue()).toArray());
    return IntStream.range(0, tested.size())
        .mapToObj(i -> bias(tested.get(i), adjusted[i]))
        .toList();
  }

  private TermBias bias(TermBias.Uses uses, double adjustedP) {
    return new TermBias(
        uses, table(uses), adjustedP, settings.discoveryRate(), rates.logOdds(uses).orElse(null));
  }

  private Contingency table(TermBias.Uses c) {
    return new Contingency(
        count(c.first()), count(c.firstWhole()), count(c.second()), count(c.secondWhole()));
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
    return counts.count(count);
  }

  List<Excerpt> examples(Count count) {
    return tally.examples(count);
  }

  private <T extends Count> Stream<T> keys(Class<T> type) {
    return counts.elementSet().stream().filter(type::isInstance).map(type::cast);
  }

  private static OptionalDouble share(long part, long whole) {
    return whole == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) part / whole);
  }
}

package io.github.stancekit.study;

import static io.github.stancekit.study.RateEstimate.CONFIDENCE;

import io.github.stancekit.Polarity;
import io.github.stancekit.evaluation.Interval;
import io.github.stancekit.internal.estimation.Rate;
import io.github.stancekit.internal.estimation.Subset;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rates of one group's articles, with errors clustered by article. */
final class GroupRates {
  private final Findings findings;
  private final Polarity side;
  private final int[] articles;
  private final Subset rows;
  private final Map<FramingRate, Rate> plain = new EnumMap<>(FramingRate.class);
  private final Map<FramingRate, Rate> corrected = new EnumMap<>(FramingRate.class);
  private final int labelled;

  GroupRates(Findings findings, int[] articles, Polarity side) {
    this.findings = findings;
    this.side = side;
    this.articles = articles;
    rows = findings.ledger().subset(articles);
    StudySample sample = findings.sample();
    Subset opinions = sample == null ? null : sample.subset(articles);
    labelled = opinions == null ? 0 : opinions.labelled();
    for (FramingRate rate : FramingRate.values()) {
      findings.ledger().rate(rows, part(rate), whole(rate)).ifPresent(r -> plain.put(rate, r));
      if (sample != null && opinions != null && opinions.whyUncorrectable().isEmpty()) {
        sample.rate(opinions, rate, side).ifPresent(r -> corrected.put(rate, r));
      }
    }
  }

  private Predicate<Profile> part(FramingRate rate) {
    return opinion -> rate.counts(opinion, opinion.stance(), side);
  }

  private Predicate<Profile> whole(FramingRate rate) {
    return opinion -> rate.isAmong(opinion, opinion.stance(), side);
  }

  long numerator(FramingRate rate) {
    return count(part(rate));
  }

  long denominator(FramingRate rate) {
    return count(whole(rate));
  }

  private long count(Predicate<Profile> test) {
    return (long) IntStream.of(articles).mapToDouble(findings.ledger().perArticle(test)).sum();
  }

  int labelled() {
    return labelled;
  }

  Optional<RateEstimate> best(FramingRate rate) {
    return estimate(corrected, rate).or(() -> uncorrected(rate));
  }

  Optional<RateEstimate> uncorrected(FramingRate rate) {
    return estimate(plain, rate);
  }

  private Optional<RateEstimate> estimate(Map<FramingRate, Rate> rates, FramingRate rate) {
    return Optional.ofNullable(rates.get(rate))
        .map(r -> new RateEstimate(r.value(), r.interval(CONFIDENCE), corrected.containsValue(r)));
  }

  /** A corrected rate is never set against an uncorrected one. */
  Optional<RateEstimate> minus(GroupRates other, FramingRate rate) {
    boolean both = corrected.containsKey(rate) && other.corrected.containsKey(rate);
    Rate mine = (both ? corrected : plain).get(rate);
    Rate theirs = (both ? other.corrected : other.plain).get(rate);
    if (mine == null || theirs == null) {
      return Optional.empty();
    }
    Rate.Gap gap = mine.minus(theirs, CONFIDENCE);
    return Optional.of(new RateEstimate(gap.value(), gap.interval(), both));
  }

  /**
   * The interval of the log odds ratio of a term's two shares. It joins the shares' own intervals,
   * with their correlation (Zou and Donner 2008).
   */
  Optional<Interval> logOdds(TermBias.Uses uses) {
    Rate a = share(uses.first(), uses.firstWhole()).orElse(null);
    Rate b = share(uses.second(), uses.secondWhole()).orElse(null);
    if (a == null || b == null) {
      return Optional.empty();
    }
    double sa = a.standardError();
    double sb = b.standardError();
    double gap = a.minus(b, CONFIDENCE).standardError();
    double r = sa * sb > 0 ? (sa * sa + sb * sb - gap * gap) / (2 * sa * sb) : 0;
    Interval ia = a.interval(CONFIDENCE);
    Interval ib = b.interval(CONFIDENCE);
    double value = logit(a.value()) - logit(b.value());
    double lower = value - reach(a.value(), ia.lower(), b.value(), ib.upper(), r);
    double upper = value + reach(a.value(), ia.upper(), b.value(), ib.lower(), r);
    return Double.isFinite(lower) && Double.isFinite(upper)
        ? Optional.of(Interval.of(lower, upper))
        : Optional.empty();
  }

  private Optional<Rate> share(Count part, Count whole) {
    return findings
        .ledger()
        .rate(rows, o -> o.counts().contains(part), o -> o.counts().contains(whole));
  }

  private static double reach(double a, double aEnd, double b, double bEnd, double correlation) {
    double x = Math.abs(logit(a) - logit(aEnd));
    double y = Math.abs(logit(b) - logit(bEnd));
    return Math.sqrt(x * x + y * y - 2 * correlation * x * y);
  }

  private static double logit(double p) {
    return Math.log(p / (1 - p));
  }

  OptionalDouble unfaithfulFromErrors() {
    return findings.errors().stream().mapToDouble(this::mismatches).findFirst();
  }

  private double mismatches(ModelErrors errors) {
    return Stream.of(Polarity.FAVOR, Polarity.AGAINST)
        .mapToDouble(
            s ->
                errors.mismatches(
                    s, ascribed(s, s), ascribed(s, Polarity.NONE), ascribed(s, s.opposite())))
        .sum();
  }

  private double ascribed(Polarity source, Polarity stance) {
    return (double) count(opinion -> opinion.source() == source && opinion.stance() == stance);
  }
}

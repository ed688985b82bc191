package io.github.stancekit.taxonomy;

import io.github.stancekit.Distribution;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.StanceObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Applies the two inference rules, and pools the votes that reach one object. */
final class Rules {
  /** Sorting the votes makes even the rounding independent of the order they came in. */
  private static final Comparator<Contribution> FIXED_ORDER =
      Comparator.comparingDouble((Contribution vote) -> -vote.weight())
          .thenComparing(Contribution::id)
          .thenComparingDouble(Contribution::accept)
          .thenComparingDouble(Contribution::reject);

  private Rules() {}

  /** A vote as it arrives at an object. */
  private record Arrival(Contribution vote, InferencePath path) {
    /** The direct answer gives no reason, so a frame that is half as strong is listed before it. */
    double prominence() {
      return (vote.id().isEmpty() ? 0.5 : 1) * vote.weight() * (vote.accept() + vote.reject());
    }
  }

  /** Carries votes on frames, or on claims, upward. {@code direct} is one on the topic itself. */
  static Inference carry(
      Taxonomy taxonomy,
      StanceObject.Type from,
      List<Contribution> votes,
      @Nullable Contribution direct) {
    Map<String, InferredStance> frames = new LinkedHashMap<>();
    Map<String, InferredStance> claims = new LinkedHashMap<>();
    Map<String, List<Arrival>> atClaims = new LinkedHashMap<>();
    List<Arrival> atTopic = new ArrayList<>();
    for (Contribution vote : relevant(votes)) {
      StanceObject object = taxonomy.object(from, vote.id());
      InferencePath asked = InferencePath.start(object, vote);
      InferredStance judged =
          new InferredStance(object, vote.distribution(), false, List.of(asked));
      if (from == StanceObject.Type.CLAIM) {
        claims.putIfAbsent(vote.id(), judged);
        atTopic.add(toTopic(taxonomy, vote.id(), vote, asked));
        continue;
      }
      frames.putIfAbsent(vote.id(), judged);
      for (Link link : taxonomy.linksOf(vote.id())) {
        Contribution onClaim = vote.across(link.side());
        InferencePath toClaim =
            asked.then(link.to(), taxonomy.object(StanceObject.Type.CLAIM, link.to()), onClaim);
        atClaims
            .computeIfAbsent(link.to(), id -> new ArrayList<>())
            .add(new Arrival(onClaim, toClaim));
        atTopic.add(toTopic(taxonomy, link.to(), onClaim, toClaim));
      }
    }
    atClaims.forEach(
        (id, arrivals) ->
            claims.put(id, pool(taxonomy.object(StanceObject.Type.CLAIM, id), arrivals)));
    if (direct != null && direct.weight() > 0 && direct.takesSide()) {
      atTopic.add(new Arrival(direct, InferencePath.direct(taxonomy.topic(), direct)));
    }
    return new Inference(frames, claims, pool(taxonomy.topic(), atTopic));
  }

  private static List<Contribution> relevant(List<Contribution> votes) {
    return votes.stream().filter(vote -> vote.weight() > 0).sorted(FIXED_ORDER).toList();
  }

  private static Arrival toTopic(
      Taxonomy taxonomy, String claim, Contribution vote, InferencePath path) {
    Contribution onTopic = vote.across(taxonomy.sideOf(claim));
    return new Arrival(onTopic, path.then(Taxonomy.TOPIC_ID, taxonomy.topic(), onTopic));
  }

  private static InferredStance pool(StanceObject object, List<Arrival> arrivals) {
    if (arrivals.isEmpty()) {
      return InferredStance.none(object);
    }
    List<Arrival> sided = arrivals.stream().filter(a -> a.vote.takesSide()).toList();
    double strongest = sided.stream().mapToDouble(a -> a.vote.weight()).max().orElse(0);
    Distribution pooled = sided.isEmpty() ? mean(arrivals) : anyOf(sided, strongest);
    long sides =
        sided.stream()
            .filter(a -> a.vote.weight() >= strongest / 2)
            .map(a -> a.vote.distribution().top())
            .distinct()
            .count();
    return new InferredStance(
        object,
        pooled,
        sides > 1,
        arrivals.stream()
            .sorted(
                Comparator.comparing(
                        (Arrival a) -> !a.vote.distribution().top().equals(pooled.top()))
                    .thenComparing(a -> !a.vote.takesSide())
                    .thenComparingDouble(a -> -a.prominence()))
            .map(Arrival::path)
            .toList());
  }

  /** Many answers of no stance must not add up to a side, so they are averaged. */
  private static Distribution mean(List<Arrival> arrivals) {
    double[] sum = new double[LabelScheme.ACCEPT_REJECT.size()];
    for (Arrival arrival : arrivals) {
      Distribution own = arrival.vote.distribution();
      Arrays.setAll(sum, k -> sum[k] + arrival.vote.weight() * own.probability(k));
    }
    return Distribution.of(LabelScheme.ACCEPT_REJECT, sum);
  }

  /**
   * A text takes no stance only if none of its sources does: P(none) = ∏ (1 − w·(accept + reject))
   * over the sources. The rest is split as Σ w·accept to Σ w·reject. The strongest source has w =
   * 1, so the result takes a side as it does.
   */
  private static Distribution anyOf(List<Arrival> sided, double strongest) {
    double accept = 0;
    double reject = 0;
    Map<String, Double> takesSide = new TreeMap<>();
    Map<String, Long> routes =
        sided.stream().collect(Collectors.groupingBy(a -> a.vote.id(), Collectors.counting()));
    for (Arrival arrival : sided) {
      // A frame with several aspects shares itself among them.
      Contribution vote =
          arrival.vote.weighed(1 / (strongest * routes.getOrDefault(arrival.vote.id(), 1L)));
      accept += vote.weight() * vote.accept();
      reject += vote.weight() * vote.reject();
      takesSide.merge(vote.id(), vote.weight() * (vote.accept() + vote.reject()), Double::sum);
    }
    double none = 1;
    for (double probability : takesSide.values()) {
      none *= Math.max(0, 1 - probability);
    }
    double scale = (1 - none) / (accept + reject);
    return Distribution.of(LabelScheme.ACCEPT_REJECT, scale * accept, scale * reject, none);
  }
}

package io.github.stancekit.taxonomy;

import io.github.stancekit.Distribution;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Polarity;
import io.github.stancekit.StanceObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Applies the two inference rules, and pools the votes that reach one object. */
final class Rules {
  /** Sorting the votes makes even the rounding independent of the order they came in. */
  private static final Comparator<Vote> FIXED_ORDER =
      Comparator.comparingDouble((Vote vote) -> -vote.weight())
          .thenComparing(Vote::id)
          .thenComparingDouble(Vote::accept)
          .thenComparingDouble(Vote::reject);

  private Rules() {}

  /** A vote as it arrives at an object. A frame with several aspects shares itself among them. */
  private record Arrival(Vote vote, double share, InferencePath path) {}

  static Inference fromFrames(Taxonomy taxonomy, List<Vote> votes) {
    Map<String, InferredStance> frames = new LinkedHashMap<>();
    Map<String, List<Arrival>> atClaims = new LinkedHashMap<>();
    List<Arrival> atTopic = new ArrayList<>();
    for (Vote vote : relevant(votes)) {
      InferencePath asked =
          InferencePath.start(taxonomy.object(StanceObject.Type.FRAME, vote.id()), vote);
      frames.putIfAbsent(vote.id(), direct(asked, vote));
      List<Link> links = taxonomy.linksOf(vote.id());
      for (Link link : links) {
        Vote onClaim = vote.across(link.side());
        InferencePath toClaim =
            asked.then(link.to(), taxonomy.object(StanceObject.Type.CLAIM, link.to()), onClaim);
        atClaims
            .computeIfAbsent(link.to(), id -> new ArrayList<>())
            .add(new Arrival(onClaim, 1, toClaim));
        atTopic.add(toTopic(taxonomy, link.to(), onClaim, 1.0 / links.size(), toClaim));
      }
    }
    Map<String, InferredStance> claims = new LinkedHashMap<>();
    atClaims.forEach(
        (id, arrivals) ->
            claims.put(id, pool(taxonomy.object(StanceObject.Type.CLAIM, id), arrivals)));
    return new Inference(frames, claims, pool(taxonomy.topic(), atTopic));
  }

  static Inference fromClaims(Taxonomy taxonomy, List<Vote> votes) {
    Map<String, InferredStance> claims = new LinkedHashMap<>();
    List<Arrival> atTopic = new ArrayList<>();
    for (Vote vote : relevant(votes)) {
      InferencePath asked =
          InferencePath.start(taxonomy.object(StanceObject.Type.CLAIM, vote.id()), vote);
      claims.putIfAbsent(vote.id(), direct(asked, vote));
      atTopic.add(toTopic(taxonomy, vote.id(), vote, 1, asked));
    }
    return new Inference(Map.of(), claims, pool(taxonomy.topic(), atTopic));
  }

  private static List<Vote> relevant(List<Vote> votes) {
    return votes.stream().filter(vote -> vote.weight() > 0).sorted(FIXED_ORDER).toList();
  }

  private static InferredStance direct(InferencePath asked, Vote vote) {
    return new InferredStance(
        asked.steps().get(0).object(), vote.distribution(), false, List.of(asked));
  }

  private static Arrival toTopic(
      Taxonomy taxonomy, String claim, Vote vote, double share, InferencePath path) {
    Vote onTopic = vote.across(taxonomy.sideOf(claim));
    return new Arrival(onTopic, share, path.then(Taxonomy.TOPIC_ID, taxonomy.topic(), onTopic));
  }

  /**
   * A text takes no stance only if none of its sources does: P(none) = ∏ (1 − w·(accept + reject))
   * over the sources. The rest is split as Σ w·accept to Σ w·reject.
   */
  private static InferredStance pool(StanceObject object, List<Arrival> arrivals) {
    double accept = 0;
    double reject = 0;
    Map<String, Double> takesSide = new TreeMap<>();
    Set<Polarity> sides = new HashSet<>();
    double strongest = arrivals.stream().mapToDouble(a -> a.vote.weight()).max().orElse(0);
    for (Arrival arrival : arrivals) {
      Vote vote = arrival.vote.weighed(arrival.share);
      accept += vote.weight() * vote.accept();
      reject += vote.weight() * vote.reject();
      takesSide.merge(vote.id(), vote.weight() * (vote.accept() + vote.reject()), Double::sum);
      if (arrival.vote.weight() >= strongest / 2) {
        sides.add(vote.distribution().top().polarity());
      }
    }
    double none = 1;
    for (double probability : takesSide.values()) {
      none *= Math.max(0, 1 - probability);
    }
    double scale = accept + reject > 0 ? (1 - none) / (accept + reject) : 0;
    return new InferredStance(
        object,
        Distribution.of(LabelScheme.ACCEPT_REJECT, scale * accept, scale * reject, none),
        sides.contains(Polarity.FAVOR) && sides.contains(Polarity.AGAINST),
        arrivals.stream()
            .sorted(
                Comparator.comparingDouble(
                    a -> -a.vote.weight() * (a.vote.accept() + a.vote.reject())))
            .map(Arrival::path)
            .toList());
  }
}

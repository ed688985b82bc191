package io.github.stancekit.taxonomy;

import io.github.stancekit.Claim;
import io.github.stancekit.Distribution;
import io.github.stancekit.Frame;
import io.github.stancekit.Polarity;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.github.stancekit.internal.english.Terms;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** An invented debate, and a model that reads stances off marker words. */
final class Debate {
  static final Taxonomy TAXONOMY =
      Taxonomy.builder(Topic.of("trams"))
          .aspect(
              "Noise", Polarity.AGAINST, Claim.of("Trams are noisy."), Claim.of("Trams are quiet."))
          .aspect("Air", Polarity.FAVOR, Claim.of("Trams clean the air."))
          .frame("bells", Frame.of("Bells wake sleepers."), Map.of("Noise", Polarity.FAVOR))
          .frame("screech", Frame.of("Wheels screech on bends."), Map.of("Noise", Polarity.FAVOR))
          .frame("rubber", Frame.of("Rubber pads muffle rails."), Map.of("Noise", Polarity.AGAINST))
          .frame("dust", Frame.of("Brakes shed dust."), Map.of("Air", Polarity.AGAINST))
          .frame(
              "mixed",
              Frame.of("Motors whine yet emit nothing."),
              Map.of("Noise", Polarity.FAVOR, "Air", Polarity.FAVOR))
          .frame(
              "unsure", Frame.of("Loudness depends upon weather."), Map.of("Noise", Polarity.NONE))
          .build();

  private Debate() {}

  static Distribution certain(String label) {
    return Distribution.certain(FrameLabels.SCHEME, FrameLabels.SCHEME.get(label));
  }

  /** Takes a side only toward a target that shares a word with the text; "nonsense" rejects. */
  static StanceModel model(List<Query> asked) {
    return new KeywordModel(
        asked,
        query -> {
          String text = query.document().text();
          boolean apart =
              Collections.disjoint(Terms.stems(text), Terms.stems(query.target().text()));
          return apart ? 2 : text.contains("nonsense") ? 1 : 0;
        });
  }
}

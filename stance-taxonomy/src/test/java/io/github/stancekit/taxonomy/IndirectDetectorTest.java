package io.github.stancekit.taxonomy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.Claim;
import io.github.stancekit.Dataset;
import io.github.stancekit.Document;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Example;
import io.github.stancekit.Frame;
import io.github.stancekit.Polarity;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

class IndirectDetectorTest {
  private final List<Query> asked = new ArrayList<>();
  private final IndirectDetector detector =
      IndirectDetector.builder(Debate.TAXONOMY, Debate.model(asked)).build();

  private static Example labelled(String text, String frame, String label) {
    return Example.of(text, Query.of(text, Frame.of(frame)), Debate.certain(label));
  }

  private static final Dataset FRAMES =
      Dataset.of(
          FrameLabels.SCHEME,
          List.of(
              labelled("The bells woke me.", "bells", "accept"),
              labelled("The bells woke me.", "dust", "not relevant"),
              labelled("Dust from brakes is nonsense.", "Brakes shed dust.", "reject"),
              labelled("Rubber makes them quiet.", "rubber", "accept"),
              labelled("That rubber makes them quiet is nonsense.", "rubber", "reject"),
              labelled("Lovely day.", "dust", "not relevant")));

  @Test
  void asksOnlyAboutEvokedFrames() {
    assertThat(detector.infer("The wheels screech all night.").topic().label().name())
        .isEqualTo("reject");
    assertThat(detector.infer("Lovely day.").relevant()).isFalse();
    assertThat(asked)
        .extracting(query -> query.target().text())
        .containsExactly("Wheels screech on bends.", "trams", "trams");
  }

  @Test
  void aSideWithNoFrameGetsTheDirectAnswerAndSaysSo() {
    Inference bare = detector.infer("Trams are nonsense.");
    assertThat(bare.direct()).isTrue();
    assertThat(bare.topic().paths()).singleElement().hasToString("direct -> reject topic");
    assertThat(bare.topic().label().name()).isEqualTo("reject");
    assertThat(detector.infer("Rubber pads muffle rails for trams.").direct()).isFalse();
    assertThat(
            IndirectDetector.builder(Debate.TAXONOMY, Debate.model(asked))
                .direct(false)
                .build()
                .infer("Trams are nonsense.")
                .relevant())
        .isFalse();
  }

  @Test
  void readsThePassageOfALongTextThatEvokesTheFrame() {
    String text = "The council met again today. ".repeat(500) + "Dust from brakes is nonsense.";
    InferencePath reason = detector.infer(text).topic().paths().get(0);
    assertThat(reason).hasToString("reject dust -> accept Air-Pro -> accept topic");
    EvidenceSpan passage = reason.passage().orElseThrow();
    assertThat(text.substring(passage.start(), passage.end()))
        .isEqualTo(asked.get(0).document().text())
        .hasSizeLessThan(700);
  }

  @Test
  void aFrameAboutANamedPlaceNeedsATextThatNamesIt() {
    Taxonomy sanctions =
        Taxonomy.builder(Topic.of("Western sanctions"))
            .aspect("Lift", Polarity.AGAINST, Claim.of("Syria has suffered enough from sanctions."))
            .frame(
                "place", Frame.of("Sanctions on Syria must end."), Map.of("Lift", Polarity.FAVOR))
            .frame("any", Frame.of("The Western sanctions hurt."), Map.of("Lift", Polarity.FAVOR))
            .build();
    IndirectDetector.Builder builder = IndirectDetector.builder(sanctions, Debate.model(asked));
    String text = "These sanctions starve ordinary families and hurt schools, and must end.";
    assertThat(builder.build().infer(text).frames()).containsOnlyKeys("any");
    assertThat(builder.build().infer(text.replace("ordinary", "Syrian")).frames())
        .containsOnlyKeys("any", "place");
    Document reply = Document.of(text).withContext("What about #syria?");
    assertThat(builder.build().infer(List.of(reply)).get(0).frames()).containsKey("place");
    assertThat(builder.from(StanceObject.Type.CLAIM).build().infer(text).claims()).isEmpty();
  }

  @Test
  void startsFromClaimsOnRequest() {
    Inference inference =
        IndirectDetector.builder(Debate.TAXONOMY, Debate.model(asked))
            .from(StanceObject.Type.CLAIM)
            .build()
            .infer("So noisy!");
    assertThat(inference.frames()).isEmpty();
    assertThat(inference.topic().paths())
        .singleElement()
        .hasToString("accept Noise-Pro -> reject topic");
  }

  @Test
  void servesAsAModelForTheTopicAndClaims() {
    StanceModel model = detector.asModel();
    assertThat(model.predict("The bells woke me.", Topic.of("Trams")).label().name())
        .isEqualTo("reject");
    assertThat(model.predict("The bells woke me.", Claim.of("Trams are noisy")).label().name())
        .isEqualTo("accept");
    assertThatThrownBy(() -> model.predict("Bells.", Topic.of("buses")))
        .hasMessageContaining("buses");
  }

  @Test
  void derivesTrainingSets() {
    assertThat(FrameLabels.toClaims(Debate.TAXONOMY, FRAMES).examples())
        .extracting(e -> e.label() + " " + e.query().target().text())
        .containsExactly(
            "accept Trams are noisy.",
            "accept Trams clean the air.",
            "accept Trams are quiet.",
            "reject Trams are quiet.");
    assertThat(FrameLabels.toTopic(Debate.TAXONOMY, FRAMES).examples())
        .extracting(e -> e.label().name())
        .containsExactly("reject", "accept", "accept", "reject");
  }

  @Test
  void comparesDirectWithIndirectInThePapersOrder() {
    List<Integer> sizes = new ArrayList<>();
    ObjectComparison trained =
        ObjectComparison.builder(Debate.TAXONOMY, FRAMES)
            .run(
                data -> {
                  sizes.add(data.size());
                  return Debate.model(asked);
                },
                FRAMES);
    ObjectComparison retrieved =
        ObjectComparison.builder(Debate.TAXONOMY, FRAMES)
            .retrieval(Retrieval.byWords())
            .run(Debate.model(asked));
    assertThat(sizes).containsExactly(6, 4, 4);
    for (ObjectComparison comparison : List.of(trained, retrieved)) {
      assertThat(comparison.toString().lines().skip(1))
          .map(line -> List.of(line.toUpperCase(Locale.ROOT).split(" +")))
          .map(
              cells ->
                  comparison
                          .evaluation(
                              StanceObject.Type.valueOf(cells.get(0)),
                              StanceObject.Type.valueOf(cells.get(1)))
                          .accuracy()
                      + " "
                      + cells.get(0)
                      + ">"
                      + cells.get(1))
          .containsExactly(
              "1.0 FRAME>FRAME",
              "0.5 CLAIM>CLAIM",
              "1.0 FRAME>CLAIM",
              "0.0 TOPIC>TOPIC",
              "0.5 CLAIM>TOPIC",
              "1.0 FRAME>TOPIC");
      assertThat(comparison.macroF1(StanceObject.Type.FRAME, StanceObject.Type.TOPIC)).isEqualTo(1);
      assertThat(comparison.toString().lines()).hasSize(7);
    }
  }
}

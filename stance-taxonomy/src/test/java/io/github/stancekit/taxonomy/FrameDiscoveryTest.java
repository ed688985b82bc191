package io.github.stancekit.taxonomy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Document;
import io.github.stancekit.Topic;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FrameDiscoveryTest {
  private static final Topic TRAMS = Topic.of("trams");
  private static final List<String> REASONS =
      List.of(
          "Bad trams: bells wake sleepers",
          "Bad trams: tickets cost fortunes",
          "Good trams: tickets cost little",
          "Good trams: motors emit nothing");

  private final KeywordModel model = new KeywordModel("Good", "Bad");

  /** Reason k is given {@code each} + k times, and {@code each} texts are on something else. */
  private static List<Document> texts(int each) {
    List<Document> texts = new ArrayList<>();
    for (int k = 0; k < REASONS.size(); k++) {
      for (int i = 0; i < each + k; i++) {
        texts.add(Document.of(REASONS.get(k) + " " + texts.size() + "."));
      }
    }
    IntStream.range(0, each).forEach(i -> texts.add(Document.of("Lunch number " + i + ".")));
    return texts;
  }

  private FrameDiscovery.Builder builder() {
    return FrameDiscovery.builder(model, KeywordModel.ENCODER);
  }

  @Test
  void findsEachReasonOnceWithItsSideAndCount(@TempDir Path folder) {
    DiscoveredFrames found = builder().build().find(TRAMS, texts(10));
    assertThat(found.frames())
        .extracting(frame -> frame.toString().replaceAll(" \\d+\\.$", ""))
        .containsExactly(
            "13 favor: " + REASONS.get(3),
            "12 favor: " + REASONS.get(2),
            "11 against: " + REASONS.get(1),
            "10 against: " + REASONS.get(0));
    assertThat(found.uncoveredShare()).isEqualTo(10.0 / 56);
    assertThat(found.frames().get(0).examples()).hasSize(3).allMatch(t -> t.contains("motors"));
    assertThat(found.frames().get(1).aspect())
        .isEqualTo(found.frames().get(2).aspect())
        .isIn("Tickets", "Cost");

    found.write(folder.resolve("t.json"));
    Taxonomy read = Taxonomy.read(folder.resolve("t.json"));
    assertThat(read.frames()).isEqualTo(found.taxonomy().frames());
    assertThat(read.claims()).isEqualTo(found.taxonomy().claims());
    for (DiscoveredFrames.Finding frame : found.frames()) {
      assertThat(
              read.fromFrames(Map.of(frame.id(), Debate.certain("accept")))
                  .topic()
                  .label()
                  .polarity())
          .isEqualTo(frame.side());
    }
  }

  @Test
  void readsOnlyASampleCountsEveryTextAndIgnoresTheOrder() {
    List<Document> texts = texts(200);
    FrameDiscovery discovery = builder().sample(100).seed(3).build();
    DiscoveredFrames found = discovery.find(TRAMS, texts);
    assertThat(model.asked).hasSizeLessThanOrEqualTo(100);
    assertThat(found.frames())
        .extracting(DiscoveredFrames.Finding::count)
        .containsExactly(203, 202, 201, 200);
    Collections.reverse(texts);
    assertThat(discovery.find(TRAMS, texts).frames()).hasToString(found.frames().toString());
  }

  @Test
  void sidesInAnotherDebateAreNotFrames() {
    // Each text has one of the topic's twelve words, so the model is asked, and it errs.
    Topic other =
        Topic.of("trams ferries cables tunnels bridges canals docks piers locks dams weirs quays");
    assertThatThrownBy(() -> builder().build().find(other, texts(10)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("off the topic");
    assertThat(model.asked).hasSizeGreaterThan(40);
  }

  @Test
  void aPhraseThatBothSidesKeepUsingNamesNoFrame() {
    List<Document> texts =
        texts(10).stream()
            .map(t -> Document.of("Speaking before the council, " + t.text()))
            .toList();
    assertThat(builder().build().find(TRAMS, texts).frames())
        .hasSize(4)
        .noneMatch(frame -> frame.id().matches(".*(speaking|council).*"));
  }

  @Test
  void aPostAndItsRetweetsCountOnce() {
    List<Document> texts = texts(10);
    String post = "Bad trams: one supplier runs the whole racket and pockets every penny";
    texts.add(Document.of(post));
    String once = builder().build().find(TRAMS, texts).frames().toString();
    for (int i = 0; i < 8; i++) {
      texts.add(Document.of("RT @user" + i + ": " + post + " https://t.co/" + i));
      texts.add(Document.of("RT @user" + i + ": " + post.substring(0, 60 + i) + "\u2026"));
      texts.add(Document.of("@friend" + i + " " + texts.get(0).text()));
    }
    assertThat(builder().build().find(TRAMS, texts).frames()).hasToString(once);
    assertThat(once).doesNotContain("racket");
  }

  @Test
  void aRestatedSideIsNoFrameAndNoExample() {
    List<Document> texts = texts(10);
    for (String how : List.of("", "strongly ", "totally ", "really ", "just ")) {
      texts.add(Document.of("Bad trams. I " + how + "oppose them."));
      texts.add(Document.of("Good idea, I " + how + "support trams 100%! #YesToTrams"));
    }
    assertThat(builder().build().find(TRAMS, texts).frames())
        .hasSize(4)
        .noneMatch(frame -> (frame + " " + frame.examples()).matches(".*(oppose|support).*"));
  }

  @Test
  void inventsNothing() {
    FrameDiscovery discovery = builder().build();
    assertThatThrownBy(() -> discovery.find(TRAMS, Collections.nCopies(50, texts(1).get(0))))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("too few texts");
    assertThatThrownBy(() -> discovery.find(TRAMS, texts(20).subList(86, 106)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("off the topic");
  }
}

package io.github.stancekit.bench.quality;

import io.github.stancekit.OpinionFrame;
import io.github.stancekit.framing.OpinionFrameExtractor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Scores frame extraction on a split of PolNeAR (default: dev). */
public final class FramesQuality {
  private final List<Polnear.Story> stories;
  private final Map<String, List<OpinionFrame>> frames = new HashMap<>();

  private FramesQuality(String split) {
    stories = Polnear.read(split);
    OpinionFrameExtractor extractor = OpinionFrameExtractor.builder().keepFlagged(true).build();
    stories.forEach(story -> frames.put(story.id(), extractor.extract(story.text())));
  }

  public static void main(String[] args) {
    FramesQuality quality = new FramesQuality(args.length > 0 ? args[0] : "dev");
    quality.print("default", frame -> frame.flags().isEmpty());
    quality.print("with flagged frames", frame -> true);
    quality.print(
        "statements only", frame -> frame.flags().isEmpty() && frame.kind().isStatement());
  }

  private void print(String name, Predicate<OpinionFrame> kept) {
    String score =
        Polnear.score(
            stories,
            story ->
                frames.getOrDefault(story.id(), List.of()).stream()
                    .filter(kept)
                    .map(Polnear.Parts::of)
                    .toList());
    System.out.println(name + ": " + score);
  }
}
